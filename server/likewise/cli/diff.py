"""A unified diff without context lines, made from the origin of each line and so without a search."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import click

from likewise.cli.output import printable
from likewise.language.lines import LINE_END, lines_of
from likewise.language.program import Program
from likewise.transform.bulk import chunks_for, stream

_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def unified_diff(program: Program, name: str, blocks: Iterable[str], coloured: bool) -> Iterator[str]:
    header = "".join(f"{sign * 3} {printable(name)}\n" for sign in "-+")
    old_start = new_start = 0
    for rule, chunk in chunks_for(program, blocks):
        old, new = _ended_lines(chunk), _ended_lines("".join(stream(rule, [chunk])))
        origins = [item.origin for item in rule.run(lines_of(chunk))] if old != new else range(len(old))
        kept = [(-1, -1), *_kept(old, new, origins), (len(old), len(new))]
        for (old_before, new_before), (old_after, new_after) in pairwise(kept):
            removed, added = old[old_before + 1 : old_after], new[new_before + 1 : new_after]
            if removed or added:
                old_range = _range(old_start + old_before + 1, len(removed))
                new_range = _range(new_start + new_before + 1, len(added))
                lines = [f"@@ -{old_range} +{new_range} @@\n"]
                lines += ["-" + line for line in removed] + ["+" + line for line in added]
                yield click.style(header, bold=True) if coloured and header else header
                yield "".join([_shown(line, coloured) for line in lines])
                header = ""
        old_start, new_start = old_start + len(old), new_start + len(new)


def _ended_lines(text: str) -> list[str]:
    parts = LINE_END.split(text)
    return [line for line in map(str.__add__, parts[::2], [*parts[1::2], ""]) if line]


def _kept(old: Sequence[str], new: Sequence[str], origins: Sequence[int]) -> list[tuple[int, int]]:
    """The most lines that are unchanged and still in order: a longest increasing subsequence."""
    ends: list[int] = []
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for place, (line, origin) in enumerate(zip(new, origins, strict=False)):
        if line == old[origin]:
            length = bisect_left(ends, origin)
            previous[place] = tails[length - 1] if length else None
            ends[length : length + 1], tails[length : length + 1] = [origin], [place]
    kept = []
    last = tails[-1] if tails else None
    while last is not None:
        kept.append((origins[last], last))
        last = previous[last]
    return kept[::-1]


def _range(skipped: int, length: int) -> str:
    return str(skipped + 1) if length == 1 else f"{skipped + bool(length)},{length}"


def _shown(line: str, coloured: bool) -> str:
    text = line.removesuffix("\n")
    end = "\n" if line.endswith(("\n", "\r")) else "\n\\ No newline at end of file\n"
    return (click.style(text, fg=_COLOURS[line[0]]) if coloured else text) + end
