"""Changes to which cells a row has: some go, move, merge, split or are added, or all are written anew."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from rapidfuzz.distance import Postfix, Prefix

from likewise.language.cells import LAST, Cell, Delimit, Derive, in_column, joining, merging
from likewise.language.conditions import Not
from likewise.language.edits import chain
from likewise.language.english import quote
from likewise.language.framing import Requote
from likewise.language.layouts import values_of
from likewise.language.node import Edit, Step
from likewise.language.ordering import Move, Select, Swap
from likewise.language.patterns import Pattern, escape, literal
from likewise.language.places import At
from likewise.language.records import MARKDOWN, is_quoted
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.units import Within, cells_of, fields
from likewise.synthesis.lists.composing import likeliest_sources
from likewise.synthesis.lists.readings import embeddings
from likewise.synthesis.tables.sheets import Option, Sheet
from likewise.synthesis.tables.values import Change, cell_edits, sources, written

_MOST_MOVED = 30
_ESCAPES = {
    "'": Rewrite(literal("'"), ("''",), label="double its single quotes"),
    '"': Rewrite(Pattern(r'["\\]'), ("\\", Capture(0)), label="escape its quotes"),
}


def rearrangements(sheet: Sheet, old: Sequence[str], new: Sequence[str]) -> Iterator[Option]:
    """For a row whose cells after are all among those before."""
    for step, places, name in _orders(list(old), list(new)):
        asked = not set(places).isdisjoint(sheet.problem.hints.places + sheet.problem.hints.numbers)
        cost = 0.3 * (not asked) + 0.3 * (-1 in places) + 0.2 * (name == "select")
        yield Option(
            Within(fields(sheet.delimiter), (step,)), cost, (f"@table {name}", f"table asked {asked:d}")
        )


def _orders(old: list[str], new: list[str]) -> Iterator[tuple[Step, tuple[int, ...], str]]:
    width = len(old)
    for kept in embeddings(new, old) if 0 < len(new) < width else ():
        gone = tuple(index + 1 for index in range(width) if not kept[index])
        for places in (gone, (-1,)) if gone == (width,) else (gone,):
            yield Keep(Not(At(places))), places, "delete"
    moved = [index + 1 for index in range(width) if len(new) == width and old[index] != new[index]]
    if len(moved) == 2:
        yield Swap(*moved), tuple(moved), "swap"
    elif moved and width <= _MOST_MOVED:
        for source, goal in permutations(range(width), 2):
            rest = old[:source] + old[source + 1 :]
            if [*rest[:goal], old[source], *rest[goal:]] == new:
                yield Move(At((source + 1,)), goal + 1), (source + 1, goal + 1), "move"
    if new and len(new) <= width and len(moved) != 2 and old != new:
        places = tuple(old.index(value) + 1 for value in new)
        yield Select(places), places, "select"


def reshapings(sheet: Sheet, changes: Sequence[Change]) -> Iterator[tuple[Option, Edit | None]]:
    """Each comes with what it does to a header, where that is not the same."""
    old, new = changes[0]
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    gone, come = range(start, len(old) - end), range(start, len(new) - end)
    alike = [
        (before, after) for before, after in changes if (len(before), len(after)) == (len(old), len(new))
    ]
    if not gone and 0 < len(come) <= 3:
        yield from _additions(sheet, alike, come, at_end=not end)
    elif len(gone) == 1 and len(come) > 1:
        pairs = [(before[start], "\t".join(after[index] for index in come)) for before, after in alike]
        header = chain(*[Derive(sheet.delimiter, "", at=At((start + 1,)))] * (len(come) - 1))
        for edit, cost, features in sheet.edits(pairs, sheet.column(start)):
            split = in_column(sheet.delimiter, At((start + 1,)), written(sheet, edit, splits=True))
            yield Option(split, cost + 0.3, (*features, "@table split")), header
    elif len(gone) == 1 == len(come):
        for edit, cost, features in sources(sheet, [(b, a[start]) for b, a in alike], skipped=start)[:4]:
            derive = Derive(sheet.delimiter, edit, "over", At((start + 1,)))
            yield Option(derive, cost + 0.5 * bool(old[start]), (*features, "@table overwrite")), None
    elif (
        len(come) == 1
        and (start or end)
        and sum(old[index] in new[start] for index in gone if old[index]) > 1
    ):
        yield from _merges(sheet, alike, gone)
    elif len(come) <= len(gone) and set(old) & set(new) - {""} and set(new) - set(old):
        yield from _edited_and_rearranged(sheet, alike)


def _additions(
    sheet: Sheet, changes: Sequence[Change], come: range, at_end: bool
) -> Iterator[tuple[Option, Edit | None]]:
    """A header gets an empty name, unless the column is the last, where its lack moves nothing."""
    cells = cells_of(sheet.pairs[0][1] or "", sheet.delimiter)

    def added(index: int, value: Edit | str, quoted: bool = False) -> Derive:
        if at_end or not index:
            return Derive(
                sheet.delimiter, value, "after" if at_end else "before", LAST if at_end else At((1,)), quoted
            )
        return Derive(sheet.delimiter, value, at=At((index,)), quoted=quoted)

    choices: list[list[tuple[Edit | str, float, tuple[str, ...]]]] = []
    for index in come:
        value = changes[0][1][index]
        constant = (value, 2.0 * any(map(str.isdigit, value)) + 0.5 * bool(value), ("@table constant",))
        found = sources(sheet, [(before, after[index]) for before, after in changes])
        choices.append([*found[: 8 if len(come) == 1 else 2], constant])
    for options in product(*choices):
        edits: list[Edit] = []
        for index, (source, _, _) in zip(come, options, strict=True):
            quoted = is_quoted(cells[index].strip()) and sheet.delimiter not in changes[0][1][index]
            edits.append(added(index, _shifted(source, come.start, index - come.start), quoted))
        header = None if at_end and sheet.delimiter != MARKDOWN else chain(*(added(i, "") for i in come))
        features = ("@table add", *(name for _, _, names in options for name in names))
        yield Option(chain(*edits), sum(cost for _, cost, _ in options), features), header


def _shifted(source: Edit | str, start: int, by: int) -> Edit | str:
    """The same cells, once `by` new ones stand at index `start`."""

    def moved(node: object) -> object:
        if isinstance(node, Cell) and isinstance(node.which, At):
            places = tuple(place + by * (place > start) for place in node.which.places)
            return Cell(node.delimiter, At(places), node.edit)
        return node

    return source if isinstance(source, str) else Each(source).mapped(moved).edit


def _merges(sheet: Sheet, changes: Sequence[Change], gone: range) -> Iterator[tuple[Option, Edit]]:
    pairs = [("\t".join(old[index] for index in gone), new[gone.start]) for old, new in changes]
    places = tuple(index + 1 for index in gone)
    first, second = pairs[0][0].split("\t")[:2]
    joiner = pairs[0][1].removeprefix(first).partition(second or "\t")[0]

    header = merging(sheet.delimiter, At(places), joining(" "))
    joined = Option(joining(joiner), 0.2, ("table merge filled",))
    for edit, cost, features in (joined, *sheet.edits(pairs, sheet.column(*gone))[:8]):
        yield (
            Option(merging(sheet.delimiter, At(places), edit), cost + 0.3, (*features, "@table merge")),
            header,
        )


def _edited_and_rearranged(sheet: Sheet, changes: Sequence[Change]) -> Iterator[tuple[Option, Edit]]:
    origins = likeliest_sources(*changes[0])
    if origins is None or origins == list(range(len(sheet.old))):
        return
    halfway = [
        (old, [new[origins.index(index)] if index in origins else value for index, value in enumerate(old)])
        for old, new in changes
    ]
    numbers = [str(index) for index in range(len(sheet.old))]
    for last in list(rearrangements(sheet, numbers, [numbers[origin] for origin in origins]))[:1]:
        for first in sorted(cell_edits(sheet, halfway), key=lambda option: option.cost)[:8]:
            features = (*first.features, *last.features)
            yield Option(chain(first.edit, last.edit), first.cost + last.cost + 0.5, features), last.edit


def redelimited(sheet: Sheet) -> Iterator[tuple[Option, Edit]]:
    """The same cells, perhaps edited, between other delimiters or in other quotes."""
    before, after = sheet.pairs[0][0], sheet.pairs[0][1] or ""
    marks = (
        [MARKDOWN]
        if after.lstrip().startswith("|")
        else [m for m in ("\t", " | ", "|", ";", ",") if m in after]
    )
    for mark in marks:
        new = values_of(after, mark)
        if len(new) != len(sheet.old):
            continue
        edits: list[Edit] = [Delimit(sheet.delimiter, mark, tidies=True)]
        if mark != sheet.delimiter:
            edits.append(Delimit(sheet.delimiter, mark))
        if after.count('"') >= 2 * len(new) > before.count('"'):
            edits = [chain(edits[0], in_column(mark, None, Requote(always=True)))]
        for rank, edit in enumerate(edits):
            if new == sheet.old:
                yield Option(edit, 0.3 * rank, ("@table delimiter",)), edit
            elif mark != sheet.delimiter and not rank and set(new) & set(sheet.old):
                for first in sorted(cell_edits(sheet, [(sheet.old, new)]), key=lambda option: option.cost)[
                    :8
                ]:
                    yield (
                        Option(
                            chain(first.edit, edit), first.cost + 0.5, (*first.features, "@table delimiter")
                        ),
                        edit,
                    )


def templates(sheet: Sheet) -> Iterator[Option]:
    """A text with the cells' values in it, as in a sentence, a line of JSON or a statement of SQL."""
    places = {value: index + 1 for index, value in reversed(list(enumerate(sheet.old))) if value}
    values = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    parts = re.split(rf"(?<![^\W_])({values})(?![^\W_])", sheet.pairs[0][1] or "")
    if not places or len(parts) < (3 if len(parts[0] + parts[-1]) == 0 else 5):
        return
    row = Pattern(
        r"^\s*\|.*" if sheet.delimiter == MARKDOWN else f"^.*{escape(sheet.delimiter)}.*", "the row"
    )
    for escapes in ({}, _ESCAPES) if any(part[-1:] in _ESCAPES for part in parts[:-1:2]) else ({},):
        pieces: list[Piece] = []
        for index, part in enumerate(parts):
            if index % 2:
                cell = Cell(sheet.delimiter, At((places[part],)), escapes.get(parts[index - 1][-1:]))
                pieces.append(Capture(0, cell))
            elif part:
                pieces.append(part)
        names = (quote(piece) if isinstance(piece, str) else piece.english() for piece in pieces)
        label = "write " + ", ".join(name.replace("itself (keep only ", "(") for name in names)
        digits = sum(any(map(str.isdigit, part)) for part in parts[::2])
        features = ("@table template", f"table escapes {bool(escapes):d}")
        yield Option(
            Rewrite(row, tuple(pieces), label=label), 0.8 + 2 * digits - 0.3 * bool(escapes), features
        )
