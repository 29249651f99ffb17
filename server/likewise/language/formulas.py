"""Arithmetic on the cells of a row, and down a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from likewise.language.cells import Derive, value_english
from likewise.language.conversions.numerals import (
    AS_WRITTEN,
    EXACT,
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
    """One number from those that the operands take out of a row. It fits where each of them is a number."""

    operation: Operation
    operands: tuple[Edit, ...]
    notation: Notation = AS_WRITTEN
    point: Point = "."

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        rows = zip(*(operand.run_all(texts) for operand in self.operands), strict=True)
        return [self._result([read_numeral(value or "", self.point) for value in row]) for row in rows]

    def _result(self, operands: Sequence[Numeral | None]) -> str | None:
        numerals = [numeral for numeral in operands if numeral]
        if len(numerals) < len(operands):
            return None
        if self.operation == "product":
            numerals = [_as_factor(numeral) for numeral in numerals]
        return worked_out(self.operation, numerals, self.notation)

    def english(self) -> str:
        notation = f" ({self.notation.english()})" if self.notation.traits() else ""
        return f"work out the {self.operation} of {series(list(map(value_english, self.operands)))}{notation}"

    def traits(self) -> tuple[str, ...]:
        return ("Total", f"Total:{self.operation}")


def _as_factor(numeral: Numeral) -> Numeral:
    is_share = numeral.suffix.strip() == "%"
    return numeral._replace(value=numeral.value / 100, suffix="") if is_share else numeral


@dataclass(frozen=True, slots=True)
class RunningTotal(Step):
    """Adds a column with the sum of `value` so far. A row without a number gets an empty cell."""

    delimiter: str
    value: Edit

    def run(self, items: Sequence[Item]) -> list[Item]:
        column, result = Derive(self.delimiter, ""), []
        numerals, total = _numerals(self.value, items), ZERO
        like = common_style([numeral for numeral in numerals if numeral])
        for item, numeral in zip(items, numerals, strict=True):
            total = EXACT.add(total, numeral.value if numeral else ZERO)
            written = AS_WRITTEN.write(total, like) if numeral else None
            result.append(Item(column.put(written, item.text) or item.text, item.origin))
        return result

    def english(self, unit: str = "line") -> str:
        return f"add a column with the running total of {value_english(self.value)}"


@dataclass(frozen=True, slots=True)
class GroupTotals(Step):
    """For each key, a row with one number from its rows' values. If `headed`, the first row names both."""

    reorders: ClassVar[bool] = True
    delimiter: str
    key: Edit
    value: Edit
    operation: Operation = "sum"
    headed: bool = True

    def run(self, items: Sequence[Item]) -> list[Item]:
        header, rows = items[: self.headed], items[self.headed :]
        result = [
            Item(self._row(self.key.run(text), self.value.run(text)), origin) for text, origin in header
        ]
        groups: dict[str, tuple[int, list[Numeral]]] = {}
        keys = self.key.run_all([row.text for row in rows])
        for row, key, numeral in zip(rows, keys, _numerals(self.value, rows), strict=True):
            groups.setdefault(key or "", (row.origin, []))[1].extend([numeral] if numeral else [])
        for key, (origin, numerals) in groups.items():
            result.append(
                Item(self._row(key, worked_out(self.operation, numerals) if numerals else ""), origin)
            )
        return result

    def _row(self, *values: str | None) -> str:
        return row_of([field_for(value or "", self.delimiter) for value in values], self.delimiter)

    def english(self, unit: str = "line") -> str:
        total = f"the {self.operation} of {value_english(self.value)}"
        return f"replace the {several(unit)} with {total} for each value of {value_english(self.key)}"


def _numerals(value: Edit, items: Sequence[Item]) -> list[Numeral | None]:
    texts = [text or "" for text in value.run_all([item.text for item in items])]
    point = point_in(texts) or "."
    return [read_numeral(text, point) for text in texts]
