"""The hover on an example or a comment. Anywhere else it leaves the place to other servers."""

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request
from likewise.editing.comments import comment_text
from likewise.editing.forecast import Forecast
from likewise.errors import Error
from likewise.lsp import targets
from likewise.lsp.session import Session
from likewise.lsp.summary import TITLE, Block, markdown, plain_text, summary


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    file, line = session.files.get(params.text_document.uri), params.position.line
    if not (file and (file.previewing or file.buffer.live.edited_near(range(line, line + 1)))):
        return None
    has_links = targets.CLIENT_SHOW_DIFF in session.client_commands
    try:
        blocks = await session.ask(
            file, lambda advisor: _blocks(advisor, line, file.uri if has_links else None)
        )
    except Error:
        return None
    if not blocks:
        return None
    kind, value = types.MarkupKind.Markdown, markdown(blocks)
    if kind not in (session.capability("text_document.hover.content_format") or [kind]):
        kind, value = types.MarkupKind.PlainText, plain_text(blocks)
    return types.Hover(contents=types.MarkupContent(kind=kind, value=value))


def _blocks(advisor: Advisor, line: int, uri: str | None) -> list[Block]:
    """With a `uri`, they have links."""
    here = range(line, line + 1)
    request = advisor.state.preview or Request(here)
    lesson = advisor.lesson(request)
    if lesson is None:
        return []
    on_comment = line in lesson.held and comment_text(advisor.state.document.lines[line]) is not None
    asked = bool(lesson.comment or lesson.instruction or advisor.state.preview)
    edits = [edit for edit in (lesson.main, *lesson.others) if edit and edit.touches(here)]
    if not (on_comment or any(asked or not edit.addition for edit in edits)):
        return []
    try:
        forecast = advisor.forecast(request)
    except Error as error:
        return [Block(f"{TITLE}{error}")] if asked else []
    on_example = any(edit in (lesson.main, *forecast.study.shown) for edit in edits)
    at_work = asked or max(lesson.revisions, key=lambda edit: edit.moment) in (
        lesson.main,
        *forecast.study.shown,
    )
    if not (on_comment and asked) and not (on_example and at_work and (asked or forecast.tally.changed)):
        return []
    return summary(forecast, _links(forecast, request, uri) if uri else ())


def _links(forecast: Forecast, request: Request, uri: str) -> list[types.Command]:
    names = {"Apply": targets.APPLY, "Preview as a diff": targets.CLIENT_SHOW_DIFF}
    names["Edit the rule"] = targets.EDIT_RULE
    if not forecast.reorders:
        names["Step through"] = targets.STEP
    if forecast.doubts_at_a_glance.found:
        names["Next doubt"] = targets.NEXT_DOUBT
    version = forecast.state.version
    return [
        targets.command(title, name, uri, version, request, confirm=False) for title, name in names.items()
    ]
