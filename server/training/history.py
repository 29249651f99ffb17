"""Repeated edits from public history, as `mining.py` finds them, in the form of tasks."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from likewise.language.engine import chunk_of
from likewise.language.templates.substitution import shared_out
from likewise.transform.evaluation import Task

HELD_OUT = (
    "clap-rs/clap", "go-gorm/gorm", "google/gson", "guzzle/guzzle", "jekyll/jekyll", "libuv/libuv",
    "mochajs/mocha", "scrapy/scrapy",
)  # fmt: skip
"""The repositories that are kept for measuring."""


@dataclass(frozen=True)
class Commit(Task):
    """Its rows are the file's lines, and `shown` its edits as examples."""

    shown: tuple[tuple[str, str], ...] = ()


def read_commits(folder: Path) -> list[Commit]:
    found = (
        json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()
    )
    return [commit_of(data) for data in found if not data["id"].startswith(HELD_OUT)]


def commit_of(data: dict[str, Any]) -> Commit:
    """Added lines are shown between their neighbours, and count as a part of the line above."""
    lines: list[str] = data["lines"]
    fates: list[str | None] = list(lines)
    shown = []
    for start, end, new in data["edits"]:
        above, below = (lines[max(start - 1, 0) : start], lines[end : end + 1]) if start == end else ([], [])
        shown.append((chunk_of(above + lines[start:end] + below), chunk_of(above + new + below)))
        if start < end:
            fates[start:end] = shared_out(lines[start:end], new)
        else:
            at = max(start - 1, 0)
            fates[at] = "\n".join([lines[at], *new] if start else [*new, lines[at]])
    rows = tuple(
        (f"{line}\n", "" if fate is None else f"{fate}\n") for line, fate in zip(lines, fates, strict=True)
    )
    path = data["id"].partition(":")[2]
    return Commit(data["id"], (data["kind"],), data["instruction"], rows, path, None, tuple(shown))
