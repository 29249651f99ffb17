"""Sets of characters as bit masks, so that classes can be compared and spelled in other words."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

import regex

from likewise.language.pattern_tree import Characters, Member

EVERYTHING = (1 << (sys.maxunicode + 1)) - 1
LINE_ENDS = 1 << ord("\n") | 1 << ord("\r")


class Spelling(NamedTuple):
    """A class as the union of named classes and ranges, or as all that is outside it."""

    negated: bool
    names: list[str]
    ranges: list[tuple[str, str]]


@lru_cache(maxsize=256)
def mask_of(characters: Characters) -> int:
    """The characters of a line that the class matches."""
    union = reduce(or_, map(member_mask, characters.members), 0)
    return (EVERYTHING ^ union if characters.negated else union) & ~LINE_ENDS


def member_mask(member: Member) -> int:
    return named_mask(member) if isinstance(member, str) else (2 << ord(member[1])) - (1 << ord(member[0]))


@cache
def named_mask(source: str) -> int:
    """The characters that a class in the syntax of `regex` matches."""
    runs = regex.finditer(f"{source}+", _every_character())
    return sum((1 << run.end()) - (1 << run.start()) for run in runs)


def text_mask(text: Iterable[str]) -> int:
    return sum(1 << ord(character) for character in set(text))


def ranges_of(mask: int) -> Iterator[tuple[str, str]]:
    for run in regex.finditer("1+", bin(mask)[:1:-1]):
        yield chr(run.start()), chr(run.end() - 1)


def class_of(mask: int) -> Characters:
    return Characters(tuple(ranges_of(mask)))


def spell(mask: int, names: Iterable[str]) -> Spelling:
    """The shortest way to say it with the named classes, the larger of which come first.

    Whether it takes in line ends is left to chance.
    """
    spellings = []
    for negated, wanted in ((False, mask), (True, EVERYTHING & ~mask & ~LINE_ENDS)):
        used, rest = [], wanted
        for name in names if wanted.bit_count() > 1 else ():
            if not named_mask(name) & ~wanted & ~LINE_ENDS and named_mask(name) & rest:
                used.append(name)
                rest &= ~named_mask(name)
        spellings.append(Spelling(negated, used, list(ranges_of(rest))))
    return min(spellings, key=lambda spelling: len(spelling.names) + len(spelling.ranges))


@lru_cache(maxsize=256)
def caseless(characters: Characters) -> Characters:
    """The class with the other cases of the letters that it lists."""
    listed = [member for member in characters.members if not isinstance(member, str)]
    body = "".join(f"{regex.escape(first)}-{regex.escape(last)}" for first, last in listed)
    others = regex.findall(f"(?i)[{body}]", _cased_characters()) if body else []
    cased = [r"\p{LC}"] if {r"\p{Lu}", r"\p{Ll}"} & set(characters.members) else []
    return Characters((*characters.members, *cased, *zip(others, others, strict=True)), characters.negated)


@cache
def _every_character() -> str:
    return "".join(map(chr, range(sys.maxunicode + 1)))


@cache
def _cased_characters() -> str:
    # PCRE2 does not take the Turkish dotted and dotless i for cases of i.
    return "".join(regex.findall(r"(?![İı])\p{Cased}", _every_character()))
