"""The grammar of noun phrases: determiners, ordinals and adjectives, a head, and what follows it."""

from collections.abc import Iterator

from likewise.instruction.grammar.chart import Chart, Parses, pruned, rule
from likewise.instruction.grammar.determiners import determined_nouns
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import IT, Noun, Test
from likewise.instruction.grammar.predicates import clauses, exception_at, predicates
from likewise.instruction.grammar.quantities import places, whole_number
from likewise.instruction.preparation import Token
from likewise.language.places import At, Range

Found = Iterator[tuple[int, float, Noun]]
_MOST_MODIFIERS = 4
_SECTIONS = (("section",), ("part",), ("portion",))


@rule
def noun_phrases(chart: Chart, index: int) -> Found:
    """One noun phrase, or several joined by "and", "or" and commas."""
    both = chart.has(index, "both")
    if chart.match(index, "from|between|after|before|inside|until") and chart.match(
        index - 1, "delete|print|extract|keep"
    ):
        for end, cost, test in predicates(chart, index):
            if test.positional and test.nouns:
                sort = "line" if test.nouns[0].names_lines else "text"
                yield end, cost + 0.6, Noun(sort, plural=True, tests=(test,))
    for end, cost, noun in _modified(chart, index + both):
        yield end, cost, noun
        following = chart.match(end, ",? and|or?")
        if following <= end:
            continue
        spoken = "" if chart.has(following - 1, ",") else "or" if chart.has(following - 1, "or") else "and"
        for last, extra, other in noun_phrases(chart, following):
            if (other.sort == "line" if noun.names_lines else other.name == "word") and not other.plural:
                other = _beside(other, noun)
            if (
                spoken == "and"
                and noun.sort != "pair"
                and other.sort == "text"
                and [test.nouns for test in other.tests] == [(IT,)]
            ):
                relation = {"after": "from", "before": "until"}.get(other.tests[0].relation, "")
                if relation:
                    bound = Test(relation, (noun,), inclusive=True)
                    yield (
                        last,
                        cost + extra,
                        other._replace(sort="line" if noun.names_lines else "text", tests=(bound,)),
                    )
                continue
            if (
                noun.sort == "pair"
                and other.sort == "text"
                and (other.container == IT or [test.nouns for test in other.tests] == [(IT,)])
            ):
                yield last, cost + extra - 0.2, Noun("text", tests=(Test("inside", (noun,), inclusive=True),))
            if other.sort == "group" and other.plain:
                group = Noun("group", other.name, members=(_sharing(noun, other.members[-1]), *other.members))
            elif spoken:
                group = Noun("group", spoken, members=(_sharing(noun, other), other))
            else:
                continue
            if len({member.names_lines for member in group.members}) == 1:
                reaches_over = any(
                    (test.nouns and test.nouns[-1].sort == other.sort != noun.sort)
                    or test.relation == "except"
                    for test in noun.tests
                )
                yield last, cost + extra + 0.1 + 0.3 * (noun.sort != other.sort) + 0.6 * reaches_over, group


def _beside(line: Noun, other: Noun) -> Noun:
    """In "that line and the one after it", "it" is that line."""
    return line._replace(
        tests=tuple(test._replace(nouns=(other,)) if test.nouns == (IT,) else test for test in line.tests)
    )


def _sharing(noun: Noun, last: Noun) -> Noun:
    """In "commas and dots at the end of line 2", what follows the last noun goes for the first too."""
    if noun.sort == "one" and noun.place and not noun.tests and last.place and last.sort != "one":
        return last._replace(place=noun.place)
    if noun.container or noun.names_lines or any(test.positional for test in noun.tests):
        return noun
    shared = (test for test in last.tests if test.positional and last.sort == noun.sort != "text")
    return noun.tested(*shared)._replace(container=last.container if last.container != IT else None)


@rule
def _modified(chart: Chart, index: int) -> Found:
    frontier: Parses[Noun] = determined_nouns(chart, index)
    for _ in range(_MOST_MODIFIERS):
        yield from frontier
        frontier = pruned(
            (last, cost + extra + 0.15 * bool(noun.tests or noun.container), longer)
            for end, cost, noun in frontier
            if end < chart.size and noun.sort != "it" and (noun.sort != "file" or chart.has(end, "in"))
            for last, extra, longer in _postmodified(chart, end, noun)
        )


