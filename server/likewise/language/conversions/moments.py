"""Reading dates and times, in whatever format each is written."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from likewise.language.conversions.calendars import Locale, look_up
from likewise.language.conversions.date_formats import (
    CLOCK,
    DAY,
    FIELD,
    FULL_DATE,
    MONTH,
    UNIX_EPOCH,
    YEAR,
    Moment,
)

MONTH_NAME = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY_NAME = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
DAY_OF_MONTH = r"\d\d?(?:st|nd|rd|th)?"
_NUMERIC_DATE = (
    r"\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/\d\d"
    r"|(?<![.-])(?:\d\d?-\d\d?-|\d\d\.\d\d\.)\d\d(?![.-]\d)"
)
_NAMED_DATE = (
    rf"(?:{DAY_OF_MONTH}(?: of |\. |[ /-])?{MONTH_NAME}|\b{MONTH_NAME}\.?[ /-]{DAY_OF_MONTH})"
    rf"(?:\.?,?[ /-]?(?<!\d)\d{{4}}|[/-]\d\d)|\d\d? {MONTH_NAME} \d\d(?!:)|\d{{4}}[ /-]{MONTH_NAME}[ /-]\d\d?"
)
DATE = rf"(?<!\d)(?:{_NUMERIC_DATE}|{_NAMED_DATE})(?!\d)"
_MERIDIEM = r" ?(?:[AaPp][Mm]\b|[ap]\.m\.)"
TIME = rf"(?:(?<![\d:])|(?<=/\d{{4}}:))\d\d?(?::\d\d(?::\d\d)?(?!\d)(?:{_MERIDIEM})?|(?:\.\d\d)?{_MERIDIEM})"
ZONE = r"(?:Z\b| ?[+-]\d\d:?\d\d(?![\d:])| (?:UTC|GMT)\b)"

_LONGEST = 80
_SHAPE = str.maketrans("123456789", "000000000")
_CLOCK = re.compile(
    r"(?:(?<![0:])|(?<=/0000:))(00?)(?:(:00)(?:(:00)(?:([.,])0{1,9})?)?|(\.00)?(?= ?[ap]\.?m))"
    rf"(?:( ?)([ap]m\b|[ap]\.m\.))?({ZONE})?(?!0)",
    re.IGNORECASE,
)
_DATE_PART = re.compile(r"(0+(?:st|nd|rd|th)?|[^\W\d_]+)")
_FILLERS = {"T", "at", "of", "the", "de", "del", "er"}
_SEPARATOR = re.compile(r"[\s,./_'’:\n-]*")
_WORD = r"[^\W\d_]+"
_READS = {
    "YYYY": "0000", "YY": "00", "Do": "00?(?=[snrt][tdh])", "DDD": "0{1,3}", "DDDD": "000", "S": "0+",
    "X": "0{9,10}", "x": "0{12,13}", "Z": ZONE, **dict.fromkeys(("A", "a", "aa"), r"(?i:[ap]m|[ap]\.m\.)"),
}  # fmt: skip
_SLOTS = {
    "YYYY": 0, "YY": 0, "M": 1, "MM": 1, "D": 2, "DD": 2, "Do": 2,
    "H": 3, "HH": 3, "h": 3, "hh": 3, "m": 4, "mm": 4, "s": 5, "ss": 5,
}  # fmt: skip
_KNOWN = (YEAR, MONTH, DAY, CLOCK, CLOCK, CLOCK)
_BESIDE_MONTH_NAME = {"": "", "2": "D", "4": "Y", "2 4": "D Y", "2 2": "D Y", "4 2": "Y D"}
_CERTAIN_ORDERS = {
    "": ("",), "4 2 2": ("Y M D",), "4 2": ("Y M",), "2 4": ("M Y",), "4 3": ("Y DDDD",),
    "8": ("YYYY+MM+DD",),
}  # fmt: skip
_OPEN_ORDERS = {
    "2 2 4": ("D M Y", "M D Y"), "2 2 2": ("D M Y", "M D Y"),
    "8": ("DD+MM+YYYY", "MM+DD+YYYY"), "7": ("D+MM+YYYY", "M+DD+YYYY"),
}  # fmt: skip
_COMPACT_YEARS = range(1500, 2400)
"""Digits with no separators are a date only in these years."""
_SAMPLE = 100_000
_LEAP_YEAR = 2000
_LAST_SHORT_YEAR = 49
"""Two-digit years up to this one are in the 2000s."""


def read_moment(text: str, source: str | None = None, day_first: bool | None = None) -> Moment | None:
    """Tries the format `source`, then the usual ones. An impossible day and month are read the other way."""
    if len(text) <= _LONGEST:
        for layout in _layouts(text.translate(_SHAPE), source, day_first):
            try:
                return layout.read(text)
            except (ValueError, OverflowError):
                continue
    return None


def as_written(text: str, format: str) -> str:
    """The format of a text that was read, with no padding that the text does not show."""
    if ("{D}" in format or "{M}" in format or "{MMM" in format) and not re.search(
        r"(?<![\d:])0\d(?!:)", text
    ):
        format = format.replace("{MM}", "{M}").replace("{DD}", "{DD}" if "{DD}-{MMM" in format else "{D}")
    return format if re.search(r"(?<![\d:])0\d:", text) else format.replace("{hh}", "{h}")


@lru_cache(maxsize=256)
def puts_day_first(format: str | None) -> bool | None:
    """Whether a format starts with the day and then the month's number; None if it has neither order."""
    found = re.search(r"(?<!Y\}.)(?<!Y\})(?:(\{DD?\}.?\{MM?\})|\{MM?\}.?\{DD?\})", format or "")
    return bool(found[1]) if found else None


