"""The regexes that do what a list step does to the fields or words of a line."""

import re

from likewise.language.conditions import Not
from likewise.language.node import Step
from likewise.language.ordering import Move, Select, Swap
from likewise.language.parts import Collect
from likewise.language.pattern_tree import SKIP
from likewise.language.patterns import Pattern, csv_field, escape, none_of, repeated
from likewise.language.places import At
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.language.steps import Keep
from likewise.language.units import WORDS, Within, fields

_MOST_FIELDS = 50


def rearranging(within: Within) -> Rewrite | None:
    """For a change of delimiter, and for deleting or reordering members, mostly counted from the left."""
    delimiter = delimiter_of(within.units)
    if delimiter is None:
        return _rearranging_words(within) if within.units == WORDS else None
    field, mark, other = csv_field(delimiter), escape(delimiter), none_of(delimiter)
    if not within.steps and within.joiner is not None:
        quoted = f'(?<!{other}) *"(?:[^"]|"")*"(?!{other})'
        return Rewrite(Pattern(f"{quoted}{SKIP.source}|{mark}"), (within.joiner,))
    if len(within.steps) != 1 or within.joiner not in (None, delimiter):
        return None
    step = within.steps[0]
    if step == Keep(Not(At((1,)))):
        return Rewrite(Pattern(f"^{field}{mark}?"), ())
    if step == Keep(Not(At((-1,)))):
        return Rewrite(Pattern(f"^(?:({field}(?:{mark}{field})*){mark})?{field}$"), (Capture(1),))
    if step in (Swap(1, -1), Swap(-1, 1)):
        middle = f"{mark}(?:{field}{mark})*"
        return Rewrite(Pattern(f"^({field})({middle})({field})$"), (Capture(3), Capture(2), Capture(1)))
    numbers = _numbers_for(step)
    if not numbers:
        return None
    order = within.run(delimiter.join(map(str, numbers))) or ""
    pieces: list[Piece] = [
        Capture(int(part)) if part.isdigit() else part for part in re.findall(r"\d+|.", order)
    ]
    rest = ".*" if isinstance(step, Select) else ""
    return Rewrite(
        Pattern(f"^{_not_blank(len(numbers))}{mark.join(f'({field})' for _ in numbers)}{rest}"), tuple(pieces)
    )


def _rearranging_words(within: Within) -> Rewrite | None:
    """The white space stays where it was."""
    match within:
        case Within(_, (Swap(1, -1) | Swap(-1, 1),), None):
            source, groups = r"^(\s*)(\S+)(\s|\s.*\s)(\S+)(\s*)$", [1, 4, 3, 2, 5]
        case Within(_, (Swap() | Move() as step,), None) if numbers := _numbers_for(step):
            order = map(int, (within.run(" ".join(map(str, numbers))) or "").split())
            source = r"^(\s*)" + r"(\s+)".join([r"(\S+)"] * len(numbers))
            groups = [group for gap, word in enumerate(order) for group in (2 * gap + 1, 2 * word)]
        case _:
            return None
    return Rewrite(Pattern(source), tuple(map(Capture, groups)))


def picking(collect: Collect) -> Rewrite | None:
    """For keeping only the last field."""
    delimiter = delimiter_of(collect.pattern)
    if delimiter is None or (collect.group, collect.which, collect.edit) != (0, At((-1,)), None):
        return None
    return Rewrite(Pattern(f"^(?:{csv_field(delimiter)}{escape(delimiter)})+"), ())


def skipping_to(delimiter: str, place: int) -> tuple[str, str]:
    """Patterns for what comes before the field at a place, and for the field."""
    field = csv_field(delimiter)
    return _not_blank(place) + repeated(field + escape(delimiter), place - 1), field


def delimiter_of(units: Pattern) -> str | None:
    return next((delimiter for delimiter in ",;\t|:" if units == fields(delimiter)), None)


def _not_blank(count: int) -> str:
    """An empty line has no fields, rather than one that is empty."""
    return "(?!$)" if count == 1 else ""


def _numbers_for(step: Step) -> range:
    """The places up to the last that the step needs. None, unless it counts them all from the left."""
    places = _places_needed(step)
    return (
        range(1, max(places) + 1) if places and 1 <= min(places) <= max(places) <= _MOST_FIELDS else range(0)
    )


def _places_needed(step: Step) -> tuple[int, ...]:
    """The places that a list must have for the step to change it. It moves no member beyond them."""
    match step:
        case Swap(first, second):
            return first, second
        case Move(At((place,)), to):
            return place, to
        case Select(places) if len(set(places)) == len(places):
            return places
        case Keep(Not(At((place,)))):
            return (place,)
    return ()
