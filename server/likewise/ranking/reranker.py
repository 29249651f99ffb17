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
        """Likeliest first."""
        shares = iter(self.probabilities(contest, cues_of(understanding)).tolist())
        ranked = []
        for group in groups:
            scored = sorted(((next(shares), member) for member in group.members), key=lambda pair: -pair[0])
            ranked.append(Standing(sum(share for share, _ in scored), scored))
        return sorted(ranked, key=lambda standing: -standing.probability)
