"""A rewrite as sed commands. Where one `s` would match otherwise, the script first marks the right places."""

from dataclasses import replace

from likewise.language.pattern_tree import (
    END,
    START,
    Characters,
    Group,
    Mark,
    Repeat,
    Term,
    Terms,
    plain,
    rebuilt,
    shortest,
    walk,
)
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.transform.exports import common, posix
from likewise.transform.exports.common import InexpressibleError
from likewise.transform.exports.posix import BOUNDARY, REST, Framed
from likewise.transform.exports.sed_syntax import MARKER, Printer

_BEFORE, _AFTER, _MATCH = -1, -2, 0
"""Numbers for the groups that are added around the pattern's own."""
_UNMARK = r"s/\n//g"


def substitutions(rewrite: Rewrite, parts: Framed, context: str, label: str) -> list[str]:
    """Commands for the rewrite, whose pattern is `parts` less its opening lookaheads."""
    place = common.place_of(rewrite)
    if place != 1 and not shortest(plain(*parts.core)):
        raise InexpressibleError("it goes on differently after an empty match")
    edges = ([parts.before] if parts.before else [], [parts.after] if parts.after else [])
    whole = posix.with_boundaries((*edges[0], *parts.core, *edges[1]))
    bare = not any(isinstance(term, Group) and term.looks for term in whole)
    if bare and (place or 1) > 0 and posix.takes_longest(whole):
        return [
            _command(whole or (START,), rewrite.pieces, context) + {None: "g", 1: ""}.get(place, f"{place}")
        ]
    if place == 1 and not any(map(posix.is_lazy, walk(plain(*parts.core)))):
        return [_first(parts, rewrite.pieces, context, marked=False)]
    if common.splits_lines(rewrite):
        raise InexpressibleError("it cannot both break the line and find the places for this pattern")
    if place == 1:
        return _first_lazily(parts, rewrite.pieces, context)
    return _by_marking(parts, rewrite.pieces, place, context, label)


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


def _first(parts: Framed, pieces: tuple[Piece, ...], context: str, *, marked: bool) -> str:
    terms = (_captured(_MATCH, *parts.core),) if any(_is_match(piece) for piece in pieces) else parts.core
    if parts.before:
        terms, pieces = (
            (_captured(_BEFORE, *posix.consuming(parts.before)), *terms),
            (Capture(_BEFORE), *pieces),
        )
    if tail := _tail(parts):
        terms, pieces = (*terms, _captured(_AFTER, *tail)), (*pieces, Capture(_AFTER))
    return _command(terms, pieces, context, marked=marked)


def _is_match(piece: Piece) -> bool:
    return isinstance(piece, Capture) and piece.group == 0


def _first_lazily(parts: Framed, pieces: tuple[Piece, ...], context: str) -> list[str]:
    """A lazy repeat ends where the rest of the pattern first matches, and that is what sed searches for."""
    commands, core = [], parts.core
    before = posix.consuming(parts.before) if parts.before else ()
    while cut := _cut_at_lazy(core):
        head, lazy, rest, (whole_head, whole) = cut
        tail = (posix.greedy(plain(*rest)), *_tail(parts))
        from_start = head == (START,)
        if not from_start:
            if BOUNDARY in posix.flat(rest)[:1] and not _ends_outside_word(head):
                raise InexpressibleError("its patterns have no lazy repeats")
            terms = (_captured(_BEFORE, *before, *head), _captured(_AFTER, lazy, *tail))
            commands.append(_command(terms, (Capture(_BEFORE), "\n", Capture(_AFTER)), context, marked=True))
        commands.append(_command(tail, ("\n", Capture(_MATCH)), context, marked=True))
        core = whole_head if from_start else whole
    commands += [_first(parts._replace(core=core), pieces, context, marked=True), _UNMARK]
    return [address(parts, context) + "{", *(f"  {command}" for command in commands), "}"]


def _ends_outside_word(terms: Terms) -> bool:
    last = terms[-1] if terms else None
    return isinstance(last, Characters) and not (last.literal or "_").replace("_", "a").isalnum()


def _cut_at_lazy(terms: Terms) -> tuple[Terms, Repeat, Terms, tuple[Terms, Terms]] | None:
    """The terms before the first lazy repeat, it made greedy and those after it.

    Last come all the terms with a marker after the repeat, and with one on each side of it.
    """
    for at, term in enumerate(terms):
        earlier, later = terms[:at], terms[at + 1 :]
        if (
            isinstance(term, Repeat)
            and term.mode == "?"
            and isinstance(term.term, Characters)
            and not term.most
        ):
            least, loop = (term.term,) * term.least, Repeat(term.term, 0, None)
            ending = (loop, MARKER, *later)
            return (
                (*earlier, *least),
                loop,
                later,
                ((*earlier, *least, *ending), (*earlier, *least, MARKER, *ending)),
            )
        if isinstance(term, Group) and term.kind in "?:" and not term.branches[1:]:
            cut = _cut_at_lazy(term.branches[0])
            if cut:
                one, both = ((*earlier, replace(term, branches=(inner,)), *later) for inner in cut[3])
                return (*earlier, *cut[0]), cut[1], (*cut[2], *later), (one, both)
    return None


def _by_marking(
    parts: Framed, pieces: tuple[Piece, ...], place: int | None, context: str, label: str
) -> list[str]:
    """Puts markers around each match in turn. No class matches one, so the search goes on after the last."""
    core = plain(*parts.core)
    uses_groups = any(isinstance(piece, Capture) and piece.group for piece in pieces)
    marks = {term for term in walk(core) if isinstance(term, Mark)}
    if marks - {START, END} or (marks and uses_groups):
        raise InexpressibleError("it would take the longest match, where the rule may take a shorter one")
    uncaptured = rebuilt(core, _uncaptured)
    terms: Terms = (_captured(_MATCH, uncaptured), _captured(_AFTER, *_tail(parts)))
    marking: tuple[Piece, ...] = ("\n", Capture(_MATCH), "\n", Capture(_AFTER))
    if parts.before:
        if parts.before.kind == "?<=" and list(map(len, parts.before.branches)) != [1]:
            raise InexpressibleError("its patterns have no lookarounds")
        before = _captured(_BEFORE, *posix.consuming(parts.before, (Repeat(MARKER, 0, 1),)))
        terms, marking = (before, *terms), (Capture(_BEFORE), *marking)
    inside = core if uses_groups else REST
    marked: Terms = (MARKER, _captured(_MATCH, inside) if any(map(_is_match, pieces)) else inside, MARKER)
    if place and place < 0:
        later = Repeat(plain(REST, MARKER), 2 * (-place - 1), 2 * (-place - 1))
        marked = (*marked, _captured(_AFTER, *((later,) if later.least else ()), REST, END))
        pieces = (*pieces, Capture(_AFTER))
    flag = "g" if place is None else str(place) if place > 0 else ""
    return [
        f":{label}",
        _command(terms, marking, context, marked=True),
        f"t{label}",
        _command(marked, pieces, context, marked=True) + flag,
        *([_UNMARK] if place else []),
    ]


def _uncaptured(term: Term) -> Term:
    return Group("?:", term.branches) if isinstance(term, Group) and term.number else term
