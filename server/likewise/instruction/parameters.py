"""The parameter matcher (section 3.4), over whole spans: it covers a phrase with one action's parameters."""

import math
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from likewise.instruction.actions.catalogue import DELETE, FORMAT, Entry, own_terms, terms_of
from likewise.instruction.actions.effects import Arguments, Frame
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.grammar.table import SPACES
from likewise.instruction.preparation import Token
from likewise.instruction.ranker import LIGHT_WORDS, STOP_WORDS, nearest_sample, weight
from likewise.instruction.values import additions_at, arguments_at, modifiers_at
from likewise.language.headers import heading
from likewise.language.node import Action

SKIP = 4.0
"""The cost of a word that a reading leaves unexplained."""

FOR_ANY_LIST = ("order", "repeats")
"""The families of declared steps that work on fields and words as well as on lines."""

MODIFIERS = ("scope", "area", "restriction")
"""The parameters that any action may take."""

_BEAM = 7
_FILLERS = frozenset({",", "only", "be", "do", "then", "comes", "exactly", "gets"})
_NOUNS = frozenset({"kind", "ordinal", "mark", "pair", "field", "cardinal", "literal", "it", "line", "rest"})
_TELLING = frozenset(
    {
        "except",
        "not",
        "without",
        "before",
        "after",
        "between",
        "ordinal",
        "cardinal",
        "mark",
        "pair",
        "kind",
        "rest",
        "delete",
    }
)
_GENERAL_VERBS = frozenset({"delete", "extract", "keep", "before", "after", "followed", "between"})
_MOST_MISSING = 0.3


class Call(NamedTuple):
    """An action with its parameters. `own` are the words that name it, and `verb` the concepts of its verb.

    Beyond the action's own parameters, `arguments` may hold the MODIFIERS.
    """

    entry: Entry
    cost: float
    arguments: Arguments
    own: tuple[Token, ...]
    verb: frozenset[str]
    unexplained: tuple[int, ...]


class _Cover(NamedTuple):
    cost: float
    arguments: Arguments
    own: tuple[int, ...]
    skipped: tuple[int, ...]


def calls(chart: Chart, start: int, end: int, entry: Entry, implied: Call | None) -> Iterator[Call]:
    """The cheapest ways to read a phrase as one action. `implied` lends its verb to a phrase without one."""
    key = ((entry, end), start)
    if key not in chart.parsed:
        chart.parsed[key] = _covers(chart, start, end, entry)
    for cover in chart.parsed[key]:
        words = tuple(chart[index] for index in cover.own)
        if isinstance(entry.action, Frame):
            yield from _framed(entry, entry.action, cover, words, implied)
        else:
            yield from _declared(entry, cover, words, implied, cover.own[:1] == (start,))


def _covers(chart: Chart, start: int, end: int, entry: Entry) -> list[_Cover]:
    """The cheapest ways to account for every word that give the action all it needs."""
    framed = isinstance(entry.action, Frame)
    required = [parameter for parameter in entry.action.parameters if parameter.required]
    for parameter in required:
        found = (arguments_at(chart, index, parameter, framed) for index in range(start, end))
        if parameter.name != "marks" and not any(stop <= end for parses in found for stop, _, _ in parses):
            return []
    covers: list[list[_Cover]] = [[] for _ in range(start, end + 1)]
    covers[0].append(_Cover(0.0, {}, (), ()))
    for index in range(start, end):
        ahead = min(
            (cover.cost for later in covers[index + 1 - start :] for cover in later), default=math.inf
        )
        rivals = [cover for cover in covers[index - start] if cover.cost < ahead + SKIP + 0.5]
        if not rivals:
            continue
        edges, own_cost = _moves(chart, index, entry)
        edges = [edge for edge in edges if edge[0] <= end]
        listed = chart.match(index - 1, "literal , literal") and index > start
        filler = not (chart[index].concepts.isdisjoint(_FILLERS) or listed)
        for cost, arguments, own, skipped in sorted(rivals, key=itemgetter(0))[:_BEAM]:
            following = covers[index + 1 - start]
            if own_cost is not None and not (own and framed):
                following.append(_Cover(cost + own_cost, arguments, (*own, index), skipped))
            elif filler:
                following.append(_Cover(cost + 0.1, arguments, own, skipped))
            else:
                following.append(_Cover(cost + SKIP, arguments, own, (*skipped, index)))
            for stop, extra, name, value in edges:
                if name == "verb+marks":
                    if not own and "marks" not in arguments:
                        covers[stop - start].append(
                            _Cover(cost, {**arguments, "marks": value}, (index,), skipped)
                        )
                elif name not in arguments:
                    covers[stop - start].append(
                        _Cover(cost + extra, {**arguments, name: value}, own, skipped)
                    )
    cheapest = sorted(covers[-1], key=itemgetter(0))[: 2 * _BEAM if framed else _BEAM]
    return [cover for cover in cheapest if all(parameter.name in cover.arguments for parameter in required)]


