"""An open file: its text, its history, and what Likewise has done to it."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from likewise.editing.comments import Comment, comment_starts, mentions_keyword, read_comment
from likewise.editing.differences import pieces
from likewise.editing.document import Change, Document, Encoding, Lines, Splice
from likewise.editing.history import Hunk, Moment, is_paste, record
from likewise.editing.records import LongRecords, long_records
from likewise.editing.revisions import Revision, plain_revisions
from likewise.errors import InputError, LimitError
from likewise.synthesis.problem import Example
from likewise.transform.transform import Transform

MOST_CHARACTERS = 50_000_000
_UNDOABLE_TRANSFORMS = 3


@dataclass(frozen=True, eq=False)
class Run:
    """One application of a transform, and what it was learned from.

    The runs in all files of a project share their `origin`, which is not yet fitted to a file.
    """

    transform: Transform
    origin: Transform
    examples: tuple[Example, ...]
    instruction: str | None


class Trace(NamedTuple):
    """What a run, or the user before it, made of some lines. It stays with the first line of `after`.

    Lines that were `redone` had an `earlier` result, which the user may have checked.
    """

    run: Run | None
    before: Lines
    after: Lines
    standing: Literal["sure", "doubtful", "redone", "accepted"] = "sure"
    earlier: Lines = ()


class Opinion(NamedTuple):
    """A reply of the user's model that passed its checks, and what it was a reply to."""

    reply: str
    instruction: str
    examples: frozenset[Example]

    def bears_on(self, examples: Iterable[Example], instruction: str | None) -> bool:
        """It outlives further examples, but not other words or another job."""
        same_job = not self.examples or not self.examples.isdisjoint(examples)
        return same_job and self.instruction == (instruction or "")


@dataclass(frozen=True)
class Request:
    """What the user points at. `lines` is the cursor's line, or spans the selections and their `gaps`.

    A `deliberate` request names Likewise, so it may reach for an edit that is not under the cursor.
    An edit of a transform's result corrects that transform, unless the results are to be changed `again`.
    A `transform` that is `saved` has no examples to judge lines by.
    """

    lines: range | None = None
    selection_only: bool = False
    instruction: str | None = None
    transform: Transform | None = None
    alternative: int = 0
    deliberate: bool = False
    gaps: tuple[range, ...] = ()
    again: bool = False
    saved: bool = False


@dataclass
class State:
    """A buffer at one version. A copy is safe to read from another thread.

    `traces` has an entry for each line, or is empty. `verdicts` are the results that the user chose for
    doubtful lines. `preview` is the request that is being previewed, since `preview_moment`.
    """

    document: Document
    version: int
    comment_starts: list[int]
    moment: Moment = Moment(0, 0, 0.0)  # noqa: RUF009
    hunks: list[Hunk] = field(default_factory=list)
    traces: list[Trace | None] = field(default_factory=list)
    doubts_remain: bool = False
    verdicts: tuple[Example, ...] = ()
    preview: Request | None = None
    preview_moment: Moment = moment
    path: str | None = None
    opinion: Opinion | None = None

    def copy(self) -> "State":
        return replace(self, document=self.document.copy(), hunks=self.hunks[:], traces=self.traces[:])

    @property
    def line_count(self) -> int:
        """The nothing after a final newline is no line."""
        return len(self.document.lines) - (not self.document.lines[-1])

    @cached_property
    def revisions(self) -> list[Revision]:
        return plain_revisions(self.hunks, self.document.lines)

    @cached_property
    def comments(self) -> list[Comment]:
        """Commenting out a line such as CSS's `transform: none` makes no instruction."""
        commented_out = {
            edit.start
            for edit in self.revisions
            if any(map(mentions_keyword, edit.before)) and not comment_starts(edit.before)
        }
        starts = (start for start in self.comment_starts if start not in commented_out)
        comments = (read_comment(self.document.lines, start) for start in starts)
        return [self._without_old_lines(comment) for comment in comments if comment]

    def _without_old_lines(self, comment: Comment) -> Comment:
        """A comment that was there before the user typed this one above it is no example, arrow or not."""
        if not self.typed_at(comment):
            return comment
        count = len(list(takewhile(self.hunk_at, comment.lines[1:])))
        return comment._replace(lines=comment.lines[: 1 + count], examples=comment.examples[:count])

    @cached_property
    def records(self) -> LongRecords:
        return long_records(self.document.lines)

    def is_intact(self, line: int, trace: Trace) -> bool:
        return tuple(self.document.lines[line : line + len(trace.after)]) == trace.after

    def edited_near(self, lines: range) -> bool:
        return any(hunk.start <= lines.stop and lines.start <= hunk.stop for hunk in self.hunks)

    def has_fresh_edit(self, lines: range) -> bool:
        """Whether the newest edit is here, and changed a line that was there before. It takes no thought."""
        hunk = max(self.hunks, key=lambda hunk: hunk.moment, default=None)
        if hunk is None or not (hunk.start < lines.stop and lines.start < max(hunk.stop, hunk.start + 1)):
            return False
        return hunk.pasted or not hunk.is_new

    def hunk_at(self, line: int) -> Hunk | None:
        return next((hunk for hunk in self.hunks if hunk.start <= line < hunk.stop), None)

    def typed_at(self, comment: Comment) -> Moment | None:
        """When the user typed a comment, unless it came with the file or with pasted text."""
        hunk = self.hunk_at(comment.lines.start)
        if hunk is None or hunk.pasted or any(map(mentions_keyword, hunk.versions[0].lines)):
            return None
        return hunk.versions[0].moment

    def check_usable(self) -> None:
        if self.document.size > MOST_CHARACTERS:
            raise LimitError(
                f"This buffer has over {MOST_CHARACTERS:,} characters. Use `likewise apply` on the file."
            )
        if self.document.had_lone_cr:
            raise InputError(
                "This buffer has a carriage return with no line feed, and editors disagree on whether that "
                "ends a line. Remove it and reopen the file, or use `likewise apply`."
            )


