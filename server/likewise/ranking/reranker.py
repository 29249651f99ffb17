"""The whole-program reranker: a softmax over the candidates, and over "none of them is right"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from likewise.instruction.understanding import Understanding
from likewise.ranking.features import Contest
from likewise.ranking.groups import Group
from likewise.ranking.links import cues_of
from likewise.ranking.models import Array, Network, Sparse, shipped_network, shipped_sparse, total
from likewise.synthesis.problem import Candidate

_CAUTION = 0.3
_CLOSE = 0.4


class Standing(NamedTuple):
    """A group's probability, and its members with theirs, likeliest first."""

    probability: float
    members: list[tuple[float, Candidate]]


@dataclass(frozen=True)
class Reranker:
    """`lines` judges one line's result; `numbers` and `names` score a program's two kinds of feature."""

    lines: Network
    numbers: Network
    names: Sparse

    @classmethod
    def shipped(cls, understanding: Understanding) -> "Reranker":
        names = shipped_sparse("programs-names", paired=bool(understanding.text))
        return cls(shipped_network("lines"), shipped_network("programs"), names)

    def probabilities(self, contest: Contest, cues: Sequence[str]) -> Array:
        """One for each member. What they leave of 1 is the chance that no candidate is right."""
        weights = self.names.given(cues)
        scores = self.numbers(contest.dense(self.lines)) + [total(weights, names) for names in contest.names]
        probabilities: Array = np.exp(scores - np.logaddexp.reduce(np.append(scores, 0)))
        return probabilities

    def rank(self, groups: Sequence[Group], contest: Contest, understanding: Understanding) -> list[Standing]:
        """The chosen group first."""
        shares = iter(self.probabilities(contest, cues_of(understanding)).tolist())
        ranked = []
        for group in groups:
            scored = sorted(((next(shares), member) for member in group.members), key=lambda pair: -pair[0])
            ranked.append(Standing(sum(share for share, _ in scored), scored))
        order = cautious_order(np.array([standing.probability for standing in ranked]), contest.changes)
        return [ranked[index] for index in order]


def cautious_order(probabilities: Array, changes: Array) -> list[int]:
    """Likeliest first, but a close race goes to the group that changes no line which the rest would leave.

    A missed line is easier to see and to mend than a damaged one.
    """
    order: list[int] = np.argsort(-probabilities, kind="stable").tolist()
    stays = probabilities @ (1 - changes) / (probabilities.sum() + 1e-12)
    merits = probabilities - _CAUTION * np.minimum(changes @ stays, 1)
    close = [index for index in order if probabilities[index] >= _CLOSE * probabilities[order[0]]]
    first = max(close, key=lambda index: merits[index])
    return [first, *(index for index in order if index != first)]
