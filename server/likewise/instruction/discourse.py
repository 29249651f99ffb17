"""The discourse tagger (section 3.1): cuts an instruction into phrases, and tags how they relate."""

from collections.abc import Collection, Iterator
from itertools import combinations, islice
from typing import Literal, NamedTuple

from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.meanings import Readings, Test, best
from likewise.instruction.grammar.predicates import clauses

Tag = Literal["AN", "IF", "DO", "EL"]
_NOT_ALWAYS_VERBS = frozenset(
    {
        "kind",
        "mark",
        "pair",
        "start",
        "end",
        "field",
        "file",
        "text",
        "line",
        "contains",
        "apposed",
        "repeated",
    }
    | {"before", "after", "quality", "around", "occurrence", "stays", "separated", "inclusive", "except"}
)
_MOST_SEGMENTATIONS = 8


class Phrase(NamedTuple):
    """Tokens `start` to `end`.

    AN is a plain next step. IF is a condition, with its `tests`; DO is a step that it governs, and EL a
    step for the lines that fail it. A `trailing` condition was said after its step.
    """

    tag: Tag
    start: int
    end: int
    tests: Readings[Test] = []  # noqa: RUF012
    trailing: bool = False


def segmentations(chart: Chart, verbs: Collection[int]) -> Iterator[list[Phrase]]:
    """The phrases, conditions first; then the same, cut further at ever more conjunctions.

    `verbs` are the places of the words outside the lexicon's verbs that the tagger takes for one.
    """
    phrases = list(_phrases(chart, verbs))
    cuts = [
        index
        for phrase in phrases
        if phrase.tag != "IF"
        for index in range(phrase.start + 1, phrase.end - 1)
        if chart.match(index, ",|and") and not chart.match(index - 1, ",|and")
    ]
    cuts.sort(key=lambda index: not _may_be_verb(chart, chart.skip(index + 1, "and"), verbs))
    sizes = [0, 1, len(cuts), *range(2, len(cuts))] if len(cuts) > 1 else range(len(cuts) + 1)
    choices = (chosen for size in sizes for chosen in combinations(cuts[:6], min(size, 6)))
    for chosen in islice(choices, _MOST_SEGMENTATIONS):
        yield [part for phrase in phrases for part in _cut(chart, phrase, sorted(chosen))]


def _cut(chart: Chart, phrase: Phrase, cuts: list[int]) -> Iterator[Phrase]:
    start = phrase.start
    for cut in cuts:
        if start < cut < phrase.end:
            yield phrase._replace(start=start, end=cut)
            start = chart.skip(cut + 1, "and")
    yield phrase._replace(start=start)


def _phrases(chart: Chart, verbs: Collection[int]) -> Iterator[Phrase]:
    tag: Tag = "AN"
    index = 0
    while index < chart.size:
        concepts = chart[index].concepts
        if "." in concepts:
            tag = "AN"
        elif "else" in concepts:
            tag = "EL"
        if not concepts.isdisjoint((".", ",", "else", "then", "and", "but")) or _is_sequencing(chart, index):
            index += 1
        elif not concepts.isdisjoint(("if", "unless", "where")):
            condition = _condition(chart, index, verbs, trailing=False)
            if tag == "EL":
                yield Phrase("EL", index, index)
            yield condition
            tag, index = "DO", condition.end
        else:
            end = _end_of_step(chart, index, verbs)
            if _opens_condition(chart, following := chart.skip(chart.skip(end, ","), "but")) and _trails(
                chart, end, following, verbs
            ):
                condition = _condition(chart, following, verbs, trailing=True)
                if tag == "EL":
                    yield Phrase("EL", index, index)
                yield from (condition, Phrase("DO", index, end))
                tag, index = "AN", condition.end
            else:
                yield Phrase(tag, index, end)
                index = end


def _opens_condition(chart: Chart, index: int) -> bool:
    after_constant = chart.has(index - 1, "literal") and chart.match(index, "where it")
    return bool(after_constant or chart.match(index, "if|unless"))


def _is_sequencing(chart: Chart, index: int) -> bool:
    """ "First" and "next", before a verb."""
    return chart[index].terms in (("first",), ("next",)) and _is_verb(chart, chart.skip(index + 1, ","), ())


def _trails(chart: Chart, end: int, marker: int, verbs: Collection[int]) -> bool:
    """Whether a condition closes the step before it, rather than opens the next."""
    if marker == end or chart.has(marker, "unless"):
        return True
    stop = _condition(chart, marker, verbs, trailing=False).end
    return stop == chart.size or bool(chart.match(stop, ".") or chart.match(stop, ",? else"))


def _end_of_step(chart: Chart, start: int, verbs: Collection[int]) -> int:
    has_verb = _may_be_verb(chart, start, verbs)
    for index in range(start + 1, chart.size):
        following = chart.match(index, ",? and|but?")
        if chart.match(max(following, index), ".|then|else") or _opens_condition(
            chart, max(following, index)
        ):
            return index
        if has_verb and following > index and _is_verb(chart, following, verbs):
            return index
        has_verb = has_verb or _is_verb(chart, index, verbs)
    return chart.size


def _condition(chart: Chart, marker: int, verbs: Collection[int], trailing: bool) -> Phrase:
    """The longest clause that ends where a phrase may end. Failing that, a condition with no tests."""

    def may_end(end: int) -> bool:
        closed = end == chart.size or chart.match(end, ",|.|then|else|and|but")
        return bool(closed or (not trailing and (_may_be_verb(chart, end, verbs) or chart.has(end, "only"))))

    parses = [parse for parse in clauses(chart, marker + 1) if may_end(parse[0])]
    sure = [parse for parse in parses if not parse[2].guesses()] or parses
    if not sure:
        ends = range(marker + 2, chart.size)
        stops = (end for end in ends if chart.match(end, ",|.|then|else") or _is_verb(chart, end, ()))
        return Phrase("IF", marker, next(stops, chart.size), [], trailing)
    end = max(parse[0] for parse in sure)
    negated = chart.has(marker, "unless")
    tests = ((cost, test.opposite() if negated else test) for stop, cost, test in sure if stop == end)
    return Phrase("IF", marker, end, best(tests, 3), trailing)


def _is_verb(chart: Chart, index: int, verbs: Collection[int]) -> bool:
    token = chart[index]
    if token.article or token.text.lower().endswith(("ing", "ed", "s")):
        return False
    takes_object = chart[index + 1].article == "the" or chart.match(index + 1, "it|all")
    takes_object = takes_object or chart[index + 1].text.lower() == "everything"
    if (
        takes_object
        and (index in verbs or token.concepts & {"quality", "declared"})
        and not token.concepts & {"kind", "literal"}
    ):
        return True
    return (
        "verb" in token.concepts and token.concepts.isdisjoint(_NOT_ALWAYS_VERBS)
    ) or "saved" in token.concepts


def _may_be_verb(chart: Chart, index: int, verbs: Collection[int]) -> bool:
    token = chart[index]
    return not token.article and (
        index in verbs or not token.concepts.isdisjoint(("verb", "declared", "quality", "saved"))
    )