def _moves(chart: Chart, index: int, entry: Entry) -> tuple[list[tuple[int, float, str, Any]], float | None]:
    """The parameters that start at a word, and its cost as one of the action's own.

    That is dearer where the word is a heading, or part of a noun such as "the @ sign".
    """
    key = (entry, index)
    if key not in chart.parsed:
        cost = _own_cost(chart[index], entry)
        if cost is not None and index and (heading(chart[index].text) or None) in chart.table.headers:
            cost += 0.7 * (chart.table.delimiters[0][1] != SPACES)
        if cost is not None and index and chart.match(index - 1, "literal|mark sign"):
            cost += 1.5
        chart.parsed[key] = list(_edges(chart, index, entry)), cost
    moves: tuple[list[tuple[int, float, str, Any]], float | None] = chart.parsed[key]
    return moves


def _edges(chart: Chart, index: int, entry: Entry) -> Iterator[tuple[int, float, str, Any]]:
    action = entry.action
    yield from (
        edge for edge in modifiers_at(chart, index) if edge[2] != "affix" or not isinstance(action, Frame)
    )
    for parameter in action.parameters:
        for end, cost, value in arguments_at(chart, index, parameter, isinstance(action, Frame)):
            yield end, cost, parameter.name, value
    if not isinstance(action, Frame):
        if _may_add(chart):
            yield from additions_at(chart, index)
        for end, cost, noun in chart.nouns(index):
            if action.family == "fill" and noun.tests and not noun.names_lines:
                continue  # "Empty cells" are part of this action's name.
            unmarked = chart[index].article != "the" and not (noun.every or noun.place or noun.names_lines)
            cost += bool(chart.has(index - 1, "next") or (unmarked and chart.match(index - 1, "to|as|with")))
            if chart.has(index - 1, "cardinal") and not entry.vocabulary.isdisjoint(chart[index].terms):
                cost += 0.7  # The unit in "to 8 characters".
            if noun.sort == "group" and any(member.sort == "literal" for member in noun.members):
                cost += 0.5
            wordy = (
                action.subject is None and noun.name in chart.table.text and any(map(str.isalpha, noun.name))
            )
            if noun.sort != "pair" and (noun.sort != "literal" or wordy):
                yield end, cost + 0.15 + 0.5 * (noun.sort == "literal"), "target", noun
    elif (
        "quote" in action.verbs
        and chart.has(index, "quote")
        and not (chart[index].plural or chart[index].article)
    ):
        yield index + 1, 0, "verb+marks", Noun("pair", pairs=chart[index].pairs)


def _may_add(chart: Chart) -> bool:
    return chart[0].terms in (("append",), ("prepend",))


def _own_cost(token: Token, entry: Entry) -> float | None:
    """The cost of taking a word as part of the action's name, or None if it is none of its words."""
    action = entry.action
    if isinstance(action, Frame):
        costs = [cost for verb, cost in action.verbs.items() if verb in token.concepts and verb != "quote"]
        return min(costs) + 2.0 * bool(token.article) if costs else None
    terms = own_terms(token)
    if not terms or (action.family in FOR_ANY_LIST and (token.kind == "word" or "field" in token.concepts)):
        return None
    if all(term in entry.vocabulary or term in STOP_WORDS for term in terms):
        if token.concepts.isdisjoint(_NOUNS):
            return 0.05 if STOP_WORDS.issuperset(terms) else 0.25
        return 0.6
    return None


