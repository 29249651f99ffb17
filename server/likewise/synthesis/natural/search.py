"""A best-first search over the fillings of an example's frames, and chains of the rules that it finds."""

import heapq
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.errors import LimitError
from likewise.language.lexer import bracket_excess
from likewise.language.node import Step
from likewise.language.program import Program, each_line
from likewise.synthesis.differences import Window, hunks
from likewise.synthesis.natural.alignments import alignments
from likewise.synthesis.natural.frames import Filling, Frame, Slot
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.windows import windows
from likewise.synthesis.problem import Candidate, Example, Problem
from likewise.synthesis.task import BREAK, Task

FAMILY = "template"
_TRIALS = 150
_MOST_STEPS = 3
_LONGEST_EXAMPLE = 1200
_NEAR = 80
_ALIKE_KEPT = 2
Results = tuple[str | None, ...]
TaskMaker = Callable[[Problem, str, str], Task]


class Trial(NamedTuple):
    """`made` is what the step makes of each example, and `results` of the scene, if it spoils no example."""

    cost: float
    frame: Frame
    filling: Filling
    step: Step
    made: tuple[tuple[str, ...], ...]
    wrong: int
    touched: int
    results: Results | None

    def candidate(self) -> Candidate:
        parts = [self.frame.features, *(choice.features for choice in self.frame.chosen(self.filling))]
        features = tuple(name for part in parts for name in part)
        return Candidate(Program((self.step,)), self.cost, f"{FAMILY} {self.frame.action}", features)


