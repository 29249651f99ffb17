"""The commands that preview and apply a transform. docs/protocol.md describes them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request
from likewise.editing.forecast import Forecast
from likewise.editing.outcome import outcome_of
from likewise.editing.patches import patch_of_splices
from likewise.errors import Error, NothingFitsError
from likewise.language.english import counted
from likewise.lsp import keeping, targets
from likewise.lsp.applying import send
from likewise.lsp.diagnostics import current_marks
from likewise.lsp.previews import refresh
from likewise.lsp.progress import CancelledByUserError, with_progress
from likewise.lsp.session import OpenFile, Session, StaleError, without_links
from likewise.lsp.summary import markdown, plain_text, summary, title
from likewise.lsp.targets import Arguments, optional, read_file, read_target, required

Reply = dict[str, object]


async def execute(session: Session, params: types.ExecuteCommandParams) -> Reply:
    arguments = params.arguments[0] if params.arguments else {}
    if params.command not in COMMANDS or not isinstance(arguments, dict):
        raise JsonRpcInvalidParams(f"{params.command} is no command of Likewise's that takes this argument.")
    try:
        reply = await COMMANDS[params.command](session, arguments)
    except Error as error:
        if not (arguments.get("quiet") or isinstance(error, CancelledByUserError)):
            session.tell(str(error), types.MessageType.Warning)
        return {"error": str(error)}
    # The result of an edit is there to see, so it needs a message only if some of it is in doubt.
    if "message" in reply and reply.get("doubtful", True) and not arguments.get("quiet"):
        session.tell(str(reply["message"]))
    return reply


async def preview(session: Session, arguments: Arguments) -> Reply:
    file, request = read_target(session, arguments)
    file.buffer.set_preview(request)
    try:
        return await with_progress(session, session.ask(file, lambda advisor: _described(advisor, request)))
    except Error:
        if file.buffer.live.preview is request:
            file.buffer.set_preview(None)
        raise
    finally:
        refresh(session, file)


async def end_preview(session: Session, arguments: Arguments) -> Reply:
    _end_preview(session, session.file(required(arguments, "uri", str)))
    return {}


async def result(session: Session, arguments: Arguments) -> Reply:
    file, request = read_target(session, arguments)

    def text(advisor: Advisor) -> Reply:
        return {
            "text": outcome_of(advisor.forecast(request)).patch.document.text,
            "version": advisor.state.version,
        }

    return await with_progress(session, session.ask(file, text))


async def apply(session: Session, arguments: Arguments) -> Reply:
    file, request = read_target(session, arguments)
    if optional(arguments, "confirm", bool):
        await _confirm(session, file, request)
    return await _carry_out(session, file, lambda advisor: advisor.forecast(request))


async def redo(session: Session, arguments: Arguments) -> Reply:
    line = required(arguments, "line", int)
    return await _carry_out(session, read_file(session, arguments), lambda advisor: advisor.redo(line))


async def settle(session: Session, arguments: Arguments) -> Reply:
    file = read_file(session, arguments)
    state = file.buffer.snapshot()
    line, key = required(arguments, "line", int), required(arguments, "fix", int)
    marks = await current_marks(session, file)
    fix = next((fix for mark in marks if mark.line == line for fix in mark.fixes if fix.key == key), None)
    if fix is None:
        raise StaleError
    patch = await session.work(lambda: patch_of_splices(state.document, fix.splices))
    await send(session, file, state.version, patch, fix.title)
    if fix.verdict:
        file.buffer.add_verdict(fix.verdict)
    elif not fix.splices:
        file.buffer.accept(line)
    refresh(session, file)
    return {}


async def _carry_out(session: Session, file: OpenFile, plan: Callable[[Advisor], Forecast]) -> Reply:
    version = file.buffer.live.version
    outcome = await with_progress(session, session.ask(file, lambda advisor: outcome_of(plan(advisor))))
    session.check_version(file, version)
    if not outcome.changed:
        _end_preview(session, file)
        raise NothingFitsError(
            "The rule changes no other line here. Edit another line as a second example, "
            "or say what you meant."
        )
    file.buffer.expect(outcome.state, outcome.patch.first_line)
    await send(session, file, version, outcome.patch, "Transform by example")
    session.last = outcome.transform
    session.forget_answers()
    refresh(session, file)
    doubts = f" Check the {counted(outcome.doubtful, 'line')} in doubt." if outcome.doubtful else ""
    message = f"Changed {counted(outcome.changed, 'line')}.{doubts}"
    return {"changed": outcome.changed, "doubtful": outcome.doubtful, "message": message}


async def _confirm(session: Session, file: OpenFile, request: Request) -> None:
    version = file.buffer.live.version
    text = await session.ask(file, lambda advisor: plain_text(summary(advisor.forecast(request))))
    question = types.ShowMessageRequestParams(
        type=types.MessageType.Info,
        message=without_links(text),
        actions=[types.MessageActionItem(title="Apply"), types.MessageActionItem(title="Cancel")],
    )
    answer = await asyncio.shield(session.server.window_show_message_request_async(question))
    if answer is None or answer.title != "Apply":
        raise CancelledByUserError("Cancelled. Nothing was changed.")
    session.check_version(file, version)


def _end_preview(session: Session, file: OpenFile) -> None:
    if file.buffer.live.preview:
        file.buffer.set_preview(None)
        refresh(session, file)


def _described(advisor: Advisor, request: Request) -> Reply:
    forecast = advisor.forecast(request)
    transform, tally = forecast.transform, forecast.tally
    numbers = range(1, 1 + len(forecast.study.transform.alternatives))
    others = [advisor.forecast(replace(request, alternative=number)) for number in numbers]
    return {
        "version": advisor.state.version,
        "title": title(forecast),
        "rule": transform.explain(),
        "regex": transform.regex,
        "replacement": transform.replacement,
        "changed": tally.changed,
        "unchanged": tally.unchanged,
        "doubtful": int(forecast.doubts_at_a_glance.expected),
        "estimated": tally.estimated or not forecast.doubts_at_a_glance.exact,
        "samples": [sample._asdict() for sample in tally.samples],
        "notes": list(transform.notes),
        "alternatives": [_alternative(other, forecast) for other in others],
        "markdown": markdown(summary(forecast)),
    }


def _alternative(reading: Forecast, shown: Forecast) -> Reply:
    sample = reading.first_difference(shown)
    return {
        "rule": reading.transform.explain(),
        "changed": reading.tally.changed,
        "sample": sample._asdict() if sample else None,
    }


COMMANDS: dict[str, Callable[[Session, Arguments], Awaitable[Reply]]] = {
    targets.PREVIEW: preview,
    targets.END_PREVIEW: end_preview,
    targets.RESULT: result,
    targets.APPLY: apply,
    targets.REDO: redo,
    targets.SETTLE: settle,
    targets.EXPORT: keeping.export,
    targets.SAVE: keeping.save,
    targets.LIST_SAVED: keeping.list_saved,
    targets.DELETE_SAVED: keeping.delete_saved,
}
