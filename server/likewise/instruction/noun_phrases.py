"""The grammar of noun phrases: determiners, ordinals and adjectives, a head, and what follows it."""

import re
from collections.abc import Iterator

from likewise.instruction.chart import Chart, Parses, pruned, rule
from likewise.instruction.kinds import KINDS
from likewise.instruction.meanings import IT, LINE, Noun, Test
from likewise.instruction.predicates import clauses, exception_at, predicates
from likewise.instruction.preparation import Token
from likewise.instruction.quantities import comparison, places, selectors, whole_number
from likewise.instruction.table import SPACES
from likewise.language.conditions import Not
from likewise.language.headers import heading
from likewise.language.places import At, Range

Found = Iterator[tuple[int, float, Noun]]
GUESS = 3.0
_MOST_MODIFIERS = 4
_WORDS_FOR_VALUE = (("valu",), ("attribut",), ("param",), ("parameter",), ("field",))
_AFFIXES = {"prefix": "at start", "suffix": "at end"}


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
            if all(member.names_lines == noun.names_lines for member in group.members):
                reaches_over = any(
                    (test.nouns and test.nouns[-1].sort == other.sort != noun.sort)
                    or test.relation == "except"
                    for test in noun.tests
                )
                yield last, cost + extra + 0.1 + 0.3 * (noun.sort != other.sort) + 0.6 * reaches_over, group


def _sharing(noun: Noun, last: Noun) -> Noun:
    """In "commas and dots at the end of line 2", what follows the last noun goes for the first too."""
    if noun.container or noun.names_lines or any(test.positional for test in noun.tests):
        return noun
    shared = (test for test in last.tests if test.positional and last.sort == noun.sort != "text")
    return noun.tested(*shared)._replace(container=last.container if last.container != IT else None)


@rule
def _modified(chart: Chart, index: int) -> Found:
    frontier: Parses[Noun] = _base(chart, index)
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
    if (
        isinstance(noun.place, Range)
        and noun.place.step > 1
        and (start := chart.match(index, ",? starts|from line|field?"))
    ):
        if first := whole_number(chart, start, "ordinal|cardinal"):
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
        for end, cost, part in _base(chart, index + 1):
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
            if _may_contain(container, noun):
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
    if noun.name == "number" and noun.plain and not noun.every and container.plural and container.plain:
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
    if test.positional:
        return 0.1
    if (
        "with" in opener.concepts
        and noun.sort in ("kind", "text")
        and noun.name not in ("word", "number", "string")
    ):
        return None
    if test.relation == "compare" and noun.sort not in ("kind", "field", "one"):
        return None
    if noun.sort in ("literal", "pair", "file") or (
        noun.sort == "kind" and KINDS[noun.name].single_character
    ):
        return 1.0 if relative and test.relation == "is" else None
    return 0.6 if "with" in opener.concepts else 0.0


def _excepted(chart: Chart, index: int, noun: Noun) -> Found:
    for end, cost, other in chart.nouns(index):
        apart = other.sort == "group" and not all(member.plain for member in other.members)
        if other.sort == "one" or other.names_lines == noun.names_lines:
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


@rule
def _base(chart: Chart, index: int) -> Found:
    """A head with all that comes before it."""
    token = chart[index]
    concepts = token.concepts
    for end, cost, head in _heads(chart, index):
        plural = chart[end - 1].plural or chart[end - 1].terms in (("them",), ("they",))
        yield end, cost, head._replace(definite=token.article == "the", every=plural, plural=plural)
    for middle, cost, place in selectors(chart, index):
        end = middle + (chart[middle].terms in (("one",), ("1",)))
        yield end, cost + 0.8, Noun("one", place=place)
        if isinstance(place, Range) and place.step == 1 and index and not _last_counted(chart, index):
            yield end, cost + 1.2, Noun("kind", "character", place=place, guessed=(chart[end - 1].text,))
        if named := _last_counted(chart, index):
            yield end, cost + 0.7, named._replace(place=place)
        if chart.has(middle, "position"):
            yield middle + 1, cost + 0.3, Noun("kind", "character", place=place)
        for end, extra, noun in _base(chart, chart.skip(middle, "of")):
            if noun.place is None and noun.run in (None, (1, 0)) and not (noun.sort == "field" and noun.name):
                numeral = noun.sort == "literal" and chart.has(middle, "numeral")
                guessed = (noun.name,) * numeral or noun.guessed
                yield end, cost + extra + 1.5 * numeral, noun._replace(place=place, guessed=guessed)
    if chart.match(index, "all except"):
        for end, cost, noun in _base(chart, index + 2):
            if noun.place:
                yield end, cost - 0.1, noun._replace(place=Not(noun.place), every=True)
    if (amount := comparison(chart, index)) and (
        count := whole_number(chart, amount[0] - 1) or whole_number(chart, index)
    ) > 0:
        yield from _counted(chart, amount[0], amount[1], count)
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
        for end, cost, noun in _base(chart, index + 1):
            yield end, cost, noun._replace(delimiter="\t" * (token.terms == ("tsv",)))
    if (
        "unknown" in concepts
        and token.article == "the"
        and chart[index + 1].kind
        and not chart[index + 1].plural
    ):
        for end, cost, noun in _heads(chart, index + 1):
            if noun.sort == "kind" and chart.table.most_per_line(KINDS[noun.name].shapes[0].source) == 1:
                yield end, cost + 1.0, noun._replace(definite=True)
    if chart.match(index, "leading and|or trailing") or chart.match(index, "trailing and|or leading"):
        for end, cost, noun in _base(chart, index + 3):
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
        for end, cost, noun in () if determined else _base(chart, start):
            for extra, modified in _premodified(token, noun):
                yield end, cost + extra, modified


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


