"""The steps that put the members of a list in another order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import ClassVar

from likewise.language.conversions.moments import day_first_in
from likewise.language.conversions.numerals import Point
from likewise.language.english import ordinal, series, several
from likewise.language.keys import (
    DATE_SEPARATORS,
    KEY,
    ORDERS,
    Order,
    by_key,
    is_ambiguous,
    keys_of,
    sort_values,
)
from likewise.language.node import Action, Condition, Edit, Item, Parameter, Step
from likewise.language.places import At, index_of
from likewise.language.scopes import Sections, every


@dataclass(frozen=True, slots=True)
class Sort(Step):
    """Stable. Members that have no key, or no number or date in it, go last in either direction.

    `point` is the decimal mark of numbers that don't show it. It `guesses` where the text
    that it was made for left the order of day and month open.
    """

    reorders: ClassVar[bool] = True
    order: Order = "text"
    key: Edit | None = None
    descending: bool = False
    point: Point = "."
    guesses: bool | None = field(default=None, compare=False)

    def settled(self, context: str) -> "Sort":
        is_open = self.order == "date" and day_first_in(context, DATE_SEPARATORS) is None
        return replace(self, guesses=True) if is_open else self

    def doubts(self, text: str) -> bool:
        return bool(self.guesses) and is_ambiguous(keys_of(self.key, [text])[0] or "")

    def run(self, items: Sequence[Item]) -> list[Item]:
        values = sort_values(self.order, self.key, [item.text for item in items], self.point)
        places = [place for place, value in enumerate(values) if value is not None]
        places.sort(key=values.__getitem__, reverse=self.descending)
        keyless = [item for item, value in zip(items, values, strict=True) if value is None]
        return [items[place] for place in places] + keyless

    def english(self, unit: str = "line") -> str:
        manner = ORDERS[self.order] + ", descending" * self.descending
        return f"sort the {several(unit)}{by_key(self.key)} {manner}"

    def traits(self) -> tuple[str, ...]:
        direction = "descending" if self.descending else "ascending"
        return ("Sort", f"Sort:{self.order}", f"Sort:{direction}", *("Sort:key",) * bool(self.key))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(key: Edit | None = None, descending: bool = False, **flags: bool) -> Sort:
            asked = [order for order in _ORDER_CUES if flags.get(order)]
            return cls(
                asked[0] if asked else "caseless" if flags.get("alphabetical") else "text", key, descending
            )

        samples = (
            "sort the lines",
            "sort by {key}",
            "order the rows by {key}, descending",
            "arrange them in alphabetical order",
            "alphabetise the list, ignoring case",
            "rank the entries numerically by {key}, highest first",
            "put the items in ascending natural order",
            "reorder by length, shortest to longest",
            "organise chronologically by date, oldest first",
            "alphabetize from Z to A",
        )
        flags = [("descending", _DESCENDING), ("alphabetical", _ALPHABETICAL), *_ORDER_CUES.items()]
        parameters = (KEY, *(Parameter(name, "flag", False, cues) for name, cues in flags))
        return (
            Action("sort", "order", "Sort the members of a list into order.", samples, build, parameters),
        )


_DESCENDING = (
    *("descending", "desc", "decreasing", "reverse", "reversed", "backwards", "z to a", "z-a"),
    *("high to low", "highest to lowest", "largest to smallest", "biggest to smallest"),
    *("longest to shortest", "newest to oldest", "latest to earliest", "most recent first"),
    *("z first", "big to small", "large to small", "long to short", "new to old", "greatest to least"),
    *(f"{least} last" for least in ("lowest", "smallest", "shortest", "oldest", "earliest")),
    *(
        f"{most} first"
        for most in ("highest", "largest", "biggest", "longest", "newest", "latest", "greatest")
    ),
)
_ALPHABETICAL = (
    "alphabetical",
    "alphabetically",
    "alphabetise",
    "alphabetize",
    "a to z",
    "a-z",
    "z to a",
    "z-a",
)
IGNORING_CASE = (
    *("ignoring case", "ignore case", "regardless of case"),
    *("case-insensitive", "case-insensitively", "case insensitive", "case insensitively"),
)
_ORDER_CUES: dict[Order, tuple[str, ...]] = {
    "length": ("length", "shortest", "longest"),
    "date": ("date", "time", "chronological", "chronologically", "oldest", "newest", "earliest", "latest"),
    "natural": ("natural", "naturally", "version", "human"),
    "number": (
        *("numeric", "numerical", "numerically", "number", "high to low", "low to high"),
        *("highest", "lowest", "largest", "smallest", "biggest"),
    ),
    "caseless": IGNORING_CASE,
}


@dataclass(frozen=True, slots=True)
class Reverse(Step):
    reorders: ClassVar[bool] = True

    def run(self, items: Sequence[Item]) -> list[Item]:
        return list(reversed(items))

    def english(self, unit: str = "line") -> str:
        return f"reverse the order of the {several(unit)}"

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "reverse the lines",
            "reverse the order",
            "flip the list upside down",
            "invert the order of the rows",
            "list the items backwards",
            "write them in the opposite order, last to first",
        )
        return (Action("reverse order", "order", "Reverse the order of a list.", samples, cls),)


@dataclass(frozen=True, slots=True)
class Move(Step):
    """Moves the picked members, in their order, to a place. A list without that place stays."""

    reorders: ClassVar[bool] = True
    which: Condition
    to: int

    def run(self, items: Sequence[Item]) -> list[Item]:
        picked = self.which.select([item.text for item in items])
        rest = [item for item, moves in zip(items, picked, strict=True) if not moves]
        index = index_of(self.to, len(rest) + 1)
        if not 0 <= index <= len(rest):
            return list(items)
        return [*rest[:index], *compress(items, picked), *rest[index:]]

    def english(self, unit: str = "line") -> str:
        place = {1: "the start", -1: "the end"}.get(self.to) or f"the {ordinal(self.to)} place"
        if isinstance(self.which, At):
            return f"move {_named(self.which.places, unit)} to {place}"
        return f"move each {unit} that {self.which.english()} to {place}"

    def traits(self) -> tuple[str, ...]:
        return ("Move", {1: "Move:start", -1: "Move:end"}.get(self.to, "Move:inside"))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        moves = (
            "move the {place} line to the {to}",
            "put the {place} field {to}",
            "make the {place} column the {to} one",
            "bring the {place} word to the {to}",
            "shift the {place} item to the {to} position",
            "send the {place} row to the {to}",
        )
        rotations = (
            "rotate the list",
            "rotate the fields left by one",
            "rotate the words to the right",
            "cycle the items round",
            "roll the lines forward one place",
        )
        return (
            Action(
                "move",
                "order",
                "Move a member of a list to another place.",
                moves,
                lambda place, to: cls(At((place,)), to),
                (Parameter("place", "place"), Parameter("to", "place", cues=("to", "into", "as"))),
            ),
            Action(
                "rotate",
                "order",
                "Rotate a list by one place.",
                rotations,
                lambda right=False: cls(At((-1,)), 1) if right else cls(At((1,)), -1),
                (Parameter("right", "flag", False, ("right", "forward", "down")),),
            ),
        )


@dataclass(frozen=True, slots=True)
class Swap(Step):
    """A list without both places stays."""

    reorders: ClassVar[bool] = True
    first: int
    second: int

    def run(self, items: Sequence[Item]) -> list[Item]:
        result = list(items)
        if indices := _indices((self.first, self.second), len(items)):
            one, other = indices
            result[one], result[other] = items[other], items[one]
        return result

    def english(self, unit: str = "line") -> str:
        return f"swap {_named((self.first, self.second), unit)}"

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "swap the {first} and {second} fields",
            "exchange the {first} word with the {second}",
            "switch columns {first} and {second}",
            "interchange the {first} line and the {second} line",
            "let the {first} and {second} items trade places",
        )
        parameters = (Parameter("first", "place"), Parameter("second", "place", cues=("and", "with")))
        return (
            Action("swap places", "order", "Swap two members of a list.", samples, cls, parameters),
            Action(
                "swap pairwise",
                "order",
                "Swap the members of each pair.",
                ("swap the lines pairwise", "swap them in pairs"),
                lambda: Sections(every(2), (cls(1, 2),)),
            ),
        )


@dataclass(frozen=True, slots=True)
class Select(Step):
    """Keeps the members at these places, in this order. A list without all of them stays."""

    reorders: ClassVar[bool] = True
    places: tuple[int, ...]

    def run(self, items: Sequence[Item]) -> list[Item]:
        return [items[index] for index in _indices(self.places, len(items))] or list(items)

    def english(self, unit: str = "line") -> str:
        return f"keep {_named(self.places, unit)}, in that order"


def _indices(places: Sequence[int], length: int) -> list[int]:
    """None at all, unless the list has every place."""
    indices = [index_of(place, length) for place in places]
    return indices if all(0 <= index < length for index in indices) else []


def _named(places: Sequence[int], unit: str) -> str:
    return f"the {series([ordinal(place) for place in places])} {unit if len(places) == 1 else several(unit)}"
