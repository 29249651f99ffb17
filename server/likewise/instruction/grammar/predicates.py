"""The grammar of what is said about a noun: what it holds, and where it stands."""

from collections.abc import Iterator
from decimal import Decimal

from likewise.instruction.grammar.chart import Chart, rule
from likewise.instruction.grammar.meanings import IT, LINE, THERE, Noun, Test
from likewise.instruction.grammar.quantities import comparison, whole_number
from likewise.language.comparing import day_of
from likewise.language.conditions import Operator

Found = Iterator[tuple[int, float, Test]]
_CHARACTER = Noun("kind", "character")
_HOLDING = ("starts", "ends", "contains", "consists", "equals", "without")
_DATE_OPERATORS: dict[str, Operator] = {"earlier": "<", "later": ">", "no earlier": ">=", "no later": "<="}
_NEIGHBOURS = {"after": "after", "below": "after", "before": "before", "above": "before"}
_NEIGHBOURS |= {"preceded": "preceded", "followed": "followed", "beside": "beside"}


@rule
def clauses(chart: Chart, index: int) -> Found:
    """Statements such as "its second word is X and it has no comma", as tests with the relation "whose"."""
    for end, cost, test in _clause(chart, index):
        yield end, cost, test
        if following := chart.match(end, ",? and|or|but if?"):
            conjunction = "or" if chart.match(end, ",? or") else "and"
            for last, extra, other in clauses(chart, following):
                yield last, cost + extra + 0.1, Test(conjunction, parts=(test, other))


def _clause(chart: Chart, index: int) -> Found:
    if chart.has(index, "there"):
        start = chart.skip(index + 1, "not")
        for end, cost, test in _holding(chart, start, "contains"):
            yield end, cost, about(THERE, test._replace(negated=start > index + 1))
        return
    for end, cost, test in predicates(chart, index):
        yield end, cost + 0.5, about(IT, test)
    for middle, cost, subject in chart.nouns(index):
        for end, extra, test in predicates(chart, middle):
            verbless = test.positional and not chart.match(middle, "be|do|comes|followed|preceded")
            yield end, cost + extra + 0.8 * verbless, about(subject, test)
        if (end := chart.match(middle, "do? not? comes|after it?")) and (
            chart.has(end - 1, "after") or "next" in chart[end - 1].terms or chart.match(end - 2, "after it")
        ):
            yield (
                end,
                cost + 0.1,
                about(IT, Test("followed", (subject,), bool(chart.match(middle, "do? not")))),
            )
        if (end := chart.match(middle, "be? appears")) and (times := _times(chart, end)):
            often = Test("count", (subject,), operator=times[1], number=times[2])
            yield chart.skip(times[0], "in all? line|it"), cost, about(THERE, often)
        if end := chart.match(middle, "be|do? not? appears|without"):
            negated = bool(chart.match(middle, "be|do? not")) != chart.has(end - 1, "without")
            end = chart.skip(chart.skip(end, "somewhere"), "in all? line|it")
            yield end, cost, about(THERE, Test("contains", (subject,), negated))


def exception_at(chart: Chart, index: int, lead: str) -> int:
    """Where "except" or "but not" ends, or 0."""
    end = chart.match(index, f"{lead} except|not")
    return 0 if chart[end - 1].terms in (("no",), ("non",)) else end


def about(subject: Noun, test: Test) -> Test:
    return Test("whose", (subject,), parts=(test,))


@rule
def predicates(chart: Chart, index: int) -> Found:
    """Verb phrases, joined by "and" and "or"."""
    for end, cost, test in _predicate(chart, index):
        yield end, cost, test
        if following := chart.match(end, ",? and|or|but|except that?"):
            for last, extra, other in predicates(chart, following):
                joint = chart[chart.skip(end, ",")]
                if "except" in joint.concepts and "but" not in joint.concepts:
                    other = other.opposite()
                conjunction = "or" if "or" in joint.concepts else "and"
                if conjunction == "or" and test.negated and not other.negated:
                    yield last, cost + extra, Test("and", parts=(test, other.opposite()))
                yield last, cost + extra + 0.1, Test(conjunction, parts=(test, other))


