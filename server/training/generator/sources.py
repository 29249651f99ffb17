"""Lines of realistic text that know where their typed slots are."""

import re
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from training.generator.texts import COLUMNS, PROSE, RECORDS
from training.grammar import expand

SLOT = re.compile(r"\{(\w+)(?::([\w -]+))?\}")


class Slot(NamedTuple):
    kind: str
    name: str
    text: str
    span: tuple[int, int]


class Line(NamedTuple):
    text: str
    template: str = ""
    slots: tuple[Slot, ...] = ()


class Source(NamedTuple):
    """`others` are comments and near misses. With a `delimiter`, the one template is a table's row."""

    domain: str
    templates: tuple[str, ...]
    others: tuple[str, ...] = ()
    delimiter: str = ""


def fill(template: str, rules: Mapping[str, str], random: Random) -> Line:
    text, end, slots = "", 0, []
    for found in SLOT.finditer(template):
        text += template[end : found.start()]
        value = expand(rules[found[1]], rules, random)
        slots.append(Slot(found[1], found[2] or "", value, (len(text), len(text) + len(value))))
        text, end = text + value, found.end()
    return Line(text + template[end:], template, tuple(slots))


def draw_source(random: Random, suits: Callable[[str], bool] | None = None) -> Source:
    """A source, with a slot of a kind that `suits` if that is given."""
    while True:
        source = _any_source(random)
        if suits is None or any(suits(kind) for kind, _ in SLOT.findall("".join(source.templates))):
            return source


def _any_source(random: Random) -> Source:
    if random.random() < 0.14:
        delimiter = random.choice(",,,,\t\t;;|")
        columns = random.sample(COLUMNS.split(), random.randint(3, 6))
        return Source("csv", (delimiter.join(f"{{{column}}}" for column in columns),), (), delimiter)
    return random.choice(_PROSE if random.random() < 0.35 else _RECORDS)


def header(source: Source) -> Line:
    return Line(SLOT.sub(r"\2", source.templates[0]))


def _sources(text: str) -> list[Source]:
    return [
        Source(
            domain,
            tuple(line for line in lines if not line.startswith("?")),
            tuple(line[1:] for line in lines if line.startswith("?")),
        )
        for domain, *lines in (block.splitlines() for block in text.split("\n@")[1:])
    ]


_PROSE, _RECORDS = _sources(PROSE), _sources(RECORDS)
