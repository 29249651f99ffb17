"""The parts of a list's members by which someone might sort or compare them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.language.english import quote
from likewise.language.node import Edit
from likewise.language.patterns import Pattern, escape, none_of
from likewise.language.units import WORDS, Member, fields, matches
from likewise.synthesis.problem import Hints

_DELIMITERS = "\t,;|:=@/"
_MOST_COLUMNS = 12
_LINES_READ = 20


class Key(NamedTuple):
    """No `edit` stands for the whole member."""

    edit: Edit | None
    cost: float
    kind: str


def likely_keys(texts: Sequence[str], hints: Hints) -> Iterator[Key]:
    texts = [text for text in texts[:_LINES_READ] if text.strip()]
    yield Key(None, 0, "whole")
    if not texts:
        return
    marks = delimiters(texts)
    for rank, delimiter in enumerate(marks[:2]):
        counts = [text.count(delimiter) + 1 for text in texts]
        yield from _columns(fields(delimiter), min(counts), hints, 0.3 + 0.4 * rank, "field")
    if (count := sorted(len(text.split()) for text in texts)[len(texts) // 2]) > 1:
        yield from _columns(WORDS, count, hints, 0.4 + 0.5 * bool(marks), "word")
    if any(len(re.findall(r"\d+", text)) > 1 for text in texts):
        yield from _columns(matches("amount"), 2, hints, 0.9, "number")
    for name in hints.tokens[:2]:
        yield Key(Member(matches(name), 1), 0.3, "named token")
    for target in hints.targets[:2]:
        yield Key(Member(Pattern(target.source, "match"), 1), 0.5, "asked")
    for mark in (mark for mark in (" - ", ".") if all(mark in text for text in texts)):
        yield Key(Member(fields(mark), 1), 0.6 + (mark == "."), "field")
        yield Key(Member(fields(mark), -1), 0.8, "field")
    for mark in (mark for mark in '("[' if all(mark in text for text in texts)):
        inside = Pattern(rf"(?<={escape(mark)}){none_of('()[]' + chr(34))}+", f"text after {quote(mark)}")
        yield Key(Member(inside, 1), 1, "enclosed")


def delimiters(texts: Sequence[str]) -> list[str]:
    """Those that most of the texts hold, likeliest first."""
    texts = [text for text in texts[:_LINES_READ] if text.strip()]
    return [mark for mark in _DELIMITERS if 2 * sum(mark in text for text in texts) > len(texts)]


def _columns(units: Pattern, count: int, hints: Hints, cost: float, kind: str) -> Iterator[Key]:
    said = {*hints.places, *hints.numbers}
    for place in (*range(1, min(max(count, 2), _MOST_COLUMNS) + 1), -1):
        likelier_last = kind != "field" and place == count > 1
        price = cost + 0.1 * (place != 1) + 0.3 * likelier_last + 0.2 * (kind == "field" and place == -1)
        name = f"{kind} {'named' if place in said else 'last' if place == -1 else 'nth'}"
        yield Key(Member(units, place), price * (0.2 if place in said else 1), name)
