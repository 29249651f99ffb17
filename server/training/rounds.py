"""Plays tasks through the search, and records each contest with its answers."""

import random
from dataclasses import replace
from operator import ne
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likewise.errors import Error
from likewise.language.program import Program
from likewise.ranking.choice import READINGS
from likewise.ranking.features import Contest, contest, unseen_in
from likewise.ranking.gathering import gathered
from likewise.ranking.links import scorer
from likewise.ranking.models import Array, Sparse
from likewise.ranking.reranker import Reranker, cautious_order
from likewise.transform.evaluation import Task, pose
from training.history import Commit
from training.lessons import Variant, fold_of, next_example, shrunk, source_of, variants

_CORRECTIONS = 2
_CONFIRMING = 0.25


class Round(NamedTuple):
    """A contest with its answers. `faults` counts wrong lines, and `headline` names a figure."""

    fold: int
    headline: str
    weight: float
    contest: Contest
    faults: Array
    right_cases: Array

    @property
    def right(self) -> NDArray[np.bool_]:
        return np.equal(self.faults, 0)


def rounds_of(task: Task, links: Sparse, seed: int) -> list[Round]:
    posed = dict.fromkeys(variants(task, random.Random(f"{seed} {task.id}")))
    held = [_held(task, variant, links, None) for variant in posed]
    if small := shrunk(task, random.Random(f"{seed} {task.id} small")):
        held.append(
            _held(small, Variant(small.rows[:1], small.instruction, small.context, small.path), links, None)
        )
    first = "" if task.id.startswith("generated") else source_of(task)
    return [each[0]._replace(headline=first * (rank == 0)) for rank, each in enumerate(held) if each]


def corrections_of(task: Task, links: Sparse, reranker: Reranker, seed: int) -> list[Round]:
    """The rounds of a user who corrects a wrong line of each result, or now and then confirms a right one."""
    chooser = random.Random(f"{seed} {task.id}")
    variant, present, rounds = next(variants(task, chooser)), None, list[Round]()
    while len(variant.rows) <= 1 + _CORRECTIONS and (held := _held(task, variant, links, present)):
        played, programs = held
        if len(variant.rows) > 1:
            rounds.append(played._replace(headline=f"{source_of(task)} after correction {len(rounds) + 1}"))
        program = programs[winner(played, reranker.probabilities(played.contest))[0]]
        if (row := next_example(task, program)) is None:
            if rounds or chooser.random() > _CONFIRMING:
                break
            row = chooser.choice(task.shown if isinstance(task, Commit) else task.rows)
        if row in variant.rows:
            break
        variant, present = variant._replace(rows=(*variant.rows, row)), program if program.movable else None
    return rounds


def _held(
    task: Task, variant: Variant, links: Sparse, present: Program | None
) -> tuple[Round, list[Program]] | None:
    try:
        problem, understanding = pose(*variant)
        problem = replace(problem, present=present)
        groups = gathered(problem, understanding, scorer(links, understanding), {})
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
    faults = [
        0 if ok else max(sum(map(ne, g.results, wanted)), 1)
        for (g, _), ok in zip(members, right, strict=True)
    ]
    right_cases = np.zeros(len(entries.lines), bool)
    if len(entries.lines):
        right_cases[entries.choices] = [
            [g.results[i] == wanted[i] for i in unseen_in(problem)] for g in groups
        ]
    weight = 1.0 if task.path and variant.rows == task.rows[:1] else 0.6
    played = Round(fold_of(task), "", weight, entries, np.array(faults), right_cases)
    return played, [member.program for _, member in members]


def winner(each: Round, probabilities: Array) -> tuple[int, list[int], Array]:
    """The chosen candidate, the order of the leading groups, and the shares of all."""
    sizes = each.contest.sizes
    starts = np.cumsum([0, *sizes[:-1]])
    shares = np.add.reduceat(probabilities, starts)
    order = cautious_order(shares, each.contest.choices, each.contest.changes)[:READINGS]
    first = starts[order[0]]
    return int(first + probabilities[first : first + sizes[order[0]]].argmax()), order, shares
