"""Starts the server, and ties each message of the protocol to its handler."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from likewise.lsp import actions, commands, completion, hover, previews, syncing
from likewise.lsp.session import Session

_HANDLERS: dict[str, Callable[[Session, Any], Any]] = {
    types.INITIALIZE: syncing.initialize,
    types.INITIALIZED: syncing.initialized,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: syncing.did_change_configuration,
    types.TEXT_DOCUMENT_DID_OPEN: syncing.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: syncing.did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: syncing.did_close,
    types.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_INLAY_HINT: previews.inlay_hints,
    types.TEXT_DOCUMENT_CODE_LENS: previews.code_lenses,
    types.TEXT_DOCUMENT_COMPLETION: completion.completion,
    types.WORKSPACE_EXECUTE_COMMAND: commands.execute,
}
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(code_action_kinds=actions.KINDS),
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=[":"]),
}
# pygls's own documents corrupt text, and its commands keep running when they are cancelled.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls only logs a request that it cannot read, and the editor would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise


def serve() -> None:
    """Serves one editor on stdio, until it says to exit."""
    server = LanguageServer("likewise", version("likewise"), protocol_cls=_Protocol)
    session = Session(server)
    for method in _REPLACED:
        del server.protocol.fm.builtin_features[method]
    for method, handler in _HANDLERS.items():
        server.feature(method, _OPTIONS.get(method))(partial(handler, session))
    for name, command in commands.COMMANDS.items():
        server.command(name)(partial(command, session))
    try:
        server.start_io()
    finally:
        session.close()
