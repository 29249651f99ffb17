"""Arithmetic on a number, and its notation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.number_search import number_edges
from likewise.language.conversions.numerals import (
    AS_WRITTEN,
    EXACT,
    MOST_DIGITS,
    ONE,
    ZERO,
    Direction,
    Notation,
    Point,
    Rounding,
    plain,
    read_numeral,
)
from likewise.language.conversions.scanning import cheapest
from likewise.language.conversions.styles import commands
from likewise.language.node import Action, Parameter


@dataclass(frozen=True, slots=True)
class Number(Conversion):
    """Reads a number, scales it, adds to it, rounds it and writes it.

    `point` settles what 1,234 means. `add_first` comes before the scaling, as from Fahrenheit to Celsius.
    It `guesses` where nothing in its table showed the decimal mark.
    """

    multiply: Decimal = ONE
    divide: Decimal = ONE
    add: Decimal = ZERO
    rounding: Rounding | None = None
    notation: Notation = AS_WRITTEN
    point: Point = "."
    add_first: Decimal = ZERO
    guesses: bool | None = field(default=None, compare=False)

    def doubts(self, text: str) -> bool:
        other = replace(self, point="," if self.point == "." else ".")
        return bool(self.guesses) and other.run(text) != self.run(text) and not text.isdigit()

    def run(self, text: str) -> str | None:
        numeral = read_numeral(text, self.point)
        if numeral is None:
            return None
        value = EXACT.add(numeral.value, self.add_first) if self.add_first else numeral.value
        if self.multiply != self.divide or not self.divide:
            value = EXACT.divide(EXACT.multiply(value, self.multiply), self.divide)
        value = EXACT.add(value, self.add)
        return self.notation.write(self.rounding.apply(value) if self.rounding else value, numeral)

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        return cheapest(number_edges(cls, before, after), before, after, 28)

    def english(self) -> str:
        orders = [*self._arithmetic().values(), *([self.rounding.english()] if self.rounding else [])]
        if self.notation != AS_WRITTEN or not orders:
            orders.append(self.notation.english())
        return ", then ".join(orders)

    def tag(self) -> str:
        return f"number({self.english()})"

    def traits(self) -> tuple[str, ...]:
        return ("Number", *(f"Number:{operation}" for operation in self._arithmetic()))

    def _arithmetic(self) -> dict[str, str]:
        orders = {"add first": _addition(self.add_first)} if self.add_first else {}
        if self.multiply != 1:
            orders["negate" if self.multiply == -1 else "multiply"] = f"multiply it by {plain(self.multiply)}"
        if self.divide != 1:
            orders["divide"] = f"divide it by {plain(self.divide)}"
        if self.add:
            orders["add" if self.add > 0 else "subtract"] = _addition(self.add)
        return orders

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        return _arithmetic_actions() + _rounding_actions() + _notation_actions()


def _addition(amount: Decimal) -> str:
    return f"{'add' if amount > 0 else 'subtract'} {plain(amount.copy_abs())}"


def _action(
    name: str, description: str, samples: str, build: Callable[..., Number], *needs: Parameter
) -> Action:
    return Action(name, "number", description, commands(samples), build, needs, "number")


def _arithmetic_actions() -> tuple[Action, ...]:
    amount = Parameter("amount", "number", cues=("by", "add", "plus", "subtract", "minus"))
    factor = Parameter("factor", "number", cues=("by", "times", "factor"))
    percent = Parameter("percent", "number", cues=("%", "percent", "by"))
    return (
        _action(
            "add", "add an amount to a number",
            "add {amount} to it; increase it by {amount}; increment by {amount}; plus {amount}; "
            "bump it up by {amount}; bump by {amount}; go up by {amount}; "
            "shift up by {amount}; make it {amount} higher; make it {amount} bigger; "
            "grow it by {amount}; raise it by {amount}; offset it by {amount}",
            lambda amount: Number(add=amount), amount,
        ),
        _action(
            "subtract", "subtract an amount from a number",
            "subtract {amount} from it; decrease it by {amount}; decrement by {amount}; minus {amount}; "
            "reduce it by {amount}; take {amount} off; lower it by {amount}; deduct {amount}; "
            "make it {amount} less; make it {amount} smaller; shift down by {amount}",
            lambda amount: Number(add=-amount), amount,
        ),
        _action(
            "increment", "add one to a number",
            "increment it; bump it; increment the number; count it up; bump the number",
            lambda: Number(add=ONE),
        ),
        _action(
            "decrement", "subtract one from a number",
            "decrement it; decrement the number; count it down; make it zero-based; decrement the value",
            lambda: Number(add=-ONE),
        ),
        _action(
            "multiply", "multiply a number",
            "multiply it by {factor}; times {factor}; scale it by {factor}; "
            "scale up by a factor of {factor}; make it {factor} times bigger",
            lambda factor: Number(multiply=factor), factor,
        ),
        _action(
            "divide", "divide a number",
            "divide it by {factor}; divided by {factor}; scale it down by {factor}; "
            "shrink by a factor of {factor}; make it {factor} times smaller",
            lambda factor: Number(divide=factor), factor,
        ),
        _action(
            "double", "multiply a number by two",
            "double it; double the number; make it twice as big; twice the value; double the amount",
            lambda: Number(multiply=Decimal(2)),
        ),
        _action(
            "triple", "multiply a number by three",
            "triple it; treble it; triple the value; triple the number; treble the amount",
            lambda: Number(multiply=Decimal(3)),
        ),
        _action(
            "halve", "divide a number by two",
            "halve it; halve the number; cut it in half; half the value; make it half as big",
            lambda: Number(divide=Decimal(2)),
        ),
        _action(
            "negate", "change the sign of a number",
            "negate it; flip the sign; invert the sign; change the sign; reverse the sign of the number",
            lambda: Number(multiply=-ONE),
        ),
        _action(
            "increase by percent", "increase a number by a percentage",
            "increase it by {percent} percent; add {percent}%; raise it by {percent}%; "
            "mark up by {percent}%; add {percent}% tax; make it {percent} percent higher",
            lambda percent: Number(multiply=1 + percent / 100), percent,
        ),
        _action(
            "decrease by percent", "decrease a number by a percentage",
            "decrease it by {percent} percent; take {percent}% off; reduce it by {percent}%; "
            "subtract {percent}%; apply a {percent}% discount; make it {percent} percent lower",
            lambda percent: Number(multiply=1 - percent / 100), percent,
        ),
    )  # fmt: skip


_PLACES_CUES = ("decimal", "decimals", "places", "place", "dp", "digits")


def _rounding_actions() -> tuple[Action, ...]:
    def action(name: str, direction: Direction, samples: str) -> Action:
        def build(places: int | None = None, step: Decimal | None = None) -> Number:
            if step is None:
                places = min(places or 0, MOST_DIGITS)
                rounding = None if direction == "nearest" else Rounding(ONE.scaleb(-places), direction)
                return Number(rounding=rounding, notation=Notation(places, places))
            decimals = len(plain(step).partition(".")[2]) if places is None else places
            return Number(rounding=Rounding(step, direction), notation=Notation(decimals, decimals))

        places = Parameter("places", "integer", False, _PLACES_CUES)
        step = Parameter("step", "number", False, ("nearest", "multiple", "multiples", "next", "step"))
        return _action(name, f"round a number {direction}", samples, build, places, step)

    return (
        action(
            "round", "nearest",
            "round it; round to {places} decimal places; round to the nearest {step}; "
            "round to a whole number; round off to the nearest integer; round to a multiple of {step}; "
            "format with {places} decimals; show {places} digits after the decimal point; "
            "round to {places} dp; "
            "give it {places} decimal places; round to the nearest whole dollar; print {places} decimals",
        ),
        action(
            "round up", "up",
            "round it up; round up to {places} decimal places; round up to the next {step}; "
            "take the ceiling; round up to the nearest multiple of {step}; ceil it; "
            "round up to a whole number; "
            "round up to the next integer",
        ),
        action(
            "round down", "down",
            "round it down; round down to {places} decimal places; round down to the nearest {step}; "
            "floor it; round down to a multiple of {step}; round down to a whole number; "
            "round down to the nearest integer",
        ),
        action(
            "drop decimals", "toward zero",
            "drop the decimals; truncate to {places} decimal places; round toward zero; "
            "keep the integer part; remove the fractional part; cut to {places} decimals without rounding; "
            "truncate it to an integer; chop off the fraction; truncate the decimals",
        ),
    )  # fmt: skip


def _notation_actions() -> tuple[Action, ...]:
    return (
        _action(
            "zero pad", "pad a number with leading zeros",
            "pad with zeros to {width} digits; zero-pad to {width} digits; "
            "add leading zeros to make {width} digits; make it {width} digits long; "
            "zero fill to width {width}; pad the number to {width} digits; "
            "left pad with zeroes to {width} characters",
            lambda width: Number(notation=Notation(width=width)),
            Parameter("width", "integer", cues=("digits", "digit", "to", "width", "characters")),
        ),
        _action(
            "strip leading zeros", "remove the leading zeros of a number",
            "remove leading zeros; strip the leading zeroes; drop the zero padding; unpad it; "
            "no zeros in front",
            lambda: Number(notation=Notation(width=1)),
        ),
        _action(
            "strip trailing zeros", "remove the zeros that end a number's decimals",
            "remove trailing zeros; strip the trailing zeroes; drop needless decimal zeros; "
            "trim zeros after the decimal point; no trailing zeros",
            lambda: Number(notation=Notation(min_decimals=0)),
        ),
        _action(
            "group thousands", "put separators between the thousands of a number",
            "add thousands separators; put commas in the number; group the digits in threes; "
            "format with thousand separators; separate thousands with {separator}; "
            "add commas every three digits",
            lambda separator=None: Number(notation=Notation(grouping=separator or ",")),
            Parameter("separator", "text", False, ("with", "using", "by")),
        ),
        replace(
            _action(
                "ungroup thousands", "remove the separators between the thousands of a number",
                "remove thousands separators; strip the commas from the number; drop the digit grouping; "
                "no thousand separators; ungroup the digits",
                lambda: Number(notation=Notation(grouping="")),
            ),
            subject="amount",
        ),
        _action(
            "decimal comma", "write a number with a decimal comma",
            "use a decimal comma; change the decimal point to a comma; European number format; "
            "comma as the decimal separator; convert decimal points to decimal commas",
            lambda: Number(notation=Notation(point=",")),
        ),
        _action(
            "show sign", "put a plus sign before a positive number",
            "show the sign; add a plus sign to positive numbers; always show plus or minus; make it signed; "
            "use an explicit sign",
            lambda: Number(notation=Notation(plus=True)),
        ),
    )  # fmt: skip
