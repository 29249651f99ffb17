"""What each group of candidates does to the sample, beside what the others do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance.Indel import normalized_similarity as similarity
from rapidfuzz.process import cdist

from likewise.errors import LimitError
from likewise.language.node import Step
from likewise.language.program import Program
from likewise.ranking.groups import Group, Stage
from likewise.ranking.models import Array, Table
from likewise.synthesis.amendments import unshown_steps
from likewise.synthesis.corrections import failed
from likewise.synthesis.line import shape_of
from likewise.synthesis.problem import Problem


def effects(
    groups: Sequence[Group], problem: Problem, unseen: list[int], choices: Array, moved: Array
) -> Table:
    """`choices` numbers each group's result for each unseen line, and `moved` says if it is a change."""
    columns: dict[str, ArrayLike] = {"group's rank by cost": np.arange(len(groups)), "groups": len(groups)}
    if unseen:
        costs = np.array([group.members[0].cost for group in groups])
        weights = np.exp((costs.min() - costs) / 2)
        weights /= weights.sum()
        votes = np.bincount(choices.ravel(), np.repeat(weights, len(unseen)))[choices]
        differs, counts = choices[:, None] != choices, moved.sum(axis=1)
        extends = ~(differs & moved).any(axis=2) & differs.any(axis=2)
        results = [[group.results[index] for index in unseen] for group in groups]
        columns |= {
            "lines changed": counts,
            "share of lines changed": counts / len(unseen),
            "lines changed, below the most": counts.max() - counts,
            "lines changed, above the usual": counts - weights @ counts,
            "share of distinct results": [len(set(each)) / len(unseen) for each in results],
            "share of lines deleted": [each.count(None) / len(unseen) for each in results],
            "votes for its results": votes.mean(axis=1),
            "votes for its loneliest change": np.where(moved, votes, 1).min(axis=1),
            "votes for its loneliest omission": np.where(moved, 1, votes).min(axis=1),
            "weight of the groups that it extends": extends @ weights,
            "weight of the groups that extend it": weights @ extends,
            "count of the groups that extend it": extends.sum(axis=0),
            **_coherence(moved, problem, unseen),
            **_upheaval(results, problem, unseen),
        }
    return Table.of_columns(columns)


def heed(
    groups: Sequence[Group], problem: Problem, further: Sequence[Step], unseen: list[int], moved: Array
) -> Table:
    """How far each group follows what the instruction says of other lines. `further` are its later steps."""
    lines = [problem.sample[index] for index in unseen]
    named = [mention for mention in problem.mentions if mention.spellings and not mention.shown]
    holds = np.array([list(map(mention.is_in, lines)) for mention in named], bool).reshape(
        len(named), len(lines)
    )
    spares = np.array([mention.spares for mention in named])[:, None]
    to_stay, to_change = ((holds * odds).max(axis=0, initial=0) for odds in (spares, 1 - spares))
    is_disputed = moved.any(axis=0)
    undone = np.zeros(len(groups))
    for step in unshown_steps(further, problem)[:2]:
        made = list(dict.fromkeys(text for group in groups for text in group.results if text is not None))
        with suppress(LimitError):
            due = {old for old, new in zip(made, Program((step,)).results(made), strict=True) if old != new}
            undone += [not due.isdisjoint(group.results) for group in groups]
    return Table.of_columns(
        {
            "changes a line named to stay": (moved * to_stay).max(axis=1, initial=0),
            "spares a line named to stay": (~moved * is_disputed * to_stay).max(axis=1, initial=0),
            "changes a line named to change": (moved * to_change).max(axis=1, initial=0),
            "spares a line named to change": (~moved * is_disputed * to_change).max(axis=1, initial=0),
            "further steps undone": undone - undone.min(),
            "further steps done": undone.max() - undone,
        }
    )


def verdicts(scores: Array, lines: Array, choices: Array, moved: Array) -> Table:
    """How likely each group's results are, alone and against others. `lines` has each scored case's line."""
    against = scores - np.log(np.bincount(lines, np.exp(scores))[lines])
    columns: dict[str, ArrayLike] = {}
    for name, values in {"alone": -np.logaddexp(0, -scores), "against rivals": against}.items():
        made = np.maximum(values, -8)[choices]
        least, whole, faults = made.min(axis=1), made.sum(axis=1), (1 - np.exp(made)).sum(axis=1)
        columns |= {
            f"results {name}: all": whole,
            f"results {name}: all, behind the best": whole.max() - whole,
            f"results {name}: rank": (whole[:, None] < whole).sum(axis=1),
            f"results {name}: faults, above the fewest": faults - faults.min(),
            f"results {name}: worst": least,
            f"results {name}: worst, behind the best": least.max() - least,
            f"results {name}: worst change": (made * moved).min(axis=1),
            f"results {name}: worst omission": (made * ~moved).min(axis=1),
        }
    return Table.of_columns(columns)


def _coherence(moved: Array, problem: Problem, unseen: list[int]) -> dict[str, Array]:
    lines = [problem.examples[0].before[0], *(problem.sample[index] for index in unseen)]
    shapes = list(map(shape_of, lines))
    alike = cdist(shapes, shapes, scorer=similarity)
    others = 1 - np.eye(len(shapes))
    alike -= (alike * others).sum() / others.sum()
    changed = np.column_stack([np.ones(len(moved)), moved])
    pairs = {
        "changed lines are alike": (changed, changed),
        "other lines are alike": (1 - changed, 1 - changed),
        "changed lines are like the others": (changed, 1 - changed),
    }
    return {
        name: ((a @ (alike * others)) * b).sum(axis=1) / (((a @ others) * b).sum(axis=1) + 1)
        for name, (a, b) in pairs.items()
    }


def _upheaval(
    results: Sequence[Sequence[str | None]], problem: Problem, unseen: list[int]
) -> dict[str, ArrayLike]:
    """How many of the results that the user has seen each group changes."""
    if problem.present is None:
        return {}
    behaviour = Stage(replace(problem, examples=())).behaviour(problem.present)
    lines = np.array(problem.sample, object)[unseen]
    seen, made = (
        np.array(behaviour[0] if behaviour else problem.sample, object)[unseen],
        np.array(results, object),
    )
    differs = made != seen
    return {
        "a rule was seen": 1,
        "the seen rule fits": not failed(problem.present, problem.examples),
        "seen results changed": differs.sum(axis=1),
        "seen edits changed": (differs & (seen != lines)).sum(axis=1),
        "seen edits undone": (differs & (made == lines)).sum(axis=1),
    }
