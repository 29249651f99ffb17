"""Answers questions about one version of a buffer, and learns each lesson only once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from likewise.editing.buffer import Request, State
from likewise.editing.comments import Comment, instruction_of
from likewise.editing.forecast import Forecast
from likewise.editing.lesson import Lesson, find_lesson, is_live
from likewise.editing.marks import Mark, doubts_ahead, doubts_behind
from likewise.editing.redo import redo
from likewise.editing.repeats import repeats
from likewise.editing.study import Study, baseline_for, learn_lines, study
from likewise.errors import Error, NothingFitsError
from likewise.language.program import Program
from likewise.transform.transform import Transform

LAST_TRANSFORM = "last transform"
_LESSONS_KEPT = 8
_MOST_COMMENTS = 20
_LINES_AT_TOP = 100


class Advisor:
    """Its methods may take a while, and are for one thread at a time."""

    def __init__(
        self, state: State, load_saved: Callable[[], Mapping[str, Program]], last: Transform | None
    ) -> None:
        self.state = state
        self._load_saved = load_saved
        self._last = last
        self._understood: dict[str, bool] = {}
        self._studies: dict[Lesson, Study | Error] = {}
        self._forecasts: dict[tuple[Lesson, int], Forecast] = {}
        self._redone: dict[int, Forecast] = {}

    def lesson(self, request: Request) -> Lesson | None:
        lesson = find_lesson(self.state, request, self._stands_alone)
        if lesson is None:
            return None
        verdicts = self.state.verdicts
        examples = {*lesson.stated, *([lesson.main.example] if lesson.main else [])}.difference(verdicts)
        given = lesson.given or (None if examples else self._named(lesson.instruction or ""))
        if given is None:
            return lesson
        # A ready-made transform cannot learn, so it is kept from the lines that the user has settled.
        settled = {line for verdict in verdicts for line in verdict.after}
        lines = self.state.document.lines
        held = (number for number in (lesson.scope if settled else ()) if lines[number] in settled)
        return replace(lesson, given=given, held=lesson.held.union(held))

    def forecast(self, request: Request) -> Forecast:
        """Raises an Error that says why there is none, and what to do next."""
        self.state.check_usable()
        lesson = self.lesson(request)
        if lesson is None or not (lesson.main or lesson.stated or lesson.instruction or lesson.given):
            raise NothingFitsError(
                "There is nothing to learn from. Edit one line as an example, or say what to do."
            )
        if len(self._studies) > _LESSONS_KEPT:
            self._studies.clear()
            self._forecasts.clear()
        key = (lesson, request.alternative)
        if key not in self._forecasts:
            studied = self._study(lesson)
            readings = [studied.transform, *studied.transform.alternatives]
            if not 0 <= request.alternative < len(readings):
                raise NothingFitsError("That reading is no longer among the alternatives. Preview again.")
            transform = readings[request.alternative]
            baseline = baseline_for(self.state, studied, transform.program)
            self._forecasts[key] = Forecast(self.state, studied, transform, baseline)
        return self._forecasts[key]

    def redo(self, line: int) -> Forecast:
        self.state.check_usable()
        if line not in self._redone:
            self._redone = {line: redo(self.state, line, self._saved)}
        return self._redone[line]

    @cached_property
    def live_comments(self) -> list[Comment]:
        """The comments that are instructions, those that the user typed first."""
        state = self.state
        comments = sorted(state.comments, key=lambda comment: state.typed_at(comment) or (), reverse=True)
        return [
            comment for comment in comments[:_MOST_COMMENTS] if is_live(state, comment, self._stands_alone)
        ]

    @cached_property
    def preview(self) -> Forecast | None:
        """What hints and doubts show: the request being previewed, or else the newest comment."""
        request = self.state.preview
        if request is None and self.live_comments:
            request = Request(self.live_comments[0].lines)
        try:
            return self.forecast(request) if request else None
        except Error:
            return None

    @cached_property
    def doubts(self) -> list[Mark]:
        return doubts_ahead(self.preview) if self.preview else doubts_behind(self.state)

    @cached_property
    def suggestions(self) -> list[Mark]:
        busy = self.state.preview or self.live_comments or any(mark.kind == "redo" for mark in self.doubts)
        return [] if busy else repeats(self.state)

    @cached_property
    def _saved(self) -> Mapping[str, Program]:
        return self._load_saved()

    def _named(self, instruction: str) -> Transform | None:
        if instruction in self._saved:
            return Transform.of(self._saved[instruction])
        return self._last if instruction.casefold() == LAST_TRANSFORM else None

    def _stands_alone(self, instruction: str) -> bool:
        """The top of the buffer is enough to say what a column's name means."""
        if instruction not in self._understood:
            top = [line for line in self.state.document.lines[:_LINES_AT_TOP] if instruction_of(line) is None]
            try:
                known = bool(self._named(instruction) or learn_lines((), instruction, top, self._saved))
            except Error:
                known = False
            self._understood[instruction] = known
        return self._understood[instruction]

    def _study(self, lesson: Lesson) -> Study:
        if lesson not in self._studies:
            try:
                self._studies[lesson] = study(self.state, lesson, self._saved if lesson.instruction else {})
            except Error as error:
                self._studies[lesson] = error
        studied = self._studies[lesson]
        if isinstance(studied, Error):
            raise studied
        return studied
