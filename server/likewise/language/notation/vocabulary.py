"""The words of the notation, which the printer and the parser share."""

import re
from dataclasses import Field, fields
from functools import cache
from typing import Any, get_args, get_type_hints

from likewise.language import units
from likewise.language.conditions import BLANK, COMMENT, IN_CODE
from likewise.language.conversions.case import Case, CaseName
from likewise.language.conversions.text import Recode, TextName
from likewise.language.node import Edit, Node, Step
from likewise.language.patterns import Pattern
from likewise.language.records import MARKDOWN
from likewise.language.registry import node_classes
from likewise.language.templates.tree import Anchor, Bounds, Casing, Scope
from likewise.language.tokens import TOKENS

OPTIONS = {
    value: name
    for name, values in {"anchor": Anchor, "scope": Scope, "bounds": Bounds, "casing": Casing}.items()
    for value in get_args(values)
    if value not in ("free", "words", "exact")
}
"""Each clause that qualifies a pattern, and the field that it sets."""
CLAUSES = (*OPTIONS, "if", "unless", "or", "else", "which", "field")
CLAUSE = re.compile(rf" +@({'|'.join(CLAUSES)})(?![\w(])")
ARROW = re.compile(r" +=>(?: +|(?=\)|\n|$))")
NEXT_STEP = re.compile(r" +;; +| *\n\s*")
NAMED_TESTS = {"blank": BLANK, "comment": COMMENT, "code": IN_CODE}
DELIMITERS = ",;\t|: "


def name_of(kind: type[Node]) -> str:
    return kind.__name__.lower()


@cache
def classes() -> dict[str, type[Node]]:
    return {name_of(kind): kind for kind in node_classes().values()}


@cache
def step_names() -> frozenset[str]:
    return frozenset(["drop", "nothing", *(n for n, kind in classes().items() if issubclass(kind, Step))])


@cache
def parameters(kind: type[Node]) -> dict[str, tuple[Field[Any], Any]]:
    """The fields that decide what a node does, with their types. Labels are left out."""
    hints = get_type_hints(kind)
    return {field.name: (field, hints[field.name]) for field in fields(kind) if field.init and field.compare}


@cache
def named_edits() -> dict[str, Edit]:
    edits = [*map(Case, get_args(CaseName)), *map(Recode, get_args(TextName))]
    return {edit.tag(): edit for edit in edits if isinstance(edit, Case | Recode)}


@cache
def named_patterns() -> dict[str, Pattern]:
    """`fields` and `items` are followed by their separator."""
    named = {name: units.matches(name) for name in TOKENS} | {"word": units.WORDS}
    for mark in (*DELIMITERS, ", ", " | ", MARKDOWN):
        shown = mark.replace("\t", r"\t")
        named |= {f'fields("{shown}")': units.fields(mark), f'items("{shown}")': units.items_between(mark)}
    return named
