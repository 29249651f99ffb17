"""Conditions on where a text stands in its list. Places count from 1, and from -1 at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from likewise.language.english import ordinal, series
from likewise.language.node import Condition


@dataclass(frozen=True, slots=True)
class Place(Condition):
    @property
    def local(self) -> bool:
        return False


def index_of(place: int, length: int) -> int:
    return place - 1 if place > 0 else length + place


@dataclass(frozen=True, slots=True)
class At(Place):
    places: tuple[int, ...]

    def select(self, texts: Sequence[str]) -> list[bool]:
        wanted = {index_of(place, len(texts)) for place in self.places}
        return [index in wanted for index in range(len(texts))]

    def english(self) -> str:
        return f"is the {series([ordinal(place) for place in self.places], 'or')}"


@dataclass(frozen=True, slots=True)
class Range(Place):
    """From `first` to `last`, both included, in strides of `step`."""

    first: int
    last: int = -1
    step: int = 1

    def select(self, texts: Sequence[str]) -> list[bool]:
        length = len(texts)
        wanted = range(index_of(self.first, length), index_of(self.last, length) + 1, max(self.step, 1))
        return [index in wanted for index in range(length)]

    def english(self) -> str:
        stride = f"every {ordinal(self.step)}" if self.step > 1 else "any"
        return f"is {stride} from the {ordinal(self.first)} to the {ordinal(self.last)}"


@dataclass(frozen=True, slots=True)
class Among(Place):
    """Of the texts that `condition` picks, those that `place` picks: "the second heading"."""

    condition: Condition
    place: Condition

    def select(self, texts: Sequence[str]) -> list[bool]:
        picked = self.condition.select(texts)
        verdicts = iter(self.place.select(list(compress(texts, picked))))
        return [wanted and next(verdicts) for wanted in picked]

    def english(self) -> str:
        return f"{self.place.english()} that {self.condition.english()}"


@dataclass(frozen=True, slots=True)
class Between(Place):
    """Each stretch from a text that `start` picks to one that `end` picks; None is the list's edge."""

    start: Condition | None
    end: Condition | None
    with_start: bool = False
    with_end: bool = False

    def select(self, texts: Sequence[str]) -> list[bool]:
        never = [False] * len(texts)
        starts = self.start.select(texts) if self.start else never
        ends = self.end.select(texts) if self.end else never
        inside, picked = self.start is None, []
        for opens, closes in zip(starts, ends, strict=True):
            if inside:
                picked.append(self.with_end or not closes)
                inside = not closes
            else:
                picked.append(opens and self.with_start)
                inside = opens
        return picked

    def english(self) -> str:
        bounds = []
        if self.start:
            bounds.append(f"{'at or ' * self.with_start}after one that {self.start.english()}")
        if self.end:
            bounds.append(f"{'at or ' * self.with_end}before one that {self.end.english()}")
        return f"is {' and '.join(bounds)}"


@dataclass(frozen=True, slots=True)
class Beside(Place):
    """`offset` places after a text that `condition` picks, or before it if negative."""

    condition: Condition
    offset: int

    def select(self, texts: Sequence[str]) -> list[bool]:
        picked = self.condition.select(texts)
        sources = range(-self.offset, len(texts) - self.offset)
        return [0 <= source < len(texts) and picked[source] for source in sources]

    def english(self) -> str:
        side = "after" if self.offset > 0 else "before"
        return f"is the {ordinal(abs(self.offset))} {side} one that {self.condition.english()}"
