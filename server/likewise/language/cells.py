"""Edits of a table's row that read and write the values of its cells, whatever their quotes and padding."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal

from likewise.language.conditions import Not, all_of
from likewise.language.edits import chain
from likewise.language.english import ordinal, quote, series
from likewise.language.headers import Column
from likewise.language.node import Condition, Edit
from likewise.language.parts import Holds
from likewise.language.patterns import Pattern
from likewise.language.places import Among, At, Range
from likewise.language.records import (
    MARKDOWN,
    field_for,
    is_filler,
    is_quoted,
    is_remark,
    is_row,
    row_of,
    value_of,
)
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.units import Within, cells_of, fields

LAST = At((-1,))


@dataclass(frozen=True, slots=True)
class Value(Edit):
    """Edits a field's value. Its padding stays, and it is quoted if it was or if it has to be.

    With `unquotes`, only if it has to be. With `aligned`, the padding gives way to keep the field's width.
    With `splits`, each tab in the result starts a new field.
    """

    edit: Edit
    delimiter: str
    unquotes: bool = False
    aligned: bool = False
    splits: bool = False

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        values = [value_of(text, self.delimiter) for text in texts]
        return [
            None if new is None else text if new == old else self._written(new, text)
            for text, old, new in zip(texts, values, self.edit.run_all(values), strict=True)
        ]

    def _written(self, value: str, old: str) -> str:
        left, core, right = _padding(old)
        field = field_for(value, self.delimiter, is_quoted(core) and not self.unquotes)
        if self.splits:
            gap = right + ("|" if self.delimiter == MARKDOWN else self.delimiter) + left
            field = gap.join(field_for(part, self.delimiter) for part in value.split("\t"))
        if not self.aligned:
            return left + field + right
        if len(left) > 1:
            return (left[0] + field + right).rjust(len(old))
        return (left + field + right[:1]).ljust(len(old))

    def doubts(self, text: str) -> bool:
        return self.edit.doubts(value_of(text, self.delimiter))

    def english(self) -> str:
        return self.edit.english()


def in_column(delimiter: str, which: Condition | None, edit: Edit) -> Within:
    return Within(fields(delimiter), (Each(edit, which),))


@dataclass(frozen=True, slots=True)
class Cell(Edit):
    """Takes the value of a row's cell, through an edit. Several are parted by tabs. None: it does not fit."""

    delimiter: str
    which: Condition
    edit: Edit | None = None

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        values = self._values(texts)
        if self.edit is None:
            return values
        edited = iter(self.edit.run_all([value for value in values if value is not None]))
        return [None if value is None else next(edited) for value in values]

    def _values(self, texts: Sequence[str]) -> list[str | None]:
        """A row without quotes only has to be split."""
        match self.which:
            case At((place,)) if place > 0 and self.delimiter != MARKDOWN:
                rows = (
                    () if '"' in text or not text else text.split(self.delimiter, place) for text in texts
                )
                return [
                    row[place - 1].strip(" ") if len(row) >= place else self._value(text)
                    for text, row in zip(texts, rows, strict=True)
                ]
        return list(map(self._value, texts))

    def _value(self, text: str) -> str | None:
        cells = cells_of(text, self.delimiter)
        picked = [value_of(cell, self.delimiter) for cell in compress(cells, self.which.select(cells))]
        return "\t".join(picked) if picked else None

    def doubts(self, text: str) -> bool:
        return self.edit is not None and self.edit.doubts(self._value(text) or "")

    def english(self) -> str:
        return f"keep only {column_english(self.which)}" + (f" ({self.edit.english()})" if self.edit else "")


@dataclass(frozen=True, slots=True)
class Derive(Edit):
    """Writes a cell: a text, or what an edit makes of the row. If that does not fit, a new cell is empty."""

    delimiter: str
    value: Edit | str
    side: Literal["after", "before", "over"] = "after"
    at: Condition = LAST
    quoted: bool = False

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        values = [self.value] * len(texts) if isinstance(self.value, str) else self.value.run_all(texts)
        delimiter, (left, right) = self.delimiter, _padded(self.delimiter)
        appends = (self.side, self.at) == ("after", LAST) and len(delimiter) == 1
        return [
            text + delimiter + field_for(value, delimiter, self.quoted)
            if appends
            and value
            and delimiter in text.strip(delimiter)
            and left not in text
            and right not in text
            else self.put(value, text)
            for value, text in zip(values, texts, strict=True)
        ]

    def put(self, value: str | None, row: str) -> str | None:
        delimiter, cells = self.delimiter, cells_of(row, self.delimiter)
        index = next(compress(range(len(cells)), self.at.select(cells)), None)
        is_blank = is_filler(row, delimiter)
        if index is None or not is_row(row, delimiter) or (self.side == "over" and value is None):
            return None
        left, _, right = _padding(cells[max(index, min(1, len(cells) - 1))])
        framed = delimiter == MARKDOWN
        field = "---" * framed if is_blank else field_for(value or "", delimiter, self.quoted)
        start = index + (self.side == "after")
        cells[start : start + (self.side == "over")] = [
            left[: framed or start > 0] + field + right[: framed or bool(left and right)]
        ]
        if not framed:
            return delimiter.join(cells)
        return row[: row.index("|") + 1] + "|".join(cells) + row[row.rindex("|") :]

    def doubts(self, text: str) -> bool:
        return not isinstance(self.value, str) and self.value.doubts(text)

    def english(self) -> str:
        value = quote(self.value) if isinstance(self.value, str) else value_english(self.value)
        if self.side == "over":
            return f"set {column_english(self.at)} to {value}"
        return f"add a column with {value} {self.side} {column_english(self.at)}"

    def traits(self) -> tuple[str, ...]:
        return ("Derive", f"Derive:{self.side}")