def separator_of(format: str | None) -> str:
    """What stands between the day and the month."""
    found = re.search(r"[DM]\}([/.-])\{[DM]", format or "")
    return found[1] if found else " "


@lru_cache(maxsize=4)
def day_first_in(context: str, separators: str) -> bool | None:
    """The order that the dates with these separators show, if they show just one.

    A long text is read whole only if its two ends hold such dates and they leave the order open.
    """
    # Each pattern starts on the separator, which is far quicker to scan for than a digit.
    mark = f"([{re.escape(separators)}])"
    large, small = r"(?:1[3-9]|2\d|3[01])", r"(?:0?[1-9]|1[0-2])"
    after_large = rf"{mark}(?<=(?<![\d.]){large}.)"
    after_small = rf"{mark}(?:(?<=(?<![\d.])[1-9].)|(?<=(?<![\d.])(?:0\d|1[0-2]).))"
    year = r"\1(?:\d{4}|(?<!\.)\d\d)(?!\.?\d)"
    sample = context
    if len(context) > 2 * _SAMPLE:
        sample = context[:_SAMPLE].rpartition("\n")[0] + "\n" + context[-_SAMPLE:].partition("\n")[2]
    for text in (sample, context):
        day, month = re.search(after_large + small + year, text), re.search(after_small + large + year, text)
        if day or month:
            return None if day and month else bool(day)
        if text is context or not re.search(after_small + small + year, text):
            break
    return None


class _Layout(NamedTuple):
    """Where the fields stand in all the texts of one shape."""

    format: str
    known: int
    locale: Locale
    defaults: list[int]
    numbers: list[tuple[int, slice]]
    others: dict[str, slice]

    def read(self, text: str) -> Moment:
        parts = self.defaults.copy()
        for slot, where in self.numbers:
            parts[slot] = int(text[where])
        others = {field: text[where] for field, where in self.others.items()} if self.others else {}
        year, month, day, hour, minute, second = parts
        if "YY" in others:
            year += 2000 if year <= _LAST_SHORT_YEAR else 1900
        if year not in _COMPACT_YEARS and "}{" in self.format:
            raise ValueError("not a likely year")
        if "A" in others:
            if hour > 12:
                raise ValueError("not a 12-hour time")
            hour = hour % 12 + (12 if others["A"][0] in "Pp" else 0)
        when = datetime(year, month, day, hour, minute, second)
        if "DDD" in others:
            when += timedelta(days=int(others["DDD"]) - 1)
            if when.year != year:
                raise ValueError("not a day of the year")
        if "X" in others:
            when = UNIX_EPOCH + timedelta(seconds=int(others["X"]))
        return Moment(when, self.known, self.format, self.locale, others.get("S", ""), others.get("Z", ""))


@lru_cache(maxsize=4096)
def _layouts(shape: str, source: str | None, day_first: bool | None) -> list[_Layout]:
    own_order = puts_day_first(source)
    if own_order is not None and (day_first is None or f"0{separator_of(source)}0" in shape[:4]):
        day_first = own_order
    formats = [*([source] if source else []), *_usual_formats(shape, day_first)]
    return [layout for format in formats if (layout := _layout(shape, format))]


