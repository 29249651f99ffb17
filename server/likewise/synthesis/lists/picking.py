"""Conditions that pick given members of a list: by place, by what they hold or by what they stand near."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, groupby, product
from typing import NamedTuple

from likewise.language.conditions import BLANK, COMMENT, Matches, negate
from likewise.language.english import quote
from likewise.language.node import Condition
from likewise.language.patterns import Pattern, escape
from likewise.language.places import Among, At, Beside, Between, Range
from likewise.language.tokens import TOKENS
from likewise.synthesis.guards import Guard, separating
from likewise.synthesis.line import Line
from likewise.synthesis.problem import Hints

_MOST_PLACES = 8
_MOST_OF_A_SORT = 6
ASKED_PLACE = "@pick asked place"
NOT_BLANK = negate(BLANK)
INDENTED = Matches(Pattern(r"^\s+\S"), "is indented")


class Picked(NamedTuple):
    """A list, and whether each member must be picked: None where it makes no difference."""

    texts: Sequence[str]
    wanted: Sequence[bool | None]

    def where(self, verdict: bool) -> list[int]:
        return [index for index, wanted in enumerate(self.wanted) if wanted is verdict]

    def opposite(self) -> "Picked":
        return Picked(self.texts, [None if wanted is None else not wanted for wanted in self.wanted])

    def allows(self, condition: Condition) -> bool:
        verdicts = zip(self.wanted, condition.select(self.texts), strict=True)
        return all(wanted is None or wanted == picked for wanted, picked in verdicts)


def any_pickers(cases: Sequence[Picked], hints: Hints) -> list[Guard]:
    """Conditions of every sort that pick just the wanted lines, cheapest first."""
    found = [*by_place(cases, hints), *by_wording(cases, hints), *by_neighbours(cases, hints)]
    return sorted(found, key=lambda guard: guard.cost)


def by_place(cases: Sequence[Picked], hints: Hints) -> list[Guard]:
    guards = [
        Guard(condition, 0.2 + 0.2 * rank, (ASKED_PLACE,))
        for rank, asked in enumerate(c for c in hints.conditions[:6] if not c.local)
        for condition in (asked, negate(asked))
    ]
    said = {abs(number) for number in (*hints.numbers, *hints.places)}
    for negated, case in enumerate((cases[0], cases[0].opposite())):
        for condition, kind, cost, numbers in _places(case, hints):
            named = bool(numbers) and said.issuperset(numbers)
            price = (0.3 + 0.3 * cost if named else 0.6 + cost + 0.4 * bool(said)) + 0.4 * negated
            features = (f"@pick {'not ' * negated}{kind}", f"pick place named {named:d}")
            guards.append(Guard(negate(condition) if negated else condition, price, features))
    return _allowed(guards, cases)


def _places(case: Picked, hints: Hints) -> Iterator[tuple[Condition, str, float, Sequence[int]]]:
    """Each with its kind, its cost and the numbers that an instruction would use for it."""
    places, length = [index + 1 for index in case.where(True)], len(case.texts)
    if not places:
        return
    first, last = places[0], places[-1]
    backwards = [place - length - 1 for place in places]
    if len(places) <= _MOST_PLACES:
        several = 0.9 * (len(places) - 1)
        yield At(tuple(places)), "at", 0.4 + several + 0.4 * (last > 1) + (last == length), places
        from_end = [-place for place in backwards]
        yield At(tuple(backwards)), "at from end", 0.4 + several + 1.2 * (last < length), from_end
    if len(named := tuple(dict.fromkeys(hints.places or hints.numbers))) > 1:
        yield At(named), "at", 1, [abs(place) for place in named]
    yield At((1, -1)), "ends", 1.2, ()
    yield Range(2), "but first", 0.3, (1,)
    yield Range(1, -2), "but last", 0.3, (1,)
    yield Range(2, -2), "but ends", 1.1, (1,)
    for count in {len(places), last, first - 1, length - last, length - first + 1, *hints.numbers[:3]} - {
        0,
        1,
    }:
        yield Range(1, count), "first few", 0.7, (count,)
        yield Range(-count), "last few", 0.7, (count,)
        yield Range(count + 1), "but first few", 1, (count,)
        yield Range(1, -count - 1), "but last few", 1.1, (count,)
    if first > 2:
        yield Range(first), "from", 1.2, (first,)
    if 1 < first < last:
        yield Range(first, last), "range", 1.3, (first, last)
        yield Range(first, backwards[-1]), "range from end", 2, (first, -backwards[-1])
    lone = 0.9 * (len(places) == 1)
    for step in {places[1] - first if places[1:] else first, 2, *hints.numbers[:3], *hints.places[:3]}:
        for start in {first, step, (first - 1) % step + 1} if step > 1 else ():
            cost = 0.4 + lone + 0.8 * (start not in (1, step))
            yield Range(start, -1, step), "every", cost, (step,)
            yield Range(start, -2, step), "every but last", cost + 0.6, (step,)


def by_kind(cases: Sequence[Picked], hints: Hints) -> list[Guard]:
    """Quick tests of what a field or a word holds."""
    guards = [*_asked(hints), *_kinds()]
    for case in (cases[0], cases[0].opposite()):
        for index in case.where(True)[:1]:
            guards += _true_of(case.texts[index])
    negations = [Guard(negate(g.condition), g.cost + 0.1, (g.features[0] + " not",)) for g in guards]
    return _allowed([*guards, *negations], cases)


def by_wording(cases: Sequence[Picked], hints: Hints) -> list[Guard]:
    """A thorough search for what tells lines apart."""
    wanted, unwanted = (
        list(dict.fromkeys(case.texts[index] for case in cases for index in case.where(verdict)))
        for verdict in (True, False)
    )
    if not wanted or not unwanted or not set(wanted).isdisjoint(unwanted):
        return []
    line = Line(wanted[0], hints, "")
    return _allowed(separating(wanted[:12], unwanted[:12], line, role="pick"), cases)


def by_neighbours(cases: Sequence[Picked], hints: Hints) -> list[Guard]:
    guards = []
    for negated, case in enumerate((cases[0], cases[0].opposite())):
        for condition, cost, features, _ in chain(_stretches(case, hints), _occurrences(case, hints)):
            guards.append(Guard(negate(condition) if negated else condition, cost + 0.3 * negated, features))
    return _allowed(guards, cases)


def section_starts(case: Picked, hints: Hints) -> list[Guard]:
    """Conditions for the members that start a section. The first does so whether it is picked or not."""
    loose = Picked(case.texts, [None, *case.wanted[1:]])
    usual = [
        Guard(negate(INDENTED), 0.2, ("@section unindented",)),
        Guard(negate(COMMENT), 0.4, ("@section code",)),
    ]
    found = [*_allowed(usual, [loose]), *by_wording([case], hints)[:5], *by_neighbours([loose], hints)[:3]]
    return found + [guard._replace(cost=guard.cost + 0.5) for guard in by_wording([loose], hints)[:2]]


def _stretches(case: Picked, hints: Hints) -> Iterator[Guard]:
    """Bounded as the first run of wanted members is."""
    known = [(index, wanted) for index, wanted in enumerate(case.wanted) if wanted is not None]
    run = next((list(run) for wanted, run in groupby(known, lambda entry: entry[1]) if wanted), None)
    if run is None:
        return
    first, last = run[0][0], run[-1][0]
    above, top, bottom, below = (_marks(case.texts, at, hints) for at in (first - 1, first, last, last + 1))
    for offset, marks in ((1, above), (-1, below), (2, _marks(case.texts, first - 2, hints)[:2])):
        for mark in marks:
            yield Guard(
                Beside(mark.condition, offset),
                mark.cost + 0.5 * abs(offset),
                ("@pick beside", *mark.features),
            )
    starts = [(mark, False) for mark in above] + [(mark, True) for mark in top]
    ends = [(mark, False) for mark in below] + [(mark, True) for mark in bottom]
    for mark, included in starts if last == known[-1][0] else ():
        yield Guard(Between(mark.condition, None, included), mark.cost + 0.4, ("@pick after", *mark.features))
    for mark, included in ends if first == known[0][0] else ():
        condition = Between(None, mark.condition, False, included)
        yield Guard(condition, mark.cost + 0.4, ("@pick before", *mark.features))
    for (start, with_start), (end, with_end) in product(starts, ends) if first or last < known[-1][0] else ():
        cost = 0.7 * (start.cost + end.cost) + 0.3 + 0.7 * (with_start != with_end)
        condition = Between(start.condition, end.condition, with_start, with_end)
        yield Guard(condition, cost, ("@pick between", *start.features, *end.features))


def _occurrences(case: Picked, hints: Hints) -> Iterator[Guard]:
    for first in case.where(True)[:1]:
        for mark in _marks(case.texts, first, hints):
            picked = mark.condition.select(case.texts)
            among = [wanted for wanted, held in zip(case.wanted, picked, strict=True) if held]
            if False in among and among.count(True) == case.wanted.count(True):
                for place in by_place([Picked([""] * len(among), among)], hints)[:2]:
                    features = ("@pick among", *mark.features, *place.features)
                    yield Guard(Among(mark.condition, place.condition), mark.cost + place.cost, features)


def _marks(texts: Sequence[str], index: int, hints: Hints) -> list[Guard]:
    """The few likeliest conditions by which someone would point at this member."""
    if not 0 <= index < len(texts):
        return []
    text = texts[index]
    usual = [Guard(BLANK, 0.6, ("mark blank",)), Guard(COMMENT, 1.2, ("mark comment",))]
    if index and not texts[index - 1].strip():
        usual.append(Guard(NOT_BLANK, 1, ("mark not blank",)))
    held = [guard for guard in (*_asked(hints), *usual) if guard.condition.select([text])[0]]
    telling = [guard for guard in (*held, *_true_of(text)) if not all(guard.condition.select(texts))]
    return sorted(telling, key=lambda guard: guard.cost)[:3]


def _asked(hints: Hints) -> Iterator[Guard]:
    for rank, condition in enumerate([condition for condition in hints.conditions if condition.local][:4]):
        yield Guard(condition, 0.3 + 0.2 * rank, ("pick asked",))
    for text in [text for text in hints.literals if text.strip()][:4]:
        yield Guard(_matches(escape(text), f"contains {quote(text)}"), 0.3, ("pick literal",))
        yield Guard(
            _matches(rf"^\s*{escape(text)}", f"starts with {quote(text)}"), 0.5, ("pick literal start",)
        )
        yield Guard(_matches(rf"{escape(text)}\s*$", f"ends with {quote(text)}"), 0.6, ("pick literal end",))
    for name in hints.tokens[:3]:
        yield Guard(Matches(TOKENS[name].pattern), 0.8, ("pick named token",))


@cache
def _kinds() -> list[Guard]:
    number = TOKENS["number"].source
    kinds = (
        ("blank", BLANK, 0.2),
        ("number", _matches(rf"^\s*{number}\s*$", "is a number"), 1),
        ("digit", _matches(r"\d", "contains a digit"), 1.1),
        ("letters", _matches(r"^\p{L}+$", "is all letters"), 1.6),
        ("capital", _matches(r"^\p{Lu}", "starts with a capital"), 1.4),
        ("capitals", _matches(r"^\p{Lu}{2,}\W*$", "is in capitals"), 1.6),
        ("negative", _matches(r"^\s*-\d", "is negative"), 1.5),
        ("even", _matches(r"[02468]$", "is even"), 2.5),
    )
    return [Guard(condition, cost, (f"@pick {name}",)) for name, condition, cost in kinds]


def _true_of(text: str) -> Iterator[Guard]:
    text = text.strip()
    if head := re.match(r"\w{1,30}\b|[^\w\s]{1,3}", text):
        source = rf"^\s*{escape(head[0])}" + r"\b" * head[0][-1].isalnum()
        plain = head[0].isalnum() and not head[0].isupper()
        yield Guard(_matches(source, f"starts with {quote(head[0])}"), 1.3 + 0.8 * plain, ("pick start",))
    if tail := re.search(r"\.\w{1,4}$|[^\w\s]$", text[-5:]):
        yield Guard(_matches(rf"{escape(tail[0])}\s*$", f"ends with {quote(tail[0])}"), 1.4, ("pick end",))


def _matches(source: str, label: str) -> Matches:
    return Matches(Pattern(source), label)


def _allowed(guards: Sequence[Guard], cases: Sequence[Picked]) -> list[Guard]:
    found: dict[Condition, Guard] = {}
    for guard in sorted(guards, key=lambda guard: guard.cost):
        if guard.condition not in found and all(case.allows(guard.condition) for case in cases):
            found[guard.condition] = guard
            if len(found) == _MOST_OF_A_SORT:
                break
    return list(found.values())
