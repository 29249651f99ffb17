"""The candidates that obey the examples, grouped by what they do to the context."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from likewise.errors import LimitError
from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.synthesis.problem import Candidate, Example, Problem

_LINES_RUN_WHOLE = 400
_LINES_BEYOND = 2000
_PLACES_TRIED = 8
Behaviour = tuple[tuple[str | None, ...], Hashable]
"""A program's results on the sample, and whatever else tells it from others."""


@dataclass
class Group:
    """Candidates with the same `results` on the sample's lines, cheapest first."""

    results: tuple[str | None, ...]
    members: list[Candidate] = field(default_factory=list)


def groups_of(candidates: Sequence[Candidate], stage: "Stage") -> list[Group]:
    groups: dict[Hashable, Group] = {}
    problem = stage.problem
    for candidate in sorted(candidates, key=lambda candidate: candidate.cost):
        if behaviour := stage.behaviour(candidate.program):
            group = groups.setdefault(behaviour, Group(behaviour[0]))
            rivals = sum(member.family == candidate.family for member in group.members)
            if rivals < (2 if len(problem.sample) > len(problem.examples) else 8):
                group.members.append(candidate)
    found = list(groups.values())
    if sum(len(before) > 1 and before != after for before, after in problem.examples) > 1:
        # Several blocks, edited apart in one text, also show where one ends and the next begins.
        return [group for group in found if stage.fits_in_place(group.members[0].program)] or found
    return found


class Stage:
    """Runs programs on a problem's examples and context."""

    def __init__(self, problem: Problem) -> None:
        self._examples, self._sample, self._context = problem.examples, problem.sample, problem.context
        self.problem, self._scene = problem, problem.scene
        self._known: dict[Program, Behaviour | None] = {}
        self._lines = [line for example in self._examples for line in example.before] + list(self._sample)

    def behaviour(self, program: Program) -> Behaviour | None:
        """None if an example fails."""
        if program not in self._known:
            try:
                self._known[program] = self._behaviour(program)
            except LimitError:
                self._known[program] = None
        return self._known[program]

    def _behaviour(self, program: Program) -> Behaviour | None:
        if program.linewise:
            results, start = program.results(self._lines), 0
            for before, after in self._examples:
                if _flattened(results[start : start + len(before)]) != after:
                    return None
                start += len(before)
            return tuple(results[start:]), None
        if program.movable:
            return self._in_scene(program)
        if not all(self._obeys(program, example) for example in self._examples):
            return None
        lines = self._context_lines[:_LINES_RUN_WHOLE]
        in_place = program.results(lines)
        by_line = dict(zip(reversed(lines), reversed(in_place), strict=True))
        output = tuple(program.output(lines))
        same_as_linewise = output == _flattened([by_line[line] for line in lines])
        return tuple(by_line.get(line, line) for line in self._sample), None if same_as_linewise else output

    def _in_scene(self, program: Program) -> Behaviour | None:
        """An example has to be made in its place too, where it may turn out to be in a long comment."""
        if any(tuple(program.output(before)) != after for before, after in self._examples):
            return None
        results = program.results(self._scene)
        if any(all(results[at] == self._scene[at] for at in places) for places in self._edited_places):
            return None
        by_line = dict(zip(reversed(self._scene), reversed(results), strict=True))
        return tuple(by_line.get(line, line) for line in self._sample), None

    @cached_property
    def _edited_places(self) -> list[list[int]]:
        edited = (before[0] for before, after in self._examples if len(before) == 1 and before != after)
        found = ([at for at, line in enumerate(self._scene) if line == text] for text in edited)
        return list(filter(None, found))

    def fits_in_place(self, program: Program) -> bool:
        return all(self._in_place(program, example) for example in self._examples)

    def _obeys(self, program: Program, example: Example) -> bool:
        """A program that looks across lines must fit an example in its context, or a block by itself."""
        may_stand_alone = len(example.before) != 1 or not self._places[example.before]
        alone = may_stand_alone and tuple(program.output(example.before)) == example.after
        return alone or self._in_place(program, example)

    def _in_place(self, program: Program, example: Example) -> bool:
        size, places = len(example.before), self._places[example.before]
        if not places:
            return False
        results = program.results(self._context_lines[: places[-1] + size + _LINES_BEYOND])
        return any(_flattened(results[place : place + size]) == example.after for place in places)

    @cached_property
    def _context_lines(self) -> list[str]:
        return lines_of(self._context)

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[int]]:
        lines, places = self._context_lines, {}
        for before, _ in self._examples:
            starts = [number for number, line in enumerate(lines) if (line,) == before[:1]]
            places[before] = [n for n in starts if tuple(lines[n : n + len(before)]) == before][
                :_PLACES_TRIED
            ]
        return places


def _flattened(results: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(line for result in results if result is not None for line in result.split("\n"))
