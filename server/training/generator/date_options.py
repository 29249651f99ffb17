"""Date and time conversions, the kinds of slot that each suits, and its words."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.language.conversions.date_formats import HOUR, MINUTE, WEEK, WHOLE_DAY
from likewise.language.conversions.dates import Date
from likewise.language.conversions.numerals import Rounding
from training.generator.drawing import Speaker
from training.generator.options import Option, named

_FORMATS = (
    ("date epoch", "{YYYY}-{MM}-{DD}", "ISO format|YYYY-MM-DD|ISO 8601"),
    ("date", "{MM}/{DD}/{YYYY}", "US format|MM/DD/YYYY|American style"),
    ("date", "{DD}/{MM}/{YYYY}", "UK format|DD/MM/YYYY|day/month/year"),
    ("date", "{DD}.{MM}.{YYYY}", "German format|dd.mm.yyyy"),
    ("date", "{YYYY}{MM}{DD}", "YYYYMMDD|compact form"),
    ("date", "{M}/{D}/{YY}", "M/D/YY|short US form"),
    ("date", "{MMMM} {D}, {YYYY}", "long form|Month D, YYYY"),
    ("date", "{D} {MMM} {YYYY}", "day, short month name and year|D Mon YYYY"),
    ("date", "{Do} {MMMM} {YYYY}", "ordinal day and full month name"),
    ("date", "{dddd}, {D} {MMMM} {YYYY}", "long form with the weekday"),
    ("date", "{MMM} {YYYY}", "month and year"),
    ("date", "{YYYY}-{MM}", "year and month|YYYY-MM"),
    ("date", "{MMMM}", "the month name"),
    ("date", "{dddd}", "the day of the week|the weekday name"),
    ("date", "{ddd}", "the abbreviated weekday"),
    ("date", "Q{Q} {YYYY}", "quarter and year|quarters"),
    ("date", "{GGGG}-W{WW}", "the ISO week"),
    ("date", "{DDD}", "the day of the year"),
    ("epoch", "{YYYY}-{MM}-{DD} {HH}:{mm}:{ss}", "a readable UTC date and time"),
    ("time", "{h}:{mm} {A}", "12-hour time|AM/PM"),
    ("time", "{h}:{mm}{a}", "the 12 hour clock|am/pm"),
    ("clock", "{HH}:{mm}", "24-hour time|24h|military time"),
    ("instant", "{HH}:{mm}", "hours and minutes|HH:MM"),
)


def dates(speaker: Speaker) -> Iterator[Option]:
    for kinds, format, names in _FORMATS:
        for kind in kinds.split():
            edit = Date(format=format, source="{X}" if kind == "epoch" else None)
            yield Option(
                kind, edit, named(names), kind != "epoch" and "DDD" not in format and "W" not in format
            )
    count, sign = speaker.pick((1, 1, 2, 3, 5, 10)), speaker.pick((1, -1))
    shifts = (
        ("date", "day", 0, WHOLE_DAY),
        ("date", "week", 0, WEEK),
        ("date", "month", 1, 0),
        ("date", "year", 12, 0),
        ("time clock instant", "hour", 0, HOUR),
        ("time clock", "minute", 0, MINUTE),
    )
    for kinds, unit, months, seconds in shifts:
        period = f"{speaker.count(count)} {unit}{'s' * (count > 1)}"
        later = (
            f"add {period} to @|move @ {period} later|postpone @ by {period} ~ @ +{period}|@ {period} later"
        )
        earlier = f"subtract {period} from @|move @ {period} earlier ~ @ minus {period}|@ {period} earlier"
        edit = Date(months=months * count * sign, seconds=seconds * count * sign)
        yield Option(kinds, edit, (later if sign > 0 else earlier), False)
    minutes, name = speaker.pick(((5, "5 minutes"), (15, "quarter hour"), (30, "half hour"), (60, "hour")))
    for direction in ("nearest", "up", "down"):
        edit = Date(rounding=Rounding(Decimal(minutes * MINUTE), direction))
        way = "" if direction == "nearest" else f" {direction}"
        yield Option("time clock", edit, f"round @{way} to the nearest {name}", False)
