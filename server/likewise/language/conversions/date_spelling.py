"""Finds the stretches of an example's output that spell out a given moment, and their formats."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.language.conversions.calendars import Locale, look_up
from likewise.language.conversions.date_formats import CLOCK, FIELDS, Moment

TOKEN = re.compile(r"\d+(?:(?:st|nd|rd|th)\b)?|[ap]\.m\.|[^\W\d_]+")
_GAP = re.compile(r"[ ,./:_'’#-]{0,3}(?:[TWQh]|(?:de|of|at) )?")
_FOREIGN_MONTH = re.compile(r"\d\.? (?:de )?([^\W\d_]{3,10})\.? (?:de )?\d{4}")
_COSTS = {
    "YY": 0.2, "MMM": 0.05, "E": 2.4, "F": 2.6, "L": 0.9, "DDD": 1.0, "DDDD": 1.1, "Q": 1.8, "W": 1.7,
    "WW": 1.7, "GGGG": 3.0, "h": 1.0, "hh": 1.2, "m": 0.8, "s": 0.8,
}  # fmt: skip
_INTRODUCED = {"Q": r"(?:q|quarter )$", "W": r"(?:w|week |wk ?)$", "WW": r"(?:w|week |wk ?)$", "F": "#$"}
_COMPACT = [
    tuple(fields.split("+"))
    for fields in (
        "YYYY+MM+DD", "DD+MM+YYYY", "MM+DD+YYYY", "YY+MM+DD", "DD+MM+YY", "MM+DD+YY", "YYYY+MM", "MM+YYYY",
        "YY+MM", "MM+YY", "MM+DD", "DD+MM", "HH+mm", "H+mm", "HH+mm+ss", "YYYY+MM+DD+HH+mm",
        "YYYY+MM+DD+HH+mm+ss", "YYYY+DDDD",
    )
]  # fmt: skip
_FOLLOWS = {"minute": "hour", "second": "minute", "fraction of a second": "second"}
_PADDED = {"DD": True, "MM": True, "D": False, "M": False}
_NUMERIC = [name for name in FIELDS if name not in (":ss", "Z") and not name.startswith(("MMM", "ddd"))]
_NAMED = [name for name in FIELDS if name.startswith(("MMM", "ddd"))]
_BEAM = 6
_LONE_NUMBER_COST = 1.0


class Spelling(NamedTuple):
    start: int
    end: int
    format: str
    fields: tuple[str, ...]
    cost: float


def locale_of(text: str) -> Locale:
    found = _FOREIGN_MONTH.search(text)
    name = found and look_up(found[1])
    return name.locale if name else "en"


def spellings(moment: Moment, tokens: Sequence[re.Match[str]]) -> Iterator[Spelling]:
    """The longest stretches in their likeliest formats, and each of their fields alone."""
    options = _options(moment, tokens)
    tokens = [token for token in tokens if token.start() in options]
    reached = 0
    for index, token in enumerate(tokens):
        alone = options[token.start()]
        run = _longest(tokens[index:], options) if token.start() >= reached else alone
        if run[0].end > token.end():
            reached = run[0].end
            yield from (
                spelling._replace(cost=spelling.cost + _unfinished_cost(spelling)) for spelling in run
            )
        everything = len(token[0]) >= len(token.string) - 1
        for spelling in alone:
            numeric = token[0].isdigit() and len(spelling.fields) == 1 and len(token[0]) < 5
            cost = 0.2 if everything else _LONE_NUMBER_COST if numeric or token.start() < reached else 0.3
            yield spelling._replace(cost=spelling.cost + cost)


def _options(moment: Moment, tokens: Sequence[re.Match[str]]) -> dict[int, list[Spelling]]:
    """What each token may be, by where it starts."""
    named = any(len(token[0]) > 1 and token[0][1].isalpha() for token in tokens)
    values = {
        name: str(FIELDS[name].write(moment))
        for name in (_NUMERIC + _NAMED if named else _NUMERIC)
        if not FIELDS[name].needs & ~moment.known
    }
    by_value: dict[str, list[tuple[str, ...]]] = {}
    for name, value in values.items():
        if name[-1] not in "^_" or value != values[name[:-1]]:
            by_value.setdefault(value, []).append((name,))
    if any(token[0].isdigit() and len(token[0]) > 2 and token[0] not in by_value for token in tokens):
        for fields in _COMPACT:
            if all(field in values for field in fields):
                by_value.setdefault("".join([values[field] for field in fields]), []).append(fields)
    return {
        token.start(): [
            Spelling(*token.span(), "{" + "}{".join(fields) + "}", fields, _own_cost(fields, token, moment))
            for fields in by_value[token[0]]
        ]
        for token in tokens
        if token[0] in by_value
    }


def _own_cost(fields: tuple[str, ...], token: re.Match[str], moment: Moment) -> float:
    field, start = fields[0], token.start()
    if len(fields) > 1:
        return 0.3 * (field == "H")
    if field in _INTRODUCED and re.search(
        _INTRODUCED[field], token.string[max(start - 8, 0) : start].lower()
    ):
        return 0.1 * (field == "W")
    if field == "GGGG" and re.match("-?W", token.string[token.end() :]):
        return -0.05
    if field == "MMM" and "{MMMM}" not in moment.format and len(token[0]) == 3:
        return 0.0
    return _COSTS.get(field, 0.02 if field == "MMMM" else 0.0)


def _longest(tokens: Sequence[re.Match[str]], options: dict[int, list[Spelling]]) -> list[Spelling]:
    beam = options[tokens[0].start()]
    for token in tokens[1:]:
        gap = token.string[beam[0].end : token.start()]
        if not _GAP.fullmatch(gap):
            break
        longer = [
            Spelling(
                head.start,
                tail.end,
                head.format + gap + tail.format,
                head.fields + tail.fields,
                head.cost + tail.cost + cost,
            )
            for head in beam
            for tail in options[token.start()]
            if (cost := _sequel_cost(head.fields, gap, tail.fields[0])) is not None
        ]
        longer.sort(key=lambda spelling: spelling.cost)
        if not longer or longer[0].cost > min(head.cost for head in beam) + 2.5:
            break
        beam = longer[:_BEAM]
    return beam


def _sequel_cost(fields: tuple[str, ...], gap: str, field: str) -> float | None:
    """How odd it is for a field to follow these; None if it cannot."""
    meanings = [FIELDS[earlier].meaning for earlier in fields]
    meaning = FIELDS[field].meaning
    if meaning in meanings:
        return None
    if meaning == "AM or PM":
        return -1.0 if "h" in fields or "hh" in fields else 2.0
    if _FOLLOWS.get(meaning, meanings[-1]) != meanings[-1] or (gap == ":" and FIELDS[field].needs != CLOCK):
        return None
    cost = 0.0
    if meanings[-2:] == ["year", "day"] and meaning == "month":
        cost += 1.8
    if field in _PADDED and fields[-1] in _PADDED:
        cost += 0.8 if _PADDED[field] != _PADDED[fields[-1]] else 0.0
    if field in ("M", "D") and fields[0] == "YYYY":
        cost += 0.3
    return cost


def _unfinished_cost(spelling: Spelling) -> float:
    """Padding that the example does not show goes by custom: none beside a month's name, else two digits."""
    fields = spelling.fields
    named = any(field.startswith("MMM") for field in fields) and " " in spelling.format
    return 0.15 * (("DD" in fields) if named else ("D" in fields or "M" in fields)) + 0.1 * ("H" in fields)
