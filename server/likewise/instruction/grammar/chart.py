"""A run of tokens, and what has been parsed from each place in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from typing import Any, TypeVar

from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.grammar.table import Table
from likewise.instruction.preparation import Token

T = TypeVar("T")
Parses = list[tuple[int, float, T]]
"""For each way to read on from a place: where it ends, its cost and its meaning."""

_END = Token("", frozenset())
_KEPT_PER_END = 3
_LONGEST = 24
"""Tokens in one noun phrase or predicate. It bounds how deeply they nest."""


class Chart:
    """`nouns` is the rule for noun phrases, which the rules for their modifiers call back.

    `delimited` says that the instruction has named a delimiter.
    """

    def __init__(
        self,
        tokens: Sequence[Token],
        table: Table,
        delimited: bool,
        nouns: Callable[["Chart", int], Parses[Noun]],
    ) -> None:
        self.tokens = tokens
        self.table = table
        self.delimited = delimited
        self.size = len(tokens)
        self.parsed: dict[tuple[object, int], Any] = {}
        self._nouns = nouns

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < self.size else _END

    def nouns(self, index: int) -> Parses[Noun]:
        return self._nouns(self, index)

    def has(self, index: int, concept: str) -> bool:
        return 0 <= index < self.size and concept in self.tokens[index].concepts

    def match(self, index: int, pattern: str) -> int:
        return match(self.tokens, index, pattern)

    def skip(self, index: int, pattern: str) -> int:
        return match(self.tokens, index, pattern) or index


def match(tokens: Sequence[Token], index: int, pattern: str) -> int:
    """Where a pattern of concepts such as `in|to all? own_line` ends, or 0. It never goes back."""
    for concepts, optional in _elements(pattern):
        if index < len(tokens) and not concepts.isdisjoint(tokens[index].concepts):
            index += 1
        elif not optional:
            return 0
    return index


def rule(parse: Callable[[Chart, int], Iterable[tuple[int, float, T]]]) -> Callable[[Chart, int], Parses[T]]:
    """Runs a rule of the grammar once for each place, and keeps its cheapest readings of each span."""

    @wraps(parse)
    def remembered(chart: Chart, index: int) -> Parses[T]:
        parses: Parses[T] | None = chart.parsed.get((parse, index))
        if parses is None:
            parses = chart.parsed[parse, index] = (
                pruned(found for found in parse(chart, index) if found[0] <= index + _LONGEST)
                if index < chart.size
                else []
            )
        return parses

    return remembered


def pruned(parses: Iterable[tuple[int, float, T]]) -> Parses[T]:
    found = list(parses)
    if len(found) < 2:
        return found
    kept: dict[int, Parses[T]] = {}
    for parse in sorted(found, key=lambda parse: parse[1]):
        rivals = kept.setdefault(parse[0], [])
        if len(rivals) < _KEPT_PER_END and all(parse[2] != rival[2] for rival in rivals):
            rivals.append(parse)
    return [parse for rivals in kept.values() for parse in rivals]


@cache
def _elements(pattern: str) -> tuple[tuple[frozenset[str], bool], ...]:
    return tuple(
        (frozenset(element.rstrip("?").replace("_", " ").split("|")), element.endswith("?"))
        for element in pattern.split()
    )
