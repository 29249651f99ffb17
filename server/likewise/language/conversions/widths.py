"""Padding and cutting a text to a width."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.characters import characters
from likewise.language.conversions.scanning import cheapest, first_change, scan, segments
from likewise.language.conversions.styles import commands
from likewise.language.english import counted, quote
from likewise.language.node import Action, Parameter

_FILLING = re.compile(r"([ 0.*_=#-])\1+")
_WIDEST = 10_000


@dataclass(frozen=True, slots=True)
class Pad(Conversion):
    """Fills a text out to a width, on the given side."""

    width: int
    side: Literal["left", "right", "both"] = "right"
    fill: str = " "

    def run(self, text: str) -> str:
        missing = max(min(self.width, _WIDEST) - len(characters(text)), 0)
        left = {"left": missing, "right": 0, "both": missing // 2}[self.side]
        filling = self.fill * missing
        return filling[:left] + text + filling[: missing - left]

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        fills = [
            run
            for run in scan(_FILLING, after, before)[:8]
            if after[max(run.start() - 1, 0) : run.end() + 1] not in before
        ]
        edges = (
            edge
            for start, end in (segments(before, after) if fills else ())
            for run in fills
            for edge in cls._edges(before[start:end], start, run)
        )
        return cheapest(edges, before, after, 8)

    @classmethod
    def _edges(cls, text: str, start: int, run: re.Match[str]) -> Iterator[Edge]:
        """Between two columns, one of the spaces may be a separator and no part of the padding."""
        after, fill, end = run.string, run[1], start + len(text)
        if text != text.strip():
            return
        for spare in (0, 1) if fill == " " and run.start() and run.end() < len(after) else (0,):
            length = len(text) + len(run[0]) - spare
            width = length - len(text) + len(characters(text))
            cost = (0.8 if width % 5 == 0 or width % 4 == 0 else 1.2) + 0.2 * spare
            if after.endswith(text, 0, run.start()):
                place = run.start() - len(text)
                yield Edge(start, end, place, place + length, cls(width, "right", fill), cost + (fill == "0"))
            if after.startswith(text, run.end()):
                place = run.start() + spare
                indent = 0.8 if place == 0 and not text[-1].isdigit() else 0.0
                yield Edge(start, end, place, place + length, cls(width, "left", fill), cost + indent)

    def english(self) -> str:
        side = "both sides" if self.side == "both" else f"the {self.side}"
        return f"pad it on {side} with {quote(self.fill)} to {counted(self.width, 'character')}"

    def tag(self) -> str:
        return f"pad({self.side}, {self.width}, {quote(self.fill)})"

    def traits(self) -> tuple[str, ...]:
        return ("Pad", f"Pad:{self.side}")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def action(side: Literal["left", "right", "both"], samples: str) -> Action:
            return Action(
                f"pad {side}", "text", f"pad the text to a width, {side}", commands(samples),
                lambda width, fill=None: cls(width, side, fill or " "),
                (_WIDTH, Parameter("fill", "text", False, ("with", "using"))),
            )  # fmt: skip

        return (
            action(
                "right",
                "pad to {width} characters; pad on the right with {fill} to width {width}; "
                "left-align in {width} columns; right-pad to {width} chars; pad with {fill} to {width}; "
                "add trailing spaces up to {width} characters; left justify to width {width}",
            ),
            action(
                "left",
                "left-pad to {width} characters; pad on the left with {fill} to width {width}; "
                "right-align in {width} columns; right justify to width {width}; "
                "add leading spaces up to {width} characters",
            ),
            action(
                "both",
                "center it in {width} columns; centre to width {width}; "
                "pad both sides to {width} characters; center in {width} characters with {fill}; "
                "center-align to {width} wide",
            ),
        )


_WIDTH = Parameter(
    "width", "integer", cues=("to", "width", "characters", "chars", "columns", "wide", "length")
)


@dataclass(frozen=True, slots=True)
class Truncate(Conversion):
    """Keeps `width` characters of a longer text, and puts `mark` after them."""

    width: int
    mark: str = ""

    def run(self, text: str) -> str:
        kept = "".join(characters(text)[: self.width])
        return text if kept == text else kept + self.mark

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        cut = first_change(before, after)
        mark = after[cut:]
        if 2 < cut < len(before) and mark in ("", "...", "…"):
            cuts_word, width = before[cut - 1 : cut + 1].isalnum(), len(characters(before[:cut]))
            yield Edge(
                0, len(before), 0, len(after), cls(width, mark), 0.3 if mark else 1 if cuts_word else 2.5
            )

    def english(self) -> str:
        mark = f", marking the cut with {quote(self.mark)}" if self.mark else ""
        return f"cut it to {counted(self.width, 'character')}{mark}"

    def tag(self) -> str:
        return f"truncate({self.width}{self.mark})"

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "truncate to {width} characters; cut it off after {width} chars; shorten to {width} characters; "
            "limit the length to {width}; at most {width} characters; truncate to {width} with {mark}"
        )
        return (
            Action(
                "truncate", "text", "cut the text to a width", commands(samples),
                lambda width, mark=None: cls(width, mark or ""),
                (_WIDTH, Parameter("mark", "text", False, ("with", "adding"))),
            ),
        )  # fmt: skip
