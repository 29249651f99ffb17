"""Programs over lists: a line's words, fields or items, and a text's lines."""

import re
from dataclasses import replace

from likewise.language.carrying import Align, Enumerate, FillDown, fill_field, gap_before
from likewise.language.conditions import Not
from likewise.language.keys import Order
from likewise.language.node import Condition, Step
from likewise.language.ordering import Move, Reverse, Select, Sort, Swap
from likewise.language.patterns import Pattern
from likewise.language.places import Among, At, Beside, Between, Range
from likewise.language.program import Program, each_line
from likewise.language.repeats import Dedupe, Tally
from likewise.language.reshaping import Insert, Join, Spread
from likewise.language.scopes import every
from likewise.language.steps import Each, Keep
from likewise.language.units import WORDS, Within, fields, items_between
from training.generator.changes import affix
from training.generator.drawing import Draft, Draw, Misfit, Reading, combine
from training.generator.guards import guard, it_does
from training.generator.sources import Line, header
from training.generator.spans import Target
from training.generator.targets import cell, column_name
from training.generator.wording import MARKS

_NUMERIC = ("integer", "decimal", "number", "large", "money", "seconds")
_JOINERS = (",", ", ", ";", " ", "\t", "|", " | ", "/", "-")


def within_line(draw: Draw) -> Draft:
    units, unit, separator = _units(draw)
    size = len(draw.model.slots if draw.source.delimiter else draw.model.text.split(separator))
    if draw.chance(0.1):
        joiner = draw.pick(joiner for joiner in _JOINERS if joiner != separator)
        draw.narrow(lambda line: '"' not in line.text and joiner not in line.text)
        phrasings = (
            "separate the {unit}s with {new}|use {new} between the {unit}s|change the delimiter to {new}"
        )
        words = draw.say(phrasings + " ~ {new} as separator", unit=unit, new=draw.quote(joiner))
        return Draft("list", Reading(each_line(Within(units, (), joiner)), words, (), ()))
    step = _by_place(draw, unit, size) if draw.source.delimiter or draw.chance(0.6) else _by_value(draw, unit)
    program = combine(lambda one: each_line(Within(units, (one,))), step.words, step)
    return Draft("csv" if draw.source.delimiter else "reorder" if step.meant.reorders else "list", program)


def across_lines(draw: Draw) -> Draft:
    draw.narrow(lambda line: line.text == line.text.strip() and len(line.text) < 60)
    step = draw.pick(
        (
            lambda draw: _by_place(draw, "line", 4),
            lambda draw: _by_value(draw, "line"),
            _sort_by_column,
            _numbering,
            _reshaping,
            _reshaping,
            _relative,
        )
    )(draw)
    return Draft("list", combine(lambda one: Program((one,)), step.words, step), block=True)


def _units(draw: Draw) -> tuple[Pattern, str, str]:
    """The pattern of a line's members, a noun for them, and what stands between them."""
    if delimiter := draw.source.delimiter:
        draw.admit(lambda line: line == header(draw.source))
        return fields(delimiter), draw.say("column|column|field"), delimiter
    separator = draw.pick(
        mark for mark in (" ", ", ", "/", "-", "_", ":", ".") if draw.model.text.count(mark) > 1
    )
    members = (r"[^\W\d_]+", r"\d+") if separator == " " else (f"(?:(?!{re.escape(separator)})[\\w.-])+",)
    draw.narrow(
        lambda line: any(re.fullmatch(f"{one}(?:{re.escape(separator)}{one})*", line.text) for one in members)
    )
    if separator == " ":
        return WORDS, "number" if draw.model.text.replace(" ", "").isdigit() else "word", separator
    name = MARKS[separator.strip()].partition("|")[0]
    return (
        items_between(separator),
        draw.say("{name}-separated item|{name}-separated part|item", name=name),
        separator,
    )


