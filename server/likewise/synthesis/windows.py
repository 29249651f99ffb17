"""Alignments of an example's before with its after: the parts of the line that an edit may be about."""

from collections.abc import Iterator
from os.path import commonprefix

from likewise.synthesis.differences import Window, hunks
from likewise.synthesis.line import boundaries
from likewise.synthesis.task import Task

_HUNKS_TOGETHER = 4
_LONGEST = 400


def windows(task: Task) -> dict[Window, str]:
    """Each window with the name of its kind. A `part` leaves later differences to itself or another step."""
    before, after = task.line.text, task.after
    changes = hunks(before, after)
    found: dict[Window, str] = {}
    counts = [count for count in range(1, _HUNKS_TOGETHER + 1) if count < len(changes)]
    for count in [len(changes), *counts]:
        first, last = changes[0], changes[count - 1]
        window = Window(first.start, last.end, first.out_start, last.out_end)
        extent = "all" if count == len(changes) else f"part {count}"
        for variant, kind in _variants(task, window):
            found.setdefault(variant, f"{extent} {kind}")
    indent = len(commonprefix([before[: task.line.indent], after]))
    found.setdefault(Window(indent, len(before), indent, len(after)), "all line")
    return {w: kind for w, kind in found.items() if max(w.end - w.start, w.out_end - w.out_start) <= _LONGEST}


def _variants(task: Task, window: Window) -> Iterator[tuple[Window, str]]:
    line, before, after = task.line, task.line.text, task.after
    yield window, "words"
    old, new = before[window.start : window.end], after[window.out_start : window.out_end]
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    cuts = boundaries(old)
    atom_head = max(cut for cut in cuts if cut <= head)
    atom_tail = len(old) - min(cut for cut in cuts if cut >= len(old) - tail)
    yield window.widened(-atom_head, -atom_tail), "atoms"
    yield window.widened(-head, -tail), "characters"
    room = len(commonprefix([before[window.end :], after[window.out_end :]]))
    if not old or not new:
        yield from _slides(window, old or new, before, room)

    def around(start: int, end: int, kind: str) -> Iterator[tuple[Window, str]]:
        if end - window.end <= room:
            yield window.widened(max(0, window.start - start), max(0, end - window.end)), kind

    for edge in sorted(task.conversions, key=lambda edge: edge.cost)[:12]:
        if edge.start <= window.end and window.start <= edge.end:
            yield from around(edge.start, edge.end, "converted")
    for kind, source in (
        ("name", r"\w+"),
        ("word", r"\S+"),
        *(("target", t.source) for t in task.hints.targets[:3]),
    ):
        touching = [span for span in line.spans(source) if span[0] <= window.end and window.start <= span[1]]
        if touching:
            yield from around(touching[0][0], touching[-1][1], kind)
    for start, end in line.enclosures:
        if (window.start < start <= window.end) != (window.start <= end < window.end):
            yield from around(start - 1, end + 1, "balanced")


def _slides(window: Window, text: str, before: str, room: int) -> Iterator[tuple[Window, str]]:
    """A pure insertion or deletion could as well have happened a little to the left or right."""
    left = len(commonprefix([before[: window.start][::-1], text[::-1]]))
    right = min(room, len(commonprefix([before[window.end :], text])))
    for shift in {-left, right} - {0}:
        yield window.widened(-shift, shift), "slid left" if shift < 0 else "slid right"
