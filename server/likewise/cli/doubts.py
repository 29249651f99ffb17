"""Tells the user which lines to check, looking at no more than the excerpts."""

from collections.abc import Iterator, Sequence

from likewise.cli.excerpts import Excerpt, is_sampled
from likewise.cli.inputs import Input
from likewise.cli.output import report
from likewise.cli.rule import Job
from likewise.language.english import counted
from likewise.transform.bulk import BLOCK_SIZE

_MOST_LISTED = 10
_WIDTH = 100


def report_doubts(job: Job) -> None:
    listed = found = checked = 0
    for source, excerpts in zip(job.inputs, job.excerpts, strict=True):
        lines = [line for excerpt in excerpts for line in excerpt.lines]
        doubtful = job.transform.belief.doubtful(lines)
        numbers = zip(range(len(lines)), _line_numbers(source, excerpts), strict=False)
        for index in doubtful[: _MOST_LISTED - listed]:
            number = next(number for place, number in numbers if place == index)
            line = lines[index] if len(lines[index]) <= _WIDTH else lines[index][:_WIDTH] + "…"
            report(f"check line {number} of {source.name}: {line}")
            listed += 1
        found, checked = found + len(doubtful), checked + len(lines)
    if found:
        among = f" in a sample of {checked:,}" if is_sampled(job.inputs) else ""
        report(f"{counted(found, 'doubtful line')}{among}. If one is wrong, give it as an example with -e.")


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
