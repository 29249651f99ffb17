"""δ1's positions, each lowered to the regex that walks to it.

`pos(r1, r2, c)` is the c-th offset with a match of r1 on its left and of r2 on its right; c counts from
the end if negative. One change from the paper makes a substring a single regex: its end is counted
from its start, not from the start of the line.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from likewise.language.english import counted, ordinal, quote, series
from likewise.language.patterns import csv_field, enclosed, escape, none_of, repeated, whole_word
from likewise.language.tokens import TOKENS
from likewise.synthesis.costs import Features, Option
from likewise.synthesis.line import Line, character_kind

DELIMITERS = ",;\t|"
_MOST_COUNTED = 12
_MOST_FROM_END = 4
_SIMPLE_RUN = re.compile(r"(?:\\[dwsS]|\\p\{\w+\})\+")
_LEFT = re.compile(r"([^\W_]\w*)?((?:[^\w]|_){0,4})$")
_RIGHT = re.compile(r"((?:[^\w]|_){0,4})([^\W_]\w*)?")
_NEARBY = 40


class Landmark(NamedTuple):
    """A token sequence that ends (r1) or starts (r2) at `offsets`. `text` is set if it is a literal."""

    source: str
    kind: str
    noun: str
    offsets: frozenset[int]
    size: float
    text: str = ""
    said: bool = False


class Position(NamedTuple):
    left: Landmark | None
    right: Landmark | None
    place: int
    total: int


class Start(NamedTuple):
    """A way to a span's start. If the span is `token`, the regex may be `skip(token)ahead` instead."""

    option: Option
    token: str = ""
    skip: str = ""
    ahead: str = ""


@lru_cache(maxsize=64)
def starts(line: Line, offset: int) -> list[Start]:
    """Regexes that consume the line up to the offset."""
    found = [_start(line, position) for position in _positions(line, offset, 0)]
    text, inside = line.text, f"inside {offset not in line.boundaries:d}"
    if offset == 0:
        found.append(Start(Option("", "at the start", ("@start line",), 0)))
    if offset == line.indent:
        found.append(Start(Option(r"\s*", "after the indentation", (f"start indent {offset > 0:d}",), 0.2)))
    if offset:
        features = (
            "@start integer",
            f"start integer {inside}",
            *_said_number(line, "start", offset, offset + 1),
        )
        found.append(
            Start(Option(repeated(".", offset), f"after {counted(offset, 'character')}", features, 3))
        )
    if rest := len(text) - offset:
        features = ("@start from end", f"start from end {inside}", *_said_number(line, "start", rest))
        label = f"{counted(rest, 'character')} from the end"
        found.append(Start(Option(f".*(?={repeated('.', rest)}$)", label, features, 3.2)))
    quoted = text[offset - 1 : offset] == '"'
    if offset > quoted and (delimiter := text[offset - 1 - quoted]) in DELIMITERS:
        field = csv_field(delimiter) + escape(delimiter)
        ends = [end for _, end in line.spans(field)]
        if offset - quoted in ends:
            place = ends.index(offset - quoted) + 2
            features = ("@start field", f"start field {delimiter}", *_said_place(line, "start", place))
            source = repeated(field, place - 1) + '"?' * quoted
            found.append(Start(Option(source, f"in field {place}", features, 2)))
    return found


def ends(line: Line, start: int, end: int) -> list[tuple[Option, str]]:
    """Regexes that consume the span, each with the lookahead that must follow it."""
    found = [way for position in _positions(line, end, start + 1) for way in _ends(line, position)]
    if rest := len(line.text) - end:
        features = (
            "@end from end",
            f"end from end {end in line.boundaries:d}",
            *_said_number(line, "end", rest),
        )
        label = f"up to {counted(rest, 'character')} from the end"
        found.append((Option(".*", label, features, 3.2), f"(?={repeated('.', rest)}$)"))
    else:
        found.append((Option(".+", "up to the end", ("@end line",), 0.3), ""))
    return found


