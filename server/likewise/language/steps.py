"""The steps that edit or drop members of a list and leave their order alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from likewise.language.conditions import Not
from likewise.language.edits import run_either
from likewise.language.node import Condition, Edit, Item, Step


@dataclass(frozen=True, slots=True)
class Each(Step):
    """Edits the members that `when` picks, or all; `otherwise` edits the rest."""

    edit: Edit
    when: Condition | None = None
    otherwise: Edit | None = None

    @property
    def local(self) -> bool:
        return self.movable and not self.edit.spans_lines

    @property
    def movable(self) -> bool:
        return self.when is None or self.when.local

    def fates(self, texts: Sequence[str]) -> Sequence[str | None]:
        """As `results`, but a match may span members, and those that it takes in become None."""
        if self.otherwise or not self.edit.spans_lines:
            return self.results(texts)
        return self.edit.run_lines(texts, self.when.select(texts) if self.when else None)

    def results(self, texts: Sequence[str]) -> list[str]:
        if self.when is None:
            results = self.edit.run_all(texts)
        else:
            results = run_either(self.when.select(texts), self.edit, self.otherwise, texts)
        return [text if result is None else result for text, result in zip(texts, results, strict=True)]

    def run(self, items: Sequence[Item]) -> list[Item]:
        fates = zip(items, self.fates([item.text for item in items]), strict=True)
        return [Item(result, item.origin) for item, result in fates if result is not None]

    def doubts(self, text: str) -> bool:
        if self.when is not None and self.when.doubts(text):
            return True
        if self.when is None or not self.when.local or self.when.select([text])[0]:
            return self.edit.doubts(text)
        return self.otherwise is not None and self.otherwise.doubts(text)

    def english(self, unit: str = "line") -> str:
        guard = f" that {self.when.english()}" if self.when else ""
        otherwise = f"; in the others, {self.otherwise.english()}" if self.otherwise else ""
        edit = self.edit.english().removeprefix(f"in the {unit}, ")
        return f"in each {unit}{guard}, {edit}{otherwise}"

    def traits(self) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Keep(Step):
    """Keeps the members that the condition picks."""

    condition: Condition

    @property
    def local(self) -> bool:
        return self.condition.local

    def run(self, items: Sequence[Item]) -> list[Item]:
        return list(compress(items, self.condition.select([item.text for item in items])))

    def doubts(self, text: str) -> bool:
        return self.condition.doubts(text)

    def english(self, unit: str = "line") -> str:
        if isinstance(self.condition, Not):
            return f"delete each {unit} that {self.condition.condition.english()}"
        return f"keep only each {unit} that {self.condition.english()}"


@dataclass(frozen=True, slots=True)
class Whole(Step):
    """Edits all the lines as one text, so that occurrences are counted through the file."""

    edit: Edit

    def run(self, items: Sequence[Item]) -> list[Item]:
        result = self.edit.run("\n".join(item.text for item in items)) if items else None
        if result is None:
            return list(items)
        last = len(items) - 1
        return [Item(text, items[min(index, last)].origin) for index, text in enumerate(result.split("\n"))]

    def english(self, unit: str = "line") -> str:
        return f"in the whole text, {self.edit.english()}"
