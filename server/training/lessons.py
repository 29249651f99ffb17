"""The tasks that the rankers learn from, and the folds that keep their validation honest."""

import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from likewise.language.lines import lines_of
from likewise.transform.evaluation import Task, read_tasks
from training.generator import generate
from training.history import Commit, read_commits

CORPUS = Path(__file__).parent / "corpus"
FOLDS = 3
GENERATED = 400
COMMITS = 2400


def all_tasks(seed: int, history: Path) -> list[Task]:
    """Of the commits, a fixed number, with all of the rarer kinds."""
    written = [task for path in sorted(CORPUS.rglob("*.jsonl")) for task in read_tasks(path)]
    commits = read_commits(history)
    chooser = random.Random(seed)
    commits.sort(key=lambda task: chooser.random() * (1 if task.tags[0] in ("literal", "pattern") else 0.6))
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
        if chooser.random() < 0.12:
            yield Variant(
                (task.shown[0], chooser.choice(task.shown)), task.instruction, task.context, task.path
            )
        return
    yield Variant(task.rows[:1], task.instruction, task.context)
    if task.block:
        yield from _in_a_buffer(task, chooser)
    if not is_written(task):
        return
    changed = [row for row in task.rows[1:] if row[0] != row[1]] or [task.rows[0]]
    other, often = chooser.choice(changed), 1.0 if task.path else 0.4
    if chooser.random() < 0.7 * often:
        yield Variant((other,), task.instruction * (chooser.random() < 0.7), task.context, task.path)
    if chooser.random() < 0.3 * often and len(task.rows) > 3:
        rows = tuple(dict.fromkeys([*task.rows[: chooser.choice((1, 2, 3))], other]))
        yield Variant(rows, task.instruction * (chooser.random() < 0.8), task.context)


def _in_a_buffer(task: Task, chooser: random.Random) -> Iterator[Variant]:
    """In an editor, a block has more text around it, and one edited line may stand for a whole block."""
    instruction = task.instruction * (chooser.random() < 0.6)
    yield Variant(task.rows[:1], instruction, "".join(before for before, _ in task.rows))
    before, after = map(lines_of, task.rows[0])
    if len(before) == len(after) and not set(after) <= set(before):
        old, new = next(pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
        yield Variant(((old + "\n", new + "\n"),), instruction, task.rows[0][0])
