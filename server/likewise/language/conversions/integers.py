"""Other ways to write a whole number, and totals of several numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial, reduce
from typing import Literal

from likewise.language.conversions.base import Conversion
from likewise.language.conversions.numerals import (
    EXACT,
    MOST_DIGITS,
    SIGN,
    Notation,
    ordinal_suffix,
    read_numeral,
)
from likewise.language.conversions.styles import commands
from likewise.language.node import Action

Radix = Literal[2, 8, 10, 16]
_NAMES = {2: "binary", 8: "octal", 10: "decimal", 16: "hexadecimal"}
_CODES = {2: "b", 8: "o", 10: "d", 16: "x"}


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


@dataclass(frozen=True, slots=True)
class Ordinal(Conversion):
    def run(self, text: str) -> str | None:
        return text + ordinal_suffix(int(text[-2:])) if text.isdecimal() else None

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