class _Milestone(NamedTuple):
    """A state to return to when the text is its text again. `telltale` is a line to compare first."""

    state: State
    telltale: int

    def reached_by(self, lines: Sequence[str]) -> bool:
        own, here = self.state.document.lines, slice(self.telltale, self.telltale + 1)
        return len(own) == len(lines) and own[here] == lines[here] and own == lines


class Buffer:
    """Follows the editor's changes. Our own edit, and undoing or redoing it, are known by their text."""

    def __init__(self, text: str, version: int, encoding: Encoding, path: str | None = None) -> None:
        document = Document(text, encoding)
        self.live = State(document, version, comment_starts(document.lines), path=path)
        self._snapshot: State | None = None
        self._milestones: deque[_Milestone] = deque(maxlen=2 * _UNDOABLE_TRANSFORMS)
        self._current: _Milestone | None = None

    def snapshot(self) -> State:
        """The same object until something changes."""
        self._snapshot = self._snapshot or self.live.copy()
        return self._snapshot

    def change(self, changes: Iterable[Change], version: int, time: float) -> None:
        live, self._snapshot = self.live, None
        live.version = version
        batch = live.moment.batch + 1
        for change in changes:
            live.moment = Moment(live.moment.step + 1, batch, time)
            splice = live.document.apply(change)
            paste = is_paste(change.text, splice)
            for piece in pieces(splice):
                self._follow(piece, paste)
        for milestone in reversed(self._milestones):
            if milestone is not self._current and milestone.reached_by(live.document.lines):
                self._return_to(milestone)
                break
        if not live.comment_starts and not live.preview:
            live.verdicts = ()

    def expect(self, outcomes: Iterable[State], telltale: int) -> None:
        """Our edit is on its way, and will lead to one of the `outcomes`. Line `telltale` is to change."""
        self._current = _Milestone(self.snapshot(), telltale)
        self._milestones.extend((self._current, *(_Milestone(outcome, telltale) for outcome in outcomes)))

    def set_preview(self, request: Request | None) -> None:
        live, self._snapshot = self.live, None
        if live.preview is None:
            live.preview_moment = live.moment
        live.preview = request

    def set_opinion(self, opinion: Opinion) -> None:
        self.live.opinion, self._snapshot = opinion, None

    def add_verdict(self, verdict: Example) -> None:
        live, self._snapshot = self.live, None
        live.verdicts = (*(other for other in live.verdicts if other.before != verdict.before), verdict)

    def accept(self, lines: Iterable[int]) -> None:
        """The user has accepted what became of these marked lines."""
        live, self._snapshot = self.live, None
        for line in lines:
            if trace := live.traces[line]:
                live.traces[line] = trace._replace(standing="accepted")

    def _follow(self, splice: Splice, paste: bool) -> None:
        live = self.live
        record(live.hunks, splice, live.moment, paste)
        added = [splice.start + number for number in comment_starts(splice.new)]
        if live.comment_starts or added:
            kept = (start for start in live.comment_starts if not splice.start <= start < splice.stop)
            live.comment_starts = sorted([*map(splice.moved, kept), *added])
        if len(splice.old) == len(splice.new):
            return
        if live.traces:
            kept_trace = live.traces[splice.start : splice.stop][:1]
            live.traces[splice.start : splice.stop] = [*kept_trace, *[None] * len(splice.new)][
                : len(splice.new)
            ]
        if live.preview and live.preview.lines:
            lines, *gaps = (
                range(splice.moved(span.start), splice.moved(span.stop - 1) + 1)
                for span in (live.preview.lines, *live.preview.gaps)
            )
            live.preview = replace(live.preview, lines=lines, gaps=tuple(gaps))

    def _return_to(self, milestone: _Milestone) -> None:
        live, state, self._current = self.live, milestone.state, milestone
        live.hunks, live.traces = state.hunks[:], state.traces[:]
        live.doubts_remain, live.verdicts, live.preview = state.doubts_remain, state.verdicts, None
