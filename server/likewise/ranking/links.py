"""The paper's three models of how likely a link is."""

from typing import Literal

from likewise.instruction.understanding import Understanding
from likewise.ranking.models import SIZE, Sparse, shipped_sparse, total
from likewise.synthesis.costs import Features, Scorer, shortest

LinkModel = Literal["pbe", "ppbe", "nlpbe"]
"""Shortest program; MaxEnt; MaxEnt conditioned on the instruction."""


def shipped_scorer(model: LinkModel, understanding: Understanding) -> Scorer:
    if model == "pbe":
        return shortest
    if model == "ppbe":
        return scorer(shipped_sparse("ppbe", paired=False), understanding)
    return scorer(shipped_sparse("nlpbe", paired=bool(understanding.text)), understanding)


def scorer(model: Sparse, understanding: Understanding) -> Scorer:
    weights = model.given(cues_of(understanding))
    per_size = weights[SIZE]

    def score(features: Features, size: float) -> float:
        return total(weights, features) + per_size * size

    return score


def cues_of(understanding: Understanding) -> tuple[str, ...]:
    """What a link's weights are conditioned on: the words, their places in the tree, and what they name."""
    hints = understanding.hints
    named = [f"token {name}" for name in hints.tokens] + [f"place {place}" for place in hints.places]
    return tuple(dict.fromkeys([*understanding.words, *understanding.features, *named]))
