"""Code actions. Each is a command, since an edit that comes with an action may be applied too late."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request, State
from likewise.editing.marks import Mark
from likewise.editing.redo import corrected_run
from likewise.editing.wording import one_line
from likewise.errors import Error
from likewise.lsp.diagnostics import current_marks, diagnostic
from likewise.lsp.keeping import DIALECTS
from likewise.lsp.positions import lines_in
from likewise.lsp.session import OpenFile, Session
from likewise.lsp.summary import alternative_title, changed_lines, title_for
from likewise.lsp.targets import APPLY, END_PREVIEW, EXPORT, PREVIEW, REDO, SAVE, SETTLE, command

_KIND = "refactor.rewrite.likewise"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_MOST_ALTERNATIVES = 3
KINDS = [
    *(f"{_KIND}.{name}" for name in ("selection", "file", "alternative", "preview", "export", "save", "why")),
    _QUICK_FIX,
]


async def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    file = session.files.get(params.text_document.uri)
    only = params.context.only
    if file is None or not any(_is_wanted(kind, only) for kind in KINDS):
        return []
    lines = lines_in(params.range)
    if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
        actions = await _on_cursor_move(session, file, lines)
    else:
        actions = await _on_request(session, file, lines, invoked=True)
    return [action for action in actions if _is_wanted(action.kind or "", only)]


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(not wanted or kind == wanted or kind.startswith(wanted + ".") for wanted in only)


async def _on_cursor_move(session: Session, file: OpenFile, lines: range) -> list[types.CodeAction]:
    """Editors ask at every move, so ordinary typing gets an answer without any thought."""
    live = file.buffer.live
    marks = [mark for mark in file.marks if mark.line in lines[:1]] if file.marked == live.version else []
    pointing = len(lines) > 1 or live.edited_near(lines) or lines.start in live.comment_starts
    if (file.previewing and pointing) or any(mark.kind == "redo" for mark in marks):
        return await _on_request(session, file, lines, invoked=False)
    return list(_quick_fixes(file.uri, live, marks))


async def _on_request(
    session: Session, file: OpenFile, lines: range, invoked: bool
) -> list[types.CodeAction]:
    live = file.buffer.live
    if not (live.hunks or live.doubts_remain or file.previewing):
        return []

    def actions(advisor: Advisor, marks: Sequence[Mark]) -> list[types.CodeAction]:
        here = [mark for mark in marks if mark.line == lines.start]
        fixes = [*_redo(advisor, file.uri, lines.start, here), *_quick_fixes(file.uri, advisor.state, here)]
        wanted = invoked or advisor.state.preview or advisor.live_comments
        transforms = list(_transforms(advisor, file.uri, lines)) if wanted else []
        return fixes + transforms if here and len(lines) == 1 else transforms + fixes

    try:
        marks = await current_marks(session, file)
        return await session.ask(file, lambda advisor: actions(advisor, marks))
    except Error:
        return []


def _transforms(advisor: Advisor, uri: str, lines: range) -> Iterator[types.CodeAction]:
    state = advisor.state

    def action(title: str, kind: str, name: str, request: Request, /, **more: object) -> types.CodeAction:
        argument = command(title, name, uri, state.version, request, **more)
        return types.CodeAction(title=title, kind=f"{_KIND}.{kind}", command=argument)

    whole = Request(lines, instruction=state.preview.instruction if state.preview else None)
    requests = {"selection": replace(whole, selection_only=True)} if len(lines) > 1 else {}
    lesson = advisor.lesson(whole)
    asked = bool(lesson and (lesson.comment or lesson.instruction))
    offered, refusal = [], None
    for scope, request in (requests | {"file": whole}).items() if lesson else ():
        try:
            forecast = advisor.forecast(request)
            if forecast.tally.changed or asked:
                yield action(title_for(forecast, scope), scope, APPLY, request)
                offered.append((request, forecast))
        except Error as error:
            refusal = error
    if state.preview:
        yield action("Likewise: end the preview", "preview", END_PREVIEW, whole)
    if not offered:
        if asked and refusal:
            yield action(f"Likewise: {refusal}", "why", APPLY, whole)
        return
    request, forecast = offered[0]
    for number in range(1, 1 + len(forecast.transform.alternatives[:_MOST_ALTERNATIVES])):
        other = replace(request, alternative=number)
        reading = advisor.forecast(other)
        if reading.tally.changed:
            yield action(alternative_title(reading, forecast), "alternative", APPLY, other)
    if not (state.preview or forecast.study.lesson.comment):
        yield action("Likewise: preview in the buffer", "preview", PREVIEW, request)
    if (name := forecast.study.lesson.instruction) and not forecast.study.lesson.given:
        yield action(f"Likewise: save as “{one_line(name, 60)}”", "save", SAVE, request, name=name)
    for dialect, tool in DIALECTS.items():
        yield action(
            f"Likewise: export for {tool.name}", "export", EXPORT, request, dialect=dialect, show=True
        )


def _redo(advisor: Advisor, uri: str, line: int, marks: Sequence[Mark]) -> Iterator[types.CodeAction]:
    state = advisor.state
    if corrected_run(state, line) is None:
        return
    try:
        forecast = advisor.redo(line)
        title = f"Redo the others to match this correction ({changed_lines(forecast)})"
        wanted = bool(marks or forecast.tally.changed)
    except Error as error:
        title, wanted = f"Likewise: {error}", bool(marks)
    if wanted:
        yield _quick_fix(title, REDO, uri, state, marks, line=line)


def _quick_fixes(uri: str, state: State, marks: Sequence[Mark]) -> Iterator[types.CodeAction]:
    for mark in marks:
        for fix in mark.fixes:
            yield _quick_fix(fix.title, SETTLE, uri, state, [mark], line=mark.line, fix=fix.key)


def _quick_fix(
    title: str, name: str, uri: str, state: State, marks: Sequence[Mark], **more: object
) -> types.CodeAction:
    argument = {"uri": uri, "version": state.version, **more}
    return types.CodeAction(
        title=title,
        kind=_QUICK_FIX,
        diagnostics=[diagnostic(state.document, mark) for mark in marks] or None,
        command=types.Command(title=title, command=name, arguments=[argument]),
    )
