"""What the words in a table command's slots mean: a column, a formula, a new column's name."""

from functools import cache
from typing import NamedTuple

from likewise.instruction.grammar.table import Table
from likewise.instruction.tables.wordings import Slots, Words, fillings
from likewise.language.cells import Cell
from likewise.language.conversions.totals import Operation
from likewise.language.english import ORDINALS
from likewise.language.formulas import Formula
from likewise.language.headers import Column, heading
from likewise.language.node import Edit
from likewise.language.places import At

_SIGNS: dict[Operation, str] = {"sum": "+", "difference": "-", "product": "*", "quotient": "/"}
_TOTALS: dict[str, Operation] = {
    **dict.fromkeys(("sum", "sums", "total", "totals", "subtotal", "subtotals", "add up", "sum up"), "sum"),
    **dict.fromkeys(("average", "averages", "avg", "mean"), "mean"),
    **dict.fromkeys(("max", "maximum", "highest", "largest"), "maximum"),
    **dict.fromkeys(("min", "minimum", "lowest", "smallest"), "minimum"),
}
_OPERATORS: tuple[tuple[Operation, str], ...] = (
    ("sum", "{term} +|plus {term2}"),
    ("difference", "{term} -|−|minus|less {term2}"),
    ("product", "{term} *|×|x|times|multiplied_by {term2}"),
    ("quotient", "{term} /|÷|over|divided_by {term2}"),
    ("percentage", "{term} as percentage|percent|% of {term2}"),
    ("difference", "difference between|of {term} and {term2}"),
    ("quotient", "ratio|quotient of {term} to|and {term2}"),
)
_NO_NAMES = frozenset(
    {"new", "extra", "last", "final", "column", "field", "another", "with", "to", "at", "of", "as"}
)
_LONGEST_FORMULA = 24


class Term(NamedTuple):
    """A column, a number or a formula. `name` is a heading for it."""

    value: Edit | str
    name: str


class Operands:
    """`slots` are those that a wording may use."""

    def __init__(self, table: Table, delimiter: str) -> None:
        self._table, self._delimiter = table, delimiter
        self._term = cache(self._any_term)
        self.slots: Slots = {
            "column": self._column,
            "term": self._term,
            "formula": self._formula,
            "columns": self._columns,
            "total": lambda words: _TOTALS.get(" ".join(words).lower()),
            "name": _name,
            "count": lambda words: int(words[0]) if len(words) == 1 and _is_count(words[0]) else None,
        }

    def at(self, place: int) -> Term:
        names = self._table.titles if self._table.has_header else []
        name = names[place - (place > 0)] if place <= len(names) and names else f"column {place}"
        return Term(Cell(self._delimiter, At((place,))), name)

    def _column(self, words: Words) -> Term | None:
        said = [word.lower() for word in words]
        for inner in (
            said,
            said[:-1] * (said[-1] in ("column", "field")),
            said[1:] * (said[0] in ("column", "field")),
        ):
            key, headers = heading("".join(inner)), self._table.headers
            is_named = bool(inner) and all(
                word[0] == '"' or word[0].isalnum() or word in "()" for word in inner
            )
            is_named = is_named and inner.count("(") == inner.count(")") and inner[0] != "("
            for name in (key, key.removesuffix("s"), key.removesuffix("es")) if is_named else ():
                if name in headers:
                    return Term(Cell(self._delimiter, Column(name)), self._table.titles[headers.index(name)])
            if inner is not said and len(inner) == 1:
                if place := {"last": -1, **{word: at for at, word in enumerate(ORDINALS, 1)}}.get(inner[0]):
                    return self.at(place)
                if _is_count(digits := inner[0].rstrip("stndrh")) and int(digits):
                    return self.at(int(digits))
                if not self._table.lines and is_named and key not in _NO_NAMES:
                    return Term(Cell(self._delimiter, Column(key)), inner[0].lstrip('"'))
        return None

    def _columns(self, words: Words) -> list[Term] | None:
        """Two or more, as in "a, b and c" or "columns 2 and 3"."""
        bare = [word for word in words if word.lower() not in ("columns", "fields")]
        groups: list[list[str]] = [[]]
        for word in bare:
            if word.lower() in (",", "and"):
                groups += [[]] * bool(groups[-1])
            else:
                groups[-1].append(word)
        if len(groups) < 2 or not groups[-1]:
            return None
        terms = [
            self._column(tuple(group))
            or (self._column(("column", *group)) if len(bare) < len(words) else None)
            for group in groups
        ]
        return [term for term in terms if term] if all(terms) else None

    def _formula(self, words: Words) -> Term | None:
        term = self._term(words)
        is_formula = (
            term and isinstance(term.value, Formula) and any(isinstance(n, Cell) for n in term.value.walk())
        )
        return term if is_formula else None

    def _any_term(self, words: Words) -> Term | None:
        """The last of the loosest operators parts it."""
        if len(words) > _LONGEST_FORMULA:
            return None
        if len(words) == 1 and words[0].replace(".", "", 1).isdecimal() and len(words[0]) < _LONGEST_FORMULA:
            return Term(words[0], words[0])
        if column := self._column(words):
            return column
        for tier in (_OPERATORS[:2], _OPERATORS[2:4], _OPERATORS[4:]):
            found = [
                (f, operation) for operation, wording in tier for f in fillings(wording, words, self.slots)
            ]
            if found:
                filling, operation = min(found, key=lambda pair: len(pair[0]["term2"].name))
                return self.combined(operation, [filling["term"], filling["term2"]])
        for filling in fillings("{total}|product of {columns}", words, self.slots):
            return self.combined(filling.get("total", "product"), filling["columns"])
        inner = self._term(words[1:-1]) if words[0] == "(" and words[2:] and words[-1] == ")" else None
        return inner and inner._replace(name=f"({inner.name})")

    def combined(self, operation: Operation, terms: list[Term]) -> Term:
        cells = [node for term in terms if isinstance(term.value, Edit) for node in term.value.walk()]
        point = self._table.point_of([cell for cell in cells if isinstance(cell, Cell)])
        names = [term.name for term in terms]
        name = f" {_SIGNS[operation]} ".join(names) if operation in _SIGNS else operation
        return Term(Formula(operation, tuple(term.value for term in terms), point=point), name)


def _name(words: Words) -> str | None:
    is_plain = len(words) <= 3 and all(w[0].isalpha() and w.lower() not in _NO_NAMES | {"and"} for w in words)
    return words[0][1:] if len(words) == 1 and words[0][0] == '"' else " ".join(words) if is_plain else None


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 4
