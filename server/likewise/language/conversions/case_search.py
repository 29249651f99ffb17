"""Finds the spans of an example that come back with the same letters, in another case or joined otherwise."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from likewise.language.conversions.scanning import occurrences, scan

_PART = re.compile(r"[A-Z]+(?![a-z])[^\W\d_a-z]*|[A-Z]?[^\W\d_A-Z]+|\d+")
_LETTERS = re.compile(r"[^\W\d_]+")
_ALPHANUMERIC = re.compile(r"[^\W_]+")
_GAP_WIDTHS = {"": 0, "'": 0, "’": 0, "_": 1, "-": 1, " ": 3}
_WIDEST_GAP = 5
_MOST_RUNS = 40
_MOST_CHARACTERS, _ECHO_OVERHEAD = 1200, 10
"""A bound on the text that each style is tried on."""
_LONGEST_ABBREVIATION = 8


class Echo(NamedTuple):
    """`before[start:end]` and `after[out_start:out_end]` have the same letters and digits."""

    start: int
    end: int
    out_start: int
    out_end: int
    cost: float


def echoes(before: str, after: str) -> Iterator[Echo]:
    if before != after and _folded(before).strip() == _folded(after).strip():
        yield Echo(0, len(before), 0, len(after), 0)
    elif (place := _folded(after).find(_folded(before))) >= 0 and before not in after:
        yield Echo(0, len(before), place, place + len(before), 0.1)
    parts = scan(_PART, before, after)
    covered: set[int] = set()
    runs = list(islice(_runs(parts, before, after), _MOST_RUNS))
    for run in runs:
        covered.update(range(run[0].out_start, run[-1].out_end))
    allowance = _MOST_CHARACTERS
    for echo in (echo for run in sorted(runs, key=len, reverse=True) for echo in _groups(run, before)):
        allowance -= echo.end - echo.start + _ECHO_OVERHEAD
        if allowance < 0:
            break
        yield echo
    yield from islice(_prefixes(parts[:_MOST_RUNS], before, after, covered), _MOST_RUNS)


def _folded(text: str) -> str:
    """In lower case, letter for letter."""
    return text.replace("İ", "i").lower()


def _runs(parts: list[re.Match[str]], before: str, after: str) -> Iterator[list[Echo]]:
    """The longest runs of word parts that follow each other on both sides."""
    found = scan(_ALPHANUMERIC, after, before)
    stream = _folded("".join([word[0] for word in found]))
    places = [place for word in found for place in range(*word.span())]
    words = [_folded(part[0]) for part in parts]
    seen = set()
    for first, word in enumerate(words):
        for offset in occurrences(word, stream):
            run, index = [], first
            while (
                index < len(words) and (index, offset) not in seen and stream.startswith(words[index], offset)
            ):
                seen.add((index, offset))
                end = offset + len(words[index])
                run.append(Echo(*parts[index].span(), places[offset], places[end - 1] + 1, 0))
                index, offset = index + 1, end
            while run and _cuts_word(after, run[-1].out_end) and run[-1].end - run[-1].start < 3:
                run.pop()
            while run and _cuts_word(after, run[0].out_start) and run[0].end - run[0].start < 3:
                del run[0]
            if run:
                yield run


def _cuts_word(text: str, place: int) -> bool:
    pair = text[place - 1 : place + 1] if place else ""
    return len(pair) == 2 and pair.isalpha() and not pair[0].islower() & pair[1].isupper()


def _groups(run: list[Echo], before: str) -> Iterator[Echo]:
    """The run cut into words, identifiers, tokens, phrases and fields, and whole."""
    gaps = [before[left.end : right.start] for left, right in pairwise(run)]
    widths = [
        _GAP_WIDTHS.get(gap, _WIDEST_GAP if "\t" in gap else 4 if " " in gap or "," in gap else 2)
        for gap in gaps
    ]
    seen = set()
    for widest in sorted({0, *widths}, reverse=True):
        cuts = [0, *(index for index, width in enumerate(widths, 1) if width > widest), len(run)]
        for first, following in pairwise(cuts):
            if (first, following) not in seen:
                seen.add((first, following))
                head, tail = run[first], run[following - 1]
                yield Echo(head.start, tail.end, head.out_start, tail.out_end, 0.1 if len(cuts) == 2 else 0.2)


def _prefixes(parts: list[re.Match[str]], before: str, after: str, covered: set[int]) -> Iterator[Echo]:
    """Initials and abbreviations, where the starts of words account for all of a stretch of letters."""
    for word in scan(_LETTERS, after, before)[:20]:
        places = [place for place in range(*word.span()) if place not in covered]
        if not 0 < len(places) <= _LONGEST_ABBREVIATION:
            continue
        reached, found = {places[0]}, []
        for place in places:
            for part in parts if place in reached else ():
                for size in range(1, min(len(part[0]), places[-1] + 2 - place)):
                    if _folded(part[0][:size]) != _folded(after[place : place + size]):
                        break
                    reached.add(place + size)
                    found.append(
                        Echo(part.start(), part.start() + size, place, place + size, 1 if size == 1 else 0.8)
                    )
        ends = {places[-1] + 1}
        for echo in reversed(found):
            if echo.out_end in ends:
                ends.add(echo.out_start)
                yield echo