@dataclass
class Search:
    """`task_for` poses a text and its result. `blame`, in training, counts a step's wrong lines."""

    problem: Problem
    task_for: TaskMaker
    effort: float
    blame: Callable[[Results], int] | None = None

    def candidates(self, steps: int = _MOST_STEPS) -> list[Candidate]:
        """Those that reproduce the changed examples, cheapest first."""
        by_result: dict[object, list[Trial]] = {}
        for trial in sorted(self.trials(), key=lambda trial: trial.cost):
            if trial.results is not None:
                by_result.setdefault((trial.made, trial.results), []).append(trial)
        kept = _ALIKE_KEPT if self.problem.scene else _TRIALS // 4
        complete = [trial for alike in by_result.values() for trial in alike[:kept] if not trial.wrong]
        found = [trial.candidate() for trial in complete]
        begun = [alike[0] for alike in by_result.values() if alike[0].wrong and not alike[0].touched]
        begun = [trial for trial in begun if all(map(_stays_balanced, trial.made, self.problem.examples))]
        if steps > 1 and begun and (not complete or begun[0].cost < complete[0].cost):
            found += self._chains(begun, steps - 1)
        return sorted(found, key=lambda candidate: candidate.cost)

    def _chains(self, begun: Sequence[Trial], steps: int) -> Iterator[Candidate]:
        """The rest is searched for once after each way of beginning, whichever step begins so."""
        by_made: dict[object, list[Trial]] = {}
        for trial in sorted(begun, key=lambda trial: trial.cost + 4 * self._distance(trial.made)):
            by_made.setdefault(trial.made, []).append(trial)
        for firsts in list(by_made.values())[: 2 if steps == _MOST_STEPS - 1 and self.effort > 0.9 else 1]:
            yield from self._continued([trial.candidate() for trial in firsts[:4]], steps)

    def after_hints(self) -> Iterator[Candidate]:
        """An edit that the instruction asks for as a first step, with the example supplying the rest."""
        for edit in self.problem.hints.edits[:6]:
            program = each_line(edit)
            made = [program.output(before) for before, _ in self.problem.examples]
            if 0 < self._distance(made) < 1 and all(map(len, made)):
                yield from self._continued([Candidate(program, 1.0, "hinted", ("hinted edit",))], 1)
                return

    def _continued(self, firsts: Sequence[Candidate], steps: int) -> Iterator[Candidate]:
        """`firsts` all do the same to the examples."""
        rest = replace(self, problem=self.problem.after(firsts[0].program), effort=0.35 * self.effort)
        seconds = rest.candidates(steps)
        for rank, first in enumerate(firsts):
            for second in seconds[: 8 // (rank + 1)]:
                both = Program(first.program.steps + second.program.steps)
                yield Candidate(both, first.cost + second.cost, "steps", first.features + second.features)

    def _distance(self, made: Sequence[Sequence[str]]) -> float:
        """The share of the examples' changes that is still to be made."""
        left, whole = (
            sum(_apart(lines, after) for lines, (_, after) in zip(texts, self.problem.examples, strict=True))
            for texts in (made, [before for before, _ in self.problem.examples])
        )
        return left / max(whole, 1)

    def frames(self) -> Iterator[Frame]:
        for before, after in subjects(self.problem.examples):
            passage = Passage(self.task_for(self.problem, before, after or ""), self.problem.syntax)
            known: dict[object, Slot] = {}
            if after is None:
                yield from (
                    Frame(passage, window, kind, None, known) for window, kind in _signs(passage).items()
                )
                continue
            for window, kind in windows(passage).items():
                for alignment in alignments(passage, window, 3 if self.effort > 0.5 else 2):
                    yield Frame(passage, window, kind, alignment, known)

    def trials(self) -> list[Trial]:
        """Changes one slot at a time, and goes on first from the fillings that do something new."""
        order = count()
        queue: list[tuple[float, int, Frame, Filling]] = [(f.cost, next(order), f, ()) for f in self.frames()]
        heapq.heapify(queue)
        queued: set[tuple[Frame, Filling]] = set()
        tried: dict[Step | None, Trial | None] = {}
        seen: set[object] = set()
        while queue and len(tried) < _TRIALS * self.effort and len(queued) < 40 * _TRIALS * self.effort:
            _, _, frame, filling = heapq.heappop(queue)
            is_first, filling = not filling, filling or (0,) * len(frame.slots)
            step = frame.step(filling)
            if step in tried and not is_first:
                continue
            trial = tried[step] = tried.get(step) or (self.trial(frame, filling, step) if step else None)
            handicap = self._handicap(trial, seen, is_first=is_first)
            base = frame.cost + sum(
                slot[index][0] - slot[0][0] for slot, index in zip(frame.slots, filling, strict=True)
            )
            for place, slot in enumerate(frame.slots if handicap < 9 else ()):
                for index, (cost, _) in enumerate(slot[: 12 if is_first else 7]):
                    neighbour = (*filling[:place], index, *filling[place + 1 :])
                    if neighbour != filling and (frame, neighbour) not in queued:
                        queued.add((frame, neighbour))
                        priority = base + cost - slot[filling[place]][0] + handicap
                        heapq.heappush(queue, (priority, next(order), frame, neighbour))
        return [trial for trial in tried.values() if trial]

    def _handicap(self, trial: Trial | None, seen: set[object], *, is_first: bool) -> float:
        """How much later than its cost says a filling's neighbours are tried."""
        if trial is None or trial.results is None:
            return 0.5 if is_first else 3
        is_new = (trial.made, trial.results) not in seen
        seen.add((trial.made, trial.results))
        if self.blame:
            return 2 * (not is_new) + math.sqrt(min(self.blame(trial.results), 8)) + trial.wrong
        changed = sum(result != line for result, line in zip(trial.results, self.problem.scene, strict=True))
        return (0 if is_first else 0.3 if is_new else 2) + trial.wrong + 0.5 * trial.touched + (changed < 3)

    def trial(self, frame: Frame, filling: Filling, step: Step) -> Trial | None:
        program, made = Program((step,)), []
        wrong = touched = progress = 0
        try:
            for before, after in self.problem.examples:
                made.append(lines := tuple(program.output(before)))
                if before == after:
                    touched += lines != after
                elif lines != after:
                    left, whole = _apart(lines, after), _apart(before, after)
                    wrong += 1
                    if lines != before and (left >= whole or left + _apart(before, lines) > whole + 2):
                        return None
                progress += before != lines and before != after
            results = tuple(program.results(self.problem.scene)) if progress else None
        except LimitError:
            return None
        cost = frame.cost + sum(slot[index][0] for slot, index in zip(frame.slots, filling, strict=True))
        return Trial(cost, frame, filling, step, tuple(made), wrong, touched, results)


def _stays_balanced(made: Sequence[str], example: Example) -> bool:
    """A step may not open a pair of brackets for another step to close."""
    return bracket_excess("".join(made)) in (bracket_excess("".join(lines)) for lines in example)


def _apart(first: Sequence[str], second: Sequence[str]) -> int:
    return Indel.distance("\n".join([*first, ""]), "\n".join([*second, ""]))


def subjects(examples: Sequence[Example]) -> list[tuple[str, str | None]]:
    """What the first changed example is about: a text, and its result or None if it goes.

    Added lines may belong to the line above or to the one below.
    """
    before, after = next((example for example in examples if example.before != example.after), ((), ()))
    head = next((n for n, pair in enumerate(zip(before, after, strict=False)) if len(set(pair)) > 1), None)
    head = min(len(before), len(after)) if head is None else head
    tail = 0
    while tail < min(len(before), len(after)) - head and before[-1 - tail] == after[-1 - tail]:
        tail += 1
    stop, new = len(before) - tail, after[head : len(after) - tail]
    found: list[tuple[Sequence[str], Sequence[str]]] = []
    if head == stop:
        above, below = before[:head][-1:], before[head:][:1]
        found += [(above, above + new), (below, new + below), (above + below, above + new + below)]
    else:
        found.append((before[head:stop], new) if new else (before[head : head + 1], ()))
        if stop - head == len(new) > 1:
            found.append((before[head : head + 1], new[:1]))
        if len(before) > stop - head and len(before) < 8:
            found.append((before, after))
    texts = (
        (BREAK.join(old), BREAK.join(made) if made else None) for old, made in found if old and old[0].strip()
    )
    cut = (_excerpt(old, made) for old, made in dict.fromkeys(texts))
    return [(old, made) for old, made in cut if len(old) + len(made or "") < _LONGEST_EXAMPLE]


def _excerpt(old: str, made: str | None) -> tuple[str, str | None]:
    """Of a long text, the first few changes and what is near them. A rule is still checked on all of it."""
    if len(old) + len(made or "") < _LONGEST_EXAMPLE:
        return old, made
    if made is None:
        return old[:_NEAR], None
    changes = hunks(old, made)
    near = [change for change in changes[:4] if change.start < changes[0].end + _NEAR]
    start, last = max(changes[0].start - _NEAR, 0), near[-1]
    room = min([_NEAR, *(change.start - last.end for change in changes[len(near) :][:1])])
    return old[start : last.end + room], made[start : last.out_end + room]


def _signs(passage: Passage) -> dict[Window, str]:
    """What may mark a line for deletion: all of it, its start, or a word in it."""
    found = {Window(passage.indent, passage.end, 0, 0): "all line"}
    if head := re.compile(r"[^\w\s]+ ?|\w+").match(passage.text, passage.indent):
        found.setdefault(Window(*head.span(), 0, 0), "all head")
    for start, end in passage.words[:12]:
        word = passage.text[start:end]
        if passage.line.mentions(word) or passage.share(word) > 0.2:
            found.setdefault(Window(start, end, 0, 0), "all word")
    return found
