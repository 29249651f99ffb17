"""Runs the pipeline's stages over the phrases of an instruction, keeping the best readings at each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from likewise.instruction.actions import declared
from likewise.instruction.actions.effects import Arguments, Effect, Frame, Scene, both
from likewise.instruction.discourse import Phrase, segmentations
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.meanings import IT, LINE, Noun, Readings, Test, best, combinations
from likewise.instruction.parameters import MODIFIERS, SKIP, Call, calls
from likewise.instruction.ranker import candidates
from likewise.instruction.references import edge_of, linked, principal
from likewise.instruction.spans import conditions
from likewise.instruction.spans.locating import Locator
from likewise.instruction.spans.shapes import delimiters_of
from likewise.instruction.statements import programs, with_headers
from likewise.instruction.vagueness import is_vague, may_lack_verb
from likewise.language.conditions import negate
from likewise.language.node import Condition
from likewise.language.program import Program

MOST_PLANS = 60
_MOST_CALLS = 6
_WORTH_BUILDING = 2.0
_WORTH_KEEPING = 5.0


class Reading(NamedTuple):
    """The phrases read so far. `condition` picks the lines of the branch that is open, and `failed` is
    what the lines of earlier branches have in common."""

    cost: float
    effects: tuple[Effect, ...] = ()
    calls: tuple[Call, ...] = ()
    unexplained: tuple[str, ...] = ()
    focus: Noun = LINE
    test: Test | None = None
    condition: Condition | None = None
    outer: Condition | None = None


class Planner:
    def __init__(self, chart: Chart, locator: Locator, saved: Mapping[str, Program]) -> None:
        self.chart = chart
        self.locator = locator
        self.saved = saved
        self._calls: dict[tuple[int, int, object], list[Call]] = {}

    def plans(self, verbs: Collection[int]) -> list[tuple[float, Program, Reading]]:
        """Cheapest first. Further cuts are tried only while some words stay unexplained."""
        found: list[tuple[float, Program, Reading]] = []
        for rank, phrases in enumerate(segmentations(self.chart, verbs)):
            readings = self._readings(phrases)
            new = [
                (reading.cost + cost + 0.2 * bool(rank), program, reading)
                for reading in readings
                for cost, program in programs(reading.effects, self.locator.remarks)
            ]
            found += new
            if any(not reading.unexplained and cost < 0.6 + len(phrases) for cost, _, reading in new):
                break
        found.sort(key=lambda plan: plan[0])
        distinct: dict[Program, tuple[float, Program, Reading]] = {}
        for plan in found:
            if len(distinct) < MOST_PLANS and plan[0] < found[0][0] + _WORTH_KEEPING:
                distinct.setdefault(plan[1], plan)
        if not any(
            parse[2].sort == "field" and parse[2].name
            for index in range(self.chart.size)
            for parse in self.chart.nouns(index)
        ):
            return list(distinct.values())
        delimiter = delimiters_of(Noun("field"), self.locator.table, self.locator.remarks)[0][1]
        return [
            (cost, with_headers(program, delimiter), reading) for cost, program, reading in distinct.values()
        ]

    def _readings(self, phrases: Sequence[Phrase]) -> list[Reading]:
        readings = [Reading(0.0)]
        for index, phrase in enumerate(phrases):
            if phrase.tag == "IF":
                chained = index > 0 and phrases[index - 1][:3] == (
                    "EL",
                    phrases[index - 1].end,
                    phrases[index - 1].end,
                )
                chained = chained or (
                    index > 0
                    and phrases[index - 1].tag == "DO"
                    and any(other.tag == "EL" for other in phrases[index:])
                    and not self._new_sentence(phrases[index - 1], phrase)
                )
                readings = [
                    after for reading in readings[:12] for after in self._supposed(reading, phrase, chained)
                ]
            elif phrase.start < phrase.end:
                trailing = index > 0 and phrases[index - 1].trailing
                readings = self._acted(readings, phrase, phrases[index + 1 :], trailing)
            readings = sorted(readings, key=lambda reading: reading.cost)[:MOST_PLANS]
        return readings if phrases and phrases[-1].tag != "IF" else []

    def _new_sentence(self, earlier: Phrase, later: Phrase) -> bool:
        return any(token.text == "." for token in self.chart.tokens[earlier.end : later.start])

    def _supposed(self, reading: Reading, phrase: Phrase, chained: bool) -> Iterator[Reading]:
        outer = both(reading.outer, negate(reading.condition)) if chained and reading.condition else None
        focus = LINE if chained else reading.focus
        for cost, test in phrase.tests:
            if chained and reading.test and test.nouns[:1] == (IT,) and reading.test.relation == "whose":
                test = test._replace(nouns=reading.test.nouns)
            elif (
                test.nouns[:1] == (IT,)
                and not focus.names_lines
                and not phrase.trailing
                and focus.sort != "literal"
            ):
                test = test._replace(nouns=(focus,))
            unexplained = reading.unexplained + test.guesses()
            picks: Readings[Condition | None] = [*conditions.of_text(self.locator, test)[:4]]
            for extra, condition in picks or [(0.0, None)]:
                yield reading._replace(
                    cost=reading.cost + cost + extra, unexplained=unexplained, focus=focus, test=test,
                    condition=condition, outer=outer,
                )  # fmt: skip
        if not phrase.tests:
            yield self._skipped(reading, phrase)._replace(test=None, condition=None, outer=outer)

    def _skipped(self, reading: Reading, phrase: Phrase) -> Reading:
        unexplained = self._quoted(range(phrase.start, phrase.end))
        cost = SKIP * (phrase.end - phrase.start)
        return reading._replace(cost=reading.cost + cost, unexplained=reading.unexplained + unexplained)

    def _acted(
        self, readings: list[Reading], phrase: Phrase, later: Sequence[Phrase], trailing: bool
    ) -> list[Reading]:
        known: dict[object, list[_Outcome]] = {}
        result = []
        for rank, reading in enumerate(readings, 1):
            previous = reading.calls[-1] if reading.calls else None
            test = reading.test if phrase.tag == "DO" else None
            focus = LINE if phrase.tag == "EL" and reading.test else reading.focus
            key = (focus, test, id(previous))
            if key not in known:
                known[key] = self._outcomes(phrase, focus, test, previous, later, trailing)
            for outcome in known[key][: max(MOST_PLANS // rank, 2)]:
                if after := _continued(reading, phrase, outcome):
                    result.append(after)
            if rank <= 3:
                result.append(self._skipped(reading, phrase))
        return result

    def _outcomes(
        self,
        phrase: Phrase,
        focus: Noun,
        test: Test | None,
        previous: Call | None,
        later: Sequence[Phrase],
        trailing: bool,
    ) -> list["_Outcome"]:
        tokens = self.chart.tokens
        ahead = frozenset().union(
            *(token.concepts for other in later for token in tokens[other.start : other.end])
        )
        said = frozenset().union(*(token.concepts for token in tokens[phrase.start : phrase.end]))
        outcomes: list[_Outcome] = []
        if saved := self._saved(phrase):
            return saved
        aside = (
            sum(
                (token.text == "(") - (")" in token.text)
                for token in tokens[: phrase.start]
                if not token.value
            )
            > 0
        )
        ceiling, built = float("inf"), 0
        for call in self._ranked(phrase, previous):
            if call.cost > ceiling or built == _MOST_CALLS:
                break
            if (
                previous
                and self.chart[phrase.start].article
                and previous.entry.action.family == "insert"
                and not isinstance(call.entry.action, Frame)
            ):
                continue
            if not call.own and (aside or not may_lack_verb(call, previous, phrase.tag == "EL", bool(later))):
                continue
            unexplained = self._quoted(call.unexplained) + _guesses(call.arguments)
            if is_vague(call, tokens[phrase.start : phrase.end]):
                unexplained = unexplained or self._quoted(range(phrase.start, phrase.end))
            count = len(outcomes)
            if previous and self._shares(phrase, call, previous):
                inherited = MODIFIERS if call.own or phrase.tag != "EL" else previous.arguments
                call = call._replace(
                    arguments={
                        **{name: value for name, value in previous.arguments.items() if name in inherited},
                        **call.arguments,
                    }
                )
            for cost, link in linked(call, focus, test, trailing):
                edge = edge_of(test) or next(filter(None, map(edge_of, principal(link.arguments).tests)), "")
                scene = Scene(self.locator, link.focus, edge, not later, ahead, call.verb, said)
                effects = best(_effects(scene, call, link.arguments), MOST_PLANS)
                guards = combinations((conditions.of_lines(self.locator, noun) for noun in link.guards), 4)
                guarded = (
                    (
                        extra + more,
                        effect._replace(lines=both(reduce(both, lines), effect.lines)) if lines else effect,
                    )
                    for more, lines in guards
                    for extra, effect in effects
                )
                for extra, effect in best(guarded, MOST_PLANS):
                    outcomes.append(
                        _Outcome(call.cost + cost + extra, effect, call, unexplained, link.absorbed)
                    )
            if len(outcomes) > count:
                ceiling, built = min(ceiling, call.cost + _WORTH_BUILDING), built + 1
        return sorted(outcomes, key=lambda outcome: outcome.cost)

    def _shares(self, phrase: Phrase, call: Call, previous: Call) -> bool:
        """Whether the lines and the area of the phrase before go for this one too.

        They do where this one has no verb, and where they opened the sentence.
        """
        opening = phrase.start
        while opening and not self.chart.has(opening - 1, "."):
            opening -= 1
        fronted = opening < phrase.start and phrase.tag != "EL" and self.chart.match(opening, "in|for")
        return bool(fronted) or (not call.own and call.entry is previous.entry)

    def _saved(self, phrase: Phrase) -> list["_Outcome"]:
        """A saved name, alone or with the lines to run it on."""
        chart = self.chart
        start = phrase.start + (chart[phrase.start].terms in (("run",), ("apply",), ("use",), ("do",)))
        if not chart.has(start, "saved"):
            return []
        scopes = [(start + 1, 0.0, LINE), *chart.nouns(chart.skip(start + 1, "in|for|to"))]
        steps = self.saved[chart[start].value].steps
        return [
            _Outcome(cost + extra, Effect("steps", lines, steps=steps), None, noun.guesses(), False)
            for end, cost, noun in scopes
            if end == phrase.end and (noun.names_lines or noun.sort == "it")
            for extra, lines in conditions.of_lines(self.locator, noun)
        ]

    def _ranked(self, phrase: Phrase, previous: Call | None) -> list[Call]:
        key = (phrase.start, phrase.end, previous and (previous.entry, previous.verb))
        if key not in self._calls:
            entries = candidates(self.chart.tokens[phrase.start : phrase.end])
            if previous and previous.entry not in entries:
                entries.append(previous.entry)
            found = [
                call
                for entry in entries
                for call in calls(self.chart, phrase.start, phrase.end, entry, previous)
            ]
            self._calls[key] = sorted(found, key=lambda call: call.cost)
        return self._calls[key]

    def _quoted(self, places: Collection[int]) -> tuple[str, ...]:
        """The words at these places, with neighbours joined."""
        parts: list[str] = []
        for index in places:
            token = self.chart[index]
            if index - 1 in places:
                parts[-1] += (
                    " " * token.concepts.isdisjoint((",", ".")) + f"{token.article} {token.text}".lstrip()
                )
            else:
                parts.append(token.text)
        return tuple(parts)


class _Outcome(NamedTuple):
    cost: float
    effect: Effect
    call: Call | None
    unexplained: tuple[str, ...]
    absorbed: bool


def _effects(scene: Scene, call: Call, arguments: Arguments) -> Readings[Effect]:
    action = call.entry.action
    if isinstance(action, Frame):
        return action.build(scene, **arguments)
    return declared.effects(scene, action, call, arguments)


def _continued(reading: Reading, phrase: Phrase, outcome: _Outcome) -> Reading | None:
    effect, guard = outcome.effect, None
    if phrase.tag == "DO" and reading.test and not outcome.absorbed:
        if reading.condition is None:
            return None
        guard = both(reading.outer, reading.condition)
    elif phrase.tag == "EL":
        failed = reading.condition or (reading.effects[-1].lines if reading.effects else None)
        if failed is None and not reading.unexplained:
            return None
        guard = both(reading.outer, negate(failed)) if failed else None
    earlier, call = reading.effects, outcome.call
    mirrors = (
        call
        and not call.own
        and phrase.tag == "AN"
        and reading.calls
        and reading.calls[-1].entry is call.entry
    )
    if (
        mirrors
        and earlier
        and earlier[-1].lines is None
        and effect.verb == "edit"
        and effect.lines is not conditions.OTHERS
    ):
        earlier = (
            *earlier[:-1],
            earlier[-1]._replace(lines=effect.lines if call and "scope" in call.arguments else None),
        )
    return reading._replace(
        cost=reading.cost + outcome.cost,
        effects=(*earlier, effect._replace(lines=both(guard, effect.lines)) if guard else effect),
        calls=reading.calls + ((outcome.call,) if outcome.call else ()),
        unexplained=reading.unexplained + outcome.unexplained,
        focus=effect.focus,
    )


def _guesses(arguments: Arguments) -> tuple[str, ...]:
    return tuple(
        word for value in arguments.values() if isinstance(value, Noun | Test) for word in value.guesses()
    )
