"""Decides which comment and which edits a request is about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from likewise.editing.buffer import Request, State
from likewise.editing.comments import Comment, comment_text
from likewise.editing.differences import words
from likewise.editing.kinds import is_incidental
from likewise.editing.revisions import Revision, joined_revisions
from likewise.language.notation.recognising import is_typed_rule
from likewise.synthesis.problem import Example
from likewise.transform.transform import Transform

RECENT_SECONDS = 300.0


@dataclass(frozen=True)
class Lesson:
    """All that there is to learn from.

    `stated` examples and the `main` edit have to fit. The `others`, newest first, are examples if they
    can be reconciled with those; the `meant` ones among them may take a branch of their own. `revisions`
    are all of the user's edits; those `left_out` would be examples, if the instruction explained them.
    A typed rule is newer than the edits that are `overruled`, so they are put back for it to make again.
    The transform must not see the `held` lines: comments, exceptions, and those between selections.
    """

    scope: range
    comment: Comment | None = None
    instruction: str | None = None
    given: Transform | None = field(default=None, hash=False)
    stated: tuple[Example, ...] = ()
    main: Revision | None = None
    others: tuple[Revision, ...] = ()
    meant: frozenset[Revision] = frozenset()
    revisions: tuple[Revision, ...] = ()
    held: frozenset[int] = frozenset()
    left_out: tuple[Revision, ...] = ()
    overruled: tuple[Revision, ...] = ()
    selected: bool = False

    @property
    def place(self) -> int:
        """The line that the user is working at."""
        if self.comment:
            return self.comment.lines.start
        return self.main.start if self.main else self.scope.start


class _Edits(NamedTuple):
    """The edits that could be examples, newest first, and those among them that stand out."""

    candidates: list[Revision]
    beneath_comment: list[Revision]
    pointed_at: list[Revision]
    during_preview: list[Revision]


def find_lesson(
    state: State,
    request: Request,
    stands_alone: Callable[[str], bool],
    explains: Callable[[str, Revision], bool] = lambda instruction, edit: True,
) -> Lesson | None:
    """An instruction that `stands_alone` needs no example, and takes only an edit that it `explains`."""
    lines = state.document.lines
    typed = [comment for comment in state.comments if state.typed_at(comment)]
    comment = _comment_for(state, request, typed, stands_alone)
    instruction = request.instruction or (comment.instruction if comment else None) or None
    notes = _notes(state)
    held = {number for other in (*typed, comment) if other for number in other.lines}
    revisions = joined_revisions(state.revisions, lines, {*held, *(() if instruction else notes.values())})
    pointed = request.lines if request.deliberate and request.lines else range(0)
    possible = [edit for edit in revisions if instruction or _may_be_example(edit, pointed)]
    edits = _sorted_out(state, request, comment, possible)
    meant = _meant(edits, state.moment.time)
    main = None
    left_out: list[Revision] = []
    if request.transform is None and not (comment and comment.examples):
        added = [edit for edit in edits.beneath_comment if edit.addition]
        if instruction and (meant or added) and stands_alone(instruction):
            main = next((edit for edit in (*meant, *added) if explains(instruction, edit)), None)
            left_out = [] if main else meant
        elif instruction or edits.beneath_comment:
            main = _first_telling(meant, lines)
        else:
            main = _first_telling([*edits.pointed_at[:1], *meant], lines)
        if main is None and edits.candidates and not (instruction and stands_alone(instruction)):
            main = _last_resort(edits, request, bool(comment or instruction))
    if not (main or comment or instruction or request.transform):
        return None
    noted = (notes[edit.start] for edit in (main, *edits.pointed_at) if edit and edit.start in notes)
    if not instruction and (note := next(noted, None)) is not None:
        instruction = comment_text(lines[note])
        held.add(note)
    if main and not main.only_rewords:
        meant = [edit for edit in meant if not edit.only_rewords or edit in edits.during_preview]
    # A line that is edited after a verdict on it has a newer one.
    newer = {edit.before: edit.example for edit in revisions if not edit.addition}
    verdicts = (newer.get(verdict.before, verdict) for verdict in state.verdicts)
    stated = (*(comment.examples if comment else ()), *verdicts)
    held.update(_between_selections(state, request))
    if (instruction or request.transform) and not main and all(before == after for before, after in stated):
        # Lines to leave alone show nothing of what to do, so they only make exceptions to the rule.
        held.update(_lines_of(stated, lines))
        stated = ()
    others = [
        edit
        for edit in (edits.candidates if main or stated else ())
        if edit is not main and not edit.addition and (edit in meant or _is_recent(edit, state.moment.time))
    ]
    return Lesson(
        scope=_scope(state, request, main),
        comment=comment,
        instruction=instruction,
        given=request.transform,
        stated=stated,
        main=main,
        others=tuple(others),
        meant=frozenset(meant),
        revisions=tuple(revisions),
        held=frozenset(held),
        selected=request.selection_only,
        left_out=tuple(edit for edit in left_out if edit.example not in stated),
    )


def _sorted_out(state: State, request: Request, comment: Comment | None, edits: Sequence[Revision]) -> _Edits:
    lines, focus, notes = state.document.lines, request.lines or range(0), _notes(state)
    since = (comment and state.typed_at(comment)) or (state.preview and state.preview_moment)
    edits = sorted(edits, key=lambda edit: edit.moment, reverse=True)
    if since and any(edit.moment < since and not edit.addition for edit in edits):
        # There is an example already, so a line that is written under the preview is ordinary work.
        written = {hunk.start for hunk in state.hunks if hunk.is_new and hunk.versions[0].moment > since}
        edits = [edit for edit in edits if edit.addition or edit.start not in written]
    return _Edits(
        edits,
        [edit for edit in edits if comment and _is_beneath(edit, comment.lines, lines)],
        [edit for edit in edits if focus and (edit.touches(focus) or notes.get(edit.start, -1) in focus)],
        [edit for edit in edits if since and edit.moment > since],
    )


def _meant(edits: _Edits, now: float) -> list[Revision]:
    """The edits that the user made in order to show them, the surest first."""
    lately = [edit for edit in edits.pointed_at if _is_recent(edit, now)]
    shown = [edit for edit in (*lately, *edits.during_preview) if not edit.is_touch_up]
    return [edit for edit in dict.fromkeys((*edits.beneath_comment, *shown)) if not edit.addition]


def _first_telling(edits: Sequence[Revision], lines: Sequence[str]) -> Revision | None:
    """However small an edit is, it is the example unless another says more."""
    edits = [edit for edit in edits if not edit.addition]
    telling = (edit for edit in edits if len(edits) == 1 or not is_incidental(edit, lines))
    return next(telling, next(iter(edits), None))


def _last_resort(edits: _Edits, request: Request, has_words: bool) -> Revision | None:
    """An added line or, if the user clearly wants a transform, an edit somewhere else."""
    asked = request.deliberate or len(request.lines or ()) > 1
    elsewhere = edits.candidates if has_words or (asked and not edits.pointed_at) else []
    weak = [*edits.beneath_comment, *edits.pointed_at, *elsewhere]
    return min(weak, key=lambda edit: edit.addition, default=None)


def _is_recent(edit: Revision, now: float) -> bool:
    return now - edit.moment.time < RECENT_SECONDS


def is_live(state: State, comment: Comment, stands_alone: Callable[[str], bool]) -> bool:
    """A comment that was not just typed, has no example under it and means nothing is ordinary text."""
    if state.typed_at(comment) or comment.examples or is_typed_rule(comment.instruction):
        return True
    if comment.instruction.endswith(";"):  # A declaration in CSS, whatever is edited under it.
        return False
    edits = (edit for edit in state.revisions if edit.before)
    lines = state.document.lines
    return any(_is_beneath(edit, comment.lines, lines) for edit in edits) or stands_alone(comment.instruction)


def _comment_for(
    state: State, request: Request, typed: Sequence[Comment], stands_alone: Callable[[str], bool]
) -> Comment | None:
    """The comment in or just above the request's lines, or above an edit there, or else the last typed."""
    lines, focus = state.document.lines, request.lines
    edits = [edit for edit in state.revisions if edit.before and (not focus or edit.touches(focus))]
    near = [
        comment
        for comment in state.comments
        if (focus and comment.lines.start < focus.stop and focus.start <= _next_text(comment.lines, lines))
        or any(_is_beneath(edit, comment.lines, lines) for edit in edits)
    ]
    newest_first = sorted(typed, key=lambda comment: state.typed_at(comment) or state.moment, reverse=True)
    ranked = [*(comment for comment in newest_first if comment in near), *near, *newest_first]
    return next((comment for comment in ranked if is_live(state, comment, stands_alone)), None)


