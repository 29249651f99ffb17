"""Puts the idioms of an instruction into plain words. Quotations and saved names stay as they are."""

import re
from collections.abc import Collection
from functools import cache

from likewise.instruction.grammar.idioms import HIDDEN, IDIOMS, SHORTHANDS

_QUOTATION = r"""(?<![^\s(])(?:".*?"(?!["\w])|'.*?'(?!['\w])|`.+?`|[“„”].*?[”“"]|‘.*?’(?!\w))"""
_HIDDEN = re.compile(HIDDEN)
_FIRST_HIDDEN = 0xF0000


def in_plain_words(instruction: str, saved: Collection[str] = ()) -> str:
    if _HIDDEN.search(instruction):
        return instruction
    hidden: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if found[0] not in hidden:
            hidden.append(found[0])
        return chr(_FIRST_HIDDEN + hidden.index(found[0]))

    names = (rf"(?i:\b{re.escape(name)}\b)" for name in saved if name.lower() in instruction.lower())
    text = re.sub("|".join((_QUOTATION, *names)), hide, instruction.strip())
    for pattern, plain in _idioms():
        text = pattern.sub(plain, text)
    return _HIDDEN.sub(lambda found: hidden[ord(found[0]) - _FIRST_HIDDEN], text)


@cache
def _idioms() -> list[tuple[re.Pattern[str], str]]:
    return [(_compiled(pattern), plain) for pattern, plain in IDIOMS]


def _compiled(pattern: str) -> re.Pattern[str]:
    opening = r"(?<!\S)(?:^|(?<=[,.;] )|(?<=then )|(?<=and )|(?<=please ))"
    opening += "(?!and |then |please |if |when |unless )"
    source = re.sub(r"(?<!\?)<", lambda _: opening, pattern)
    source = source.replace(">", r"(?=$|[,.;!](?: |$)| and | then | please)")
    for name, meaning in SHORTHANDS.items():
        source = source.replace(name, meaning)
    return re.compile(source, re.IGNORECASE)
