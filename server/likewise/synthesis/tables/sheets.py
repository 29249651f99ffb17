"""A problem whose examples are rows of a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from likewise.language.edits import Branch, chain
from likewise.language.layouts import Layout, layout_of, top_of, values_of
from likewise.language.node import Edit
from likewise.language.records import MARKDOWN, is_filler, is_row
from likewise.language.steps import Each
from likewise.synthesis.costs import Features
from likewise.synthesis.problem import Candidate, Example, Problem

Solve = Callable[[Problem], list[Candidate]]
_MOST_SOLVES = 3
_MOST_PAIRS = 6
_MOST_EDITS = 14
_WIDEST = 200


class Option(NamedTuple):
    """An edit that may explain a part of the example. `cost` is in nats."""

    edit: Edit
    cost: float
    features: Features = ()


@dataclass(frozen=True)
class Sheet:
    """`pairs` are the examples' rows, the changed ones first. `top` is the title and the header."""

    problem: Problem
    layout: Layout
    top: tuple[str, ...]
    pairs: tuple[tuple[str, str | None], ...]
    solve: Solve
    solved: dict[tuple[tuple[str, str], ...], list[Option]] = field(default_factory=dict)

    @property
    def delimiter(self) -> str:
        return self.layout.delimiter

    @cached_property
    def old(self) -> list[str]:
        return self.values(self.pairs[0][0])

    @cached_property
    def rows(self) -> list[list[str]]:
        """The values of the sample's rows."""
        lines = (
            line for line in self.problem.sample if line not in self.top and is_row(line, self.delimiter)
        )
        return [self.values(line) for line in lines if not is_filler(line, self.delimiter)]

    def values(self, row: str) -> list[str]:
        return values_of(row, self.delimiter)

    def column(self, *indices: int) -> list[str]:
        return ["\t".join(row[index] for index in indices) for row in self.rows if len(row) > max(indices)]

    def edits(self, pairs: Sequence[tuple[str, str]], column: Sequence[str]) -> list[Option]:
        """What the line-wise search makes of some cells, as if they were lines. It is asked a few times."""
        few = tuple(sorted(dict.fromkeys(pairs), key=lambda pair: pair[0] == pair[1])[:_MOST_PAIRS])
        if few not in self.solved and len(self.solved) < _MOST_SOLVES and len(dict(few)) == len(few):
            examples = tuple(Example((before,), (after,)) for before, after in few)
            found = self.solve(replace(self.problem, examples=examples, sample=tuple(dict.fromkeys(column))))
            self.solved[few] = _distinct(found, few, column)
        return self.solved.get(few, [])


def sheet_for(problem: Problem, pairs: Sequence[tuple[str, str | None]], solve: Solve) -> Sheet | None:
    """None unless the text is a table, or has one in it, and each changed line is one of its rows."""
    ordered = tuple(sorted(pairs, key=lambda pair: pair[0] == pair[1]))
    changed = [before for before, after in ordered if before != after]
    if not changed or any(after and "\n" in after for _, after in ordered):
        return None
    marks = [mark for mark in "\t|;," if mark in changed[0]]
    lines = top_of(problem.context) if marks else []
    layout = layout_of(lines) if lines else None
    if marks and not (layout and is_row(changed[0], layout.delimiter)):
        lines = [line for line in problem.sample if marks[0] in line]
        is_shown = len(lines) > 2 or (not lines and (marks[0] == "\t" or changed[0].count(marks[0]) > 1))
        lines = (lines or changed * 2) if is_shown else []
        layout = layout_of(lines)
    if layout is None or layout.width > _WIDEST or not all(is_row(row, layout.delimiter) for row in changed):
        return None
    top = lines[: layout.start] if layout.delimiter != MARKDOWN else []
    top = [line for line in (*top, *layout.records[: layout.has_header]) if line not in changed]
    return Sheet(problem, layout, tuple(top), ordered, solve)


def _distinct(
    found: Sequence[Candidate], pairs: Sequence[tuple[str, str]], column: Sequence[str]
) -> list[Option]:
    """The cheapest that fit, each doing something else to the column."""
    options: dict[tuple[str, ...], Option] = {}
    befores, afters = map(list, zip(*pairs, strict=True))
    for candidate in sorted(found, key=lambda candidate: candidate.cost):
        steps = [step for step in candidate.program.steps if isinstance(step, Each) and step.local]
        if any(step.when for step in steps) and not _has_reason_for_guard(candidate, pairs):
            continue
        if steps and len(steps) == len(candidate.program.steps) and len(options) < _MOST_EDITS:
            edit = chain(*(Branch(s.when, s.edit, s.otherwise) if s.when else s.edit for s in steps))
            results = Each(edit).results([*befores, *column])
            if results[: len(afters)] == afters:
                features = (*candidate.features, f"table cell by {candidate.family}")
                options.setdefault(tuple(results), Option(edit, candidate.cost, features))
    return list(options.values())


def _has_reason_for_guard(candidate: Candidate, pairs: Sequence[tuple[str, str]]) -> bool:
    """A cell is spared only if an example spares one, the instruction says so, or it is done already."""
    is_shown = len(pairs) > 1
    return is_shown or any("asked" in feature or "done" in feature for feature in candidate.features)
