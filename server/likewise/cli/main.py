"""The `likewise` command. Every failure ends as one line on stderr and a non-zero exit."""

import atexit
import gc
import signal
import sys

import click

from likewise.cli.apply import apply
from likewise.cli.evaluate import evaluate
from likewise.cli.explain import explain
from likewise.cli.output import report
from likewise.cli.saving import delete, list_saved, save
from likewise.errors import Error


def main() -> None:
    atexit.register(gc.freeze)  # Spares the exit a last collection.
    try:
        sys.exit(commands.main(prog_name="likewise", standalone_mode=False, windows_expand_args=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        report(error.format_message())
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except MemoryError:
        report("There is not enough memory for this rule on this input.")
    except Error as error:
        report(str(error))
    except OSError as error:
        report(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        report(f"This is a bug: {type(error).__name__}: {error}. Set PYTHONDEVMODE=1 for the traceback.")
    sys.exit(1)


@click.group(
    commands=[apply, explain, save, list_saved, delete, evaluate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="likewise", message="%(prog)s %(version)s")
def commands() -> None:
    """Show one edit, say what you meant, and the rest of the text follows."""


@commands.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Language clients add this.")
def serve() -> None:
    """Run the language server on standard input and output."""
    from likewise.lsp import server

    gc.set_threshold(700)  # Python's default: an editor wants short pauses.
    server.serve()
