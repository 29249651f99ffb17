"""The commands that take a transform beyond the buffer: exporting it, and saving it under a name."""

import asyncio
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.errors import InputError
from likewise.language.engine import chunk_of
from likewise.lsp.progress import with_progress
from likewise.lsp.session import Session
from likewise.lsp.targets import Arguments, optional, read_target, required
from likewise.transform.saved import Scope
from likewise.transform.transform import Dialect, Transform


class Tool(NamedTuple):
    name: str
    language: str
    suffix: str


DIALECTS: dict[Dialect, Tool] = {
    "python": Tool("Python", "python", ".py"),
    "sed": Tool("sed", "plaintext", ".sed"),
    "vim": Tool("Vim", "plaintext", ".vim"),
    "vscode": Tool("VS Code's find and replace", "plaintext", ".txt"),
}
_SCOPES: tuple[Scope, ...] = ("workspace", "user")


async def export(session: Session, arguments: Arguments) -> dict[str, object]:
    dialect = next((name for name in DIALECTS if name == arguments.get("dialect")), None)
    if dialect is None:
        raise InputError(f'"dialect" has to be one of {", ".join(DIALECTS)}.')
    transform, context = await _transform_and_context(session, arguments)
    text = await with_progress(session, session.work(lambda: transform.export(dialect, context)))
    if optional(arguments, "show", bool):
        await _show(session, text, DIALECTS[dialect])
    return {"text": text, "language": DIALECTS[dialect].language}


async def save(session: Session, arguments: Arguments) -> dict[str, object]:
    name, uri = required(arguments, "name", str), required(arguments, "uri", str)
    wanted = optional(arguments, "store", str) or ("workspace" if session.workspace_of(uri) else "user")
    scope = next((scope for scope in _SCOPES if scope == wanted), None)
    if scope is None:
        raise InputError('"store" has to be "workspace" or "user".')
    transform, _ = await _transform_and_context(session, arguments)
    await session.work(lambda: session.store(uri).save(name, transform, scope))
    session.forget_answers()
    return {"message": f"Saved “{name}” for the {scope}."}


async def list_saved(session: Session, arguments: Arguments) -> dict[str, object]:
    entries = await session.work(session.store(optional(arguments, "uri", str)).entries)
    return {
        "saved": [
            {
                "name": entry.name,
                "store": entry.scope,
                "rule": entry.program.english() if entry.program else entry.problem,
            }
            for entry in entries
        ]
    }


async def delete_saved(session: Session, arguments: Arguments) -> dict[str, object]:
    name, store = required(arguments, "name", str), session.store(optional(arguments, "uri", str))
    await session.work(lambda: store.delete(name))
    session.forget_answers()
    return {"message": f"Deleted “{name}”."}


async def _transform_and_context(session: Session, arguments: Arguments) -> tuple[Transform, str]:
    """The target's transform or, if there is nothing to learn from where it points, the last one."""
    file, request = read_target(session, arguments)
    last = session.last

    def find(advisor: Advisor) -> tuple[Transform, str]:
        if last and advisor.lesson(request) is None:
            return last, ""
        forecast = advisor.forecast(request)
        return forecast.transform, chunk_of(forecast.baseline.lines)

    return await with_progress(session, session.ask(file, find))


async def _show(session: Session, text: str, tool: Tool) -> None:
    """The file lasts as long as the server."""
    try:
        path = Path(tempfile.mkdtemp(dir=_exports().name)) / f"transform{tool.suffix}"
        path.write_text(text, encoding="utf-8", errors="surrogateescape", newline="")
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot write the export: {error}.") from error
    if session.capability("window.show_document.support"):
        params = types.ShowDocumentParams(uri=path.as_uri(), take_focus=True)
        if (await asyncio.shield(session.server.window_show_document_async(params))).success:
            return
    session.tell(f"The export for {tool.name} is in {path}")


@cache
def _exports() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="likewise-")
