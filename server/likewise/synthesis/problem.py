"""What a search is given, and what it returns."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from likewise.language.lexer import SyntaxName
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.synthesis.mentions import Mention


class Example(NamedTuple):
    """Lines without their ends. An empty `after` deletes them."""

    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Hints:
    """The parts of an instruction that were understood, likeliest first. The example fills the rest.

    `literals` are the texts that it mentions: quoted, code-like, or named as in "a comma". `tokens` are
    names from the table of token types. `numbers` are its cardinals and `places` its ordinals (last is -1).
    `conditions` pick lines, `targets` pick spans (no capture groups), and `edits` apply to a span or a line.
    """

    literals: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()
    targets: tuple[Pattern, ...] = ()
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    """`sample` is a small, varied choice of the context's lines, in order.

    `scene` is those lines with the others that a match in them may span, or that make them a comment.
    `present` is the rule that was learned from all the examples but the last.
    """

    examples: tuple[Example, ...]
    sample: tuple[str, ...]
    context: str
    hints: Hints
    scene: tuple[str, ...] = ()
    syntax: SyntaxName = "unknown"
    mentions: tuple[Mention, ...] = ()
    present: Program | None = None

    def after(self, program: Program) -> "Problem":
        """What is left to do once the program has run."""
        examples = tuple(Example(tuple(program.output(before)), after) for before, after in self.examples)
        scene, sample = (tuple(program.output(lines)) for lines in (self.scene, self.sample))
        return replace(self, examples=examples, scene=scene, sample=sample)


class Candidate(NamedTuple):
    """`cost` is in nats: about 0 for the plainest program of its `family`, which names its source.

    `features` name the choices that the search made, for ranking to learn from. `name` is a recipe's.
    """

    program: Program
    cost: float
    family: str
    features: tuple[str, ...] = ()
    name: str = ""
