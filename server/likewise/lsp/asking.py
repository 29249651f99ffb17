"""Asks the user a question, or takes them to a place, in the ways that every editor has."""

import asyncio

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likewise.errors import Error
from likewise.lsp.session import Session, without_links


class CancelledByUserError(Error):
    """The user backed out, and needs no message about it."""

    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


async def choose(session: Session, question: str, *answers: str) -> str | None:
    params = types.ShowMessageRequestParams(
        type=types.MessageType.Info,
        message=without_links(question),
        actions=[types.MessageActionItem(title=answer) for answer in answers],
    )
    try:
        answer = await asyncio.shield(session.server.window_show_message_request_async(params))
    except JsonRpcException:
        return None
    return answer.title if answer else None


async def confirm(session: Session, question: str, answer: str) -> None:
    if await choose(session, question, answer, "Cancel") != answer:
        raise CancelledByUserError


async def reveal(session: Session, uri: str, selection: types.Range | None = None) -> bool:
    if not session.capability("window.show_document.support"):
        return False
    params = types.ShowDocumentParams(uri=uri, take_focus=True, selection=selection)
    return bool((await asyncio.shield(session.server.window_show_document_async(params))).success)
