"""Gathers the candidates of the examples and of the instruction, and ranks them together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from likewise.errors import NothingFitsError
from likewise.instruction.understanding import Understanding
from likewise.language.lexer import syntax_of
from likewise.ranking.doubts import Belief, Reading
from likewise.ranking.features import PARTIAL_PLAN, PLAN, contest, evidence_for
from likewise.ranking.groups import Group, groups_of
from likewise.ranking.links import LinkModel, shipped_scorer
from likewise.ranking.plainness import plainest
from likewise.ranking.reranker import Reranker, Standing
from likewise.ranking.tables import record_safe
from likewise.synthesis.costs import Scorer
from likewise.synthesis.problem import Candidate, Example, Problem
from likewise.synthesis.sample import choose_sample, telling_lines
from likewise.synthesis.scene import scene_for
from likewise.synthesis.search import candidates

EFFORT = 0.8
"""It scales every beam of the search."""
_FARTHEST_REACH = 3
READINGS = 8
_LEAST_PROBABILITY = 0.004
Ranked = list[Standing]


@dataclass(frozen=True, slots=True)
class Method:
    """Without `reranked`, it is the paper's system: the cheapest path wins, and there are no plans."""

    links: LinkModel = "nlpbe"
    reranked: bool = True


BEST = Method()


def believe(problem: Problem, understanding: Understanding, lines: Sequence[str], method: Method) -> Belief:
    """`lines` are the context's, or a spread of them.

    The candidates are ranked on a sample, and once more if other lines tell the leaders apart.
    """
    if not method.reranked:
        understanding = replace(understanding, plans=())
    found = proposals(problem, understanding, shipped_scorer(method.links, understanding))
    ranked = _rank(groups_of(found, problem), problem, understanding, method)
    leaders = [member.program for _, members in ranked[:READINGS] for _, member in members[:4]]
    if telling := telling_lines(leaders, lines, problem.sample):
        problem = with_sample(problem, problem.sample + telling, lines)
        ranked = _rank(groups_of(found, problem), problem, understanding, method) or ranked
    if not ranked:
        raise NothingFitsError(
            "No rule fits all the examples. Check them for a slip, or make one kind of change at a time."
        )
    return _belief(record_safe(ranked, problem, lines), problem, understanding, lines)


def problem_for(
    examples: tuple[Example, ...],
    understanding: Understanding,
    lines: Sequence[str],
    context: str,
    path: str | None,
) -> Problem:
    problem = Problem(examples, (), context, understanding.hints, (), syntax_of(path))
    return with_sample(problem, choose_sample(lines, examples, understanding.hints.literals), lines)


def with_sample(problem: Problem, sample: tuple[str, ...], lines: Sequence[str]) -> Problem:
    reach = min(max((len(before) for before, _ in problem.examples), default=1) - 1, _FARTHEST_REACH)
    return replace(problem, sample=sample, scene=scene_for(sample, lines, problem.syntax, reach))


def proposals(problem: Problem, understanding: Understanding, score: Scorer) -> list[Candidate]:
    plans = [
        Candidate(plan.program, plan.cost, PARTIAL_PLAN if plan.unexplained else PLAN)
        for plan in understanding.plans
    ]
    return [*plans, *candidates(problem, understanding.text, score, EFFORT)]


def _belief(ranked: Ranked, problem: Problem, understanding: Understanding, lines: Sequence[str]) -> Belief:
    if set(problem.sample) - {line for example in problem.examples for line in example.before}:
        shares = [(probability, members[0][1]) for probability, members in ranked[:READINGS]]
        shares[0] = (shares[0][0], plainest(ranked[0].members, lines))
    else:
        # With no other lines to tell the members of a group apart, each is a reading of its own.
        members = [member for standing in ranked for member in standing.members]
        shares = [ranked[0].members[0]]
        shares += sorted((member for member in members if member is not shares[0]), key=lambda pair: -pair[0])
        scale = sum(share for share, _ in shares) / (sum(share for share, _ in shares[:READINGS]) or 1)
        shares = [(share * scale, candidate) for share, candidate in shares]
    likely = [shares[0], *(entry for entry in shares[1:READINGS] if entry[0] >= _LEAST_PROBABILITY)]
    readings = (Reading(candidate.program.settled(problem.context), share) for share, candidate in likely)
    return Belief(tuple(readings), evidence_for(problem, understanding.text))


def _rank(groups: Sequence[Group], problem: Problem, understanding: Understanding, method: Method) -> Ranked:
    if not groups:
        return []
    if method.reranked:
        entries = contest(groups, problem, understanding)
        return Reranker.shipped(understanding).rank(groups, entries, understanding)
    weights = [math.exp(groups[0].members[0].cost - group.members[0].cost) for group in groups]
    shares = [weight / sum(weights) for weight in weights]
    return [Standing(share, [(share, g.members[0])]) for share, g in zip(shares, groups, strict=True)]
