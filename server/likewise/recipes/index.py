"""The book in the form in which it is looked up. `python -m training.indexing` builds it."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likewise.recipes import terms
from likewise.recipes.postings import Postings

FOLDER = files("likewise") / "data" / "recipes"


class Entry(NamedTuple):
    """`words` are the meaningful ones of its name and its wordings."""

    name: str
    rule: str
    words: str


class Index(NamedTuple):
    """`needs` and `looks` have an entry for each step, and `wordings` one for each wording.

    A step can make an edit only if the edit has all its needs, whose weights add up to 0 with that of "".
    """

    recipes: list[list[str]]
    needs: Postings
    looks: Postings
    wordings: Postings

    def entry(self, number: int) -> Entry:
        return Entry(*self.recipes[number])

    def fits(self, text: str) -> NDArray[np.float64]:
        """For each recipe, the largest share of one of its wordings that the text has."""
        fits = np.zeros(len(self.recipes))
        np.maximum.at(fits, self.wordings.owners, self.wordings.scores(terms.said(text)))
        return fits


@cache
def shipped_index() -> Index:
    with (FOLDER / "postings.npz").open("rb") as file, np.load(file) as arrays:
        parts = [
            Postings(*(arrays[f"{name} {part}"] for part in Postings._fields)) for name in Index._fields[1:]
        ]
    return Index(json.loads((FOLDER / "rules.json").read_bytes()), *parts)
