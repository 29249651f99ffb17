"""One side of a rule as a row of tokens, with the spacing between them and the brackets around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from likewise.language.lexer import CLOSERS, OPENERS
from likewise.language.templates.tree import Copy, Element, Elements, Hole, Part, names

_TOKEN = re.compile(r" *\n[ \t]*| +|[\w\u0300-\u036f]+|[=!<>]==?|=>|->|::|&&|\|\||[-+*/]=|.", re.S)
_QUOTES = "\"'`"
TOP = -1


@dataclass(slots=True)
class Token:
    """A word, a mark, a hole or a list. The last token of a row is an empty text.

    `gap` is the spacing written before it. `level` is the index of the bracket that it stands in, or that
    it closes, and `quote` the mark of the string that it stands in or closes. `outer` and `inner` are the
    edges of optional parts before and after the gap, as `(` and `)`.
    """

    value: Element
    gap: str = ""
    level: int = TOP
    quote: str = ""
    outer: str = ""
    inner: str = ""
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = self.value if isinstance(self.value, str) else ""

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum() or self.text[:1] == "_"

    @property
    def is_hole(self) -> bool:
        return not isinstance(self.value, str)

    @property
    def opens(self) -> bool:
        return bool(self.text) and self.text in OPENERS and not self.quote

    @property
    def closes(self) -> bool:
        return bool(self.text) and self.text in CLOSERS and not self.quote

    @property
    def key(self) -> str:
        """The same for a hole and its copy."""
        return f"${self.value.name}" if isinstance(self.value, Hole | Copy) else self.text


@lru_cache(maxsize=1024)
def tokens_of(elements: Elements) -> list[Token]:
    tokens: list[Token] = []
    gap = outer = inner = ""
    for value, is_edge in (*_flattened(elements), ("", False)):
        if is_edge:
            outer, inner = (outer, f"{inner}{value}") if gap else (f"{outer}{value}", inner)
        elif isinstance(value, str) and value[:1] in (" ", "\n"):
            gap += value
        else:
            tokens.append(Token(value, gap, outer=outer, inner=inner))
            gap = outer = inner = ""
    _nest(tokens)
    return tokens


def _flattened(elements: Elements) -> Iterator[tuple[Element, bool]]:
    for element in elements:
        if isinstance(element, str):
            yield from ((text, False) for text in _TOKEN.findall(element))
        elif isinstance(element, Part) and element.separator is None:
            yield from (("(", True), *_flattened(element.elements), (")", True))
        else:
            yield element, False


def _nest(tokens: Sequence[Token]) -> None:
    levels, quote = [TOP], ""
    for index, token in enumerate(tokens):
        token.level, token.quote = levels[-1], quote
        if quote:
            quote = "" if token.text == quote else quote
        elif token.text and token.text in _QUOTES:
            is_apostrophe = token.text == "'" and not token.gap and len(tokens[index - 1].text) > 2
            closed = any(later.text == token.text for later in tokens[index + 1 :])
            quote = token.text if closed and not is_apostrophe else ""
        elif token.opens:
            levels.append(index)
        elif token.closes and len(levels) > 1:
            levels.pop()


def kept_gaps(old: Sequence[Token], new: Sequence[Token]) -> dict[int, int]:
    """For the replacement's tokens, the pattern's tokens whose spacing they take over.

    That is where both sides write the same spacing at the same kind of place, in brackets that correspond.
    """
    kept: dict[int, int] = {}
    levels = _corresponding(old, new)
    for exactly in (True, False):
        free: dict[object, list[int]] = {}
        for index in range(len(old)):
            if index not in kept.values() and old[index].level in levels:
                free.setdefault((levels[old[index].level], *_place(old, index, exactly)), []).append(index)
        for index in range(len(new)):
            sources = free.get((new[index].level, *_place(new, index, exactly)))
            if sources and index not in kept:
                kept[index] = sources.pop(0)
    return kept


def _place(tokens: Sequence[Token], index: int, exactly: bool) -> tuple[object, ...]:
    left, right = tokens[index - 1], tokens[index]
    sides: tuple[str, ...] = (left.key, right.key)
    if not exactly and (left.opens or left.text in (",", "=")):
        sides = (left.text, "")
    elif not exactly and (right.closes or right.text == "="):
        sides = ("", right.text)
    return (*sides, right.gap, right.quote)


def _corresponding(old: Sequence[Token], new: Sequence[Token]) -> dict[int, int]:
    """Each bracket of the pattern goes with the innermost like it that holds all its copied holes."""
    levels, olds, news = {TOP: TOP}, holes_by_level(old), holes_by_level(new)
    copied = news.get(TOP, set())
    for level in (index for index, token in enumerate(old) if token.opens):
        held = olds.get(level, set()) & copied
        alike = [
            index
            for index, token in enumerate(new)
            if token.opens and token.text == old[level].text and index not in levels.values()
            if held <= news.get(index, set()) and (held or index not in news)
        ]
        if alike:
            levels[level] = min(alike, key=lambda index: (len(news.get(index, ())), index))
    return levels


def holes_by_level(tokens: Sequence[Token]) -> dict[int, set[str]]:
    """The names that stand in each bracket, at any depth."""
    found: dict[int, set[str]] = {}
    for token in tokens:
        level = token.level if token.is_hole else None
        while level is not None:
            found.setdefault(level, set()).update(names([token.value]))
            level = None if level == TOP else tokens[level].level
    return found
