"""Guesses how the dates and times of an example's input were moved and written in its output."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from likewise.language.conversions.base import Conversion, Edge
from likewise.language.conversions.date_formats import (
    CLOCK,
    FIELDS,
    FULL_DATE,
    HOUR,
    MINUTE,
    MONTH,
    WEEK,
    WHOLE_DAY,
    Moment,
    seconds_of,
)
from likewise.language.conversions.date_sources import Source, moments_in, sources, widened
from likewise.language.conversions.date_spelling import TOKEN, Spelling, locale_of, spellings
from likewise.language.conversions.moments import puts_day_first, read_moment
from likewise.language.conversions.numerals import Direction, Rounding
from likewise.language.conversions.scanning import scan

_STEPS = {60: 0.4, 30: 0.5, 15: 0.5, 5: 0.9, 10: 0.9, 1: 1.0, 120: 1.2, 20: 1.8, 180: 1.8, 240: 1.8, 360: 1.8}
"""The cost of rounding to so many minutes."""
_DIRECTIONS: dict[Direction, float] = {"down": 0.0, "nearest": 0.05, "up": 0.3}
_BARE_HOURS = re.compile(r"\D*\d\d?(?:\D{1,4}\d\d?)?\D*")
_NUMBER = re.compile(r"\d+")
_RANGE_GAP = re.compile(r" ?(?:[-–—~]|to) ?")
_MOST_TOKENS = 24


class _Move(NamedTuple):
    cost: float
    months: int = 0
    seconds: int = 0
    rounding: Rounding | None = None
    utc: bool = False


class _Target(NamedTuple):
    """A moment in the output, with what it leaves unsaid taken from the input."""

    start: int
    end: int
    moment: Moment
    precision: int


def date_edges(build: Callable[..., Conversion], before: str, after: str, context: str) -> Iterator[Edge]:
    """Unchecked guesses. `build` takes the fields of a Date."""
    for rivals in filter(None, sources(before, after, context)):
        locale = locale_of(after)
        tokens = scan(TOKEN, after, before)[:_MOST_TOKENS]
        guesses: dict[tuple[object, ...], list[tuple[Source, Spelling, _Move]]] = {}
        for source in rivals:
            for spelling, move in _guesses(source.moment._replace(locale=locale), tokens, before, after):
                guesses.setdefault((*spelling[:3], *move[1:]), []).append((source, spelling, move))
        for agreeing in guesses.values():
            source, spelling, move = min(agreeing, key=lambda guess: guess[0].cost + guess[2].cost)
            orders = {puts_day_first(guess[0].format) for guess in agreeing}
            if orders >= {True, False} and "}{" not in (source.format or ""):
                source = source._replace(format=None)
            source = _needed_part(source, spelling, move, before)
            copied = before[source.start : source.end] == after[spelling.start : spelling.end]
            cost = max(source.cost + spelling.cost + move.cost, 0) + (1.5 if copied else 0)
            edit = build(spelling.format or None, source.format, None, *move[1:4], locale, move.utc)
            yield Edge(*source[:2], *spelling[:2], edit, cost, widened(source.reads, context))


def _needed_part(source: Source, spelling: Spelling, move: _Move, before: str) -> Source:
    """Just the date or just the time, where the other plays no part."""
    needs = {FIELDS[field].needs for field in spelling.fields}
    if move.utc or not spelling.format or {"X", "x", "S"} & set(spelling.fields):
        return source
    if needs == {CLOCK} or (CLOCK not in needs and not move.seconds % WHOLE_DAY and not move.rounding):
        return source.part(before, clock=CLOCK in needs)
    return source


def _guesses(
    moment: Moment, tokens: list[re.Match[str]], before: str, after: str
) -> Iterator[tuple[Spelling, _Move]]:
    """The moment as it is, and the shifts and roundings that lead to the output's dates and times."""
    targets = list(_targets(moment, before, after))
    moves = [list(_single_moves(moment, target)) for target in targets]
    in_range: set[int] = set()
    for index, (low, high) in enumerate(pairwise(targets)):
        if _RANGE_GAP.fullmatch(after, low.end, high.start) and (
            ranges := list(_range_moves(moment, low, high))
        ):
            # A range that starts at the very time of the input is more likely that time plus a length.
            exact = low.moment.when == moment.when
            in_range.update(() if exact else range(low.start, high.end))
            for side in (0, 1):
                lone = [move._replace(cost=move.cost + (not exact)) for move in moves[index + side]]
                moves[index + side] = [
                    ends[side]._replace(cost=ends[side].cost + exact) for ends in ranges
                ] + lone
    plain = list(spellings(moment, tokens))
    yield from ((spelling, _Move(1.5 if spelling.start in in_range else 0)) for spelling in plain)
    for target, found in zip(targets, moves, strict=True):
        inside = [token for token in tokens if target.start <= token.start() < target.end]
        formats = (
            [each for each in spellings(target.moment, inside) if each[:2] == target[:2]] if found else []
        )
        formats.sort(key=lambda spelling: spelling.cost)
        explained = any(
            each.start <= target.start and target.end <= each.end and each.cost < 1.3 for each in plain
        )
        needless = 1.2 if explained and len(targets) == 1 else 0
        for move in found if formats else ():
            if move.months or move.seconds:
                yield formats[0]._replace(format="", cost=needless), move
            for rank, spelling in enumerate(formats[:2]):
                cost = spelling.cost - formats[0].cost + 0.1 * (rank + (not move.rounding)) + needless
                yield spelling._replace(cost=cost), move


