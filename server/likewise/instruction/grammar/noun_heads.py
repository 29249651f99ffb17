"""The words that a noun phrase is built around: quotations, kinds of text, lines, fields and columns."""

import re
from collections.abc import Iterator

from likewise.instruction.grammar.chart import Chart, rule
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Test
from likewise.instruction.grammar.table import SPACES
from likewise.language.headers import heading
from likewise.language.places import At

Found = Iterator[tuple[int, float, Noun]]


_GUESS = 3.0
_SENTENCE_BREAK = re.compile(r"(?:[a-z]{3}|\w \d+)[.!?] +[A-Z]")


_WORDS_FOR_VALUE = (("valu",), ("attribut",), ("param",), ("parameter",), ("field",))


_AFFIXES = {"prefix": "at start", "suffix": "at end"}


@rule
def heads_at(chart: Chart, index: int) -> Found:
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
            yield end + 1, cost + (-0.1 if chart[end].plural else 0.4), LINE.tested(Test(relation, (noun,)))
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
        if chart[index + 1].terms in (("part",), ("portion",)) and not KINDS[token.kind].single_character:
            yield index + 2, 0.1, Noun("kind", token.kind)
    if "pair" in concepts:
        yield chart.skip(index + 1, "sign"), 0, Noun("pair", pairs=token.pairs)
    if token.pairs and token.text.lower().endswith("ed") and chart.match(index + 1, "text|field|kind"):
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
    if token.terms == ("sentenc",):
        breaks = sum(_SENTENCE_BREAK.search(line) is not None for line in chart.table.lines)
        if 2 * breaks > (0 if chart.match(index - 1, "ordinal|cardinal") else len(chart.table.lines)):
            yield index + 1, -0.3, Noun("kind", "sentence")
    if "rest" in concepts:
        yield index + 1, 0.2, Noun("line", "rest")
    if token.terms in (("thos",), ("all",), ("each",)) or "occurrence" in concepts:
        yield index + 1, 0.4, Noun("one" if token.terms != ("all",) else "text")
    if "header" in concepts:
        yield index + 1, 0, Noun("line", place=At((1,)))
    if token.kind == "comment":
        yield index + 1, 0.2, LINE.tested(Test("quality", quality="a comment"))
    if (not concepts.isdisjoint(("unknown", "declared")) or concepts - {"guess"} == {"apposed"}) and (
        token.article == "the"
        or chart.match(index - 1, "all|its")
        or (token.plural and chart.match(index + 1, "where|whose|>|<|>=|<=|between"))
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
        if chart.table.holds_settings:
            yield index + 1, 0.05, Noun("kind", "setting")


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
        yield index + 1, _GUESS, Noun("literal", token.text, whole_word=True, guessed=(token.text,))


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
    for first in {index, start} if table.headers else ():
        yield from _headed(chart, index, first)


def _headed(chart: Chart, index: int, start: int) -> Found:
    """The heading starts at `start`. It may itself be a word for a field, such as "item"."""
    table = chart.table
    for end in range(start + 1, min(start + 3, chart.size) + 1):
        key = heading("".join(token.text for token in chart.tokens[start:end]))
        for name in {key, key.removesuffix("s"), key.removesuffix("es")}.intersection(table.headers) - {""}:
            column = Noun("field", name)
            if chart.match(end, "field|header"):
                yield end + 1, -0.1, column
            if start > index:
                yield end, 0, column
            elif table.delimiters[0][1] != SPACES and not chart.match(start, "quoted|line|all|in|to"):
                yield end, -0.05, column
