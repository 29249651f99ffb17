"""The parts of an instruction that were understood, for synthesis to build on."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import Noun, Test
from likewise.instruction.grammar.predicates import predicates
from likewise.instruction.grammar.quantities import whole_number
from likewise.instruction.preparation import Token
from likewise.instruction.spans import conditions
from likewise.instruction.spans.locating import Locator
from likewise.language.conditions import BLANK, COMMENT, negate
from likewise.language.conversions.base import Conversion
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.language.steps import Each, Keep
from likewise.synthesis.problem import Hints

T = TypeVar("T")
_MOST = 8
_NEGATING = frozenset({"not", "except", "unless", "without", "keep", "stays", "alone", "but"})


def hints_of(chart: Chart, locator: Locator, programs: Sequence[Program]) -> Hints:
    tokens = chart.tokens
    nouns = list(_longest_nouns(chart))
    steps = [step for program in programs[:_MOST] for step in program.steps]
    places = range(chart.size)
    conversions = (node for step in steps for node in step.walk() if isinstance(node, Conversion))
    edits: list[Edit] = [*conversions, *(step.edit for step in steps if isinstance(step, Each))]
    guards = [
        step.when if isinstance(step, Each) else step.condition
        for step in steps
        if isinstance(step, Each | Keep)
    ]
    return Hints(
        literals=tuple(dict.fromkeys(_literals(tokens))),
        tokens=_first(name for token in tokens if token.kind for name in KINDS[token.kind].tokens),
        numbers=_first(whole_number(chart, index) for index in places if chart.has(index, "cardinal")),
        places=_first(filter(None, (whole_number(chart, index, "ordinal") for index in places))),
        conditions=_first([*filter(None, guards), *_conditions(chart, locator, nouns)]),
        targets=_first(pattern for noun in nouns for pattern in _targets(locator, noun)),
        edits=_first(edits),
    )


def _first(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(islice(dict.fromkeys(values), _MOST))


def _literals(tokens: Sequence[Token]) -> Iterable[str]:
    for wanted in ("quoted", "literal", "mark", "numeral"):
        yield from (token.value for token in tokens if wanted in token.concepts and token.value)
    yield from (mark for token in tokens for pair in token.pairs for mark in pair)
    yield from (token.text for token in tokens if "guess" in token.concepts and "unknown" in token.concepts)


def _longest_nouns(chart: Chart) -> Iterable[Noun]:
    index = 0
    while index < chart.size:
        parses = [parse for parse in chart.nouns(index) if not parse[2].guessed]
        end, _, noun = max(parses, key=lambda parse: (parse[0], -parse[1]), default=(index + 1, 0, None))
        if noun:
            yield noun
        index = end


def _targets(locator: Locator, noun: Noun) -> Iterable[Pattern]:
    for _, selection in [] if noun.names_lines else locator.spans(noun)[:3]:
        if selection.levels and (level := selection.levels[-1]).bare:
            yield Pattern(level.whole_source, level.label)


def _conditions(chart: Chart, locator: Locator, nouns: Sequence[Noun]) -> Iterable[Condition]:
    """Every predicate that could pick lines; its opposite comes first where a word of negation is near."""
    negating = any(not token.concepts.isdisjoint(_NEGATING) for token in chart.tokens)
    found: list[Condition] = []
    for noun in nouns:
        if noun.names_lines and not noun.name:
            found += filter(None, (lines for _, lines in conditions.of_lines(locator, noun)[:2]))
    for index, token in enumerate(chart.tokens):
        if token.kind == "comment":
            found.append(COMMENT)
        elif token.quality == "blank":
            found.append(BLANK)
        elif not token.concepts.isdisjoint(("starts", "ends", "contains", "without")):
            tests = [parse for parse in predicates(chart, index) if not parse[2].positional]
            if tests:
                found += (
                    condition
                    for _, condition in conditions.of_text(
                        locator, max(tests, key=lambda parse: parse[0])[2]
                    )[:2]
                )
    if negating:
        absent = (
            Test("contains", (noun,)) for noun in nouns if noun.sort in ("literal", "kind") and noun.plain
        )
        found += (condition for test in absent for _, condition in conditions.of_text(locator, test)[:1])
    for condition in found:
        yield from (negate(condition), condition) if negating else (condition,)
