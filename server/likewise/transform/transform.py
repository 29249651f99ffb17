"""A learned rule, as users of the library see it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from likewise.errors import ExportError
from likewise.language.lines import lines_of
from likewise.language.lowering import lower
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading
from likewise.synthesis.sample import spread
from likewise.transform import bulk

Dialect = Literal["perl", "python", "sed", "vim", "vscode"]
_LONGEST_JUDGED = 10_000
_LINES_WATCHED = 300
_NARROWED = "This takes plain words where the rule takes any balanced text, so check it on other files."
_SURE = 0.7


@dataclass(frozen=True)
class Transform:
    """`notes` are sentences for the user, such as that the example contradicts the instruction.

    `asked` says that the rule came from the user's language model, and `unheeded` has the clauses of the
    instruction that seem to matter and that the rule does not follow.
    """

    belief: Belief
    notes: tuple[str, ...] = ()
    asked: bool = False
    unheeded: tuple[str, ...] = ()

    @classmethod
    def of(cls, program: Program) -> "Transform":
        return cls(Belief((Reading(program),)))

    @classmethod
    def reusing(cls, program: Program, context: str) -> "Transform":
        """A saved rule on a new text, where it doubts the lines that are unlike its other edits."""
        return cls(Belief.watchful(program.settled(context), spread(context)[:_LINES_WATCHED]))

    @property
    def program(self) -> Program:
        return self.belief.readings[0].program

    @property
    def rule(self) -> str:
        """The rule in the notation, a step a line. Given as an instruction, it does the same."""
        from likewise.language.notation.printing import printed

        return printed(self.program)

    @property
    def recipe(self) -> str | None:
        """The name of the recipe that the rule comes from."""
        return self.belief.readings[0].recipe or None

    @property
    def sure(self) -> bool:
        """False where the rule is a guess, as a model's always is."""
        return self.probability >= _SURE and not self.asked and not self.unheeded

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
        return sorted(self.doubts(text))

    def doubts(self, text: str) -> list[int]:
        """The same, beginning with the line whose correction would settle most."""
        lines = lines_of(bulk.checked_text(text, "The text"))
        too_long = [number for number, line in enumerate(lines) if len(line) > _LONGEST_JUDGED]
        for number in too_long:
            lines[number] = ""
        return list(dict.fromkeys([*self.belief.doubtful(lines), *too_long]))

    def explain(self) -> str:
        """The rule in plain English."""
        english = self.program.english()
        return english if self.regex is not None else f"{english} No single regex does this."

    def export(self, dialect: Dialect, context: str = "") -> str:
        """The rule for another tool. Raises ExportError if the tool would do otherwise, as on `context`.

        If the tool can't match a learned rule's balanced holes, they take plain words, if that does the same.
        """
        from likewise.transform.exports import export
        from likewise.transform.tidying import narrowed

        try:
            return export(self.program, dialect, bulk.checked_text(context, "The context"))
        except ExportError:
            if evidence := self.belief.evidence:
                known = [*(before for before, _ in evidence.pairs), *evidence.sample, *lines_of(context)]
                for program in narrowed(self.program, known):
                    with suppress(ExportError):
                        return export(program, dialect, context, _NARROWED)
            raise

    @cached_property
    def _lowered(self) -> tuple[str, str] | tuple[None, None]:
        return lower(self.program) or (None, None)
