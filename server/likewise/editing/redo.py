"""After a transform is applied, learns from the user's corrections and runs it again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import Run, State, Trace
from likewise.editing.differences import shape
from likewise.editing.history import MOST_HUNK_LINES
from likewise.editing.kinds import is_incidental, is_like, is_the_same
from likewise.editing.lesson import Lesson
from likewise.editing.revisions import Revision
from likewise.editing.study import Learner, Study, cases, fitted
from likewise.editing.wording import changed_span
from likewise.errors import NothingFitsError
from likewise.synthesis.problem import Example
from likewise.transform.transform import Transform

_MOST_CORRECTIONS = 8
_MOST_ACCEPTED = 8
_NO_RULE = "No rule fits both this correction and the earlier examples."


class Correction(NamedTuple):
    """The user has changed what `run` made of some lines. `edit` goes from their first text to the live."""

    run: Run
    trace: Trace
    edit: Revision


def correction_by(state: State, edit: Revision) -> Correction | None:
    """An edit of what a run wrote corrects it. So does one of the run's kind, where it passed over."""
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
    return correction if _is_about_run(state, correction) else None


def _is_about_run(state: State, correction: Correction) -> bool:
    """Otherwise it is the example for the next chore."""
    run, trace, edit = correction
    if trace.before == trace.after:
        return _is_runs_kind(state, correction)
    if _only_deletes(trace):
        return set(edit.after) <= set(trace.before)
    result = "\n".join(trace.after)
    written, edited = (changed_span(result, "\n".join(lines)) for lines in edit.example)
    if written[0] < edited[1] and edited[0] < written[1]:
        return True
    made = (Example(trace.before, trace.after), *run.examples)
    return any(is_the_same(Example(trace.after, edit.after), example) for example in made)


def redo(state: State, lesson: Lesson, correction: Correction, learner: Learner) -> tuple[Study, Baseline]:
    """Lines that the user has since added, or edited for another reason, stay as they are."""
    run, live = correction.run, state.document.lines
    intact = _intact(state, lesson, run)
    others = (correction_by(state, edit) for edit in lesson.revisions if not is_incidental(edit, live))
    newest_first = sorted(
        (other.edit for other in others if other and other.run is run and _is_runs_kind(state, other)),
        key=lambda edit: edit.moment,
        reverse=True,
    )
    corrections = list({edit.start: edit for edit in (correction.edit, *newest_first)}.values())
    del corrections[_MOST_CORRECTIONS:]
    asked = replace(lesson, instruction=lesson.instruction or run.instruction, others=())
    lesson, baseline = taken_back(state, asked, run, corrections)
    if lesson.given:
        return Study(lesson, fitted(lesson.given, baseline.lines, state), (), tuple(corrections)), baseline

    def learned(earlier: Iterable[Example]) -> Study | None:
        newest = {example.before: example for example in (*earlier, *(edit.example for edit in corrections))}
        examples = tuple(newest.values())
        try:
            transform = learner(examples, lesson.instruction, baseline.lines)
        except NothingFitsError:
            return None
        return Study(lesson, transform, examples, tuple(corrections))

    if study := _relearned(state, correction, _standing_examples(run, intact), learned):
        return study, baseline
    lesson, baseline = taken_back(state, asked, run)
    return Study(lesson, Transform(run.transform.belief, (_NO_RULE,)), run.examples, ()), baseline


def taken_back(
    state: State, lesson: Lesson, run: Run, corrections: Sequence[Revision] = ()
) -> tuple[Lesson, Baseline]:
    """The lines that the run saw, as it saw them. All others are held."""
    intact = _intact(state, lesson, run).items()
    edits = [Revision(number, trace.before, trace.after, state.moment) for number, trace in intact]
    edits += corrections
    held = frozenset(lesson.scope).difference(*(range(edit.start, edit.stop) for edit in edits))
    return replace(lesson, held=held), Baseline.of(state.document.lines, lesson.scope, held, edits)


def _intact(state: State, lesson: Lesson, run: Run) -> dict[int, Trace]:
    return {
        number: trace
        for number in lesson.scope
        if (trace := state.traces[number])
        and trace.run is run
        and state.is_intact(number, trace)
        and number not in lesson.held
    }


def _relearned(
    state: State,
    correction: Correction,
    earlier: Sequence[Example],
    learned: Callable[[Iterable[Example]], Study | None],
) -> Study | None:
    """The earlier examples give way if only a special case could keep them, and nothing calls for one."""
    study = learned(earlier)
    if study and cases(study.transform.program) <= cases(correction.run.transform.program):
        return study
    changes = [example for example in earlier if example.before != example.after]
    if not _is_change_of_mind(state, correction, changes):
        return study
    fresh = learned(example for example in earlier if example not in changes)
    covers = fresh and all(tuple(fresh.transform.program.output(old)) != old for old, _ in changes)
    return fresh if covers else study


def _is_change_of_mind(state: State, correction: Correction, earlier: Iterable[Example]) -> bool:
    """Whether nothing tells the corrected line from an earlier example."""
    _, trace, edit = correction
    if edit.before == edit.after or is_incidental(edit._replace(before=trace.after), state.document.lines):
        return False
    shapes = [shape(line.strip()) for line in edit.before]
    return any([shape(line.strip()) for line in old] == shapes for old, _ in earlier)


def _only_deletes(trace: Trace) -> bool:
    """Deleted lines are in the trace of a line that stayed."""
    return set(trace.after) < set(trace.before)


def _is_runs_kind(state: State, correction: Correction) -> bool:
    run, trace, edit = correction
    if trace.standing != "sure" or edit.before == edit.after:
        return True
    return is_like(edit.example, run.examples or _first_result(state.traces, run), run.transform.program)


def _first_result(traces: Iterable[Trace | None], run: Run) -> list[Example]:
    """A run that had no examples is pinned down by the first of its results that was not in doubt."""
    for trace in traces:
        if trace and trace.run is run and trace.standing == "sure" and trace.before != trace.after:
            gone = tuple(line for line in trace.before if line not in trace.after)
            return [Example(gone[:1], ()) if _only_deletes(trace) else Example(trace.before, trace.after)]
    return []


def _standing_examples(run: Run, intact: Mapping[int, Trace]) -> list[Example]:
    accepted = [
        Example(trace.before, trace.after) for trace in intact.values() if trace.standing == "accepted"
    ]
    return [*(run.examples or _first_result(intact.values(), run)), *accepted[:_MOST_ACCEPTED]]
