"""Runs a transform, and makes the buffer that it leads to."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from likewise.editing.buffer import Run, State, Trace
from likewise.editing.document import Splice
from likewise.editing.forecast import Forecast
from likewise.editing.patches import Patch, patch
from likewise.language.node import Item
from likewise.transform.transform import Transform

_LINES_JUDGED = 3_000


class Outcome(NamedTuple):
    """`doubts` are the live lines whose results are in doubt."""

    state: State
    patch: Patch
    transform: Transform
    changed: int
    doubts: frozenset[int]
    redone: bool


class _Row(NamedTuple):
    """A line of the result. `source` is the live line that it replaces."""

    text: str
    source: int
    trace: Trace | None


def outcome_of(forecast: Forecast, cuts: Sequence[int] = (), seen: Sequence[Splice] = ()) -> Outcome:
    """The patch has separate changes on either side of each line in `cuts`. `seen` places are in no doubt."""
    state, lesson, scope = forecast.state, forecast.study.lesson, forecast.baseline.scope
    live = state.document.lines
    removed = lesson.comment.lines if lesson.comment else range(0)
    earlier = _earlier_traces(forecast)
    doubts = set(forecast.doubts(range(len(forecast.baseline.lines)), _LINES_JUDGED).found)
    doubts.difference_update(*(forecast.baseline.indices(range(site.start, site.stop)) for site in seen))

    def untouched(numbers: Sequence[int]) -> list[_Row]:
        return [_Row(live[number], number, earlier[number]) for number in numbers if number not in removed]

    held = untouched(sorted(number for number in lesson.held if number in scope))
    rows = [
        *untouched(range(scope.start)),
        *_with_held(list(_transformed(forecast, doubts, earlier)), held, forecast),
        *untouched(range(scope.stop, state.line_count)),
    ]
    changed = len(forecast.changes_in(range(scope.start, scope.stop + 1)))
    if not changed and [row.text for row in rows] != [row.text for row in untouched(range(state.line_count))]:
        changed = 1  # The change is inside a block that had been edited already.
    if not rows or _ends_in_newline(state, removed):
        rows.append(_Row("", len(live) - 1, None))
    result = patch(state.document, [row.text for row in rows], [row.source for row in rows], cuts)
    redone = forecast.redoes is not None
    after = State(result.document, state.version, [], traces=[row.trace for row in rows])
    after.doubts_remain = bool(doubts) or state.doubts_remain or redone
    places = frozenset(forecast.baseline.places[index] for index in doubts)
    return Outcome(after, result, forecast.transform, changed, places, redone)


def _earlier_traces(forecast: Forecast) -> list[Trace | None]:
    """Applying ends the examples, but the user's edits are remembered, so as not to be made twice."""
    state = forecast.state
    traces = state.traces[:] or [None] * len(state.document.lines)
    covered = {line for edit in forecast.study.shown for line in range(edit.start, edit.stop)}
    for edit in forecast.study.lesson.revisions:
        if edit.after and not edit.addition and not (forecast.redoes and edit.start in covered):
            traces[edit.start] = Trace(None, edit.before, edit.after)
    return traces


def _transformed(forecast: Forecast, doubts: set[int], earlier: Sequence[Trace | None]) -> Iterator[_Row]:
    """A passage has one trace. Deleted lines go into the trace of the line before them."""
    study, lines, places = forecast.study, forecast.baseline.lines, forecast.baseline.places
    instruction = None if study.lesson.given else study.lesson.instruction
    run = Run(forecast.transform, forecast.origin, study.examples, instruction)
    items = forecast.transform.program.run(lines)
    heads = {index: passage.start for passage in forecast.long_passages for index in passage}

    def head_of(item: Item) -> int:
        return heads.get(item.origin, item.origin)

    groups = [(origin, list(group)) for origin, group in groupby(items, head_of)]
    stops = [*(origin for origin, _ in groups[1:]), len(lines)]
    for index, ((origin, group), stop) in enumerate(zip(groups, stops, strict=False)):
        after = tuple(item.text for item in group)
        start, stop = (origin, origin + 1) if forecast.reorders else (origin if index else 0, stop)
        source = min(places[origin], len(earlier) - 1)
        doubtful = bool(doubts) and not doubts.isdisjoint(range(start, stop))
        trace = Trace(
            run, tuple(lines[start:stop]) or (lines[origin],), after, "doubtful" if doubtful else "sure"
        )
        old = earlier[source]
        was = forecast.baseline.reverted.get(start) if forecast.redoes else None
        if was and was.after != after:
            trace = trace._replace(standing="redone", earlier=was.after)
        elif was and old and old.standing == "accepted":
            trace = trace._replace(standing="accepted")
        elif old and old.before != old.after == after == trace.before and not doubtful:
            trace = old
        yield _Row(after[0], source, trace)
        for item in group[1:]:
            yield _Row(item.text, min(places[item.origin], len(earlier) - 1), None)


def _with_held(rows: list[_Row], held: Sequence[_Row], forecast: Forecast) -> list[_Row]:
    """A held line stays above the line that it was above or, when lines move, in its place."""
    merged: list[_Row] = []
    taken = 0
    for row in held:
        place = forecast.baseline.indices(range(row.source, row.source)).start
        while taken < len(rows) and (taken < place if forecast.reorders else rows[taken].source < row.source):
            merged.append(rows[taken])
            taken += 1
        merged.append(row)
    return merged + rows[taken:]


def _ends_in_newline(state: State, removed: range) -> bool:
    """A comment on the last line takes no line end with it, unless that was typed to make room for it."""
    lines = state.document.lines
    if len(lines) - 1 not in removed:
        return not lines[-1]
    hunk = state.hunk_at(removed.start)
    return hunk is None or hunk.versions[0].lines != ()