def _predicate(chart: Chart, index: int) -> Found:
    start = chart.skip(index, "do|be")
    copula = chart.has(index, "be")
    negated = chart.has(start, "not")
    start = chart.skip(start + negated, "comes")
    start += bool(chart.match(start, "only before|after|in|between|inside|followed|preceded|above|below"))
    for end, cost, test in (*_bare_predicate(chart, start), *(_complement(chart, start) if copula else ())):
        end = chart.skip(end, "somewhere")
        yield end, cost, test.opposite() if negated else test
        if not test.positional and chart.match(end, "in it"):
            yield end + 2, cost, test.opposite() if negated else test


def _complement(chart: Chart, index: int) -> Found:
    """What follows "is"."""
    index = chart.skip(index, "exactly|only")
    for start in {index, chart.skip(index, "in|all")}:
        if chart.has(start, "quality"):
            yield start + 1, 0, Test("quality", quality=chart[start].quality)
    for end, cost, noun in chart.nouns(index):
        if noun.sort == "one":
            yield end, cost, Test("place", (noun,))
        else:
            yield end, cost + 0.3, Test("is", (noun,))


@rule
def _bare_predicate(chart: Chart, index: int) -> Found:
    concepts = chart[index].concepts
    if chart.match(index, "only contains|consists"):
        yield from _holding(chart, index + 2, "consists")
    for relation in _HOLDING:
        if relation in concepts and "not" not in concepts:
            yield from _holding(chart, index + 1, relation)
    if "as" in concepts and chart.has(index - 1, "comes"):
        yield from _complement(chart, index + 1)
    if chart[index].terms[:1] == ("in",) and (quality := chart[index].quality or chart[index + 1].quality):
        yield index + (1 if chart[index].quality else 2), 0.2, Test("quality", quality=quality)
    yield from _measure(chart, index)
    yield from _dated(chart, index)
    yield from _position(chart, index)


def _holding(chart: Chart, index: int, verb: str) -> Found:
    negated = verb == "without"
    if chart.has(index, "not"):
        index, negated = index + 1, not negated
    if chart.match(index, "only cardinal"):
        index += 1
    elif chart.has(index, "only"):
        index, verb = index + 1, "consists"
    relation = {"consists": "only", "equals": "is", "without": "contains"}.get(verb, verb)
    if relation == "contains":
        for end, cost, test in _measure(chart, index):
            if test.relation == "count":
                yield end, cost, test._replace(negated=negated)
    for end, cost, noun in chart.nouns(index):
        if relation == "contains" and noun.run and noun.name == "word" and chart.has(index, "exactly"):
            continue
        if relation == "contains" and noun.run and noun.run[1]:
            cost += 0.5
        if noun.plain and noun.sort in ("one", "it") and not noun.every:
            noun = _last_constant(chart, index) or noun
        if noun.names_lines and relation != "is":
            continue
        placed = noun.place or (noun.sort == "field" and noun.name)
        if relation == "contains" and placed and len(noun.tests) == 1 and not noun.tests[0].positional:
            yield end, cost, about(noun._replace(tests=()), noun.tests[0])._replace(negated=negated)
            continue
        yield end, cost, Test(relation, (noun,), negated)
        start = (
            0
            if negated or not chart.match(end, "except|but|and")
            else exception_at(chart, end, "but|and?")
            or chart.match(end, "except")
            or chart.match(end, "but|and no")
        )
        for last, extra, other in chart.nouns(start) if start and noun.sort != "text" else ():
            if other.sort != "one" and not other.names_lines:
                parts = (Test(relation, (noun,)), Test(relation, (other,), negated=True))
                yield last, cost + extra + 0.05, Test("and", parts=parts)
        for last, extra, part in (
            chart.nouns(end + 1) if chart.match(end, "as|in") and relation == "contains" else ()
        ):
            if part.place and not part.names_lines and chart.has(end, "as"):
                yield last, cost + extra, about(part, Test("is", (noun,), negated))
        if relation == "contains" and chart.has(end, "only"):
            yield end + 1, cost + 0.5, Test("only", (noun,), negated)
        if relation == "contains" and (times := _times(chart, end)):
            yield times[0], cost, Test("count", (noun,), negated, operator=times[1], number=times[2])


