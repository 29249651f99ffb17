"""The DAG's super-links (the paper's Figure 2): where each part of an output may come from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from likewise.language.conversions.base import Edge
from likewise.language.facts import AMOUNT, facts_of
from likewise.language.lexer import bracket_excess
from likewise.language.node import Edit, Node
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.language.units import Within
from likewise.synthesis.costs import Features, cost_of
from likewise.synthesis.line import Span, atoms, boundaries, character_kind, content_of
from likewise.synthesis.separators import separator_edges
from likewise.synthesis.task import Task

_PLACES_PER_OFFSET = 6
_TRIMS = 3
_OWN_SHARE = 0.4
"""How much of a conversion's own cost is kept beside the learned one, to break its ties."""
_WORD = re.compile(r"[^\W_]")


class Origin(NamedTuple):
    """`after[out_start:out_end]` is a constant if `span` is None, or else that span of the line, edited."""

    out_start: int
    out_end: int
    span: Span | None
    edit: Edit | None
    reads: Pattern | None
    features: Features
    size: float
    cost: float
    values: Sequence[str | None] = ()


@lru_cache(maxsize=16)
def origins(task: Task, source: Span, target: Span) -> list[Origin]:
    """The arcs that spell this part of the output from this part of the line. Offsets start at the part's."""
    found = [*_copies(task, source, target), *_conversions(task, source, target)]
    return found + list(_constants(task, source, target, found))


def _copies(task: Task, source: Span, target: Span) -> Iterator[Origin]:
    line, base = task.line, source[0]
    before, after = line.text[base : source[1]], task.after[target[0] : target[1]]
    cuts_in, cuts_out = boundaries(before), boundaries(after)
    for start, out_start, length in _common_runs(before, after, cuts_in, cuts_out):
        inner = [n for n in range(length + 1) if start + n in cuts_in and out_start + n in cuts_out]
        heads, tails = {0, *inner[:_TRIMS]}, {length, *inner[-_TRIMS:]}
        parts = {(head, tail) for head in heads for tail in tails if head < tail}
        if len(task.pairs) > 1 and len(inner) <= 4 * _TRIMS:
            parts.update((head, tail) for head in inner for tail in inner if head < tail)
        if length > 1 and not before[start + 1].isspace() and out_start + 1 in cuts_out:
            parts.add((0, 1))
        for head, tail in sorted(parts):
            first, last = start + head, start + tail
            text = before[first:last]
            at_edge = first == 0 and out_start + head == 0
            if not _WORD.search(text) and text.isascii() and not at_edge and len(text) < len(after):
                continue
            fits = (
                first in cuts_in,
                last in cuts_in,
                out_start + head in cuts_out,
                out_start + tail in cuts_out,
            )
            if sum(fits) < 2 and not (fits[0] or len(text) > 3):
                continue
            whole = f"{head == 0:d}{tail == length:d}"
            span = (base + first, base + last)
            features = _span_features(task, span, fits)
            features += (f"copy run {whole} {content_of(text)}", f"copy ends {_ends(text)} {whole}")
            size = 1 + 1.5 * (4 - sum(fits)) / min(len(text), 3) + 0.3 * (_ends(text) != "aa")
            cost = cost_of(task.score(features, size))
            yield Origin(out_start + head, out_start + tail, span, None, None, features, size, cost)


def _common_runs(
    before: str, after: str, cuts_in: frozenset[int], cuts_out: frozenset[int]
) -> Iterator[tuple[int, int, int]]:
    """Common substrings that cannot grow leftwards, or that begin a word; the longest few at an offset."""
    places: dict[str, list[int]] = {}
    for offset, character in enumerate(before):
        places.setdefault(character, []).append(offset)
    for out_start, character in enumerate(after):
        starts = places.get(character, [])
        if len(starts) > 8 * _PLACES_PER_OFFSET:
            starts = sorted(starts, key=lambda start: abs(start - out_start))[:_PLACES_PER_OFFSET]
        runs = []
        for start in starts:
            aligned = start in cuts_in, out_start in cuts_out
            if start and out_start and before[start - 1] == after[out_start - 1]:
                if not aligned[0] or aligned[1]:
                    continue
            elif not any(aligned) and before[start : start + 2] != after[out_start : out_start + 2]:
                continue
            length = len(commonprefix([before[start:], after[out_start:]]))
            runs.append((start, out_start, length))
        yield from sorted(runs, key=lambda run: -run[2])[:_PLACES_PER_OFFSET]


def _ends(text: str) -> str:
    return "".join("a" if edge.isalnum() else " " if edge.isspace() else "." for edge in (text[0], text[-1]))


def _span_features(task: Task, span: Span, fits: tuple[bool, ...]) -> Features:
    text, (start, end) = task.line.text, span
    fit = "".join(f"{fit:d}" for fit in fits)
    content = content_of(text[start:end])
    enclosed = span in task.line.enclosures
    unbalanced = any(bracket_excess(text[start:end]))
    unbalanced |= text.count('"', start, end) % 2 == 1
    return (
        f"span fits {fit} {min(end - start, 4)}",
        f"span fits {fit} {content}",
        f"@span {'whole' if fits[0] and fits[1] else 'prefix' if fits[0] else 'inner'} {min(end - start, 2)}",
        f"span between {character_kind(text[start - 1 : start])} {character_kind(text[end : end + 1])}",
        f"span enclosed {enclosed:d} unbalanced {unbalanced:d}",
        f"span said {task.line.mentions(text[start:end]):d} {content}",
    )


