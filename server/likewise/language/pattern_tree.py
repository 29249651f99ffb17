"""A pattern as a tree, for the code that has to reason about it or say it in another dialect."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

Member = tuple[str, str] | str
"""A range of characters, or a named class such as `\\w` or `\\P{L}`."""


@dataclass(frozen=True, slots=True)
class Characters:
    """One character: a literal, a class or the dot."""

    members: tuple[Member, ...]
    negated: bool = False

    @property
    def literal(self) -> str | None:
        match self:
            case Characters(((str(first), last),), False) if first == last:
                return first
        return None


@dataclass(frozen=True, slots=True)
class Mark:
    """Takes no text: `^`, `$`, `\\b`, `\\B`, `\\K` or `SKIP`."""

    source: str


@dataclass(frozen=True, slots=True)
class Reference:
    group: int


@dataclass(frozen=True, slots=True)
class Group:
    """`kind` is what follows the parenthesis, such as `?:` or `?<!`. A capture has a `number` instead."""

    kind: str
    branches: tuple["Terms", ...]
    number: int = 0

    @property
    def looks(self) -> bool:
        return self.kind in ("?=", "?!", "?<=", "?<!")


@dataclass(frozen=True, slots=True)
class Repeat:
    """`mode` is empty for a greedy repeat, `?` for a lazy one and `+` for a possessive one."""

    term: "Term"
    least: int
    most: int | None
    mode: str = ""


Term = Characters | Mark | Reference | Group | Repeat
Terms = tuple[Term, ...]

ANY = Characters((), negated=True)
START, END, KEEP, SKIP = Mark("^"), Mark("$"), Mark(r"\K"), Mark("(*SKIP)(*F)")

_ESCAPE = r"\\(?:[pP]\{\w+\}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)"
_TOKEN = re.compile(
    r"(?P<mark>[$^]|\\[bBK]|\(\*SKIP\)\(\*F(?:AIL)?\))"
    r"|(?P<caseless>\(\?i\))"
    r"|(?P<opening>\((?:\?(?:[:>=!]|<[=!]|i:)|(?![?*])))"
    r"|(?P<repeat>(?:[*+?]|\{\d+(?:,\d*)?\}|\{,\d+\})[?+]?)"
    r"|(?P<reference>\\[1-9](?!\d))"
    rf"|(?P<set>\[\^?+(?:{_ESCAPE}|\[(?!:)|[^\]\\\[])+\])"
    rf"|(?P<other>{_ESCAPE}|.)",
    re.DOTALL,
)
_MEMBER = re.compile(rf"({_ESCAPE}|.)(?:-({_ESCAPE}|.))?", re.DOTALL)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class UnknownSyntaxError(ValueError):
    """The pattern is malformed, or outside the syntax that the language uses."""


@lru_cache(maxsize=1024)
def parse(source: str) -> Group:
    """The pattern as a plain group of its alternatives."""
    open_groups: list[tuple[str, int, list[list[Term]]]] = [("?:", 0, [[]])]
    captures = 0
    for token in _TOKEN.finditer(source):
        text, (kind, number, branches) = token[0], open_groups[-1]
        terms = branches[-1]
        if token.lastgroup == "caseless" and kind == "?:" and branches == [[]]:
            open_groups[-1] = ("?i:", number, branches)
        elif token.lastgroup == "opening":
            captures += text == "("
            open_groups.append((text[1:], captures if text == "(" else 0, [[]]))
        elif text == ")" and len(open_groups) > 1:
            open_groups.pop()
            open_groups[-1][2][-1].append(Group(kind, tuple(map(tuple, branches)), number))
        elif text == "|":
            branches.append([])
        elif token.lastgroup == "repeat" and terms:
            terms.append(_repeat(terms.pop(), text))
        else:
            terms.append(_atom(token.lastgroup, text))
    if len(open_groups) > 1:
        raise UnknownSyntaxError("a group is not closed")
    kind, _, branches = open_groups[0]
    whole = Group(kind, tuple(map(tuple, branches)))
    return whole if kind == "?:" else plain(whole)


def plain(*terms: Term) -> Group:
    return Group("?:", (terms,))


def character(text: str) -> Characters:
    return Characters(((text, text),))


def walk(term: Term) -> Iterator[Term]:
    """The term and all those inside it."""
    yield term
    if isinstance(term, Repeat):
        yield from walk(term.term)
    elif isinstance(term, Group):
        for branch in term.branches:
            for inner in branch:
                yield from walk(inner)


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to every part of it, innermost first."""
    if isinstance(term, Repeat):
        term = replace(term, term=rebuilt(term.term, change))
    elif isinstance(term, Group):
        branches = tuple(tuple(rebuilt(inner, change) for inner in branch) for branch in term.branches)
        term = replace(term, branches=branches)
    return change(term)


