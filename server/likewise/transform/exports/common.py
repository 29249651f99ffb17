"""What the exports share: patterns made plain, and the questions that each asks of a rule."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from likewise.language.columns import delimiter_of
from likewise.language.conversions.base import Conversion
from likewise.language.edits import Branch, Chain
from likewise.language.lowering import as_rewrite, without_which
from likewise.language.node import Edit, Node
from likewise.language.pattern_tree import (
    ANY,
    KEEP,
    SKIP,
    Characters,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    Terms,
    flattened,
    is_anchored,
    is_zero_width,
    parse,
    rebuilt,
    shortest,
    walk,
)
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Keep
from likewise.transform.exports.character_sets import caseless, mask_of, named_mask, ranges_of, text_mask

WORD = Characters((r"\w",))
STRAY_BYTES = r"\p{Cs}"
_SPECIAL_CASING = "ßŉǰΐΰΣİևẖ-ẚὐὒὔὖᾀ-ᾴᾶᾷᾼῂ-ῄῆῇῌῒΐῖῗῢ-ῤῦῧῲ-ῴῶῷῼﬀ-ﬗ"
_CASES: dict[str, Literal["upper", "lower"]] = {"upcase": "upper", "downcase": "lower"}


class InexpressibleError(Exception):
    """The message completes "This rule cannot be exported for sed: …"."""


def lacks(node: Node) -> InexpressibleError:
    return InexpressibleError(f"it has no exact way to say “{node.english()}”")


def no_regex() -> InexpressibleError:
    return InexpressibleError("it has no way to write a template's lists, optional parts or added lines")


def alternatives_of(source: str) -> list[str]:
    """The texts of the pattern's outermost branches."""
    branches, depth = [""], 0
    for token in re.findall(r"\\.|\[\^?(?:\\.|[^\]\\])+\]|.", source, re.DOTALL):
        depth += (token == "(") - (token == ")")
        if token == "|" and depth == 0:
            branches.append("")
        else:
            branches[-1] += token
    return branches


def tree_of(source: str) -> Group:
    """The pattern with both cases spelled out, and word boundaries as lookarounds where one will do."""
    tree = rebuilt(parse(source), _spelled_out)
    assert isinstance(tree, Group)
    if KEEP in walk(tree):
        raise InexpressibleError(r"its pattern uses \K")
    return tree


def split_skips(tree: Group) -> tuple[tuple[Terms, ...], Group]:
    """The leading alternatives that only pass over text, and the pattern without them."""
    while len(tree.branches) == 1 and len(tree.branches[0]) == 1:
        inner = tree.branches[0][0]
        if not isinstance(inner, Group) or inner.kind != "?:":
            break
        tree = inner
    skips = tuple(branch[:-1] for branch in tree.branches if branch[-1:] == (SKIP,))
    rest = Group("?:", tree.branches[len(skips) :])
    if SKIP in walk(rest):
        raise InexpressibleError("its pattern skips text in the middle of a match")
    return skips, rest


def rewrite_of(edit: Edit) -> Rewrite:
    rewrite = as_rewrite(edit)
    if rewrite is None:
        raise lacks(edit)
    return (delimiter_of(rewrite.pattern) and without_which(rewrite)) or rewrite


def case_of(edit: Edit) -> Literal["upper", "lower"]:
    if not isinstance(edit, Conversion) or edit.tag() not in _CASES:
        raise lacks(edit)
    return _CASES[edit.tag()]


def always_fits(edit: Edit) -> bool:
    """Whether it has a result for every text, so that no part of a larger edit has to be taken back."""
    match edit:
        case Chain(edits):
            return all(map(always_fits, edits))
        case Branch(_, then, otherwise):
            return always_fits(then) and (otherwise is None or always_fits(otherwise))
    return isinstance(edit, Rewrite) or (isinstance(edit, Conversion) and edit.tag() in _CASES)


def splits_lines(node: Node) -> bool:
    rewrites = (inner for inner in node.walk() if isinstance(inner, Rewrite))
    return any(isinstance(piece, str) and "\n" in piece for inner in rewrites for piece in inner.pieces)


def place_of(rewrite: Rewrite) -> int | None:
    """Which match is replaced. None stands for all of them, and is given only if there can be several."""
    match rewrite.which:
        case At((place,)) if place:
            return place
        case None:
            tree = parse(rewrite.pattern.source)
            if is_anchored(tree) and not prefers_empty(tree):
                return 1
            adds_text = any(not isinstance(piece, Capture) for piece in rewrite.pieces)
            looks = any(isinstance(term, Group) and term.looks for term in walk(tree))
            harmless_repeat = shortest(tree) or is_zero_width(tree) or not (adds_text or looks)
            last = flattened((tree,))[-1:]
            takes_rest = shortest(tree) and last in ((Repeat(ANY, 0, None),), (Repeat(ANY, 1, None),))
            return 1 if takes_rest or (is_anchored(tree, "end") and harmless_repeat) else None
    raise InexpressibleError(f"it cannot pick the match that {rewrite.which.english()}")


