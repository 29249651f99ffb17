"""The grammar of ordinals, ranges and amounts: "2nd to 4th", "last three", "every other", "at least 5"."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.instruction.grammar.chart import Chart, rule
from likewise.language.comparing import Extreme, Middle
from likewise.language.conditions import Operator, any_of
from likewise.language.node import Condition
from likewise.language.places import At, Range

MOST = 10_000
"""The largest count or place that an instruction may name."""

_OPERATORS: tuple[Operator, ...] = (">=", "<=", ">", "<")
_EXTREMES = {
    "longest": Extreme("length", True),
    "shortest": Extreme("length", False),
    "largest": Extreme("number", True),
    "smallest": Extreme("number", False),
    "latest": Extreme("date", True),
    "earliest": Extreme("date", False),
}


@rule
def selectors(chart: Chart, index: int) -> Iterator[tuple[int, float, Condition]]:
    """The words before a noun that pick some of its occurrences."""
    for concept in chart[index].concepts & _EXTREMES.keys():
        yield index + 1, 0.2, _EXTREMES[concept]
    if chart.match(index, "middle kind|field|line"):
        yield index + 1, 0, Middle()
    if chart.has(index, "alternate") or chart.has(index, "even"):
        yield index + 1, 0.1, Range(2, -1, 2)
    if chart.has(index, "alternate") or chart.has(index, "odd"):
        yield index + 1, 0.1 + chart.has(index, "alternate"), Range(1, -1, 2)
    stride = whole_number(chart, index + 1, "ordinal|cardinal")
    if stride > 1 and chart[index].terms in (("every",), ("each",)):
        yield index + 2, 0, Range(stride, -1, stride)
        yield index + 2, 1.5, Range(1, -1, stride)
    if (
        chart.match(index, "ordinal|top|bottom|leading|trailing")
        and (count := whole_number(chart, index + 1)) > 0
    ):
        if chart[index].number == 1 or chart.match(index, "top|leading"):
            yield index + 2, 0, Range(1, count)
        elif chart[index].number == -1 or chart.match(index, "bottom|trailing"):
            yield index + 2, 0, Range(-count, -1)
    if (count := whole_number(chart, index)) > 0 and abs(
        edge := whole_number(chart, index + 1, "ordinal")
    ) == 1:
        yield index + 2, 0.3, Range(1, count) if edge > 0 else Range(-count, -1)
    if chart.has(index, "ordinal"):
        yield from places(chart, index)


@rule
def places(chart: Chart, index: int) -> Iterator[tuple[int, float, Condition]]:
    """A list of places and ranges, in ordinals or cardinals: "1, 3 and 5 to 7"."""
    single: list[int] = []
    ranges: list[Condition] = []
    while (found := _place(chart, index)) is not None:
        index, first = found
        if chart.match(index, "until") and (last := _place(chart, index + 1)):
            if not single and not ranges:
                yield index, 0.5, At((first,))
            index = last[0]
            ranges.append(Range(first, last[1]))
        elif end := chart.match(index, "onward") or chart.match(index, "until end"):
            index = end
            ranges.append(Range(first))
        else:
            single.append(first)
        yield index, 0, any_of(*([At(tuple(single))] if single else ()), *ranges)
        if (following := chart.match(index, ",? and|or?")) <= index:
            return
        index = following


def _place(chart: Chart, index: int) -> tuple[int, int] | None:
    place = whole_number(chart, index, "ordinal|cardinal")
    if not place:
        return None
    if place > 1 and chart.has(index, "ordinal"):
        following = chart.skip(index + 1, "from")
        if chart[following].terms == ("to",) and (place == 2 or not chart[following + 1].article):
            following += 1
        if chart[following].terms == ("last",) or (
            following > index + 1 and chart.match(index + 1, "from end")
        ):
            return following + 1, -place
    return index + 1, place


def whole_number(chart: Chart, index: int, concepts: str = "cardinal") -> int:
    """The number at a place, or 0."""
    number = chart[index].number
    fits = chart.match(index, concepts) and abs(number) <= MOST and number == int(number)
    return int(number) if fits else 0


def comparison(chart: Chart, index: int) -> tuple[int, Operator, Decimal] | None:
    """ "more than 3", "exactly 3", "3 or fewer" or a bare "3"."""
    operator = next((operator for operator in _OPERATORS if chart.has(index, operator)), None)
    if operator or chart.match(index, "exactly|equals"):
        index += 1
    if not chart.has(index, "cardinal"):
        return None
    number = chart[index].number
    if operator is None and chart.match(index + 1, "or_more|or_less"):
        return index + 2, ">=" if chart.has(index + 1, "or more") else "<=", number
    return index + 1, operator or "=", number