def _conversions(task: Task, source: Span, target: Span) -> Iterator[Origin]:
    asked = [edit for edit in task.hints.edits[:6] if not isinstance(edit, Rewrite | Within)]
    for arc in [*_recognised(task), *_converted(task, _tried(task, asked, [source], target))]:
        assert arc.span is not None
        if (
            source[0] <= arc.span[0]
            and arc.span[1] <= source[1]
            and target[0] <= arc.out_start
            and arc.out_end <= target[1]
        ):
            yield Origin(arc.out_start - target[0], arc.out_end - target[0], *arc[2:])


@lru_cache(maxsize=4)
def _recognised(task: Task) -> list[Origin]:
    """The conversions that fit the example, and the instruction's own edits on the spans that it names."""
    line = task.line
    named = [span for pattern in task.hints.targets[:3] for span in line.spans(pattern.source)[:3]]
    edits = [
        e
        for e in task.hints.edits[:6]
        if not isinstance(e, Rewrite | Within) or e.run(line.text) != task.after
    ]
    hinted = _tried(task, edits, [*named, *line.enclosures[:3]], (0, len(task.after)))
    return list(_converted(task, [*task.conversions, *separator_edges(line.text, task.after), *hinted]))


def _converted(task: Task, edges: Iterable[Edge]) -> Iterator[Origin]:
    line, cuts_out, hinted = task.line, boundaries(task.after), _traits(task.hints.edits)
    said = {*AMOUNT.findall(task.instruction), *map(str, task.hints.numbers)}
    for edge in edges:
        if edge.start == edge.end or edge.out_start == edge.out_end:
            continue
        span = (edge.start, edge.end)
        fits = (
            *(cut in line.boundaries for cut in span),
            edge.out_start in cuts_out,
            edge.out_end in cuts_out,
        )
        text, made = line.text[edge.start : edge.end], task.after[edge.out_start : edge.out_end]
        traits = traits_of(edge.edit)
        kind = traits[0].partition(":")[0] if traits else ""
        asked = (
            "same" if edge.edit in task.hints.edits else kind in hinted and min(len(set(traits) - hinted), 3)
        )
        amounts = _amounts(edge.edit)
        features = (
            *_span_features(task, span, fits)[:1],
            *(f"@convert {trait}" for trait in traits),
            f"convert {kind} cost {round(edge.cost * 2)}",
            f"convert {kind} copy {text == made:d} {content_of(text)}",
            f"convert {kind} length {min(len(made), 4)} in line {made in line.text:d}",
            f"convert whole {len(text) == len(line.text):d} {len(made) == len(task.after):d}",
            f"convert asked {asked}",
            f"convert amounts {min(len(amounts & said), 2)} of {min(len(amounts), 2)} said {bool(said):d}",
        )
        size = 1.5 + edge.cost
        cost = cost_of(task.score(features, size)) + _OWN_SHARE * edge.cost
        yield Origin(edge.out_start, edge.out_end, span, edge.edit, edge.reads, features, size, cost)


def _tried(task: Task, edits: Sequence[Edit], spans: Sequence[Span], target: Span) -> Iterator[Edge]:
    """Edits that make part of the output. What a plain copy or constant explains as well is left out."""
    line = task.line
    for edit in edits:
        structural = isinstance(edit, Rewrite | Within)
        for start, end in dict.fromkeys(spans):
            text = line.text[start:end]
            made = edit.run(text)
            plain = structural and made and (text in made or made in text or made in task.hints.literals)
            if made and made != text and not plain and (at := task.after.find(made, *target)) >= 0:
                yield Edge(start, end, at, at + len(made), edit)


@lru_cache(maxsize=2048)
def traits_of(root: Node) -> Features:
    return tuple(dict.fromkeys(trait for node in root.walk() for trait in node.traits()))


@lru_cache(maxsize=8)
def _traits(edits: tuple[Edit, ...]) -> frozenset[str]:
    return frozenset(trait for edit in edits for trait in traits_of(edit))


@lru_cache(maxsize=2048)
def _amounts(edit: Edit) -> frozenset[str]:
    return facts_of(edit).amounts


def _constants(task: Task, source: Span, target: Span, others: list[Origin]) -> Iterator[Origin]:
    """One arc for each atom, cut where other arcs meet it. Longer constants are paths of these."""
    before, after = task.line.text[source[0] : source[1]], task.after[target[0] : target[1]]
    known = {before[start:end].lower() for start, end in atoms(before)}
    nodes = {offset for origin in others for offset in (origin.out_start, origin.out_end)}
    for start, end in atoms(after):
        text = after[start:end]
        content = content_of(text)
        found = "copy" if text in before and text.lower() in known else text.lower() in known
        covered = any(other.out_start <= start and end <= other.out_end for other in others)
        elsewhere = text.isalnum() and text in task.line.text
        features: Features = (
            f"constant {content} {found} {covered:d}",
            f"constant {content} said {task.line.mentions(text):d} elsewhere {elsewhere:d}",
            f"@constant {content if text.isalnum() else 'mark'}",
            f"constant {character_kind(text[0])} {min(len(text), 4)} {covered:d}",
        )
        size = 0.4 if not text.isalnum() else 3.0 if covered else 1.0
        cost = cost_of(task.score(features, size))
        cuts = [start, *(cut for cut in range(start + 1, end) if cut in nodes), end]
        if len(cuts) > 2:
            yield Origin(start, end, None, None, None, features, size, cost)
            features, size = (f"constant part {content}",), size + 0.5
            cost = cost_of(task.score(features, size))
        for first in range(len(cuts) - 1):
            for last in {first + 1, len(cuts) - 1} if first else range(1, max(len(cuts) - 1, 2)):
                yield Origin(cuts[first], cuts[last], None, None, None, features, size, cost)
