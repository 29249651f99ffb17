"""The commands that preview and apply a transform. docs/protocol.md describes them."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request
from likewise.editing.forecast import Forecast
from likewise.editing.opinions import is_askable
from likewise.editing.outcome import outcome_of
from likewise.editing.patches import patch_of_splices
from likewise.errors import Error, NothingFitsError, NotUnderstoodError
from likewise.lsp import keeping, previews, project, reviewing, rules, syncing, targets
from likewise.lsp.applying import carry_out, send
from likewise.lsp.asking import CancelledByUserError, confirm
from likewise.lsp.consulting import AskableError, consult
from likewise.lsp.diagnostics import current_marks
from likewise.lsp.previews import refresh
from likewise.lsp.progress import with_progress
from likewise.lsp.session import OpenFile, Session, StaleError
from likewise.lsp.summary import english_of, markdown, notes_of, question, rule_in_a_line, summary, title
from likewise.lsp.targets import Arguments, Reply, optional, read_file, read_target, required


async def execute(session: Session, params: types.ExecuteCommandParams) -> Reply:
    arguments = params.arguments[0] if params.arguments else {}
    if params.command not in COMMANDS or not isinstance(arguments, dict):
        raise JsonRpcInvalidParams(f"{params.command} is no command of Likewise's that takes this argument.")
    try:
        reply = await COMMANDS[params.command](session, arguments)
    except Error as error:
        if isinstance(error, CancelledByUserError):
            return {"error": str(error), "cancelled": True}
        if not arguments.get("quiet"):
            session.tell(str(error), types.MessageType.Warning)
        return {"error": str(error)} | ({"askable": True} if isinstance(error, AskableError) else {})
    # The result of an edit is there to see, so it needs a message only if some of it is in doubt.
    if "message" in reply and reply.get("doubtful", True) and not arguments.get("quiet"):
        session.tell(str(reply["message"]))
    return reply


async def preview(session: Session, arguments: Arguments) -> Reply:
    file, request = read_target(session, arguments)
    file.buffer.set_preview(request)
    try:
        shown = await with_progress(session, session.ask(file, lambda advisor: advisor.or_shown(request)))
        if shown is not request and file.buffer.live.preview is request:  # It may have been ended meanwhile.
            file.buffer.set_preview(shown)
        request = shown
        return await with_progress(session, session.ask(file, lambda advisor: _described(advisor, request)))
    except Error as error:
        if file.buffer.live.preview is request:
            file.buffer.set_preview(None)
        unsolved = isinstance(error, NothingFitsError | NotUnderstoodError)
        if unsolved and await session.ask(file, lambda advisor: is_askable(advisor.lesson(request))):
            raise AskableError(str(error)) from error
        raise
    finally:
        refresh(session, file)


async def end_preview(session: Session, arguments: Arguments) -> Reply:
    previews.end_preview(session, session.file(required(arguments, "uri", str)))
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
    if optional(arguments, "commented", bool) and not file.buffer.live.comment_starts:
        raise StaleError
    wanted = optional(arguments, "confirm", bool)
    if wanted is None and not file.previewing and session.capability("window.show_message") is not None:
        forecast = await with_progress(session, session.ask(file, lambda advisor: advisor.forecast(request)))
        wanted = bool(forecast.tally.changed) and not forecast.transform.sure
    if wanted:
        await _confirm(session, file, request)
    return await carry_out(session, file, lambda advisor: advisor.forecast(request))


async def ask_model(session: Session, arguments: Arguments) -> Reply:
    file, request = read_target(session, arguments)
    request = await consult(session, file, replace(request, alternative=0))
    if optional(arguments, "apply", bool) is False:
        return {}
    await _confirm(session, file, request)
    return await carry_out(session, file, lambda advisor: advisor.forecast(request))


async def teach(session: Session, arguments: Arguments) -> Reply:
    """The user says that an edit which was left out is an example."""
    file, request = read_target(session, arguments)
    line = required(arguments, "line", int)
    lesson = await session.ask(file, lambda advisor: advisor.lesson(request))
    edit = next((edit for edit in (lesson.revisions if lesson else ()) if edit.start == line), None)
    if edit is None:
        raise NothingFitsError("That line has not been edited, so it is no example.")
    if not file.previewing:
        file.buffer.set_preview(request)
    file.buffer.add_verdict(edit.example)
    refresh(session, file)
    return {}


async def settle(session: Session, arguments: Arguments) -> Reply:
    file = read_file(session, arguments)
    state = file.buffer.snapshot()
    line, key = required(arguments, "line", int), required(arguments, "fix", int)
    marks = await current_marks(session, file)
    fix = next((fix for mark in marks if mark.line == line for fix in mark.fixes if fix.key == key), None)
    if fix is None:
        raise StaleError
    repeat = await session.ask(file, lambda advisor: advisor.repeat) if fix.repeats else None
    if repeat and not fix.splices:
        return await carry_out(session, file, lambda _: repeat.everywhere())
    patch = await session.work(lambda: patch_of_splices(state.document, fix.splices))
    await send(session, file, state.version, patch, fix.title)
    if repeat:
        session.remember(repeat.transform, file.uri)
    if fix.verdict:
        file.buffer.add_verdict(fix.verdict)
    file.buffer.accept(fix.accepts)
    refresh(session, file)
    return {}


async def _confirm(session: Session, file: OpenFile, request: Request) -> None:
    """The preview is on show while the user decides."""
    version, earlier = file.buffer.live.version, file.buffer.live.preview
    text = await with_progress(
        session, session.ask(file, lambda advisor: question(advisor.forecast(request)))
    )
    file.buffer.set_preview(request)
    refresh(session, file)
    try:
        await confirm(session, text, "Apply")
    except CancelledByUserError:
        file.buffer.set_preview(earlier)
        refresh(session, file)
        raise
    session.check_version(file, version)


def _described(advisor: Advisor, request: Request) -> Reply:
    forecast = advisor.forecast(request)
    transform, tally = forecast.transform, forecast.tally
    numbers = range(1, 1 + len(forecast.study.transform.alternatives))
    others = [advisor.forecast(replace(request, alternative=number)) for number in numbers]
    last = request.transform is not None and request.transform is advisor.last
    return {
        "version": advisor.state.version,
        "title": title(forecast, "Reuse the last transform" if last else None),
        "last": last,
        "redo": forecast.redoes is not None,
        "sure": transform.sure,
        "asked": transform.asked,
        "askable": is_askable(forecast.study.lesson),
        "rule": transform.rule,
        "ruleInALine": rule_in_a_line(transform),
        "recipe": transform.recipe,
        "english": english_of(transform),
        "regex": transform.regex,
        "replacement": transform.replacement,
        "changed": tally.changed,
        "unchanged": tally.unchanged,
        "doubtful": int(forecast.doubts_at_a_glance.expected),
        "estimated": tally.estimated or not forecast.doubts_at_a_glance.exact,
        "samples": [sample._asdict() for sample in forecast.samples],
        "doubts": [sample._asdict() for sample in forecast.doubtful_samples],
        "notes": notes_of(forecast),
        "alternatives": [_alternative(other, forecast) for other in others],
        "markdown": markdown(summary(forecast)),
    }


def _alternative(reading: Forecast, shown: Forecast) -> Reply:
    sample = reading.first_difference(shown)
    return {
        "rule": reading.transform.rule,
        "changed": reading.tally.changed,
        "sample": sample._asdict() if sample else None,
    }


COMMANDS: dict[str, Callable[[Session, Arguments], Awaitable[Reply]]] = {
    targets.PREVIEW: preview,
    targets.END_PREVIEW: end_preview,
    targets.RESULT: result,
    targets.APPLY: apply,
    targets.APPLY_IN_WORKSPACE: project.apply_in_workspace,
    targets.STEP: reviewing.step,
    targets.NEXT_DOUBT: reviewing.next_doubt,
    targets.EDIT_RULE: rules.edit_rule,
    targets.ASK_MODEL: ask_model,
    targets.TEACH: teach,
    targets.RECALL: syncing.recall,
    targets.RULE: keeping.rule,
    targets.SETTLE: settle,
    targets.EXPORT: keeping.export,
    targets.SAVE: keeping.save,
    targets.LIST_SAVED: keeping.list_saved,
    targets.DELETE_SAVED: keeping.delete_saved,
}
