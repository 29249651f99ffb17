"""How a window's result is made of its text: paths through the DAG, cut into what a hole can hold."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from likewise.language.node import Edit
from likewise.synthesis.differences import Window
from likewise.synthesis.edges import Origin, origins
from likewise.synthesis.line import Span, boundaries
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.sketches import spaced
from likewise.synthesis.task import BREAK
from likewise.synthesis.viterbi import k_best

_MOST_SPANS = 14


class Source(NamedTuple):
    span: Span
    edit: Edit | None = None


class Loop(NamedTuple):
    """`pieces` are written for each item of a list, and name the spans of the first."""

    span: Span
    pieces: tuple[str | Source, ...]
    separator: str


class Alignment(NamedTuple):
    """`spans` are those that are copied, in order. `listing` is the separator of a loop's list."""

    pieces: tuple[str | Source | Loop, ...]
    spans: tuple[Span, ...]
    cost: float
    links: tuple[list[Origin], ...]
    listing: str = ""

    @property
    def loop(self) -> Loop | None:
        return next((piece for piece in self.pieces if isinstance(piece, Loop)), None)


def alignments(passage: Passage, window: Window, most: int) -> list[Alignment]:
    """The likeliest paths and a few plain ones, each followed by its reading as a list, if it has one."""
    arcs = natural_arcs(passage, window)
    rivals: dict[object, list[Origin]] = {}
    for arc in sorted(arcs, key=lambda arc: arc.cost):
        rivals.setdefault((*arc[:3], arc.edit is None), []).append(arc)
    arcs, length = [alike[0] for alike in rivals.values()], window.out_end - window.out_start
    whole = [arc for arc in arcs if not (arc.span and any(map(passage.cuts_word, arc.span)))]
    searches = [
        (arcs, most),
        (_by_brevity(passage, window, arcs), 1),
        (_by_brevity(passage, window, whole), 1),
        ([arc for arc in whole if not arc.edit], 1),
        ([arc for arc in arcs if not arc.span], 1),
    ]
    found: dict[object, Alignment] = {}
    for chosen, wanted in searches:
        paths = (
            [rivals[*arc[:3], arc.edit is None] for arc in path]
            for _, path in k_best(chosen, length, (), 3 * wanted)
        )
        for made in islice(filter(None, (_aligned(passage, window, path) for path in paths)), wanted):
            found.setdefault(made.pieces, made)
    return [each for made in found.values() for each in (made, *_as_lists(passage, made))]


def _by_brevity(passage: Passage, window: Window, arcs: Sequence[Origin]) -> list[Origin]:
    """Priced so that the fewest pieces win, and a word that the line has is copied or converted."""
    after, known = passage.task.after[window.out_start : window.out_end], passage.text.lower()

    def price(arc: Origin) -> float:
        text = after[arc.out_start : arc.out_end].lower()
        if arc.span:
            return 1 + (0.1 * arc.size if arc.edit else 0) + 0.5 * (len(text) == 1)
        return (2.5 if text in known else 0.6) if text.isalnum() else 0.02

    return [arc._replace(cost=price(arc)) for arc in arcs]


def natural_arcs(passage: Passage, window: Window) -> list[Origin]:
    """A copy cuts no token, but for digits at a fixed width and the start of a word."""
    after = passage.task.after[window.out_start : window.out_end]
    cuts, out_cuts = passage.line.boundaries, boundaries(after)

    def is_natural(arc: Origin) -> bool:
        if arc.span is None or arc.edit:
            return True
        text = passage.text[arc.span[0] : arc.span[1]]
        starts, ends = (cut in cuts for cut in arc.span)
        whole = arc.out_start in out_cuts, arc.out_end in out_cuts
        if starts and ends:
            return all(whole) or len(text) > 2 or text.isdigit()
        return (text.isdigit() and all(whole)) or (
            starts and text.isalnum() and (all(whole) or len(text) == 1)
        )

    return list(filter(is_natural, origins(passage.task, window[:2], window[2:])))


