"""Examples in their place among other lines, which is what a step that carries state depends on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.synthesis.lists.readings import MOST_OF_A_FAMILY, Reading, leading
from likewise.synthesis.problem import Example

_CHARACTERS_ABOVE = 40_000
_CHARACTERS_BELOW = 2_000


class Scene(NamedTuple):
    """`known` says what becomes of some of the lines: None if they go. `from_top`: none above is left out."""

    lines: Sequence[str]
    known: dict[int, str | None]
    from_top: bool = True

    @property
    def complete(self) -> bool:
        return len(self.known) == len(self.lines)

    def changes(self) -> list[tuple[int, str, str]]:
        """The place, the old text and the new text of each line that is edited."""
        return [
            (at, self.lines[at], new)
            for at, new in self.known.items()
            if new not in (None, self.lines[at]) and new is not None
        ]

    def fitting(self, readings: Iterable[Reading]) -> list[Reading]:
        return leading(readings, self._fits, MOST_OF_A_FAMILY)

    def _fits(self, reading: Reading) -> bool:
        results = Program(reading.steps).results(self.lines)
        return all(results[place] == after for place, after in self.known.items())


def block_scene(example: Example) -> Scene:
    """Of an example that has as many lines after as before."""
    return Scene(example.before, dict(enumerate(example.after)))


def placed_scene(examples: Sequence[Example], context: str) -> Scene:
    """One-line examples among the lines around the first of them. Those not found there are left out."""
    first = _offset_of(examples[0].before[0], context)
    start = context.find("\n", first - _CHARACTERS_ABOVE) + 1 if first > _CHARACTERS_ABOVE else 0
    end = context.find("\n", first + _CHARACTERS_BELOW) + 1 or len(context)
    lines = lines_of(context[start : min(end, first + _CHARACTERS_ABOVE)]) if first >= 0 else []
    known: dict[int, str | None] = {}
    for (before,), after in examples:
        places = [place for place, line in enumerate(lines) if line == before and place not in known]
        if places:
            later = [place for place in places if place > max(known, default=-1)]
            known[(later or places)[0]] = "\n".join(after) if after else None
    return Scene(lines, dict(sorted(known.items())), start == 0) if known else _in_a_row(examples)


def _in_a_row(examples: Sequence[Example]) -> Scene:
    afters = ["\n".join(after) if after else None for _, after in examples]
    return Scene([before[0] for before, _ in examples], dict(enumerate(afters)))


def _offset_of(line: str, context: str) -> int:
    if lines_of(context[: len(line) + 2])[:1] == [line]:
        return 0
    for ending in ("\n", "\r\n"):
        if (offset := context.find(f"\n{line}{ending}")) >= 0:
            return offset + 1
    return len(context) - len(line) if context.endswith("\n" + line) else context.find(f"\r{line}\r")
