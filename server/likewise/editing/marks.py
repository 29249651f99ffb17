"""Lines that deserve a second look, and the ways to settle each."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from likewise.editing.baseline import result_lines
from likewise.editing.buffer import State, Trace
from likewise.editing.document import Lines, Splice
from likewise.editing.forecast import Forecast
from likewise.editing.wording import shown
from likewise.synthesis.problem import Example

MOST_MARKS = 200
_LINES_EXAMINED = 4_000
_LINES_JUDGED = 600
_MOST_RESULTS = 4
_LEAVE_ALONE = "Leave this line alone"


class Fix(NamedTuple):
    """`verdict` is an example to learn from. A fix that does nothing accepts the line as it is."""

    title: str
    splices: tuple[Splice, ...] = ()
    verdict: Example | None = None

    @property
    def key(self) -> int:
        """Tells the fixes of a mark apart. It survives JavaScript's numbers."""
        return hash((self.title, self.splices[:1])) % 2**31


_KEEP = Fix("Keep this line as it is now")


class Mark(NamedTuple):
    line: int
    kind: Literal["doubt", "redo", "repeat"]
    message: str
    fixes: tuple[Fix, ...] = ()


def doubts_ahead(forecast: Forecast) -> list[Mark]:
    """The doubtful lines of a preview. In a large buffer, those around the example."""
    baseline, middle = forecast.baseline, forecast.study.lesson.place
    start = max(baseline.indices(range(middle, middle)).start - _LINES_EXAMINED // 2, 0)
    window = range(start, min(start + _LINES_EXAMINED, len(baseline.lines)))
    doubts = forecast.doubts(window, _LINES_JUDGED).found[:MOST_MARKS]
    if not doubts:
        return []
    programs = [reading.program for reading in (forecast.transform, *forecast.transform.alternatives)]
    readings = [
        [None] * start + list(program.results(baseline.lines[start : window.stop]))
        if program.linewise
        else program.results(baseline.lines)
        for program in programs
    ]
    marks = []
    for index in doubts:
        line, before = baseline.places[index], (baseline.lines[index],)
        results = [tuple(result_lines([results[index]])) for results in readings]
        fixes = tuple(
            Fix(_title(before, after), (Splice(line, before, after),), Example(before, after))
            for after in _choices(results, before)
        )
        fate = (
            "stay as it is" if results[0] == before else f"become {shown(results[0])}" if results[0] else "go"
        )
        marks.append(Mark(line, "doubt", f"Check this line: it would {fate}.", fixes))
    return marks


def doubts_behind(state: State) -> list[Mark]:
    """The lines that were doubtful when a transform was applied, and those corrected since."""
    if not state.doubts_remain:
        return []
    traces = [
        (line, trace)
        for line, trace in enumerate(state.traces)
        if trace and trace.standing == "doubtful" and (len(trace.after) == 1 or state.is_intact(line, trace))
    ]
    return [
        _applied_doubt(line, trace)
        if state.is_intact(line, trace)
        else Mark(line, "redo", "Likewise can redo the other lines to match this correction.", (_KEEP,))
        for line, trace in traces[:MOST_MARKS]
    ]


def _applied_doubt(line: int, trace: Trace) -> Mark:
    before, live = trace.before, trace.after
    alternatives = trace.run.transform.alternatives if trace.run else []
    results = [tuple(other.program.output(before)) for other in alternatives if other.program.linewise]
    fixes = [_KEEP]
    fixes += [
        Fix(_title(before, after), (Splice(line, live, after),))
        for after in _choices(results, before)
        if after != live
    ]
    history = "was left as it was" if before == live else f"was {shown(before)}"
    return Mark(line, "doubt", f"Check this line: it {history}.", tuple(fixes))


def _choices(results: Iterable[Lines], before: Lines) -> Sequence[Lines]:
    changes = [after for after in dict.fromkeys(results) if after != before]
    return [*changes[:_MOST_RESULTS], before]


def _title(before: Lines, after: Lines) -> str:
    if after == before:
        return _LEAVE_ALONE
    return f"Change to {shown(after)}" if after else "Delete this line"
