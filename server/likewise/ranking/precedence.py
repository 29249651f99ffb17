"""What holds by construction, whatever the weights say: each function may put another group first."""

import re
from collections.abc import Callable, Iterable, Sequence

from likewise.instruction.understanding import Understanding
from likewise.language.program import Program
from likewise.language.steps import Each, Keep
from likewise.ranking.features import PLAN, kind_of, unseen_in
from likewise.ranking.reranker import Standing, promoted
from likewise.synthesis.amendments import unshown_steps
from likewise.synthesis.corrections import EXCEPTION, SIBLING
from likewise.synthesis.problem import Problem

_WORD = re.compile(r"\w+")
_CREDIBLE = 0.2
"""A general rule needs this share of a patched one's probability to take its place."""


def in_precedence(ranked: list[Standing], problem: Problem, understanding: Understanding) -> list[Standing]:
    for law in (_ignores_padding, _loses_no_word, _does_the_list_step, _drops_the_named_lines, _is_general):
        test = law(ranked[0], problem, understanding)
        if test and not test(ranked[0]):
            ranked = promoted(ranked, next((rank for rank, each in enumerate(ranked) if test(each)), 0))
    return ranked


Test = Callable[[Standing], bool]


def _ignores_padding(leader: Standing, problem: Problem, _: Understanding) -> Test | None:
    """Trailing spaces that no example has don't change what happens to a line. Tables see to their own."""
    if any(kind_of(member) == "table" for _, member in leader.members):
        return None
    bare = [line.rstrip(" ") for line in problem.sample]
    shown = (line for example in problem.examples for lines in example for line in lines)
    if bare == list(problem.sample) or any(line.endswith(" ") for line in shown):
        return None

    def test(standing: Standing) -> bool:
        padded, plain = (standing.program.results(lines) for lines in (problem.sample, bare))
        return all((a or "").rstrip(" ") == (b or "").rstrip(" ") for a, b in zip(padded, plain, strict=True))

    return test


def _loses_no_word(_: Standing, problem: Problem, __: Understanding) -> Test | None:
    """An example that only drops a repeat, as `x = x + 1` to `x += 1` does, is about lines with a repeat."""
    old, new = (_WORD.findall(" ".join(lines)) for lines in problem.examples[0])
    if len(problem.examples) > 1 or set(old) != set(new) or len(new) >= len(old):
        return None

    def test(standing: Standing) -> bool:
        results = zip(problem.sample, standing.program.results(problem.sample), strict=True)
        return all(set(_WORD.findall(line)) <= set(_WORD.findall(made or "")) for line, made in results)

    return test


def _does_the_list_step(_: Standing, __: Problem, understanding: Understanding) -> Test | None:
    """If the whole instruction asks to number or to sort, an example only settles the details."""
    plans = [plan.program for plan in understanding.plans[:1] if not plan.unexplained]
    asked = {type(step) for plan in plans for step in plan.steps if not step.movable} - {Each, Keep}
    return (lambda standing: _has_all(standing, asked)) if asked else None


def _has_all(standing: Standing, kinds: Iterable[type]) -> bool:
    return any({type(node) for node in each.program.walk()}.issuperset(kinds) for _, each in standing.members)


def _drops_the_named_lines(leader: Standing, problem: Problem, understanding: Understanding) -> Test | None:
    """A later clause that is understood to delete lines is followed."""
    steps = [step for step in unshown_steps(understanding.further[:1], problem) if isinstance(step, Keep)]
    if not steps or not all(after for _, after in problem.examples):
        return None
    wanted = Program(tuple(steps)).output(leader.program.output(problem.scene))
    return lambda standing: standing.program.output(problem.scene) == wanted


def _is_general(leader: Standing, problem: Problem, _: Understanding) -> Test | None:
    """A correction first widens or narrows the rule. A further step or an exception comes after that."""
    if not _is_patched(leader):
        return None
    patched = leader.program.results(problem.sample)
    last = problem.examples[-1]

    def test(standing: Standing) -> bool:
        if _is_patched(standing):
            return False
        if not standing.program.movable:
            return kind_of(standing.members[0][1]) in ("block", PLAN) and last.before != last.after
        made = standing.program.results(problem.sample)
        if 2 * _edits(made, problem) < _edits(patched, problem):
            return False
        wide, narrow = (made, patched) if last.before != last.after else (patched, made)
        return standing.probability >= _CREDIBLE * leader.probability and _extends(
            wide, narrow, problem.sample
        )

    return test


def _is_patched(standing: Standing) -> bool:
    families = {member.family for _, member in standing.members}
    return EXCEPTION in families or families == {SIBLING}


def _extends(wide: Sequence[str | None], narrow: Sequence[str | None], lines: Sequence[str]) -> bool:
    return all(less in (more, line) for more, less, line in zip(wide, narrow, lines, strict=True))


def _edits(results: Sequence[str | None], problem: Problem) -> int:
    return sum(results[index] != problem.sample[index] for index in unseen_in(problem))
