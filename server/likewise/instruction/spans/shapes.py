"""The patterns that the head of a noun phrase may stand for in this text."""

import re

from likewise.instruction.grammar.kinds import KINDS, QUALITIES, Shape
from likewise.instruction.grammar.meanings import Noun, Readings, Test
from likewise.instruction.grammar.remarks import Remarks
from likewise.instruction.grammar.table import Table
from likewise.instruction.spans.picking import field_level
from likewise.instruction.spans.selections import Level
from likewise.language import engine
from likewise.language.english import quote, several
from likewise.language.patterns import (
    BRACKETS,
    Pattern,
    balanced,
    enclosed,
    escape,
    literal,
    one_of,
    quoted_content,
    repeated,
    uncaptured,
    whole_word,
)
from likewise.language.tokens import TOKENS

_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3},\d{3}(?!\d)")
_LISTED = re.compile(r"\d{4},\d|\d,(?!\d{3}(?!\d))[^\s]|[^\s\d],\d")
_CENTS = re.compile(r"(?<![\d.])\d+\.\d\d(?!\.?\d)")
_SHORT_WORDS = frozenset(
    {"the", "to", "an", "and", "or", "is", "in", "on", "of", "for", "it", "he", "not", "no", "be", "as", "we"}
)
"""Where one of these stands in the text as a word, its letters inside other words are not meant."""
_PATH = re.compile(r"\S*[/\\]|\S+$")
_WITH_COMMA = r"(?:(?<![\w)])[-−])?(?:\d{1,3}(?:\.\d{3})+(?!\d)|\d+)(?:,\d+)?"
_NEGATIVE = re.compile(r"(?<![\w)-])-\d")
_UNSAFE_IN_REGEX = re.compile(r"\\[1-9gkKCRXQ]|\(\*|\(\?[^:=!<]|\(\?<[^=!]")


def head_levels(noun: Noun, table: Table, remarks: Remarks) -> Readings[Level]:
    """Each label is a bare noun."""
    match noun.sort:
        case "literal":
            levels = _literal(noun, table.text, remarks)
        case "regex":
            levels = _regex(noun.name)
        case "pair":
            marks = "".join(pair for cost, pair in pairs_of(noun, table.text) if not cost)
            levels = [(0.0, Level(one_of(marks), f"one of {quote(marks)}", joiner=""))]
            if len(noun.pairs) > 1:
                marks = "".join(noun.pairs)
                levels.append((0.8, Level(one_of(marks), f"one of {quote(marks)}", joiner="")))
        case "field":
            is_column = bool(noun.place or table.frames)
            levels = [
                (cost, field_level(mark, table.dialect(mark) * is_column))
                for cost, mark in delimiters_of(noun, table, remarks)
            ]
        case "value":
            levels = [(0.0, _value(noun.name, table.text))]
        case "kind":
            levels = _kind(noun, table)
        case _:
            return []
    if noun.run:
        return [(cost + extra, run) for cost, level in levels for extra, run in _runs(level, *noun.run)]
    return levels


def delimiters_of(noun: Noun, table: Table, remarks: Remarks) -> Readings[str]:
    stated = noun.delimiter or remarks.delimiter
    if not stated:
        return table.delimiters[:1] if noun.name else table.delimiters
    padded = table.padded(stated)
    return [(0.0, padded), (1.0, stated)] if padded != stated else [(0.0, stated)]


def pairs_of(noun: Noun, text: str) -> Readings[str]:
    likeliest = next((pair for pair in noun.pairs if pair[0] in text), noun.pairs[0])
    return [(0.0, likeliest), *((1.0, pair) for pair in noun.pairs if pair != likeliest)]


def inside_pair(pair: str) -> Level:
    opening, closing = pair[0], pair[1]
    content = balanced(opening) if opening in BRACKETS else quoted_content(opening)
    return Level(content, f"text inside {pair}", escape(opening), closing=escape(closing))


def character_class(noun: Noun) -> str | None:
    """A pattern for one character, if the noun names a sort of character."""
    if noun.sort == "group":
        classes = [character_class(member) for member in noun.members]
        return None if None in classes else "|".join(map(str, classes))
    if noun.sort == "literal":
        return escape(noun.name) if len(noun.name) == 1 else None
    if noun.sort == "pair":
        return one_of("".join(noun.pairs))
    if noun.sort != "kind" or noun.place or noun.container:
        return None
    kind = KINDS[noun.name]
    source = {"number": r"\d", "integer": r"\d", "whitespace": r"\s"}.get(noun.name)
    source = kind.shapes[0].source if kind.single_character else source
    for test in noun.tests:
        source = source and narrowed(source, test)
    return source


def narrowed(source: str, test: Test) -> str | None:
    """A character class, less the characters that fail a test."""
    if test.relation == "quality":
        other, negated = QUALITIES[test.quality].character, test.negated
    elif test.relation in ("except", "is"):
        other, negated = character_class(test.nouns[0]) or "", test.negated == (test.relation == "is")
    else:
        return None
    if not other:
        return None
    if not negated:
        return other if source in (".", r"\p{L}", r"\S") else f"(?={other}){source}"
    if source == "." and r"\p{L}" in other:
        other += r"|\p{M}"  # The marks stay with their letters.
    members = re.fullmatch(r"(?:(?:\\p\{\w+\}|\\.|[^\\\[\]^|-])(?:\||$))+", other)
    if source == "." and members and r"\|" not in other:
        return f"[^{other.replace('|', '')}]"
    return f"(?!{other}){source}"


