"""A learned rule, as users of the library see it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from likewise.language.lines import lines_of
from likewise.language.lowering import lower
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading
from likewise.transform import bulk

Dialect = Literal["perl", "python", "sed", "vim", "vscode"]
_LONGEST_JUDGED = 10_000
_SURE = 0.7


@dataclass(frozen=True)
class Transform:
    """`notes` are sentences for the user, such as that the example contradicts the instruction.

    `asked` says that the rule came from the user's language model.
    """

    belief: Belief
    notes: tuple[str, ...] = ()
    asked: bool = False

    @classmethod
    def of(cls, program: Program) -> "Transform":
        return cls(Belief((Reading(program),)))

    @property
    def program(self) -> Program:
        return self.belief.readings[0].program

    @property
    def rule(self) -> str:
        """The rule in the notation, a step a line. Given as an instruction, it does the same."""
        from likewise.language.notation.printing import printed

        return printed(self.program)

    @property
    def sure(self) -> bool:
        """False where the rule is a guess, as a model's always is."""
        return self.probability >= _SURE and not self.asked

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
        """Replacing its every match in each line does what `apply` does. None if no regex can."""
        return self._lowered[0]

    @property
    def replacement(self) -> str | None:
        """Written with `$1`, `${1}`, `${1:/upcase}`, `$$` for a dollar, `\\\\` and `\\n`."""
        return self._lowered[1]

    def for_file(self, path: str | None) -> "Transform":
        """The same transform, told what a comment and a string are in a file of this name."""
        readings = tuple(replace(each, program=each.program.for_file(path)) for each in self.belief.readings)
        return replace(self, belief=replace(self.belief, readings=readings))

    def apply(self, text: str) -> str:
        """The transformed text. Line ends, and all else that the rule does not edit, stay as they were."""
        return bulk.apply(self.program, bulk.checked_text(text, "The text"))

    def doubtful(self, text: str) -> list[int]:
        """The 0-based numbers of the lines that the user should check. Any too long to judge is one."""
        lines = lines_of(bulk.checked_text(text, "The text"))
        too_long = [number for number, line in enumerate(lines) if len(line) > _LONGEST_JUDGED]
        for number in too_long:
            lines[number] = ""
        return sorted({*self.belief.doubtful(lines), *too_long})

    def explain(self) -> str:
        """The rule in plain English."""
        english = self.program.english()
        return english if self.regex is not None else f"{english} No single regex does this."

    def export(self, dialect: Dialect, context: str = "") -> str:
        """The rule for another tool. Raises ExportError if the tool would do otherwise, as on `context`."""
        from likewise.transform.exports import export

        return export(self.program, dialect, bulk.checked_text(context, "The context"))

    @cached_property
    def _lowered(self) -> tuple[str, str] | tuple[None, None]:
        return lower(self.program) or (None, None)
