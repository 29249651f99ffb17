"""The two forms of model that ranking uses, and the shipped weights."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Numbers = Mapping[str, float]
DEPTH = 7
"""No tree is deeper."""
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


class Table(NamedTuple):
    """Rows of numbers, with the name of each column."""

    columns: tuple[str, ...]
    rows: Array

    @classmethod
    def of(cls, records: Sequence[Numbers]) -> "Table":
        """All the records that are not empty have the same names, in the same order."""
        columns = tuple(next(filter(None, records), {}))
        nothing = [0.0] * len(columns)
        rows = np.array([list(record.values()) or nothing for record in records], np.float32)
        return cls(columns, rows.reshape(len(records), len(columns)))

    @classmethod
    def of_columns(cls, columns: Mapping[str, ArrayLike]) -> "Table":
        """A single number stands for a whole column of it."""
        return cls(tuple(columns), np.array(np.broadcast_arrays(*columns.values()), np.float32).T)

    def take(self, numbers: ArrayLike) -> "Table":
        return Table(self.columns, self.rows[np.asarray(numbers, int)])

    def beside(self, *others: "Table") -> "Table":
        columns, rows = zip(self, *others, strict=True)
        return Table(sum(columns, ()), np.hstack(rows))

    def arranged(self, names: Mapping[str, int]) -> Array:
        """The rows, with each of these columns in its given place. One that the table lacks is 0."""
        known = [number for number, name in enumerate(self.columns) if name in names]
        rows = np.zeros((len(self.rows), len(names)), np.float32)
        rows[:, [names[self.columns[number]] for number in known]] = self.rows[:, known]
        return rows


@dataclass(frozen=True)
class Forest:
    """Boosted trees. A node sends a row to its left child or, past its threshold, to the next node.

    A leaf is its own left child. `asks` is the place in `names` of the number that each node looks at.
    """

    names: NDArray[np.str_]
    roots: NDArray[np.int32]
    asks: NDArray[np.int32]
    thresholds: Array
    lefts: NDArray[np.int32]
    values: Array

    def __call__(self, table: Table) -> Array:
        """A score for each row."""
        rows = table.arranged(self._places)
        numbers, starts = rows.ravel(), np.arange(len(rows))[:, None] * len(self.names)
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(DEPTH):
            is_past = numbers.take(starts + self.asks.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.lefts.take(nodes) + is_past
        scores: Array = self.values.take(nodes).sum(axis=1, dtype=float)
        return scores

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names.tolist())}


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(scores / 2)


def chance(model: Sparse, features: Iterable[str]) -> float:
    return 0.5 + 0.5 * math.tanh(total(model.base, features) / 2)


@cache
def shipped_sparse(name: str, *, paired: bool) -> Sparse:
    """The weights that pair with words are most of the data, so they load only for an instruction."""
    return Sparse(_read(name), _read(f"{name}-paired") if paired else {})


@cache
def shipped_forest(name: str) -> Forest:
    with (WEIGHTS / f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return Forest(**arrays)


def _read(name: str) -> Any:
    return json.loads((WEIGHTS / f"{name}.json").read_bytes())
