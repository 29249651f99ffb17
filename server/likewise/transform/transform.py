"""A learned rule, as users of the library see it."""

from dataclasses import dataclass, replace

from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading


@dataclass(frozen=True)
class Transform:
    """`notes` are sentences for the user, such as that the example contradicts the instruction."""

    belief: Belief
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, program: Program) -> "Transform":
        return cls(Belief((Reading(program),)))

    @property
    def program(self) -> Program:
        return self.belief.readings[0].program

    @property
    def probability(self) -> float:
        """How likely it is that the result on the context is the one that was meant."""
        return self.belief.readings[0].probability

    @property
    def alternatives(self) -> list["Transform"]:
        """Other readings, likeliest first. Each does something else to the context."""
        readings = self.belief.readings
        return [
            Transform(replace(self.belief, readings=(reading, *readings[:index], *readings[index + 1 :])))
            for index, reading in enumerate(readings)
            if index
        ]

    @property
    def regex(self) -> str | None:
        return None

    @property
    def replacement(self) -> str | None:
        return None

    def apply(self, text: str) -> str:
        return "".join(line + "\n" for line in self.program.output(lines_of(text)))

    def doubtful(self, text: str) -> list[int]:
        """The 0-based numbers of the lines that the user should check."""
        return self.belief.doubtful(lines_of(text))

    def explain(self) -> str:
        return self.program.english()
