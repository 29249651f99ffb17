"""Where the value of a changed or a new cell comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from rapidfuzz.distance import LCSseq

from likewise.language.cells import Cell, Value, in_column
from likewise.language.conditions import BLANK, Not
from likewise.language.conversions.numbers import Number
from likewise.language.conversions.numerals import Notation, is_amount, point_in, read_numeral
from likewise.language.conversions.totals import PAIR_COSTS, Operation
from likewise.language.edits import Branch, chain
from likewise.language.formulas import Formula
from likewise.language.node import Condition, Edit
from likewise.language.places import At
from likewise.language.registry import conversion_edges
from likewise.synthesis.tables.sheets import Option, Sheet

Change = tuple[list[str], list[str]]
"""A row's values before and after."""
_MOST_OPERANDS = 6
_MOST_APART = 3
_FILLING = 1.0
"""An empty cell may as well be filled from the row above, or from another column."""
_UNORDERED: tuple[Operation, ...] = ("sum", "product", "mean")
_ORDERED: tuple[Operation, ...] = ("difference", "quotient", "percentage")


def cell_edits(sheet: Sheet, changes: Sequence[Change]) -> Iterator[Option]:
    """Edits of a row that keep its cells in place: one edit for all that changed, or one for each."""
    width = min(len(old) for old, _ in changes)
    changed = [index for index in range(width) if any(old[index] != new[index] for old, new in changes)]
    if not changed:
        return
    places = At(tuple(index + 1 for index in changed))
    count = "one cell" if len(changed) == 1 else "cells alike"
    for rank, option in enumerate(_value_edits(sheet, changes, changed)):
        yield _placed(sheet, places, option, 0, f"@table {count}")
        if rank < 5:
            yield _placed(sheet, None, option, 1.0 / len(changed), "@table every cell")
        if rank < 3 and changed == [width - 1] and any(len(row) != width for row in sheet.rows):
            yield _placed(sheet, At((-1,)), option, 0.3, "@table last cell")
    if 1 < len(changed) <= _MOST_APART:
        choices = [
            [_placed(sheet, At((index + 1,)), o, 0) for o in _value_edits(sheet, changes, [index])[:3]]
            for index in changed
        ]
        for options in sorted(product(*choices), key=lambda options: sum(o.cost for o in options))[:6]:
            features = ("@table cells apart", *(name for option in options for name in option.features))
            yield Option(chain(*(o.edit for o in options)), sum(o.cost for o in options), features)


def _placed(sheet: Sheet, which: Condition | None, option: Option, cost: float, *features: str) -> Option:
    edit = in_column(sheet.delimiter, which, written(sheet, option.edit))
    return Option(edit, option.cost + cost, (*option.features, *features))


def written(sheet: Sheet, edit: Edit, splits: bool = False) -> Value:
    """With quotes and padding treated as the example treats them."""
    before, after = sheet.pairs[0][0], sheet.pairs[0][1] or ""
    aligned = "  " in before and len(before) == len(after)
    return Value(edit, sheet.delimiter, after.count('"') < before.count('"'), aligned, splits)


def _value_edits(sheet: Sheet, changes: Sequence[Change], indices: Sequence[int]) -> list[Option]:
    pairs = [(old[index], new[index]) for old, new in changes for index in indices]
    column = [value for index in indices for value in sheet.column(index)]
    options = [*_whole_conversions(pairs, column), *sheet.edits(pairs, column)]
    if all(old for old, new in pairs if old != new):
        return sorted(map(_sparing, options), key=lambda option: option.cost)
    return [option._replace(cost=option.cost + _FILLING) for option in options]


def _sparing(option: Option) -> Option:
    """An empty cell is a missing value, and stays so."""
    return option._replace(edit=Branch(Not(BLANK), option.edit)) if option.edit.run("") else option


def _whole_conversions(pairs: Sequence[tuple[str, str]], column: Sequence[str]) -> list[Option]:
    """A conversion of the whole cell reads every style that the column has."""
    before, after = max(pairs, key=lambda pair: pair[0] != pair[1])
    options = []
    for edge in conversion_edges(before, after, "\n".join(column)):
        if edge[:4] == (0, len(before), 0, len(after)):
            edit = edge.edit
            if isinstance(edit, Number):
                edit = replace(edit, point=point_in(column) or edit.point)
            if all((edit.run(old) or old) == new for old, new in pairs):
                options.append(Option(edit, edge.cost + 0.3, ("table whole cell",)))
    return sorted(options, key=lambda option: option.cost)[:6]


def sources(sheet: Sheet, wanted: Sequence[tuple[list[str], str]], skipped: int = -1) -> list[Option]:
    """Edits that take each of some rows to its value: a copy, a sum or a conversion."""
    old, new = wanted[0]
    others = [index for index in range(min(len(row) for row, _ in wanted)) if index != skipped and old[index]]
    found = [Option(_cell(sheet, index), 0.2, ("@table copy",)) for index in others if old[index] == new]
    found += _formulas(sheet, [index for index in others if is_amount(old[index])], old, new)
    likeness = {index: LCSseq.similarity(old[index].lower(), new.lower()) for index in others}
    ranked = sorted(others, key=lambda index: (-likeness[index], len(old[index])))
    whole = [index for index in others if len(old[index]) > 1 and old[index].lower() in new.lower()]
    for indices in [] if found or not new else [whole] if whole[1:] else [[index] for index in ranked[:2]]:
        pairs = [("\t".join(row[index] for index in indices), value) for row, value in wanted]
        column = sheet.column(*indices)
        is_likeliest = ranked[0] in indices and skipped < 0
        options = _whole_conversions(pairs, column) + (sheet.edits(pairs, column) if is_likeliest else [])
        for edit, cost, features in map(_sparing, options):
            cell = Cell(sheet.delimiter, At(tuple(index + 1 for index in indices)), edit)
            found.append(Option(cell, cost + 0.3, (*features, "@table derived")))
    return sorted(found, key=lambda option: option.cost)


def _cell(sheet: Sheet, index: int) -> Cell:
    return Cell(sheet.delimiter, At((index + 1,)))


def _formulas(sheet: Sheet, numeric: Sequence[int], old: Sequence[str], new: str) -> Iterator[Option]:
    wanted = read_numeral(new)
    if wanted is None or not is_amount(new):
        return
    numeric = numeric[-_MOST_OPERANDS:]
    point = point_in(value for index in numeric for value in sheet.column(index)) or "."
    pairs = list(combinations(numeric, 2))
    runs = [numeric[start:end] for start, end in combinations(range(len(numeric) + 1), 2) if end - start > 2]
    tried = [
        *product(_UNORDERED + _ORDERED, pairs),
        *product(_ORDERED, (pair[::-1] for pair in pairs)),
        *product(_UNORDERED, map(tuple, runs)),
    ]
    row, places = sheet.pairs[0][0], wanted.decimals
    chance = 0.0 if places or abs(wanted.value) >= 10 else 1.0
    for operation, indices in tried:
        operands = tuple(_cell(sheet, index) for index in indices)
        notations = [Notation(), Notation(places, places)]
        if operation in ("quotient", "percentage", "mean"):
            notations.reverse()
        for rank, notation in enumerate(notations):
            if (formula := Formula(operation, operands, notation, point)).run(row) == new:
                yield Option(formula, PAIR_COSTS[operation] + chance + 0.3 * rank, ("@table formula",))
