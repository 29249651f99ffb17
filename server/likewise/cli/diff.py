"""A unified diff, made from the origin of each line and so without a search."""

import io
import os
import re
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from operator import eq
from pathlib import Path
from typing import IO, NamedTuple

import click

from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.transform.bulk import BLOCK_SIZE, chunks_for, stream
from likewise.transform.runners import Runner

_CONTEXT = 3
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}
_NEEDS_QUOTES = re.compile(r'[\x00-\x1f"\\\x7f-\x9f\ud800-\udfff]| $')
_MOST_HELD = 64 * BLOCK_SIZE


class _Stretch(NamedTuple):
    """Lines that stay, or else lines that give way to others. Each has its end."""

    kept: Sequence[str] = ()
    removed: Sequence[str] = ()
    added: Sequence[str] = ()


def unified_diff(
    program: Program, name: str, blocks: Iterable[str], call: Callable[[Runner, str], str], coloured: bool
) -> Iterator[str]:
    """`call` runs each chunk, as in `stream`."""
    for number, piece in enumerate(_hunks(_stretches(program, blocks, call), coloured)):
        if number == 0:
            header = "".join(f"{sign * 3} {_patch_name(name)}\n" for sign in "-+")
            yield click.style(header, bold=True) if coloured else header
        yield piece


def _patch_name(name: str) -> str:
    """After `./`, the path is right with or without its first part: for `git apply`, `patch -p0` and -p1."""
    path, here = Path(name).resolve(), Path.cwd().resolve()
    text = f"./{path.relative_to(here).as_posix()}" if path.is_relative_to(here) else path.as_posix()
    text = text if path.is_file() else name
    if _NEEDS_QUOTES.search(text):
        safe = (
            chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
            for byte in os.fsencode(text)
        )
        return f'"{"".join(safe)}"'
    return text + "\t" * (" " in text)


def _stretches(
    program: Program, blocks: Iterable[str], call: Callable[[Runner, str], str]
) -> Iterator[_Stretch]:
    for rule, chunk in chunks_for(program, blocks):
        result = "".join(stream(rule, [chunk], call))
        old, new = _ended_lines(chunk), _ended_lines(result)
        if result == chunk:
            yield _Stretch(old)
        elif len(old) == len(new) and not any(step.reorders for step in rule.steps):
            start = 0
            for same, run in groupby(map(eq, old, new)):
                part = slice(start, start := start + len(list(run)))
                yield _Stretch(old[part]) if same else _Stretch((), old[part], new[part])
        else:
            origins = [item.origin for item in rule.run(lines_of(chunk))]
            kept = [(-1, -1), *_kept(old, new, origins), (len(old), len(new))]
            start = 0
            for (old_before, new_before), (old_after, new_after) in pairwise(kept):
                if old_after - old_before > 1 or new_after - new_before > 1:
                    yield _Stretch(old[start : old_before + 1])
                    yield _Stretch((), old[old_before + 1 : old_after], new[new_before + 1 : new_after])
                    start = old_after
            yield _Stretch(old[start:])


def _hunks(stretches: Iterable[_Stretch], coloured: bool) -> Iterator[str]:
    hunk: _Hunk | None = None
    gap: list[str] = []
    old_place = new_place = 0
    for kept, removed, added in stretches:
        gap += kept
        if hunk and len(gap) > 2 * _CONTEXT:
            yield from hunk.closed(gap[:_CONTEXT])
            hunk = None
        if hunk is None:
            del gap[:-_CONTEXT]
        if removed or added:
            hunk = hunk or _Hunk(old_place - len(gap), new_place - len(gap), coloured)
            hunk.add(gap, removed, added)
            gap = []
        old_place, new_place = old_place + len(kept) + len(removed), new_place + len(kept) + len(added)
    if hunk:
        yield from hunk.closed(gap[:_CONTEXT])


class _Hunk:
    """Its first line says how long it is, so the others wait: on disk, if they are many."""

    def __init__(self, old_start: int, new_start: int, coloured: bool) -> None:
        self._old_start, self._new_start, self._coloured = old_start, new_start, coloured
        self._old_length = self._new_length = 0
        self._held = ""
        self._spool: IO[str] | None = None

    def add(self, kept: Sequence[str], removed: Sequence[str] = (), added: Sequence[str] = ()) -> None:
        self._old_length += len(kept) + len(removed)
        self._new_length += len(kept) + len(added)
        self._held += self._shown(" ", kept) + self._shown("-", removed) + self._shown("+", added)
        if len(self._held) > BLOCK_SIZE:
            self._spool = self._spool or tempfile.SpooledTemporaryFile(  # noqa: SIM115
                _MOST_HELD, "w+", encoding="utf-8", errors="surrogatepass", newline=""
            )
            self._spool.write(self._held)
            self._held = ""

    def closed(self, kept: Sequence[str]) -> Iterator[str]:
        self.add(kept)
        old, new = _range(self._old_start, self._old_length), _range(self._new_start, self._new_length)
        yield self._shown("@", [f"@ -{old} +{new} @@\n"])
        if self._spool:
            with self._spool as spool:
                spool.seek(0)
                yield from iter(partial(spool.read, BLOCK_SIZE), "")
        yield self._held

    def _shown(self, sign: str, lines: Sequence[str]) -> str:
        if not lines:
            return ""
        if lines[0].endswith("\r") or (self._coloured and sign in _COLOURS):
            texts = (sign + line.removesuffix("\n") for line in lines)
            colour = _COLOURS.get(sign) if self._coloured else None
            text = "".join([(click.style(one, fg=colour) if colour else one) + "\n" for one in texts])
        else:
            text = (sign + sign.join(lines)).removesuffix("\n") + "\n"
        return text if lines[-1].endswith(("\n", "\r")) else text + "\\ No newline at end of file\n"


def _ended_lines(text: str) -> list[str]:
    """As `patch` reads them: a lone CR ends a line only in a text with no LF."""
    return io.StringIO(text, newline="\n" if "\n" in text else "").readlines()


def _kept(old: Sequence[str], new: Sequence[str], origins: Sequence[int]) -> list[tuple[int, int]]:
    """The most lines that are unchanged and still in order: a longest increasing subsequence."""
    ends: list[int] = []
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for place, (line, origin) in enumerate(zip(new, origins, strict=False)):
        if origin < len(old) and line == old[origin]:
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