@lru_cache(maxsize=128)
def landmarks(line: Line, offset: int, side: int) -> list[Landmark]:
    """The token sequences that end at the offset (side 1) or start there (side 0)."""

    def landmark(source: str, kind: str, noun: str, size: float, text: str = "", said: bool = False) -> None:
        offsets = frozenset(span[side] for span in line.spans(source))
        if offset in offsets:
            found.setdefault(source, Landmark(source, kind, noun, offsets, size, text, said))

    def literal(text: str, kind: str, size: float) -> None:
        source = whole_word(text) if kind == "key" else escape(text)
        landmark(source, kind, quote(text), size, text, line.mentions(text))

    def sequence(outer: str, inner: str) -> str:
        return outer + inner if side else inner + outer

    found: dict[str, Landmark] = {}
    for token, _ in line.ending(offset) if side else line.starting(offset):
        landmark(enclosed(token.source), token.name, token.noun, 1, said=token.name in line.hints.tokens)
    if side:
        nearby = _LEFT.search(line.text, max(0, offset - _NEARBY), offset)
        word, marks = nearby.groups("") if nearby else ("", "")
    else:
        nearby = _RIGHT.match(line.text, offset, offset + _NEARBY)
        marks, word = nearby.groups("") if nearby else ("", "")
    for length in range(1, len(marks) + 1):
        text = marks[-length:] if side else marks[:length]
        literal(text, f"mark {character_kind(text)}" if length == 1 else "marks", 0.9 + 0.1 * length)
    if (marks.strip() and marks.strip() != marks) or (marks[-1:] in ",;:=|" and marks):
        core = marks.strip()[-1:] if side else marks.strip()[:1]
        landmark(sequence(escape(core), r"\s*"), "spaced mark", quote(core), 1.3, said=line.mentions(core))
    if word:
        literal(sequence(word, marks), "key" if not word.isdigit() else "numeric key", 2)
        if len(fellows := line.fellows(word)) > 1:
            source = sequence(rf"\b(?:{'|'.join(map(escape, fellows))})\b", escape(marks))
            landmark(
                source, "listed", series([quote(sequence(f, marks)) for f in fellows], "or"), 1.5, said=True
            )
        if marks:
            token = TOKENS["digits" if word[-1 if side else 0].isdigit() else "letters"]
            noun = sequence(f" {token.noun} ", quote(marks)).strip()
            landmark(sequence(token.source, escape(marks)), f"{token.name} marks", noun, 2)
    for text in line.hints.literals[:6]:
        for padded in (text, sequence(text, " ")):
            if padded and (
                line.text.endswith(padded, 0, offset) if side else line.text.startswith(padded, offset)
            ):
                literal(padded, "literal", 1)
    if not side:
        _phrases(line, offset, found)
    return list(found.values())


def _phrases(line: Line, offset: int, found: dict[str, Landmark]) -> None:
    """A token together with what follows it, and a run of a fixed length: "the first number before a %"."""
    for token, end in line.starting(offset):
        variants = []
        if token.name in ("digits", "capitals"):
            source = rf"\b{repeated(token.source[:-1], end - offset)}\b"
            noun = f"{token.noun} of length {end - offset}"
            variants.append((source, f"{token.name} sized", noun, end - offset in line.hints.numbers))
        follower = _RIGHT.match(line.text, end, end + _NEARBY)
        if token.name in ("decimal", "name") and follower:
            for kind, text in (
                ("mark", follower[1].rstrip()[:2]),
                ("key", follower[0] if follower[2] else ""),
            ):
                if text:
                    noun = f"{token.noun} before {quote(text)}"
                    variants.append(
                        (token.source + escape(text), f"{token.name} {kind}", noun, line.mentions(text))
                    )
        for source, kind, noun, said in variants:
            offsets = frozenset(start for start, _ in line.spans(source))
            if offset in offsets:
                found[source] = Landmark(source, kind, noun, offsets, 2, said=said)


def _positions(line: Line, offset: int, floor: int) -> Iterator[Position]:
    lefts, rights = landmarks(line, offset, 1), landmarks(line, offset, 0)
    pairs: list[tuple[Landmark | None, Landmark | None, frozenset[int]]] = []
    pairs += [(left, None, left.offsets) for left in lefts]
    pairs += [(None, right, right.offsets) for right in rights]
    for left in lefts:
        for right in rights:
            mark, token = (left, right) if len(left.text) == 1 else (right, left)
            if len(mark.text) == 1 and token.kind in ("digits", "letters", "capitalised", "capitals"):
                pairs.append((left, right, left.offsets & right.offsets))
    for before, after, offsets in pairs:
        ordered = sorted(other for other in offsets if other >= floor)
        index = ordered.index(offset) if offset in ordered else None
        for count in () if index is None else (index + 1, index - len(ordered)):
            if -_MOST_FROM_END <= count <= (_MOST_COUNTED if _countable(before or after) else 3):
                yield Position(before, after, count, len(ordered))