def _aligned(passage: Passage, window: Window, links: Sequence[list[Origin]]) -> Alignment | None:
    """Each link has the arcs that do the same, likeliest first."""
    path = [alike[0] for alike in links]
    after, text = passage.task.after[window.out_start : window.out_end], passage.text
    converted = [arc.span for arc in path if arc.span and arc.edit]
    cores = [core for arc in path if arc.span and not arc.edit for core in passage.cores(*arc.span)]
    cuts = sorted({cut for span in (*converted, *cores) for cut in span})
    if any(start < cut < end for start, end in converted for cut in cuts):
        return None
    pieces: list[str | Source] = []
    for arc in path:
        if arc.span is None or arc.edit:
            pieces.append(Source(arc.span, arc.edit) if arc.span else after[arc.out_start : arc.out_end])
            continue
        at, end = arc.span
        for part in pairwise([at, *(cut for cut in cuts if at < cut < end), end]):
            for core in [part] if part in converted or part in cores else passage.cores(*part):
                pieces += [spaced(text[at : core[0]]), Source(core)]
                at = core[1]
        pieces.append(spaced(text[at:end]))
    merged = _merged(pieces)
    spans = sorted({piece.span for piece in merged if isinstance(piece, Source)})
    if len(spans) > _MOST_SPANS or any(left[1] > right[0] for left, right in pairwise(spans)):
        return None
    return Alignment(merged, tuple(spans), sum(arc.cost for arc in path), tuple(links))


def _merged(pieces: Sequence[str | Source]) -> tuple[str | Source, ...]:
    merged: list[str | Source] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        elif piece != "":
            merged.append(piece)
    return tuple(merged)


def _as_lists(passage: Passage, made: Alignment) -> Iterator[Alignment]:
    """The longest row of spans that are parted alike, and written alike. An item has one span or two."""
    spans = made.spans
    gaps = [passage.text[left[1] : right[0]] for left, right in pairwise(spans)]
    for size in (1, 2):
        rows = [
            (first, count)
            for count in range(len(spans) // size, 1, -1)
            for first in range(len(spans) - count * size + 1)
        ]
        for first, count in rows:
            own = gaps[first : first + count * size - 1]
            marks = ["".join(gap.split()) for gap in own]
            separator = own[size - 1]
            if (
                marks == (marks[:size] * count)[: len(own)]
                and separator
                and not re.search(r"[\w()\[\]{}]", separator)
            ):
                items = [spans[first + n * size : first + (n + 1) * size] for n in range(count)]
                if folded := _folded(made, items, separator):
                    yield folded
                    return


def _is_separator(pieces: Sequence[object]) -> bool:
    """Two items are a list only if what parts them in the result is plain."""
    return bool(
        re.fullmatch(rf"{BREAK}\s*|\s*(?:[,;|/.+&]?|&&|\|\||and|or)\s*", "".join(map(str, pieces)), re.I)
    )


def _folded(made: Alignment, items: Sequence[Sequence[Span]], separator: str) -> Alignment | None:
    numbers = {
        span: (number, items[0][place])
        for number, item in enumerate(items)
        for place, span in enumerate(item)
    }
    row: list[str | Source] = []
    owners: list[int | None] = []
    for piece in made.pieces:
        number, span = (
            numbers.get(piece.span, (None, piece.span)) if isinstance(piece, Source) else (None, (0, 0))
        )
        more: list[str | Source] = (
            [piece._replace(span=span)] if isinstance(piece, Source) else list(str(piece))
        )
        row += more
        owners += [number] * len(more)
    firsts = [owners.index(number) for number in range(len(items))]
    stops = [len(owners) - owners[::-1].index(number) for number in range(len(items))]
    if any(stop > first for stop, first in zip(stops, firsts[1:], strict=False)):
        return None
    insides = {tuple(row[first:stop]) for first, stop in zip(firsts, stops, strict=True)}
    betweens = {tuple(row[stop:first]) for stop, first in zip(stops, firsts[1:], strict=False)}
    if len(insides) > 1 or len(betweens) > 1:
        return None
    head, between, tail = row[: firsts[0]], list(betweens.pop()), row[stops[-1] :]
    opening, closing = list[str | Source](), list[str | Source]()
    while between and head and between[-1] == head[-1] != BREAK:
        opening.insert(0, between.pop())
        head.pop()
    while between and tail and between[0] == tail[0] != BREAK:
        closing.append(between.pop(0))
        del tail[0]
    if not all(isinstance(piece, str) for piece in between) or (
        len(items) == 2 and not _is_separator(between)
    ):
        return None
    whole = (items[0][0][0], items[-1][-1][1])
    loop = Loop(whole, _merged([*opening, *insides.pop(), *closing]), "".join(map(str, between)))
    spans = tuple(span for span in made.spans if numbers.get(span, (0,))[0] == 0)
    return made._replace(pieces=(*_merged(head), loop, *_merged(tail)), spans=spans, listing=separator)
