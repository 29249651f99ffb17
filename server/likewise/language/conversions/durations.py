"""Lengths of time, from one notation to another."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Literal

from likewise.language.conversions.base import Conversion
from likewise.language.conversions.moments import DATE, TIME, day_first_in, read_moment
from likewise.language.conversions.numerals import EXACT, ZERO, plain
from likewise.language.conversions.styles import commands
from likewise.language.node import Action

Source = Literal["milliseconds", "seconds", "minutes", "hours", "h:mm", "m:ss", "units", "interval"]
_SIZES = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_AMOUNT = r"\d{1,15}(?:\.\d{1,9})?"
_UNIT = r"(?i:d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![A-Za-z])"
_MOMENT = rf"{DATE}(?:[T ]{TIME})?|{TIME}"
_CLOCK = r"\d{1,9}(?::\d\d){1,2}"
_READS: dict[Source, str] = {
    "milliseconds": _AMOUNT, "seconds": _AMOUNT, "minutes": _AMOUNT, "hours": _AMOUNT, "h:mm": _CLOCK,
    "m:ss": _CLOCK, "units": rf"{_AMOUNT} ?{_UNIT}(?:,? ?{_AMOUNT} ?{_UNIT})*",
    "interval": rf"(?:{_MOMENT})\D{{1,12}}?(?:{_MOMENT})",
}  # fmt: skip
_FIELD = re.compile(r"\{(d|hh?|mm?|ss?|hours|minutes)\}")
_HUNDREDTH = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Duration(Conversion):
    """`source` says how to read: 90, 1:30, `1h 30m` (units), or the time between two moments (interval).

    In `format`, the largest of {d}, {h}, {m} and {s} takes the overflow, and a doubled letter pads.
    {hours} and {minutes} have up to two decimals.
    """

    source: Source
    format: str
    day_first: bool | None = None

    def run(self, text: str) -> str | None:
        seconds = _seconds(text, self.source, self.day_first)
        return None if seconds is None else _written(seconds, self.format)

    def settled(self, context: str) -> "Duration":
        if self.source != "interval" or self.day_first is not None:
            return self
        return Duration(self.source, self.format, day_first_in(context, "/.-"))

    def doubts(self, text: str) -> bool:
        if self.source != "interval" or self.day_first is not None:
            return False
        return _seconds(text, self.source, True) != _seconds(text, self.source, False)

    def english(self) -> str:
        reading = {"interval": "take the time from one to the other", "units": "read it as a duration"}
        target = {"{d}": "days", "{h}": "whole hours", "{m}": "whole minutes", "{s}": "seconds"}
        written = target.get(self.format) or _FIELD.sub(r"\1", self.format)
        return f"{reading.get(self.source) or f'read it as {self.source}'} and write it as {written}"

    def tag(self) -> str:
        return f"duration({self.source}, {_FIELD.sub(lambda found: found[1], self.format)})"

    def traits(self) -> tuple[str, ...]:
        return (
            "Duration",
            f"Duration:from {self.source}",
            *(f"Duration:{f[0]}" for f in _FIELD.findall(self.format)),
        )

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        table: list[tuple[Source, str, str, str, str]] = [
            ("seconds", "{m}:{ss}", "seconds", "minutes and seconds", "m:ss"),
            ("seconds", "{mm}:{ss}", "seconds", "padded minutes and seconds", "mm:ss"),
            ("seconds", "{hh}:{mm}:{ss}", "seconds", "hours, minutes and seconds", "hh:mm:ss"),
            ("minutes", "{h}:{mm}", "minutes", "hours and minutes", "h:mm"),
            ("m:ss", "{s}", "mm:ss", "seconds", "total seconds"),
            ("h:mm", "{m}", "hh:mm", "minutes", "total minutes"),
            ("h:mm", "{hours}", "hh:mm", "decimal hours", "fractional hours"),
        ]
        return tuple(
            Action(
                f"{old} to {new}", "duration", f"convert a duration from {old} to {new}",
                commands(
                    f"convert {old} to {new}; {old} to {short}; write the duration as {short}; "
                    f"turn the {old} into {new}; show the length in {new}"
                ),
                partial(cls, source, format),
                subject="time" if ":" in source else "digits",
            )
            for source, format, old, new, short in table
        )  # fmt: skip


def _seconds(text: str, source: Source, day_first: bool | None) -> Decimal | None:
    if len(text) > 100 or not re.fullmatch(_READS[source], text):
        return None
    if source == "interval":
        return _interval(text, day_first)
    if source == "units":
        amounts = re.findall(rf"({_AMOUNT}) ?([A-Za-z])", text)
        return sum((Decimal(amount) * _SIZES[unit.lower()] for amount, unit in amounts), ZERO)
    if ":" in source:
        parts = text.split(":")
        sizes = (60, 1) if source == "m:ss" and len(parts) == 2 else (3600, 60, 1)
        return Decimal(sum(int(part) * size for part, size in zip(parts, sizes, strict=False)))
    return Decimal(text) / 1000 if source == "milliseconds" else Decimal(text) * _SIZES[source[0]]


def _interval(text: str, day_first: bool | None) -> Decimal | None:
    """A time of day that ends before it starts runs past midnight."""
    moments = [read_moment(found, None, day_first) for found in re.findall(_MOMENT, text)]
    if len(moments) != 2 or not moments[0] or not moments[1] or moments[0].known != moments[1].known:
        return None
    seconds = int((moments[1].when - moments[0].when).total_seconds())
    return Decimal(seconds if re.match(DATE, text) else seconds % _SIZES["d"])


def _written(seconds: Decimal, format: str) -> str:
    letters = {field[0] for field in _FIELD.findall(format)}
    rest, amounts = int(abs(seconds)), {}
    for letter, size in _SIZES.items():
        if letter in letters:
            amounts[letter], rest = divmod(rest, size)

    def field(found: re.Match[str]) -> str:
        name = found[1]
        if len(name) > 2:
            return plain(EXACT.quantize(abs(seconds) / _SIZES[name[0]], _HUNDREDTH))
        return str(amounts[name[0]]).zfill(len(name))

    return "-" * (seconds < 0) + _FIELD.sub(field, format)
