"""The values by which list steps compare members."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

from likewise.language.conversions.date_formats import seconds_of
from likewise.language.conversions.moments import (
    DATE,
    DAY_OF_MONTH,
    MONTH_NAME,
    TIME,
    ZONE,
    day_first_in,
    read_moment,
)
from likewise.language.conversions.numerals import Point, first_number, number_in, point_in
from likewise.language.node import Edit, Parameter

Order = Literal["text", "caseless", "number", "natural", "length", "date"]
ORDERS: dict[Order, str] = {
    "text": "by character code",
    "caseless": "alphabetically, ignoring case",
    "number": "numerically",
    "natural": "in natural order (2 before 10)",
    "length": "by length",
    "date": "by date and time",
}
KEY = Parameter("key", "key", False, ("by", "on", "according to", "based on", "same", "each", "per"))
_YEARLESS = rf"\b(?:{DAY_OF_MONTH} {MONTH_NAME}|{MONTH_NAME}(?: +{DAY_OF_MONTH}| \d{{4}})?)\b"
_MOMENT = re.compile(rf"(?:{DATE}|{_YEARLESS})(?:(?:T|,? |:| at ){TIME}(?:[.,]\d+)?{ZONE}?)?|{TIME}")
DATE_SEPARATORS = "/.-"
_DIGITS = re.compile(r"([0-9]+)")


def sort_values(order: Order, key: Edit | None, texts: Sequence[str], point: Point = ".") -> Sequence[Any]:
    """A comparable value for each text, or None where it has none."""
    keys = keys_of(key, texts)
    if order == "text":
        return keys
    if order == "date":
        return _moments(keys)
    if order == "number":
        return _numbers(keys, point)
    value = {"caseless": _folded, "natural": _natural, "length": len}[order]
    return [None if text is None else value(text) for text in keys]


def keys_of(key: Edit | None, texts: Sequence[str]) -> Sequence[str | None]:
    """The padding and quotes around a key are no part of it."""
    return [found and found.strip().strip('"') for found in key.run_all(texts)] if key else texts


def by_key(key: Edit | None) -> str:
    return f" by {key_english(key)}" if key else ""


def key_english(key: Edit) -> str:
    phrase = key.english()
    if phrase.startswith("keep only "):
        return phrase.removeprefix("keep only ").partition(", joined by ")[0]
    return f"a key ({phrase})"


def _folded(text: str) -> str:
    """Without case or accents, as in a dictionary."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _natural(text: str) -> list[Any]:
    parts: list[Any] = _DIGITS.split(_folded(text))
    parts[1::2] = [(len(number := digits.lstrip("0")), number) for digits in parts[1::2]]
    return parts


def _numbers(texts: Sequence[str | None], usual: Point) -> list[Decimal | None]:
    """All of them together settle the decimal mark. Brackets around every one are no minus."""
    filled = [text for text in texts if text]
    if all(text.startswith("(") for text in filled):
        return [first_number(text or "") for text in texts]
    point = point_in(filled) or usual
    return [number_in(text or "", point) for text in texts]


def is_ambiguous(text: str) -> bool:
    """Whether its first date reads otherwise with the day first. One with dots has the day first."""
    found = _MOMENT.search(text)
    if not found or "." in found[0][:3]:
        return False
    one, other = (read_moment(found[0], None, day_first) for day_first in (True, False))
    return one is not None and other is not None and one.when != other.when


def _moments(texts: Sequence[str | None]) -> list[tuple[int, str] | None]:
    """The first date or time in each text. All of them together settle the order of day and month."""
    found = [(match := _MOMENT.search(text or "")) and match[0] for text in texts]
    distinct = set(filter(None, found))
    day_first = day_first_in("\n".join(distinct), DATE_SEPARATORS)
    read = {text: read_moment(text, None, day_first) for text in distinct}
    moments = [read[text] if text else None for text in found]
    return [
        (seconds_of(moment.when) - moment.zone_offset(), moment.fraction) if moment else None
        for moment in moments
    ]
