"""Tells the user which lines to check, looking at no more than the excerpts."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.cli.excerpts import Excerpt, is_sampled
from likewise.cli.inputs import Input
from likewise.cli.output import shortened
from likewise.cli.rule import Job
from likewise.cli.showing import Change
from likewise.language.engine import chunk_of
from likewise.language.english import counted
from likewise.transform.bulk import BLOCK_SIZE

_MOST_LISTED = 10
_MOST_CHECKED = 2_000
_MOST_CHECKED_OF_SAMPLE = 200
_SHAPES = (re.compile(r"[^\W\d_]+"), re.compile(r"\d+"))


class Doubt(NamedTuple):
    place: str
    change: Change


class Doubts(NamedTuple):
    """`among` is how many lines were checked, if not all were."""

    listed: list[Doubt]
    found: int
    among: int | None

    def messages(self) -> Iterator[str]:
        yield from (f"check {place}: {shortened(change.line)}" for place, change in self.listed)
        if self.found:
            among = f" in a sample of {self.among:,}" if self.among else ""
            number = counted(self.found, "doubtful line")
            yield f"{number}{among}. If one is wrong, give it as an example with -e."


def doubts_of(job: Job) -> Doubts:
    """Reads the inputs to number the lines, so it must run before they are replaced."""
    sampled, texts = is_sampled(job.inputs), job.sampled_lines()
    total = sum(map(len, texts))
    share = min((_MOST_CHECKED_OF_SAMPLE if sampled else _MOST_CHECKED) / max(total, 1), 1)
    listed: list[Doubt] = []
    found = checked = 0
    for source, excerpts, lines in zip(job.inputs, job.excerpts, texts, strict=True):
        if not lines:
            continue
        transform = job.transform_for(source)
        needs_neighbours = transform.program.movable and not transform.program.linewise
        chosen = _most_varied(lines, len(lines) if needs_neighbours else math.ceil(share * len(lines)))
        doubtful = [chosen[at] for at in transform.doubtful(chunk_of([lines[index] for index in chosen]))]
        if shown := doubtful[: _MOST_LISTED - len(listed)]:
            numbers, results = (
                enumerate(_line_numbers(source, excerpts)),
                transform.program.results(lines),
            )
            for index in shown:
                number = next(number for place, number in numbers if place == index)
                listed.append(Doubt(f"line {number} of {source.name}", Change(lines[index], results[index])))
        found, checked = found + len(doubtful), checked + len(chosen)
    return Doubts(listed, found, checked if sampled or checked < total else None)


def _most_varied(lines: Sequence[str], count: int) -> Sequence[int]:
    """The indices of that many lines, in order: the first line, then one of each shape, the rarest first."""
    if count >= len(lines):
        return range(len(lines))
    shapes = "\n".join(lines)
    for pattern, mark in zip(_SHAPES, "a0", strict=True):
        shapes = pattern.sub(mark, shapes)
    groups: dict[str, list[int]] = {}
    for index, shape in enumerate(shapes.split("\n")):
        groups.setdefault(shape, []).append(index)
    turns = [(turn, len(group), index) for group in groups.values() for turn, index in enumerate(group)]
    return sorted({0, *(index for _, _, index in sorted(turns)[:count])})


def _line_numbers(source: Input, excerpts: Sequence[Excerpt]) -> Iterator[int]:
    """The number of each line of the excerpts. Reads only as far as it is asked."""
    with source.opened() as file:
        first, ended_in_return = 1, False
        for excerpt in excerpts:
            while block := file.read(min(BLOCK_SIZE, excerpt.offset - file.tell())):
                first += block.count(b"\n") - (ended_in_return and block.startswith(b"\n"))
                if b"\r" in block:
                    first += block.count(b"\r") - block.count(b"\r\n")
                ended_in_return = block.endswith(b"\r")
            yield from range(first, first + len(excerpt.lines))