def _layout(shape: str, format: str) -> _Layout | None:
    found = _reader(format).fullmatch(shape)
    if not found:
        return None
    known, defaults, numbers = 0, [_LEAP_YEAR, 1, 1, 0, 0, 0], []
    others: dict[str, slice] = {}
    locale: Locale = "en"
    for group, field in enumerate(FIELD.findall(format), 1):
        where = slice(*found.span(group))
        if field in _SLOTS:
            numbers.append((_SLOTS[field], where))
            known |= _KNOWN[_SLOTS[field]]
        if field.startswith("MMM"):
            name = look_up(found[group])
            if name is None or not name.field.startswith("MMM"):
                return None
            defaults[1], locale, known = name.number, name.locale, known | MONTH
        elif field in ("X", "x"):
            cut = where.stop - (3 if field == "x" else 0)
            others |= {"X": slice(where.start, cut), "S": slice(cut, where.stop)}
            known = FULL_DATE | CLOCK
        elif field.startswith("DDD"):
            others["DDD"], known = where, known | MONTH | DAY
        elif field in ("YY", "S", "Z", "A", "a", "aa"):
            others["A" if field[0] == "a" else field] = where
    return _Layout(format, known, locale, defaults, numbers, others)


@lru_cache(maxsize=1024)
def _reader(format: str) -> re.Pattern[str]:
    """Matches shapes. Padding is optional, except where nothing separates two fields."""
    pieces = FIELD.split(format)
    source = re.escape(pieces[0].translate(_SHAPE))
    for field, following in zip(pieces[1::2], pieces[2::2], strict=True):
        digits = "00" if len(field) == 2 and "}{" in re.sub(r"\{[AaZ]+\}", "", format) else "00?"
        source += f"({_READS.get(field) or (digits if field in _SLOTS else _WORD)})"
        source += ("[a-z]{2}" if field == "Do" else "") + re.escape(following.translate(_SHAPE))
    return re.compile(source)


def _usual_formats(shape: str, day_first: bool | None) -> list[str]:
    clock = _CLOCK.search(shape)
    pieces = _DATE_PART.split(shape[: clock.start()] + "\n" + shape[clock.end() :] if clock else shape)
    if not all(map(_SEPARATOR.fullmatch, pieces[::2])):
        return []
    places = [index for index in range(1, len(pieces), 2) if pieces[index][0] == "0"]
    for index in range(1, len(pieces), 2):
        word = pieces[index]
        if index not in places and word not in _FILLERS:
            name = look_up(word) if 2 < len(word) < 14 else None
            if name is None:
                return []
            pieces[index] = f"{{{name.field}{'^' if word.isupper() else '_' if word.islower() else ''}}}"
    numbers = [pieces[index] for index in places]
    named = any(piece.startswith("{MMM") for piece in pieces)
    dotted = bool(places) and pieces[places[0] + 1] == "."
    formats = []
    for order in _orders(numbers, named, dotted if day_first is None else day_first):
        for index, number, letters in zip(places, numbers, order.split(), strict=True):
            padded = letters * len(number) if len(letters) == 1 else letters
            pieces[index] = "{Do}" if number[-1] != "0" else "{" + padded.replace("+", "}{") + "}"
        formats.append("".join(pieces).replace("\n", _clock_format(clock) if clock else "\n"))
    return formats if named or numbers or clock else []


def _orders(numbers: list[str], named_month: bool, day_first: bool) -> tuple[str, ...]:
    """What a date's numbers may be, likeliest first. A lone letter repeats for each digit."""
    sizes = " ".join(str(max(number.count("0"), 2)) for number in numbers)
    if named_month:
        return (_BESIDE_MONTH_NAME[sizes],) if sizes in _BESIDE_MONTH_NAME else ()
    return (*_CERTAIN_ORDERS.get(sizes, ()), *_OPEN_ORDERS.get(sizes, ())[:: 1 if day_first else -1])


def _clock_format(clock: re.Match[str]) -> str:
    hour, minute, second, fraction, dotted_minute, space, meridiem, zone = clock.groups("")
    minute = minute or dotted_minute
    return "".join([
        f"{{{('h' if meridiem else 'H') * len(hour)}}}",
        minute and minute[0] + "{mm}",
        second and ":{ss}",
        fraction and fraction + "{S}",
        meridiem and space + ("{aa}" if "." in meridiem else "{A}" if meridiem.isupper() else "{a}"),
        zone and "{Z}",
    ])  # fmt: skip
