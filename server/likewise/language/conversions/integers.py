"""Other ways to write a number: in another base, as an ordinal, with an exponent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import partial
from itertools import pairwise
from typing import Literal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.number_sources import DIGITS, numbers_in
from likewise.language.conversions.numerals import (
    EXACT,
    MOST_DIGITS,
    SIGN,
    ordinal_suffix,
    plain,
)
from likewise.language.conversions.scanning import cheapest, scan
from likewise.language.conversions.styles import commands
from likewise.language.english import counted
from likewise.language.node import Action, Parameter
from likewise.language.patterns import Pattern

Radix = Literal[2, 8, 10, 16]
_NAMES = {2: "binary", 8: "octal", 10: "decimal", 16: "hexadecimal"}
_CODES: dict[Radix, str] = {2: "b", 8: "o", 10: "d", 16: "x"}
_INTEGER = re.compile(r"(?:\b0[xXbo]|#|\b)([0-9a-fA-F]{1,64})\b")
_HEX = Pattern(r"\b[\da-fA-F]+\b", "a hexadecimal number")
_HEX_PAIR = Pattern(r"[\da-fA-F]{2}", "two hexadecimal digits")
_PREFIXED = Pattern(r"\b0[xXbo][\da-fA-F]+\b", "a number with a base prefix")
_EXPONENTIAL = re.compile(rf"{SIGN}\d{{1,60}}(?:\.(\d{{1,60}}))?([eE])[-+]?\d\d?\b")
_ANY_NUMBER = re.compile(rf"{SIGN}\d{{1,60}}(?:\.\d{{1,60}})?(?:[eE][-+]?\d\d?\b)?")
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\b")


@dataclass(frozen=True, slots=True)
class Base(Conversion):
    """From one base to another. The input may have a prefix such as 0x; the output has none."""

    source: Radix
    target: Radix
    upper: bool = False
    width: int = 1

    def run(self, text: str) -> str | None:
        if len(text) > 4 * MOST_DIGITS or not text.removeprefix("-").isalnum():
            return None
        try:
            value = int(text, self.source)
        except ValueError:
            return None
        written = format(value, _CODES[self.target]).zfill(min(self.width, 4 * MOST_DIGITS))
        return written.upper() if self.upper else written

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        old = {found[1] for found in scan(_INTEGER, before, after)}
        targets = [found for found in scan(_INTEGER, after, before) if found[1] not in old][:8]
        edges = []
        for start, end, source, cost, reads in _integers(before, after) if targets else ():
            value = int(before[start:end], source)
            for target, code in _CODES.items():
                written = format(value, code).lstrip("0")
                trivial = written == before[start:end].lower().lstrip("0")
                for found in targets if target != source and (not trivial or reads is _HEX_PAIR) else ():
                    for span in _digit_groups(found):
                        digits = after[slice(*span)]
                        if digits.lower().lstrip("0") == written:
                            for edit, extra in cls._spellings(source, target, digits, found):
                                edges.append(Edge(start, end, *span, edit, cost + extra + trivial, reads))
        return cheapest(edges, before, after, 12)

    @classmethod
    def _spellings(
        cls, source: Radix, target: Radix, digits: str, found: re.Match[str]
    ) -> Iterator[tuple["Base", float]]:
        """The case and the width that the digits leave open, each with a cost."""
        cost = 0.0 if target == 10 or digits != found[0] or not digits.isdigit() or len(digits) > 3 else 1.0
        padded = digits[0] == "0" or digits != found[1]
        for upper in (True, False) if digits.isdigit() and target == 16 else (digits.isupper(),):
            yield cls(source, target, upper, len(digits) if padded else 1), cost
            if not padded and target != 10 and len(digits) in (2, 4, 8):
                yield cls(source, target, upper, len(digits)), cost + 0.5

    def english(self) -> str:
        width = f" of {self.width} digits" if self.width > 1 else ""
        case = "upper-case " if self.upper else ""
        return f"convert it from {_NAMES[self.source]} to {case}{_NAMES[self.target]}{width}"

    def tag(self) -> str:
        code = _CODES[self.target].upper() if self.upper else _CODES[self.target]
        return f"base({self.source}, %{f'0{self.width}' if self.width > 1 else ''}{code})"

    def traits(self) -> tuple[str, ...]:
        return ("Base", f"Base:from {_NAMES[self.source]}", f"Base:to {_NAMES[self.target]}")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def action(source: Radix, target: Radix) -> Action:
            old, new = _NAMES[source], _NAMES[target]
            short_old, short_new = (name.replace("hexadecimal", "hex") for name in (old, new))
            samples = (
                f"convert {old} to {new}; {short_old} to {short_new}; from base {source} to base {target}; "
                f"turn the {short_old} number into {short_new}; "
                + ("convert to lowercase hex with no padding; " if (source, target) == (10, 16) else "")
                + (f"convert to {short_new}; write it in {new}" if source == 10 else f"{old} values as {new}")
            )
            build = partial(cls, source, target)
            subject = "hex" if source == 16 else "digits"
            return Action(
                f"{old} to {new}", "number", f"convert {old} to {new}", commands(samples), build, (), subject
            )

        others: tuple[Radix, ...] = (16, 2, 8)
        pairs = [each for radix in others for each in (action(10, radix), action(radix, 10))]
        return (*pairs, action(2, 16), action(16, 2))


def _integers(before: str, after: str) -> Iterator[tuple[int, int, Radix, float, Pattern]]:
    """Spans that may be whole numbers, each with a base and the cost of that reading."""
    for found in scan(_INTEGER, before, after)[:8]:
        prefix, digits = found[0].removesuffix(found[1]).lower(), found[1]
        if prefix in ("0x", "0b", "0o"):
            radix = next(radix for radix, code in _CODES.items() if code == prefix[1])
            if max(digits.lower()) <= format(radix - 1, "x"):
                yield *found.span(), radix, 0, _PREFIXED
            continue
        for start, end in _digit_groups(found):
            yield (
                start,
                end,
                16,
                1.2 if digits.isdigit() and not prefix else 0.2,
                _HEX if end - start == len(digits) else _HEX_PAIR,
            )
        if digits.isdigit():
            yield *found.span(1), 10, 0.2, DIGITS
            if max(digits) < "2":
                yield *found.span(1), 2, 0.3, DIGITS
            if max(digits) < "8":
                yield *found.span(1), 8, 2, DIGITS


def _digit_groups(found: re.Match[str]) -> list[tuple[int, int]]:
    """The digits, and for a colour such as #ff8800 also each pair of them."""
    start, end = found.span(1)
    colour = found[0][0] == "#" and end - start in (6, 8)
    return [(start, end), *(pairwise(range(start, end + 1, 2)) if colour else ())]


