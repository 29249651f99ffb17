"""The two forms of model that ranking uses, and the shipped weights."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
WEIGHTS = files("likewise") / "data" / "weights"
SIZE = "size"
"""The one feature with a value: the length of a link, as the shortest-program baseline counts it."""


@dataclass(frozen=True)
class Sparse:
    """Log-linear weights of features: `base`, plus `paired[cue]` for each cue of the instruction."""

    base: Mapping[str, float]
    paired: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def given(self, cues: Iterable[str]) -> Mapping[str, float]:
        additions = [self.paired[cue] for cue in dict.fromkeys(cues) if cue in self.paired]
        if not additions:
            return self.base
        weights = dict(self.base)
        for addition in additions:
            for name, weight in addition.items():
                weights[name] = weights.get(name, 0.0) + weight
        return weights


def total(weights: Mapping[str, float], features: Iterable[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


@dataclass(frozen=True)
class Network:
    """A score for each row of numbers: linear, plus one hidden layer."""

    linear: Array
    hidden: Array
    bias: Array
    output: Array
    offset: Array

    def __call__(self, rows: Array) -> Array:
        scores: Array = rows @ self.linear + np.maximum(rows @ self.hidden + self.bias, 0) @ self.output
        return scores + self.offset


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(scores / 2)


@cache
def shipped_sparse(name: str, *, paired: bool) -> Sparse:
    """The weights that pair with words are most of the data, so they load only for an instruction."""
    return Sparse(_read(name), _read(f"{name}-paired") if paired else {})


@cache
def shipped_network(name: str) -> Network:
    return Network(**{part: np.array(values) for part, values in _read(name).items()})


def _read(name: str) -> Any:
    return json.loads((WEIGHTS / f"{name}.json").read_bytes())
