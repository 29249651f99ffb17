r"""Patterns and strings as Python writes them. A `\p{L}` is left for the exported program to spell out."""

import re

from likewise.language.pattern_tree import END, START, Characters, Group, Mark, Reference, Repeat, Term
from likewise.transform.exports import common
from likewise.transform.exports.character_sets import mask_of, spell
from likewise.transform.exports.common import InexpressibleError

SKIPPED = "skipped"
"""The name of the group that holds text which the pattern only passes over."""

_READ_OTHERWISE = re.compile(r"\\[pPwWsSbB]|\(\*|\(\?i|\(\?<[=!][^)]*\||\[\[")
_CLASSES = [r"\d", *(rf"\p{{{name}}}" for name in "L Lu Ll M N Nl P Pc S Sc".split())]  # noqa: SIM905


def pattern_for(source: str) -> str:
    skips, rest = common.split_skips(common.tree_of(source))
    pattern = _branches(rest) if _READ_OTHERWISE.search(source) else source
    if skips:
        passed = _branches(Group("?:", skips))
        uncaptured = _branches(Group("?:", skips), capturing=False)
        # The group comes last, so that the others keep their numbers.
        pattern = f"(?!{passed})(?:{pattern})|(?P<{SKIPPED}>(?>{uncaptured}))"
    try:
        re.compile(re.sub(r"\\p\{\w+\}|(\\.)", lambda found: found[1] or "a", pattern))
    except re.error as error:
        raise InexpressibleError(f"`re` does not take its pattern ({error.msg})") from error
    return pattern


def literal(text: str) -> str:
    if "\\" in text and text.isprintable() and not text.endswith("\\"):
        for mark in "\"'":
            if mark not in text:
                return f"r{mark}{text}{mark}"
    return f'"{text}"' if text.isprintable() and not {'"', "\\"} & set(text) else repr(text)


def _branches(group: Group, *, capturing: bool = True) -> str:
    return "|".join("".join(_term(term, capturing) for term in branch) for branch in group.branches)


def _term(term: Term, capturing: bool) -> str:
    match term:
        case Characters():
            return _characters(term)
        case Mark(source):
            return source if term in (START, END) else _term(common.boundary(term), capturing)
        case Reference(group):
            return rf"(?:\{group})"
        case Repeat(Characters() | Group() as inner):
            return _term(inner, capturing) + common.quantifier(term) + term.mode
        case Repeat(inner):
            return f"(?:{_term(inner, capturing)}){common.quantifier(term)}{term.mode}"
        case Group("?<=" | "?<!" as kind, branches) if branches[1:]:
            looks = [_term(Group(kind, (branch,)), capturing) for branch in branches]
            return f"(?:{('|' * (kind == '?<=')).join(looks)})"
    return f"({term.kind or '?:' * (not capturing)}{_branches(term, capturing=capturing)})"


def _characters(characters: Characters) -> str:
    if characters.literal is not None:
        return _escaped(characters.literal, r"\^$.*+?()[]{}|")
    negated, names, ranges = spell(mask_of(characters), _CLASSES)
    body = "".join(names) + common.range_text(ranges, lambda letter: _escaped(letter, r"\^[]-&|~"))
    if not body:
        return "." if negated else "(?:(?!))"
    return body if (negated, body) == (False, r"\d") else f"[{'^' * negated}{body}]"


def _escaped(letter: str, special: str) -> str:
    if letter in special:
        return "\\" + letter
    return letter if letter.isprintable() else ascii(letter)[1:-1]
