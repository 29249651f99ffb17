"""What the text says "field" and "column" mean: its delimiter and its header."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from likewise.instruction.meanings import Readings, best
from likewise.language import engine
from likewise.language.units import fields

SPACES = " "
"""The delimiter of columns that any white space separates."""

_DELIMITERS = {"\t": 0.0, ",": 0.1, ";": 0.05, "|": 0.0, ":": 0.5, "=": 1.0, "/": 1.1}
_QUOTED_OR_THOUSANDS = re.compile(r'"[^"]*"|(?<= )\d{1,3}(?:,\d{3})+(?![\d,])')
_HEADING = re.compile(r'\s*"?[^\W\d][\w ./#%()-]{0,39}"?\s*')
_LINES_READ = 40
_CHARACTERS_READ = 2000


class Table:
    """The start of the text that an instruction is meant for."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = [line[:_CHARACTERS_READ] for line in lines[:_LINES_READ] if line.strip()]
        self.text = "\n".join(lines)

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
        found = best(found, 3)
        return [(2 * (cost - found[0][0]), delimiter) for cost, delimiter in found]

    def padded(self, delimiter: str) -> str:
        """The delimiter with the spaces that always surround it."""
        count = self.text.count(delimiter)
        for padded in (f" {delimiter} ", f"{delimiter} "):
            if count and delimiter.strip() == delimiter and self.text.count(padded) == count:
                return padded
        return delimiter

    @cached_property
    def headers(self) -> tuple[str, ...]:
        """The column names in lower case and without punctuation, if the first line looks like names."""
        if len(self.lines) < 2:
            return ()
        delimiter, first = self.delimiters[0][1], self.lines[0]
        if delimiter == SPACES:
            cells = first.split()
            if any(len(line.split()) != len(cells) for line in self.lines):
                return ()
        else:
            cells = engine.find_all(fields(delimiter).source, first)
        if len(cells) < 2 or not all(map(_HEADING.fullmatch, cells)):
            return ()
        return tuple("".join(filter(str.isalnum, cell.lower())) for cell in cells)
