"""What conversions without parameters have in common: a function, its English and its commands."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from likewise.language.node import Action, Node

Name = TypeVar("Name", bound=str)


class Style(NamedTuple):
    """`samples` are commands, separated by semicolons. `cost` is that of an edge which uses the style."""

    run: Callable[[str], str]
    english: str
    cost: float
    samples: str
    subject: str | None = None


def style_actions(
    styles: Mapping[Name, Style], family: str, build: Callable[[Name], Node]
) -> tuple[Action, ...]:
    return tuple(
        Action(
            name, family, style.english, commands(style.samples), partial(build, name), subject=style.subject
        )
        for name, style in styles.items()
    )


def commands(samples: str) -> tuple[str, ...]:
    return tuple(samples.split("; "))
