"""Offers the names of saved transforms inside a `transform:` comment."""

import re

from lsprotocol import types

from likewise.editing.advisor import LAST_TRANSFORM
from likewise.editing.comments import instruction_offset
from likewise.language.notation.printing import printed
from likewise.lsp.positions import lsp_range, position_from
from likewise.lsp.session import Session

_CLAUSE_BREAK = re.compile(r"(?:^|[,;]|\b(?:then|and)\s)\s*")


async def completion(session: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    file, line = session.files.get(params.text_document.uri), params.position.line
    if not file or line not in file.buffer.live.comment_starts:
        return []
    document = file.buffer.live.document
    text, cursor = document.lines[line], document.offset(position_from(params.position))
    opening = instruction_offset(text)
    if opening is None or cursor < opening:
        return []
    start = opening + max(found.end() for found in _CLAUSE_BREAK.finditer(text[opening:cursor]))
    clause = lsp_range(document.position(line, start), document.position(line, cursor))
    space = "" if text[start - 1].isspace() else " "
    programs = await session.work(session.store(file.uri).programs)
    if session.last and not text[opening:start].strip():
        programs.setdefault(LAST_TRANSFORM, session.last.program)
    return [
        types.CompletionItem(
            label=name,
            kind=types.CompletionItemKind.Function,
            detail=printed(program, " ;; "),
            text_edit=types.TextEdit(range=clause, new_text=space + name),
        )
        for name, program in programs.items()
    ]
