"""An example's line, analysed once: its tokens, their boundaries and what the instruction says of them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from likewise.language import engine
from likewise.language.patterns import BRACKETS
from likewise.language.tokens import TOKENS, Token
from likewise.synthesis.mentions import stems
from likewise.synthesis.problem import Hints

Span = tuple[int, int]

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])"
_ATOM = re.compile(
    rf"[A-Z]+(?=[A-Z][a-z])|[A-Z]+(?!{_LETTERS})|{_LETTERS}(?:(?![A-Z]){_LETTERS})*|\d+|\s+|.", re.S
)
WORD_OR_MARK = re.compile(r"[\w\u0300-\u036f]+|\s+|.", re.S)
_PLAIN_WORD = re.compile(r"[^\W_]+")
_LIST_SEPARATOR = re.compile(r",? (?:and|or) |, ?|[/|]")
_LISTING = re.compile(rf"\b[\w-]+(?:(?:{_LIST_SEPARATOR.pattern})[\w-]+)+")
_SINGLE_CHARACTERS = ("character", "letter", "digit", "punctuation")
_SPAN_TOKENS = [token for token in TOKENS.values() if token.name not in _SINGLE_CHARACTERS]
_SHAPES = [
    (re.compile(source), mark) for source, mark in ((r"[^\W\dA-Z_]+", "a"), ("[A-Z]+", "A"), (r"\d+", "0"))
]
_CONTENTS = re.compile(
    r"(?P<empty>)|(?P<space>\s+)|(?P<digit>\d)|(?P<digits>\d+)|(?P<decimal>-?\d+[.,]\d+)|(?P<letter>[^\W\d])"
    r"|(?P<caps>[A-Z]+)|(?P<Word>[A-Z][^\W\dA-Z_]+)|(?P<word>[^\W\d_]+)|(?P<name>\w+)|(?P<mark>\W)|(?P<marks>\W+)"
    r"|(?P<string>\"[^\"]*\"|'[^']*')|(?P<words>\w+(?: \w+)+)|(?P<numeric>[\d\W]+)|(?P<code>.*[(\[{].*)"
    r"|(?P<chunk>\S+)|(?P<text>.*)",
    re.S,
)


def atoms(text: str) -> list[Span]:
    """The smallest tokens: a word or a hump of one, a run of digits or spaces, or any other character."""
    return [found.span() for found in _ATOM.finditer(text)]


@lru_cache(maxsize=64)
def boundaries(text: str) -> frozenset[int]:
    return frozenset([0, *(found.end() for found in _ATOM.finditer(text))])


@lru_cache(maxsize=8192)
def shape_of(text: str) -> str:
    """`Aa-0` for "Room-12"."""
    for pattern, mark in _SHAPES:
        text = pattern.sub(mark, text)
    return text


def shapes_of(texts: Sequence[str]) -> list[str]:
    """The same, for many texts at once."""
    chunk = engine.chunk_of([text.replace("\n", " ") for text in texts])
    for pattern, mark in _SHAPES:
        chunk = engine.substitute(pattern.pattern, (mark,), chunk)
    return chunk.split("\n")[:-1]


@lru_cache(maxsize=8192)
def content_of(text: str) -> str:
    """A coarse class of the text, for features."""
    found = _CONTENTS.fullmatch(text)
    return (found and found.lastgroup) or "text"


def character_kind(character: str) -> str:
    """A feature's name for a character, or for the line's edge if there is none."""
    if not character or character.isalnum():
        return ("0" if character.isdigit() else "a") if character else "edge"
    return character if character.isascii() else "symbol"


class Line:
    def __init__(self, text: str, hints: Hints, instruction: str) -> None:
        self.text = text
        self.hints = hints
        self.indent = len(text) - len(text.lstrip())
        self._instruction = instruction
        self._words = frozenset(
            stem for word in _PLAIN_WORD.findall(instruction.lower()) for stem in stems(word)
        )
        self._mentioned: dict[str, bool] = {}
        self._spans: dict[str, list[Span]] = {}

    def spans(self, source: str) -> list[Span]:
        if source not in self._spans:
            self._spans[source] = engine.spans(source, self.text)
        return self._spans[source]

    @cached_property
    def boundaries(self) -> frozenset[int]:
        return boundaries(self.text)

    @cached_property
    def _tokens(self) -> tuple[dict[int, list[tuple[Token, int]]], dict[int, list[tuple[Token, int]]]]:
        starting, ending = defaultdict(list), defaultdict(list)
        for token in _SPAN_TOKENS:
            for start, end in self.spans(token.source):
                starting[start].append((token, end))
                ending[end].append((token, start))
        return starting, ending

    def starting(self, offset: int) -> list[tuple[Token, int]]:
        """The tokens that start here, with their ends."""
        return self._tokens[0].get(offset, [])

    def ending(self, offset: int) -> list[tuple[Token, int]]:
        """The tokens that end here, with their starts."""
        return self._tokens[1].get(offset, [])

    def mentions(self, text: str) -> bool:
        """Whether the instruction holds this text, as a literal or word for word."""
        if text not in self._mentioned:
            words, literals = _PLAIN_WORD.findall(text.lower()), self.hints.literals
            spelt = bool(words) and all(
                word in self._words or word.removesuffix("s") in self._words for word in words
            )
            self._mentioned[text] = spelt or text in literals or text.strip() in literals
        return self._mentioned[text]

    def fellows(self, text: str) -> list[str]:
        """The texts that the instruction lists together with this one, as in "img/br/hr" or "um and uh"."""
        for found in _LISTING.finditer(self._instruction):
            members = [member for member in _LIST_SEPARATOR.split(found[0]) if member]
            if text.lower() in map(str.lower, members):
                return list(dict.fromkeys([text, *(m for m in members if m.lower() != text.lower())]))
        alike = [other for other in self.hints.literals if other and content_of(other) == content_of(text)]
        return alike if text in alike else []

    @cached_property
    def enclosures(self) -> list[Span]:
        """The insides of the pairs of brackets and quotes, innermost first."""
        found, open_at = [], list[int]()
        quote_ends = dict(self.spans(TOKENS["string"].source + "|`[^`]*`"))
        offset = 0
        while offset < len(self.text):
            character = self.text[offset]
            if offset in quote_ends and not (character == "'" and self.text[offset - 1 : offset].isalpha()):
                found.append((offset + 1, quote_ends[offset] - 1))
            elif character in BRACKETS:
                open_at.append(offset)
            elif open_at and character == BRACKETS[self.text[open_at[-1]]]:
                found.append((open_at.pop() + 1, offset))
            offset += 1
            if found and found[-1][0] == offset and character in "\"'`":
                found += self._pairs_within(*found[-1])
                offset = quote_ends[offset - 1]
        return sorted(found, key=lambda span: span[1] - span[0])

    def _pairs_within(self, start: int, end: int) -> list[Span]:
        pairs = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}").finditer(self.text, start, end)
        return [(pair.start() + 1, pair.end() - 1) for pair in pairs]
