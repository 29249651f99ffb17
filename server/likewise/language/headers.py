"""Columns that the first line of a table names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from likewise.language import engine, units
from likewise.language.node import Item, Node, Step
from likewise.language.places import At, Place

DELIMITERS = ",\t;|"


@dataclass(frozen=True, slots=True)
class Column(Place):
    """The field under a heading. It picks nothing outside `Headed`. `name` is as `heading` writes it."""

    name: str

    def select(self, texts: Sequence[str]) -> list[bool]:
        return [False] * len(texts)

    def english(self) -> str:
        return f'is under the heading "{self.name}"'


@dataclass(frozen=True, slots=True)
class Headed(Step):
    """Runs a step once the first member has said where its columns are. If one is missing, nothing changes.

    `delimiter` is the one that the step was written for. It gives way to the one that the header uses.
    """

    step: Step
    delimiter: str

    def run(self, items: Sequence[Item]) -> list[Item]:
        step = self.under(items[0].text) if items else None
        return step.run(items) if step else list(items)

    def under(self, header: str) -> Step | None:
        """The step with its columns numbered, if the header has them all."""
        columns = {node for node in self.step.walk() if isinstance(node, Column)}
        for delimiter in (self.delimiter, *DELIMITERS):
            names = headings(header, delimiter)
            if all(column.name in names for column in columns):
                changes: dict[Node, Node] = {
                    column: At((names.index(column.name) + 1,)) for column in columns
                }
                changes[units.fields(self.delimiter)] = units.fields(delimiter)
                step: Step = _substituted(self.step, changes)
                return step
        return None

    def english(self, unit: str = "line") -> str:
        return self.step.english(unit)


def headings(line: str, delimiter: str) -> list[str]:
    cells = line.split() if delimiter == " " else engine.find_all(units.fields(delimiter).source, line)
    return list(map(heading, cells))


def heading(text: str) -> str:
    """In lower case, with nothing but letters and digits."""
    return "".join(filter(str.isalnum, text.lower()))


def _substituted(value: Any, changes: Mapping[Node, Node]) -> Any:
    if isinstance(value, tuple):
        return tuple(_substituted(member, changes) for member in value)
    if not isinstance(value, Node):
        return value
    if value in changes:
        return changes[value]
    return replace(
        value, **{field.name: _substituted(getattr(value, field.name), changes) for field in fields(value)}
    )
