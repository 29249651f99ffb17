"""A window's DAG, turned into a row of slots: each way of filling them is a pattern a person might write."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from likewise.language import engine
from likewise.language.patterns import Pattern, escape
from likewise.language.rewrite import Capture, Piece, Rewrite, joined
from likewise.synthesis.costs import Features, Option, burden, cost_of
from likewise.synthesis.edges import Origin, origins
from likewise.synthesis.line import Span, content_of
from likewise.synthesis.shapes import shapes
from likewise.synthesis.surroundings import ITSELF, Side, Surroundings
from likewise.synthesis.task import Task
from likewise.synthesis.viterbi import k_best
from likewise.synthesis.windows import Window, windows
from likewise.synthesis.wording import describe

Path = tuple[Origin, ...]
Filling = tuple[int, ...]
"""The index of a path, then of an option for each slot."""

_MOST_SEGMENTS = 14
_COST_PER_SEGMENT = 0.15
_TRIMMED = re.compile(r"(\W*)(\w.*\w|\w)(\W*)", re.S)


class Replacement(NamedTuple):
    """`plain` leaves the conversions out, and then marks where each piece ends."""

    pieces: tuple[Piece, ...]
    plain: engine.Template


@dataclass(frozen=True)
class Template:
    """All `paths` read the same spans of the window. The slots are scope, left, right, then the segments."""

    task: Task
    window: Window
    kind: str
    paths: tuple[tuple[float, Path], ...]
    _frames: dict[object, tuple[str, Replacement]] = field(default_factory=dict, compare=False)

    @property
    def partial(self) -> bool:
        return self.kind.startswith("part")

    @cached_property
    def spans(self) -> list[Span]:
        return sorted({arc.span for arc in self.paths[0][1] if arc.span}, key=lambda s: (s[0], -s[1]))

    @cached_property
    def action(self) -> str:
        path = self.paths[0][1]
        if not path or self.window.start == self.window.end:
            return "insert" if path else "delete"
        if any(arc.edit for arc in path):
            return "convert"
        whole = (self.window.start, self.window.end)
        return "wrap" if self.spans == [whole] else "rearrange" if self.spans else "replace"

    @cached_property
    def features(self) -> Features:
        window, line = self.window, self.task.line
        text = line.text[window.start : window.end]
        edges = f"{window.start <= line.indent:d}{window.end == len(line.text):d}"
        repeats = min(line.text.count(text), 3) if text else 0
        return (
            f"@window {self.action}",
            f"window {self.kind}",
            f"window {self.kind[:4]} {self.action} {edges}",
            f"window {self.kind[:4]} {self.action} {content_of(text)}",
            f"window {self.action} spans {min(len(self.spans), 5)} path {min(int(self.paths[0][0]), 9)}",
            f"window {self.kind[:4]} repeats {repeats} said {line.mentions(text):d}",
            f"window cuts {window.start in line.boundaries:d}{window.end in line.boundaries:d}",
        )

    @property
    def size(self) -> float:
        return 0.3 * self.paths[0][0] + 0.5 * self.partial

    @cached_property
    def cost(self) -> float:
        return cost_of(self.task.score(self.features, self.size))

    @cached_property
    def segments(self) -> list[Span]:
        """The window, cut at the spans; a dropped part is cut again where its words begin and end."""
        cuts = {self.window.start, self.window.end, *(cut for span in self.spans for cut in span)}
        for start, end in list(pairwise(sorted(cuts))):
            if not self._reader(start, end) and (
                found := _TRIMMED.fullmatch(self.task.line.text, start, end)
            ):
                cuts.update(found.span(2))
        return list(pairwise(sorted(cuts)))

    def _reader(self, start: int, end: int) -> Origin | None:
        arcs = (arc for arc in self.paths[0][1] if arc.span and arc.span[0] <= start and end <= arc.span[1])
        return next(arcs, None)

    @cached_property
    def slots(self) -> list[list[tuple[float, Side]]]:
        """Each slot's options with their costs, cheapest first."""
        task, window = self.task, self.window
        made = [self._constant(arc) for arc in self.paths[0][1]]
        pieces = joined([Capture(0) if text is None else text for text in made]) or ("",)
        first, last = (piece if isinstance(piece, str) else "" for piece in (pieces[0], pieces[-1]))
        around = Surroundings(task.line, window.start, window.end, (first, last), self.action)
        sides = [(around.scopes(task.chunk), 6), (around.lefts(), 13), (around.rights(), 10)]
        return [self._ranked(*slot) for slot in (*sides, *((self._shapes(*s), 10) for s in self.segments))]

    def _shapes(self, start: int, end: int) -> Iterator[Side]:
        reader, text = self._reader(start, end), self.task.line.text[start:end]
        alone = (start, end) == (self.window.start, self.window.end)
        role = (
            ("converted" if reader.edit else "kept")
            if reader
            else "dropped"
            if self.paths[0][1]
            else "deleted"
        )
        reads = reader.reads if reader and reader.span == (start, end) else None
        place = f"{start == self.window.start:d}{end == self.window.end:d}"
        for option in shapes(self.task.line, start, end, role, reads):
            kind = option.features[0]
            features = (*option.features, f"{kind[1:]} at {place} {self.action if alone else ''}")
            yield Side(option._replace(features=features), text if option.source == escape(text) else None)

    def _ranked(self, sides: Iterable[Side], count: int) -> list[tuple[float, Side]]:
        score = self.task.score
        costed = [
            (cost_of(score(features, size)) + burden(source, size), side)
            for side in sides
            for source, _, features, size in [side.option]
        ]
        best: dict[str, tuple[float, Side]] = {}
        for entry in sorted(costed, key=lambda entry: entry[0]):
            best.setdefault(entry[1].option.source, entry)
        ranked, count = list(best.values()), self.task.beam(count)
        return ranked[:count] + [entry for entry in ranked[count:] if _kind(entry[1]) in ("reads", "word")]

    def _constant(self, arc: Origin) -> str | None:
        base = self.window.out_start
        return None if arc.span else self.task.after[base + arc.out_start : base + arc.out_end]

    def tightened(self, filling: Filling) -> Filling:
        """With a conversion's own pattern for what it reads, and words in place of wildcards."""
        indices = list(filling)
        for slot in range(len(self.slots) - len(self.segments), len(self.slots)):
            kinds = [_kind(side) for _, side in self.slots[slot]]
            is_wild = self.slots[slot][filling[slot + 1]][1].option.source.startswith(".")
            wanted = "reads" if "reads" in kinds else "word" if is_wild else None
            if wanted in kinds:
                indices[slot + 1] = kinds.index(wanted)
        return tuple(indices)

    def options(self, filling: Filling) -> list[Option]:
        return [slot[index][1].option for slot, index in zip(self.slots, filling[1:], strict=True)]

    def cost_of(self, filling: Filling) -> float:
        slots = sum(slot[index][0] for slot, index in zip(self.slots, filling[1:], strict=True))
        return self.cost + self.paths[filling[0]][0] + slots + _COST_PER_SEGMENT * len(self.segments)

    def lower(self, filling: Filling) -> tuple[str, Replacement]:
        """The regex and the replacement."""
        scope, left, right, *parts = [slot[i][1] for slot, i in zip(self.slots, filling[1:], strict=True)]
        head, tail = left.option.source, right.option.source
        sources = [part.option.source for part in parts]
        anchored = head.startswith("^")
        if ITSELF in head or ITSELF in tail:
            itself = ("" if anchored else head) + "".join(sources)
            head = head.replace(ITSELF, itself + (tail if ITSELF not in tail else ""))
            tail = tail.replace(ITSELF, itself)
        if left.text is None:
            head = f"^({head[1:]})" if anchored else f"({head})"
        cannot_overlap = anchored or (
            left.text and len(left.text) > 1 and left.text[0] not in (right.text or "")
        )
        if right.text and not cannot_overlap:
            tail = f"(?={tail})"
        consumed = (right.text or "") if cannot_overlap else ""
        key = (filling[0], left.text, consumed, *[part.text for part in parts])
        if key not in self._frames:
            self._frames[key] = self._frame(self.paths[filling[0]][1], left.text, consumed, parts)
        frame, replacement = self._frames[key]
        return scope.option.source + head + frame.format(*sources) + tail, replacement

    def _frame(
        self, path: Path, left: str | None, right: str, parts: Sequence[Side]
    ) -> tuple[str, Replacement]:
        """Where the groups go among the segments, and the replacement. A literal needs no group."""
        text = self.task.line.text
        fixed = {s for s, part in zip(self.segments, parts, strict=True) if part.text is not None}
        spans = [span for span in self.spans if span not in fixed or self.action == "convert"]
        constants = joined([Capture(0) if arc.span else self._constant(arc) or "" for arc in path])
        echoes = {text[a:b]: (a, b) for a, b in self._marks if (a, b) not in fixed and text[a:b] in constants}
        spans = sorted([*spans, *echoes.values()], key=lambda span: (span[0], -span[1]))
        groups = {span: number for number, span in enumerate(spans, 1 + (left is None))}
        frame = "".join(
            "(" * sum(a == start for a, _ in spans) + "{}" + ")" * sum(b == end for _, b in spans)
            for start, end in self.segments
        )
        made: list[Piece] = []
        for arc in path:
            if arc.span in groups:
                made.append(Capture(groups[arc.span], arc.edit))
            else:
                made.append(text[arc.span[0] : arc.span[1]] if arc.span else self._constant(arc) or "")
        made = [Capture(groups[echoes[p]]) if isinstance(p, str) and p in echoes else p for p in joined(made)]
        pieces = joined([Capture(1) if left is None else left, *made, right])
        plain = tuple(piece if isinstance(piece, str) else piece.group for piece in pieces)
        if any(arc.edit for arc in path):
            plain = tuple(part for piece in plain for part in (piece, self.task.mark))
        return frame, Replacement(pieces, (self.task.mark, *plain) if self.task.mark in plain else plain)

    @cached_property
    def _marks(self) -> list[Span]:
        """Dropped punctuation. Where the output repeats it, it is captured, so that its spacing survives."""
        text = self.task.line.text
        return [
            (a, b) for a, b in self.segments if not self._reader(a, b) and not re.search(r"\w", text[a:b])
        ]

    def rewrite(self, filling: Filling) -> Rewrite:
        source, replacement = self.lower(filling)
        return Rewrite(Pattern(source), replacement.pieces, label=self._english(filling))

    def _english(self, filling: Filling) -> str:
        scope, left, right, *parts = self.options(filling)
        whole = (self.window.start, self.window.end)
        numbers = {span: number for number, span in enumerate((s for s in self.spans if s != whole), 1)}
        labels = []
        for (start, end), part in zip(self.segments, parts, strict=True):
            within = [str(number) for (a, b), number in numbers.items() if a <= start and end <= b]
            labels.append(part.label + (f" (part {' and '.join(within)})" if within else ""))
        pieces: list[Piece] = [
            Capture(numbers.get(arc.span, 0), arc.edit) if arc.span else self._constant(arc) or ""
            for arc in self.paths[filling[0]][1]
        ]
        return describe(labels, left.label, right.label, scope.label, joined(pieces))


def _kind(side: Side) -> str:
    return side.option.features[0].partition(" ")[2]


def templates(task: Task) -> list[Template]:
    """Cheapest first."""
    found = []
    for window, kind in windows(task).items():
        arcs = origins(task, (window.start, window.end), (window.out_start, window.out_end))
        length = window.out_end - window.out_start
        paths = k_best(arcs, length, (), task.beam(6))
        paths += k_best([arc for arc in arcs if not arc.span], length, (), 1)
        by_spans: dict[frozenset[Span], dict[object, tuple[float, Path]]] = {}
        for cost, path in paths:
            key = tuple((arc.out_start, arc.span, arc.edit) for arc in path if arc.span)
            by_spans.setdefault(frozenset(arc.span for arc in path if arc.span), {}).setdefault(
                key, (cost, path)
            )
        for spans, alike in by_spans.items():
            template = Template(task, window, kind, tuple(alike.values()))
            crossing = any(a < c < b < d for a, b in spans for c, d in spans)
            if not crossing and len(template.segments) <= _MOST_SEGMENTS:
                found.append(template)
    return sorted(found, key=lambda template: template.cost + _COST_PER_SEGMENT * len(template.segments))
