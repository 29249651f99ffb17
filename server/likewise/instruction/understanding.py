"""All that is made of an instruction. Importing this does not load the grammar."""

from dataclasses import dataclass, field
from typing import NamedTuple

from likewise.errors import NotUnderstoodError
from likewise.language.english import series
from likewise.language.node import Step
from likewise.language.program import Program
from likewise.synthesis.problem import Hints

_NEAR_TIE = 1.0
_STRAINED, _STRAIN_PER_STEP = 1.9, 0.5
"""A reading that costs more than these allow is more often wrong than right."""


class Plan(NamedTuple):
    """`unexplained` holds the phrases that carry meaning and that the program does not account for.

    `actions` names the action of each phrase.
    """

    program: Program
    cost: float
    unexplained: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()


class Word(NamedTuple):
    """It is `literal` if it is quoted or looks like code. `features` describe where it stands."""

    text: str
    clause: int
    literal: bool
    features: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Understanding:
    """`words` are lower-case lemmas, with quotations left out; `features` place them in the parse tree.

    `unknown` are the words that mean nothing to Likewise, and `said` all of them, with the punctuation.
    `further` has the steps of the later clauses that are understood by themselves.
    It `is_order` if it begins with a verb that changes text.
    """

    text: str = ""
    words: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hints: Hints = field(default_factory=Hints)
    plans: tuple[Plan, ...] = ()
    unknown: tuple[str, ...] = ()
    said: tuple[Word, ...] = ()
    further: tuple[Step, ...] = ()
    is_order: bool = False


def sole_plan(understanding: Understanding) -> Program:
    """The program to run when there is no example: the best reading, if it explains every word."""
    found = understanding.plans
    for plan in found:
        if understanding.text in plan.unexplained:
            break
        ceiling = min(found[0].cost + _NEAR_TIE, _STRAINED + _STRAIN_PER_STEP * len(plan.actions))
        if not plan.unexplained and plan.cost < ceiling:
            return plan.program
    parts = (found[0].unexplained if found else ()) or (understanding.text,)
    unknown = [word for word in understanding.unknown if any(word in part.split() for part in parts)]
    named = [part if part.startswith('"') else f'"{part}"' for part in dict.fromkeys(unknown or parts)]
    raise NotUnderstoodError(
        f"Did not understand {' '.join(series(named).split())}. "
        "Edit one line as an example, or say it in other words."
    )
