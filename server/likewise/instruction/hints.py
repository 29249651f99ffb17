"""The parts of an instruction that were understood, for synthesis to build on."""

from collections.abc import Iterable, Iterator, Sequence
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
from likewise.instruction.tables.framing import unframed
from likewise.instruction.understanding import Plan
from likewise.language.conditions import BLANK, COMMENT, negate
from likewise.language.conversions.base import Conversion
from likewise.language.node import Condition, Edit, Step
from likewise.language.patterns import Pattern
from likewise.language.steps import Each, Keep
from likewise.synthesis.problem import Hints

T = TypeVar("T")
_MOST = 8
_MOST_TRIED = 24
_NEGATING = frozenset({"not", "except", "unless", "without", "keep", "stays", "alone", "but"})


def hints_of(chart: Chart, locator: Locator, plans: Sequence[Plan]) -> Hints:
    tokens, places = chart.tokens, range(chart.size)
    nouns = list(_longest_nouns(chart))
    steps = [unframed(step) for plan in plans[:_MOST] for step in plan.program.steps]
    sure = [unframed(step) for plan in plans[:2] if not plan.unexplained for step in plan.program.steps]
    conversions = (node for step in steps for node in step.walk() if isinstance(node, Conversion))
    edits: list[Edit] = [*conversions, *(step.edit for step in steps if isinstance(step, Each))]
    return Hints(
        literals=tuple(dict.fromkeys(_literals(tokens))),
        tokens=_first(name for token in tokens if token.kind for name in KINDS[token.kind].tokens),
        numbers=_first(whole_number(chart, index) for index in places if chart.has(index, "cardinal")),
        places=_first(filter(None, (whole_number(chart, index, "ordinal") for index in places))),
        conditions=_first(_telling(_conditions(chart, locator, nouns, sure), locator.table.sample)),
        targets=_first(pattern for noun in nouns for pattern in _targets(locator, noun)),
        edits=_first(edits),
    )


def _first(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(islice(dict.fromkeys(values), _MOST))


def _literals(tokens: Sequence[Token]) -> Iterator[str]:
    for wanted in ("quoted", "literal", "mark", "numeral"):
        spoken = (token for token in tokens if wanted in token.concepts and "to" not in token.concepts)
        yield from (token.value for token in spoken if token.value)
    yield from (mark for token in tokens for pair in token.pairs for mark in pair)
    yield from (token.text for token in tokens if {"guess", "unknown"} <= token.concepts)


def _longest_nouns(chart: Chart) -> Iterator[Noun]:
    index = 0
    while index < chart.size:
        parses = [parse for parse in chart.nouns(index) if not parse[2].guessed]
        end, _, noun = max(parses, key=lambda parse: (parse[0], -parse[1]), default=(index + 1, 0, None))
        if noun:
            yield noun
        index = end


def _targets(locator: Locator, noun: Noun) -> Iterator[Pattern]:
    for _, selection in [] if noun.names_lines else locator.spans(noun)[:3]:
        if selection.levels and (level := selection.levels[-1]).bare:
            yield Pattern(level.whole_source, level.label)


def _telling(found: Iterable[Condition], lines: Sequence[str]) -> Iterator[Condition]:
    """The conditions that part the lines, each in its own way. Too few lines rule nothing out."""
    seen = {(True,) * len(lines), (False,) * len(lines)}
    for condition in islice(dict.fromkeys(found), _MOST_TRIED):
        if len(lines) < 3 or not condition.local:
            yield condition
        elif (picked := tuple(condition.select(lines))) not in seen:
            seen.add(picked)
            yield condition


def _conditions(
    chart: Chart, locator: Locator, nouns: Sequence[Noun], steps: Sequence[Step]
) -> Iterator[Condition]:
    """The guards of the best plans, then all else that could pick lines; after a negation, its opposite."""
    for step in steps:
        match step:
            case Keep(guard) | Each(_, Condition() as guard):
                yield guard
    negating = any(not token.concepts.isdisjoint(_NEGATING) for token in chart.tokens)
    for condition in _mentioned(chart, locator, nouns):
        yield from (negate(condition), condition) if negating else (condition,)


def _mentioned(chart: Chart, locator: Locator, nouns: Sequence[Noun]) -> Iterator[Condition]:
    for noun in nouns:
        if noun.names_lines and not noun.name:
            yield from filter(None, (lines for _, lines in conditions.of_lines(locator, noun)[:2]))
    tests = []
    for index, token in enumerate(chart.tokens):
        if token.kind == "comment":
            yield COMMENT
        elif token.quality == "blank":
            yield BLANK
        elif not token.concepts.isdisjoint(("starts", "ends", "contains", "without")):
            parses = [parse for parse in predicates(chart, index) if not parse[2].positional]
            tests += [max(parses, key=lambda parse: parse[0])[2]] if parses else []
    said = (
        text for text in dict.fromkeys(_literals(chart.tokens)) if text.strip() and text in chart.table.text
    )
    tests += (Test("contains", (Noun("literal", text),)) for text in said)
    tests += (Test("contains", (noun,)) for noun in nouns if noun.sort == "kind" and noun.plain)
    for test in tests:
        yield from (condition for _, condition in conditions.of_text(locator, test)[:2])
