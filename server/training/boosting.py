"""Fits boosted trees with LightGBM, and turns them into the arrays that ship."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import lightgbm
import numpy as np

from likewise.ranking.models import DEPTH, Array, Forest, Table

_LEAST_TABLES = 25
_MOST_COLUMNS = 750
_SETTINGS = {
    "max_depth": DEPTH,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 80,
    "lambda_l2": 10,
    "max_bin": 31,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
Slopes = Callable[[Array], tuple[Array, Array]]
"""From the scores, a loss's first and second derivatives."""


def fit_forest(
    tables: Sequence[Table], slopes: Slopes, start: float, trees: int, leaves: int, seed: int
) -> Forest:
    """Every score begins at `start`. Fewer trees each take a longer step."""
    counts = Counter(name for table in tables for name in table.columns)
    names = [name for name, count in counts.most_common(_MOST_COLUMNS) if count >= _LEAST_TABLES]
    places = {name: place for place, name in enumerate(names)}
    data = lightgbm.Dataset(np.concatenate([table.arranged(places) for table in tables]))
    settings = {"num_leaves": leaves, "learning_rate": 18 / trees, "seed": seed}
    objective = {"objective": lambda scores, _: slopes(scores + start)}
    model = lightgbm.train(_SETTINGS | settings | objective, data, trees).dump_model()
    nodes: list[dict[str, Any]] = [
        {"leaf_value": start},
        *(tree["tree_structure"] for tree in model["tree_info"]),
    ]
    roots, lefts = len(nodes), []
    for number, node in enumerate(nodes):
        lefts.append(number if "leaf_value" in node else len(nodes))
        nodes += [] if "leaf_value" in node else [node["left_child"], node["right_child"]]
    used, asks = np.unique([node.get("split_feature", 0) for node in nodes], return_inverse=True)
    return Forest(
        np.array(names)[used],
        np.arange(roots, dtype=np.int32),
        asks.astype(np.int32),
        np.array([node.get("threshold", np.inf) for node in nodes], np.float32),
        np.array(lefts, np.int32),
        np.array([node.get("leaf_value", 0) for node in nodes], np.float32),
    )


def logistic(labels: Array, weights: Array | float) -> Slopes:
    def slopes(scores: Array) -> tuple[Array, Array]:
        chances = 1 / (1 + np.exp(-scores))
        return weights * (chances - labels), weights * chances * (1 - chances)

    return slopes
