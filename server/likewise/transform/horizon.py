"""A rule that singles out only the first few lines, such as a header, is line-wise after them."""

from typing import NamedTuple

from likewise.language.conditions import Combination, Matches, Not, all_of, any_of
from likewise.language.node import Condition, Step
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.steps import Each, Keep


class Horizon(NamedTuple):
    """From line `lines` on, `program` is line-wise and does the same."""

    lines: int
    program: Program


def horizon_of(program: Program) -> Horizon | None:
    if program.linewise:
        return Horizon(0, program)
    first, *rest = program.steps
    condition = (
        first.when if isinstance(first, Each) else first.condition if isinstance(first, Keep) else None
    )
    if isinstance(first, Each) and first.edit.spans_lines:
        return None
    if condition is None or not all(step.local for step in rest):
        return None
    places: list[int] = []
    later = _later(condition, places)
    if later is None:
        return None
    return Horizon(max(places), Program((*_steps_for(first, later), *rest)))


def _later(condition: Condition, places: list[int]) -> Condition | bool | None:
    """What the condition comes to past the places that it names, which are added to the list."""
    match condition:
        case _ if condition.local:
            return condition
        case At(named) if named and min(named) > 0:
            places += named
            return False
        case Range(first, last, step) if first > 0 and (last > 0 or (last, step) == (-1, 1)):
            places += (first, last)
            return last < 0
        case Not(inner) if (later := _later(inner, places)) is not None:
            return not later if isinstance(later, bool) else Not(later)
        case Combination(conjunction, conditions):
            parts, decisive = [_later(inner, places) for inner in conditions], conjunction == "or"
            if None in parts:
                return None
            if decisive in parts:
                return decisive
            open_parts = [part for part in parts if isinstance(part, Condition)]
            return (any_of if decisive else all_of)(*open_parts) if open_parts else not decisive
    return None


def _steps_for(step: Step, later: Condition | bool) -> tuple[Step, ...]:
    if isinstance(step, Each):
        if isinstance(later, Condition):
            return (Each(step.edit, later, step.otherwise),)
        edit = step.edit if later else step.otherwise
        return (Each(edit),) if edit else ()
    return () if later is True else (Keep(later or Not(Matches(Pattern("^")))),)
