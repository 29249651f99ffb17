"""A window and its alignment as a row of slots. Each way of filling them is a rule."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from likewise.language.lexer import bracket_excess
from likewise.language.node import Condition, Step
from likewise.language.templates.tree import (
    ANCHORS,
)
from likewise.synthesis.costs import Features, cost_of
from likewise.synthesis.differences import Window
from likewise.synthesis.line import Span, content_of
from likewise.synthesis.natural.alignments import Alignment, Source
from likewise.synthesis.natural.assembly import Assembly
from likewise.synthesis.natural.contexts import left_choices, right_choices
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.settings import settings, tests
from likewise.synthesis.natural.sketches import Choice, core_choices, hole, mark_choices
from likewise.synthesis.task import BREAK

Filling = tuple[int, ...]
Slot = list[tuple[float, Choice]]
_COST_PER_SIZE = 0.25
"""Holding for the whole text says nothing of how a rule reads, so its size counts beside that."""


class Frame:
    """The slots are the left side, the segments, the right side, the conversions, the settings and a test.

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
        self.passage, self.window, self.kind = passage, window, kind
        self.alignment, self._known = alignment, known
        self._loop = alignment and alignment.loop
        pieces = (*alignment.pieces, *(self._loop.pieces if self._loop else ())) if alignment else ()
        self._sources = [piece for piece in pieces if isinstance(piece, Source)]
        self._constants = [piece for piece in pieces if isinstance(piece, str)]
        self._conversions = [alike for alike in alignment.links if alike[0].edit] if alignment else []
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
        if any(BREAK in text for text in self._constants):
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
        echoed = sum(word in passage.text for word in re.findall(r"[^\W_]{2,}|\d", " ".join(self._constants)))
        shared = passage.grade(passage.share(text))
        balanced = not any(bracket_excess(text))
        return (
            f"@t window {action}",
            f"t window {self.kind} {action}",
            f"t window {self.kind[:4]} {action} {edges}",
            f"t window {self.kind[:4]} {action} {content_of(text)}",
            f"t window {action} spans {min(len(self._sources), 5)} balanced {balanced:d}",
            f"t window {self.kind[:4]} repeats {min(passage.text.count(text), 3) if text else 0}",
            f"t window {action} echoes {min(echoed, 3)}",
            f"t window {self.kind[:4]} shared {shared} said {passage.line.mentions(text):d}",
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
        others = [
            *settings(self.passage, self.window, self.action),
            tests(self.passage, self._constants, self.action),
        ]
        conversions = [
            [(arc.cost - alike[0].cost, Choice((), arc.features, arc.size, node=arc.edit)) for arc in alike]
            for alike in self._conversions
        ]
        return [*(self._known[key] for key in keys), *conversions, *map(self._priced, others)]

    def _choices(self, role: str, start: int, end: int, action: str) -> list[Choice]:
        if role in ("left", "right"):
            return (left_choices if role == "left" else right_choices)(self.passage, start, end, action)
        if role == "indent":
            return [Choice((hole((start, end), "indent"),), (), 0)]
        if role == "marks":
            return mark_choices(self.passage, (start, end))
        return core_choices(self.passage, (start, end), role)

    def _priced(self, choices: Sequence[Choice]) -> Slot:
        score = self.passage.task.score
        priced = [(cost_of(score(c.features, c.size)) + _COST_PER_SIZE * c.size, c) for c in choices]
        best: dict[object, tuple[float, Choice]] = {}
        for entry in sorted(priced, key=lambda entry: entry[0]):
            best.setdefault((entry[1].elements, entry[1].setting, entry[1].node), entry)
        return list(best.values())

    def chosen(self, filling: Filling) -> list[Choice]:
        return [slot[index][1] for slot, index in zip(self.slots, filling, strict=True)]

    def step(self, filling: Filling) -> Step | None:
        """None if no rule can be made so."""
        chosen, sides = self.chosen(filling), len(self.segments) + 2
        left, *middle, right = chosen[:sides]
        parts = {span: choice.elements for (span, _), choice in zip(self.segments, middle, strict=True)}
        edits = {
            alike[0].edit: choice.node
            for alike, choice in zip(self._conversions, chosen[sides:], strict=False)
        }
        options = dict(choice.setting for choice in chosen if choice.setting)
        options["anchor"] = ANCHORS[bool(left.setting), any(choice.setting for choice in (*middle, right))]
        closing = right.elements if right.elements or right.setting else left.closing
        test = chosen[-1].node
        assembly = Assembly(self.passage, self.alignment, parts, edits)
        return assembly.step(left.elements, closing, options, test if isinstance(test, Condition) else None)