def _lines_of(examples: Sequence[Example], lines: Sequence[str]) -> list[int]:
    texts = {line for example in examples for line in example.before}
    return [number for number, line in enumerate(lines) if line in texts] if texts else []


def _next_text(comment: range, lines: Sequence[str]) -> int:
    """The line under a comment. One blank line may lie between."""
    blank = comment.stop < len(lines) and not lines[comment.stop].strip()
    return comment.stop + blank


def _is_beneath(edit: Revision, comment: range, lines: Sequence[str]) -> bool:
    first = comment.stop if edit.after else comment.start
    return first <= edit.start <= _next_text(comment, lines)


def _may_be_example(edit: Revision, pointed: range) -> bool:
    """A new line is ordinary typing, unless the user points at it or it repeats some of its neighbour."""
    if not edit.addition or edit.touches(pointed):
        return True
    added = edit.after[1:] if edit.after[:1] == edit.before else edit.after[:-1]
    return bool(words(*added) & words(*edit.before))


def _notes(state: State) -> dict[int, int]:
    """The plain comments on newly inserted lines right above an edit, by the start of that edit."""
    comments = {
        edit.start
        for edit in state.revisions
        if not edit.before and len(edit.after) == 1 and comment_text(edit.after[0])
    }.difference(state.comment_starts)
    return {
        edit.start: edit.start - 1 for edit in state.revisions if edit.before and edit.start - 1 in comments
    }


def _between_selections(state: State, request: Request) -> Iterator[int]:
    for gap in request.gaps:
        above, below = (state.records.widened(range(line, line + 1)) for line in (gap.start - 1, gap.stop))
        yield from range(above.stop, below.start)


def _scope(state: State, request: Request, main: Revision | None) -> range:
    """A selection takes in the example next to it, so that numbering goes on from there."""
    if not (request.selection_only and request.lines):
        return range(state.line_count)
    start, stop = request.lines.start, request.lines.stop
    if main and main.start <= stop and start <= main.stop:
        start, stop = min(start, main.start), max(stop, main.stop)
    return state.records.widened(range(min(start, state.line_count), min(stop, state.line_count)))
