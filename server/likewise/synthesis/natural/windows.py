"""The parts of an example that an edit may be about."""

import re
from collections.abc import Iterator
from os.path import commonprefix

from likewise.synthesis.differences import Window, hunks
from likewise.synthesis.line import Span, boundaries
from likewise.synthesis.natural.passage import Passage

_HUNKS_TOGETHER = 3
_LONGEST = 500


def windows(passage: Passage) -> dict[Window, str]:
    """Each with the name of its kind. A `part` leaves later differences to itself or to another step."""
    before, after = passage.line.text, passage.task.after
    changes = hunks(before, after)
    found: dict[Window, str] = {}
    head = len(commonprefix([before[: passage.indent], after]))
    indent = head if head == passage.indent and not after[head : head + 1].isspace() else 0
    for count in [len(changes), *range(1, min(len(changes), _HUNKS_TOGETHER + 1))]:
        first, last = changes[0], changes[count - 1]
        window = Window(first.start, last.end, first.out_start, last.out_end)
        room = changes[count].start if count < len(changes) else len(before)
        for variant, kind in _variants(passage, window, room):
            if variant.start >= indent or variant.start == 0:
                found.setdefault(variant, f"{'all' if count == len(changes) else 'part'} {kind}")
    tail = len(before) - passage.end if after.endswith(before[passage.end :]) else 0
    found[Window(indent, len(before) - tail, indent, len(after) - tail)] = "all line"
    if indent != passage.indent or after[:indent] != before[:indent]:
        found = {window: kind for window, kind in found.items() if window.start == 0}
    return {w: kind for w, kind in found.items() if max(w.end - w.start, w.out_end - w.out_start) <= _LONGEST}


def _variants(passage: Passage, window: Window, room: int) -> Iterator[tuple[Window, str]]:
    before, after = passage.line.text, passage.task.after
    old, new = before[window.start : window.end], after[window.out_start : window.out_end]
    yield window, "words"
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    cuts, out_cuts = boundaries(old), boundaries(new)
    head = max(cut for cut in cuts if cut <= head and cut in out_cuts)
    tail = max(len(old) - c for c in cuts if len(old) - c <= tail and len(new) - len(old) + c in out_cuts)
    yield window.widened(-head, -tail), "parts"
    if not old or not new:
        left = len(commonprefix([before[: window.start][::-1], (old or new)[::-1]]))
        right = len(commonprefix([before[window.end : room], old or new]))
        for shift in sorted({-left, right} - {0}):
            if window.start + shift in passage.line.boundaries:
                yield window.widened(-shift, shift), "slid"
    for span, kind in _surroundings(passage, window, new):
        start, end = min(span[0], window.start), max(span[1], window.end)
        if end <= room:
            yield window.widened(window.start - start, end - window.end), kind


def _surroundings(passage: Passage, window: Window, new: str) -> Iterator[tuple[Span, str]]:
    text, span = passage.text, (window.start, window.end)
    yield _balanced(passage, span), "balanced"
    for edge in sorted(passage.task.conversions, key=lambda edge: edge.cost)[:12]:
        if edge.start <= window.end and window.start <= edge.end:
            yield (edge.start, edge.end), "converted"
    written = re.sub(r"[\W_]", "", new).lower()
    sources = [
        (start, end)
        for start, end in passage.words
        if len(word := text[start:end].replace("_", "").lower()) > 1 and word in written
    ]
    if sources:
        yield _balanced(passage, (min(sources[0][0], span[0]), max(sources[-1][1], span[1]))), "sources"
    for kind, source in (("name", r"[\w.-]+"), ("chunk", r"\S+")):
        touching = [
            found for found in passage.line.spans(source) if found[0] <= span[1] and span[0] <= found[1]
        ]
        if touching:
            yield _balanced(passage, (touching[0][0], touching[-1][1])), kind
    for region in passage.enclosing(*span)[:1]:
        if region.end <= len(text):
            yield (region.start + 1, region.end - 1), f"inside {region.kind}"


def _balanced(passage: Passage, span: Span) -> Span:
    start, end = span
    for _ in range(2):
        for first, last in passage.pairs:
            if (start <= first < end) != (start < last <= end):
                start, end = min(start, first), max(end, last)
    return start, end
