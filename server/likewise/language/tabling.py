"""Puts a step that was written for lines into the frame that a table needs."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from likewise.language.cells import Cell, DataRow, Delimit, Derive
from likewise.language.conditions import Combination, Not
from likewise.language.formulas import GroupTotals, RunningTotal
from likewise.language.layouts import Layout
from likewise.language.node import Condition, Step
from likewise.language.ordering import Reverse, Sort
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.records import record_ends
from likewise.language.repeats import Dedupe
from likewise.language.reshaping import Transpose
from likewise.language.scopes import BELOW_HEADER, Only
from likewise.language.steps import Each, Keep
from likewise.language.tables import JsonLines, MarkdownTable, Records, Table
from likewise.language.units import fields

HEADER = At((1,))
_MOST_ODD = 40
_DELIMITED = (Cell, Delimit, Derive, GroupTotals, RunningTotal, JsonLines, MarkdownTable)


def is_on_columns(step: Step, delimiter: str) -> bool:
    units = fields(delimiter)
    return any(n == units or (isinstance(n, _DELIMITED) and n.delimiter == delimiter) for n in step.walk())


def is_on_records(step: Step, delimiter: str) -> bool:
    """Whether it would cut a record if it took each of its lines for one."""
    if isinstance(step, Only):
        return all(is_on_records(inner, delimiter) for inner in step.steps)
    if isinstance(step, Sort | Dedupe | Reverse | Transpose) or (
        isinstance(step, Keep) and not counts_lines(step)
    ):
        return True
    return not isinstance(step, Table | Records) and is_on_columns(step, delimiter)


def counts_lines(step: Step) -> bool:
    """Whether it picks lines by their place, other than to tell the header from the rest."""
    return any(place not in (HEADER, BELOW_HEADER) for place in line_places(step))


def line_places(step: Step) -> Iterator[Condition]:
    match step:
        case Each(_, Condition() as condition) | Keep(condition) | Only(condition):
            yield from _places(condition)


def _places(condition: Condition) -> Iterator[Condition]:
    match condition:
        case Not(inner):
            yield from _places(inner)
        case Combination(_, conditions):
            yield from (place for inner in conditions for place in _places(inner))
        case _ if not condition.local:
            yield condition


class Frames:
    """Frames for the steps that are meant for a text. A step stays bare, and so a regex, where it can."""

    def __init__(self, layout: Layout, lines: Sequence[str]) -> None:
        self._layout, self._lines = layout, lines

    def around(self, step: Step) -> Step:
        delimiter = self._layout.delimiter
        if is_on_columns(step, delimiter) and not counts_lines(step):
            table = Table(delimiter, step)
            if self._has_long_records or not step.local or self._differ(table, step):
                return table
        return self.on_records(step)

    def on_records(self, step: Step) -> Step:
        delimiter = self._layout.delimiter
        return Records(delimiter, step) if self._has_long_records and is_on_records(step, delimiter) else step

    def _differ(self, first: Step, second: Step) -> bool:
        odd = self._odd_lines
        return bool(odd) and Program((first,)).output(odd) != Program((second,)).output(odd)

    @cached_property
    def _has_long_records(self) -> bool:
        return any(
            last < len(self._lines) for last in record_ends(self._lines, self._layout.delimiter).values()
        )

    @cached_property
    def _odd_lines(self) -> list[str]:
        """The top, and a few of the lines that are not plain rows. None, if all are."""
        top, lines = self._layout.start + 3, self._lines
        rows = DataRow(self._layout.delimiter).select(lines)
        odd = [at for at, line in enumerate(lines) if line and (not rows[at] or line.endswith(" "))]
        if not odd and not self._layout.start:
            return []
        return [*lines[:top], *[lines[at] for at in odd if at >= top][:_MOST_ODD]]
