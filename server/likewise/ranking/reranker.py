"""The whole-program reranker: a softmax over the candidates, and over "none of them is right"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from likewise.language.program import Program
from likewise.ranking.features import Contest
from likewise.ranking.groups import Group
from likewise.ranking.models import Array, Forest, shipped_forest
from likewise.synthesis.problem import Candidate
from likewise.synthesis.sample import SAMPLE_LINES

_CAUTION = 0.9
_CLOSE = 0.2


class Standing(NamedTuple):
    """A group's probability, and its members with theirs, likeliest first."""

    probability: float
    members: list[tuple[float, Candidate]]

    @property
    def program(self) -> Program:
        """The likeliest member's."""
        return self.members[0][1].program


@dataclass(frozen=True)
class Reranker:
    """`lines` judges one line's result, and `programs` a whole candidate."""

    lines: Forest
    programs: Forest

    @classmethod
    def shipped(cls) -> "Reranker":
        return cls(shipped_forest("lines"), shipped_forest("programs"))

    def probabilities(self, contest: Contest) -> Array:
        """One for each member. What they leave of 1 is the chance that no candidate is right."""
        scores = self.programs(contest.table(self.lines))
        probabilities: Array = np.exp(scores - np.logaddexp.reduce(np.append(scores, 0)))
        return probabilities

    def rank(self, groups: Sequence[Group], contest: Contest) -> list[Standing]:
        """The chosen group first."""
        shares = iter(self.probabilities(contest).tolist())
        ranked = []
        for group in groups:
            scored = sorted(((next(shares), member) for member in group.members), key=lambda pair: -pair[0])
            ranked.append(Standing(sum(share for share, _ in scored), scored))
        order = cautious_order(
            np.array([standing.probability for standing in ranked]), contest.choices, contest.changes
        )
        return [ranked[index] for index in order]


def promoted(ranked: list[Standing], rank: int) -> list[Standing]:
    """With that group in the leader's place, and with the probability of both."""
    if not rank:
        return ranked
    others = (other for at, other in enumerate(ranked) if at not in (0, rank))
    return [Standing(ranked[0].probability + ranked[rank].probability, ranked[rank].members), *others]


def cautious_order(probabilities: Array, choices: Array, changes: Array) -> list[int]:
    """Likeliest first, but a close race goes to the group whose changes the others agree with.

    A missed line is easier to see and to mend than a damaged one, the more so in a long text, and where
    it is likely that no group is right.
    """
    order: list[int] = np.argsort(-probabilities, kind="stable").tolist()
    total, lines = probabilities.sum() + 1e-12, choices.shape[1]
    agreed = np.bincount(choices.ravel(), np.repeat(probabilities / total, lines))[choices]
    caution = _CAUTION * (1 - total) * min(lines / SAMPLE_LINES, 1)
    merits = probabilities - caution * (1 - np.where(changes, agreed, 1).min(axis=1, initial=1))
    close = [index for index in order if probabilities[index] >= _CLOSE * probabilities[order[0]]]
    first = max(close, key=lambda index: merits[index])
    return [first, *(index for index in order if index != first)]
