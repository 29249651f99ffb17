"""Sends one versioned edit, and believes only the text that the editor echoes."""

import asyncio

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likewise.editing.patches import Patch
from likewise.errors import InputError
from likewise.lsp.positions import lsp_range
from likewise.lsp.session import OpenFile, Session

_ECHO_SECONDS = 2.0
_ECHO_SECONDS_PER_CHARACTER = 2e-6
_REFUSED = "The editor did not make the edit. If the file changed meanwhile, try again."


async def send(session: Session, file: OpenFile, version: int, patch: Patch, label: str) -> None:
    session.check_version(file, version)
    if not patch.changes:
        return
    # Neovim takes version 0, a freshly opened buffer, to mean any version. Its next is above 1.
    claimed = max(version, 1) if session.client_name == "Neovim" else version
    edit = types.TextDocumentEdit(
        text_document=types.OptionalVersionedTextDocumentIdentifier(uri=file.uri, version=claimed),
        edits=[
            types.TextEdit(range=lsp_range(start, end), new_text=text) for text, start, end in patch.changes
        ],
    )
    params = types.ApplyWorkspaceEditParams(edit=types.WorkspaceEdit(document_changes=[edit]), label=label)
    echo = asyncio.ensure_future(_echo(file, patch))
    try:
        response = await asyncio.shield(session.server.workspace_apply_edit_async(params))
        if not response.applied:
            raise InputError(_REFUSED)
        # Eglot sends no changes until the command has returned. It answers a stale edit with an error.
        if session.client_name == "Eglot":
            return
        await asyncio.wait_for(echo, _ECHO_SECONDS + _ECHO_SECONDS_PER_CHARACTER * patch.document.size)
    except (JsonRpcException, TimeoutError) as error:
        raise InputError(_REFUSED) from error
    finally:
        echo.cancel()


async def _echo(file: OpenFile, patch: Patch) -> None:
    while file.buffer.live.document.lines != patch.document.lines:
        file.changed.clear()
        await file.changed.wait()
