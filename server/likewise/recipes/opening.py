"""The open parts of a recipe, such as `«callee»`: text that an example supplies."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from likewise.language import engine
from likewise.language.notation.parsing import parsed
from likewise.language.program import Program
from likewise.language.templates.matching import matcher_of
from likewise.language.templates.tree import Element, Hole, Template
from likewise.synthesis.problem import Example

_OPEN = re.compile(r"«(\w+)(?::(\w+))?»")
_FIRST_MARK = 0xF8F00
_MARK = re.compile(f"([{chr(_FIRST_MARK)}-{chr(_FIRST_MARK + 255)}])")
_MATCHES_TRIED = 4


class Draft(NamedTuple):
    """A program in which a private character stands for each open part. `kinds` has their types."""

    program: Program
    kinds: Mapping[str, str]


def is_open(rule: str) -> bool:
    return _OPEN.search(rule) is not None


@lru_cache(maxsize=4096)
def draft_of(rule: str) -> Draft:
    marks: dict[str, str] = {}
    kinds: dict[str, str] = {}

    def marked(match: re.Match[str]) -> str:
        mark = marks.setdefault(match[1], chr(_FIRST_MARK + len(marks)))
        kinds[mark] = match[2] or kinds.get(mark, "name")
        return mark

    return Draft(parsed(_OPEN.sub(marked, rule)), kinds)


def fillings(draft: Draft, example: Example) -> Iterator[Program]:
    """The steps whose open parts the example fills. It is not checked that they reproduce it."""
    if not draft.kinds:
        yield draft.program
        return
    for found in _read_from(draft, "\n".join(example.before)):
        program = _with(draft.program, found)
        ready = Program(tuple(step for step in program.steps if not _open_templates(Program((step,)))))
        written = _written("\n".join(ready.output(example.before)), "\n".join(example.after))
        steps, blanks = _with(ready, written).steps, dict.fromkeys(draft.kinds, "")
        yield Program(tuple(step for step in steps if _with(Program((step,)), blanks).steps == (step,)))


def _open_templates(program: Program) -> list[Template]:
    return [
        node
        for node in program.walk()
        if isinstance(node, Template) and any(isinstance(e, str) and _MARK.search(e) for e in node.elements)
    ]


def _read_from(draft: Draft, before: str) -> Iterator[dict[str, str]]:
    """What the open parts of each pattern in turn take in the text."""
    templates = _open_templates(draft.program)
    if not templates:
        yield {}
    for template in templates:
        elements = tuple(part for element in template.elements for part in _opened(element, draft.kinds))
        matcher = matcher_of(replace(template, elements=elements), "across")
        groups = {mark: matcher.groups[mark] for mark in draft.kinds if mark in matcher.groups}
        parts_found = engine.split(matcher.source, list(groups.values()), before + "\n")
        stride = len(groups) + 1
        matches = (parts_found[start : start + stride - 1] for start in range(1, len(parts_found), stride))
        yield from (dict(zip(groups, match, strict=True)) for match in islice(matches, _MATCHES_TRIED))


def _opened(element: Element, kinds: Mapping[str, str]) -> list[Element]:
    if not isinstance(element, str):
        return [element]
    return [Hole(part, kinds[part]) if part in kinds else part for part in _MARK.split(element) if part]


def _written(made: str, after: str) -> dict[str, str]:
    """What has to stand for each mark in a result, for it to be the example's."""
    marks = list(dict.fromkeys(_MARK.findall(made)))
    source, seen = "", set()
    for part in _MARK.split(made):
        if part in marks:
            source += f"(?:\\{marks.index(part) + 1})" if part in seen else "(.*?)"
            seen.add(part)
        else:
            source += re.escape(part)
    match = re.fullmatch(source, after)
    return dict(zip(marks, match.groups(), strict=True)) if match else {}


def _with(program: Program, texts: Mapping[str, str]) -> Program:
    table = str.maketrans(dict(texts))
    return program.mapped(lambda value: value.translate(table) if type(value) is str else value)


def without_marks(text: str) -> str:
    return _MARK.sub(" ", text)
