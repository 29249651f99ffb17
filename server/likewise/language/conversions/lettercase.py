"""The styles of letter case, as functions of a text."""

import re
import unicodedata
from collections.abc import Callable

from likewise.language.conversions.characters import MARK, with_marks

_WORD = rf"[^\W_](?:[^\W_]|{MARK}|['’](?=[^\W\d_]))*"
_SENTENCE_START = re.compile(r"(^\W*|(?<!\.\w)[.!?]['\"’”)]*\s+['\"‘“(]*)([^\W\d_])")
_PRONOUN_I = re.compile(r"(?<![^\s\"(])i(?=[\s,'’!?]|$)")
_FIRST_LETTER = re.compile(r"[^\W_]")
_ELIDED_PREFIX = re.compile(r"[odl]['’]\w{3}")
_HUMP = re.compile(r"(?<=[as0])(?=A)|(?<=A)(?=A[as])(?!As(?![as]))")
_PHRASE = rf"{_WORD}(?:(?: +|_+|-){_WORD})*"
_SMALL_WORDS = re.compile(r"an?|and|a[st]|but|by|for|from|in|into|nor|o[fnr]|per|the|to|via|vs|with")


def words_in(text: str) -> list[str]:
    return with_marks(_WORD, text).findall(text)


def title(text: str) -> str:
    return with_marks(_WORD, text).sub(lambda word: _capitalised(word[0]), text)


def capitals(text: str) -> str:
    """Raises the first letter of each word and leaves the others, so that acronyms survive."""
    return with_marks(_WORD, text).sub(lambda word: word[0][0].title() + word[0][1:], text)


def headline(text: str) -> str:
    """Title case in which small words stay small, and acronyms stay as they are."""
    shouted = text.isupper()
    end = max((word.end() for word in with_marks(_WORD, text).finditer(text)), default=0)
    previous_end = 0

    def recase(found: re.Match[str]) -> str:
        nonlocal previous_end
        word = found[0]
        opens = previous_end == 0 or any(mark in text[previous_end : found.start()] for mark in ":.?!")
        previous_end = found.end()
        if not opens and found.end() < end and _SMALL_WORDS.fullmatch(word.lower()):
            return word.lower()
        return _capitalised(word) if shouted or word.islower() else word

    return with_marks(_WORD, text).sub(recase, text)


def first_upper(text: str) -> str:
    return _FIRST_LETTER.sub(lambda letter: letter[0].title(), text, count=1)


def first_lower(text: str) -> str:
    return _FIRST_LETTER.sub(lambda letter: letter[0].lower(), text, count=1)


def sentence_starts(text: str) -> str:
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].title(), text)


def sentence(text: str) -> str:
    return sentence_starts(_PRONOUN_I.sub("I", text.lower()))


def identifier_words(text: str) -> list[str]:
    """`parseHTTPResponse2` gives parse, HTTP and Response2; `userIDs` gives user and IDs."""
    words = []
    for run in words_in(text):
        run = run.replace("'", "").replace("’", "")
        cuts = [] if run.islower() or run.isupper() else _humps(run)
        words += [run[start:end] for start, end in zip([0, *cuts], [*cuts, len(run)], strict=True)]
    return words


def _humps(run: str) -> list[int]:
    shape = "".join("A" if c.isupper() else "0" if c.isdigit() else "s" if c == "s" else "a" for c in run)
    return [found.start() for found in _HUMP.finditer(shape)]


def _capitalised(word: str) -> str:
    word = word.lower()
    return word[:2].upper() + word[2:].capitalize() if _ELIDED_PREFIX.match(word) else word.capitalize()


def _joined(joiner: str, first: Callable[[str], str], rest: Callable[[str], str]) -> Callable[[str], str]:
    """A style of identifier. Other punctuation stays, as does a leading underscore."""

    def style(phrase: re.Match[str]) -> str:
        head, *tail = identifier_words(phrase[0])
        return joiner.join([first(head), *map(rest, tail)])

    return lambda text: with_marks(_PHRASE, text).sub(style, text)


def without_punctuation(text: str) -> str:
    """With a space for whatever stands between the first word and the last."""
    found = list(with_marks(_WORD, text).finditer(text))
    if not found:
        return text
    return text[: found[0].start()] + " ".join(word[0] for word in found) + text[found[-1].end() :]


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    bare = re.sub(r"(?<=[A-Za-zΑ-ω])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED)


_UNDECOMPOSED = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦı", "oOlLdDdDhHi", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)

camel = _joined("", str.lower, str.capitalize)
pascal = _joined("", str.capitalize, str.capitalize)
snake = _joined("_", str.lower, str.lower)
kebab = _joined("-", str.lower, str.lower)
constant = _joined("_", str.upper, str.upper)
words = _joined(" ", str.lower, str.lower)
title_words = _joined(" ", first_upper, first_upper)
sentence_words = _joined(" ", str.capitalize, str.lower)
