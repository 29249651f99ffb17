"""`apply --in-place`: every result is on disk before any file is replaced."""

import os
import signal
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from likewise.cli.excerpts import WHOLE_SIZE
from likewise.cli.inputs import Input
from likewise.cli.output import encoded, report
from likewise.cli.tally import Tally
from likewise.errors import InputError
from likewise.transform.files import staged

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class Draft(NamedTuple):
    source: Input
    path: Path
    target: Path


def refuse_special_files(names: Sequence[str]) -> None:
    """Before they are opened, since reading a pipe would empty it."""
    for name in filter(os.path.exists, names):
        mode = os.stat(name).st_mode
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
            raise InputError(f"{name} is not a regular file, so it cannot be replaced.")


@contextmanager
def drafted(results: Iterable[tuple[Input, Iterable[str]]], tally: Tally) -> Iterator[list[Draft]]:
    """A draft of each file that changes, as the tally finds when its result is read. They go on leaving."""
    for ending in _ENDINGS:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, _unwind)
    with ExitStack() as stack:
        drafts = []
        for source, result in results:
            if source.size <= WHOLE_SIZE:
                result = list(result)
                if not tally.changes(source.name):
                    continue
            target = Path(source.name).resolve()
            try:
                path = stack.enter_context(staged(target, encoded(result, tally.job.encoding)))
            except OSError as error:
                raise InputError(f"Cannot write {source.name}: {error.strerror}. No file changed.") from error
            if tally.changes(source.name):
                if not os.access(target, os.W_OK):
                    raise InputError(f"{source.name} is read-only. Nothing was written.")
                drafts.append(Draft(source, path, target))
        yield drafts


def replace_all(drafts: Sequence[Draft]) -> None:
    for source, _, target in drafts:
        status = target.stat()
        if (status.st_mtime_ns, status.st_size) != (source.status.st_mtime_ns, source.status.st_size):
            raise InputError(f"{source.name} changed while it was being read. Nothing was written.")
    done = 0
    try:
        for draft in drafts:
            draft.path.replace(draft.target)
            done += 1
    except OSError as error:
        others = "Only the files named above changed." if done else "No file changed."
        raise InputError(f"Cannot replace {drafts[done].source.name}: {error.strerror}. {others}") from error
    finally:
        for draft in drafts[:done] if done < len(drafts) else ():
            report(f"Changed {draft.source.name}")


def _unwind(number: int, _: object) -> None:
    """A closing terminal sends its signal twice, and the second must not stop the tidying."""
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    sys.exit(128 + number)
