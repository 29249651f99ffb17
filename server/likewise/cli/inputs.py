"""The texts that a command works on, as UTF-8. Each can be read more than once, so a pipe is spooled."""

import codecs
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from likewise.cli.output import UTF8
from likewise.errors import InputError
from likewise.transform.bulk import BLOCK_SIZE

STDIN = "-"
PIPE_HEAD_SIZE = 64 << 20
"""How much of a pipe is read before learning. The rest is spooled only if the rule needs it."""
_REDIRECTED_FILE = Path("/proc/self/fd/0")


class BinaryError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} holds NUL bytes, so it is UTF-16 or binary. For UTF-16, give --encoding utf-16."
        )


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
            yield from _without_nul(self.name, _blocks_of(file))

    def blocks(self) -> Iterator[bytes]:
        """All the bytes, for the last time."""
        return self.stored_blocks()

    def read_to_end(self) -> None:
        """Makes the input complete."""


class Spooled(Input):
    """A pipe, or a file in another encoding. It closes the file once all is read."""

    def __init__(self, name: str, file: IO[bytes], encoding: str, spool: IO[bytes]) -> None:
        self.name, self.size, self.complete = name, 0, False
        self.status = os.fstat(file.fileno())
        blocks = _blocks_of(file) if encoding == UTF8 else _recoded(name, _blocks_of(file), encoding)
        self._file, self._spool, self._unread = file, spool, _without_nul(name, blocks)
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
        self._file.close()


def open_input(name: str, encoding: str, stack: ExitStack) -> Input:
    shown = "standard input" if name == STDIN else name
    path = _REDIRECTED_FILE if name == STDIN else Path(name)
    try:
        if encoding == UTF8 and path.is_file() and (name != STDIN or os.lseek(0, 0, os.SEEK_CUR) == 0):
            with suppress(PermissionError):  # Standard input may be open, and yet not ours to open again.
                return Input(shown, path)
        with ExitStack() as own:
            file = own.enter_context(open(0 if name == STDIN else name, "rb", closefd=name != STDIN))
            spool = own.enter_context(tempfile.SpooledTemporaryFile(16 * BLOCK_SIZE))
            source = Spooled(shown, file, encoding, spool)
            stack.push(own.pop_all())
            return source
    except OSError as error:
        raise InputError(f"Cannot read {shown}: {error.strerror}.") from error


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    return codecs.iterdecode(blocks, UTF8, errors="surrogateescape")


def _blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, BLOCK_SIZE), b"")


def _without_nul(name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
    for block in blocks:
        if b"\0" in block:
            raise BinaryError(name)
        yield block


def _recoded(name: str, blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(blocks, encoding, errors="surrogateescape"):
            yield text.encode(errors="surrogateescape")
    except UnicodeError as error:
        raise InputError(f"{name} is not in {encoding}: {error}.") from error
