"""The commands' names, and their argument: what to transform, and how."""

from collections.abc import Mapping
from typing import Any, TypeVar

from lsprotocol import types

from likewise.editing.buffer import Request
from likewise.errors import InputError, NothingFitsError
from likewise.lsp.positions import lines_in
from likewise.lsp.session import OpenFile, Session

PREVIEW = "likewise.server.preview"
END_PREVIEW = "likewise.server.endPreview"
RESULT = "likewise.server.result"
APPLY = "likewise.server.apply"
EXPORT = "likewise.server.export"
SAVE = "likewise.server.save"
LIST_SAVED = "likewise.server.listSaved"
DELETE_SAVED = "likewise.server.deleteSaved"
SETTLE = "likewise.server.settle"
REDO = "likewise.server.redo"

Arguments = Mapping[str, Any]
Value = TypeVar("Value")


def read_target(session: Session, arguments: Arguments) -> tuple[OpenFile, Request]:
    file = read_file(session, arguments)
    lines = _lines(optional(arguments, "range", dict))
    scope = optional(arguments, "scope", str) or ("selection" if len(lines or ()) > 1 else "file")
    if scope not in ("selection", "file") or (scope == "selection" and lines is None):
        raise InputError('"scope" has to be "file", or "selection" with a "range".')
    transform = None
    if name := optional(arguments, "saved", str):
        transform = session.store(file.uri).load(name)
    elif optional(arguments, "last", bool) and (transform := session.last) is None:
        raise NothingFitsError("No transform has been applied yet, so there is none to use again.")
    instruction = (optional(arguments, "instruction", str) or "").strip() or None
    alternative = optional(arguments, "alternative", int) or 0
    return file, Request(lines, scope == "selection", instruction, transform, alternative, deliberate=True)


def read_file(session: Session, arguments: Arguments) -> OpenFile:
    file = session.file(required(arguments, "uri", str))
    session.check_version(file, optional(arguments, "version", int))
    return file


def command(
    title: str, name: str, uri: str, version: int, request: Request, /, **more: object
) -> types.Command:
    """A command whose argument `read_target` reads back as the request."""
    target = {"uri": uri, "version": version, "alternative": request.alternative, **more}
    target["scope"] = "selection" if request.selection_only else "file"
    if lines := request.lines:
        start, end = ({"line": line, "character": 0} for line in (lines.start, lines.stop))
        target["range"] = {"start": start, "end": end}
    if request.instruction:
        target["instruction"] = request.instruction
    return types.Command(title=title, command=name, arguments=[target])


def optional(arguments: Arguments, name: str, kind: type[Value]) -> Value | None:
    value = arguments.get(name)
    if value is not None and not isinstance(value, kind):
        raise InputError(f'The command\'s "{name}" has the wrong type.')
    return value


def required(arguments: Arguments, name: str, kind: type[Value]) -> Value:
    value = optional(arguments, name, kind)
    if value is None:
        raise InputError(f'The command needs "{name}".')
    return value


def _lines(selection: Arguments | None) -> range | None:
    if selection is None:
        return None
    try:
        start, end = (
            types.Position(line=selection[side]["line"], character=selection[side]["character"])
            for side in ("start", "end")
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError('The command\'s "range" is not a range.') from error
    return lines_in(types.Range(start=start, end=end))
