"""The commands' names, and their argument: what to transform, and how."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, TypeVar

from lsprotocol import types

from likewise.editing.buffer import Request
from likewise.errors import InputError, NothingFitsError
from likewise.lsp.positions import is_selection, lines_in
from likewise.lsp.session import OpenFile, Session
from likewise.transform.saved import Scope

PREVIEW = "likewise.server.preview"
END_PREVIEW = "likewise.server.endPreview"
RESULT = "likewise.server.result"
APPLY = "likewise.server.apply"
EXPORT = "likewise.server.export"
SAVE = "likewise.server.save"
LIST_SAVED = "likewise.server.listSaved"
DELETE_SAVED = "likewise.server.deleteSaved"
SETTLE = "likewise.server.settle"
APPLY_IN_WORKSPACE = "likewise.server.applyInWorkspace"
STEP = "likewise.server.step"
NEXT_DOUBT = "likewise.server.nextDoubt"
RULE = "likewise.server.rule"
EDIT_RULE = "likewise.server.editRule"
ASK_MODEL = "likewise.server.askModel"
TEACH = "likewise.server.teach"
RECALL = "likewise.server.recall"
CLIENT_TRANSFORM = "likewise.transform"
CLIENT_SHOW_DIFF = "likewise.showDiff"

Arguments = Mapping[str, Any]
Reply = dict[str, object]
Value = TypeVar("Value")
_STORES: tuple[Scope, ...] = ("workspace", "user")


def read_target(session: Session, arguments: Arguments) -> tuple[OpenFile, Request]:
    file = read_file(session, arguments)
    given = optional(arguments, "ranges", list) or [arguments.get("range")]
    places = [read_range(place) for place in given if place is not None]
    selected = [place for place in places if place.start != place.end]
    spans = sorted(map(lines_in, selected or places[:1]), key=lambda span: (span.start, span.stop))
    lines = range(spans[0].start, max(span.stop for span in spans)) if spans else None
    gaps = tuple(range(one.stop, other.start) for one, other in pairwise(spans) if one.stop < other.start)
    selects = len(selected) > 1 or any(is_selection(file.buffer.live.document, place) for place in selected)
    scope = optional(arguments, "scope", str) or ("selection" if selects else "file")
    if scope not in ("selection", "file") or (scope == "selection" and lines is None):
        raise InputError('"scope" has to be "file", or "selection" with a "range".')
    transform = None
    if name := optional(arguments, "saved", str):
        transform = session.store(file.uri).load(name, read_store(arguments))
    elif optional(arguments, "last", bool) and (transform := session.last) is None:
        raise NothingFitsError("No transform has been applied yet, so there is none to use again.")
    instruction = (optional(arguments, "instruction", str) or "").strip() or None
    alternative = optional(arguments, "alternative", int) or 0
    again, only = bool(optional(arguments, "again", bool)), scope == "selection"
    gaps = gaps if only else ()
    return file, Request(lines, only, instruction, transform, alternative, True, gaps, again, bool(name))


def read_store(arguments: Arguments) -> Scope | None:
    wanted = optional(arguments, "store", str)
    scope = next((scope for scope in _STORES if scope == wanted), None)
    if wanted and scope is None:
        raise InputError('"store" has to be "workspace" or "user".')
    return scope


def read_file(session: Session, arguments: Arguments) -> OpenFile:
    file = session.file(required(arguments, "uri", str))
    session.check_version(file, optional(arguments, "version", int))
    return file


def command(
    title: str, name: str, uri: str, version: int | None, request: Request, /, **more: object
) -> types.Command:
    """A command whose argument `read_target` reads back as the request."""
    target = {"uri": uri, "version": version, "alternative": request.alternative, **more}
    target["scope"] = "selection" if request.selection_only else "file"
    if lines := request.lines:
        edges = [lines.start, *(edge for gap in request.gaps for edge in (gap.start, gap.stop)), lines.stop]
        places = [{"line": line, "character": 0} for line in edges]
        ranges = [{"start": start, "end": end} for start, end in zip(places[::2], places[1::2], strict=True)]
        target |= {"ranges": ranges} if request.gaps else {"range": ranges[0]}
    if request.again:
        target["again"] = True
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


def read_range(selection: Any) -> types.Range:
    try:
        start, end = (
            types.Position(line=selection[side]["line"], character=selection[side]["character"])
            for side in ("start", "end")
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError('The command\'s "range" is not a range.') from error
    return types.Range(start=start, end=end)
