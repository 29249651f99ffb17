"""Keeps a search along a long line from trying again where it is bound to fail.

If `(.+?)x` fails at one place, it fails at every later one, and finding that out takes the square of the
line's length. The same holds within any run of the class that a pattern first repeats: a later start
leaves the rest of the pattern only some of the places that it has already failed at.
"""

from functools import lru_cache

from likewise.language.pattern_tree import (
    KEEP,
    SKIP,
    Characters,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    UnknownSyntaxError,
    flattened,
    is_anchored,
    is_zero_width,
    parse,
    plain,
    shortest,
    walk,
)
from likewise.language.patterns import class_body


@lru_cache(maxsize=256)
def skipping_failures(source: str) -> str:
    """A pattern with the same matches, which passes over the whole run once it has failed in it."""
    try:
        tree = parse(source)
    except UnknownSyntaxError:
        return source
    *others, last = tree.branches
    if not all(is_anchored(plain(*branch)) for branch in others) or is_anchored(plain(*last)):
        return source
    if any(isinstance(term, Reference) or term in (SKIP, KEEP) for term in walk(plain(*last))):
        return source
    terms = flattened(last)
    for index, term in enumerate(terms):
        if isinstance(term, Repeat) and term.most is None and isinstance(term.term, Characters):
            opening, member = plain(*terms[:index]), _source_of(term.term)
            width = shortest(opening)
            run = f"(?:(?=.{{{width}}}{member}).)" if width else member
            return f"{source}|(?={_source_of(opening)}){run}++{SKIP.source}"
        if not _has_one_width(term):
            break
    return source


def _has_one_width(term: Term) -> bool:
    if isinstance(term, Repeat):
        return term.least == term.most and _has_one_width(term.term)
    return isinstance(term, Characters) or is_zero_width(term)


def _source_of(term: Term) -> str:
    """Captures nothing."""
    match term:
        case Characters((), True):
            return "."
        case Characters(members, negated):
            body = (one if isinstance(one, str) else "-".join(map(class_body, one)) for one in members)
            return f"[{'^' * negated}{''.join(body)}]"
        case Repeat(inner, least, most, mode):
            return f"{_source_of(inner)}{{{least},{'' if most is None else most}}}{mode}"
        case Group(kind, branches):
            return f"({kind or '?:'}{'|'.join(''.join(map(_source_of, branch)) for branch in branches)})"
    assert isinstance(term, Mark)
    return term.source