def _by_place(draw: Draw, unit: str, size: int) -> Reading[Step]:
    if size < 3:
        raise Misfit
    one, other = draw.random.sample(range(1, min(size, 8) + 1), 2)
    place, count = draw.pick((one, one, 1, -1, -1, -2)), draw.random.randint(2, min(size - 1, 5))
    if unit != "line":
        draw.narrow(lambda line: len(re.split(r"[\s,;|/_:.-]+", line.text)) >= max(one, other, count + 1))
    step, phrasings = draw.pick(
        (
            *[(Keep(Not(At((place,)))), "{remove} {it} ~ drop {it}|no {it}")] * 2,
            (
                Keep(Range(1, count)),
                "keep the first {count} {unit}s|keep only the first {count} {unit}s ~ first {count} {unit}s",
            ),
            (Keep(Range(-count)), "keep the last {count} {unit}s ~ last {count} {unit}s only"),
            (Keep(Range(count + 1)), "{remove} the first {count} {unit}s|skip the first {count} {unit}s"),
            (Keep(Not(Range(-count))), "{remove} the last {count} {unit}s"),
            (Keep(Range(1, -1, 2)), "{remove} every second {unit}|keep the odd {unit}s ~ drop even {unit}s"),
            (
                Move(At((place,)), 1),
                "move {it} to the {start}|put {it} first|bring {it} to the front ~ {it} first",
            ),
            (
                Move(At((place,)), -1),
                "move {it} to the end|put {it} last|send {it} to the back ~ {it} last|{it} to end",
            ),
            (
                Swap(one, other),
                "swap the {one} and {other} {unit}s|exchange the {one} {unit} with the {other}",
            ),
            (Swap(1, -1), "swap the first and last {unit}s|switch the first {unit} and the last one"),
            (
                Select((one, other)),
                "keep the {one} and {other} {unit}s, in that order ~ {one} then {other} {unit}",
            ),
            (
                Reverse(),
                "reverse the order of the {unit}s|put the {unit}s in reverse order"
                " ~ reverse {unit}s|flip {unit} order",
            ),
        )
    )
    if draw.source.delimiter and unit != "line":
        it = column_name(draw, place - 1 if place > 0 else size + place)
    else:
        it = draw.say("the {nth} {unit}", nth=draw.ordinal(place), unit=unit)
    said = {"one": draw.ordinal(one), "other": draw.ordinal(other), "count": draw.count(count)}
    return Reading(step, draw.say(phrasings, it=it, unit=unit, **said))


def _by_value(draw: Draw, unit: str) -> Reading[Step]:
    if draw.chance(0.4):
        return _repeats(draw, unit)
    descending = draw.chance(0.35)
    if unit == "number":
        return _sorted(draw, Sort("number", None, descending), "the numbers")
    return _sorted(
        draw, Sort(draw.pick(("caseless", "caseless", "natural", "length")), None, descending), f"the {unit}s"
    )


_ORDERS = {
    "caseless": ("alphabetically|from A to Z ~ a-z|alphabetically", "in reverse alphabetical order ~ z-a"),
    "natural": ("in natural order, 2 before 10 ~ naturally", "in descending natural order"),
    "length": (
        "by length|from shortest to longest ~ shortest first",
        "from longest to shortest ~ longest first",
    ),
    "number": (
        "numerically|from lowest to highest|in ascending order ~ ascending|smallest first",
        "from highest to lowest|in descending order ~ descending|biggest first",
    ),
}


def _sorted(draw: Draw, step: Sort, what: str) -> Reading[Step]:
    words = draw.say(
        "sort {it} {how}|order {it} {how}",
        it=draw.say(what),
        how=draw.say(_ORDERS[step.order][step.descending]),
    )
    rivals = [replace(step, order=order) for order in ("text", "natural") if step.order == "caseless"]
    return Reading(step, words, rivals)


def _sort_by_column(draw: Draw) -> Reading[Step]:
    index = draw.pick(
        index
        for index, slot in enumerate(draw.model.slots)
        if draw.source.delimiter and slot.kind in (*_NUMERIC, "person", "city", "word", "login", "surname")
    )
    order: Order = "number" if draw.model.slots[index].kind in _NUMERIC else "caseless"
    step = Sort(order, cell(draw, index).extracted(), draw.chance(0.4))
    return _sorted(draw, step, f"by {column_name(draw, index)},")


def _repeats(draw: Draw, unit: str) -> Reading[Step]:
    options: list[tuple[Step, str]] = [
        *[
            (
                Dedupe(),
                "{remove} duplicate {unit}s|keep the first of each repeated {unit}"
                " ~ dedupe {unit}s|unique {unit}s",
            )
        ]
        * 2,
        (
            Dedupe(keep="last"),
            "{remove} duplicate {unit}s, keeping the last of each ~ dedupe {unit}s, last wins",
        ),
        (Dedupe(adjacent=True), "collapse consecutive repeated {unit}s|{remove} adjacent duplicate {unit}s"),
    ]
    if unit == "line":
        draw.lines = draw.lines[:5] * 4
        options += [
            (Dedupe(keep="lone"), "keep only the lines that occur exactly once"),
            (
                Dedupe(keep="repeated"),
                "list once each line that occurs more than once ~ duplicates only, once each",
            ),
            (Tally(), "count how often each line occurs, in order of first appearance ~ tally, keep order"),
        ]
    step, phrasings = draw.pick(options)
    rivals = [replace(step, caseless=True)] if isinstance(step, Dedupe) else []
    return Reading(step, draw.say(phrasings, unit=unit), rivals)


