"""A call that spans lines is the same call: a rule that skips it gives way to one that treats it alike."""

import re
from collections.abc import Sequence

from likewise.language.lexer import SYNTAXES, SyntaxName
from likewise.language.program import Program
from likewise.ranking.reranker import Standing, promoted

_RIVALS = 16
_MOST_LINES = 12
_BREAK = re.compile(r"(?<=[(\[])\s*\n\s*|,?\s*\n\s*(?=[)\]])|(\s*\n\s*)")
_LAYOUT = re.compile(r",(?=\s*[)\]])|\s")


def across_lines(ranked: list[Standing], lines: Sequence[str], syntax: SyntaxName) -> list[Standing]:
    """Puts first the group that does to the text what the leader would if each bracket stood on one line."""
    leader = ranked[0].program
    joined = _joined(lines, syntax) if leader.movable else lines
    if len(joined) == len(lines) or (wanted := _made(leader, joined)) == _made(leader, lines):
        return ranked
    for rank, standing in enumerate(ranked[1:_RIVALS], 1):
        program = standing.program
        if program.movable and not program.linewise and _made(program, lines) == wanted:
            return promoted(ranked, rank)
    return ranked


def _made(program: Program, lines: Sequence[str]) -> str:
    return _LAYOUT.sub("", "\n".join(program.output(lines)))


def _joined(lines: Sequence[str], syntax: SyntaxName) -> list[str]:
    """Short stretches in round or square brackets, unless they hold a comment, a long string or a block."""
    text = "\n".join(lines)
    regions = SYNTAXES[syntax].regions(text)
    fixed = [
        r.start
        for r in regions
        if r.kind == "comment" or (text[r.start] not in "([" and "\n" in text[r.start : r.end])
    ]
    parts, at = [], 0
    for start, end, _ in sorted(regions):
        is_short = start >= at and text[start] in "([" and 0 < text.count("\n", start, end) < _MOST_LINES
        if is_short and not any(start < offset < end for offset in fixed):
            parts += [text[at:start], _BREAK.sub(lambda found: " " * bool(found[1]), text[start:end])]
            at = end
    return "".join([*parts, text[at:]]).split("\n")
