"""Which lines the user should check."""

from collections.abc import Sequence
from dataclasses import dataclass

from likewise.language.program import Program


@dataclass(frozen=True, slots=True)
class Reading:
    """A program, and the probability that what it does to the context is what the user meant."""

    program: Program
    probability: float = 1.0


@dataclass(frozen=True, slots=True)
class Belief:
    """Readings that differ on the context, best first, and the example lines that they obey."""

    readings: tuple[Reading, ...]
    examples: tuple[tuple[str, str | None], ...] = ()

    def doubtful(self, lines: Sequence[str]) -> list[int]:
        return [number for number, line in enumerate(lines) if self.readings[0].program.doubts(line)]