def _numbering(draw: Draw) -> Reading[Step]:
    plain, start = Enumerate(after=draw.pick((". ", ") ", ": ", "\t"))), draw.pick((0, 5, 100))
    step, phrasings = draw.pick(
        (
            *[(plain, "number the lines|add line numbers|make it a numbered list ~ number them|enumerate")]
            * 2,
            (replace(plain, start=start), f"number the lines starting at {start} ~ number from {start}"),
            (replace(plain, start=10, step=10), "number the lines in steps of ten ~ number 10, 20, 30"),
            (replace(plain, width=3), "number the lines with three digits ~ zero-padded line numbers"),
            (replace(plain, numerals="a"), "label the lines with letters ~ letter them a, b, c"),
            (replace(plain, numerals="I"), "number the lines with Roman numerals ~ roman numbering"),
        )
    )
    return Reading(step, draw.say(phrasings))


def _reshaping(draw: Draw) -> Reading[Step]:
    joiner, count, delimiter = draw.pick(_JOINERS), draw.pick((2, 2, 3)), draw.source.delimiter
    options: list[tuple[Step, str]] = [
        (
            Join(joiner),
            "join all lines with {joiner}|put everything on one line, separated by {joiner} ~ one line|join",
        ),
        (
            Join(joiner, every(count)),
            "join every {count} lines with {joiner}|merge the lines {count} at a time ~ {count} per line",
        ),
        (Insert(""), "add a blank line after each line ~ empty line after every line"),
        (Insert("---", Range(count, -1, count)), 'insert a "---" line after every {count} lines'),
    ]
    if delimiter and draw.model.slots[0].kind != "note":
        draw.narrow(lambda line: '"' not in line.text and all(slot.text for slot in line.slots))
        options.append((Spread(fields(delimiter)), "put each field on its own line ~ one field per line"))
        options.append(
            (fill_field(delimiter, 1), "fill the empty first cells from the row above ~ fill down")
        )
    elif all(line.text.count(" = ") == 1 for line in draw.lines):
        options += [(Align(gap_before("=")), "line up the equals signs|align on = ~ align =")] * 4
    elif draw.model.template == "{words}":
        options += [(Spread(items_between(",")), "put each item on its own line ~ split on commas")] * 4
    step, phrasings = draw.pick(options)
    if isinstance(step, FillDown):
        draw.lines += [Line(line.text[line.slots[0].span[1] :]) for line in draw.lines]
    return Reading(step, draw.say(phrasings, joiner=draw.quote(joiner), count=draw.count(count)))


def _relative(draw: Draw) -> Reading[Step]:
    """Lines chosen by their place, or by the lines around them."""
    place = draw.pick((1, 2, 3, -1))
    where: Reading[Condition] = Reading(At((place,)), f"the {draw.ordinal(place)} line")
    if draw.chance(0.7):
        condition = guard(draw)
        build, phrasings = draw.pick(
            (
                (
                    lambda one: Beside(one, 1),
                    "the line after each line that {does}|any line just below one that {does}",
                ),
                (
                    lambda one: Beside(one, -1),
                    "the line before each line that {does}|any line just above one that {does}",
                ),
                (lambda one: Among(one, At((1,))), "only the first line that {does}"),
                (lambda one: Among(one, At((-1,))), "only the last line that {does}"),
                (lambda one: Between(one, None), "all lines after the first one that {does}"),
                (lambda one: Between(None, one), "all lines before the first one that {does}"),
            )
        )
        where = combine(build, draw.say(phrasings, does=it_does(condition.words)), condition)
    if draw.chance(0.5):
        return combine(lambda one: Keep(Not(one)), draw.say("{remove} {it}", it=where.words), where)
    added = affix(draw, where.words)
    return combine(lambda one: Each(Target("line", "^.+").changed(added.meant), one), added.words, where)