def _literal(noun: Noun, text: str, remarks: Remarks) -> Readings[Level]:
    name = noun.name
    if not name or "\n" in name:
        return []
    wordy = name[0].isalnum() and name[-1].isalnum()
    plain = Level(
        escape(name), quote(name), joiner=" " if len(name) > 1 else "", units=literal(name), kind="literal"
    )
    levels = [(0.0, plain)]
    if (word := whole_word(name)) != plain.source:
        whole = plain._replace(source=word, spaced=wordy, units=Pattern(word, plain.label))
        if remarks.whole_word:
            levels = [(0.0, whole)]
        else:
            levels = [(0.0, whole), (0.7, plain)] if noun.whole_word else [(0.0, plain), (0.6, whole)]
            if name.lower() in _SHORT_WORDS and not noun.whole_word and re.search(rf"\b{name}\b", text):
                levels = [(0.0, whole._replace(spaced=False)), (0.3, plain), (0.6, whole)]
    if name.lower() == name.upper():
        return levels
    folded = [
        (cost, level._replace(source=f"(?i:{level.source})", units=None, label=f"{level.label} in any case"))
        for cost, level in levels
    ]
    if remarks.any_case:
        return folded
    if text.lower().count(name.lower()) == text.count(name):
        return levels
    return [*levels, *((cost + 1.2, level) for cost, level in folded)]


def _value(name: str, text: str) -> Level:
    """A quoted value may be empty, and a backslash escapes its quote. A JSON key has quotes of its own."""
    key = rf"""{whole_word(name)}["']? ?[=:] ?+["']?+"""
    if re.search(rf'"{re.escape(name)}"\s*:', text):
        key = rf'''(?<!\\)"{escape(name)}"\s*:\s*+"?+'''
    strings = (f"(?<={mark})(?:{quoted_content(mark)}(?={mark})|[^{mark}]*)" for mark in "\"'")
    return Level("|".join([*strings, r"[^\s,;&#)}\]]+"]), f"value of {quote(name)}", key)


def _regex(source: str) -> Readings[Level]:
    try:
        engine.group_count(source)
        usable = not _UNSAFE_IN_REGEX.search(source) and not engine.group_count(uncaptured(source))
    except ValueError:
        return []
    return [(0.0, Level(uncaptured(source), f"match of /{source}/"))] if usable and source else []


def _kind(noun: Noun, table: Table) -> Readings[Level]:
    kind = KINDS[noun.name]
    shapes = list(kind.shapes)
    if noun.name in ("number", "decimal") and table.point == ",":
        shapes = [Shape(_WITH_COMMA), *(shape._replace(cost=shape.cost + 0.5) for shape in shapes)]
    elif (
        noun.name in ("number", "decimal")
        and _THOUSANDS.search(table.text)
        and not _LISTED.search(table.text)
    ):
        shapes = [shape._replace(cost=0.0 if "{3}" in shape.source else shape.cost + 0.3) for shape in shapes]
    elif noun.name == "money" and not table.most_per_line(shapes[0].source) and _CENTS.search(table.text):
        shapes = [Shape(_CENTS.pattern)]
    elif noun.name == "filename" and all(map(_PATH.match, table.lines)):
        shapes = [shape._replace(cost=0.3 - shape.cost) for shape in shapes]
    elif noun.name == "number" and (_NEGATIVE.search(table.text) or not table.lines):
        shapes = [
            shape._replace(cost=0.0 if shape.source == TOKENS["number"].source else shape.cost + 0.2)
            for shape in shapes
        ]
    elif kind.single_character and not table.text.isascii() and engine.find_all(r"\p{M}", table.text):
        shapes = [shape._replace(source=rf"(?:(?!\p{{M}}){shape.source}\p{{M}}*+)") for shape in shapes]
    return [
        (shape.cost, _shaped(shape, kind.noun, kind.spaced, kind.single_character)._replace(kind=noun.name))
        for shape in shapes
    ]


def _shaped(shape: Shape, noun: str, spaced: bool, character: bool) -> Level:
    assertion = shape.before.startswith("(?<")
    source, before = (shape.before + shape.source, "") if assertion else (shape.source, shape.before)
    units = None if before or shape.after else Pattern(source, noun)
    joiner = "" if character else " "
    single = (before or source).startswith("^") or "$" in shape.after or source.endswith(("$", ".*"))
    return Level(source, noun, before, shape.after, "", None, single, spaced, joiner, units)


def _runs(level: Level, least: int, most: int) -> Readings[Level]:
    """Several in a row."""
    if level.before or level.is_field:
        return []
    span = enclosed(level.source)
    label = "run of " + (several(level.label.removeprefix("a ")) if level.kind != "literal" else level.label)
    if level.joiner and level.units and level.kind != "literal" and not span.startswith(r"\s"):
        if (least, most) == (1, 0):
            return [(0.0, level), (1.0, Level(rf"{span}(?:\s+{span})*", label, spaced=True))]
        return [
            (
                0.0,
                Level(rf"{span}(?:\s+{span}){{{least - 1},{most - 1 if most else ''}}}", label, spaced=True),
            )
        ]
    atom = repeated(span.removesuffix("+") if span == r"\s+" else span, 2).removesuffix("{2}")
    times = (
        "+" if (least, most) == (1, 0) else f"{{{least}}}" if least == most else f"{{{least},{most or ''}}}"
    )
    run = Level(atom + times, label)
    if most and not level.joiner and span != ".":
        return [(0.0, run._replace(source=f"(?<!{span}){run.source}(?!{span})")), (0.4, run)]
    return [(0.0, run)]
