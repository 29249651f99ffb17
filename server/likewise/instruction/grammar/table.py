"""What the text says "field" and "column" mean: its delimiter and its header."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from likewise.instruction.grammar.meanings import Readings, best
from likewise.language import engine
from likewise.language.headers import headings

SPACES = " "
"""The delimiter of columns that any white space separates."""

_DELIMITERS = {"\t": 0.0, ",": 0.1, ";": 0.05, "|": 0.0, ":": 0.5, "=": 1.0, "/": 1.1}
_QUOTED_OR_THOUSANDS = re.compile(r'"[^"]*"|(?<= )\d{1,3}(?:,\d{3})+(?![\d,])')
_SETTING = re.compile(r"\s*[A-Za-z_][\w.-]*\s*(?:=|: )[^=]*")
_LINES_READ = 80
_CHARACTERS_READ = 2000


class Table:
    """A sample of the text that an instruction is meant for. `whole` has its top, and much of the rest."""

    def __init__(self, lines: Sequence[str], whole: Sequence[str] = ()) -> None:
        self.whole = whole or lines
        self.sample = [line[:_CHARACTERS_READ] for line in lines[:_LINES_READ]]
        self.lines = [line for line in self.sample if line.strip()]
        self.text = "\n".join(self.sample)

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
        found = best(found, 3)
        return [(2 * (cost - found[0][0]), delimiter) for cost, delimiter in found]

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
        if len(self.lines) < 2:
            return ()
        delimiter, first = self.delimiters[0][1], self.lines[0]
        names = headings(first, delimiter)
        if delimiter == SPACES and any(len(line.split()) != len(names) for line in self.lines):
            return ()
        if any(name in names for line in self.lines[1:] for name in headings(line, delimiter) if name[1:]):
            return ()
        return tuple(names) if len(names) > 1 and all(name[:1].isalpha() for name in names) else ()
