"""Replaces a file so that a crash or a full disk leaves the old one or the new one, whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def staged(target: Path, content: Iterable[bytes]) -> Iterator[Path]:
    """A finished file beside the target, with its mode and owner, to rename over it. Otherwise it goes."""
    draft = target.with_name(f".likewise-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if target.exists() else 0o666
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if hasattr(os, "chown"):
                for owner in ((-1, target.stat().st_gid), (target.stat().st_uid, -1)):
                    with suppress(OSError):  # One may be allowed the group alone, or neither.
                        os.chown(draft, *owner)
            shutil.copymode(target, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