def prefers_empty(term: Term) -> bool:
    """Whether it may match nothing where it could match more. Tools differ on what comes next."""
    if shortest(term) or is_zero_width(term) or is_anchored(term, "end"):
        return False
    if isinstance(term, Repeat):
        return term.mode == "?" or prefers_empty(term.term)
    if isinstance(term, Group) and term.kind != "?>":
        early = any(not sum(map(shortest, branch)) for branch in term.branches[:-1])
        return early or any(prefers_empty(inner) for branch in term.branches for inner in branch)
    return isinstance(term, Reference)


def refuse_repeated_captures(tree: Group, rewrite: Rewrite) -> None:
    """Tools differ on what a group holds after a round of a loop that left it out."""
    used = {capture.group for capture in rewrite.captures()} - {0}
    for loop in walk(tree):
        if isinstance(loop, Repeat) and loop.most != 1:
            inside = (term for term in walk(loop.term) if term is not loop.term)
            if any(isinstance(term, Group) and term.number in used for term in inside):
                raise InexpressibleError("its pattern captures text inside a loop")


def refuse_misread(context: str, characters: str | int, why: str) -> None:
    """Refuses if the context holds one of the characters, given as a class or a mask."""
    if context.isascii():
        return
    mask = named_mask(characters) if isinstance(characters, str) else characters
    for found, _ in ranges_of(mask & text_mask(context)):
        name = unicodedata.name(found, "").lower() or "a byte that is not UTF-8"
        raise InexpressibleError(f"the text holds {name}, {why}")


def refuse_special_casing(program: Program, context: str) -> None:
    if any(isinstance(node, Conversion) for node in program.walk()):
        refuse_special_letters(context)


def refuse_special_letters(context: str) -> None:
    refuse_misread(context, f"[{_SPECIAL_CASING}]", "whose case it treats differently")


def refuse_shifted_lines(program: Program) -> None:
    """For a tool that takes each line of the input through all the steps."""
    for number, step in enumerate(program.steps):
        earlier = program.steps[:number]
        if any(map(splits_lines, earlier)):
            raise InexpressibleError("it cannot go on to edit the lines that a step has split off")
        if not step.local and any(isinstance(other, Keep) for other in earlier):
            raise InexpressibleError("it goes on counting the lines that it has deleted")


def classes_in(program: Program) -> set[Characters]:
    trees = (tree_of(node.source) for node in program.walk() if isinstance(node, Pattern))
    return {term for tree in trees for term in walk(tree) if isinstance(term, Characters)}


def quantifier(repeat: Repeat) -> str:
    """The greedy quantifier, as most dialects write it."""
    short = {(0, None): "*", (1, None): "+", (0, 1): "?", (repeat.least, repeat.least): f"{{{repeat.least}}}"}
    return short.get((repeat.least, repeat.most), f"{{{repeat.least},{repeat.most or ''}}}")


def range_text(ranges: Iterable[tuple[str, str]], escaped: Callable[[str], str]) -> str:
    return "".join(
        escaped(first) + "-" * (ord(last) - ord(first) > 1) + escaped(last) * (first != last)
        for first, last in ranges
    )


def look(kind: str, *terms: Term) -> Group:
    return Group(kind, (terms,))


def boundary(mark: Mark) -> Group:
    r"""`\b` or `\B` as lookarounds."""
    after_word, after_other = ("?!", "?=") if mark.source == r"\b" else ("?=", "?!")
    return Group(
        "?:", ((look("?<=", WORD), look(after_word, WORD)), (look("?<!", WORD), look(after_other, WORD)))
    )


def _spelled_out(term: Term) -> Term:
    if isinstance(term, Characters) and term.negated and term.members[:1] == (r"\W",) and term.members[3:]:
        return Group("?:", ((look("?!", Characters(term.members[1:])), WORD),))  # Or all of `\w` is listed.
    if not isinstance(term, Group):
        return term
    if term.kind == "?i:":
        if any(isinstance(inner, Reference) for inner in walk(term)):
            raise InexpressibleError("its pattern repeats a group in any case")
        term = replace(term, kind="?:")
        return _spelled_out(rebuilt(term, lambda one: caseless(one) if isinstance(one, Characters) else one))
    return replace(term, branches=tuple(map(_with_simple_boundaries, term.branches)))


def _with_simple_boundaries(terms: Terms) -> Terms:
    flat = [
        inner
        for term in terms
        for inner in (term.branches[0] if _is_needless(term) and isinstance(term, Group) else (term,))
    ]
    for index, term in enumerate(flat):
        if term == Mark(r"\b"):
            if flat[index + 1 :] and edge_is_word(flat[index + 1], 0):
                flat[index] = look("?<!", WORD)
            elif index and edge_is_word(flat[index - 1], -1):
                flat[index] = look("?!", WORD)
    return tuple(flat)


def _is_needless(term: Term) -> bool:
    return isinstance(term, Group) and term.kind == "?:" and len(term.branches) == 1


def edge_is_word(term: Term, edge: int) -> bool:
    match term:
        case Characters():
            return not mask_of(term) & ~mask_of(WORD)
        case Repeat(inner, least):
            return least > 0 and edge_is_word(inner, edge)
        case Group(_, branches) if not term.looks:
            return all(branch and edge_is_word(branch[edge], edge) for branch in branches)
    return False
