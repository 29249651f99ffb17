"""What the reranker sees of a whole program: its effect on the context, and its fit to the instruction."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from likewise.instruction.understanding import Understanding
from likewise.language.facts import facts_in
from likewise.ranking.effects import effects, heed, verdicts
from likewise.ranking.evidence import Case, Evidence
from likewise.ranking.groups import Group
from likewise.ranking.models import Array, Forest, Numbers, Table
from likewise.ranking.wording import Wording, build_of, peculiar_words
from likewise.recipes.proposing import FAMILY as RECIPE
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.corrections import EXCEPTION, NARROWED, SIBLING
from likewise.synthesis.problem import Candidate, Problem

PLAN, PARTIAL_PLAN = "plan", "partial plan"
_KINDS = (
    PLAN, PARTIAL_PLAN, "line", "filter", "branch", "hinted", "inline", "block", "rename", "template",
    "steps", "table", RECIPE, SIBLING, NARROWED, EXCEPTION,
)  # fmt: skip
_CUES = {
    kind: frozenset(words.split())
    for kind, words in {
        "delete": "delete drop remove lose discard strip",
        "only": "only just extract",
        "the rest": "else rest other others everything",
        "every": "all every each everywhere",
        "a limit": "not except unless skip leave stay but alone",
        "more": "too also and",
        "a place": "first last end start leading trailing",
        "a count": "number count sequence increment renumber",
        "a column": "column field cell row",
        "rename": "rename",
        "case": "case upper lower uppercase lowercase capitalize",
    }.items()
}


@dataclass(frozen=True)
class Contest:
    """`numbers` and `names` describe each member of each group, in order, and `sizes` count them.

    `cases` describes the distinct results for the sample's lines, and `lines` has the line of each.
    `choices[g]` lists the cases that group g makes, and `changes[g]` which of those lines it changes.
    """

    numbers: Table
    names: list[tuple[str, ...]]
    sizes: list[int]
    cases: Table
    lines: Array
    choices: Array
    changes: Array

    def table(self, line_model: Forest) -> Table:
        """With the line model's verdicts, and a column for each name."""
        places: dict[str, int] = {}
        marked = [[places.setdefault(name, len(places)) for name in names] for names in self.names]
        flags = np.zeros((len(marked), len(places)), np.float32)
        for row, columns in zip(flags, marked, strict=True):
            row[columns] = 1
        table = self.numbers.beside(Table(tuple(places), flags))
        if not len(self.lines):
            return table
        by_group = verdicts(line_model(self.cases), self.lines, self.choices, self.changes)
        return table.beside(by_group.take(_owners(self.sizes)))


def evidence_for(problem: Problem, instruction: str) -> Evidence | None:
    pairs = tuple(line_pairs(problem.examples))
    if all(before == after for before, after in pairs):
        return None
    return Evidence(pairs, problem.sample, problem.hints, instruction, problem.mentions, problem.present)


def contest(groups: Sequence[Group], problem: Problem, understanding: Understanding) -> Contest:
    evidence = evidence_for(problem, understanding.text)
    unseen = unseen_in(problem)
    cases: dict[Case, int] = {}
    choices = np.array(
        [[cases.setdefault((i, g.results[i]), len(cases)) for i in unseen] for g in groups], int
    )
    changes = np.array([[group.results[i] != problem.sample[i] for i in unseen] for group in groups], bool)
    wording, peculiar = Wording(understanding), peculiar_words(problem, unseen)
    cheapest = _cheapest_by_kind(groups)
    overall = {
        "a plan fits": PLAN in cheapest,
        "a partial plan fits": PARTIAL_PLAN in cheapest,
        "a recipe fits": 9 - cheapest.get(RECIPE, 9),
        "cheapest cost": cheapest.get("any", 0),
        "instruction's words": len(understanding.words),
        "instruction is understood": any(not plan.unexplained for plan in understanding.plans),
        "examples": len(problem.examples),
        "unseen lines": len(unseen),
        "context is long": len(problem.context) > 2500,
        "syntax is known": problem.syntax != "unknown",
        **{f"says {kind}": not words.isdisjoint(understanding.words) for kind, words in _CUES.items()},
    }
    own, names = [], []
    for member in (member for group in groups for member in group.members):
        nodes = member.program.walk()
        traits, facts = [trait for node in nodes for trait in node.traits()], facts_in(nodes)
        own.append(
            {**_prices(member, cheapest), **wording.fit(facts, traits), **build_of(nodes, facts, peculiar)}
        )
        names.append((f"family {member.family}", f"kind {kind_of(member)}", *member.features, *traits))
    sizes = [len(group.members) for group in groups]
    shared = Table.of([{**overall, **_support(group, cheapest)} for group in groups])
    shared = shared.beside(
        effects(groups, problem, unseen, choices, changes),
        heed(groups, problem, understanding.further, unseen, changes),
    )
    described = list(cases) if evidence else []
    table = evidence.table(problem.sample, described) if evidence and described else Table.of([])
    lines = np.array([index for index, _ in described], int)
    return Contest(
        shared.take(_owners(sizes)).beside(Table.of(own)), names, sizes, table, lines, choices, changes
    )


def unseen_in(problem: Problem) -> list[int]:
    """The indices of the sample's lines that are in no example."""
    shown = {line for example in problem.examples for line in example.before}
    return [index for index, line in enumerate(problem.sample) if line not in shown]


def kind_of(candidate: Candidate) -> str:
    return candidate.family if candidate.family in _KINDS else candidate.family.partition(" ")[0]


def _owners(sizes: Sequence[int]) -> Array:
    return np.repeat(np.arange(len(sizes)), sizes)


def _cheapest_by_kind(groups: Sequence[Group]) -> dict[str, float]:
    """Costs are comparable only within a kind. `any` stands for all that come from the examples."""
    cheapest: dict[str, float] = {}
    for member in (member for group in groups for member in group.members):
        kind = kind_of(member)
        for key in (kind, PLAN if PLAN in kind else "any"):
            cheapest[key] = min(cheapest.get(key, math.inf), member.cost)
    return cheapest


def _support(group: Group, cheapest: dict[str, float]) -> Numbers:
    """How strongly each kind of search arrives at this group."""
    kinds = list(map(kind_of, group.members))
    nearness: Counter[str] = Counter()
    for kind, member in zip(kinds[::-1], group.members[::-1], strict=True):
        nearness[kind] = round(100 / (1 + member.cost - cheapest[kind]))
    return {
        **{f"support from {kind}": nearness[kind] for kind in _KINDS},
        "support in all": nearness.total(),
        "kinds that agree": len(nearness),
        "recipes that agree": kinds.count(RECIPE),
        "members": len(kinds),
    }


def _prices(candidate: Candidate, cheapest: dict[str, float]) -> Numbers:
    kind = kind_of(candidate)
    return {
        "cost": candidate.cost,
        "cost above its kind's least": candidate.cost - cheapest[kind],
        "cost above the least": 0 if PLAN in kind else candidate.cost - cheapest["any"],
        "steps": len(candidate.program.steps),
    }
