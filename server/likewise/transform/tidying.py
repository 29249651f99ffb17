"""Says a learned rule as a person would, where that does the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from likewise.language.conditions import Matches
from likewise.language.node import Node
from likewise.language.pattern_tree import END, START, Characters, Mark, Repeat, Term, parse
from likewise.language.program import Program
from likewise.language.templates.substitution import Fits
from likewise.language.templates.tree import ANCHORS, Hole, Template, holes, sketch, usual_scope

_SPACES = Repeat(Characters((r"\s",)), 0, None)
_CALL = re.compile(r"[\w.]+\(.*\)")
_WORD_EDGE = Mark(r"\b")


def tidied(program: Program, lines: Sequence[str]) -> Program:
    """Each change is kept only if the results on these lines stay as they are."""
    results = None
    for simplify in (_in_usual_scope, _unanchored_call, _as_test):
        for old in dict.fromkeys(program.walk()):
            if (new := simplify(old)) is not None:
                results = results or program.output(lines)
                changed = program.mapped(partial(_swapped, old, new))
                program = changed if changed.output(lines) == results else program
    return program


def narrowed(program: Program, lines: Sequence[str]) -> Iterator[Program]:
    """The rule with simple types for its balanced holes, in each way that does the same to these lines."""
    results = program.output(lines)
    for kind, anchor in product(("word", "name", "chunk"), ("line", None)):

        def typed(node: object, kind: str = kind, anchor: Any = anchor) -> object:
            if isinstance(node, Template) and usual_scope(node.elements) == "code":
                elements = tuple(
                    replace(e, kind=kind) if isinstance(e, Hole) and not e.typed else e for e in node.elements
                )
                return replace(node, elements=elements, anchor=anchor or node.anchor, scope="anywhere")
            return node

        if (narrow := program.mapped(typed)) != program and narrow.output(lines) == results:
            yield narrow


def _swapped(old: Node, new: Node, node: object) -> object:
    return new if node == old else node


def _in_usual_scope(node: Node) -> Node | None:
    if isinstance(node, Template) and node.scope != (usual := usual_scope(node.elements)):
        return replace(node, scope=usual)
    return None


def _unanchored_call(node: Node) -> Node | None:
    if isinstance(node, Template) and node.anchor != "free" and holes(node.elements):
        return replace(node, anchor="free") if _CALL.fullmatch(sketch(node.elements)[1:-1]) else None
    return None


def _as_test(node: Node) -> Node | None:
    template = _as_template(parse(node.pattern.source).branches) if isinstance(node, Matches) else None
    return template and Fits(template)


def _as_template(branches: Sequence[Sequence[Term]]) -> Template | None:
    """For a regex that is one text, perhaps at a line's edge."""
    terms = [term for term in branches[0] if term not in (_SPACES, _WORD_EDGE)]
    starts, ends = terms[:1] == [START], terms[-1:] == [END]
    literals = [isinstance(term, Characters) and term.literal for term in terms[starts : len(terms) - ends]]
    if len(branches) > 1 or not all(literals):
        return None
    text = re.sub(" +", " ", "".join(map(str, literals))).strip()
    return Template((text,), ANCHORS[starts, ends]) if text else None
