"""Finds what may be a date or a time in an example's input, and the formats in which to read it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from likewise.language.conversions.date_formats import Moment
from likewise.language.conversions.moments import (
    DATE,
    DAY_OF_MONTH,
    MONTH_NAME,
    TIME,
    WEEKDAY_NAME,
    ZONE,
    day_first_in,
    puts_day_first,
    read_moment,
    separator_of,
)
from likewise.language.conversions.scanning import scan
from likewise.language.patterns import Pattern

_EXACT_TIME = rf"{TIME}(?:[.,]\d{{3,9}})?{ZONE}?"
_DATE_AND_TIME = Pattern(rf"{DATE}(?:,? |[T_:\t]| at ){_EXACT_TIME}", "a date and time")
_DATE = Pattern(DATE, "a date")
_DATE_OR_DIGITS = Pattern(rf"{DATE}|\b\d{{7,8}}\b", "a date")
_TIME = Pattern(TIME, "a time")
_PARTIAL = Pattern(
    rf"\b(?:{MONTH_NAME}\.?,?[ -]\d{{4}}|{MONTH_NAME}\.? {{1,2}}{DAY_OF_MONTH}|{DAY_OF_MONTH}[ -]{MONTH_NAME}"
    rf"|\d{{4}}-\d\d|\d\d?/\d{{4}})(?![\w:/-])",
    "a part of a date",
)
_KINDS = (
    Pattern(rf"\b{MONTH_NAME} {{1,2}}\d\d? {TIME}(?: UTC| GMT)? \d{{4}}", "a date and time"),
    _DATE_AND_TIME,
    _DATE,
    _TIME,
    _PARTIAL,
    Pattern(r"\b\d\d?(?:\.|er)? (?:de )?[^\W\d_]{3,10}\.? (?:de )?\d{4}\b", "a date"),
    Pattern(rf"\b{MONTH_NAME}\b", "a month"),
)
MOMENTS = re.compile("|".join(f"({kind.source})" for kind in _KINDS))
_CLUE = re.compile(rf"\d[-/.:]\d|\d ?[AaPp]\.?[Mm]|[^\W\d] \d{{4}}|{MONTH_NAME}")
_DATE_ONLY, _TIME_ONLY = re.compile(DATE), re.compile(TIME)
_BARE = re.compile(r"(?<![\d.:/-])[0-9]+(?:[T_ -]\d{6}| \d{1,3}$)?(?![\d:/]|[.-]\d)|(?<=-)\d{8}(?!\d)")
_TO_NAME = re.compile(rf"\b(?:{MONTH_NAME}|{WEEKDAY_NAME})\b")
_COMPACT = {
    "0": ("{H}", "{M}"),
    "00": ("{H}", "{M}"),
    "000": ("{H}{mm}",),
    "0000": ("{H}{mm}",),
    "000000": ("{YY}{MM}{DD}", "{DD}{MM}{YY}", "{MM}{DD}{YY}", "{YYYY}{MM}", "{HH}{mm}{ss}"),
    "0000000": ("{YYYY}{DDDD}",),
    "00000000": ("{YYYY}{MM}{DD}", "{DD}{MM}{YYYY}", "{MM}{DD}{YYYY}"),
    "0" * 10: ("{X}",),
    "0" * 12: ("{YYYY}{MM}{DD}{HH}{mm}",),
    "0" * 13: ("{x}",),
    "0" * 14: ("{YYYY}{MM}{DD}{HH}{mm}{ss}",),
    **{f"00000000{mark}000000": ("{YYYY}{MM}{DD}" + mark + "{HH}{mm}{ss}",) for mark in "T_ -"},
    **{"0000 " + "0" * size: ("{YYYY} {DDD}",) for size in (1, 2, 3)},
}
_MOST_MOMENTS = 4
_SAMPLE = 2000


class Source(NamedTuple):
    """One reading of a span. `format` is set where the usual formats would not be sure to read it so."""

    start: int
    end: int
    moment: Moment
    format: str | None
    reads: Pattern
    cost: float

    def part(self, text: str, clock: bool) -> "Source":
        """Just the date or just the time of a span that has both."""
        if self.reads is not _DATE_AND_TIME:
            return self
        found = (_TIME_ONLY if clock else _DATE_ONLY).search(text, self.start, self.end)
        if found is None:
            return self
        format = None if clock else self.format
        return Source(*found.span(), self.moment, format, _TIME if clock else _DATE, self.cost)


def widened(reads: Pattern, context: str) -> Pattern:
    """Where some lines have their date as bare digits, those count as dates too."""
    return _DATE_OR_DIGITS if reads is _DATE and _has_bare_dates(context[:_SAMPLE]) else reads


@lru_cache(maxsize=4)
def _has_bare_dates(sample: str) -> bool:
    lines = re.findall(r"(?m)^\d{7,8}\b.*", sample)
    return bool(lines) and all(
        not _DATE_ONLY.search(line) and read_moment(re.split(r"\D", line)[0]) for line in lines
    )


def moments_in(text: str, other: str) -> list[re.Match[str]]:
    return scan(MOMENTS, text, other) if scan(_CLUE, text, other) else []


def sources(before: str, after: str, context: str) -> Iterator[list[Source]]:
    """The rival readings of each span, for spans that did not simply stay as they were."""
    found = moments_in(before, after)
    changed = [match for match in found if not _stays(match, after)]
    for match in changed[:_MOST_MOMENTS]:
        yield list(_readings(match, context))
    bare = [
        match
        for match in scan(_BARE, before, after)
        if not any(moment.start() <= match.start() < moment.end() for moment in found)
    ]
    for match in bare[:_MOST_MOMENTS]:
        if len(match[0]) > 4 or len(bare) == 1:
            yield list(_compact_readings(match, after))


def _stays(match: re.Match[str], after: str) -> bool:
    """Whether the span is in the output as it was, with nothing new that could have been made from it."""
    place = after.find(match[0])
    if place < 0:
        return False
    rest = after[place + len(match[0]) :]
    if after[place - 1 : place].isdigit() or rest[:1].isdigit() or re.match(r":\d| ?[AaPp]\.?[Mm]", rest):
        return False
    words = re.findall(r"\d+|[^\W\d_]{3,}", after[max(place - 40, 0) : place] + " " + rest[:40])
    return all(word in match.string for word in words)


def _readings(match: re.Match[str], context: str) -> Iterator[Source]:
    reads = _KINDS[(match.lastindex or 1) - 1]
    usual = read_moment(match[0])
    order = usual and puts_day_first(usual.format)
    if usual and order is None:
        yield Source(*match.span(), usual, None, reads, 0)
    elif usual:
        other = read_moment(match[0], None, not order)
        if other is None or other.format == usual.format:
            yield Source(*match.span(), usual, usual.format, reads, 0)
            return
        shown = day_first_in(context, separator_of(usual.format))
        for moment in (usual, other):
            unlikely = (
                0.1 * (moment is other) if shown is None else 2.0 * (shown != puts_day_first(moment.format))
            )
            yield Source(*match.span(), moment, moment.format, reads, unlikely)
    if parts := re.fullmatch(r"\d\d(\d\d)?([/.-])\d\d\2\d\d", match[0]):
        format = parts[2].join(("{YYYY}", "{DD}", "{MM}") if parts[1] else ("{YY}", "{MM}", "{DD}"))
        if (
            (unusual := read_moment(match[0], format))
            and unusual.format == format
            and not (usual and usual.when == unusual.when)
        ):
            yield Source(*match.span(), unusual, format, reads, 2.0 if parts[1] and usual else 0.8)


def _compact_readings(match: re.Match[str], after: str) -> Iterator[Source]:
    text = match[0]
    if len(text) > 4 and text in after:
        return
    for rank, format in enumerate(_COMPACT.get(re.sub(r"\d", "0", text), ())):
        if len(text) <= 4 and not (_TO_NAME if format == "{M}" else _TIME_ONLY).search(after):
            continue
        moment = read_moment(text, format)
        if moment and moment.format == format:
            digits = r"\d{1,2}" if len(text) < 3 else r"\d{3,4}" if len(text) < 5 else None
            shape = re.sub(r"\d+", lambda run: rf"\d{{{len(run[0])}}}", text)
            source = r"\d{4} \d{1,3}" if format == "{YYYY} {DDD}" else digits or shape
            reads = Pattern(rf"(?<!\d){source}(?!\d)", "a date or time in digits")
            yield Source(*match.span(), moment, format, reads, 0.5 + 0.1 * rank)
