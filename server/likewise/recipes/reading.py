"""Reads the book's files. docs/recipes.md describes their form."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from likewise.synthesis.problem import Example

BOOK = files("likewise") / "recipes" / "book"


class Recipe(NamedTuple):
    """The rows make one text. The first that changes fills the open parts."""

    name: str
    topic: str
    wordings: tuple[str, ...]
    rule: str
    rows: tuple[Example, ...]


def all_recipes() -> Iterator[Recipe]:
    for file in sorted(BOOK.iterdir(), key=lambda file: file.name):
        yield from recipes_in(file)


def recipes_in(file: Traversable) -> Iterator[Recipe]:
    topic = file.name.removesuffix(".toml")
    for name, entry in tomllib.loads(file.read_text(encoding="utf-8")).items():
        rows = tuple(map(_row, entry["rows"].removesuffix("\n").split("\n")))
        yield Recipe(name, topic, tuple(entry["say"]), entry["rule"].strip("\n"), rows)


def _row(text: str) -> Example:
    before, arrow, after = text.partition(" → ")
    made = after if arrow else before
    return Example(tuple(before.split("⏎")), () if made == "∅" else tuple(made.split("⏎")))
