"""Edits that treat a line, or a part of it, as a list of fields, words or matches."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Prefix

from likewise.language import engine
from likewise.language.carrying import FillDown
from likewise.language.conditions import BLANK
from likewise.language.english import counted, quote
from likewise.language.framing import Requote
from likewise.language.node import Edit
from likewise.language.patterns import Pattern
from likewise.language.reshaping import Join
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each
from likewise.language.tokens import TOKENS
from likewise.language.units import Within, split_each
from likewise.synthesis.costs import Features
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.counting import numberings
from likewise.synthesis.lists.extracting import Units, named_units, units_like
from likewise.synthesis.lists.growing import insertions
from likewise.synthesis.lists.joining import joins, shown_in
from likewise.synthesis.lists.readings import AS_IT_IS, MOST_READINGS, Lists, Reading
from likewise.synthesis.lists.regions import MOST_MEMBERS, regions, separated
from likewise.synthesis.lists.scenes import block_scene
from likewise.synthesis.problem import Example
from likewise.synthesis.task import BREAK, Rule, Task

_LONGEST_LINE = 2000
_QUOTED_FIELD = re.compile(r'(?:^|[,;\t|]) ?"[^"]*"(?:[,;\t|"]|$)')
_DEAREST = 4.5
_MOST_OF_A_FAMILY = 8
_JOINERS = (", ", BREAK, "; ", " | ", ",", ";", "|", "\t", " ")
_WORD = re.compile(r"[^\W_]+")


def inline_rules(task: Task) -> list[Rule]:
    """Those that reproduce every changed example, cheapest first."""
    before, after = task.pairs[0]
    if not before or not after or max(len(before), len(after)) > _LONGEST_LINE:
        return []
    rules = [*_grouped_characters(task), *_listed_matches(task)]
    for region, pairs in regions(task.pairs):
        for units in separated(pairs[0][0], region):
            for edit, reading in _list_edits(task, units, pairs):
                features = (*reading.features, f"list in {region.kind}", f"@list of {units.kind}")
                cost = region.cost + units.cost + reading.cost
                rules.append(Rule(region.around(edit), cost, f"inline {reading.family}", features))
    fitting: dict[Edit, Rule] = {}
    counts: Counter[str] = Counter()
    for rule in sorted(rules, key=lambda rule: rule.cost):
        has_room = counts[rule.family] < _MOST_OF_A_FAMILY and len(fitting) < MOST_READINGS
        if has_room and rule.cost < _DEAREST and rule.edit not in fitting and _fits(rule.edit, task):
            counts[rule.family] += 1
            fitting[rule.edit] = rule
    return list(fitting.values())


def _fits(edit: Edit, task: Task) -> bool:
    return all(edit.run(before) == after for before, after in task.pairs)


def _list_edits(task: Task, units: Units, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[Edit, Reading]]:
    befores, afters = zip(*pairs, strict=True)
    rows = split_each(units.pattern, [*befores, *afters])
    members = [tuple(parts[1::2]) for parts in rows]
    old, new, gaps = members[0], members[len(pairs)], rows[0][2:-1:2]
    if len(old) < 2:
        return
    parted = Lists(tuple(map(Example, members[: len(pairs)], members[len(pairs) :])), task.hints, False)
    whole = replace(parted, examples=tuple(map(Example, members, ((after,) for after in afters))))
    same_gaps = set(rows[len(pairs)][2:-1:2]) <= set(gaps)
    weak = 0.8 * (len(new) == 1) + 0.5 * (len(old) == 2)
    for first in (AS_IT_IS, *_conversions(task, old, afters[0]), *_requotings(task, units, afters[0])):
        found = [first.then(reading) for reading in arrangements(parted.once(first))]
        for reading in found:
            if reading.steps:
                yield Within(units.pattern, reading.steps), reading._replace(cost=reading.cost + weak)
        for reading in [reading for reading in found if reading.family in ("sort", "dedupe")][:2]:
            evened = reading._replace(cost=reading.cost + weak + 0.6, family="evened")
            if units.kind == "items":
                yield Within(units.pattern, evened.steps, gaps[0]), evened
        if not (found and same_gaps):
            for reading in joins(whole.once(first)):
                if not first.steps and _only_frames(reading, gaps):
                    continue
                yield _rejoined(units.pattern, first.then(reading), len(old))
    if len(new) == len(old) + 1 and units.kind != "words":
        for reading in insertions(parted):
            yield Within(units.pattern, reading.steps, gaps[0]), reading._replace(cost=reading.cost + 0.5)
    elif len(new) == len(old):
        for reading in _member_edits(parted):
            yield Within(units.pattern, reading.steps), reading


def _member_edits(lists: Lists) -> Iterator[Reading]:
    """Empty members are filled in, or all are numbered."""
    changes = [(old, new) for old, new in zip(lists.before, lists.after, strict=True) if old != new]
    if changes and not changes[0][0].strip():
        fill = Rewrite(Pattern(r"^\s*$"), (changes[0][1],), label=f"write {quote(changes[0][1])}")
        yield Reading((Each(fill, BLANK),), 0.6, "fill")
        yield Reading((FillDown(None, Pattern(r"^\s*$", "each blank one")),), 1.5, "fill")
    elif len(changes) > 2:
        yield from numberings(block_scene(lists.examples[0]), lists.hints)[:2]


def _conversions(task: Task, members: Sequence[str], after: str) -> Iterator[Reading]:
    """Edits of one member that bring several into the result."""
    costs: dict[Edit, float] = dict.fromkeys(task.hints.edits[:3], 0.2)
    wanted = set(members)
    for edge in task.conversions:
        if task.line.text[edge.start : edge.end] in wanted:
            costs.setdefault(edge.edit, 0.4 + edge.cost)
    usable = 0
    for edit in sorted(costs, key=costs.__getitem__)[:8]:
        results = Each(edit).results(members)
        shown = [result for result in results if result in after]
        if len(shown) > 1 and not wanted.issuperset(shown) and usable < 2:
            usable += 1
            yield Reading((Each(edit),), costs[edit] + 1.5 * (len(shown) < len(results)), "each")


def _requotings(task: Task, units: Units, after: str) -> Iterator[Reading]:
    """Fields that leave CSV lose their quotes, and those that enter it may need them."""
    if units.kind in ("fields", "items"):
        before = task.line.text
        quoted = any(_QUOTED_FIELD.search(line) for line in task.lines)
        requotes = [Requote()] * quoted + [Requote(always=True)] * (after[:1] == '"' == after[-1:])
        for mark in (mark for mark in ",;" if mark in after):
            if ('"' in before and after.count('"') < before.count('"')) or after.count(mark) > before.count(
                mark
            ):
                requotes.append(Requote(mark))
        yield from (Reading((Each(requote),), 0, "requote") for requote in requotes)


def _only_frames(reading: Reading, gaps: Sequence[str]) -> bool:
    """A join that puts back the gaps as they were is a plain prefix and suffix."""
    join = reading.steps[0]
    return isinstance(join, Join) and {join.separator, join.last or join.separator} == set(
        gaps or [join.separator]
    )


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
        found: tuple[str, ...] = tuple(engine.find_all(units.pattern.source, before))
        if len(found) == 1 and found[0] == after and units.kind in ("named token", "asked"):
            for rank, joiner in enumerate([*task.hints.literals[:1], ", ", " ", BREAK]):
                features: Features = ("@list of one", f"@list of {units.kind}")
                yield Rule(Within(units.pattern, (), joiner), 2 + 0.3 * rank, "inline matches", features)
        if not 1 < len(found) <= MOST_MEMBERS or not _mostly_shown(found, after):
            continue
        rows = (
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
