"""Brings a pattern near to POSIX's, which have no lookarounds and always take the longest match."""

from dataclasses import replace
from typing import NamedTuple

from likewise.language.pattern_tree import (
    ANY,
    END,
    START,
    Characters,
    Group,
    Mark,
    Repeat,
    Term,
    Terms,
    flattened,
    plain,
    rebuilt,
    walk,
)
from likewise.transform.exports.character_sets import EVERYTHING, class_of, mask_of
from likewise.transform.exports.common import WORD, InexpressibleError, edge_is_word, look

BOUNDARY = Mark(r"\b")
REST = Repeat(ANY, 0, None)


class Framed(NamedTuple):
    """A pattern without the lookarounds at its edges. `opening` are the lookaheads right after a `^`."""

    opening: tuple[Group, ...]
    before: Group | None
    core: Terms
    after: Group | None


def framed(tree: Group) -> Framed:
    terms = list(tree.branches[0] if len(tree.branches) == 1 else (tree,))
    opening = []
    while terms[:1] == [START] and terms[1:] and (found := _look_in(terms[1], "?=", "?!")):
        opening.append(found)
        del terms[1]
    before, after = _take_edge(terms, 0, "?<=", "?<!"), _take_edge(terms, -1, "?=", "?!")
    core = _simplified(with_boundaries(tuple(terms)), (after,) if after else ())
    return Framed(tuple(opening), before, core, after)


def with_boundaries(terms: Terms) -> Terms:
    r"""Lookarounds that say no more than `\b` become `\b`."""

    def restored(term: Term) -> Term:
        if not isinstance(term, Group):
            return term
        return replace(term, branches=tuple(map(restored_in, term.branches)))

    def restored_in(branch: Terms) -> Terms:
        return tuple(
            BOUNDARY
            if (term == look("?<!", WORD) and edge_is_word(plain(*branch[at + 1 :]), 0))
            or (term == look("?!", WORD) and edge_is_word(plain(*branch[:at]), -1))
            else term
            for at, term in enumerate(branch)
        )

    return restored_in(tuple(rebuilt(term, restored) for term in terms))


def consuming(lookaround: Group, between: Terms = ()) -> Terms:
    """Terms that take in what the lookaround only looks at, and for a lookbehind then `between`."""
    match lookaround:
        case Group("?=" | "?<=", branches):
            return (*with_boundaries((greedy(Group("?:", branches)),)), *between)
        case Group("?<!", ((Characters() as characters,),)):
            return (Group("?:", ((START,), (_other_than(characters), *between))),)
        case Group("?!", ((Characters() as characters,),)):
            return (Group("?:", ((END,), (_other_than(characters),))),)
        case Group("?!", ((Repeat(Characters() as optional, 0, 1), Characters() as then),)):
            either = class_of(mask_of(optional) | mask_of(then))
            only_optional = class_of(mask_of(optional) & ~mask_of(then))
            rest = consuming(look("?!", then))
            return (Group("?:", ((END,), (_other_than(either),), (only_optional, *rest))),)
    raise InexpressibleError("its patterns have no lookarounds")


def _other_than(characters: Characters) -> Characters:
    return replace(characters, negated=not characters.negated)


def greedy(term: Term) -> Term:
    """Matches the same texts, but may prefer others."""
    return rebuilt(
        term, lambda one: replace(one, mode="") if is_lazy(one) and isinstance(one, Repeat) else one
    )


def is_lazy(term: Term) -> bool:
    return isinstance(term, Repeat) and term.mode == "?"


def takes_longest(terms: Terms) -> bool:
    """Whether the match that Perl prefers at any place is also the longest there."""
    if any(map(is_lazy, walk(plain(*terms)))):
        return False
    unmarked = rebuilt(plain(*terms), lambda term: plain() if term == BOUNDARY else term)
    return _ends_line(terms) or _is_decided(unmarked, ())


def _ends_line(terms: Terms) -> bool:
    match terms[-1:]:
        case (Group(branches=branches),):
            return all(map(_ends_line, branches))
    return terms[-1:] in ((END,), (REST,))


def _look_in(term: Term, *kinds: str) -> Group | None:
    return term if isinstance(term, Group) and term.kind in kinds else None


