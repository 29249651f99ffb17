"""Fits a plan's steps to the table that they are for: its header, its title and its records."""

from dataclasses import replace

from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.spans.locating import Locator
from likewise.instruction.spans.shapes import delimiters_of
from likewise.language.carrying import FillDown
from likewise.language.headers import Column, Headed, headings
from likewise.language.node import Node, Step
from likewise.language.ordering import Move, Reverse, Sort, Swap
from likewise.language.program import Program
from likewise.language.scopes import BELOW_HEADER, Only
from likewise.language.steps import Each
from likewise.language.tables import Records, Table
from likewise.language.tabling import HEADER, counts_lines, is_on_columns, line_places


def framed(program: Program, locator: Locator) -> Program:
    if locator.table.layout is None and not locator.names_column:
        return program
    return Program(tuple(_framed(step, locator) for step in program.steps))


def misplaced(program: Program, locator: Locator) -> tuple[str, ...]:
    """The names that a step knows only by their place, if an earlier step has moved them."""
    layout, headers = locator.table.layout, locator.table.headers
    for index, step in enumerate(program.steps if layout and locator.numbered else ()):
        counting = (n for n in step.walk() if isinstance(n, Swap | FillDown | Move))
        if layout and index and any(not isinstance(n, Move) or abs(n.to) > 1 for n in counting):
            header = "".join(Program(program.steps[:index]).output(layout.records)[:1])
            now = dict(enumerate(headings(header, layout.delimiter)))
            if moved := sorted(name for name in locator.numbered if now.get(headers.index(name)) != name):
                return tuple(moved)
    return ()


def names_column(node: Node) -> bool:
    return any(isinstance(inner, Column) for inner in node.walk())


def unframed(step: Step) -> Step:
    """The step as it treats one row."""
    return step.step if isinstance(step, Table | Records | Headed) else step


def _framed(step: Step, locator: Locator) -> Step:
    table, remarks = locator.table, locator.remarks
    if isinstance(step, Table | Records | Headed):
        return step
    if names_column(step):
        delimiter = delimiters_of(Noun("field"), table, remarks)[0][1]
        dialect = table.dialect(delimiter)
        step = step.mapped(lambda node: _seen(node, table.headers))
        return Table(dialect, step) if dialect else Headed(step, delimiter)
    layout, frames = table.layout, table.frames
    if layout is None or frames is None:
        return step
    if isinstance(step, Sort | Reverse) and table.has_header and not remarks.header_included:
        return Table(layout.delimiter, Only(BELOW_HEADER, (step,)), headed=True)
    if any(line_places(step)) and not counts_lines(step):
        if is_on_columns(step, layout.delimiter):
            return Table(layout.delimiter, step, headed=table.has_header and not remarks.header_stays)
        if layout.start and table.has_header and (remarks.header_stays or _edits_header(step, locator)):
            return Table(layout.delimiter, step)
    return frames.around(step)


def _edits_header(step: Step, locator: Locator) -> bool:
    """Under a title, "the first line" is the header if only that has what is to be changed."""
    layout = locator.table.layout
    if not (layout and isinstance(step, Each) and step.when == HEADER):
        return False
    lines = [locator.table.whole[0], layout.records[0]]
    title, header = Each(step.edit).results(lines)
    return title == lines[0] and header != lines[1]


def _seen(node: object, headers: tuple[str, ...]) -> object:
    if isinstance(node, Column) and node.name in headers:
        return replace(node, seen=headers.index(node.name) + 1)
    return node
