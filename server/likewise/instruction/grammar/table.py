"""What the text says "field" and "column" mean: its delimiter and its header."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from likewise.instruction.grammar.meanings import Readings, best
from likewise.language import engine
from likewise.language.cells import Cell
from likewise.language.conversions.numerals import Point, is_amount, point_in
from likewise.language.headers import Column, heading, headings
from likewise.language.layouts import Layout, layout_of, values_of
from likewise.language.places import At
from likewise.language.records import MARKDOWN, is_filler, is_row
from likewise.language.tabling import Frames

SPACES = " "
"""The delimiter of columns that any white space separates."""

_DELIMITERS = {"\t": 0.0, ",": 0.1, ";": 0.05, "|": 0.0, ":": 0.5, "=": 1.0, "/": 1.1}
_QUOTED_OR_THOUSANDS = re.compile(r'"[^"]*"|(?<= )\d{1,3}(?:,\d{3})+(?![\d,])')
_SETTING = re.compile(r"\s*[A-Za-z_][\w.-]*\s*(?:=|: )[^=]*")
_KEYED = re.compile(r"""["']\s*:|\w=""")
_QUOTING = (",", ";", "\t")
_BARS = " | "
_LINES_READ = 80
_CHARACTERS_READ = 2000


class Table:
    """A sample of the text that an instruction is meant for. `whole` has its top, and much of the rest."""

    def __init__(self, lines: Sequence[str], whole: Sequence[str] = ()) -> None:
        self.whole = whole or lines
        self.sample = [line[:_CHARACTERS_READ] for line in lines[:_LINES_READ]]
        self.lines = [line for line in self.sample if line.strip()]
        self.text = "\n".join(self.sample)
        self._added: list[str] = []
        self._values: dict[Cell, list[str]] = {}

    def most_per_line(self, source: str) -> int:
        """How often a pattern matches in the line where it does so most."""
        return max((len(engine.find_all(source, line)) for line in self.lines), default=0)

    @cached_property
    def delimiters(self) -> Readings[str]:
        """A delimiter is likely where most lines hold it, and equally often."""
        bare = [_QUOTED_OR_THOUSANDS.sub("", line) for line in self.lines]
        found = [(0.9, SPACES)] if bare else [(0.0, ","), (0.9, SPACES)]
        for delimiter, prior in _DELIMITERS.items():
            if counts := Counter(count for line in bare if (count := line.count(delimiter))):
                absent = 1 - counts.total() / len(bare)
                uneven = 1 - max(counts.values()) / counts.total()
                found.append((prior + 1.6 * absent + 0.5 * uneven, self.padded(delimiter)))
        if self._sniffed and self._sniffed.certain:
            known = _BARS if self._sniffed.delimiter == MARKDOWN else self._sniffed.delimiter
            cost = min(found)[0]
            if known != min(found, key=lambda reading: reading[0])[1]:
                found = [
                    (cost - 0.3, known),
                    *(other for other in found if other[1].strip() != known.strip()),
                ]
        found = best(found, 3)
        return [(2 * (cost - found[0][0]), delimiter) for cost, delimiter in found]

    @cached_property
    def _sniffed(self) -> Layout | None:
        return layout_of(self.whole)

    @cached_property
    def layout(self) -> Layout | None:
        """That of a table with the likeliest delimiter, if the text is one."""
        found, delimiter = self._sniffed, self.delimiters[0][1]
        if found and delimiter == (_BARS if found.delimiter == MARKDOWN else found.delimiter):
            return found
        is_likely = delimiter in _QUOTING and 2 * sum(delimiter in line for line in self.lines) > len(
            self.lines
        )
        known = layout_of(self.whole, delimiter) if is_likely else None
        return known and known._replace(certain=False)

    @cached_property
    def frames(self) -> Frames | None:
        return Frames(self.layout, self.whole) if self.layout and self.layout.certain else None

    @cached_property
    def trial(self) -> list[str]:
        """Lines to try a plan on: the sample, under the table's header if it lacks that."""
        header = self.layout.records[:1] if self.layout and self.has_header else []
        return self.sample if set(header) <= set(self.sample) else [*header, *self.sample]

    @property
    def has_header(self) -> bool:
        return bool(self.layout and self.layout.certain and self.layout.has_header)

    def dialect(self, delimiter: str) -> str:
        """The delimiter as the nodes for tables know it. Nothing, where it only parts a list."""
        if self.layout and delimiter == self.delimiters[0][1]:
            return self.layout.delimiter
        return delimiter if delimiter in _QUOTING else ""

    @cached_property
    def rows(self) -> list[str]:
        """Many of the table's, without its header."""
        if not self.layout:
            return self.lines
        delimiter, lines = (
            self.layout.delimiter,
            self.whole[self.layout.start + bool(self.layout.has_header) :],
        )
        return [line for line in lines if is_row(line, delimiter) and not is_filler(line, delimiter)]

    def values(self, cell: Cell) -> list[str]:
        """The filled cells of a column."""
        if cell not in self._values:
            which = cell.which
            if isinstance(which, Column) and which.name in self.headers:
                which = At((self.headers.index(which.name) + 1,))
            self._values[cell] = list(filter(None, Cell(cell.delimiter, which).run_all(self.rows)))
        return self._values[cell]

    def add_column(self, title: str) -> None:
        """One of numbers that a phrase adds, for later phrases to name."""
        if self.headers and heading(title) not in self.headers:
            self._added.append(heading(title))
            self.headers, self.titles = (*self.headers, heading(title)), [*self.titles, title]

    def holds_amounts(self, cell: Cell) -> bool:
        if isinstance(cell.which, Column) and cell.which.name in self._added:
            return True
        values = self.values(cell)[:_LINES_READ]
        return 3 * sum(map(is_amount, values)) >= 2 * len(values) > 0

    def point_of(self, cells: Sequence[Cell]) -> Point:
        """The decimal mark of some columns. Where they don't show it, the other columns may."""
        return point_in(value for cell in cells for value in self.values(cell)) or self.point

    def leaves_point_open(self, cell: Cell) -> bool:
        """Semicolons often go with decimal commas, so there 1.300 may be either number."""
        return cell.delimiter == ";" and not (point_in(self.values(cell)) or self._shown_point)

    @property
    def point(self) -> Point:
        return self._shown_point or "."

    @cached_property
    def _shown_point(self) -> Point | None:
        if not self.layout or self.layout.delimiter[0] == ",":
            return None
        rows = (row for row in self.rows if "," in row or "." in row)
        return point_in(value for row in rows for value in values_of(row, self.layout.delimiter))

    @cached_property
    def titles(self) -> list[str]:
        """The first row's values, as they are written."""
        return values_of(self.layout.records[0], self.layout.delimiter) if self.layout else []

    @cached_property
    def holds_settings(self) -> bool:
        """Whether most lines give one key its value."""
        return 2 * sum(_SETTING.fullmatch(line) is not None for line in self.lines) > len(self.lines)

    def padded(self, delimiter: str) -> str:
        """The delimiter with the spaces that always surround it."""
        count = self.text.count(delimiter)
        for padded in (f" {delimiter} ", f"{delimiter} "):
            if count and delimiter.strip() == delimiter and self.text.count(padded) == count:
                return padded
        return delimiter

    @cached_property
    def headers(self) -> tuple[str, ...]:
        """The column names in lower case and without punctuation, if the first line looks like names.

        It does not if one of them comes again as a value.
        """
        if self.has_header:
            return tuple(map(heading, self.titles))
        lines = self.layout.records if self.layout else self.lines
        if len(lines) < 2 or _KEYED.search(lines[0]):
            return ()
        delimiter = self.layout.delimiter if self.layout else self.delimiters[0][1]
        names = headings(lines[0], delimiter)
        if delimiter == SPACES and any(len(line.split()) != len(names) for line in lines):
            return ()
        if any(name in names for line in lines[1:] for name in headings(line, delimiter) if name[1:]):
            return ()
        return tuple(names) if len(names) > 1 and all(name[:1].isalpha() for name in names) else ()
