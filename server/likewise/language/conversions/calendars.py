"""The names of months and weekdays, from Babel."""

from functools import cache
from typing import Literal, NamedTuple

Locale = Literal["en", "de", "es", "fr", "it", "nl", "pt"]
LOCALES: tuple[Locale, ...] = ("en", "de", "es", "fr", "it", "nl", "pt")


class Name(NamedTuple):
    """A word of a calendar: the date field that writes it, and its number from 1."""

    field: str
    number: int
    locale: Locale


@cache
def names(locale: Locale) -> dict[str, tuple[str, ...]]:
    """By date field: the months from January, or the weekdays from Monday.

    The forms that stand alone, such as "Mär" beside "März", are only read: their fields end in `*`.
    """
    import babel

    data = babel.Locale(locale)
    tables = {}
    for context, mark in (("format", ""), ("stand-alone", "*")):
        for field, calendar in (("ddd", data.days), ("MMM", data.months)):
            tables[field + mark] = calendar[context]["abbreviated"]
            tables[field + field[0] + mark] = calendar[context]["wide"]
    return {field: tuple(table[key].rstrip(".") for key in sorted(table)) for field, table in tables.items()}


def look_up(word: str) -> Name | None:
    """English wins where languages share a word, and the others are loaded only when it fails."""
    word = word.lower()
    return next((found for locale in LOCALES if (found := words_of(locale).get(word))), None)


@cache
def words_of(locale: Locale) -> dict[str, Name]:
    words = {
        word.lower(): Name(field, number, locale)
        for field in ("ddd", "dddd", "MMM", "MMMM")
        for mark in ("*", "")
        for number, word in enumerate(names(locale)[field + mark], 1)
    }
    if locale == "en":
        words |= {longer: words[longer[:3]] for longer in ("sept", "tues", "thur", "thurs")}
    return words
