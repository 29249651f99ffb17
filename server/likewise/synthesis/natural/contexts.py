"""What a rule may ask of the text to the left and to the right of what it changes."""

import re
from collections.abc import Iterator

from likewise.language.rewrite import joined
from likewise.language.templates.tree import Elements, Hole, Part
from likewise.synthesis.line import Span, character_kind
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.sketches import Choice, described, hole, keepings, sketch, spaced, word_kind

_CALLEE = re.compile(r"(?:[\w$@]+(?:\.|->|::))*+([\w$@]+!?) ?$")
_LONGEST_LITERAL = 40
Reading = tuple[Span, Elements, str, float]


def left_choices(passage: Passage, start: int, end: int, action: str) -> list[Choice]:
    text, edge = passage.text, min(passage.indent, start)
    anchored = ("anchor", "start")
    choices = _choices(passage, f"left {action}", _near(passage, (edge, start), leftwards=True))
    choices += _choices(passage, f"left {action}", _to_edge(passage, (edge, start)), anchored)
    for depth, region in enumerate(passage.enclosing(start, end)[:2]):
        rest, closer = text[end : region.end - 1], text[region.end - 1 : region.end]
        closing: Elements = ()
        for reading in _enclosed(passage, region.start, start, depth):
            if region.kind == "brackets" and not depth and closer and rest.lstrip()[:1] in ("", ","):
                loose = "args" in reading[2] and start < end
                closing = (
                    (", ", hole((end, region.end - 1), "args"), closer)
                    if loose or rest.strip()
                    else (closer,)
                )
            choices += [
                choice._replace(closing=closing) for choice in _choices(passage, f"left {action}", [reading])
            ]
    return choices


def right_choices(passage: Passage, start: int, end: int, action: str) -> list[Choice]:
    edge = passage.end if end <= passage.end else len(passage.text.rstrip())
    span, role = (end, max(edge, end)), f"right {action}"
    readings = list(_near(passage, span, leftwards=False))
    for region in passage.enclosing(start, end)[:1]:
        if region.end <= len(passage.text):
            inside = (end, region.end)
            readings += [
                (inside, sketch(passage, inside, (), g), f"to closer {g}", 2.2) for g in ("coarse", "fields")
            ]
    for region in passage.regions:
        if end <= region.start and not passage.words_in(end, region.start)[1:] and region.end <= edge:
            through, kept = (end, region.end), passage.words_in(end, region.start)
            readings.append((through, sketch(passage, through, kept), "next pair", 2.2))
            readings.append((through, sketch(passage, through, kept, "fields"), "next pair fields", 2.8))
    return _choices(passage, role, readings) + _choices(
        passage, role, _to_edge(passage, span), ("anchor", "end")
    )


def _choices(
    passage: Passage,
    role: str,
    readings: Iterator[Reading] | list[Reading],
    setting: tuple[str, str] | None = None,
) -> list[Choice]:
    return [
        Choice(elements, described(passage, span, elements, role, kind), size, setting)
        for span, elements, kind, size in readings
    ]


def _near(passage: Passage, side: Span, *, leftwards: bool) -> Iterator[Reading]:
    """The next few marks and words."""
    text, here = passage.text, side[leftwards]

    def reaching(offset: int) -> Span:
        return (offset, here) if leftwards else (here, offset)

    def literal(offset: int, kind: str, size: float) -> Iterator[Reading]:
        start, end = reaching(offset)
        if text[start:end] and "\n" not in text[start:end]:
            yield (start, end), (spaced(text[start:end]),), kind, size

    words = passage.words_in(*side)[:: -1 if leftwards else 1]
    neighbour = character_kind(text[here - 1 : here] if leftwards else text[here : here + 1])
    yield (here, here), (), f"nothing {'at edge' if side[0] == side[1] else 'by ' + neighbour}", 0
    gap = reaching(words[0][leftwards] if words else side[not leftwards])
    marks = [at + (not leftwards) for at in range(*gap) if not text[at].isspace()][:: -1 if leftwards else 1]
    for rank, offset in enumerate(dict.fromkeys([*marks[:2], *marks[-1:]])):
        yield from literal(offset, f"marks {rank}", 1 + 0.4 * rank)
    if not marks:
        yield from literal(gap[not leftwards], "space", 1.8)
    for rank, word in enumerate(words[:3]):
        rarity = 1 - passage.share(text[word[0] : word[1]])
        yield from literal(word[not leftwards], f"words {rank}", 1 + 0.5 * rank + 1.5 * rarity)
    for rank, word in enumerate(words[:2]):
        span = reaching(word[not leftwards])
        if not rank:
            yield span, sketch(passage, span, (), "fine"), f"any {word_kind(text[word[0] : word[1]])}", 1.8
            parts = passage.atoms_in(*word)
            if len(parts) > 1:
                yield from literal(parts[-leftwards][not leftwards], "part", 2.6)
        else:
            yield span, sketch(passage, span, [word], "fine"), "word past any", 2.6


def _to_edge(passage: Passage, span: Span) -> Iterator[Reading]:
    """All the text between the change and an edge of the line."""
    start, end = span
    text = passage.text[start:end]
    if not text:
        yield span, (), "edge", 0.5
        return
    if len(text) < _LONGEST_LITERAL:
        yield span, (spaced(text),), "edge literal", 1 + 2 * (1 - passage.share(text.strip()))
    if text in (",", ";") and start > passage.indent:
        yield span, (Part((Hole(hole(span).name, choices=(",", ";")),)),), "edge mark or none", 1.8
    if not passage.words_in(*span):
        return
    for name, kept, size in keepings(passage, span):
        for grain, extra in (("coarse", 1.2), ("fields", 1.8)):
            if kept or name == "none":
                yield span, sketch(passage, span, kept, grain), f"edge {name} {grain}", size + extra
    yield span, (hole(span, "any"),), "edge first", 2.4
    if start <= passage.indent:
        first = re.match(r"\W*\w+ ?|\W+", text)
        if first and first.end() < len(text):
            yield span, (first[0], hole((start + first.end(), end), "any")), "edge head", 2.6
        if text.strip() == text:
            yield span, (hole(span, "most"),), "edge last", 2.6


def _enclosed(passage: Passage, opener: int, start: int, depth: int) -> Iterator[Reading]:
    """From a bracket or a quote that the change stands in, and from what is called with it."""
    text = passage.text
    callee = _CALLEE.search(text, max(0, opener - 80), opener)
    heads = {opener: "bare"} | ({callee.start(): "dotted", callee.start(1): "callee"} if callee else {})
    inside = (opener + 1, start)
    own = max(text.rfind(",", *inside), opener) + 1
    own += len(text[own:start]) - len(text[own:start].lstrip())
    middles = {"place": sketch(passage, inside, (), "fields"), "coarse": sketch(passage, inside)}
    if text[opener] in "([{" and not depth:
        earlier = hole((opener + 1, own), "args")
        if not text[start:].lstrip()[:1].strip(")]}") and own < start:
            middles["args"] = (hole(inside, "args"),)
        else:
            middles["args"] = joined([earlier, ", ", *sketch(passage, (own, start))])
        if own < start:
            middles["args named"] = (earlier, f", {text[own:start]}")
    elif inside[0] < start:
        middles["any"] = (hole(inside, "any"),)
    for head, kind in heads.items():
        for name, middle in middles.items():
            size = (
                1.2 + 0.8 * depth + 0.5 * (kind != "callee") + 0.3 * sum(isinstance(e, Hole) for e in middle)
            )
            yield (head, start), joined([text[head : opener + 1], *middle]), f"in {kind} {name} {depth}", size
