"""The candidates that treat a line as a row of cells."""

from collections.abc import Iterator

from likewise.language.cells import DataRow, width_is
from likewise.language.conditions import Not, all_of, any_of, negate
from likewise.language.edits import Branch
from likewise.language.node import Condition, Edit
from likewise.language.program import Program
from likewise.language.records import is_filler
from likewise.language.steps import Each, Keep
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.problem import Candidate, Problem
from likewise.synthesis.tables.conditions import column_tests
from likewise.synthesis.tables.shapes import rearrangements, redelimited, reshapings, templates
from likewise.synthesis.tables.sheets import Option, Sheet, Solve, sheet_for
from likewise.synthesis.tables.values import cell_edits

_MOST_OPTIONS = 24
_MOST_GUARDED = 2


def table_candidates(problem: Problem, solve: Solve) -> list[Candidate]:
    """`solve` is the line-wise search. The candidates still have to be checked against all the examples."""
    sheet = sheet_for(problem, line_pairs(problem.examples), solve)
    if sheet is None:
        return []
    layout = sheet.layout
    about = (f"table certain {layout.certain:d}", f"table width {min(len(sheet.old), 4)}")
    found = _filters(sheet) if sheet.pairs[0][1] is None else _edits(sheet)
    return [candidate._replace(features=(*candidate.features, *about)) for candidate in found]


def _filters(sheet: Sheet) -> Iterator[Candidate]:
    for guard in column_tests(sheet):
        kept = negate(guard.condition)
        if not all(kept.select(sheet.top)):
            kept = any_of(Not(DataRow(sheet.delimiter, sheet.top)), kept)
        yield Candidate(Program((Keep(kept),)), guard.cost, "table filter", guard.features)


def _edits(sheet: Sheet) -> Iterator[Candidate]:
    changed = [(before, after) for before, after in sheet.pairs if before != after]
    fitting = (
        entry for entry in _options(sheet) if all(entry[0].edit.run(old) == new for old, new in changed)
    )
    options = sorted(fitting, key=lambda entry: entry[0].cost)[:_MOST_OPTIONS]
    has_spared = len(changed) < len(sheet.pairs)
    guards = [g for g in column_tests(sheet) if has_spared or g.cost <= 1] if options else []
    width = len(sheet.old)
    for rank, ((edit, cost, features), header, family) in enumerate(options):
        yield Candidate(_program(sheet, edit, header), cost, family, features)
        if (
            rank < 2 * _MOST_GUARDED
            and family != "table cell"
            and any(len(row) != width for row in sheet.rows)
        ):
            program = _program(sheet, edit, header, width_is(sheet.delimiter, width))
            yield Candidate(program, cost + 0.3, family, (*features, "@table same width"))
        for guard in guards[:4] if rank < _MOST_GUARDED else ():
            program = _program(sheet, edit, header, guard.condition)
            yield Candidate(program, cost + 1 + guard.cost, family, (*features, *guard.features, "guarded"))


def _options(sheet: Sheet) -> Iterator[tuple[Option, Edit | None, str]]:
    """Each with what it does to a header, if anything, and with its family."""
    changes = [(sheet.values(before), sheet.values(after or "")) for before, after in sheet.pairs]
    old, new = changes[0]
    if rearranged := list(rearrangements(sheet, old, new)) if set(new) <= set(old) else []:
        yield from ((option, option.edit, "table order") for option in rearranged)
    if len(new) == len(old) and sorted(old) != sorted(new):
        alike = [change for change in changes if len(change[0]) == len(change[1])]
        yield from ((option, None, "table cell") for option in cell_edits(sheet, alike))
    if len(new) >= len(old) or not rearranged:
        yield from ((option, header, "table shape") for option, header in reshapings(sheet, changes))
    yield from ((option, header, "table delimiter") for option, header in redelimited(sheet))
    if len(new) < 2 or not set(new) & set(old) or not {new[0], new[-1]} & set(old):
        yield from ((option, None, "table template") for option in templates(sheet))


def _program(sheet: Sheet, edit: Edit, header: Edit | None, guard: Condition | None = None) -> Program:
    """Keeps the edit off a title, a header and whatever else is no row, where it would change one."""
    delimiter, lines = sheet.delimiter, [*sheet.top, *sheet.problem.sample]
    named = sheet.top[-1:] if sheet.layout.records[0] in sheet.top else ()
    rows = DataRow(delimiter, sheet.top)
    frame = DataRow(delimiter, sheet.top[: len(sheet.top) - len(named)], fillers=True)
    spared = frame if header == edit else rows
    others = [line for line, is_row in zip(lines, spared.select(lines), strict=True) if not is_row]
    conditions = [spared] * (Each(edit, guard).results(others) != others) + ([guard] if guard else [])
    if header and header != edit and (named or any(is_filler(line, delimiter) for line in others if line)):
        return Program(
            (Each(edit, all_of(rows, *([guard] if guard else [])), Branch(all_of(frame, Not(rows)), header)),)
        )
    return Program((Each(edit, all_of(*conditions) if conditions else None),))
