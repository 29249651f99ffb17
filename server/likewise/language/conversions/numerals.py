"""Reading, rounding and writing numbers, in decimal arithmetic."""

import re
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from typing import Literal, NamedTuple

from likewise.language.english import counted, ordinal, quote
from likewise.language.node import Node

ZERO, ONE = Decimal(0), Decimal(1)
MOST_DIGITS = 60
"""A longer run of digits is not taken for a number."""
EXACT = Context(prec=4 * MOST_DIGITS, rounding=ROUND_HALF_UP, traps=[])
"""Wide enough for exact sums and products. What it cannot compute comes out as not finite."""
_ENDLESS_DECIMALS = 10

SIGN = r"(?:(?<![\w)])-)?"
_FIRST = re.compile(rf"({SIGN})[$€£¥]?((?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)")
_ALONE = re.compile(r"([^\w.]*?)([-+−]?)([$€£¥]?)(\.?[0-9](?:[0-9.,'’_ \xa0\u202f]*[0-9])?)(\D*)")
_BODY = {
    point: re.compile(rf"(\d*|[1-9]\d{{0,2}}([^\d{point}])(?:\d{{2,3}}\2)*\d{{3}})(?:[{point}](\d+))?")
    for point in ".,"
}


def first_number(text: str) -> Decimal | None:
    found = _FIRST.search(text)
    return Decimal(found[1] + found[2].replace(",", "")) if found else None


class Numeral(NamedTuple):
    """A number and how it was written. `width` counts its digits only if it has leading zeros."""

    value: Decimal
    decimals: int
    width: int
    grouping: str
    point: str
    plus: bool = False
    prefix: str = ""
    currency: str = ""
    suffix: str = ""


def read_numeral(text: str, point: str = ".") -> Numeral | None:
    """The one number in a text such as `$1,200.50` or `12 kg`. `point` settles what 1,234 means."""
    if text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS:
        return Numeral(Decimal(text), 0, len(text) if text[0] == "0" else 1, "", point)
    found = _ALONE.fullmatch(text) if len(text) <= 2 * MOST_DIGITS else None
    if not found or len(found[4]) > MOST_DIGITS:
        return None
    prefix, sign, currency, body, suffix = found.groups()
    for mark in (point, "," if point == "." else "."):
        if parts := _BODY[mark].fullmatch(body):
            whole, grouping, fraction = parts.groups("")
            whole = whole.replace(grouping, "")
            value = Decimal(f"{'-' if sign in ('-', '−') else ''}{whole}.{fraction}")
            width = len(whole) if whole.startswith("0") else 1
            return Numeral(value, len(fraction), width, grouping, mark, sign == "+", prefix, currency, suffix)
    return None


def plain(number: Decimal) -> str:
    return f"{number.normalize(EXACT):f}"


def ordinal_suffix(number: int) -> str:
    return ordinal(100 + number % 100)[-2:]


Direction = Literal["nearest", "up", "down", "toward zero"]
_MODES = {"nearest": ROUND_HALF_UP, "up": ROUND_CEILING, "down": ROUND_FLOOR, "toward zero": ROUND_DOWN}


@dataclass(frozen=True, slots=True)
class Rounding(Node):
    """To a multiple of `step`, plus `offset`: a range from 160 to 169 ends at step 10, down, offset 9."""

    step: Decimal
    direction: Direction = "nearest"
    offset: Decimal = ZERO

    def apply(self, value: Decimal) -> Decimal:
        steps = EXACT.divide(value, self.step).to_integral_value(_MODES[self.direction])
        return EXACT.fma(steps, self.step, self.offset)

    def english(self) -> str:
        return self.phrase(plain(self.step), plain(abs(self.offset)))

    def phrase(self, step: str, offset: str) -> str:
        how = "to the nearest" if self.direction == "nearest" else f"{self.direction} to a"
        then = f", then {'add' if self.offset > 0 else 'subtract'} {offset}" if self.offset else ""
        return f"round it {how} multiple of {step}{then}"

    def traits(self) -> tuple[str, ...]:
        size = (
            "whole"
            if self.step == 1
            else "places"
            if plain(self.step).strip("0.") == "1" and self.step < 1
            else "step"
        )
        return (
            "Round",
            f"Round:{self.direction}",
            f"Round:{size}",
            *(("Round:offset",) if self.offset else ()),
        )


@dataclass(frozen=True, slots=True)
class Notation(Node):
    """How to write a number. None means as the input was written; `width` counts digits before the point."""

    min_decimals: int | None = None
    max_decimals: int | None = None
    width: int | None = None
    grouping: str | None = None
    point: str | None = None
    plus: bool = False

    def write(self, value: Decimal, like: Numeral) -> str | None:
        most = self.max_decimals
        if most is None and len(str(value)) > 3 * MOST_DIGITS:
            most = _ENDLESS_DECIMALS
        if most is not None:
            value = EXACT.quantize(value, ONE.scaleb(-min(most, MOST_DIGITS)))
        if not value.is_finite() or abs(value.adjusted()) > EXACT.prec:
            return None
        least = like.decimals if self.min_decimals is None else self.min_decimals
        whole, _, fraction = f"{value.copy_abs():f}".partition(".")
        fraction = fraction.rstrip("0").ljust(
            min(least, MOST_DIGITS if most is None else most, MOST_DIGITS), "0"
        )
        grouping = like.grouping if self.grouping is None else self.grouping
        point = self.point or like.point
        if grouping == point:
            other = "," if point == "." else "."
            grouping, point = (other, point) if self.grouping is None else (grouping, other)
        if grouping:
            whole = f"{int(whole):,}".replace(",", grouping)
        whole = whole.zfill(min(like.width if self.width is None else self.width, MOST_DIGITS))
        sign = "-" if value < 0 else "+" if (self.plus and value) or like.plus else ""
        return f"{like.prefix}{sign}{like.currency}{whole}{point if fraction else ''}{fraction}{like.suffix}"

    def english(self) -> str:
        return "write it with " + (" and ".join(self._choices().values()) or "the same notation")

    def traits(self) -> tuple[str, ...]:
        return tuple(f"Notation:{choice}" for choice in self._choices())

    def _choices(self) -> dict[str, str]:
        choices = {}
        least, most = self.min_decimals, self.max_decimals
        if most is not None and least == most:
            choices["decimals" if most else "whole"] = counted(most, "decimal") if most else "no decimals"
        elif most is not None:
            choices["at most"] = f"at most {counted(most, 'decimal')}"
        if least is not None and least != most:
            choices["at least" if least else "trimmed"] = (
                f"at least {counted(least, 'decimal')}" if least else "no trailing zeros"
            )
        if self.width is not None:
            padded = self.width > 1
            choices["padded" if padded else "unpadded"] = (
                f"leading zeros up to {self.width} digits" if padded else "no leading zeros"
            )
        if self.grouping is not None:
            choices["grouped" if self.grouping else "ungrouped"] = (
                f"{quote(self.grouping)} between thousands" if self.grouping else "no thousands separators"
            )
        if self.point:
            choices["point"] = "a decimal comma" if self.point == "," else "a decimal point"
        if self.plus:
            choices["plus"] = "its sign"
        return choices


AS_WRITTEN = Notation()
