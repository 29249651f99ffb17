"""Date formats: texts with fields in braces, such as `{D} {MMMM} {YYYY}`.

A name's field may end in `^` for upper case or `_` for lower case. `{:ss}` gives seconds only if the
input had them.
"""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from likewise.language.conversions.calendars import Locale, names
from likewise.language.conversions.numerals import ordinal_suffix

YEAR, MONTH, DAY, CLOCK = 1, 2, 4, 8
FULL_DATE = YEAR | MONTH | DAY
MINUTE, HOUR, WHOLE_DAY, WEEK = 60, 3600, 86_400, 604_800
UNIX_EPOCH = datetime(1970, 1, 1)


class Moment(NamedTuple):
    """`known` says which of YEAR, MONTH, DAY and CLOCK the text gave; `format` is how it was written."""

    when: datetime
    known: int
    format: str
    locale: Locale = "en"
    fraction: str = ""
    zone: str = ""

    def zone_offset(self) -> int:
        """Seconds ahead of UTC."""
        digits = re.sub(r"\D", "", self.zone) if self.zone else ""
        seconds = int(digits[:2] or 0) * HOUR + int(digits[2:] or 0) * MINUTE
        return -seconds if "-" in self.zone else seconds


def seconds_of(when: datetime) -> int:
    """Counted from the start of year 1, which was a Monday."""
    return (when.toordinal() - 1) * WHOLE_DAY + when.hour * HOUR + when.minute * MINUTE + when.second


class Field(NamedTuple):
    meaning: str
    needs: int
    write: Callable[[Moment], object]


def _unix_seconds(moment: Moment) -> int:
    return seconds_of(moment.when) - moment.zone_offset() - seconds_of(UNIX_EPOCH)


