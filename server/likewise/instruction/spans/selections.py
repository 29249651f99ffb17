"""Spans of a line that an instruction points at, and the edits that change, delete or extract them."""

from dataclasses import replace
from typing import NamedTuple

from likewise.instruction.grammar.meanings import Readings
from likewise.language.cells import Cell, Value, in_column
from likewise.language.conditions import Matches, negate
from likewise.language.conversions.case import Case
from likewise.language.edits import Branch
from likewise.language.headers import Column
from likewise.language.node import Condition, Edit
from likewise.language.ordering import Select
from likewise.language.parts import Collect, Holds
from likewise.language.patterns import Pattern, enclosed
from likewise.language.places import At
from likewise.language.records import MARKDOWN, field_for
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.units import Within, fields

ITSELF = Capture(0)
TRIM = Rewrite(Pattern(r"^\s+|\s+$"), (), label="trim it")


class Level(NamedTuple):
    """The matches of `source` that `which` picks. No pattern here has a capture group.

    `before` and `closing` are consumed on either side, and `after` is an assertion. `single` says that a
    text holds one at most. If they are members of a list, `units` are all its members and `picks` picks them.
    The cells of a table have its `dialect`. `kind` names the kind of token, or is "literal" or "run".
    """

    source: str
    label: str
    before: str = ""
    after: str = ""
    closing: str = ""
    which: Condition | None = None
    single: bool = False
    spaced: bool = False
    joiner: str = " "
    units: Pattern | None = None
    picks: Condition | None = None
    is_field: bool = False
    dialect: str = ""
    kind: str = ""

    @property
    def cell(self) -> Cell | None:
        """What takes its value out of a row, if it is one column of a table."""
        which = self.which or self.picks
        is_one = isinstance(which, Column) or (isinstance(which, At) and len(which.places) == 1)
        return Cell(self.dialect, which) if self.dialect and which and is_one else None

    @property
    def bare(self) -> bool:
        return not (self.before or self.closing or self.which)

    @property
    def whole_source(self) -> str:
        """One pattern for the span with all that surrounds it."""
        if not (self.before or self.after or self.closing):
            return self.source
        return self.before + enclosed(self.source) + self.after + self.closing

    def grouped(self) -> tuple[Pattern, int]:
        """The pattern, with groups where something around the span is consumed, and the span's group."""
        if not (self.before or self.closing):
            return Pattern(self.whole_source, self.label), 0
        before = f"({self.before})" if self.before else ""
        closing = f"({self.closing})" if self.closing else ""
        return Pattern(f"{before}({self.source}){self.after}{closing}", self.label), 1 + bool(before)


class Selection(NamedTuple):
    """Each level is sought inside the one before it, in the lines that `lines` picks. No level: the line.

    `headed` says that a header named it, and `whole` that occurrences are counted through the text.
    """

    levels: tuple[Level, ...] = ()
    lines: Condition | None = None
    headed: bool = False
    whole: bool = False

    @property
    def spells(self) -> bool:
        """Whether it picks characters by their place in each of several spans, so that they stay together."""
        *outer, level = self.levels
        return not level.joiner and level.picks is not None and not all(other.single for other in outer)

    @property
    def label(self) -> str:
        return " in ".join(level.label for level in reversed(self.levels)) or "the line"


def rewritten(selection: Selection, pieces: tuple[Piece, ...], label: str) -> Edit:
    """Puts `pieces` in place of each span. Among them, group 0 is the span. `label` has `{}` for the span."""
    *outer, level = selection.levels or (Level("^.*$", "the line"),)
    edit = _rewrite(level, pieces, _filled(label, level.label))
    for container in reversed(outer):
        edit = _rewrite(container, (Capture(0, edit),), f"in {container.label}, {edit.english()}")
    return edit


def edited(selection: Selection, edit: Edit) -> Edit:
    if not selection.levels:
        return edit
    return rewritten(selection, (Capture(0, edit),), f"take {{}} and {edit.english()}")


def deleted(selection: Selection, space_before: bool = False, space_after: bool = False) -> Readings[Edit]:
    """Deletions that differ in whether a delimiter or a space goes with the span."""
    *outer, level = selection.levels
    container = Selection(tuple(outer))
    if level.is_field and level.units and level.picks:
        return [(0.0, edited(container, Within(level.units, (Keep(negate(level.picks)),))))]
    if space_before or space_after:
        source = (
            r"\s*" * space_before
            + enclosed(level.whole_source if level.closing else level.source + level.after)
            + r"\s*" * space_after
        )
        which = Holds(TRIM, level.which) if level.which and level.which.local else level.which
        widened = level._replace(
            source=source, after="", closing="", which=which, before="" if level.closing else level.before
        )
        return [
            (
                0.0 + bool(level.closing),
                edited(container, _rewrite(widened, (), f"delete {level.label}, with the space beside it")),
            )
        ]
    readings: Readings[Edit] = [(0.7 * level.spaced, rewritten(selection, (), "delete {}"))]
    if level.closing or level.source.startswith((".*", "^")):
        return readings
    span = enclosed(level.source)
    which = Holds(TRIM, level.which) if level.which and level.which.local else level.which
    if level.which is None or level.which.local or level.units:
        forms = ((0.0, f" {span}{level.after}|{span}{level.after} ?"), (0.9, rf"{span}{level.after}\s*"))
        for cost, source in (*forms, (1.0, rf"\s*{span}{level.after}")):
            spaced = level._replace(source=source, after="", which=which)
            counted = level.which or level.before.endswith((r"\s*", r"\s+", "}"))
            if counted and level.spaced and level.units and level.picks and not cost and level.kind == "word":
                edit: Edit = Within(level.units, (Keep(negate(level.picks)),))
            else:
                edit = _rewrite(spaced, (), f"delete {level.label}, with the space beside it")
            readings.append((cost + 0.8 * (not level.spaced), edited(container, edit)))
    return readings


