"""What recipes are looked up by: the text of an edit, its look, and the words that ask for it."""

import re
from collections import Counter
from itertools import pairwise

from likewise.synthesis.line import shape_of

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_WORD = re.compile(r"[^\W_]+")
_PIECE = 3
_LONGEST = 400
LIGHT_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "this",
        "that",
        "these",
        "those",
        "it",
        "its",
        "them",
        "their",
        "all",
        "each",
        "every",
        "any",
        "please",
        "just",
        "also",
        "and",
        "of",
        "in",
        "on",
        "at",
        "for",
        "to",
        "into",
        "as",
        "with",
        "is",
        "are",
        "be",
        "make",
        "turn",
        "convert",
        "change",
        "use",
        "rewrite",
        "put",
        "so",
        "here",
        "file",
        "line",
        "lines",
    ]
)


def held(side: str, text: str) -> set[str]:
    """All that `needed` could ask of a text."""
    tokens = set(_TOKEN.findall(text.lower()))
    return {
        f"{side}{token[start : start + size]}"
        for token in tokens
        for size in range(1, _PIECE + 1)
        for start in range(len(token) - size + 1)
    }


def needed(side: str, literal: str) -> set[str]:
    """Pieces of a rule's own text, which any line that holds it has."""
    return {
        f"{side}{piece}"
        for token in _TOKEN.findall(literal.lower())
        for piece in (token[:_PIECE], token[-_PIECE:])
    }


def looks(before: str, after: str) -> set[str]:
    """The words, marks and pairs of shapes that an edit takes away and brings."""
    old, new = _counted(before[:_LONGEST]), _counted(after[:_LONGEST])
    found = {f"-{part}" for part in old - new} | {f"+{part}" for part in new - old}
    return found if after else {"gone", *(f"x{part}" for part in old)}


def _counted(text: str) -> Counter[str]:
    shape = f"^{shape_of(text.strip())}$"
    marks = (token for token in _TOKEN.findall(text) if not token.isalnum())
    digits = (f"#{len(run)}" for run in re.findall(r"\d+", text))
    return Counter([*marks, *digits, *re.findall(r"\s", text), *(f" {a}{b}" for a, b in pairwise(shape))])


def meaning(text: str) -> list[str]:
    """The starts of the words that carry meaning, in order."""
    words = _WORD.findall(text.lower())
    return [word.removesuffix("s").removesuffix("e")[:5] or word for word in words if word not in LIGHT_WORDS]


def said(text: str) -> set[str]:
    """Its words, and their pairs, which tell "tabs to spaces" from "spaces to tabs"."""
    words = meaning(text)
    return {*words, *map(" ".join, pairwise(words))}
