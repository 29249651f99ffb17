"""Edits that treat a line, or a part of it, as a list of fields, words or matches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from likewise.language import engine
from likewise.language.english import counted, quote
from likewise.language.node import Edit
from likewise.language.patterns import BRACKETS, Pattern, balanced, escape, none_of
from likewise.language.reshaping import Join
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each
from likewise.language.tokens import ARGUMENT, TOKENS
from likewise.language.units import WORDS, Within, fields, items_between, split_each
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.extracting import Units, named_units, units_like
from likewise.synthesis.lists.joining import joins, shown_in
from likewise.synthesis.lists.readings import AS_IT_IS, MOST_READINGS, Lists, Reading
from likewise.synthesis.problem import Example
from likewise.synthesis.task import BREAK, Rule, Task

_LONGEST_LINE = 2000
_MOST_MEMBERS = 100
_SEPARATOR_COSTS = {"\t": 0, ",": 0, ";": 0, "|": 0, " ": 0.2, ":": 0.4, "/": 0.4, "&": 0.4, "\\": 0.5}
_SEPARATOR_COSTS |= {".": 0.7, "-": 0.7, "_": 0.8, "+": 0.8, ">": 0.8}
_ARGUMENTS = Pattern(rf"(?![\s,]){ARGUMENT}+(?<!\s)", "argument")
_JOINERS = (", ", BREAK, "; ", " | ", ",", ";", "|", "\t", " ")
_WORD = re.compile(r"[^\W_]+")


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


def inline_rules(task: Task) -> list[Rule]:
    """Those that reproduce every changed example, cheapest first."""
    before, after = task.pairs[0]
    if not before or not after or max(len(before), len(after)) > _LONGEST_LINE:
        return []
    rules = [*_grouped_characters(task), *_listed_matches(task)]
    for region, pairs in _regions(task):
        for units in _separated(pairs[0][0], region):
            for edit, reading in _list_edits(task, units.pattern, pairs):
                features = (*reading.features, f"list in {region.kind}", f"@list of {units.kind}")
                cost = region.cost + units.cost + reading.cost
                rules.append(Rule(region.around(edit), cost, f"inline {reading.family}", features))
    fitting: dict[Edit, Rule] = {}
    for rule in sorted(rules, key=lambda rule: rule.cost):
        if len(fitting) < MOST_READINGS and all(rule.edit.run(old) == new for old, new in task.pairs):
            fitting.setdefault(rule.edit, rule)
    return list(fitting.values())


def _regions(task: Task) -> Iterator[tuple[Region, Sequence[tuple[str, str]]]]:
    """The parts of the line that hold all of its change, each with what the examples make of it."""
    yield Region(None, 0, "line"), task.pairs
    for region in _likely_regions(*task.pairs[0]):
        assert region.pattern
        pairs = []
        for before, after in task.pairs:
            parts = engine.split(region.pattern.source, (1, 2, 3), before + "\n")
            head, tail = "".join(parts[:2]), "".join(parts[3:])[:-1]
            if len(parts) != 5 or not (after.startswith(head) and after[len(head) :].endswith(tail)):
                break
            pairs.append((parts[2], after[len(head) : len(after) - len(tail)]))
        else:
            yield region, pairs


def _likely_regions(before: str, after: str) -> Iterator[Region]:
    head = before[: Prefix.similarity(before, after)]
    for opening in (mark for mark in "([{" if mark in head):
        source = f"({escape(opening)} *)((?=\\S){balanced(opening)}(?<! ))( *{escape(BRACKETS[opening])})"
        yield Region(Pattern(source, f"what is inside {opening}{BRACKETS[opening]}"), 0.1, "brackets")
    if head.count('"') % 2:
        lead = re.findall(r'[\w-]{1,30}=(?="[^"]*$)', head)
        for name in ("", *lead[-1:]):
            pattern = Pattern(f'({escape(name)}")([^"]*)(")', f'what is inside {name}""')
            yield Region(pattern, 0.3, "quotes")
    ending = r"([.;]?\s*)$"
    for mark in (mark for mark in ":=?\t" if mark in head):
        source = rf"^({none_of(mark)}*{escape(mark)}\s*+)(.+?){ending}"
        yield Region(Pattern(source, f"what follows the first {quote(mark)}"), 0.2, "rest")
    if " import " in head:
        yield Region(Pattern(rf"^(.*?\bimport\s++)(.+?){ending}", 'what follows "import"'), 0.1, "rest")
    elif " " in head.strip() or (head.strip() and head.endswith(" ")):
        yield Region(Pattern(rf"^(\s*\S+\s++)(.+?){ending}", "what follows the first word"), 0.8, "rest")
    if head[:1].isspace() or (before[-1] in ".;!?" and before[-1] == after[-1]):
        yield Region(Pattern(r"^(\s*+)(.+?)([.;!?]?\s*)$", "the line"), 0, "line")


def _separated(text: str, region: Region) -> Iterator[Units]:
    marks = [mark for mark in _SEPARATOR_COSTS if 0 < text.strip(" ").count(mark) < _MOST_MEMBERS]
    for rank, mark in enumerate(marks[:3]):
        cost = _SEPARATOR_COSTS[mark] + 0.3 * rank
        if mark == " ":
            yield Units(WORDS, cost, "words")
        elif mark == "," and region.kind == "brackets":
            yield Units(_ARGUMENTS, cost, "arguments")
        elif mark + " " in text or (mark in "/|" and text.startswith(mark)):
            yield Units(items_between(mark), cost, "items")
        else:
            yield Units(fields(mark), cost, "fields")


def _list_edits(
    task: Task, units: Pattern, pairs: Sequence[tuple[str, str]]
) -> Iterator[tuple[Edit, Reading]]:
    befores, afters = zip(*pairs, strict=True)
    rows = split_each(units, [*befores, *afters])
    members = [tuple(parts[1::2]) for parts in rows]
    old, new = members[0], members[len(pairs)]
    if len(old) < 2:
        return
    parted = Lists(tuple(map(Example, members[: len(pairs)], members[len(pairs) :])), task.hints, False)
    whole = replace(
        parted, examples=tuple(Example(old, (new,)) for old, new in zip(members, afters, strict=False))
    )
    for first in (AS_IT_IS, *_conversions(task, old, afters[0])):
        found = []
        if set(new) <= set(parted.once(first).before):
            found = [first.then(reading) for reading in arrangements(parted.once(first))]
        same_gaps = set(rows[len(pairs)][2:-1:2]) <= set(rows[0][2:-1:2])
        for reading in found:
            if reading.steps:
                lone = 0.8 * (len(new) == 1) + 0.5 * (len(old) == 2)
                yield Within(units, reading.steps), reading._replace(cost=reading.cost + lone)
        if not (found and same_gaps):
            for reading in joins(whole.once(first)):
                yield _rejoined(units, first.then(reading), len(old))


def _conversions(task: Task, members: Sequence[str], after: str) -> Iterator[Reading]:
    """Edits of one member that bring several into the result."""
    costs: dict[Edit, float] = dict.fromkeys(task.hints.edits[:3], 0.2)
    wanted = set(members)
    for edge in task.conversions:
        if task.line.text[edge.start : edge.end] in wanted:
            costs.setdefault(edge.edit, 0.4 + edge.cost)
    usable = 0
    for edit in sorted(costs, key=costs.__getitem__)[:8]:
        results = [task.convert(edit, member) or member for member in members]
        if sum(result not in wanted and result in after for result in results) > 1 and usable < 2:
            usable += 1
            yield Reading((Each(edit),), costs[edit], "each")


def _rejoined(units: Pattern, reading: Reading, count: int) -> tuple[Edit, Reading]:
    """A list of two is weak evidence that all members are treated alike."""
    *steps, join = reading.steps
    reading = reading._replace(cost=reading.cost + 0.4 + 1.2 * (count == 2))
    if isinstance(join, Join) and join == Join(join.separator):
        return Within(units, tuple(steps), join.separator), reading
    return Within(units, reading.steps, ""), reading


def _listed_matches(task: Task) -> Iterator[Rule]:
    """All the matches of a token type or a shape, perhaps arranged, and nothing else of the line."""
    before, after = task.pairs[0]
    if not set(_WORD.findall(before)) - set(_WORD.findall(after)) and BREAK not in after:
        return
    choices = list(named_units(task.hints))
    for joiner in _JOINERS:
        pieces = after.split(joiner)
        if len(pieces) > 1 and all(piece and piece in before for piece in pieces):
            choices += units_like(pieces, before)
            break
    known: dict[tuple[tuple[str, ...], ...], list[Reading]] = {}
    for units in choices:
        found = tuple(before[start:end] for start, end in task.line.spans(units.pattern.source))
        if found == (after,) and units.kind in ("named token", "asked"):
            for rank, joiner in enumerate([*task.hints.literals[:1], ", ", " ", BREAK]):
                features = ("@list of one", f"@list of {units.kind}")
                yield Rule(Within(units.pattern, (), joiner), 2 + 0.3 * rank, "inline matches", features)
        if not 1 < len(found) <= _MOST_MEMBERS or not _mostly_shown(found, after):
            continue
        rows: tuple[tuple[str, ...], ...] = (
            found,
            *(tuple(engine.find_all(units.pattern.source, old)) for old, _ in task.pairs[1:]),
        )
        if rows not in known:
            examples = tuple(Example(row, (new,)) for row, (_, new) in zip(rows, task.pairs, strict=True))
            known[rows] = joins(Lists(examples, task.hints, False))[:4]
        for reading in known[rows]:
            edit, reading = _rejoined(units.pattern, reading, 0)
            features = (*reading.features, f"@list of {units.kind}")
            yield Rule(edit, units.cost + reading.cost - 0.3, "inline matches", features)


def _mostly_shown(found: Sequence[str], after: str) -> bool:
    """Whether all the matches are in the result, and make up most of its words."""
    if not all(match in after for match in found):
        return False
    shown = shown_in(after, found)
    letters = sum(map(len, _WORD.findall(after)))
    return 3 * sum(len(word) for member in shown or found for word in _WORD.findall(member)) >= 2 * letters


def _grouped_characters(task: Task) -> Iterator[Rule]:
    """A separator after every few characters of the line, or of its runs of digits or letters."""
    before, after = task.pairs[0]
    if len(after) <= len(before):
        return
    start = Prefix.similarity(before, after)
    mark = re.match(r"[\W_]{1,3}", after[start:])
    if not mark or start == len(before) or after.replace(mark[0], "") != before.replace(mark[0], ""):
        return
    run = len(re.split(r"[\W_]", after[start + len(mark[0]) :], maxsplit=1)[0])
    sizes = {start, run, len(re.split(r"[\W_]", before[:start])[-1])} - {0}
    cost = 0.4 if after.count(mark[0]) - before.count(mark[0]) > 1 else 2.2
    for size in sizes:
        for side, source in (("left", f".{{1,{size}}}"), ("right", f".{{1,{size}}}?(?=(?:.{{{size}}})*+$)")):
            noun = f"group of {counted(size, 'character')} from the {side}"
            edit = Within(Pattern(source, noun), (), mark[0])
            price = cost + 0.3 * (side == "right") - 0.3 * (size in task.hints.numbers)
            yield Rule(edit, price, "inline groups", (f"@group from {side}",))
            for name in ("digits", "alphanumeric"):
                runs = Rewrite(TOKENS[name].pattern, (Capture(0, edit),))
                yield Rule(runs, price + 0.4, "inline groups", (f"@group {name} from {side}",))
