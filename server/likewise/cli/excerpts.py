"""A bounded part of the inputs, spread over all of them, to learn from and to look for doubts in."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import pcre2

from likewise.cli.inputs import Input
from likewise.language.lines import lines_of

WHOLE_SIZE = 1 << 20
"""Inputs of up to this many bytes in all are taken whole."""
_SAMPLE_SIZE = 1 << 17
_MOST_FILES, _LEAST_SHARE = 32, 1 << 13
_WINDOW_SIZE = 1 << 11
_LONGEST_LINE = 1 << 16


class Excerpt(NamedTuple):
    """Whole lines of an input, the first of which starts at byte `offset`."""

    offset: int
    lines: list[str]


def excerpts_of(inputs: Sequence[Input], homes: Sequence[Input]) -> list[list[Excerpt]]:
    """For each input, its start, its end and evenly spaced stretches between them, in order.

    Of many inputs only some are sampled, and first the `homes` of the examples.
    """
    if not is_sampled(inputs):
        return [list(_excerpts(source, WHOLE_SIZE)) for source in inputs]
    chosen = {*homes[: _MOST_FILES // 2], *inputs[:: math.ceil(len(inputs) / _MOST_FILES)]}
    share = max(_SAMPLE_SIZE // len(chosen), _LEAST_SHARE)
    shares = dict.fromkeys(chosen, share) | dict.fromkeys(homes[:1], _SAMPLE_SIZE)
    return [list(_excerpts(source, shares[source])) if source in shares else [] for source in inputs]


def is_sampled(inputs: Sequence[Input]) -> bool:
    return sum(source.size for source in inputs) > WHOLE_SIZE


def with_telling_dates(inputs: Sequence[Input], excerpts: list[list[Excerpt]]) -> list[list[Excerpt]]:
    """Adds the first line, anywhere in each input, whose date shows the order of day and month."""
    extended = []
    for source, parts in zip(inputs, excerpts, strict=True):
        source.read_to_end()
        telling = _telling_date(source)
        extended.append(sorted([*parts, telling]) if telling else parts)
    return extended


def shows_date_order(context: str) -> bool:
    return _telling_pattern().search(context.encode(errors="surrogateescape")) is not None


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


def _telling_date(source: Input) -> Excerpt | None:
    offset = 0
    with source.opened() as file:
        while content := file.read(WHOLE_SIZE) + file.readline(_LONGEST_LINE):
            if found := _telling_pattern().search(content):
                lines = content[: found.end()].splitlines(keepends=True)
                start = found.end() - len(lines[-1])
                return _excerpt(offset + start, content[start:].splitlines()[0])
            offset += len(content)
    return None


@cache
def _telling_pattern() -> Any:
    """Starts on a separator, which is quick to scan for."""
    large, small = rb"(?:1[3-9]|2\d|3[01])", rb"(?:0?[1-9]|1[0-2])"
    return pcre2.compile(
        rb"([/.-])(?=\d\d?\1\d\d)(?:(?<=(?<![\d.])%b.)%b|(?<=(?<![\d.])\d.|(?<![\d.])[01]\d.)%b)"
        rb"\1(?:\d{4}|\d\d)(?!\.?\d)" % (large, small, large)
    )


def _excerpt(offset: int, content: bytes) -> Excerpt:
    return Excerpt(offset, lines_of(content.decode(errors="surrogateescape")))
