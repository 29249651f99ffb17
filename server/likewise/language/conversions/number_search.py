"""Guesses how the numbers of an example's input became those of its output."""

import re
from collections.abc import Callable, Iterator
from decimal import Context, Decimal, localcontext
from itertools import pairwise
from typing import NamedTuple

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.moments import DATE, TIME
from likewise.language.conversions.number_sources import CLUSTER, Found, numbers_in
from likewise.language.conversions.numerals import (
    EXACT,
    ONE,
    ZERO,
    Direction,
    Notation,
    Numeral,
    Rounding,
    plain,
)
from likewise.language.conversions.scanning import scan

_MOMENT = re.compile(f"{DATE}|{TIME}")
_RANGE_GAP = re.compile(r"\D{0,2}(?:[-–—~,]|to|\.\.)\D{0,3}")
_MOST_PAIRS = 10
_UNITS = [
    Decimal(factor)
    for factor in (
        "60",
        "3600",
        "1024",
        "1048576",
        "1073741824",
        "12",
        "24",
        "2.54",
        "25.4",
        "1.609344",
        "0.3048",
        "0.45359237",
    )
]
_DIRECTIONS: dict[Direction, float] = {"nearest": 0, "down": 0.4, "up": 0.45, "toward zero": 0.7}
_STEPS = {ONE: 0.3, Decimal(5): 0.6, Decimal("2.5"): 1.0, Decimal(2): 1.6}


class _Sum(NamedTuple):
    """A guess at the arithmetic."""

    cost: float
    multiply: Decimal = ONE
    divide: Decimal = ONE
    add: Decimal = ZERO
    rounding: Rounding | None = None
    add_first: Decimal = ZERO

    def result(self, value: Decimal) -> Decimal:
        """Before any rounding."""
        return (value + self.add_first) * self.multiply / self.divide + self.add


_TEMPERATURES = (
    _Sum(1.0, multiply=Decimal("1.8"), add=Decimal(32)),
    _Sum(1.0, divide=Decimal("1.8"), add_first=Decimal(-32)),
)


def number_edges(build: Callable[..., Conversion], before: str, after: str) -> list[Edge]:
    """Unchecked guesses. `build` takes the fields of a Number."""
    outputs = numbers_in(after, before)
    inputs = numbers_in(before, after) if outputs else []
    if not inputs:
        return []
    edges = []
    with localcontext(EXACT):
        for source, target, guess in _guesses(inputs, outputs, before, after):
            for notation, cost in _notations(source.numeral, target, guess, outputs):
                edit = build(*guess[1:5], notation, source.numeral.point, guess.add_first)
                cost += guess.cost + source.cost + target.cost
                edges.append(
                    Edge(source.start, source.end, target.start, target.end, edit, cost, source.reads)
                )
    return edges


def _guesses(
    inputs: list[Found], outputs: list[Found], before: str, after: str
) -> Iterator[tuple[Found, Found, _Sum]]:
    old, new = {found.text for found in inputs}, {found.text for found in outputs}
    aligned = len(inputs) == len(outputs) and CLUSTER.sub("", before) == CLUSTER.sub("", after)
    moments = (
        [found.span() for found in scan(_MOMENT, before, after)] if old != new and len(inputs) > 1 else []
    )
    kept = {found.text for found in outputs if not found.cost}
    pairs = []
    for row, source in enumerate(inputs):
        in_moment = any(start <= source.start < end for start, end in moments)
        for column, target in enumerate(outputs):
            moved = 0.0 if row == column or len(inputs) == 1 else 1.0 if aligned else 0.2
            if source.numeral.value == target.numeral.value and old != new:
                yield source, target, _Sum(moved + (0.5 if in_moment else 0))
            elif source.text == target.text:
                continue
            elif aligned and row == column:
                pairs.append((2.0 * in_moment, source, target))
            elif target.text not in old and not aligned:
                pairs.append((moved + 2 * in_moment + 0.7 * (source.text in kept), source, target))
    pairs.sort(key=lambda pair: pair[0] + pair[1].cost + pair[2].cost)
    for cost, source, target in pairs[:_MOST_PAIRS]:
        value, wanted = source.numeral.value, target.numeral
        for guess in (*_roundings(value, wanted), *_scalings(value, wanted), _addition(value, wanted.value)):
            if guess.cost + cost < 4:
                yield source, target, guess._replace(cost=guess.cost + cost)
    for low, high in _ranges([found for found in outputs if not found.cost], after):
        if low.text not in old or high.text not in old:
            for source in inputs[:4]:
                yield from _bins(source, low, high)


