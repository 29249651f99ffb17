"""Which lines of the text a model gets to see."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

from rapidfuzz import fuzz, process

from likewise.errors import LimitError
from likewise.language.program import Program
from likewise.synthesis.line import WORD_OR_MARK, shapes_of
from likewise.transform.asking.question import Question

MOST_LINES = 60
_TOP = 2
_MOST_ALIKE = 200
_MOST_WORDS = 20
_MOST_COMPARED = 5_000


def telling_first(question: Question, rivals: Sequence[Program]) -> Iterator[int]:
    """The number of every line, once. Those that say most about the rule come first."""
    lines = question.lines
    shapes = shapes_of(lines)
    shown = [place for example in question.examples[:2] for place in islice(question.places(example), 1)]
    sources = (
        _disputed(lines, shapes, rivals),
        *(_varied(alike, lines) for alike in _alike(question)),
        _varied(range(len(lines)), shapes),
    )
    mixed = (number for turn in zip_longest(*sources) for number in turn if number is not None)
    above, below = _reach(question)
    order = chain(
        range(_TOP),
        *(range(place.start - 1, place.stop + 1) for place in shown),
        chain.from_iterable(range(number - above, number + below + 1) for number in mixed),
    )
    return (number for number in dict.fromkeys(order) if 0 <= number < len(lines))


def _reach(question: Question) -> tuple[int, int]:
    """How many neighbours a line needs, above and below, if the edit is of several."""
    longest = max((len(example.before) for example in question.examples), default=1)
    return (0, 0) if longest == 1 else (1, min(longest - 1, 2))


def _disputed(lines: Sequence[str], shapes: Sequence[str], rivals: Sequence[Program]) -> list[int]:
    """Lines that some rival changes, with each way in which they split the rivals taking its turn."""
    numbers = sorted(_varied(range(len(lines)), shapes)[:_MOST_COMPARED])
    columns: list[Sequence[str | None]] = [compared := [lines[number] for number in numbers]]
    for rival in rivals:
        with suppress(LimitError):
            columns.append(rival.results(compared))
    rows = zip(numbers, zip(*columns, strict=True), strict=True)
    splits = {number: split for number, row in rows if any(split := tuple(map(row.index, row)))}
    return _varied(_varied(splits, shapes), splits)


def _alike(question: Question) -> Iterator[list[int]]:
    """The lines most like one that an example changes, and those with the words that it loses."""
    for before, after in question.examples[:2]:
        lost = [line for line in before if line not in after and line.strip()] or list(before)
        matches = process.extract(lost[0], question.lines, scorer=fuzz.ratio, limit=_MOST_ALIKE)
        yield [number for _, _, number in matches]
        kept = set(WORD_OR_MARK.findall("\n".join(after)))
        yield _holding([word for word in WORD_OR_MARK.findall("\n".join(lost)) if word not in kept], question)
    if not question.examples:
        yield _holding(re.findall(r"\w{3,}", question.instruction), question)


def _holding(words: Sequence[str], question: Question) -> list[int]:
    """Lines with any of the words, those with the most and the rarest first."""
    scores: dict[int, float] = {}
    for word in list(dict.fromkeys(words))[:_MOST_WORDS]:
        numbers = [number for number, line in enumerate(question.lines) if word in line]
        for number in numbers:
            scores[number] = scores.get(number, 0) + 1 / len(numbers)
    return sorted(scores, key=lambda number: -scores[number])[:_MOST_ALIKE]


def _varied(numbers: Iterable[int], kinds: Sequence[object] | Mapping[int, object]) -> list[int]:
    """The first of each kind, then the second of each, and so on."""
    groups: dict[object, list[int]] = {}
    for number in numbers:
        groups.setdefault(kinds[number], []).append(number)
    turns = [(turn, number) for group in groups.values() for turn, number in enumerate(group)]
    return [number for _, number in sorted(turns, key=lambda pair: pair[0])]
