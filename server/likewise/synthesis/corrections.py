"""Mends the rule that the user has seen: a further step or test for a later example, or else an exception."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from likewise.language.conditions import Matches, Not
from likewise.language.patterns import Pattern, escape
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Substitute
from likewise.language.templates.tree import Template
from likewise.synthesis.guarding import restricted, sparing
from likewise.synthesis.guards import separating
from likewise.synthesis.line import Line
from likewise.synthesis.problem import Candidate, Example, Problem

SIBLING, NARROWED, EXCEPTION = "sibling", "narrowed", "exception"
_SIBLINGS = 14
_GUARDS = 16
Solver = Callable[[Problem], list[Candidate]]


def failed(program: Program, examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if tuple(program.output(example.before)) != example.after]


def mended(problem: Problem, instruction: str, solve: Solver) -> Iterator[Candidate]:
    """`solve` gives a few candidates that differ on the sample, cheapest first."""
    present = problem.present
    if present is None:
        return
    wrong = failed(present, problem.examples) if present.movable else []
    if not wrong:
        yield Candidate(present, 0, NARROWED, ("mended not at all",))
        return
    right = [example for example in problem.examples if example not in wrong]
    if edits := [example for example in wrong if example.before != example.after]:
        base = sparing(present, [line for e in wrong if e not in edits for line in e.before])
        yield from _siblings(problem, base, edits, right, solve)
    else:
        yield from _narrowed(problem, present, wrong, instruction)
    kind = f"mended by exception {bool(edits):d} {min(len(wrong), 2)}"
    yield Candidate(with_exceptions(present, wrong), 3.0 * len(wrong), EXCEPTION, (kind,))


def with_exceptions(program: Program, examples: Sequence[Example]) -> Program:
    """Each example is done by a step of its own, and the rest of the rule keeps off it."""
    steps = [_literally(example) for example in examples if example.before != example.after]
    results = [line for example in examples for line in example.after]
    return Program((*steps, *sparing(program, results).steps))


def _literally(example: Example) -> Each | Keep:
    before, after = ("\n".join(lines) for lines in example)
    indent = before[: len(before) - len(before.lstrip(" \t"))]
    old, new = (text.removeprefix(indent).replace(f"\n{indent}", "\n") for text in (before, after))
    step = Each(Substitute(Template((old,), anchor="line"), (new,) if new else (), on_lines=True))
    if old and (len(example.before) > 1 or not failed(Program((step,)), [example])):
        return step
    whole = Pattern(f"^{escape(before)}$")
    return Each(Rewrite(whole, (after,) if after else ())) if example.after else Keep(Not(Matches(whole)))


def _narrowed(
    problem: Problem, present: Program, spared: Sequence[Example], instruction: str
) -> Iterator[Candidate]:
    edited = [line for before, after in problem.examples if before != after for line in before[:1]]
    lines = [line for example in spared for line in example.before[:1]]
    results = present.results(problem.sample)
    changed = [line for line, result in zip(problem.sample, results, strict=True) if result != line]
    guards = separating(edited, lines, Line(edited[0], problem.hints, instruction), changed)
    for guard in list({guard.others: guard for guard in reversed(guards)}.values())[::-1][:_GUARDS]:
        yield Candidate(restricted(present, guard.condition), guard.cost, NARROWED, guard.features)


def _siblings(
    problem: Problem, present: Program, edits: Sequence[Example], right: Sequence[Example], solve: Solver
) -> Iterator[Candidate]:
    """A step that goes first and takes the new case, or one that goes last and finishes it."""
    alone = replace(problem, present=None)
    kept = [Example(before, before) for before, _ in right]
    later = sparing(present, [line for example in edits for line in example.after])
    for first in solve(replace(alone, examples=(*edits, *kept)))[:_SIBLINGS]:
        program = Program((*first.program.steps, *later.steps))
        yield first._replace(program=program, family=SIBLING, features=(*first.features, "mended first"))
    rest = replace(alone, examples=(*edits, *(example for example in right if example.after))).after(present)
    if all(new.before not in ((), old.before) for new, old in zip(rest.examples, edits, strict=False)):
        for last in solve(rest)[:_SIBLINGS]:
            program = Program((*present.steps, *last.program.steps))
            yield last._replace(program=program, family=SIBLING, features=(*last.features, "mended last"))
