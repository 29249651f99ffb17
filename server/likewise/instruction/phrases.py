"""Reads one phrase: ranks its actions, matches their parameters and links their references."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations as pairs
from typing import NamedTuple

from likewise.instruction.actions import declared
from likewise.instruction.actions.catalogue import Entry
from likewise.instruction.actions.effects import Arguments, Effect, Frame, Scene, both
from likewise.instruction.discourse import Phrase
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test, best, combinations
from likewise.instruction.parameters import MODIFIERS, Call, calls
from likewise.instruction.ranker import candidates
from likewise.instruction.references import edge_of, linked, principal
from likewise.instruction.spans import conditions
from likewise.instruction.spans.locating import Locator
from likewise.instruction.tables.commands import may_be_command, table_command
from likewise.instruction.tables.wordings import words_of
from likewise.instruction.vagueness import is_vague, may_follow
from likewise.language.node import Condition
from likewise.language.places import Among, Between, Range
from likewise.language.program import Program
from likewise.language.steps import Each

MOST_READINGS = 60
MOST_PARTIAL_READINGS = 10
_MOST_CALLS, _MOST_PARTIAL_CALLS = 6, 2
_WORTH_BUILDING = 2.0
_RUNNING = (("run",), ("apply",), ("use",), ("do",))


class Setting(NamedTuple):
    """What the phrases around one say: the `focus` and `previous` call before it, and its `condition`."""

    focus: Noun
    previous: Call | None
    condition: Test | None
    trailing: bool
    later: Sequence[Phrase]


class Outcome(NamedTuple):
    """A reading of a phrase. Where its condition is `absorbed`, that picks spans and not lines."""

    cost: float
    effect: Effect
    call: Call | None
    unexplained: tuple[str, ...]
    absorbed: bool = False


class PhraseReader:
    def __init__(self, chart: Chart, locator: Locator, saved: Mapping[str, Program]) -> None:
        self.chart = chart
        self.locator = locator
        self.saved = saved
        self._entries: dict[tuple[int, int], list[Entry]] = {}
        self._commands: dict[tuple[int, int], Effect | None] = {}
        self._calls: dict[tuple[int, int, object], list[Call]] = {}

    def outcomes(self, phrase: Phrase, setting: Setting) -> list[Outcome]:
        """Cheapest first. Actions and parameters are decoded together: one that cannot be built gives way."""
        outcomes = self._saved(phrase)
        if not outcomes and phrase.tag == "AN" and (effect := self._table_command(phrase.start, phrase.end)):
            return [Outcome(0.0, effect, None, ())]
        ceiling, built = math.inf, 0
        for call in () if outcomes else self._ranked(phrase, setting.previous):
            if call.cost > ceiling or built >= (_MOST_PARTIAL_CALLS if call.unexplained else _MOST_CALLS):
                break
            if may_follow(self.chart, phrase, call, setting.previous, bool(setting.later)):
                count = len(outcomes)
                outcomes += self._built(phrase, self._with_shared(phrase, call, setting.previous), setting)
                if len(outcomes) > count:
                    ceiling, built = min(ceiling, call.cost + _WORTH_BUILDING), built + 1
        return sorted(outcomes, key=lambda outcome: outcome.cost)

    def around_table_commands(self, phrases: list[Phrase]) -> list[Phrase]:
        """The phrases, with those joined again that make one command, as "group by a and sum b" does."""
        for phrase in phrases:
            self._table_command(phrase.start, phrase.end)  # In turn, since one may add a column for the next.
        for first, last in sorted(pairs(range(len(phrases)), 2), key=lambda pair: pair[0] - pair[1]):
            start, end = phrases[first].start, phrases[last].end
            if all(phrase.tag == "AN" for phrase in phrases[first : last + 1]) and self._table_command(
                start, end
            ):
                return [*phrases[:first], Phrase("AN", start, end), *phrases[last + 1 :]]
        return phrases

    def _table_command(self, start: int, end: int) -> Effect | None:
        if (start, end) not in self._commands:
            words = words_of(self.chart.tokens[start:end], "a" * ("a" in self.chart.table.headers))
            self._commands[start, end] = table_command(words, self.locator) if may_be_command(words) else None
        return self._commands[start, end]

    def quoted(self, places: Collection[int]) -> tuple[str, ...]:
        """The words at these places, with neighbours joined."""
        parts: list[str] = []
        for index in places:
            token = self.chart[index]
            if index - 1 in places:
                gap = " " * token.concepts.isdisjoint((",", "."))
                parts[-1] += gap + f"{token.article} {token.text}".lstrip()
            else:
                parts.append(token.text)
        return tuple(parts)

    def _ranked(self, phrase: Phrase, previous: Call | None) -> list[Call]:
        start, end = phrase.start, phrase.end
        key = (start, end, previous and (previous.entry, previous.verb))
        if key not in self._calls:
            if (start, end) not in self._entries:
                self._entries[start, end] = candidates(self.chart.tokens[start:end])
            entries = list(self._entries[start, end])
            if previous and previous.entry not in entries:
                entries.append(previous.entry)
            found = [call for entry in entries for call in calls(self.chart, start, end, entry, previous)]
            self._calls[key] = sorted(found, key=lambda call: call.cost)
        return self._calls[key]

    def _with_shared(self, phrase: Phrase, call: Call, previous: Call | None) -> Call:
        """The lines and the area of the call before go for this one if it has no verb, or if they opened
        the sentence. An alternative without a verb takes all that it does not say itself."""
        opening = phrase.start
        while opening and not self.chart.has(opening - 1, "."):
            opening -= 1
        fronted = opening < phrase.start and phrase.tag != "EL" and self.chart.match(opening, "in|for")
        if previous is None or not (fronted or (not call.own and call.entry is previous.entry)):
            return call
        names = MODIFIERS if call.own or phrase.tag != "EL" else previous.arguments
        shared = {name: value for name, value in previous.arguments.items() if name in names}
        return call._replace(arguments=shared | call.arguments)

    def _built(self, phrase: Phrase, call: Call, setting: Setting) -> Iterator[Outcome]:
        said, ahead = self._concepts([phrase]), self._concepts(setting.later)
        unexplained = self.quoted(call.unexplained) + _guesses(call.arguments)
        if not unexplained and is_vague(call, said, phrase.tag == "AN" and not setting.previous):
            unexplained = self.quoted(range(phrase.start, phrase.end))
        most = MOST_PARTIAL_READINGS if call.unexplained else MOST_READINGS
        for cost, link in linked(call, setting.focus, setting.condition, setting.trailing):
            tests = (setting.condition, *principal(link.arguments).tests)
            edge = next(filter(None, map(edge_of, tests)), "")
            scene = Scene(
                self.locator, link.focus, edge, not setting.later, ahead, call.verb, said, phrase.tag != "AN"
            )
            effects = _effects(scene, call, link.arguments)
            for extra, effect in best(self._guarded(effects, link.guards), most):
                if effect.verb == "edit" and _outlasts(setting.focus, call):
                    effect = effect._replace(focus=setting.focus)
                yield Outcome(call.cost + cost + extra, effect, call, unexplained, link.absorbed)

    def _guarded(self, effects: Readings[Effect], guards: Sequence[Noun]) -> Readings[Effect]:
        if not guards:
            return effects
        return [
            (cost + extra, effect._replace(lines=_within(reduce(both, lines), effect.lines)))
            for extra, lines in combinations((conditions.of_lines(self.locator, noun) for noun in guards), 4)
            for cost, effect in effects
        ]

    def _concepts(self, phrases: Sequence[Phrase]) -> frozenset[str]:
        tokens = (token for phrase in phrases for token in self.chart.tokens[phrase.start : phrase.end])
        return frozenset().union(*(token.concepts for token in tokens))

    def _saved(self, phrase: Phrase) -> list[Outcome]:
        """A saved name, alone or with the lines to run it on."""
        chart = self.chart
        start = phrase.start + (chart[phrase.start].terms in _RUNNING)
        if not chart.has(start, "saved"):
            return []
        scopes = [(start + 1, 0.0, LINE), *chart.nouns(chart.skip(start + 1, "in|for|to"))]
        match steps := self.saved[chart[start].value].steps:
            case (Each(edit, None),):
                effect = Effect("edit", edit=edit)
            case _:
                effect = Effect("steps", steps=steps)
        return [
            Outcome(cost + extra, effect._replace(lines=lines), None, noun.guesses())
            for end, cost, noun in scopes
            if end == phrase.end and noun.names_lines
            for extra, lines in conditions.of_lines(self.locator, noun)
        ]


def _outlasts(focus: Noun, call: Call) -> bool:
    """Spans that were found, and pieces that were split, stay the subject while they are edited."""
    if focus.found:
        return focus.sort != "literal"
    return bool(focus.delimiter) and call.entry.action.family in ("delete", "replace")


def _within(guard: Condition | None, lines: Condition | None) -> Condition | None:
    """ "Every third line", from a given one, counts from there."""
    if isinstance(guard, Between) and isinstance(lines, Range) and lines.step > 1:
        return Among(guard, Range(1, -1, lines.step))
    return both(guard, lines)


def _effects(scene: Scene, call: Call, arguments: Arguments) -> Readings[Effect]:
    action = call.entry.action
    if isinstance(action, Frame):
        return action.build(scene, **arguments)
    return declared.effects(scene, action, call, arguments)


def _guesses(arguments: Arguments) -> tuple[str, ...]:
    meanings = (value for value in arguments.values() if isinstance(value, Noun | Test))
    return tuple(word for meaning in meanings for word in meaning.guesses())
