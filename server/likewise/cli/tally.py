"""Counts what a run does, chunk by chunk, and notices the lines that a sample could not vouch for."""

import string
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from operator import eq
from typing import NamedTuple

import numpy as np

from likewise.cli.excerpts import context_of, is_sampled
from likewise.cli.output import shortened
from likewise.cli.rule import Job
from likewise.errors import InputError
from likewise.language.english import counted
from likewise.language.steps import Keep
from likewise.transform.runners import Runner

_NOT_MARKS = bytes(set(range(256)) - set(f"{string.punctuation}\t\n".encode()))
_MOST_LONE_SHAPES = 0.002
"""The share of a sample's lines that are alone in their shape estimates how many others will be new."""
_STRAY_AS_WESTERN = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "surrogateescape") for byte in range(128, 256)
}


class Lines(NamedTuple):
    """Some lines of a chunk: how many, and the index and text of the first."""

    number: int = 0
    place: int = 0
    text: str = ""


class Counts(NamedTuple):
    lines: int
    changed: int
    skipped: Lines
    unlike: Lines


@dataclass
class _Total:
    number: int = 0
    first: str = ""


@dataclass
class Tally:
    """`run` may be called in another process. `add` takes its counts, in the order of the text."""

    job: Job
    _changed_all: bool = False
    _lines: Counter[str] = field(default_factory=Counter)
    _changed: Counter[str] = field(default_factory=Counter)
    _skipped: _Total = field(default_factory=_Total)
    _unlike: _Total = field(default_factory=_Total)

    def __post_init__(self) -> None:
        self._only_filters = all(isinstance(step, Keep) for step in self.job.transform.program.steps)
        self._sampled = is_sampled(self.job.inputs)
        self._sample = _Sample(context_of(self.job.excerpts)) if self._sampled and self.job.learned else None

    def run(self, name: str, run: Runner, chunk: str) -> tuple[str, Counts]:
        result = run(chunk)
        try:
            content = chunk.encode()
        except UnicodeEncodeError:
            _refuse_judging_stray_bytes(name, run, chunk, result)
            content = chunk.encode(errors="surrogateescape")
        end = "\n" if "\n" in chunk else "\r"
        unlike = self._sample.unlike(content, chunk, result) if self._sample else Lines()
        if self._only_filters:
            lines = chunk.count(end)
            return result, Counts(lines, lines - result.count(end) or int(result != chunk), Lines(), unlike)
        if self._changed_all and (lines := _all_resized(content, result, end)):
            return result, Counts(lines, lines, Lines(), unlike)
        old, new = chunk.split(end), result.split(end)
        if len(old) != len(new):
            changed = (Counter(old) - Counter(new)).total() or len(new) - len(old)
            return result, Counts(len(old) - 1, changed, Lines(), unlike)
        same = list(compress(old, map(eq, old, new)))
        self._changed_all = len(same) == 1
        return result, Counts(len(old) - 1, len(old) - len(same), _skipped(old, same), unlike)

    def add(self, name: str, counts: Counts) -> None:
        for total, (number, place, text) in ((self._skipped, counts.skipped), (self._unlike, counts.unlike)):
            if number and not total.number:
                total.first = f"line {self._lines[name] + place + 1} of {name}: {shortened(text.rstrip())}"
            total.number += number
        self._lines[name] += counts.lines
        self._changed[name] += counts.changed

    def call(self, name: str, run: Runner, chunk: str) -> str:
        result, counts = self.run(name, run, chunk)
        self.add(name, counts)
        return result

    def changes(self, name: str) -> bool:
        return self._changed[name] > 0

    def summary(self, verb: str) -> str:
        """`verb` is "changed" or "would change"."""
        if not self._changed.total():
            return f"No line {verb}."
        files = (
            f", in {len(+self._changed):,} of {len(self.job.inputs):,} files" if self.job.inputs[1:] else ""
        )
        return f"{self._changed.total():,} of {counted(self._lines.total(), 'line')} {verb}{files}."

    def warnings(self) -> Iterator[str]:
        """A line that stays is worth a word only where the rule changes most, and reorders none."""
        reorders = any(step.reorders for step in self.job.transform.program.steps)
        if self._sampled and not reorders and 0 < self._skipped.number < self._changed.total():
            yield f"The rule skipped {counted(self._skipped.number, 'line')}, first {self._skipped.first}"
        if self._unlike.number:
            number = counted(self._unlike.number, "line")
            yield f"The rule's sample has nothing like {number}, first {self._unlike.first}"


class _Sample:
    """A line's shape is its row of punctuation.

    Where shapes vary freely, as in code, only a new mark in a line that changes is news.
    """

    def __init__(self, text: str) -> None:
        marks = text.encode(errors="surrogateescape").translate(None, _NOT_MARKS)
        shapes = Counter(marks.split(b"\n"))
        self._regular = list(shapes.values()).count(1) - 1 <= _MOST_LONE_SHAPES * shapes.total()
        if self._regular:
            self._ignored, self._shapes = _NOT_MARKS, set(shapes)
        else:
            self._ignored, self._shapes = _NOT_MARKS + bytes(set(marks) - set(b"\n")), {b""}

    def unlike(self, content: bytes, chunk: str, result: str) -> Lines:
        if b"\n" not in content:
            content, chunk = content.replace(b"\r", b"\n"), chunk.replace("\r", "\n")
        marks = content.translate(None, self._ignored)
        first = marks[: marks.find(b"\n") + 1]
        if first[:-1] in self._shapes and marks == first * (len(marks) // len(first)):
            return Lines()
        shapes = marks.split(b"\n")
        if self._shapes.issuperset(shapes):
            return Lines()
        lines, spared = chunk.split("\n"), set() if self._regular else set(result.split("\n"))
        places = [
            at for at, shape in enumerate(shapes) if shape not in self._shapes and lines[at] not in spared
        ]
        return Lines(len(places), places[0], lines[places[0]]) if places else Lines()


def _all_resized(content: bytes, result: str, end: str) -> int:
    """How many lines there are, if each has another length in the result. It is quicker than comparing."""
    texts = (content, result.encode(errors="surrogateescape"))
    old, new = (np.flatnonzero(np.frombuffer(text, np.uint8) == ord(end)) for text in texts)
    return len(old) if len(old) == len(new) and np.diff(new - old, prepend=0).all() else 0


def _skipped(lines: list[str], same: Sequence[str]) -> Lines:
    """Those that stay, and are not blank."""
    first = next(filter(str.strip, same), None)
    if first is None:
        return Lines()
    return Lines(len(same) - same.count("") - same.count("\r"), lines.index(first), first)


def _refuse_judging_stray_bytes(name: str, run: Runner, chunk: str, result: str) -> None:
    """A rule that only carries such bytes along does the same if they are read as the letters they may be."""
    if run(chunk.translate(_STRAY_AS_WESTERN)) != result.translate(_STRAY_AS_WESTERN):
        raise InputError(
            f"{name} holds bytes that are not UTF-8, and the result depends on what they are. "
            "Name its encoding, as in --encoding cp1252."
        )
