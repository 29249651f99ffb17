"""Number conversions, the kinds of slot that each suits, and its words."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.language.conversions.durations import Duration
from likewise.language.conversions.integers import Base, Ordinal, Scientific
from likewise.language.conversions.numbers import Number
from likewise.language.conversions.numerals import ONE, Notation, Rounding
from likewise.language.conversions.totals import Total
from training.generator.drawing import Speaker
from training.generator.options import Option, named


def numbers(speaker: Speaker) -> Iterator[Option]:
    amount, factor = (
        Decimal(speaker.pick((2, 3, 5, 10, 25, 100))),
        Decimal(speaker.pick((3, 4, 10, 12, 100, 1000))),
    )
    power, step = Decimal(speaker.pick((10, 100, 1000))), Decimal(speaker.pick((5, 10, 50, 100)))
    places, width, percent = (
        speaker.pick((1, 2, 2, 3)),
        speaker.pick((3, 4, 5, 6)),
        Decimal(speaker.pick((5, 10, 15, 20))),
    )
    whole, fixed, cents = Notation(0, 0), Notation(places, places), Notation(2, 2)
    decimals = f"{speaker.count(places)} decimal place{'s' * (places > 1)}"
    spoken = [
        (
            "integer number money",
            Number(add=amount),
            f"add {amount} to @|increase @ by {amount} ~ @ +{amount}|@ plus {amount}",
        ),
        (
            "integer number",
            Number(add=-amount),
            f"subtract {amount} from @|decrease @ by {amount} ~ @ minus {amount}",
        ),
        ("integer padded year", Number(add=ONE), "increment @|add one to @|increase @ by 1 ~ bump @|@ +1"),
        ("integer year", Number(add=-ONE), "decrement @|subtract one from @|lower @ by 1 ~ decrement @|@ -1"),
        (
            "integer number decimal",
            Number(factor),
            f"multiply @ by {factor}|scale @ by {factor} ~ @ times {factor}|@ x{factor}",
        ),
        ("integer large", Number(divide=power), f"divide @ by {power} ~ @ / {power}|@ divided by {power}"),
        ("integer money", Number(Decimal(2)), "double @|make @ twice as big"),
        ("integer", Number(divide=Decimal(2)), "halve @|divide @ by two ~ half @"),
        ("number", Number(-ONE), "negate @|flip the sign of @|change the sign of @"),
        (
            "money",
            Number(1 + percent / 100, notation=cents),
            f"increase @ by {percent}%|add {percent} percent to @ ~ @ +{percent}%",
        ),
        (
            "money",
            Number(1 - percent / 100, notation=cents),
            f"take {percent}% off @|reduce @ by {percent}% ~ {percent}% discount on @",
        ),
        (
            "integer large",
            Number(rounding=Rounding(step)),
            f"round @ to the nearest {step} ~ @ to nearest {step}",
        ),
        (
            "integer large",
            Number(rounding=Rounding(step, "up")),
            f"round @ up to a multiple of {step} ~ @ up to next {step}",
        ),
        ("integer large", Number(rounding=Rounding(step, "down")), f"round @ down to a multiple of {step}"),
        (
            "decimal money",
            Number(rounding=Rounding(ONE, "up"), notation=whole),
            "round @ up to a whole number ~ ceil @|round @ up",
        ),
        (
            "decimal",
            Number(rounding=Rounding(ONE, "down"), notation=whole),
            "round @ down to an integer ~ floor @|round @ down",
        ),
        (
            "decimal",
            Number(rounding=Rounding(ONE.scaleb(-places), "toward zero"), notation=fixed),
            f"cut @ to {decimals} without rounding",
        ),
        (
            "decimal money percentage",
            Number(notation=whole),
            "round @ to a whole number|round @ to the nearest integer ~ round @",
        ),
        (
            "decimal number",
            Number(notation=fixed),
            f"round @ to {decimals}|show @ with {decimals} ~ @ to {places} dp|round @",
        ),
        (
            "integer",
            Number(notation=Notation(width=width)),
            f"pad @ with zeros to {width} digits|zero-pad @ to {width} digits ~ @ {width} digits",
        ),
        ("series", Total("sum"), "replace @ with the sum|add up @ ~ total of @|sum @"),
        ("series", Total("maximum"), "keep the largest number of @ ~ max of @"),
        ("series", Total("minimum"), "keep the smallest number of @ ~ min of @"),
        (
            "seconds",
            Duration("seconds", "{m}:{ss}"),
            "{convert} @ from seconds to minutes and seconds ~ @ as m:ss",
        ),
        (
            "seconds",
            Duration("seconds", "{hh}:{mm}:{ss}"),
            "write @ as hours, minutes and seconds ~ @ as HH:MM:SS",
        ),
        (
            "minutes",
            Duration("minutes", "{h}:{mm}"),
            "{convert} @ from minutes to hours and minutes ~ @ as h:mm",
        ),
        ("integer", Base(10, 16), named("hex|hexadecimal")),
        ("integer", Base(10, 2), named("binary|base 2")),
        ("integer", Base(10, 8), named("octal")),
    ]
    evident = [
        ("large", Scientific(2), named("scientific notation|exponent form")),
        ("hex", Base(16, 10), named("decimal|base 10")),
        ("integer", Ordinal(), "make @ ordinal|add st, nd, rd or th to @ ~ ordinal suffix on @"),
        (
            "padded",
            Number(notation=Notation(width=1)),
            "{remove} the leading zeros from @ ~ unpad @|no leading zeroes in @",
        ),
        (
            "decimal",
            Number(notation=Notation(0)),
            "{remove} the trailing zeros from @ ~ no trailing zeroes in @",
        ),
        (
            "large",
            Number(notation=Notation(grouping=",")),
            "add thousands separators to @|group the digits of @ in threes ~ commas in @",
        ),
        (
            "grouped",
            Number(notation=Notation(grouping="")),
            "{remove} the thousands separators from @ ~ no commas in @",
        ),
        (
            "decimal",
            Number(notation=Notation(point=",")),
            "write @ with a decimal comma ~ decimal comma in @",
        ),
        (
            "number",
            Number(notation=Notation(plus=True)),
            "always show the sign of @ ~ explicit plus sign on @",
        ),
    ]
    for rows in (spoken, evident):
        yield from (Option(kinds, edit, words, rows is evident) for kinds, edit, words in rows)
