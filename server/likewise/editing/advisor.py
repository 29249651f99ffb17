"""Answers questions about one version of a buffer, and learns each lesson only once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import Request, State
from likewise.editing.comments import Comment, instruction_of, instruction_offset
from likewise.editing.forecast import Forecast
from likewise.editing.kinds import explains, is_incidental, is_like, is_mending
from likewise.editing.lesson import Lesson, find_lesson, is_live
from likewise.editing.marks import Mark, doubts_ahead, doubts_behind
from likewise.editing.opinions import consultation_on, heeding, is_askable
from likewise.editing.records import header_for
from likewise.editing.redo import Correction, correction_by, redo
from likewise.editing.repeats import Repeat, find_repeat
from likewise.editing.revisions import Revision
from likewise.editing.study import Learner, Study, baseline_for, learn_lines, study
from likewise.errors import Error, NothingFitsError, RuleError
from likewise.language.engine import chunk_of
from likewise.language.notation.recognising import is_typed_rule
from likewise.language.program import Program
from likewise.synthesis.problem import Example
from likewise.transform.asking.opinion import Consultation
from likewise.transform.transform import Transform

LAST_TRANSFORM = "last transform"
_LESSONS_KEPT = 8
_MOST_COMMENTS = 20
_LINES_AT_TOP = 100
Loader = Callable[[], Mapping[str, Program]]


class Advisor:
    """Its methods may take a while, and are for one thread at a time.

    Any saved transform can be named. Only the user's own compete for an example.
    """

    def __init__(
        self, state: State, load_saved: Loader, last: Transform | None, load_own: Loader = dict
    ) -> None:
        self.state = state
        self._load_saved, self._load_own = cache(load_saved), cache(load_own)
        self._reused: dict[Program, Transform] = {}
        self.last = last
        self._plans: dict[str, Transform | None] = {}
        self._studies: dict[tuple[Lesson, bool], tuple[Study, Baseline | None] | Error] = {}
        self._forecasts: dict[tuple[Lesson, bool, int], Forecast] = {}

    def lesson(self, request: Request) -> Lesson | None:
        lesson = find_lesson(self.state, request, self._stands_alone, self._explains)
        if lesson is None:
            return None
        lesson = self._under_header(lesson) if request.selection_only else lesson
        verdicts, instruction = self.state.verdicts, lesson.instruction or ""
        examples = {*lesson.stated, *([lesson.main.example] if lesson.main else [])}.difference(verdicts)
        given = self._reusing(lesson.given.program) if lesson.given and request.saved else lesson.given
        if not given and is_typed_rule(instruction) and not (lesson.comment and lesson.comment.examples):
            given = self._plan(instruction)
            lesson = (
                self._overruling(lesson, given) if given else replace(lesson, main=None, others=(), stated=())
            )
        elif not given and (named := self._named(instruction)):
            given = named if all(tuple(named.program.output(old)) == new for old, new in examples) else None
        if given is None:
            return lesson
        # A ready-made transform cannot learn, so it is kept from the lines that the user has settled.
        settled = {line for verdict in verdicts for line in verdict.after}
        lines = self.state.document.lines
        held = (number for number in (lesson.scope if settled else ()) if lines[number] in settled)
        return replace(lesson, given=given, held=lesson.held.union(held))

    def _under_header(self, lesson: Lesson) -> Lesson:
        """Some rows of a table need its header, to say what a column's name means."""
        plan = lesson.given or (self._plan(lesson.instruction) if lesson.instruction else None)
        header = header_for(plan.program, self.state.document.lines) if plan else None
        if header is None or header >= lesson.scope.start:
            return lesson
        between = range(header + 1, lesson.scope.start)
        return replace(lesson, scope=range(header, lesson.scope.stop), held=lesson.held.union(between))

    def _overruling(self, lesson: Lesson, rule: Transform) -> Lesson:
        """Of a typed rule and an edit that it would make otherwise, the newer stands."""
        edits = [
            edit
            for edit in ((lesson.main, *lesson.others) if lesson.main else ())
            if edit in (lesson.main, *lesson.meant)
            and tuple(rule.program.output(edit.before)) not in (edit.before, edit.after)
            and explains(rule.program, edit, self._text)
        ]
        hunk = lesson.comment and self.state.hunk_at(lesson.comment.lines.start)
        written = hunk.moment if hunk else None if lesson.comment else self.state.moment
        older = tuple(edit for edit in edits if written and edit.moment <= written)
        newer = (line for edit in edits if edit not in older for line in range(edit.start, edit.stop))
        return replace(lesson, overruled=older, held=lesson.held.union(newer))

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
        correction = self.correction(request, lesson)
        key = (lesson, bool(correction), request.alternative)
        if key not in self._forecasts:
            studied, baseline = self._study(lesson, correction)
            readings = [studied.transform, *studied.transform.alternatives]
            if not 0 <= request.alternative < len(readings):
                raise NothingFitsError("That reading is no longer among the alternatives. Preview again.")
            transform = readings[request.alternative]
            baseline = baseline or baseline_for(self.state, studied, transform.program)
            redone = correction.run if correction else None
            self._forecasts[key] = Forecast(self.state, studied, transform, baseline, redone)
        return self._forecasts[key]

    def consultation(self, request: Request) -> Consultation:
        """What a model would be asked."""
        lesson = self.lesson(request)
        if lesson is None or not is_askable(lesson):
            raise NothingFitsError(
                "There is nothing to ask a model. Edit one line as an example, or say in English what to do."
            )
        correction = self.correction(request, lesson)
        return consultation_on(
            lambda learner: self._studied(lesson, correction, learner)[0], self.learn, self.state
        )

    def correction(self, request: Request, lesson: Lesson | None) -> Correction | None:
        """What makes this request a redo. Words start a new job, unless they are about the correction."""
        if request.again or request.transform or lesson is None or not self.state.traces:
            return None
        if lesson.given and is_typed_rule(lesson.instruction or ""):
            # The rule is for the lines as they were, if it makes of one much what the user did.
            newest = max(lesson.revisions, key=lambda edit: edit.moment, default=None)
            correction = correction_by(self.state, newest) if newest else None
            return (
                correction
                if correction and is_like(correction.edit.example, (), lesson.given.program)
                else None
            )
        if (
            lesson.main is None
            or lesson.comment
            or (lesson.instruction and self._stands_alone(lesson.instruction))
        ):
            return None
        return correction_by(self.state, lesson.main)

    def or_shown(self, request: Request) -> Request:
        """With nothing to learn from here, a request for the last transform, if that changes a line."""
        reuse = self.or_elsewhere(request)
        return reuse if reuse is not request and self.forecast(reuse).tally.changed else request

    def or_elsewhere(self, request: Request) -> Request:
        """As `or_last`, but an example at the cursor need change nothing here: other files may fit it."""
        lesson = self.lesson(request)
        main = lesson.main if lesson else None
        if main and request.lines and main.touches(request.lines) and not (main.addition or is_mending(main)):
            return request
        return self.or_last(request)

    def or_last(self, request: Request) -> Request:
        """The request or, if nothing was said and no edit is worth repeating, one for the last transform."""
        lesson = self.lesson(request)
        if self.last is None or (lesson and (lesson.comment or lesson.instruction or lesson.given)):
            return request
        try:
            applied_here = any(trace and trace.run for trace in self.state.traces)
            main = lesson.main if lesson else None
            if not (
                applied_here and main and (main.addition or is_incidental(main, self.state.document.lines))
            ):
                forecast = self.forecast(request)
                if forecast.tally.changed or forecast.redoes:
                    return request
        except Error:
            pass
        return replace(request, transform=self.last, alternative=0)

    def learn(self, examples: Iterable[Example], instruction: str | None, lines: Sequence[str]) -> Transform:
        saved = self._load_saved() if instruction else {}
        return learn_lines(examples, instruction, lines, saved, self.state, self._load_own())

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
        return doubts_ahead(self.preview) if self.preview else [*self._mistakes(), *doubts_behind(self.state)]

    def _mistakes(self) -> Iterator[Mark]:
        for comment in self.live_comments:
            try:
                if is_typed_rule(comment.instruction):
                    self.learn((), comment.instruction, ())
            except Error as error:
                line = self.state.document.lines[comment.lines.start]
                start = line.index(comment.instruction, instruction_offset(line))
                stop = start + len(comment.instruction)
                start = min(start + (error.offset if isinstance(error, RuleError) else 0), stop - 1)
                yield Mark(comment.lines.start, (start, stop), "mistake", str(error))

    @cached_property
    def repeat(self) -> Repeat | None:
        busy = self.state.preview or self.live_comments or any(mark.kind == "redo" for mark in self.doubts)
        return None if busy else find_repeat(self.state)

    @property
    def suggestions(self) -> list[Mark]:
        return self.repeat.marks if self.repeat else []

    def _reusing(self, saved: Program) -> Transform:
        if saved not in self._reused:
            self._reused[saved] = Transform.reusing(saved.for_file(self.state.path), chunk_of(self._text))
        return self._reused[saved]

    def _named(self, instruction: str) -> Transform | None:
        from likewise.instruction.reading import is_built_in  # The grammar takes a while to load.

        if (saved := self._load_saved().get(instruction)) and not is_built_in(instruction):
            return self._reusing(saved)
        is_last = instruction.casefold() == LAST_TRANSFORM
        return self.last.for_file(self.state.path) if self.last and is_last else None

    def _stands_alone(self, instruction: str) -> bool:
        return self._plan(instruction) is not None

    def _explains(self, instruction: str, edit: Revision) -> bool:
        plan = self._plan(instruction)
        return plan is None or explains(plan.program, edit, self._text)

    def _plan(self, instruction: str) -> Transform | None:
        """What an instruction does alone. The top of the buffer says what a column's name means."""
        if instruction not in self._plans:
            top = [line for line in self.state.document.lines[:_LINES_AT_TOP] if instruction_of(line) is None]
            try:
                self._plans[instruction] = self._named(instruction) or self.learn((), instruction, top)
            except Error:
                self._plans[instruction] = None
        return self._plans[instruction]

    @cached_property
    def _text(self) -> Sequence[str]:
        """The lines, without the comments whose own words an instruction would find."""
        lines = self.state.document.lines[: self.state.line_count]
        for start in reversed(self.state.comment_starts):
            del lines[start]
        return lines

    def _study(self, lesson: Lesson, correction: Correction | None) -> tuple[Study, Baseline | None]:
        """A redo has one baseline for all its readings."""
        key = (lesson, bool(correction))
        if key not in self._studies:
            try:
                self._studies[key] = self._studied(lesson, correction, heeding(self.learn, self.state))
            except Error as error:
                self._studies[key] = error
        studied = self._studies[key]
        if isinstance(studied, Error):
            raise studied
        return studied

    def _studied(
        self, lesson: Lesson, correction: Correction | None, learner: Learner
    ) -> tuple[Study, Baseline | None]:
        if correction:
            return redo(self.state, lesson, correction, learner)
        return study(self.state, lesson, learner), None
