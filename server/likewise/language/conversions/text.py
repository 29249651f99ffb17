"""Conversions of a text's characters: escaping, accents, slugs and value maps."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib import parse

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.characters import characters
from likewise.language.conversions.lettercase import without_accents, words_in
from likewise.language.conversions.scanning import cheapest, occurrences, segments
from likewise.language.conversions.styles import Style, style_actions
from likewise.language.english import quote, series
from likewise.language.node import Action

_STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
_ESCAPE = re.compile(r"""\\([\\"'/t])""")


def _slug(text: str) -> str:
    return "-".join(words_in(re.sub("['’]", "", without_accents(text).lower())))


def _on_one_line(decoded: str, text: str) -> str:
    """An escaped line break stays escaped, as it would otherwise split the line."""
    return text if "\n" in decoded or "\r" in decoded else decoded


def _url_decoded(text: str) -> str:
    return _on_one_line(parse.unquote(text, errors="surrogateescape"), text)


def _html_unescaped(text: str) -> str:
    """Only entities that end in a semicolon, so that `&copy=1` in a URL stays."""
    return re.sub(r"&#?\w{1,32};", lambda found: _on_one_line(html.unescape(found[0]), found[0]), text)


TextName = Literal[
    "strip accents", "slug", "url encode", "form encode", "url decode", "form decode", "html escape",
    "html escape text", "html unescape", "backslash escape", "backslash unescape", "straight quotes",
    "reverse", "length", "word count", "initials", "trim",
]  # fmt: skip

_STYLES: dict[TextName, Style] = {
    "strip accents": Style(
        without_accents, "strip its accents", 0,
        "strip accents; remove the diacritics; convert to plain ASCII; unaccent it; remove accent marks; "
        "replace accented letters with plain ones; transliterate to ascii",
    ),
    "slug": Style(
        _slug, "make it a slug", 0.2,
        "slugify it; make a URL slug; turn it into a slug; convert to a permalink slug; make it url friendly",
    ),
    "url encode": Style(
        lambda text: parse.quote(text, safe="", errors="surrogateescape"), "URL-encode it", 0,
        "url encode it; percent-encode it; urlencode; escape it for a URL; encodeURIComponent; URL-escape it",
    ),
    "form encode": Style(
        lambda text: parse.quote_plus(text, errors="surrogateescape"),
        "URL-encode it, with + for a space", 0.5,
        "form encode it; url encode with plus for spaces; encode as a query string value; quote_plus; "
        "encode as form data",
    ),
    "url decode": Style(
        _url_decoded, "URL-decode it", 0,
        "url decode it; percent-decode it; urldecode; decode the percent escapes; decodeURIComponent; "
        "unescape the URL encoding",
    ),
    "form decode": Style(
        lambda text: _url_decoded(text.replace("+", " ")), "URL-decode it, with a space for +", 0.5,
        "form decode it; url decode with plus as space; decode the query string value; unquote_plus; "
        "decode form data",
    ),
    "html escape": Style(
        lambda text: html.escape(text).replace("&#x27;", "&#39;"), "escape it for HTML", 0.1,
        "html escape it; escape the HTML special characters; encode as HTML entities; escape for XML; "
        "html-encode it; convert special characters to entities",
    ),
    "html escape text": Style(
        lambda text: html.escape(text, quote=False), "escape &, < and > for HTML", 0,
        "escape ampersands and angle brackets; html escape but not quotes; escape the angle brackets; "
        "escape as HTML text content; turn angle brackets and ampersands into entities",
    ),
    "html unescape": Style(
        _html_unescaped, "decode its HTML entities", 0,
        "html unescape it; decode the HTML entities; convert entities to characters; html-decode it; "
        "unescape XML entities",
    ),
    "backslash escape": Style(
        lambda text: json.dumps(text, ensure_ascii=False)[1:-1], "escape its quotes and backslashes", 0.3,
        "backslash escape it; escape quotes and backslashes; escape it for a JSON string; add slashes; "
        "escape for a string literal; escape the double quotes",
    ),
    "backslash unescape": Style(
        lambda text: _ESCAPE.sub(lambda found: found[1].replace("t", "\t"), text),
        "undo its backslash escapes", 0.5,
        "unescape it; remove the backslash escapes; unescape the quotes; strip slashes; "
        "unescape the JSON string",
    ),
    "straight quotes": Style(
        lambda text: text.translate(_STRAIGHT_QUOTES), "straighten its quotes", 0,
        "straighten the quotes; replace curly quotes with straight quotes; "
        "convert smart quotes to plain quotes; use ASCII quotes; fix typographic quotes and apostrophes",
    ),
    "reverse": Style(
        lambda text: "".join(characters(text)[::-1]), "reverse its characters", 0.8,
        "reverse the characters; write it backwards; reverse the string; mirror the text; "
        "spell it backwards; reverse the letters",
    ),
    "length": Style(
        lambda text: str(len(characters(text))), "count its characters", 2.5,
        "count the characters; replace it with its length; number of characters; string length; "
        "character count",
    ),
    "word count": Style(
        lambda text: str(len(text.split())), "count its words", 3,
        "count the words; number of words; word count; replace it with how many words it has; "
        "length in words",
    ),
    "initials": Style(
        lambda text: "".join(characters(word)[0] for word in words_in(text)).upper(),
        "take its initials", 0.4,
        "take the initials; make an acronym; abbreviate to initials; reduce it to its initials; "
        "turn it into an initialism",
    ),
    "trim": Style(
        str.strip, "trim the spaces around it", 1,
        "trim it; strip whitespace; trim the spaces; remove leading and trailing whitespace; "
        "strip surrounding spaces; trim both ends",
    ),
}  # fmt: skip
_SUMMARIES = {"reverse", "length", "word count", "initials", "trim"}
_LONGEST_SUMMARISED = 1000
_CLUE_SOURCES: dict[TextName, tuple[str, str]] = {
    "strip accents": (r"[^\0-~]", ""),
    "slug": (r"[A-Z ]|[^\0-~]", r"[a-z\d]-[a-z\d]|^[a-z]+$"),
    "url encode": ("", r"%[\dA-F]{2}"),
    "form encode": (" ", r"\S\+\S"),
    "url decode": (r"%\w\w", ""),
    "form decode": (r"\S\+\S", " "),
    "html escape": ("[&<>\"']", r"&#?\w+;"),
    "html escape text": ("[&<>]", r"&\w+;"),
    "html unescape": (r"&#?\w+;", ""),
    "backslash escape": (r'["\\\t]', r"\\"),
    "backslash unescape": (r"\\", ""),
    "straight quotes": ("[‘-‟]", "['\"]"),
    "reverse": ("", ""),
    "length": ("", r"\d"),
    "word count": (" ", r"\d"),
    "initials": (r"\w\W+\w", r"\b[A-Z]{2,8}\b"),
    "trim": (r"^\s|\s$", r"^\S"),
}
_CLUES = {name: (re.compile(old), re.compile(new)) for name, (old, new) in _CLUE_SOURCES.items()}
"""What the two sides of an example must hold for a style to be worth trying."""


@dataclass(frozen=True, slots=True)
class Recode(Conversion):
    style: TextName

    def run(self, text: str) -> str:
        return _STYLES[self.style].run(text)

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        edges: list[Edge] = []
        for name, (before_clue, after_clue) in _CLUES.items():
            if after_clue.search(after) and before_clue.search(before):
                edges += cls(name)._edges(before, after)
        return cheapest(edges, before, after, 8)

    def _edges(self, before: str, after: str) -> Iterator[Edge]:
        style = _STYLES[self.style]
        spans = segments(before, after)
        for rank, (start, end) in enumerate(spans[:3] if self.style in _SUMMARIES else spans):
            if self.style in _SUMMARIES and end - start > _LONGEST_SUMMARISED:
                continue
            old = before[start:end]
            new = style.run(old)
            if (
                not new
                or (new in before and self.style != "trim")
                or new == old
                or (self.style == "initials" and len(new) < 2)
            ):
                continue
            cost = style.cost + 0.1 * min(rank, 3) + (1 if new.lower() == old.lower() else 0)
            for place in occurrences(new, after):
                around = after[max(place - 1, 0) : place] + after[place + len(new) : place + len(new) + 1]
                if self.style not in _SUMMARIES or not any(map(str.isalnum, around)):
                    yield Edge(start, end, place, place + len(new), self, cost)

    def english(self) -> str:
        return _STYLES[self.style].english

    def tag(self) -> str:
        return self.style.replace(" ", "")

    def traits(self) -> tuple[str, ...]:
        return (f"Recode:{self.style}",)

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        return style_actions(_STYLES, "text", cls)


@dataclass(frozen=True, slots=True)
class Lookup(Conversion):
    """A table of whole texts and what each becomes. Any other text does not fit."""

    pairs: tuple[tuple[str, str], ...]

    def run(self, text: str) -> str | None:
        return next((new for old, new in self.pairs if old == text), None)

    def english(self) -> str:
        return "change " + series([f"{quote(old)} to {quote(new)}" for old, new in self.pairs])

    def tag(self) -> str:
        return f"lookup({', '.join(f'{old}={new}' for old, new in self.pairs)})"
