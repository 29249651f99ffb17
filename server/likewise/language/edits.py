"""Edits made of other edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from likewise.language.node import Condition, Edit


@dataclass(frozen=True, slots=True)
class Chain(Edit):
    """One edit after another. It fits where all of them do."""

    edits: tuple[Edit, ...]

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        results: Sequence[str | None] = texts
        for edit in self.edits:
            following = iter(edit.run_all([text for text in results if text is not None]))
            results = [None if text is None else next(following) for text in results]
        return results

    def doubts(self, text: str) -> bool:
        for edit in self.edits:
            if edit.doubts(text):
                return True
            text = edit.run(text) or ""
        return False

    def english(self) -> str:
        return ", then ".join(edit.english() for edit in self.edits)


def chain(*edits: Edit) -> Edit:
    flat = tuple(inner for edit in edits for inner in (edit.edits if isinstance(edit, Chain) else (edit,)))
    return flat[0] if len(flat) == 1 else Chain(flat)


@dataclass(frozen=True, slots=True)
class Branch(Edit):
    """One edit where a local condition holds; elsewhere another, or no change."""

    condition: Condition
    then: Edit
    otherwise: Edit | None = None

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        return run_either(self.condition.select(texts), self.then, self.otherwise, texts)

    def doubts(self, text: str) -> bool:
        edit = self.then if self.condition.select([text])[0] else self.otherwise
        return edit is not None and edit.doubts(text)

    def english(self) -> str:
        otherwise = f", otherwise {self.otherwise.english()}" if self.otherwise else ""
        return f"if it {self.condition.english()}, {self.then.english()}{otherwise}"


def run_either(
    picked: Sequence[bool], then: Edit, otherwise: Edit | None, texts: Sequence[str]
) -> list[str | None]:
    rest = [text for text, wanted in zip(texts, picked, strict=True) if not wanted]
    first = iter(then.run_all(list(compress(texts, picked))))
    second = iter(otherwise.run_all(rest) if otherwise else rest)
    return [next(first if wanted else second) for wanted in picked]
