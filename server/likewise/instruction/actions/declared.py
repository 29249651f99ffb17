"""Applies the actions that the language declares to what a phrase names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from likewise.instruction.actions.arranging import on_members
from likewise.instruction.actions.catalogue import EXTRACT, terms_of
from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.effects import Arguments, Effect, Scene, editing
from likewise.instruction.actions.extracting import count
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Readings
from likewise.instruction.grammar.table import SPACES
from likewise.instruction.parameters import FOR_ANY_LIST, Call
from likewise.instruction.preparation import prepare
from likewise.instruction.spans.selections import (
    ITSELF,
    TRIM,
    Level,
    Selection,
    collected,
    edited,
    present,
    valued,
)
from likewise.instruction.spans.shapes import delimiters_of
from likewise.language.carrying import FillDown, fill_field
from likewise.language.cells import Cell
from likewise.language.conversions.base import Conversion
from likewise.language.conversions.numbers import Number
from likewise.language.edits import chain
from likewise.language.english import quote
from likewise.language.node import Action, Edit, Node, Step
from likewise.language.ordering import Sort
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.tokens import TOKENS

Found = Iterator[tuple[float, Effect]]
_KINDS_OF_NUMBER = {"number": "decimal", "amount": "decimal", "digits": "integer"}
_DATED = re.compile(rf"""{TOKENS["date"].source}(?:[T ]\d\d?:.*)?""")
_VALUES_READ = 80
_HOLDING_DATES = ("timestamp", "filename", "word", "string", "url", "date", "time", "number")


def effects(scene: Scene, action: Action, call: Call, arguments: Arguments) -> Readings[Effect]:
    target: Noun = arguments["target"]
    if _stands_for_line(scene, target) and any(parameter.type == "key" for parameter in action.parameters):
        arguments = {"key": target._replace(every=False, container=None), **arguments, "target": LINE}
        target = LINE
    readings: Readings[Effect] = []
    for cost, values, headed in _values(scene, action, call, arguments):
        try:
            node = action.build(**values)
        except (ValueError, ArithmeticError):
            continue
        if isinstance(node, Sort) and node.order == "number":
            node = replace(node, point=scene.locator.table.point)
        if isinstance(node, FillDown) and "key" in arguments:
            if not (filled := _fill_column(scene, arguments["key"])):
                break
            node = filled
        for extra, effect in _applied(scene, action, call, node, target):
            if headed and effect.verb == "steps" and not effect.lines:
                effect = effect._replace(lines=Range(2))
            readings.append((cost + extra, effect))
    return readings


def _fill_column(scene: Scene, column: Noun) -> FillDown | None:
    """The gaps to fill are the empty cells of the column, and not whole blank lines."""
    headers = scene.locator.table.headers
    if column.sort == "field" and column.name in headers:
        column = column._replace(place=At((scene.locator.place_of(column.name),)))
    if column.sort != "field" or not isinstance(column.place, At) or column.place.places[0] < 0:
        return None
    delimiter = delimiters_of(column, scene.locator.table, scene.locator.remarks)[0][1]
    return fill_field(delimiter, column.place.places[0]) if len(delimiter) == 1 else None


def _stands_for_line(scene: Scene, target: Noun) -> bool:
    """ "Sort the dates" is about the lines, where each holds one at most; so is "sort the last column"."""
    if target.sort == "field" and (target.name or isinstance(target.place, At)):
        return target.container is None and not target.tests and not target.plural
    if target.sort != "kind" or target.container or not target.plain:
        return False
    most = scene.locator.table.most_per_line(KINDS[target.name].shapes[0].source)
    return most == 1 or (not most and target.name not in ("word", "character", "letter", "digit"))


def _values(
    scene: Scene, action: Action, call: Call, arguments: Arguments
) -> Iterator[tuple[float, Arguments, bool]]:
    """The parameters as the action takes them, and whether a header named the key."""
    values: Arguments = {}
    keys: Readings[Selection | None] = [(0.0, None)]
    key_name = ""
    for parameter in action.parameters:
        value = arguments.get(parameter.name)
        if value is None and "separated" in parameter.cues and scene.locator.remarks.delimiter:
            value = Noun("literal", scene.locator.remarks.delimiter)
        if value is None:
            continue
        if parameter.type == "key" and value.sort == "tally":
            for cost, effect in count(scene, value.members[0])[:1] if action.name == "sort" else ():
                flags = _flags(scene, action, call, arguments, effect.edit, False)
                yield cost, {**flags, "number": True, parameter.name: effect.edit}, False
            return
        if parameter.type == "key":
            key_name = parameter.name
            value = value._replace(name="decimal") if value[:2] == ("kind", "number") else value
            keys = [(cost, key) for cost, key in scene.locator.spans(value, -0.5)[:3] if key.levels]
        else:
            values[parameter.name] = text_of(value) if parameter.type == "text" else value
    for cost, key in keys:
        edit = valued(key) if key else None
        flags = _flags(scene, action, call, arguments, edit, bool(key and key.headed))
        yield cost, {**values, **flags, **({key_name: edit} if edit else {})}, bool(key and key.headed)


def _flags(
    scene: Scene, action: Action, call: Call, arguments: Arguments, key: Edit | None, headed: bool
) -> dict[str, bool]:
    """A flag is set by one of its cues. What the members are (dates, numbers) counts as said."""
    flags = [parameter for parameter in action.parameters if parameter.type == "flag"]
    if not flags:
        return {}
    said = [term for token in call.own for term in token.terms]
    if scene.locator.remarks.any_case:
        said += _cue_terms("ignoring case")
    found = {flag.name for flag in flags if any(_holds(said, _cue_terms(cue)) for cue in flag.cues)}
    nature = _nature(scene, arguments, key, headed)
    if (
        nature
        and not any("alphabet" in term for term in said)
        and found <= {"descending", "adjacent", "last"}
    ):
        found |= {flag.name for flag in flags if nature in flag.cues}
    return dict.fromkeys(found, True)


def _nature(scene: Scene, arguments: Arguments, key: Edit | None, headed: bool) -> str:
    for noun in (arguments.get("key"), arguments["target"]):
        if noun and noun.sort == "kind" and (tokens := KINDS[noun.name].tokens):
            return {"digits": "number", "money": "number", "ip": "natural"}.get(tokens[0], tokens[0])
    table = scene.locator.table
    if isinstance(key, Cell) and not key.edit and table.holds_amounts(key):
        return "number"
    lines = table.lines[headed or scene.locator.remarks.header_stays :]
    if isinstance(key, Cell) and not key.edit and table.layout:
        lines, key = table.values(key)[table.layout.has_header < headed :][:_VALUES_READ], TRIM
    target: Noun = arguments["target"]
    if target.sort == "field":
        lines = [
            field
            for line in lines
            for field in line.split(target.delimiter or scene.locator.table.delimiters[0][1])
        ]
    values = [value.strip(" $€£%") for value in (key.run_all(lines) if key else lines) if value]
    if key and not values:
        return "natural"
    if key and all(_DATED.fullmatch(value) for value in values):
        return "date"
    return "number" if values and all(map(_is_number, values)) else ""


def _is_number(value: str) -> bool:
    """Not a code with leading zeros, or two fields."""
    return re.fullmatch(r"[-−]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?", value) is not None


def _holds(terms: list[str], cue: tuple[str, ...]) -> bool:
    terms = [term for term in terms if term != "a"]
    return bool(cue) and any(tuple(terms[start : start + len(cue)]) == cue for start in range(len(terms)))


@cache
def _cue_terms(cue: str) -> tuple[str, ...]:
    return tuple(term for token in prepare(cue) for term in token.terms)


def _applied(scene: Scene, action: Action, call: Call, node: Node, target: Noun) -> Found:
    if isinstance(node, Step) and not call.arguments.keys() & {"affix", "added at"}:
        yield from _step(scene, action, call, node, target)
    elif isinstance(node, Edit):
        if isinstance(node, Conversion):
            node = node.settled(scene.locator.table.text)
        if affix := call.arguments.get("affix"):
            edge = Pattern("^" if affix.tests[0].relation == "at start" else "$")
            node = chain(
                node,
                Rewrite(
                    edge,
                    (affix.name,),
                    label=f"put {quote(affix.name)} {affix.tests[0].relation.replace(' ', ' the ')}",
                ),
            )
        if (
            "target" not in call.arguments
            and not scene.focus.names_lines
            and target == LINE
            and action.subject
        ):
            target = scene.focus
        if action.subject is None and "take" in call.verb and action.family == "case":
            return
        extracting = EXTRACT in terms_of(call.own) or "take" in call.verb or scene.locator.remarks.rest_goes
        extracting = extracting or ("only" in scene.said and "target" not in call.arguments)
        totals_part = action.family == "number" and action.subject is None and target.place is not None
        if totals_part and "added at" not in call.arguments:
            return
        for cost, selection in _subjects(scene, action, target, _pattern_of_format(action, call)):
            cost += 0.1 * call.arguments.get("target", target).plural
            if "added at" in call.arguments:
                yield from ((cost + extra, effect) for extra, effect in _added(scene, call, selection, node))
                continue
            if extracting and selection.levels and action.family == "date and time":
                yield (
                    cost - 0.1,
                    Effect(
                        "extract", selection.lines, collected(selection, None, node), needs=present(selection)
                    ),
                )
            selection, edit = _in_style(scene, selection, node)
            yield cost, editing(selection, edited(selection, edit), target)


def _in_style(scene: Scene, selection: Selection, edit: Edit) -> tuple[Selection, Edit]:
    """A cell of a column of amounts is one number, written in the column's style."""
    table, levels = scene.locator.table, selection.levels
    if not isinstance(edit, Number):
        return selection, edit
    cell = levels[0].cell if levels else None
    if cell and len(levels) == 2 and not levels[1].picks and table.holds_amounts(cell):
        guesses = table.leaves_point_open(cell) or None
        return selection._replace(levels=levels[:1]), replace(
            edit, point=table.point_of([cell]), guesses=guesses
        )
    return selection, replace(edit, point=table.point)


