"""What happens to a span: text put around it or in its place, or a conversion."""

from typing import NamedTuple

from likewise.language.node import Edit
from likewise.language.rewrite import Capture, Piece
from training.generator.conversions import conversion
from training.generator.drawing import Draw, Reading, combine
from training.generator.wording import PAIRS


class Change(NamedTuple):
    before: str = ""
    edit: Edit | None = None
    after: str = ""
    keeps: bool = True

    def pieces(self, group: int) -> tuple[Piece, ...]:
        pieces = (self.before, Capture(group, self.edit) if self.keeps else "", self.after)
        return tuple(piece for piece in pieces if piece != "")


_PREFIXES = ("#", "*", "@", "+", "> ", "- ", "old_", "ref:", "TODO ", "~", "=> ", "my")
_SUFFIXES = (";", ",", "!", "*", "?", ":", ".", "_v2", " (new)", " ok", "/", " <--")
_STAND_INS = ("X", "***", "N/A", "hidden", "[redacted]", "?", "TBD", "0", "none", "thing")
_MARKS = (" ", "\t", ",", ";", ":", "-", "_", "/", "|", ".", ", ", " - ")


def change(draw: Draw, kind: str, it: str) -> tuple[str, Reading[Change]]:
    """The task's first tag, and a change that suits a kind of span, in words that call the span `it`."""
    if draw.conversion:
        tag, edit = conversion(draw, kind, it)
        return tag, combine(lambda meant: Change(edit=meant), edit.words, edit)
    if kind != "line" and draw.chance(0.7 if kind in ("mark", "literal") else 0.25):
        text = draw.pick(_MARKS if kind == "mark" else _STAND_INS)
        phrasings = (
            "replace {it} with {text}|replace {it} by {text}|change {it} to {text}|turn {it} into {text}"
            "|substitute {text} for {it}|use {text} instead of {it}"
            " ~ {it} -> {text}|{it} to {text}|replace {it}"
        )
        return "replace", Reading(
            Change(text, keeps=False), draw.say(phrasings, it=it, text=draw.quote(text)), (), ()
        )
    return "insert", affix(draw, it, wraps=kind != "mark")


def affix(draw: Draw, it: str, *, wraps: bool = True) -> Reading[Change]:
    if wraps and draw.chance(0.35):
        pair = draw.pick(PAIRS)
        phrasings = "{wrap} {it} in {pair}|surround {it} with {pair}|put {pair} around {it}"
        phrasings += " ~ {it} in {pair}|wrap {it}"
        phrasings += "|quote {it}" * 2 * (pair[0] in "\"'")
        return Reading(
            Change(pair[0], None, pair[1]), draw.say(phrasings, it=it, pair=draw.say(PAIRS[pair])), (), ()
        )
    if draw.chance(0.5):
        meant = Change(before=draw.pick(_PREFIXES))
        phrasings = (
            "{add} {text} before {it}|prefix {it} with {text}|prepend {text} to {it}"
            "|{add} {text} in front of {it}|{add} {text} at the {start} of {it}"
            " ~ {text} before {it}|prefix {it}"
        )
    else:
        meant = Change(after=draw.pick(_SUFFIXES))
        phrasings = (
            "{add} {text} after {it}|append {text} to {it}|follow {it} with {text}"
            "|{add} {text} at the end of {it} ~ {text} after {it}|suffix {it}|append {text} to {it}"
        )
    return Reading(meant, draw.say(phrasings, it=it, text=draw.quote(meant.before + meant.after)), (), ())
