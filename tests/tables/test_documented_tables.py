"""Runs the examples of docs/tables.md."""

import re
from pathlib import Path

import pytest

import likewise

PAGE = (Path(__file__).parents[2] / "docs" / "tables.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```table\n# ([^\n]*)\n(.*?)---\n(.*?)```", PAGE, re.S)


def test_every_block_is_run():
    assert len(BLOCKS) == PAGE.count("```table")


@pytest.mark.parametrize(("instruction", "before", "after"), BLOCKS, ids=[block[0] for block in BLOCKS])
def test_block(instruction, before, after):
    assert likewise.learn([], instruction, before).apply(before) == after
