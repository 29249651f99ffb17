"""A rule that singles out only the first few lines, such as a header, is line-wise after them."""

from collections.abc import Sequence
from typing import NamedTuple

from likewise.language.conditions import Combination, Matches, Not, all_of, any_of
from likewise.language.headers import Headed
from likewise.language.layouts import TOP
from likewise.language.node import Condition, Step
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.records import MARKDOWN
from likewise.language.steps import Each, Keep
from likewise.language.tables import Records, Table


class Horizon(NamedTuple):
    """From line `lines` on, `program` does the same, and needs to see no more than one record at a time."""

    lines: int
    program: Program


def horizon_of(program: Program, top: Sequence[str] | None = None) -> Horizon | None:
    """`top` is the start of the text. Without it, columns stay unnumbered: it only says if there is one."""
    if program.linewise:
        return Horizon(0, program)
    reach, steps = 0, list[Step]()
    for index, step in enumerate(program.steps):
        places: list[int] = []
        later = _later_steps(step, top, places)
        if later is None or (index and top is not None and max(places, default=0) > len(top)):
            return None
        reach, steps = max([reach, *places, TOP * isinstance(step, Table)]), [*steps, *later]
        if top is not None and not all(following.local for following in program.steps[index + 1 :]):
            top = Program((step,)).output(top)
    return Horizon(reach, Program(tuple(steps)))


def _later_steps(step: Step, top: Sequence[str] | None, places: list[int]) -> tuple[Step, ...] | None:
    """What the step comes to past the places that it singles out, which are added to the list."""
    match step:
        case _ if step.local:
            return (step,)
        case Records(delimiter, inner):
            later = _later_steps(inner, top, places)
            return later and tuple(Records(delimiter, one) for one in later)
        case Headed(inner):
            places.append(1)
            numbered = inner if top is None else step.under("".join(top[:1]))
            return _later_steps(numbered, top, places) if numbered else ()
        case Table(has_top=False):
            return (step,)
        case Table(delimiter, inner) if delimiter != MARKDOWN:
            numbered, layout = (inner, None) if top is None else step.fitted(top[:TOP])
            later = _later_steps(numbered, top, places) if numbered else ()
            if max(places, default=0) > 2:
                return None
            places.append(2)
            return later and tuple(
                Table(layout.delimiter, one, has_top=False) if layout else one for one in later
            )
        case Each(edit, Condition() as condition) if not edit.spans_lines:
            verdict = _later(condition, places)
        case Keep(condition):
            verdict = _later(condition, places)
        case _:
            return None
    return None if verdict is None else _steps_for(step, verdict)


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
