"""Words for words, everywhere: keeping each occurrence's case, or from a table of several."""

import re
from collections.abc import Iterator
from typing import get_args

from likewise.language.conversions.text import Lookup
from likewise.language.templates.substitution import Substitute
from likewise.language.templates.tree import Bounds, Copy, Hole, Template
from likewise.synthesis.differences import hunks
from likewise.synthesis.line import atoms
from likewise.synthesis.task import BREAK, Rule, Task

_NAME = re.compile(r"[^\W\d_]\w*(?:[ -][^\W\d_]\w*)?")
_MOST_ENTRIES = 12


def rename_rules(task: Task) -> Iterator[Rule]:
    changes = [
        (before[hunk.start : hunk.end], after[hunk.out_start : hunk.out_end])
        for before, after in task.pairs
        for hunk in hunks(before, after)
    ]
    if not changes or not all(old for old, _ in changes):
        return
    for rule in (
        *_case_keeping(task, *changes[0]),
        *_tables(dict(changes), task.chunk),
    ):
        if all(rule.edit.run(before) == after for before, after in task.pairs):
            yield rule


def _parts(name: str) -> list[str]:
    return [name[start:end] for start, end in atoms(name) if name[start].isalnum()]


def _case_keeping(task: Task, old: str, new: str) -> Iterator[Rule]:
    if not (_NAME.fullmatch(old) and _NAME.fullmatch(new)) or _parts(old.lower()) == _parts(new.lower()):
        return
    whole = _parts(old), _parts(new)
    core = _without_shared_ends(*whole)
    readings = [(*whole, "whole"), (*core, "part")][: 1 + (core != whole)]
    for olds, news, extent in readings:
        name, word = _camel(olds), "_".join(news).lower() if "_" in new else _camel(news)
        forms = set(re.findall(re.escape(name), task.line.text, re.I))
        for bounds in get_args(Bounds)[len(forms) > 1 :]:  # Several cases show a name with its relatives.
            edit = Substitute(Template((name,), bounds=bounds, casing="keepcase"), (word,))
            features = (f"@rename {bounds}", f"rename {extent} said {task.line.mentions(name):d}")
            yield Rule(edit, 3.0, "rename", features)


def _without_shared_ends(olds: list[str], news: list[str]) -> tuple[list[str], list[str]]:
    while len(olds) > 1 and len(news) > 1 and (olds[0] == news[0] or olds[-1] == news[-1]):
        olds, news = (olds[1:], news[1:]) if olds[0] == news[0] else (olds[:-1], news[:-1])
    return olds, news


def _camel(parts: list[str]) -> str:
    return parts[0].lower() + "".join(part.capitalize() for part in parts[1:])


def _tables(table: dict[str, str], text: str) -> Iterator[Rule]:
    """All the replacements at once, so that two words can trade places; and each one's reverse too."""
    if not all(
        old.strip() and new.strip() and BREAK not in new and old.lower() != new.lower()
        for old, new in table.items()
    ):
        return
    both_ways = {**{new: old for old, new in table.items() if new in text}, **table}
    for entries, kind in ((table, "table"), (both_ways, "swap")):
        if not 1 < len(entries) <= _MOST_ENTRIES or (kind == "swap" and (len(table) > 1 or entries == table)):
            continue
        for bounds in ("words", "inside"):
            sought = Template((Hole("a", choices=tuple(entries)),), bounds=bounds)
            edit = Substitute(sought, (Copy("a", Lookup(tuple(entries.items()))),))
            yield Rule(edit, 2.0 + len(entries), "rename", (f"@rename {kind}", f"rename {kind} {bounds}"))