def _targets(moment: Moment, before: str, after: str) -> Iterator[_Target]:
    if not MINYEAR < moment.when.year < MAXYEAR:
        return
    found, format = moments_in(after, before)[:4], None
    if not found and moment.known & CLOCK and len(after) < 20 and _BARE_HOURS.fullmatch(after):
        found, format = list(_NUMBER.finditer(after)), "{H}"
    for match in found:
        written = read_moment(match[0], format, puts_day_first(moment.format))
        if written is None or written.known & ~moment.known or (match[0] in before and len(found) > 2):
            continue
        when, precision = written.when, WHOLE_DAY
        if written.known & CLOCK:
            precision = 1 if "{ss}" in written.format else MINUTE if "{mm}" in written.format else HOUR
        if written.known == CLOCK:
            gap = (seconds_of(when) - seconds_of(moment.when) + WHOLE_DAY // 2) % WHOLE_DAY - WHOLE_DAY // 2
            if "{h" not in written.format and 0 < when.hour <= 12 and abs(gap) > 10 * HOUR:
                gap += 12 * HOUR if gap < 0 else -12 * HOUR
            when = moment.when + timedelta(seconds=gap)
        elif written.known & FULL_DATE != moment.known & FULL_DATE:
            continue
        elif not written.known & CLOCK:
            when = datetime.combine(when.date(), moment.when.time())
        yield _Target(*match.span(), moment._replace(when=when), precision)


def _single_moves(moment: Moment, target: _Target) -> Iterator[_Move]:
    old, new = moment.when, target.moment.when
    if old == new:
        return
    start, end = seconds_of(old), seconds_of(new)
    shift = end // target.precision * target.precision - start // target.precision * target.precision
    if moment.zone and shift and abs(start - moment.zone_offset() - end) < target.precision:
        yield _Move(0, utc=True)
    months = (new.year - old.year) * 12 + new.month - old.month
    if months and moment.known & MONTH and (new.day, new.time()) == (old.day, old.time()):
        yield _Move(0.5 if abs(months) in (1, 12) else 1.0, months=months)
    if shift % WHOLE_DAY == 0 and shift:
        days = abs(shift) // WHOLE_DAY
        to_first_day = new.day == 1 and not months
        yield _Move(
            (0.6 if days in (1, 7, 14, 30) else 1.2 if days < 100 else 2.5) + to_first_day, seconds=shift
        )
        for direction in ("down", "up"):
            weekly = Rounding(Decimal(WEEK), direction)
            if weekly.apply(Decimal(start)) // WHOLE_DAY == end // WHOLE_DAY:
                yield _Move(0.9, rounding=weekly)
    elif shift:
        yield _Move(0.5 if shift % HOUR == 0 else 1.2 if shift % (5 * MINUTE) == 0 else 2.4, seconds=shift)
    for rounding, cost in _roundings() if target.precision < WHOLE_DAY else ():
        idle = rounding.step <= target.precision and rounding.direction == "down"
        if not idle and rounding.step >= target.precision and rounding.apply(Decimal(start)) == end:
            yield _Move(cost, rounding=rounding)


def _roundings() -> Iterator[tuple[Rounding, float]]:
    for minutes, cost in _STEPS.items():
        for direction, extra in _DIRECTIONS.items():
            yield Rounding(Decimal(minutes * MINUTE), direction), cost + extra


def _range_moves(moment: Moment, low: _Target, high: _Target) -> Iterator[tuple[_Move, _Move]]:
    """Both ends of a range of times: one rounding with two offsets. The plainest ranges tile the day."""
    start, bottom, top = (seconds_of(each.when) for each in (moment, low.moment, high.moment))
    if low.precision == WHOLE_DAY or not bottom <= start < top + low.precision:
        return
    length = top - bottom
    steps = {
        minutes * MINUTE: 0.4 + cost / 2 for minutes, cost in _STEPS.items() if minutes * MINUTE < length
    }
    steps |= {length + 5 * MINUTE: 0.9, length + 10 * MINUTE: 0.9}
    steps |= {length + low.precision: 0.4 if low.precision == HOUR else 0.0, length: 0.0}
    for step, cost in steps.items():
        for direction in ("down", "nearest") if step >= low.precision and WHOLE_DAY % step == 0 else ():
            rounding = Rounding(Decimal(step), direction)
            anchor = int(rounding.apply(Decimal(start)))
            centred = anchor - bottom == top - anchor
            if centred or bottom % step == 0:
                oddness = 0.3 if centred else 0.5 * (anchor != bottom) + 0.4 * (direction == "nearest")
                first, last = (replace(rounding, offset=Decimal(end - anchor)) for end in (bottom, top))
                yield _Move(cost + oddness, rounding=first), _Move(cost + oddness, rounding=last)
