"""Records as RFC 4180 has them, read so that every byte of a field can be written back.

The `csv` module gives only values, which loses a field's quotes and padding. The tests compare with it.
"""

import re
from collections.abc import Sequence

from likewise.language.node import Item
from likewise.language.patterns import escape, none_of

MARKDOWN = "markdown"
"""The delimiter of a table whose rows have a bar at each end."""
BREAK = "\r"
"""A line break inside a record. No line holds one, so a record can be treated as a line."""
LONGEST_RECORD = 10_000
"""In lines. A quote that stays open for longer is taken for a stray one."""

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_CLOSING = r'(?:[^"]|"")*+"'
_RULE = re.compile(r"\s*\|(?:\s*:?-+:?\s*\|)+\s*")


def value_of(field: str, delimiter: str) -> str:
    """A field without its padding, its quotes and its escapes."""
    core = field.strip(" ")
    if delimiter == MARKDOWN:
        return core.replace("\\|", "|")
    return core[1:-1].replace('""', '"') if is_quoted(core) else core


def is_quoted(core: str) -> bool:
    return core[:1] == '"' and _QUOTED.fullmatch(core) is not None


def field_for(value: str, delimiter: str, quoted: bool = False) -> str:
    """The value, quoted if it has to be. A table with a longer delimiter, such as ", ", has no quoting."""
    if delimiter == MARKDOWN:
        return value.replace("|", "\\|").replace(BREAK, "<br>").replace("\n", "<br>")
    has_quote = '"' in value if delimiter in ",;" else value[:1] == '"'
    if quoted or (
        len(delimiter) == 1 and (has_quote or delimiter in value or BREAK in value or "\n" in value)
    ):
        return '"' + value.replace('"', '""') + '"'
    return value


def row_of(fields: Sequence[str], delimiter: str) -> str:
    return f"| {' | '.join(fields)} |" if delimiter == MARKDOWN else delimiter.join(fields)


def is_remark(line: str, delimiter: str) -> bool:
    """A comment, as exports put above their data. `#12,Ada` and `# ,name` are rows."""
    return line.startswith(("# ", "// ")) and line[2:].lstrip()[:1] not in delimiter


def is_row(line: str, delimiter: str) -> bool:
    return line.lstrip().startswith("|") if delimiter == MARKDOWN else delimiter in line


def is_filler(line: str, delimiter: str) -> bool:
    """A row with nothing in it, or the dashes under a Markdown header."""
    if delimiter == MARKDOWN:
        return _RULE.fullmatch(line) is not None
    return not line.strip(delimiter + " ")


def opening_line(delimiter: str) -> str:
    """A pattern for a line whose last field is quoted, and goes on in the next."""
    field = rf'(?> *"{_CLOSING} *|(?! *"){none_of(delimiter)}*)'
    return rf'(?:{field}{escape(delimiter)})*+ *"(?:[^"]|"")*+'


def record_ends(lines: Sequence[str], delimiter: str) -> dict[int, int]:
    """For the first line of each record that goes on, its last. That is len(lines) if it is still open."""
    if len(delimiter) > 1:
        return {}
    mark = re.escape(delimiter)
    opens, closes = re.compile(opening_line(delimiter)), re.compile(rf"{_CLOSING} *(?:{mark}|$)")
    ends: dict[int, int] = {}
    reached = -1
    for first in [number for number, line in enumerate(lines) if '"' in line]:
        if first <= reached or not opens.fullmatch(lines[first]):
            continue
        for last in range(first + 1, min(first + LONGEST_RECORD, len(lines) + 1)):
            if last == len(lines):
                ends[first] = last
            elif '"' not in lines[last].replace('""', ""):
                continue
            elif closed := closes.match(lines[last]):
                if opens.fullmatch(lines[last], closed.end()):
                    continue
                ends[first] = reached = last
            break
    return ends


def joined_records(items: Sequence[Item], delimiter: str) -> tuple[list[Item], dict[int, list[int]]]:
    """A member for each record, and for each of several lines, by its origin, the origins of them all."""
    records: list[Item] = []
    origins: dict[int, list[int]] = {}
    reached = 0
    for first, last in record_ends([item.text for item in items], delimiter).items():
        if last < len(items):
            lines = items[first : last + 1]
            origins[lines[0].origin] = [line.origin for line in lines]
            records += [*items[reached:first], Item(BREAK.join(line.text for line in lines), lines[0].origin)]
            reached = last + 1
    return [*records, *items[reached:]], origins


def parted_records(records: Sequence[Item], origins: dict[int, list[int]]) -> list[Item]:
    """The lines again. A record ends as it did, and so does each line inside it."""
    if not origins:
        return list(records)
    items = []
    for text, origin in records:
        *inner, last = text.split(BREAK)
        known = origins.get(origin, [origin])
        items += [Item(line, known[min(index, len(known) - 1)]) for index, line in enumerate(inner)]
        items.append(Item(last, known[-1]))
    return items
