"""The options that say which rule is meant, and the transform that they come to."""

import codecs
import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click

from likewise.cli.asking import announced_model
from likewise.cli.excerpts import (
    Excerpt,
    context_of,
    excerpts_of,
    is_sampled,
    shows_date_order,
    with_telling_dates,
)
from likewise.cli.inputs import Input
from likewise.cli.output import UTF8, report
from likewise.cli.sources import distinct, expanded_on_windows, open_sources
from likewise.language.lexer import SyntaxName, syntax_of
from likewise.language.notation.recognising import is_typed_rule
from likewise.language.program import Program
from likewise.transform.learning import learn
from likewise.transform.saved import WORKSPACE_FOLDER, Store
from likewise.transform.transform import Transform

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise ValueError(f'"{name}" is no known text encoding.') from error
    return codecs.lookup(name).name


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
    click.option(
        "-m", "--instruction", metavar="INSTRUCTION", help="What you mean, in English or as a rule."
    ),
    click.option("-s", "--saved", metavar="NAME", help="Use a saved transform."),
    click.option("--ask", is_flag=True, help="Ask your language model for the rule, and check its reply."),
    click.option(
        "-g",
        "--glob",
        "globs",
        multiple=True,
        metavar="GLOB",
        help="In folders, take only the files that match, or with ! first, leave them out.",
    ),
    click.option(
        "--encoding",
        default=UTF8,
        type=_text_encoding,
        metavar="NAME",
        help="The encoding of the files and of the result, such as cp1252. By default, UTF-8.",
    ),
    click.argument("files", nargs=-1, metavar="[FILE | FOLDER]...", callback=expanded_on_windows),
)


@dataclass(frozen=True)
class Job:
    """A transform, the inputs that it is for, and the part of each that it was learned from.

    A rule that is saved or typed is not `learned`: it would be the same on any input.
    """

    transform: Transform
    inputs: list[Input]
    excerpts: list[list[Excerpt]]
    encoding: str
    learned: bool
    _by_syntax: dict[SyntaxName, Transform] = field(default_factory=dict)

    def program_for(self, source: Input) -> Program:
        return self.transform_for(source).program

    def transform_for(self, source: Input) -> Transform:
        syntax = syntax_of(source.name)
        if syntax not in self._by_syntax:
            self._by_syntax[syntax] = self.transform.for_file(source.name)
        return self._by_syntax[syntax]

    def sampled_lines(self) -> list[list[str]]:
        """For each input, the lines of its excerpts."""
        return [[line for excerpt in excerpts for line in excerpt.lines] for excerpts in self.excerpts]


def rule_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def job_for(
    files: Sequence[str],
    examples: Sequence[tuple[str, str]],
    instruction: str | None,
    saved: str | None,
    globs: Sequence[str],
    encoding: str,
    ask: bool,
    each_once: bool = False,
    model: Callable[[str], str] | None = None,
) -> Iterator[Job]:
    """With `each_once`, a file that is given by several names is taken under the first.

    A `model` is asked in place of the user's.
    """
    if saved is None and not examples and not instruction:
        raise click.UsageError("Give an example (-e BEFORE AFTER), an instruction (-m) or a name (--saved).")
    if saved is not None and (examples or instruction):
        raise click.UsageError("--saved takes no example or instruction. An instruction may use the name.")
    if (ask or model) and (saved is not None or is_typed_rule(instruction or "")):
        raise click.UsageError("A saved or typed rule leaves nothing to ask a model.")
    model = model or (announced_model() if ask else None)
    gc.freeze()
    programs = open_store().programs() if instruction else None
    own = open_store().own() if examples else None
    loaded = None if saved is None else open_store().load(saved)

    def transform_for(context: str, path: str | None) -> Transform:
        if loaded:
            return Transform.reusing(loaded.program.for_file(path), context)
        return learn(examples, instruction, context, path=path, model=model, saved=programs, recipes=own)

    with open_sources(files, globs, encoding, examples) as (inputs, homes):
        inputs = distinct(inputs) if each_once else inputs
        excerpts = excerpts_of(inputs, homes)
        context = context_of(excerpts)
        path = next((source.name for source in (*homes, *inputs)), None)
        # A model is asked only once, so the dates that its rule may need are sought beforehand.
        first = None if model else transform_for(context, path)
        sampled = excerpts
        if (
            is_sampled(inputs)
            and (not first or _reads_dates(first.program))
            and not shows_date_order(context)
        ):
            excerpts = with_telling_dates(inputs, excerpts)
        transform = first if first and excerpts == sampled else transform_for(context_of(excerpts), path)
        for note in transform.notes:
            report(note)
        yield Job(
            transform, inputs, excerpts, encoding, learned=not (saved or is_typed_rule(instruction or ""))
        )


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
