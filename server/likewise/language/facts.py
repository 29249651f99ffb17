"""The texts and numbers that a program is made of, for comparing it with an instruction or an example."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, fields
from decimal import Decimal
from functools import cache
from typing import NamedTuple, get_args, get_type_hints

from likewise.language.node import Condition, Node
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Capture
from likewise.language.templates.tree import Copy, Hole, Template

AMOUNT = re.compile(r"\d+(?:\.\d+)?")
_SYNTAX = re.compile(
    r"\\[pP]\{\w+\}|\\[a-zA-Z\d]|\[\^?(?:\\.|[^\]\\])+\]|\(\*\w+\)|\\(.)|\(\?[:!=<>i]*|[()?*+^$|.]"
)


class Facts(NamedTuple):
    """The literal text that it looks for and that it writes, and its numbers without their signs."""

    sought: str
    written: str
    amounts: frozenset[str]


def facts_of(root: Node) -> Facts:
    return facts_in(root.walk())


def facts_in(nodes: Iterable[Node]) -> Facts:
    sought, written, amounts = list[str](), list[str](), list[str]()
    for node in nodes:
        if isinstance(node, Pattern):
            sought.append(_SYNTAX.sub(lambda found: found[1] or " ", node.source[:200]))
        elif isinstance(node, Hole):
            sought += [*node.choices, *[str(node.width)] * bool(node.width)]
        elif not isinstance(node, Copy | Capture):
            for name, default in _data_fields(type(node)):
                if (held := getattr(node, name)) != default:
                    for value in _flattened(held):
                        if isinstance(value, str):
                            (sought if isinstance(node, Template | Condition) else written).append(value)
                        elif isinstance(value, int | Decimal) and not isinstance(value, bool):
                            amounts.append(f"{Decimal(value).normalize():f}")
    texts = " ".join(sought), " ".join(written)
    return Facts(*texts, frozenset(AMOUNT.findall(" ".join([*texts, *amounts]))))


@cache
def _data_fields(kind: type[Node]) -> list[tuple[str, object]]:
    """Those that are no label, and no choice among the language's own words, with their defaults."""
    hints = get_type_hints(kind)
    return [
        (field.name, field.default if field.default is not MISSING else None)
        for field in fields(kind)
        if field.compare and not any(isinstance(choice, str) for choice in get_args(hints[field.name]))
    ]


def _flattened(value: object) -> Iterator[object]:
    if isinstance(value, tuple):
        for member in value:
            yield from _flattened(member)
    else:
        yield value
