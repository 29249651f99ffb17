"""What the reranker sees of a whole program: its effect on the context, and its fit to the instruction."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as similarity
from rapidfuzz.process import cdist

from likewise.instruction.understanding import Understanding
from likewise.language.conversions.base import Conversion
from likewise.language.english import ordinal, quote
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.ranking.evidence import Evidence
from likewise.ranking.groups import Group
from likewise.ranking.looks import parts_of
from likewise.ranking.models import Array, Network
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.edges import AMOUNT, traits_of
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
)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)+)"')
_WORD = re.compile(r"[^\W\d_]{3,}")
_ESCAPE = re.compile(r"\\p\{\w+\}|\\.|\{\d+\}")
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
    wording, peculiar = Wording(understanding), _peculiar_words(problem, unseen)
    cheapest: dict[str, float] = {}
    for member in (member for group in groups for member in group.members):
        kind = _kind(member)
        for key in (kind, "any" if PLAN not in kind else PLAN):
            cheapest[key] = min(cheapest.get(key, math.inf), member.cost)
    overall = [
        PLAN in cheapest,
        PARTIAL_PLAN in cheapest,
        bool(understanding.text),
        len(problem.examples) > 1,
    ]
    overall += [any(not plan.unexplained for plan in understanding.plans), not unseen]
    rows, names = [], []
    for group, effect in zip(groups, effects, strict=True):
        costs = dict.fromkeys(_FAMILIES, 0.0)
        for member in reversed(group.members):
            kind = _kind(member)
            costs[kind] = 1 / (1 + member.cost - cheapest[kind])
        support = [*(costs[family] for family in _FAMILIES), len(costs) > len(_FAMILIES)]
        for member in group.members:
            kind = _kind(member)
            behind = member.cost - cheapest[kind]
            nodes = member.program.walk()
            traits = [trait for node in nodes for trait in node.traits()]
            prices = [min(member.cost, 30) / 10, min(behind, 12) / 4, math.log1p(behind)]
            prices.append(0 if PLAN in kind else math.log1p(member.cost - cheapest["any"]))
            rows.append(
                [
                    *overall,
                    *effect,
                    *support,
                    *prices,
                    *(kind == f for f in _FAMILIES),
                    *wording.fit(member, traits),
                    *_build(nodes, peculiar),
                ]
            )
            names.append(_names(member, traits))
    described = list(cases) if evidence else []
    case_rows = np.array(evidence.rows(problem.sample, described) if evidence else [], dtype=float)
    sizes = [len(group.members) for group in groups]
    return Contest(np.array(rows, dtype=float), names, sizes, described, case_rows, choices, changes)


def _kind(candidate: Candidate) -> str:
    return candidate.family if candidate.family in _FAMILIES else candidate.family.partition(" ")[0]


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
    return np.stack(columns, axis=1).tolist()  # type: ignore[no-any-return]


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


def _peculiar_words(problem: Problem, unseen: list[int]) -> frozenset[str]:
    """Words that the first example keeps and no other line has. A rule should copy them, not name them."""
    before, after = (parts_of(" ".join(lines)) for lines in problem.examples[0])
    return (before & after).difference(*(parts_of(problem.sample[index]) for index in unseen))


def _build(nodes: Sequence[Node], peculiar: frozenset[str]) -> list[float]:
    """How elaborate a program is, how alike its conversions are, and whether it quotes the example."""
    sources = [node.source for node in nodes if isinstance(node, Pattern)]
    orders = [node.english() for node in nodes if isinstance(node, Conversion)]
    alike = min(map(similarity, orders, orders[1:]), default=1)
    written = " ".join(p for n in nodes if isinstance(n, Rewrite) for p in n.pieces if isinstance(p, str))
    sizes = [len(nodes), sum(map(len, sources)) / 8, len(written) / 4]
    sought = " ".join(sources)
    quoted = [
        min(len(peculiar & parts_of(text)), 2) if peculiar else 0
        for text in (written, _ESCAPE.sub(" ", sought))
    ]
    return [*map(math.log1p, sizes), min(len(orders), 3) / 2, 1 - alike, *quoted]


class Wording:
    """Compares the instruction with a program's own English, to see whether each accounts for the other."""

    def __init__(self, understanding: Understanding) -> None:
        hints = understanding.hints
        self._text = understanding.text.lower()
        self._stems = {word[:5] for word in _WORD.findall(self._text)}
        self._values = set(AMOUNT.findall(self._text)) | set(map(str, hints.numbers))
        asked = [*hints.edits[:3], *(plan.program for plan in understanding.plans[:1])]
        self._traits = {trait for node in asked for trait in traits_of(node) if ":" in trait}
        self._wanted = [
            [quote(text).strip('"') for text in hints.literals],
            [ordinal(place) for place in hints.places if place],
            [str(number) for number in hints.numbers],
        ]

    def fit(self, candidate: Candidate, traits: Sequence[str]) -> list[float]:
        english = candidate.program.english()
        quoted = [word for text in _QUOTED.findall(english) for word in _WORD.findall(text.lower())]
        unsaid = sum(word not in self._text for word in quoted)
        stems = {word[:5] for word in _WORD.findall(english.lower())}
        missing = [sum(text not in english for text in texts) for texts in self._wanted]
        return [
            *(min(count, 3) / 2 for count in missing),
            *(min(len(texts) - count, 3) / 2 for texts, count in zip(self._wanted, missing, strict=True)),
            min(unsaid, 6) / 3,
            min(len(quoted) - unsaid, 6) / 3,
            len(stems & self._stems) / max(len(self._stems), 1),
            math.log(len(english)) - 4,
            len(self._traits.intersection(traits)) / max(len(self._traits), 1),
            min(len({trait for trait in traits if ":" in trait} - self._traits), 4) / 4 * bool(self._traits),
            len(self._values & set(AMOUNT.findall(english))) / max(len(self._values), 1),
        ]
