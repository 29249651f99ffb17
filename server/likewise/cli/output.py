"""Results go to stdout as bytes; everything else goes to stderr."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

STDOUT, STDERR = 1, 2
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_WIDTH = 200
_SECONDS_BETWEEN_UPDATES = 0.5
_CLEAR_LINE = "\r\x1b[K"


def write(pieces: Iterable[str]) -> None:
    """Ends the process quietly if the reader has gone."""
    try:
        with open(STDOUT, "wb", closefd=False) as stdout:
            stdout.writelines(encoded(pieces))
    except BrokenPipeError:
        sys.exit(0)


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    return (piece.encode(errors="surrogateescape") for piece in pieces)


def report(message: str) -> None:
    click.echo(f"likewise: {printable(message)}", err=True)


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(line: str) -> str:
    return line if len(line) <= _WIDTH else line[:_WIDTH] + "…"


class Progress:
    """A line on the terminal that appears once the work has taken a while."""

    def __init__(self, total: int | None, visible: bool) -> None:
        self._total, self._visible = total, visible
        self._done, self._shown = 0, False
        self._due = time.monotonic() + _SECONDS_BETWEEN_UPDATES

    def counting(self, name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self._done += len(block)
            if self._visible and time.monotonic() >= self._due:
                self._due, self._shown = time.monotonic() + _SECONDS_BETWEEN_UPDATES, True
                amount = f"{self._done / self._total:.0%}" if self._total else f"{self._done >> 20:,} MB"
                click.echo(f"{_CLEAR_LINE}{printable(name)}: {amount}", err=True, nl=False)
            yield block

    def clear(self) -> None:
        if self._shown:
            click.echo(_CLEAR_LINE, err=True, nl=False)


@contextmanager
def progress(total: int | None, *, uses_stdout: bool) -> Iterator[Progress]:
    shown = Progress(total, visible=os.isatty(STDERR) and not (uses_stdout and os.isatty(STDOUT)))
    try:
        yield shown
    finally:
        shown.clear()
