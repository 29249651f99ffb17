"""The spans of a phrase that can be the value of a parameter, by the parameter's type."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from likewise.instruction.actions.constants import text_of
from likewise.instruction.grammar.chart import Chart, Parses
from likewise.instruction.grammar.meanings import IT, LINE, Noun, Test
from likewise.instruction.grammar.predicates import exception_at, predicates
from likewise.instruction.grammar.quantities import places, whole_number
from likewise.instruction.preparation import DATE_FORMAT, format_shown, prepare
from likewise.language.node import Parameter
from likewise.language.places import At

Found = Iterator[tuple[int, float, Any]]
_AFFIXING = (("lead",), ("trail",), ("prefix",), ("suffix",))
_INSERTING = ("before", "after", "between", "at start", "at end", "surrounding")


def arguments_at(chart: Chart, index: int, parameter: Parameter, on_spans: bool) -> Parses[Any]:
    key = (id(parameter), index)
    if key not in chart.parsed:
        chart.parsed[key] = list((_span_values if on_spans else _declared_values)(chart, index, parameter))
    parses: Parses[Any] = chart.parsed[key]
    return parses


def modifiers_at(chart: Chart, index: int) -> list[tuple[int, float, str, Any]]:
    """What any action may take: the lines and the area that it works in, and an exception."""
    key = ("modifiers", index)
    if key not in chart.parsed:
        chart.parsed[key] = list(_modifiers(chart, index))
    modifiers: list[tuple[int, float, str, Any]] = chart.parsed[key]
    return modifiers


def _modifiers(chart: Chart, index: int) -> Iterator[tuple[int, float, str, Any]]:
    if chart.has(index, "with"):
        for end, cost, noun in chart.nouns(index + 1):
            if noun.sort == "literal" and [test.relation for test in noun.tests] in (
                ["at start"],
                ["at end"],
            ):
                yield end, cost + 0.2, "affix", noun
    counts = chart.has(index, "of") and chart[index - 1].terms == ("number",) and not chart[index - 1].plural
    onward = (
        chart.has(index, "from")
        and len(chart[index].terms) > 1
        and chart[index].terms[0] in ("start", "begin")
    )
    if end := chart.match(index, "once") or chart.match(index, "for? ordinal times") * (
        chart[index].number + chart[index + 1].number == 1
    ):
        yield (
            chart.skip(end, "in|for? all line"),
            0.1,
            "restriction",
            Test("place", (Noun("one", place=At((1,))),)),
        )
    for end, cost, test in predicates(chart, index + 1) if chart.has(index, "that") else ():
        yield end, cost + 0.9, "restriction", test
    if chart.match(index, "in|for|from|of") and not (counts or onward):
        for end, cost, noun in chart.nouns(index + 1):
            if noun.names_lines and noun.sort != "it":
                fronted = not index and chart.has(end, ",") and bool(noun.tests)
                yield end, cost + 0.2 - 0.6 * fronted, "text scope" if noun.sort == "file" else "scope", noun
            elif all(part.sort not in ("literal", "pair", "one") for part in noun.members or (noun,)):
                yield end, cost + 0.45, "area", noun
    if chart.match(index, "inside|outside|between|after|before|from|until"):
        for end, cost, test in predicates(chart, index):
            spans_lines = all(noun.names_lines and not noun.plain for noun in test.nouns)
            if test.positional and (
                spans_lines or test.relation not in ("from", "until", "at start", "at end")
            ):
                lines = test.nouns and all(noun.names_lines for noun in test.nouns)
                yield (
                    end,
                    cost + 0.7,
                    "scope" if lines else "area",
                    Noun("line" if lines else "text", tests=(test,), plural=True),
                )
    if chart.match(index, "in|from start|end|both_ends") or chart.match(
        index, "followed|preceded|after|before"
    ):
        for end, cost, test in predicates(chart, index):
            if test.positional:
                yield end, cost + 0.8, "restriction", test
    if start := exception_at(chart, index, "but|and?"):
        for end, cost, noun in chart.nouns(chart.skip(start, "in|for|from|to")):
            if noun.sort != "pair" or not chart.has(start, "inside"):
                yield end, cost + 0.3, "restriction", Test("except", (noun,))
        for end, cost, test in predicates(chart, start):
            if test.positional:
                yield end, cost + 0.3, "restriction", test.opposite()


def additions_at(chart: Chart, index: int) -> Iterator[tuple[int, float, str, Any]]:
    """What makes a conversion add its result to the line: "append its length, after a tab, in brackets"."""
    token = chart[index]
    if (token.terms in (("append",), ("prepend",)) and chart[index + 1].article == "the") or chart.match(
        index, "append|prepend its"
    ):
        yield index + 1, 0.1, "added at", "end" if "append" in token.concepts else "start"
    if end := chart.match(index, "to all? line"):
        yield end, 0.1, "scope", LINE
    if start := chart.match(index, "separated by|with") or chart.match(index, "after|preceded|followed|with"):
        for end, cost, noun in _typed(chart, start, "constant"):
            yield chart.skip(end, "before|after it"), cost + 0.3, "gap", text_of(noun)
    if chart.match(index, "inside pair"):
        yield index + 2, 0.2, "marks", chart[index + 1].pairs[0]


def _span_values(chart: Chart, index: int, parameter: Parameter) -> Found:
    match parameter.type:
        case "position" | "destination":
            yield from _positions(chart, index, parameter.type == "destination")
        case "own line":
            opening = "so|to? that? all? field|one|it? be|comes? in|to? its|all? own_line"
            if end := chart.match(index + (chart[index].terms == ("so",)), opening) or chart.match(
                index, "to|as|in new_line|line"
            ) * (chart[index + 1].plural or chart.has(index + 1, "new line")):
                yield end, -0.1 if chart.has(end - 1, "own line") else 0.3, True
            if chart[index].article in ("a", "an") and chart.match(index, "line|new_line"):
                yield index + 1, -0.1, True
        case "both ends" | "alone":
            if chart.has(index, parameter.type):
                yield index + 1, 0, True
        case "pieces":
            if (
                chart.match(index, "to single|whole? field|kind")
                and chart[index + 1].kind in ("", "word")
                and chart[index + 1].plural
            ):
                yield index + 2, 0, chart[index + 1].kind or "field"
        case "one line":
            if end := chart.match(index, "in|to one|single single? line"):
                yield end, 0, True
        case "times":
            if chart.has(index, "twice") or (
                chart.has(index + 1, "times") and 1 < whole_number(chart, index) <= 100
            ):
                yield chart.skip(index + 1, "times"), 0, whole_number(chart, index) or 2
        case "point":
            relation = "after" if chart.has(index, "after") else "from"
            for end, cost, noun in (
                chart.nouns(index + 1)
                if chart.match(index, "after|before") or chart[index].terms == ("at",)
                else ()
            ):
                yield end, cost, Test(relation, (noun,))
        case "places":
            yield from places(chart, chart.skip(chart.skip(index, "as|to|in"), "reorder"))
        case "marks around":
            yield from _marks_around(chart, index)
        case _:
            for cue in parameter.cues:
                if cue == "verb":
                    start = (
                        index
                        if chart[index - 1].terms in (("becom",), ("becam",), ("otherwiz",), ("els",))
                        or (chart.match(index - 1, "wrap") and chart.has(index - 1, "inside"))
                        or (chart.has(index - 2, "replace") and chart.has(index - 1, "it"))
                        else -1
                    )
                else:
                    start = (chart.match(index, cue) or -1) if cue else index
                for end, cost, noun in _typed(chart, start, parameter.type) if start >= 0 else ():
                    yield end, cost + 0.3 * (cue == "for"), noun


def _typed(chart: Chart, index: int, wanted: str) -> Found:
    for end, cost, noun in chart.nouns(index):
        if wanted == "noun":
            yield end, cost, noun
            continue
        constant = text_of(noun) is not None
        followed = wanted == "marks" and [test.relation for test in noun.tests] == ["followed"]
        pair = noun.sort == "pair" and (noun.plain or followed)
        line = noun.sort == "line" and len(noun.tests) == 1 and not noun.every
        line = line or (
            noun.sort == "field" and len(noun.tests) == 1 and not noun.every and not noun.definite
        )
        line = line or (
            text_of(noun._replace(tests=())) is not None
            and [test.relation for test in noun.tests] in (["at start"], ["at end"])
            and chart[index].terms in _AFFIXING
        )
        if {"pair": pair, "marks": constant or pair, "addition": constant or pair or line}.get(
            wanted, constant
        ):
            yield end, cost, noun


def _positions(chart: Chart, index: int, moving: bool) -> Found:
    for end, cost, test in predicates(chart, index):
        if test.relation in _INSERTING and not chart.match(index, "be|do"):
            yield end, cost, test
        elif [part.relation for part in test.parts] == ["before", "after"] and test.parts[
            0
        ].nouns == test.parts[1].nouns:
            yield end, cost, Test("surrounding", test.parts[0].nouns)
    for end, cost, noun in chart.nouns(index + 1) if chart.has(index, "as") and not moving else ():
        if isinstance(noun.place, At) and noun.sort in ("kind", "line"):
            side = "after" if noun.place.places[0] < 0 else "before"
            yield end, cost, Test(side, (noun,), quality="own line" if noun.sort == "line" else "as")
    if chart.match(index, "before|after|above|below") and not chart.nouns(index + 1):
        relation = "before" if chart.match(index, "before|above") else "after"
        yield (
            index + 1,
            0.3,
            Test(relation, (IT,), quality="own line" * bool(chart.match(index, "above|below"))),
        )
    if end := chart.match(index, "in|to top|bottom of? file?"):
        yield end, 0, Test("at start" if chart.has(index + 1, "top") else "at end", (Noun("file"),))
    if end := chart.match(index, "in|to? numbered cardinal") or chart.match(index, "in|to position cardinal"):
        place = At((whole_number(chart, end - 1) or 1,))
        yield (
            end,
            0.2,
            Test("place", (Noun("one", place=place),))
            if moving
            else Test("before", (Noun("kind", "character", place=place),)),
        )
    if moving and (end := chart.match(index, "in|to? ordinal")):
        end += chart[end].terms in (("position",), ("plac",)) or chart.has(end, "field")
        place_number = whole_number(chart, index + (not chart.has(index, "ordinal")), "ordinal") or 1
        relation = {1: "at start", -1: "at end"}.get(place_number, "")
        yield (
            end,
            0.3,
            Test(relation, (LINE,)) if relation else Test("place", (Noun("one", place=At((place_number,))),)),
        )


def _marks_around(chart: Chart, index: int) -> Found:
    """ "Quotes around", and '"[" before and "]" after'."""
    for middle, cost, first in _typed(chart, index, "marks"):
        if chart.has(middle, "around"):
            yield middle + 1, cost, first
        side = chart.match(middle, "before") or chart.match(middle, "in|to start")
        if end := side and chart.match(side, "and after"):
            yield end, cost, Noun("group", "and", members=(first, first))
        if start := side and chart.match(side, "it? ,? and"):
            for stop, extra, second in _typed(chart, start, "constant"):
                if end := chart.match(stop, "after") or chart.match(stop, "in|to end"):
                    yield end, cost + extra, Noun("group", "and", members=(first, second))


def _declared_values(chart: Chart, index: int, parameter: Parameter) -> Found:
    token, cues = chart[index], _cues(parameter)
    cued = not cues.isdisjoint(chart[index - 1 - chart.has(index - 1, "of")].terms[-1:])
    match parameter.type:
        case "integer" | "number" if "cardinal" in token.concepts:
            following = not cues.isdisjoint(chart[index + 1].terms)
            cost = -0.2 if following else -0.1 if cued else 0.3 if parameter.required else 1.0
            if parameter.type == "number":
                yield index + 1, cost, token.number
            elif token.number >= 0 and whole_number(chart, index) == token.number:
                yield index + 1, cost, int(token.number)
        case "text":
            for end, cost, noun in _typed(chart, index, "constant"):
                yield end, cost + (-0.1 if cued else 0.8), noun
        case "date format" if "iso" in token.concepts:
            yield index + 1, -0.1 if cued else 0.4, "YYYY-MM-DD"
        case "date format" if DATE_FORMAT.fullmatch(token.value):
            yield index + 1, -0.1 if cued else 0.2 + 0.1 * parameter.required, token.value
        case "date format" if "literal" in token.concepts and (shown := format_shown(token.value)):
            yield index + 1, 0 if cued else 0.5, shown
        case "key" if chart.has(index, "by") and chart[index + 1].text == "tally":
            for end, cost, noun in chart.nouns(index + 2):
                if noun.plain and noun.sort in ("kind", "literal", "field"):
                    yield end, cost, Noun("tally", members=(noun,))
        case "key" if (token.terms and token.terms[-1] in cues) or chart.has(index, "by"):
            for end, cost, noun in chart.nouns(index + 1):
                if not noun.names_lines and noun.sort not in ("literal", "it"):
                    yield end, cost + 0.1, noun
        case "place":
            if (
                place := whole_number(chart, index, "ordinal|cardinal")
                or chart.has(index, "start")
                or -chart.has(index, "end")
            ):
                yield index + 1, 0.6 - 0.1 * cued, int(place)


@cache
def _cues(parameter: Parameter) -> frozenset[str]:
    return frozenset(term for cue in parameter.cues for token in prepare(cue) for term in token.terms)
