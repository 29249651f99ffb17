"""Steps that run another on the records of a table, and those that write a table in another form."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import ClassVar

from likewise.language.cells import DataRow, Delimit, Derive
from likewise.language.formulas import GroupTotals, RunningTotal
from likewise.language.headers import Column, Headed, redelimited
from likewise.language.layouts import TOP, Layout, layout_of, values_of
from likewise.language.node import Item, Step
from likewise.language.ordering import Sort
from likewise.language.records import (
    BREAK,
    MARKDOWN,
    field_for,
    is_filler,
    is_remark,
    is_row,
    joined_records,
    parted_records,
    row_of,
)
from likewise.language.scopes import Only, reorders
from likewise.language.steps import Each, Keep
from likewise.language.units import Within

_NO_LINE = -1
_LONGEST_FOOTER = 10
_TOTAL = re.compile(r"(?i)\**(?:grand )?(?:totals?|sum):?\**")


@dataclass(frozen=True, slots=True)
class Records(Step):
    """Runs a step on records in place of lines: a quoted field may hold line breaks."""

    delimiter: str
    step: Step

    @property
    def movable(self) -> bool:
        return self.step.movable

    def run(self, items: Sequence[Item]) -> list[Item]:
        records, origins = joined_records(items, self.delimiter)
        return parted_records(self.step.run(records), origins)

    def doubts(self, text: str) -> bool:
        return self.step.doubts(text)

    def english(self, unit: str = "line") -> str:
        return self.step.english("record")

    def traits(self) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Table(Step):
    """Runs a step on a table's records from the header on, once that has said where the named columns are.

    A title, comments, blank rows and trailing spaces stay out of it. With `headed`, the step counts on a
    header, and is given an empty one if the text has none. Without `has_top`, the text is a later part.
    """

    delimiter: str
    step: Step
    headed: bool = False
    has_top: bool = True

    def run(self, items: Sequence[Item]) -> list[Item]:
        if self.delimiter != MARKDOWN:
            return self._run(items)
        stretches = groupby(items, lambda item: is_row(item.text, MARKDOWN))
        return [item for is_table, run in stretches for item in (self._run(list(run)) if is_table else run)]

    def _run(self, items: Sequence[Item]) -> list[Item]:
        if not self.has_top:
            return _on_rows(self.step, self.delimiter, items)
        step, layout = self.fitted([item.text for item in items[:TOP]])
        if step is None:
            return list(items)
        if layout is None:
            return step.run(items)
        title = [] if isinstance(step, JsonLines) else items[: layout.start]
        lacking = [Item(layout.records[0], _NO_LINE)] * (self.headed and not layout.has_header)
        results = _on_rows(step, layout.delimiter, [*lacking, *items[layout.start :]])
        return [*title, *(item for item in results if item.origin != _NO_LINE)]

    def fitted(self, top: Sequence[str]) -> tuple[Step | None, Layout | None]:
        """The step for a text that starts so, with its delimiter and its columns. None if it lacks one."""
        layout = layout_of(top, self.delimiter)
        names = any(isinstance(node, Column) for node in self.step.walk())
        for tried in (layout, layout_of(top)) if names else (layout or layout_of(top),):
            if tried:
                step = redelimited(self.step, self.delimiter, tried.delimiter)
                if numbered := Headed(step, tried.delimiter).under(tried.records[0], ()):
                    return numbered, tried
        return (Headed(self.step, self.delimiter).under("".join(top[:1])) if names else self.step), None

    def doubts(self, text: str) -> bool:
        return self.step.doubts(text)

    def english(self, unit: str = "line") -> str:
        return self.step.english("row")

    def traits(self) -> tuple[str, ...]:
        return ("Headed",)


def reshapes(step: Step) -> bool:
    """Whether it changes which cells a row has, so that an empty row has to follow."""
    return any(
        isinstance(node, Derive | Delimit | RunningTotal)
        or (isinstance(node, Within) and not (node.steps and all(isinstance(s, Each) for s in node.steps)))
        for node in step.walk()
    )


def _on_rows(step: Step, delimiter: str, items: Sequence[Item]) -> list[Item]:
    records, origins = joined_records(items, delimiter)
    spans_rows = isinstance(step, RunningTotal | GroupTotals) or (
        isinstance(step, Only | Sort) and reorders((step,))
    )
    end = _end_of_data(records, delimiter) if spans_rows else len(records)
    footer = [] if isinstance(step, GroupTotals) else records[end:]
    if isinstance(step, RunningTotal):
        footer = Each(Derive(delimiter, "")).run(footer)
    return parted_records([*_on_records(step, delimiter, records[:end]), *footer], origins)


def _end_of_data(records: Sequence[Item], delimiter: str) -> int:
    """A last row of totals is not sorted among the others, or added to them."""
    rows = DataRow(delimiter).select([text for text, _ in records[-_LONGEST_FOOTER:]])
    last = max((index for index, is_data in enumerate(rows, len(records) - len(rows)) if is_data), default=0)
    cells = values_of(records[last].text, delimiter) if last else []
    return last if cells and _TOTAL.fullmatch(cells[0]) else len(records)


def _on_records(step: Step, delimiter: str, records: Sequence[Item]) -> list[Item]:
    if isinstance(step, JsonLines | MarkdownTable | GroupTotals):
        filled = [
            record for record in records if record.text.strip() and not is_remark(record.text, delimiter)
        ]
        rows = [record for record in filled if not is_filler(record.text, delimiter)]
        results = step.run(rows)
        if delimiter == MARKDOWN and isinstance(step, GroupTotals) and len(rows) < len(filled):
            results[1:1] = [Item(row_of(["---"] * 2, MARKDOWN), filled[1].origin)]
        return results
    if isinstance(step, Keep):
        kept = Only(DataRow(MARKDOWN), (step,)) if delimiter == MARKDOWN else step
        return kept.run(records)
    if delimiter == MARKDOWN and any(
        isinstance(node, Delimit) and node.to != MARKDOWN for node in step.walk()
    ):
        records = [record for record in records if not is_filler(record.text, delimiter)]
    changes_shape = reshapes(step)
    spaces = _trailing_spaces(records, delimiter) if changes_shape else {}
    bare = [Item(text.rstrip(" ") if origin in spaces else text, origin) for text, origin in records]
    results = Only(DataRow(delimiter, fillers=changes_shape), (step,)).run(bare)
    return [Item(text + spaces.get(origin, ""), origin) for text, origin in results]


def _trailing_spaces(records: Sequence[Item], delimiter: str) -> dict[int, str]:
    """They belong to the line, unless they pad the last cell as the first row's other cells are padded."""
    if delimiter == MARKDOWN or (
        len(delimiter) == 1 and any(f" {delimiter}" in text for text, _ in records[:2])
    ):
        return {}
    ends = {origin: text[len(text.rstrip(" ")) :] for text, origin in records if text.endswith(" ")}
    texts = {origin: text for text, origin in records if origin in ends}
    return {
        origin: end
        for origin, end in ends.items()
        if len(delimiter) == 1 or not texts[origin].endswith(delimiter)
    }


