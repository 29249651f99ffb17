"""The tasks that the rankers learn from, and the folds that keep their validation honest."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.transform.evaluation import Task, read_tasks
from training.generator import generate
from training.history import Commit, read_commits

CORPUS = Path(__file__).parent / "corpus"
FOLDS = 3
GENERATED = 300
COMMITS = 2200


def written_tasks() -> list[Task]:
    return [task for path in sorted(CORPUS.rglob("*.jsonl")) for task in read_tasks(path)]


def all_tasks(seed: int, history: Path) -> list[Task]:
    """Of the commits, a fixed number, with fewer of the kinds that can seldom be guessed."""
    written = [task for task in written_tasks() if task.tags[0] != "aside"]
    commits = read_commits(history)
    chooser = random.Random(seed)
    commits.sort(key=lambda task: chooser.random() * (1 if task.tags[0] in ("literal", "pattern") else 1.2))
    return [*written, *map(Task.from_json, generate(GENERATED, seed)), *commits[:COMMITS]]


def is_written(task: Task) -> bool:
    """Only these lend words to the weights."""
    return not task.id.startswith("generated") and not isinstance(task, Commit)


def source_of(task: Task) -> str:
    return "history" if isinstance(task, Commit) else "everyday" if task.path else "other"


def fold_of(task: Task) -> int:
    """Tasks of one kind on one sort of text share a fold, so a held-out fold has kinds unseen in training."""
    if isinstance(task, Commit):
        return zlib.crc32(task.id.partition("@")[0].encode()) % FOLDS
    key = (
        " ".join(task.tags[:2])
        if len(task.tags) > 1 and task.tags[1] not in ("command", "forum", "block")
        else task.id
    )
    return zlib.crc32(key.encode()) % FOLDS


class Variant(NamedTuple):
    """A way to pose a task: its examples, instruction and context."""

    rows: tuple[tuple[str, str], ...]
    instruction: str
    context: str
    path: str | None = None


def variants(task: Task, chooser: random.Random) -> Iterator[Variant]:
    """The task as it stands; then, now and then, in the other ways that users pose one."""
    if isinstance(task, Commit):
        yield Variant(task.shown[:1], task.instruction, task.context, task.path)
        return
    yield Variant(task.rows[:1], task.instruction, task.context)
    if task.block:
        yield from _in_a_buffer(task, chooser)
    if not is_written(task):
        return
    changed = [row for row in task.rows[1:] if row[0] != row[1]] or [task.rows[0]]
    other, often = chooser.choice(changed), 1.0 if task.path else 0.3
    if chooser.random() < 0.3 * often:
        yield Variant((other,), task.instruction * (chooser.random() < 0.7), task.context, task.path)


def shrunk(task: Task, chooser: random.Random) -> Task | None:
    """Now and then, a few of its rows, as someone who tries the tool would give them."""
    if source_of(task) != "everyday" or len(task.rows) < 8 or chooser.random() > 0.35:
        return None
    kept = sorted(chooser.sample(range(1, len(task.rows)), chooser.randint(2, 6)))
    rows = (task.rows[0], *(task.rows[number] for number in kept))
    return replace(task, rows=rows, instruction=task.instruction * (chooser.random() < 0.7))


def next_example(task: Task, program: Program) -> tuple[str, str] | None:
    """What a user would show at the first wrong line. None if all are right."""
    if task.solved_by(program):
        return None
    if task.block:
        return next(row for row in task.rows if program.output(lines_of(row[0])) != lines_of(row[1]))
    results = ("" if made is None else f"{made}\n" for made in program.results(lines_of(task.context)))
    row = next((row for row, made in zip(task.rows, results, strict=False) if made != row[1]), task.rows[0])
    if isinstance(task, Commit) and row[0] != row[1]:
        return next((shown for shown in task.shown if row[0] in shown[0] and row[1] in shown[1]), row)
    return row


def _in_a_buffer(task: Task, chooser: random.Random) -> Iterator[Variant]:
    """In an editor, a block has more text around it, and one edited line may stand for a whole block."""
    instruction = task.instruction * (chooser.random() < 0.6)
    yield Variant(task.rows[:1], instruction, "".join(before for before, _ in task.rows))
    before, after = map(lines_of, task.rows[0])
    if len(before) == len(after) and not set(after) <= set(before):
        old, new = next(pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
        yield Variant(((old + "\n", new + "\n"),), instruction, task.rows[0][0])
