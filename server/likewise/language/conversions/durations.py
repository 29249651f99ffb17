"""Lengths of time, from one notation to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Literal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.moments import DATE, TIME, day_first_in, read_moment
from likewise.language.conversions.numerals import EXACT, ZERO, plain
from likewise.language.conversions.scanning import cheapest, scan
from likewise.language.conversions.styles import commands
from likewise.language.node import Action
from likewise.language.patterns import Pattern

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
_FIELD = re.compile(r"\{(d|hh?|mm?|ss?|hours(?:\.00)?|minutes)\}")
_WRITTEN = re.compile(rf"(?<![\d.:])(?:({_CLOCK})|(\d+ ?{_UNIT}(?:,? ?\d+ ?{_UNIT})+)|({_AMOUNT}))")
_SOURCES = {source: re.compile(rf"(?<![\d.:])(?:{reads})(?![\d:])") for source, reads in _READS.items()}
_HUNDREDTH = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Duration(Conversion):
    """`source` says how to read: 90, 1:30, `1h 30m` (units), or the time between two moments (interval).

    In `format`, the largest of {d}, {h}, {m} and {s} takes the overflow, and a doubled letter pads.
    {hours} and {minutes} have up to two decimals, and {hours.00} just two.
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

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        old = {found[0] for found in scan(_WRITTEN, before, after)}
        targets = [found for found in scan(_WRITTEN, after, before) if found[0] not in old][:4]
        edges = []
        for found, source, cost in _sources(before, after, targets) if targets else ():
            order = day_first_in(context, "/.-") if source == "interval" else None
            seconds = _seconds(found[0], source, order)
            reads = Pattern(_READS[source], "a duration")
            for target in targets:
                for format, extra in _formats(target, source):
                    if seconds and _written(seconds, format) == target[0]:
                        edit = cls(source, format, order)
                        edges.append(Edge(*found.span(), *target.span(), edit, cost + extra, reads))
        return cheapest(edges, before, after, 6)

    def english(self) -> str:
        reading = {"interval": "take the time from one to the other", "units": "read it as a duration"}
        target = {"{d}": "days", "{h}": "whole hours", "{m}": "whole minutes", "{s}": "seconds"}
        written = target.get(self.format) or self._readable()
        return f"{reading.get(self.source) or f'read it as {self.source}'} and write it as {written}"

    def tag(self) -> str:
        return f"duration({self.source}, {self._readable()})"

    def _readable(self) -> str:
        """Braces stay where the format has letters of its own."""
        return self.format if _FIELD.sub("", self.format).strip(":") else _FIELD.sub(r"\1", self.format)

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


def _sources(
    before: str, after: str, targets: list[re.Match[str]]
) -> Iterator[tuple[re.Match[str], Source, float]]:
    costs: dict[Source, float] = {"units": 0.3, "m:ss": 0.5, "h:mm": 0.5, "interval": 0.4}
    if not all(target[3] for target in targets):
        costs |= {"seconds": 0.2, "minutes": 0.3, "hours": 0.6, "milliseconds": 0.6}
    for source, cost in costs.items():
        for found in scan(_SOURCES[source], before, after)[:3]:
            yield found, source, cost


def _formats(target: re.Match[str], source: Source) -> Iterator[tuple[str, float]]:
    """The formats that a written duration may have, with their costs."""
    clock, units, number = target.groups()
    if clock:
        hours_first = clock.count(":") == 2
        for letters in (
            ("hms",) if hours_first else ("hm",) if source in ("minutes", "hours") else ("ms", "hm")
        ):
            rest = "".join(f":{{{letter * 2}}}" for letter in letters[1:])
            yield f"{{{letters[0]}}}{rest}", (1.5 if ":" in source else 0) + 0.1 * hours_first
            yield f"{{{letters[0] * 2}}}{rest}", (1.5 if ":" in source else 0) + 0.1 * (not hours_first)
    elif units:
        padded = re.search(r"\b0\d", units)
        for pad in (True, False):
            yield _units_format(units, pad), 0.0 if pad == bool(padded) else 0.4
    elif source in ("units", "m:ss", "h:mm", "interval"):
        chance = 1.5 if len(number) < 2 and source != "interval" else 0
        for rank, format in enumerate(("{s}", "{m}", "{d}", "{hours}", "{hours.00}", "{minutes}")):
            yield format, chance + 0.1 * rank


def _units_format(written: str, pad: bool) -> str:
    def field(found: re.Match[str]) -> str:
        digits, space, letter = found.groups()
        return f"{{{letter.lower() * (2 if pad and len(digits) == 2 else 1)}}}{space}{letter}"

    return re.sub(r"(\d+)( ?)([A-Za-z])", field, written)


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
            amount = EXACT.quantize(abs(seconds) / _SIZES[name[0]], _HUNDREDTH)
            return f"{amount:f}" if "." in name else plain(amount)
        return str(amounts[name[0]]).zfill(len(name))

    return "-" * (seconds < 0) + _FIELD.sub(field, format)
