"""Narrows a level to the occurrences that a place names, as a plain pattern where one can say it."""

from likewise.instruction.grammar.meanings import Readings
from likewise.instruction.grammar.table import SPACES
from likewise.instruction.spans.selections import Level
from likewise.language.comparing import Extreme, Middle
from likewise.language.english import ordinal, quote, series, several
from likewise.language.headers import Column
from likewise.language.node import Condition
from likewise.language.patterns import csv_field, enclosed, escape, none_of, repeated
from likewise.language.places import Among, At, Range
from likewise.language.units import WORDS, fields


def field_level(delimiter: str, dialect: str) -> Level:
    if delimiter == SPACES:
        return Level(WORDS.source, "column", spaced=True, units=WORDS)
    units = fields(dialect or delimiter)
    return Level(units.source, units.label, joiner=delimiter, units=units, is_field=True, dialect=dialect)


def picked(level: Level, place: Condition) -> Readings[Level]:
    """`level.label` is a bare noun. A range is read as one stretch, and as its members one by one."""
    picks = Among(level.which, place) if level.which else place
    general = level._replace(which=picks, picks=picks, label=named(place, level.label))
    if level.single or level.before or level.closing or level.which or '"' in level.source[:5]:
        return [(0.0, general if not level.is_field else _field(general, level, place))]
    match place:
        case At((index,)):
            first = last = index
        case Range(first, last, 1) if first > 0 or last == -1:
            pass
        case _:
            return [(0.0, general)]
    if level.is_field:
        return [(0.0, _field(general, level, place))]
    if 0 < last < first:
        return []
    stretch = _stretch(general._replace(which=None, single=True), first, last)
    if stretch is None:
        return [(0.0, general)]
    if first == last:
        return [(0.0, stretch)]
    scattered = not level.joiner and level.source != "."
    return [(0.4 * scattered, stretch), (0.7 * (not scattered), general)]


def named(place: Condition, noun: str) -> str:
    match place:
        case Column(name):
            return f"the {quote(name)} column"
        case Extreme():
            return f"the {place.adjective} {noun}"
        case Middle():
            return f"the middle {noun}"
        case At(places):
            return f"the {series([ordinal(index) for index in places])} {noun}"
        case Range(1, count, 1) if count > 0:
            return f"the first {count} {several(noun)}"
        case Range(count, -1, 1) if count < 0:
            return f"the last {-count} {several(noun)}"
    return f"each {noun} that {place.english()}"


def _field(general: Level, level: Level, place: Condition) -> Level:
    delimiter = level.joiner
    if not isinstance(place, At) or len(place.places) > 1 or place.places[0] < 0 or level.which:
        return general
    if len(delimiter) > 1:
        return general
    field = csv_field(delimiter) if delimiter in ",;\t" else none_of(delimiter) + "*"
    before = "^" + (repeated(field + escape(delimiter), place.places[0] - 1) or "(?!$)")
    return general._replace(source=field, before=before, which=None, single=True)


def _stretch(level: Level, first: int, last: int) -> Level | None:
    if level.source == "." and not level.after:
        return _characters(level, first, last)
    span = enclosed(level.source) + level.after
    words = span == WORDS.source
    further = r"(?:\s+\S+)" if words else f"(?>.*?{span})"
    if first > 0:
        if last < -1:
            return None
        more = "" if first == last else further + ("*" if last == -1 else f"{{0,{last - first}}}")
        before = r"^\s*" + repeated(r"\S+\s+", first - 1) if words else f"^{_times(further, first - 1)}.*?"
        return level._replace(source=span + more, after="", before=before)
    nothing_more = r"(?=\s*$)" if words else f"(?!.*?{span})"
    if first == last == -1:
        return level._replace(source=span, after=nothing_more)
    start = span if words else f"(?>{span})"
    if first == last:
        return level._replace(source=start, after=f"(?={_times(further, -first - 1)}{nothing_more})")
    return level._replace(source=f"{start}{further}{{0,{-first - 1}}}", after=nothing_more)


def _times(group: str, count: int) -> str:
    return group * count if count < 2 else f"{group}{{{count}}}"


def _characters(level: Level, first: int, last: int) -> Level:
    if first < 0:
        if first == last:
            return level._replace(after=f"(?={repeated('.', -first - 1)}$)")
        return level._replace(source=f".{{1,{-first}}}", after="$")
    before = "^" + repeated(".", first - 1)
    if last < 0:
        return level._replace(source=".+", before=before, after=f"(?={repeated('.', -last - 1)}$)")
    return level._replace(source="." if first == last else f".{{1,{last - first + 1}}}", before=before)
