"""An inverted index in flat arrays, so that it loads at once."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray


class Postings(NamedTuple):
    """The same place in each array holds a term's hash, an entry that has it, and its weight there.

    `owners` gives the number of each entry's recipe.
    """

    terms: NDArray[np.uint32]
    entries: NDArray[np.uint16]
    weights: NDArray[np.float16]
    owners: NDArray[np.uint16]

    @classmethod
    def of(cls, entries: Sequence[Mapping[str, float]], owners: Sequence[int]) -> "Postings":
        rows = sorted(
            (_hash(term), number, weight)
            for number, terms in enumerate(entries)
            for term, weight in terms.items()
        )
        terms, numbers, weights = zip(*rows, strict=True)
        return cls(
            np.array(terms, np.uint32),
            np.array(numbers, np.uint16),
            np.array(weights, np.float16),
            np.array(owners, np.uint16),
        )

    def scores(self, terms: Iterable[str]) -> NDArray[np.float64]:
        """For each entry, the sum of these terms' weights."""
        hashes = np.array(sorted(set(map(_hash, terms))), np.uint32)
        starts, stops = np.searchsorted(self.terms, hashes), np.searchsorted(self.terms, hashes, "right")
        sizes = stops - starts
        places = np.arange(sizes.sum()) + np.repeat(stops - np.cumsum(sizes), sizes)
        return np.bincount(self.entries[places], self.weights[places], len(self.owners)).astype(float)


def by_rarity(entries: Sequence[Collection[str]]) -> list[dict[str, float]]:
    """Weights that favour the terms which few entries have, and add up to 1 in each."""
    counts = Counter(term for terms in entries for term in terms)
    rarity = {term: math.log(1 + len(entries) / count) for term, count in counts.items()}
    totals = (math.fsum(map(rarity.__getitem__, terms)) for terms in entries)
    return [
        {term: rarity[term] / total for term in terms} for terms, total in zip(entries, totals, strict=True)
    ]


def _hash(term: str) -> int:
    return crc32(term.encode(errors="replace"))
