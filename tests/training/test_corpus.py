import pytest

import likewise
from likewise.transform.evaluation import read_tasks
from training.lessons import CORPUS


@pytest.mark.parametrize("file", sorted((CORPUS / "everyday").iterdir()), ids=lambda file: file.stem)
def test_each_gold_rule_makes_its_rows(file):
    tasks = [task for task in read_tasks(file) if task.rule]
    made = {
        task.id: likewise.learn([], task.rule, task.context, path=task.path).apply(task.context)
        for task in tasks
    }
    assert made == {task.id: "".join(after for _, after in task.rows) for task in tasks}
