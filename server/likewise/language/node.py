"""The three sorts of value that programs are made of, and how each declares itself."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple, Self


@dataclass(frozen=True, slots=True)
class Parameter:
    """What an action needs from an instruction. `cues` are words that stand next to the value."""

    name: str
    type: str
    required: bool = True
    cues: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that an instruction can ask for. `build` takes the parameters by keyword.

    `samples` are commands with each parameter written as `{name}`. `subject` names the token type
    that the action works on when the instruction names none.
    """

    name: str
    family: str
    description: str
    samples: tuple[str, ...]
    build: Callable[..., "Node"]
    parameters: tuple[Parameter, ...] = ()
    subject: str | None = None


class _Abstract(ABCMeta):
    """No class is registered with a node's, so the plain test will do. It is several times as fast."""

    __instancecheck__ = type.__instancecheck__


@dataclass(frozen=True, slots=True)
class Node(metaclass=_Abstract):
    """A frozen value whose fields are plain data, other nodes or tuples of them.

    Class and field names are the format of saved transforms: renaming one needs a migration.
    """

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        """The words that ask for this construct."""
        return ()

    @abstractmethod
    def english(self) -> str:
        """A lower-case phrase: an order for an edit or a step, a predicate for a condition."""

    def traits(self) -> tuple[str, ...]:
        """Names under which ranking learns about this node, such as `Case:upper`. No user text."""
        return (type(self).__name__,)

    def settled(self, context: str) -> Self:
        """This node, with whatever the whole text decides filled in, such as day and month order."""
        return self

    def doubts(self, text: str) -> bool:
        """Whether the result for this text rests on a guess, as with the date 01/02/2024."""
        return False

    def walk(self) -> list["Node"]:
        """This node and all those inside it."""
        found: list[Node] = [self]
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            for child in value if type(value) is tuple else (value,):
                if hasattr(child, "walk"):
                    found += child.walk()
        return found

    def mapped(self, change: Callable[[Any], Any]) -> Self:
        """A copy in which every node and plain value inside has gone through `change`, innermost first."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return change(value.mapped(change) if isinstance(value, Node) else value)

        return replace(self, **{field.name: changed(getattr(self, field.name)) for field in fields(self)})


@dataclass(frozen=True, slots=True)
class Edit(Node):
    """A function of one text: a line, a field or a captured span."""

    @abstractmethod
    def run(self, text: str) -> str | None:
        """The new text, or None where the edit does not fit and the text must stay."""

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        results = {text: self.run(text) for text in set(texts)}
        return [results[text] for text in texts]

    @property
    def spans_lines(self) -> bool:
        """Whether a line's result may depend on the lines around it."""
        return False

    def run_lines(self, lines: Sequence[str], picked: Sequence[bool] | None) -> list[str | None]:
        """For an edit that spans lines: what becomes of each line, or None if it goes."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Condition(Node):
    """Picks some of a list's texts."""

    @property
    def local(self) -> bool:
        """Whether each text is judged alone, whatever its place in the list."""
        return True

    @abstractmethod
    def select(self, texts: Sequence[str]) -> list[bool]: ...


class Item(NamedTuple):
    """A member of a list, with the index of the input member that it came from."""

    text: str
    origin: int


@dataclass(frozen=True, slots=True)
class Step(Node):
    """A function of a list, whose members may be lines, fields, words or matches."""

    reorders: ClassVar[bool] = False

    @property
    def local(self) -> bool:
        """Whether each member's result depends on that member alone, so that the step can stream."""
        return False

    @property
    def movable(self) -> bool:
        """Whether a member's result depends on the members around it at most, and not on its place."""
        return self.local

    @abstractmethod
    def run(self, items: Sequence[Item]) -> list[Item]: ...

    @abstractmethod
    def english(self, unit: str = "line") -> str: ...
