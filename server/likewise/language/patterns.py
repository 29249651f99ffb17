"""Patterns: a regex for one line, with its English, and ways to write and combine them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from likewise.language.english import quote
from likewise.language.node import Node

_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|\x00-\x1f\x7f]")
_SPECIAL_IN_CLASS = re.compile(r"[\\^\[\]\-\x00-\x1f\x7f]")
_OPAQUE = r"\\.|\[\^?(?:\\.|[^\]\\])+\]"
_GROUP_OPENING = re.compile(rf"({_OPAQUE})|\((?![?*])")
_STRUCTURE = re.compile(rf"{_OPAQUE}|[()|]")
_ONE_ATOM = re.compile(rf"{_OPAQUE}|\\[pP]\{{\w+\}}|.")
BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
NESTING = 3
"""How deep brackets may nest inside a bracketed span. Unrolled, so that every dialect can say it."""


@dataclass(frozen=True, slots=True)
class Pattern(Node):
    """`source` is in the syntax that PCRE2 and `regex` share; `label` is a noun phrase for it."""

    source: str
    label: str = field(default="", compare=False)

    def english(self) -> str:
        return self.label or f"text that matches /{self.source}/"

    def traits(self) -> tuple[str, ...]:
        return ()


def literal(text: str) -> Pattern:
    return Pattern(escape(text), quote(text))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Unlike `re.escape`, leaves spaces and harmless punctuation readable."""
    return _SPECIAL.sub(_escaped, text)


def one_of(characters: Iterable[str]) -> str:
    return f"[{class_body(characters)}]"


def none_of(characters: Iterable[str]) -> str:
    return f"[^{class_body(characters)}]"


def whole_word(text: str) -> str:
    """The text, but not as part of a longer word."""
    left, right = (r"\b" if is_word_character(edge) else "" for edge in (text[0], text[-1]))
    return left + escape(text) + right


def is_word_character(character: str) -> bool:
    return character.isalnum() or character == "_"


def uncaptured(source: str) -> str:
    return _GROUP_OPENING.sub(lambda found: found[1] or "(?:", source)


def enclosed(source: str) -> str:
    """The pattern, safe to put next to another."""
    depth = 0
    for found in _STRUCTURE.findall(source) if "|" in source else ():
        depth += (found == "(") - (found == ")")
        if found == "|" and depth == 0:
            return f"(?:{source})"
    return source


def repeated(source: str, times: int) -> str:
    if times < 2:
        return source * times
    return f"{source}{{{times}}}" if _ONE_ATOM.fullmatch(source) else f"(?:{source}){{{times}}}"


def quoted_content(mark: str) -> str:
    """The inside of a string in which a backslash escapes the next character."""
    return rf"(?:[^{mark}\\]|\\.)*"


def balanced(opening: str, depth: int = NESTING) -> str:
    """The inside of a pair of brackets."""
    plain = none_of(opening + BRACKETS[opening])
    if depth == 0:
        return plain + "*"
    return f"(?:{plain}|{escape(opening)}{balanced(opening, depth - 1)}{escape(BRACKETS[opening])})*"


def csv_field(delimiter: str) -> str:
    """One field, in which quotes protect delimiters."""
    return f'(?> *"(?:[^"]|"")*"(?!{none_of(delimiter)})|{none_of(delimiter)}*)'


def class_body(characters: Iterable[str]) -> str:
    return _SPECIAL_IN_CLASS.sub(_escaped, "".join(dict.fromkeys(characters)))


def _escaped(found: re.Match[str]) -> str:
    character = found[0]
    if character.isprintable():
        return "\\" + character
    return r"\t" if character == "\t" else rf"\x{ord(character):02x}"
