"""Patterns and replacements as GNU sed writes them."""

import re

from likewise.language.pattern_tree import (
    Characters,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    Terms,
    character,
)
from likewise.language.rewrite import Piece
from likewise.transform.exports import common
from likewise.transform.exports.character_sets import mask_of, named_mask, ranges_of, spell, text_mask
from likewise.transform.exports.common import InexpressibleError

MARKER = character("\n")
"""No line holds one, so a script can mark places with it."""

_ALPHA = r"[\p{Alphabetic}\d](?<![0-9])"
_CLASSES = {
    r"\w": ("[:alnum:]_", r"[\p{Alphabetic}\d_]"),
    r"[^\W_]": ("[:alnum:]", r"[\p{Alphabetic}\d]"),
    r"[^\W\d_]": ("[:alpha:]", _ALPHA),
    r"[\p{L}\p{M}]": ("[:alpha:]", _ALPHA),
    r"\p{L}": ("[:alpha:]", _ALPHA),
    r"\p{Lu}": ("[:upper:]", r"[\p{Uppercase}\p{Lt}]"),
    r"\p{Ll}": ("[:lower:]", r"[\p{Lowercase}ǅǈǋǲ]"),
    r"\p{M}": ("", "[^\\s\\S]"),
    r"\p{N}": ("0-9", "[0-9]"),
    r"\d": ("0-9", "[0-9]"),
    r"\s": ("[:space:]", r"[^\S\x85\xa0\u2007\u202f]"),
}
"""For each class, the locale's name for it and what that name matches in the GNU C library."""
_MOST_LISTED = 100
_MOST_GROUPS = 9


class Printer:
    """Prints one command. Every group captures in sed, so the groups get new numbers.

    The locale's classes draw a few borders elsewhere. A character of the context that one leaves out is
    added to it, and one that it wrongly takes in is refused.
    """

    def __init__(self, context: str, *, marked: bool = False) -> None:
        self._context, self._marked = context, marked
        self._count = 0
        self._numbers: dict[int, int] = {}

    def pattern(self, terms: Terms) -> str:
        return "".join(map(self._term, terms))

    def replacement(self, pieces: tuple[Piece, ...]) -> str:
        text = ""
        for piece in pieces:
            if isinstance(piece, str):
                text += "".join(_escaped(letter, "\\&/") for letter in piece)
                continue
            whole = piece.group == 0 and 0 not in self._numbers
            group = "&" if whole else self._reference(piece.group)
            text += rf"\{common.case_of(piece.edit)[0].upper()}{group}\E" if piece.edit else group
        return text

    def _reference(self, group: int) -> str:
        if group not in self._numbers:
            raise InexpressibleError("its patterns cannot capture text by looking ahead")
        if self._numbers[group] > _MOST_GROUPS:
            raise InexpressibleError("it can name at most nine groups")
        return rf"\{self._numbers[group]}"

    def _term(self, term: Term) -> str:
        match term:
            case Characters():
                return self._characters(term)
            case Mark("^" | "$" as source):
                return source
            case Mark(r"\b" | r"\B" as source):
                self._refuse(named_mask(r"\w") ^ _locale_mask(r"\w"))
                return source
            case Reference(group) if group in self._numbers:
                return self._reference(group)
            case Repeat(Characters() | Group("") as inner, mode=""):
                return self._term(inner) + common.quantifier(term)
            case Repeat(inner, mode=""):
                branches = inner.branches if isinstance(inner, Group) and inner.kind == "?:" else ((inner,),)
                return self._parenthesised(branches) + common.quantifier(term)
            case Group("?:", (branch,)):
                return self.pattern(branch)
            case Group("?:", branches):
                return self._parenthesised(branches)
            case Group("", branches, number):
                self._numbers[number] = self._count + 1
                return self._parenthesised(branches)
            case Repeat(mode="?"):
                raise InexpressibleError("its patterns have no lazy repeats")
            case Repeat() | Group("?>"):
                raise InexpressibleError("its patterns have no atomic groups")
            case Group():
                raise InexpressibleError("its patterns have no lookarounds")
        raise InexpressibleError("its patterns cannot pass over text, such as what is in quotes")

    def _parenthesised(self, branches: tuple[Terms, ...]) -> str:
        self._count += 1
        return f"({'|'.join(map(self.pattern, branches))})"

    def _characters(self, characters: Characters) -> str:
        if characters.literal is not None:
            return _escaped(characters.literal, r"\^$.*+?()[]{}|/")
        negated, names, ranges = spell(mask_of(characters), _CLASSES)
        wanted = ~mask_of(characters) if negated else mask_of(characters)
        listed = sum((2 << ord(last)) - (1 << ord(first)) for first, last in ranges)
        for name in names:
            self._refuse(_locale_mask(name) & ~wanted & ~named_mask(name))
            listed |= named_mask(name) & ~_locale_mask(name) & text_mask(self._context)
        if negated:
            common.refuse_misread(self._context, common.STRAY_BYTES, "which its patterns never match")
        body = "".join(dict.fromkeys(_CLASSES[name][0] for name in names))
        if r"\s" in names and not negated and self._marked:
            body = body.replace("[:space:]", r"[:blank:]\v\f" + "\u2028\u2029")
        if negated and self._marked and r"\s" not in names:
            body += r"\n"
        return _bracketed(negated, body, listed)

    def _refuse(self, mask: int) -> None:
        common.refuse_misread(self._context, mask, "which its classes treat differently")


def _locale_mask(name: str) -> int:
    return named_mask(f"(?:{_CLASSES[name][1]})")


def _bracketed(negated: bool, body: str, listed: int) -> str:
    """A bracket expression has no escapes: `]` must come first, and `-` last."""
    if (listed >> 128).bit_count() > _MOST_LISTED:
        raise InexpressibleError("it has no name for a class of characters that the rule uses")
    letters = "".join(chr(code) for low, high in ranges_of(listed) for code in range(ord(low), ord(high) + 1))
    plain = re.sub(r"[]\[^\\-]", "", letters)
    for run in ("0123456789", "ABCDEF", "abcdef"):
        alphabet = "".join(map(chr, range(ord(run[0]), ord(run[0]) + (10 if run.isdigit() else 26))))
        for span in (alphabet, run):
            plain = plain.replace(span, f"{span[0]}-{span[-1]}")
    body += "".join(_escaped(letter, "") for letter in plain)
    body = "]" * ("]" in letters) + body + "[" * ("[" in letters) + "\\\\" * ("\\" in letters)
    ending = "^" * ("^" in letters) + "-" * ("-" in letters)
    body += ending if body or negated else ending[::-1]
    if not body and not negated:
        raise InexpressibleError("it has no name for a class of characters that the rule uses")
    if body == "^" and not negated:
        return r"\^"
    return f"[{'^' * negated}{body}]" if body else "."


def _escaped(letter: str, special: str) -> str:
    if letter in special:
        return "\\" + letter
    if letter.isprintable():
        return letter
    named = {"\n": r"\n", "\t": r"\t"}
    return named.get(letter) or "".join(rf"\x{byte:02X}" for byte in letter.encode(errors="surrogateescape"))
