"""Programs as JSON data and back, driven by the type hints of the language's nodes."""

from dataclasses import MISSING, fields
from decimal import Decimal, InvalidOperation
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from likewise.language.node import Node
from likewise.language.registry import node_classes

MAX_DEPTH = 40
_TAG = "type"
_NOUNS = {str: "a string", int: "a whole number", bool: "true or false", NoneType: "null"}
_Kind = TypeVar("_Kind", bound=Node)


class MalformedError(ValueError):
    """The data is no program. The message says where and why."""


def encode(value: object) -> Any:
    """A node becomes an object with its class under `type`. Fields left empty by default are left out."""
    if isinstance(value, Node):
        return {_TAG: type(value).__name__} | {
            field.name: encode(held)
            for field in fields(value)
            if (held := getattr(value, field.name)) not in (None, "") or held != field.default
        }
    if isinstance(value, tuple):
        return [encode(member) for member in value]
    return str(value) if isinstance(value, Decimal) else value


def decode(data: object, kind: type[_Kind]) -> _Kind:
    """Builds nothing but the language's own nodes, and converts no value from another type."""
    node: _Kind = _decode(data, kind, (kind.__name__.lower(),))
    return node


def _decode(data: Any, hint: Any, path: tuple[str, ...]) -> Any:
    if len(path) > MAX_DEPTH:
        raise MalformedError(f"it nests more than {MAX_DEPTH} deep")
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    for option in options:
        origin, arguments = get_origin(option), get_args(option)
        if origin is Literal:
            if any(type(data) is type(choice) and data == choice for choice in arguments):
                return data
        elif origin is tuple:
            if isinstance(data, list) and (arguments[-1] is ... or len(arguments) == len(data)):
                hints = arguments[:1] * len(data) if arguments[-1] is ... else arguments
                return tuple(_decode(data[at], hints[at], (*path, str(at))) for at in range(len(data)))
        elif issubclass(option, Node):
            if (kind := _class_of(data)) and issubclass(kind, option):
                return _decode_node(data, kind, path)
        elif option is Decimal:
            if (number := _decimal(data)) is not None:
                return number
        elif type(data) is option:
            return data
    raise MalformedError(f"{'.'.join(path)} should be {' or '.join(map(_noun, options))}")


def _decode_node(data: dict[str, object], kind: type[Node], path: tuple[str, ...]) -> Node:
    hints = _hints(kind)
    if unknown := data.keys() - hints.keys() - {_TAG}:
        raise MalformedError(f"{'.'.join(path)} has an unknown field, {min(unknown)[:40]!r}")
    for field in fields(kind):
        if field.init and field.name not in data and field.default is field.default_factory is MISSING:
            raise MalformedError(f"{'.'.join(path)} lacks its {field.name}")
    return kind(**{name: _decode(data[name], hints[name], (*path, name)) for name in hints if name in data})


@cache
def _hints(kind: type[Node]) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind) if field.init}


def _class_of(data: object) -> type[Node] | None:
    name = data.get(_TAG) if isinstance(data, dict) else None
    return node_classes().get(name) if isinstance(name, str) else None


def _decimal(data: object) -> Decimal | None:
    try:
        return Decimal(data) if isinstance(data, str) and Decimal(data).is_finite() else None
    except InvalidOperation:
        return None


def _noun(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return f"one of {', '.join(map(repr, get_args(hint)))}"
    if get_origin(hint) is tuple:
        return "a list"
    return "a number in quotes" if hint is Decimal else _NOUNS.get(hint, f"a known {hint.__name__.lower()}")
