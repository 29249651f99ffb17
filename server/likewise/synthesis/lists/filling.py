"""Steps that fill a line in from the lines around it: with a value from above, or with padding."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from rapidfuzz.distance import Postfix, Prefix

from likewise.language.carrying import (
    COLUMN_GAPS,
    END,
    INDENT,
    START,
    Align,
    FillDown,
    fill_field,
    gap_before,
)
from likewise.language.conditions import BLANK, COMMENT, any_of, negate
from likewise.language.english import quote
from likewise.language.node import Edit
from likewise.language.patterns import Pattern, escape
from likewise.language.scopes import Only
from likewise.language.units import WORDS, Member, fields, matches, split_each
from likewise.synthesis.lists.picking import NOT_BLANK
from likewise.synthesis.lists.readings import Reading
from likewise.synthesis.lists.scenes import Scene

_DITTOS = ("", '"', '""', "''", "-", "--", "〃", "^", "ditto", "same", "na", "n/a", "null", "nan", "none")
_LINES_ABOVE = 30
_TEXT = Pattern(r"^\s*\K(?=\S)", "the start of the text")
_NOT_BLANK_END = Pattern(r"(?<=\S)$", "the end")
_LEADING_SPACE = Pattern(r"^\s+(?=\S)", "its indentation")


def difference(before: str, after: str) -> tuple[str, str]:
    """What goes and what comes, between the start and the end that the texts share."""
    start = Prefix.similarity(before, after)
    end = Postfix.similarity(before[start:], after[start:])
    return before[start : len(before) - end], after[start : len(after) - end]


def may_fill(before: str, after: str) -> bool:
    gone, come = difference(before, after)
    return any(map(str.isalnum, come)) and (gone.strip().lower() in _DITTOS or not re.search(r"\w", gone))


def fills(scene: Scene) -> list[Reading]:
    changes = scene.changes()
    if not changes or not changes[0][0] or not may_fill(*changes[0][1:]):
        return []
    return scene.fitting([*_filled_cells(scene), *_filled_from_headings(scene)])


def _filled_cells(scene: Scene) -> Iterator[Reading]:
    changes = scene.changes()[:_LINES_ABOVE]
    _, before, _ = changes[0]
    if (mark := before.strip()).lower() in _DITTOS:
        gap = Pattern(rf"^\s*{escape(mark)}\s*$", f"each that is {quote(mark)}" if mark else "each blank one")
        yield Reading((FillDown(None, gap),), 0, "fill", ("fill lines",))
    for delimiter in (delimiter for delimiter in "\t,;|" if delimiter in before):
        gaps: dict[int, str] = {}
        for _, old, new in changes:
            cells = zip(*(parts[1::2] for parts in split_each(fields(delimiter), [old, new])), strict=False)
            gaps |= {place: was.strip() for place, (was, now) in enumerate(cells, 1) if was != now}
        if gaps and all(mark.lower() in _DITTOS for mark in gaps.values()):
            steps = tuple(fill_field(delimiter, place, mark) for place, mark in sorted(gaps.items()))
            yield Reading(steps, 0, "fill", ("fill column",))
            columns = range(1, min(before.count(delimiter) + 1, _LINES_ABOVE) + 1)
            steps = tuple(fill_field(delimiter, place, gaps[min(gaps)]) for place in columns)
            yield Reading(steps, 0.9, "fill", ("@fill every column",))


def _filled_from_headings(scene: Scene) -> Iterator[Reading]:
    """The value comes from the nearest line of another kind, such as a heading."""
    place, before, after = scene.changes()[0]
    gaps = [(START, "", before, 0.2), (END, before, "", 0.5)]
    if before[:1].isspace():
        text = before.lstrip()
        indented = Pattern(r"^(?=\s+\S)", "the start of an indented one")
        gaps += [
            (_LEADING_SPACE, "", text, 0),
            (indented, "", before, 0.1),
            (_TEXT, before[: -len(text)], text, 0.3),
        ]
    for source in reversed(scene.lines[max(0, place - _LINES_ABOVE) : place]):
        found = False
        for key, cost in _heading_keys(source):
            value = key.run(source)
            for gap, head, tail, price in gaps if value else ():
                label = after[len(head) : len(after) - len(tail)]
                ahead, shown, behind = label.partition(value or "")
                if shown and after == head + label + tail and not re.search(r"\w\w", ahead + behind):
                    found = True
                    usable = {START: Pattern("^(?=.)", "the start"), END: _NOT_BLANK_END}.get(gap, gap)
                    fill = FillDown(key, usable, ahead, behind, gap_first=False)
                    yield Reading((fill,), 0.3 + cost + price, "fill", ("fill from heading",))
        if found:
            return


def _heading_keys(line: str) -> Iterator[tuple[Edit, float]]:
    """Each takes a value from this line, and fits only lines of its kind."""
    frame = re.fullmatch(r"(\W*)(\w(?:.*\w)?)(\W*)", line)
    if frame and (frame[1] + frame[3]).strip():
        head, tail = frame[1], frame[3].rstrip()
        yield Member(Pattern(rf"^{escape(head)}\K.+?(?={escape(tail)}\s*$)", "heading"), 1), 0
        yield Member(Pattern(rf"^{escape(head)}.+{escape(tail)}$", "heading"), 1), 0.1
    if lead := re.match(r"\w+[:=] ?", line):
        yield Member(Pattern(rf"^{escape(lead[0])}\K.+", f"value after {quote(lead[0])}"), 1), 0.3
    yield Member(Pattern(r"^\S.*", "unindented text"), 1), 0.2
    yield Member(Pattern(r"^\d+", "leading number"), 1), 0.2
    yield Member(Pattern(r"^\S+", WORDS.label), 1), 0.4
    yield Member(Pattern(r"^\p{Lu}\P{Ll}*$", "text in capitals"), 1), 0.5
    for name in ("date", "number"):
        yield Member(matches(name), 1), 0.5


def may_align(before: str, after: str) -> bool:
    return "  " in after or after[:1] == " " or after[-1:] == " " or len(after) == len(before) + 1


def alignments(scene: Scene) -> list[Reading]:
    """Only white space changes, or delimiters turn into it."""
    changes = scene.changes()
    readings: list[Reading] = []
    for delimiter in ("", *",;|"):
        if changes and all(_bare(old, delimiter) == _bare(new, "") for _, old, new in changes):
            readings += _paddings(changes[0][1], delimiter)
            break
    found = scene.fitting(readings) if scene.complete else scene.fitting(r for r in readings if r.cost < 0.8)
    scopes = ((NOT_BLANK, True), (negate(any_of(BLANK, COMMENT)), False))
    scoped = [
        Reading((Only(which, reading.steps, by_stretch),), reading.cost + 0.5, "align", reading.features)
        for which, by_stretch in scopes
        for reading in found[:2] or (readings if not all(which.select(scene.lines)) else [])
    ]
    weak = 0 if scene.complete and len(scene.lines) > 1 else 0.8
    return [reading._replace(cost=reading.cost + weak) for reading in found + scene.fitting(scoped)]


def _bare(text: str, delimiter: str) -> str:
    return "".join(text.replace(delimiter, "").split())


def _paddings(line: str, delimiter: str) -> Iterator[Reading]:
    of_tables = [COLUMN_GAPS]
    if delimiter:
        gaps = [Pattern(f"(?<! ) *{escape(delimiter)} *", f"each {quote(delimiter)}")]
    else:
        gaps = [COLUMN_GAPS, Pattern(r"(?<=\S)(?:[ \t]{2,}|\t)(?=\S)", "their wide gaps")]
        gaps.append(Pattern(r"(?<=\S) +(?=\S+$)", "their last word"))
        for mark in list(dict.fromkeys(re.findall(r"=>|->|:=|//|--|[=:#|&,;\\]", line)))[:3]:
            gaps += [
                gap_before(mark),
                Pattern(rf"(?<={escape(mark)}) *(?=\S)", f"what follows {quote(mark)}"),
            ]
            of_tables += gaps[-2:] * (mark in "|&,")
            spaced = Pattern(rf"(?<=\S) *{escape(mark)} *(?=[^\s{escape(mark[-1])}])", quote(mark))
            yield Reading((Align(spaced, mark=mark + " "),), 0.3, "align")
        yield Reading((Align(INDENT, 0, right=True),), 0.1, "align")
        yield Reading((Align(Pattern(r"(?<! ) *$", "their ends, with padding"), 0),), 0.3, "align")
    for gap, least, every in product(gaps, range(5), (False, True)):
        table = gap in of_tables or bool(delimiter)
        align = Align(gap, least, every)
        cost = 0.1 * abs(least - 1) + 0.2 * (every != table) + 0.2 * (gap in gaps[:3] and not delimiter)
        if least or gap not in gaps[:3]:
            yield Reading((align,), cost, "align")
            yield Reading((replace(align, right=True),), cost + 0.8, "align")
