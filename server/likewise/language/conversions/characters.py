"""A combining mark belongs to the letter before it, though `re` takes it for punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

MARK = r"\p{M}"
_FIRST_MARK = "\u0300"
_PLANES_WITH_MARKS = (range(ord(_FIRST_MARK), 0x1F000), range(0xE0100, 0xE01F0))
_JOINERS = "\u200c\u200d"


def characters(text: str) -> Sequence[str]:
    """As a reader counts them."""
    return text if text.isascii() else with_marks(rf"(?s).{MARK}*", text).findall(text)


def with_marks(source: str, text: str) -> re.Pattern[str]:
    """The pattern, which may hold `MARK`, for use on this text."""
    return _compiled(source, not text.isascii() and max(text) >= _FIRST_MARK)


@cache
def _compiled(source: str, marked: bool) -> re.Pattern[str]:
    return re.compile(source.replace(MARK, f"[{_marks() if marked else _FIRST_MARK}]"))


@cache
def _marks() -> str:
    """Listing them takes a while, so it waits for a text that may have one."""
    every = (chr(code) for plane in _PLANES_WITH_MARKS for code in plane)
    return "".join([one for one in every if unicodedata.category(one)[0] == "M"]) + _JOINERS
