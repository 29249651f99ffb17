"""A table's records that take several lines. The editor cuts none, whatever the rule's sample held."""

from collections.abc import Sequence
from typing import NamedTuple

from likewise.language.headers import Column
from likewise.language.layouts import TOP, layout_of
from likewise.language.program import Program
from likewise.language.records import record_ends
from likewise.language.tables import Records, Table


class LongRecords(NamedTuple):
    """`spans` has, for each line of such a record, all the record's lines."""

    delimiter: str
    spans: dict[int, range]

    @classmethod
    def of(cls, lines: Sequence[str], delimiter: str) -> "LongRecords":
        ends = record_ends(lines, delimiter) if delimiter else {}
        records = (range(first, last + 1) for first, last in ends.items() if last < len(lines))
        return cls(delimiter, {number: record for record in records for number in record})

    def widened(self, lines: range) -> range:
        """These lines, and the rest of the records at their ends."""
        if not lines:
            return lines
        return range(self.spans.get(lines[0], lines).start, self.spans.get(lines[-1], lines).stop)


def long_records(lines: Sequence[str]) -> LongRecords:
    layout = layout_of(lines)
    return LongRecords.of(lines, layout.delimiter if layout and layout.certain else "")


def header_for(program: Program, lines: Sequence[str]) -> int | None:
    """The line that names the program's columns, if the program only reads it."""
    layout = layout_of(lines) if any(isinstance(node, Column) for node in program.walk()) else None
    if layout is None or not layout.has_header:
        return None
    top = lines[layout.start : TOP]
    return layout.start if program.output(top)[:1] == [top[0]] else None


def records_for(program: Program, lines: Sequence[str]) -> LongRecords:
    """Those that the program takes as one."""
    frames = (step for step in program.steps if isinstance(step, Table | Records))
    frame = next(frames, None)
    layout = frame.fitted(lines[:TOP])[1] if isinstance(frame, Table) else frame
    return LongRecords.of(lines, layout.delimiter if layout else "")
