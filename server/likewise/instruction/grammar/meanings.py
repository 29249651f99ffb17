"""What noun phrases and predicates mean, before they are matched to a text."""

from collections.abc import Iterable
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple, TypeVar

from likewise.language.conditions import Operator
from likewise.language.node import Condition

T = TypeVar("T")
Readings = list[tuple[float, T]]
"""Alternatives, each with its cost."""


class Noun(NamedTuple):
    """A noun phrase.

    `sort` is "line", "file", "text", "field", "literal", "regex", "pair", "kind", "it",
    "value" (of the key `name`), "thing" (a noun that
    means nothing to us), "tally" (how many there are of its member), "one" (whatever
    was named last) or "group". `name` is the literal, the kind, the header of a field, or a group's
    conjunction. `run` is how many stand in a row, at least and at most (0: any number). A `padded` text takes
    in the spaces between it and the word that bounds it. A noun that was just `found` needs no "it".
    """

    sort: str
    name: str = ""
    every: bool = False
    plural: bool = False
    definite: bool = False
    place: Condition | None = None
    run: tuple[int, int] | None = None
    tests: tuple["Test", ...] = ()
    container: "Noun | None" = None
    members: tuple["Noun", ...] = ()
    pairs: tuple[str, ...] = ()
    delimiter: str = ""
    whole_word: bool = False
    padded: bool = False
    found: bool = False
    guessed: tuple[str, ...] = ()

    def tested(self, *tests: "Test") -> "Noun":
        return self._replace(tests=(*self.tests, *tests))

    def priced(self, tests: Iterable["Test"]) -> "Noun":
        """A number that is compared with a sum of money is one."""
        money = (
            self.name == "number" and self.sort == "kind" and any(test.quality == "money" for test in tests)
        )
        return self._replace(name="money") if money else self

    def inside(self, container: "Noun") -> "Noun":
        """This noun, with `container` around its outermost container."""
        return self._replace(container=self.container.inside(container) if self.container else container)

    @property
    def plain(self) -> bool:
        return not (self.place or self.tests or self.container)

    @property
    def names_lines(self) -> bool:
        if self.sort == "group":
            return all(member.names_lines for member in self.members)
        return self.sort in ("line", "file", "it")

    def guesses(self) -> tuple[str, ...]:
        """The unquoted words in it that are taken as literal text without good reason."""
        inner = (*self.members, *([self.container] if self.container else ()), *self.tests)
        return self.guessed + tuple(word for part in inner for word in part.guesses())


class Test(NamedTuple):
    """A predicate.

    `relation` is about what a text holds ("starts", "ends", "contains", "is", "only", "quality",
    "compare", "dated", "count", "whose"), about where it stands (those in POSITIONS), or joins `parts`
    ("and", "or").
    """

    relation: str
    nouns: tuple[Noun, ...] = ()
    negated: bool = False
    parts: tuple["Test", ...] = ()
    quality: str = ""
    operator: Operator = "="
    number: Decimal = Decimal(0)
    inclusive: bool | None = None

    def opposite(self) -> "Test":
        return self._replace(negated=not self.negated)

    @property
    def positional(self) -> bool:
        if self.relation in ("and", "or"):
            return any(part.positional for part in self.parts)
        return self.relation in POSITIONS

    def guesses(self) -> tuple[str, ...]:
        inner: tuple[Noun | Test, ...] = (*self.nouns, *self.parts)
        return tuple(word for part in inner for word in part.guesses())


POSITIONS = frozenset(
    {"after", "before", "preceded", "followed", "beside", "between", "inside", "from", "until"}
    | {"at start", "at end", "surrounding"}
)
LINE = Noun("line")
THERE = Noun("line", "there")
"""The subject of "there is a comma" and "a comma appears"."""
IT = Noun("it")


def best(readings: Iterable[tuple[float, T]], limit: int) -> Readings[T]:
    return sorted(readings, key=itemgetter(0))[:limit]


def combinations(choices: Iterable[Readings[T]], limit: int) -> Readings[tuple[T, ...]]:
    """The cheapest ways to take one reading of each. Each list of choices comes cheapest first."""
    combined: Readings[tuple[T, ...]] = [(0.0, ())]
    for readings in choices:
        combined = best(
            (
                (cost + extra, (*taken, value))
                for rank, (cost, taken) in enumerate(combined, 1)
                for extra, value in readings[: limit // rank]
            ),
            limit,
        )
    return combined
