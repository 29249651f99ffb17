"""Patterns whose matches are given pieces of a text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.language.english import quote
from likewise.language.patterns import BRACKETS, Pattern, escape, none_of
from likewise.language.tokens import TOKENS
from likewise.language.units import matches
from likewise.synthesis.problem import Hints

_TOKEN_COSTS = {
    **dict.fromkeys(("email", "url", "ip", "hashtag", "mention", "money", "percentage", "date", "time"), 0.1),
    **dict.fromkeys(("phone", "hex", "tag", "string", "parentheses"), 0.2),
    "number": 0.4,
    "amount": 0.45,
    "decimal": 0.5,
    "digits": 0.5,
    "file": 0.5,
    "host": 0.6,
    "version": 0.7,
    "capitalised": 0.8,
    "capitals": 0.9,
    "name": 1.0,
    "letters": 1.1,
    "alphanumeric": 1.2,
    "word": 1.2,
    "lowercase": 1.5,
    "identifier": 1.5,
    "digit": 1.0,
    "letter": 1.5,
    "character": 1.5,
}
_RUN = re.compile(r"\d+|[A-Z]+|[a-z]+|.", re.S)
_ENCLOSERS = {**BRACKETS, '"': '"', "'": "'", "`": "`", "*": "*"}


class Units(NamedTuple):
    pattern: Pattern
    cost: float
    kind: str


def named_units(hints: Hints) -> Iterator[Units]:
    """The token types, and what the instruction points at."""
    for name, cost in _TOKEN_COSTS.items():
        named = name in hints.tokens
        yield Units(matches(name), 0.3 * cost if named else cost + 0.2, "named token" if named else name)
    for name in (name for name in hints.tokens if name not in _TOKEN_COSTS and name in TOKENS):
        yield Units(matches(name), 0.3, "named token")
    for rank, target in enumerate(hints.targets[:3]):
        yield Units(Pattern(target.source, "match"), 0.2 + 0.2 * rank, "asked")


def units_like(pieces: Sequence[str], text: str) -> Iterator[Units]:
    """Patterns drawn from the shape that the pieces share, and from what stands around them in the text."""
    shapes = [_RUN.findall(piece) for piece in pieces[:8]]
    if len({len(shape) for shape in shapes}) == 1 and len(shapes[0]) <= 9:
        columns = list(zip(*shapes, strict=True))
        left, right = (r"\b" * edge.isalnum() for edge in (pieces[0][0], pieces[0][-1]))
        noun = f"match like {quote(pieces[0])}"
        for kind, cost in (("shape", 0.7), ("shape with words", 0.8), ("shape with lengths", 0.9)):
            runs = [_run_source(column, kind) for column in columns]
            if all(runs):
                yield Units(Pattern(left + "".join(runs) + right, noun), cost, kind)
    start = text.find(pieces[0])
    ahead, behind = text[:start], text[start + len(pieces[0]) :]
    if (opening := ahead[-1:]) in _ENCLOSERS and behind[:1] == (closing := _ENCLOSERS[opening]):
        depth = min(2, len(ahead) - len(ahead.rstrip(opening)))
        yield Units(enclosed_by(opening * depth, closing * depth), 0.4, "enclosed")
    body = r"\w+" if all(re.fullmatch(r"\w+", piece) for piece in pieces) else r"[^\s,;&)\]]+"
    if lead := re.search(r"(?:\b\w{1,20} ?)?[=:#@$] ?$|\b\w{1,20} $", ahead[-24:]):
        for mark in dict.fromkeys((lead[0], re.sub(r"^\w* ?", "", lead[0]))):
            if mark.strip():
                yield Units(
                    Pattern(
                        f"(?<=(?<!\\w){escape(mark)}){body}"
                        if mark in "@#$"
                        else f"(?<={escape(mark)}){body}",
                        f"value after {quote(mark)}",
                    ),
                    1,
                    "after",
                )
    if trail := re.match(r"[=:(]| ?[^\W\d]{1,8}\b|%", behind):
        yield Units(Pattern(rf"\b\w+(?={escape(trail[0])})", f"word before {quote(trail[0])}"), 1.1, "before")
    if not pieces[0][0].isalnum():
        yield Units(
            Pattern(rf"(?<!\S){escape(pieces[0][0])}\S+", f"word like {quote(pieces[0])}"), 1, "marked"
        )


def enclosed_by(opening: str, closing: str) -> Pattern:
    """The insides of pairs. Stepping over each closing mark keeps it from opening the next pair."""
    inside = rf"{escape(opening)}\K{none_of(opening + closing)}+(?={escape(closing)})"
    if opening == closing:
        inside = rf"(?:\G(?!^){escape(closing)}{none_of(opening)}*)?{inside}"
    return Pattern(inside, f"span inside {opening}{closing}")


def _run_source(runs: Sequence[str], kind: str) -> str:
    """Empty where the runs have nothing in common."""
    text, same = "".join(runs), len(set(runs)) == 1
    if same and (not text.isalnum() or (kind == "shape with words" and not text.isdigit())):
        return escape(runs[0])
    fixed = kind == "shape with lengths" and len(set(map(len, runs))) == 1
    for test, source in ((str.isdigit, r"\d"), (str.isupper, r"\p{Lu}"), (str.islower, r"\p{Ll}")):
        if all(map(test, runs)):
            return source + (f"{{{len(runs[0])}}}" if fixed else "+")
    return ""