def _last_constant(chart: Chart, index: int) -> Noun | None:
    """What "one" is in "add a comma unless it ends with one"."""
    earlier = (token for token in chart.tokens[:index] if token.concepts & {"literal", "mark"})
    kinds = (Noun("kind", token.kind) for token in chart.tokens[:index] if token.kind)
    return next((Noun("literal", token.value) for token in earlier), next(kinds, None))


def _times(chart: Chart, index: int) -> tuple[int, Operator, Decimal] | None:
    if (found := comparison(chart, index)) and chart.has(found[0], "times"):
        return found[0] + 1, found[1], found[2]
    if end := chart.match(index, ">|>=|exactly? once|twice"):
        operator: Operator = ">" if chart.has(index, ">") else ">=" if chart.has(index, ">=") else "="
        return end, operator, Decimal(1 if chart.has(end - 1, "once") else 2)
    return None


def _measure(chart: Chart, index: int) -> Found:
    """ "greater than 5", "longer than 5 words", "5 characters long", "length 5"."""
    if chart.match(index, "between cardinal and cardinal"):
        low = Test("compare", operator=">=", number=chart[index + 1].number)
        high = Test("compare", operator="<=", number=chart[index + 3].number)
        yield chart.skip(index + 4, ",? inclusive"), 0, Test("and", parts=(low, high))
    if chart.has(index, "divisible") and (factor := whole_number(chart, index + 1)):
        yield index + 2, 0, Test("compare", quality="multiple", number=Decimal(factor))
    length = chart.match(index, "length of|be?")
    found = comparison(chart, length or index)
    if chart.match(index, "longer|shorter cardinal"):
        found = index + 2, ">" if chart.has(index, "longer") else "<", chart[index + 1].number
        length = 1
    if found is None:
        return
    end, operator, number = found
    if length:
        yield end, 0.2, Test("count", (_CHARACTER,), operator=operator, number=number)
    elif end > index + 1:
        money = "money" * chart[end - 1].text.startswith(("$", "€", "£"))
        yield end, 0.1, Test("compare", quality=money, operator=operator, number=number)
    for last, cost, noun in chart.nouns(end):
        if noun.plain and not noun.run and not noun.names_lines:
            if operator == "=" and chart.match(last, "or_more|or_less"):
                last, operator = last + 1, ">=" if chart.has(last, "or more") else "<="
            yield chart.skip(last, "long"), cost, Test("count", (noun,), operator=operator, number=number)


def _dated(chart: Chart, index: int) -> Found:
    """ "Before 2024-03-01", "since 2020"."""
    bound = chart[index + 1]
    for concept in chart[index].concepts & _DATE_OPERATORS.keys():
        test = Test("dated", operator=_DATE_OPERATORS[concept])
        if "numeral" in bound.concepts and 1900 <= bound.number <= 2100:
            yield index + 2, 0, test._replace(number=bound.number)
        elif "literal" in bound.concepts and day_of(bound.value):
            yield index + 2, -0.3, test._replace(nouns=(Noun("literal", bound.value),))


