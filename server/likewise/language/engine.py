"""Runs patterns over chunks: texts in which every line ends with a line feed.

Patterns are written for one line, in the syntax that PCRE2 and `regex` share. PCRE2 runs them: it
compiles fifty times faster, which search needs, and its JIT is what makes bulk runs fast. It takes
only valid UTF-8 and has a small stack, so stray bytes and very long matches go to `regex`. So does
text on which their `\\w` differs: PCRE2's would cut a Hindi word at its vowel signs. PCRE2 limits
its work at each place but not in all, so a very long line that a pattern may scan many times goes to
`regex` too, which can be stopped.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pcre2

from likewise.errors import LimitError
from likewise.language.skipping import scans_once, skipping_failures

Template = tuple[str | int, ...]
"""Literal texts and group numbers."""

ACROSS_LINES = "(?m)"
"""Begins a pattern that is written for a whole chunk, and may match line ends."""

_WORTH_JIT = 2500
_SHORT_LEASH = "(*LIMIT_MATCH=20000)"
_LONG_LINE = 1_000
_VERY_LONG_LINE = 20_000
_SECONDS_PER_CHUNK = 1.0
_SECONDS_PER_CHARACTER = 1e-6
_MAY_MATCH_NEWLINE = re.compile(r"\\[sDW]|\\P\{\w+\}|\[\^?(?:\\.|[^\]\\])+\]|\\[\\\[]")
_USES_WORDS = re.compile(r"\\[wWbB]")
_DISPUTED_WORD_CHARACTER = r"[^\x00-\xb1](?<=[\p{No}\p{Mc}\p{Me}\u200c\u200dⒶ-ⓩ🄰-🆉])"
_SEPARATORS = "\0\uffff\ufffe" + "".join(map(chr, range(0xFDD0, 0xFDF0)))


def substitute(source: str, template: Template, chunk: str) -> str:
    if len(chunk) > _LONG_LINE and _has_long_line(chunk, _LONG_LINE):
        if not scans_once(source) and _has_long_line(chunk, _VERY_LONG_LINE):
            return _substitute_slowly(skipping_failures(source), template, chunk)
        source = skipping_failures(source)
    result = _substitute(source, template, chunk, leashed=len(chunk) <= _WORTH_JIT)
    if result is None and len(chunk) <= _WORTH_JIT:
        result = _substitute(source, template, chunk, leashed=False)
    return _substitute_slowly(source, template, chunk) if result is None else result


def _has_long_line(chunk: str, length: int) -> bool:
    start = 0
    while (end := chunk.rfind("\n", start, start + length)) >= 0:
        start = end + 1
    return start < len(chunk)


def attempt(source: str, template: Template, chunk: str) -> str | None:
    """For a search: None if the pattern backtracks much, which also rules it out for bulk runs."""
    return _substitute(source, template, chunk, leashed=True)


def _substitute(source: str, template: Template, chunk: str, *, leashed: bool) -> str | None:
    try:
        if not chunk.isascii() and _USES_WORDS.search(source) and _holds_disputed(chunk):
            return _substitute_slowly(source, template, chunk)
        compiled = _compiled(source, leashed, not leashed or len(chunk) > _WORTH_JIT, chunk.isascii())
        result: str = compiled.sub(_pcre2_template(template), chunk)
    except UnicodeEncodeError:
        return _substitute_slowly(source, template, chunk)
    except pcre2.LibraryError:
        return None
    return result


def split(source: str, groups: Sequence[int], chunk: str) -> list[str]:
    """Like `re.split`: the text between the matches, with the given groups of each in between."""
    separator = unused_character(chunk)
    template = (separator, *(piece for group in groups for piece in (group, separator)))
    return substitute(source, template, chunk).split(separator)


def find_all(source: str, text: str, group: int = 0) -> list[str]:
    return split(source, (group,), text + "\n")[1::2]


def spans(source: str, text: str) -> list[tuple[int, int]]:
    found, end = [], 0
    parts = split(source, (0,), text + "\n")
    for between, match in zip(parts[::2], parts[1::2], strict=False):
        start = end + len(between)
        end = start + len(match)
        found.append((start, end))
    return found


def matching(source: str, lines: Sequence[str]) -> list[bool]:
    """Whether each line holds a match."""
    chunk = chunk_of(lines)
    mark = unused_character(chunk)
    marked = substitute(source, (0, mark), chunk).split("\n")[:-1]
    if len(marked) != len(lines):
        return [bool(find_all(source, line)) for line in lines]
    return [mark in line for line in marked]


def is_all(source: str, text: str) -> bool:
    """Whether a match takes the whole of a short text."""
    return attempt(f"^(?:{source})$", (), text + "\n") == "\n"


def group_count(source: str) -> int:
    """The number of capture groups. Raises ValueError for a malformed pattern."""
    try:
        count: int = pcre2.compile(source.encode(errors="xmlcharrefreplace").decode(), jit=False).groups
    except pcre2.PatternError as error:
        raise ValueError(str(error)) from error
    return count


def chunk_of(lines: Sequence[str]) -> str:
    return "\n".join(lines) + "\n" if lines else ""


def unused_character(text: str) -> str:
    for character in _SEPARATORS:
        if character not in text:
            return character
    raise LimitError("The text holds NUL and every Unicode noncharacter, so it is not plain text.")


@lru_cache(maxsize=1)
def _holds_disputed(chunk: str) -> bool:
    return _compiled(_DISPUTED_WORD_CHARACTER, False, True, False).search(chunk) is not None


@lru_cache(maxsize=4096)
def _compiled(source: str, leashed: bool, jit: bool, for_ascii: bool) -> Any:
    """On ASCII text, ASCII classes match the same, and are several times as fast."""
    flags = pcre2.ASCII if for_ascii else 0
    return pcre2.compile(_SHORT_LEASH * leashed + _for_chunks(source), flags, jit=jit)


@lru_cache(maxsize=256)
def _for_chunks(source: str) -> str:
    """The pattern, kept from crossing a line end or matching after the last one."""
    if source.startswith(ACROSS_LINES):
        return source
    return rf"(?m)(?:{_MAY_MATCH_NEWLINE.sub(lambda found: _within_line(found[0]), source)})(?!\z)"


@lru_cache(maxsize=1024)
def _within_line(atom: str) -> str:
    if atom.startswith("[^"):
        return r"[^\n" + ("\\" if atom[2] == "-" else "") + atom[2:]
    if atom.startswith("["):
        return rf"(?:(?!\n){atom})" if re.search(r"\\[sDWPx]", atom) else atom
    return atom if atom[1] in "\\[" else rf"[^\{atom[1].swapcase()}{atom[2:]}\n]"


@lru_cache(maxsize=1024)
def _pcre2_template(template: Template) -> str:
    return "".join(
        f"${{{piece}}}" if isinstance(piece, int) else piece.replace("\\", "\\\\").replace("$", "$$")
        for piece in template
    )


def _substitute_slowly(source: str, template: Template, chunk: str) -> str:
    import regex

    replacement = "".join(
        rf"\g<{piece}>" if isinstance(piece, int) else piece.replace("\\", "\\\\") for piece in template
    )
    seconds = _SECONDS_PER_CHUNK + _SECONDS_PER_CHARACTER * len(chunk)
    try:
        return regex.sub(_for_chunks(source), replacement, chunk, timeout=seconds)
    except (TimeoutError, MemoryError, regex.error) as error:
        raise LimitError("The rule's pattern takes too long on a line of this text.") from error
