"""Other ways to write a whole number, and totals of several numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial, reduce
from itertools import pairwise
from typing import Literal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.number_search import DIGITS, numbers_in
from likewise.language.conversions.numerals import (
    EXACT,
    MOST_DIGITS,
    SIGN,
    Notation,
    ordinal_suffix,
    read_numeral,
)
from likewise.language.conversions.scanning import cheapest, scan
from likewise.language.conversions.styles import commands
from likewise.language.node import Action
from likewise.language.patterns import Pattern

Radix = Literal[2, 8, 10, 16]
_NAMES = {2: "binary", 8: "octal", 10: "decimal", 16: "hexadecimal"}
_CODES = {2: "b", 8: "o", 10: "d", 16: "x"}
_INTEGER = re.compile(r"(?:\b0[xXbo]|#|\b)([0-9a-fA-F]{1,64})\b")
_HEX = Pattern(r"\b(?:0[xX])?[\da-fA-F]+\b", "a hexadecimal number")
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
        targets = [found for found in scan(_INTEGER, after, before) if found[1] not in before][:8]
        edges = []
        for start, end, source, cost in _integers(before, after) if targets else ():
            value = int(before[start:end], source)
            for target, code in _CODES.items() if value > 1 else ():
                written = format(value, code)
                for found in targets if target != source else ():
                    for out_start, out_end in _digit_groups(found):
                        digits = after[out_start:out_end]
                        if digits.lower().lstrip("0") == written and written != before[
                            start:end
                        ].lower().lstrip("0"):
                            plain = (
                                target == 10 or digits != found[0] or not digits.isdigit() or len(digits) > 3
                            )
                            padded = digits[0] == "0" or digits != found[1]
                            for width in {
                                len(digits) if padded else 1,
                                len(digits) if len(digits) in (2, 4, 8) and target != 10 else 1,
                            }:
                                for upper in (
                                    (True, False)
                                    if digits.isdigit() and target == 16
                                    else (digits.isupper(),)
                                ):
                                    total = cost + (0 if plain else 1) + 0.5 * (width > 1 and not padded)
                                    edges.append(
                                        Edge(
                                            start,
                                            end,
                                            out_start,
                                            out_end,
                                            cls(source, target, upper, width),
                                            total,
                                            _HEX if source == 16 and end - start != 2 else None,
                                        )
                                    )
        return cheapest(edges, before, after, 8)

    def english(self) -> str:
        width = f" of {self.width} digits" if self.width > 1 else ""
        return f"convert it from {_NAMES[self.source]} to {'upper-case ' * self.upper}{_NAMES[self.target]}{width}"

    def tag(self) -> str:
        return f"base({self.source}, {self.width if self.width > 1 else ''}{_CODES[self.target].upper() if self.upper else _CODES[self.target]})"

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
                + (f"convert to {short_new}; write it in {new}" if source == 10 else f"{old} values as {new}")
            )
            build = partial(cls, source, target)
            subject = "hex" if source == 16 else "digits"
            return Action(
                f"{old} to {new}", "number", f"convert {old} to {new}", commands(samples), build, (), subject
            )

        pairs: list[tuple[Radix, Radix]] = [
            (10, 16),
            (16, 10),
            (10, 2),
            (2, 10),
            (10, 8),
            (8, 10),
            (2, 16),
            (16, 2),
        ]
        return tuple(action(*pair) for pair in pairs)


def _integers(before: str, after: str) -> Iterator[tuple[int, int, Radix, float]]:
    """Spans that may be whole numbers, each with a base and the cost of that reading."""
    for found in scan(_INTEGER, before, after)[:8]:
        prefix, digits = found[0].removesuffix(found[1]).lower(), found[1]
        if prefix in ("0x", "0b", "0o"):
            radix = next(radix for radix, code in _CODES.items() if code == prefix[1])
            if max(digits.lower()) <= format(radix - 1, "x"):
                yield *found.span(), radix, 0
            continue
        for start, end in _digit_groups(found):
            yield start, end, 16, 1.2 if digits.isdigit() and not prefix else 0.2
        if digits.isdigit():
            yield *found.span(1), 10, 0.2
            if max(digits) < "8":
                yield *found.span(1), 2 if max(digits) < "2" else 8, 0.3 if max(digits) < "2" else 2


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


Operation = Literal["sum", "product", "difference", "increase", "quotient", "mean", "maximum", "minimum"]
_OPERATIONS: dict[Operation, tuple[Callable[[list[Decimal]], Decimal], str]] = {
    "sum": (partial(reduce, EXACT.add), "total; add up the numbers; sum the numbers; add them together"),
    "product": (
        partial(reduce, EXACT.multiply),
        "multiply the numbers together; multiply them with each other",
    ),
    "difference": (
        partial(reduce, EXACT.subtract),
        "subtract the second number from the first; first minus second",
    ),
    "increase": (
        lambda values: EXACT.subtract(values[-1], values[0]),
        "subtract the first number from the last; second minus first",
    ),
    "quotient": (
        partial(reduce, EXACT.divide),
        "divide the first number by the second; ratio of the numbers",
    ),
    "mean": (
        lambda values: EXACT.divide(reduce(EXACT.add, values), len(values)),
        "average the numbers; average",
    ),
    "maximum": (max, "largest number; highest value; max of the numbers; biggest number"),
    "minimum": (min, "smallest number; lowest value; min of the numbers"),
}
_TOTAL_COSTS: dict[Operation, float] = {
    "sum": 0.3, "product": 0.3, "difference": 0.6, "increase": 0.6, "quotient": 0.7, "mean": 0.8,
}  # fmt: skip
_OPERAND = re.compile(rf"{SIGN}(?:(?<![\d,])\d{{1,3}}(?:,\d{{3}})+(?!,?\d)|\d+)(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Total(Conversion):
    """One number from all those in a text, with as many decimals as the most precise of them."""

    operation: Operation
    notation: Notation = Notation()

    def run(self, text: str) -> str | None:
        found = _OPERAND.findall(text)
        numerals = [numeral for operand in found if (numeral := read_numeral(operand))]
        if not numerals or len(numerals) < len(found):
            return None
        value = _OPERATIONS[self.operation][0]([numeral.value for numeral in numerals])
        return self.notation.write(
            value, max(numerals, key=lambda numeral: numeral.decimals)._replace(width=1)
        )

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        operands = [found for found in numbers_in(before, after) if not found.cost]
        old = {found.text for found in operands}
        results = [found for found in numbers_in(after, before) if found.text not in old and not found.cost][
            :4
        ]
        edges = []
        groups = (
            [operands, operands[1:], *pairwise(operands)] if results and len(operands) > 2 else [operands]
        )
        for group in groups if results and len(operands) > 1 else ():
            values = [found.numeral.value for found in group]
            for name, cost in _TOTAL_COSTS.items():
                if len(group) > 2 and name in ("difference", "increase", "quotient"):
                    continue
                value = _OPERATIONS[name][0](values)
                for result in results if value.is_finite() else ():
                    wanted, places = result.numeral.value, result.numeral.decimals
                    if value == wanted or (places and EXACT.quantize(value, wanted) == wanted):
                        small = 1.5 if abs(wanted) < 10 and not places else 0
                        for notation, extra in (
                            (Notation(), 0),
                            (Notation(places, places), 0.3),
                            (Notation(0), 0.5),
                        ):
                            edit = cls(name, notation)
                            edges.append(
                                Edge(
                                    group[0].start,
                                    group[-1].end,
                                    result.start,
                                    result.end,
                                    edit,
                                    cost + small + extra,
                                )
                            )
        return cheapest(edges, before, after, 6)

    def english(self) -> str:
        notation = f", then {self.notation.english()}" if self.notation.traits() else ""
        return f"take the {self.operation} of its numbers{notation}"

    def tag(self) -> str:
        return self.operation

    def traits(self) -> tuple[str, ...]:
        return ("Total", f"Total:{self.operation}")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        return tuple(
            Action(
                name, "number", f"the {name} of the numbers in a text",
                commands(f"{name} of the numbers; compute the {name}; replace them with their {name}; {samples}"),
                partial(cls, name),
            )
            for name, (_, samples) in _OPERATIONS.items()
        )  # fmt: skip
