import json
import random

import pytest

from likewise.editing.comments import (
    comment_starts,
    example_of,
    instruction_of,
    instruction_offset,
    read_comment,
)


@pytest.mark.parametrize(
    "line",
    [
        "# transform: sort",
        "#transform:sort",
        "\t// Transform: sort  ",
        "/// transform: sort",
        "-- transform: sort",
        ";; TRANSFORM: sort",
        "% transform: sort",
        "/* transform: sort */",
        "<!-- transform: sort -->",
    ],
)
def test_any_usual_leader_will_do(line):
    assert instruction_of(line) == "sort"
    assert comment_starts(["x", line]) == [1]


@pytest.mark.parametrize(
    "line",
    [
        "transform: sort",
        "x = 1  # transform: sort",
        "# then transform: sort",
        "/* transform: sort",
        "/* transform: sort */ x /* y */",
        "--transform: none;",
    ],
)
def test_other_lines_are_no_instructions(line):
    assert instruction_of(line) is None


@pytest.mark.parametrize(
    ("line", "example"),
    [
        ("# a b => b, a", (("a b",), ("b, a",))),
        ("# a=>b", (("a",), ("b",))),
        ("# DEBUG x =>", (("DEBUG x",), ())),
        ('# "x => y" => " y\\nx "', (("x => y",), (" y", "x "))),
        ('# "a", "b" => "b", "a"', (('"a", "b"',), ('"b", "a"',))),
        ('# "C:\\dir" => dir', (('"C:\\dir"',), ("dir",))),
        ("# k=>v => k: v", (("k=>v",), ("k: v",))),
        ("<!-- a => b -->", (("a",), ("b",))),
        ("# no arrow", None),
        ("# => b", None),
        ("a => b", None),
    ],
)
def test_reads_example_lines(line, example):
    assert example_of(line) == example


def test_a_comment_ends_at_the_first_line_that_is_no_example():
    comment = read_comment(["x", "# transform:", "# a => b", "# c => d", "# note", "# e => f"], 1)
    assert comment == (range(1, 4), "", ((("a",), ("b",)), (("c",), ("d",))))


FRAGMENTS = [
    *'#/*-;%"\\ \t\f\u2028\udc80😀aİ',
    "transform:",
    "=>",
    " => ",
    "<!--",
    "-->",
    "/*",
    "*/",
    "\\u12",
    "\\n",
]


def test_fuzzed_lines_never_raise_and_json_sides_come_back_whole():
    generator = random.Random(7)
    for _ in range(5_000):
        before, after = ("".join(generator.choices(FRAGMENTS, k=generator.randint(1, 9))) for _ in range(2))
        comment = read_comment([before, after], 0)
        assert (
            (comment is not None)
            == bool(comment_starts([before]))
            == (instruction_offset(before) is not None)
        )
        example_of("#" + after)
        assert example_of(f"# {json.dumps(before)} => {json.dumps(after)}") == ((before,), (after,))


@pytest.mark.parametrize("filler", [" ", '"', "\\", '\\"', "#", "= ", "=>"])
def test_reads_a_huge_repetitive_line(filler):
    assert example_of(f'# "{filler * 300_000}x => y')
