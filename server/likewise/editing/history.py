"""What the edited lines of a buffer were before each burst of editing."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from likewise.editing.comments import comment_text
from likewise.editing.document import Lines, Splice

LONG_PAUSE = 10.0
MOST_HUNKS = 400
MOST_VERSIONS = 8
MOST_HUNK_LINES = 60


class Moment(NamedTuple):
    """`step` counts changes, `batch` counts the editor's messages, and `time` is in seconds."""

    step: int
    batch: int
    time: float


class Version(NamedTuple):
    """What some lines were until the burst that began at `moment`."""

    moment: Moment
    lines: Lines


class Hunk(NamedTuple):
    """Edited lines, with their versions oldest first. `pasted` lines came into the buffer ready-made."""

    start: int
    live: Lines
    versions: tuple[Version, ...]
    moment: Moment
    in_burst: bool
    pasted: bool

    @property
    def stop(self) -> int:
        return self.start + len(self.live)

    @property
    def is_new(self) -> bool:
        """Whether there was no text here at first."""
        return not any(map(str.strip, self.versions[0].lines))

    def until(self, moment: Moment) -> Lines:
        return next((version.lines for version in self.versions if version.moment >= moment), self.live)


def is_paste(text: str, splice: Splice) -> bool:
    """Whether a change brought whole lines at once. A word pasted into a line is part of editing it."""
    return len(text.strip()) > 1 and (len(splice.new) > 1 or text.strip() == splice.new[0].strip())


def record(hunks: list[Hunk], splice: Splice, moment: Moment, paste: bool) -> None:
    """Brings hunks, which are in order and never overlap, up to date with a splice."""
    first, last = _touched(hunks, splice)
    growth = len(splice.new) - len(splice.old)
    if growth:
        hunks[last:] = [Hunk(hunk.start + growth, *hunk[1:]) for hunk in hunks[last:]]
    if max(len(splice.old), len(splice.new)) > MOST_HUNK_LINES:
        hunks[first:last] = []
    elif first == last and not any(map(str.strip, splice.old)) and splice.new:
        hunks[first:last] = _new_lines(splice, moment, paste)
    else:
        hunks[first:last] = _merged(hunks[first:last], splice, moment, paste)
    if len(hunks) > MOST_HUNKS:
        cutoff = sorted(hunk.moment for hunk in hunks)[-MOST_HUNKS * 3 // 4]
        hunks[:] = [hunk for hunk in hunks if hunk.moment > cutoff]


def _touched(hunks: Sequence[Hunk], splice: Splice) -> tuple[int, int]:
    """The hunks that a splice overlaps. Lines put where others were deleted take their place."""
    first = bisect_left(hunks, splice.start + 1, key=lambda hunk: hunk.stop)
    last = max(first, bisect_left(hunks, splice.stop, key=lambda hunk: hunk.start))
    if not splice.old and first == last:
        deleted = []
        for index in range(first - 1, -1, -1):
            if hunks[index].start != splice.start:
                break
            deleted.append(index)
        if deleted:
            newest = max(deleted, key=lambda index: hunks[index].moment)
            if newest == first - 1 or hunks[newest].versions[-1].lines == splice.new:
                return newest, newest + 1
    return first, last


def _new_lines(splice: Splice, moment: Moment, paste: bool) -> list[Hunk]:
    pasted = paste and any(line.strip() and comment_text(line) is None for line in splice.new)
    last = len(splice.new) - 1
    earlier = [splice.old[index : None if index == last else index + 1] for index in range(last + 1)]
    return [
        Hunk(splice.start + index, (line,), (Version(moment, old),), moment, not paste, pasted)
        for index, (line, old) in enumerate(zip(splice.new, earlier, strict=True))
    ]


def _merged(touched: Sequence[Hunk], splice: Splice, moment: Moment, paste: bool) -> list[Hunk]:
    start = min([splice.start, *(hunk.start for hunk in touched)])

    def lines_until(then: Moment) -> Lines:
        lines: Lines = ()
        covered = start
        for hunk in touched:
            lines += splice.old[max(covered - splice.start, 0) : max(hunk.start - splice.start, 0)]
            lines += hunk.until(then)
            covered = hunk.stop
        return lines + splice.old[max(covered - splice.start, 0) :]

    moments = {version.moment for hunk in touched for version in hunk.versions}
    if paste or not any(_continues(hunk, moment) for hunk in touched):
        moments.add(moment)
    versions = [Version(then, lines_until(then)) for then in sorted(moments)]
    latest = lines_until(moment._replace(step=moment.step + 1))
    live = latest[: splice.start - start] + splice.new + latest[splice.stop - start :]
    in_burst = not paste
    # A line that is emptied is about to be retyped, even if it was empty once before.
    emptied = len(live) == 1 and not live[0].strip() and any(map(str.strip, versions[-1].lines))
    for index, version in enumerate(versions):
        if version.lines == live and not emptied:
            del versions[index:]
            moment, in_burst = versions[-1].moment if versions else moment, False
            break
    if not versions or len(live) > MOST_HUNK_LINES:
        return []
    del versions[1 : -(MOST_VERSIONS - 1)]
    return [Hunk(start, live, tuple(versions), moment, in_burst, any(hunk.pasted for hunk in touched))]


def _continues(hunk: Hunk, moment: Moment) -> bool:
    recent = moment.batch - hunk.moment.batch <= 1 and moment.time - hunk.moment.time < LONG_PAUSE
    return hunk.in_burst and recent and bool(hunk.live)
