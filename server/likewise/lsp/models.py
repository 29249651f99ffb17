"""The two routes to the user's model: their endpoint, or else the editor's own."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likewise.editing.wording import one_line
from likewise.endpoint.settings import DEFAULT_TIMEOUT, configured, is_set_up
from likewise.errors import ModelError
from likewise.lsp.asking import CancelledByUserError
from likewise.lsp.session import Session

CHOOSE_MODEL, PROMPT_MODEL = "likewise/chooseModel", "likewise/promptModel"


class Route(NamedTuple):
    """`name` tells the user where a prompt goes."""

    name: str
    reply: Callable[[str], Awaitable[str]]


def has_route(session: Session) -> bool:
    return session.client_models or is_set_up()


async def chosen_route(session: Session) -> Route:
    if session.client_models and not is_set_up():
        choice = await _request(session, CHOOSE_MODEL, {})
        if getattr(choice, "cancelled", False):
            raise CancelledByUserError
        if choice is not None:
            name = one_line(str(choice.name), 100)
            return Route(name, partial(_editors_reply, session, choice.id, name))
    endpoint = configured()
    return Route(str(endpoint), endpoint.reply)


async def _editors_reply(session: Session, model: str, name: str, prompt: str) -> str:
    try:
        async with asyncio.timeout(DEFAULT_TIMEOUT):
            reply = await _request(session, PROMPT_MODEL, {"id": model, "prompt": prompt})
    except TimeoutError:
        raise ModelError(f"The model {name} did not answer within {DEFAULT_TIMEOUT} seconds.") from None
    if not isinstance(reply, str) or not reply.strip():
        raise ModelError(f"The model {name} sent an empty reply.")
    return reply


async def _request(session: Session, method: str, params: dict[str, str]) -> Any:
    """Cancelling it cancels the editor's work too."""
    protocol, number = session.server.protocol, str(uuid.uuid4())
    try:
        return await asyncio.shield(protocol.send_request_async(method, params, number))
    except asyncio.CancelledError:
        protocol.notify(types.CANCEL_REQUEST, types.CancelParams(id=number))
        raise
    except JsonRpcException as error:
        raise ModelError(f"The editor's model gave no reply: {one_line(error.message, 200)}") from None
