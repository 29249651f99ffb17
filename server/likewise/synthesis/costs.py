"""How a search is told what is likely."""

import math
from collections.abc import Callable
from typing import NamedTuple

Features = tuple[str, ...]
"""Names of a choice's attributes. Those that begin with `@` are also paired with the instruction's words."""

Scorer = Callable[[Features, float], float]
"""The log-odds that a choice with these features and this size holds for the whole text."""


class Option(NamedTuple):
    """One way to write part of a pattern. `size` is its length, as the paper's baseline counts it."""

    source: str
    label: str
    features: Features
    size: float


def burden(source: str, size: float) -> float:
    """What a piece of regex costs its reader. It settles the many ties between pieces that are as safe."""
    return max(0, 0.35 * size + 0.3 * math.log2(1 + len(source) / 8))


def shortest(_: Features, size: float) -> float:
    """The paper's baseline: the shorter, the likelier."""
    return -size


def cost_of(score: float) -> float:
    """The negative log of the probability that has these log-odds."""
    return math.log1p(math.exp(-score)) if score > -30 else -score
