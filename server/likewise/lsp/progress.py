"""Shows that slow work is going on, with a button that cancels it."""

import asyncio
import uuid
from collections.abc import Callable, Coroutine
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likewise.lsp.asking import CancelledByUserError
from likewise.lsp.session import Result, Session

_SECONDS_UNANNOUNCED = 0.4


async def with_progress(
    session: Session, job: Coroutine[Any, Any, Result], status: Callable[[], str] | None = None
) -> Result:
    work = asyncio.ensure_future(job)
    announcing = asyncio.ensure_future(_announce(session, work, status))
    try:
        await asyncio.wait([work])
    finally:
        work.cancel()
        announcing.cancel()
    if work.cancelled():
        raise CancelledByUserError
    return work.result()


async def _announce(session: Session, work: asyncio.Future[Any], status: Callable[[], str] | None) -> None:
    if not session.capability("window.work_done_progress"):
        return
    await asyncio.sleep(_SECONDS_UNANNOUNCED)
    progress, token = session.server.work_done_progress, str(uuid.uuid4())
    creation = types.WorkDoneProgressCreateParams(token=token)
    try:
        await asyncio.shield(session.server.window_work_done_progress_create_async(creation))
    except JsonRpcException:
        return
    progress.begin(token, types.WorkDoneProgressBegin(title="Transform by example", cancellable=True))
    progress.tokens[token].add_done_callback(lambda _: work.cancel())
    try:
        while not work.done():
            if status:
                progress.report(token, types.WorkDoneProgressReport(message=status(), cancellable=True))
            await asyncio.wait([work], timeout=_SECONDS_UNANNOUNCED)
    finally:
        del progress.tokens[token]
        progress.end(token, types.WorkDoneProgressEnd())