def _ranges(numbers: list[Found], text: str) -> Iterator[tuple[Found, Found]]:
    """Two numbers with a dash or the like between them, perhaps after a tail that both have."""
    for low, high in (*pairwise(numbers), *zip(numbers, numbers[2:], strict=False)):
        gap = text[low.end : high.start]
        if _RANGE_GAP.fullmatch(gap) or _RANGE_GAP.fullmatch(gap.removeprefix(text[high.end :])):
            yield low, high


def _roundings(value: Decimal, wanted: Numeral) -> Iterator[_Sum]:
    unit = ONE.scaleb(-wanted.decimals)
    if value.quantize(unit) == wanted.value:
        yield _Sum(0)
    if wanted.decimals > 1 and value.quantize(unit * 10) == wanted.value:
        yield _Sum(0.9, rounding=Rounding(unit * 10))
    distance = abs(value - wanted.value)
    first = max(distance.adjusted(), -wanted.decimals)
    for exponent in range(first, first + 3):
        for digits, cost in _STEPS.items():
            step = digits.scaleb(exponent)
            if step <= distance or wanted.value % step or step % unit:
                continue
            cost += (
                0.2 * (exponent - first)
                + (1.0 if step > abs(value) and step != unit else 0)
                + 0.2 * (step != unit)
            )
            cost += 0 if wanted.value or step == unit else 1.5
            for direction, extra in _DIRECTIONS.items():
                rounding = Rounding(step, direction)
                if rounding.apply(value) == wanted.value and (step != unit or direction != "nearest"):
                    yield _Sum(
                        cost + extra - 0.35 * (direction == "toward zero" and step == unit), rounding=rounding
                    )


def _scalings(value: Decimal, wanted: Numeral) -> Iterator[_Sum]:
    unit = ONE.scaleb(-wanted.decimals)
    yield from (guess for guess in _TEMPERATURES if guess.result(value).quantize(unit) == wanted.value)
    if not value or not wanted.value:
        return
    ratio = wanted.value / value
    shown = len(wanted.value.as_tuple().digits)
    if ratio == -1:
        yield _Sum(0.8, multiply=-ONE)
    if ratio < 0:
        return
    for dividing, exact in ((False, ratio), (True, value / wanted.value)):
        neat = [Context(prec=digits).plus(exact).normalize() for digits in (1, 2, 3, 4)]
        for factor in dict.fromkeys([ONE.scaleb(exact.adjusted() + 1), *neat, *_UNITS]):
            result = value / factor if dividing else value * factor
            if factor == 1 or (dividing and factor < 2) or result.quantize(unit) != wanted.value:
                continue
            digits = plain(factor).replace(".", "").strip("0")
            if digits == "1":
                cost = 0.2
            elif factor in _UNITS or factor in (2, 16):
                cost = 0.8
            elif result != wanted.value and len(digits) >= shown:
                continue
            else:
                cost = 0.9 + 0.35 * len(digits) + 0.4 * (factor < 1) - 0.4 * (0.5 < factor < 1.5)
            if result != wanted.value:
                cost += 0.1 if digits == "1" and shown > 1 else max(0.2, 1.6 - 0.7 * (shown - len(digits)))
            if dividing:
                yield _Sum(cost, divide=factor)
            elif factor > 1 or digits not in ("1", "5", "25", "2", "125"):
                yield _Sum(cost, multiply=factor)


