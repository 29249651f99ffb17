"""Model-written tasks, after public bug reports and chores on real files, that once came out wrong."""

from pathlib import Path

import pytest

import likewise
from likewise.transform.evaluation import read_tasks

TASKS = read_tasks(Path(__file__).with_name("fixed.jsonl"))


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_one_example_is_enough(task):
    transform = likewise.learn(task.rows[:1], task.instruction, task.context)
    assert task.solved_by(transform.program), transform.rule
