"""What a transform would do to the live buffer, worked out no further than is asked."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count, zip_longest
from operator import ne
from typing import NamedTuple

from likewise.editing.baseline import Baseline, result_lines
from likewise.editing.buffer import Run, State
from likewise.editing.document import Splice
from likewise.editing.doubts import Doubts, find_doubts
from likewise.editing.kinds import reorders
from likewise.editing.passages import Passages
from likewise.editing.study import Study
from likewise.transform.transform import Transform

_LINES_COUNTED = 2_000
_FEWEST_CHANGES_FOR_AN_ESTIMATE = 20
_SAMPLES = 3
_LINES_RUN_WHOLE = 10_000
_MARGIN = 200
_LINES_JUDGED = 1_000
_LINES_JUDGED_IN_A_SAMPLE = 120


class LineChange(NamedTuple):
    """`after` is None for a line that goes, and has line feeds for one that splits."""

    line: int
    before: str
    after: str | None

    @classmethod
    def of(cls, site: Splice) -> "LineChange":
        return cls(site.start, "\n".join(site.old), "\n".join(site.new) if site.new else None)


class Tally(NamedTuple):
    changed: int
    unchanged: int
    estimated: bool
    first: Sequence[LineChange]


@dataclass(frozen=True, eq=False)
class Forecast:
    """`transform` is the study's own or one of its alternatives. If it `redoes` a run, no line is done."""

    state: State
    study: Study
    transform: Transform
    baseline: Baseline
    redoes: Run | None = None

    @property
    def origin(self) -> Transform:
        """The transform for other files."""
        return self.study.lesson.given or self.transform

    @cached_property
    def tally(self) -> Tally:
        total, sample = len(self.baseline.lines), self._sample
        changes = self._sampled_changes
        if len(sample) < total and len(changes) < _FEWEST_CHANGES_FOR_AN_ESTIMATE:
            sample = range(total)
            changes = self._changes(sample, self._results)
        elif sample.step > 1:
            first = self.changes_in(self.baseline.scope[: _LINES_COUNTED // 10])
            changed = _rounded(len(changes) * sample.step)
            return Tally(changed, max(total - changed, 0), True, (first or changes)[:_SAMPLES])
        changed = len(changes) if len(sample) == total else _rounded(len(changes) * total // len(sample))
        unchanged = max(total - changed - (0 if self.redoes else len(self._done)), 0)
        return Tally(changed, unchanged, len(sample) < total, changes[:_MARGIN])

    @cached_property
    def samples(self) -> list[LineChange]:
        """The first places that change."""
        first = self.tally.first
        sites = self._sites(first, self.window(range(first[0].line, first[-1].line + 1))) if first else []
        return list(map(LineChange.of, sites[:_SAMPLES]))

    @cached_property
    def doubts_at_a_glance(self) -> Doubts:
        """Quick enough for the hover. Unless the buffer is large, they are those that get marks."""
        sample, total = self._sample, len(self.baseline.lines)
        budget = _LINES_JUDGED if len(sample) == total else _LINES_JUDGED_IN_A_SAMPLE
        found, expected, exact = self.doubts(sample, budget)
        if exact and len(sample) == total:
            return Doubts(found, len(found), True)
        return Doubts(found, _rounded(round(expected * total / len(sample))), False)

    @cached_property
    def doubtful_samples(self) -> list[LineChange]:
        """What becomes of the most telling lines in doubt, which may be nothing."""
        samples = []
        for index in self.doubts_at_a_glance.found[:_SAMPLES]:
            passage = self._passage_at(index)
            lines = range(self.baseline.places[passage.start], self.baseline.places[passage[-1]] + 1)
            text = "\n".join(self.state.document.lines[lines.start : lines.stop])
            sites = self._sites(self.changes_in(lines), self.window(lines))
            samples.append(LineChange.of(sites[0]) if sites else LineChange(lines.start, text, text))
        return samples

    def _passage_at(self, index: int) -> range:
        """In a large buffer, finding out would take a run over all of it."""
        if self.transform.program.linewise or len(self.baseline.lines) > _LINES_RUN_WHOLE:
            return range(index, index + 1)
        return self._passages.at(index)

    def changes_in(self, lines: range) -> list[LineChange]:
        indices = self.baseline.indices(lines)
        start, passages = self.window(lines)
        return self._changes(indices, passages.results[indices.start - start : indices.stop - start])

    def window(self, lines: range) -> tuple[int, Passages]:
        """The results for these live lines and for as many more as they depend on, from an index on."""
        indices, program, all_lines = (
            self.baseline.indices(lines),
            self.transform.program,
            self.baseline.lines,
        )
        if not program.movable or (not program.linewise and len(all_lines) <= _LINES_RUN_WHOLE):
            return 0, self._passages
        margin = 0 if program.linewise else _MARGIN
        start = max(indices.start - margin, 0)
        part = all_lines[start : indices.stop + margin]
        return start, Passages(program, part, program.results(part))

    @cached_property
    def sites(self) -> list[Splice]:
        """Every change, in the smallest pieces that can be made one without another."""
        return self._sites(self._changes(range(len(self.baseline.lines)), self._results), (0, self._passages))

    @cached_property
    def long_passages(self) -> list[range]:
        """The baseline's lines that matches of several lines take."""
        if self.transform.program.linewise or not self._passages.may_be_long:
            return []
        changed = compress(count(), map(ne, self.baseline.lines, self._results))
        return [passage for passage in self._passages.around(changed) if len(passage) > 1]

    def _sites(self, changes: Sequence[LineChange], window: tuple[int, Passages]) -> list[Splice]:
        splices = [
            Splice(line, tuple(old.split("\n")), tuple(result_lines([new]))) for line, old, new in changes
        ]
        (offset, passages), places, live = window, self.baseline.places, self.state.document.lines
        if not passages.may_be_long:
            return splices
        indices = [bisect_left(places, splice.start) - offset for splice in splices]
        sites = []
        for passage in passages.around(indices):
            parts = splices[bisect_left(indices, passage.start) : bisect_left(indices, passage.stop)]
            start, stop = (
                places[offset + passage.start],
                max(places[offset + passage.stop - 1] + 1, parts[-1].stop),
            )
            new = live[start:stop]
            for part in reversed(parts):
                new[part.start - start : part.stop - start] = part.new
            sites.append(Splice(start, tuple(live[start:stop]), tuple(new)))
        return sites

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self.transform.program, self.baseline.lines, self._results)

    def sparing(self, sites: Iterable[Splice]) -> "Forecast":
        """The same, but that these places stay as they are."""
        lesson, live = self.study.lesson, self.state.document.lines
        held = lesson.held.union(*(range(site.start, site.stop) for site in sites))
        baseline = Baseline.of(live, self.baseline.scope, held, self.baseline.reverted.values())
        return replace(self, study=replace(self.study, lesson=replace(lesson, held=held)), baseline=baseline)

    def first_difference(self, other: "Forecast") -> LineChange | None:
        """What becomes of the first sampled line that another reading treats differently."""
        live = self.state.document.lines
        ours, theirs = (
            {change.line: change for change in reading._sampled_changes} for reading in (self, other)
        )
        differing = (line for line in ours.keys() | theirs.keys() if ours.get(line) != theirs.get(line))
        line = min(differing, default=None)
        return None if line is None else ours.get(line, LineChange(line, live[line], live[line]))

    def doubts(self, indices: range, budget: int = _LINES_JUDGED) -> Doubts:
        """Which of these lines of the baseline the user should check. One stands for its whole passage."""
        lines = self.baseline.lines
        doubts = find_doubts(self.transform, lines[indices.start : indices.stop : indices.step], budget)
        settled = {line for example in self.study.examples for line in example.before}
        found = [
            index
            for index in (indices[number] for number in doubts.found)
            if lines[index] not in settled and (self.redoes or index not in self._done)
        ]
        found = list({self._passage_at(index): index for index in found}.values())
        return Doubts(found, doubts.expected - len(doubts.found) + len(found), doubts.exact)

    @cached_property
    def reorders(self) -> bool:
        return reorders(self.transform.program)

    @cached_property
    def _sample(self) -> range:
        """Lines from all over, or the first ones if a line's result depends on the others."""
        total = len(self.baseline.lines)
        if self.transform.program.linewise:
            return range(0, total, max(-(-total // _LINES_COUNTED), 1))
        return range(min(total, _LINES_COUNTED))

    @cached_property
    def _done(self) -> set[int]:
        """The baseline's lines that have been edited already."""
        reverted = self.baseline.reverted.items()
        return {index for start, edit in reverted for index in range(start, start + len(edit.before))}

    @cached_property
    def _results(self) -> Sequence[str | None]:
        return self._run(self.baseline.lines)

    @cached_property
    def _sampled_changes(self) -> list[LineChange]:
        sample, lines = self._sample, self.baseline.lines
        whole = len(sample) == len(lines)
        return self._changes(
            sample, self._results if whole else self._run(lines[: sample.stop : sample.step])
        )

    def _run(self, lines: Sequence[str]) -> Sequence[str | None]:
        """When lines move, each place gets the line that ends up there."""
        program = self.transform.program
        if not self.reorders:
            return program.results(lines)
        output = program.output(lines)
        if len(output) > len(lines):
            output[len(lines) - 1 :] = ["\n".join(output[len(lines) - 1 :])]
        return [result for result, _ in zip_longest(output, lines)]

    def _changes(self, indices: range, results: Sequence[str | None]) -> list[LineChange]:
        places, live, lines = self.baseline.places, self.state.document.lines, self.baseline.lines
        if self.reorders:
            return [
                LineChange(places[index], live[places[index]], result)
                for index, result in zip(indices, results, strict=True)
                if places[index] < len(live) and result != live[places[index]]
            ]
        changes = []
        for number, (index, result) in enumerate(zip(indices, results, strict=True)):
            edit = self.baseline.reverted.get(index)
            if index not in self._done:
                if result != lines[index]:
                    changes.append(LineChange(places[index], lines[index], result))
            elif edit and edit.after and index + len(edit.before) - 1 in indices:
                made = result_lines(results[number : number + len(edit.before)])
                if tuple(made) != edit.after:
                    after = "\n".join(made) if made else None
                    changes.append(LineChange(edit.start, "\n".join(edit.after), after))
        return changes


def _rounded(count: int) -> int:
    """An estimate keeps two figures."""
    return round(count, 2 - len(str(count)))
