"""Gradient descent for the log-linear models."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likewise.ranking.models import SIZE, Array, Sparse, sigmoid

Indices = NDArray[np.int64]
Case = tuple[tuple[str, ...], bool]
_SMALLEST_PAIRED = 0.06


class Batch(NamedTuple):
    """The features of some rows that share an instruction. `members` index into `features`."""

    features: Indices
    members: Indices
    rows: Indices
    sizes: Array
    cues: Indices


class SparseFit:
    """AdaGrad with weight decay. Features that begin with `@` also get a weight for each cue."""

    def __init__(
        self,
        features: Counter[str],
        cues: Counter[str],
        rates: tuple[float, float],
        decays: tuple[float, float],
    ) -> None:
        names = sorted(
            (name for name, count in features.items() if count >= 4), key=lambda n: (n[0] != "@", n)
        )
        self._names = {name: index for index, name in enumerate(names)}
        self._cues = {
            cue: index for index, cue in enumerate(sorted(c for c, count in cues.items() if count >= 6))
        }
        self._paired_count = sum(name[0] == "@" for name in names)
        self._rates, self._decays = rates, decays
        self._base, self._base_norm = np.zeros(len(names)), np.ones(len(names))
        self._paired = np.zeros((len(self._cues), self._paired_count))
        self._paired_norm = np.ones_like(self._paired)
        self._size, self._size_norm = 0.0, 1.0

    def batch(self, rows: Sequence[Iterable[str]], sizes: Sequence[float], cues: Iterable[str]) -> Batch:
        known = [[self._names[name] for name in row if name in self._names] for row in rows]
        features, members = np.unique(np.array([i for row in known for i in row], int), return_inverse=True)
        owners = np.repeat(np.arange(len(known)), [len(row) for row in known])
        indices = np.array([self._cues[cue] for cue in cues if cue in self._cues], int)
        return Batch(features, members, owners, np.array(sizes, float), indices)

    def scores(self, batch: Batch) -> Array:
        weights = self._base[batch.features]
        paired = batch.features[batch.features < self._paired_count]
        weights[: len(paired)] += self._paired[np.ix_(batch.cues, paired)].sum(axis=0)
        return np.bincount(batch.rows, weights[batch.members], len(batch.sizes)) + self._size * batch.sizes

    def step(self, batch: Batch, slopes: Array) -> None:
        """`slopes` is the loss's gradient by each row's score."""
        gradient = np.bincount(batch.members, slopes[batch.rows], len(batch.features))
        paired = batch.features[batch.features < self._paired_count]
        for weights, norms, where, slope, rate, decay in zip(
            (self._base, self._paired),
            (self._base_norm, self._paired_norm),
            (batch.features, np.ix_(batch.cues, paired)),
            (gradient, gradient[: len(paired)]),
            self._rates,
            self._decays,
            strict=True,
        ):
            decayed = slope + decay * weights[where]
            norms[where] += decayed**2
            weights[where] -= rate * decayed / np.sqrt(norms[where])
        by_size = float(slopes @ batch.sizes)
        self._size_norm += by_size**2
        self._size -= self._rates[0] * by_size / self._size_norm**0.5

    def model(self) -> Sparse:
        names = list(self._names)
        base = {
            name: round(weight, 3)
            for name, weight in zip(names, self._base.tolist(), strict=True)
            if abs(weight) > 0.005
        }
        paired = {
            cue: {
                names[index]: round(float(row[index]), 2)
                for index in np.flatnonzero(abs(row) > _SMALLEST_PAIRED)
            }
            for cue, row in zip(self._cues, self._paired, strict=True)
        }
        return Sparse({**base, SIZE: round(self._size, 3)}, {cue: row for cue, row in paired.items() if row})


def fit_logistic(cases: Sequence[Case], seed: int) -> Sparse:
    fit = SparseFit(Counter(name for names, _ in cases for name in names), Counter(), (0.2, 0), (0.02, 0))
    batches = [(fit.batch([names], [0], ()), label) for names, label in cases]
    chooser = np.random.default_rng(seed)
    for _ in range(8):
        for batch, label in map(batches.__getitem__, chooser.permutation(len(batches)).tolist()):
            fit.step(batch, sigmoid(fit.scores(batch)) - label)
    return fit.model()