def _framed(
    entry: Entry, frame: Frame, cover: _Cover, own: tuple[Token, ...], implied: Call | None
) -> Iterator[Call]:
    if own:
        yield Call(entry, cover.cost, cover.arguments, own, own[0].concepts, cover.skipped)
    elif implied and implied.entry is entry and cover.arguments:
        yield Call(entry, cover.cost + 0.2, cover.arguments, own, implied.verb, cover.skipped)
    elif "" in frame.verbs and _stands_alone(frame, cover.arguments):
        yield Call(entry, cover.cost + frame.verbs[""], cover.arguments, own, frozenset(), cover.skipped)


def _stands_alone(frame: Frame, arguments: Arguments) -> bool:
    """Whether the parameters say enough without a verb, as in "tabs to commas"."""
    needed = {"insert": "position", "replace": "target", "split into pieces": "own_line", "spare": "alone"}
    return needed.get(frame.name) in (None, *arguments)


def _is_backed(token: Token, backed: frozenset[str], entry: Entry) -> bool:
    """Whether a word that could change the meaning is one that the matching samples use."""
    subject = entry.action.subject if isinstance(entry.action, Action) else None
    if token.kind and (
        subject in KINDS[token.kind].tokens or token.kind in ("integer", "character", "letter", "digit")
    ):
        return True
    return all(term in backed or term in STOP_WORDS or term in LIGHT_WORDS for term in own_terms(token))


def _declared(
    entry: Entry, cover: _Cover, own: tuple[Token, ...], implied: Call | None, opens: bool
) -> Iterator[Call]:
    terms = set(terms_of(own))
    if "added at" not in cover.arguments and cover.arguments.keys() & {"gap", "marks"}:
        return
    if any(
        parameter.type == "date format" and parameter.name in cover.arguments
        for parameter in entry.action.parameters
    ):
        terms.add(FORMAT)
    if (
        implied
        and implied.entry is entry
        and cover.arguments
        and not any("verb" in token.concepts for token in own)
        and not weight(terms - entry.cues)
    ):
        terms |= set(terms_of(implied.own))
    elif implied and "delete" in implied.verb and own and "repeated" in own[0].concepts:
        terms.add(DELETE)
    if not any(term not in STOP_WORDS for term in terms):
        return
    missing, sample = nearest_sample(entry, terms)
    named = (
        FORMAT in terms
        or bool(terms - {DELETE, *terms_of(own)})
        or any(token.concepts.isdisjoint(_NOUNS | _GENERAL_VERBS) and weight(token.terms) for token in own)
    )
    named = named or (
        opens
        and not own[0].plural
        and not own[0].article
        and entry.verbs.issuperset(own[0].terms)
        and "verb" not in own[0].concepts
    )
    if not named and (missing or len(sample - STOP_WORDS) < 2):
        return
    if named:
        relaxed, nearest = nearest_sample(entry, terms | (LIGHT_WORDS - entry.name))
        if relaxed < missing and weight(nearest & terms):
            missing, sample = relaxed + 0.02, nearest
    refund = sum(_own_cost(token, entry) or 0 for token in own if sample.issuperset(own_terms(token)))
    backed = sample.union(
        entry.cues, *(other for other in entry.samples if weight(other & terms) > weight(other) / 2)
    )
    doubted = tuple(
        index
        for index, token in zip(cover.own, own, strict=True)
        if missing > _MOST_MISSING
        or not (token.concepts.isdisjoint(_TELLING) or _is_backed(token, backed, entry))
    )
    refund -= 0.6 * (not named and DELETE in terms)
    cost = cover.cost - refund + 0.1 + 4 * missing + 2.0 * bool(doubted)
    if missing < 1:
        verb = frozenset().union(*(token.concepts for token in own))
        yield Call(entry, cost, cover.arguments, own, verb, tuple(sorted((*cover.skipped, *doubted))))
