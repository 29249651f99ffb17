"""Pairs to type into VS Code's find and replace, whose patterns are JavaScript's with the `u` flag."""

from collections.abc import Iterator
from dataclasses import replace

from likewise.language.conditions import negate
from likewise.language.edits import Chain
from likewise.language.lowering import lookahead, unbranched, without_which
from likewise.language.node import Condition, Step
from likewise.language.pattern_tree import (
    END,
    SKIP,
    START,
    Characters,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    Terms,
    plain,
    shortest,
    walk,
)
from likewise.language.program import Program
from likewise.language.rewrite import Piece
from likewise.language.steps import Each, Keep
from likewise.transform.exports import common
from likewise.transform.exports.character_sets import mask_of, spell
from likewise.transform.exports.common import InexpressibleError, lacks, look, tree_of

_CLASSES = [rf"\p{{{name}}}" for name in "Alpha L Lu Ll M N Nd P Pc S Sc space Join_C".split()]  # noqa: SIM905
_NOT_AFTER_LAST_LINE = r"(?!(?<=\n)(?![^]))"
"""The editor shows an empty line after the final line end. It is no line of the text."""


def script(program: Program, context: str) -> str:
    common.refuse_misread(context, r"[\p{Cs}\u2028\u2029]", "which the editor does not keep within a line")
    pairs = [pair for step in program.steps for pair in _pairs(step)]
    lines = [f"Find: {pattern}\nReplace: {replacement}\n" for pattern, replacement in pairs]
    times = " for each pair in turn" if len(pairs) > 1 else ""
    return "".join(lines) + f"Turn on Match Case and Use Regular Expression, and Replace All{times}.\n"


def _pairs(step: Step) -> Iterator[tuple[str, str]]:
    if isinstance(step, Keep):
        yield _Printer().terms((START, _guard(negate(step.condition)))) + r".*\r?\n?", ""
        return
    if not isinstance(step, Each):
        raise lacks(step)
    step = unbranched(step)
    if step.when and step.otherwise:
        raise InexpressibleError("find and replace cannot choose between two edits")
    if isinstance(step.edit, Chain) and not step.when and common.always_fits(step.edit):
        if any(map(common.splits_lines, step.edit.edits[:-1])):
            raise lacks(step.edit)
        for edit in step.edit.edits:
            yield from _pairs(Each(edit))
    else:
        yield _pair(step)


def _pair(step: Each) -> tuple[str, str]:
    rewrite = without_which(common.rewrite_of(step.edit))
    if rewrite is None:
        raise lacks(step.edit)
    tree = tree_of(rewrite.pattern.source)
    if SKIP in walk(tree):
        raise InexpressibleError("its patterns cannot pass over text, such as what is in quotes")
    if common.prefers_empty(tree):
        raise InexpressibleError("it goes on differently after an empty match")
    common.refuse_repeated_captures(tree, rewrite)
    terms = tree.branches[0] if len(tree.branches) == 1 else (tree,)
    if step.when and terms[:1] == (START,):
        terms = (START, _guard(step.when), *terms[1:])
    elif step.when:
        terms = (*terms, look("?<=", START, _guard(step.when), tree_of(".*")))
    printer = _Printer()
    pattern = printer.terms(terms) or "(?:)"
    if not shortest(tree) and rewrite.run(""):
        pattern += _NOT_AFTER_LAST_LINE
    return pattern, printer.replacement(rewrite.pieces)


def _guard(condition: Condition) -> Term:
    source = lookahead(condition)
    if source is None:
        raise InexpressibleError(f"a pattern cannot pick each line that {condition.english()}")
    return tree_of(source)


class _Printer:
    """JavaScript has no atomic groups. Their stand-ins capture, so the groups get new numbers."""

    def __init__(self) -> None:
        self._count = 0
        self._numbers: dict[int, int] = {}

    def terms(self, terms: Terms) -> str:
        return "".join(map(self._term, terms))

    def replacement(self, pieces: tuple[Piece, ...]) -> str:
        text = ""
        for piece in reversed(pieces):
            if isinstance(piece, str):
                escapes = {"\\": "\\\\", "$": "$$", "\n": r"\n", "\t": r"\t"}
                text = piece.translate(str.maketrans(escapes)) + text
                continue
            name = str(self._numbers[piece.group]) if piece.group else "&"
            if piece.group and text[:1].isdecimal() and int(name + text[0]) <= self._count:
                raise InexpressibleError("a digit after a group would be read as part of its number")
            case = {"upper": r"\U", "lower": r"\L"}[common.case_of(piece.edit)] if piece.edit else ""
            text = f"{case}${name}{text}"
        return text

    def _term(self, term: Term) -> str:
        match term:
            case Characters():
                return _characters(term)
            case Mark(source):
                return source if term in (START, END) else self._term(common.boundary(term))
            case Reference(group):
                return rf"(?:\{self._numbers.get(group, group)})"
            case Repeat(Characters() as inner, _, None, "+"):
                return self.terms((replace(term, mode=""), look("?!", inner)))
            case Repeat(mode="+"):
                return self._term(look("?>", replace(term, mode="")))
            case Repeat(inner):
                text = self._term(inner)
                is_unit = isinstance(inner, Characters) or (isinstance(inner, Group) and inner.number)
                return (text if is_unit else f"(?:{self._bare(inner, text)})") + _quantifier(term)
        return self._group(term)

    def _bare(self, term: Term, text: str) -> str:
        return text[3:-1] if isinstance(term, Group) and term.kind == "?:" and term.branches[1:] else text

    def _group(self, group: Group) -> str:
        if group.number or group.kind == "?>":
            self._count += 1
            self._numbers[group.number] = self._count
        number = self._count
        body = "|".join(map(self.terms, group.branches))
        if group.kind == "?>":
            return rf"(?=({body}))(?:\{number})"
        return body if group == plain(*group.branches[0]) else f"({group.kind}{body})"


def _quantifier(repeat: Repeat) -> str:
    return common.quantifier(repeat) + repeat.mode


def _characters(characters: Characters) -> str:
    """Never matches a line end, since the editor may search the whole text at once."""
    if characters.literal is not None:
        return _escaped(characters.literal, r"\^$.*+?()[]{}|")
    negated, names, ranges = spell(mask_of(characters), _CLASSES)
    body = "".join(names) + common.range_text(ranges, lambda character: _escaped(character, r"\^[]-"))
    if negated:
        if r"\p{space}" in names:
            return f"[^{body}]" if body != r"\p{space}" else r"\P{space}"
        return rf"[^{body}\r\n]" if body else "."
    if r"\p{space}" in names:
        return r"[^\P{space}\r\n]" if body == r"\p{space}" else rf"(?:(?![\r\n])[{body}])"
    return body if len(names) == 1 and not ranges else f"[{body}]"


def _escaped(character: str, special: str) -> str:
    if character in special:
        return "\\" + character
    return character if character.isprintable() else rf"\u{{{ord(character):x}}}"
