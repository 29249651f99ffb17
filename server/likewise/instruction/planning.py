"""Reads the phrases of an instruction in turn, keeping the best readings after each."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from likewise.instruction.actions.effects import Effect, both
from likewise.instruction.discourse import Phrase, segmentations
from likewise.instruction.grammar.meanings import IT, LINE, Noun, Readings, Test
from likewise.instruction.parameters import SKIP, Call
from likewise.instruction.phrases import MOST_PARTIAL_READINGS, MOST_READINGS, Outcome, PhraseReader, Setting
from likewise.instruction.spans import conditions
from likewise.instruction.statements import programs
from likewise.instruction.tables.framing import framed, misplaced
from likewise.instruction.understanding import Plan
from likewise.language.conditions import negate
from likewise.language.node import Condition
from likewise.language.program import Program

_WORTH_KEEPING = 5.0
_CUT = 0.2
_CUTS_OF_HOPELESS = 2
_READINGS_OF_CONDITIONS = 12
_READINGS_THAT_SKIP = 3


class _Reading(NamedTuple):
    """The phrases read so far.

    `test` is the latest condition and `condition` the lines that it picks, among the `remaining` ones
    that failed the conditions before it.
    """

    cost: float
    effects: tuple[Effect, ...] = ()
    calls: tuple[Call, ...] = ()
    unexplained: tuple[str, ...] = ()
    focus: Noun = LINE
    test: Test | None = None
    condition: Condition | None = None
    remaining: Condition | None = None


def plans(reader: PhraseReader, verbs: Collection[int]) -> list[Plan]:
    """Cheapest first. Further cuts are tried only while no reading is both complete and plain."""
    found: list[Plan] = []
    for rank, phrases in enumerate(map(reader.around_table_commands, segmentations(reader.chart, verbs))):
        for reading in _readings(reader, phrases):
            actions = tuple(call.entry.action.name for call in reading.calls)
            for cost, program in programs(
                reading.effects, reader.locator.remarks, reader.locator.table.has_header
            ):
                found.append(
                    Plan(program, reading.cost + cost + _CUT * bool(rank), reading.unexplained, actions)
                )
        if any(not plan.unexplained and plan.cost < 0.6 + len(phrases) for plan in found):
            break
        if rank >= _CUTS_OF_HOPELESS and all(plan.cost > 2 * SKIP for plan in found) and found:
            break
    found.sort(key=lambda plan: plan.cost)
    distinct: dict[Program, Plan] = {}
    for plan in found:
        if len(distinct) < MOST_READINGS and plan.cost < found[0].cost + _WORTH_KEEPING:
            distinct.setdefault(plan.program, plan)
    found = [plan._replace(program=framed(plan.program, reader.locator)) for plan in distinct.values()]
    return [p._replace(unexplained=p.unexplained + misplaced(p.program, reader.locator)) for p in found]


def _readings(reader: PhraseReader, phrases: Sequence[Phrase]) -> list[_Reading]:
    readings = [_Reading(0.0)]
    for index, phrase in enumerate(phrases):
        if phrase.tag == "IF":
            chained = _is_else_if(reader, phrases, index)
            leading = readings[:_READINGS_OF_CONDITIONS]
            readings = [after for reading in leading for after in _supposed(reader, reading, phrase, chained)]
        elif phrase.start < phrase.end:
            trailing = index > 0 and phrases[index - 1].trailing
            readings = list(_acted(reader, readings, phrase, phrases[index + 1 :], trailing))
        readings = _worth_keeping(readings)
    return readings if phrases and phrases[-1].tag != "IF" else []


def _worth_keeping(readings: list[_Reading]) -> list[_Reading]:
    """Fewer, where even the best leaves words unexplained."""
    readings.sort(key=lambda reading: reading.cost)
    most = MOST_PARTIAL_READINGS if readings and readings[0].cost >= SKIP else MOST_READINGS
    return [reading for reading in readings[:most] if reading.cost < readings[0].cost + 2 * _WORTH_KEEPING]


def _is_else_if(reader: PhraseReader, phrases: Sequence[Phrase], index: int) -> bool:
    """Whether a condition follows "else", or is one of several before an "otherwise" in its sentence."""
    earlier = phrases[index - 1]
    if not index or earlier.tag != "DO":
        return bool(index) and earlier.tag == "EL" and earlier.start == earlier.end
    between = reader.chart.tokens[earlier.end : phrases[index].start]
    return any(phrase.tag == "EL" for phrase in phrases[index:]) and all(
        token.text != "." for token in between
    )


def _supposed(reader: PhraseReader, reading: _Reading, phrase: Phrase, chained: bool) -> Iterator[_Reading]:
    remaining = both(reading.remaining, negate(reading.condition)) if chained and reading.condition else None
    opened = reading._replace(
        focus=LINE if chained else reading.focus, test=None, condition=None, remaining=remaining
    )
    for cost, test in phrase.tests:
        if test.nouns == (IT,):
            if chained and reading.test and reading.test.relation == "whose":
                test = test._replace(nouns=reading.test.nouns)
            elif not (phrase.trailing or opened.focus.names_lines or opened.focus.sort == "literal"):
                test = test._replace(nouns=(opened.focus,))
        picks: Readings[Condition | None] = [*conditions.of_text(reader.locator, test)[:4]]
        for extra, condition in picks or [(0.0, None)]:
            unexplained = reading.unexplained + test.guesses()
            yield opened._replace(
                cost=reading.cost + cost + extra, unexplained=unexplained, test=test, condition=condition
            )
    if not phrase.tests:
        yield _skipped(reader, opened, phrase)


def _skipped(reader: PhraseReader, reading: _Reading, phrase: Phrase) -> _Reading:
    places = range(phrase.start, phrase.end)
    unexplained = reading.unexplained + reader.quoted(places)
    return reading._replace(cost=reading.cost + SKIP * len(places), unexplained=unexplained)


def _acted(
    reader: PhraseReader, readings: list[_Reading], phrase: Phrase, later: Sequence[Phrase], trailing: bool
) -> Iterator[_Reading]:
    known: dict[object, list[Outcome]] = {}
    for rank, reading in enumerate(readings, 1):
        previous = reading.calls[-1] if reading.calls else None
        test = reading.test if phrase.tag == "DO" else None
        focus = LINE if phrase.tag == "EL" and reading.test else reading.focus
        if (key := (focus, test, id(previous))) not in known:
            known[key] = reader.outcomes(phrase, Setting(focus, previous, test, trailing, later))
        for outcome in known[key][: max(MOST_READINGS // rank, 2)]:
            if after := _continued(reading, phrase, outcome):
                yield after
        if rank <= _READINGS_THAT_SKIP:
            yield _skipped(reader, reading, phrase)


def _continued(reading: _Reading, phrase: Phrase, outcome: Outcome) -> _Reading | None:
    """None if the phrase depends on a condition that picks no lines."""
    effect, guard = outcome.effect, None
    if phrase.tag == "DO" and reading.test and not outcome.absorbed:
        if reading.condition is None:
            return None
        guard = both(reading.remaining, reading.condition)
    elif phrase.tag == "EL":
        failed = reading.condition or (reading.effects[-1].lines if reading.effects else None)
        if failed is None and not reading.unexplained:
            return None
        guard = both(reading.remaining, negate(failed)) if failed else None
    earlier = reading.effects
    if phrase.tag == "AN" and _shares_scope_back(reading, outcome):
        earlier = (*earlier[:-1], earlier[-1]._replace(lines=effect.lines))
    return reading._replace(
        cost=reading.cost + outcome.cost,
        effects=(*earlier, effect._replace(lines=both(guard, effect.lines)) if guard else effect),
        calls=reading.calls + ((outcome.call,) if outcome.call else ()),
        unexplained=reading.unexplained + outcome.unexplained,
        focus=effect.focus,
    )


def _shares_scope_back(reading: _Reading, outcome: Outcome) -> bool:
    """In "change A to B and C to D in the first line", the first line is that of both."""
    call = outcome.call
    if call is None or call.own or "scope" not in call.arguments or not reading.calls:
        return False
    unguarded = reading.effects[-1].lines is None and outcome.effect.lines is not conditions.OTHERS
    return unguarded and reading.calls[-1].entry is call.entry
