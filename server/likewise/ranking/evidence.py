"""All that is known about a line and a result for it: the numbers that the line model judges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.language import engine
from likewise.language.program import Program
from likewise.ranking.exemplars import LONGEST_JUDGED, Exemplar, share
from likewise.ranking.looks import Look, look
from likewise.ranking.models import Numbers, Table
from likewise.synthesis.alignment import Pair
from likewise.synthesis.line import shape_of
from likewise.synthesis.mentions import Mention, names_in
from likewise.synthesis.problem import Hints

Case = tuple[int, str | None]
"""The index of a line, and a result for it."""


@dataclass(frozen=True)
class Evidence:
    """`pairs` are the example lines, of which at least one changes, and `sample` their context.

    `present` is the rule whose results the user saw before giving the last example.
    """

    pairs: tuple[Pair, ...]
    sample: tuple[str, ...]
    hints: Hints
    instruction: str
    mentions: tuple[Mention, ...] = ()
    present: Program | None = None

    def table(self, lines: Sequence[str], cases: Sequence[Case]) -> Table:
        seen = self.present.results(lines) if self.present else lines
        looks = [look(line[:LONGEST_JUDGED]) for line in lines]
        exemplars = [max(self._exemplars, key=lambda e: similarity(x.shape, e.before.shape)) for x in looks]
        of_lines = Table.of(list(map(self._of_line, looks, exemplars)))
        fates, results = [], []
        for index, result in cases:
            line, made = looks[index], result and result[:LONGEST_JUDGED]
            is_new = made is not None and made != line.text
            results.append(exemplars[index].of_result(line, look(made or "")) if is_new else {})
            fates.append(
                {
                    "line goes": result is None,
                    "line stays": made == line.text,
                    "result brings a named word": is_new and self._brings(line.text, made or ""),
                    **self._against_seen(line, result == seen[index], seen[index] != lines[index]),
                }
            )
        by_line = of_lines.beside(self._asked([line.text for line in looks]))
        return by_line.take([index for index, _ in cases]).beside(Table.of(fates), Table.of(results))

    @cached_property
    def _exemplars(self) -> list[Exemplar]:
        changed = [(before, after) for before, after in self.pairs if before != after]
        return [Exemplar(before, after, self.hints, self.instruction) for before, after in changed[:8]]

    @cached_property
    def _usual(self) -> Numbers:
        """How like the example the lines of this text tend to be."""
        first = self._exemplars[0]
        old = first.before
        looks = [look(line) for line in self.sample if line != old.text] or [old]
        sums = {
            "lines are shaped like old": sum(similarity(line.shape, old.shape) for line in looks),
            "lines have the lost words": sum(share(first.lost, line.words) for line in looks),
            "lines have the lost marks": sum(share(first.lost_marks, line.marks) for line in looks),
            "lines have the added text": sum(share(first.added, line.text) for line in looks),
            "lines start and end as old": sum(line.kinds == old.kinds for line in looks),
            "lines have old's first word": sum(line.first == old.first for line in looks),
        }
        means = {name: value / len(looks) for name, value in sums.items()}
        return {**means, "lines": len(looks), "examples": len(self._exemplars)}

    def _of_line(self, line: Look, exemplar: Exemplar) -> Numbers:
        spared = (similarity(line.shape, shape_of(old)) for old, new in self.pairs[:20] if old == new)
        found = [mention for mention in self.mentions if mention.spellings]
        held = [mention for mention in found if mention.is_in(line.text)]
        others = [mention.spares for mention in held if not mention.shown]
        shown = sum(mention.shown for mention in found)
        return {
            **exemplar.of_line(line),
            **exemplar.facts,
            **self._usual,
            "line is like one to leave alone": max(spared, default=0),
            "line is named to stay": max(others, default=0),
            "line is named to change": 1 - min(others, default=1),
            "line is named as the example is": 2 * (len(held) - len(others)) / shown - 1 if shown else 0,
        }

    @cached_property
    def _unshown(self) -> list[str]:
        """The instruction's words that no example's result has."""
        shown = " ".join(after or "" for _, after in self.pairs).lower()
        return [text for mention in self.mentions if (text := mention.text.lower()) not in shown]

    def _brings(self, line: str, result: str) -> bool:
        old, new = line.lower(), result.lower()
        return any(text in new and text not in old and text in names_in(new) for text in self._unshown)

    @cached_property
    def _correction(self) -> tuple[Look, bool, bool]:
        """The last example line, whether the present rule changes it, and whether it is right there."""
        before, after = self.pairs[-1]
        (seen,) = self.present.results([before]) if self.present else [before]
        return look(before[:LONGEST_JUDGED]), seen != before, seen == after

    def _against_seen(self, line: Look, is_as_seen: bool, was_changed: bool) -> Numbers:
        """A result that the user saw and kept stands, unless its line is like the corrected one."""
        if self.present is None:
            return {}
        first, (last, last_was_changed, last_was_right) = self._exemplars[0].before, self._correction
        return {
            "result is as seen": 2 * is_as_seen - 1,
            "correction only confirms": last_was_right,
            "correction leaves its line": self.pairs[-1][0] == self.pairs[-1][1],
            "line was changed": was_changed,
            "line fared as the corrected one": was_changed == last_was_changed,
            "line's text is like the corrected one": similarity(line.text, last.text),
            "line's text is nearer the corrected one": similarity(line.text, last.text)
            - similarity(line.text, first.text),
            "line's shape is nearer the corrected one": similarity(line.shape, last.shape)
            - similarity(line.shape, first.shape),
            "line's marks are nearer the corrected one": similarity(line.marks, last.marks)
            - similarity(line.marks, first.marks),
            "line has the corrected one's own parts": share(last.parts - first.parts, line.parts),
            "line has the corrected one's own marks": share(
                frozenset(last.marks) - frozenset(first.marks), line.marks
            ),
        }

    def _asked(self, lines: Sequence[str]) -> Table:
        """Whether each line stands as the example does to the instruction's condition, and to its target."""
        texts = [self._exemplars[0].before.text, *lines]
        conditions = [condition for condition in self.hints.conditions[:2] if condition.local]
        verdicts = {
            "line meets the condition": conditions[0].select(texts) if conditions else None,
            "line has the target": engine.matching(self.hints.targets[0].source, texts)
            if self.hints.targets
            else None,
        }
        return Table.of_columns(
            {
                name: [2 * (verdict == picked[0]) - 1 for verdict in picked[1:]]
                if picked
                else [0] * len(lines)
                for name, picked in verdicts.items()
            }
        )
