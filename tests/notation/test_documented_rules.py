import re
from pathlib import Path

import pytest

import likewise

BLOCKS = re.findall(r"```rule\n(.*?)```", (Path(__file__).parents[2] / "docs/notation.md").read_text(), re.S)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.splitlines()[0])
def test_the_manual_is_right(block):
    rule, *rows = block.splitlines()
    pairs = [re.split(r" +→ ", row) for row in rows]
    before = "".join(pair[0] + "\n" for pair in pairs)
    after = "".join(pair[-1].replace("⏎", "\n") + "\n" for pair in pairs if pair[-1] != "∅")
    transform = likewise.learn([], rule)
    assert transform.apply(before) == after
    assert likewise.learn([], transform.rule).program == transform.program
