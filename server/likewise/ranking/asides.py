"""Tells a clause that says again what a plan does from one that would change it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from likewise.errors import LimitError, NotUnderstoodError
from likewise.instruction.understanding import Understanding, sole_plan
from likewise.language import engine
from likewise.language.program import Program
from likewise.ranking.models import Sparse
from likewise.ranking.roles import mentions_of

_BREAK = re.compile(
    r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`)(?!\w)|(?P<cut>(?<=\S)(?:[,;:.!]|\)[,.;]?) +| +(?:[-–—]+ +|\()"""
    r"| +(?=(?i:but|even|including|without|while|so|since|because|no matter|regardless|whatever|wherever"
    r"|and (?:leave|keep|do|don't|nothing))\b))"
)
_MOST_CLAUSES = 5
_CHECKED_LINES = 200


class Aside(NamedTuple):
    """`program` is what the rest of the instruction asks for."""

    text: str
    program: Program
    features: tuple[str, ...]


def asides_in(
    instruction: str, read: Callable[[str], Understanding], lines: Sequence[str]
) -> Iterator[Aside]:
    """The clauses without which the instruction is understood in full. An order is never one of them."""
    cuts = [found.span() for found in _BREAK.finditer(instruction) if found["cut"]][: _MOST_CLAUSES - 1]
    edges = [(0, 0), *cuts, (len(instruction),) * 2]
    clauses = [instruction[start:end].strip(" ()") for (_, start), (end, _) in pairwise(edges)]
    numbers, lines = tuple(range(len(clauses))), lines[:_CHECKED_LINES]
    choices = (held for n in numbers for held in (numbers[:n], numbers[:n] + numbers[n + 1 :], (n,)))
    for held in dict.fromkeys(held for held in choices if 0 < len(held) < len(clauses)):
        rest = ", ".join(clauses[number] for number in held)
        left_out = [clause for number, clause in enumerate(clauses) if number not in held]
        with suppress(NotUnderstoodError, LimitError):
            understood, asides = read(rest), list(map(read, left_out))
            if any(aside.is_order for aside in asides):
                continue
            program = sole_plan(understood)
            plan = next(plan for plan in understood.plans if plan.program is program)
            features = [
                f"cost {min(int(plan.cost * 2), 4)}",
                f"without {min(len(left_out), 3)} first {0 in held:d}",
                f"idle {program.output(lines) == list(lines):d}",
                *(f"action {action}" for action in plan.actions),
                *(name for aside in asides for name in _described(aside, understood, program, lines)),
            ]
            yield Aside(", ".join(left_out), program, tuple(dict.fromkeys(["aside", *features])))


def _described(
    aside: Understanding, rest: Understanding, program: Program, lines: Sequence[str]
) -> Iterator[str]:
    """Its words, and each of them beside what the plan does to the things that it names."""
    words = ["SAME" if word in rest.words and len(word) > 3 else word for word in aside.words]
    yield from (f"word {word}" for word in words)
    yield from (f"words {first} {second}" for first, second in pairwise(["^", *words, "$"]))
    yield f"length {min(len(words) // 2, 5)}"
    made = program.output(lines)
    if any(not plan.unexplained and plan.program.output(made) != made for plan in aside.plans[:1]):
        yield "has work to do"
    for check in dict.fromkeys(_checks(aside, program, lines)):
        yield check
        yield from (f"{check} | {word}" for word in words)


def _checks(aside: Understanding, program: Program, lines: Sequence[str]) -> Iterator[str]:
    results = program.results(lines)
    before, after = "\n".join(lines), "\n".join(program.output(lines))

    def fate(picked: Sequence[bool]) -> str:
        changed = {
            result != line for line, result, wanted in zip(lines, results, picked, strict=True) if wanted
        }
        return (
            "mixed"
            if len(changed) > 1
            else "absent"
            if not changed
            else "changed"
            if True in changed
            else "left"
        )

    def trend(old: int, new: int) -> str:
        return (
            "absent"
            if not old + new
            else "same"
            if old == new
            else "more"
            if new > old
            else "fewer"
            if new
            else "gone"
        )

    for mention in mentions_of(aside, (), lines, Sparse({})):
        if mention.spellings:
            yield f"lines with word {fate(list(map(mention.is_in, lines)))}"
            yield f"word {trend(*(sum(map(text.count, mention.spellings)) for text in (before, after)))}"
    for literal in aside.hints.literals[:3]:
        yield f"literal {trend(before.count(literal), after.count(literal))}"
    for target in aside.hints.targets[:2]:
        yield f"target {trend(*(len(engine.find_all(target.source, text)) for text in (before, after)))}"
    for condition in aside.hints.conditions[:1]:
        yield f"lines {fate(condition.select(lines))}"