FIELDS = {
    "YYYY": Field("year", YEAR, lambda m: f"{m.when.year:04}"),
    "YY": Field("year", YEAR, lambda m: f"{m.when.year % 100:02}"),
    "M": Field("month", MONTH, lambda m: m.when.month),
    "MM": Field("month", MONTH, lambda m: f"{m.when.month:02}"),
    "MMM": Field("month", MONTH, lambda m: names(m.locale)["MMM"][m.when.month - 1]),
    "MMMM": Field("month", MONTH, lambda m: names(m.locale)["MMMM"][m.when.month - 1]),
    "D": Field("day", DAY, lambda m: m.when.day),
    "DD": Field("day", DAY, lambda m: f"{m.when.day:02}"),
    "Do": Field("day", DAY, lambda m: f"{m.when.day}{ordinal_suffix(m.when.day)}"),
    "ddd": Field("weekday", FULL_DATE, lambda m: names(m.locale)["ddd"][m.when.weekday()]),
    "dddd": Field("weekday", FULL_DATE, lambda m: names(m.locale)["dddd"][m.when.weekday()]),
    "E": Field("weekday number", FULL_DATE, lambda m: m.when.isoweekday()),
    "F": Field("week of the month", DAY, lambda m: (m.when.day + 6) // 7),
    "L": Field("last day of the month", YEAR | MONTH, lambda m: monthrange(m.when.year, m.when.month)[1]),
    "DDD": Field("day of the year", FULL_DATE, lambda m: m.when.timetuple().tm_yday),
    "DDDD": Field("day of the year", FULL_DATE, lambda m: f"{m.when.timetuple().tm_yday:03}"),
    "Q": Field("quarter", MONTH, lambda m: (m.when.month + 2) // 3),
    "W": Field("ISO week", FULL_DATE, lambda m: m.when.isocalendar().week),
    "WW": Field("ISO week", FULL_DATE, lambda m: f"{m.when.isocalendar().week:02}"),
    "GGGG": Field("year", FULL_DATE, lambda m: m.when.isocalendar().year),
    "H": Field("hour", CLOCK, lambda m: m.when.hour),
    "HH": Field("hour", CLOCK, lambda m: f"{m.when.hour:02}"),
    "h": Field("hour", CLOCK, lambda m: m.when.hour % 12 or 12),
    "hh": Field("hour", CLOCK, lambda m: f"{m.when.hour % 12 or 12:02}"),
    "m": Field("minute", CLOCK, lambda m: m.when.minute),
    "mm": Field("minute", CLOCK, lambda m: f"{m.when.minute:02}"),
    "s": Field("second", CLOCK, lambda m: m.when.second),
    "ss": Field("second", CLOCK, lambda m: f"{m.when.second:02}"),
    ":ss": Field("second", CLOCK, lambda m: f":{m.when.second:02}" if "{ss}" in m.format else ""),
    "S": Field("fraction of a second", CLOCK, lambda m: m.fraction or "000"),
    "A": Field("AM or PM", CLOCK, lambda m: "AM" if m.when.hour < 12 else "PM"),
    "a": Field("AM or PM", CLOCK, lambda m: "am" if m.when.hour < 12 else "pm"),
    "aa": Field("AM or PM", CLOCK, lambda m: "a.m." if m.when.hour < 12 else "p.m."),
    "Z": Field("time zone", CLOCK, lambda m: m.zone),
    "X": Field("Unix time", FULL_DATE, _unix_seconds),
    "x": Field("Unix time", FULL_DATE, lambda m: f"{_unix_seconds(m)}{m.fraction[:3]:0<3}"),
}
NAME_FIELDS = ("MMM", "MMMM", "ddd", "dddd")


def _recased(field: Field, recase: Callable[[str], str]) -> Field:
    return field._replace(write=lambda moment: recase(str(field.write(moment))))


FIELDS |= {
    name + mark: _recased(FIELDS[name], recase)
    for name in NAME_FIELDS
    for mark, recase in (("^", str.upper), ("_", str.lower))
}
FIELD = re.compile(r"\{(" + "|".join(map(re.escape, FIELDS)) + r")\}")


def write_moment(moment: Moment, format: str) -> str | None:
    """None if the format needs something that the moment lacks."""
    template, writers, needs = _compiled(format)
    return None if needs & ~moment.known else template % tuple([write(moment) for write in writers])


@lru_cache(maxsize=1024)
def _compiled(format: str) -> tuple[str, list[Callable[[Moment], object]], int]:
    fields = [FIELDS[name] for name in FIELD.findall(format)]
    needs = 0
    for field in fields:
        needs |= field.needs
    return FIELD.sub("%s", format.replace("%", "%%")), [field.write for field in fields], needs


def readable(format: str) -> str:
    """Without braces; letters that are no field go in quotes."""
    format = re.sub(r"(?<![{:A-Za-z])[A-Za-z]+", r"'\g<0>'", format)
    return FIELD.sub(lambda found: "[:ss]" if found[1] == ":ss" else found[1].rstrip("^_"), format)


_NAMED_FORMATS = {
    r"iso([ -]?8601)?|international": "YYYY-MM-DD",
    r"us|u\.s\.|american": "MM/DD/YYYY",
    r"uk|british|european|eu": "DD/MM/YYYY",
    r"german": "DD.MM.YYYY",
    r"long": "Month D, YYYY",
    r"unix|epoch": "%s",
}
_STRFTIME = {
    "Y": "YYYY", "y": "YY", "m": "MM", "-m": "M", "b": "MMM", "B": "MMMM", "d": "DD", "-d": "D", "e": "D",
    "a": "ddd", "A": "dddd", "j": "DDDD", "V": "WW", "G": "GGGG", "u": "E", "H": "HH", "-H": "H", "I": "hh",
    "-I": "h", "M": "mm", "S": "ss", "f": "S", "p": "A", "P": "a", "z": "Z", "s": "X",
    "F": "YYYY}-{MM}-{DD", "T": "HH}:{mm}:{ss", "R": "HH}:{mm",
}  # fmt: skip
_SPELT = {
    "yyyy": "YYYY", "year": "YYYY", "yy": "YY", "y": "YYYY", "month": "MMMM", "mmmm": "MMMM", "mon": "MMM",
    "mmm": "MMM", "mm": "MM", "m": "M", "weekday": "dddd", "dddd": "dddd", "eeee": "dddd", "ddd": "ddd",
    "eee": "ddd", "day": "D", "dd": "DD", "do": "Do", "dth": "Do", "d": "D", "hh": "HH", "h": "H", "ss": "ss",
    "am/pm": "A", "am": "A", "pm": "A", "tt": "A", "a": "A", "ww": "WW", "q": "Q",
}  # fmt: skip
_SPELLING = "|".join(sorted(_SPELT, key=len, reverse=True))


def parse_format(written: str) -> str:
    """The format that a person means by DD/MM/YYYY, "Month D, YYYY", ISO or %Y-%m-%d.

    Raises ValueError if the text names no field.
    """
    for name, meaning in _NAMED_FORMATS.items():
        if re.fullmatch(rf"(?:{name})(?: (?:format|style|date))*", written, re.IGNORECASE):
            written = meaning
    if "%" in written:
        format = re.sub(
            r"%(-?\w)", lambda f: f"{{{_STRFTIME[f[1]]}}}" if f[1] in _STRFTIME else f[0], written
        )
    else:
        format = _spelt_format(written)
    if not FIELD.search(format) or re.search(r"%-?\w", format):
        raise ValueError(f"{written} is not a date format")
    return format


def _spelt_format(written: str) -> str:
    def fields(word: re.Match[str]) -> str:
        if not re.fullmatch(rf"(?:{_SPELLING}|t)+", word[0], re.IGNORECASE) or word[0] == "at":
            return word[0]
        return re.sub(
            _SPELLING, lambda found: f"{{{_SPELT[found[0].lower()]}}}", word[0], flags=re.IGNORECASE
        )

    format = re.sub(r"(?i:am/pm)|[A-Za-z]{1,24}", fields, written)
    format = re.sub(r"(?<=H\})([:.]?)\{MM?\}|\{MM?\}(?=:\{ss)", r"\1{mm}", format)
    if "{A}" in format:
        format = format.replace("{HH}", "{hh}").replace("{H}", "{h}")
    if re.search(r"\{MMMM\}[/.-]|[/.-]\{MMMM\}", format) and re.search("day|year", written, re.IGNORECASE):
        format = format.replace("{MMMM}", "{MM}").replace("{D}", "{DD}")
    return format
