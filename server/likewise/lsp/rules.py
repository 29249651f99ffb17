"""Puts the rule in a comment, where it can be changed while the preview follows."""

from dataclasses import replace

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Request
from likewise.editing.comments import instruction_offset, written
from likewise.editing.document import Splice
from likewise.editing.patches import patch_of_splices
from likewise.lsp.applying import send
from likewise.lsp.asking import reveal
from likewise.lsp.positions import span_range
from likewise.lsp.previews import refresh
from likewise.lsp.progress import with_progress
from likewise.lsp.session import Session
from likewise.lsp.summary import rule_in_a_line
from likewise.lsp.targets import Arguments, Reply, read_target


async def edit_rule(session: Session, arguments: Arguments) -> Reply:
    """With nothing to learn from, the comment is empty. A selection stays the scope."""
    file, request = read_target(session, arguments)
    state = file.buffer.snapshot()
    splice = await with_progress(session, session.ask(file, lambda advisor: _comment(advisor, request)))
    patch = await session.work(lambda: patch_of_splices(state.document, [splice]))
    session.check_version(file, state.version)
    in_comment = replace(request, instruction=None, transform=None, alternative=0)
    file.buffer.set_preview(in_comment if request.selection_only else None)
    await send(session, file, state.version, patch, "Edit the rule")
    refresh(session, file)
    end = len(splice.new[0])
    await reveal(session, file.uri, span_range(patch.document, splice.start, (end, end)))
    return {"line": splice.start}


def _comment(advisor: Advisor, request: Request) -> Splice:
    lines, lesson = advisor.state.document.lines, advisor.lesson(request)
    rule = rule_in_a_line(advisor.forecast(request).transform) if lesson else ""
    if lesson and lesson.comment:
        old = tuple(lines[lesson.comment.lines.start : lesson.comment.lines.stop])
        opening = old[0][: instruction_offset(old[0])]
        in_block = opening.lstrip().startswith(("/*", "<!--"))
        new = written(rule, old[0], advisor.state.path) if in_block else f"{opening} {rule}"
        return Splice(lesson.comment.lines.start, old, (new,))
    place = lesson.main.start if lesson and lesson.main else (request.lines or range(1)).start
    place = min(place, len(lines) - 1)
    return Splice(place, (), (written(rule, lines[place], advisor.state.path),))
