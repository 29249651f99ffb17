"""The tasks that the rankers learn from, and the folds that keep their validation honest."""

import random
import zlib
from dataclasses import replace
from pathlib import Path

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


def rotated(task: Task, chooser: random.Random) -> Task | None:
    """The task with another of its changed rows as the example."""
    changed = [index for index, (before, after) in enumerate(task.rows) if index and before != after]
    if not changed or ("list" in task.tags and not task.block):
        return None
    index = chooser.choice(changed)
    return replace(task, rows=(task.rows[index], *task.rows[:index], *task.rows[index + 1 :]))
