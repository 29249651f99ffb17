"""Which lines belong together, where a rule's matches or a table's records may span lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from likewise.editing.baseline import result_lines
from likewise.editing.kinds import reorders
from likewise.editing.records import records_for
from likewise.language.program import Program
from likewise.language.templates.substitution import Substitute

_LONGEST = 40


@dataclass(frozen=True, eq=False)
class Passages:
    """`results` are the program's for these `lines`. A passage is the fewest lines that do the same alone."""

    program: Program
    lines: Sequence[str]
    results: Sequence[str | None]

    @property
    def may_be_long(self) -> bool:
        return _spans_lines(self.program) or bool(self._records)

    def around(self, indices: Iterable[int]) -> Iterator[range]:
        """The passages that hold these lines, which come in order. Those that overlap are one."""
        found: list[range] = []
        for index in indices:
            if not found or index >= found[-1].stop:
                passage = self.at(index)
                while found and found[-1].stop > passage.start:
                    passage = range(min(found.pop().start, passage.start), passage.stop)
                found.append(passage)
        return iter(found)

    def at(self, index: int) -> range:
        if record := self._records.get(index):
            return record
        if not _spans_lines(self.program) or self.results[index] in (self.lines[index], self._singly[index]):
            return range(index, index + 1)
        for length in range(1, _LONGEST):
            for start in range(min(index, len(self.lines) - length), max(index - length, -1), -1):
                part = slice(start, start + length)
                if self.program.output(self.lines[part]) == result_lines(self.results[part]):
                    return range(start, start + length)
        kept = (
            number for number in range(index, len(self.lines)) if self.results[number] == self.lines[number]
        )
        return range(index, next(kept, len(self.lines)))

    @cached_property
    def _records(self) -> dict[int, range]:
        return {} if reorders(self.program) else records_for(self.program, self.lines).spans

    @cached_property
    def _singly(self) -> Sequence[str | None]:
        """What becomes of each line when no match may leave it. Most matches do not."""
        within_lines = self.program.mapped(
            lambda node: replace(node, on_lines=False) if isinstance(node, Substitute) else node
        )
        return within_lines.results(self.lines)


def _spans_lines(program: Program) -> bool:
    return program.movable and not program.linewise
