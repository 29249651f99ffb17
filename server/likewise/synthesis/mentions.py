"""The words of an instruction, as they are found in the buffer."""

import re
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"\w+")
WORD_PART = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
_ENDINGS = ("s", "es", "d", "ed", "ing", "ings", "ure", "ures", "ion", "ions", "er", "ers")


class Mention(NamedTuple):
    """`spellings` are the buffer's. It is `shown` if an edited example has one.

    `spares` is the probability that the lines which have one are meant to stay.
    """

    text: str
    clause: int
    spellings: tuple[str, ...] = ()
    shown: bool = False
    spares: float = 0.0

    def is_in(self, line: str) -> bool:
        return any(
            text in line and (text in names_in(line) or not _WORD.fullmatch(text)) for text in self.spellings
        )


@lru_cache(maxsize=1024)
def names_in(text: str) -> frozenset[str]:
    """Its words, and their parts."""
    return frozenset([*_WORD.findall(text), *WORD_PART.findall(text)])


def stems(word: str) -> list[str]:
    """The word, and what it may be formed from: "failures" also mentions FAIL."""
    return [word, *(word.removesuffix(e) for e in _ENDINGS if word.endswith(e) and len(word) > len(e) + 2)]
