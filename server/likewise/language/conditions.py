"""Conditions on what a text holds, and their combinations."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from likewise.language import engine
from likewise.language.conversions.numerals import Point, number_in
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern

Operator = Literal["<", "<=", "=", ">=", ">"]
OPERATORS: dict[Operator, tuple[Callable[[Any, Any], bool], str]] = {
    "<": (operator.lt, "less than"),
    "<=": (operator.le, "at most"),
    "=": (operator.eq, "equal to"),
    ">=": (operator.ge, "at least"),
    ">": (operator.gt, "more than"),
}
_NEGATIONS = {
    "contains": "does not contain",
    "starts": "does not start",
    "ends": "does not end",
    "has": "does not have",
    "is": "is not",
}


@dataclass(frozen=True, slots=True)
class Matches(Condition):
    """The text holds a match. `label` is a predicate, such as `starts with "#"`."""

    pattern: Pattern
    label: str = field(default="", compare=False)

    def select(self, texts: Sequence[str]) -> list[bool]:
        return engine.matching(self.pattern.source, texts)

    def english(self) -> str:
        return self.label or f"contains {self.pattern.english()}"


@dataclass(frozen=True, slots=True)
class Compare(Condition):
    """Compares the first number in the text, or in what `value` makes of it. No number: false."""

    value: Edit | None
    operator: Operator
    number: Decimal
    label: str = field(default="a number", compare=False)
    point: Point = "."

    def select(self, texts: Sequence[str]) -> list[bool]:
        holds = OPERATORS[self.operator][0]
        values = self.value.run_all(texts) if self.value else texts
        numbers = (number_in(value or "", self.point) for value in values)
        return [number is not None and holds(number, self.number) for number in numbers]

    def english(self) -> str:
        return f"has {self.label} {OPERATORS[self.operator][1]} {self.number}"


@dataclass(frozen=True, slots=True)
class Not(Condition):
    condition: Condition

    @property
    def local(self) -> bool:
        return self.condition.local

    def select(self, texts: Sequence[str]) -> list[bool]:
        return [not picked for picked in self.condition.select(texts)]

    def doubts(self, text: str) -> bool:
        return self.condition.doubts(text)

    def english(self) -> str:
        predicate = self.condition.english()
        verb, _, rest = predicate.partition(" ")
        if verb in _NEGATIONS and not isinstance(self.condition, Combination):
            return f"{_NEGATIONS[verb]} {rest}"
        return f"is not one that {predicate}"


def negate(condition: Condition) -> Condition:
    return condition.condition if isinstance(condition, Not) else Not(condition)


@dataclass(frozen=True, slots=True)
class Combination(Condition):
    conjunction: Literal["and", "or"]
    conditions: tuple[Condition, ...]

    @property
    def local(self) -> bool:
        return all(condition.local for condition in self.conditions)

    def select(self, texts: Sequence[str]) -> list[bool]:
        verdicts = zip(*(condition.select(texts) for condition in self.conditions), strict=True)
        return list(map(all if self.conjunction == "and" else any, verdicts))

    def doubts(self, text: str) -> bool:
        return any(condition.doubts(text) for condition in self.conditions)

    def english(self) -> str:
        return f" {self.conjunction} ".join(condition.english() for condition in self.conditions)


def all_of(*conditions: Condition) -> Condition:
    return conditions[0] if len(conditions) == 1 else Combination("and", conditions)


def any_of(*conditions: Condition) -> Condition:
    return conditions[0] if len(conditions) == 1 else Combination("or", conditions)


BLANK = Matches(Pattern(r"^\s*$"), "is blank")
COMMENT = Matches(Pattern(r"^\s*(?:#(?![a-z])|//|/\*|\*(?:/| |$)|-- |;|% |<!--)"), "is a comment")
IN_CODE = Matches(Pattern(rf"^(?!{COMMENT.pattern.source})\s*\S"), "is neither blank nor a comment")
