"""One number from several: sums, products and the like."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial, reduce
from itertools import pairwise
from typing import Literal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.number_sources import Found, numbers_in
from likewise.language.conversions.numerals import (
    AS_WRITTEN,
    EXACT,
    SIGN,
    Notation,
    Numeral,
    common_style,
    read_numeral,
)
from likewise.language.conversions.scanning import cheapest
from likewise.language.conversions.styles import commands
from likewise.language.node import Action
from likewise.language.patterns import Pattern, escape

Operation = Literal[
    "sum", "product", "difference", "increase", "quotient", "percentage", "mean", "maximum", "minimum"
]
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
    "percentage": (
        lambda values: EXACT.multiply(reduce(EXACT.divide, values), 100),
        "the first number as a percentage of the second; turn the fraction into a percent",
    ),
    "mean": (
        lambda values: EXACT.divide(reduce(EXACT.add, values), len(values)),
        "average the numbers; average",
    ),
    "maximum": (max, "largest number; highest value; max of the numbers; biggest number"),
    "minimum": (min, "smallest number; lowest value; min of the numbers"),
}
_LIST_COSTS: dict[Operation, float] = {"sum": 0.2, "product": 0.3, "mean": 0.5}
PAIR_COSTS: dict[Operation, float] = _LIST_COSTS | {
    "difference": 0.5,
    "increase": 0.5,
    "quotient": 0.6,
    "percentage": 0.4,
}
_OPERAND = re.compile(rf"{SIGN}(?:(?<![\d,])\d{{1,3}}(?:,\d{{3}})+(?!,?\d)|\d+)(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Total(Conversion):
    """One number from all those in a text, with as many decimals as the most precise of them.

    A maximum or a minimum keeps its own.
    """

    operation: Operation
    notation: Notation = AS_WRITTEN

    def run(self, text: str) -> str | None:
        found = _OPERAND.findall(text)
        numerals = [numeral for operand in found if (numeral := read_numeral(operand))]
        if not numerals or len(numerals) < len(found):
            return None
        return worked_out(self.operation, numerals, self.notation)

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        operands = [found for found in numbers_in(before, after) if not found.cost]
        old = {found.text for found in operands}
        results = [found for found in numbers_in(after, before) if found.text not in old and not found.cost]
        groups = [operands, operands[1:], *pairwise(operands)] if results else []
        edges = (
            edge for group in groups if len(group) > 1 for edge in cls._edges(group, results[:4], before)
        )
        return cheapest(edges, before, after, 6)

    @classmethod
    def _edges(cls, group: Sequence[Found], results: list[Found], before: str) -> Iterator[Edge]:
        values = [found.numeral.value for found in group]
        for name, cost in (PAIR_COSTS if len(group) == 2 else _LIST_COSTS).items():
            value = _OPERATIONS[name][0](values)
            for result in results if value.is_finite() else ():
                wanted, places = result.numeral.value, result.numeral.decimals
                may_round = places or name in ("mean", "percentage")
                if value != wanted and not (may_round and EXACT.quantize(value, wanted) == wanted):
                    continue
                reads = _operands_like(group, before)
                chance = 0.0 if places or abs(wanted) >= 10 or len(group) > 2 else 1.0
                for rank, notation in enumerate((Notation(), Notation(places, places), Notation(0))):
                    span = (group[0].start, group[-1].end, result.start, result.end)
                    yield Edge(*span, cls(name, notation), cost + chance + 0.2 * rank, reads)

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
                commands(f"{name} of the numbers; compute the {name}; replace with the {name}; {samples}"),
                partial(cls, name),
            )
            for name, (_, samples) in _OPERATIONS.items()
        )  # fmt: skip


def worked_out(
    operation: Operation, numerals: Sequence[Numeral], notation: Notation = AS_WRITTEN
) -> str | None:
    value = _OPERATIONS[operation][0]([numeral.value for numeral in numerals])
    if operation in ("maximum", "minimum"):
        numerals = [numeral for numeral in numerals if numeral.value == value][:1]
    return notation.write(value, common_style(numerals))


def _operands_like(group: Sequence[Found], before: str) -> Pattern:
    number, gap = group[0].reads.source, escape(before[group[0].end : group[1].start])
    return Pattern(f"{number}{gap}{number}" if len(group) == 2 else f"{number}(?:{gap}{number})*", "numbers")