def _addition(value: Decimal, wanted: Decimal) -> _Sum:
    amount = wanted - value
    digits = plain(abs(amount)).replace(".", "").strip("0")
    cost = 0.5 if abs(amount) == 1 else 0.8 if digits == "1" else 0.7 + 0.6 * len(digits)
    return _Sum(cost + (0.8 if amount % 1 else 0), add=amount)


def _bins(source: Found, low: Found, high: Found) -> Iterator[tuple[Found, Found, _Sum]]:
    """Both ends of a range that holds the number, such as 160-169, 40-45 or 201-300."""
    value, bottom, top = source.numeral.value, low.numeral.value, high.numeral.value
    if not bottom <= value <= top or bottom == top:
        return
    for step in (top - bottom, top - bottom + ONE.scaleb(-high.numeral.decimals)):
        choices: tuple[tuple[Direction, Decimal], ...] = (
            ("down", bottom),
            ("up", top),
            ("nearest", (bottom + top) / 2),
        )
        for rank, (direction, anchor) in enumerate(choices):
            if not anchor % step:
                for end in (low, high):
                    rounding = Rounding(step, direction, end.numeral.value - anchor)
                    yield source, end, _Sum(0.4 * rank if step == top - bottom else 0, rounding=rounding)


def _notations(
    source: Numeral, target: Found, guess: _Sum, outputs: list[Found]
) -> Iterator[tuple[Notation, float]]:
    wanted = target.numeral
    digits = len(str(int(abs(wanted.value))))
    width = (
        None if wanted.width == source.width or digits >= source.width > 1 == wanted.width else wanted.width
    )
    grouping = wanted.grouping or ("" if source.grouping and digits > 3 else None)
    point = wanted.point if wanted.point != source.point and (wanted.decimals or wanted.grouping) else None
    plus = wanted.plus and not source.plus
    computed = guess[1:] != _Sum(0)[1:]
    if not computed and source == wanted:
        yield from _unchanged_notations(wanted, digits, outputs)
        return
    for least, most, cost in _decimals(source, target, guess):
        yield Notation(least, most, width, grouping, point, plus), cost
    if width is None and wanted.width > 1:
        yield Notation(None, None, wanted.width, grouping, point, plus), 0.5


def _decimals(source: Numeral, target: Found, guess: _Sum) -> list[tuple[int | None, int | None, float]]:
    """The least and most decimals that would write the result so, with a cost."""
    places = target.numeral.decimals
    padded = places > 0 and target.text.endswith("0")
    if guess.rounding:
        return [(places, places, 0.0), *([(0, None, 0.4)] if guess.rounding.step % 1 and not padded else [])]
    scaled = abs(guess.multiply) != guess.divide
    if guess.result(source.value) != target.numeral.value:
        return [
            (places, places, 0.0),
            *([(0, places, 0.6), (None, places, 0.8)] if places and not padded else []),
        ]
    if places == source.decimals and not scaled:
        return [(None, None, 0.0), *([(places, places, 0.5)] if places else [])]
    if padded:
        return [(places, places, 0.0), (places, None, 0.5)]
    cents = places == 2 and guess.divide == 100
    kept = [(None, None, 0.1)] if places == source.decimals else []
    return [(0, None, 0.1 * cents), (places, places, 0.0 if cents else 0.2), *kept]


def _unchanged_notations(
    numeral: Numeral, digits: int, outputs: list[Found]
) -> Iterator[tuple[Notation, float]]:
    """What leaves this number as it is and would change others; likelier if a neighbour shows it."""
    others = [found.numeral for found in outputs]
    if numeral.decimals:
        yield Notation(numeral.decimals, numeral.decimals), 1.2 if len(others) > 1 else 2.0
        return
    width = max(digits, numeral.width)
    if width > 1:
        yield Notation(width=width), 0.6 if any(other.width == width for other in others) else 2.2
    if numeral.width == 1:
        yield Notation(width=1), 2.0
        if grouping := next((other.grouping for other in others if other.grouping), None):
            yield Notation(grouping=grouping), 1.0
