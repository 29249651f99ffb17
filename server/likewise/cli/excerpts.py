"""A bounded part of the inputs, spread over all of them, to learn from and to look for doubts in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.cli.inputs import Input
from likewise.language.lines import lines_of

WHOLE_SIZE = 1 << 20
"""Inputs of up to this many bytes in all are taken whole."""
_SAMPLE_SIZE = 1 << 17
_WINDOW_SIZE = 1 << 11
_LONGEST_LINE = 1 << 16


class Excerpt(NamedTuple):
    """Whole lines of an input, the first of which starts at byte `offset`."""

    offset: int
    lines: list[str]


def excerpts_of(inputs: Sequence[Input]) -> list[list[Excerpt]]:
    """For each input, its start, its end and evenly spaced stretches between them, in order."""
    whole = sum(source.size for source in inputs) <= WHOLE_SIZE
    share = max(_SAMPLE_SIZE // max(len(inputs), 1), _WINDOW_SIZE)
    return [list(_excerpts(source, WHOLE_SIZE if whole else share)) for source in inputs]


def context_of(excerpts: Sequence[Sequence[Excerpt]]) -> str:
    return "".join([line + "\n" for parts in excerpts for part in parts for line in part.lines])


def _excerpts(source: Input, share: int) -> Iterator[Excerpt]:
    with source.opened() as file:
        if source.size <= share:
            yield _excerpt(0, file.read())
            return
        windows, reached = max(share // _WINDOW_SIZE, 2), 0
        for window in range(windows):
            offset = file.seek(max((source.size - _WINDOW_SIZE) * window // (windows - 1), reached))
            content = file.read(_WINDOW_SIZE) + file.readline(_LONGEST_LINE)
            at_end = source.complete and offset + len(content) == source.size
            lines = content.splitlines(keepends=True)
            if offset != reached and lines:
                offset += len(lines.pop(0))
            if lines and not at_end and not lines[-1].endswith(b"\n"):
                lines.pop()
            if content := b"".join(lines):
                reached = offset + len(content)
                yield _excerpt(offset, content)


def _excerpt(offset: int, content: bytes) -> Excerpt:
    return Excerpt(offset, lines_of(content.decode(errors="surrogateescape")))
