"""Columns that the first line of a table names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from likewise.language import units
from likewise.language.node import Item, Node, Step
from likewise.language.places import At, Place

DELIMITERS = ",\t;|"


@dataclass(frozen=True, slots=True)
class Column(Place):
    """The field under a heading, which `Headed` looks up. `name` is as `heading` writes it.

    `seen` is its place in the text that the rule was made for. It serves where a row is judged alone.
    """

    name: str
    seen: int | None = field(default=None, compare=False)

    def select(self, texts: Sequence[str]) -> list[bool]:
        return [place == self.seen for place in range(1, len(texts) + 1)]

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

    def under(self, header: str, others: Sequence[str] = DELIMITERS) -> Step | None:
        """The step with its columns numbered, if the header has them all."""
        columns = {node for node in self.step.walk() if isinstance(node, Column)}
        for delimiter in (self.delimiter, *others):
            names = headings(header, delimiter)
            if all(column.name in names for column in columns):
                changes: dict[Node, Node] = {
                    column: At((names.index(column.name) + 1,)) for column in columns
                }
                return redelimited(_substituted(self.step, changes), self.delimiter, delimiter)
        return None

    def doubts(self, text: str) -> bool:
        return self.step.doubts(text)

    def english(self, unit: str = "line") -> str:
        return self.step.english(unit)


def redelimited(step: Step, old: str, new: str) -> Step:
    def changed(value: Any) -> Any:
        if value == units.fields(old):
            return units.fields(new)
        return replace(value, delimiter=new) if getattr(value, "delimiter", None) == old else value

    result: Step = step if old == new else changed(step.mapped(changed))
    return result


def headings(line: str, delimiter: str) -> list[str]:
    cells = line.split() if delimiter == " " else units.cells_of(line, delimiter)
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
        value, **{part.name: _substituted(getattr(value, part.name), changes) for part in fields(value)}
    )
