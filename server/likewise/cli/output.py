"""Results go to stdout as bytes; everything else goes to stderr."""

import codecs
import errno
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from likewise.errors import InputError

STDOUT, STDERR = 1, 2
UTF8 = "utf-8"
WINDOWS = os.name == "nt"
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_WIDTH, _PROGRESS_WIDTH = 200, 70
_SECONDS_BETWEEN_UPDATES = 0.5
_CLEAR_LINE = "\r\x1b[K"


def write(pieces: Iterable[str], encoding: str = UTF8) -> None:
    """Ends the process quietly if the reader has gone. A terminal gets UTF-8."""
    try:
        with open(STDOUT, "wb", closefd=False) as stdout:
            stdout.writelines(encoded(pieces, UTF8 if stdout.isatty() else encoding))
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL):
            sys.exit(0)
        raise


def encoded(pieces: Iterable[str], encoding: str) -> Iterator[bytes]:
    try:
        yield from codecs.iterencode(pieces, encoding, errors="surrogateescape")
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise InputError(f'The result holds "{character}", which {encoding} cannot write.') from error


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
            amount = f"{self._done / self._total:.0%}" if self._total else f"{self._done >> 20:,} MB"
            self.show(f"{name}: {amount}")
            yield block

    def show(self, text: str) -> None:
        if self._visible and time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + _SECONDS_BETWEEN_UPDATES, True
            click.echo(_CLEAR_LINE + printable(text)[-_PROGRESS_WIDTH:], err=True, nl=False)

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
