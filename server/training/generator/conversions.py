"""Draws a conversion, with the details that its words leave open."""

from collections.abc import Iterator
from dataclasses import replace

from likewise.language.conversions.case import Case
from likewise.language.conversions.dates import Date
from likewise.language.conversions.durations import Duration
from likewise.language.conversions.integers import Base
from likewise.language.conversions.numbers import Number
from likewise.language.conversions.numerals import Notation
from likewise.language.conversions.text import Recode
from likewise.language.conversions.widths import Pad, Truncate
from likewise.language.node import Edit
from training.generator.date_options import dates
from training.generator.drawing import Draw, Reading
from training.generator.number_options import numbers
from training.generator.text_options import cases, recodings

_TAGS = {Case: "case", Date: "date", Duration: "date", Recode: "replace", Pad: "replace", Truncate: "replace"}


def conversion(draw: Draw, kind: str, it: str) -> tuple[str, Reading[Edit]]:
    """The task's first tag, and a conversion that suits the kind of slot."""
    options = [option for family in (cases, recodings, numbers, dates) for option in family(draw)]
    chosen = draw.pick(
        option for option in ([draw.conversion] if draw.conversion else options) if option.suits(kind)
    )
    edit = replace(chosen.edit, day_first=draw.day_first) if isinstance(chosen.edit, Date) else chosen.edit
    guesses = [option.edit for option in options if option.evident and option.suits(kind)]
    words = draw.say(chosen.phrasings.replace("@", "{it}"), it=it)
    reading = Reading(edit, words, list(_rivals(edit)), guesses if chosen.evident else None)
    return _TAGS.get(type(edit), "number"), reading


def _rivals(edit: Edit) -> Iterator[Edit]:
    """The details that a conversion's words leave open."""
    match edit:
        case Case("title" | "capitals" | "headline"):
            yield from (Case("title"), Case("capitals"), Case("headline"))
        case Case("first upper" | "sentence"):
            yield from (Case("first upper"), Case("sentence"))
        case Recode("html escape" | "html escape text"):
            yield from (Recode("html escape"), Recode("html escape text"))
        case Number(notation=notation) if notation.max_decimals is None:
            for decimals in (Notation(0), Notation(0, 0), Notation(1, 1), Notation(2, 2)):
                yield replace(edit, notation=decimals)
        case Number(notation=notation):
            yield replace(edit, notation=replace(notation, min_decimals=0))
        case Base():
            yield replace(edit, upper=True)
        case Duration(source, format):
            yield from (Duration(source, other) for other in _respelt(format))
        case Date(format):
            yield replace(edit, day_first=not edit.day_first)
            yield from (replace(edit, format=other) for other in _respelt(format or ""))


def _respelt(format: str) -> Iterator[str]:
    for fields in ("D DD", "M MM", "MMM MMMM", "h hh", "H HH", "m mm", "W WW", "DDD DDDD"):
        short, long = (f"{{{field}}}" for field in fields.split())
        yield from (format.replace(old, new) for old, new in ((short, long), (long, short)) if old in format)
