"""Follows the editor: its settings, and the text of its files."""

import gc
import time

from lsprotocol import types

from likewise.editing.buffer import Buffer
from likewise.editing.document import Change
from likewise.errors import Error
from likewise.lsp.diagnostics import clear_marks, mark_soon
from likewise.lsp.positions import position_from
from likewise.lsp.previews import refresh
from likewise.lsp.session import OpenFile, Session
from likewise.transform.learning import warm_up


def initialize(session: Session, params: types.InitializeParams) -> None:
    session.client_name = params.client_info.name if params.client_info else ""
    _configure(session, params.initialization_options)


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
    encoding = types.PositionEncodingKind(session.server.workspace.position_encoding)
    _drop(session, document.uri)
    file = OpenFile(document.uri, Buffer(document.text, document.version, encoding.value))
    session.files[document.uri] = file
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
