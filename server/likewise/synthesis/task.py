"""A problem whose examples are single lines, in the form that the searches share."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from likewise.language import engine
from likewise.language.conversions.base import Edge
from likewise.language.node import Edit
from likewise.language.registry import conversion_edges
from likewise.language.steps import Each
from likewise.synthesis.costs import Features, Scorer
from likewise.synthesis.line import Line
from likewise.synthesis.problem import Hints

BREAK = "\ufdef"
"""Stands for a line break in an example's output, so that outputs stay one to a line during search."""


_conversions = lru_cache(maxsize=8)(conversion_edges)


class Rule(NamedTuple):
    """An edit that a search found. `family` names the search."""

    edit: Edit
    cost: float
    family: str
    features: Features
    name: str = ""


@dataclass(frozen=True, eq=False)
class Task:
    """`pairs` are the changed lines; the searches read the first and check the others.

    `spared` lines must stay, and `others` have no known output. `effort` scales every beam.
    """

    pairs: tuple[tuple[str, str], ...]
    others: tuple[str, ...]
    context: str
    hints: Hints
    instruction: str
    score: Scorer
    effort: float = 1.0
    spared: tuple[str, ...] = ()

    @cached_property
    def line(self) -> Line:
        return Line(self.pairs[0][0], self.hints, self.instruction)

    @property
    def after(self) -> str:
        return self.pairs[0][1]

    @cached_property
    def lines(self) -> list[str]:
        return [before for before, _ in self.pairs] + [*self.spared, *self.others]

    @cached_property
    def chunk(self) -> str:
        return engine.chunk_of(self.lines)

    @cached_property
    def mark(self) -> str:
        return engine.unused_character(self.chunk)

    @cached_property
    def conversions(self) -> list[Edge]:
        return _conversions(self.line.text, self.after, self.context)

    def outputs(self, edit: Edit) -> list[str]:
        """What the edit makes of `lines`."""
        return Each(edit).results(self.lines)

    def beam(self, width: float) -> int:
        return max(1, round(width * self.effort))
