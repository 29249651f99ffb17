"""The only command that sends anything to a model."""

from functools import partial

from likewise.editing.buffer import Opinion, Request
from likewise.errors import Error, ModelError
from likewise.lsp.asking import CancelledByUserError, choose
from likewise.lsp.keeping import show_text
from likewise.lsp.models import Route, chosen_route
from likewise.lsp.previews import refresh
from likewise.lsp.progress import with_progress
from likewise.lsp.session import OpenFile, Session, StaleError
from likewise.transform.asking.opinion import Consultation

_SEND, _ALWAYS, _READ = "Send", "Send, and don't ask again", "Read the prompt"


class AskableError(Error):
    """Likewise has no rule, and a model might."""


async def consult(session: Session, file: OpenFile, request: Request) -> Request:
    """Leaves the model's rule on preview. Returns the request, whose lines typing may have moved."""
    earlier = file.buffer.live.preview
    file.buffer.set_preview(request)
    try:
        consultation = await with_progress(
            session, session.ask(file, lambda advisor: advisor.consultation(request))
        )
        route = await chosen_route(session)
        prompt = await session.work(consultation.next_prompt)
        await _get_consent(session, route, prompt or "")
        reply = await with_progress(
            session, _exchange(session, route, consultation), lambda: f"Asking {route.name}"
        )
        question = consultation.question
        file.buffer.set_opinion(Opinion(reply, question.instruction, frozenset(question.examples)))
        session.check_version(file, None)
        if (moved := file.buffer.live.preview) is None:
            raise StaleError
        return moved
    except BaseException:
        file.buffer.set_preview(earlier)
        raise
    finally:
        refresh(session, file)


async def _get_consent(session: Session, route: Route, prompt: str) -> None:
    if route.name in session.trusted_models:
        return
    question = f"Send your examples, your instruction and up to 60 lines of this file to {route.name}?"
    answer = await choose(session, question, _SEND, _ALWAYS, _READ, "Cancel")
    if answer == _READ:
        await show_text(session, prompt, "prompt.txt", "The prompt")
    if answer not in (_SEND, _ALWAYS):
        raise CancelledByUserError
    if answer == _ALWAYS:
        session.trusted_models.add(route.name)


async def _exchange(session: Session, route: Route, consultation: Consultation) -> str:
    """The reply that passes."""
    while (prompt := await session.work(consultation.next_prompt)) is not None:
        reply = await route.reply(prompt)
        if await session.work(partial(consultation.take, reply)):
            return reply
    raise ModelError(f"Your model gave no usable rule, so nothing has changed. {consultation.problem}")
