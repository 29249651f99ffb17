"""Gathers the candidates of the examples and of the instruction, and ranks them together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from likewise.errors import NothingFitsError
from likewise.instruction.understanding import Understanding
from likewise.ranking.doubts import Belief, Reading
from likewise.ranking.features import PARTIAL_PLAN, PLAN, contest, evidence_for
from likewise.ranking.groups import Group, groups_of
from likewise.ranking.links import LinkModel, shipped_scorer
from likewise.ranking.reranker import Reranker
from likewise.synthesis.costs import Scorer
from likewise.synthesis.problem import Candidate, Example, Problem
from likewise.synthesis.sample import choose_sample, telling_lines
from likewise.synthesis.search import candidates

READINGS = 8
_LEAST_PROBABILITY = 0.004
Ranked = list[tuple[float, list[Candidate]]]


@dataclass(frozen=True, slots=True)
class Method:
    """Without `reranked`, it is the paper's system: the cheapest path wins, and there are no plans."""

    links: LinkModel = "nlpbe"
    reranked: bool = True


BEST = Method()


def believe(
    examples: tuple[Example, ...],
    understanding: Understanding,
    lines: Sequence[str],
    context: str,
    method: Method,
) -> Belief:
    """`lines` are the context's, or a spread of them. Any that tell the leaders apart earn a second round."""
    problem = problem_for(examples, understanding, lines, context)
    if not method.reranked:
        understanding = replace(understanding, plans=())
    score = shipped_scorer(method.links, understanding)
    ranked = _rank(problem, understanding, score, method)
    leaders = [member.program for _, members in ranked[:READINGS] for member in members[:3]]
    if telling := telling_lines(leaders, lines, problem.sample):
        problem = replace(problem, sample=problem.sample + telling)
        ranked = _rank(problem, understanding, score, method)
    return belief_of(ranked, problem, understanding)


def problem_for(
    examples: tuple[Example, ...], understanding: Understanding, lines: Sequence[str], context: str
) -> Problem:
    sample = choose_sample(lines, examples, understanding.hints.literals)
    return Problem(examples, sample, context, understanding.hints)


def gather(problem: Problem, understanding: Understanding, score: Scorer) -> list[Group]:
    plans = [
        Candidate(plan.program, plan.cost, PARTIAL_PLAN if plan.unexplained else PLAN)
        for plan in understanding.plans
    ]
    return groups_of([*plans, *candidates(problem, understanding.text, score)], problem)


def belief_of(ranked: Ranked, problem: Problem, understanding: Understanding) -> Belief:
    likely = [ranked[0], *(entry for entry in ranked[1:READINGS] if entry[0] >= _LEAST_PROBABILITY)]
    readings = (Reading(members[0].program.settled(problem.context), share) for share, members in likely)
    return Belief(tuple(readings), evidence_for(problem, understanding.text))


def _rank(problem: Problem, understanding: Understanding, score: Scorer, method: Method) -> Ranked:
    groups = gather(problem, understanding, score)
    if not groups:
        raise NothingFitsError(
            "No rule fits all the examples. Check them for a slip, or make one kind of change at a time."
        )
    if method.reranked:
        entries = contest(groups, problem, understanding)
        return Reranker.shipped(understanding).rank(groups, entries, understanding)
    weights = [math.exp(groups[0].members[0].cost - group.members[0].cost) for group in groups]
    return [(weight / sum(weights), group.members) for weight, group in zip(weights, groups, strict=True)]