def _added(scene: Scene, call: Call, selection: Selection, edit: Edit) -> Found:
    """Leaves the line as it is, and puts what a conversion makes of it at one end."""
    if selection.whole or "restriction" in call.arguments or call.arguments.get("area", LINE).sort == "text":
        return
    if (
        selection.levels
        and call.entry.action.family == "number"
        and not selection.levels[-1].single
        and selection.levels[-1].picks
    ):
        selection, edit = selection._replace(levels=()), chain(collected(selection, " "), edit)
    opening, closing = call.arguments.get("marks", ("", ""))
    result = (opening, Capture(0, collected(selection, None, edit) if selection.levels else edit), closing)
    delimiter = scene.locator.table.delimiters[0][1]
    if 2 * sum(delimiter in line for line in scene.locator.table.lines) <= len(scene.locator.table.lines):
        delimiter = " "
    gaps = (
        [(0.0, call.arguments["gap"])]
        if "gap" in call.arguments
        else [(0.0, delimiter), (0.5, " "), (1.0, "\t")]
    )
    side = call.arguments["added at"]
    for cost, gap in gaps:
        pieces = (ITSELF, gap, *result) if side == "end" else (*result, gap, ITSELF)
        label = f"work out a value ({edited(selection, edit).english()}) and put it at the {side}"
        yield (
            cost,
            Effect(
                "edit", selection.lines, Rewrite(Pattern("^.+$"), tuple(filter(None, pieces)), label=label)
            ),
        )


