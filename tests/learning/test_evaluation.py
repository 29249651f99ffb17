import json

import pytest
from click.testing import CliRunner

import likewise
from likewise.cli.evaluate import evaluate
from likewise.transform.evaluation import read_tasks

UPPER = [["ab", "AB"], ["cd", "CD"], ["EF", "EF"], ["gh", "GH"]]
ARBITRARY = [["ab", "AB"], ["cd", "CD"], ["ef", "ef"], ["gh", "GH"]]


@pytest.fixture
def suite(tmp_path):
    path = tmp_path / "tiny.jsonl"
    tasks = [
        {"id": f"t{n}", "tags": ["case"], "instruction": "upper case", "rows": rows}
        for n, rows in enumerate([UPPER, ARBITRARY])
    ]
    path.write_text("".join(json.dumps(task) + "\n" for task in tasks))
    return path


def table(*arguments):
    result = CliRunner().invoke(evaluate, list(map(str, arguments)), catch_exceptions=False)
    return [line.split() for line in result.output.splitlines()]


def test_figures_follow_the_protocol(suite):
    header, row = table(suite, "-k", 0)
    figures = dict(zip(header, row, strict=True))
    wanted = {"n": "2", "tasks": "50.0", "rows": "87.5", "touched": "50.0", "silent": "50.0", "alarms": "0.0"}
    assert {name: figures[name] for name in wanted} == wanted


def test_tasks_with_too_few_rows_are_skipped(suite):
    assert table(suite, "-k", 4)[1][:2] == ["tiny", "0"]


def test_the_papers_table_has_a_row_for_each_model(suite):
    assert [row[0] for row in table(suite, "--paper")[1:]] == ["pbe", "ppbe", "nlpbe", "nlpbe,"]


def test_a_malformed_task_is_named(suite):
    suite.write_text(suite.read_text() + '{"id": 3}\n')
    with pytest.raises(likewise.InputError, match="task 3"):
        read_tasks(suite)
