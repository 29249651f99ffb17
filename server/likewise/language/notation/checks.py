"""What makes a template's two sides fit each other."""

from collections.abc import Iterator, Sequence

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

Fault = tuple[str, Element | None]
"""A phrase, and the element that it is about."""


def pattern_faults(template: Template) -> Iterator[Fault]:
    if not template.elements:
        yield "the pattern is empty", None
    if template.casing == "keepcase" and holes(template.elements):
        yield "@keepcase is for a plain name, with no holes", None
    for hole in holes(template.elements):
        if any(not choice or "\n" in choice for choice in hole.choices):
            yield "a choice is a text within one line", hole
    for part in _parts(template.elements):
        if "\n" in (part.separator or ""):
            yield "a list can't be parted by line breaks; in brackets it may span lines anyway", part
        if not part.elements:
            yield "this part is empty", part
        if part.separator is not None:
            own = [name for name in names(part.elements) if name != UNNAMED]
            if any(inner.separator is not None for inner in _parts(part.elements)):
                yield (
                    "a list can't hold a list; give its item a rule of its own, as in ${item:/(a => b)}",
                    part,
                )
            if any(names(template.elements).count(name) > 1 for name in own):
                yield "a hole of a list can stand only once in the pattern", part
            if not holes(part.elements):
                yield "a list needs a hole", part


def replacement_faults(template: Template, replacement: Elements) -> Iterator[Fault]:
    known = {hole.name for hole in holes(template.elements)} - {UNNAMED}
    lists = [set(names(part.elements)) for part in _parts(template.elements) if part.separator is not None]
    yield from _copy_faults(replacement, known, lists, set())


def _copy_faults(
    elements: Sequence[Element], known: set[str], lists: Sequence[set[str]], current: set[str]
) -> Iterator[Fault]:
    for element in elements:
        if isinstance(element, Part):
            own = [names_ for names_ in lists if names_ & set(names(element.elements))]
            if element.separator is not None and (len(own) != 1 or current):
                yield "a repeated part needs the holes of one list of the pattern", element
            inside = own[0] if own and element.separator is not None else current
            yield from _copy_faults(element.elements, known, lists, inside)
        elif isinstance(element, Hole | Copy) and element.name not in known:
            longest = max((name for name in known if element.name.startswith(name)), key=len, default="")
            hint = f"write ${{{longest}}} before a letter" if longest else "write $$ for a dollar sign"
            yield f"the pattern has no ${element.name} ({hint})", element


def _parts(elements: Sequence[Element]) -> Iterator[Part]:
    for element in elements:
        if isinstance(element, Part):
            yield element
            yield from _parts(element.elements)
