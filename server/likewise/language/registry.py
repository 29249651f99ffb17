"""Finds the constructs of the language, so that adding one touches one file."""

import importlib
import pkgutil
from functools import cache

from likewise import language
from likewise.language.conversions.base import Conversion, Edge
from likewise.language.node import Node


@cache
def node_classes() -> dict[str, type[Node]]:
    """Every construct of the language, by name."""
    found: dict[str, type[Node]] = {}
    for module in pkgutil.walk_packages(language.__path__, f"{language.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, type) and issubclass(value, Node) and not value.__abstractmethods__:
                found[value.__name__] = value
    return found


@cache
def conversion_classes() -> tuple[type[Conversion], ...]:
    return tuple(kind for kind in node_classes().values() if issubclass(kind, Conversion))


def conversion_edges(before: str, after: str, context: str) -> list[Edge]:
    return [edge for kind in conversion_classes() for edge in kind.recognise(before, after, context)]
