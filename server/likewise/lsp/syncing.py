"""Follows the editor: its settings, and the text of its files."""

import gc
import time

from lsprotocol import types

from likewise.editing.buffer import Buffer
from likewise.editing.document import Change
from likewise.errors import Error, InputError
from likewise.lsp.diagnostics import clear_marks, mark_soon
from likewise.lsp.positions import position_from
from likewise.lsp.previews import refresh
from likewise.lsp.session import OpenFile, Session, path_of
from likewise.lsp.targets import Arguments, Reply, read_file, read_range, required
from likewise.transform.learning import warm_up


def initialize(session: Session, params: types.InitializeParams) -> None:
    session.client_name = params.client_info.name if params.client_info else ""
    options = params.initialization_options
    if isinstance(options, dict) and isinstance(commands := options.get("clientCommands"), list):
        session.client_commands = commands
    session.client_models = isinstance(options, dict) and options.get("clientModels") is True
    _configure(session, options)


def initialized(session: Session, params: types.InitializedParams) -> None:
    # The models live for ever, and the collector need not pause a keystroke to find that out.
    session.worker.submit(warm_up).add_done_callback(lambda _: gc.freeze())


def did_change_configuration(session: Session, params: types.DidChangeConfigurationParams) -> None:
    earlier = session.settings
    _configure(session, params.settings.get("likewise") if isinstance(params.settings, dict) else None)
    if session.settings != earlier:
        for file in session.files.values():
            refresh(session, file)


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    _drop(session, document.uri)
    path = path_of(document.uri)
    file = OpenFile(
        document.uri, Buffer(document.text, document.version, session.encoding, str(path) if path else None)
    )
    session.files[document.uri] = file
    if proposal := session.awaited.pop(path, None):
        proposal.announce_to(file.buffer)
    if file.previewing:
        mark_soon(session, file)


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    file = session.files.get(params.text_document.uri)
    if file is None:
        return
    try:
        file.buffer.change(
            map(_change, params.content_changes), params.text_document.version, time.monotonic()
        )
    except Exception:
        # A copy that missed a change would lead to edits in the wrong place.
        _drop(session, file.uri)
        raise
    file.changed.set()
    mark_soon(session, file)


async def recall(session: Session, arguments: Arguments) -> Reply:
    """Takes the edits that were made before the server started, if they lead to the text that it has."""
    file = read_file(session, arguments)
    live, now = file.buffer.live, time.monotonic()
    buffer = Buffer(required(arguments, "text", str), live.version, session.encoding, live.path)
    for batch in required(arguments, "edits", list):
        if not isinstance(batch, dict) or not isinstance(age := batch.get("age"), int | float):
            raise InputError('Each of the "edits" needs an "age" and "changes".')
        buffer.change(map(_recalled, required(batch, "changes", list)), live.version, now - age)
    recalled = buffer.live.document.text == live.document.text and not live.traces
    if recalled:
        file.buffer = buffer
        refresh(session, file)
    return {"recalled": recalled}


def _recalled(change: object) -> Change:
    if not isinstance(change, dict):
        raise InputError('Each of the "changes" needs a "range" and a "text".')
    place = read_range(change.get("range"))
    return Change(required(change, "text", str), position_from(place.start), position_from(place.end))


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    _drop(session, params.text_document.uri)


def _change(event: types.TextDocumentContentChangeEvent) -> Change:
    if isinstance(event, types.TextDocumentContentChangePartial):
        return Change(event.text, position_from(event.range.start), position_from(event.range.end))
    return Change(event.text)


def _drop(session: Session, uri: str) -> None:
    if file := session.files.pop(uri, None):
        clear_marks(session, file)


def _configure(session: Session, values: object) -> None:
    try:
        session.settings = session.settings.updated(values)
    except Error as error:
        session.tell(str(error), types.MessageType.Warning)
