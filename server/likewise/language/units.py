"""Lists inside a text: its fields, words or matches, handled by the same steps as lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

from likewise.errors import LimitError
from likewise.language import engine
from likewise.language.english import ordinal, quote, several
from likewise.language.node import Condition, Edit, Item, Step
from likewise.language.patterns import Pattern, csv_field, escape, none_of
from likewise.language.places import index_of
from likewise.language.records import MARKDOWN
from likewise.language.scopes import reorders, run_steps
from likewise.language.steps import Each
from likewise.language.tokens import TOKENS

LONGEST_LIST = 4_000_000
"""In characters. A line's members take about a hundred times its size in memory."""


@dataclass(frozen=True, slots=True)
class Within(Edit):
    """Runs steps on the list of a pattern's matches. `units.label` is a bare noun, such as "field".

    With a `joiner`, the result is the members joined by it. Without one, the text around and between
    the members stays where it was. A text with no members does not fit.
    """

    units: Pattern
    steps: tuple[Step, ...]
    joiner: str | None = None

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        return [self._rebuilt(parts) for parts in split_each(self.units, texts)]

    def _rebuilt(self, parts: Sequence[str]) -> str | None:
        items = [Item(member, index) for index, member in enumerate(parts[1::2])]
        if not items:
            return None
        count = len(items)
        items = run_steps(self.steps, items)
        if self.joiner is not None:
            return self.joiner.join(item.text for item in items)
        gaps = self._gaps(items, count, parts[2:-1:2] or [" "])
        body = "".join(gap + item.text for gap, item in zip(["", *gaps], items, strict=False))
        return parts[0] + body + parts[-1]

    def _gaps(self, items: Sequence[Item], count: int, gaps: Sequence[str]) -> list[str]:
        """Reordered members take the gaps in their old order; otherwise each keeps the one after it."""
        in_place = len(items) == count or reorders(self.steps)
        places = range(len(items)) if in_place else [item.origin for item in items]
        return [gaps[min(place, len(gaps) - 1)] for place in places]

    def doubts(self, text: str) -> bool:
        members = split_each(self.units, [text])[0][1::2]
        return any(
            step.doubts(member)
            for step in self.steps
            if isinstance(step, Each)
            for member in (members if step.local else _picked(step.when, members))
        )

    def english(self) -> str:
        unit = self.units.label or "match"
        orders = [step.english(unit) for step in self.steps]
        if self.joiner == "" and self.steps and self.steps[-1].traits()[:1] == ("Join",):
            orders[-1] += ", keeping nothing else"
        elif self.joiner is not None:
            orders.append(f"keep only the {several(unit)}, joined by {quote(self.joiner)}")
        return ", then ".join(orders)

    def traits(self) -> tuple[str, ...]:
        return ("Within",) if self.joiner is None else ("Within", "Within:joined")


@dataclass(frozen=True, slots=True)
class Member(Edit):
    """Takes one member out of a text, as the key of a list step. A text without it does not fit."""

    units: Pattern
    place: int

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        found: list[str | None] = []
        for parts in split_each(self.units, texts):
            count = len(parts) // 2
            index = index_of(self.place, count)
            found.append(parts[2 * index + 1] if 0 <= index < count else None)
        return found

    def english(self) -> str:
        return f"keep only the {ordinal(self.place)} {self.units.label or 'match'}"


def _picked(which: Condition | None, members: Sequence[str]) -> Iterable[str]:
    return compress(members, which.select(members)) if which else members


WORDS = Pattern(r"\S+", "word")


def fields(delimiter: str) -> Pattern:
    """Fields as in CSV: they may be empty, and quotes protect a one-character delimiter."""
    if delimiter == MARKDOWN:
        return Pattern(r"(?<=\|)(?<!\\\|)(?:\\.|[^|\\])*(?=\|)", "cell")
    noun = "tab-separated field" if delimiter == "\t" else f"{quote(delimiter)}-separated field"
    mark = escape(delimiter)
    if len(delimiter) == 1:
        return Pattern(f"(?<!{none_of(delimiter)})(?!^$){csv_field(delimiter)}", noun)
    return Pattern(f"(?:^(?!$)|(?<={mark}))(?:(?!{mark}).)*", noun)


def cells_of(row: str, delimiter: str) -> list[str]:
    """The fields as they are written."""
    if delimiter == MARKDOWN or '"' in row:
        return re.findall(fields(delimiter).source, row)
    return row.split(delimiter) if row else []


def matches(token: str) -> Pattern:
    return Pattern(TOKENS[token].source, TOKENS[token].noun)


def items_between(mark: str) -> Pattern:
    """What stands between separators, without the white space around it. Quotes protect a separator."""
    other = none_of(mark) if len(mark) == 1 else f"(?!{escape(mark)})."
    edge = f"[^\\s{none_of(mark)[2:]}" if len(mark) == 1 else rf"(?!{escape(mark)})\S"
    skip = "" if len(mark) == 1 else f"{escape(mark)}(*SKIP)(*F)|"
    quoted = rf'"(?:[^"]|"")*+"(?=\s*(?:{escape(mark)}|$))'
    return Pattern(f"{skip}{quoted}|{edge}(?:(?:{other})*{edge})?", f"{quote(mark)}-separated item")


def split_each(pattern: Pattern, texts: Sequence[str]) -> list[list[str]]:
    """Each text in parts: what is between the matches at even places, and the matches at odd ones."""
    chunk = engine.chunk_of(texts)
    if len(chunk) > LONGEST_LIST and max(map(len, texts)) > LONGEST_LIST:
        raise LimitError(f"The rule takes a line apart, and one has over {LONGEST_LIST:,} characters.")
    if chunk.count("\n") != len(texts):
        return [_parts(pattern, text) for text in texts]
    mark = engine.unused_character(chunk)
    return [
        line.split(mark)
        for line in engine.substitute(pattern.source, (mark, 0, mark), chunk).split("\n")[:-1]
    ]


def _parts(pattern: Pattern, text: str) -> list[str]:
    *parts, last = engine.split(pattern.source, (0,), text + "\n")
    return [*parts, last[:-1]]
