"""Checks a program that came from a file: types alone do not make it safe to run."""

from likewise.language import engine
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.transform.codec import MalformedError

MAX_NODES = 5_000


def validate(program: Program) -> None:
    nodes = list(program.walk())
    if len(nodes) > MAX_NODES:
        raise MalformedError(f"it has more than {MAX_NODES:,} parts")
    for node in nodes:
        if isinstance(node, Pattern):
            try:
                engine.group_count(node.source)
            except ValueError as error:
                raise MalformedError(f"a pattern is malformed: {error}") from error
