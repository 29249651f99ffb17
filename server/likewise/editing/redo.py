"""After a transform is applied, learns from the user's corrections and runs it again."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import Run, State, Trace
from likewise.editing.history import MOST_HUNK_LINES
from likewise.editing.kinds import is_incidental, is_like
from likewise.editing.lesson import Lesson
from likewise.editing.revisions import Revision
from likewise.editing.study import Learner, Study, fitted
from likewise.synthesis.problem import Example

_MOST_CORRECTIONS = 8
_MOST_ACCEPTED = 8


class Correction(NamedTuple):
    """The user has changed what `run` made of some lines. `edit` goes from their first text to the live."""

    run: Run
    trace: Trace
    edit: Revision


def correction_by(state: State, edit: Revision) -> Correction | None:
    """Any edit of a result corrects it. A line that the run passed over takes an edit of the run's kind."""
    earlier = range(min(edit.start, len(state.traces) - 1), max(edit.start - MOST_HUNK_LINES, -1), -1)
    start = next((number for number in earlier if state.traces[number]), None)
    trace = None if start is None else state.traces[start]
    if start is None or trace is None or trace.run is None or edit.addition or not edit.after:
        return None
    stop = start + len(trace.after)
    for other in state.revisions:
        if start + (not other.after) <= other.start < stop:
            if other.start + len(other.before) > stop:
                return None
            stop += len(other.after) - len(other.before)
    whole = Revision(start, trace.before, tuple(state.document.lines[start:stop]), edit.moment)
    if edit.stop > stop or whole.after == trace.after:
        return None
    correction = Correction(trace.run, trace, whole)
    passed_over = trace.before == trace.after and trace.standing == "sure"
    return None if passed_over and not _is_runs_kind(state, correction) else correction


def redo(state: State, lesson: Lesson, correction: Correction, learner: Learner) -> tuple[Study, Baseline]:
    """Lines that the user has since added, or edited for another reason, stay as they are."""
    run, live = correction.run, state.document.lines
    intact = {
        number: trace
        for number in lesson.scope
        if (trace := state.traces[number])
        and trace.run is run
        and state.is_intact(number, trace)
        and number not in lesson.held
    }
    others = (correction_by(state, edit) for edit in lesson.revisions if not is_incidental(edit, live))
    newest_first = sorted(
        (other.edit for other in others if other and other.run is run and _is_runs_kind(state, other)),
        key=lambda edit: edit.moment,
        reverse=True,
    )
    corrections = list({edit.start: edit for edit in (correction.edit, *newest_first)}.values())
    del corrections[_MOST_CORRECTIONS:]
    edits = [Revision(number, trace.before, trace.after, state.moment) for number, trace in intact.items()]
    covered = {number for edit in (*edits, *corrections) for number in range(edit.start, edit.stop)}
    held = frozenset(lesson.scope).difference(covered)
    baseline = Baseline.of(live, lesson.scope, held, [*edits, *corrections])
    examples = {example.before: example for example in _standing_examples(run, intact)}
    examples |= {edit.before: edit.example for edit in corrections}
    lesson = replace(lesson, instruction=lesson.instruction or run.instruction, held=held, others=())
    if lesson.given:
        return Study(lesson, fitted(lesson.given, baseline.lines, state), (), tuple(corrections)), baseline
    transform = learner(examples.values(), lesson.instruction, baseline.lines)
    return Study(lesson, transform, tuple(examples.values()), tuple(corrections)), baseline


def _is_runs_kind(state: State, correction: Correction) -> bool:
    run, trace, edit = correction
    if trace.standing != "sure" or edit.before == edit.after:
        return True
    return is_like(edit.example, run.examples or _first_result(state.traces, run), run.transform.program)


def _first_result(traces: Iterable[Trace | None], run: Run) -> list[Example]:
    """A run that had no examples is pinned down by the first of its results that was not in doubt."""
    for trace in traces:
        if trace and trace.run is run and trace.standing == "sure" and trace.before != trace.after:
            return [Example(trace.before, trace.after)]
    return []


def _standing_examples(run: Run, intact: Mapping[int, Trace]) -> list[Example]:
    accepted = [
        Example(trace.before, trace.after) for trace in intact.values() if trace.standing == "accepted"
    ]
    return [*(run.examples or _first_result(intact.values(), run)), *accepted[:_MOST_ACCEPTED]]
