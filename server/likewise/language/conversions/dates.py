"""Dates and times: read in any usual format, shifted, rounded and written."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.calendars import Locale
from likewise.language.conversions.date_formats import (
    CLOCK,
    DAY,
    FIELD,
    FIELDS,
    HOUR,
    MINUTE,
    MONTH,
    WEEK,
    WHOLE_DAY,
    YEAR,
    Moment,
    parse_format,
    readable,
    seconds_of,
    write_moment,
)
from likewise.language.conversions.date_search import date_edges
from likewise.language.conversions.moments import (
    DATE,
    TIME,
    WEEKDAY_NAME,
    ZONE,
    as_written,
    day_first_in,
    puts_day_first,
    read_moment,
    separator_of,
)
from likewise.language.conversions.numerals import Direction, Rounding
from likewise.language.conversions.scanning import cheapest
from likewise.language.conversions.styles import commands
from likewise.language.english import counted
from likewise.language.node import Action, Parameter
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Capture, Rewrite

_UNITS = {"week": WEEK, "day": WHOLE_DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SECOND = timedelta(seconds=1)
_SEPARATORS = "/.-"


@dataclass(frozen=True, slots=True)
class Date(Conversion):
    """Writes a date or time in `format`, or as it was written, after shifting and rounding it.

    `source` is the format to try first; `day_first` settles the order in any other. `rounding` is in
    seconds, and weeks start on Monday.
    """

    format: str | None = None
    source: str | None = None
    day_first: bool | None = None
    months: int = 0
    seconds: int = 0
    rounding: Rounding | None = None
    locale: Locale = "en"
    utc: bool = False

    def run(self, text: str) -> str | None:
        core = text.strip()
        moment = read_moment(core, self.source, self.day_first)
        written = moment and self._written(moment, core)
        return written and text.replace(core, written, 1)

    def _written(self, moment: Moment, text: str) -> str | None:
        try:
            moved = self._moved(moment)
            if moved is None or self.format is None:
                return moved and write_moment(moved, as_written(text, moment.format))
            return write_moment(
                moved if moved.locale == self.locale else moved._replace(locale=self.locale), self.format
            )
        except (ArithmeticError, ValueError):
            return None

    def _moved(self, moment: Moment) -> Moment | None:
        """None if the moment lacks what is to be shifted. Raises an error past the year 9999."""
        if not (self.months or self.seconds or self.rounding or self.utc):
            return moment
        step = int(self.rounding.step) if self.rounding else 0
        needs = (
            (MONTH if self.months % 12 else YEAR if self.months else 0) | _needs(self.seconds) | _needs(step)
        )
        if needs & ~moment.known:
            return None
        when = moment.when - moment.zone_offset() * _SECOND if self.utc else moment.when
        if self.months:
            year, month = divmod(when.year * 12 + when.month - 1 + self.months, 12)
            when = when.replace(year, month + 1, min(when.day, monthrange(year, month + 1)[1]))
        when += self.seconds * _SECOND
        if self.rounding:
            when = datetime.min + int(self.rounding.apply(Decimal(seconds_of(when)))) * _SECOND
        fraction = "0" * len(moment.fraction) if self.rounding else moment.fraction
        zone = "Z" if self.utc and moment.zone else moment.zone
        return Moment(when, moment.known, moment.format, moment.locale, fraction, zone)

    def settled(self, context: str) -> "Date":
        if self.day_first is not None:
            return self
        own_order = puts_day_first(self.source)
        others = _SEPARATORS if own_order is None else _SEPARATORS.replace(separator_of(self.source), "")
        order = day_first_in(context, others)
        return replace(self, day_first=own_order if order is None else order)

    def doubts(self, text: str) -> bool:
        """True where the order of day and month is a guess that matters, or goes against the settled one."""
        text = text.strip()
        moment = read_moment(text, self.source, self.day_first)
        order = moment and puts_day_first(moment.format)
        if moment is None or order is None or moment.format == self.source:
            return False
        own_order = puts_day_first(self.source)
        if own_order is not None and separator_of(self.source) == separator_of(moment.format):
            return order != own_order
        if self.day_first is not None:
            return order != self.day_first
        other = read_moment(text, None, not order)
        dotted = order and separator_of(moment.format) == "."
        return not dotted and other is not None and self._written(other, text) != self._written(moment, text)

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        return cheapest(date_edges(cls, before, after, context), before, after, 36)

    def english(self) -> str:
        orders = ["convert it to UTC"] if self.utc else []
        for amount, phrase in ((self.months, _months), (self.seconds, _period)):
            if amount:
                orders.append(f"move it {phrase(abs(amount))} {'later' if amount > 0 else 'earlier'}")
        if self.rounding:
            orders.append(
                self.rounding.phrase(
                    _period(int(self.rounding.step)), _period(abs(int(self.rounding.offset)))
                )
            )
        if self.format:
            lone = FIELD.fullmatch(self.format)
            what = f"take its {FIELDS[lone[1]].meaning}" if lone else "write it"
            orders.append(f"{what} as {readable(self.format)}")
        order = puts_day_first(self.source) if self.source else self.day_first
        reading = "" if order is None else f", reading the {'day' if order else 'month'} first"
        return (", then ".join(orders) or "leave the date as it is") + reading

    def tag(self) -> str:
        moves = self.months or self.seconds or self.rounding or self.utc
        return f"date({self.english() if moves else readable(self.format or '')})"

    def traits(self) -> tuple[str, ...]:
        fields = [field.rstrip("^_") for field in FIELD.findall(self.format or "")]
        choices = [FIELDS[field].meaning for field in fields] if len(fields) < 3 else ["format"]
        choices += [_FIELD_TRAITS[field] for field in fields if field in _FIELD_TRAITS]
        style = "named" if any(field.startswith("MMM") for field in fields) else "".join(fields[:1])[:1]
        choices += [f"{field} in {style}" for field in fields if field in _PADDABLE]
        if self.months or self.seconds:
            amount = self.months or self.seconds
            unit = (_months if self.months else _period)(abs(amount)).split()[-1].rstrip("s")
            choices += ["shift", f"shift {unit}", "later" if amount > 0 else "earlier"]
        if self.rounding:
            choices.append(f"round {_period(int(self.rounding.step))}")
        if self.utc:
            choices.append("utc")
        return ("Date", *(f"Date:{choice}" for choice in dict.fromkeys(choices)))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        return _format_actions() + _shift_actions() + _rounding_actions() + (_utc_action(),)


_PADDABLE = ("D", "DD", "M", "MM", "H", "HH", "h", "hh")
_FIELD_TRAITS = {
    "MMM": "short name", "ddd": "short name", "MMMM": "full name", "dddd": "full name", "YY": "short year",
    "Do": "ordinal", "h": "12-hour", "hh": "12-hour", "H": "24-hour", "HH": "24-hour",
    "D": "unpadded", "M": "unpadded", "DD": "padded", "MM": "padded",
}  # fmt: skip


def _needs(seconds: int) -> int:
    return CLOCK if seconds % WHOLE_DAY else MONTH | DAY if seconds else 0


def _period(seconds: int) -> str:
    return next(counted(seconds // size, unit) for unit, size in _UNITS.items() if seconds % size == 0)


def _months(months: int) -> str:
    return counted(months, "month") if months % 12 else counted(months // 12, "year")


def _action(
    name: str, samples: str, build: Callable[..., Date], *needs: Parameter, subject: str = "date"
) -> Action:
    samples_given = commands(samples)
    return Action(
        name, "date and time", re.sub("[{}]", "", samples_given[0]), samples_given, build, needs, subject
    )


def _format_actions() -> tuple[Action, ...]:
    def fixed(
        name: str, format: str, samples: str, subject: str = "date", source: str | None = None
    ) -> Action:
        return _action(name, samples, lambda: Date(format, source), subject=subject)

    return (
        _action(
            "reformat date",
            "reformat the date as {format}; convert dates from {source} to {format}; "
            "change the date format to {format}; write dates as {format}; "
            "turn {source} dates into {format}; normalize the dates to {format}; {source} to {format}; "
            "put the date in {format} format",
            lambda format, source=None: Date(_format_of(format), source and _format_of(source)),
            Parameter("format", "date format", cues=("to", "as", "into", "in")),
            Parameter("source", "date format", False, ("from",)),
        ),
        fixed("year", "{YYYY}", "take the year of the date; keep only the year; extract the year; "
              "just the year; replace the date with its year"),
        fixed("month name", "{MMMM}", "take the name of the month; spell out the month; "
              "extract the month name; which month it is in; replace the date with its month; "
              "full name of the month"),
        fixed("month number", "{M}", "take the number of the month; extract the month number; "
              "month as a number; numeric month; convert the month name to its number"),
        fixed("day of month", "{D}", "take the day of the month; extract the day; keep only the day number; "
              "just the day; replace the date with its day"),
        fixed("weekday", "{dddd}", "take the day of the week; replace the date with its weekday; "
              "weekday name; which day of the week it falls on; convert to the name of the day; "
              "full name of the weekday"),
        fixed("quarter", "Q{Q}", "take the quarter of the date; convert to the quarter; "
              "which quarter it is in; calendar quarter; replace the date with its quarter"),
        fixed("week number", "{W}", "take the ISO week number; week of the year; "
              "convert to the calendar week; which week it is in; replace the date with its week number"),
        fixed("day of year", "{DDD}", "take the day of the year; convert to the day number in the year; "
              "ordinal day; which day of the year it is; julian day of the year"),
        fixed("to unix time", "{X}", "convert the date to a Unix timestamp; to epoch seconds; "
              "date to unix time; seconds since 1970; make it a POSIX timestamp"),
        fixed("from unix time", "{YYYY}-{MM}-{DD} {HH}:{mm}:{ss}", "convert the Unix timestamp to a date; "
              "epoch seconds to a readable date; from unix time; make the epoch timestamp human readable; "
              "decode the POSIX timestamp", "digits", "{X}"),
        fixed("12-hour time", "{h}:{mm}{:ss} {A}", "convert to 12-hour time; use AM and PM; "
              "24-hour to 12-hour; write the time with am/pm; twelve hour clock; "
              "from military time to standard time; "
              "to 12-hour time with AM or PM", "time"),
        fixed("24-hour time", "{HH}:{mm}{:ss}", "convert to 24-hour time; military time; 12-hour to 24-hour; "
              "am/pm to 24h; twenty-four hour clock; use the 24 hour format; "
              "to 24-hour HH:MM; to 24-hour time with no AM or PM", "time"),
    )  # fmt: skip


def _shift_actions() -> tuple[Action, ...]:
    def action(unit: str, months: int, seconds: int, sign: int) -> Action:
        subject = "time" if seconds % WHOLE_DAY else "date"
        samples = (
            "add # to the @; move it # later; shift the @ forward by #; postpone it by #; delay by #; "
            "plus #; push it # ahead; advance it by #; increase the @ by #"
            if sign > 0
            else "subtract # from the @; move it # earlier; shift the @ back by #; go back #; minus #; "
            "move it back #; decrease the @ by #"
        )
        return _action(
            f"{'add' if sign > 0 else 'subtract'} {unit}s",
            samples.replace("#", f"{{count}} {unit}s").replace("@", subject),
            lambda count: Date(months=sign * count * months, seconds=sign * count * seconds),
            Parameter("count", "integer", cues=(unit, unit + "s", "by")),
            subject=subject,
        )

    units = [("year", 12, 0), ("month", 1, 0), *((unit, 0, size) for unit, size in _UNITS.items())]
    return tuple(action(*unit, sign) for unit in units for sign in (1, -1))


def _rounding_actions() -> tuple[Action, ...]:
    def action(direction: Direction, verb: str, synonym: str) -> Action:
        return _action(
            f"round time {direction}",
            f"{verb} the time to the nearest {{minutes}} minutes; {verb} the time to the hour; "
            f"{verb} to {{minutes}} minute intervals; {synonym} the time to {{minutes}} minutes; "
            f"{synonym} the time to the full hour",
            lambda minutes=None: Date(rounding=Rounding(Decimal((minutes or 60) * MINUTE), direction)),
            Parameter("minutes", "integer", False, ("minute", "minutes", "min", "nearest")),
            subject="time",
        )

    return (
        action("nearest", "round", "snap"),
        action("down", "round down", "floor"),
        action("up", "round up", "ceil"),
    )


def _utc_action() -> Action:
    """It finds its own spans, since a time without its date and its offset cannot be converted."""
    day = rf"(?:\b{WEEKDAY_NAME},? )?{DATE}(?:[T:]|,? (?:at )?)"
    not_a_range = r"(?!(?<!T)\d\d?:\d\d-\d\d:\d\d)"
    zoned = Pattern(rf"(?:{day})?{not_a_range}{TIME}(?:[.,]\d+)?{ZONE}", "each time with an offset")
    samples = "convert to UTC; convert it into UTC; normalize to UTC; change to GMT; express it in UTC"
    rewrite = Rewrite(zoned, (Capture(0, Date(utc=True)),))
    return Action("to UTC", "date and time", "convert to UTC", commands(samples), lambda: rewrite)


def _format_of(said: str) -> str:
    """A format that was read off an example date has its fields in braces already."""
    return said if "{" in said else parse_format(said)
