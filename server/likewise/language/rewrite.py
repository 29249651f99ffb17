"""The workhorse: find a pattern, and put constants and edited captures in its place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import TypeVar

from likewise.language import engine
from likewise.language.english import quote, series
from likewise.language.node import Condition, Edit, Node
from likewise.language.patterns import Pattern


@dataclass(frozen=True, slots=True)
class Capture(Node):
    """A group of the match (0 is all of it), passed through an edit."""

    group: int
    edit: Edit | None = None
    label: str = field(default="", compare=False)

    def english(self) -> str:
        name = self.label or (f"part {self.group}" if self.group else "itself")
        return f"{name} ({self.edit.english()})" if self.edit else name

    def traits(self) -> tuple[str, ...]:
        return ()


Piece = str | Capture
_Other = TypeVar("_Other", bound=Node)


def joined(pieces: Iterable[str | _Other]) -> tuple[str | _Other, ...]:
    """A replacement, with neighbouring constants merged."""
    merged: list[str | _Other] = []
    for piece in pieces:
        if not isinstance(piece, str):
            merged.append(piece)
        elif merged and isinstance(merged[-1], str):
            merged[-1] += piece
        elif piece:
            merged.append(piece)
    return tuple(merged)


@dataclass(frozen=True, slots=True)
class Rewrite(Edit):
    """Replaces the matches that `which` picks, or all. A match that an edit does not fit stays."""

    pattern: Pattern
    pieces: tuple[Piece, ...]
    which: Condition | None = None
    label: str = field(default="", compare=False)

    def run(self, text: str) -> str:
        return self.run_chunk(text + "\n")[:-1]

    def run_all(self, texts: Sequence[str]) -> Sequence[str]:
        if self.which is None or self.which.local:
            results = self.run_chunk(engine.chunk_of(texts)).split("\n")[:-1]
            if len(results) == len(texts):
                return results
        return [self.run(text) for text in texts]

    def run_chunk(self, chunk: str) -> str:
        """Runs on many lines at once. `which` counts the matches of them all."""
        template = self.template()
        if template is not None and self.which is None:
            return engine.substitute(self.pattern.source, template, chunk)
        groups = list(dict.fromkeys([0, *(capture.group for capture in self.captures())]))
        parts = engine.split(self.pattern.source, groups, chunk)
        stride = len(groups) + 1
        captured = {group: parts[index::stride] for index, group in enumerate(groups, 1)}
        result = parts[:1] * (2 * len(captured[0]) + 1)
        result[::2] = parts[::stride]
        result[1::2] = self._replacements(captured)
        return "".join(result)

    def _replacements(self, captured: dict[int, list[str]]) -> Sequence[str]:
        matches = captured[0]
        columns: list[Sequence[str | None]] = []
        for piece in self.pieces or ("",):
            if isinstance(piece, str):
                columns.append([piece] * len(matches))
            else:
                texts = captured[piece.group]
                columns.append(piece.edit.run_all(texts) if piece.edit else texts)
        rows = zip(*columns, strict=True)
        if self.which is None and not any(None in column for column in columns):
            return list(map("".join, rows))
        picked = self.which.select(matches) if self.which else [True] * len(matches)
        return [
            "".join(row) if wanted and None not in row else match
            for match, row, wanted in zip(matches, rows, picked, strict=True)
        ]

    def template(self) -> engine.Template | None:
        """The replacement, if it holds nothing but constants and plain captures."""
        template: list[str | int] = []
        for piece in self.pieces:
            if isinstance(piece, str):
                template.append(piece)
            elif piece.edit is None:
                template.append(piece.group)
            else:
                return None
        return tuple(template)

    def captures(self) -> list[Capture]:
        return [piece for piece in self.pieces if isinstance(piece, Capture)]

    def doubts(self, text: str) -> bool:
        for capture in self.captures():
            if capture.edit:
                found = engine.find_all(self.pattern.source, text, capture.group)
                if self.which:
                    picked = self.which.select(engine.find_all(self.pattern.source, text))
                    found = list(compress(found, picked))
                if any(map(capture.edit.doubts, found)) or _is_misread(capture.edit, found):
                    return True
        return False

    def english(self) -> str:
        if self.label:
            return self.label
        target = self.pattern.english() + (f", where it {self.which.english()}," if self.which else "")
        match self.pieces:
            case ():
                return f"delete {target.rstrip(',')}"
            case (Capture(0, Edit() as edit),):
                return f"take {target} and {edit.english()}"
            case (str(text), Capture(0, None)):
                return f"put {quote(text)} before {target.rstrip(',')}"
            case (Capture(0, None), str(text)):
                return f"put {quote(text)} after {target.rstrip(',')}"
        parts = [quote(piece) if isinstance(piece, str) else piece.english() for piece in self.pieces]
        return f"replace {target} with {series(parts)}"


def _is_misread(edit: Edit, texts: Sequence[str]) -> bool:
    """Values of which the edit can read none, such as 31/02/2024. A header's words are no such thing."""
    return any(map(str.isdigit, "".join(texts))) and all(edit.run(text) is None for text in texts)
