"""What the reranker sees of a whole program: its effect on the context, and its fit to the instruction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as similarity
from rapidfuzz.process import cdist

from likewise.instruction.understanding import Understanding
from likewise.language.facts import facts_in
from likewise.ranking.evidence import Evidence
from likewise.ranking.groups import Group
from likewise.ranking.models import Array, Network
from likewise.ranking.wording import Wording, build_of, peculiar_words
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.line import shape_of
from likewise.synthesis.problem import Candidate, Problem

PLAN, PARTIAL_PLAN = "plan", "partial plan"
_FAMILIES = (
    PLAN,
    PARTIAL_PLAN,
    "local",
    "line",
    "chain",
    "filter",
    "branch",
    "hinted",
    "inline",
    "block",
    "rename",
    "template",
    "steps",
    "table",
)
_LINE_NUMBERS = 10


@dataclass(frozen=True)
class Contest:
    """One row for each member of each group, in order; the line model's numbers are still to be added.

    `cases` are the distinct pairs of a sample line's index and a result for it; `case_rows` describes
    them, `choices[g]` lists the cases that group g makes, and `changes[g]` which of those lines it changes.
    """

    rows: Array
    names: list[tuple[str, ...]]
    sizes: list[int]
    cases: list[tuple[int, str | None]]
    case_rows: Array
    choices: Array
    changes: Array

    def dense(self, line_model: Network) -> Array:
        by_group = np.zeros((len(self.sizes), _LINE_NUMBERS))
        if self.cases:
            by_group = self._summaries(line_model(self.case_rows))
        return np.hstack([self.rows, np.repeat(by_group, self.sizes, axis=0)])

    def _summaries(self, scores: Array) -> Array:
        """How likely each group's results are, by themselves and against other results for the same lines."""
        lines = np.array([index for index, _ in self.cases])
        against = scores - np.log(np.bincount(lines, np.exp(scores))[lines])
        choices = self.choices.astype(int)
        columns = []
        for values in (-np.logaddexp(0, -scores), against):
            made = np.maximum(values, -8)[choices]
            mean, least, whole = made.mean(axis=1), made.min(axis=1), made.sum(axis=1)
            behind = np.log1p(whole.max() - whole)
            columns += [mean / 2, least / 3, (least - least.max()) / 3, behind, np.minimum(behind, 0.5)]
        return np.stack(columns, axis=1)


def evidence_for(problem: Problem, instruction: str) -> Evidence | None:
    pairs = line_pairs(problem.examples)
    changes = any(before != after for before, after in pairs)
    return Evidence(tuple(pairs), problem.sample, problem.hints, instruction) if changes else None


def contest(groups: Sequence[Group], problem: Problem, understanding: Understanding) -> Contest:
    evidence = evidence_for(problem, understanding.text)
    shown = {line for example in problem.examples for line in example.before}
    unseen = [index for index, line in enumerate(problem.sample) if line not in shown]
    cases: dict[tuple[int, str | None], int] = {}
    choices = np.array(
        [[cases.setdefault((i, g.results[i]), len(cases)) for i in unseen] for g in groups], dtype=int
    )
    changes = np.array([[group.results[i] != problem.sample[i] for i in unseen] for group in groups], bool)
    effects = _effects(groups, problem, unseen, choices, changes)
    wording, peculiar = Wording(understanding), peculiar_words(problem, unseen)
    cheapest = _cheapest_by_kind(groups)
    is_understood = any(not plan.unexplained for plan in understanding.plans)
    overall = [
        PLAN in cheapest,
        PARTIAL_PLAN in cheapest,
        bool(understanding.text),
        len(problem.examples) > 1,
    ]
    overall += [is_understood, not unseen, len(problem.context) > 2500, problem.syntax != "unknown"]
    rows, names = [], []
    for group, effect in zip(groups, effects, strict=True):
        shared = [*overall, *effect, *_support(group, cheapest)]
        for member in group.members:
            nodes = member.program.walk()
            traits = [trait for node in nodes for trait in node.traits()]
            facts = facts_in(nodes)
            own = [*_prices(member, cheapest), *wording.fit(facts, traits), *build_of(nodes, facts, peculiar)]
            rows.append([*shared, *own])
            names.append(_names(member, traits))
    described = list(cases) if evidence else []
    case_rows = np.array(evidence.rows(problem.sample, described) if evidence else [], dtype=float)
    sizes = [len(group.members) for group in groups]
    return Contest(np.array(rows, dtype=float), names, sizes, described, case_rows, choices, changes)


