"""Gradient descent for the two forms of model."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likewise.ranking.models import SIZE, Array, Network, Sparse, sigmoid

Indices = NDArray[np.int64]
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


class NetworkFit:
    """Adam with weight decay. The result is a running average of the weights."""

    def __init__(
        self, inputs: int, hidden: int, rate: float, decay: float, chooser: np.random.Generator
    ) -> None:
        self.network = Network(
            np.zeros(inputs),
            chooser.normal(0, inputs**-0.5, (inputs, hidden)),
            np.zeros(hidden),
            chooser.normal(0, 0.1, hidden),
            np.zeros(1),
        )
        self._parts = [getattr(self.network, name) for name in Network.__dataclass_fields__]
        self._means, self._squares = ([np.zeros_like(part) for part in self._parts] for _ in range(2))
        self._averages = list(astuple(self.network))
        self._rate, self._decay, self._steps = rate, decay, 0

    def step(self, rows: Array, slopes: Array) -> None:
        network = self.network
        active = np.maximum(rows @ network.hidden + network.bias, 0)
        inner = np.outer(slopes, network.output) * (active > 0)
        gradients = (slopes @ rows, rows.T @ inner, inner.sum(axis=0), slopes @ active, slopes.sum())
        self._steps += 1
        for part, mean, square, average, gradient in zip(
            self._parts, self._means, self._squares, self._averages, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient**2 - square)
            part -= self._rate * (mean / (np.sqrt(square) + 1e-6) + self._decay * part)
            average += min(1, 4 / self._steps) * (part - average)

    def model(self) -> Network:
        return Network(*(average.round(4) for average in self._averages))


def mean_network(networks: Sequence[Network]) -> Network:
    """One wider network that gives the mean of their scores."""
    linear, hidden, bias, output, offset = zip(*map(astuple, networks), strict=True)
    parts = [np.mean(linear, axis=0), np.hstack(hidden), np.hstack(bias), np.hstack(output) / len(networks)]
    return Network(*(part.round(4) for part in [*parts, np.mean(offset, axis=0)]))


def mean_sparse(models: Sequence[Sparse]) -> Sparse:
    def mean(tables: Sequence[Mapping[str, float]]) -> dict[str, float]:
        names = dict.fromkeys(name for table in tables for name in table)
        return {name: round(sum(table.get(name, 0) for table in tables) / len(tables), 3) for name in names}

    cues = dict.fromkeys(cue for model in models for cue in model.paired)
    paired = {cue: mean([model.paired.get(cue, {}) for model in models]) for cue in cues}
    return Sparse(mean([model.base for model in models]), paired)


def fit_classifier(
    rows: Array, labels: Array, weights: Array, hidden: int, epochs: int, seed: int
) -> Network:
    chooser = np.random.default_rng(seed)
    fit = NetworkFit(rows.shape[1], hidden, 0.004, 0.03, chooser)
    for _ in range(epochs):
        for part in np.array_split(chooser.permutation(len(rows)), max(1, len(rows) // 256)):
            batch = rows[part].astype(float)
            fit.step(batch, weights[part] * (sigmoid(fit.network(batch)) - labels[part]) / len(part))
    return fit.model()
