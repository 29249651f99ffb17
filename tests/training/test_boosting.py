import numpy as np

from likewise.ranking.models import Table
from training.boosting import fit_forest, logistic


def test_a_forest_learns_and_finds_its_inputs_by_name():
    numbers = np.random.default_rng(1).random((3000, 3))
    labels = (numbers[:, 0] > 0.5) & (numbers[:, 2] < 0.5)
    tables = [Table(("a", "b", "c"), part) for part in np.split(numbers, 30)]
    forest = fit_forest(tables, logistic(labels, 1.0), -1, 30, 8, seed=1)
    scores = forest(Table(("c", "unknown", "a"), np.array([[0.1, 5, 0.9], [0.9, 5, 0.9], [0.1, 5, 0.1]])))
    assert (scores > 0).tolist() == [True, False, False]
    assert (forest(Table(("a",), np.array([[0.9], [0.1]]))) > 0).tolist() == [True, False]
