"""Taking parts out of a text, and conditions on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

from likewise.language import engine
from likewise.language.english import quote
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range


@dataclass(frozen=True, slots=True)
class Collect(Edit):
    """Keeps only a group of the matches that `which` picks, edited and joined. None: it does not fit."""

    pattern: Pattern
    group: int = 0
    which: Condition | None = None
    edit: Edit | None = None
    joiner: str = " "

    def run(self, text: str) -> str | None:
        found = engine.find_all(self.pattern.source, text, self.group)
        if self.which:
            found = list(compress(found, self.which.select(found)))
        if self.edit:
            found = [result for result in self.edit.run_all(found) if result is not None]
        return self.joiner.join(found) if found else None

    def english(self) -> str:
        edit = f" ({self.edit.english()})" if self.edit else ""
        name = self.pattern.english()
        placed = isinstance(self.which, At) and len(self.which.places) == 1
        one = placed or (name.startswith("the ") and not isinstance(self.which, At | Range))
        return f"keep only {name}{edit}" + ("" if one else f", joined by {quote(self.joiner)}")


@dataclass(frozen=True, slots=True)
class Count(Edit):
    """The length of what `marks` makes of the text, which is one character for each thing counted."""

    marks: Edit
    label: str = field(default="each match", compare=False)

    def run(self, text: str) -> str:
        return str(len(self.marks.run(text) or ""))

    def english(self) -> str:
        return f"count {self.label}"


@dataclass(frozen=True, slots=True)
class Holds(Condition):
    """`part` fits the text, and what it makes of it meets `condition`, if there is one."""

    part: Edit
    condition: Condition | None = None
    label: str = field(default="a part", compare=False)

    def select(self, texts: Sequence[str]) -> list[bool]:
        parts = self.part.run_all(texts)
        found = [part for part in parts if part is not None]
        verdicts = iter(self.condition.select(found) if self.condition else [True] * len(found))
        return [part is not None and next(verdicts) for part in parts]

    def doubts(self, text: str) -> bool:
        return self.condition is not None and self.condition.doubts(self.part.run(text) or "")

    def english(self) -> str:
        return f"has {self.label}" + (f" that {self.condition.english()}" if self.condition else "")
