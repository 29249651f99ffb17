"""A replacement, made ready to be filled from the groups of a match."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from likewise.language import engine
from likewise.language.node import Edit
from likewise.language.templates.layout import tokens_of
from likewise.language.templates.matching import Matcher
from likewise.language.templates.tree import Copy, Elements, Part, names

INDENT = "\ufdee"
"""Stands after each line break that a rule writes, until the line's indentation is known."""


class Slot(NamedTuple):
    """A hole's text. `listed` ones are arguments that, if there are none, take a comma away."""

    name: str
    edit: Edit | None = None
    listed: bool = False


class Gap(NamedTuple):
    """The spacing that the match had at a place, or `written` where that place was missing."""

    place: int
    written: str


class Section(NamedTuple):
    """Written if its holes took text or, with a `separator`, for each item."""

    pieces: tuple["Piece", ...]
    names: tuple[str, ...]
    separator: str | None


Piece = str | Slot | Gap | Section
Values = Mapping[str | int, str]


def pieces_of(elements: Elements, gaps: Mapping[int, int], listed: Sequence[str]) -> tuple[Piece, ...]:
    """`gaps` are those of `kept_gaps` that the matcher captures."""
    stack: list[list[Piece]] = [[]]

    def cross(edges: str) -> None:
        for edge in edges:
            if edge == "(":
                stack.append([])
            else:
                inner = tuple(stack.pop())
                stack[-1].append(Section(inner, tuple(_names(inner)), None))

    for index, token in enumerate(tokens_of(elements)):
        cross(token.outer)
        stack[-1].append(Gap(gaps[index], token.gap) if index in gaps else _indented(token.gap))
        cross(token.inner)
        match token.value:
            case Copy(name, edit):
                stack[-1].append(Slot(name, edit, name in listed))
            case Part(inner, str(separator)):
                stack[-1].append(Section(pieces_of(inner, {}, ()), tuple(names(inner)), _indented(separator)))
            case _:
                stack[-1].append(token.text)
    return tuple(piece for piece in stack[0] if piece != "")


def _indented(text: str) -> str:
    return text.replace("\n", "\n" + INDENT)


def _names(pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in pieces:
        if isinstance(piece, Slot | Section):
            yield from piece.names if isinstance(piece, Section) else (piece.name,)


def filled(
    pieces: Sequence[Piece], values: Values, matcher: Matcher, inside: Callable[[str], str]
) -> str | None:
    """None if a conversion does not fit. `inside` rewrites the matches that lie in a hole."""
    texts: list[str] = []
    drops_comma = False
    for piece in pieces:
        text: str | None
        if isinstance(piece, str):
            text = piece
        elif isinstance(piece, Gap):
            text = values[piece.place]
        elif isinstance(piece, Slot):
            text = values[piece.name]
            if piece.listed and not text:
                drops_comma = not _drop_comma(texts)
                continue
            text = inside(text) if piece.name in matcher.nesting else text
            text = piece.edit.run_all([text])[0] if piece.edit else text
        else:
            text = _section(piece, values, matcher, inside)
        if text is None:
            return None
        if drops_comma and (not text.strip() or text == ","):
            continue
        drops_comma = False
        texts.append(text)
    return "".join(texts)


def _drop_comma(texts: list[str]) -> bool:
    last = next((index for index in reversed(range(len(texts))) if texts[index].strip()), None)
    if last is None or texts[last] != ",":
        return False
    del texts[last:]
    return True


def _section(section: Section, values: Values, matcher: Matcher, inside: Callable[[str], str]) -> str | None:
    if section.separator is None:
        present = all(values[name] for name in section.names)
        return filled(section.pieces, values, matcher, inside) if present else ""
    name = next(name for name in section.names if name in matcher.lists)
    item = matcher.lists[name]
    parts = engine.split(item.source, [0, *item.groups.values()], values[name] + "\n")
    stride, texts = len(item.groups) + 2, []
    if "".join(parts[::stride]).strip():
        return None
    for start in range(2, len(parts), stride):
        own = dict(zip(item.groups, parts[start:], strict=False))
        if (text := filled(section.pieces, {**values, **own}, matcher, inside)) is None:
            return None
        texts.append(text)
    return section.separator.join(texts)
