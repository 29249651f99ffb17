"""Programs that work across lines: they reorder, join or insert them, go by place, or carry state."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from likewise.language.conditions import negate
from likewise.language.lines import BOM
from likewise.language.program import Program
from likewise.language.repeats import Dedupe
from likewise.language.scopes import Only
from likewise.language.steps import Keep
from likewise.synthesis.lists import composing, counting, filling, growing
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.composing import Solver
from likewise.synthesis.lists.joining import joins
from likewise.synthesis.lists.picking import ASKED_PLACE, NOT_BLANK, Picked, by_place
from likewise.synthesis.lists.readings import MOST_READINGS, Lists, Reading, cheapest
from likewise.synthesis.lists.scenes import Scene, block_scene, placed_scene
from likewise.synthesis.problem import Candidate, Example, Hints, Problem
from likewise.synthesis.tables.proposing import table_candidates

_MOST_SOLVES = 3
_PAIRS_SOLVED = 4
_OTHER_LINES = 20
_LONGEST_BLOCK = 2000
_CONVINCING = 1.0
"""A reading as cheap as this makes the slower, composed ones needless."""


def block_candidates(problem: Problem, solve: Callable[[Problem], list[Candidate]]) -> list[Candidate]:
    """`solve` is the line-wise search. The candidates still have to be checked against all the examples."""
    return [*_across_lines(problem, solve), *table_candidates(problem, solve)]


def _across_lines(problem: Problem, solve: Callable[[Problem], list[Candidate]]) -> list[Candidate]:
    examples = sorted(problem.examples, key=lambda example: example.before == example.after)
    if not examples or examples[0].before == examples[0].after or not all(before for before, _ in examples):
        return []
    solver = _solver(problem, solve)
    if all(len(before) == 1 for before, _ in examples):
        readings = list(_of_single_lines(problem, examples[0], solver))
    else:
        examples.sort(key=lambda example: (example.before == example.after, len(example.before) == 1))
        too_long = len(examples[0].before) > _LONGEST_BLOCK
        readings = [] if too_long else _of_blocks(Lists(tuple(examples), problem.hints), solver)
    if len(examples[0].after) > len(examples[0].before) and _indents_vary(problem):
        readings += composing.indented_edits(examples, problem.sample, solver)
    return [
        Candidate(Program(steps), cost, f"block {family}", features)
        for steps, cost, family, features in cheapest(readings)[:MOST_READINGS]
    ]


def _indents_vary(problem: Problem) -> bool:
    """They may, where nothing is known of the text."""
    indents = {len(line) - len(line.lstrip()) for line in problem.sample if line.strip()}
    return len(indents) > 1 or not problem.context


def _of_blocks(lists: Lists, solve: Solver) -> list[Reading]:
    before, after = lists.examples[0]
    found = [*arrangements(lists), *growing.regroupings(lists)]
    if set(after) <= set(before) and len(after) < len(before):
        return found
    if len(after) > len(before):
        found += [*growing.insertions(lists), *growing.keyed_spreads(lists)]
    elif len(after) < len(before):
        found += [*joins(lists), *counting.tallies(lists)]
    else:
        found += lists.fitting(_stateful(block_scene(lists.examples[0]), lists))
    found += growing.spreads(lists)
    if any(reading.cost <= _CONVINCING and reading.family not in ("align", "spread") for reading in found):
        return found
    return found + lists.fitting(_composed(lists, solve))


def _stateful(scene: Scene, lists: Lists) -> list[Reading]:
    return [*counting.numberings(scene, lists.hints), *filling.fills(scene), *filling.alignments(scene)]


def _composed(lists: Lists, solve: Solver) -> Iterator[Reading]:
    before, after = lists.examples[0]
    if len(after) > len(before):
        yield from composing.framed_edits(lists, solve)
    elif len(after) < len(before):
        if len(after) == 1:
            yield from composing.edited_then_joined(lists, solve)
        yield from composing.arranged_edits(lists, solve)
        yield from composing.joined_then_edited(lists, solve)
    elif sorted(before) != sorted(after):
        scene = block_scene(lists.examples[0])
        yield from composing.counted_edits(scene, solve)
        if len(scene.changes()) < len(before):
            yield from composing.placed_edits(scene, lists.hints, solve)
        else:
            yield from composing.edits_but_for_an_end(lists, solve)
        yield from composing.arranged_edits(lists, solve)


def _of_single_lines(problem: Problem, changed: Example, solve: Solver) -> Iterator[Reading]:
    """Readings that depend on where the examples stand in the context."""
    lists = Lists((changed,), problem.hints)
    (before,), after = changed
    if len(after) > 1:
        yield from growing.keyed_spreads(lists)
    if after and _has_unedited_header(problem, before):
        yield from composing.edits_below_header(problem.examples, problem.sample, solve)
    by_position = any(not condition.local for condition in problem.hints.conditions)
    new = "\n".join(after)
    stateful = (
        counting.adds_a_count(before, new) or filling.may_fill(before, new) or filling.may_align(before, new)
    )
    if after and not (stateful or by_position or len(problem.examples) > 1):
        return
    scene = placed_scene(problem.examples, problem.context)
    if not after:
        yield from _deletions(scene, before, problem)
        return
    found = _stateful(scene, lists)
    yield from found
    if scene.from_top and not found:
        yield from composing.counted_edits(scene, solve)
    if scene.from_top and scene.changes() and (_alternates(scene) or _is_asked_for(scene, problem.hints)):
        yield from composing.placed_edits(scene, problem.hints, solve)


def _has_unedited_header(problem: Problem, row: str) -> bool:
    """Whether the context starts with a line of names, one for each field of the example's row."""
    header = problem.sample[0] if problem.sample else ""
    if any(map(str.isdigit, header)) or any(before == (header,) for before, _ in problem.examples):
        return False
    at_top = problem.context.startswith((header, BOM + header))
    return at_top and any(0 < header.count(mark) <= row.count(mark) for mark in ",;\t|")


