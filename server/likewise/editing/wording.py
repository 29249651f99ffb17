"""Short forms of users' text, for titles and hints."""

import re
from collections.abc import Sequence

from likewise.editing.differences import common_ends

LINE_BREAK = "⏎"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029]")
_WORD_AT_END = re.compile(r"\w{0,20}\Z")
_WORD_AT_START = re.compile(r"\w{0,20}")
_SHORTEST_ELISION = 8


def one_line(text: str, limit: int) -> str:
    """Line breaks and control characters become visible, and the end of a long text is cut off."""
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\n", LINE_BREAK))


def shown(lines: Sequence[str]) -> str:
    return f"“{one_line(LINE_BREAK.join(lines[:10]), 70)}”"


def changed_span(text: str, other: str) -> tuple[int, int]:
    """Where the words of a text are that differ from another's. If there are none, all of it."""
    if text == other:
        return len(text) - len(text.lstrip()) if text.strip() else 0, len(text)
    head, tail = common_ends(other, text)
    start, stop = head, len(text) - tail
    if start == stop:
        start, stop = max(start - 1, 0), min(stop + 1, len(text))
    if word := _WORD_AT_END.search(text, max(start - 20, 0), start):
        start = word.start()
    if word := _WORD_AT_START.match(text, stop):
        stop = word.end()
    return start, stop


def changed_part(before: str, after: str | None) -> str:
    """The new words, with `…` for long stretches that stay. Editors cut a hint at about 40 characters."""
    if after is None:
        return "(deleted)"
    if not after.strip():
        return "(blank)"
    start, stop = changed_span(after, before)
    opening = "…" if len(after[:start].lstrip()) >= _SHORTEST_ELISION else after[:start].lstrip()
    closing = "…" if len(after) - stop >= _SHORTEST_ELISION else after[stop:]
    return one_line(opening + after[start:stop] + closing, 120)
