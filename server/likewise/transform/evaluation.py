"""Measures accuracy on suites of tasks. docs/accuracy.md defines the format and the figures."""

import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from likewise.errors import Error, InputError
from likewise.instruction.understanding import Understanding
from likewise.language.lexer import syntax_of
from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.ranking.choice import Method, problem_for
from likewise.ranking.gathering import gathered
from likewise.ranking.links import shipped_scorer
from likewise.synthesis.problem import Problem
from likewise.synthesis.sample import spread
from likewise.transform.learning import checked_examples, learn, understanding_for
from likewise.transform.transform import Transform

_CORRECTIONS = 2


@dataclass(frozen=True)
class Task:
    """Every text in `rows` ends with a line feed, or is empty for a deleted line."""

    id: str
    tags: tuple[str, ...]
    instruction: str
    rows: tuple[tuple[str, str], ...]
    path: str | None = None
    rule: str | None = None

    @classmethod
    def from_json(cls, data: dict[str, object]) -> "Task":
        match data:
            case {"id": str(name), "tags": list(tags), "instruction": str(instruction), "rows": list(rows)}:
                texts = tuple(
                    (before + "\n", "" if after is None else after + "\n") for before, after in rows
                )
                path, rule = (str(data[key]) if data.get(key) else None for key in ("path", "rule"))
                return cls(name, tuple(tags), instruction, texts, path, rule)
        raise ValueError("a task needs an id, tags, an instruction and rows")

    @property
    def block(self) -> bool:
        return "block" in self.tags or any("\n" in before[:-1] for before, _ in self.rows)

    @property
    def context(self) -> str:
        return "" if self.block else "".join(before for before, _ in self.rows)

    def solved_by(self, program: Program) -> bool:
        texts = self.rows if self.block else [(self.context, "".join(after for _, after in self.rows))]
        return all(program.output(lines_of(before)) == lines_of(after) for before, after in texts)


@dataclass(frozen=True)
class Verdict:
    """`rows` tells which of the verified rows are right; `spared` is the same for the leave-alone ones."""

    right: bool
    rows: list[bool]
    spared: list[bool]
    silent: bool
    alarm: bool
    milliseconds: float
    sure: bool = False


def pose(
    rows: Sequence[tuple[str, str]], instruction: str, context: str, path: str | None = None
) -> tuple[Problem, Understanding]:
    """What the search gets from these examples."""
    examples, lines = checked_examples(rows), spread(context)
    understanding = understanding_for(instruction, examples, lines, {})
    return problem_for(examples, understanding, lines, context, syntax_of(path)), understanding


def read_tasks(path: Path) -> list[Task]:
    tasks = []
    try:
        for line in filter(str.strip, lines_of(path.read_text(encoding="utf-8"))):
            tasks.append(Task.from_json(json.loads(line)))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}, task {len(tasks) + 1}: {error}") from error
    return tasks


def judge(task: Task, k: int, method: Method, verified_from: int, *, with_context: bool = True) -> Verdict:
    """Learns from the first k rows, and verifies on the rows from `verified_from` on."""
    started = time.process_time()
    try:
        transform = learn(task.rows[:k], task.instruction, task.context * with_context, method=method)
    except Error:
        transform = None
    milliseconds = 1000 * (time.process_time() - started)
    rows = task.rows[verified_from:]
    if transform is None:
        spared = [True for before, after in rows if before == after]
        return Verdict(False, [False] * len(rows), spared, False, False, milliseconds)
    results, doubted = _results(task, transform), _doubts(task, transform)
    correct = [result == after for result, (_, after) in zip(results, task.rows, strict=True)]
    right = all(correct[verified_from:])
    if not task.block and verified_from == k:
        right = transform.apply(task.context) == "".join(after for _, after in task.rows)
    spared = [
        ok for ok, (before, after) in zip(correct[verified_from:], rows, strict=True) if before == after
    ]
    reported = any(doubt and not ok for doubt, ok in zip(doubted, correct, strict=True))
    return Verdict(
        right,
        correct[verified_from:],
        spared,
        not right and not reported,
        right and any(doubted),
        milliseconds,
        transform.sure,
    )


def corrected(task: Task, method: Method) -> list[int]:
    """How many rows are wrong at first, and after each correction of the first wrong one."""
    examples, faults = [task.rows[0]], list[int]()
    while len(faults) <= _CORRECTIONS:
        try:
            transform = learn(examples, task.instruction, task.context, method=method)
        except Error:
            transform = Transform.of(Program(()))
        wrong = [
            row for row, made in zip(task.rows, _results(task, transform), strict=True) if made != row[1]
        ]
        is_right = not task.block and transform.apply(task.context) == "".join(
            after for _, after in task.rows
        )
        faults.append(0 if is_right else len(wrong) or int(not task.block))
        if is_right or not wrong:
            break
        examples.append(wrong[0])
    return faults


def correction_figures(courses: Sequence[Sequence[int]]) -> dict[str, float]:
    return {
        "first": _percent([not course[0] for course in courses]),
        "corrected": _percent([not course[-1] for course in courses]),
        "worsened": _percent([after > before for course in courses for before, after in pairwise(course)]),
    }


def reachable(task: Task, k: int) -> bool:
    """Whether any candidate is right: the ceiling for ranking."""
    try:
        problem, understanding = pose(task.rows[:k], task.instruction, task.context)
        groups = gathered(problem, understanding, shipped_scorer("nlpbe", understanding), {})
        return any(task.solved_by(member.program) for group in groups for member in group.members)
    except Error:
        return False


def _results(task: Task, transform: Transform) -> list[str]:
    befores = [before for before, _ in task.rows]
    whole = [line + "\n" for line in lines_of(transform.apply(task.context))]
    one_to_one = len(whole) == len(befores) and all(after.count("\n") == 1 for _, after in task.rows)
    return whole if one_to_one else [transform.apply(text) for text in befores]


def _doubts(task: Task, transform: Transform) -> list[bool]:
    """Whether each row is reported as doubtful."""
    if task.block:
        return [bool(transform.doubtful(before)) for before, _ in task.rows]
    doubtful = set(transform.doubtful(task.context))
    return [number in doubtful for number in range(len(task.rows))]


def _percent(flags: Sequence[float]) -> float:
    return 100 * statistics.fmean(flags) if flags else 0.0


def figures(verdicts: Sequence[Verdict]) -> dict[str, float]:
    times = sorted(verdict.milliseconds for verdict in verdicts) or [0.0]
    return {
        "tasks": _percent([verdict.right for verdict in verdicts]),
        "rows": _percent([statistics.fmean(verdict.rows) for verdict in verdicts]),
        "touched": _percent([not kept for verdict in verdicts for kept in verdict.spared]),
        "silent": _percent([verdict.silent for verdict in verdicts]),
        "alarms": _percent([verdict.alarm for verdict in verdicts if verdict.right]),
        "sure": _percent([verdict.sure for verdict in verdicts]),
        "if-sure": _percent([verdict.right for verdict in verdicts if verdict.sure]),
        "p50": statistics.median(times),
        "p95": times[int(0.95 * len(times))],
    }
