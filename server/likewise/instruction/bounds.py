"""Spans that are named by what they stand next to: "after the colon", "inside quotes", "at the end"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from likewise.instruction import conditions
from likewise.instruction.heads import inside_pair, pairs_of
from likewise.instruction.meanings import Noun, Readings, Test, best, combinations
from likewise.instruction.picking import picked
from likewise.instruction.selections import Level
from likewise.language import engine
from likewise.language.patterns import enclosed, repeated
from likewise.language.places import At

if TYPE_CHECKING:
    from likewise.instruction.locating import Locator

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
                yield cost, _side(anchor, forward=test.nouns[0].place == At((1,)), inclusive=False)[0][1]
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
        if right.before.startswith("^"):
            if (
                isinstance(closing.place, At)
                and isinstance(opening.place, At)
                and left.source == right.source
            ):
                skipped = repeated(f".*?{end}", closing.place.places[0] - opening.place.places[0] - 1)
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


def positioned(locator: "Locator", level: Level, test: Test, noun: Noun) -> Paths:
    """The matches of a level that stand where a test says."""
    relation = test.relation
    if relation == "or" and not test.negated:
        choices = (best(positioned(locator, level, part, noun), 1) for part in test.parts)
        for cost, paths in combinations(choices, 1):
            if all(len(path) == 1 and path[0].bare for path in paths):
                yield (
                    cost,
                    (level._replace(source="|".join(path[0].whole_source for path in paths), units=None),),
                )
        return
    if relation in ("at start", "at end", "surrounding"):
        for cost, owner in locator.spans(test.nouns[0])[:2]:
            for extra, edge in _at_edge(level, test, noun) if owner.lines is None else ():
                yield cost + extra, (*owner.levels, edge)
        return
    if relation in ("preceded", "followed", "after", "before", "beside", "between"):
        distant = bool(noun.place) or (relation in ("after", "before", "between") and noun.every)
        distant = distant and not (relation == "between" and test.nouns[0].sort == "kind")
        for cost, neighbour in _beside(locator, level, test, noun):
            yield cost + (0.6 if distant and not test.negated else 0), (neighbour,)
        if relation in ("preceded", "followed", "beside") or (test.negated and relation != "between"):
            return
        extra = 0.0 if distant or (relation == "between" and test.nouns[0].sort != "kind") else 0.7
    else:
        extra = 0.0
    for cost, region in best(regions(locator, test), 3):
        if region.single and not (noun.every or noun.place) and relation in ("after", "before"):
            nearest = picked(level, At((1 if relation == "after" else -1,)))[0][1]
            yield cost + extra, (region, nearest)
        else:
            yield cost + extra, (region, level)


def _at_edge(level: Level, test: Test, noun: Noun) -> Readings[Level]:
    span = enclosed(level.source)
    if level.before or level.is_field:
        return []
    label = f"{level.label} {'at either end' if test.relation == 'surrounding' else test.relation.replace(' ', ' the ')}"
    edge = level._replace(label=label, units=None, picks=None)
    if test.negated:
        start = "" if test.relation == "at end" else "(?!^)"
        return [
            (0.0, edge._replace(source=start + span, after="" if test.relation == "at start" else "(?!$)"))
        ]
    if noun.sort == "pair" and test.relation == "surrounding":
        return [(0.0, edge._replace(source=f"^{span}|{span}$"))]
    if noun.name == "zero" and test.relation == "at start":
        return [
            (0.0, edge._replace(source=r"(?<![\d.])0+", after=r"(?=\d)")),
            (0.6, edge._replace(source="^0+")),
        ]
    forms = [(0.0, span)]
    if not level.joiner and not noun.run and not noun.place:
        run = repeated(span, 2).removesuffix("{2}") + "+"
        forms = [(0.0, run)] if noun.plural or noun.every or span == " " else [(0.0, span), (0.7, run)]
    readings = []
    for cost, form in forms:
        if test.relation == "surrounding":
            readings.append((cost, edge._replace(source=f"^{form}|{form}$")))
            continue
        single = edge._replace(single=True)
        if test.relation == "at start":
            tight, loose = single._replace(source="^" + form), single._replace(source=form, before=r"^\s*")
        else:
            tight, loose = (
                single._replace(source=form, after=level.after + end) for end in ("$", r"(?=\s*$)")
            )
        readings += [(cost, tight), (cost + 0.7, loose)]
    return readings


def _beside(locator: "Locator", level: Level, test: Test, noun: Noun) -> Iterator[tuple[float, Level]]:
    if level.before or level.closing or level.is_field:
        return
    tight = noun.sort == "literal" or not level.joiner
    gaps = ((0.0, ""), (0.4, r"\s*")) if tight else ((0.0, r"\s*"), (0.5, r"\W*?"))
    if noun.sort == "literal" and len(noun.name) > 1 and noun.name.isalpha():
        gaps = ((0.0, r"\s*"), (0.4, ""))
    if test.relation == "between" and test.negated:
        return
    others = (other._replace(whole_word=True) if noun.name == "word" else other for other in test.nouns)
    for cost, anchors in combinations((_in_sequence(locator, other) for other in others), 3):
        label = f"{level.label} {'not ' * test.negated}{test.relation.replace('ed', 'ed by', 1) if test.relation == 'followed' else 'preceded by' if test.relation == 'preceded' else test.relation} {' and '.join(anchor.label for anchor in anchors)}"
        near = level._replace(label=label, units=None, picks=None)
        left = anchors[0].before + enclosed(anchors[0].source) + anchors[0].after
        right = enclosed(anchors[-1].source) + anchors[-1].after
        for extra, gap in gaps:
            follows = near._replace(before=left + gap, single=anchors[0].single)
            precedes = near._replace(after=f"{level.after}(?={gap}{right})")
            if test.relation == "between":
                yield cost + extra, follows._replace(after=precedes.after)
            elif test.relation in ("after", "preceded", "beside") and not test.negated:
                yield cost + extra, follows
            elif test.relation in ("after", "preceded"):
                source = f"(?<!{left})" + (f"(?<!{left} )" if gap else "") + enclosed(level.source)
                if _compiles(source):
                    start = r"(?<!\w)" if level.joiner and noun.sort == "kind" else ""
                    yield cost + extra, near._replace(source=start + source)
            elif anchors[-1].before:
                continue
            elif test.negated:
                whole = level.source if tight else f"(?>{level.source})"
                yield cost + extra, near._replace(source=whole, after=f"{level.after}(?!{gap}{right})")
                yield (
                    cost + extra + 0.6,
                    near._replace(source=whole, after=f"{level.after}(?!{gap}{right}|$)"),
                )
            else:
                yield cost + extra, precedes
            if test.relation == "beside" and not test.negated:
                yield cost + extra + 0.5, precedes


def _in_sequence(locator: "Locator", noun: Noun) -> Readings[Level]:
    """Next to something, "a space and a number" is one after the other."""
    if noun.sort != "group" or noun.name != "and":
        return locator.anchors(noun)[:3]
    return [
        (
            cost,
            Level(
                "".join(enclosed(part.whole_source) for part in parts),
                " and ".join(part.label for part in parts),
            ),
        )
        for cost, parts in combinations(map(locator.anchors, noun.members), 2)
    ]


def _compiles(source: str) -> bool:
    """Whether its lookbehinds have the bounded length that PCRE2 asks for."""
    try:
        engine.group_count(source)
    except ValueError:
        return False
    return True
