"""Finds the numbers in one side of an example."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from likewise.language.conversions.numerals import (
    SIGN,
    Numeral,
    read_numeral,
)
from likewise.language.conversions.scanning import first_change, scan
from likewise.language.patterns import Pattern

DIGITS = Pattern(r"\d+", "a run of digits")
_PLAIN = Pattern(rf"{SIGN}\d+(?:\.\d+)?", "a number")
_UNSIGNED = Pattern(r"\d+(?:\.\d+)?", "an unsigned number")
_GROUPED = Pattern(rf"{SIGN}\d+(?:,\d{{3}})*(?:\.\d+)?", "a number")
_COMMA = Pattern(rf"{SIGN}\d+(?:\.\d{{3}})*(?:,\d+)?", "a number with a decimal comma")
_SPACED = Pattern(rf"{SIGN}\d+(?:[ '’_\xa0]\d{{3}})*(?:[.,]\d+)?", "a number")
CLUSTER = re.compile(
    r"(?:(?<![\w)])[-+])?[0-9]+(?:[.,][0-9]+|(?<![0-9]{4})[ '’_\xa0\u202f][0-9]{3}(?![0-9]))*"
)
_BASE_PREFIX = re.compile(r"0[xX][\da-fA-F]")
_SIMPLE = re.compile(r"[-+]?\d+(?:\.\d+)?")
_FIELD = re.compile(r"[-+]?[\d.]+")
_RUN = re.compile(r"\d+")
_MOST_NUMBERS = 10


class Found(NamedTuple):
    """A number in a text. `cost` says how odd it is to cut it out so."""

    start: int
    end: int
    text: str
    numeral: Numeral
    reads: Pattern
    cost: float


@lru_cache(maxsize=8)
def numbers_in(text: str, other: str) -> list[Found]:
    """Every way to cut out a number, for the numbers from about the first change on."""
    clusters = [found for found in scan(CLUSTER, text, other) if not _BASE_PREFIX.match(text, found.start())]
    if len(clusters) > _MOST_NUMBERS:
        unchanged = sum(cluster.end() < first_change(text, other) for cluster in clusters)
        clusters = clusters[min(unchanged, len(clusters) - _MOST_NUMBERS) :][:_MOST_NUMBERS]
    found = [
        Found(start, end, text[start:end], numeral, reads, cost)
        for cluster in clusters
        for start, end, point, reads, cost in _cuts(cluster)
        if (numeral := read_numeral(text[start:end], point))
    ]
    return found[: 3 * _MOST_NUMBERS]


def _cuts(cluster: re.Match[str]) -> Iterator[tuple[int, int, str, Pattern, float]]:
    text, (start, end) = cluster.string, cluster.span()
    parts_cost = 0.0
    if not _SIMPLE.fullmatch(cluster[0]):
        for point in ".,":
            whole = read_numeral(cluster[0], point)
            if whole and whole.point == point and (point == "." or whole.decimals or whole.grouping == "."):
                spaced = whole.grouping not in ",."
                reads = _SPACED if spaced else _GROUPED if point == "." else _COMMA
                odd = point == "," and (
                    whole.decimals == 3 or (not whole.grouping and text.count(",") > 1 and ";" not in text)
                )
                yield start, end, point, reads, 1.0 if odd else 0.4 if whole.grouping == " " else 0.0
                parts_cost = max(parts_cost, 0.0 if odd or point == "," or spaced else 1.0)
    for field in _FIELD.finditer(text, start, end):
        if field[0].count(".") > 1:
            yield from ((*run.span(), ".", DIGITS, parts_cost) for run in _RUN.finditer(text, *field.span()))
            continue
        yield *field.span(), ".", _PLAIN, parts_cost
        if field[0][0] in "+-":
            yield field.start() + 1, field.end(), ".", _UNSIGNED, parts_cost + 0.6
