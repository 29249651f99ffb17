"""The statement mapper (section 3.5): puts the effects of the phrases together as one program."""

from collections.abc import Iterator, Sequence

from likewise.instruction.actions.effects import Effect, both
from likewise.instruction.grammar.remarks import Remarks
from likewise.instruction.spans.conditions import OTHERS
from likewise.instruction.tables.framing import names_column
from likewise.language.cells import Cell
from likewise.language.conditions import Combination, all_of, any_of, negate
from likewise.language.edits import chain
from likewise.language.node import Condition, Edit, Step
from likewise.language.ordering import Sort
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.scopes import Only
from likewise.language.steps import Each, Keep

_HEADER, _BELOW_HEADER = At((1,)), Range(2)


def programs(
    effects: Sequence[Effect], remarks: Remarks, has_header: bool
) -> Iterator[tuple[float, Program]]:
    """The program, and one in which the lines that an extraction does not fit go."""
    resolved = _resolved([effect for effect in effects if effect.verb != "nothing"], remarks, has_header)
    if not resolved:
        return
    merged = _merged(resolved)
    if not merged or any(effect.verb == "drop" and effect.lines is None for effect in merged):
        return
    steps = [step for effect in merged for step in _steps(effect)]
    first = merged[0]
    if remarks.rest_goes and not any(effect.verb in ("extract", "keep") for effect in merged):
        if first.lines is None:
            return
        steps.insert(0, Keep(first.lines))
    if not steps:
        return
    fitting = None
    if first.verb == "extract" and not first.steps:
        fitting = first.lines if first.lines and not first.lines.local else both(first.lines, first.needs)
    goes = fitting is not None and first.misses_go and not remarks.rest_stays
    yield 0.6 * goes, Program(tuple(steps))
    if fitting:
        rest = _steps(first._replace(lines=None))
        yield 0.6 * (not goes), Program((Keep(fitting), *rest, *steps[len(rest) :]))


def _resolved(effects: list[Effect], remarks: Remarks, has_header: bool) -> list[Effect]:
    """Settles what "the other lines" are, and spares the header if it should stay."""
    resolved: list[Effect] = []
    spared = [
        effect.lines for effect in effects if effect.verb == "spare" and effect.lines not in (None, OTHERS)
    ]
    for effect in effects:
        if effect.verb == "spare":
            continue
        if effect.lines is OTHERS and spared and not resolved:
            effect = effect._replace(lines=None)
        elif effect.lines is OTHERS:
            earlier = resolved[-1] if resolved else effect._replace(lines=None)
            if earlier.lines is None:
                return []
            effect = effect._replace(lines=None if earlier.verb == "drop" else negate(earlier.lines))
        elif effect.lines and any(node is OTHERS for node in effect.lines.walk()):
            return []
        by_column = (
            effect.verb in ("keep", "drop")
            and effect.lines is not None
            and _tests_a_column(effect.lines, has_header)
        )
        kept = [*filter(None, spared), *[_HEADER] * (remarks.header_stays or by_column)]
        if kept and effect.verb == "keep" and effect.lines:
            effect = effect._replace(lines=any_of(*kept, effect.lines))
        elif kept:
            others = _BELOW_HEADER if kept == [_HEADER] else negate(any_of(*kept))
            effect = effect._replace(lines=both(effect.lines, others))
        elif remarks.header_included and effect.lines == _BELOW_HEADER:
            effect = effect._replace(lines=None)
        resolved.append(effect._replace(lines=_header_if_named(effect.lines)))
    return resolved


def _tests_a_column(lines: Condition, has_header: bool) -> bool:
    return names_column(lines) or (has_header and any(isinstance(node, Cell) for node in lines.walk()))


def _header_if_named(lines: Condition | None) -> Condition | None:
    """A column is edited below the header, unless that very line is asked for."""
    if isinstance(lines, Combination) and lines.conjunction == "and":
        parts = [part for part in lines.conditions if part != _BELOW_HEADER]
        return all_of(*parts) if _HEADER in parts else lines
    return lines


def _merged(effects: list[Effect]) -> list[Effect]:
    """A condition is judged once, before any step that it governs has changed the line.

    Where that cannot be arranged, there is no result.
    """
    merged: list[Effect] = []
    for effect in effects:
        last = merged[-1] if merged else None
        if (
            last
            and not last.steps
            and last.lines == effect.lines
            and (fused := _fused(last.edit, effect.edit))
        ):
            merged[-1] = last._replace(edit=fused)
        elif last and last.edit and effect.edit and not last.steps and _continues(last, effect):
            merged[-1] = last._replace(edit=chain(last.edit, effect.edit), plain=None)
        elif last and _sorts_by_key(last) and _sorts_by_key(effect):
            merged[-1] = last._replace(steps=(*effect.steps, *last.steps), lines=last.lines or effect.lines)
        elif last and last.verb == "steps" and last.lines and effect.lines == negate(last.lines):
            if effect.verb != "drop":
                return []
            merged[-1:] = [effect, last._replace(lines=None)]
        elif last and last.edit and last.lines and effect.lines == negate(last.lines):
            if effect.edit:
                earlier = last.steps[0].otherwise if last.steps and isinstance(last.steps[0], Each) else None
                otherwise = chain(earlier, effect.edit) if earlier else effect.edit
                merged[-1] = last._replace(steps=(Each(last.edit, last.lines, otherwise),))
            elif effect.verb == "drop":
                merged[-1:] = [effect, last._replace(lines=None, needs=None)]
            elif effect.verb != "keep":
                merged.append(effect)
        elif (
            last
            and last.verb in ("keep", "drop")
            and last.lines
            and effect.lines in (last.lines, negate(last.lines))
        ):
            survives = (effect.lines == last.lines) == (last.verb == "keep")
            if survives and effect.verb != "keep":
                merged.append(effect._replace(lines=None))
            elif not survives and effect.verb != "drop":
                merged[-1] = effect if last.verb == "keep" else last
        else:
            merged.append(effect)
    return merged


def _sorts_by_key(effect: Effect) -> bool:
    """Sorting is stable, so "by A, then by B" sorts by B first."""
    return bool(effect.steps) and all(isinstance(step, Sort) and step.key for step in effect.steps)


def _fused(first: Edit | None, second: Edit | None) -> Edit | None:
    """Two rewrites of the same spans as one, since the first may change them so that they no longer match."""
    if not (isinstance(first, Rewrite) and isinstance(second, Rewrite)):
        return None
    if (first.pattern, first.which) != (second.pattern, second.which) or len(first.captures()) < len(
        first.pieces
    ):
        return None
    edits = {capture.group: capture.edit for capture in first.captures() if capture.edit}
    if not edits:
        return None
    pieces = tuple(
        Capture(piece.group, chain(edits[piece.group], *filter(None, (piece.edit,))))
        if isinstance(piece, Capture) and piece.group in edits
        else piece
        for piece in second.pieces
    )
    return Rewrite(first.pattern, pieces, first.which, f"{first.english()}, then {second.english()}")


def _continues(last: Effect, effect: Effect) -> bool:
    if last.verb == "extract" and effect.lines is None:
        return not any(getattr(node, "joiner", None) == "\n" for node in (last.edit,))
    return last.lines is not None and effect.lines == last.lines


def _steps(effect: Effect) -> tuple[Step, ...]:
    lines: Condition | None = effect.lines
    if effect.edit:
        return effect.steps or (Each(effect.plain or effect.edit, lines),)
    if effect.verb == "steps":
        return (Only(lines, effect.steps),) if lines else effect.steps
    if lines is None:
        return ()
    return (Keep(lines if effect.verb == "keep" else negate(lines)),)
