"""Where in a line a list may stand, and what may separate its members."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from likewise.language import engine
from likewise.language.english import quote
from likewise.language.node import Edit
from likewise.language.patterns import BRACKETS, Pattern, balanced, escape, none_of
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.tokens import ARGUMENT, ARGUMENTS
from likewise.language.units import WORDS, fields, items_between
from likewise.synthesis.lists.extracting import Units

MOST_MEMBERS = 100
_SEPARATOR_COSTS = {"\t": 0, ",": 0, ";": 0, "|": 0, " ": 0.2, ":": 0.4, "/": 0.4, "&": 0.4, "\\": 0.5}
_SEPARATOR_COSTS |= {".": 0.7, "-": 0.7, "_": 0.8, "+": 0.8, ">": 0.8}
_ARGUMENTS = Pattern(rf"(?![\s,]){ARGUMENT}+(?<!\s)", "argument")


class Region(NamedTuple):
    """Group 2 of `pattern` holds the list; groups 1 and 3 are what stays around it."""

    pattern: Pattern | None
    cost: float
    kind: str

    def around(self, edit: Edit) -> Edit:
        if self.pattern is None:
            return edit
        label = f"in {self.pattern.label}, {edit.english()}"
        return Rewrite(self.pattern, (Capture(1), Capture(2, edit), Capture(3)), label=label)


def regions(pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[Region, Sequence[tuple[str, str]]]]:
    """The parts of the line that hold all of its change, each with what the examples make of it."""
    yield Region(None, 0, "line"), pairs
    for region in _likely_regions(*pairs[0]):
        assert region.pattern
        inner = []
        for before, after in pairs:
            parts = engine.split(region.pattern.source, (1, 2, 3), before + "\n")
            head, tail = "".join(parts[:2]), "".join(parts[3:])[:-1]
            if len(parts) != 5 or not (after.startswith(head) and after[len(head) :].endswith(tail)):
                break
            inner.append((parts[2], after[len(head) : len(after) - len(tail)]))
        else:
            yield region, inner


def _likely_regions(before: str, after: str) -> Iterator[Region]:
    head = before[: Prefix.similarity(before, after)]
    for name in re.findall(r"(?<![\w$])[\w$]{1,60}(?=\()", head[-200:])[-3:]:
        source = rf"((?<![\w$]){escape(name)}\( *+)({ARGUMENTS}+(?<! ))( *\))"
        yield Region(Pattern(source, f"the arguments of {name}"), 0.1, "call")
    for opening in (mark for mark in "([{" if mark in head):
        closing = BRACKETS[opening]
        inside = rf"{escape(opening)} *+)((?=\S){balanced(opening)}(?<! ))( *{escape(closing)})"
        yield Region(Pattern(f"({inside}", f"what is inside {opening}{closing}"), 0.2, "brackets")
        for lead in re.findall(rf"\b\w+ ?[:=] ?(?={escape(opening)})", head[-200:])[-1:]:
            pattern = Pattern(rf"(\b{escape(lead)}{inside}", f"what is inside {lead}{opening}{closing}")
            yield Region(pattern, 0.4, "named brackets")
    if head.count('"') % 2:
        lead = re.findall(r'[\w-]{1,30}=(?="[^"]*$)', head)
        for name in ("", *lead[-1:]):
            pattern = Pattern(f'({escape(name)}")([^"]*)(")', f'what is inside {name}""')
            yield Region(pattern, 0.3, "quotes")
    ending = r"([.;]?\s*)$"
    for mark in (mark for mark in ":=?\t" if mark in head):
        source = rf"^({none_of(mark)}*{escape(mark)}\s*+)(.+?){ending}"
        yield Region(Pattern(source, f"what follows the first {quote(mark)}"), 0.2, "rest")
    for mark in (mark for mark in ",;\t" if mark in head):
        source = rf"^(.*{escape(mark)}\s*+)({none_of(mark)}+)()$"
        yield Region(Pattern(source, f"what follows the last {quote(mark)}"), 0.7, "last field")
    if " import " in head:
        yield Region(Pattern(rf"^(.*?\bimport\s++)(.+?){ending}", 'what follows "import"'), 0.1, "rest")
    elif " " in head.strip() or (head.strip() and head.endswith(" ")):
        yield Region(Pattern(rf"^(\s*\S+\s++)(.+?){ending}", "what follows the first word"), 0.8, "rest")
    if head[:1].isspace() or (before[-1] in ".;!?" and before[-1] == after[-1]):
        yield Region(Pattern(r"^(\s*+)(.+?)([.;!?]?\s*)$", "the line"), 0, "line")


def separated(text: str, region: Region) -> Iterator[Units]:
    """The likeliest ways to read a region's text as a list."""
    if region.kind in ("call", "brackets", "named brackets") and "," in text:
        yield Units(_ARGUMENTS, 0, "arguments")
        return
    if region.kind == "last field" and not re.search(r"[|;/]", text):
        return
    bare = re.sub(r'"[^"]*"', '""', text).strip(" ")
    for mark in re.findall(r" (?:[-=]+>|<-|-+|[–—→>+]|::|&&|\|\|) ", bare)[:1]:
        yield Units(fields(mark), 0, "fields")
    marks = [mark for mark in _SEPARATOR_COSTS if 0 < bare.count(mark) < MOST_MEMBERS]
    for rank, mark in enumerate(marks[:3]):
        cost = _SEPARATOR_COSTS[mark] + 0.3 * rank
        if mark == " ":
            yield Units(WORDS, cost, "words")
        elif mark + " " in bare or (mark in "/|" and bare.startswith(mark)):
            yield Units(items_between(mark), cost, "items")
            if mark == "," and re.search(r",\S", bare):
                yield Units(items_between(", "), cost, "items")
        else:
            yield Units(fields(mark), cost, "fields")
