"""Conditions that compare a text with the others in its list, or with a date or a factor."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from likewise.language.conditions import OPERATORS, Operator
from likewise.language.conversions.moments import DATE, day_first_in, read_moment
from likewise.language.conversions.numerals import first_number
from likewise.language.keys import DATE_SEPARATORS, Order, is_ambiguous, key_english, sort_values
from likewise.language.node import Condition, Edit
from likewise.language.places import Place

_DATE = re.compile(DATE)
_SUPERLATIVES = {"length": ("shortest", "longest"), "date": ("earliest", "latest")}
_TIMES: dict[Operator, str] = {
    "<": "before",
    "<=": "on or before",
    "=": "on",
    ">=": "on or after",
    ">": "after",
}


@dataclass(frozen=True, slots=True)
class Extreme(Place):
    """The first of the texts with the greatest value, or with the least. Blank texts have none."""

    order: Order
    greatest: bool
    key: Edit | None = None

    def select(self, texts: Sequence[str]) -> list[bool]:
        values = sort_values(self.order, self.key, texts)
        places = [place for place, text in enumerate(texts) if text.strip() and values[place] is not None]
        winner = (max if self.greatest else min)(places, key=values.__getitem__) if places else None
        return [place == winner for place in range(len(texts))]

    @property
    def adjective(self) -> str:
        return _SUPERLATIVES.get(self.order, ("smallest", "largest"))[self.greatest]

    def english(self) -> str:
        return f"is the {self.adjective}" + (f" by {key_english(self.key)}" if self.key else "")


@dataclass(frozen=True, slots=True)
class Dated(Condition):
    """Compares the day of the first date in the text with that of `bound`. No date: false.

    `day_first` is None until a text has settled the order of day and month.
    """

    operator: Operator
    bound: str
    day_first: bool | None = None

    def select(self, texts: Sequence[str]) -> list[bool]:
        holds, bound = OPERATORS[self.operator][0], day_of(self.bound, self.day_first)
        days = (day_of(text, self.day_first) for text in texts)
        return [day is not None and bound is not None and holds(day, bound) for day in days]

    def settled(self, context: str) -> "Dated":
        if self.day_first is not None:
            return self
        return replace(self, day_first=day_first_in(f"{context}\n{self.bound}", DATE_SEPARATORS))

    def doubts(self, text: str) -> bool:
        if self.day_first is not None or not (is_ambiguous(text) or is_ambiguous(self.bound)):
            return False
        return replace(self, day_first=True).select([text]) != replace(self, day_first=False).select([text])

    def english(self) -> str:
        return f"has a date {_TIMES[self.operator]} {self.bound}"


def day_of(text: str, day_first: bool | None = None) -> int | None:
    """The day of the first date in a text, as a count of days."""
    found = _DATE.search(text)
    moment = read_moment(found[0], None, day_first) if found else None
    return moment.when.toordinal() if moment else None


@dataclass(frozen=True, slots=True)
class Middle(Place):
    """A list of even length has none."""

    def select(self, texts: Sequence[str]) -> list[bool]:
        return [2 * place + 1 == len(texts) for place in range(len(texts))]

    def english(self) -> str:
        return "is in the middle"


@dataclass(frozen=True, slots=True)
class Multiple(Condition):
    """The first number in the text is a multiple of `factor`. No number: false."""

    factor: int

    def select(self, texts: Sequence[str]) -> list[bool]:
        numbers = map(first_number, texts)
        return [
            number is not None and self.factor != 0 and Fraction(number) % self.factor == 0
            for number in numbers
        ]

    def english(self) -> str:
        return f"is a multiple of {self.factor}"
