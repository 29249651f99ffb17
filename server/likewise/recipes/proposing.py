"""The recipes that reproduce the examples, as candidates."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np

from likewise.errors import LimitError
from likewise.language.facts import facts_of
from likewise.language.lines import lines_of
from likewise.language.node import Step
from likewise.language.program import Program
from likewise.recipes import terms
from likewise.recipes.index import shipped_index
from likewise.recipes.opening import Draft, draft_of, fillings
from likewise.synthesis.problem import Candidate, Example, Problem

FAMILY = "recipe"
_TRIED = 20
_CONTEXT_READ = 100_000
_LONGEST_EXAMPLE = 2000


def recipe_candidates(problem: Problem, instruction: str, own: Mapping[str, Program]) -> list[Candidate]:
    """`own` are the user's rules, which compete as if they were in the book."""
    changed = [example for example in problem.examples if example.before != example.after]
    if not changed or sum(map(len, changed[0].before + changed[0].after)) > _LONGEST_EXAMPLE:
        return []
    index, found = shipped_index(), list[Candidate]()
    drafts = [(name, Draft(program, {}), 1.0, 1.0) for name, program in own.items()]
    for number, likeness, asked in shortlist(changed[0], instruction)[:_TRIED]:
        name, rule, _ = index.entry(number)
        drafts.append((name, draft_of(rule), likeness, asked))
    for name, draft, likeness, asked in drafts:
        with suppress(LimitError):
            for program, use in _uses(draft, changed, problem, instruction):
                features = _features(draft, program, use, likeness, asked if instruction else -1)
                cost = 3 - likeness - 2 * asked + 0.3 * len(draft.kinds)
                found.append(Candidate(program, cost, FAMILY, features, name))
    return found


def shortlist(example: Example, instruction: str) -> list[tuple[int, float, float]]:
    """The numbers of the recipes that may fit, likeliest first, and how near their rows and words are."""
    index = shipped_index()
    before, after = "\n".join(example.before), "\n".join(example.after)
    held = {*terms.held("<", before), *terms.held(">", after), "kept" if example.after else "gone"}
    is_possible = index.needs.scores({"", *held}) == 0
    likeness, specific = np.zeros((2, len(index.recipes)))
    owners = index.looks.owners[is_possible]
    np.maximum.at(likeness, owners, index.looks.scores(terms.looks(before, after))[is_possible] + 1e-3)
    np.maximum.at(specific, owners, -index.needs.scores({""})[is_possible])
    asked = index.fits(instruction)
    numbers = np.flatnonzero(likeness)
    merits = (likeness + asked + 0.25 * np.log1p(specific))[numbers]
    return [(n, likeness[n], asked[n]) for n in numbers[np.argsort(-merits, kind="stable")].tolist()]


def _uses(
    draft: Draft, changed: Sequence[Example], problem: Problem, instruction: str
) -> Iterator[tuple[Program, str]]:
    """The steps that the examples exercise; those and the named ones; and all that have work to do."""
    for filled in fillings(draft, changed[0]):
        steps = filled.in_syntax(problem.syntax).steps
        shown, made = working(steps, changed[0].before)
        if made != changed[0].after:
            continue
        for example in changed[1:]:
            shown |= working(steps, example.before)[0]
        uses = {frozenset(shown): "whole"}
        if len(shown) < len(steps):
            lines = lines_of(problem.context[:_CONTEXT_READ])
            others = (working(steps, lines)[0] if lines else set(range(len(steps)))) - shown
            named = {number for number in others if _is_named(steps[number], steps[min(shown)], instruction)}
            uses = {frozenset(shown | named): "named", frozenset(shown): "shown"} if others else {}
            uses[frozenset(shown | others)] = "siblings named" if named else "siblings" if others else "whole"
        for numbers, use in uses.items():
            yield Program(tuple(steps[number] for number in sorted(numbers))), use
        return


def working(steps: Sequence[Step], lines: Sequence[str]) -> tuple[set[int], tuple[str, ...]]:
    """The numbers of the steps that change these lines in turn, and the result."""
    working, made = set(), tuple(lines)
    for number, step in enumerate(steps):
        lines, made = made, tuple(Program((step,)).output(made))
        if made != lines:
            working.add(number)
    return working, made


def _is_named(step: Step, shown: Step, instruction: str) -> bool:
    own, shared = (set(terms.meaning(" ".join(facts_of(each)[:2]))) for each in (step, shown))
    return not (own - shared).isdisjoint(terms.meaning(instruction))


def _features(draft: Draft, program: Program, use: str, likeness: float, asked: float) -> tuple[str, ...]:
    """`asked` is negative with no instruction."""
    known, facts = facts_of(draft.program), facts_of(program)
    fixed = min(len(terms.meaning(known.sought + " " + known.written)), 3)
    supplied = len(facts.written) - len(known.written) if draft.kinds else 0
    wording = "none" if asked < 0 else min(int(asked**0.5 * 5), 4)
    return (
        f"@recipe {use}",
        f"recipe {use} asked {wording}",
        f"recipe asked {wording} like {int(likeness * 3.99)}",
        f"recipe open {min(len(draft.kinds), 3)} words {fixed}",
        f"recipe open {bool(draft.kinds):d} asked {wording}",
        f"recipe supplied {min(max(supplied, 0).bit_length(), 5)}",
    )