def uncaptured(term: Term) -> Term:
    return rebuilt(
        term, lambda one: Group("?:", one.branches) if isinstance(one, Group) and one.number else one
    )


def flattened(terms: Terms) -> Terms:
    """The terms, with the groups that only enclose or capture them taken away."""
    flat: Terms = ()
    for term in terms:
        if isinstance(term, Group) and term.kind in ("", "?:") and len(term.branches) == 1:
            flat += flattened(term.branches[0])
        else:
            flat += (term,)
    return flat


def shortest(term: Term) -> int:
    """A lower bound on the length of a match."""
    match term:
        case Characters():
            return 1
        case Repeat(inner, least):
            return least * shortest(inner)
        case Group(_, branches) if not term.looks:
            return min((sum(map(shortest, branch)) for branch in branches if SKIP not in branch), default=0)
    return 0


def is_zero_width(term: Term) -> bool:
    if isinstance(term, Group):
        return term.looks or all(is_zero_width(inner) for branch in term.branches for inner in branch)
    return isinstance(term, Mark)


def is_anchored(term: Term, side: Literal["start", "end"] = "start") -> bool:
    """Whether every match touches that side of the line."""
    if isinstance(term, Group) and not term.looks:
        edge = 0 if side == "start" else -1
        return all(branch and is_anchored(branch[edge], side) for branch in term.branches)
    return term == (START if side == "start" else END)


def is_self_contained(term: Term) -> bool:
    """Whether it means the same inside a larger pattern."""
    return not any(isinstance(inner, Reference) or inner in (SKIP, KEEP) for inner in walk(term))


def _repeat(term: Term, text: str) -> Repeat:
    if text[0] in _BOUNDS:
        return Repeat(term, *_BOUNDS[text[0]], text[1:])
    bounds, _, mode = text[1:].partition("}")
    least, comma, most = bounds.partition(",")
    return Repeat(term, int(least or 0), int(most) if most else None if comma else int(least), mode)


def _atom(sort: str | None, text: str) -> Term:
    if sort == "mark":
        return SKIP if text.startswith("(") else Mark(text)
    if sort == "reference":
        return Reference(int(text[1]))
    if sort == "set":
        negated = text[1] == "^"
        return Characters(tuple(_members(text[1 + negated : -1])), negated)
    if sort != "other" or text in "()[\\":
        raise UnknownSyntaxError(f"unexpected {text}")
    return ANY if text == "." else Characters((_member(text),))


def _members(body: str) -> Iterator[Member]:
    for first, last in _MEMBER.findall(body):
        low, high = _member(first), _member(last or first)
        if not last:
            yield low
        elif isinstance(low, tuple) and isinstance(high, tuple):
            yield (low[0], high[0])
        else:
            raise UnknownSyntaxError(f"{first}-{last} is no range")


def _member(text: str) -> Member:
    if len(text) == 1 or not (text[1].isascii() and text[1].isalnum()):
        return (text[-1], text[-1])
    if text[1] in "dDsSwW" or text.endswith("}"):
        return text
    found = chr(int(text[2:], 16)) if len(text) > 2 else _CONTROLS.get(text[1])
    if found is None:
        raise UnknownSyntaxError(f"unknown escape {text}")
    return (found, found)
