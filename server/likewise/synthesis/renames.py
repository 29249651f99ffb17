"""Words for words, everywhere: as they are, keeping each occurrence's case, or from a table of several."""

import re
from collections.abc import Iterator

from likewise.language.conversions.case import MatchCase
from likewise.language.conversions.text import Lookup
from likewise.language.english import quote, series
from likewise.language.patterns import Pattern, escape, whole_word
from likewise.language.rewrite import Capture, Rewrite, joined
from likewise.synthesis.differences import hunks
from likewise.synthesis.line import atoms, content_of
from likewise.synthesis.task import Rule, Task
from likewise.synthesis.wording import describe

_NAME = re.compile(r"[^\W\d_]\w*(?:[ -][^\W\d_]\w*)?")
_STARTS_PART = r"(?:(?<!\p{L})|(?<=\p{Ll})(?=\p{Lu}))"
_ENDS_PART = r"(?:(?<=\p{Ll})(?!\p{Ll})|(?!\p{L}))"
_ENDS_PLURAL = r"(?=[sS]?(?!\p{L})|(?<=\p{Ll})s?\p{Lu})"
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
        *_plain(task, *changes[0]),
        *_case_keeping(task, *changes[0]),
        *_tables(dict(changes), task.chunk),
    ):
        if all(rule.edit.run(before) == after for before, after in task.pairs):
            yield rule


def _plain(task: Task, old: str, new: str) -> Iterator[Rule]:
    """Find and replace, which is worth a try whatever the link model thinks."""
    for source in dict.fromkeys([whole_word(old), escape(old)]):
        way = "word" if source != escape(old) else "text"
        label = describe([quote(old)], "as a whole word" * (way == "word"), "", "", joined([new]))
        features = (
            f"@rename {way} as it is",
            f"rename {way} {content_of(old)} said {task.line.mentions(old):d}",
        )
        yield Rule(Rewrite(Pattern(source), joined([new]), label=label), 2.5, "rename plainly", features)


def _parts(name: str) -> list[str]:
    return [name[start:end] for start, end in atoms(name) if name[start].isalnum()]


def _case_keeping(task: Task, old: str, new: str) -> Iterator[Rule]:
    if not (_NAME.fullmatch(old) and _NAME.fullmatch(new)) or _parts(old.lower()) == _parts(new.lower()):
        return
    whole = _parts(old), _parts(new)
    core = _without_shared_ends(*whole)
    readings = [(*whole, "whole"), (*core, "part")][: 1 + (core != whole)]
    for olds, news, extent in readings:
        source = "(?i:" + "[_-]?".join(escape(part.lower()) for part in olds) + ")"
        name, edit = " ".join(olds).lower(), MatchCase("_".join(news).lower() if "_" in new else _camel(news))
        ways = {
            "anywhere": source,
            "word": rf"\b{source}\b",
            "part": _STARTS_PART + source + _ENDS_PART,
            "plural": _STARTS_PART + source + _ENDS_PLURAL,
        }
        for way, bounded in ways.items():
            label = f"replace {quote(name)} with {quote(' '.join(news).lower())}, keeping its case"
            features = (f"@rename {way}", f"rename {extent} said {task.line.mentions(name):d}")
            yield Rule(Rewrite(Pattern(bounded), (Capture(0, edit),), label=label), 3.0, "rename", features)


def _without_shared_ends(olds: list[str], news: list[str]) -> tuple[list[str], list[str]]:
    while len(olds) > 1 and len(news) > 1 and (olds[0] == news[0] or olds[-1] == news[-1]):
        olds, news = (olds[1:], news[1:]) if olds[0] == news[0] else (olds[:-1], news[:-1])
    return olds, news


def _camel(parts: list[str]) -> str:
    return parts[0].lower() + "".join(part.capitalize() for part in parts[1:])


def _tables(table: dict[str, str], text: str) -> Iterator[Rule]:
    """All the replacements at once, so that two words can trade places; and each one's reverse too."""
    if not all(old.strip() and new.strip() and old.lower() != new.lower() for old, new in table.items()):
        return
    both_ways = {**{new: old for old, new in table.items() if new in text}, **table}
    for entries, kind in ((table, "table"), (both_ways, "swap")):
        if not 1 < len(entries) <= _MOST_ENTRIES or (kind == "swap" and (len(table) > 1 or entries == table)):
            continue
        label = "replace " + series([f"{quote(old)} with {quote(new)}" for old, new in entries.items()])
        for way, written in (("words", whole_word), ("anywhere", escape)):
            source = "|".join(map(written, sorted(entries, key=len, reverse=True)))
            edit = Rewrite(Pattern(source), (Capture(0, Lookup(tuple(entries.items()))),), label=label)
            yield Rule(edit, 2.0 + len(entries), "rename", (f"@rename {kind}", f"rename {kind} {way}"))