_PREMODIFIERS = frozenset(
    {"all", "only", "whole", "single", "its", "it", "occurrence", "run", "repeated", "double", "quality"}
    | {"leading", "trailing", "surrounding", "not", "rest", "whole word", "next"}
)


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
    if not noun.names_lines:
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
    for end, cost, noun in _base(chart, index):
        if (
            bounds
            and noun.place is None
            and noun.sort not in ("it", "one", "text")
            and noun.name != "decimal"
        ):
            yield end, cost + 0.1, noun._replace(run=None if bounds == (1, 1) else bounds)
        if noun.sort == "kind" and KINDS[noun.name].single_character and operator == "=" and not noun.plural:
            size = Test("count", (noun,), number=chart[index - 1].number)
            for last, extra, head in _base(chart, chart.skip(end, "long")):
                if head.sort in ("kind", "line", "field"):
                    yield last, cost + extra, head.tested(size)


@rule
def _heads(chart: Chart, index: int) -> Found:
    token = chart[index]
    concepts = token.concepts
    for end, cost, noun in _literal(chart, index):
        yield end, cost, noun
        if edge := _AFFIXES.get(chart[end].text.lower()):
            yield end + 1, cost, noun.tested(Test(edge, (LINE,)))
            yield end + 1, cost + 0.3, noun
        elif chart.match(end, "sign|apposed"):
            yield end + 1, cost, noun
        if "literal" in concepts and (chart.has(end, "line") or chart[end].text.lower() == "files"):
            relation = "ends" if token.value.startswith(".") else "contains"
            yield end + 1, cost + 0.4, LINE.tested(Test(relation, (noun,)))
        if chart[end].kind == "comment" and "literal" in concepts:
            yield end + 1, cost - 0.1, Noun("text", tests=(Test("from", (noun,), inclusive=True),))
    if not concepts.isdisjoint(("apposed", "regex", "line", "mark")):
        for end, cost, noun in _literal(chart, chart.skip(index + 1, "named")):
            if "regex" in concepts:
                yield end, cost, noun._replace(sort="regex")
            elif "line" in concepts or "new line" in concepts:
                if not chart.has(end - 1, "cardinal"):
                    yield end, cost + 0.1, LINE.tested(Test("is", (noun,)))
            elif "apposed" in concepts:
                if edge := _AFFIXES.get(token.text.lower()):
                    yield end, cost - 0.05, noun.tested(Test(edge, (LINE,)))
                cost += 0.5 * chart.has(end - 1, "cardinal")
                yield end, cost, noun._replace(whole_word=token.kind in ("word", "number"))
            elif noun.name == token.value:
                yield end, cost, noun
    if "kind" in concepts and KINDS[token.kind].single_character and chart[index + 1].kind == "character":
        yield index + 2, 0, Noun("kind", token.kind)
    if "kind" in concepts:
        yield index + 1, 0.3 * (token.kind == "comment"), Noun("kind", token.kind)
    if "pair" in concepts:
        yield chart.skip(index + 1, "sign"), 0, Noun("pair", pairs=token.pairs)
    if token.terms in (("quot",), ("bracket",), ("parenthesiz",)) and token.text.lower().endswith("ed"):
        if chart.match(index + 1, "text|field|kind"):
            pair = Noun("pair", pairs=token.pairs)
            yield index + 2, 0.1, Noun("text", tests=(Test("inside", (pair,), quality="loosely"),))
    yield from _named_values(chart, index)
    yield from _general_heads(chart, index)
    yield from _columns(chart, index)


