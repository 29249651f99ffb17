"""A rewrite as sed commands. Where one `s` would match otherwise, the script first marks the right places."""

from dataclasses import replace
from itertools import takewhile

from likewise.language.pattern_tree import (
    ANY,
    END,
    START,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    Terms,
    flattened,
    is_zero_width,
    plain,
    shortest,
    uncaptured,
    walk,
)
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.transform.exports import common, posix
from likewise.transform.exports.common import InexpressibleError
from likewise.transform.exports.posix import REST, Framed
from likewise.transform.exports.sed_syntax import MARKER, Printer

_BEFORE, _AFTER, _MATCH = -1, -2, 0
"""Numbers for the groups that are added around the pattern's own."""
_SHORTEST_TEXTS = (Repeat(ANY, 0, None, "?"), Repeat(ANY, 1, None, "?"))


def substitutions(rewrite: Rewrite, parts: Framed, context: str, label: str) -> list[str]:
    """Commands for the rewrite, whose pattern is `parts` less its opening lookaheads."""
    place = common.place_of(rewrite)
    if place != 1 and not shortest(plain(*parts.core)):
        raise InexpressibleError("it goes on differently after an empty match")
    before, after = ((edge,) if edge else () for edge in (parts.before, parts.after))
    whole = posix.with_boundaries((*before, *parts.core, *after))
    bare = not any(isinstance(term, Group) and term.looks for term in whole)
    if bare and (place or 1) > 0 and posix.takes_longest(whole):
        flag = "g" if place is None else "" if place == 1 else str(place)
        return [_command(whole or (START,), rewrite.pieces, context) + flag]
    if place == 1:
        return _after_shortest_start(rewrite, parts, context) or [_first(parts, rewrite.pieces, context)]
    if place or common.splits_lines(rewrite):
        raise InexpressibleError("one command cannot find the places for this pattern")
    return _by_marking(parts, rewrite.pieces, context, label)


def address(parts: Framed, context: str) -> str:
    """Picks the lines that hold a match."""
    before, after = (posix.consuming(edge) if edge else () for edge in (parts.before, parts.after))
    terms = (*before, posix.greedy(plain(*parts.core)), *after)
    return f"/{Printer(context).pattern(terms) or '^'}/"


def _command(terms: Terms, pieces: tuple[Piece, ...], context: str, *, marked: bool = False) -> str:
    printer = Printer(context, marked=marked)
    return f"s/{printer.pattern(terms)}/{printer.replacement(pieces)}/"


def _captured(number: int, *terms: Term) -> Group:
    return Group("", (terms,), number)


def _tail(parts: Framed) -> Terms:
    """With the rest of the line in the match, all matches are as long, and sed prefers the one Perl does."""
    if parts.after is None and parts.core[-1:] == (END,):
        return ()
    return (*(posix.consuming(parts.after) if parts.after else ()), REST, END)


def _first(parts: Framed, pieces: tuple[Piece, ...], context: str) -> str:
    terms = (_captured(_MATCH, *parts.core),) if any(_is_match(piece) for piece in pieces) else parts.core
    if parts.before:
        terms, pieces = (
            (_captured(_BEFORE, *posix.consuming(parts.before)), *terms),
            (Capture(_BEFORE), *pieces),
        )
    if tail := _tail(parts):
        terms, pieces = (*terms, _captured(_AFTER, *tail)), (*pieces, Capture(_AFTER))
    return _command(terms, pieces, context)


def _after_shortest_start(rewrite: Rewrite, parts: Framed, context: str) -> list[str]:
    """An opening `.*?` ends where the rest first matches, so one command marks that place for the next."""
    core = parts.core[parts.core[:1] == (START,) :]
    terms = flattened(core)
    if not terms or terms[0] not in _SHORTEST_TEXTS or parts.before or common.splits_lines(rewrite):
        return []
    looks = tuple(takewhile(is_zero_width, terms[1:]))
    rest = terms[1 + len(looks) :]
    ending = posix.consuming(parts.after) if parts.after else ()
    match looks:
        case (Group("?=") as ahead,) if rest == (REST, END) and not ending:
            sought = posix.consuming(ahead)
        case _ if shortest(plain(*rest[:1])):
            sought = posix.with_boundaries((*looks, *rest, *ending))
        case _:
            return []
    if any(isinstance(term, Reference) for term in walk(plain(*sought))):
        return []
    found = uncaptured(posix.greedy(plain(*sought)))
    if shortest(terms[0]):
        marking = _command((_captured(1, ANY), _captured(2, found)), (Capture(1), "\n", Capture(2)), context)
    else:
        marking = _command((found,), ("\n", Capture(0)), context)
    marked = _with_first(core, [plain(REST, MARKER), *(plain() for _ in looks)])
    return [marking, _first(parts._replace(core=marked), rewrite.pieces, context), r"s/\n//g"]


def _with_first(terms: Terms, substitutes: list[Term]) -> Terms:
    """Puts the substitutes, which it uses up, in the place of the first terms, inside groups too."""
    changed: list[Term] = []
    for term in terms:
        if isinstance(term, Group) and flattened((term,)) != (term,):
            changed.append(replace(term, branches=(_with_first(term.branches[0], substitutes),)))
        else:
            changed.append(substitutes.pop(0) if substitutes else term)
    return tuple(changed)


def _is_match(piece: Piece) -> bool:
    return isinstance(piece, Capture) and piece.group == 0


def _by_marking(parts: Framed, pieces: tuple[Piece, ...], context: str, label: str) -> list[str]:
    """Puts markers around each match in turn. No class matches one, so the search goes on after the last."""
    core = plain(*parts.core)
    uses_groups = any(isinstance(piece, Capture) and piece.group for piece in pieces)
    marks = {term for term in walk(core) if isinstance(term, Mark)}
    if marks - {START, END} or (marks and uses_groups):
        raise InexpressibleError("it would take the longest match, where the rule may take a shorter one")
    terms: Terms = (_captured(_MATCH, uncaptured(core)), _captured(_AFTER, *_tail(parts)))
    marking: tuple[Piece, ...] = ("\n", Capture(_MATCH), "\n", Capture(_AFTER))
    if parts.before:
        if parts.before.kind == "?<=" and list(map(len, parts.before.branches)) != [1]:
            raise InexpressibleError("its patterns have no lookarounds")
        before = _captured(_BEFORE, *posix.consuming(parts.before, (Repeat(MARKER, 0, 1),)))
        terms, marking = (before, *terms), (Capture(_BEFORE), *marking)
    inside = core if uses_groups else REST
    marked: Terms = (MARKER, _captured(_MATCH, inside) if any(map(_is_match, pieces)) else inside, MARKER)
    mark, change = (
        _command(terms, marking, context, marked=True),
        _command(marked, pieces, context, marked=True),
    )
    return [f":{label}", mark, f"t{label}", f"{change}g"]
