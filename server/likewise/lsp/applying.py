"""Sends one versioned edit, and believes only the text that the editor echoes."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likewise.editing.advisor import Advisor
from likewise.editing.document import Change, Splice
from likewise.editing.forecast import Forecast
from likewise.editing.outcome import outcome_of
from likewise.editing.patches import Patch
from likewise.errors import InputError, NothingFitsError
from likewise.language.english import counted
from likewise.lsp.positions import lsp_range
from likewise.lsp.previews import end_preview, refresh
from likewise.lsp.progress import with_progress
from likewise.lsp.session import OpenFile, Session
from likewise.lsp.targets import Reply

TextEdit = types.TextEdit | types.AnnotatedTextEdit

_ECHO_SECONDS = 2.0
_ECHO_SECONDS_PER_CHARACTER = 2e-6
_REFUSED = "The editor did not make the edit. If the file changed meanwhile, try again."
_NO_CHANGE = (
    "The rule changes no other line here. Edit another line as a second example, or say what you meant."
)


class FileEdit(NamedTuple):
    """A file that is not open has no version."""

    uri: str
    version: int | None
    edits: list[TextEdit]


async def carry_out(
    session: Session, file: OpenFile, plan: Callable[[Advisor], Forecast], seen: Sequence[Splice] = ()
) -> Reply:
    """The places that the user has `seen` and accepted are in no doubt."""
    check_takes_edits(session)
    version = file.buffer.live.version
    outcome = await with_progress(
        session, session.ask(file, lambda advisor: outcome_of(plan(advisor), seen=seen))
    )
    session.check_version(file, version)
    if not outcome.changed:
        end_preview(session, file)
        raise NothingFitsError("This correction changes no other line." if outcome.redone else _NO_CHANGE)
    file.buffer.expect([outcome.state], outcome.patch.first_line)
    await send(session, file, version, outcome.patch, "Transform by example")
    session.remember(outcome.transform, file.uri)
    refresh(session, file)
    doubtful = len(outcome.doubts)
    doubts = f" Check the {counted(doubtful, 'line')} in doubt." if doubtful else ""
    message = f"Changed {counted(outcome.changed, 'line')}{' again, now marked' * outcome.redone}.{doubts}"
    return {"changed": outcome.changed, "doubtful": doubtful, "message": message}


async def send(session: Session, file: OpenFile, version: int, patch: Patch, label: str) -> None:
    session.check_version(file, version)
    if not patch.changes:
        return
    echo = asyncio.ensure_future(_echo(file, patch))
    try:
        if not await request_edit(
            session, [FileEdit(file.uri, version, list(map(text_edit, patch.changes)))], label
        ):
            raise InputError(_REFUSED)
        # Eglot sends no changes until the command has returned. It answers a stale edit with an error.
        if session.client_name != "Eglot":
            await asyncio.wait_for(echo, _ECHO_SECONDS + _ECHO_SECONDS_PER_CHARACTER * patch.document.size)
    except TimeoutError as error:
        raise InputError(_REFUSED) from error
    finally:
        echo.cancel()


async def request_edit(
    session: Session,
    files: Sequence[FileEdit],
    label: str,
    annotations: dict[str, types.ChangeAnnotation] | None = None,
) -> bool:
    """Whether the editor says that it made the edit."""
    check_takes_edits(session)
    if session.takes_versions:
        changes = [_versioned(session, file) for file in files]
        edit = types.WorkspaceEdit(document_changes=changes, change_annotations=annotations)
    else:
        plain = {uri: [edit for edit in edits if isinstance(edit, types.TextEdit)] for uri, _, edits in files}
        edit = types.WorkspaceEdit(changes=plain)
    params = types.ApplyWorkspaceEditParams(edit=edit, label=label)
    try:
        return bool((await asyncio.shield(session.server.workspace_apply_edit_async(params))).applied)
    except JsonRpcException as error:
        raise InputError(_REFUSED) from error


def check_takes_edits(session: Session) -> None:
    if not session.capability("workspace.apply_edit"):
        raise InputError(
            "This editor takes no edits from a language server. Use `likewise apply` on the file."
        )


def text_edit(change: Change, annotation: str | None = None) -> TextEdit:
    place = lsp_range(change.start, change.end)
    if annotation is None:
        return types.TextEdit(range=place, new_text=change.text)
    return types.AnnotatedTextEdit(annotation_id=annotation, range=place, new_text=change.text)


def _versioned(session: Session, file: FileEdit) -> types.TextDocumentEdit:
    # Neovim takes version 0, a freshly opened buffer, to mean any version. Its next is above 1.
    version = 1 if file.version == 0 and session.client_name == "Neovim" else file.version
    document = types.OptionalVersionedTextDocumentIdentifier(uri=file.uri, version=version)
    return types.TextDocumentEdit(text_document=document, edits=file.edits)


async def _echo(file: OpenFile, patch: Patch) -> None:
    while file.buffer.live.document.lines != patch.document.lines:
        file.changed.clear()
        await file.changed.wait()
