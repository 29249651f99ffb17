"""Cheap descriptions of a line, and of how a result differs from it."""

import re
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from likewise.language.conditions import COMMENT
from likewise.language.lexer import bracket_excess
from likewise.synthesis.differences import hunks
from likewise.synthesis.line import character_kind, shape_of
from likewise.synthesis.mentions import WORD_PART

_WORDS = re.compile(r"\w+")
_COMMENT = re.compile(COMMENT.pattern.source)
_FIRST = re.compile(r"\s*(\w+|\S?)")
_NOT_CODE = re.compile(r"""(?<!\w)[a-z]?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<!\S)(?:#|//|/\*|--) .*""")
_NEARBY = 10
_MOST_SITES = 6


class Look(NamedTuple):
    """`code` is the text with the insides of strings as U+0001 and a trailing comment as U+0002."""

    text: str
    shape: str
    marks: str
    code: str
    words: frozenset[str]
    parts: frozenset[str]
    pairs: frozenset[str]
    first: str
    kinds: tuple[str, str]
    balance: tuple[int, ...]
    comment: bool


class Site(NamedTuple):
    """One place where a line changes. `left` and `right` are the nearby texts."""

    removed: str
    added: str
    left: str
    right: str
    neighbours: tuple[str, str]
    words: tuple[str, str]
    quoted: bool
    commented: bool
    depth: int


class Change(NamedTuple):
    removed: str
    added: str
    sites: list[Site]
    edges: tuple[bool, bool]
    splits: tuple[bool, bool]


@lru_cache(maxsize=4096)
def look(text: str) -> Look:
    shape, first = shape_of(text), _FIRST.match(text)
    padded = f"^{shape}$"
    return Look(
        text,
        shape,
        _WORDS.sub("", text),
        _NOT_CODE.sub(_masked, text),
        frozenset(_WORDS.findall(text)),
        parts_of(text),
        frozenset(map(str.__add__, padded, padded[1:])),
        first[1] if first else "",
        (character_kind(text.lstrip()[:1]), character_kind(text[-1:])),
        (*bracket_excess(text), text.count('"') % 2),
        bool(_COMMENT.match(text)),
    )


def parts_of(text: str) -> frozenset[str]:
    """The words and numbers, lower-cased, with camel-case names taken apart."""
    return frozenset(map(str.lower, WORD_PART.findall(text)))


def _masked(found: re.Match[str]) -> str:
    text = found[0]
    return text[0] + "\1" * (len(text) - 2) + text[-1] if text[-1] in "\"'" else "\2" * len(text)


def change(line: Look, result: str) -> Change:
    """The texts must differ."""
    text, code, sites = line.text, line.code, []
    found = hunks(text, result)
    for start, end, out_start, out_end in found[:_MOST_SITES]:
        left, right = text[max(0, start - _NEARBY) : start], text[end : end + _NEARBY]
        inside = code[start : start + 1] if start < end else code[start - 1 : start + 1]
        sites.append(
            Site(
                text[start:end],
                result[out_start:out_end],
                left,
                right,
                (character_kind(left[-1:]), character_kind(right[:1])),
                ("".join(_WORDS.findall(left)[-1:]), "".join(_WORDS.findall(right)[:1])),
                "\1" in inside,
                "\2" in inside or line.comment,
                sum(map(code[:start].count, "([{")) - sum(map(code[:start].count, ")]}")),
            )
        )
    head = len(commonprefix([text, result]))
    tail = len(text) - len(commonprefix([text[head:][::-1], result[head:][::-1]]))
    return Change(
        "\0".join(site.removed for site in sites),
        "\0".join(site.added for site in sites),
        sites,
        (not text[: found[0].start].strip(), found[-1].end == len(text)),
        (_splits_word(text, head), _splits_word(text, tail)),
    )


def _splits_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()
