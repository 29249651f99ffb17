"""Code actions. Each is a command, since an edit that comes with an action may be applied too late."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from lsprotocol import types

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request, State
from likewise.editing.forecast import Forecast
from likewise.editing.marks import Mark
from likewise.editing.opinions import is_askable
from likewise.editing.wording import one_line
from likewise.errors import Error
from likewise.language.notation.recognising import is_typed_rule
from likewise.lsp import targets
from likewise.lsp.diagnostics import current_marks, diagnostic
from likewise.lsp.keeping import DIALECTS
from likewise.lsp.models import has_route
from likewise.lsp.positions import is_selection, lines_in
from likewise.lsp.session import OpenFile, Session
from likewise.lsp.summary import alternative_title, changed_lines, title_for

_KIND = "refactor.rewrite.likewise"
_NAMES = "start selection file again last alternative step workspace preview rule export save why ask"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_MOST_ALTERNATIVES = 3
_START = "Transform by example…"
KINDS = [*(f"{_KIND}.{name}" for name in _NAMES.split()), _QUICK_FIX]


async def code_actions(
    session: Session, params: types.CodeActionParams
) -> Sequence[types.CodeAction | types.Command]:
    file = session.files.get(params.text_document.uri)
    only = params.context.only
    if file is None or not any(_is_wanted(kind, only) for kind in KINDS):
        return []
    request = Request(lines_in(params.range), is_selection(file.buffer.live.document, params.range))
    if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
        actions = await _on_cursor_move(session, file, request)
    else:
        actions = await _on_request(session, file, request)
    if only == [_QUICK_FIX]:  # A redo is the fix for its mark.
        actions = [_as_quick_fix(action) if action.diagnostics else action for action in actions]
    actions = [action for action in actions if _is_wanted(action.kind or "", only)]
    if session.capability("text_document.code_action.code_action_literal_support") is None:
        return [action.command for action in actions if action.command]
    return actions


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(not wanted or kind == wanted or kind.startswith(wanted + ".") for wanted in only)


def _as_quick_fix(action: types.CodeAction) -> types.CodeAction:
    action.kind = _QUICK_FIX
    return action


async def _on_cursor_move(session: Session, file: OpenFile, request: Request) -> list[types.CodeAction]:
    """Editors ask at every move, so ordinary typing gets an answer without any thought."""
    live, lines = file.buffer.live, request.lines or range(0)
    marks = [mark for mark in file.marks if mark.line in lines[:1]] if file.marked == live.version else []
    pointing = request.selection_only or live.edited_near(lines) or lines.start in live.comment_starts
    if any(mark.kind == "redo" for mark in marks) or (pointing and await _is_asking(session, file)):
        return await _on_request(session, file, request)
    actions = list(_quick_fixes(file.uri, live, marks))
    if request.selection_only or live.has_fresh_edit(lines):
        actions.append(_start(session, file, request))
    return actions


async def _is_asking(session: Session, file: OpenFile) -> bool:
    """Whether there is a preview, or a comment that is an instruction."""
    try:
        return file.previewing and await session.ask(
            file, lambda advisor: bool(advisor.state.preview or advisor.live_comments)
        )
    except Error:
        return False


def _start(session: Session, file: OpenFile, request: Request) -> types.CodeAction:
    """Lights the bulb. Nothing has been learned yet, so the action shows what it would do first."""
    live = file.buffer.live
    if targets.CLIENT_TRANSFORM in session.client_commands:
        command = types.Command(title=_START, command=targets.CLIENT_TRANSFORM)
    elif live.hunks:
        command = targets.command(_START, targets.APPLY, file.uri, None, request, confirm=True)
    else:
        command = targets.command(_START, targets.EDIT_RULE, file.uri, None, request)
    return types.CodeAction(title=_START, kind=f"{_KIND}.start", command=command)


async def _on_request(session: Session, file: OpenFile, request: Request) -> list[types.CodeAction]:
    live, lines = file.buffer.live, request.lines or range(0)
    reusable = session.last is not None and session.last_uri != file.uri

    def actions(advisor: Advisor, marks: Sequence[Mark]) -> list[types.CodeAction]:
        here = [mark for mark in marks if mark.line == lines.start]
        menu = _Menu(advisor, file.uri, request, here, bool(session.folders))
        transforms = menu.with_asking([*menu.transforms()], has_route(session)) or [
            *(menu.last() if reusable else ())
        ]
        fixes = [*_quick_fixes(file.uri, advisor.state, here), *menu.teaching()]
        fixes_first = not request.selection_only and any(mark.kind != "redo" for mark in here)
        return fixes + transforms if fixes_first else transforms + fixes

    found = []
    if live.hunks or live.doubts_remain or file.previewing or reusable:
        with suppress(Error):
            marks = await current_marks(session, file)
            found = await session.ask(file, lambda advisor: actions(advisor, marks))
    if not found and request.selection_only and targets.CLIENT_TRANSFORM in session.client_commands:
        return [_start(session, file, request)]
    return found


class _Menu:
    """What can be done at one place, best first. `marks` are those of its first line."""

    def __init__(
        self, advisor: Advisor, uri: str, request: Request, marks: Sequence[Mark], has_folders: bool
    ):
        self._advisor, self._uri, self._marks, self._has_folders = advisor, uri, marks, has_folders
        self._state = advisor.state
        preview = self._state.preview or Request()
        self._whole = Request(request.lines, instruction=preview.instruction, again=preview.again)
        self._requests = {"file": self._whole}
        if request.selection_only:
            self._requests = {"selection": replace(self._whole, selection_only=True)} | self._requests
        elif preview.selection_only and preview.lines and not preview.gaps:
            self._requests = {"selection": replace(preview, alternative=0)} | self._requests

    def transforms(self) -> Iterator[types.CodeAction]:
        advisor, whole = self._advisor, self._whole
        lesson = advisor.lesson(whole)
        corrects = advisor.correction(whole, lesson) is not None
        asked = bool(lesson and (lesson.comment or lesson.instruction)) or (corrects and bool(self._marks))
        offered, refusal = [], None
        for scope, request in self._requests.items() if lesson else ():
            try:
                forecast = advisor.forecast(request)
                if forecast.tally.changed or asked:
                    action = self._action(title_for(forecast, scope), scope, targets.APPLY, request)
                    marks = [
                        diagnostic(self._state.document, mark) for mark in self._marks if mark.kind == "redo"
                    ]
                    action.diagnostics = marks or None
                    yield action
                    offered.append((request, forecast))
            except Error as error:
                refusal = error
        if asked and refusal and not offered:
            yield self._action(f"Likewise: {refusal}", "why", targets.APPLY, whole)
        if corrects:
            yield from self._again()
        if self._state.preview:
            yield self._action("Likewise: end the preview", "preview", targets.END_PREVIEW, whole)
        if offered:
            yield from self._alternatives(*offered[0])
            yield from self._others(*offered[0])

    def with_asking(self, actions: list[types.CodeAction], has_model: bool) -> list[types.CodeAction]:
        """Puts "Ask my model" first if nothing fits or our rule is a guess, and otherwise last."""
        request = next(iter(self._requests.values()))
        if not (actions and has_model and is_askable(self._advisor.lesson(request))):
            return actions
        asking = self._action("Ask my model", "ask", targets.ASK_MODEL, request)
        with suppress(Error):
            transform = self._advisor.forecast(request).transform
            if transform.sure or transform.asked:
                return [*actions, asking]
        return [asking, *actions]

    def last(self) -> Iterator[types.CodeAction]:
        """Only where it would change something, or it would be on offer everywhere."""
        scope, request = next(iter(self._requests.items()))
        forecast = self._advisor.forecast(self._advisor.or_last(request))
        if forecast.study.lesson.given and forecast.changes_in(request.lines or range(0)):
            title = title_for(forecast, scope, "Reuse the last transform")
            yield self._action(title, "last", targets.APPLY, request, last=True)
            yield from self._workspace(request, last=True)

    def teaching(self) -> Iterator[types.CodeAction]:
        lines, forecast = self._whole.lines or range(0), self._advisor.preview
        if forecast is None and "selection" in self._requests:
            with suppress(Error):
                forecast = self._advisor.forecast(self._requests["selection"])
        for edit in forecast.study.left_out[:_MOST_ALTERNATIVES] if forecast else ():
            if edit.touches(lines):
                title = f"Likewise: use the edit of line {edit.start + 1} as an example"
                request = next(iter(self._requests.values()))
                yield self._action(title, "rule", targets.TEACH, request, line=edit.start)

    def _again(self) -> Iterator[types.CodeAction]:
        request = replace(next(iter(self._requests.values())), again=True)
        with suppress(Error):
            if (forecast := self._advisor.forecast(request)).tally.changed:
                title = f"Transform the results a second time: change {changed_lines(forecast)}"
                yield self._action(title, "again", targets.APPLY, request)

    def _alternatives(self, request: Request, forecast: Forecast) -> Iterator[types.CodeAction]:
        for number in range(1, 1 + len(forecast.transform.alternatives[:_MOST_ALTERNATIVES])):
            other = replace(request, alternative=number)
            reading = self._advisor.forecast(other)
            if reading.tally.changed:
                title = alternative_title(reading, forecast)
                yield self._action(title, "alternative", targets.APPLY, other, confirm=False)

    def _others(self, request: Request, forecast: Forecast) -> Iterator[types.CodeAction]:
        lesson = forecast.study.lesson
        if not is_typed_rule(lesson.instruction or ""):
            yield self._action("Likewise: edit the rule", "rule", targets.EDIT_RULE, request)
        if not forecast.reorders:
            yield self._action("Likewise: step through the changes", "step", targets.STEP, request)
        yield from self._workspace(self._whole)
        if not (self._state.preview or lesson.comment):
            yield self._action("Likewise: preview in the buffer", "preview", targets.PREVIEW, request)
        if (name := lesson.instruction) and not lesson.given:
            yield self._action(
                f"Likewise: save as “{one_line(name, 60)}”", "save", targets.SAVE, request, name=name
            )
        for dialect, tool in DIALECTS.items():
            title = f"Likewise: export for {tool.name}"
            yield self._action(title, "export", targets.EXPORT, request, dialect=dialect, show=True)

    def _workspace(self, request: Request, **more: object) -> Iterator[types.CodeAction]:
        if self._has_folders and self._state.path:
            title = "Transform by example in the workspace"
            yield self._action(title, "workspace", targets.APPLY_IN_WORKSPACE, request, **more)

    def _action(
        self, title: str, kind: str, name: str, request: Request, /, **more: object
    ) -> types.CodeAction:
        command = targets.command(title, name, self._uri, self._state.version, request, **more)
        return types.CodeAction(title=title, kind=f"{_KIND}.{kind}", command=command)


def _quick_fixes(uri: str, state: State, marks: Sequence[Mark]) -> Iterator[types.CodeAction]:
    for mark in marks:
        for fix in mark.fixes:
            argument = {"uri": uri, "version": state.version, "line": mark.line, "fix": fix.key}
            yield types.CodeAction(
                title=fix.title,
                kind=_QUICK_FIX,
                diagnostics=[diagnostic(state.document, mark)],
                command=types.Command(title=fix.title, command=targets.SETTLE, arguments=[argument]),
            )
