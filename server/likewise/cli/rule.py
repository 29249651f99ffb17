"""The options that say which rule is meant, and the transform that they come to."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from likewise.cli.excerpts import (
    Excerpt,
    context_of,
    excerpts_of,
    is_sampled,
    shows_date_order,
    with_telling_dates,
)
from likewise.cli.inputs import Input, open_inputs
from likewise.cli.output import report
from likewise.language.program import Program
from likewise.transform.learning import learn
from likewise.transform.saved import WORKSPACE_FOLDER, Store
from likewise.transform.transform import Transform

_Command = TypeVar("_Command", bound=Callable[..., Any])
_OPTIONS = (
    click.option(
        "-e",
        "--example",
        "examples",
        nargs=2,
        multiple=True,
        metavar="BEFORE AFTER",
        help="A line and what it should become. Give as many as it takes.",
    ),
    click.option("-m", "--instruction", metavar="INSTRUCTION", help="What you mean, in English."),
    click.option("-s", "--saved", metavar="NAME", help="Use a saved transform."),
    click.argument("files", nargs=-1, metavar="[FILE]..."),
)


@dataclass(frozen=True)
class Job:
    """A transform, the inputs that it is for, and the part of each that it was learned from."""

    transform: Transform
    inputs: list[Input]
    excerpts: list[list[Excerpt]]


def rule_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def job_for(
    files: Sequence[str], examples: Sequence[tuple[str, str]], instruction: str | None, saved: str | None
) -> Iterator[Job]:
    if saved is None and not examples and not instruction:
        raise click.UsageError("Give an example (-e BEFORE AFTER), an instruction (-m) or a name (--saved).")
    if saved is not None and (examples or instruction):
        raise click.UsageError("--saved takes no example or instruction. An instruction may use the name.")
    gc.freeze()
    programs = open_store().programs() if instruction else None
    loaded = None if saved is None else open_store().load(saved)

    def transform_for(context: str) -> Transform:
        if loaded:
            return Transform.of(loaded.program.settled(context))
        return learn(examples, instruction, context, saved=programs)

    with open_inputs(files) as inputs:
        excerpts = excerpts_of(inputs)
        context = context_of(excerpts)
        transform = transform_for(context)
        if is_sampled(inputs) and _reads_dates(transform.program) and not shows_date_order(context):
            sampled, excerpts = excerpts, with_telling_dates(inputs, excerpts)
            transform = transform if excerpts == sampled else transform_for(context_of(excerpts))
        for note in transform.notes:
            report(note)
        yield Job(transform, inputs, excerpts)


def _reads_dates(program: Program) -> bool:
    return any(hasattr(node, "day_first") for node in program.walk())


def open_store() -> Store:
    """The workspace is the nearest folder with saved transforms or a Git repository, or else this one."""
    here = Path.cwd()
    marked = (
        folder
        for folder in (here, *here.parents)
        if (folder / WORKSPACE_FOLDER).is_dir() or (folder / ".git").exists()
    )
    return Store(next(marked, here))
