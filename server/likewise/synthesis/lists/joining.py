"""Steps that join members, found by looking for the members in the result."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from likewise.language.conditions import BLANK, Matches, Not
from likewise.language.english import quote
from likewise.language.patterns import Pattern, escape
from likewise.language.places import Beside, Range
from likewise.language.reshaping import Join
from likewise.language.scopes import Only, every
from likewise.language.steps import Keep
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.picking import NOT_BLANK, Picked, section_starts
from likewise.synthesis.lists.readings import Lists, Reading

WITHOUT_BLANKS = Reading((Keep(NOT_BLANK),), 0, "keep", ("drop blanks",))
_LONGEST_SEPARATOR = 24
_WORDY = 0.85
_CONJUNCTION = re.compile(r"\W*(?: |\b)(?:[^\W\d]{1,5}|&) \W*")
_CONTINUATION_MARKS = "\\-,_&=+^`|"


def joins(lists: Lists) -> list[Reading]:
    """All the members joined, or some of them, or in another order."""
    text = "\n".join(lists.after)
    readings = list(_in_order(lists))
    if lists.of_lines and len(lists.after) == 1 and all(map(str.strip, lists.before)):
        # A blank line would make an empty item, which is seldom wanted.
        readings += [WITHOUT_BLANKS.then(reading)._replace(cost=reading.cost - 0.1) for reading in readings]
    if len(lists.after) == 1 and not readings:
        shown = shown_in(text, lists.before)
        frames = [join for join, _ in joins_of(shown, text)] if len(shown) > 1 else []
        may_be_wordy = lists.of_lines or len(shown) == len(lists.before)
        if any(_cost(join) < _WORDY + may_be_wordy for join in frames):
            for first in lists.towards(shown).fitting(arrangements(lists.towards(shown)), 3):
                readings += map(first.then, _in_order(lists.once(first)))
    elif lists.of_lines and any(BLANK.select(lists.before)):
        readings += _paragraphs(lists)
    if lists.of_lines and len(lists.after) < len(lists.before):
        readings += _continuations(lists)
    return lists.fitting(readings)


def _in_order(lists: Lists) -> Iterator[Reading]:
    for join, starts in joins_of(lists.before, "\n".join(lists.after)):
        for reading in _in_sections(join, Picked(lists.before, starts), lists):
            yield reading._replace(cost=reading.cost + _cost(join))


def _in_sections(join: Join, case: Picked, lists: Lists) -> Iterator[Reading]:
    """The join, with each condition under which sections start at just the wanted members."""
    starts = case.where(True)
    if len(starts) == 1:
        yield Reading((join,), 0.3 * (len(case.texts) == 2), "join")
    if not lists.of_lines:
        return
    size = starts[1] if starts[1:] else len(case.texts)
    if size > 1 and (starts[1:] or size < 7):
        cost = 0.1 if starts[1:] or size in lists.hints.numbers else 0.25 * size
        cost += len(case.texts) % size > 0
        yield Reading((replace(join, starts=every(size)),), cost, "join", ("@join every",))
    if starts[1:] and size == 1:
        below = replace(join, starts=every(starts[2] - 1) if starts[2:] else None)
        yield Reading((Only(Range(2), (below,)),), 1.5, "join", ("@join every",))
    for guard in section_starts(case, lists.hints):
        yield Reading((replace(join, starts=guard.condition),), 0.6 * guard.cost, "join", guard.features)


def _continuations(lists: Lists) -> Iterator[Reading]:
    """A line that ends with a mark goes on in the next."""
    for mark in {text.rstrip()[-1:] for text in lists.before[:-1]} & set(_CONTINUATION_MARKS):
        continued = Matches(Pattern(rf"{escape(mark)}\s*$"), f"ends with {quote(mark)}")
        for separator, trims, marker in product((" ", ""), (True, False), (mark, "")):
            join = Join(separator, Not(Beside(continued, 1)), trims=trims, marker=marker)
            yield Reading((join,), 0.2 + 0.2 * (not trims), "join", ("@join continued",))


def _paragraphs(lists: Lists) -> Iterator[Reading]:
    """Each stretch between blank lines becomes one line."""
    rest = lists.once(WITHOUT_BLANKS)
    yield from map(WITHOUT_BLANKS.then, _in_order(rest))
    for join, _ in joins_of(rest.before, "\n".join(filter(str.strip, lists.after))):
        paragraphs = Reading(
            (Only(NOT_BLANK, (join,), by_stretch=True),), _cost(join), "join", ("@paragraphs",)
        )
        yield paragraphs
        yield paragraphs._replace(steps=paragraphs.steps + WITHOUT_BLANKS.steps)


def joins_of(members: Sequence[str], text: str) -> Iterator[tuple[Join, list[bool]]]:
    """Joins that make the text's lines of the members, each with the members that start a line."""
    seen = set()
    for trims in dict.fromkeys((False, any(member != member.strip() for member in members))):
        parts = [member.strip() for member in members] if trims else members
        for gaps in gaps_between(parts, text):
            inner = [gap for gap in gaps[1:-1] if "\n" not in gap]
            if not inner or len(set(inner[:-1])) > 1 or max(map(len, inner)) > _LONGEST_SEPARATOR:
                continue
            prefix, suffix = (gaps[0].lstrip(), gaps[-1].rstrip()) if trims else (gaps[0], gaps[-1])
            last = None if inner[-1] == inner[0] else inner[-1]
            join = Join(inner[0], None, prefix, suffix, last, trims)
            if join not in seen and (last is None or _CONJUNCTION.fullmatch(last)):
                seen.add(join)
                yield join, [True, *("\n" in gap for gap in gaps[1:-1])]


def gaps_between(members: Sequence[str], text: str) -> list[list[str]]:
    """The text around the members, where each is found as early as it can be, and as late."""
    early = _gaps(members, text)
    if early is None:
        return []
    late = _gaps([member[::-1] for member in reversed(members)], text[::-1]) or []
    return [early, [gap[::-1] for gap in reversed(late)]]


def _gaps(members: Sequence[str], text: str) -> list[str] | None:
    gaps, end = [], 0
    for member in members:
        start = text.find(member, end)
        if start < 0:
            return None
        gaps.append(text[end:start])
        end = start + len(member)
    return [*gaps, text[end:]]


def shown_in(text: str, members: Sequence[str]) -> list[str]:
    """The members that the text shows as whole words, in its order."""
    found: list[tuple[int, str]] = []
    counts = Counter(filter(str.strip, members))
    for member in sorted(counts, key=len, reverse=True):
        start = text.find(member)
        while start >= 0 and counts[member]:
            end = start + len(member)
            edges = (text[start - 1 : start + 1] if start else "", text[end - 1 : end + 1])
            if not any(len(edge) == 2 and edge.isalnum() for edge in edges):
                found.append((start, member))
                counts[member] -= 1
                text = text[:start] + "\n" * len(member) + text[end:]
            start = text.find(member, end)
    return [member for _, member in sorted(found)]


def _cost(join: Join) -> float:
    """Separators are seldom words, and what is around them is seldom lopsided."""
    wordy = any(map(str.isalnum, join.separator)) + 0.5 * any(map(str.isalnum, join.prefix + join.suffix))
    return 0.1 + wordy + 0.3 * (join.last is not None) + 0.3 * bool(join.prefix or join.suffix)
