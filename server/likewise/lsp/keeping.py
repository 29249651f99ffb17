"""The commands that take a transform beyond the buffer: exporting it, and saving it under a name."""

import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from likewise.editing.advisor import Advisor
from likewise.editing.wording import one_line
from likewise.errors import InputError
from likewise.language.engine import chunk_of
from likewise.lsp.asking import confirm, reveal
from likewise.lsp.progress import with_progress
from likewise.lsp.session import Session
from likewise.lsp.summary import rule_in_a_line
from likewise.lsp.targets import Arguments, Reply, optional, read_store, read_target, required
from likewise.transform.transform import Dialect, Transform


class Tool(NamedTuple):
    name: str
    language: str
    suffix: str


DIALECTS: dict[Dialect, Tool] = {
    "python": Tool("Python", "python", ".py"),
    "perl": Tool("Perl", "perl", ".pl"),
    "sed": Tool("sed", "plaintext", ".sed"),
    "vim": Tool("Vim", "plaintext", ".vim"),
    "vscode": Tool("VS Code's find and replace", "plaintext", ".txt"),
}


async def rule(session: Session, arguments: Arguments) -> Reply:
    """What would be saved or exported."""
    transform, _ = await _transform_and_context(session, arguments)
    return {"rule": rule_in_a_line(transform)}


async def export(session: Session, arguments: Arguments) -> Reply:
    dialect = next((name for name in DIALECTS if name == arguments.get("dialect")), None)
    if dialect is None:
        raise InputError(f'"dialect" has to be one of {", ".join(DIALECTS)}.')
    transform, context = await _transform_and_context(session, arguments)
    text = await with_progress(session, session.work(lambda: transform.export(dialect, context)))
    if optional(arguments, "show", bool):
        tool = DIALECTS[dialect]
        await show_text(session, text, f"transform{tool.suffix}", f"The export for {tool.name}")
    return {"text": text, "language": DIALECTS[dialect].language}


async def save(session: Session, arguments: Arguments) -> Reply:
    name, uri = required(arguments, "name", str), required(arguments, "uri", str)
    scope = read_store(arguments) or ("workspace" if session.workspace_of(uri) else "user")
    transform, _ = await _transform_and_context(session, arguments)
    store, text = session.store(uri), one_line(rule_in_a_line(transform), 200)
    old = await session.work(lambda: store.find(name, scope))
    if old and old.program and old.program != transform.program and not optional(arguments, "replace", bool):
        was = one_line(rule_in_a_line(Transform.of(old.program)), 200)
        await confirm(session, f"Replace the saved “{name}”?\nIt is: {was}\nIt will be: {text}", "Replace")
    await session.work(lambda: store.save(name, transform, scope))
    session.forget_answers()
    return {"message": f"Saved “{name}” for the {scope}: {text}"}


async def list_saved(session: Session, arguments: Arguments) -> Reply:
    entries = await session.work(session.store(optional(arguments, "uri", str)).entries)
    return {
        "saved": [
            {
                "name": entry.name,
                "store": entry.scope,
                "rule": rule_in_a_line(Transform.of(entry.program)) if entry.program else entry.problem,
            }
            for entry in entries
        ]
    }


async def delete_saved(session: Session, arguments: Arguments) -> Reply:
    name = required(arguments, "name", str)
    store = session.store(optional(arguments, "uri", str))
    await session.work(lambda: store.delete(name, read_store(arguments)))
    session.forget_answers()
    return {"message": f"Deleted “{name}”."}


async def _transform_and_context(session: Session, arguments: Arguments) -> tuple[Transform, str]:
    """The target's transform or, if nothing new has been said or shown, the last one."""
    file, request = read_target(session, arguments)

    def find(advisor: Advisor) -> tuple[Transform, str]:
        wanted = advisor.or_last(request)
        if wanted is not request and wanted.transform:
            return wanted.transform, ""
        forecast = advisor.forecast(request)
        return forecast.transform, chunk_of(forecast.baseline.lines)

    return await with_progress(session, session.ask(file, find))


async def show_text(session: Session, text: str, name: str, title: str) -> None:
    """The file lasts as long as the server."""
    try:
        path = Path(tempfile.mkdtemp(dir=_exports().name)) / name
        path.write_text(text, encoding="utf-8", errors="surrogateescape", newline="")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{title} cannot be written: {error}.") from error
    if not await reveal(session, path.as_uri()):
        session.tell(f"{title} is in {path}")


@cache
def _exports() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="likewise-")
