"""The scope as it was: comments taken out and edits put back, so that no line is transformed twice."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from likewise.editing.revisions import Revision
from likewise.language.program import Program


@dataclass(frozen=True)
class Baseline:
    """`places` holds each line's number in the live buffer. `reverted` edits go by their first index."""

    scope: range
    lines: list[str]
    places: list[int]
    reverted: dict[int, Revision]

    @classmethod
    def of(
        cls, live: Sequence[str], scope: range, held: Collection[int], edits: Iterable[Revision]
    ) -> "Baseline":
        inside = [
            edit
            for edit in edits
            if scope.start <= edit.start
            and edit.stop <= scope.stop
            and not any(number in held for number in range(edit.start, edit.stop))
        ]
        stretches = chain(
            ((edit.start, edit.stop, edit) for edit in inside),
            ((number, number + 1, None) for number in held if number in scope),
            [(scope.stop, scope.stop + 1, None)],
        )
        lines: list[str] = []
        places: list[int] = []
        reverted = {}
        done = scope.start
        for start, stop, edit in sorted(stretches, key=lambda stretch: stretch[:2]):
            if start < done:
                continue
            lines += live[done:start]
            places += range(done, start)
            if edit:
                reverted[len(lines)] = edit
                lines += edit.before
                places += (min(start + index, max(stop - 1, start)) for index in range(len(edit.before)))
            done = stop
        return cls(scope, lines, places, reverted)

    def indices(self, live_lines: range) -> range:
        return range(bisect_left(self.places, live_lines.start), bisect_left(self.places, live_lines.stop))

    def reproduced_by(self, program: Program) -> list[Revision]:
        """The reverted edits that the program makes again."""
        results = program.results(self.lines)
        return [
            edit
            for index, edit in self.reverted.items()
            if tuple(result_lines(results[index : index + len(edit.before)])) == edit.after
        ]


def result_lines(results: Iterable[str | None]) -> list[str]:
    return [line for result in results if result is not None for line in result.split("\n")]