@dataclass(frozen=True, slots=True)
class Ordinal(Conversion):
    def run(self, text: str) -> str | None:
        return text + ordinal_suffix(int(text[-2:])) if text.isdecimal() else None

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        edges = [
            Edge(source.start, source.end, *found.span(), cls(), 0, DIGITS)
            for found in scan(_ORDINAL, after, before)
            if found[0] not in before
            for source in numbers_in(before, after)
            if source.text == found[1]
        ]
        return cheapest(edges, before, after, 4)

    def english(self) -> str:
        return "make it an ordinal"

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "make it an ordinal; add the ordinal suffix; add st, nd, rd or th; convert to ordinal numbers; "
            "ordinalize it"
        )
        return (
            Action("ordinal", "number", "write a number as an ordinal", commands(samples), cls, (), "digits"),
        )


@dataclass(frozen=True, slots=True)
class Scientific(Conversion):
    """Writes a number as 1.23e+05, with so many decimals; or, given None, writes such a number out."""

    decimals: int | None
    upper: bool = False

    def run(self, text: str) -> str | None:
        if not _ANY_NUMBER.fullmatch(text):
            return None
        value = Decimal(text)
        if self.decimals is None:
            return plain(value) if _EXPONENTIAL.fullmatch(text) else text
        with localcontext(EXACT):
            digits, exponent = f"{value:.{min(abs(self.decimals), MOST_DIGITS)}e}".split("e")
        return f"{digits}{'E' if self.upper else 'e'}{int(exponent) if value else 0:+03}"

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        if not scan(_EXPONENTIAL, before, after) and not scan(_EXPONENTIAL, after, before):
            return iter(())
        edges, reads = [], Pattern(_ANY_NUMBER.pattern, "a number")
        sources = scan(_ANY_NUMBER, before, after)[:8]
        for target in scan(_ANY_NUMBER, after, before)[:8]:
            parts = _EXPONENTIAL.fullmatch(target[0])
            edit = cls(len(parts[1] or ""), parts[2] == "E") if parts else cls(None)
            for source in sources:
                if source[0] != target[0] and edit.run(source[0]) == target[0]:
                    edges.append(Edge(*source.span(), *target.span(), edit, 0, reads))
        return cheapest(edges, before, after, 8)

    def english(self) -> str:
        if self.decimals is None:
            return "write it without an exponent"
        return f"write it in scientific notation with {counted(self.decimals, 'decimal')}"

    def traits(self) -> tuple[str, ...]:
        return ("Scientific", *(("Scientific:expand",) if self.decimals is None else ()))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "convert to scientific notation; exponent notation; write it in exponential form; "
            "use e notation; scientific notation with {places} decimals"
        )
        return (
            Action(
                "scientific", "number", "write a number in scientific notation", commands(samples),
                lambda places=None: cls(2 if places is None else places),
                (Parameter("places", "integer", False, ("decimals", "places")),), "number",
            ),
        )  # fmt: skip
