"""Every action that an instruction can ask for: those on spans, and those that the language declares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from likewise.instruction.actions.effects import Frame
from likewise.instruction.actions.frames import FRAMES
from likewise.instruction.preparation import DATE_FORMAT, Token, format_shown, prepare
from likewise.language.node import Action
from likewise.language.registry import node_classes

DELETE, EXTRACT, FORMAT = "<delete>", "<extract>", "<format>"
_HOLE = re.compile(r"\{\w+\}%?")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """An action, with the terms of each sample, of its name, of its samples' first words and of its cues.

    `vocabulary` holds all the terms that it can account for.
    """

    action: Action | Frame
    samples: tuple[frozenset[str], ...]
    name: frozenset[str]
    verbs: frozenset[str]
    cues: frozenset[str]
    vocabulary: frozenset[str]


@cache
def catalogue() -> tuple[Entry, ...]:
    declared = (
        action for kind in node_classes().values() if "actions" in vars(kind) for action in kind.actions()
    )
    return (*map(_entry, FRAMES), *map(_entry, declared))


@cache
def declared_terms() -> frozenset[str]:
    return frozenset().union(*(entry.vocabulary for entry in catalogue()))


def terms_of(tokens: Sequence[Token]) -> list[str]:
    """Stems, with one term for all the verbs of deleting, and a mark on the word after "to"."""
    terms: list[str] = []
    for index, token in enumerate(tokens):
        terms += own_terms(token)
        if "iso" in token.concepts or (
            "literal" in token.concepts and (DATE_FORMAT.fullmatch(token.value) or format_shown(token.value))
        ):
            terms.append(FORMAT)
        if index and token.terms and tokens[index - 1].terms in (("to",), ("into",), ("as",)):
            terms.append(f"to:{token.terms[0]}")
    return terms


def own_terms(token: Token) -> tuple[str, ...]:
    if "delete" in token.concepts:
        return (DELETE,)
    return (EXTRACT,) if token.concepts & {"extract", "keep"} else token.terms


def phrase_terms(phrase: str) -> list[str]:
    return terms_of(prepare(_HOLE.sub(lambda hole: '"x"' + " percent" * hole[0].endswith("%"), phrase)))


def _entry(action: Action | Frame) -> Entry:
    """A sample is kept without the words that only set a flag, unless it has no others."""
    parameters = () if isinstance(action, Frame) else action.parameters
    cues = frozenset(phrase_terms(" , ".join(cue for parameter in parameters for cue in parameter.cues)))
    flags = (cue for parameter in parameters if parameter.type == "flag" for cue in parameter.cues)
    optional = frozenset(phrase_terms(" , ".join(flags))) - frozenset(phrase_terms(action.name))
    formats = [f"{{{parameter.name}}}" for parameter in parameters if parameter.type == "date format"]
    said = [
        frozenset(phrase_terms(sample)) | ({FORMAT} if any(hole in sample for hole in formats) else set())
        for sample in action.samples
    ]
    verbs = [frozenset(phrase_terms(sample)[:1]) for sample in action.samples]
    samples = tuple(sample - (optional - verb) for sample, verb in zip(said, verbs, strict=True))
    subject = "" if isinstance(action, Frame) else action.subject or ""
    name = frozenset(phrase_terms(action.name)) - frozenset(phrase_terms(f"{subject} line"))
    return Entry(
        action, samples, name, frozenset().union(*verbs), cues, cues.union(phrase_terms(action.name), *said)
    )
