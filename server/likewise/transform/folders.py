"""Which files of a folder a rule is for: not the hidden, ignored, linked or binary ones."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from pathspec import GitIgnoreSpec, PathSpec

from likewise.errors import InputError

_SNIFFED_SIZE = 8000
"""As much as Git looks at to call a file binary."""


class _Ignores(NamedTuple):
    """The patterns of one ignore file, and the way from the folder that they are for to the one in hand."""

    patterns: GitIgnoreSpec
    way: str = ""


def text_files_under(folder: Path, globs: Sequence[str] = ()) -> Iterator[Path]:
    return filter(_looks_like_text, files_under(folder, globs))


def files_under(folder: Path, globs: Sequence[str] = ()) -> Iterator[Path]:
    """The regular files, by name, each as a path that starts with `folder`.

    Globs are written as in a .gitignore in `folder`, and only narrow the choice. `!` leaves files out.
    """
    if all(glob.startswith("!") for glob in globs):
        globs = ("*", *globs)
    try:
        wanted = PathSpec.from_lines("gitignore", globs, backend="simple")
    except (ValueError, re.error) as error:
        raise InputError(f"A glob is malformed. {error}") from error
    for name in _names_under(folder, _inherited(folder.resolve())):
        if wanted.match_file(name):
            yield folder / name


def file_type(path: PurePath) -> str:
    """What files of one type share: `*.py`, or the whole name where it has no extension, as `Makefile`."""
    return f"*{path.suffix.lower()}" if path.suffix else path.name


def _names_under(folder: Path, inherited: Sequence[_Ignores]) -> Iterator[str]:
    ignores = _in_force(folder, inherited)
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_file(follow_symlinks=False) and not _is_ignored(entry.name, ignores):
            yield entry.name
        elif entry.is_dir(follow_symlinks=False) and not _is_ignored(f"{entry.name}/", ignores):
            inner = _names_under(folder / entry.name, _entering(entry.name, ignores))
            yield from (f"{entry.name}/{name}" for name in inner)


def _inherited(folder: Path) -> list[_Ignores]:
    """From the folders above, up to the repository's root. One that is ignored, yet asked for, has none."""
    if (folder / ".git").exists() or not any((above / ".git").exists() for above in folder.parents):
        return []
    ignores = _in_force(folder.parent, _inherited(folder.parent))
    return [] if _is_ignored(f"{folder.name}/", ignores) else _entering(folder.name, ignores)


def _in_force(folder: Path, inherited: Sequence[_Ignores]) -> list[_Ignores]:
    """The weakest first. A repository inside another starts afresh."""
    if (folder / ".git").exists():
        inherited = _read(folder / ".git/info/exclude")
    return [*inherited, *_read(folder / ".gitignore")]


def _entering(name: str, ignores: Sequence[_Ignores]) -> list[_Ignores]:
    return [_Ignores(patterns, f"{way}{name}/") for patterns, way in ignores]


def _is_ignored(name: str, ignores: Sequence[_Ignores]) -> bool:
    verdicts = (patterns.check_file(way + name).include for patterns, way in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _read(path: Path) -> list[_Ignores]:
    if not path.is_file():
        return []
    lines = path.read_text("utf-8-sig", errors="surrogateescape").split("\n")
    return [_Ignores(GitIgnoreSpec.from_lines(_well_formed(lines), backend="simple"))]


def _well_formed(lines: Iterable[str]) -> Iterator[str]:
    """Git passes over a malformed pattern."""
    for line in lines:
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line], backend="simple")
            yield line


def _looks_like_text(path: Path) -> bool:
    with path.open("rb") as file:
        return b"\0" not in file.read(_SNIFFED_SIZE)
