"""Conditions on one column, for the rows to edit or to delete."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.language.cells import Cell, column_english
from likewise.language.conditions import BLANK, Compare, Matches, negate
from likewise.language.conversions.numerals import is_amount, number_in
from likewise.language.english import quote
from likewise.language.node import Condition
from likewise.language.parts import Holds
from likewise.language.patterns import Pattern, escape
from likewise.language.places import At
from likewise.synthesis.guards import Guard
from likewise.synthesis.tables.sheets import Sheet

_MOST = 10


def column_tests(sheet: Sheet) -> list[Guard]:
    """Those that hold of the first example and of some other rows, but not of all. The asked come first."""
    guards = []
    for index, value in enumerate(sheet.old):
        column, place = sheet.column(index), At((index + 1,))
        for condition, cost, name in _tests(sheet, value, column):
            picked = condition.select([value, *column])
            if picked[0] and not all(picked):
                holds = Holds(Cell(sheet.delimiter, place), condition, f"a value in {column_english(place)}")
                guards.append(Guard(holds, cost + (sum(picked) < 3), (f"@table test {name}",)))
    return sorted(guards, key=lambda guard: guard.cost)[:_MOST]


def _tests(sheet: Sheet, value: str, column: list[str]) -> Iterator[tuple[Condition, float, str]]:
    words = {word.lower() for word in sheet.problem.hints.literals}
    if not value:
        yield BLANK, 0.8, "empty"
    elif is_amount(value) and (number := number_in(value)) is not None and number <= 0:
        yield Compare(None, "<" if number else "=", Decimal(0)), 0.8, "negative" if number else "zero"
    elif value.lower() in words:
        yield _equals(value), 0.2, "asked value"
    elif column.count(value) > 1:
        yield _equals(value), 1.5, "same value"
    for other in dict.fromkeys(other for other in column if other != value and other.lower() in words):
        yield negate(_equals(other)), 0.6, "asked other value"
    for condition in sheet.problem.hints.conditions[:4]:
        if condition.local:
            yield condition, 1.0, "hinted"


def _equals(value: str) -> Condition:
    return Matches(Pattern(f"^(?i:{escape(value)})$"), f"is {quote(value)}")
