"""What the list searches are given, and what they return."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from likewise.language.node import Step
from likewise.language.program import Program
from likewise.synthesis.costs import Features
from likewise.synthesis.problem import Example, Hints

Texts = tuple[str, ...]
MOST_READINGS = 24
MOST_OF_A_FAMILY = 10


class Reading(NamedTuple):
    """Steps that may explain a change to a list. `cost` is in nats."""

    steps: tuple[Step, ...]
    cost: float
    family: str
    features: Features = ()

    def then(self, other: "Reading") -> "Reading":
        """Both in turn. A chain is a little less likely than its links."""
        chained = bool(self.steps and other.steps)
        return Reading(
            self.steps + other.steps,
            self.cost + other.cost + 0.5 * chained,
            other.family if other.steps else self.family,
            self.features + other.features + ("list chain",) * chained,
        )


AS_IT_IS = Reading((), 0, "")


@dataclass(frozen=True)
class Lists:
    """Lists before and after. Searches read the first example; `fitting` checks them all."""

    examples: tuple[Example, ...]
    hints: Hints
    of_lines: bool = True

    @property
    def before(self) -> Texts:
        return self.examples[0].before

    @property
    def after(self) -> Texts:
        return self.examples[0].after

    def fitting(self, readings: Iterable[Reading], most: int = MOST_OF_A_FAMILY) -> list[Reading]:
        """The cheapest few of each family that reproduce every example."""
        return leading(readings, self._fits, most)

    def _fits(self, reading: Reading) -> bool:
        return all(output(reading.steps, before) == after for before, after in self.examples)

    def once(self, first: Reading) -> "Lists":
        """What is left to do after a first reading's steps."""
        examples = (Example(output(first.steps, before), after) for before, after in self.examples)
        return replace(self, examples=tuple(examples))

    def towards(self, after: Iterable[str]) -> "Lists":
        """The first example alone, with a halfway result as its goal."""
        return replace(self, examples=(Example(self.before, tuple(after)),))


def output(steps: Sequence[Step], texts: Sequence[str]) -> Texts:
    return tuple(Program(tuple(steps)).output(texts))


def leading(readings: Iterable[Reading], fits: Callable[[Reading], bool], most: int) -> list[Reading]:
    found: list[Reading] = []
    counts: Counter[str] = Counter()
    for reading in cheapest(readings):
        if counts[reading.family] < most and fits(reading):
            counts[reading.family] += 1
            found.append(reading)
    return found


def cheapest(readings: Iterable[Reading]) -> list[Reading]:
    """Each sequence of steps once, cheapest first."""
    distinct: dict[tuple[Step, ...], Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.cost):
        distinct.setdefault(reading.steps, reading)
    return list(distinct.values())


def embeddings(part: Sequence[str], whole: Sequence[str]) -> list[list[bool]]:
    """Which members of `whole` make up `part`: the earliest that can, and the latest. None, if none can."""
    earliest = _earliest(part, whole)
    if sum(earliest) < len(part):
        return []
    latest = _earliest(part[::-1], whole[::-1])[::-1]
    return [earliest] if earliest == latest else [earliest, latest]


def _earliest(part: Sequence[str], whole: Sequence[str]) -> list[bool]:
    picked, found = [], 0
    for text in whole:
        picked.append(found < len(part) and text == part[found])
        found += picked[-1]
    return picked
