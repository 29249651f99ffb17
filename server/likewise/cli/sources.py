"""From the FILE arguments to the inputs: folders are walked, and narrowed to the examples' file type."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import click

from likewise.cli import output
from likewise.cli.inputs import STDIN, BinaryError, Input, decoded, open_input
from likewise.cli.output import progress, report
from likewise.errors import InputError
from likewise.language.english import series
from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.transform.bulk import chunks_for

_WORD = re.compile(r"\w{4,}")


class Sources(NamedTuple):
    """`homes` are the inputs in which an example was found."""

    inputs: list[Input]
    homes: list[Input]


def expanded_on_windows(_: click.Context, __: click.Parameter, names: Sequence[str]) -> tuple[str, ...]:
    """There, the shell leaves `~`, `%NAME%` and wildcards to the program."""
    expanded: list[str] = []
    for name in names:
        if output.WINDOWS and not os.path.lexists(name):
            pattern = os.path.expandvars(os.path.expanduser(name))
            expanded += sorted(glob.glob(pattern, recursive=True)) or [pattern]
        else:
            expanded.append(name)
    return tuple(expanded)


@contextmanager
def open_sources(
    names: Sequence[str], globs: Sequence[str], encoding: str, examples: Sequence[tuple[str, str]]
) -> Iterator[Sources]:
    """Refuses any file that is unreadable, or named and no text, before anything is written."""
    if globs and not any(map(os.path.isdir, names)):
        raise click.UsageError("--glob chooses among the files of a folder, and no folder was given.")
    with ExitStack() as stack:
        inputs: list[Input] = []
        found: set[Input] = set()
        for name in names:
            if name != STDIN and os.path.isdir(name):
                inputs += (inside := _open_folder(name, globs, encoding, stack))
                found.update(inside)
            else:
                inputs.append(open_input(name, encoding, stack))
        homes = _homes(inputs, examples) if len(inputs) > 1 else []
        if homes and found and not globs:
            inputs = _of_same_type(inputs, found, homes)
        yield Sources(inputs, homes)


def distinct(inputs: Sequence[Input]) -> list[Input]:
    """Paths are resolved only where two share a file. Hard links stay apart, as each is replaced alone."""
    shared = Counter(source.status.st_ino for source in inputs)
    first: dict[object, Input] = {}
    for source in inputs:
        first.setdefault(
            os.path.realpath(source.name) if shared[source.status.st_ino] > 1 else source, source
        )
    return list(first.values())


def _open_folder(name: str, globs: Sequence[str], encoding: str, stack: ExitStack) -> list[Input]:
    from likewise.transform.folders import files_under  # Runs on named files do without its library.

    inputs = []
    with progress(None, uses_stdout=False) as shown:
        for path in files_under(Path(name), globs):
            with suppress(BinaryError):
                inputs.append(open_input(str(path), encoding, stack))
            shown.show(f"{name}: {len(inputs):,} files")
    if not inputs:
        matching = " that the globs match" if globs else ""
        raise InputError(f"{name} holds no text file{matching}. Hidden and ignored files are left out.")
    return inputs


def _homes(inputs: Sequence[Input], examples: Sequence[tuple[str, str]]) -> list[Input]:
    """The files with an example as a line, or else within one.

    Failing that, it may be already edited, or made up: then they are those with the word that it removes.
    """
    edits = [(before, after) for before, after in examples if before != after]
    removed = [
        max(
            set(_WORD.findall(before)) - set(_WORD.findall(after)),
            key=lambda word: (len(word), word),
            default="",
        )
        for before, after in edits
    ]
    for side in (*zip(*edits, strict=True), removed):
        texts = {max(map(str.strip, text.split("\n")), key=len) for text in side if text.strip()}
        if not texts:
            continue
        holding = {source: whole for source in inputs if (whole := _holds(source, texts)) is not None}
        if holding:
            return [source for source, whole in holding.items() if whole] or list(holding)
    return []


def _holds(source: Input, texts: set[str]) -> bool | None:
    """Whether one of the texts is a whole line, but for the spaces around it. None if none is there."""
    whole = None
    for _, chunk in chunks_for(Program(()), decoded(source.stored_blocks())):
        if any(text in chunk for text in texts):
            if not texts.isdisjoint(map(str.strip, lines_of(chunk))):
                return True
            whole = False
    return whole


def _of_same_type(inputs: Sequence[Input], found: set[Input], homes: Sequence[Input]) -> list[Input]:
    from likewise.transform.folders import file_type

    types = {file_type(Path(home.name)) for home in homes}
    kept = [source for source in inputs if source not in found or file_type(Path(source.name)) in types]
    if len(kept) < len(inputs):
        report(f"Keeping to {series(sorted(types))}, where the example is. --glob chooses other files.")
    return kept
