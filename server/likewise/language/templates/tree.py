"""The typed tree of a template. The notation, the regex and the English are all printed from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from likewise.language.english import quote, series
from likewise.language.lexer import SyntaxName
from likewise.language.node import Edit, Node
from likewise.language.templates.kinds import KINDS

Anchor = Literal["free", "start", "end", "line"]
Scope = Literal["code", "uncommented", "anywhere"]
Bounds = Literal["words", "parts", "inside"]
Casing = Literal["exact", "nocase", "keepcase"]
UNNAMED = "_"
ANCHORS: dict[tuple[bool, bool], Anchor] = {
    (False, False): "free", (True, False): "start", (False, True): "end", (True, True): "line",
}  # fmt: skip
"""By whether a pattern stands at a line's start, and at its end."""


@dataclass(frozen=True, slots=True)
class Hole(Node):
    """Takes text of a `kind`, one of `choices` or a match of `regex`; or else what its neighbours imply."""

    name: str
    kind: str = ""
    width: int = 0
    choices: tuple[str, ...] = ()
    regex: str = ""

    @property
    def typed(self) -> bool:
        return bool(self.kind or self.choices or self.regex)

    def english(self) -> str:
        if self.choices:
            return series([quote(choice) for choice in self.choices], "or")
        if self.regex:
            return f"a match of /{self.regex}/"
        noun = KINDS[self.kind].noun if self.kind else "any text"
        return f"{noun} of length {self.width}" if self.width else noun

    def traits(self) -> tuple[str, ...]:
        return (f"Hole {self.kind or ('choices' if self.choices else 'plain')}",)


@dataclass(frozen=True, slots=True)
class Copy(Node):
    """In a replacement, the text of a hole, passed through an edit."""

    name: str
    edit: Edit | None = None

    def english(self) -> str:
        return f"{self.name}: {self.edit.english()}" if self.edit else self.name

    def traits(self) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Part(Node):
    """Optional or, with a `separator`, the item of a list."""

    elements: tuple["str | Hole | Copy | Part", ...]
    separator: str | None = None

    def english(self) -> str:
        role = "if present" if self.separator is None else f"for each, with {quote(self.separator)} between"
        return f"{sketch(self.elements)} {role}"

    def traits(self) -> tuple[str, ...]:
        return ("Part optional" if self.separator is None else "Part list",)


Element = str | Hole | Copy | Part
Elements = tuple[Element, ...]


@dataclass(frozen=True, slots=True)
class Template(Node):
    """A pattern. `syntax` comes from the file that it runs on, and is no part of the notation."""

    elements: Elements
    anchor: Anchor = "free"
    scope: Scope = "anywhere"
    bounds: Bounds = "words"
    casing: Casing = "exact"
    syntax: SyntaxName = "unknown"

    def english(self) -> str:
        typed = [f"{hole.name} is {hole.english()}" for hole in holes(self.elements) if hole.typed]
        remarks = [_REMARKS.get(option) for option in (self.anchor, self.scope, self.bounds, self.casing)]
        aside = ", ".join([*typed, *filter(None, remarks)])
        return sketch(self.elements) + (f" ({aside})" if aside else "")

    def traits(self) -> tuple[str, ...]:
        return (f"Template {self.anchor}", f"Template {self.scope}", f"Template {self.bounds}")


_REMARKS = {
    "start": "at the start of a line",
    "end": "at the end of a line",
    "line": "as a whole line",
    "code": "outside strings and comments",
    "uncommented": "outside comments",
    "parts": "also as a part of a name",
    "inside": "also inside words",
    "nocase": "in any case",
    "keepcase": "keeping its case",
}


def sketch(elements: Sequence[Element]) -> str:
    """Quoted, with holes in angle marks."""
    texts = (
        element
        if isinstance(element, str)
        else f"‹{element.name if isinstance(element, Hole) else element.english()}›"
        for element in elements
    )
    return quote("".join(texts))


def leaves(elements: Iterable[Element]) -> Iterator[str | Hole | Copy]:
    for element in elements:
        if isinstance(element, Part):
            yield from leaves(element.elements)
        else:
            yield element


def holes(elements: Iterable[Element]) -> list[Hole]:
    return [leaf for leaf in leaves(elements) if isinstance(leaf, Hole)]


def names(elements: Iterable[Element]) -> list[str]:
    return [leaf.name for leaf in leaves(elements) if not isinstance(leaf, str)]


def usual_scope(elements: Iterable[Element]) -> Scope:
    """A pattern that relies on structure is about code."""
    structural = any(not hole.typed or hole.kind in ("term", "arg", "args") for hole in holes(elements))
    return "code" if structural else "anywhere"
