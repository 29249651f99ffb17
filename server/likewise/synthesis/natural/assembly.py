"""Puts the choices for a frame's slots together as a step."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from likewise.language.conditions import Not, all_of
from likewise.language.node import Condition, Edit, Step
from likewise.language.rewrite import joined
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import (
    UNNAMED,
    Copy,
    Element,
    Elements,
    Hole,
    Part,
    Template,
    holes,
    names,
)
from likewise.synthesis.line import Span
from likewise.synthesis.natural.alignments import Alignment, Loop, Source
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.sketches import span_of
from likewise.synthesis.task import BREAK

_QUOTE = re.compile("([\"'])")


@dataclass
class Assembly:
    """`parts` say each segment, in order, and `edits` which conversion stands for each of the alignment's."""

    passage: Passage
    alignment: Alignment | None
    parts: Mapping[Span, Elements]
    edits: Mapping[Edit | None, Edit | Condition | None]

    def step(
        self, left: Elements, right: Elements, options: dict[str, str], test: Condition | None
    ) -> Step | None:
        pattern = [*left, *self._sought(), *right]
        written = (
            [*_copies(left), *self._written(self.alignment.pieces), *_copies(right)] if self.alignment else []
        )
        if options.pop("quotes", "") == "either":
            pattern, written = _with_either_quote(pattern, written)
        naming = self._naming(pattern, written, same=options.pop("names", "") == "same")
        elements = _renamed(pattern, naming)
        is_idle_list = any(isinstance(part, Part) and not names(part.elements) for part in written)
        lists = [part for part in pattern if isinstance(part, Part) and part.separator is not None]
        cuts_items = any(each.kind in ("text", "any", "most") for each in holes(lists))
        if not elements or is_idle_list or cuts_items or len(naming) > len(ascii_lowercase):
            return None
        template = Template(elements, syntax=self.passage.syntax, **options)  # type: ignore[arg-type]
        if self.alignment is None:
            return Keep(Not(all_of(Fits(template), *filter(None, [test]))))
        return Each(Substitute(template, _renamed(written, naming), on_lines=True), test)

    def _sought(self) -> Iterator[Element]:
        loop = self.alignment and self.alignment.loop
        own = [span for span in self.parts if loop and loop.span[0] <= span[0] < loop.span[1]]
        for span, elements in self.parts.items():
            if span not in own:
                yield from elements
            elif span == own[0] and self.alignment:
                separator = self.alignment.listing
                item = joined(element for each in own for element in self.parts[each])
                yield Part(item, "".join(separator.split()) or separator[0].replace("\n", " "))

    def _written(self, pieces: Sequence[str | Source | Loop]) -> Iterator[Element]:
        for piece in pieces:
            if isinstance(piece, Loop):
                yield Part(joined(self._written(piece.pieces)), self._constant(piece.separator))
            elif isinstance(piece, str):
                yield self._constant(piece)
            else:
                edit = self.edits.get(piece.edit)
                yield from _copies(self.parts[piece.span], edit if isinstance(edit, Edit) else None)

    def _constant(self, text: str) -> str:
        """A line that a rule writes takes its indentation from the line that it is on."""
        text, indent = text.replace(BREAK, "\n"), self.passage.indent
        return text if (0, indent) in self.parts else text.replace("\n" + self.passage.text[:indent], "\n")

    def _naming(
        self, pattern: Sequence[Element], written: Sequence[Element], *, same: bool
    ) -> dict[str, str]:
        """Letters in order. Holes with the same text may share one, and an unused hole has none."""
        listed = {name for part in pattern if isinstance(part, Part) for name in names(part.elements)}
        keys, uses = {}, list[str]()
        for each in holes(pattern):
            text = self.passage.text[slice(*span_of(each.name))]
            shares = same and each.name not in listed and each.kind != "args" and any(map(str.isalnum, text))
            keys[each.name] = text if shares else f"\0{each.name}"
            uses.append(keys[each.name])
        uses += (keys[name] for name in names(written))
        needed = [key for key in dict.fromkeys(keys.values()) if uses.count(key) > 1]
        letters = dict(zip(needed, ascii_lowercase, strict=False))
        return {name: letters.get(key, UNNAMED) for name, key in keys.items()}


def _copies(elements: Sequence[Element], edit: Edit | None = None) -> Iterator[Element]:
    for element in elements:
        if isinstance(element, Part):
            yield from _copies(element.elements)
        else:
            yield Copy(element.name, edit) if isinstance(element, Hole) else element


def _with_either_quote(
    pattern: Sequence[Element], written: Sequence[Element]
) -> tuple[list[Element], list[Element]]:
    """Each pair of quotes may be of the other kind. Where the result has the same ones, it follows suit."""
    old, new = (
        [
            part
            for element in side
            for part in (_QUOTE.split(element) if isinstance(element, str) else [element])
        ]
        for side in (pattern, written)
    )
    olds, news = ([index for index, part in enumerate(side) if part in ("'", '"')] for side in (old, new))
    follows = [old[index] for index in olds] == [new[index] for index in news]
    for number, index in enumerate(olds):
        name = f"{-1 - number // 2}:0"
        old[index] = Hole(name, choices=("'", '"'))
        if follows:
            new[news[number]] = Copy(name)
    return old, new


def _renamed(elements: Sequence[Element], naming: Mapping[str, str]) -> Elements:
    """A name's later holes take what its first took, so they have no type."""
    made: list[Element] = []
    seen = set()
    for element in elements:
        if isinstance(element, Hole):
            name = naming[element.name]
            element = (
                Hole(name)
                if name in seen
                else Hole(name, element.kind, element.width, element.choices, element.regex)
            )
            seen |= {name} - {UNNAMED}
        elif isinstance(element, Copy):
            element = Copy(naming[element.name], element.edit)
        elif isinstance(element, Part):
            element = Part(_renamed(element.elements, naming), element.separator)
        made.append(element)
    return joined(made)
