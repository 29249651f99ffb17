"""Examples that need different programs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from likewise.language.conditions import Matches
from likewise.language.edits import Branch
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.synthesis.guards import Guard, separating
from likewise.synthesis.task import Rule, Task

_MOST_ARMS = 4


def branches(task: Task, rules_for: Callable[[Task], list[Rule]], most: int = _MOST_ARMS) -> list[Rule]:
    """Where no one rule fits: a rule for the first example and those like it, and another for the rest."""
    if most < 2 or len(task.pairs) < 2:
        return []
    rest_lines = tuple(before for before, _ in task.pairs[1:])
    alone = replace(
        task, pairs=task.pairs[:1], others=rest_lines + task.others, spared=(), effort=min(task.effort, 0.7)
    )
    by_cover: dict[tuple[bool, ...], list[Rule]] = {}
    for rule in rules_for(alone):
        outputs = task.outputs(rule.edit)
        cover = tuple(output == after for output, (_, after) in zip(outputs, task.pairs, strict=False))
        by_cover.setdefault(cover, []).append(rule)
    if not by_cover:
        return []
    cover = min(by_cover, key=lambda cover: by_cover[cover][0].cost - 6 * sum(cover))
    firsts = by_cover[cover][:4]
    if all(cover):
        return firsts
    inside = [before for (before, _), covered in zip(task.pairs, cover, strict=True) if covered]
    rest = replace(task, pairs=tuple(p for p, covered in zip(task.pairs, cover, strict=True) if not covered))
    seconds = (rules_for(rest) or branches(rest, rules_for, most - 1))[:3]
    outside = [before for before, _ in rest.pairs]
    guards = separating(inside, outside, task.line, role="branch")[:4]
    return sorted(
        (
            Rule(
                Branch(guard.condition, first.edit, second.edit),
                first.cost + second.cost + guard.cost,
                "branch",
                first.features + second.features + guard.features,
            )
            for first in firsts
            for guard in [*_own_pattern(first.edit, outside), *guards]
            for second in seconds
        ),
        key=lambda rule: rule.cost,
    )


def _own_pattern(edit: Edit, outside: Sequence[str]) -> Iterator[Guard]:
    if isinstance(edit, Rewrite):
        condition: Condition = Matches(Pattern(edit.pattern.source), "fits the first pattern")
        if not any(condition.select(outside)):
            yield Guard(condition, 0.5, ("branch pattern",))
