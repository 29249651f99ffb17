"""The tasks that the rankers learn from, and the folds that keep their validation honest."""

import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from likewise.language.lines import lines_of
from likewise.transform.evaluation import Task, read_tasks
from training.generator import generate

CORPUS = Path(__file__).parent / "corpus"
FOLDS = 3
GENERATED = 900


def all_tasks(seed: int) -> list[Task]:
    written = [task for path in sorted(CORPUS.glob("*.jsonl")) for task in read_tasks(path)]
    return written + [Task.from_json(data) for data in generate(GENERATED, seed)]


def is_written(task: Task) -> bool:
    return not task.id.startswith("generated")


def fold_of(task: Task) -> int:
    """Tasks of one kind on one sort of text share a fold, so a held-out fold has kinds unseen in training."""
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


def variants(task: Task, chooser: random.Random) -> Iterator[Variant]:
    """The task as it stands; then, now and then, in the other ways that users pose one."""
    yield Variant(task.rows[:1], task.instruction, task.context)
    if task.block:
        yield from _in_a_buffer(task, chooser)
    if not is_written(task):
        return
    changed = [row for row in task.rows[1:] if row[0] != row[1]] or [task.rows[0]]
    other = chooser.choice(changed)
    for row in (other, chooser.choice(changed))[: 1 + (chooser.random() < 0.5)]:
        yield Variant((row,), task.instruction, task.context)
    if chooser.random() < 0.35:
        yield Variant(task.rows[:1], "", task.context)
    if chooser.random() < 0.5 and len(task.rows) > 3:
        rows = tuple(
            dict.fromkeys([*task.rows[: chooser.choice((2, 3, 3))], *[other][: chooser.random() < 0.3]])
        )
        yield Variant(rows, task.instruction * (chooser.random() < 0.8), task.context)


def _in_a_buffer(task: Task, chooser: random.Random) -> Iterator[Variant]:
    """In an editor, a block has more text around it, and one edited line may stand for a whole block."""
    instruction = task.instruction * (chooser.random() < 0.6)
    yield Variant(task.rows[:1], instruction, "".join(before for before, _ in task.rows))
    before, after = map(lines_of, task.rows[0])
    if len(before) == len(after) and not set(after) <= set(before):
        old, new = next(pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
        yield Variant(((old + "\n", new + "\n"),), instruction, task.rows[0][0])
