"""Steps that write a count: of places in a list, or of repeats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from likewise.language.carrying import END, FIRST_NUMBER, START, Enumerate, Numerals, written
from likewise.language.conditions import BLANK, COMMENT, any_of, negate
from likewise.language.english import quote
from likewise.language.patterns import Pattern, escape
from likewise.language.places import At, Range
from likewise.language.repeats import Tally
from likewise.language.rewrite import Rewrite
from likewise.language.scopes import BELOW_HEADER, Only
from likewise.language.steps import Each
from likewise.language.units import split_each
from likewise.synthesis.guards import Guard
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.picking import NOT_BLANK, Picked, by_kind
from likewise.synthesis.lists.readings import Lists, Reading
from likewise.synthesis.lists.scenes import Scene
from likewise.synthesis.problem import Hints

_NUMERAL = re.compile(
    r"(?<![0-9])[0-9]{1,9}(?![0-9])|(?<![^\s(\[])(?:[a-zA-Z]|[ivx]+|[IVX]+)(?=[.):\]](?:\s|$))"
)
_LONGEST_LABEL = 30
_INSERTION_PLACES = (
    (START, 0.0),
    (Pattern(r"^\s*\K(?=\S)", "the start of the text"), 0.1),
    (END, 0.4),
    (Pattern(r"^\s*\w+\K", "the end of the first word"), 0.45),
    (Pattern(r"[^\s,;]\K(?=[,;]?\s*$)", "the end, before any comma"), 0.5),
    (Pattern(r"^\s*\K[-*+•](?= )", "its bullet"), 0.0),
    (Pattern(r"^\s*(?:#+|[-*+>]) \K", "the end of its marker"), 0.4),
    (Pattern(r"(?=\.\w+$)", "the end of the name, before the extension"), 0.4),
)
_NUMBER_PLACES = (
    (Pattern(r"^\s*\K\d+", "the number that starts it"), 0.0),
    (FIRST_NUMBER, 0.2),
    (Pattern(r"\d+(?=\D*$)", "the last number"), 0.4),
)


def adds_a_count(before: str, after: str) -> bool:
    return not set(_NUMERAL.findall(after)) <= set(_NUMERAL.findall(before)) or (
        len(_NUMERAL.findall(after)) > len(_NUMERAL.findall(before))
    )


def numberings(scene: Scene, hints: Hints) -> list[Reading]:
    changes = scene.changes()
    if not changes or not scene.from_top or not any(adds_a_count(old, new) for _, old, new in changes):
        return []
    readings: list[Reading] = []
    place, before, after = changes[-1]
    for at, cost in _places(before, after):
        labels = {place: label for place, old, new in changes if (label := _label(at, old, new)) is not None}
        if len(labels) == len(changes):
            for counter, price in _counters(at, labels[place]):
                for reading in _countings(counter, labels, scene, hints):
                    readings.append(reading._replace(cost=reading.cost + cost + price))
    return scene.fitting(reading for reading in readings if reading.cost < 4)


def _places(before: str, after: str) -> Iterator[tuple[Pattern, float]]:
    yield from _INSERTION_PLACES
    for old, new in zip(re.finditer(r"\d+", before), re.findall(r"\d+", after), strict=False):
        if old[0] != new:
            yield from _NUMBER_PLACES
            if lead := re.search(r"(?:[^\W\d]+\W{0,3}|\S ?)$", before[: old.start()][-20:]):
                yield Pattern(rf"(?<={escape(lead[0])})\d+", f"the number after {quote(lead[0])}"), 0.1
            return


def _label(at: Pattern, before: str, after: str) -> str | None:
    """What stands after in the place of the first match."""
    head, *rest = split_each(at, [before])[0]
    tail = "".join(rest[1:])
    fits = rest and after.startswith(head) and after[len(head) :].endswith(tail)
    label = after[len(head) : len(after) - len(tail)]
    seams = (head[-1:] + label[:1], label[-1:] + tail[:1])
    lengthens_a_number = any(len(seam) == 2 and seam.isdigit() for seam in seams)
    return label if fits and not lengthens_a_number and len(label) <= _LONGEST_LABEL else None


def _counters(at: Pattern, label: str) -> Iterator[tuple[Enumerate, float]]:
    for found in list(_NUMERAL.finditer(label))[-2:]:
        before, after = label[: found.start()], label[found.end() :]
        counter = Enumerate(before, after, at)
        cost = 0.6 * any(map(str.isalnum, before + after))
        if not found[0].isdigit():
            styles: tuple[Numerals, ...] = ("a", "i") if found[0].islower() else ("A", "I")
            yield from ((replace(counter, numerals=style), cost + 0.3) for style in styles)
            continue
        yield replace(counter, width=len(found[0]) * (found[0][0] == "0" and found[0] != "0")), cost
        if len(found[0]) > 1:
            yield replace(counter, width=len(found[0])), cost + 0.5
        if before.isspace():
            yield replace(counter, before="", width=found.end(), fill=" "), cost


def _countings(counter: Enumerate, labels: dict[int, str], scene: Scene, hints: Hints) -> Iterator[Reading]:
    """The counter with each choice of the lines that count, and the start and step that follow from it."""
    counts = {
        place: count for place, label in labels.items() if (count := _count(counter, label)) is not None
    }
    heading = (Each(Rewrite(counter.at, (labels[0],)), At((1,))),) if 0 in labels and 0 not in counts else ()
    if not counts or len(counts) + len(heading) < len(labels):
        return
    places = list(counts)
    lines = scene.lines[: places[-1] + 1]
    has_place = [len(parts) > 1 for parts in split_each(counter.at, lines)]
    replaces = r"\d+" in counter.at.source
    for guard in (None, *_counted_lines(scene, places, replaces, hints)):
        picked = guard.condition.select(lines) if guard else has_place
        first, last = (sum(map(min, has_place[:at], picked[:at])) for at in (places[0], places[-1]))
        step = (counts[places[-1]] - counts[places[0]]) // (last - first) if last > first else 1
        tens = counts[places[0]] // (first + 1) if len(counts) == 1 and counts[places[0]] % 10 == 0 else 0
        for stride in {step, tens} - {0}:
            start = counts[places[0]] - first * stride
            usual = start in (0, 1, stride) or start in hints.numbers
            alone = (len(counts) == 1 and not scene.complete) or len(scene.lines) == 1
            cost = (guard.cost if guard else 0.1) + (start != 1) * (1 if first else 0.2) + 0.3 * (stride != 1)
            cost += (0.6 + 1.2 * replaces + 2.2 * (not usual) + (stride != 1)) if alone else 0.5 * (not usual)
            features = (f"@count {'alone' if alone else 'shown'}", f"count from usual {usual:d}")
            numbering = replace(counter, start=start, step=stride, when=guard.condition if guard else None)
            yield Reading((numbering, *heading), cost, "number", features + (guard.features if guard else ()))
    if any(BLANK.select(lines)):
        yield Reading((Only(NOT_BLANK, (counter,), by_stretch=True),), 1, "number", ("@count by paragraph",))


def _counted_lines(scene: Scene, numbered: Sequence[int], replaces: bool, hints: Hints) -> Iterator[Guard]:
    if not replaces:
        yield Guard(NOT_BLANK, 0, ("count not blank",))
        yield Guard(negate(any_of(BLANK, COMMENT)), 0.5, ("count not comment",))
    if numbered[0]:
        yield Guard(
            Range(numbered[0] + 1),
            0.2 if Range(numbered[0] + 1) == BELOW_HEADER else 0.7,
            ("count from here",),
        )
    wanted = [
        True if at in numbered else False if at in scene.known and not replaces else None
        for at in range(len(scene.lines))
    ]
    for guard in by_kind([Picked(scene.lines, wanted)], hints):
        if not all(guard.condition.select(scene.lines)):
            yield guard._replace(cost=0.1 + 0.7 * guard.cost + replaces)


def _count(counter: Enumerate, label: str) -> int | None:
    if not (label.startswith(counter.before) and label.endswith(counter.after)):
        return None
    numeral = label[len(counter.before) : len(label) - len(counter.after)].lstrip(" ")
    if counter.numerals == "1":
        return int(numeral) if re.fullmatch("[0-9]{1,9}", numeral) else None
    return _values(counter.numerals).get(numeral)


@cache
def _values(numerals: Numerals) -> dict[str, int]:
    return {written(count, numerals): count for count in range(1, 40)}


def tallies(lists: Lists) -> list[Reading]:
    """Each distinct member once with its count, perhaps in another order."""
    distinct = sorted(set(filter(None, lists.before)), key=len, reverse=True)
    if len(distinct) == len(lists.before) or len(distinct) > len(lists.after):
        return []
    readings: list[Reading] = []
    shown = [next((text for text in distinct if text in line), "") for line in lists.after]
    line, text = max(zip(lists.after, shown, strict=True), key=lambda pair: len(pair[0]) - len(pair[1]))
    for ahead, label in ((True, line.removesuffix(text)), (False, line.removeprefix(text))):
        found = re.fullmatch(r"(\D*)\d+(\D*)", label) if label != line else None
        for adjacent, lone, commonest in product((False, True), repeat=3) if found else ():
            assert found
            tally = Tally(found[1], found[2], ahead, adjacent, not lone, commonest)
            first = Reading((tally,), 0.3 * adjacent + 0.3 * lone + 0.2 * commonest, "tally")
            rest = lists.once(first)
            if sorted(rest.before) == sorted(rest.after):
                readings += map(first.then, arrangements(rest)[:3])
    return lists.fitting(readings)
