"""Reads `transform:` comments and the `BEFORE => AFTER` lines under them, in any file type."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from likewise.editing.differences import indent_of
from likewise.language.lexer import syntax_of
from likewise.language.lines import lines_of
from likewise.synthesis.problem import Example

# `--name: value;` is a CSS variable.
_LEADER = re.compile(r"\s*+(?:(/\*+)|(<!--)|#+|//+|--++(?!\S.*;$)|;+|%+)")
_KEYWORD = re.compile(r"transform:", re.IGNORECASE)
_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'
_PAIR = re.compile(rf"({_JSON_STRING}\s*+|.*?\s|.*?)=>(.*)", re.DOTALL)
_QUOTED = re.compile(_JSON_STRING)
_LEADERS = {
    "//": ("c", "javascript", "rust", "css", "php"),
    "--": ("sql", "lua"),
    ";": ("lisp",),
    "%": ("tex",),
}


class Comment(NamedTuple):
    """A `transform:` line and its example lines."""

    lines: range
    instruction: str
    examples: tuple[Example, ...]


def read_comment(lines: Sequence[str], start: int) -> Comment | None:
    instruction = instruction_of(lines[start])
    if instruction is None:
        return None
    examples = []
    for number in range(start + 1, len(lines)):
        example = example_of(lines[number])
        if example is None:
            break
        examples.append(example)
    return Comment(range(start, start + 1 + len(examples)), instruction, tuple(examples))


def instruction_of(line: str) -> str | None:
    text = comment_text(line)
    keyword = _KEYWORD.match(text or "")
    return text[keyword.end() :].strip() if text and keyword else None


def example_of(line: str) -> Example | None:
    text = comment_text(line)
    if not text or _KEYWORD.match(text) or "=>" not in text:
        return None
    pair = _PAIR.match(text)
    before, after = (tuple(lines_of(_side(side))) for side in pair.groups()) if pair else ((), ())
    return Example(before, after) if before else None


def comment_text(line: str) -> str | None:
    """What a whole-line comment says. A block comment has to close on its line."""
    leader = _LEADER.match(line)
    if leader is None:
        return None
    text = line[leader.end() :]
    if leader.lastindex:
        text, closer, rest = text.partition("*/" if leader[1] else "-->")
        if not closer or rest.strip():
            return None
    return text.strip()


def instruction_offset(line: str) -> int | None:
    """Where the words after `transform:` begin."""
    keyword = _KEYWORD.search(line) if instruction_of(line) is not None else None
    return keyword.end() if keyword else None


def written(instruction: str, neighbour: str, path: str | None) -> str:
    """A comment as this type of file has them, indented as its neighbour."""
    leader = next((leader for leader, syntaxes in _LEADERS.items() if syntax_of(path) in syntaxes), "#")
    return f"{indent_of(neighbour)}{leader} transform: {instruction}"


def mentions_keyword(line: str) -> bool:
    return _KEYWORD.search(line) is not None


def comment_starts(lines: Sequence[str]) -> list[int]:
    return [
        number
        for number, line in enumerate(lines)
        if ("ransform:" in line or "RANSFORM:" in line) and instruction_of(line) is not None
    ]


def _side(text: str) -> str:
    text = text.strip()
    if not _QUOTED.fullmatch(text):
        return text
    try:
        return str(json.loads(text, strict=False))
    except json.JSONDecodeError:
        return text
