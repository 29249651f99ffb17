"""How the commands show a rule and what it does."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from likewise.cli.output import shortened
from likewise.cli.rule import Job
from likewise.language.notation.printing import printed
from likewise.language.program import Program
from likewise.transform.transform import Transform

_MOST_CHANGES = 3


class Change(NamedTuple):
    """`result` is None if the line goes."""

    line: str
    result: str | None


def rule_lines(transform: Transform) -> Iterator[str]:
    """For stderr, a step a line."""
    label = "your model's rule" if transform.asked else "rule"
    return (f"{label}: {step}" for step in transform.rule.split("\n"))


def described(transform: Transform) -> Iterator[str]:
    """The rule, and its recipe, or its English if that is quicker to read."""
    rule, english = transform.rule, transform.program.english()
    yield from rule.split("\n")
    if transform.recipe:
        yield f"Recipe: {transform.recipe}"
    elif len(english) < len(rule):
        yield english


def on_one_line(program: Program) -> str:
    return printed(program, " ;; ")


def changes_in(job: Job) -> list[Change]:
    """The first few, among the lines that the rule was learned from."""
    changes = (
        Change(line, result)
        for source, lines in zip(job.inputs, job.sampled_lines(), strict=True)
        for line, result in zip(lines, job.program_for(source).results(lines), strict=True)
        if result != line
    )
    return list(islice(changes, _MOST_CHANGES))


def change_lines(changes: Iterable[Change]) -> Iterator[str]:
    for line, result in changes:
        if result == line:
            yield f"    {shortened(line)}   (left as it is)"
        else:
            yield f"  - {shortened(line)}"
            yield from (f"  + {shortened(part)}" for part in ([] if result is None else result.split("\n")))
