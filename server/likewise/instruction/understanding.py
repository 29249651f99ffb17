"""All that is made of an instruction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from likewise.language.program import Program
from likewise.synthesis.problem import Hints


class Plan(NamedTuple):
    """`unexplained` holds the phrases that carry meaning and that the program does not account for."""

    program: Program
    cost: float
    unexplained: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Understanding:
    """`words` are lower-case lemmas, with quotations left out; `features` place them in the parse tree."""

    text: str = ""
    words: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hints: Hints = field(default_factory=Hints)
    plans: tuple[Plan, ...] = ()


def understand(text: str, lines: Sequence[str], saved: Mapping[str, Program]) -> Understanding:
    """Reads an instruction that is meant for `lines`, a sample of the buffer. Plans come cheapest first."""
    return Understanding(text, tuple(text.lower().split()))
