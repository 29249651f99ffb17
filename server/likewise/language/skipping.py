"""Keeps a search along a long line from trying again where it is bound to fail.

If `(.+?)x` fails at one place, it fails at every later one, and finding that out takes the square of the
line's length. The same holds within any run of the class that a pattern first repeats: a later start
leaves the rest of the pattern only some of the places that it has already failed at.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from likewise.language.pattern_tree import (
    ANY,
    SKIP,
    Characters,
    Group,
    Mark,
    Repeat,
    Term,
    Terms,
    UnknownSyntaxError,
    flattened,
    is_anchored,
    is_self_contained,
    is_zero_width,
    parse,
    plain,
    shortest,
    walk,
)
from likewise.language.patterns import class_body

_PEEK_THAT_CAPTURES_NOTHING = re.compile(r"(?<!\\)\(\?(?:!\.\*|=\.\*(?=[^()]*(?<!\\)\)))(?![?+])")


@lru_cache(maxsize=256)
def skipping_failures(source: str) -> str:
    """A pattern with the same matches, which passes over such places once it has failed."""
    terms = _searching_terms(source) or ()
    hopeless = [*_rest_of_line(terms), *_rest_of_run(terms)]
    # `regex` takes quadratic time to give back a long greedy run.
    lazy = _PEEK_THAT_CAPTURES_NOTHING.sub(r"\g<0>?", source)
    return lazy + "".join(f"|{stretch}{SKIP.source}" for stretch in hopeless)


@lru_cache(maxsize=256)
def scans_once(source: str) -> bool:
    """Whether, with its failures skipped, it never goes far along a line from more than a few places."""
    terms = _searching_terms(source)
    if not terms:
        return terms is not None
    peeks = (term for term in walk(plain(*terms)) if isinstance(term, Group) and term.looks)
    peeks_far = any(isinstance(inner, Repeat) and not inner.most for peek in peeks for inner in walk(peek))
    return any(_rest_of_line(terms)) and not peeks_far


def _searching_terms(source: str) -> Terms | None:
    """The one alternative that is not tied to the start of the line, if any. None if it is not so simple."""
    try:
        branches = parse(source).branches
    except UnknownSyntaxError:
        return None
    match [plain(*branch) for branch in branches if not is_anchored(plain(*branch))]:
        case []:
            return ()
        case [searching] if is_self_contained(searching):
            return flattened((searching,))
    return None


def _rest_of_line(terms: Terms) -> Iterator[str]:
    """Once a plain sequence has led to a run of anything, no later start leads there sooner."""
    for index, term in enumerate(terms):
        match term:
            case Repeat(inner, _, None) if inner == ANY:
                yield f"(?={_source_of(plain(*terms[:index]))}).++"
                return
            case Repeat(Characters(), _, _, "" | "?"):
                continue
        if not _has_one_width(term):
            return


def _rest_of_run(terms: Terms) -> Iterator[str]:
    """The places from which the pattern's opening would lead into the same run of a class."""
    opening = tuple(takewhile(_has_one_width, terms))
    match terms[len(opening) :]:
        case (Repeat(Characters() as member, _, None), *_) if member != ANY:
            width, step = shortest(plain(*opening)), _source_of(member)
            step = f"(?:(?=.{{{width}}}{step}).)" if width else step
            yield f"(?={_source_of(plain(*opening))}){step}++"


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
