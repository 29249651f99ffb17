"""Looks words and fixed phrases up in the lexicon, by their stems and despite slips in spelling."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from likewise.instruction.grammar import lexicon
from likewise.instruction.grammar.kinds import KINDS, QUALITIES
from likewise.language.english import ORDINALS

ARTICLES = frozenset({"a", "an", "the"})


_SUFFIX = re.compile(r"(?<=\w\w)(?:(?<=[^aeiou])i(?:es|ed)|(?<=\w\w\w)(?:ing|ed)|(?<![su])s)$")


BREAK = ","
"""Stands for any punctuation among the words."""
_LONGEST_PHRASE = 5


@dataclass(slots=True)
class Sense:
    concepts: set[str] = field(default_factory=set)
    value: str = ""
    number: int = 0
    kind: str = ""
    quality: str = ""
    pairs: tuple[str, ...] = ()


_Senses = dict[tuple[str, ...], Sense]


def longest_sense(words: list[str], index: int) -> tuple[int, Sense | None]:
    exact, stemmed, openers = senses()
    longest = min(_LONGEST_PHRASE, len(words) - index) if stem(words[index]) in openers else 1
    for length in range(longest, 0, -1):
        key = tuple(words[index : index + length])
        entry = exact.get(key) or stemmed.get(tuple(map(stem, key)))
        closes = index + length == len(words) or words[index + length] == BREAK
        if entry and (
            closes or not (entry.concepts == {"closing noise"} or "only closing" in entry.concepts)
        ):
            return length, entry
    return 1, None


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    base = _SUFFIX.sub(lambda found: "y" if found[0] in ("ies", "ied") else "", word)
    if base != word and not word.endswith("s") and re.search(r"\w\w([bdgmnprt])\1$", base):
        base = base[:-1]
    base = base.removesuffix("e") if len(base) > 3 else base
    return base[:-1] + "z" if len(base) > 6 and base.endswith("is") else base


def spelled(text: str, buffer: str, known: Collection[str]) -> str:
    """The word in lower case, or the known word that it is one slip away from."""
    word = text.lower()
    vocabulary, stems = _vocabulary()
    if not known or len(word) < 4 or stem(word) in stems or stem(word) in known or text in buffer:
        return word
    for probe, choices in ((word, vocabulary), (stem(word), known)):
        for choice, _, _ in process.extract(probe, choices, scorer=OSA.distance, score_cutoff=1):
            swapped = sorted(choice) == sorted(probe)
            if swapped or (choice[0] == probe[0] and len(choice) > 4 + (len(choice) == len(probe))):
                return str(choice)
    return word


def run_together(word: str) -> tuple[str, ...] | None:
    """The words in "blanklines"."""
    if len(word) > 20 or stem(word) in _vocabulary()[1]:
        return None
    for first in ("non", "blank", "empty", "each", "every", "first", "last"):
        rest = word.removeprefix(first)
        if rest != word and (
            parts := (rest,) if len(rest) > 3 and stem(rest) in _vocabulary()[1] else run_together(rest)
        ):
            return (first, *parts)
    return None


@cache
def senses() -> tuple[_Senses, _Senses, frozenset[str]]:
    """Phrases by their words and by their stems, and the stems that open a phrase of several words."""
    exact: _Senses = {}
    stemmed: _Senses = {}

    def add(phrases: str, *concepts: str) -> Iterator[Sense]:
        for phrase in phrases.lower().split(", "):
            key = tuple(phrase.split())
            entries = [exact.setdefault(key, Sense())]
            if not any(_SUFFIX.search(word) for word in key) and not {"ordinal", "cardinal", "leading"} & {
                *concepts
            }:
                entries.append(stemmed.setdefault(tuple(map(stem, key)), Sense()))
            for entry in entries:
                entry.concepts.update(concepts)
                yield entry

    for concept, phrases in lexicon.VERBS.items():
        list(add(phrases, concept, "verb"))
    for concept, phrases in (*lexicon.GRAMMAR.items(), ("noise", lexicon.NOISE)):
        list(add(phrases, concept))
    for word, place in ({word: place for place, word in enumerate(ORDINALS, 1)} | lexicon.ORDINALS).items():
        for entry in add(word, "ordinal"):
            entry.number = place
    for number, word in enumerate(lexicon.CARDINALS.split()):
        for entry in add(word, "cardinal"):
            entry.number = number
    for word, number in lexicon.ROUND_NUMBERS.items():
        for entry in add(word, "cardinal"):
            entry.number = number
    for mark, phrases in lexicon.MARKS.items():
        for entry in add(phrases, "mark"):
            entry.value = mark
    for pairs, phrases in lexicon.PAIRS.items():
        for entry in add(phrases, "pair"):
            entry.pairs = pairs
    for name, kind in KINDS.items():
        for entry in add(kind.words, "kind"):
            entry.kind = name
    for name, quality in QUALITIES.items():
        for entry in add(quality.words, "quality"):
            entry.quality = name
    return exact, stemmed, frozenset(stem(key[0]) for key in exact if len(key) > 1)


@cache
def _vocabulary() -> tuple[tuple[str, ...], frozenset[str]]:
    words = sorted({word for key in senses()[0] for word in key} | ARTICLES)
    inflected = [word + ending for word in words if len(word) > 3 for ending in ("s", "ing")]
    return (*words, *inflected), frozenset(map(stem, words))
