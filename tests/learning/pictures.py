"""Buffers drawn as `before → after`, with `⏎` for a line break, `∅` for a deleted line, and others bare."""

import likewise


def rows_of(picture):
    rows = [line.replace("⏎", "\n").split(" → ") for line in picture.strip("\n").split("\n")]
    return [(row[0] + "\n", "" if row[-1] == "∅" else row[-1] + "\n") for row in rows]


def learned(instruction, picture, shown=(0,), **options):
    """Learns from the rows with these numbers, and checks them all."""
    rows = rows_of(picture)
    before, after = map("".join, zip(*rows, strict=True))
    transform = likewise.learn([rows[number] for number in shown], instruction, before, **options)
    assert transform.apply(before) == after, transform.rule
    assert likewise.learn([], transform.rule, before, path=options.get("path")).apply(before) == after
    return transform
