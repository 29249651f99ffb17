"""Steps that drop and reorder members without changing any."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from likewise.language.conditions import BLANK, COMMENT, Matches, any_of, negate
from likewise.language.keys import ORDERS, Order, keys_of, sort_values
from likewise.language.node import Condition, Step
from likewise.language.ordering import Move, Reverse, Select, Sort, Swap
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.repeats import Dedupe
from likewise.language.scopes import BELOW_HEADER, Only, Sections, every
from likewise.language.steps import Keep
from likewise.synthesis.guards import Guard
from likewise.synthesis.lists.keying import likely_keys
from likewise.synthesis.lists.picking import (
    ASKED_PLACE,
    INDENTED,
    NOT_BLANK,
    Picked,
    any_pickers,
    by_kind,
    by_neighbours,
    by_place,
    section_starts,
)
from likewise.synthesis.lists.readings import AS_IT_IS, Lists, Reading, cheapest, embeddings, output

_MEMBERS_READ = 24
_MOST_SELECTED = 12
_CHANCE_OF_ORDER = {2: 2.2, 3: 0.4}
"""What it costs to call so few members sorted."""
_SCOPES: tuple[tuple[Condition, bool], ...] = (
    (BELOW_HEADER, False),
    (NOT_BLANK, True),
    (negate(any_of(BLANK, COMMENT)), True),
    (Range(2, -2), False),
    (Range(1, -2), False),
    (Range(3), False),
    (INDENTED, True),
    (Matches(Pattern(r"^\s*[-*+] "), "is a bullet"), True),
)


def arrangements(lists: Lists) -> list[Reading]:
    """Readings of an example whose members after are all among those before."""
    before, after = lists.before, lists.after
    if before == after:
        return lists.fitting([AS_IT_IS])
    if not set(after) <= set(before):
        return []
    readings = list(_by_places(lists))
    if embeddings(after, before):
        readings += _selections(lists)
    if len(after) == len(before):
        readings += _orderings(lists)
    elif Counter(after) <= Counter(before) and len(after) > 1:
        readings += _selected_and_ordered(lists)
    found = lists.fitting(readings)
    return cheapest([*found, *_with_unseen_step(found, lists)])


def _with_unseen_step(found: Sequence[Reading], lists: Lists) -> list[Reading]:
    """Sorting and deduping go together, though an example may need just one of them."""
    sorted_ones = [reading for reading in found if reading.family == "sort" and len(reading.steps) == 1]
    deduped = [reading for reading in found if reading.family == "dedupe" and len(reading.steps) == 1]
    readings = [Reading((Dedupe(),), 1.5, "dedupe").then(sort) for sort in sorted_ones[:1]]
    for first in deduped[:1]:
        readings += (first.then(sort._replace(cost=sort.cost + 1)) for sort in sorts(lists.after, lists)[:2])
    return lists.fitting(reading._replace(family="sort unique") for reading in readings)


def _selections(lists: Lists) -> Iterator[Reading]:
    yield from _dedupes(lists)
    others = [
        Picked(before, mask) for before, after in lists.examples[1:] for mask in embeddings(after, before)[:1]
    ]
    for mask in embeddings(lists.after, lists.before):
        cases = [Picked(lists.before, mask), *others]
        for guard in _pickers(lists, cases):
            family = "keep" if guard.condition.local else "take"
            yield Reading((Keep(guard.condition),), guard.cost, family, guard.features)
        if lists.of_lines and mask[0] and any(mask[1:]):
            bodies = [Picked(texts[1:], wanted[1:]) for texts, wanted in cases]
            for guard in any_pickers(bodies, lists.hints):
                if guard.condition.local and not guard.condition.select(lists.before[:1])[0]:
                    step = Only(BELOW_HEADER, (Keep(guard.condition),))
                    yield Reading((step,), guard.cost + 0.6, "keep", guard.features)


def _pickers(lists: Lists, cases: Sequence[Picked]) -> list[Guard]:
    found = [*by_place(cases, lists.hints), *by_kind(cases, lists.hints)]
    if lists.of_lines or lists.hints.literals:
        found += by_neighbours(cases, lists.hints)
    return found


def _dedupes(lists: Lists) -> Iterator[Reading]:
    if lists.of_lines and any(not (one + other).strip() for one, other in pairwise(lists.before)):
        yield Reading((Only(BLANK, (Keep(At((1,))),), by_stretch=True),), 0, "dedupe", ("@squeeze blanks",))
    for key in likely_keys(lists.before if lists.of_lines else (), lists.hints):
        values = [value for value in keys_of(key.edit, lists.before) if value is not None]
        if len({value.casefold() for value in values}) == len(values):
            continue
        plain = Dedupe(key.edit)
        filled = list(filter(str.strip, values))
        only_blanks_repeat = len({value.casefold() for value in filled}) == len(filled)
        variants: tuple[tuple[Step, float], ...] = (
            (plain, 0.1),
            (replace(plain, adjacent=True), 0.5),
            (replace(plain, keep="last"), 0.7),
            (replace(plain, caseless=True), 0.6),
            (replace(plain, keep="repeated"), 1),
            (replace(plain, keep="lone"), 1),
            *([(Only(NOT_BLANK, (plain,)), 0.2)] if lists.of_lines and not key.edit else ()),
        )
        for step, cost in variants:
            yield Reading(
                (step,), cost + key.cost + 1.5 * only_blanks_repeat, "dedupe", (f"@dedupe by {key.kind}",)
            )


def _selected_and_ordered(lists: Lists) -> Iterator[Reading]:
    wanted, survivors = Counter(lists.after), []
    for text in lists.before:
        wanted[text] -= 1
        survivors += [text] * (wanted[text] >= 0)
    if tuple(survivors) == lists.after and len(set(lists.before)) == len(lists.before):
        return
    halfway = lists.towards(survivors)
    firsts = [reading for reading in _selections(halfway) if lists.of_lines or reading.cost < 1.5]
    firsts += [Reading((Keep(NOT_BLANK), Dedupe()), 0.6, "dedupe")]
    for first in halfway.fitting(firsts, 2):
        rest = lists.once(first)
        yield from map(first.then, rest.fitting(_orderings(rest), 3))
    top = Reading(
        (Keep(Range(1, len(lists.after))),), 1.5 - (len(lists.after) in lists.hints.numbers), "keep"
    )
    yield from (sort.then(top) for sort in sorts(lists.after, lists))


def _orderings(lists: Lists) -> Iterator[Reading]:
    before, after = lists.before, lists.after
    plain = [Reading((Reverse(),), {2: 1.4, 3: 0.6}.get(len(before), 0.1), "reverse"), *sorts(after, lists)]
    yield from plain
    for size in (2, 3):
        if before[:size] == after[:size][::-1]:
            yield Reading(
                (Sections(every(size), (Reverse(),)),), 0.4 * size + (len(before) < 2 * size), "reverse"
            )
    for which, by_stretch in _SCOPES if lists.of_lines else _SCOPES[:1]:
        picked = which.select(after)
        if all(wanted or old == new for wanted, old, new in zip(picked, before, after, strict=True)):
            inside = _longest_stretch(after, picked)
            inner = plain if all(picked) else [plain[0], *sorts(inside, lists)]
            cost = 0.9 if all(picked) or which != BELOW_HEADER else 0.4
            for reading in inner[:3] if all(picked) else inner:
                yield reading._replace(
                    steps=(Only(which, reading.steps, by_stretch),), cost=reading.cost + cost
                )
    yield from _partitions(lists)
    if lists.of_lines:
        yield from _reversed_sections(lists)


def _reversed_sections(lists: Lists) -> Iterator[Reading]:
    """Lines of some kind trade places with their neighbours."""
    sources = _sources(lists.before, lists.after)
    starts = [True, *(later != earlier - 1 for earlier, later in pairwise(sources))]
    if sum(starts) > 1 and all(abs(source - place) < 2 for place, source in enumerate(sources)):
        for guard in section_starts(Picked(lists.before, starts), lists.hints):
            yield Reading(
                (Sections(guard.condition, (Reverse(),)),), 0.5 + guard.cost, "reverse", guard.features
            )


def _longest_stretch(texts: Sequence[str], picked: Sequence[bool]) -> list[str]:
    stretches: list[list[str]] = [[]]
    for text, wanted in zip(texts, picked, strict=True):
        if wanted:
            stretches[-1].append(text)
        else:
            stretches.append([])
    return max(stretches, key=len)


def sorts(texts: Sequence[str], lists: Lists) -> list[Reading]:
    """The sorts, by one key or two, under which these texts are in order."""
    texts = texts[:_MEMBERS_READ]
    found: list[Reading] = []
    columns = []
    for key in likely_keys(texts if lists.of_lines else (), lists.hints):
        keys = [text or "" for text in keys_of(key.edit, texts)]
        for order, cost in _orders_for(keys, bool(key.edit)).items():
            values = sort_values(order, None, keys)
            for descending in (False, True):
                sort = Reading(
                    (Sort(order, key.edit, descending),), key.cost + cost + 0.2 * descending, "sort"
                )
                columns.append((sort._replace(features=(f"@sort by {key.kind}",)), values, descending))
    chance = _CHANCE_OF_ORDER.get(len(texts), 0) + (0 if lists.of_lines or _alike(texts) else 1)
    for sort, values, descending in sorted(columns, key=lambda column: column[0].cost):
        if len(set(map(repr, values))) > 1 and _in_order(values, descending):
            found.append(sort._replace(cost=sort.cost + chance))
            ties = [index for index, (one, other) in enumerate(pairwise(values)) if one == other]
            for minor, tied, downwards in columns if ties and len(found) < 60 else ():
                pairs = [tied[index : index + 2] for index in ties]
                if any(one != other for one, other in pairs) and all(_in_order(p, downwards) for p in pairs):
                    found.append(minor.then(sort._replace(cost=sort.cost + chance)))
    return sorted(found, key=lambda reading: reading.cost)


def _alike(texts: Sequence[str]) -> bool:
    """Whether they look like items of one list, and not like the fields of a record."""
    return len({(text[:1].isdigit(), text[:1].isalpha()) for text in texts}) == 1


def _orders_for(keys: Sequence[str], keyed: bool) -> dict[Order, float]:
    """The orders that make sense for these keys, with their costs."""
    costs: dict[Order, float] = {"caseless": 0.2, "text": 0.3, "natural": 0.35, "length": 0.7 + 1.2 * keyed}
    if 2 * sum(bool(re.search(r"\d", key)) for key in keys) > len(keys):
        numeric = (
            sum(bool(re.fullmatch(r"\W?\W?[\d,]*\.?\d+ ?\D{0,3}", key)) for key in keys) >= len(keys) - 1
        )
        costs |= {"number": 0 if numeric else 0.5, "natural": 0.15}
        costs |= {"caseless": 0.8, "text": 0.7} if numeric else {}
    if any(re.search(r"\d[:/.-]\d|\d ?[ap]m|\b[JFMASOND][aepuco][nbrylgptvc]", key) for key in keys[:2]):
        dated = sum(value is not None for value in sort_values("date", None, keys))
        costs |= {"date": 0.05} if dated >= max(2, len(keys) - 1) else {}
    return {order: costs[order] for order in ORDERS if order in costs}


def _in_order(values: Sequence[Any], descending: bool) -> bool:
    """Missing values may only come last."""
    return all(
        other is None or (one is not None and (other <= one if descending else one <= other))
        for one, other in pairwise(values)
    )


def _partitions(lists: Lists) -> Iterator[Reading]:
    """Members of some kind move to one end."""
    sources = _sources(lists.before, lists.after)
    falls = [place for place in range(1, len(sources)) if sources[place] < sources[place - 1]]
    if len(falls) == 1 and len(sources) > 2:
        ahead = set(sources[: falls[0]])
        case = Picked(lists.before, [index in ahead for index in range(len(sources))])
        for to, picked in ((1, case), (-1, case.opposite())):
            guards = (any_pickers if lists.of_lines else by_kind)([picked], lists.hints)
            for guard in guards[:8]:
                if guard.condition.local or guard.features == (ASKED_PLACE,):
                    yield Reading(
                        (Move(guard.condition, to),), 0.5 + 0.6 * guard.cost, "partition", guard.features
                    )


def _by_places(lists: Lists) -> Iterator[Reading]:
    """Moves, swaps and selections by place, counted from either end."""
    sources, length = _sources(lists.before, lists.after), len(lists.before)
    if sources == sorted(set(sources)):
        return
    said = {*lists.hints.places, *lists.hints.numbers}

    def namings(index: int) -> list[tuple[int, float]]:
        forwards, backwards = index + 1, index - length
        costs = {forwards: 0.3 * (backwards == -1) + 0.1 * bool(index), backwards: 0.9 * (backwards < -1)}
        return [(place, -0.2 if place in said else cost) for place, cost in costs.items()]

    base = 1.3 if lists.of_lines else 0.4 + 0.5 * (length > 2 and _alike(lists.before))
    moved = [index for index, source in enumerate(sources) if index != source]
    if len(sources) == length:
        for (low, low_cost), (high, high_cost) in product(namings(moved[0]), namings(moved[-1])):
            for step in (Swap(low, high), Move(At((low,)), high), Move(At((high,)), low)):
                cost = base + low_cost + high_cost + 0.1 * isinstance(step, Move)
                if output((step,), lists.before) == lists.after:
                    yield Reading((step,), cost, "move")
    if len(sources) <= _MOST_SELECTED:
        for last in (length, -1):
            places = tuple(last if source == length - 1 else source + 1 for source in sources)
            yield Reading((Select(places),), base + 0.5 + 1.5 * lists.of_lines + 0.3 * (last < 0), "select")


def _sources(before: Sequence[str], after: Sequence[str]) -> list[int]:
    """Where each member after stood before. Of equal members, one that kept its place is taken to have."""
    stays = [len(before) == len(after) and old == new for old, new in zip(before, after, strict=False)]
    places: dict[str, deque[int]] = defaultdict(deque)
    for index, text in enumerate(before):
        if not (index < len(stays) and stays[index]):
            places[text].append(index)
    return [
        index
        if index < len(stays) and stays[index]
        else places[text].popleft()
        if places[text]
        else before.index(text)
        for index, text in enumerate(after)
    ]
