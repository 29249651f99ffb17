"""Changes of letter case."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from likewise.language.conversions import lettercase
from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.case_search import echoes
from likewise.language.conversions.scanning import cheapest
from likewise.language.conversions.styles import Style, style_actions
from likewise.language.english import quote
from likewise.language.node import Action

CaseName = Literal[
    "upper", "lower", "title", "capitals", "headline", "first upper", "first lower", "sentence",
    "sentence starts", "camel", "pascal", "snake", "kebab", "constant", "words", "title words",
    "sentence words", "swap",
]  # fmt: skip

_STYLES: dict[CaseName, Style] = {
    "upper": Style(
        str.upper, "make it upper case", 0,
        "uppercase it; convert to upper case; make it all caps; put it in capital letters; upcase it; "
        "change to capitals; capitalize all the letters; write it in block capitals",
    ),
    "lower": Style(
        str.lower, "make it lower case", 0,
        "lowercase it; convert to lower case; make it all small letters; downcase it; no capitals; "
        "change capital letters to small letters; put it in lowercase",
    ),
    "title": Style(
        lettercase.title, "make it title case", 0.1,
        "title case it; convert to title case; capitalize each word; capitalise every word; proper case; "
        "titlecase it; capitalize the words; name case",
    ),
    "capitals": Style(
        lettercase.capitals, "start each word with a capital", 0.4,
        "start each word with a capital; uppercase the first letter of each word; initial caps; "
        "capitalize the first letter of every word; make every word begin with a capital letter",
    ),
    "headline": Style(
        lettercase.headline, "make it title case, with small words in lower case", 0.6,
        "headline case; title case except small words; title case but keep short words lowercase; "
        "capitalize like a book title; title case, leaving articles and prepositions in lower case",
    ),
    "first upper": Style(
        lettercase.first_upper, "make its first letter a capital", 0.2,
        "capitalize it; capitalise the first letter; start with a capital letter; ucfirst; "
        "make the first letter uppercase; begin with a capital",
    ),
    "first lower": Style(
        lettercase.first_lower, "make its first letter small", 0.6,
        "uncapitalize it; lowercase the first letter; start with a small letter; decapitalize it; lcfirst",
    ),
    "sentence": Style(
        lettercase.sentence, "make it sentence case", 0.5,
        "sentence case; convert to sentence case; capitalize only the first letter; make it sentence-cased; "
        "first letter uppercase and the rest lowercase; "
        "capitalize the first letter and lowercase all the other letters",
    ),
    "sentence starts": Style(
        lettercase.sentence_starts, "start each sentence with a capital", 0.45,
        "capitalize each sentence; start every sentence with a capital letter; capitalise sentences; "
        "uppercase the first letter of each sentence; capital letter after each full stop; "
        "capitalize the first letter of every sentence",
    ),
    "camel": Style(
        lettercase.camel, "make it camelCase", 0.3,
        "camelCase it; convert to camel case; snake_case to camelCase; camelize it; lower camel case; "
        "kebab-case to camelCase",
    ),
    "pascal": Style(
        lettercase.pascal, "make it PascalCase", 0.4,
        "PascalCase it; convert to pascal case; upper camel case; snake_case to PascalCase; StudlyCaps; "
        "make it CapWords; "
        "camelCase to PascalCase; kebab-case to PascalCase",
    ),
    "snake": Style(
        lettercase.snake, "make it snake_case", 0.3,
        "snake_case it; convert to snake case; camelCase to snake_case; lowercase with underscores; "
        "underscore case; from camel case to snake case; "
        "PascalCase to snake_case; kebab-case to snake_case",
    ),
    "kebab": Style(
        lettercase.kebab, "make it kebab-case", 0.3,
        "kebab-case it; convert to kebab case; camelCase to kebab-case; dash case; dasherize it; "
        "lowercase with hyphens; "
        "snake_case to kebab-case; PascalCase to kebab-case",
    ),
    "constant": Style(
        lettercase.constant, "make it CONSTANT_CASE", 0.3,
        "CONSTANT_CASE it; convert to constant case; screaming snake case; upper snake case; macro case; "
        "UPPER_SNAKE_CASE; uppercase with underscores; "
        "camelCase to UPPER_SNAKE_CASE; camelCase to SCREAMING_SNAKE_CASE",
    ),
    "words": Style(
        lettercase.words, "split it into lower-case words", 0.5,
        "split camelCase into words; turn the identifier into words; convert to plain words; "
        "snake_case to separate words; break camel case into lowercase words",
    ),
    "title words": Style(
        lettercase.title_words, "split it into capitalised words", 0.5,
        "split into capitalized words; turn the identifier into a title; camelCase to Title Case; "
        "snake_case to Title Case words; titleize it",
    ),
    "sentence words": Style(
        lettercase.sentence_words, "split it into words, the first with a capital", 0.6,
        "humanize it; turn the identifier into a label; make it human readable; camelCase to a sentence; "
        "snake_case to sentence case words",
    ),
    "swap": Style(
        str.swapcase, "swap its case", 1.2,
        "swap case; invert the case; toggle case; flip upper and lower case; reverse the case of each letter",
    ),
}  # fmt: skip
_IDENTIFIER_STYLES: tuple[CaseName, ...] = ("snake", "constant", "kebab", "camel", "pascal")
_JOINING = {*_IDENTIFIER_STYLES, "words", "title words", "sentence words"}
_LONGEST_IDENTIFIER = 200
_UNCHANGED_COST = 1.8


@dataclass(frozen=True, slots=True)
class Case(Conversion):
    """With `merge`, punctuation between the words goes too, so that they make one identifier."""

    style: CaseName
    merge: bool = False

    def run(self, text: str) -> str:
        return _STYLES[self.style].run(lettercase.without_punctuation(text) if self.merge else text)

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        edges, unchanged = [], []
        for echo in echoes(before, after):
            old, new = before[echo.start : echo.end], after[echo.out_start : echo.out_end]
            if old == new:
                unchanged.append(echo)
            else:
                edges += [Edge(*echo[:4], edit, echo.cost + cost) for edit, cost in _styles_between(old, new)]
        if edges:
            likeliest = min(edges, key=lambda edge: edge.cost).edit
            edges += [
                Edge(*echo[:4], likeliest, _UNCHANGED_COST)
                for echo in unchanged
                if not before[echo.start].isdigit()
            ]
        return cheapest(edges, before, after, 24)

    def english(self) -> str:
        return _STYLES[self.style].english + (", without its punctuation" if self.merge else "")

    def tag(self) -> str:
        names = {"upper": "upcase", "lower": "downcase", "first upper": "capitalize"}
        return names.get(self.style) or self.style.replace(" ", "") + "case"

    def traits(self) -> tuple[str, ...]:
        return ("Case", f"Case:{self.style}", *(("Case:merge",) if self.merge else ()))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        return style_actions(_STYLES, "case", cls)


@lru_cache(maxsize=256)
def _styles_between(old: str, new: str) -> list[tuple[Case, float]]:
    """A style of identifier is far-fetched where no word was joined or split."""
    rejoined = old.lower() != new.lower()
    found = []
    for name, style in _STYLES.items():
        joins = name in _JOINING
        if len(old) > _LONGEST_IDENTIFIER if joins else rejoined and old.isascii():
            continue
        cost = style.cost + (1.2 if joins and not rejoined else 0)
        if style.run(old) == new:
            inverted = name == "swap" and old not in (old.lower(), old.upper())
            found.append((Case(name), 0.05 if inverted else cost))
            cost += 0.6
        if joins and rejoined and Case(name, merge=True).run(old) == new:
            found.append((Case(name, merge=True), cost))
    return found


@dataclass(frozen=True, slots=True)
class MatchCase(Conversion):
    """A fixed word, in the case style of the text that it replaces."""

    word: str

    def run(self, text: str) -> str:
        if len(lettercase.identifier_words(text)) > 1 and " " not in text:
            for name in _IDENTIFIER_STYLES:
                if _STYLES[name].run(text) == text:
                    return _STYLES[name].run(self.word)
        if text.isupper() and len(text) > 1:
            return self.word.upper() if " " in self.word else lettercase.constant(self.word)
        if text[:1].isupper():
            each_word = " " in text and text.istitle()
            return (lettercase.capitals if each_word else lettercase.first_upper)(self.word)
        has_humps = not self.word.isupper() and not self.word.istitle()
        return lettercase.first_lower(self.word) if has_humps else self.word.lower()

    def english(self) -> str:
        return f"replace it with {quote(self.word)} in the same case"

    def tag(self) -> str:
        return f"matchcase({self.word})"