def _countable(landmark: Landmark | None) -> bool:
    return landmark is not None and (bool(landmark.text) or landmark.kind in ("word", "digits", "number"))


def _describe(line: Line, role: str, position: Position) -> tuple[str, Features, float]:
    left, right, count, total = position
    kinds = f"{left.kind if left else '-'}|{right.kind if right else '-'}"
    main = left or right
    assert main is not None
    place = str(max(-3, min(3, count)))
    features = (
        f"@{role} {'after' if left else 'at'} {main.kind}",
        f"@{role} count {place}",
        f"{role} {kinds} {place}",
        f"{role} count {place} of {min(total, 4)} {'literal' if main.text else 'class'}",
        f"{role} said {main.said:d} {'literal' if main.text else 'class'} {bool(left):d}{bool(right):d}",
        *_said_place(line, role, count + bool(left and count > 0 and role == "start"), count),
    )
    noun = f"{left.noun} before a {right.noun}" if left and right else main.noun
    size = sum(side.size for side in (left, right) if side) + 0.3 * (abs(count) - 1) + 0.1 * (count < 0)
    return f"the {ordinal(count)} {noun.removeprefix('a ')}", features, size


def _said_place(line: Line, role: str, *places: int) -> Features:
    if not line.hints.places and not line.hints.numbers:
        return ()
    said = any(place in line.hints.places or place in line.hints.numbers for place in places)
    return (f"{role} place said {said:d} {bool(line.hints.places):d}",)


def _said_number(line: Line, role: str, *numbers: int) -> Features:
    said = any(number in line.hints.numbers or number in line.hints.places for number in numbers)
    return (f"{role} number said",) if said else ()


def _whole(landmark: Landmark) -> str:
    """The landmark, kept from giving characters back."""
    if landmark.text or landmark.source.endswith(r"\b"):
        return landmark.source
    return landmark.source + "+" if _SIMPLE_RUN.fullmatch(landmark.source) else f"(?>{landmark.source})"


def _through(landmark: Landmark, times: int, ahead: str = "") -> str:
    """Consumes the text up to the end of the landmark's next few occurrences."""
    if len(landmark.text) == 1 and not ahead:
        return repeated(f"{none_of(landmark.text)}*{landmark.source}", times)
    if landmark.kind == "word" and not ahead:
        return repeated(r"\s*\S++", times)
    step = f".*?{_whole(landmark)}{ahead}"
    return step * times if times < 2 else f"(?>{step}){{{times}}}"


def _after(left: Landmark, right: Landmark | None, count: int) -> str:
    ahead = f"(?={right.source})" if right else ""
    if count > 0:
        return _through(left, count, ahead)
    return f".*{_whole(left)}{ahead}" + (f"(?={_through(left, -count - 1, ahead)})" if count < -1 else "")


def _before(right: Landmark, count: int) -> tuple[str, str]:
    """The way to an occurrence, and what must follow that occurrence."""
    if count > 0:
        return _through(right, count - 1) + ".*?", ""
    more = f"(?={_through(right, -count - 1)})" if count < -1 else ""
    if right.text:
        return ".*", more
    none_left = f"(?!.*?{right.source})"
    return ".*?", f"(?=(?>{_through(right, -count - 1)}){none_left})" if more else none_left


def _start(line: Line, position: Position) -> Start:
    label, features, size = _describe(line, "start", position)
    left, right, count, _ = position
    if left:
        return Start(Option(_after(left, right, count), f"after {label}", features, size))
    assert right is not None
    skip, ahead = _before(right, count)
    token = _whole(right) if count < -1 else right.source
    option = Option(f"{skip}(?={token}{ahead})", f"at {label}", features, size)
    return Start(option, right.source, skip, ahead) if count >= -1 else Start(option)


def _ends(line: Line, position: Position) -> Iterator[tuple[Option, str]]:
    label, features, size = _describe(line, "end", position)
    left, right, count, _ = position
    if left:
        yield Option(_after(left, right, count), f"through {label}", features, size), ""
        return
    assert right is not None
    skip, ahead = _before(right, count)
    yield Option(skip, f"up to {label}", features, size), f"(?={right.source}{ahead})"
    if count == 1:
        features = (*features, f"end or line end {right.kind}")
        label = f"up to {label} or the end"
        if len(right.text) == 1:
            yield Option(f"{none_of(right.text)}*", label, features, size - 0.05), ""
        else:
            yield Option(".*?", label, features, size + 0.1), f"(?={right.source}|$)"
