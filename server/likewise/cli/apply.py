"""`likewise apply`: to stdout, as a diff or in place."""

import os
import stat
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click

from likewise.cli.diff import unified_diff
from likewise.cli.doubts import Doubts, doubts_of
from likewise.cli.inputs import STDIN, Input, decoded
from likewise.cli.output import STDERR, STDOUT, Progress, printable, progress, report, write
from likewise.cli.replacing import drafted, refuse_special_files, replace_all
from likewise.cli.rule import Job, job_for, rule_options
from likewise.cli.sharing import shared_stream
from likewise.cli.showing import change_lines, changes_in, rule_lines
from likewise.cli.tally import Tally
from likewise.errors import InputError


@click.command()
@rule_options
@click.option("-i", "--in-place", is_flag=True, help="Replace each file with its result.")
@click.option("-y", "--yes", is_flag=True, help="With --in-place, write even if the rule is a guess.")
@click.option("--diff", is_flag=True, help="Show the lines that would change, and write nothing.")
@click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    help="Whether to colour the diff. By default, on a terminal unless NO_COLOR is set.",
)
def apply(files: tuple[str, ...], in_place: bool, yes: bool, diff: bool, color: str, **rule: Any) -> None:
    """Transform files, folders or standard input, and print the result."""
    if in_place and diff:
        raise click.UsageError("Give --in-place or --diff, not both.")
    if in_place and (not files or STDIN in files):
        raise click.UsageError("--in-place needs files, not standard input.")
    if in_place:
        refuse_special_files(files)
    with job_for(files or (STDIN,), **rule, each_once=in_place or diff) as job:
        tally, doubts = Tally(job), doubts_of(job)
        sizes = [source.size for source in job.inputs if source.complete]
        with progress(
            sum(sizes) if len(sizes) == len(job.inputs) else None, uses_stdout=not in_place
        ) as shown:
            if in_place:
                results = ((source, _result(job, source, tally, shown)) for source in job.inputs)
                with drafted(results, tally) as drafts:
                    shown.clear()
                    asks = bool(drafts) and not yes and not job.transform.sure
                    if asks:
                        _ask(job, tally, doubts)
                    replace_all(drafts)
                if asks:
                    report(tally.summary("changed"))
                    return
            elif diff:
                automatic = os.isatty(STDOUT) and not os.environ.get("NO_COLOR")
                coloured = automatic if color == "auto" else color == "always"
                write(_diffs(job, tally, shown, coloured), job.encoding)
            else:
                _refuse_own_output(job.inputs)
                write(_results(job, tally, shown), job.encoding)
        summary = tally.summary("would change" if diff else "changed")
        for message in (*rule_lines(job.transform), summary, *tally.warnings(), *doubts.messages()):
            report(message)


def _ask(job: Job, tally: Tally, doubts: Doubts) -> None:
    """Returns only if the user accepts the guess."""
    for message in (*rule_lines(job.transform), tally.summary("would change"), *tally.warnings()):
        report(message)
    if not (os.isatty(0) and os.isatty(STDERR)):
        advice = (
            "See its changes by giving it to -m with --diff, since the model may not answer the same again."
            if job.transform.asked
            else "See its changes with --diff, then add an example or accept it with --yes."
        )
        raise InputError(f"This rule is a guess, so nothing was written. {advice}")
    doubtful = [doubt.change for doubt in doubts.listed]
    heading = "The changes most in doubt:" if doubtful else "The first changes:"
    for line in (heading, *change_lines(doubtful or changes_in(job))):
        click.echo(printable(line), err=True)
    if not click.confirm("This rule is a guess. Write it?", err=True):
        raise InputError("Nothing was written. Another example (-e) may settle the rule.")


def _text(source: Input, shown: Progress) -> Iterator[str]:
    return decoded(shown.counting(source.name, source.blocks()))


def _result(job: Job, source: Input, tally: Tally, shown: Progress) -> Iterator[str]:
    return shared_stream(job.program_for(source), source, _text(source, shown), tally)


def _diffs(job: Job, tally: Tally, shown: Progress, coloured: bool) -> Iterator[str]:
    for source in job.inputs:
        call = partial(tally.call, source.name)
        yield from unified_diff(job.program_for(source), source.name, _text(source, shown), call, coloured)


def _results(job: Job, tally: Tally, shown: Progress) -> Iterator[str]:
    """One file's result after another's. A last line with no end does not run into the next file."""
    last = "\n"
    for source in job.inputs:
        separator = "" if last in "\r\n" else "\n"
        for piece in filter(None, _result(job, source, tally, shown)):
            yield separator + piece
            separator, last = "", piece[-1]


def _refuse_own_output(inputs: Sequence[Input]) -> None:
    output = os.fstat(STDOUT)
    for source in inputs:
        if stat.S_ISREG(output.st_mode) and os.path.samestat(source.status, output):
            raise InputError(f"{source.name} is both the input and the output. Use --in-place.")
