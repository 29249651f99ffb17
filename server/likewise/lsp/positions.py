"""The protocol's ranges as lines, and back."""

from lsprotocol import types

from likewise.editing.document import Document, Position


def lines_in(selection: types.Range) -> range:
    """A selection that ends at the start of a line leaves that line out."""
    start, end = sorted((position_from(selection.start), position_from(selection.end)))
    return range(start.line, end.line + (end.column > 0 or end.line == start.line))


def is_selection(document: Document, selection: types.Range) -> bool:
    """Several lines, or all the text of one. A selected word is only where the cursor is."""
    start, end = sorted((position_from(selection.start), position_from(selection.end)))
    if start.line != end.line or start.line >= len(document.lines):
        return start.line != end.line
    text = document.lines[start.line]
    return (
        len(text.strip()) > 1 and text[document.offset(start) : document.offset(end)].strip() == text.strip()
    )


def position_from(position: types.Position) -> Position:
    return Position(position.line, position.character)


def lsp_position(position: Position) -> types.Position:
    return types.Position(line=position.line, character=position.column)


def lsp_range(start: Position, end: Position) -> types.Range:
    return types.Range(start=lsp_position(start), end=lsp_position(end))


def span_range(document: Document, line: int, span: tuple[int, int]) -> types.Range:
    return lsp_range(document.position(line, span[0]), document.position(line, span[1]))


def line_range(document: Document, line: int) -> types.Range:
    return lsp_range(document.position(line, 0), document.position(line))
