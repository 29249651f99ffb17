"""DAG edges for a stretch that keeps its words and changes what is between them, as `a/b/c` to `a.b.c`."""

import re
from collections.abc import Iterator

from likewise.language.conversions.base import Edge
from likewise.language.rewrite import joined
from likewise.language.templates.substitution import Substitute
from likewise.language.templates.tree import Hole, Template
from likewise.synthesis.task import BREAK

_RUN = re.compile(r"[^\W_]+")
_ANY_SEPARATOR = Hole("_", regex=r"[\W_]+")
_MOST_RUNS = 24


def separator_edges(before: str, after: str) -> Iterator[Edge]:
    runs = list(_RUN.finditer(before))[:_MOST_RUNS]
    first = 0
    while first < len(runs) - 1:
        opening = re.search(
            rf"{re.escape(runs[first][0])}([\W_]{{0,3}}){re.escape(runs[first + 1][0])}", after
        )
        last, end = first, opening.start() + len(runs[first][0]) if opening else 0
        while opening and last + 1 < len(runs) and after.startswith(opening[1] + runs[last + 1][0], end):
            last, end = last + 1, end + len(opening[1] + runs[last + 1][0])
        gaps = {before[runs[index].end() : runs[index + 1].start()] for index in range(first, last)}
        is_plain_replacement = opening and any(before.replace(gap, opening[1]) == after for gap in gaps)
        if opening and BREAK not in opening[1] and gaps - {opening[1]} and not is_plain_replacement:
            place = (runs[first].start(), runs[last].end(), opening.start(), end)
            cost = 0.5 + (last == first + 1)
            for sought in [*(gaps if len(gaps) == 1 else ()), _ANY_SEPARATOR]:
                edit = Substitute(Template((sought,), bounds="inside"), joined([opening[1]]))
                yield Edge(*place, edit, cost)
                cost += 0.3
        first = max(last, first + 1)
