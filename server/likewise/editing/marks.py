"""Lines that deserve a second look, and the ways to settle each."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from likewise.editing.baseline import result_lines
from likewise.editing.buffer import State, Trace
from likewise.editing.document import Lines, Splice
from likewise.editing.forecast import Forecast
from likewise.editing.passages import Passages
from likewise.editing.redo import correction_by
from likewise.editing.wording import changed_span, shown
from likewise.synthesis.problem import Example

MOST_MARKS = 200
_LINES_EXAMINED = 4_000
_MOST_RESULTS = 4


class Fix(NamedTuple):
    """`verdict` is an example to learn from. The lines that it `accepts` lose their marks.

    A fix that `repeats` an edit makes it at its splices or, with none, everywhere.
    """

    title: str
    splices: tuple[Splice, ...] = ()
    verdict: Example | None = None
    accepts: tuple[int, ...] = ()
    repeats: bool = False

    @property
    def key(self) -> int:
        """Tells the fixes of a mark apart. It survives JavaScript's numbers."""
        return hash((self.title, self.splices[:1])) % 2**31


class Mark(NamedTuple):
    """`span` is the part of the line that it is about, in characters."""

    line: int
    span: tuple[int, int]
    kind: Literal["doubt", "redo", "redone", "repeat", "mistake"]
    message: str
    fixes: tuple[Fix, ...] = ()


def span_of(lines: Lines, others: Lines) -> tuple[int, int]:
    """The part of the first line that the other lines do not have."""
    return changed_span(lines[0], others[0] if others else lines[0])


def doubts_ahead(forecast: Forecast) -> list[Mark]:
    """The doubtful lines of a preview. In a large buffer, those around the example."""
    baseline, middle = forecast.baseline, forecast.study.lesson.place
    start = max(baseline.indices(range(middle, middle)).start - _LINES_EXAMINED // 2, 0)
    window = range(start, min(start + _LINES_EXAMINED, len(baseline.lines)))
    doubts = sorted(forecast.doubts(window).found[:MOST_MARKS])
    if not doubts:
        return []
    programs = [reading.program for reading in (forecast.transform, *forecast.transform.alternatives)]
    if not all(program.movable for program in programs):
        window = range(len(baseline.lines))
    lines = baseline.lines[window.start : window.stop]
    readings = [Passages(program, lines, program.results(lines)) for program in programs]
    marks, done = [], 0
    for index in (index - window.start for index in doubts):
        passages = [reading.at(index) for reading in readings]
        part = slice(min(passage.start for passage in passages), max(passage.stop for passage in passages))
        line, before = baseline.places[window.start + part.start], tuple(lines[part])
        if index < done or tuple(forecast.state.document.lines[line : line + len(before)]) != before:
            continue
        done = part.stop
        results = [tuple(result_lines(reading.results[part])) for reading in readings]
        fixes = tuple(
            Fix(
                "Leave this line alone" if after == before else _changing_to(after),
                (Splice(line, before, after),),
                Example(before, after),
            )
            for after in _choices(results, before)
        )
        fate = (
            "stay as it is" if results[0] == before else f"become {shown(results[0])}" if results[0] else "go"
        )
        span = span_of(before, results[0])
        marks.append(Mark(line, span, "doubt", f"Check this line: it would {fate}.", fixes))
    return marks


def doubts_behind(state: State) -> list[Mark]:
    """The lines that were doubtful when a transform was applied or that a redo changed, and corrections."""
    if not state.doubts_remain:
        return []
    traces = [
        (line, trace)
        for line, trace in enumerate(state.traces)
        if trace and trace.standing in ("doubtful", "redone")
    ]
    redone = tuple(line for line, trace in traces if trace.standing == "redone")
    doubtful = tuple(
        line for line, trace in traces if trace.standing == "doubtful" and state.is_intact(line, trace)
    )
    marks = []
    for line, trace in traces[:MOST_MARKS]:
        if state.is_intact(line, trace):
            marks.append(
                _redone(line, trace, redone) if trace.earlier else _applied_doubt(line, trace, doubtful)
            )
        elif any(
            edit.touches(range(line, line + len(trace.after))) and correction_by(state, edit)
            for edit in state.revisions
        ):
            live = (state.document.lines[line],)
            message = "Likewise can redo the other lines to match this correction."
            fix = Fix("Correct only this line", accepts=(line,))
            marks.append(Mark(line, span_of(live, live), "redo", message, (fix,)))
    return marks


def _applied_doubt(line: int, trace: Trace, all_doubtful: tuple[int, ...]) -> Mark:
    before, live = trace.before, trace.after
    alternatives = trace.run.transform.alternatives if trace.run else []
    results = [tuple(other.program.output(before)) for other in alternatives if other.program.movable]
    fixes = [Fix("Accept that it stays" if before == live else "Accept the change", accepts=(line,))]
    fixes += [
        Fix(_putting_back(after) if after == before else _changing_to(after), (Splice(line, live, after),))
        for after in _choices(results, before)
        if after != live
    ]
    if len(all_doubtful) > 1:
        fixes.append(Fix(f"Accept all {len(all_doubtful):,} lines in doubt", accepts=all_doubtful))
    history = "was left as it was" if before == live else f"was {shown(before)}"
    return Mark(line, span_of(live, before), "doubt", f"Check this line: it {history}.", tuple(fixes))


def _redone(line: int, trace: Trace, all_redone: tuple[int, ...]) -> Mark:
    fixes = [Fix("Accept the change", accepts=(line,))]
    if len(all_redone) > 1:
        fixes.append(Fix(f"Accept all {len(all_redone):,} changes of the redo", accepts=all_redone))
    fixes.append(Fix(_putting_back(trace.earlier), (Splice(line, trace.after, trace.earlier),)))
    message = f"The redo changed this line: it was {shown(trace.earlier)}."
    return Mark(line, span_of(trace.after, trace.earlier), "redone", message, tuple(fixes))


def _choices(results: Iterable[Lines], before: Lines) -> Sequence[Lines]:
    changes = [after for after in dict.fromkeys(results) if after != before]
    return [*changes[:_MOST_RESULTS], before]


def _changing_to(after: Lines) -> str:
    return f"Change to {shown(after)}" if after else "Delete this line"


def _putting_back(before: Lines) -> str:
    return f"Put back {shown(before)}"
