"""The text of an example before its edit, lexed once, beside the lines that are most like it."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.language.lexer import SYNTAXES, Region, SyntaxName
from likewise.synthesis.line import Span, atoms, shape_of
from likewise.synthesis.task import BREAK, Task

_WORD = re.compile(r"[\w\u0300-\u036f]+")
_LOOSE_QUOTES = re.compile(r"`[^`\n]*`|\*\*[^*\n]+\*\*|<(?=[\w/])[^<>\n]*>")
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<(?:[\w:.,? ]|<(?:[\w:.,? ]|<[\w:.,? ]*>)*>)+>")
_LEAD = re.compile(r"(?:[\s,;:=|>)\]}]|[^\w\s\"'(\[{]+\s)*")
_ATTACHED = re.compile(r"(?:[^\w\"'(\[{]|_)*")
_KIN = 8


class Passage:
    def __init__(self, task: Task, syntax: SyntaxName) -> None:
        self.task, self.line, self.syntax = task, task.line, syntax
        self.text = task.line.text.replace(BREAK, "\n")
        self.indent = len(self.text) - len(self.text.lstrip(" \t"))
        self.words: list[Span] = [word.span() for word in _WORD.finditer(self.text)]
        outer = SYNTAXES[syntax].regions(self.text)
        trailing = [r.start for r in outer if r.kind == "comment" and not self.text[r.end :].strip()]
        code = self.text[: trailing[0]] if trailing and trailing[0] > self.indent else self.text
        self.end = max(len(code.rstrip()), self.indent)
        """Where trailing space or a trailing comment begins."""
        self.regions = [*(r for r in outer if r.kind != "comment"), *self._within(outer)]
        self._closers = {region.start: region.end for region in self.regions}
        self._closers |= dict(found.span() for found in _TYPE_ARGUMENTS.finditer(self.text))
        self._edges = {edge for region in self.regions for edge in (region.start, region.end - 1)}
        self._outer = outer

    def _within(self, outer: Sequence[Region]) -> Iterator[Region]:
        """Strings and comments have pairs of their own."""
        for start, end, kind in outer:
            if kind != "brackets":
                inner = SYNTAXES["text"].regions(self.text[start + 1 : end - (kind == "string")])
                yield from (Region(start + 1 + a, start + 1 + b, sort) for a, b, sort in inner)

    def place_of(self, start: int, end: int) -> str:
        """Whether the span begins in code, in a string or in a comment."""
        for region in self._outer:
            if region.kind != "brackets" and region.start < start and end <= region.end:
                return region.kind
        return "code"

    def enclosing(self, start: int, end: int) -> list[Region]:
        """Innermost first. A bracket that the text leaves open runs to its end."""
        found = [region for region in self.regions if region.start < start and end < region.end]
        found += [
            Region(at, len(self.text) + 1, "brackets")
            for at, mark in enumerate(self.text[:start])
            if mark in "([{" and at not in self._edges and self.place_of(at, at + 1) == "code"
        ]
        return sorted(found, key=lambda region: -region.start)

    def words_in(self, start: int, end: int) -> list[Span]:
        return [(max(a, start), min(b, end)) for a, b in self.words if a < end and start < b]

    def atoms_in(self, start: int, end: int) -> list[Span]:
        return [
            (start + a, start + b) for a, b in atoms(self.text[start:end]) if self.text[start + a].isalnum()
        ]

    def cores(self, start: int, end: int, separators: str = "") -> list[Span]:
        """The longest balanced stretches with content, less the punctuation that joins them to the rest."""
        found: list[Span] = []
        first = at = start
        while at <= end:
            if at < end and self._closers.get(at, end + 1) <= end:
                at = self._closers[at]
            elif at == end or at in self._edges or self.text[at] in separators + "()[]{}\n":
                found += self._trimmed(first, at, separators)
                first = at = at + 1
            else:
                at += 1
        return found

    def _trimmed(self, start: int, end: int, separators: str) -> list[Span]:
        text = self.text
        attached = start > 0 and (text[start - 1].isalnum() or text[start - 1] in ")]")
        lead = (_ATTACHED if attached else _LEAD).match(text, start, end)
        start = lead.end() if lead else start
        closers = {closer for opener, closer in self._closers.items() if start <= opener}
        while start < end and not text[end - 1].isalnum() and end not in closers:
            if end == self.end and text[end - 1] in "%!?+" and text[start : end - 1][-1:].isalnum():
                break
            end -= 1
        if not any(map(str.isalnum, text[start:end])):
            return []
        closer = self._closers.get(start, 0)
        if closer and text[start] in "([{" and (text[start - 1 : start].isalnum() or text[start] == "{"):
            return [*self.cores(start + 1, closer - 1, separators), *self.cores(closer, end, separators)]
        return [(start, end)]

    def cuts_word(self, offset: int) -> bool:
        return any(start < offset < end for start, end in self.words)

    def is_pair(self, start: int, end: int) -> bool:
        return self._closers.get(start) == end

    @cached_property
    def pairs(self) -> list[Span]:
        """Besides brackets and strings, what markup encloses."""
        return [*self._closers.items(), *(found.span() for found in _LOOSE_QUOTES.finditer(self.text))]

    @cached_property
    def kin(self) -> list[str]:
        """The other lines that are most like this one, above all in holding what it lost."""
        after, shape = self.task.after, shape_of(self.text)
        lost = {word for word in _WORD.findall(self.text) if word not in after}
        lost |= {
            mark
            for mark in set(self.text)
            if not mark.isalnum() and self.text.count(mark) > after.count(mark)
        }

        def likeness(line: str) -> float:
            held = sum(word in line for word in lost) / len(lost) if lost else 0
            return held + similarity(line, self.text) + similarity(shape_of(line), shape)

        scored = sorted(
            ((likeness(line), line) for line in self.task.lines[1:] if line.strip()), reverse=True
        )
        return [line for score, line in scored[:_KIN] if score > 0.7 * scored[0][0]]

    def fellows(self, text: str) -> list[str]:
        """Those that the instruction lists with this text, and that the buffer has."""
        return [other for other in self.line.fellows(text) if other == text or other in self.task.context]

    def share(self, text: str) -> float:
        """How many of the kin hold this text; a word or a part of one, whole."""
        if text not in self._shares:
            held: Sequence[Container[str]] = self._kin_words if text.isalnum() else self.kin
            self._shares[text] = sum(text in each for each in held) / max(len(held), 1)
        return self._shares[text]

    @cached_property
    def _kin_words(self) -> list[set[str]]:
        return [{*_WORD.findall(line), *(line[a:b] for a, b in atoms(line))} for line in self.kin]

    @cached_property
    def _shares(self) -> dict[str, float]:
        return {}

    def grade(self, share: float) -> str:
        """A share, as a part of a feature's name."""
        return str(0 if not share else 1 if share < 0.4 else 2 if share < 0.8 else 3) if self.kin else "?"
