"""The matches of a pattern that stand in a given place: at an end, or next to something."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from likewise.instruction.grammar.meanings import Noun, Readings, Test, best, combinations
from likewise.instruction.spans.bounds import regions
from likewise.instruction.spans.picking import picked
from likewise.instruction.spans.selections import Level
from likewise.language import engine
from likewise.language.patterns import enclosed, repeated
from likewise.language.places import At

if TYPE_CHECKING:
    from likewise.instruction.spans.locating import Locator
Paths = Iterator[tuple[float, tuple[Level, ...]]]
_IN_ENGLISH = {"at start": "at the start", "at end": "at the end", "surrounding": "at either end"}
_IN_ENGLISH |= {"followed": "followed by", "preceded": "preceded by"}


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
        adjacent = noun.name == "word" and (noun.run or not noun.plural) and test.quality != "somewhere"
        several = noun.every and not adjacent
        distant = bool(noun.place) or (relation in ("after", "before", "between") and several)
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
    label = f"{level.label} {_IN_ENGLISH[test.relation]}"
    edge = level._replace(label=label, units=None, picks=None)
    if test.negated:
        start = "" if test.relation == "at end" else "(?!^)"
        return [
            (0.0, edge._replace(source=start + span, after="" if test.relation == "at start" else "(?!$)"))
        ]
    if noun.sort == "pair" and test.relation == "surrounding":
        return [(0.0, edge._replace(source=f"^{span}|{span}$"))]
    if noun.name == "comment" and test.relation == "at end":
        return [(0.0, edge._replace(before=r"^\s*(?!#|//)\S.*?"))]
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
    gaps: tuple[tuple[float, str], ...]
    gaps = ((0.0, ""), (0.4, r"\s*")) if tight else ((0.0, r"\s*"), (0.5, r"\W*?"))
    if noun.sort == "literal" and len(noun.name) > 1 and noun.name.isalpha():
        gaps = ((0.0, r"\s*"), (0.4, ""))
    if noun.name == "word" and all(other.name in ("word", "number") for other in test.nouns):
        gaps = ((0.0, r"\s+"),)
    if test.relation == "between" and test.negated:
        return
    others = (other._replace(whole_word=True) if noun.name == "word" else other for other in test.nouns)
    for cost, anchors in combinations((_in_sequence(locator, other) for other in others), 3):
        names = " and ".join(anchor.label for anchor in anchors)
        label = (
            f"{level.label} {'not ' * test.negated}{_IN_ENGLISH.get(test.relation, test.relation)} {names}"
        )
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
