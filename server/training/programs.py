"""Trains the reranker, the line model inside it, and the risk model that reports doubts."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from likewise.errors import Error
from likewise.ranking.choice import READINGS, proposals
from likewise.ranking.doubts import looks_of, risk_rows
from likewise.ranking.features import Contest, contest
from likewise.ranking.groups import groups_of
from likewise.ranking.links import cues_of, scorer
from likewise.ranking.models import Array, Network, Sparse
from likewise.ranking.reranker import cautious_order
from likewise.transform.evaluation import Task, pose
from training.fitting import NetworkFit, SparseFit, fit_classifier
from training.lessons import Variant, fold_of, is_written, source_of, variants

_EPOCHS = 4
ALARM_RATES = {False: 0.19, True: 0.23}
"""The share of right tasks in which a line is reported, by whether the rule changes every line.

It sets the risk model's thresholds.
"""


class Round(NamedTuple):
    """A contest with its answers. `headline` names the source of a task as it stands, at one example."""

    fold: int
    headline: str
    weight: float
    cues: tuple[str, ...]
    written: bool
    contest: Contest
    right: Array
    right_cases: Array


def rounds_of(task: Task, links: Sparse, seed: int) -> list[Round]:
    posed = dict.fromkeys(variants(task, random.Random(f"{seed} {task.id}")))
    return [each for rank, variant in enumerate(posed) if (each := _round(task, variant, links, rank == 0))]


def _round(task: Task, variant: Variant, links: Sparse, as_written: bool) -> Round | None:
    try:
        problem, understanding = pose(*variant)
        groups = groups_of(proposals(problem, understanding, scorer(links, understanding)), problem)
        if not task.block:
            truth = {before[:-1]: after[:-1] if after else None for before, after in reversed(task.rows)}
            wanted = tuple(truth.get(line, line) for line in problem.sample)
        members = [(group, member) for group in groups for member in group.members]
        moves = task.block or task.tags[0] in ("insert", "multiline")
        right = [(moves or g.results == wanted) and task.solved_by(m.program) for g, m in members]
    except Error:
        return None
    if not groups or (task.block and problem.sample and not any(right)):
        return None
    if task.block or any(right):
        wanted = members[right.index(any(right))][0].results
    entries = contest(groups, problem, understanding)
    return Round(
        fold_of(task),
        source_of(task) if as_written and not task.id.startswith("generated") else "",
        1.0 if as_written and task.path else 0.6,
        cues_of(understanding),
        is_written(task),
        replace(
            entries, rows=entries.rows.astype(np.float32), case_rows=entries.case_rows.astype(np.float16)
        ),
        np.array(right),
        np.array([result == wanted[index] for index, result in entries.cases]),
    )


def fit_lines(rounds: Sequence[Round], seed: int) -> Network:
    """A result counts for more the more candidates give it, as those are the ones to tell apart."""
    rounds = [each for each in rounds if each.contest.cases]
    weights = []
    for each in rounds:
        choices = each.contest.choices.astype(int)
        given = np.bincount(choices.ravel(), np.repeat(1 / np.arange(1, len(choices) + 1), choices.shape[1]))
        weights.append(each.weight * np.sqrt(given) / np.sqrt(choices.shape[1]))
    rows = np.concatenate([each.contest.case_rows for each in rounds])
    labels = np.concatenate([each.right_cases for each in rounds])
    return fit_classifier(rows, labels, np.concatenate(weights), 96, 9, seed)


def fit_programs(rounds: Sequence[Round], dense: Sequence[Array], seed: int) -> tuple[Network, Sparse]:
    """Maximises the probability of the right candidates together, or of "none" where none is right."""
    features = Counter(name for each in rounds for name in {n for names in each.contest.names for n in names})
    cues = Counter(cue for each in rounds if each.written for cue in each.cues)
    sparse = SparseFit(features, cues, rates=(0.05, 0.025), decays=(0.03, 0.03))
    chooser = np.random.default_rng(seed)
    network = NetworkFit(dense[0].shape[1], 32, 0.0012, 0.04, chooser)
    batches = [sparse.batch(each.contest.names, [0] * len(each.right), each.cues) for each in rounds]
    for _ in range(_EPOCHS):
        for index in chooser.permutation(len(rounds)):
            each, rows, batch = rounds[index], dense[index], batches[index]
            scores = network.network(rows) + sparse.scores(batch)
            slopes = np.exp(scores - np.logaddexp.reduce(np.append(scores, 0)))
            if each.right.any():
                right = scores[each.right]
                slopes[each.right] -= np.exp(right - np.logaddexp.reduce(right))
            network.step(rows, each.weight * slopes)
            sparse.step(batch, each.weight * slopes)
    return network.model(), sparse.model()


class Played(NamedTuple):
    """A held-out round: how its winner did, and each line's risk numbers and fate."""

    headline: str
    right: bool
    probability: float
    rows: Array
    wrong: Array


def play(each: Round, probabilities: Array, lines: Network) -> Played:
    entries = each.contest
    starts = np.cumsum([0, *entries.sizes[:-1]])
    shares = np.add.reduceat(probabilities, starts)
    order = cautious_order(shares, entries.changes)[:READINGS]
    first = starts[order[0]]
    winner = first + probabilities[first : first + entries.sizes[order[0]]].argmax()
    rows, wrong = np.zeros((0, 0)), np.zeros(0)
    if entries.cases:
        choices = entries.choices.astype(int)[order]
        looks = looks_of(entries.case_rows.astype(float), lines)[choices[0]]
        changed = entries.changes[order[0]]
        rows = risk_rows(shares[order], choices[1:] != choices[0], looks, changed, bool(changed.all()))
        wrong = ~each.right_cases[choices[0]]
    return Played(each.headline, bool(each.right[winner]), float(shares[order[0]]), rows, wrong)


def fit_risks(played: Sequence[Played], seed: int) -> Network:
    """A line is reported when its score is positive."""
    played = [each for each in played if len(each.rows)]
    rows, wrong = (
        np.concatenate([each.rows for each in played]),
        np.concatenate([each.wrong for each in played]),
    )
    network = fit_classifier(rows, wrong, np.ones(len(rows)), 8, 12, seed)
    right = [each.rows for each in played if each.headline and each.right]
    some, every = (
        np.quantile([network(rows).max() for rows in right if rows[0, -1] == changes_all], 1 - rate)
        for changes_all, rate in ALARM_RATES.items()
    )
    linear = np.append(network.linear[:-1], network.linear[-1] + some - every)
    return replace(network, linear=linear.round(4), offset=(network.offset - some).round(4))
