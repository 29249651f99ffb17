"""The grammar of what comes before the head of a noun phrase: ordinals, counts and adjectives."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.instruction.grammar.chart import Chart, rule
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import IT, LINE, Noun, Test
from likewise.instruction.grammar.noun_heads import heads_at
from likewise.instruction.grammar.quantities import comparison, selectors, whole_number
from likewise.instruction.preparation import Token
from likewise.language.comparing import Extreme
from likewise.language.conditions import Not
from likewise.language.places import Range

Found = Iterator[tuple[int, float, Noun]]


_MEASURED = {
    "number": ("number", "integer", "decimal", "digit", "money", "percentage", "year"),
    "date": ("date", "time", "timestamp"),
}
_PREMODIFIERS = frozenset(
    {"all", "only", "whole", "single", "its", "it", "occurrence", "run", "repeated", "double", "quality"}
    | {"leading", "trailing", "surrounding", "not", "rest", "whole word", "next", "previous"}
)


@rule
def determined_nouns(chart: Chart, index: int) -> Found:
    """A head with all that comes before it."""
    token = chart[index]
    concepts = token.concepts
    for end, cost, head in heads_at(chart, index):
        plural = chart[end - 1].plural or chart[end - 1].terms in (("them",), ("they",))
        yield end, cost, head._replace(definite=token.article == "the", every=plural, plural=plural)
    for middle, cost, place in selectors(chart, index):
        if isinstance(place, Extreme):
            yield from _superlative(chart, middle, cost, place)
            continue
        end = middle + (chart[middle].terms in (("one",), ("1",)))
        yield end, cost + 0.8, Noun("one", place=place)
        if isinstance(place, Range) and place.step == 1 and index and not _last_counted(chart, index):
            yield end, cost + 1.2, Noun("kind", "character", place=place, guessed=(chart[end - 1].text,))
        if named := _last_counted(chart, index):
            yield end, cost + 0.7, named._replace(place=place)
        if chart.has(middle, "position"):
            yield middle + 1, cost + 0.3, Noun("kind", "character", place=place)
        for end, extra, noun in determined_nouns(chart, chart.skip(middle, "of")):
            if noun.place is None and noun.run in (None, (1, 0)) and not (noun.sort == "field" and noun.name):
                numeral = noun.sort == "literal" and chart.has(middle, "numeral")
                guessed = (noun.name,) * numeral or noun.guessed
                yield end, cost + extra + 1.5 * numeral, noun._replace(place=place, guessed=guessed)
    if chart.match(index, "all except"):
        for end, cost, noun in determined_nouns(chart, index + 2):
            if noun.place:
                yield end, cost - 0.1, noun._replace(place=Not(noun.place), every=True)
    if (amount := comparison(chart, index)) and (
        count := whole_number(chart, amount[0] - 1) or whole_number(chart, index)
    ) > 0:
        yield from _counted(chart, amount[0], amount[1], count)
    if chart.match(index, "single|double kind kind") and KINDS[chart[index + 1].kind].single_character:
        size = Test(
            "count", (Noun("kind", chart[index + 1].kind),), number=Decimal(1 + ("double" in concepts))
        )
        yield from ((end, cost, noun.tested(size)) for end, cost, noun in determined_nouns(chart, index + 2))
    if end := chart.match(index, "literal|mark separated"):
        pieces = Noun("field", every=chart[end].plural, plural=chart[end].plural, delimiter=token.value)
        if chart.match(end, "field|kind|text|line|unknown|declared"):
            yield (
                end + 1,
                0,
                pieces._replace(sort="kind", name="number") if chart[end].kind == "number" else pieces,
            )
        if chart.has(end, "file"):
            yield end + 1, 0.1, pieces._replace(every=True, plural=True)
            yield end + 1, 0.1, LINE
    if token.terms in (("csv",), ("tsv",)) and chart.match(index + 1, "field|line"):
        for end, cost, noun in determined_nouns(chart, index + 1):
            yield end, cost, noun._replace(delimiter="\t" * (token.terms == ("tsv",)))
    if (
        "unknown" in concepts
        and token.article == "the"
        and chart[index + 1].kind
        and not chart[index + 1].plural
    ):
        for end, cost, noun in heads_at(chart, index + 1):
            if noun.sort == "kind" and chart.table.most_per_line(KINDS[noun.name].shapes[0].source) == 1:
                yield end, cost + 1.0, noun._replace(definite=True)
    if chart.match(index, "leading and|or trailing") or chart.match(index, "trailing and|or leading"):
        for end, cost, noun in determined_nouns(chart, index + 3):
            yield end, cost, noun.tested(Test("surrounding", (LINE,)))
    if not concepts.isdisjoint(_PREMODIFIERS):
        start = (
            index + 1 + (chart.has(index + 1, "of") and not concepts.isdisjoint(("occurrence", "run", "all")))
        )
        determined = (
            chart[start].article
            and start == index + 1
            and concepts.isdisjoint(("all", "only", "occurrence", "run"))
        )
        for end, cost, noun in () if determined else determined_nouns(chart, start):
            for extra, modified in _premodified(token, noun):
                yield end, cost + extra, modified


def _superlative(chart: Chart, index: int, cost: float, place: Extreme) -> Found:
    """Any noun has a length, but only some have a size or an age."""
    for end, extra, noun in determined_nouns(chart, index):
        kinds = _MEASURED.get(place.order)
        fits = noun.sort in ("line", "field") or (noun.sort == "kind" and (not kinds or noun.name in kinds))
        if fits and not (noun.place or noun.plural or noun.run):
            yield end, cost + extra, noun._replace(place=place)


def _last_counted(chart: Chart, index: int) -> Noun | None:
    """What "the last one" is one of: the nearest earlier noun that can be counted."""
    for earlier in reversed(range(index)):
        token = chart[earlier]
        if "field" in token.concepts or chart.match(earlier, "literal|mark separated"):
            return Noun("field")
        if token.kind in ("word", "character", "letter", "digit", "number") and not chart.match(
            earlier, "apposed literal"
        ):
            return Noun("kind", token.kind)
    return Noun("field") if chart.delimited else None


def _premodified(token: Token, noun: Noun) -> Iterator[tuple[float, Noun]]:
    concepts = token.concepts
    if "all" in concepts:
        yield 0, noun._replace(every=True)
    if "occurrence" in concepts and (token.terms[0] != "pair" or noun.sort == "pair"):
        yield 0, noun._replace(every=token.plural, definite=False)
    if not concepts.isdisjoint(("only", "whole", "single")):
        yield 0.1, noun
    if "whole word" in concepts and noun.sort == "literal":
        yield 0, noun._replace(whole_word=True)
    if not concepts.isdisjoint(("next", "previous")) and noun.sort == "line" and noun.plain:
        yield 0.1, noun.tested(Test("after" if "next" in concepts else "before", (IT,)))
    if "repeated" in concepts and [test.quality for test in noun.tests] == ["blank"] and noun.sort == "line":
        yield 0, noun._replace(run=(2, 0))
    if "next" in concepts and noun.sort == "literal":
        yield 0.2, noun
    if "its" in concepts and not noun.container:
        yield 0, noun._replace(container=IT, definite=True)
    if "it" in concepts and token.terms[0] in ("that", "thi", "thes", "thos") and noun.sort != "it":
        yield (
            0.2,
            noun._replace(
                definite=True,
            ),
        )
    if "rest" in concepts and noun.sort == "line" and token.terms[0] != "rest":
        yield 0, noun._replace(name="rest")
    if not noun.names_lines and noun.sort not in ("text", "field", "it"):
        if "run" in concepts:
            yield 0, noun._replace(run=noun.run or (1, 0), every=True)
        if "repeated" in concepts and noun.name != "word":
            yield 0, noun._replace(run=noun.run or (2, 0))
        if "double" in concepts and noun.sort == "literal":
            yield 0, noun._replace(run=(2, 2))
    if not noun.names_lines or (noun.tests and "ordinal" not in concepts):
        for concept, relation in (
            ("leading", "at start"),
            ("trailing", "at end"),
            ("surrounding", "surrounding"),
        ):
            if concept in concepts:
                yield 0.2 * ("ordinal" in concepts), noun.tested(Test(relation, (LINE,)))
    if "quality" in concepts and noun.sort in ("line", "field", "kind", "one"):
        parity = token.quality in ("odd", "even")
        if not parity or noun.name in ("number", "integer", "digit"):
            yield 0, noun.tested(Test("quality", quality=token.quality))
    if "not" in concepts and token.terms == ("non",):
        if noun.tests:
            yield 0, noun._replace(tests=(*noun.tests[:-1], noun.tests[-1].opposite()))
        elif noun.sort in ("kind", "literal"):
            yield 0, Noun("kind", "character", True, tests=(Test("except", (noun,)),))


def _counted(chart: Chart, index: int, operator: str, count: int) -> Found:
    bounds = {"=": (count, count), ">=": (count, 0), ">": (count + 1, 0), "<=": (1, count)}.get(operator)
    for end, cost, noun in determined_nouns(chart, index):
        if (
            bounds
            and noun.place is None
            and noun.sort not in ("it", "one", "text")
            and noun.name != "decimal"
        ):
            yield end, cost + 0.1, noun._replace(run=None if bounds == (1, 1) else bounds)
        if noun.sort == "kind" and KINDS[noun.name].single_character and operator == "=" and not noun.plural:
            size = Test("count", (noun,), number=chart[index - 1].number)
            for last, extra, head in determined_nouns(chart, chart.skip(end, "long")):
                if head.sort in ("kind", "line", "field"):
                    yield last, cost + extra, head.tested(size)
