"""The steps that join, split and add to the members of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar

from likewise.language.english import quote, several
from likewise.language.node import Action, Condition, Item, Parameter, Step
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.scopes import every, sections, sections_english
from likewise.language.units import WORDS, fields, items_between, split_each


@dataclass(frozen=True, slots=True)
class Join(Step):
    """Joins all members, or each section that begins at one that `starts` picks.

    `last` is the separator before the last member, where it differs. With `trims`, the white space
    on either side of a separator goes. So does `marker`, which ends a member that is continued.
    """

    separator: str
    starts: Condition | None = None
    prefix: str = ""
    suffix: str = ""
    last: str | None = None
    trims: bool = False
    marker: str = ""

    def run(self, items: Sequence[Item]) -> list[Item]:
        return [
            Item(self._joined([item.text for item in section]), section[0].origin)
            for section in sections(items, self.starts)
        ]

    def _joined(self, texts: list[str]) -> str:
        if self.marker:
            texts[:-1] = [text.rstrip().removesuffix(self.marker) for text in texts[:-1]]
        if self.trims and len(texts) > 1:
            texts = [texts[0].rstrip(), *map(str.strip, texts[1:-1]), texts[-1].lstrip()]
        if self.last is not None:
            texts[-2:] = [self.last.join(texts[-2:])]
        return self.prefix + self.separator.join(texts) + self.suffix

    def english(self, unit: str = "line") -> str:
        members = sections_english(self.starts, unit) if self.starts else f"all the {several(unit)}"
        extras = {
            "before the last": self.last,
            "in front": self.prefix,
            "behind": self.suffix,
            "removed": self.marker,
        }
        ending = "".join(f", {quote(text)} {place}" for place, text in extras.items() if text)
        return f"join {members} with {quote(self.separator)}{ending}"

    def traits(self) -> tuple[str, ...]:
        return ("Join", "Join:sections" if self.starts else "Join:all")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(separator: str = " ", count: int | None = None, pairs: bool = False) -> Join:
            size = 2 if pairs else count
            return cls(separator, every(size) if size else None)

        samples = (
            "join the lines with {separator}",
            "join all lines into one, separated by {separator}",
            "merge every {count} lines using {separator}",
            "combine each pair of rows into a single line",
            "concatenate everything on one line with {separator} in between",
            "put them all on the same line",
            "group the lines {count} at a time",
            "unwrap the text",
            "glue the items together, delimited by {separator}",
        )
        parameters = (
            Parameter("separator", "text", False, ("with", "by", "using", "separated", "between")),
            Parameter("count", "integer", False, ("every", "each", "groups of", "at a time")),
            Parameter("pairs", "flag", False, ("pair", "pairs", "pairwise")),
        )
        return (Action("join", "reshape", "Join several lines into one.", samples, build, parameters),)


@dataclass(frozen=True, slots=True)
class Spread(Step):
    """Makes a member of each match of `units`, whose label is a bare noun.

    The first match of `head`, and what is before it, is not searched but repeated in front of each.
    A member with no matches goes, unless `keeps_others`.
    """

    units: Pattern
    head: Pattern | None = None
    keeps_others: bool = False

    @property
    def local(self) -> bool:
        return True

    def run(self, items: Sequence[Item]) -> list[Item]:
        texts = [item.text for item in items]
        ends = [0] * len(texts)
        if self.head:
            ends = [len(p[0] + p[1]) if p[1:] else -1 for p in split_each(self.head, texts)]
        rests = [text[end:] if end >= 0 else "" for text, end in zip(texts, ends, strict=True)]
        result: list[Item] = []
        for item, end, parts in zip(items, ends, split_each(self.units, rests), strict=True):
            found = [Item(item.text[:end] + match, item.origin) for match in parts[1::2]]
            result += found or [item] * self.keeps_others
        return result

    def english(self, unit: str = "line") -> str:
        head = f", repeating {self.head.english()} in front" if self.head else ""
        verb = "put" if self.keeps_others else "list"
        return f"{verb} each {self.units.label or 'match'} on a {unit} of its own{head}"

    def traits(self) -> tuple[str, ...]:
        return ("Spread", "Spread:split" if self.keeps_others else "Spread:list")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(separator: str = " ") -> Spread:
            return cls(WORDS if separator in ("", " ") else items_between(separator), keeps_others=True)

        samples = (
            "split on {separator}",
            "split each line at {separator} into separate lines",
            "put each item on its own line",
            "break the list up at every {separator}",
            "one word per line",
            "explode the values separated by {separator} onto new lines",
        )
        parameters = (Parameter("separator", "text", False, ("on", "at", "by", "every", "separated")),)
        return (Action("split", "reshape", "Split a line into several lines.", samples, build, parameters),)


@dataclass(frozen=True, slots=True)
class Insert(Step):
    """Adds a member before or after each that `where` picks, or all."""

    text: str
    where: Condition | None = None
    after: bool = True

    @property
    def local(self) -> bool:
        return self.where is None or self.where.local

    def run(self, items: Sequence[Item]) -> list[Item]:
        picked = self.where.select([item.text for item in items]) if self.where else [True] * len(items)
        result: list[Item] = []
        for item, wanted in zip(items, picked, strict=True):
            added = [Item(self.text, item.origin)] * wanted
            result += [item, *added] if self.after else [*added, item]
        return result

    def english(self, unit: str = "line") -> str:
        added = f"the {unit} {quote(self.text)}" if self.text else f"an empty {unit}"
        if self.where == At((-1 if self.after else 1,)):
            return f"add {added} at the {'end' if self.after else 'start'}"
        guard = f" that {self.where.english()}" if self.where else ""
        return f"add {added} {'after' if self.after else 'before'} each {unit}{guard}"

    def traits(self) -> tuple[str, ...]:
        side = "Insert:after" if self.after else "Insert:before"
        return ("Insert", side, "Insert:text" if self.text else "Insert:empty")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(text: str = "", place: int | None = None, before: bool = False) -> Insert:
            return cls(text, At((place,)) if place else None, not before)

        samples = (
            "insert a line {text} after the {place} line",
            "add a blank line after each line",
            "put a new line containing {text} before line {place}",
            "insert an empty row above every row",
            "double-space the text",
            "add the row {text} below each one",
        )
        parameters = (
            Parameter("text", "text", False, ("line", "with", "containing", "saying")),
            Parameter("place", "place", False, ("after", "before", "above", "below")),
            Parameter("before", "flag", False, ("before", "above")),
        )
        return (Action("insert line", "reshape", "Insert a new line.", samples, build, parameters),)


@dataclass(frozen=True, slots=True)
class Transpose(Step):
    """Rows of delimited fields become columns. Short rows are filled with empty fields."""

    reorders: ClassVar[bool] = True
    delimiter: str

    def run(self, items: Sequence[Item]) -> list[Item]:
        rows = [parts[1::2] for parts in split_each(fields(self.delimiter), [item.text for item in items])]
        return [
            Item(self.delimiter.join(column), items[min(place, len(items) - 1)].origin)
            for place, column in enumerate(zip_longest(*rows, fillvalue=""))
        ]

    def english(self, unit: str = "line") -> str:
        return f"turn the {several(unit)} into columns, separated by {quote(self.delimiter)}"
