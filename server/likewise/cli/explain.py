"""`likewise explain`: the rule for reading, as JSON or for another tool."""

import json
from collections.abc import Iterator
from typing import Any, get_args

import click

from likewise.cli.asking import print_prompt
from likewise.cli.doubts import doubts_of
from likewise.cli.inputs import decoded
from likewise.cli.output import printable, report, write
from likewise.cli.rule import Job, job_for, rule_options
from likewise.cli.showing import change_lines, changes_in, described, on_one_line
from likewise.language.lines import BOM
from likewise.transform.saved import describe
from likewise.transform.transform import Dialect, Transform

_MOST_ALTERNATIVES = 3


@click.command()
@rule_options
@click.option("--as", "dialect", type=click.Choice(get_args(Dialect)), help="Print the rule for that tool.")
@click.option("--json", "as_json", is_flag=True, help="Print the rule and its program as JSON.")
@click.option("--prompt", is_flag=True, help="Print what --ask would send, and send nothing.")
def explain(
    files: tuple[str, ...], dialect: Dialect | None, as_json: bool, prompt: bool, **rule: Any
) -> None:
    """Show the rule that apply would use on the files. Give - to read standard input."""
    if bool(dialect) + as_json + prompt > 1:
        raise click.UsageError("Give only one of --as, --json and --prompt.")
    with job_for(files, **rule, model=print_prompt if prompt else None) as job:
        if dialect:
            write([job.transform.export(dialect, _whole_text(job))])
        elif as_json:
            write([json.dumps(_as_data(job.transform), indent=2), "\n"])
        else:
            write(printable(line) + "\n" for line in _as_lines(job))
            for message in doubts_of(job).messages():
                report(message)


def _whole_text(job: Job) -> str:
    """An export is checked against every line, and not against a sample."""
    texts = ("".join(decoded(source.blocks())).removeprefix(BOM) for source in job.inputs)
    return "".join(text if text.endswith(("\n", "\r")) else text + "\n" for text in texts if text)


def _as_lines(job: Job) -> Iterator[str]:
    transform = job.transform
    yield from described(transform)
    if transform.regex is not None:
        yield f"regex:       {transform.regex}"
        yield f"replacement: {transform.replacement}"
    if transform.asked:
        yield "This rule is your model's, so it counts as a guess."
    elif not transform.sure:
        yield f"This rule is a guess: it is {transform.probability:.0%} likely to be what you meant."
    if changes := changes_in(job):
        yield from ("", "The first changes:", *change_lines(changes))
    if alternatives := transform.alternatives[:_MOST_ALTERNATIVES]:
        yield from ("", "Other readings:")
        yield from (f"  {other.probability:4.0%}  {on_one_line(other.program)}" for other in alternatives)


def _as_data(transform: Transform) -> dict[str, object]:
    alternatives = [_reading(other) for other in transform.alternatives]
    return _reading(transform) | {
        "sure": transform.sure,
        "asked": transform.asked,
        "notes": transform.notes,
        "alternatives": alternatives,
    }


def _reading(transform: Transform) -> dict[str, object]:
    return describe(transform.program) | {
        "regex": transform.regex,
        "replacement": transform.replacement,
        "probability": round(transform.probability, 4),
    }
