"""Looks for doubtful lines at a bounded cost, since judging a line takes far longer than changing it."""

import string
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from likewise.editing.passages import Passages
from likewise.language.engine import chunk_of
from likewise.transform.transform import Transform

_RIVALS = 2
_MOST_LINES_FOR_RIVALS = 10_000
_WITHOUT_WORDS = str.maketrans("", "", string.ascii_letters + string.digits)
_Kinds = list[list[int]]


class Doubts(NamedTuple):
    """`found` are indices of lines, the most telling first. `expected` is how many, were all lines judged."""

    found: list[int]
    expected: float
    exact: bool


def find_doubts(transform: Transform, lines: Sequence[str], budget: int) -> Doubts:
    """Judges at most `budget` lines, most of them among those that some reading changes."""
    if len(lines) <= budget or not transform.program.movable:
        found = transform.doubts(chunk_of(lines[:budget]))
        return Doubts(found, len(found) * max(len(lines) / budget, 1), len(lines) <= budget)
    results = transform.program.results(lines)
    changing, staying = _kinds(transform, lines, results)
    chosen = _in_turns(changing, max(budget * 3 // 4, budget - sum(map(len, staying))))
    chosen += _in_turns(staying, budget - len(chosen))
    passages = Passages(transform.program, lines, results).around(sorted(chosen))
    # Lines that stay come last, where a quote or a bracket that one opens cannot hide a match.
    changing_first = sorted(passages, key=lambda passage: all(results[i] == lines[i] for i in passage))
    judged = [index for passage in changing_first for index in passage]
    verdicts = dict.fromkeys(judged, False)
    found = [judged[number] for number in transform.doubts(chunk_of([lines[i] for i in judged]))]
    verdicts |= dict.fromkeys(found, True)
    expected = 0.0
    for kind in (*changing, *staying):
        if known := [verdicts[index] for index in kind[:budget] if index in verdicts]:
            expected += len(kind) * sum(known) / len(known)
    return Doubts(found, expected, False)


def _in_turns(kinds: _Kinds, count: int) -> list[int]:
    """One line of each kind, rarest first, then a second of each, and so on."""
    turns = zip_longest(*sorted(kinds, key=len))
    return list(islice((index for turn in turns for index in turn if index is not None), count))


def _kinds(
    transform: Transform, lines: Sequence[str], results: Sequence[str | None]
) -> tuple[_Kinds, _Kinds]:
    """Lines of a kind have the same punctuation, and the likeliest readings treat them alike.

    The kinds that none of those changes come second.
    """
    others = transform.alternatives[:_RIVALS] if len(lines) <= _MOST_LINES_FOR_RIVALS else []
    rivals = [other.program for other in others if other.program.movable]
    agreements = (
        [ours == theirs for ours, theirs in zip(results, texts, strict=True)]
        for texts in (lines, *(rival.results(lines) for rival in rivals))
    )
    skeletons = chunk_of(lines).translate(_WITHOUT_WORDS).split("\n")
    kinds: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, kind in enumerate(zip(skeletons, *agreements, strict=False)):
        kinds[kind].append(index)
    changing = [indices for kind, indices in kinds.items() if not all(kind[1:])]
    return changing, [indices for kind, indices in kinds.items() if all(kind[1:])]