def _is_asked_for(scene: Scene, hints: Hints) -> bool:
    """Whether the instruction picks lines by place, and the edited ones are among them."""
    picks = (condition.select(scene.lines) for condition in hints.conditions[:3] if not condition.local)
    return any(not all(picked) and all(picked[at] for at, _, _ in scene.changes()) for picked in picks)


def _alternates(scene: Scene) -> bool:
    """Whether three or more edited lines stand evenly apart, with others between them."""
    places = [place for place, _, _ in scene.changes()]
    gaps = {later - earlier for earlier, later in pairwise(places)}
    return len(places) > 2 and len(gaps) == 1 and gaps != {1}


def _deletions(scene: Scene, deleted: str, problem: Problem) -> Iterator[Reading]:
    if scene.lines.count(deleted) > 1 and deleted.strip():
        yield Reading((Only(NOT_BLANK, (Dedupe(),)),), 0.8, "dedupe")
        yield Reading((Dedupe(keep="last"),), 1.5, "dedupe")
    if scene.from_top and scene.lines:
        wanted = [scene.known[at] is None if at in scene.known else None for at in range(len(scene.lines))]
        for guard in by_place([Picked(scene.lines, wanted)], problem.hints):
            asked = guard.features[0] == ASKED_PLACE
            if asked or wanted.count(True) > 2:  # Any two places fit some pattern.
                features = ("@take by place", *guard.features)
                yield Reading((Keep(negate(guard.condition)),), guard.cost + (not asked), "take", features)


def _solver(problem: Problem, solve: Callable[[Problem], list[Candidate]]) -> Solver:
    """The line-wise search, on a few pairs and a few times."""
    answers: dict[tuple[tuple[str, str], ...], list[Reading]] = {}

    def readings(pairs: Sequence[tuple[str, str]], others: Sequence[str] = ()) -> list[Reading]:
        few = tuple(sorted(dict.fromkeys(pairs), key=lambda pair: pair[0] == pair[1])[:_PAIRS_SOLVED])
        if few and few not in answers and len(answers) < _MOST_SOLVES:
            examples = tuple(Example((before,), tuple(after.split("\n"))) for before, after in few)
            sample = tuple(others[:_OTHER_LINES]) or tuple(before for before, _ in pairs[:_OTHER_LINES])
            found = solve(replace(problem, examples=examples, sample=sample))
            answers[few] = cheapest(Reading(c.program.steps, c.cost, c.family, c.features) for c in found)
        return answers.get(few, [])

    return readings