@dataclass(frozen=True, slots=True)
class Delimit(Edit):
    """Puts another delimiter between a row's cells, and quotes those that then need it.

    With `tidies`, the cells also lose their padding and the quotes that they don't need.
    """

    delimiter: str
    to: str
    tidies: bool = False

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        old, new = self.delimiter, self.to
        if MARKDOWN in (old, new):
            return list(map(self._row, texts))
        needs_care = re.compile("|".join(map(re.escape, ('"', new, *_padded(old) * self.tidies)))).search
        if self.tidies:
            return [self._row(t) if needs_care(old + t + old) else t.replace(old, new) for t in texts]
        return [self._row(text) if needs_care(text) else text.replace(old, new) for text in texts]

    def _row(self, text: str) -> str | None:
        if not is_row(text, self.delimiter):
            return None
        return row_of(list(map(self._field, cells_of(text, self.delimiter))), self.to)

    def _field(self, cell: str) -> str:
        if self.tidies or MARKDOWN in (self.delimiter, self.to):
            return field_for(value_of(cell, self.delimiter), self.to)
        return cell if is_quoted(cell.strip(" ")) else field_for(cell, self.to)

    def english(self) -> str:
        tidying = ", without padding or needless quotes" * self.tidies
        if self.to == MARKDOWN:
            return "write it as a row of a Markdown table"
        return f"part the fields with {quote(self.to)}{tidying}"

    def traits(self) -> tuple[str, ...]:
        return ("Within", "Within:joined", "Delimit")


@dataclass(frozen=True, slots=True)
class DataRow(Condition):
    """A row of a table, but for comments and the lines `above` the data. With `fillers`, an empty one too."""

    delimiter: str
    above: tuple[str, ...] = ()
    fillers: bool = False

    def select(self, texts: Sequence[str]) -> list[bool]:
        delimiter, above = self.delimiter, {line.rstrip() for line in self.above}
        return [
            is_row(text, delimiter)
            and text.rstrip() not in above
            and not is_remark(text, delimiter)
            and (self.fillers or not is_filler(text, delimiter))
            for text in texts
        ]

    def english(self) -> str:
        return "is a row of the table" if self.fillers else "is a row of data"


def merging(delimiter: str, which: Condition, edit: Edit) -> Edit:
    """Puts in the first of some cells what the edit makes of them all, and deletes the others."""
    others = (
        At(tuple(sorted(which.places)[1:]))
        if isinstance(which, At) and min(which.places) > 0
        else Among(which, Range(2))
    )
    derive = Derive(delimiter, Cell(delimiter, which, edit), "over", which)
    return chain(derive, Within(fields(delimiter), (Keep(Not(others)),)))


def joining(joiner: str) -> Edit:
    """For the values of several cells. An empty one gets no joiner."""
    trim = Rewrite(Pattern(r"^\t+|\t+$"), (), label="leave out the empty ones")
    return chain(trim, Rewrite(Pattern(r"\t+"), (joiner,), label=f"join them with {quote(joiner)}"))


def width_is(delimiter: str, width: int) -> Condition:
    has = [Holds(Cell(delimiter, At((place,))), label=f"a field {place}") for place in (width, width + 1)]
    return all_of(has[0], Not(has[1]))


def column_english(which: Condition) -> str:
    if isinstance(which, At):
        return (
            f"the {series([ordinal(place) for place in which.places])} column{'s' * bool(which.places[1:])}"
        )
    return (
        f"the {quote(which.name)} column"
        if isinstance(which, Column)
        else f"the column that {which.english()}"
    )


def value_english(edit: Edit) -> str:
    return edit.english().removeprefix("keep only ").removeprefix("work out ")


def _padded(delimiter: str) -> tuple[str, str]:
    return f" {delimiter}", f"{delimiter} "


def _padding(field: str) -> tuple[str, str, str]:
    core = field.strip(" ")
    start = field.index(core) if core else min(len(field), 1)
    return field[:start], core, field[start + len(core) :]
