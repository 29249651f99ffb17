"""Edits of part of a line: a best-first search over each template's fillings, and chains of them."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.language import engine
from likewise.language.edits import chain
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.synthesis.task import Rule, Task
from likewise.synthesis.templates import Filling, Template, templates

TIGHTENED = "local tightened"
_LEADERS = 3
_TEMPLATE_MARGIN = 2.5
_DEAREST_TEMPLATE = 3.5


class Outcome(NamedTuple):
    """What a filling does. It `advances` if it spoils no example and does its window's part of the first."""

    outputs: list[str]
    wrong: int
    touched: int
    distance: float
    advances: bool
    changed: int


class Trial(NamedTuple):
    cost: float
    template: Template
    filling: Filling
    outcome: Outcome

    def rule(self) -> Rule:
        template = self.template
        path = template.paths[self.filling[0]][1]
        parts = [template.features, *(arc.features for arc in path)]
        parts += [option.features for option in template.options(self.filling)]
        features = tuple(name for part in parts for name in part)
        return Rule(template.rewrite(self.filling), self.cost, f"local {template.action}", features)


def local_rules(task: Task, steps: int = 3) -> list[Rule]:
    """Rules of up to this many steps that reproduce the changed examples."""
    best: dict[tuple[str, ...], Trial] = {}
    candidates = templates(task)
    solved = 0
    for template in candidates[: task.beam(10)]:
        unlikely = template.cost > min(candidates[0].cost + _TEMPLATE_MARGIN, _DEAREST_TEMPLATE) * task.effort
        if solved >= task.beam(3) or (unlikely and (solved or len(task.pairs) == 1) and best):
            break
        trials = explore(template)
        solved += any(not trial.outcome.wrong for trial in trials)
        for trial in trials:
            key = tuple(trial.outcome.outputs)
            if trial.outcome.advances and (key not in best or trial.cost < best[key].cost):
                best[key] = trial
    ranked = sorted(best.values(), key=lambda trial: trial.cost)
    complete = [trial for trial in ranked if not trial.outcome.wrong][: task.beam(40)]
    rules = [trial.rule() for trial in complete] + list(_tightened(complete[:_LEADERS]))
    begun = [trial for trial in ranked if trial.outcome.wrong]
    if steps > 1 and begun and (not complete or begun[0].cost + 1 < complete[0].cost):
        begun.sort(key=lambda trial: trial.cost + 4 * trial.outcome.distance + 4 * trial.outcome.touched)
        for trial in begun[: 2 if steps == 3 else 1]:
            rules += continuations(task, trial.rule(), trial.outcome.outputs, steps - 1)
    return rules


def _tightened(trials: list[Trial]) -> Iterator[Rule]:
    """Stricter patterns that do the same. They leave odd lines alone, and run faster."""
    for trial in trials:
        filling = trial.template.tightened(trial.filling)
        if filling != trial.filling and Judge(trial.template).trial(filling).outcome == trial.outcome:
            yield Rule(trial.template.rewrite(filling), trial.cost, TIGHTENED, trial.rule().features)


def continuations(task: Task, first: Rule, outputs: list[str], steps: int) -> list[Rule]:
    """Chains that begin with a rule which turns the task's lines into `outputs`."""
    rest = sorted(local_rules(task.after_step(outputs, task.effort * 0.6), steps), key=lambda rule: rule.cost)
    return [
        Rule(chain(first.edit, rule.edit), first.cost + rule.cost, "chain", first.features + rule.features)
        for rule in rest[: task.beam(8)]
    ]


def explore(template: Template, breadth: float = 1.0) -> list[Trial]:
    """Changes one slot at a time, starting from the likeliest filling and then from its best neighbours."""
    task, judge = template.task, Judge(template)
    widths = [len(template.paths), *map(len, template.slots)]
    start = (0,) * len(widths)
    trials = {start: judge.trial(start)}
    frontier: list[tuple[float, Filling]] = [(0.0, start)]
    expanded: set[int] = set()
    effective = [set(range(min(width, 2))) for width in widths]
    fitting, patience = 0, 3 if len(task.pairs) == 1 else 6
    while frontier and len(expanded) < task.beam(patience * breadth) and fitting < task.beam(2 * breadth):
        _, filling = heapq.heappop(frontier)
        here = trials[filling].outcome
        if id(here) in expanded:
            continue
        expanded.add(id(here))
        choices = effective if fitting else [set(range(width)) for width in widths]
        fitting += here.advances and (template.partial or not here.wrong)
        for slot, neighbour in _neighbours(filling, choices):
            if neighbour not in trials:
                trial = trials[neighbour] = judge.trial(neighbour)
                if trial.outcome is not here:
                    if trial.outcome.advances:
                        effective[slot].add(neighbour[slot])
                    heapq.heappush(frontier, (_priority(trial, len(task.lines)), neighbour))
    return list(trials.values())


def _neighbours(filling: Filling, choices: list[set[int]]) -> Iterator[tuple[int, Filling]]:
    for slot, indices in enumerate(choices):
        for index in sorted(indices):
            yield slot, (*filling[:slot], index, *filling[slot + 1 :])


def _priority(trial: Trial, lines: int) -> float:
    outcome = trial.outcome
    errors = (
        4 * outcome.wrong + 2 * outcome.touched + 8 * (not outcome.advances) + 2 * min(outcome.distance, 3)
    )
    return trial.cost + errors - 3 * outcome.changed / lines


class Judge:
    """Runs a template's fillings. Those that match the same spans share one outcome."""

    def __init__(self, template: Template) -> None:
        self._template, task, window = template, template.task, template.window
        self._outcomes: dict[object, Outcome] = {}
        self._distances = [Indel.distance(before, after) for before, after in task.pairs]
        self._goal = task.after[: window.out_end]

    def trial(self, filling: Filling) -> Trial:
        task = self._template.task
        source, (pieces, plain) = self._template.lower(filling)
        edits = task.mark in plain
        result = engine.attempt(source, plain, task.chunk) or task.chunk
        key = (result, filling[0]) if edits else result
        if key not in self._outcomes:
            if edits and result != task.chunk:
                result = Rewrite(Pattern(source), pieces).run_chunk(task.chunk)
            if result not in self._outcomes:
                self._outcomes[result] = self._outcome(result.split("\n")[:-1])
            self._outcomes[key] = self._outcomes[result]
        return Trial(self._template.cost_of(filling), self._template, filling, self._outcomes[key])

    def _outcome(self, outputs: list[str]) -> Outcome:
        task = self._template.task
        advances = len(outputs) == len(task.lines) and outputs[0].startswith(self._goal)
        advances = advances and outputs[0] != task.line.text
        wrong, distance = 0, 0.0
        for output, (before, after), whole in zip(outputs, task.pairs, self._distances, strict=False):
            if output != after:
                left = Indel.distance(output, after)
                wrong += 1
                distance += left / max(whole, 1)
                advances &= left + Indel.distance(before, output) <= whole + 2 + whole // 4
                advances &= left < whole or output == before
        moved = [output != line for output, line in zip(outputs, task.lines, strict=False)]
        touched = sum(moved[len(task.pairs) : len(task.pairs) + len(task.spared)])
        return Outcome(outputs, wrong, touched, distance / len(task.pairs), advances, sum(moved))
