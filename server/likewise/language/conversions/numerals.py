"""Reading, rounding and writing numbers, in decimal arithmetic."""

import re
from collections.abc import Iterable, Sequence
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
_DECISIVE = 200

SIGN = r"(?:(?<![\w)])-)?"
Point = Literal[".", ","]
_FIRST = re.compile(r"((?<![\w)])[-−])?[$€£¥]?((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)")
_ALONE = re.compile(
    r"([^\w.]*?)([-+−]?)([$€£¥]?)(\.?[0-9](?:[0-9.,'’_ \xa0\u202f]*[0-9])?)([eE][-+]?[0-9]{1,3})?(\D*)"
)
_AMOUNT = re.compile(r"[-+−($€£¥ ]*\.?\d[\d.,'’ \xa0\u202f]*(?:[eE][-+]?\d+)?(?:[%)$€£¥ ]*|[A-Za-z]{1,3})")
_BODY = {
    point: re.compile(rf"(\d*|[1-9]\d{{0,2}}([^\d{point}])(?:\d{{2,3}}\2)*\d{{3}})(?:[{point}](\d+))?")
    for point in ".,"
}


def first_number(text: str) -> Decimal | None:
    found = _FIRST.search(text)
    return Decimal("-" * bool(found[1]) + found[2].replace(",", "")) if found else None


def is_amount(text: str) -> bool:
    """Whether the text is one number, with no more than its sign, currency or unit."""
    return _AMOUNT.fullmatch(text) is not None and read_numeral(text) is not None


def number_in(text: str, point: Point = ".") -> Decimal | None:
    """The value of an amount, in any style. Of any other text, its first number."""
    if text.isascii() and text.replace(".", "", point == ".").isdigit():
        return Decimal(text)
    numeral = read_numeral(text.strip(), point) if _AMOUNT.fullmatch(text) else None
    return numeral.value if numeral else first_number(text)


def point_in(column: Iterable[str]) -> Point | None:
    """The decimal mark that most of a column's telling numbers show. 1,234 and 1.234 tell nothing."""
    votes = 0
    for text in dict.fromkeys(column):
        if ("," in text or "." in text) and _AMOUNT.fullmatch(text):
            one, other = read_numeral(text, "."), read_numeral(text, ",")
            if one and other and one.point == other.point:
                votes += 1 if one.point == "." else -1
                if abs(votes) == _DECISIVE:
                    break
    return None if not votes else "." if votes > 0 else ","


class Numeral(NamedTuple):
    """A number and how it was written. `width` counts its digits only if it has leading zeros.

    `minus` is "(" where brackets show that it is negative, and `exponent` is as in "e+05".
    """

    value: Decimal
    decimals: int
    width: int
    grouping: str
    point: str
    plus: bool = False
    prefix: str = ""
    currency: str = ""
    suffix: str = ""
    minus: str = "-"
    exponent: str = ""


def read_numeral(text: str, point: str = ".") -> Numeral | None:
    """The one number in a text such as `$1,200.50` or `12 kg`. `point` settles what 1,234 means."""
    if text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS:
        return Numeral(Decimal(text), 0, len(text) if text[0] == "0" else 1, "", point)
    found = _ALONE.fullmatch(text) if len(text) <= 2 * MOST_DIGITS else None
    if not found or len(found[4]) > MOST_DIGITS:
        return None
    prefix, sign, currency, body, exponent, suffix = found.groups("")
    if not sign and prefix.startswith("(") and suffix.endswith(")") and _AMOUNT.fullmatch(text):
        prefix, sign, suffix = prefix[1:], "(", suffix[:-1]
    minus = sign.strip("+")
    for mark in (point, "," if point == "." else "."):
        if parts := _BODY[mark].fullmatch(body):
            whole, grouping, fraction = parts.groups("")
            whole = whole.replace(grouping, "")
            value = Decimal(f"{'-' * bool(minus)}{whole}.{fraction}{exponent}")
            width = len(whole) if whole.startswith("0") else 1
            frame = (sign == "+", prefix, currency, suffix, minus or "-", exponent)
            return Numeral(value, len(fraction), width, grouping, mark, *frame)
    return None


def common_style(numerals: Sequence[Numeral]) -> Numeral:
    """How to write a result of these: as precise as the most precise, with any currency that they have."""
    like = max(numerals, key=lambda numeral: numeral.decimals, default=Numeral(ZERO, 0, 1, "", "."))
    priced = next((one for one in numerals if one.currency or one.prefix or one.suffix), like)
    like = like._replace(prefix=priced.prefix, currency=priced.currency, suffix=priced.suffix)
    grouping = max((one.grouping for one in numerals if one.point == like.point), default="")
    return like._replace(width=1, grouping=grouping, plus=False, exponent="")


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
        most, exponent = self.max_decimals, ""
        if like.exponent and value.is_finite() and value and self == AS_WRITTEN:
            value, exponent = (
                EXACT.scaleb(value, -value.adjusted()),
                _exponent(value.adjusted(), like.exponent),
            )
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
        sign = like.minus if value < 0 else "+" if (self.plus and value) or like.plus else ""
        body = f"{like.currency}{whole}{point if fraction else ''}{fraction}{exponent}{like.suffix}"
        return f"({like.prefix}{body})" if sign == "(" else like.prefix + sign + body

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


def _exponent(power: int, like: str) -> str:
    digits = like.lstrip("eE+-")
    sign = "-" if power < 0 else "+" * ("+" in like)
    return like[0] + sign + str(abs(power)).zfill(len(digits) * digits.startswith("0"))