def _kind(candidate: Candidate) -> str:
    return candidate.family if candidate.family in _FAMILIES else candidate.family.partition(" ")[0]


def _cheapest_by_kind(groups: Sequence[Group]) -> dict[str, float]:
    """Costs are comparable only within a kind. `any` stands for all that come from the examples."""
    cheapest: dict[str, float] = {}
    for member in (member for group in groups for member in group.members):
        kind = _kind(member)
        for key in (kind, PLAN if PLAN in kind else "any"):
            cheapest[key] = min(cheapest.get(key, math.inf), member.cost)
    return cheapest


def _support(group: Group, cheapest: dict[str, float]) -> list[float]:
    """How strongly each kind of search arrives at this group."""
    nearness = {_kind(m): 1 / (1 + m.cost - cheapest[_kind(m)]) for m in reversed(group.members)}
    return [nearness.get(family, 0.0) for family in _FAMILIES]


def _prices(candidate: Candidate, cheapest: dict[str, float]) -> list[float]:
    kind = _kind(candidate)
    behind = candidate.cost - cheapest[kind]
    behind_any = 0 if PLAN in kind else math.log1p(candidate.cost - cheapest["any"])
    prices = [min(candidate.cost, 30) / 10, min(behind, 12) / 4, math.log1p(behind), behind_any]
    return [*prices, *(kind == family for family in _FAMILIES)]


def _effects(
    groups: Sequence[Group], problem: Problem, unseen: list[int], choices: Array, moved: Array
) -> list[list[float]]:
    """How much each group changes, and how many of the likely candidates agree with it line by line."""
    if not unseen:
        return [[0.0] * 12 for _ in groups]
    costs = np.array([group.members[0].cost for group in groups])
    weights = np.exp((costs.min() - costs) / 2)
    indices = choices.astype(int)
    votes = np.bincount(indices.ravel(), np.repeat(weights / weights.sum(), len(unseen)))[indices]
    share = moved.mean(axis=1)
    distinct = np.array([len({group.results[i] for i in unseen}) / len(unseen) for group in groups])
    gone = np.array([sum(group.results[i] is None for i in unseen) / len(unseen) for group in groups])
    columns = [share, share == 0, share == 1, share.max() - share, distinct, gone, gone == 1]
    columns += [votes.mean(axis=1), votes.min(axis=1), *_coherence(moved, problem, unseen)]
    effects: list[list[float]] = np.stack(columns, axis=1).tolist()
    return effects


def _coherence(moved: Array, problem: Problem, unseen: list[int]) -> list[Array]:
    """How alike the changed lines are, the example among them; how alike the others; and the two across."""
    shapes = [
        shape_of(line) for line in [problem.examples[0].before[0], *(problem.sample[i] for i in unseen)]
    ]
    alike = cdist(shapes, shapes, scorer=similarity)
    others = 1 - np.eye(len(shapes))
    alike -= (alike * others).sum() / others.sum()
    changed = np.column_stack([np.ones(len(moved)), moved])
    pairs = ((changed, changed), (1 - changed, 1 - changed), (changed, 1 - changed))
    return [
        4 * ((a @ (alike * others)) * b).sum(axis=1) / (((a @ others) * b).sum(axis=1) + 1) for a, b in pairs
    ]


def _names(candidate: Candidate, traits: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys([f"@family {candidate.family}", *candidate.features, *map("@".__add__, traits)])
    )
