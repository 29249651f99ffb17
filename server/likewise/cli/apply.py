"""`likewise apply`: to stdout, as a diff or in place."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from likewise.cli.diff import unified_diff
from likewise.cli.doubts import doubts_of
from likewise.cli.excerpts import context_of, is_sampled
from likewise.cli.inputs import STDIN, Input, Pipe, decoded
from likewise.cli.output import STDOUT, Progress, encoded, progress, report, write
from likewise.cli.rule import Job, job_for, rule_options
from likewise.cli.sharing import shared_stream
from likewise.errors import InputError
from likewise.language.program import Program
from likewise.transform.bulk import BLOCK_SIZE
from likewise.transform.files import staged


@click.command()
@rule_options
@click.option("-i", "--in-place", is_flag=True, help="Replace each file with its result.")
@click.option("--diff", is_flag=True, help="Show the lines that would change, and write nothing.")
@click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    help="Whether to colour the diff. By default, on a terminal unless NO_COLOR is set.",
)
def apply(files: tuple[str, ...], in_place: bool, diff: bool, color: str, **rule: Any) -> None:
    """Transform files, or standard input, and print the result."""
    if in_place and diff:
        raise click.UsageError("Give --in-place or --diff, not both.")
    if in_place:
        files = _replaceable(files)
    with job_for(files or (STDIN,), **rule) as job:
        program, inputs = job.transform.program, job.inputs
        total = sum(source.size for source in inputs) if all(source.complete for source in inputs) else None
        messages = [*_no_change(job), *doubts_of(job)]
        with progress(total, uses_stdout=not in_place) as shown:
            if in_place:
                _replace_all(program, inputs, shown)
            elif diff:
                automatic = os.isatty(STDOUT) and not os.environ.get("NO_COLOR")
                coloured = automatic if color == "auto" else color == "always"
                for source in inputs:
                    write(unified_diff(program, source.name, _text(source, shown), coloured))
            else:
                _refuse_own_output(inputs)
                write(_results(program, inputs, shown))
        for message in messages:
            report(message)


def _no_change(job: Job) -> Iterator[str]:
    """Known only for inputs that are small enough to have been taken whole."""
    texts = [] if is_sampled(job.inputs) else [context_of([excerpts]) for excerpts in job.excerpts]
    if any(texts) and all(job.transform.apply(text) == text for text in texts):
        yield f"No line changed. The rule was: {job.transform.program.english()}"


def _text(source: Input, shown: Progress) -> Iterator[str]:
    return decoded(shown.counting(source.name, source.blocks()))


def _result(program: Program, source: Input, shown: Progress) -> Iterator[str]:
    return shared_stream(program, source, _text(source, shown))


def _results(program: Program, inputs: Sequence[Input], shown: Progress) -> Iterator[str]:
    """One file's result after another's. A last line with no end does not run into the next file."""
    last = "\n"
    for source in inputs:
        separator = "" if last in "\r\n" else "\n"
        for piece in filter(None, _result(program, source, shown)):
            yield separator + piece
            separator, last = "", piece[-1]


def _refuse_own_output(inputs: Sequence[Input]) -> None:
    output = os.fstat(STDOUT)
    for source in inputs:
        if not isinstance(source, Pipe) and os.path.samestat(source.status, output):
            raise InputError(f"{source.name} is both the input and the output. Use --in-place.")


def _replaceable(files: Sequence[str]) -> tuple[str, ...]:
    """Each file once, however many names it was given by."""
    if not files or STDIN in files:
        raise click.UsageError("--in-place needs files, not standard input.")
    for name in filter(os.path.exists, files):
        if not os.path.isfile(name):
            raise InputError(f"{name} is not a regular file, so it cannot be replaced.")
        if not os.access(name, os.W_OK):
            raise InputError(f"{name} is read-only. Nothing was written.")
    return tuple({os.path.realpath(name): name for name in files}.values())


def _replace_all(program: Program, inputs: Sequence[Input], shown: Progress) -> None:
    """Renames nothing until every result is safely on disk. A file that would not change is left alone."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with ExitStack() as stack:
        drafts: list[tuple[Path, Path]] = []
        for source in inputs:
            target = Path(source.name).resolve()
            try:
                draft = stack.enter_context(staged(target, encoded(_result(program, source, shown))))
            except OSError as error:
                raise InputError(f"Cannot write {source.name}: {error.strerror}. No file changed.") from error
            if not _holds_same_bytes(draft, source):
                drafts.append((draft, target))
        for source in inputs:
            status = os.stat(source.name)
            if (status.st_mtime_ns, status.st_size) != (source.status.st_mtime_ns, source.status.st_size):
                raise InputError(f"{source.name} changed while it was being read. Nothing was written.")
        for draft, target in drafts:
            draft.replace(target)


def _holds_same_bytes(draft: Path, source: Input) -> bool:
    with draft.open("rb") as file:
        return all(block == file.read(BLOCK_SIZE) for block in source.stored_blocks()) and not file.read(1)
