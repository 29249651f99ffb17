"""Commands about a table as a whole: a column worked out from others, totals, and other forms of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from likewise.instruction.actions.effects import Effect
from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.spans.locating import Locator
from likewise.instruction.spans.shapes import delimiters_of
from likewise.instruction.tables.framing import names_column
from likewise.instruction.tables.operands import Operands, Term
from likewise.instruction.tables.wordings import Words, fillings
from likewise.language.cells import Cell, Derive
from likewise.language.conversions.numerals import Notation
from likewise.language.conversions.totals import Operation
from likewise.language.formulas import Formula, GroupTotals, RunningTotal
from likewise.language.node import Edit, Step
from likewise.language.scopes import BELOW_HEADER
from likewise.language.steps import Each
from likewise.language.tables import JsonLines, MarkdownTable, Table

_ADD = "add|append|insert|create|make|compute|calculate|work_out|put|give_me|show"
_COLUMN = "new|extra|another? last|final? column|field"
_NAMED = "called_{name}|named_{name}|{name}"
_HOLDING = "with|=|:|as|for|of|holding|containing|showing|equal_to|equals|that_is|which_is|that_equals|set_to"
_PLACED = (
    "",
    "at end",
    f",? and? put_it|put_result? in|into|as {_COLUMN} {_NAMED}?",
    ",? and? put_it|put_result? in|into|as new|extra? {name} column|field",
    "as {name}",
)
_ROUNDED = ",? and? rounded|round? it? to|with {count} decimals|decimal_places|decimal_place|decimal|dp"
_RUNNING = "running|cumulative total|sum|balance column? of_{column}|for_{column}|over_{column}|{column}?"
_PER = "by|per|for_each|for_every|in_each|grouped_by|within_each"
_TEXT = "it|this|everything? table|csv|tsv|file|data|rows|each_row|every_row|lines? to|into|as|in?"
_JSON = "json_lines|jsonl|ndjson|json-lines|json_objects|json_object"
_TURN = "convert|turn|change|make|write|format|output|export|transform|render|print|reformat?"


def may_be_command(words: Words) -> bool:
    """A quick test, since few instructions are."""
    return not _CUES.isdisjoint(word.lower() for word in words)


def table_command(words: Words, locator: Locator) -> Effect | None:
    """What the words ask for, if they are all one of these commands."""
    table = locator.table
    delimiter = table.dialect(delimiters_of(Noun("field"), table, locator.remarks)[0][1])
    if not delimiter or (table.lines and table.layout is None):
        return None
    builder = _Builder(locator, delimiter)
    for wording, build in _WORDINGS:
        for filling in fillings(wording, words, builder.operands.slots):
            if step := build(builder, filling):
                locator.names_column |= names_column(step)
                is_framed = names_column(step) or isinstance(step, Table)
                return Effect("steps", steps=(step if is_framed else Table(delimiter, step),))
    return None


Filling = dict[str, Any]


class _Builder:
    def __init__(self, locator: Locator, delimiter: str) -> None:
        self._table, self._delimiter = locator.table, delimiter
        self._has_header = locator.table.has_header or locator.remarks.header_stays
        self.operands = Operands(locator.table, delimiter)

    def _is_headed(self, *terms: Term | None) -> bool:
        return self._has_header or any(
            t and isinstance(t.value, Edit) and names_column(t.value) for t in terms
        )

    def new_column(self, filling: Filling) -> Step | None:
        """It goes at the end, or over the column that is to be set."""
        term: Term = filling["formula"]
        assert isinstance(term.value, Formula)
        places = filling.get("count")
        value = term.value if places is None else replace(term.value, notation=Notation(places, places))
        target = filling.get("column3")
        if target:
            derive = Derive(self._delimiter, value, "over", target.value.which)
            return Each(derive, BELOW_HEADER if self._is_headed(term, target) else None)
        derive = Derive(self._delimiter, value)
        if not self._is_headed(term):
            return Each(derive)
        self._table.add_column(name := filling.get("name", term.name))
        return Each(derive, BELOW_HEADER, Derive(self._delimiter, name))

    def operation(self, operation: Operation, filling: Filling) -> Step | None:
        terms = filling.get("columns") or [filling["column"], filling["column2"]]
        return self.new_column({**filling, "formula": self.operands.combined(operation, terms)})

    def running_total(self, filling: Filling) -> Step | None:
        term = filling.get("column") or self._sole_numbers()
        if term is None or not isinstance(term.value, Edit):
            return None
        name = filling.get("name", "running total") if self._is_headed(term) else None
        if "name" in filling:
            self._table.add_column(filling["name"])
        return RunningTotal(self._delimiter, term.value, name, self._table.point)

    def group_totals(self, filling: Filling) -> Step | None:
        key, term = filling["column2"], filling.get("column")
        if "total" in filling and not (term := term or self._sole_numbers(key)):
            return None
        value = term.value if term and isinstance(term.value, Edit) else None
        operation, headed = filling.get("total", "sum"), self._is_headed(key, term)
        return GroupTotals(self._delimiter, key.value, value, operation, headed, self._table.point)

    def _sole_numbers(self, other: Term | None = None) -> Term | None:
        width = self._table.layout.width if self._table.layout else 0
        terms = [self.operands.at(place) for place in range(1, width + 1)]
        terms = [t for t in terms if isinstance(t.value, Cell) and self._table.holds_amounts(t.value)]
        terms = [term for term in terms if other is None or term.name != other.name]
        return terms[0] if len(terms) == 1 else None

    def json_lines(self, _: Filling) -> Step | None:
        """The keys have to come from somewhere."""
        return JsonLines(self._delimiter) if self._table.headers or not self._table.lines else None

    def markdown(self, _: Filling) -> Step:
        return MarkdownTable(self._delimiter)


def _doing(operation: Operation) -> Callable[[_Builder, Filling], Step | None]:
    return lambda builder, filling: builder.operation(operation, filling)


def _placed(*openings: str) -> list[str]:
    return [f"{o} {place} {rounded}" for o in openings for place in _PLACED for rounded in ("", _ROUNDED)]


_NEW_COLUMNS = (
    f"{_ADD} {_COLUMN} {_NAMED}? at_end? ,? {_HOLDING} {{formula}}",
    f"{_ADD} new|extra? {{name}} column|field at_end? ,? {_HOLDING} {{formula}}",
    f"{_ADD}? {_COLUMN} {{name}} =|: {{formula}}",
    f"{_ADD} {{formula}}",
    f"{_ADD}? {{name}} = {{formula}}",
)
_WORDINGS: tuple[tuple[str, Callable[[_Builder, Filling], Step | None]], ...] = (
    (
        f"{_TURN} {_TEXT} {_JSON} ,? one_per_line?",
        _Builder.json_lines,
    ),
    (f"{_TURN} {_TEXT} markdown|md|gfm table|format?", _Builder.markdown),
    *((wording, _Builder.running_total) for wording in _placed(f"{_ADD}? {_RUNNING}")[::2]),
    (f"{_ADD} {_COLUMN} {_NAMED}? {_HOLDING} {_RUNNING}", _Builder.running_total),
    (f"{_ADD} new|extra? {{name}} column|field {_HOLDING} {_RUNNING}", _Builder.running_total),
    (f"{_ADD}|get? {{total}} of? {{column}}? {_PER} {{column2}}", _Builder.group_totals),
    ("group rows? by {column2} ,? and? {total} of? {column}?", _Builder.group_totals),
    ("for each|every {column2} ,? {total} of? {column}?", _Builder.group_totals),
    (f"count|number_of|how_many rows|records|entries? {_PER} {{column2}}", _Builder.group_totals),
    ("group rows? by {column2} ,? and? count them|rows?", _Builder.group_totals),
    *(
        (f"{opening} {rounded}", _Builder.new_column)
        for opening in ("set|recompute|recalculate|fill? {column3} to|=|as|with {formula}",)
        for rounded in ("", _ROUNDED)
    ),
    *((wording, _Builder.new_column) for wording in _placed(*_NEW_COLUMNS)),
    *(
        (wording, _doing("product"))
        for wording in _placed("multiply {column} by|with|times {column2}", "multiply {columns} together?")
    ),
    *((wording, _doing("quotient")) for wording in _placed("divide {column} by {column2}")),
    *((wording, _doing("difference")) for wording in _placed("subtract|deduct {column2} from {column}")),
    *((wording, _doing("sum")) for wording in _placed("add|sum up? {columns} together?")),
)
_CUES = frozenset(
    """json jsonl ndjson json-lines markdown md gfm running cumulative by per each every + - − * × x / ÷
    plus minus less times over percentage percent % difference ratio quotient sum total product
    average mean max maximum min minimum multiply subtract deduct add""".split()  # noqa: SIM905
)
