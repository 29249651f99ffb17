"""The text of an open file, kept as the editor has it. Columns are translated here and nowhere else."""

import sys
from typing import Literal, NamedTuple

from likewise.language.lines import BOM, LINE_END

Encoding = Literal["utf-8", "utf-16", "utf-32"]
Lines = tuple[str, ...]

_CODECS: dict[Encoding, tuple[str, int]] = {
    "utf-8": ("utf-8", 1),
    "utf-16": ("utf-16-le", 2),
    "utf-32": ("utf-32-le", 4),
}


class Position(NamedTuple):
    """`column` counts the editor's code units."""

    line: int
    column: int


class Change(NamedTuple):
    """New text for a stretch of the document, by default all of it."""

    text: str
    start: Position = Position(0, 0)
    end: Position = Position(sys.maxsize, 0)


class Splice(NamedTuple):
    """From line `start` on, the `old` lines became the `new` ones."""

    start: int
    old: Lines
    new: Lines

    @property
    def stop(self) -> int:
        return self.start + len(self.old)

    def moved(self, line: int) -> int:
        """Where a line is afterwards. One that was replaced stays among its replacements."""
        if line >= self.stop:
            return line + len(self.new) - len(self.old)
        return min(line, self.start + max(len(self.new) - 1, 0))


class Document:
    """`lines` have no ends and no BOM. The last has no end at all, so it is empty after a final newline."""

    def __init__(self, text: str, encoding: Encoding) -> None:
        self.encoding = encoding
        self.bom = BOM if text.startswith(BOM) else ""
        self.lines, self.ends = _split(text.removeprefix(BOM))
        self.size = len(text)
        # Editors disagree on whether a lone CR ends a line, so after one this copy cannot be trusted.
        self.had_lone_cr = "\r" in self.ends

    @property
    def text(self) -> str:
        return self.bom + "".join(map(str.__add__, self.lines, self.ends))

    def copy(self) -> "Document":
        twin = Document("", self.encoding)
        vars(twin).update(vars(self), lines=self.lines.copy(), ends=self.ends.copy())
        return twin

    def apply(self, change: Change) -> Splice:
        (first, head), (last, tail) = sorted((self._locate(change.start), self._locate(change.end)))
        text = self._whole_line(first)[:head] + change.text + self._whole_line(last)[tail:]
        old = tuple(self.lines[first : last + 1])
        self.size += len(text) - sum(map(len, (*old, *self.ends[first:last])))
        if first == 0:
            self.size -= len(self.bom)
            self.bom = BOM if text.startswith(BOM) else ""
            text = text.removeprefix(BOM)
        lines, ends = _split(text)
        self.had_lone_cr |= "\r" in ends
        ends[-1] = self.ends[last]
        self.lines[first : last + 1] = lines
        self.ends[first : last + 1] = ends
        return Splice(first, old, tuple(lines))

    def position(self, line: int, offset: int | None = None) -> Position:
        """The place after `offset` characters of a line, or at its end. Past the last line: the end."""
        if line >= len(self.lines):
            return self.position(len(self.lines) - 1)
        return Position(line, self._width((self.bom if line == 0 else "") + self.lines[line][:offset]))

    def offset(self, position: Position) -> int:
        """How many characters of its line come before a position."""
        line, offset = self._locate(position)
        return max(offset - len(self.bom), 0) if line == 0 else offset

    def _whole_line(self, line: int) -> str:
        return self.bom + self.lines[0] if line == 0 else self.lines[line]

    def _locate(self, position: Position) -> tuple[int, int]:
        """A column past the end means the end; one inside a character means its start."""
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self._whole_line(len(self.lines) - 1))
        text = self._whole_line(position.line)
        low, high = 0, min(position.column, len(text))
        if text.isascii():
            return position.line, high
        width = 0
        while low < high:
            middle = (low + high + 1) // 2
            wider = width + self._width(text[low:middle])
            if wider <= position.column:
                low, width = middle, wider
            else:
                high = middle - 1
        return position.line, low

    def _width(self, text: str) -> int:
        codec, unit = _CODECS[self.encoding]
        return len(text) if text.isascii() else len(text.encode(codec, "surrogatepass")) // unit


def _split(text: str) -> tuple[list[str], list[str]]:
    if "\r" not in text:
        lines = text.split("\n")
        return lines, ["\n"] * (len(lines) - 1) + [""]
    parts = LINE_END.split(text)
    return parts[::2], [*parts[1::2], ""]