@dataclass(frozen=True, slots=True)
class JsonLines(Step):
    """Each row after the first becomes an object of strings, with the first row's names as its keys."""

    reorders: ClassVar[bool] = True
    delimiter: str

    def run(self, items: Sequence[Item]) -> list[Item]:
        rows = [values_of(text.replace(BREAK, "\n"), self.delimiter) for text, _ in items]
        keys: list[str] = []
        for place, name in zip_longest(range(max(map(len, rows), default=0)), rows[0] if rows else ()):
            keys.append(name if name and name not in keys else f"{name or 'column'} {place + 1}")
        return [
            Item(json.dumps(dict(zip(keys, row, strict=False)), ensure_ascii=False), item.origin)
            for row, item in zip(rows[1:], items[1:], strict=True)
        ]

    def english(self, unit: str = "line") -> str:
        return f"write each {unit} below the header as a JSON object"


@dataclass(frozen=True, slots=True)
class MarkdownTable(Step):
    """The first row becomes the header."""

    delimiter: str

    def run(self, items: Sequence[Item]) -> list[Item]:
        rows = [
            [field_for(value, MARKDOWN) for value in values_of(text, self.delimiter)] for text, _ in items
        ]
        width = max(map(len, rows), default=0)
        lines = [
            Item(row_of(row + [""] * (width - len(row)), MARKDOWN), item.origin)
            for row, item in zip(rows, items, strict=True)
        ]
        return [
            *lines[:1],
            *(Item(row_of(["---"] * width, MARKDOWN), first.origin) for first in items[:1]),
            *lines[1:],
        ]

    def english(self, unit: str = "line") -> str:
        return "write it as a Markdown table"
