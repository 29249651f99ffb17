"""What every recogniser needs to do bounded work on an example and to return only true edges."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Prefix

from likewise.language.conversions.base import Edge

Span = tuple[int, int]

_WINDOW = 400
_LEAD_IN = 60
_DEAREST = 4.0
_RIVAL_COST = 0.15
_SEGMENTS = [
    re.compile(source)
    for source in (
        r"[^\t]+",
        r'(?<=")[^"]+(?=")',
        r"(?<=>)[^<>]+(?=<)",
        r"[^,;|=:\s](?:[^,;|=:]*[^,;|=:\s])?",
        r"\S+",
    )
]


def scan(pattern: re.Pattern[str], text: str, other: str) -> list[re.Match[str]]:
    """The matches in one side of an example; in a long one, only those near its first change."""
    if len(text) <= _WINDOW:
        return list(pattern.finditer(text))
    start = max(first_change(text, other) - _LEAD_IN, 0)
    end = start + _WINDOW
    return [found for found in pattern.finditer(text, start, end) if found.end() < end or end >= len(text)]


def first_change(text: str, other: str) -> int:
    return Prefix.similarity(text, other)


@lru_cache(maxsize=8)
def segments(before: str, after: str) -> list[Span]:
    """The stretches that a person might convert as one, widest first: the text, its fields, its words."""
    start = first_change(before, after)
    word_start = before.rfind(" ", 0, start) + 1
    end = len(before) - first_change(before[start:][::-1], after[start:][::-1])
    spans = [(0, len(before)), (len(before) - len(before.lstrip()), len(before.rstrip()))]
    spans += [found.span() for pattern in _SEGMENTS for found in scan(pattern, before, after)[:12]]
    spans += [(word_start, len(before)), (start, len(before)), (start, end)]
    return [(start, end) for start, end in dict.fromkeys(spans) if start < end]


def occurrences(part: str, text: str, most: int = 3) -> Iterator[int]:
    place = -1
    while most and (place := text.find(part, place + 1)) >= 0:
        most -= 1
        yield place


def cheapest(edges: Iterable[Edge], before: str, after: str, limit: int) -> Iterator[Edge]:
    """The cheapest guesses that prove true. Rivals for one part of the output make way for other parts."""
    rivals: Counter[Span] = Counter()
    ranked: list[tuple[float, int, Edge]] = []
    for edge in sorted((edge for edge in edges if edge.cost <= _DEAREST), key=lambda edge: edge.cost):
        ranked.append((edge.cost + _RIVAL_COST * rivals[edge[2:4]], len(ranked), edge))
        rivals[edge[2:4]] += 1
    seen: set[tuple[object, ...]] = set()
    for _, _, edge in sorted(ranked)[: 2 * limit]:
        if len(seen) == limit:
            return
        if (
            edge[:5] not in seen
            and edge.edit.run(before[edge.start : edge.end]) == after[edge.out_start : edge.out_end]
        ):
            seen.add(edge[:5])
            yield edge
