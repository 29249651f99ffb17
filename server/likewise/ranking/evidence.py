"""What a line and its result look like beside the examples: the numbers that the line model judges."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from os.path import commonprefix

from rapidfuzz.distance.Indel import normalized_similarity as similarity
from rapidfuzz.fuzz import partial_ratio

from likewise.language import engine
from likewise.ranking.looks import Change, Look, Site, change, look
from likewise.synthesis.alignment import Pair
from likewise.synthesis.line import boundaries, content_of, shape_of
from likewise.synthesis.problem import Hints

LONGEST_JUDGED = 400
LIKENESS = slice(0, 4)
"""The numbers that say how like the example a line is."""
_PLAIN_WORD = re.compile(r"[^\W\d_]{3,}")


def _share(wanted: frozenset[str], found: frozenset[str] | str) -> float:
    """The part of the wanted texts that is found, from -1 to 1; 0 if none is wanted."""
    return 2 * sum(text in found for text in wanted) / len(wanted) - 1 if wanted else 0


def _ratio(first: float, second: float) -> float:
    return max(-2, min(2, math.log((first + 1) / (second + 1))))


class Exemplar:
    """A changed or deleted example line."""

    def __init__(self, before: str, after: str | None, hints: Hints, instruction: str) -> None:
        self.before, self.after = look(before[:LONGEST_JUDGED]), look((after or "")[:LONGEST_JUDGED])
        self.deletes = after is None
        old, new = self.before, self.after
        self.change = change(old, new.text + "\0" * (old.text == new.text))
        first = self.change.sites[0]
        self.spot = first.left[-5:] + first.removed[:20] + first.right[:5]
        self.done = first.left[-3:] + first.added[:20] + first.right[:3]
        self.removed = frozenset(site.removed for site in self.change.sites if site.removed.strip())
        self.added = frozenset(site.added for site in self.change.sites if site.added.strip())
        stems = {word[:4] for word in _PLAIN_WORD.findall(instruction.lower())}
        stems |= {stem.removesuffix("s") for stem in stems}
        self.said = frozenset(part for part in old.parts if part[:4] in stems)
        self.lost, self.gained = old.words - new.words, new.words - old.words
        self.lost_marks = frozenset(m for m in old.marks if old.marks.count(m) > new.marks.count(m))
        self.gained_marks = frozenset(m for m in new.marks if old.marks.count(m) < new.marks.count(m))
        self.dropped = old.parts - new.parts
        self.removed_marks, self.added_marks = _removed_marks(old, new), _removed_marks(new, old)
        self.novel = len(new.parts - old.parts)
        self.spot_left = partial_ratio(self.spot, new.text) / 100
        self.literals = frozenset(text for text in hints.literals if text in before)
        self.other_literals = frozenset(hints.literals) - self.literals
        self.facts = [
            self.deletes,
            similarity(old.text, new.text),
            similarity(old.shape, new.shape),
            new.text in old.text,
            not self.change.removed.strip("\0"),
            not self.change.added.strip("\0"),
            min(len(self.change.sites), 4) / 4,
            min(len(self.lost), 4) / 4,
            min(len(self.gained), 4) / 4,
            min(len(old.words), 12) / 12,
            old.comment,
            *self.change.edges,
            first.quoted,
            min(len(first.removed), 12) / 12,
            any(mark in old.text for mark in "(={;"),
            bool(instruction),
            bool(self.said & self.after.parts),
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
            *(_share(frozenset([word]) - {""}, line.words) for word in self.change.sites[0].words),
            _share(self.removed, line.text),
            _share(self.removed, line.code),
            _share(self.added, line.text),
            _share(self.said, line.parts),
            partial_ratio(self.spot, line.text) / 100,
            partial_ratio(self.done, line.text) / 100,
            self.done in line.text,
            min(len(commonprefix([line.text.lstrip(), old.text.lstrip()])), 10) / 10,
            min(len(commonprefix([line.text.lstrip(), new.text.lstrip()])), 10) / 10,
            min(len(commonprefix([line.text[::-1], old.text[::-1]])), 6) / 6,
            min(len(commonprefix([line.text[::-1], new.text[::-1]])), 6) / 6,
            line.text[:1].isspace() == old.text[:1].isspace(),
            content_of(line.text) == content_of(old.text),
            _share(self.literals, line.text),
            _share(self.other_literals, line.text),
        ]

    def of_result(self, line: Look, result: Look) -> list[float]:
        old, new, shown = self.before, self.after, self.change
        made = change(line, result.text)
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
            _ratio(len(made.sites), len(shown.sites)),
            *_site_numbers(made, shown),
            partial_ratio(self.spot, result.text) / 100 - self.spot_left,
            partial_ratio(self.done, result.text) / 100,
            _share(self.removed, result.code) - _share(self.removed, new.code),
            any(text + text in result.text and text + text not in line.text for text in self.added),
            _ratio(sum(map(result.text.count, self.added)), sum(map(new.text.count, self.added))),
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
            min(len((old.parts & new.parts & result.parts) - line.parts), 2),
            min(len((line.parts - result.parts) - self.dropped), 3) / 3 - min(len(self.dropped), 3) / 3,
            similarity(_removed_marks(line, result), self.removed_marks),
            similarity(_removed_marks(result, line), self.added_marks),
            result.text.endswith(2 * new.text[-1:]) and not line.text.endswith(2 * new.text[-1:]),
            _share(self.lost_marks - frozenset(new.marks), result.marks),
            result.kinds[0] == new.kinds[0],
            result.kinds[1] == new.kinds[1],
            result.text[:1].isspace()
            - line.text[:1].isspace()
            - new.text[:1].isspace()
            + old.text[:1].isspace(),
            "  " in result.text.strip() and "  " not in line.text.strip() and "  " not in new.text.strip(),
        ]


def _site_numbers(made: Change, shown: Change) -> list[float]:
    """How well each changed place matches its likest in the example: the worst and the mean."""
    rows = []
    for site in made.sites:
        model = shown.sites[0] if len(shown.sites) == 1 else max(shown.sites, key=partial(_affinity, site))
        rows.append(
            (
                site.neighbours[0] == model.neighbours[0],
                site.neighbours[1] == model.neighbours[1],
                site.words[0] == model.words[0],
                site.words[1] == model.words[1],
                similarity(site.left, model.left),
                similarity(site.right, model.right),
                similarity(site.removed, model.removed),
                similarity(site.added, model.added),
                site.quoted == model.quoted,
                site.commented == model.commented,
                site.depth == model.depth,
                not _is_buried(model.removed, site.removed),
                model.removed == site.removed or model.removed.lower() not in site.removed.lower(),
            )
        )
    columns = list(zip(*rows, strict=True))
    depths = [site.depth - made.sites[0].depth for site in made.sites]
    same_nesting = set(depths) == {site.depth - shown.sites[0].depth for site in shown.sites}
    return [*map(min, columns), *(sum(column) / len(rows) for column in columns[:6]), same_nesting]


def _affinity(site: Site, model: Site) -> float:
    return similarity(site.removed, model.removed) + similarity(site.added, model.added)


def _removed_marks(old: Look, new: Look) -> str:
    """The punctuation and spaces that one text has more of than the other."""
    return "".join(mark * (old.marks.count(mark) - new.marks.count(mark)) for mark in sorted(set(old.marks)))


def _is_buried(word: str, text: str) -> bool:
    """As "count" is in "discount", though not in "max_count"."""
    start = text.find(word) if word.isalpha() and word != text else -1
    return start >= 0 and not {start, start + len(word)} <= boundaries(text)


_RESULT_NUMBERS = 63


@dataclass(frozen=True)
class Evidence:
    """`pairs` are the example lines, of which at least one changes, and `sample` their context."""

    pairs: tuple[Pair, ...]
    sample: tuple[str, ...]
    hints: Hints
    instruction: str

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
        return [
            Exemplar(before, after, self.hints, self.instruction)
            for before, after in self.pairs
            if before != after
        ][:8]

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
            sum(line.kinds == first.before.kinds for line in looks) / len(looks),
            sum(line.first == first.before.first for line in looks) / len(looks),
        ]

    def _describe(self, line: Look, condition: float, target: float) -> tuple[Exemplar, list[float]]:
        exemplar = max(self._exemplars, key=lambda other: similarity(line.shape, other.before.shape))
        spared = [
            similarity(line.shape, shape_of(before)) for before, after in self.pairs[:20] if before == after
        ]
        known = [condition, target, max(spared, default=0), len(self._exemplars) > 1]
        return exemplar, [*exemplar.of_line(line), *exemplar.facts, *self._usual, *known]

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