def _take_edge(terms: list[Term], edge: int, *kinds: str) -> Group | None:
    """Removes the lookaround at an edge, also from inside a capture."""
    if not terms:
        return None
    if found := _look_in(terms[edge], *kinds):
        del terms[edge]
    elif (capture := _look_in(terms[edge], "")) and len(capture.branches) == 1:
        inner = list(capture.branches[0])
        found = _take_edge(inner, edge, *kinds)
        terms[edge] = replace(capture, branches=(tuple(inner),))
    return found


def _simplified(terms: Terms, follow: Terms) -> Terms:
    """Makes greedy whatever is lazy, possessive or atomic to no effect. `follow` is what comes next."""
    done: Terms = ()
    for term in reversed(terms):
        done = (*_simplified_term(term, (*done, *follow)), *done)
    return done


def _simplified_term(term: Term, follow: Terms) -> Terms:
    match term:
        case Repeat(Characters() as inner, least, None, "?"):
            stop, *rest = flattened(follow) or (plain(),)
            if isinstance(stop, Repeat) and stop.least == 1 and stop.mode != "?":
                rest.insert(0, Repeat(stop.term, 0, stop.most and stop.most - 1))
                stop = stop.term
            if _always_matches(follow):
                return (inner,) * least
            if isinstance(stop, Characters) and _always_matches(tuple(rest)):
                if not mask_of(inner) & ~mask_of(stop):
                    return (inner,) * least
                return (*(inner,) * least, Repeat(class_of(mask_of(inner) & ~mask_of(stop)), 0, None))
            mask, may_be_empty = _first(follow)
            return (term if may_be_empty or mask & mask_of(inner) else replace(term, mode=""),)
        case Repeat(inner, least, most, mode):
            again = (Repeat(inner, 0, None),) if most != 1 else ()
            body = _simplified_term(inner, (*again, *follow) if least <= 1 else (inner, *again, *follow))
            if least > 1 and body != _simplified_term(inner, (*again, *follow)):
                body = (inner,)
            loop = Repeat(body[0] if len(body) == 1 else plain(*body), least, most)
            return (loop if mode == "+" and _never_gives_back(loop, follow) else replace(loop, mode=mode),)
        case Group("?>", branches):
            inner = Group("?:", tuple(_simplified(branch, ()) for branch in branches))
            return (inner if _never_gives_back(inner, follow) else term,)
        case Group(_, branches) if not term.looks:
            return (replace(term, branches=tuple(_simplified(branch, follow) for branch in branches)),)
    return (term,)


def _never_gives_back(term: Term, follow: Terms) -> bool:
    return _always_matches(follow) or _is_decided(term, follow)


def _always_matches(terms: Terms) -> bool:
    items = flattened(terms)
    if items[-2:] in ((REST, END), (replace(REST, mode="?"), END)):
        items = items[:-1]
    return all(isinstance(term, Repeat) and term.least == 0 for term in items)


def _first(terms: Terms) -> tuple[int, bool]:
    """The characters that can come first, and whether the terms can match without taking one."""
    mask = 0
    for term in terms:
        match term:
            case Characters():
                found, may_be_empty = mask_of(term), False
            case Repeat(inner, least):
                found, may_be_empty = _first((inner,))
                may_be_empty |= least == 0
            case Group(_, branches) if not term.looks:
                found, may_be_empty = 0, False
                for first, empty in map(_first, branches):
                    found, may_be_empty = found | first, may_be_empty or empty
            case _:
                found, may_be_empty = (0 if term == END else EVERYTHING), False
        mask |= found
        if not may_be_empty:
            return mask, False
    return mask, True


def _is_decided(term: Term, follow: Terms) -> bool:
    """Whether the next character settles every choice in the term."""
    match term:
        case Repeat(inner, least, most, mode):
            first, may_be_empty = _first((inner,))
            again = (Repeat(inner, 0, None),) if most != 1 else ()
            settled = least == most or not (may_be_empty or first & _first(follow)[0])
            return mode != "?" and settled and _is_decided(inner, (*again, *follow))
        case Group(_, branches):
            seen = 0
            for branch in branches:
                first = _first((*branch, *follow))[0]
                if first & seen or (branch is not branches[-1] and _first(branch)[1]):
                    return False
                seen |= first
            return all(
                _is_decided(inner, (*branch[at + 1 :], *follow))
                for branch in branches
                for at, inner in enumerate(branch)
            )
    return True