def valued(selection: Selection) -> Edit:
    """As `collected`, but a cell comes without its quotes and padding."""
    return (selection.levels[0].cell if len(selection.levels) == 1 else None) or collected(selection)


def collected(selection: Selection, joiner: str | None = None, edit: Edit | None = None) -> Edit:
    """Keeps only the spans. A line with none does not fit."""
    for level in reversed(selection.levels):
        if (cell := level.cell) and (edit or level.dialect == MARKDOWN):
            edit = replace(cell, edit=edit)
            continue
        if cell and level.units:
            level = level._replace(source=level.units.source, before="", which=cell.which)
        own = level is selection.levels[-1] and selection.spells
        edit = Collect(*level.grouped(), level.which, edit, level.joiner if own or joiner is None else joiner)
    return edit or TRIM


def extracted(selection: Selection, joiner: str | None = None) -> Edit:
    """Like `collected`, as a plain replacement where one can say it."""
    level = selection.levels[0]
    if len(selection.levels) == 1 and level.units and level.dialect and joiner in (None, level.joiner):
        if level.single and isinstance(level.picks, At):
            return Within(level.units, (Select(level.picks.places),))
        if level.dialect == MARKDOWN and level.picks:
            return Within(level.units, (Keep(level.picks),))
    if len(selection.levels) > 1 or not level.single or level.which:
        return collected(selection, joiner)
    skip = "" if (level.before or level.source).startswith("^") else "^.*?"
    source = f"{skip}{level.before}({level.source}){level.after}{level.closing}.*"
    return Rewrite(Pattern(source), (Capture(1, label=level.label),), label=f"keep only {level.label}")


def present(selection: Selection) -> Condition:
    """Whether a text holds one of the spans."""
    level = selection.levels[0]
    if len(selection.levels) == 1 and level.which is None:
        return Matches(Pattern(level.whole_source), f"contains {indefinite(level.label)}")
    return Holds(collected(selection), label=selection.label)


def indefinite(label: str) -> str:
    """ "A word" for "each word"."""
    noun = label.removeprefix("each ")
    return (
        noun
        if noun == label or noun.startswith("one of")
        else f"{'an' if noun[0] in 'aeioAEIO' else 'a'} {noun}"
    )


def _rewrite(level: Level, pieces: tuple[Piece, ...], label: str) -> Edit:
    if level.dialect:
        return _in_cells(level, pieces, label)
    pattern, group = level.grouped()
    if group == 0:
        return Rewrite(pattern, pieces, level.which, label)
    which = level.which
    if which and which.local:
        inner = Rewrite(Pattern("^.*$"), pieces, label=label)
        pieces, which = (Capture(0, Branch(which, inner)),), None
    moved = (piece if isinstance(piece, str) else Capture(group, piece.edit) for piece in pieces)
    before = (Capture(1),) if level.before else ()
    closing = (Capture(group + 1),) if level.closing else ()
    return Rewrite(pattern, (*before, *moved, *closing), which, label)


def _in_cells(level: Level, pieces: tuple[Piece, ...], label: str) -> Edit:
    """Edits the cells' values. An edit that can't need quotes is left bare, so that it stays a regex."""
    dialect, which = level.dialect, level.which or level.picks
    match pieces:
        case (Capture(0, Edit() as edit),):
            is_bare = edit in (Case("upper"), Case("lower"))
        case _:
            edit = Rewrite(Pattern("^.*$", "it"), pieces)
            text = "".join(piece if isinstance(piece, str) else '"' for piece in pieces)
            is_bare = len(dialect) == 1 and field_for(text, dialect) == text and '"' not in text
    if is_bare or _edits_frame(edit):
        if pieces == (Capture(0, edit),):
            return in_column(dialect, which, edit)
        return Rewrite(fields(dialect), pieces, which, label)
    return in_column(dialect, which, Value(edit, dialect))


def _edits_frame(edit: Edit) -> bool:
    """Whether it is about a field's quotes or padding, and not about its value."""
    value = "a, b."
    plain, quoted, padded = Each(edit).results([value, f'"{value}"', f" {value} "])
    return plain == f'"{value}"' or (
        plain == value and (quoted == value or padded in (value, f" {value}", f"{value} "))
    )


def _filled(label: str, span: str) -> str:
    """Fills the first `{}` that no quotation holds."""
    start = 0
    while (start := label.find("{}", start)) >= 0:
        if label[:start].replace("\\\\", "").replace('\\"', "").count('"') % 2 == 0:
            return label[:start] + span + label[start + 2 :]
        start += 2
    return label
