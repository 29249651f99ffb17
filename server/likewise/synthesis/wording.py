"""The English of a local edit, from the labels of its parts."""

from collections.abc import Sequence

from likewise.language.english import quote, series
from likewise.language.rewrite import Capture, Piece

_TOGETHER = {
    ("at the start of the line", "at the end of the line"): "as the whole line",
    ("after the indentation", "at the end of the line"): "as the whole line after its indentation",
    ("at the start of a word", "at the end of a word"): "as a whole word",
}


def describe(parts: Sequence[str], left: str, right: str, scope: str, pieces: Sequence[Piece]) -> str:
    """`parts` name the pattern's segments. A capture of group 0 stands for all of them."""
    sides = [_TOGETHER[left, right]] if (left, right) in _TOGETHER else dict.fromkeys([left, right])
    where = "".join(f", {label}" for label in [*sides, scope] if label)
    found = " then ".join(parts) + where
    pause = "," * bool(where)
    match pieces:
        case []:
            return f"delete {found}"
        case [str(text)] if not parts:
            return f"insert {quote(text)}{where.removeprefix(',')}"
        case [Capture(0, edit)] if edit:
            return f"take {found}{pause} and {edit.english()}"
        case [str(text), Capture(0, None)]:
            return f"put {quote(text)} before {found}"
        case [Capture(0, None), str(text)]:
            return f"put {quote(text)} after {found}"
        case [str(opening), Capture(0, None), str(closing)]:
            return f"put {quote(opening)} before and {quote(closing)} after {found}"
    return f"replace {found}{pause} with {listed(pieces)}"


def listed(pieces: Sequence[Piece]) -> str:
    return series(
        [quote(piece) if isinstance(piece, str) else piece.english() for piece in pieces] or ["nothing"]
    )
