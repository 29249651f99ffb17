"""Ranks the candidates, and chooses."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from likewise.errors import NothingFitsError
from likewise.instruction.understanding import Understanding
from likewise.language.lexer import SyntaxName
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading
from likewise.ranking.features import contest, evidence_for
from likewise.ranking.gathering import gathered
from likewise.ranking.groups import Group, Stage, groups_of
from likewise.ranking.links import LinkModel, shipped_scorer
from likewise.ranking.models import shipped_sparse
from likewise.ranking.plainness import plainest
from likewise.ranking.precedence import in_precedence
from likewise.ranking.reranker import Reranker, Standing
from likewise.ranking.roles import mentions_of
from likewise.ranking.spanning import across_lines
from likewise.ranking.tables import record_safe
from likewise.synthesis.corrections import failed
from likewise.synthesis.problem import Example, Problem
from likewise.synthesis.sample import choose_sample, telling_lines
from likewise.synthesis.scene import scene_for

_FARTHEST_REACH = 3
READINGS = 8
_MOST_RETRACED = 4
_LEAST_PROBABILITY = 0.004
Ranked = list[Standing]


@dataclass(frozen=True, slots=True)
class Method:
    """Without `reranked`, it is the paper's system: the cheapest path wins, and there are no plans."""

    links: LinkModel = "nlpbe"
    reranked: bool = True
    book: bool = True


BEST = Method()


def believe(
    problem: Problem,
    understanding: Understanding,
    lines: Sequence[str],
    method: Method,
    own: Mapping[str, Program],
) -> Belief:
    """`lines` are the context's, or a spread of them. `own` are the user's additions to the book."""
    if not method.reranked:
        understanding = replace(understanding, plans=())
    chooser = _Chooser(understanding, tuple(lines), method, tuple(own.items()))
    if method.reranked:
        problem = replace(problem, present=chooser.present(problem))
    problem, ranked = chooser.ranked(problem)
    if not ranked:
        raise NothingFitsError(
            "No rule fits all the examples. Check them for a slip, or make one kind of change at a time."
        )
    return _belief(ranked, problem, understanding, lines)


@dataclass(frozen=True)
class _Chooser:
    understanding: Understanding
    lines: tuple[str, ...]
    method: Method
    own: tuple[tuple[str, Program], ...]

    def ranked(self, problem: Problem) -> tuple[Problem, Ranked]:
        """The candidates are ranked on a sample, and once more if other lines tell the leaders apart."""
        understanding, method = self.understanding, self.method
        own = dict(self.own) if method.book and method.reranked else None
        groups = gathered(problem, understanding, shipped_scorer(method.links, understanding), own)
        ranked = _rank(groups, problem, understanding, method)
        leaders = [member.program for _, members in ranked[:READINGS] for _, member in members[:4]]
        if telling := telling_lines(leaders, self.lines, problem.sample):
            problem = with_sample(problem, problem.sample + telling, self.lines)
            regrouped = groups_of([member for group in groups for member in group.members], Stage(problem))
            ranked = _rank(regrouped, problem, understanding, method) or ranked
        if ranked and method.reranked:
            ranked = in_precedence(ranked, problem, understanding)
        if ranked and all(len(before) == 1 for before, _ in problem.examples):
            ranked = across_lines(ranked, problem.scene, problem.syntax)
        return problem, ranked and record_safe(ranked, problem, self.lines)

    def present(self, problem: Problem) -> Program | None:
        """Retraces how the rule grew, up to the last example. It changed only where one needed that."""
        program, searches = None, 0
        for count in range(1, len(problem.examples)):
            known = problem.examples[:count]
            is_due = failed(program, known[-1:]) if program else known[-1].before != known[-1].after
            if is_due and searches < _MOST_RETRACED:
                earlier = problem_for(known, self.understanding, self.lines, problem.context, problem.syntax)
                program, searches = _chosen(self, replace(earlier, present=program)), searches + 1
            if program and not program.movable:
                return None
        return program


@lru_cache(maxsize=_MOST_RETRACED)
def _chosen(chooser: _Chooser, problem: Problem) -> Program | None:
    ranked = chooser.ranked(problem)[1]
    return plainest(ranked[0].members, chooser.lines).program if ranked else None


def problem_for(
    examples: tuple[Example, ...],
    understanding: Understanding,
    lines: Sequence[str],
    context: str,
    syntax: SyntaxName,
) -> Problem:
    mentions = mentions_of(understanding, examples, lines, shipped_sparse("roles", paired=False))
    problem = Problem(examples, (), context, understanding.hints, (), syntax, mentions)
    return with_sample(problem, choose_sample(lines, examples, understanding.hints.literals), lines)


def with_sample(problem: Problem, sample: tuple[str, ...], lines: Sequence[str]) -> Problem:
    reach = min(max((len(before) for before, _ in problem.examples), default=1) - 1, _FARTHEST_REACH)
    return replace(problem, sample=sample, scene=scene_for(sample, lines, problem.syntax, reach))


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
    readings = (Reading(each.program.settled(problem.context), share, each.name) for share, each in likely)
    return Belief(tuple(readings), evidence_for(problem, understanding.text))


def _rank(groups: Sequence[Group], problem: Problem, understanding: Understanding, method: Method) -> Ranked:
    if not groups:
        return []
    if method.reranked:
        entries = contest(groups, problem, understanding)
        return Reranker.shipped().rank(groups, entries)
    weights = [math.exp(groups[0].members[0].cost - group.members[0].cost) for group in groups]
    shares = [weight / sum(weights) for weight in weights]
    return [Standing(share, [(share, g.members[0])]) for share, g in zip(shares, groups, strict=True)]
