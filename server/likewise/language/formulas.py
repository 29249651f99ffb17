"""Arithmetic on the cells of a row, and down a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from likewise.language.cells import Derive, value_english
from likewise.language.conversions.numerals import (
    AS_WRITTEN,
    EXACT,
    ONE,
    ZERO,
    Notation,
    Numeral,
    Point,
    common_style,
    point_in,
    read_numeral,
)
from likewise.language.conversions.totals import Operation, worked_out
from likewise.language.english import series, several
from likewise.language.node import Edit, Item, Step
from likewise.language.records import field_for, row_of


@dataclass(frozen=True, slots=True)
class Formula(Edit):
    """One number from those that edits take out of a row. A text stands for itself. All must be numbers."""

    operation: Operation
    operands: tuple[Edit | str, ...]
    notation: Notation = AS_WRITTEN
    point: Point = "."

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        return list(map(self._result, zip(*(self._read(one, texts) for one in self.operands), strict=True)))

    def _read(self, operand: Edit | str, texts: Sequence[str]) -> list[Numeral | None]:
        if isinstance(operand, str):
            constant = read_numeral(operand)
            return [constant and constant._replace(decimals=0, point=self.point)] * len(texts)
        return [read_numeral(value or "", self.point) for value in operand.run_all(texts)]

    def _result(self, operands: Sequence[Numeral | None]) -> str | None:
        numerals = [numeral for numeral in operands if numeral]
        if len(numerals) < len(operands):
            return None
        if self.operation == "product":
            numerals = [_as_factor(numeral) for numeral in numerals]
        return worked_out(self.operation, numerals, self.notation)

    def english(self) -> str:
        names = [one if isinstance(one, str) else value_english(one) for one in self.operands]
        notation = f" ({self.notation.english()})" if self.notation.traits() else ""
        return f"work out the {self.operation} of {series(names)}{notation}"

    def traits(self) -> tuple[str, ...]:
        return ("Total", f"Total:{self.operation}")


def _as_factor(numeral: Numeral) -> Numeral:
    is_share = numeral.suffix.strip() == "%"
    return numeral._replace(value=numeral.value / 100, suffix="") if is_share else numeral


@dataclass(frozen=True, slots=True)
class RunningTotal(Step):
    """Adds a column with the sum of `value` so far. A row without a number gets an empty cell.

    With a `heading`, the first row is a header.
    """

    delimiter: str
    value: Edit
    heading: str | None = None
    point: Point = "."

    def run(self, items: Sequence[Item]) -> list[Item]:
        column, result = Derive(self.delimiter, ""), list[Item]()
        numerals, total = _numerals(self.value, items, self.point), ZERO
        numerals[: self.heading is not None] = [None] * bool(items and self.heading is not None)
        like = common_style([numeral for numeral in numerals if numeral])
        for item, numeral in zip(items, numerals, strict=True):
            total = EXACT.add(total, numeral.value if numeral else ZERO)
            written = AS_WRITTEN.write(total, like) if numeral else None
            written = self.heading if self.heading is not None and not result else written
            result.append(Item(column.put(written, item.text) or item.text, item.origin))
        return result

    def english(self, unit: str = "line") -> str:
        return f"add a column with the running total of {value_english(self.value)}"


@dataclass(frozen=True, slots=True)
class GroupTotals(Step):
    """For each key, a row with one number from its rows' values, or with their count if there is no `value`.

    If `headed`, the first row names both.
    """

    reorders: ClassVar[bool] = True
    delimiter: str
    key: Edit
    value: Edit | None
    operation: Operation = "sum"
    headed: bool = True
    point: Point = "."

    def run(self, items: Sequence[Item]) -> list[Item]:
        header, rows = items[: self.headed], items[self.headed :]
        result = [
            Item(self._row(self.key.run(text), self.value.run(text) if self.value else "count"), origin)
            for text, origin in header
        ]
        numerals = (
            _numerals(self.value, rows, self.point)
            if self.value
            else [Numeral(ONE, 0, 1, "", ".")] * len(rows)
        )
        like = common_style([numeral for numeral in numerals if numeral])
        groups: dict[str, tuple[int, list[Numeral]]] = {}
        for row, key, numeral in zip(
            rows, self.key.run_all([row.text for row in rows]), numerals, strict=True
        ):
            values = groups.setdefault(key or "", (row.origin, []))[1]
            values += [like._replace(value=numeral.value)] if numeral else []
        for key, (origin, values) in groups.items():
            result.append(Item(self._row(key, worked_out(self.operation, values) if values else ""), origin))
        return result

    def _row(self, *values: str | None) -> str:
        return row_of([field_for(value or "", self.delimiter) for value in values], self.delimiter)

    def english(self, unit: str = "line") -> str:
        total = f"the {self.operation} of {value_english(self.value)}" if self.value else "their count"
        return f"replace the {several(unit)} with {total} for each value of {value_english(self.key)}"


def _numerals(value: Edit, items: Sequence[Item], usual: Point) -> list[Numeral | None]:
    texts = [text or "" for text in value.run_all([item.text for item in items])]
    point = point_in(texts) or usual
    return [read_numeral(text, point) for text in texts]
