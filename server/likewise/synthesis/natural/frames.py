"""A window and its alignment as a row of slots. Each way of filling them is a rule."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase

from likewise.language.conditions import Not
from likewise.language.node import Step
from likewise.language.rewrite import joined
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import (
    UNNAMED,
    Anchor,
    Copy,
    Element,
    Elements,
    Hole,
    Part,
    Template,
    holes,
    names,
)
from likewise.synthesis.costs import Features, cost_of
from likewise.synthesis.differences import Window
from likewise.synthesis.line import Span, content_of
from likewise.synthesis.natural.alignments import Alignment, Loop, Source
from likewise.synthesis.natural.contexts import left_choices, right_choices
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.sketches import Choice, core_choices, hole, mark_choices, span_of
from likewise.synthesis.task import BREAK

Filling = tuple[int, ...]
Slot = list[tuple[float, Choice]]
_ANCHORS: dict[tuple[bool, bool], Anchor] = {
    (False, False): "free", (True, False): "start", (False, True): "end", (True, True): "line",
}  # fmt: skip
_COST_PER_SIZE = 0.25
"""Holding for the whole text says nothing of how a rule reads, so its size counts beside that."""
_SETTINGS = 3


class Frame:
    """The slots are the left side, the segments, the right side, and three settings.

    With no alignment, the rule deletes the lines that hold a match.
    """

    def __init__(
        self,
        passage: Passage,
        window: Window,
        kind: str,
        alignment: Alignment | None,
        known: dict[object, Slot],
    ) -> None:
        self.passage, self.window, self.kind, self.alignment, self._known = (
            passage,
            window,
            kind,
            alignment,
            known,
        )
        pieces = alignment.pieces if alignment else ()
        self._loop = next((piece for piece in pieces if isinstance(piece, Loop)), None)
        self._sources = [
            p for p in (*pieces, *(self._loop.pieces if self._loop else ())) if isinstance(p, Source)
        ]
        self.size = 0.3 * (alignment.cost if alignment else 0) + 0.5 * self.partial
        self.cost = cost_of(passage.task.score(self.features, self.size)) + 0.6 * (
            alignment.cost if alignment else 0
        )

    @property
    def partial(self) -> bool:
        return self.kind.startswith("part")

    @cached_property
    def action(self) -> str:
        if self.alignment is None:
            return "drop"
        if self._loop:
            return "list"
        if any(isinstance(piece, str) and BREAK in piece for piece in self.alignment.pieces):
            return "lines"
        if not self.alignment.pieces or self.window.start == self.window.end:
            return "insert" if self.alignment.pieces else "delete"
        if any(source.edit for source in self._sources):
            return "convert"
        return "rearrange" if self._sources[1:] else "wrap" if self._sources else "replace"

    @cached_property
    def features(self) -> Features:
        window, passage, action = self.window, self.passage, self.action
        text = passage.text[window.start : window.end]
        edges = f"{window.start <= passage.indent:d}{window.end >= passage.end:d}"
        constants = " ".join(
            p for p in (self.alignment.pieces if self.alignment else ()) if isinstance(p, str)
        )
        echoed = sum(word in passage.text for word in re.findall(r"[^\W_]{2,}|\d", constants))
        balanced = all(text.count(opener) == text.count(closer) for opener, closer in ("()", "[]", "{}"))
        return (
            f"@t window {action}",
            f"t window {self.kind} {action}",
            f"t window {self.kind[:4]} {action} {edges}",
            f"t window {self.kind[:4]} {action} {content_of(text)}",
            f"t window {action} spans {min(len(self._sources), 5)} balanced {balanced:d}",
            f"t window {self.kind[:4]} repeats {min(passage.text.count(text), 3) if text else 0}",
            f"t window {action} echoes {min(echoed, 3)}",
            f"t window {self.kind[:4]} shared {passage.grade(passage.share(text))} said {passage.line.mentions(text):d}",
        )

    @cached_property
    def segments(self) -> list[tuple[Span, str]]:
        """The window in stretches, each with its role."""
        passage, window = self.passage, self.window
        roles = {source.span: "kept" for source in self._sources}
        roles |= {source.span: "converted" for source in self._sources if source.edit}
        found: list[tuple[Span, str]] = []
        at = window.start
        if at < passage.indent or (at == 0 and passage.task.after[:1].isspace()):
            found.append(((0, passage.indent), "indent"))
            at = passage.indent
        for start, end in (*sorted(roles), (window.end, window.end)):
            if self._loop and start >= self._loop.span[1] > at:
                at = self._loop.span[1]
            cores = passage.cores(at, start) if at < start else []
            for span in pairwise([at, *(cut for core in cores for cut in core), start]):
                if span[0] < span[1]:
                    found.append((span, "dropped" if span in cores else "marks"))
            found += [((start, end), roles[start, end])] if start < end else []
            at = max(at, end)
        return found

    @cached_property
    def slots(self) -> list[Slot]:
        """Each slot's choices with their costs, cheapest first."""
        start, end = self.window[:2]
        keys = [("left", start, end, self.action), *((role, *span, "") for span, role in self.segments)]
        keys.append(("right", start, end, self.action))
        for key in keys:
            if key not in self._known:
                self._known[key] = self._priced(self._choices(*key))
        return [*(self._known[key] for key in keys), *map(self._priced, self._settings())]

    def _choices(self, role: str, start: int, end: int, action: str) -> list[Choice]:
        if role in ("left", "right"):
            return (left_choices if role == "left" else right_choices)(self.passage, start, end, action)
        if role == "indent":
            return [Choice((hole((start, end), "indent"),), (), 0)]
        if role == "marks":
            return mark_choices(self.passage, (start, end), "dropped")
        return core_choices(self.passage, (start, end), role)

    def _priced(self, choices: Sequence[Choice]) -> Slot:
        score = self.passage.task.score
        priced = [(cost_of(score(c.features, c.size)) + _COST_PER_SIZE * c.size, c) for c in choices]
        best: dict[object, tuple[float, Choice]] = {}
        for entry in sorted(priced, key=lambda entry: entry[0]):
            best.setdefault((entry[1].elements, entry[1].setting), entry)
        return list(best.values())

    def _settings(self) -> Iterator[list[Choice]]:
        passage, (start, end) = self.passage, self.window[:2]
        place, text = passage.place_of(start, end), passage.text[start:end]

        def choices(field: str, sizes: dict[str, float], fact: object) -> list[Choice]:
            return [
                Choice(
                    (),
                    (f"@t {field} {value}", f"t {field} {value} {self.action} {fact}"),
                    size,
                    (field, value),
                )
                for value, size in sizes.items()
            ]

        scopes = {"code": 0.0, "anywhere": 0.4, "uncommented": 1.2}
        allowed = {"code": 0, "string": 1, "comment": 1}[place]
        sizes = dict(list(scopes.items())[allowed : 2 if place == "comment" else 3])
        yield choices("scope", sizes, f"{place} {passage.syntax != 'unknown':d}")
        inner = any(re.fullmatch(r"\w\w", passage.text[at - 1 : at + 1]) for at in (start, end) if at)
        bounds = (
            {"parts": 0.0, "inside": 0.5, "words": 1.0}
            if inner
            else {"words": 0.0, "parts": 1.5, "inside": 1.5}
        )
        yield choices("bounds", bounds, f"{inner:d} {content_of(text)}")
        twice = len({passage.text[a:b] for a, b in passage.words}) < len(passage.words)
        yield choices("names", {"same": 0.0, "apart": 0.8} if twice else {"apart": 0.0}, twice)

    def chosen(self, filling: Filling) -> list[Choice]:
        return [slot[index][1] for slot, index in zip(self.slots, filling, strict=True)]

    def step(self, filling: Filling) -> Step | None:
        """None if the pattern would be empty."""
        left, *middle, right = (chosen := self.chosen(filling))[:-_SETTINGS]
        settings = dict(choice.setting for choice in chosen[-_SETTINGS:] if choice.setting)
        by_span = {span: choice.elements for (span, _), choice in zip(self.segments, middle, strict=True)}
        after = left.closing if not right.elements and not right.setting else right.elements
        pattern = [*left.elements, *self._sought(by_span), *after]
        written = self._written(self.alignment.pieces if self.alignment else (), by_span)
        replacement = [*_copies(left.elements), *written, *_copies(after)] if self.alignment else []
        naming = self._naming(pattern, replacement, same=settings.pop("names") == "same")
        elements = _renamed(pattern, naming)
        if not elements or len(naming) > len(ascii_lowercase):
            return None
        anchor = _ANCHORS[bool(left.setting), bool(right.setting)]
        template = Template(elements, anchor, syntax=self.passage.syntax, **settings)  # type: ignore[arg-type]
        if self.alignment is None:
            return Keep(Not(Fits(template)))
        return Each(Substitute(template, _renamed(replacement, naming), on_lines=True))

    def _sought(self, by_span: dict[Span, Elements]) -> Iterator[Element]:
        item: list[Element] = []
        for (start, end), elements in by_span.items():
            if self._loop and self.alignment and self._loop.span[0] <= start < self._loop.span[1]:
                item += elements
                if end == max(
                    source.span[1] for source in self._sources if source.span[0] < self._loop.span[1]
                ):
                    separator = self.alignment.listing
                    yield Part(joined(item), "".join(separator.split()) or separator[0].replace("\n", " "))
            else:
                yield from elements

    def _written(
        self, pieces: Sequence[str | Source | Loop], by_span: dict[Span, Elements]
    ) -> Iterator[Element]:
        for piece in pieces:
            if isinstance(piece, Loop):
                yield Part(joined(self._written(piece.pieces, by_span)), self._constant(piece.separator))
            elif isinstance(piece, Source):
                copies = _copies(by_span[piece.span])
                yield from (replace(c, edit=piece.edit) if isinstance(c, Copy) else c for c in copies)
            else:
                yield self._constant(piece)

    def _constant(self, text: str) -> str:
        """A line that a rule writes takes its indentation from the line that it is on."""
        text = text.replace(BREAK, "\n")
        keeps_indent = not self.segments or self.segments[0][1] != "indent"
        return text.replace("\n" + self.passage.text[: self.passage.indent], "\n") if keeps_indent else text

    def _naming(
        self, pattern: Sequence[Element], replacement: Sequence[Element], *, same: bool
    ) -> dict[str, str]:
        """Letters in order. Holes with the same text may share one, and a hole that nothing needs has none."""
        listed = {name for part in pattern if isinstance(part, Part) for name in names(part.elements)}
        keys = {}
        for each in holes(pattern):
            text = self.passage.text[slice(*span_of(each.name))]
            shares = same and each.name not in listed and each.kind != "args" and any(map(str.isalnum, text))
            keys[each.name] = text if shares else f"\0{each.name}"
        needed = {keys.get(name) for name in names(replacement)}
        needed |= {key for key in keys.values() if list(keys.values()).count(key) > 1}
        letters = dict(
            zip(
                (key for key in dict.fromkeys(keys.values()) if key in needed),
                ascii_lowercase * 9,
                strict=False,
            )
        )
        return {name: letters.get(key, UNNAMED) for name, key in keys.items()}


def _copies(elements: Sequence[Element]) -> list[Element]:
    return [Copy(element.name) if isinstance(element, Hole) else element for element in elements]


def _renamed(elements: Sequence[Element], naming: dict[str, str]) -> Elements:
    made: list[Element] = []
    for element in elements:
        if isinstance(element, Hole):
            element = Hole(naming[element.name], element.kind, element.width, element.choices, element.regex)
        elif isinstance(element, Copy):
            element = Copy(naming[element.name], element.edit)
        elif isinstance(element, Part):
            element = Part(_renamed(element.elements, naming), element.separator)
        made.append(element)
    return joined(made)
