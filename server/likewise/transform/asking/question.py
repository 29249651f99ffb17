"""What a model is asked about."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from likewise.language.lines import lines_of
from likewise.synthesis.problem import Example
from likewise.synthesis.sample import spread

Model = Callable[[str], str]
"""From a prompt to a reply."""
_MOST_READ = 1 << 20


@dataclass(frozen=True)
class Question:
    examples: tuple[Example, ...]
    instruction: str
    context: str
    path: str | None

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.context) if len(self.context) <= _MOST_READ else spread(self.context)

    def places(self, example: Example) -> Iterator[range]:
        """Wherever the example's unedited lines stand among the lines."""
        before = list(example.before)
        for start, line in enumerate(self.lines):
            if line == before[0] and self.lines[start : start + len(before)] == before:
                yield range(start, start + len(before))