def _general_heads(chart: Chart, index: int) -> Found:
    token = chart[index]
    concepts = token.concepts
    for sort, cost in (
        ("line", 0.0),
        ("text", 0.1),
        ("field", 0.15),
        ("file", 0.05),
        ("it", 0.1),
        ("one", 0.3),
    ):
        if sort in concepts:
            yield (
                index + 1,
                cost,
                Noun(
                    sort,
                    {("rest", "text"): "rest", ("that", "it"): "that"}.get(
                        ("rest" if "rest" in concepts else token.text.lower(), sort), ""
                    ),
                ),
            )
    if "rest" in concepts:
        yield index + 1, 0.2, Noun("line", "rest")
    if token.terms in (("thos",), ("all",), ("each",)) or "occurrence" in concepts:
        yield index + 1, 0.4, Noun("one" if token.terms != ("all",) else "text")
    if "header" in concepts:
        yield index + 1, 0, Noun("line", place=At((1,)))
    if token.kind == "comment":
        yield index + 1, 0.2, LINE.tested(Test("quality", quality="a comment"))
    if (not concepts.isdisjoint(("unknown", "declared")) or concepts == {"apposed"}) and (
        token.article == "the" or chart.match(index - 1, "all|its")
    ):
        yield index + 1, 1.2, Noun("thing", token.text)
    if "separator" in concepts:
        mark = chart.table.delimiters[0][1].strip(" ") or " "
        yield index + 1, 0.1, Noun("literal", mark, delimiter=mark)
    if table_mark := {"csv": ",", "tsv": "\t"}.get(token.text.lower()):
        yield chart.skip(index + 1, "file"), 0.3, Noun("literal", table_mark, delimiter=table_mark)
    if "nothing" in concepts:
        yield index + 1, 0, Noun("literal", "")
    if token.terms == ("valu",):
        yield index + 1, 0.5, Noun("kind", "number")


def _literal(chart: Chart, index: int) -> Found:
    token = chart[index]
    if chart.match(index, "mark|literal separated"):
        return
    if "literal" in token.concepts or "mark" in token.concepts:
        bare = "quoted" not in token.concepts and "mark" not in token.concepts
        cost = 0.3 * bare + 0.3 * ("quality" in token.concepts)
        yield index + 1, cost, Noun("literal", token.value, whole_word=bare and token.value[-1:].isalnum())
    elif "numeral" in token.concepts:
        yield index + 1, 0.7, Noun("literal", token.value, whole_word=True)
    elif "guess" in token.concepts:
        yield index + 1, GUESS, Noun("literal", token.text, whole_word=True, guessed=(token.text,))


def _named_values(chart: Chart, index: int) -> Found:
    """What stands after "id=" or "id:" in the text: "the value of id", "the id parameter", "the id"."""
    start = index + 2 if chart[index].terms == ("valu",) and chart.match(index + 1, "of|for") else index
    start = chart.skip(start, "its") if start > index else start
    token = chart[start]
    key = (token.value if "quoted" in token.concepts else token.text).rstrip("=:")
    end = start + 1 + (chart[start + 1].terms in _WORDS_FOR_VALUE)
    spoken = start > index or end > start + 1 or (token.article == "the" and "unknown" in token.concepts)
    if (
        spoken
        and key
        and key in chart.table.text
        and re.search(rf"\b{re.escape(key)}[\"']? ?[=:](?!/)", chart.table.text)
    ):
        yield end, 0.2, Noun("value", key)


def _columns(chart: Chart, index: int) -> Found:
    """A column that the header names: "the price column", "column price", "price".

    Where there is no text to look at, any word next to "column" is taken as a name.
    """
    table = chart.table
    start = chart.match(index, "field named?") or index
    if not table.lines:
        token = chart[start]
        free = not token.concepts.isdisjoint(("unknown", "declared", "literal", "kind", "apposed"))
        said = chart[start + 1 if start == index else index].terms in (
            ("column",),
            ("field",),
            ("col",),
            ("header",),
        )
        if free and start == index and chart.match(index - 1, "where|whose") and "unknown" in token.concepts:
            yield index + 1, 0.5, Noun("field", heading(token.text))
        if free and said and heading(token.text) and not token.concepts & {"ordinal", "cardinal", "mark"}:
            yield start + 1 + (start == index), 0.3, Noun("field", heading(token.text))
        return
    for end in range(start + 1, min(start + 3, chart.size) + 1) if table.headers else ():
        key = heading("".join(token.text for token in chart.tokens[start:end]))
        for name in {key, key.removesuffix("s"), key.removesuffix("es")}.intersection(table.headers):
            column = Noun("field", name)
            if chart.match(end, "field|header"):
                yield end + 1, -0.1, column
            if start > index:
                yield end, 0, column
            elif table.delimiters[0][1] != SPACES and not chart.match(start, "quoted|line|all|in|to"):
                yield end, -0.05, column
