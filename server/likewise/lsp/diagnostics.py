"""Publishes doubts and repeated-edit suggestions, once typing has paused."""

import asyncio

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.editing.document import Document
from likewise.editing.marks import Mark
from likewise.errors import Error
from likewise.lsp.positions import span_range
from likewise.lsp.session import OpenFile, Session, StaleError

_QUIET_SECONDS = 0.25
# Editors list a hint nowhere, and pass it over on the way to the next problem.
_SEVERITIES = {
    "mistake": types.DiagnosticSeverity.Error,
    "doubt": types.DiagnosticSeverity.Warning,
    "redo": types.DiagnosticSeverity.Information,
    "redone": types.DiagnosticSeverity.Information,
    "repeat": types.DiagnosticSeverity.Hint,
}


def mark_soon(session: Session, file: OpenFile) -> None:
    if file.marking:
        file.marking.cancel()
    file.marking = asyncio.ensure_future(_mark_when_quiet(session, file))


def clear_marks(session: Session, file: OpenFile) -> None:
    if file.marking:
        file.marking.cancel()
    _publish(session, file, [])


async def current_marks(session: Session, file: OpenFile) -> list[Mark]:
    def marks(advisor: Advisor) -> list[Mark]:
        return advisor.doubts + (advisor.suggestions if session.settings.suggest_repeated_edits else [])

    return await session.ask(file, marks)


def diagnostic(document: Document, mark: Mark) -> types.Diagnostic:
    return types.Diagnostic(
        range=span_range(document, mark.line, mark.span),
        message=mark.message,
        severity=_SEVERITIES[mark.kind],
        source="likewise",
        code=mark.kind,
    )


async def _mark_when_quiet(session: Session, file: OpenFile) -> None:
    await asyncio.sleep(_QUIET_SECONDS)
    live = file.buffer.live
    may_repeat = session.settings.suggest_repeated_edits and len(live.hunks) > 1
    try:
        marks = (
            await current_marks(session, file) if file.previewing or live.doubts_remain or may_repeat else []
        )
    except StaleError:
        return
    except Error:
        marks = []
    _publish(session, file, marks)


def _publish(session: Session, file: OpenFile, marks: list[Mark]) -> None:
    live = file.buffer.live
    if marks or file.marks:
        diagnostics = [diagnostic(live.document, mark) for mark in marks]
        session.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri=file.uri, diagnostics=diagnostics, version=live.version)
        )
    file.marks, file.marked = marks, live.version