def _position(chart: Chart, index: int) -> Found:
    concepts = chart[index].concepts
    if start := chart.match(index, "in|from|to|before|after start|end|both_ends|top|bottom"):
        edges = ["at start"] if chart.match(index + 1, "start|top") else ["at end"]
        if chart.has(index + 1, "both ends") or (both := chart.match(start, "and|or in|from|to? end")):
            edges, start = ["at start", "at end"], start if chart.has(index + 1, "both ends") else both
        whole = Noun("file") if chart.match(index + 1, "top|bottom") else LINE
        owners = [(start, 0.0, whole), *(chart.nouns(start + 1) if chart.match(start, "of|in") else ())]
        for end, cost, owner in owners:
            if owner.sort == "text" and owner.plain:
                continue
            yield end, cost, Test("surrounding" if edges[1:] else edges[0], (owner,))
    if end := chart.match(index, "in|from line start|end"):
        yield end, 0, Test("at start" if chart.has(end - 1, "start") else "at end", (LINE,))
    if chart.match(index, "somewhere after|before"):
        for end, cost, test in _position(chart, index + 1):
            yield end, cost, test._replace(quality="somewhere")
    if chart.match(index, "followed|preceded somewhere") or (
        chart[index].terms == ("follow",) and chart.match(index + 1, "somewhere by")
    ):
        relation = "after" if "preceded" in concepts else "before"
        for end, cost, noun in chart.nouns(chart.skip(index + 2, "by")):
            yield end, cost, Test(relation, (noun._replace(every=True),), quality="somewhere")
    if (
        chart.match(index, "after|before")
        and chart.match(index - 1, "text|that")
        and not chart.nouns(index + 1)
    ):
        yield index + 1, 0.4, Test("after" if "after" in concepts else "before", (IT,))
    for concept, relation in _NEIGHBOURS.items():
        if concept in concepts:
            for end, cost, test in _bounded(chart, index + 1, relation):
                yield end, cost, test._replace(quality="own line" if concept in ("above", "below") else "")
    if "between" in concepts or "inside" in concepts or "outside" in concepts:
        yield from _enclosed(chart, index)
    if "until" in concepts:
        for end, cost, test in _bounded(chart, index + 1, "until"):
            if "through" in concepts and test.inclusive is None:
                test = test._replace(inclusive=True)
            yield end, cost + ("to" in concepts), test
    if "from" in concepts:
        for end, cost, test in _bounded(chart, index + 1, "from"):
            if onward := chart.match(end, "onward") or chart.match(end, "until end of? line|file?"):
                yield onward, cost, test
            elif chart[end].terms == ("on",):
                yield end + 1, cost + 0.3, test
            yield end, cost + 1.5, test
            if onward := chart.match(end, "until end of"):
                yield from (
                    (last, cost, test)
                    for last, _, noun in chart.nouns(onward)
                    if noun.names_lines and noun.plain
                )
            for last, extra, bound in _bounded(chart, end + 1, "until") if chart.has(end, "until") else ():
                yield last, cost + extra, Test("from", (*test.nouns, *bound.nouns), inclusive=bound.inclusive)
        if start := chart.match(index + 1, "start of? line|file? until"):
            yield from _bounded(chart, start, "until")


def _bounded(chart: Chart, index: int, relation: str) -> Found:
    inclusive = None
    if start := chart.match(index, ",? inclusive|exclusive ,?"):
        index, inclusive = start, not chart.match(index, ",? exclusive")
    for end, cost, noun in chart.nouns(index):
        yield from _with_bounds(chart, end, cost, Test(relation, (noun,), inclusive=inclusive))


def _with_bounds(chart: Chart, index: int, cost: float, test: Test) -> Found:
    """The test, and the test with a following "inclusive" or "not including them"."""
    yield index, cost, test
    if start := chart.match(index, ",? but|and? keep|not|without|except"):
        for end, _, noun in chart.nouns(start):
            if noun.plain and noun[:2] in [other[:2] for other in test.nouns]:
                yield end, cost, test._replace(inclusive=False)
    if end := chart.match(index, ", mark|pair|literal|it inclusive|exclusive"):
        yield end, cost, test._replace(inclusive=chart.has(end - 1, "inclusive"))
    if end := chart.match(index, ",? and? both? inclusive|exclusive"):
        test = test._replace(inclusive=chart.has(end - 1, "inclusive"))
        yield end, cost, test
        for last, _, noun in chart.nouns(end):
            if noun.plain and (
                noun.sort in ("it", "line") or noun[:2] in [other[:2] for other in test.nouns]
            ):
                yield last, cost, test


def _enclosed(chart: Chart, index: int) -> Found:
    between, outside = chart.has(index, "between"), chart.has(index, "outside")
    loosely = "loosely" * (chart[index].terms == ("in",))
    for end, cost, noun in chart.nouns(index + 1):
        if noun.sort == "group" and len(noun.members) == 2 and noun.name == "and":
            test = Test("between", noun.members, outside)
            counted = between and all(member.place for member in noun.members)
            yield from _with_bounds(chart, end, cost + 0.5 * (not between) - 0.6 * counted, test)
        elif noun.sort == "pair":
            yield from _with_bounds(chart, end, cost, Test("inside", (noun,), outside, quality=loosely))
        elif between or (noun.sort == "literal" and chart[index].terms != ("in",)):
            single = noun._replace(run=None)
            yield end, cost + 0.5, Test("between", (single, single), outside)
        elif outside:
            yield end, cost, Test("inside", (noun,), negated=True)
