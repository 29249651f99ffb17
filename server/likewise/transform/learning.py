"""From examples and an instruction to a transform."""

from collections.abc import Iterable, Mapping

from likewise.language.program import Program
from likewise.transform.transform import Transform


def learn(
    examples: Iterable[tuple[str, str]] = (),
    instruction: str | None = None,
    context: str = "",
    *,
    saved: Mapping[str, Program] | None = None,
) -> Transform:
    raise NotImplementedError


def understands(instruction: str, saved: Mapping[str, Program] | None = None) -> bool:
    """Whether the instruction alone makes a program."""
    raise NotImplementedError


def warm_up() -> None:
    """Loads the models, so that the first `learn` is as quick as the rest."""
