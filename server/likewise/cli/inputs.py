"""The texts that a command works on. Each can be read more than once, so a pipe is spooled to disk."""

import codecs
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from likewise.errors import InputError
from likewise.transform.bulk import BLOCK_SIZE, nul_refusal

STDIN = "-"
PIPE_HEAD_SIZE = 64 << 20
"""How much of a pipe is read before learning. The rest is spooled only if the rule needs it."""
_REDIRECTED_FILE = Path("/proc/self/fd/0")


class Input:
    """A regular file. `size` is how many bytes can be read again; `complete` says that no more follow."""

    complete = True

    def __init__(self, name: str, path: Path) -> None:
        self.name, self._path = name, path
        self.status = path.stat()
        self.size = sum(map(len, self.stored_blocks()))

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        with self._path.open("rb") as file:
            yield file

    def stored_blocks(self) -> Iterator[bytes]:
        with self.opened() as file:
            yield from self._text_blocks(file)

    def blocks(self) -> Iterator[bytes]:
        """All the bytes, for the last time."""
        return self.stored_blocks()

    def read_to_end(self) -> None:
        """Makes the input complete."""

    def _text_blocks(self, file: IO[bytes]) -> Iterator[bytes]:
        for block in iter(partial(file.read, BLOCK_SIZE), b""):
            if b"\0" in block:
                raise nul_refusal(self.name)
            yield block


class Pipe(Input):
    def __init__(self, name: str, pipe: IO[bytes], spool: IO[bytes]) -> None:
        self.name, self.size, self.complete = name, 0, False
        self._spool, self._unread = spool, self._text_blocks(pipe)
        self._read_until(PIPE_HEAD_SIZE)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        self._spool.seek(0)
        yield self._spool

    def blocks(self) -> Iterator[bytes]:
        yield from self.stored_blocks()
        yield from self._unread

    def read_to_end(self) -> None:
        self._read_until(sys.maxsize)

    def _read_until(self, size: int) -> None:
        self._spool.seek(self.size)
        for block in self._unread:
            self.size += self._spool.write(block)
            if self.size >= size:
                return
        self.complete = True


@contextmanager
def open_inputs(names: Sequence[str]) -> Iterator[list[Input]]:
    """Refuses any that is unreadable or no text, before anything is written."""
    with ExitStack() as stack:
        yield [_open_input(name, stack) for name in names]


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    return codecs.iterdecode(blocks, "utf-8", errors="surrogateescape")


def _open_input(name: str, stack: ExitStack) -> Input:
    shown = "standard input" if name == STDIN else name
    try:
        if name != STDIN and Path(name).is_file():
            return Input(shown, Path(name))
        if name == STDIN and _REDIRECTED_FILE.is_file() and os.lseek(0, 0, os.SEEK_CUR) == 0:
            with suppress(PermissionError):
                return Input(shown, _REDIRECTED_FILE)
        pipe = stack.enter_context(open(0 if name == STDIN else name, "rb"))  # noqa: SIM115
        spool = stack.enter_context(tempfile.SpooledTemporaryFile(16 * BLOCK_SIZE))  # noqa: SIM115
        return Pipe(shown, pipe, spool)
    except OSError as error:
        raise InputError(f"Cannot read {shown}: {error.strerror}.") from error
