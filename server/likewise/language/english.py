"""Small pieces of English that every explanation uses."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NAMED = {"": "nothing", " ": "a space", "\t": "a tab", "\n": "a line break"}


@lru_cache(maxsize=4096)
def quote(text: str) -> str:
    return _NAMED.get(text) or json.dumps(text, ensure_ascii=False)


def ordinal(place: int) -> str:
    """Places count from 1, and from -1 at the end."""
    if place < 0:
        return "last" if place == -1 else f"{ordinal(-place)}-to-last"
    if place <= len(ORDINALS):
        return ORDINALS[place - 1]
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def series(phrases: Sequence[str], conjunction: str = "and") -> str:
    if len(phrases) < 2:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} {conjunction} {phrases[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else several(noun)}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "ch", "sh", "x")) else "s")


def several(unit: str) -> str:
    """The plural of a unit's name, which may go on after its noun, as "run of digits" does."""
    noun, *rest = re.split(r"(?= (?:of|in|like|inside|after|before) )", unit, maxsplit=1)
    return plural(noun) + "".join(rest)
