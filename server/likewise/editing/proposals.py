"""A transform's changes to one of many files, apart from each other so that the user can pick among them."""

from itertools import compress
from typing import NamedTuple

from likewise.editing.buffer import Buffer, Run, State
from likewise.editing.document import Change, Position
from likewise.editing.forecast import Forecast
from likewise.editing.lesson import Lesson
from likewise.editing.outcome import Outcome, outcome_of
from likewise.editing.redo import taken_back
from likewise.editing.revisions import joined_revisions
from likewise.editing.study import Study, baseline_for, fitted
from likewise.transform.transform import Transform


class Proposal(NamedTuple):
    """`outcomes` are the buffer after the sure changes and, if others are doubtful, after them all.

    `end` is the end of the file as it is.
    """

    changes: list[Change]
    doubtful: frozenset[Change]
    sites: int
    doubtful_sites: int
    outcomes: list[Outcome]
    end: Position

    def announce_to(self, buffer: Buffer) -> None:
        buffer.expect([outcome.state for outcome in self.outcomes], self.changes[0].start.line)


def forecast_for(state: State, transform: Transform, redone: Run | None = None) -> Forecast:
    """A file that the user is not working at keeps its comments, and no edit in it is made twice.

    If the run that is being `redone` reached this file too, it is taken back first.
    """
    lines, scope = state.document.lines, range(state.line_count)
    held = frozenset(
        number for comment in state.comments for number in comment.lines if state.typed_at(comment)
    )
    revisions = tuple(joined_revisions(state.revisions, lines, held))
    lesson = Lesson(scope, given=transform, revisions=revisions, held=held)
    transform = fitted(transform, lines, state)
    runs = (trace.run for trace in state.traces if trace and trace.run)
    if run := next((run for run in runs if redone and run.origin is redone.origin), None):
        lesson, baseline = taken_back(state, lesson, run)
        return Forecast(state, Study(lesson, transform, (), ()), transform, baseline, run)
    study = Study(lesson, transform, (), ())
    return Forecast(state, study, transform, baseline_for(state, study, transform.program))


def proposal_of(forecast: Forecast) -> Proposal | None:
    sites, comment = forecast.sites, forecast.study.lesson.comment
    if not (sites or comment):
        return None
    if forecast.reorders:
        return _as_one(forecast)
    spans = [range(site.start, site.stop) for site in sites]
    cuts = {
        line for span in (*spans, *([comment.lines] if comment else [])) for line in (span.start, span.stop)
    }
    outcome = outcome_of(forecast, sorted(cuts))
    unsure = [site for site, span in zip(sites, spans, strict=True) if not outcome.doubts.isdisjoint(span)]
    lines = {line for site in unsure for line in range(site.start, site.stop)}
    doubtful = frozenset(compress(outcome.patch.changes, (line in lines for line in outcome.patch.lines)))
    outcomes = [outcome_of(forecast.sparing(unsure)), outcome] if unsure else [outcome]
    return Proposal(outcome.patch.changes, doubtful, len(sites), len(unsure), outcomes, _end(forecast))


def _as_one(forecast: Forecast) -> Proposal:
    """Half of a sort would lose lines."""
    outcome, document = outcome_of(forecast), forecast.state.document
    text = outcome.patch.document.text.removeprefix(document.bom)
    whole = Change(text, document.position(0, 0), _end(forecast))
    return Proposal(
        [whole], frozenset([whole] if outcome.doubts else []), 1, bool(outcome.doubts), [outcome], whole.end
    )


def _end(forecast: Forecast) -> Position:
    document = forecast.state.document
    return document.position(len(document.lines))
