"""Shares the run over a large file with a second process.

Both read the whole file, and they transform its chunks in turn. The second sends its results down a pipe,
which bounds how far it gets ahead. What it fails to deliver, the first does itself, and so meets any error.
"""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import IO

from likewise.cli.inputs import Input, Spooled, decoded
from likewise.cli.tally import Tally
from likewise.language.program import Program
from likewise.transform.bulk import stream
from likewise.transform.horizon import horizon_of
from likewise.transform.runners import Runner

_WORTH_SHARING = 8 << 20
_PIPE_SIZE = 1 << 20


def shared_stream(program: Program, source: Input, text: Iterator[str], tally: Tally) -> Iterator[str]:
    """The same as `stream(program, text)`, where `text` is the source's, with every chunk tallied."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2 or not _is_worth_sharing(program, source):
        yield from stream(program, text, partial(tally.call, source.name))
        return
    import fcntl

    reading, writing = os.pipe()
    with suppress(OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
    with open(reading, "rb") as received, open(writing, "wb") as sent:
        if (second := os.fork()) == 0:
            try:
                received.close()
                send = partial(_send, sent, count(), tally, source.name)
                deque(stream(program, decoded(source.blocks()), send), maxlen=0)
            finally:
                os._exit(0)
        sent.close()
        try:
            yield from stream(program, text, partial(_receive, received, count(), tally, source.name))
        finally:
            os.kill(second, signal.SIGKILL)
            os.waitpid(second, 0)


def _is_worth_sharing(program: Program, source: Input) -> bool:
    return (
        source.size >= _WORTH_SHARING and not isinstance(source, Spooled) and horizon_of(program) is not None
    )


def _send(pipe: IO[bytes], turns: Iterator[int], tally: Tally, name: str, run: Runner, chunk: str) -> str:
    if next(turns) % 2:
        pickle.dump((len(chunk), *tally.run(name, run, chunk)), pipe)
        pipe.flush()
    return ""


def _receive(pipe: IO[bytes], turns: Iterator[int], tally: Tally, name: str, run: Runner, chunk: str) -> str:
    if next(turns) % 2 and not pipe.closed:
        with suppress(EOFError, pickle.UnpicklingError):
            length, result, counts = pickle.load(pipe)
            if length == len(chunk):  # If the file is growing, the two may have cut it differently.
                tally.add(name, counts)
                return str(result)
        pipe.close()
    return tally.call(name, run, chunk)
