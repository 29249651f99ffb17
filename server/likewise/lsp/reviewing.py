"""The commands that go over a transform with the user: place by place, or from doubt to doubt."""

from likewise.editing.document import Splice
from likewise.editing.marks import span_of
from likewise.editing.stepping import Walk
from likewise.editing.wording import shown
from likewise.errors import NothingFitsError
from likewise.lsp.applying import carry_out
from likewise.lsp.asking import CancelledByUserError, choose, reveal
from likewise.lsp.diagnostics import current_marks
from likewise.lsp.positions import span_range
from likewise.lsp.previews import refresh
from likewise.lsp.progress import with_progress
from likewise.lsp.session import OpenFile, Session
from likewise.lsp.targets import Arguments, Reply, read_target

_ACCEPT, _SKIP, _REST = "Accept", "Skip", "Accept the rest"


async def step(session: Session, arguments: Arguments) -> Reply:
    """Dismissing the question keeps what has been accepted."""
    file, request = read_target(session, arguments)
    version = file.buffer.live.version
    walk = await with_progress(
        session, session.ask(file, lambda advisor: Walk(advisor.forecast(request), advisor.learn))
    )
    while pending := await session.work(lambda: walk.pending):
        answer = await _ask_about(session, file, walk, pending)
        session.check_version(file, version)
        if answer == _ACCEPT:
            walk.accept(pending[0])
        elif answer == _SKIP:
            await with_progress(session, session.work(lambda: walk.skip(pending[0])))
        elif answer == _REST:
            return await carry_out(session, file, lambda _: walk.forecast)
        else:
            break
    if not walk.accepted and (pending or walk.skipped):
        raise CancelledByUserError
    return await carry_out(session, file, lambda _: walk.forecast.sparing(pending), seen=walk.accepted)


async def next_doubt(session: Session, arguments: Arguments) -> Reply:
    """Doubts are marked only in a preview, so this starts one if need be."""
    file, request = read_target(session, arguments)
    if not file.previewing and await session.ask(file, lambda advisor: bool(advisor.lesson(request))):
        file.buffer.set_preview(request)
        refresh(session, file)
    marks = [mark for mark in await current_marks(session, file) if mark.kind != "repeat"]
    if not marks:
        raise NothingFitsError("No line is in doubt.")
    here = request.lines.start if request.lines else -1
    mark = next((mark for mark in marks if mark.line > here), marks[0])
    await reveal(session, file.uri, span_range(file.buffer.live.document, mark.line, mark.span))
    return {"line": mark.line}


async def _ask_about(session: Session, file: OpenFile, walk: Walk, pending: list[Splice]) -> str | None:
    line, old, new = pending[0]
    await reveal(session, file.uri, span_range(walk.forecast.state.document, line, span_of(old, new)))
    done = len(walk.accepted) + walk.skipped
    fate = f"Change it to {shown([text.strip() for text in new])}?" if new else "Delete it?"
    question = f"Line {line + 1}, {done + 1:,} of {done + len(pending):,}. {fate}"
    # The question may cover the line, and Neovim does not draw the place before it asks.
    question += f"\nIt is now {shown([text.strip() for text in old])}"
    return await choose(session, question, _ACCEPT, _SKIP, _REST)
