"""Lists inside a text: its fields, words or matches, handled by the same steps as lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from likewise.language import engine
from likewise.language.english import plural, quote
from likewise.language.node import Edit, Item, Step
from likewise.language.patterns import Pattern, csv_field, escape, none_of
from likewise.language.tokens import TOKENS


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
        parts = engine.split(self.units.source, (0,), text + "\n")
        items = [Item(member, index) for index, member in enumerate(parts[1::2])]
        if not items:
            return None
        count = len(items)
        for step in self.steps:
            items = step.run(items)
        if self.joiner is not None:
            return self.joiner.join(item.text for item in items)
        gaps = self._gaps(items, count, parts[2:-1:2] or [" "])
        body = "".join(gap + item.text for gap, item in zip(["", *gaps], items, strict=False))
        return parts[0] + body + parts[-1][:-1]

    def _gaps(self, items: Sequence[Item], count: int, gaps: Sequence[str]) -> list[str]:
        """Reordered members take the gaps in their old order; otherwise each keeps the one after it."""
        in_place = len(items) == count or any(step.reorders for step in self.steps)
        places = range(len(items)) if in_place else [item.origin for item in items]
        return [gaps[min(place, len(gaps) - 1)] for place in places]

    def english(self) -> str:
        unit = self.units.label or "match"
        orders = [step.english(unit) for step in self.steps]
        if self.joiner is not None:
            orders.append(f"keep only the {plural(unit)}, joined by {quote(self.joiner)}")
        return ", then ".join(orders)


WORDS = Pattern(r"\S+", "word")


def fields(delimiter: str) -> Pattern:
    """Fields as in CSV: they may be empty, and quotes protect a one-character delimiter."""
    noun = "tab-separated field" if delimiter == "\t" else f"{quote(delimiter)}-separated field"
    mark = escape(delimiter)
    if len(delimiter) == 1:
        return Pattern(f"(?<!{none_of(delimiter)})(?!^$){csv_field(delimiter)}", noun)
    return Pattern(f"(?:^(?!$)|(?<={mark}))(?:(?!{mark}).)*", noun)


def matches(token: str) -> Pattern:
    return Pattern(TOKENS[token].source, TOKENS[token].noun)
