"""Finds recipes by their wordings, with no example."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from likewise.errors import LimitError
from likewise.language.lexer import SyntaxName
from likewise.language.program import Program
from likewise.recipes import terms
from likewise.recipes.index import Entry, shipped_index
from likewise.recipes.opening import draft_of, is_open
from likewise.recipes.proposing import working

_MOST_TRIED = 30
_LINES_TRIED = 2000


class Found(NamedTuple):
    """`fit` is the share of a wording that the instruction has. `program` has the steps with work to do."""

    name: str
    program: Program
    fit: float


def matching(text: str, *, unfinished: bool = False) -> Iterator[tuple[Entry, float]]:
    """The recipes that have all the words, best first. If `unfinished`, the last may be cut short."""
    index, words = shipped_index(), terms.meaning(text)
    fits = index.fits(text)
    wanted = [f" {word} " for word in words]
    if unfinished and wanted:
        wanted[-1] = wanted[-1].rstrip()
    for number in np.argsort(-fits, kind="stable").tolist():
        entry = index.entry(number)
        if all(word in f" {entry.words} " for word in wanted):
            yield entry, float(fits[number])


def fitting(text: str, lines: Sequence[str], syntax: SyntaxName, *, unfinished: bool = False) -> list[Found]:
    """Of those, the ones that need no example and would change these lines."""
    if not terms.meaning(text):
        return []
    closed = [found for found in matching(text, unfinished=unfinished) if not is_open(found[0].rule)]
    found = []
    for entry, fit in closed[:_MOST_TRIED]:
        with suppress(LimitError):
            steps = draft_of(entry.rule).program.in_syntax(syntax).steps
            if numbers := working(steps, lines[:_LINES_TRIED])[0]:
                found.append(Found(entry.name, Program(tuple(steps[n] for n in sorted(numbers))), fit))
    return found
