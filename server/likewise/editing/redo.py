"""After a transform is applied, learns from the user's corrections and runs it again."""

from collections.abc import Mapping

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import Run, State, Trace
from likewise.editing.forecast import Forecast
from likewise.editing.lesson import Lesson
from likewise.editing.revisions import Revision
from likewise.editing.study import Study, learn_lines
from likewise.errors import NothingFitsError
from likewise.language.program import Program
from likewise.synthesis.problem import Example


def corrected_run(state: State, line: int) -> Run | None:
    """The run whose result the user has changed at this line."""
    trace = state.traces[line] if line < len(state.traces) else None
    return trace.run if trace and len(trace.after) == 1 and not state.is_intact(line, trace) else None


def redo(state: State, line: int, saved: Mapping[str, Program]) -> Forecast:
    """Lines that the user has since edited or added stay as they are."""
    run, live = corrected_run(state, line), state.document.lines
    if run is None:
        raise NothingFitsError("This line is no correction of a transform. Edit a transformed line first.")
    traces = {number: trace for number, trace in enumerate(state.traces) if trace and trace.run is run}
    intact = {number: trace for number, trace in traces.items() if state.is_intact(number, trace)}
    corrections = [
        Revision(number, trace.before, (live[number],), state.moment)
        for number, trace in traces.items()
        if corrected_run(state, number) and (number == line or trace.standing != "sure")
    ]
    edits = [Revision(number, trace.before, trace.after, state.moment) for number, trace in intact.items()]
    covered = {number for edit in (*edits, *corrections) for number in range(edit.start, edit.stop)}
    scope = range(min(covered), max(covered) + 1)
    held = frozenset(scope).difference(covered)
    baseline = Baseline.of(live, scope, held, [*edits, *corrections])
    examples = {example.before: example for example in _standing_examples(run, intact)}
    examples |= {edit.before: edit.example for edit in corrections}
    transform = learn_lines(examples.values(), run.instruction, baseline.lines, saved)
    lesson = Lesson(scope, None, run.instruction, None, (), None, (), frozenset(), (), held)
    return Forecast(
        state, Study(lesson, transform, tuple(examples.values()), ()), transform, baseline, redoes=True
    )


def _standing_examples(run: Run, intact: Mapping[int, Trace]) -> list[Example]:
    """A run that had no examples is pinned down by the first of its results that was not in doubt."""
    sure = (trace for trace in intact.values() if trace.standing == "sure" and trace.before != trace.after)
    first = None if run.examples else next(sure, None)
    accepted = [trace for trace in intact.values() if trace.standing == "accepted" or trace is first]
    return [*run.examples, *(Example(trace.before, trace.after) for trace in accepted)]
