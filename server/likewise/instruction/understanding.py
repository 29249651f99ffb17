"""All that is made of an instruction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from likewise.errors import LimitError, NotUnderstoodError
from likewise.instruction import pipeline
from likewise.instruction.actions.catalogue import declared_terms
from likewise.instruction.evidence import weighed
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.noun_phrases import noun_phrases
from likewise.instruction.grammar.remarks import without_remarks
from likewise.instruction.grammar.table import Table
from likewise.instruction.hints import hints_of
from likewise.instruction.phrases import PhraseReader
from likewise.instruction.planning import Plan, plans
from likewise.instruction.preparation import prepare, surface_words
from likewise.instruction.spans.locating import Locator
from likewise.language.english import series
from likewise.language.program import Program
from likewise.synthesis.problem import Hints

__all__ = ["Plan", "Understanding", "sole_plan", "understand"]

MOST_CHARACTERS = 1000
MOST_WORDS = 100
_NEAR_TIE = 1.0
_DEEPEST = 3


@dataclass(frozen=True, slots=True)
class Understanding:
    """`words` are lower-case lemmas, with quotations left out; `features` place them in the parse tree.

    `unknown` are the words that mean nothing to Likewise.
    """

    text: str = ""
    words: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hints: Hints = field(default_factory=Hints)
    plans: tuple[Plan, ...] = ()
    unknown: tuple[str, ...] = ()


def understand(text: str, lines: Sequence[str], saved: Mapping[str, Program]) -> Understanding:
    """Reads an instruction that is meant for `lines`, a sample of the buffer. Plans come cheapest first."""
    if len(text) > MOST_CHARACTERS or len(surface := surface_words(text)) > MOST_WORDS:
        limit = f"{MOST_WORDS} words and marks, and {MOST_CHARACTERS:,} characters"
        raise LimitError(f"The instruction is too long: the limit is {limit}.")
    parsed = pipeline.parse([word or pipeline.PLACEHOLDER for word in surface])
    verbs = {word.lower() for word, entry in zip(surface, parsed, strict=True) if entry.tag == "VB"}
    said = [entry for word, entry in zip(surface, parsed, strict=True) if any(map(str.isalnum, word))]
    reader = reader_for(text, lines, saved)
    tokens, locator = reader.chart.tokens, reader.locator
    found = plans(reader, {index for index, token in enumerate(tokens) if token.text.lower() in verbs})
    found = weighed(found, locator.table.sample, text, tokens, locator.remarks.illustrations)
    return Understanding(
        text,
        tuple(entry.lemma for entry in said),
        _features(said, parsed),
        hints_of(reader.chart, locator, found),
        tuple(found),
        tuple(token.text for token in tokens if "unknown" in token.concepts),
    )


def sole_plan(understanding: Understanding) -> Program:
    """The program to run when there is no example: the best reading, if it explains every word."""
    found = understanding.plans
    for plan in found:
        if understanding.text in plan.unexplained:
            break
        if not plan.unexplained and plan.cost < found[0].cost + _NEAR_TIE:
            return plan.program
    parts = found[0].unexplained if found else (understanding.text,)
    unknown = [word for word in understanding.unknown if any(word in part.split() for part in parts)]
    named = [part if part.startswith('"') else f'"{part}"' for part in dict.fromkeys(unknown or parts)]
    raise NotUnderstoodError(
        f"Did not understand {' '.join(series(named).split())}. "
        "Edit one line as an example, or say it in other words."
    )


def reader_for(text: str, lines: Sequence[str], saved: Mapping[str, Program]) -> PhraseReader:
    table = Table(lines)
    tokens, remarks = without_remarks(prepare(text, table.text, declared_terms(), saved))
    chart = Chart(tokens, table, bool(remarks.delimiter), noun_phrases)
    return PhraseReader(chart, Locator(table, remarks), saved)


def _features(said: Sequence[pipeline.Parsed], parsed: Sequence[pipeline.Parsed]) -> tuple[str, ...]:
    """Each word alone, with its depth, and with its parent or as a root."""
    features = []
    for entry in said:
        parent = parsed[entry.head].lemma if entry.depth else "ROOT"
        features += [entry.lemma, f"{entry.lemma}@{min(entry.depth, _DEEPEST)}", f"{entry.lemma}<{parent}"]
    return tuple(dict.fromkeys(features))
