"""The preview in the buffer: an inlay hint on each line that would change, and a lens on the comment."""

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request
from likewise.editing.comments import Comment
from likewise.editing.wording import changed_part
from likewise.errors import Error
from likewise.lsp.diagnostics import mark_soon
from likewise.lsp.positions import line_range, lines_in, lsp_position
from likewise.lsp.session import OpenFile, Session
from likewise.lsp.summary import TITLE, title
from likewise.lsp.targets import APPLY, command

_MOST_LINES_HINTED = 5_000


async def inlay_hints(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    file = session.files.get(params.text_document.uri)
    if not (file and file.previewing and session.settings.preview_hints):
        return []
    visible = lines_in(params.range)

    def hints(advisor: Advisor) -> list[types.InlayHint]:
        if advisor.preview is None:
            return []
        # Neovim asks for the whole buffer, and does not say which part is on the screen.
        middle = advisor.preview.study.lesson.place
        start = max(min(middle - _MOST_LINES_HINTED // 2, visible.stop - _MOST_LINES_HINTED), visible.start)
        return [
            types.InlayHint(
                position=lsp_position(advisor.state.document.position(change.line)),
                label=f"→ {changed_part(change.before, change.after)}",
                padding_left=True,
            )
            for change in advisor.preview.changes_in(range(start, visible.stop)[:_MOST_LINES_HINTED])
        ]

    try:
        return await session.ask(file, hints)
    except Error:
        return []


async def code_lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    file = session.files.get(params.text_document.uri)
    if not (file and file.previewing):
        return []
    try:
        return await session.ask(
            file, lambda advisor: [_lens(advisor, file.uri, comment) for comment in advisor.live_comments]
        )
    except Error:
        return []


def refresh(session: Session, file: OpenFile) -> None:
    """What is on show has changed, though the text has not."""
    mark_soon(session, file)
    if session.capability("workspace.inlay_hint.refresh_support"):
        session.server.workspace_inlay_hint_refresh(None)
    if session.capability("workspace.code_lens.refresh_support"):
        session.server.workspace_code_lens_refresh(None)


def end_preview(session: Session, file: OpenFile) -> None:
    if file.buffer.live.preview:
        file.buffer.set_preview(None)
        refresh(session, file)


def _lens(advisor: Advisor, uri: str, comment: Comment) -> types.CodeLens:
    """Editors renew a lens a while after typing, so it names no version and follows the comment."""
    preview = advisor.state.preview
    narrowed = preview and preview.selection_only and not (preview.instruction or preview.transform)
    request = preview if preview and narrowed else Request(comment.lines[:1])
    try:
        label = title(advisor.forecast(request))
    except Error as error:
        label = f"{TITLE}{error}"
    return types.CodeLens(
        range=line_range(advisor.state.document, comment.lines.start),
        command=command(label, APPLY, uri, None, request, commented=True),
    )
