"""What the text says about the leading plans: one that does nothing to it was probably not meant."""

import re
from collections.abc import Sequence

from likewise.errors import Error
from likewise.instruction.grammar.remarks import Illustration
from likewise.instruction.preparation import Token
from likewise.instruction.understanding import Plan
from likewise.synthesis.sample import SAMPLE_LINES

_IDLE = 0.45
"""Enough to settle a near tie, but not to trade a rule that has nothing left to do for a far-fetched one."""
_PLAIN = 0.4
"""A dearer reading that finds nothing to do in a text short enough to be seen whole is not trusted."""
_FAR_FETCHED = 1.2
_MOST_TRIED = 8


def weighed(
    plans: Sequence[Plan],
    lines: Sequence[str],
    instruction: str,
    tokens: Sequence[Token],
    illustrations: Sequence[Illustration],
) -> list[Plan]:
    """Tries the plans in turn, up to the first that changes the lines in the way that was illustrated.

    The lines are a sample. If they lack the first text that the instruction names, they say nothing
    against a likely plan.
    """
    before = "\n".join(lines)
    sought = next((token.value for token in tokens if token.concepts & {"quoted", "mark"}), "")
    open_points = [point for point in illustrations if not (point.of_input and _shape(point).search(before))]
    result = [
        plan._replace(unexplained=(*plan.unexplained, *(point.said for point in open_points)))
        for plan in plans
    ]
    for index, plan in enumerate(plans[:_MOST_TRIED] if lines else ()):
        try:
            output = plan.program.output(lines)
        except Error:
            continue
        after = "\n".join(output)
        if after == before or not after.strip():
            if sought not in before and plan.cost < _FAR_FETCHED:
                break
            doubtful = (
                len(lines) < SAMPLE_LINES and plan.cost > _PLAIN and (after == before or len(lines) > 1)
            )
            unexplained = result[index].unexplained or (instruction,) * doubtful
            result[index] = plan._replace(cost=plan.cost + _IDLE, unexplained=unexplained)
        elif all(
            len(_shape(point).findall(after)) > len(_shape(point).findall(before)) for point in open_points
        ):
            result[index] = plan
            break
    else:
        if result and result[0].unexplained == (instruction,):
            result[_MOST_TRIED:] = [
                plan._replace(unexplained=(instruction,)) for plan in result[_MOST_TRIED:]
            ]
        return result
    return sorted(result, key=lambda plan: plan.cost + 1.5 * bool(open_points and plan.unexplained))


def _shape(point: Illustration) -> re.Pattern[str]:
    """Matches what looks like the illustration: digits for digits, and letters for letters."""

    def widened(found: re.Match[str]) -> str:
        run = found[0]
        if run.isdecimal():
            return rf"\d{{{len(run)}}}" if run.startswith("0") else r"\d+"
        return "[A-Z]+" if run.isupper() else "[a-z]+" if run.islower() else re.escape(run)

    return re.compile(r"(?<!\w)" + re.sub(r"[0-9]+|[A-Z]+|[a-z]+|.", widened, point.text) + r"(?!\w)")
