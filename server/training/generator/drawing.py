"""What the parts of a task share while it is drawn: its lines, its voice, and the meanings of its words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from likewise.language.program import Program
from training.generator import wording
from training.generator.options import Option
from training.generator.sources import Line, Source
from training.grammar import expand

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Misfit(Exception):
    """The parts drawn so far do not suit the text, so the task is drawn again."""


@dataclass(frozen=True)
class Reading(Generic[T_co]):
    """What some words mean, and the `rivals` that they might mean too.

    `guesses` are what a person might think from an example with no words; None if words are needed.
    """

    meant: T_co
    words: str
    rivals: Sequence[T_co] = ()
    guesses: Sequence[T_co] | None = None


def combine(build: Callable[..., T], words: str, *parts: Reading[Any]) -> Reading[T]:
    """The whole that the parts make. Its rivals and guesses differ from it in one part each."""
    meant = [part.meant for part in parts]

    def varied(choices: Iterable[Sequence[Any]]) -> list[T]:
        return [
            build(*meant[:index], other, *meant[index + 1 :])
            for index, others in enumerate(choices)
            for other in others
        ]

    guesses = [part.guesses for part in parts if part.guesses is not None]
    rivals = varied(part.rivals for part in parts)
    return Reading(build(*meant), words, rivals, varied(guesses) if len(guesses) == len(parts) else None)


class Draft(NamedTuple):
    """`kind` is the task's first tag. A `selective` task needs a row that stays. A `block` row is a text."""

    kind: str
    program: Reading[Program]
    selective: bool = False
    block: bool = False


@dataclass
class Speaker:
    """Makes a task's random choices, and words them."""

    random: Random
    terse: bool

    def pick(self, choices: Iterable[T]) -> T:
        listed = list(choices)
        if not listed:
            raise Misfit
        return self.random.choice(listed)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def say(self, phrasings: str, **values: object) -> str:
        """One of the `|`-separated phrasings. Terse ones follow ` ~ `, and lose their articles."""
        full, _, short = phrasings.partition(" ~ ")
        template = (short or full).replace("the ", "") if self.terse else full
        return expand(template, wording.SYNONYMS, self.random, **values)

    def quote(self, text: str) -> str:
        """A text as people cite it: by its name, in quotes, or bare."""
        if text in wording.MARKS and (text.isspace() or self.chance(0.6)):
            name = self.say(wording.MARKS[text])
            return name if self.terse else f"{'an' if name[0] in 'aeu@' else 'a'} {name}"
        if text.isalnum() and len(text) > 3 and self.chance(0.7 if self.terse else 0.2):
            return text
        mark = self.pick(mark for mark in '"""\'`' if mark not in text)
        return mark + text + mark

    def mark(self, text: str) -> str:
        """A punctuation mark as a noun with no article."""
        return self.quote(text).removeprefix("a ").removeprefix("an ")

    def ordinal(self, place: int) -> str:
        return self.say(wording.ordinals(place))

    def count(self, number: int) -> str:
        spelt = not self.terse and number < len(wording.CARDINALS) and self.chance(0.5)
        return wording.CARDINALS[number] if spelt else str(number)


@dataclass
class Draw(Speaker):
    """`lines` may change. `others` (blanks, comments, near misses, a header) appear only if they stay."""

    source: Source
    lines: list[Line]
    others: list[Line]
    day_first: bool
    conversion: Option | None
    """The conversion that the task is to use, if any."""
    model: Line = field(init=False)
    """The line from which the parts take their words, marks and slots."""

    def __post_init__(self) -> None:
        self.model = self.pick(self.lines)

    def narrow(self, is_clear: Callable[[Line], bool]) -> None:
        """Drops the lines on which a person could not be sure what is meant."""
        if not is_clear(self.model):
            raise Misfit
        self.lines = list(filter(is_clear, self.lines))

    def admit(self, is_meant: Callable[[Line], bool]) -> None:
        """Lets the program change these of the other lines."""
        self.lines += filter(is_meant, self.others)

    def omit_header(self) -> None:
        """For a program that changes the layout, so that a table's header would have to follow."""
        if self.source.delimiter:
            self.others = []
