"""Matches predicates to the text: conditions on a line, a field or any other span."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from likewise.instruction.grammar.kinds import KINDS, QUALITIES, UNPUNCTUATED
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test, best, combinations
from likewise.instruction.spans.selections import Level, Selection, collected, indefinite, present, valued
from likewise.instruction.spans.shapes import character_class
from likewise.language.comparing import Dated, Extreme, Multiple
from likewise.language.conditions import Compare, Matches, Not, all_of, any_of, negate
from likewise.language.english import counted
from likewise.language.node import Condition
from likewise.language.parts import Collect, Holds
from likewise.language.patterns import Pattern, enclosed
from likewise.language.places import Among, At, Beside, Between, Range
from likewise.language.tokens import TOKENS

if TYPE_CHECKING:
    from likewise.instruction.spans.locating import Locator

Found = Iterator[tuple[float, Condition]]
OTHERS = Matches(Pattern("(?!)"), "is one of the others")
"""Stands for "the other lines" until the statement mapper knows which those are."""

_MOST = 6
_LARGEST_COUNT = 1000
_FORMS = {
    "starts": ("starts with", ((0.0, "^{}"), (0.6, r"^\s*{}"))),
    "ends": ("ends with", ((0.0, "{}$"), (0.6, r"{}\s*$"))),
    "is": ("is", ((0.0, r"^\s*{}\s*$"),)),
}
_AMOUNTS = {"=": "exactly", ">": "more than", ">=": "at least", "<": "fewer than", "<=": "at most"}


def of_lines(locator: "Locator", noun: Noun) -> Readings[Condition | None]:
    """The lines that a noun phrase names. None is all of them."""
    if noun.sort == "group":
        choices = (of_lines(locator, member) for member in noun.members)
        return [
            (cost, None if None in parts else any_of(*filter(None, parts)))
            for cost, parts in combinations(choices, _MOST)
        ]
    if noun.name == "rest":
        return [(0.0, OTHERS)] if noun.plain else []
    edges = [test for test in noun.tests if test.relation in ("at start", "at end") and noun.plural]
    tests = (_line_test(locator, noun, test) for test in noun.tests if test not in edges)
    leading = noun.run and not any(test.positional for test in noun.tests)
    place = noun.place or (Range(1, noun.run[0]) if leading and noun.run else None)
    readings: Readings[Condition | None] = []
    for cost, parts in combinations(tests, _MOST):
        condition = all_of(*parts) if parts else None
        if edges and condition:
            condition = _run_at_edge(condition, edges[0].relation)
        elif edges:
            size = noun.run[0] if noun.run else 1
            condition = Range(1, size) if edges[0].relation == "at start" else Range(-size, -1)
        if place and condition:
            spared = all(test.relation == "except" for test in noun.tests)
            condition = all_of(place, condition) if spared else Among(condition, place)
        readings.append((cost, condition or place))
    return readings


def _run_at_edge(condition: Condition, edge: str) -> Condition:
    """The lines that meet a condition, up to the first that does not, from one end of the text."""
    if edge == "at start":
        return Between(None, negate(condition))
    return Between(Among(negate(condition), At((-1,))), None)


def _line_test(locator: "Locator", noun: Noun, test: Test) -> Readings[Condition]:
    """ "The line after X" is the next one; "the lines after X" are all that follow."""
    if test.relation not in ("after", "before") or noun.place:
        return of_text(locator, test)
    marker, sign = test.nouns[0], 1 if test.relation == "after" else -1
    stretch = noun.plural and not noun.run and not marker.every
    readings = [] if noun.run else [(cost + (not stretch), lines) for cost, lines in of_text(locator, test)]
    offsets = range(1, min((noun.run or (1,))[0], _LARGEST_COUNT) + 1)
    for cost, marks in _marked(locator, marker):
        near = any_of(*(Beside(marks, sign * offset) for offset in offsets))
        readings.append((cost + stretch, negate(near) if test.negated else near))
    return best(readings, _MOST)


def of_text(locator: "Locator", test: Test) -> Readings[Condition]:
    readings = best(_affirmed(locator, test), _MOST)
    return [(cost, negate(condition)) for cost, condition in readings] if test.negated else readings


def _affirmed(locator: "Locator", test: Test) -> Found:
    match test.relation:
        case "and" | "or":
            join = all_of if test.relation == "and" else any_of
            for cost, parts in combinations((of_text(locator, part) for part in test.parts), _MOST):
                yield cost, join(*parts)
        case "quality":
            yield 0, Matches(Pattern(QUALITIES[test.quality].source), f"is {test.quality}")
            if test.quality == "blank":
                yield 0.9, Matches(Pattern("^$"), "is empty")
        case "compare" if test.quality == "multiple":
            yield 0, Multiple(int(test.number))
        case "compare":
            yield 0, Compare(None, test.operator, test.number)
        case "dated" if test.nouns:
            yield 0, Dated(test.operator, test.nouns[0].name)
        case "dated":
            year = Collect(Pattern(KINDS["year"].shapes[0].source, "the first year"), which=At((1,)))
            yield 0, Compare(year, test.operator, test.number, "a year")
        case "count":
            yield from _count(locator, test)
        case "whose":
            yield from _whose(locator, test.nouns[0], test.parts[0])
        case "place":
            yield from _marked(locator, test.nouns[0])
        case "except":
            other = test.nouns[0]
            found = _marked(locator, other) if other.sort in ("one", "line") or other.names_lines else None
            for cost, condition in of_text(locator, Test("is", (other,))) if found is None else found:
                yield cost, negate(condition)
        case "only":
            if characters := character_class(test.nouns[0]):
                pattern = Pattern(f"^(?:{characters})+$")
                yield 0, Matches(pattern, f"has only characters that match {characters}")
                yield 0.7, Matches(Pattern(rf"^\s*(?:{characters})(?:{characters}|\s)*$"))
            else:
                yield from _holding(locator, "is", test.nouns[0])
        case "starts" | "ends" | "is" | "contains":
            yield from _holding(locator, test.relation, test.nouns[0])
        case _:
            yield from _stretch(locator, test)


def _holding(locator: "Locator", relation: str, noun: Noun) -> Found:
    if noun.names_lines:
        yield from _marked(locator, noun) if relation == "is" else ()
        return
    if noun.sort == "group" and (relation == "contains" or not locator.anchors(noun)):
        join = all_of if noun.name == "and" and relation == "contains" else any_of
        choices = (best(_holding(locator, relation, member), 3) for member in noun.members)
        yield from ((cost, join(*parts)) for cost, parts in combinations(choices, _MOST))
        return
    if relation == "contains" and isinstance(noun.place, Extreme):
        for cost, selection in locator.spans(noun._replace(place=None), -0.5)[:2]:
            if selection.levels:
                yield cost, replace(noun.place, key=valued(selection))
        return
    if noun.sort == "text" and noun.plain:
        yield 0, Matches(Pattern(r"\S"), "has text")
        return
    if relation == "is" and noun.sort == "kind" and KINDS[noun.name].single_character and noun.plural:
        noun = noun._replace(run=noun.run or (1, 0))
    for cost, selection in locator.spans(noun._replace(every=True, plural=False))[:4]:
        if not selection.levels or selection.lines:
            continue
        level = selection.levels[0]
        if relation == "contains":
            yield cost, present(selection)
        elif len(selection.levels) == 1 and not level.before and not level.which:
            verb, forms = _FORMS[relation]
            name = indefinite(level.label)
            for extra, form in forms:
                yield (
                    cost + extra,
                    Matches(Pattern(form.format(enclosed(level.whole_source))), f"{verb} {name}"),
                )


def _count(locator: "Locator", test: Test) -> Found:
    number, noun = int(test.number), test.nouns[0]
    if not 0 <= number <= _LARGEST_COUNT:
        return
    least, most = {
        "=": (number, number),
        ">": (number + 1, None),
        ">=": (number, None),
        "<": (0, number - 1),
        "<=": (0, number),
    }[test.operator]
    for cost, level in locator.anchors(noun)[:2] if most is None or most >= 0 else ():
        if level.before:
            continue
        span, name = enclosed(level.whole_source), level.label.removeprefix("each ")
        label = f"has {_AMOUNTS[test.operator]} {counted(number, name)}"
        if level.is_field:
            yield cost, _field_count(level, least, most, label)
            continue
        one = "." if span == "." else f"(?>.*?{span})"
        limit = "" if most is None else f"(?!{one}{{{most + 1}}})"
        yield cost, Matches(Pattern(f"^{limit}" + (f"{one}{{{least}}}" if least else "")), label)


def _field_count(level: Level, least: int, most: int | None, label: str) -> Condition:
    def has(count: int) -> Condition:
        return Holds(collected(Selection((level._replace(which=At((count,))),))), label=f"a field {count}")

    return all_of(has(max(least, 1)), *([] if most is None else [negate(has(most + 1))]))


def _whose(locator: "Locator", subject: Noun, test: Test) -> Found:
    if (
        subject.sort == "thing"
        and locator.table.most_per_line(TOKENS["number"].source) == 1
        and test.relation == "compare"
    ):
        subject = subject._replace(sort="kind", name="number")
    subject = subject.priced((test,))
    if subject.names_lines or subject.sort == "one" or (subject.sort == "text" and subject.plain):
        own = of_lines(locator, subject) if subject.names_lines else [(0.0, None)]
        for cost, condition in of_text(locator, test):
            yield from ((cost + extra, all_of(*filter(None, (lines, condition)))) for extra, lines in own[:1])
    elif test.positional and subject.name not in ("date", "time", "timestamp"):
        found = _holding(locator, "contains", subject.tested(test._replace(negated=False)))
        yield from ((cost, negate(condition) if test.negated else condition) for cost, condition in found)
    elif not test.positional:
        for cost, selection in locator.spans(subject, first=-0.3)[:4]:
            if not selection.levels:
                continue
            for extra, condition in of_text(locator, test)[:2]:
                if selection.levels[-1].single or subject.place or selection.headed:
                    holds = Holds(
                        valued(selection), _in_style(condition, locator, selection), selection.label
                    )
                else:
                    wanted = Level("^.*$", f"text that {condition.english()}", which=condition)
                    holds = Holds(collected(Selection((*selection.levels, wanted))), label=selection.label)
                yield cost + extra, all_of(*filter(None, (selection.lines, holds)))


def _in_style(condition: Condition, locator: "Locator", selection: Selection) -> Condition:
    """Has its comparisons read numbers as the column writes them."""
    cell = selection.levels[-1].cell
    if not any(isinstance(node, Compare) for node in condition.walk()):
        return condition
    point = locator.table.point_of([cell] if cell else [])
    return Not(condition).mapped(lambda n: replace(n, point=point) if isinstance(n, Compare) else n).condition


def _marked(locator: "Locator", noun: Noun) -> Readings[Condition]:
    """The lines that a noun names, or that hold what it names."""
    if noun.sort == "one":
        noun = noun._replace(sort="line", container=None)
    if noun.names_lines:
        return [(cost, lines) for cost, lines in of_lines(locator, noun) if lines][:3]
    holding = LINE.tested(Test("contains", (noun._replace(place=None),)))
    return _marked(locator, holding._replace(place=noun.place))


def _stretch(locator: "Locator", test: Test) -> Found:
    """Lines that stand before, after or between others."""
    relation, nouns = test.relation, test.nouns
    if relation in ("at start", "at end"):
        yield 0, At((1 if relation == "at start" else -1,))
    elif relation in ("preceded", "followed"):
        offset = 1 if relation == "preceded" else -1
        yield from ((cost, Beside(marks, offset)) for cost, marks in _marked(locator, nouns[0]))
    elif relation in ("after", "before", "from", "until", "between"):
        numbered = tuple(
            LINE._replace(place=At((int(noun.name),)))
            if noun.sort == "literal" and noun.whole_word and noun.name.isdecimal() and len(noun.name) < 7
            else noun
            for noun in nouns
        )
        usual = relation in ("from", "until") or (relation == "between" and numbered != nouns)
        choices = [(0.0, usual), (0.9, not usual)] if test.inclusive is None else [(0.0, test.inclusive)]
        for cost, marks in combinations((_marked(locator, noun) for noun in numbered), 3):
            start, end = (None, *marks) if relation in ("before", "until") else (*marks, None)[:2]
            for extra, inclusive in choices:
                yield cost + extra, Between(start, end, inclusive and bool(start), inclusive and bool(end))


def folded(locator: "Locator", head: Level, noun: Noun, test: Test) -> Readings[Level]:
    """A word or an integer that starts with, ends with or contains something, as one pattern."""
    shapes = KINDS[noun.name].shapes if noun.sort == "kind" and not noun.run else ()
    member = next((shape.member for shape in shapes if shape.source == head.source), "")
    if not member or test.negated or test.relation not in ("starts", "ends", "contains"):
        return []
    other = test.nouns[0]
    if (other.sort == "group" and other.name == "and") or not (
        other.sort in ("literal", "group") or character_class(other)
    ):
        return []
    start, end = (r"(?<!\S)", r"(?!\S)") if member == r"\S" else (f"(?<!{member})", f"(?!{member})")
    form = {"starts": "{start}{part}{member}*", "ends": "{start}{member}*{part}{end}"}.get(
        test.relation, "{start}{member}*{part}{member}*"
    )
    if head.source == UNPUNCTUATED:
        form, end = (
            (form, r"(?![,.;:!?]*[^\s,.;:!?])") if test.relation == "ends" else (form + "(?<![,.;:!?])", end)
        )
    verb = _FORMS[test.relation][0] if test.relation in _FORMS else "contains"
    readings = []
    for cost, part in locator.anchors(other._replace(whole_word=False))[:2]:
        if part.bare:
            source = form.format(start=start, end=end, member=member, part=enclosed(part.whole_source))
            label = f"{head.label} that {verb} {indefinite(part.label)}"
            readings.append((cost, head._replace(source=source, label=label, units=Pattern(source, label))))
    return readings
