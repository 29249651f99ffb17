"""What one phrase does, before the statement mapper puts the phrases together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from likewise.instruction.grammar.meanings import LINE, Noun, Readings
from likewise.instruction.spans.locating import Locator
from likewise.instruction.spans.selections import Selection
from likewise.language.conditions import all_of
from likewise.language.node import Condition, Edit, Parameter, Step
from likewise.language.places import Range
from likewise.language.steps import Whole


class Effect(NamedTuple):
    """Edits, drops or keeps the lines that `lines` picks, or runs `steps` on them.

    An extraction's `edit` does not fit a line that lacks the span; `plain` is a more readable one that
    leaves such a line alone, and `needs` tells the lines that it fits. `focus` is what "it" means next.
    """

    verb: Literal["edit", "extract", "drop", "keep", "steps", "spare", "nothing"]
    lines: Condition | None = None
    edit: Edit | None = None
    steps: tuple[Step, ...] = ()
    focus: Noun = LINE
    plain: Edit | None = None
    needs: Condition | None = None
    misses_go: bool = False


class Scene(NamedTuple):
    """What an action may know beyond its parameters.

    `edge` is the end of the line that the phrase's condition speaks of. `last` says that no phrase
    follows, and `later` holds the concepts of those that do. `concepts` are those of its own verb,
    and `said` those of all its words. It is `conditional` under "if" or "otherwise".
    """

    locator: Locator
    focus: Noun
    edge: str
    last: bool
    later: frozenset[str]
    concepts: frozenset[str]
    said: frozenset[str]
    conditional: bool


@dataclass(frozen=True, slots=True)
class Frame:
    """An action on spans of text. `verbs` are the concepts that ask for it, with their costs.

    The verb "" is a phrase without one. `build` takes a scene, then the parameters by keyword.
    """

    name: str
    family: str
    description: str
    samples: tuple[str, ...]
    verbs: dict[str, float]
    build: Callable[..., Readings[Effect]]
    parameters: tuple[Parameter, ...] = ()


Arguments = dict[str, Any]


def editing(selection: Selection, edit: Edit, focus: Noun) -> Effect:
    """An edit that leaves alone the header that named its column."""
    if selection.whole:
        return Effect("steps", steps=(Whole(edit),), focus=focus)
    return Effect("edit", both(selection.lines, Range(2) if selection.headed else None), edit, focus=focus)


def both(first: Condition | None, second: Condition | None) -> Condition | None:
    return all_of(first, second) if first and second and first != second else first or second
