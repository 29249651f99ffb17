"""Offers saved transforms, and recipes that fit the buffer, inside a `transform:` comment."""

import re

from lsprotocol import types

from likewise.editing.advisor import LAST_TRANSFORM
from likewise.editing.buffer import State
from likewise.editing.comments import instruction_offset
from likewise.language.lexer import syntax_of
from likewise.language.notation.printing import printed
from likewise.language.notation.recognising import is_typed_rule
from likewise.language.program import Program
from likewise.lsp.positions import lsp_range, position_from
from likewise.lsp.session import Session

_CLAUSE_BREAK = re.compile(r"(?:^|[,;]|\b(?:then|and)\s)\s*")
_MOST_RECIPES = 8
_REACH = 500


async def completion(session: Session, params: types.CompletionParams) -> types.CompletionList | None:
    file, line = session.files.get(params.text_document.uri), params.position.line
    if not file or line not in file.buffer.live.comment_starts:
        return None
    document = file.buffer.live.document
    text, cursor = document.lines[line], document.offset(position_from(params.position))
    opening = instruction_offset(text)
    if opening is None or cursor < opening:
        return None
    start = opening + max(found.end() for found in _CLAUSE_BREAK.finditer(text[opening:cursor]))
    state = file.buffer.snapshot()
    programs = await session.work(session.store(file.uri).programs)
    if session.last and not text[opening:start].strip():
        programs.setdefault(LAST_TRANSFORM, session.last.program)
    recipes = await session.work(lambda: _recipes(state, line, text[opening:cursor].strip()))

    def item(name: str, program: Program, begin: int) -> types.CompletionItem:
        place = lsp_range(state.document.position(line, begin), state.document.position(line, cursor))
        new_text = name if text[begin - 1].isspace() else f" {name}"
        return types.CompletionItem(
            label=name,
            kind=types.CompletionItemKind.Function,
            detail=printed(program, " ;; "),
            text_edit=types.TextEdit(range=place, new_text=new_text),
        )

    items = [item(name, program, start) for name, program in programs.items()]
    # A recipe is the whole instruction, and is found by its wordings, which an editor's filter cannot know.
    words = text[opening:cursor].lstrip()
    for rank, (name, program) in enumerate(recipes.items()):
        items.append(item(name, program, cursor - len(words)))
        items[-1].filter_text, items[-1].sort_text = words, f"~{rank}"
    return types.CompletionList(is_incomplete=True, items=items)


def _recipes(state: State, line: int, words: str) -> dict[str, Program]:
    if not words or is_typed_rule(words):
        return {}
    from likewise.recipes.finding import fitting  # The index takes a while to load.

    lines = state.document.lines
    near = [*lines[max(line - _REACH, 0) : line], *lines[line + 1 : line + 1 + _REACH]]
    found = fitting(words, near, syntax_of(state.path), unfinished=True)
    return {recipe.name: recipe.program for recipe in found[:_MOST_RECIPES]}
