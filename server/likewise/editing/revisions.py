"""Reads a buffer's history as the edits that a person would say they made."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.editing.comments import comment_text, instruction_of, mentions_keyword
from likewise.editing.differences import indent_of, pieces, resemblance, shape, trimmed, words
from likewise.editing.document import Lines, Splice
from likewise.editing.history import MOST_HUNK_LINES, Hunk, Moment
from likewise.synthesis.problem import Example

_NEIGHBOURHOOD = 12
_WORTH_OF_SHARED_WORD = 0.05
_MOST_MOVES = 12
_LONGEST_STATEMENT = 20
_EDITS_SINCE_MOVES = 4


class Revision(NamedTuple):
    """The live lines `after`, from line `start` on, were `before`.

    An `addition` is a new line, told as an edit of the line next to it. Most are ordinary typing.
    """

    start: int
    before: Lines
    after: Lines
    moment: Moment
    addition: bool = False

    @property
    def stop(self) -> int:
        return self.start + len(self.after)

    @property
    def example(self) -> Example:
        return Example(self.before, self.after)

    @property
    def is_touch_up(self) -> bool:
        """Whether it looks like a typo being fixed: a letter or two, and the line keeps its shape."""
        before, after = "\n".join(self.before), "\n".join(self.after)
        return shape(before) == shape(after) and Indel.distance(before, after, score_cutoff=2) <= 2

    @property
    def only_rewords(self) -> bool:
        """Whether it changes what the line says, and nothing of its punctuation, case or length in lines."""
        before, after = (set(shape("\n".join(lines)).split()) for lines in self.example)
        return len(self.before) == len(self.after) and before == after

    def touches(self, lines: range) -> bool:
        """A deleted line is at both of its old neighbours."""
        reach = 0 if self.after else 1
        return self.start - reach < lines.stop and lines.start < self.stop + reach


def plain_revisions(hunks: Sequence[Hunk], lines: Sequence[str]) -> list[Revision]:
    """Each changed, deleted or inserted stretch of lines, in order."""
    edited = {hunk.start for hunk in hunks if any(any(version.lines) for version in hunk.versions)}
    revisions = []
    for hunk in hunks:
        before, live, start = _before(hunk, lines, edited), hunk.live, hunk.start
        if hunk.stop == len(lines) and live and not live[-1]:
            before, live = before[:-1] if before and not before[-1] else before, live[:-1]
        while _opens_with_new_comment(hunk, before, live):
            revisions.append(Revision(start, (), live[:1], hunk.moment))
            live, start = live[1:], start + 1
        growth = 0
        for piece in _parts(Splice(start, before, live)):
            revisions.append(Revision(piece.start + growth, piece.old, piece.new, hunk.moment))
            growth += len(piece.new) - len(piece.old)
    return revisions


def _parts(splice: Splice) -> Iterator[Splice]:
    """Deleted lines come singly. Any other change in the number of lines is one block."""
    start, old, new = whole = trimmed(splice)
    if not new:
        yield from (Splice(start + index, (line,), ()) for index, line in enumerate(old))
    elif len(old) != len(new):
        yield whole
    else:
        yield from reversed(list(pieces(whole)))


def _opens_with_new_comment(hunk: Hunk, before: Lines, live: Lines) -> bool:
    if not live or comment_text(live[0]) is None or any(comment_text(line) is not None for line in before):
        return False
    if len(live) > len(before) or () in (version.lines for version in hunk.versions[1:]):
        return True
    return instruction_of(live[0]) is not None and not any(map(mentions_keyword, before))


def _before(hunk: Hunk, lines: Sequence[str], edited: Collection[int]) -> Lines:
    """The version most like the lines around it; the newest wins a tie."""
    oldest = hunk.versions[0].lines
    written = [version.lines for version in hunk.versions if any(map(str.strip, version.lines))]
    if not written:
        return () if any(map(str.strip, hunk.live)) else oldest
    if len(hunk.versions) == 1:
        return oldest
    nearby = range(max(hunk.start - _NEIGHBOURHOOD, 0), min(hunk.stop + _NEIGHBOURHOOD, len(lines)))
    around = [
        lines[number]
        for number in nearby
        if number not in edited and not hunk.start <= number < hunk.stop and lines[number].strip()
    ]
    around = [line for line in around if comment_text(line) is None] or around
    known = words(*around)

    def likeness(version: Lines) -> float:
        closest = [max((resemblance(line, other) for other in around), default=0) for line in version]
        return sum(closest) / len(closest) + _WORTH_OF_SHARED_WORD * len(words(*version) & known)

    before = max(reversed(written), key=likeness)
    if any(map(str.strip, oldest)):
        return before
    if not any(map(str.strip, hunk.live)):
        return oldest
    if hunk.pasted:
        return before
    # Editors close brackets and quotes, so typing goes on inside a line as well as at its end.
    only_added = Indel.distance(before[0], hunk.live[0]) == len(hunk.live[0]) - len(before[0])
    still_typing = only_added and likeness(hunk.live) >= likeness(before)
    return () if still_typing or comment_text(before[0]) is not None else before


def joined_revisions(
    plain: Sequence[Revision], lines: Sequence[str], comments: Collection[int]
) -> list[Revision]:
    """Puts together the parts of each move, split and join, and ties new lines to a neighbour."""
    revisions = _as_statements([edit for edit in plain if not _in_comment(edit, comments)], lines, comments)
    revisions = _with_moves(revisions, lines, comments)
    joined: list[Revision] = []
    for revision in revisions:
        if joined and joined[-1].stop == revision.start and _belong_together(joined[-1], revision, comments):
            first = joined.pop()
            moment = max(first.moment, revision.moment)
            revision = Revision(
                first.start, first.before + revision.before, first.after + revision.after, moment
            )
        joined.append(revision)
    taken = {*comments, *(number for edit in joined for number in range(edit.start, edit.stop))}
    anchored = (edit if edit.before else _anchored(edit, lines, taken) for edit in joined)
    return [edit for edit in anchored if edit]


def _in_comment(revision: Revision, comments: Collection[int]) -> bool:
    return any(number in comments for number in range(revision.start, revision.stop))


def _as_statements(
    revisions: list[Revision], lines: Sequence[str], comments: Collection[int]
) -> list[Revision]:
    """Edits of the lines that open and close a bracket are one edit, with all that lies between."""
    whole: list[Revision] = []
    for last in revisions:
        opened = (
            index
            for index in range(len(whole) - 1, -1, -1)[:_LONGEST_STATEMENT]
            if _depth(whole[index].before) > 0 and last.stop - whole[index].start <= _LONGEST_STATEMENT
        )
        first = next(opened, None) if _depth(last.before) < 0 else None
        parts = [*whole[first:], last] if first is not None else [last]
        block = _as_block(parts, range(parts[0].start, last.stop), lines)
        depths = list(accumulate(_depth([line]) for line in block.before))
        if first is None or depths[-1] or min(depths[:-1]) <= 0 or _in_comment(block, comments):
            whole.append(last)
        else:
            whole[first:] = [block]
    return whole


def _depth(lines: Sequence[str]) -> int:
    """Braces mostly hold statements of their own, so they do not count."""
    return sum(line.count("(") + line.count("[") - line.count(")") - line.count("]") for line in lines)


def _as_block(parts: Sequence[Revision], span: range, lines: Sequence[str]) -> Revision:
    after = tuple(lines[span.start : span.stop])
    before = list(after)
    for part in reversed(parts):
        before[part.start - span.start : part.stop - span.start] = part.before
    return Revision(span.start, tuple(before), after, max(part.moment for part in parts))


def _with_moves(revisions: list[Revision], lines: Sequence[str], comments: Collection[int]) -> list[Revision]:
    """If some recent edits only rearrange lines, they are one edit of the block that they span."""
    newest_first = sorted(revisions, key=lambda revision: revision.moment, reverse=True)
    moves = next(
        filter(None, (_moves(newest_first[skipped:]) for skipped in range(_EDITS_SINCE_MOVES))), None
    )
    if not moves:
        return revisions
    first, last = min(map(revisions.index, moves)), max(map(revisions.index, moves))
    start, stop = revisions[first].start, revisions[last].stop
    if stop - start > MOST_HUNK_LINES or any(start <= number < stop for number in comments):
        return [
            revision
            for revision in revisions
            if revision not in moves or (revision.before and revision.after)
        ]
    block = _as_block(
        [move for move in revisions[first : last + 1] if move in moves], range(start, stop), lines
    )
    return [*revisions[:first], *([block] if block.before != block.after else []), *revisions[last + 1 :]]


def _moves(revisions: Sequence[Revision]) -> Sequence[Revision]:
    """The most edits, from the first on, that put in just the lines that they take out."""
    balance: Counter[str] = Counter()
    length = 0
    for count, revision in enumerate(revisions[: 2 * _MOST_MOVES], 1):
        balance.update(revision.after)
        balance.subtract(revision.before)
        if not any(balance.values()):
            length = count
    return revisions[:length]


def _belong_together(first: Revision, second: Revision, comments: Collection[int]) -> bool:
    """New lines in a row do, and so do two edits where text went from one to the other.

    So does a new line between the comment and an edited line, if it takes a word from that.
    """
    if not first.before and first.start - 1 in comments and words(*first.after) & words(*second.after):
        return True
    if not first.before and not second.before:
        return True
    for one, other in ((first, second), (second, first)):
        if one.before and one.after:
            gained, lost = words(*one.after) - words(*one.before), words(*one.before) - words(*one.after)
            if (not other.after and gained & words(*other.before)) or (
                not other.before and lost & words(*other.after)
            ):
                return True
    return False


def _anchored(insertion: Revision, lines: Sequence[str], taken: set[int]) -> Revision | None:
    start, _, added, moment, _ = insertion
    free = [
        number
        for number in (start - 1, insertion.stop)
        if 0 <= number < len(lines) and number not in taken and lines[number].strip()
    ]
    if not free:
        return None
    if comment_text(added[0]) is not None or added[0].lstrip().startswith("@"):
        free.reverse()

    def bond(number: int) -> tuple[int, bool]:
        return len(words(lines[number]) & words(*added)), indent_of(lines[number]) == indent_of(added[0])

    anchor = max(free, key=bond)
    taken.add(anchor)
    line = (lines[anchor],)
    return Revision(min(anchor, start), line, line + added if anchor < start else added + line, moment, True)
