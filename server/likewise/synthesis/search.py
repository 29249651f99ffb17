"""From a problem to the candidate programs that the examples suggest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from likewise.language.conditions import negate
from likewise.language.edits import chain
from likewise.language.facts import facts_of
from likewise.language.lexer import CLOSERS, bracket_excess
from likewise.language.program import Program, each_line
from likewise.language.steps import Each, Keep
from likewise.synthesis.alignment import Pair, line_pairs, with_breaks
from likewise.synthesis.blocks import block_candidates
from likewise.synthesis.branches import branches
from likewise.synthesis.costs import Scorer, cost_of
from likewise.synthesis.dag import whole_line_features, whole_line_rules
from likewise.synthesis.guarding import guarded
from likewise.synthesis.guards import separating
from likewise.synthesis.inline import inline_rules
from likewise.synthesis.line import Line
from likewise.synthesis.natural.search import Search
from likewise.synthesis.problem import Candidate, Problem
from likewise.synthesis.renames import rename_rules
from likewise.synthesis.task import BREAK, Rule, Task

_WORTH_TRYING = 0.1
_FAR_FETCHED = 10.0
_PART_EFFORT = 0.5


def candidates(
    problem: Problem, instruction: str, score: Scorer, effort: float, recipes: Sequence[Candidate]
) -> list[Candidate]:
    """They still have to be checked against the examples. `effort` scales every beam.

    The `recipes` are among them, also with tests of the line.
    """

    def solve(part: Problem) -> list[Candidate]:
        """For a part of the problem, such as one column. Several steps come as one edit."""
        found = line_candidates(replace(part, scene=part.sample), instruction, score, _PART_EFFORT * effort)
        return list(map(_as_one_step, found))

    composed = [
        c._replace(program=c.program.in_syntax(problem.syntax)) for c in block_candidates(problem, solve)
    ]
    return [*line_candidates(problem, instruction, score, effort, recipes), *composed]


def _as_one_step(candidate: Candidate) -> Candidate:
    edits = [step.edit for step in candidate.program.steps if isinstance(step, Each) and not step.when]
    if 1 < len(edits) == len(candidate.program.steps):
        return candidate._replace(program=each_line(chain(*edits)))
    return candidate


def template_search(problem: Problem, instruction: str, score: Scorer, effort: float) -> Search:
    def posed(problem: Problem, before: str, after: str) -> Task:
        spared = tuple(line for old, new in problem.examples if old == new for line in old)
        others = tuple(line for line in problem.sample if line != before and line not in spared)
        return Task(
            ((before, after),), others, problem.context, problem.hints, instruction, score, effort, spared
        )

    return Search(problem, posed, effort)


def line_candidates(
    problem: Problem, instruction: str, score: Scorer, effort: float = 1.0, recipes: Sequence[Candidate] = ()
) -> list[Candidate]:
    """Programs that treat each line, or each match of a template, by itself."""
    search = template_search(problem, instruction, score, effort)
    natural = [*search.candidates(), *search.after_hints(), *recipes]
    pairs = line_pairs(problem.examples)
    if not pairs:
        return natural
    return [
        *natural,
        *_by_line(
            problem, pairs, natural, replace(task_for(problem, pairs, instruction, score), effort=effort)
        ),
    ]


def _by_line(
    problem: Problem, pairs: Sequence[Pair], natural: Sequence[Candidate], task: Task
) -> list[Candidate]:
    instruction = task.instruction
    deleted = [before for before, after in pairs if after is None]
    kept = [before for before, after in pairs if after is not None]
    if not task.pairs:
        if not deleted:
            return [Candidate(Program(()), 0, "nothing")]
        guards = separating(
            deleted, kept, Line(deleted[0], task.hints, instruction), task.others, role="drop"
        )
        return [
            Candidate(Program((Keep(negate(g.condition)),)), g.cost, "filter", g.features) for g in guards
        ]
    rules = rules_for(task)
    if all(rule.cost > _FAR_FETCHED for rule in rules) and all(
        found.family == "steps" or found.cost > _FAR_FETCHED for found in natural
    ):
        rules = sorted([*rules, *branches(task, rules_for)], key=lambda rule: rule.cost)
    found = [*(Candidate(each_line(rule.edit), *rule[1:]) for rule in rules)]
    rules += [
        Rule(step.edit, *candidate[1:])
        for candidate in natural
        if isinstance(step := candidate.program.steps[0], Each)
        and len(candidate.program.steps) == 1
        and not step.when
    ]
    found += guarded(task, sorted(rules, key=lambda rule: rule.cost))
    if any(BREAK in after for _, after in task.pairs):
        found = [candidate._replace(program=with_breaks(candidate.program)) for candidate in found]
    found = [
        c._replace(program=c.program.in_syntax(problem.syntax)) if c.family == "rename" else c for c in found
    ]
    if not deleted:
        return found
    guards = separating(deleted, kept, task.line, task.others, role="drop")
    return [
        Candidate(
            Program((Keep(negate(g.condition)), *c.program.steps)),
            c.cost + g.cost,
            c.family,
            c.features + g.features,
        )
        for c in sorted([*natural, *found], key=lambda candidate: candidate.cost)[:10]
        for g in guards[:8]
    ] + found


def task_for(
    problem: Problem, pairs: Sequence[tuple[str, str | None]], instruction: str, score: Scorer
) -> Task:
    changed = [
        (before, after.replace("\n", BREAK))
        for before, after in pairs
        if after is not None and after != before
    ]
    known = {before for before, _ in pairs}
    others = tuple(line for line in dict.fromkeys(problem.sample) if line not in known)
    spared = tuple(before for before, after in pairs if after == before)
    changed.sort(key=lambda pair: not pair[0] or not pair[1])
    return Task(tuple(changed), others, problem.context, problem.hints, instruction, score, spared=spared)


def rules_for(task: Task) -> list[Rule]:
    """Edits that reproduce all the changed examples, cheapest first."""
    rules = [
        *rename_rules(task),
        *inline_rules(task),
        *_hinted(task),
    ]
    chance = math.exp(-cost_of(task.score(whole_line_features(task), 0)))
    if chance > _WORTH_TRYING or not rules:
        rules += [rule for rule in whole_line_rules(task) if not _cuts_brackets(rule, task)]
    return sorted(rules, key=lambda rule: rule.cost)


def _cuts_brackets(rule: Rule, task: Task) -> bool:
    """Whether it writes, as a constant, one half of a pair of brackets that the example merely keeps."""
    written, before = facts_of(rule.edit).written, task.line.text
    pairs = zip(bracket_excess(written), CLOSERS, strict=True)
    return any(excess and before.count(closer) == task.after.count(closer) for excess, closer in pairs)


def _hinted(task: Task) -> Iterator[Rule]:
    """The instruction's own edits."""
    for edit in task.hints.edits[:6]:
        if all(edit.run(before) == after for before, after in task.pairs):
            yield Rule(edit, 1.0, "hinted", ("hinted edit",))