def _step(scene: Scene, action: Action, call: Call, step: Step, target: Noun) -> Found:
    if target.sort == "text" and target.plain:
        target = LINE
    if not target.names_lines and action.family not in FOR_ANY_LIST:
        return
    singular = "target" in call.arguments and not call.arguments["target"].plural and target.sort != "file"
    singular = singular or (
        action.family == "order" and any(token.terms in (("each",), ("every",)) for token in call.own)
    )
    if target.sort == "field" and target.plain and not target.delimiter and not target.name:
        table = scene.locator.table
        single = table.delimiters[0][1] == SPACES and not any(" " in line.strip() for line in table.lines)
        if single or ("item" in scene.said and not (table.lines or scene.locator.remarks.delimiter)):
            target = LINE
    for cost, effect in on_members(scene, target, step):
        yield cost + 0.6 * singular, effect


def _pattern_of_format(action: Action, call: Call) -> str:
    """What to look for, where a format is that of a time, or of a date with no separators."""
    formats = [
        call.arguments.get(parameter.name, "")
        for parameter in action.parameters
        if parameter.type == "date format"
    ]
    if len(formats) > 1 and formats[1].isalpha():
        return rf"(?<!\d)\d{{{len(formats[1])}}}(?!\d)"
    return TOKENS["time"].source if formats and not set(formats[0].lower()) & set("dy") else ""


def _subjects(scene: Scene, action: Action, target: Noun, pattern: str) -> Readings[Selection]:
    """The spans to convert: the target, or the tokens in it of the type that the action works on."""
    subject, target = action.subject, target.priced(target.tests)
    numbers = target.plural and (target.sort == "field" or target.name in ("number", "integer", "decimal"))
    if subject is None:
        if action.family == "number" and target.sort == "field" and target.name:
            return []
        if (
            action.family == "number"
            and (
                (target.container or target).sort == "file"
                or (target.sort == "line" and target.plural and target.plain)
                or (target.plain and scene.locator.table.most_per_line(TOKENS["number"].source) == 1)
            )
            and not target.place
        ):
            return [(0.0, Selection(whole=True))]
        whole = numbers and action.family == "number" and not (target.place or target.tests)
        return scene.locator.spans(target.container or LINE if whole else target)
    if pattern and target.sort == "kind" and target.name in ("date", "time") and target.plain:
        target = LINE
    if target.sort == "thing" and scene.locator.table.most_per_line(TOKENS[subject].source) == 1:
        target = target.container or LINE
    if target.sort == "kind" and target.name == "zero":
        return []
    if target.sort == "kind" and target.name in ("number", "decimal") and subject in _KINDS_OF_NUMBER:
        return scene.locator.spans(target._replace(name=_KINDS_OF_NUMBER[subject]))
    if target.sort == "kind" and subject in KINDS[target.name].tokens:
        return scene.locator.spans(target)
    if subject in _KINDS_OF_NUMBER:
        return scene.locator.spans(Noun("kind", _KINDS_OF_NUMBER[subject], container=target))
    if (
        subject == "hex"
        and scene.locator.table.lines
        and not scene.locator.table.most_per_line(TOKENS[subject].source)
    ):
        pattern = r"\b[\da-fA-F]+\b"
    level = Level(pattern or TOKENS[subject].source, f"each {TOKENS[subject].noun}")
    if target.sort == "kind" and target.name not in _HOLDING_DATES:
        return []
    return [
        (cost, selection._replace(levels=(*selection.levels, level)))
        for cost, selection in scene.locator.spans(target)
    ]
