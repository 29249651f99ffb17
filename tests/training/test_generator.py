import json
import re
import subprocess
import sys
from collections import Counter

import pytest

from likewise.language.conversions.numbers import Number
from likewise.language.conversions.numerals import Notation
from likewise.language.patterns import Pattern
from likewise.language.program import each_line
from likewise.language.rewrite import Capture, Rewrite
from training.generator import generate, programs
from training.generator.tasks import settled
from training.generator.wording import VOICES

COUNT, SEED = 400, 7


@pytest.fixture(scope="module")
def tasks():
    return generate(COUNT, SEED)


def test_tasks_have_the_shape_of_the_corpus(tasks):
    assert len({task["id"] for task in tasks}) == COUNT
    assert json.loads(json.dumps(tasks)) == tasks
    for task in tasks:
        befores = [before for before, _ in task["rows"]]
        assert task["rows"][0][0] != task["rows"][0][1]
        assert len(befores) >= (3 if "block" in task["tags"] else 5)
        assert all(("\n" in before) == ("block" in task["tags"]) for before in befores)
        assert not re.search(r"\{\w+\}| ~ ", task["instruction"])


def test_the_rows_are_what_the_program_gives(tasks):
    for task, (program, befores) in zip(tasks, programs(100, SEED), strict=False):
        afters = [program.output(before.split("\n")) for before in befores]
        rows = [
            [before, "\n".join(after) if after else None]
            for before, after in zip(befores, afters, strict=True)
        ]
        assert rows == task["rows"]
        assert program.linewise or "block" in task["tags"]


def test_a_seed_gives_the_same_tasks_in_another_process(tasks):
    script = f"import json, training.generator as g; print(json.dumps(g.generate(40, {SEED})))"
    prelude = f"import sys; sys.path[:] = {sys.path!r}; "
    assert json.loads(subprocess.check_output([sys.executable, "-c", prelude + script])) == tasks[:40]
    assert generate(1, SEED + 1)[0]["rows"] != tasks[0]["rows"]


def test_every_kind_and_voice_is_drawn(tasks):
    kinds = (
        "extract reorder insert delete-part replace case number date csv filter conditional multi-step list"
    )
    assert {task["tags"][0] for task in tasks} == set(kinds.split())
    counts = Counter(tag for task in tasks for tag in task["tags"])
    assert min(counts[tag] for tag in (*VOICES, "block", "long")) >= 5


def test_few_lines_of_a_long_buffer_change(tasks):
    for task in tasks:
        if "long" in task["tags"]:
            changed = sum(before != after for before, after in task["rows"])
            assert changed <= 7 and len(task["rows"]) - changed >= 20


def test_what_an_example_cannot_show_is_always_said(tasks):
    wordless = [task for task in tasks if {"vague", "empty"} & set(task["tags"])]
    assert not {task["tags"][0] for task in wordless} & {"filter", "conditional"}


def check_settled(befores, rows):
    """The words are "round it", which leaves open whether 2.5 shows as 2.50."""

    def rounded(notation):
        return each_line(Rewrite(Pattern(r"\S+"), (Capture(0, Number(notation=notation)),)))

    assert settled(rounded(Notation(2, 2)), [rounded(Notation(0, 2))], befores) == rows


def test_an_example_that_settles_a_doubt_is_preferred():
    check_settled(["1.234", "2.501"], [("2.501", "2.50"), ("1.234", "1.23")])


def test_rows_that_the_example_leaves_in_doubt_are_dropped():
    check_settled(["1.234", "5.678", "2.50"], [("1.234", "1.23"), ("5.678", "5.68")])
