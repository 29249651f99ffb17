"""Turns new lines into the edits that an editor needs to get there."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from likewise.editing.differences import common_ends
from likewise.editing.document import Change, Document, Splice

# Editors take about a millisecond for each edit, and about as long for 200 lines replaced in one.
_EDITS_ALWAYS_KEPT_APART = 100
_MOST_EDITS = 1_000
_LINES_PER_EDIT = 200


class Patch(NamedTuple):
    """`changes` do not overlap, and all refer to the old text. `document` is what they make of it.

    `lines` has the old line that each change comes from, which for an added line is its neighbour.
    """

    changes: list[Change]
    lines: list[int]
    document: Document

    @property
    def first_line(self) -> int:
        return self.changes[0].start.line


class _Stretch(NamedTuple):
    old: range
    new: range


def patch(document: Document, lines: list[str], sources: Sequence[int], cuts: Sequence[int] = ()) -> Patch:
    """Each new line takes the line end of its source. Between two `cuts` there is one change at most."""
    result = document.copy()
    last_end = document.ends[-2] if len(document.ends) > 1 else "\n"
    result.lines = lines
    result.ends = [*(document.ends[source] or last_end for source in sources[:-1]), ""]
    stretches = list(_stretches(document, result, sources, cuts))

    def origin(stretch: _Stretch) -> int:
        return stretch.old.start if stretch.old else sources[stretch.new.start]

    if cuts:
        groups = groupby(stretches, lambda stretch: bisect_right(cuts, origin(stretch)))
        stretches = [_joined(list(group)) for _, group in groups]
    elif stretches:
        whole = _joined(stretches)
        if len(stretches) > min(
            max(_EDITS_ALWAYS_KEPT_APART, len(whole.old) // _LINES_PER_EDIT), _MOST_EDITS
        ):
            stretches = [whole]
    origins = list(map(origin, stretches))
    return Patch([_change(document, result, stretch) for stretch in stretches], origins, result)


def patch_of_splices(document: Document, splices: Sequence[Splice]) -> Patch:
    lines, sources = document.lines[:], list(range(len(document.lines)))
    for splice in sorted(splices, reverse=True):
        lines[splice.start : splice.stop] = splice.new
        sources[splice.start : splice.stop] = [splice.start] * len(splice.new)
    return patch(document, lines or [""], sources or [0])


def _joined(stretches: Sequence[_Stretch]) -> _Stretch:
    first, last = stretches[0], stretches[-1]
    return _Stretch(range(first.old.start, last.old.stop), range(first.new.start, last.new.stop))


def _stretches(
    old: Document, new: Document, sources: Sequence[int], cuts: Sequence[int]
) -> Iterator[_Stretch]:
    old_done = new_done = 0
    ahead = sorted(cuts, reverse=True)
    for number, source in enumerate(sources):
        while ahead and ahead[-1] <= source:
            if (cut := ahead.pop()) > old_done:
                yield _Stretch(range(old_done, cut), range(new_done, number))
                old_done, new_done = cut, number
        if (
            source >= old_done
            and new.lines[number] == old.lines[source]
            and new.ends[number] == old.ends[source]
        ):
            if (old_done, new_done) != (source, number):
                yield _Stretch(range(old_done, source), range(new_done, number))
            old_done, new_done = source + 1, number + 1
    if (old_done, new_done) != (len(old.lines), len(new.lines)):
        yield _Stretch(range(old_done, len(old.lines)), range(new_done, len(new.lines)))


def _change(old: Document, new: Document, stretch: _Stretch) -> Change:
    """A change within one line is cut down to the characters that differ, which spares the cursor."""
    line, numbers = stretch.old.start, slice(stretch.new.start, stretch.new.stop)
    if len(stretch.old) == len(stretch.new) == 1 and old.ends[line] == new.ends[numbers.start]:
        before, after = old.lines[line], new.lines[numbers.start]
        head, tail = common_ends(before, after)
        return Change(
            after[head : len(after) - tail], old.position(line, head), old.position(line, len(before) - tail)
        )
    text = "".join(map(str.__add__, new.lines[numbers], new.ends[numbers]))
    return Change(text, old.position(line, 0), old.position(stretch.old.stop, 0))
