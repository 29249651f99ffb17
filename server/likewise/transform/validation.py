"""Checks a program that came from a file: types alone do not make it safe to run."""

import re
from dataclasses import fields
from decimal import Decimal
from math import prod

from likewise.errors import Error
from likewise.language import engine
from likewise.language.conversions.base import Conversion
from likewise.language.node import Node, Step
from likewise.language.notation.checks import pattern_faults, replacement_faults
from likewise.language.ordering import Select
from likewise.language.parts import Collect
from likewise.language.pattern_tree import Group, Repeat, Term, is_anchored, parse, shortest
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.kinds import KINDS
from likewise.language.templates.substitution import Substitute
from likewise.language.templates.tree import Hole, Template, leaves, names
from likewise.transform.codec import MalformedError

MOST_PARTS = 2_000
LONGEST_TEXT = 20_000
LARGEST_WIDTH = 10_000
MOST_DIGITS = 60
MOST_GROWTH = 1_000_000
"""How many times as long as its input a program's output could be, at worst."""

_WIDTHS = ("width", "least", "min_decimals", "max_decimals")
_TRIAL_LINES = ("Ab cd, 12.5;x", "", "2020-05-04 10:30:15", "17", "1:30", "a\tb")


def validate(program: Program) -> None:
    nodes = list(program.walk())
    if len(nodes) > MOST_PARTS:
        raise MalformedError(f"it has more than {MOST_PARTS:,} parts")
    for node in reversed(nodes):
        for field in fields(node):
            _check_value(field.name, getattr(node, field.name))
        _check_pattern(node)
    if prod(map(_growth, nodes)) > MOST_GROWTH:
        raise MalformedError(f"it could make a text more than {MOST_GROWTH:,} times as long")
    _try_out(program, nodes)


def _check_value(name: str, value: object) -> None:
    if isinstance(value, tuple):
        for member in value:
            _check_value(name, member)
    elif isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise MalformedError(f"its {name} is longer than {LONGEST_TEXT:,} characters")
        if not value.isprintable() and ("\0" in value or "\r" in value or not _can_be_written(value)):
            raise MalformedError(f"its {name} holds a character that cannot be in a line of text")
    elif isinstance(value, int) and name in _WIDTHS and not 0 <= value <= LARGEST_WIDTH:
        raise MalformedError(f"its {name} is not between 0 and {LARGEST_WIDTH:,}")
    elif isinstance(value, int | Decimal):
        number = Decimal(value)
        if max(abs(number.adjusted()), len(number.as_tuple().digits)) > MOST_DIGITS:
            raise MalformedError(f"its {name} has more than {MOST_DIGITS} digits")


def _can_be_written(text: str) -> bool:
    return all(not "\ud800" <= letter <= "\udfff" or "\udc80" <= letter <= "\udcff" for letter in text)


def _check_pattern(node: Node) -> None:
    if isinstance(node, Pattern):
        try:
            engine.group_count(node.source)
            size = _unrolled_size(parse(node.source))
        except (ValueError, Error) as error:
            raise MalformedError(f"the pattern {node.source[:40]!r} is malformed ({error})") from error
        if size > LONGEST_TEXT:
            raise MalformedError(f"the pattern {node.source[:40]!r} repeats too often")
    elif isinstance(node, Hole):
        if (node.kind and node.kind not in KINDS) or not re.fullmatch(r"\w+", node.name):
            raise MalformedError(f"the hole {node.name[:40]!r} is of no known type")
        if node.regex:
            _check_pattern(Pattern(node.regex))
    elif isinstance(node, Template | Substitute):
        faults = (
            pattern_faults(node)
            if isinstance(node, Template)
            else replacement_faults(node.pattern, node.replacement)
        )
        for problem, _ in faults:
            raise MalformedError(problem)
    elif isinstance(node, Rewrite | Collect):
        groups = [node.group] if isinstance(node, Collect) else [piece.group for piece in node.captures()]
        for group in groups:
            if not 0 <= group <= engine.group_count(node.pattern.source):
                raise MalformedError(f"the pattern {node.pattern.source[:40]!r} has no group {group}")


def _unrolled_size(term: Term) -> int:
    """`regex` compiles a copy of a repeat's body for each round that it must make."""
    if isinstance(term, Repeat):
        return max(term.least, 1) * _unrolled_size(term.term)
    if isinstance(term, Group):
        return 1 + sum(_unrolled_size(inner) for branch in term.branches for inner in branch)
    return 1


def _growth(node: Node) -> float:
    """By what factor the node can lengthen a text. What it adds just once to a line does not count."""
    if isinstance(node, Rewrite):
        tree, groups = parse(node.pattern.source), [capture.group for capture in node.captures()]
        copies = groups.count(0) + max((groups.count(group) for group in groups if group), default=0)
        constants = [piece for piece in node.pieces if isinstance(piece, str)]
        if node.which or is_anchored(tree) or is_anchored(tree, "end"):
            return max(copies, 1) + sum(text.count("\n") for text in constants)
        return max(copies + sum(map(len, constants)) / max(shortest(tree), 1), 1)
    if isinstance(node, Substitute):
        copied = names(node.replacement)
        written, sought = (
            sum(len(leaf) if isinstance(leaf, str) else 1 for leaf in leaves(side))
            for side in (node.replacement, node.pattern.elements)
        )
        once = node.pattern.anchor != "free"
        return max(map(copied.count, copied), default=1) * (1 if once else max(written / sought, 1))
    if isinstance(node, Select):
        return max(map(node.places.count, set(node.places)), default=1)
    return 2 if isinstance(node, Step) and not isinstance(node, Each | Keep) else 1


def _try_out(program: Program, nodes: list[Node]) -> None:
    """Finds values that only their own construct can judge, such as a date format with an unknown field."""
    try:
        program.english()
        program.output(_TRIAL_LINES)
        for node in nodes:
            if isinstance(node, Conversion):
                node.tag()
                node.run_all(_TRIAL_LINES)
    except Exception as error:
        raise MalformedError(f"its program does not run ({type(error).__name__}: {error})") from error
