"""Gathers the candidates of the examples, the book and the instruction, in groups that do the same."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from likewise.instruction.understanding import Understanding
from likewise.language.program import Program
from likewise.ranking.features import PARTIAL_PLAN, PLAN, kind_of
from likewise.ranking.groups import Group, Stage, groups_of
from likewise.recipes.proposing import recipe_candidates
from likewise.synthesis.amendments import amended
from likewise.synthesis.corrections import mended
from likewise.synthesis.costs import Scorer
from likewise.synthesis.problem import Candidate, Problem
from likewise.synthesis.search import candidates

EFFORT = 0.8
"""It scales every beam of the search."""
_SIBLING_EFFORT = 0.4
_AMENDED = {"template": 4, "recipe": 2, "steps": 1, "line": 1, "table": 1}
"""How many leaders of each kind the instruction may amend."""


def gathered(
    problem: Problem, understanding: Understanding, score: Scorer, own: Mapping[str, Program] | None
) -> list[Group]:
    """`own` are the user's additions to the book. With None, there is no book."""
    text, stage = understanding.text, Stage(problem)

    def search(problem: Problem, effort: float) -> list[Candidate]:
        recipes = [] if own is None else recipe_candidates(problem, text, own)
        return candidates(problem, text, score, effort, recipes)

    def siblings(part: Problem) -> list[Candidate]:
        found = [each for each in search(part, _SIBLING_EFFORT) if each.program.movable]
        return [group.members[0] for group in groups_of(found, Stage(part))]

    found = [
        Candidate(plan.program, plan.cost, PARTIAL_PLAN if plan.unexplained else PLAN)
        for plan in understanding.plans
    ]
    found += [*search(replace(problem, present=None), EFFORT), *mended(problem, text, siblings)]
    if text:
        made = amended(problem, list(_leaders(groups_of(found, stage))), understanding.further)
        found += (each._replace(program=each.program.in_syntax(problem.syntax)) for each in made)
    return groups_of(found, stage)


def _leaders(groups: Sequence[Group]) -> Iterator[Candidate]:
    counts: Counter[str] = Counter()
    for group in groups:
        for member in group.members:
            if counts[kind := kind_of(member)] < _AMENDED.get(kind, 0) and member.program.movable:
                counts[kind] += 1
                yield member
                break
