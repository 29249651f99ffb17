"""Turns rules into programs with a guard that spares or drops some lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import and_, ne

from likewise.language.conditions import IN_CODE, Matches, Not, all_of, any_of, negate
from likewise.language.english import quote
from likewise.language.node import Condition, Step
from likewise.language.patterns import Pattern, escape
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.scopes import Only
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute
from likewise.synthesis.differences import hunks
from likewise.synthesis.guards import Guard, separating
from likewise.synthesis.problem import Candidate
from likewise.synthesis.task import BREAK, Rule, Task

_GUARDED_RULES = 6
_GUARDS_PER_RULE = 9
_CLEAR = Rewrite(Pattern("^.+$", "the line"), (), label="empty it")


def guarded(task: Task, rules: Sequence[Rule]) -> Iterator[Candidate]:
    """`rules` come cheapest first; only the leading ones get guards."""
    known: dict[tuple[str, ...], list[Guard]] = {}
    for rank, (outputs, rule) in enumerate(_leading(task, rules).items()):
        moved = tuple(map(ne, outputs, task.lines))
        touched = tuple(line for line, hit in zip(task.spared, moved[len(task.pairs) :], strict=False) if hit)
        if touched not in known:
            known[touched] = _guards(task, touched)
        moved_others = moved[len(task.pairs) + len(task.spared) :]
        seen = set() if touched else {moved_others}
        for guard in known[touched]:
            effect = tuple(map(and_, moved_others, guard.others))
            if effect not in seen and len(seen) <= _GUARDS_PER_RULE:
                seen.add(effect)
                need = f"guard needed {bool(touched):d} examples {min(len(task.pairs), 2)}"
                yield _guarded(
                    rule, guard._replace(features=(*guard.features, need)), Each(rule.edit, guard.condition)
                )
            if "asked" in guard.features[0] and rank < 3 and not task.spared and not all(guard.others):
                dropping = guard._replace(features=(*guard.features, "@drop unasked lines"))
                yield _guarded(rule, dropping, Keep(guard.condition), Each(rule.edit))
        if isinstance(rule.edit, Rewrite | Substitute) and not all(moved) and not task.spared:
            sought = rule.edit.pattern
            fits = (
                Matches(Pattern(sought.source), "fits the pattern")
                if isinstance(sought, Pattern)
                else Fits(sought)
            )
            yield _guarded(rule, Guard(fits, 2.5, ("@drop other lines",)), Keep(fits), Each(rule.edit))
            if rule.family.startswith("line"):
                yield _guarded(rule, Guard(fits, 2.5, ("@empty other lines",)), Each(rule.edit, fits, _CLEAR))


def sparing(program: Program, lines: Sequence[str]) -> Program:
    """The program, kept off these very lines. With no edit to learn from, nothing says more of them."""

    def off(part: Program) -> Program:
        touched = [line for line, result in zip(lines, part.results(lines), strict=True) if result != line]
        tests = [
            Matches(Pattern(f"^{escape(line)}$"), f"is {quote(line)}") for line in dict.fromkeys(touched)
        ]
        return restricted(part, Not(any_of(*tests))) if tests else part

    if not program.movable:
        return off(program)
    return Program(tuple(made for step in program.steps for made in off(Program((step,))).steps))


def restricted(program: Program, condition: Condition) -> Program:
    """The program, on the lines that pass."""
    steps: list[Step] = []
    for step in program.steps:
        match step:
            case Each(edit, when, None) if step.movable or len(program.steps) == 1:
                steps.append(Each(edit, all_of(when, condition) if when else condition))
            case Keep(kept) if step.movable:
                steps.append(Keep(Not(all_of(negate(kept), condition))))
            case _:
                return Program((Only(condition, program.steps),))
    return Program(tuple(steps))


def _leading(task: Task, rules: Sequence[Rule]) -> dict[tuple[str, ...], Rule]:
    """The cheapest few of each family that do different things, by their outputs."""
    leading: dict[tuple[str, ...], Rule] = {}
    counts: Counter[str] = Counter()
    for rule in rules:
        family = rule.family.partition(" ")[0]
        if counts[family] < task.beam(_GUARDED_RULES if family == "template" else _GUARDED_RULES / 2):
            outputs = tuple(task.outputs(rule.edit))
            counts[family] += outputs not in leading
            leading.setdefault(outputs, rule)
    return leading


def _guards(task: Task, touched: Sequence[str]) -> list[Guard]:
    """Those that admit the changed examples and spare the touched ones, cheapest first."""
    befores = [before for before, _ in task.pairs]
    if not touched and not task.others:
        return []
    guards = separating(befores, touched, task.line, task.others, _added(task))
    if touched and all(IN_CODE.select(befores)):
        in_code = IN_CODE.select(task.others)
        for condition, cost, features, others in guards[:3]:
            both = tuple(map(and_, others, in_code))
            guards.append(
                Guard(all_of(condition, IN_CODE), cost + 0.4, (*features, "@guard also in code"), both)
            )
    return sorted(guards, key=lambda guard: guard.cost)


def _guarded(rule: Rule, guard: Guard, *steps: Step) -> Candidate:
    features = (*rule.features, *guard.features, "guarded")
    return Candidate(Program(steps), rule.cost + 0.5 + guard.cost, rule.family, features, rule.name)


def _added(task: Task) -> list[str]:
    before, after = task.pairs[0]
    found = [after[hunk.out_start : hunk.out_end] for hunk in hunks(before, after)[:3]]
    words = [word for text in found for word in re.findall(r"\w{3,}", text)[:1] if word not in before]
    return [text for text in [*found, *words] if len(text) < 40 and BREAK not in text]