def _postmodified(chart: Chart, index: int, noun: Noun) -> Found:
    concepts = chart[index].concepts
    if noun.plain and (noun.sort in ("line", "field") or noun.name in ("word", "character", "letter")):
        start = index + ("numbered" in concepts or chart[index].kind == "number")
        for end, cost, place in places(chart, start):
            yield end, cost + 0.1, noun._replace(place=place)
        start = chart.match(index, "from|in position?")
        for end, cost, place in places(chart, start) if start else ():
            if isinstance(place, Range) or start > index + 1 or chart.has(end, "position"):
                yield chart.skip(end, "position"), cost + 0.1, noun._replace(place=place)
    start = chart.match(index, ",? from position|kind?")
    if start and noun.run and noun.plain and (first := whole_number(chart, start, "ordinal|cardinal")) > 0:
        stretch = noun._replace(run=None, place=Range(first, first + noun.run[0] - 1))
        yield start + 1, -0.3, stretch
    if isinstance(noun.place, Range) and noun.place.step > 1:
        start = chart.match(index, ",? starts|from line|field?")
        if start and (first := whole_number(chart, start, "ordinal|cardinal")):
            yield (
                chart.skip(start + 1, "one|line|field"),
                0,
                noun._replace(place=Range(first, -1, noun.place.step)),
            )
    if end := chart.match(index, "that? it|line contains"):
        yield end, 0.3, noun
    if noun.plain and noun.sort != "literal" and (start := chart.match(index, "between|from position")):
        first, last = whole_number(chart, start), whole_number(chart, chart.skip(start + 2, "position"))
        if 0 < first <= last and chart.match(start + 1, "and|until"):
            characters = noun._replace(sort="kind", name="character") if noun.sort == "text" else noun
            yield chart.skip(start + 2, "position") + 1, 0, characters._replace(place=Range(first, last))
    if "possessive" in concepts:
        for end, cost, part in determined_nouns(chart, index + 1):
            yield end, cost, part.inside(noun)
    if "repeated" in concepts and chart[index].terms[0] == "in":
        yield index + 1, 0, noun._replace(run=noun.run or (2, 0))
    if isinstance(noun.place, At) and (end := chart.match(index, "from end|bottom")):
        yield end, 0, noun._replace(place=At(tuple(-abs(place) for place in noun.place.places)))
    if noun.run and not noun.place and chart.match(index, "from|in start|end|top|bottom"):
        count = noun.run[0]
        place = Range(1, count) if chart.match(index + 1, "start|top") else Range(-count, -1)
        yield index + 2, -0.1, noun._replace(place=place, run=None)
    if "around" in concepts:
        for end, cost, owner in chart.nouns(index + 1):
            if not noun.names_lines and owner.sort != "literal":
                yield end, cost + 0.2, noun.tested(Test("surrounding", (owner,)))
            elif not noun.names_lines:
                sides = (Test(relation, (owner,)) for relation in ("followed", "preceded"))
                yield end, cost + 0.2, Noun("group", "and", members=tuple(map(noun.tested, sides)))
    if not concepts.isdisjoint(("of", "in", "from", "for")):
        for end, cost, container in chart.nouns(index + 1):
            if container.sort == "file" and noun.plain and chart[index - 1].terms in _SECTIONS:
                yield end, cost - 0.1, Noun("line", plural=True, every=True)
            elif _may_contain(container, noun):
                yield end, cost + 0.4 * ("for" in concepts), noun.inside(container)
    if start := exception_at(chart, index, ",?"):
        yield from _excepted(chart, start, noun)
    if start := chart.match(index, "whose|where"):
        for end, cost, test in clauses(chart, start):
            yield end, cost, noun.tested(test)
    start = chart.match(index, ",? that") or (index + 1 if "of" in concepts else index)
    if start > index or "be" not in concepts or noun.sort == "text":
        for end, cost, test in predicates(chart, start):
            if (penalty := _attachment(noun, test, chart[start], start > index)) is not None:
                yield end, cost + penalty, noun.tested(test)
    if noun.sort == "text" and "be" in concepts:
        yield index + 1, 0.2, noun


def _may_contain(container: Noun, noun: Noun) -> bool:
    if noun.name == "number" and noun.plain and not noun.every and container.plural and not container.place:
        return False
    if noun.names_lines:
        return container.sort == "file" and not noun.container
    if any(member.sort in ("pair", "literal") for member in container.members or (container,)):
        return False
    outermost = noun
    while outermost.container:
        outermost = outermost.container
    return outermost.sort != "file" and (outermost.sort != "line" or container.sort == "file")


def _attachment(noun: Noun, test: Test, opener: Token, relative: bool) -> float | None:
    """The cost of reading a predicate as part of a noun phrase, or None if it cannot be."""
    if test.relation == "until" and opener.terms in (("to",), ("into",)) and noun.sort != "text":
        return None
    if test.relation in ("from", "until") and noun.sort not in ("text", "line") and not noun.every:
        return 0.5 if noun.place else None
    if test.relation in ("at start", "at end", "surrounding") and not opener.concepts & {
        "in",
        "from",
        "be",
        "comes",
        "not",
        "only",
        "do",
    }:
        return None
    if test.relation == "dated":
        return 0.0 if noun.sort in ("line", "field") or noun.name in ("date", "timestamp", "year") else None
    if test.positional:
        return 0.1
    if (
        not opener.concepts.isdisjoint(("with", "no"))
        and noun.sort in ("kind", "text")
        and noun.name not in ("word", "number", "string")
    ):
        return None
    if test.relation == "compare" and noun.sort not in ("kind", "field", "one", "line"):
        return None
    if noun.sort in ("literal", "pair", "file") or (
        noun.sort == "kind" and KINDS[noun.name].single_character
    ):
        return 1.0 if relative and test.relation == "is" else None
    measured = test.relation == "count" and noun.sort == "kind" and test.nouns[0].sort == "kind"
    return 0.6 if "with" in opener.concepts and not measured else 0.0


def _excepted(chart: Chart, index: int, noun: Noun) -> Found:
    for end, cost, other in chart.nouns(index):
        apart = other.sort == "group" and not all(member.plain for member in other.members)
        if other.sort == "one" or (
            other.names_lines == noun.names_lines and (other.place or noun.sort != "literal")
        ):
            others = other.members if apart else (other,)
            if (
                noun.sort == other.sort == "kind"
                and other.plain
                and KINDS[other.name].spaced
                and noun.name != "word"
            ):
                yield end, cost, noun.tested(Test("inside", (other,), negated=True))
            yield end, cost + 0.1, noun.tested(*(Test("except", (member,)) for member in others))
    for end, cost, test in predicates(chart, index):
        if test.positional:
            yield end, cost + 0.3, noun.tested(test.opposite())
