"""Runs the examples of docs/edits.md."""

import re
from pathlib import Path

import pytest

import likewise

PAGE = Path(__file__).parents[2] / "docs" / "edits.md"
BLOCKS = re.findall(r"```likewise\n# ([^\n]*)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)


def texts(picture):
    rows = [re.split(r" +=> ", line) for line in picture.splitlines()]
    return "".join(row[0] + "\n" for row in rows), "".join(row[-1] + "\n" for row in rows if row[-1] != "∅")


def test_the_page_has_examples():
    assert len(BLOCKS) == PAGE.read_text(encoding="utf-8").count("```likewise")


@pytest.mark.parametrize(("instruction", "picture"), BLOCKS, ids=[block[0] for block in BLOCKS])
def test_edit(instruction, picture):
    shown, divided, rest = picture.partition("---\n")
    example, buffer = (shown, rest) if divided else (picture.splitlines()[0], picture)
    before, after = texts(buffer)
    transform = likewise.learn([texts(example)], instruction, context="" if divided else before)
    assert transform.apply(before) == after, transform.explain()
