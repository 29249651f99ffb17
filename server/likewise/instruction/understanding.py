"""All that is made of an instruction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from likewise.errors import LimitError, NotUnderstoodError
from likewise.instruction import pipeline
from likewise.instruction.actions.catalogue import declared_terms
from likewise.instruction.evidence import Plan, weighed
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.noun_phrases import noun_phrases
from likewise.instruction.grammar.remarks import without_remarks
from likewise.instruction.grammar.table import Table
from likewise.instruction.hints import hints_of
from likewise.instruction.planning import Planner
from likewise.instruction.preparation import prepare, surface_words
from likewise.instruction.spans.locating import Locator
from likewise.language.english import series
from likewise.language.program import Program
from likewise.synthesis.problem import Hints

__all__ = ["Plan", "Understanding", "sole_plan", "understand"]

MOST_CHARACTERS = 1000
MOST_WORDS = 100
_ADVICE = "Edit one line as an example, or say it in other words."


@dataclass(frozen=True, slots=True)
class Understanding:
    """`words` are lower-case lemmas, with quotations left out; `features` place them in the parse tree."""

    text: str = ""
    words: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hints: Hints = field(default_factory=Hints)
    plans: tuple[Plan, ...] = ()


def understand(text: str, lines: Sequence[str], saved: Mapping[str, Program]) -> Understanding:
    """Reads an instruction that is meant for `lines`, a sample of the buffer. Plans come cheapest first."""
    if len(text) > MOST_CHARACTERS or len(surface := surface_words(text)) > MOST_WORDS:
        raise LimitError(
            f"The instruction is too long: the limit is {MOST_WORDS} words and {MOST_CHARACTERS:,} characters."
        )
    if not surface:
        return Understanding(text)
    parsed = pipeline.parse([word or pipeline.PLACEHOLDER for word in surface])
    planner = planner_for(text, lines, saved)
    verbs = {word.lower() for word, entry in zip(surface, parsed, strict=True) if entry.tag == "VB"}
    found = planner.plans(
        {index for index, token in enumerate(planner.chart.tokens) if token.text.lower() in verbs}
    )
    plans = [Plan(program, cost, reading.unexplained) for cost, program, reading in found]
    plans = weighed(
        plans, planner.locator.table.sample, planner.chart.tokens, planner.locator.remarks.illustrations
    )
    hints = hints_of(planner.chart, planner.locator, [plan.program for plan in plans])
    said = [entry for word, entry in zip(surface, parsed, strict=True) if any(map(str.isalnum, word))]
    return Understanding(
        text, tuple(entry.lemma for entry in said), _features(said, parsed), hints, tuple(plans)
    )


def sole_plan(understanding: Understanding) -> Program:
    """The program to run when there is no example: the best reading, if it explains every word."""
    if not understanding.plans:
        raise NotUnderstoodError(
            f'Could not tell what to do from "{" ".join(understanding.text.split())}". {_ADVICE}'
        )
    likeliest = understanding.plans[0]
    for plan in understanding.plans:
        if not plan.unexplained and plan.cost < likeliest.cost + 1:
            return plan.program
    parts = [part if part.startswith('"') else f'"{part}"' for part in dict.fromkeys(likeliest.unexplained)]
    raise NotUnderstoodError(f"Did not understand {' '.join(series(parts).splitlines())}. {_ADVICE}")


def planner_for(text: str, lines: Sequence[str], saved: Mapping[str, Program]) -> Planner:
    table = Table(lines)
    tokens, remarks = without_remarks(prepare(text, table.text, declared_terms(), saved))
    return Planner(
        Chart(tokens, table, bool(remarks.delimiter), noun_phrases), Locator(table, remarks), saved
    )


def _features(said: Sequence[pipeline.Parsed], parsed: Sequence[pipeline.Parsed]) -> tuple[str, ...]:
    """Each word alone, with its depth, and with its parent or as a root."""
    features = []
    for entry in said:
        parent = parsed[entry.head].lemma if entry.depth else "ROOT"
        features += [entry.lemma, f"{entry.lemma}@{min(entry.depth, 3)}", f"{entry.lemma}<{parent}"]
    return tuple(dict.fromkeys(features))
