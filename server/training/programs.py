"""Trains the reranker, the line model inside it, and the risk model that reports doubts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from likewise.ranking.doubts import reported, risk_table
from likewise.ranking.models import Array, Forest, Table
from likewise.ranking.reranker import Reranker
from training.boosting import fit_forest, logistic
from training.rounds import Round, winner

_NEAREST = 0.3
ALARM_RATE = 0.23
"""The share of right everyday tasks in which a line is reported. It sets the risk model's threshold."""


def fit_lines(rounds: Sequence[Round], trees: int, seed: int) -> Forest:
    """A result counts for more the more candidates give it, as those are the ones to tell apart."""
    rounds = [each for each in rounds if len(each.right_cases)]
    weights = []
    for each in rounds:
        choices = each.contest.choices
        given = np.bincount(choices.ravel(), np.repeat(1 / np.arange(1, len(choices) + 1), choices.shape[1]))
        weights.append(4 * each.weight * np.sqrt(given / choices.shape[1]))
    slopes = logistic(np.concatenate([each.right_cases for each in rounds]), np.concatenate(weights))
    return fit_forest([each.contest.cases for each in rounds], slopes, 0, trees, 64, seed)


def fit_programs(rounds: Sequence[Round], tables: Sequence[Table], trees: int, seed: int) -> Forest:
    """Maximises the probability of the right candidates together, or of "none" where none is right.

    There, the candidates with the fewest faults should still lead the others.
    """
    owners = np.repeat(np.arange(len(rounds)), [len(each.faults) for each in rounds])
    is_best = np.concatenate([each.faults == each.faults.min() for each in rounds])
    is_solved, weights = np.array([(each.right.any(), each.weight) for each in rounds]).T[:, owners]

    def slopes(scores: Array) -> tuple[Array, Array]:
        odds = np.exp(scores)
        totals, best = np.bincount(owners, odds)[owners], np.bincount(owners, odds * is_best)[owners]
        chances, shares, wanted = odds / (totals + 1), odds / totals, odds * is_best / best
        nearest = _NEAREST * (1 - is_solved)
        first = chances - is_solved * wanted + nearest * (shares - wanted)
        second = chances * (1 - chances) + nearest * shares * (1 - shares)
        return weights * first, weights * np.maximum(second, 1e-4)

    return fit_forest(tables, slopes, -4, trees, 24, seed)


class Played(NamedTuple):
    """A held-out round: how its winner did, and each line's risk numbers and fate."""

    headline: str
    right: bool
    probability: float
    table: Table
    wrong: Array
    changed: Array
    differs: Array

    def doubted(self, risks: Forest) -> list[int]:
        return reported(risks(self.table), self.differs, self.changed.sum()) if len(self.wrong) else []


def play(each: Round, reranker: Reranker) -> Played:
    entries = each.contest
    chosen, order, shares = winner(each, reranker.probabilities(entries))
    choices = entries.choices[order]
    table, wrong, differs = entries.cases, each.right_cases, choices[1:] != choices[0]
    if len(wrong):
        cases = table.take(choices[0])
        table, wrong = risk_table(shares[order], differs, cases, reranker.lines(cases)), ~wrong[choices[0]]
    changed = entries.changes[order[0]]
    return Played(
        each.headline, bool(each.right[chosen]), float(shares[order[0]]), table, wrong, changed, differs
    )


def fit_risks(played: Sequence[Played], seed: int) -> Forest:
    """A line is reported when its score is positive. The first wrong line of a task matters most."""
    played = [each for each in played if len(each.wrong)]
    weights = [np.where(each.wrong, 2 / np.sqrt(each.wrong.sum() or 1), 1) for each in played]
    slopes = logistic(np.concatenate([each.wrong for each in played]), np.concatenate(weights))
    forest = fit_forest([each.table for each in played], slopes, -2, 120, 10, seed)
    worst = [forest(each.table).max() for each in played if each.headline == "everyday" and each.right]
    values = forest.values.copy()
    values[0] -= np.quantile(worst, 1 - ALARM_RATE)
    return replace(forest, values=values)
