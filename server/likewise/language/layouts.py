"""Whether a text is a table, and what stands at its top: a title, a header, or the first row."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from likewise.language.lexer import bracket_excess
from likewise.language.lines import lines_of
from likewise.language.node import Item
from likewise.language.records import MARKDOWN, is_filler, is_quoted, is_row, joined_records, value_of
from likewise.language.units import cells_of

TOP = 100
"""How many lines decide the layout."""
DELIMITERS = "\t|;,"
_LONGEST_LINE = 20_000
_LONGEST_TOP = 1 << 16
_LONGEST_TITLE = 12
_LONGEST_HEADING = 60
_VALUE = re.compile(
    r"[-+−(#$€£¥. ]*\d|\S+@\S+$|\w+://|(?i:true|false|yes|no)$|[A-Z]+-\d+$|[A-Z][a-z]{2,8} \d"
)
_NO_HEADING = re.compile(r"[\W_]*$|(?i:n/?a|null|none|nan|tbd)$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CODE = re.compile(r"""[{;]$|^["'].*["']: |^\w+ ?=|^(?:import|from|return|def|let|const|var) """)
_COMMENT = ("#", "//")
_USUAL_HEADINGS = frozenset(
    """account address age amount author category city class code color colour comment company cost count
    country currency customer date department dept description email first firstname group id item key label
    language last lastname level location name note notes number order owner phone price product qty quantity
    rank rating region role score size sku state status street surname tag tags team time title total town
    type unit url user username value year zip""".split()  # noqa: SIM905
)


class Layout(NamedTuple):
    """`records` are the table's first, from the header on, without blank ones. `start` lines precede them.

    It is `certain` unless it could as well be prose with commas, or numbers with thousands.
    """

    delimiter: str
    start: int
    records: list[str]
    width: int
    has_header: bool
    certain: bool


def layout_of(lines: Sequence[str], delimiter: str = "") -> Layout | None:
    """With a `delimiter`, the text is known to be meant as a table, and no other is tried."""
    top = [line[:_LONGEST_LINE] for line in lines[:TOP]]
    if delimiter:
        return _layout(top, delimiter, known=True)
    if any(is_filler(line, MARKDOWN) for line in top) or all(map(_is_framed, filter(str.strip, top))):
        return _layout(top, MARKDOWN)
    filled = sum(map(bool, top))
    likely = [mark for mark in DELIMITERS if 4 * sum(mark in line for line in top) >= filled]
    layouts = [layout for mark in likely if (layout := _layout(top, _padded(mark, top)))]
    return max(layouts, key=lambda one: (one.certain, one.has_header, _strength(one)), default=None)


def top_of(text: str) -> list[str]:
    return lines_of(text[:_LONGEST_TOP])[:TOP]


def values_of(record: str, delimiter: str) -> list[str]:
    return [value_of(cell, delimiter) for cell in cells_of(record, delimiter)]


def _is_framed(line: str) -> bool:
    return line.lstrip().startswith("|") and line.rstrip().endswith("|")


def _padded(mark: str, lines: Sequence[str]) -> str:
    text = "\n".join(lines)
    forms = (f" {mark} ", f"{mark} ") if mark != "\t" and '"' not in text else ()
    return next((form for form in forms if text.count(form) == text.count(mark)), mark)


def _strength(layout: Layout) -> int:
    """Commas are the weakest delimiter where they could all be decimal commas, or commas of prose."""
    is_weak = layout.delimiter[0] == "," and not re.search(r"\D,\S|,[^\d\s]", "\n".join(layout.records))
    return 0 if is_weak else layout.width + (TOP if layout.delimiter == "\t" else 0)


def _layout(lines: Sequence[str], delimiter: str, known: bool = False) -> Layout | None:
    records = joined_records(list(map(Item, lines, range(len(lines)))), delimiter)[0]
    filled = [record for record in records if record.text.strip() and not is_filler(record.text, delimiter)]
    rows = {origin: values_of(text, delimiter) for text, origin in filled if is_row(text, delimiter)}
    if not rows:
        return None
    widths = Counter(map(len, rows.values()))
    width = max(widths, key=lambda width: (widths[width], width))
    start, has_header = _top(filled, rows, width)
    below = [(text, origin) for text, origin in filled if origin >= start]
    body = [text for text, origin in below if origin in rows]
    judged = body if delimiter == MARKDOWN else [text for text, _ in below if not text.startswith(_COMMENT)]
    share = widths[width] / max(len(judged), 1)
    if not known and (
        width < 2
        or share < (0.5 if has_header else 0.7)
        or start > _LONGEST_TITLE * (TOP if delimiter == MARKDOWN else 1)
        or sum(any(column) for column in zip(*(r for r in rows.values() if len(r) == width), strict=True)) < 2
        or 2 * sum(text.rstrip().endswith(";") and text.count(";") == 1 for text in body) > len(body)
        or (delimiter != MARKDOWN and 3 * sum(_is_code(text, delimiter) for text in body) > len(body))
    ):
        return None
    as_prose = len(delimiter) > 1 or (width == 2 and all(re.search(r"\d,\d", text) for text in body))
    as_prose = delimiter[0] == "," and (as_prose or all(text.count(", ") == text.count(",") for text in body))
    as_prose = as_prose or (width == 2 and delimiter == "," and 2 * "".join(body).count(", ") > len(body))
    is_certain = len(body) > 1 and (has_header or (share > 0.75 and not as_prose))
    return Layout(delimiter, start, body, width, has_header, is_certain)


def _is_code(record: str, delimiter: str) -> bool:
    """Whether its delimiters stand inside brackets or strings, or it reads as a statement."""
    cells = [cell.strip() for cell in cells_of(record, delimiter)]
    return record.startswith(("  ", "\t\t")) or any(
        any(bracket_excess(cell))
        or (cell.count('"') % 2 and '"' in cell[:-1].split(" ")[-1])
        or _CODE.search(cell)
        for cell in cells
        if not is_quoted(cell)
    )


def _top(filled: Sequence[Item], rows: dict[int, list[str]], width: int) -> tuple[int, bool]:
    """Where the table starts, and whether with a header. Only above a header can a title have delimiters."""
    texts = {origin: text for text, origin in filled}
    starts = [
        origin
        for origin, row in rows.items()
        if not (texts[origin].startswith(_COMMENT) and len(row) != width)
    ] or list(rows)
    full = (start for start in starts[:_LONGEST_TITLE] if len(rows[start]) >= width and any(rows[start][1:]))
    for start in (next(full, starts[0]), starts[0]):
        if _is_header(rows[start], [row for origin, row in rows.items() if origin > start]):
            return start, True
    first, following = (*starts, -1)[:2]
    is_title = (
        not any(rows[first][1:])
        and following > first + 1
        and first + 1 not in texts
        and '"' not in texts[first]
    )
    return (following if is_title else first), False


def _is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Names, over values of another kind, or names that columns usually have."""
    named = {index: name for index, name in enumerate(row) if name not in ("", "#")}
    columns = {index: [other[index] for other in below if other[index:] and other[index]] for index in named}
    usual = sum(not _USUAL_HEADINGS.isdisjoint(re.findall(r"[a-z]+", name.lower())[-1:]) for name in row)
    names = {index: name for index, name in named.items() if not (usual and _YEAR.fullmatch(name))}
    if not names or len(set(named.values())) < len(named):
        return False
    for index, name in names.items():
        if _VALUE.match(name) or _NO_HEADING.match(name) or len(name) > _LONGEST_HEADING:
            return False
        if columns[index].count(name) > len(below) / 8 and list(row) not in below:
            return False
    return (usual > (len(names) > 1) and 2 * usual >= len(names) and not _are_all_usual(below)) or any(
        _stands_out(name, columns[index]) for index, name in names.items()
    )


def _are_all_usual(rows: Sequence[Sequence[str]]) -> bool:
    """As in a list of settings, whose first row is no more a header than the rest."""
    return len(rows) > 1 and all(row[0].lower() in _USUAL_HEADINGS for row in rows)


def _stands_out(name: str, column: Sequence[str]) -> bool:
    values = sum(bool(_VALUE.match(value) or _NO_HEADING.match(value)) for value in column)
    if values and values >= 0.75 * len(column) and not re.search(r"\d\d", name):
        return True
    return len(column) > 1 and name.islower() and all(value[0].isupper() for value in column)
