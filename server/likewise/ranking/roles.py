"""Finds the words of an instruction in the buffer, and judges whether they name what is to stay."""

import re
from collections.abc import Iterator, Sequence

from likewise.instruction.understanding import Understanding, Word
from likewise.language.program import Program
from likewise.ranking.models import Sparse, chance
from likewise.recipes.terms import LIGHT_WORDS
from likewise.synthesis.mentions import Mention, names_in, stems
from likewise.synthesis.problem import Example

_LINES_READ = 400
_MOST_SPELLINGS = 4
_CLEAR = 0.15
_GRAMMAR = LIGHT_WORDS | frozenset(
    [
        "not",
        "no",
        "or",
        "but",
        "if",
        "only",
        "from",
        "by",
        "has",
        "have",
        "when",
        "where",
        "after",
        "before",
        "ones",
        "one",
    ]
)


def mentions_of(
    understanding: Understanding, examples: Sequence[Example], lines: Sequence[str], model: Sparse
) -> tuple[Mention, ...]:
    """One for each word, in order. Most are found nowhere."""
    if not understanding.said:
        return ()
    shown = [line for before, after in examples if before != after for line in before]
    text = "\n".join([*shown, *lines[:_LINES_READ]])
    names: dict[str, list[str]] = {}
    for name in sorted(names_in(text)):
        names.setdefault(name.lower(), []).append(name)
    mentions = []
    for word in understanding.said:
        mention = Mention(word.text, word.clause, tuple(_spellings(word, names, text))[:_MOST_SPELLINGS])
        if mention.spellings:
            spares = chance(model, role_features(word, mention))
            mention = mention._replace(shown=any(map(mention.is_in, shown)), spares=spares)
        mentions.append(mention)
    return tuple(mentions)


def unheeded(mentions: Sequence[Mention], program: Program, lines: Sequence[str]) -> list[str]:
    """The later clauses that clearly name lines to spare, or to change, where the program does otherwise."""
    named = [mention for mention in mentions if mention.spellings and mention.clause and not mention.shown]
    lines = lines[:_LINES_READ]
    results = program.results(lines) if named else lines
    clauses = set()
    for mention in named:
        changed = [result != line for line, result in zip(lines, results, strict=True) if mention.is_in(line)]
        if (all(changed) and mention.spares > 1 - _CLEAR) or (not any(changed) and mention.spares < _CLEAR):
            clauses.add(mention.clause)
    texts = (
        " ".join(mention.text for mention in mentions if mention.clause == clause)
        for clause in sorted(clauses)
    )
    return [text.strip(" ,;:().").replace(" ,", ",") for text in texts]


def role_features(word: Word, mention: Mention) -> tuple[str, ...]:
    exact = word.text in mention.spellings
    return ("mention", f"spelt {exact:d} {word.literal:d} {word.text.islower():d}", *word.features)


def _spellings(word: Word, names: dict[str, list[str]], text: str) -> Iterator[str]:
    if not re.fullmatch(r"\w+", word.text):
        if (word.literal or len(word.text) > 1) and word.text.strip() and word.text in text:
            yield word.text
    elif word.text in _GRAMMAR or len(word.text) == 1:
        if (word.literal or not word.text.islower()) and word.text in names.get(word.text.lower(), ()):
            yield word.text
    else:
        for stem in dict.fromkeys([*stems(word.text.lower()), word.text.lower() + "s"]):
            yield from names.get(stem, ())
