"""Examples of several lines, read as what happens to each line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import Indel

from likewise.language.english import quote
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.synthesis.problem import Example
from likewise.synthesis.task import BREAK

Pair = tuple[str, str | None]
"""A line and what becomes of it: None if it goes, several lines if it splits."""
_MOST_CHANGED = 12


def line_pairs(examples: Sequence[Example]) -> list[Pair]:
    """Empty if the lines are not independent: they move, or equal lines fare differently."""
    pairs: dict[str, str | None] = {}
    for example in examples:
        aligned = _aligned(example)
        if not aligned or any(pairs.setdefault(before, after) != after for before, after in aligned):
            return []
    return list(pairs.items())


def _aligned(example: Example) -> list[Pair]:
    before, after = example
    if not before or (len(before) > 1 and before != after and sorted(before) == sorted(after)):
        return []
    if len(before) == len(after):
        return list(zip(before, after, strict=True))
    pairs: list[Pair] = []
    old = new = 0
    for block in Indel.opcodes(before, after).as_matching_blocks():
        gone, come = before[old : block.a], after[new : block.b]
        if len(gone) > _MOST_CHANGED and come:
            return []
        if gone:
            pairs += _share_out(gone, come)
        elif come and pairs and pairs[-1][1] is not None:
            pairs[-1] = pairs[-1][0], "\n".join([pairs[-1][1], *come])
        elif come:
            return []
        old, new = block.a + block.size, block.b + block.size
        pairs += [(line, line) for line in before[block.a : old]]
    return [] if _joins_lines(pairs) else pairs


def _joins_lines(pairs: Sequence[Pair]) -> bool:
    """Whether the text of a line that seems to go turns up in a neighbour."""
    return any(
        fate is None and gone.strip() and gone.strip() in (after or "") and gone.strip() not in before
        for first, second in pairwise(pairs)
        for (gone, fate), (before, after) in ((first, second), (second, first))
    )


def _share_out(gone: Sequence[str], come: Sequence[str]) -> list[Pair]:
    """Gives each new line to the old line most like it, keeping their order."""
    shares: list[list[str]] = [[] for _ in gone]
    floor = 0
    for line in come:
        floor = max(range(floor, len(gone)), key=lambda index: Indel.normalized_similarity(gone[index], line))
        shares[floor].append(line)
    return [(line, "\n".join(share) if share else None) for line, share in zip(gone, shares, strict=True)]


def with_breaks(program: Program) -> Program:
    """The program with real line breaks in place of the marks that stood for them during search."""

    def labelled(node: object) -> object:
        if isinstance(node, Rewrite):
            return replace(node, label=node.label.replace('"\n"', quote("\n")).replace("\n", r"\n"))
        return node

    return program.mapped(lambda v: v.replace(BREAK, "\n") if isinstance(v, str) else labelled(v))
