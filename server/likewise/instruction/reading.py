"""Reads an instruction: the whole pipeline, from words to plans."""

import re
from collections.abc import Mapping, Sequence

from likewise.errors import LimitError, NotUnderstoodError
from likewise.instruction import pipeline
from likewise.instruction.actions.catalogue import declared_terms
from likewise.instruction.evidence import weighed
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.noun_phrases import noun_phrases
from likewise.instruction.grammar.remarks import without_remarks
from likewise.instruction.grammar.rewording import in_plain_words
from likewise.instruction.grammar.table import Table
from likewise.instruction.hints import hints_of
from likewise.instruction.phrases import PhraseReader
from likewise.instruction.planning import plans
from likewise.instruction.preparation import prepare, surface_words, typed_words
from likewise.instruction.spans.locating import Locator
from likewise.instruction.substitution import with_substitutions
from likewise.instruction.tables.framing import unframed
from likewise.instruction.tables.wordings import with_formula_brackets
from likewise.instruction.understanding import Understanding, sole_plan
from likewise.instruction.wording import words_of
from likewise.language.node import Step
from likewise.language.program import Program

MOST_CHARACTERS = 1000
MOST_WORDS = 100
_DEEPEST = 3
_MOST_CLAUSES = 4
_LEADS = ("and", "then", "also", "next", "finally", "please")
_SPARING = ("keep", "leave", "ignore", "skip", "treat", "match", "count", "take")
_LATER_CLAUSE = re.compile(r"(?:[,;.:]| and| then| also| plus| but| -) (?=(\w.*?)(?:; |\. |, |$))")
_AS_WELL = re.compile(r" (?:too|as well|also|while you're at it|please)\.?$")


def understand(
    text: str, lines: Sequence[str], saved: Mapping[str, Program], whole: Sequence[str] = ()
) -> Understanding:
    """Reads an instruction that is meant for `lines`, a sample of the `whole`. Plans come cheapest first."""
    if len(text) > MOST_CHARACTERS or len(surface := surface_words(text)) > MOST_WORDS:
        limit = f"{MOST_WORDS} words and marks, and {MOST_CHARACTERS:,} characters"
        raise LimitError(f"The instruction is too long: the limit is {limit}.")
    saved = {name: program for name, program in saved.items() if _may_be_meant(name, text)}
    parsed = pipeline.parse([word or pipeline.PLACEHOLDER for word in surface])
    verbs = {word.lower() for word, entry in zip(surface, parsed, strict=True) if entry.tag == "VB"}
    said = [entry for word, entry in zip(surface, parsed, strict=True) if any(map(str.isalnum, word))]
    reader = reader_for(text, lines, saved, whole)
    tokens, locator = reader.chart.tokens, reader.locator
    found = plans(reader, {index for index, token in enumerate(tokens) if token.text.lower() in verbs})
    found = weighed(found, locator.table.trial, text, tokens, locator.remarks.illustrations)
    return Understanding(
        text,
        tuple(entry.lemma for entry in said),
        _features(said, parsed),
        hints_of(reader.chart, locator, found),
        tuple(found),
        tuple(token.text for token in tokens if "unknown" in token.concepts),
        words_of(typed_words(text), surface, parsed),
        is_order=_is_order(text),
    )


def further_steps(text: str, lines: Sequence[str], whole: Sequence[str]) -> tuple[Step, ...]:
    """What each later clause that begins with a verb asks for, if it is understood by itself."""
    steps: list[Step] = []
    for clause in _LATER_CLAUSE.findall(text)[:_MOST_CLAUSES]:
        if _is_order(clause) or clause.startswith("keep only"):
            found = plans(reader_for(_AS_WELL.sub("", clause), lines, {}, whole), ())
            complete = [plan for plan in found if not plan.unexplained]
            steps += (unframed(step) for plan in complete[:2] for step in plan.program.steps)
    return tuple(dict.fromkeys(steps))


def _is_order(clause: str) -> bool:
    first = next((word for word in clause.lower().split() if word not in _LEADS), "")
    return first not in _SPARING and any("verb" in token.concepts for token in prepare(first))


def is_built_in(name: str) -> bool:
    """Whether the name is an instruction of its own, which no saved transform may replace unasked."""
    try:
        sole_plan(understand(name, (), {}))
    except NotUnderstoodError:
        return False
    return True


def _may_be_meant(name: str, text: str) -> bool:
    if name.lower() not in text.lower():
        return True
    asked = re.search(rf"""(?i)(?:\b(?:run|apply|use) |["'`“‘]){re.escape(name)}(?!\w)""", text)
    return asked is not None or not is_built_in(name)


def reader_for(
    text: str, lines: Sequence[str], saved: Mapping[str, Program], whole: Sequence[str] = ()
) -> PhraseReader:
    text, saved = with_substitutions(text, lines, saved)
    table = Table(lines, whole)
    if table.layout or not table.lines:
        text = with_formula_brackets(text)
    tokens, remarks = without_remarks(
        prepare(in_plain_words(text, saved), table.text, declared_terms(), saved)
    )
    chart = Chart(tokens, table, bool(remarks.delimiter), noun_phrases)
    return PhraseReader(chart, Locator(table, remarks), saved)


def _features(said: Sequence[pipeline.Parsed], parsed: Sequence[pipeline.Parsed]) -> tuple[str, ...]:
    """Each word alone, with its depth, and with its parent or as a root."""
    features = []
    for entry in said:
        parent = parsed[entry.head].lemma if entry.depth else "ROOT"
        features += [entry.lemma, f"{entry.lemma}@{min(entry.depth, _DEEPEST)}", f"{entry.lemma}<{parent}"]
    return tuple(dict.fromkeys(features))
