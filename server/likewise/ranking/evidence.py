"""What a line and its result look like beside the examples: the numbers that the line model judges."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.language import engine
from likewise.language.conditions import COMMENT
from likewise.synthesis.alignment import Pair
from likewise.synthesis.line import character_kind, content_of, shape_of
from likewise.synthesis.problem import Hints
from likewise.synthesis.windows import hunks

LONGEST_JUDGED = 400
_WORDS = re.compile(r"\w+")
_PARTS = re.compile(r"[^\W\d_]+|\d+")
_COMMENT = re.compile(COMMENT.pattern.source)
_FIRST = re.compile(r"\s*(\w+|\S?)")


class Look(NamedTuple):
    text: str
    shape: str
    marks: str
    words: frozenset[str]
    parts: frozenset[str]
    pairs: frozenset[str]
    first: str
    kinds: tuple[str, str]
    balance: tuple[int, ...]
    comment: bool


class Change(NamedTuple):
    """How a result differs from its line, in whole words."""

    removed: str
    added: str
    count: int
    neighbours: tuple[str, str, str]
    edges: tuple[bool, bool]
    splits: tuple[bool, bool]


@lru_cache(maxsize=4096)
def look(text: str) -> Look:
    shape = shape_of(text)
    padded, stripped = f"^{shape}$", text.strip()
    first = _FIRST.match(text)
    return Look(
        text,
        shape,
        _WORDS.sub("", text),
        frozenset(_WORDS.findall(text)),
        frozenset(_PARTS.findall(text.lower())),
        frozenset(map(str.__add__, padded, padded[1:])),
        first[1] if first else "",
        (character_kind(stripped[:1]), character_kind(text[-1:])),
        (*(text.count(a) - text.count(b) for a, b in ("()", "[]", "{}")), text.count('"') % 2),
        bool(_COMMENT.match(text)),
    )


def change(line: str, result: str) -> Change:
    found = hunks(line, result)
    start, end = found[0].start, found[-1].end
    head = len(commonprefix([line, result]))
    tail = len(line) - len(commonprefix([line[head:][::-1], result[head:][::-1]]))
    word = _WORDS.findall(line, 0, start)[-1:]
    return Change(
        "\0".join(line[hunk.start : hunk.end] for hunk in found),
        "\0".join(result[hunk.out_start : hunk.out_end] for hunk in found),
        len(found),
        (character_kind(line[start - 1 : start]), character_kind(line[end : end + 1]), "".join(word)),
        (not line[:start].strip(), end == len(line)),
        (
            line[head - 1 : head + 1].isalnum() and 0 < head < len(line),
            line[tail - 1 : tail + 1].isalnum() and tail < len(line),
        ),
    )


def _share(wanted: frozenset[str], found: frozenset[str] | str) -> float:
    """The part of the wanted texts that is found, from -1 to 1; 0 if none is wanted."""
    return 2 * sum(text in found for text in wanted) / len(wanted) - 1 if wanted else 0


def _ratio(first: float, second: float) -> float:
    return max(-2, min(2, math.log((first + 1) / (second + 1))))


class Exemplar:
    """A changed or deleted example line."""

    def __init__(self, before: str, after: str | None, hints: Hints) -> None:
        self.before, self.after = look(before[:LONGEST_JUDGED]), look((after or "")[:LONGEST_JUDGED])
        self.deletes = after is None
        old, new = self.before, self.after
        self.change = change(old.text + "\0" * (old.text == new.text), new.text)
        self.lost, self.gained = old.words - new.words, new.words - old.words
        self.lost_marks = frozenset(m for m in old.marks if old.marks.count(m) > new.marks.count(m))
        self.gained_marks = frozenset(m for m in new.marks if old.marks.count(m) < new.marks.count(m))
        self.novel = len(new.parts - old.parts)
        self.literals = frozenset(text for text in hints.literals if text in before)
        self.other_literals = frozenset(hints.literals) - self.literals
        self.facts = [
            self.deletes,
            similarity(old.text, new.text),
            similarity(old.shape, new.shape),
            new.text in old.text,
            not self.change.removed.strip("\0"),
            not self.change.added.strip("\0"),
            min(self.change.count, 4) / 4,
            min(len(self.lost), 4) / 4,
            min(len(self.gained), 4) / 4,
            min(len(old.words), 12) / 12,
            old.comment,
            *self.change.edges,
        ]

    def of_line(self, line: Look) -> list[float]:
        old, new = self.before, self.after
        return [
            similarity(line.text, old.text),
            similarity(line.shape, old.shape),
            line.shape == old.shape,
            similarity(line.marks, old.marks),
            similarity(line.text, new.text),
            similarity(line.shape, new.shape),
            line.shape == new.shape,
            similarity(line.marks, new.marks),
            not line.text.strip(),
            line.comment,
            line.first == old.first,
            line.kinds[0] == old.kinds[0],
            line.kinds[1] == old.kinds[1],
            line.kinds[1] == new.kinds[1],
            ("0" in line.shape) - ("0" in old.shape),
            _ratio(len(line.text), len(old.text)),
            _share(self.lost, line.words),
            _share(self.lost, line.text),
            _share(self.lost_marks, line.marks),
            _share(self.gained, line.words),
            _share(self.gained_marks, line.marks),
            _share(old.words & new.words, line.words),
            _share(frozenset(self.change.neighbours[2:]) - {""}, line.words),
            _share(frozenset(self.change.removed.split("\0")) - {""}, line.text),
            _share(frozenset(self.change.added.split("\0")) - {""}, line.text),
            _share(self.literals, line.text),
            _share(self.other_literals, line.text),
        ]

    def of_result(self, line: Look, result: Look) -> list[float]:
        old, new, shown = self.before, self.after, self.change
        made = change(line.text, result.text)
        return [
            not result.text.strip(),
            similarity(result.text, new.text),
            similarity(result.shape, new.shape),
            result.shape == new.shape,
            similarity(result.marks, new.marks),
            content_of(result.text) == content_of(new.text),
            _ratio(len(result.text), len(new.text)),
            similarity(line.text, result.text),
            similarity(made.removed, shown.removed),
            similarity(shape_of(made.removed), shape_of(shown.removed)),
            similarity(made.added, shown.added),
            similarity(shape_of(made.added), shape_of(shown.added)),
            set(made.removed.split("\0")) == set(shown.removed.split("\0")),
            set(made.added.split("\0")) == set(shown.added.split("\0")),
            _ratio(made.count, shown.count),
            *(mine == theirs for mine, theirs in zip(made.neighbours, shown.neighbours, strict=True)),
            *(mine - theirs for mine, theirs in zip(made.edges, shown.edges, strict=True)),
            *(mine - theirs for mine, theirs in zip(made.splits, shown.splits, strict=True)),
            result.balance not in (line.balance, new.balance),
            min(len(result.pairs - line.pairs - new.pairs), 3) / 3,
            min(len(result.pairs - new.pairs), 6) / 6,
            min(len(new.pairs - result.pairs), 6) / 6,
            min(len(result.pairs & (old.pairs - new.pairs)), 3) / 3,
            _ratio(len(result.parts - line.parts), self.novel),
            _ratio(len(result.words), len(new.words)) - _ratio(len(line.words), len(old.words)),
            _ratio(len(result.words), len(new.words)),
            _share(self.lost, result.words),
            _share(self.lost_marks - frozenset(new.marks), result.marks),
            result.kinds[0] == new.kinds[0],
            result.kinds[1] == new.kinds[1],
            result.text[:1].isspace()
            - line.text[:1].isspace()
            - new.text[:1].isspace()
            + old.text[:1].isspace(),
            "  " in result.text.strip() and "  " not in line.text.strip() and "  " not in new.text.strip(),
        ]


_RESULT_NUMBERS = 36


@dataclass(frozen=True)
class Evidence:
    """`pairs` are the example lines, of which at least one changes, and `sample` their context."""

    pairs: tuple[Pair, ...]
    sample: tuple[str, ...]
    hints: Hints

    def rows(self, lines: Sequence[str], cases: Sequence[tuple[int, str | None]]) -> list[list[float]]:
        """The numbers for each case: the index of a line, and a result for it."""
        lines = [line[:LONGEST_JUDGED] for line in lines]
        asked = self._asked(lines)
        described = [
            self._describe(look(line), *verdicts) for line, *verdicts in zip(lines, *asked, strict=True)
        ]
        rows = []
        for index, result in cases:
            exemplar, numbers = described[index]
            line = lines[index]
            if result is None or result[:LONGEST_JUDGED] == line:
                rows.append([*numbers, result is None, result is not None, *[0.0] * _RESULT_NUMBERS])
            else:
                rows.append([*numbers, 0, 0, *exemplar.of_result(look(line), look(result[:LONGEST_JUDGED]))])
        return rows

    @cached_property
    def _exemplars(self) -> list[Exemplar]:
        return [Exemplar(before, after, self.hints) for before, after in self.pairs if before != after][:8]

    @cached_property
    def _usual(self) -> list[float]:
        """How like the example the lines of this text tend to be."""
        first = self._exemplars[0]
        looks = [look(line) for line in self.sample if line != first.before.text] or [first.before]
        return [
            sum(similarity(line.shape, first.before.shape) for line in looks) / len(looks),
            sum(_share(first.lost, line.words) for line in looks) / len(looks),
            sum(_share(first.lost_marks, line.marks) for line in looks) / len(looks),
            min(len(looks), 24) / 24,
        ]

    def _describe(self, line: Look, condition: float, target: float) -> tuple[Exemplar, list[float]]:
        exemplar = max(self._exemplars, key=lambda other: similarity(line.shape, other.before.shape))
        spared = [
            similarity(line.shape, shape_of(before)) for before, after in self.pairs[:20] if before == after
        ]
        known = [condition, target, max(spared, default=0), len(self._exemplars) > 1]
        return exemplar, [*exemplar.facts, *self._usual, *known, *exemplar.of_line(line)]

    def _asked(self, lines: Sequence[str]) -> tuple[list[float], list[float]]:
        """Whether each line stands as the example does to the instruction's condition, and to its target."""
        texts = [self._exemplars[0].before.text, *lines]
        conditions = [condition for condition in self.hints.conditions[:2] if condition.local]
        by_condition = conditions[0].select(texts) if conditions else None
        by_target = engine.matching(self.hints.targets[0].source, texts) if self.hints.targets else None
        condition, target = (
            [2.0 * (verdict == picked[0]) - 1 for verdict in picked[1:]] if picked else [0.0] * len(lines)
            for picked in (by_condition, by_target)
        )
        return condition, target
