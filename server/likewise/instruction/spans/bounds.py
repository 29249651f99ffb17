"""Spans that are named by what they stand next to: "after the colon", "inside quotes", "at the end"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from likewise.instruction.grammar.meanings import Noun, Readings, Test, best, combinations
from likewise.instruction.spans import conditions
from likewise.instruction.spans.picking import picked
from likewise.instruction.spans.selections import Level
from likewise.instruction.spans.shapes import inside_pair, pairs_of
from likewise.language.patterns import enclosed, repeated
from likewise.language.places import At

if TYPE_CHECKING:
    from likewise.instruction.spans.locating import Locator

_OPEN_ENDED = {"starts": "from", "ends": "until"}
Paths = Iterator[tuple[float, tuple[Level, ...]]]


def text_levels(locator: "Locator", noun: Noun, first: float) -> Paths:
    """ "Everything after X", "the part in brackets"; with no bounds, the container itself."""
    choices = [
        best(regions(locator, test, noun.padded), 8) or _tested(locator, test)
        for test in _as_bounds(noun.tests)
    ]
    for cost, levels in combinations(choices, 12):
        if not levels:
            yield cost, levels
        elif noun.place:
            yield from (
                (cost + extra, (*levels[:-1], level)) for extra, level in picked(levels[-1], noun.place)
            )
        else:
            yield cost, levels
            if not levels[-1].single:
                yield cost + max(first, 0.3), (*levels[:-1], picked(levels[-1], At((1,)))[0][1])


def _as_bounds(tests: tuple[Test, ...]) -> list[Test]:
    """Text that starts with X runs from it; and two bounds, one on each side, make one stretch."""
    flat = [
        part
        for test in tests
        for part in (test.parts if test.relation == "and" and not test.negated else (test,))
    ]
    flat = [
        test._replace(relation=_OPEN_ENDED[test.relation], inclusive=True)
        if test.relation in _OPEN_ENDED and not test.negated and not test.quality
        else test
        for test in flat
    ]
    match flat:
        case [Test("after" | "from", (start,), False) as first, Test("before" | "until", (end,), False)]:
            return [Test("between" if first.relation == "after" else "from", (start, end))]
    return flat


def _tested(locator: "Locator", test: Test) -> Readings[Level]:
    if test.positional or test.relation == "except":
        return []
    return [
        (cost, Level("^.*$", f"text that {which.english()}", which=which, single=True))
        for cost, which in conditions.of_text(locator, test)
    ]


def regions(locator: "Locator", test: Test, padded: bool = False) -> Iterator[tuple[float, Level]]:
    """The stretches of text that a test describes."""
    relation = test.relation
    if relation == "except":
        for cost, anchor in locator.anchors(test.nouns[0])[:2]:
            if anchor.bare and not anchor.single:
                yield cost + 0.6, _outside(anchor)
            elif test.nouns[0].place in (At((1,)), At((-1,))):
                sides = _side(anchor, forward=test.nouns[0].place == At((1,)), inclusive=False)
                yield from ((cost + extra, side) for extra, side in best(sides, 2))
    elif relation in ("inside", "between"):
        for cost, level in _enclosures(locator, test, padded):
            yield cost, _outside(level) if test.negated else level
    elif test.negated:
        return
    elif relation == "from" and len(test.nouns) == 2:
        yield from _enclosures(locator, test._replace(inclusive=test.inclusive is not False))
        if test.inclusive is None:
            yield from ((cost + 1, level) for cost, level in _enclosures(locator, test))
    elif relation in ("after", "preceded", "from", "before", "followed", "until"):
        forward = relation in ("after", "preceded", "from")
        inclusive = relation == "from" if test.inclusive is None else test.inclusive
        for cost, anchor in locator.anchors(test.nouns[0])[:3]:
            anchor = anchor._replace(
                spaced=(anchor.spaced and not padded)
                or (
                    padded
                    and inclusive
                    and forward
                    and len(test.nouns[0].name) > 1
                    and test.nouns[0].sort != "literal"
                )
            )
            yield from ((cost + extra, level) for extra, level in _side(anchor, forward, inclusive))
            if test.inclusive is None:
                other = _side(anchor, forward, not inclusive)
                yield from (
                    (cost + extra + (0.8 if relation == "until" else 1.4), level) for extra, level in other
                )


def _side(anchor: Level, forward: bool, inclusive: bool) -> Readings[Level]:
    """The text on one side of the first match, or else of the last."""
    span = enclosed(anchor.source) + anchor.after + anchor.closing
    anchored = (anchor.before or span).startswith("^")
    leads = [(0.0, anchor.before if anchored else "^.*?" + anchor.before, span)]
    if not anchor.single:
        leads.append((1.1, leads[0][1], f"{span}(?!.*?{anchor.before}{span})"))
    side = ("from" if forward else "up to and with") if inclusive else "after" if forward else "before"
    readings = []
    for cost, lead, span in leads:
        name = (
            anchor.label
            if anchor.single
            else f"the {'last' if cost else 'first'} {anchor.label.removeprefix('each ')}"
        )
        text = Level(".*", f"the text {side} {name}", single=True)
        if forward and inclusive:
            plain = text._replace(before=lead, source=f"{span}.*")
            spaced = text._replace(before=lead, source=rf"\s*{span}.*")
        elif forward:
            plain = text._replace(before=lead + span)
            spaced = text._replace(before=rf"{lead}{span}\s*")
        elif inclusive:
            plain, spaced = text._replace(source=lead + span), text._replace(source=rf"{lead}{span}\s*")
        else:
            plain = text._replace(source=lead or "^", after=f"(?={span})")
            spaced = plain._replace(after=rf"(?=\s*{span})")
        readings += [(cost + 0.2 * anchor.spaced, plain), (cost + 0.5 * (not anchor.spaced), spaced)]
    return readings


def _enclosures(locator: "Locator", test: Test, padded: bool = False) -> Iterator[tuple[float, Level]]:
    if test.relation == "inside":
        noun = test.nouns[0]
        if noun.sort != "pair":
            yield from ((cost, level) for cost, level in locator.anchors(noun)[:2] if level.bare)
            return
        for cost, pair in pairs_of(noun, locator.table.text):
            inner = inside_pair(pair)
            if noun.place:
                yield from ((cost, level) for _, level in picked(inner, noun.place))
                continue
            outer = Level(inner.whole_source, f"{inner.label} with them", spaced=True)
            whole = test.inclusive or (test.inclusive is None and padded and bool(test.quality))
            yield cost, outer if whole else inner
            if test.inclusive is None:
                yield cost + 0.7, inner if whole else outer
        return
    opening, closing = test.nouns
    if opening.sort == "one":
        opening = closing._replace(place=opening.place)
    for cost, (left, right) in combinations(map(locator.anchors, (opening, closing)), 2):
        start = left.before + enclosed(left.source) + left.after
        end = enclosed(right.source) + right.after
        label = f"the text between {left.label} and {right.label}"
        first, last = opening.place, closing.place
        counted = right.before.startswith("^") and left.source == right.source
        if counted and isinstance(first, At) and isinstance(last, At):
            skipped = repeated(f".*?{end}", max(last.places[0] - first.places[0] - 1, 0))
            yield cost, Level(skipped + ".*?", label, start, f"(?={end})", single=True)
            continue
        inner = Level(".*?", label, start, closing=end, single=left.single)
        outer = Level(f"{enclosed(left.source)}{left.after}.*?{end}", label, left.before, single=left.single)
        yield cost, outer if test.inclusive else inner
        if not test.inclusive:
            yield cost + 0.6, inner._replace(before=start + r"\s*", closing=r"\s*" + end)
            yield cost + 1.3, inner._replace(source=".*", single=True)
        if test.inclusive is None:
            yield cost + 1.2, outer


def _outside(level: Level) -> Level:
    span = level.whole_source
    return Level(f"(?:(?!{span}).)*", f"the text outside {level.label}", f"(?:{span})*")
