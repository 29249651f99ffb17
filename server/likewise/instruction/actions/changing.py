"""The actions that delete, keep, extract and replace."""

import re
from collections.abc import Callable

from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.effects import Effect, Scene, editing
from likewise.instruction.actions.extracting import as_lines, extract, reduce
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test, best, combinations
from likewise.instruction.preparation import DATE_FORMAT, format_shown
from likewise.instruction.spans.locating import as_one
from likewise.instruction.spans.selections import (
    deleted,
    edited,
    present,
    rewritten,
)
from likewise.instruction.spans.shapes import pairs_of
from likewise.language.cells import Delimit
from likewise.language.conditions import BLANK, all_of
from likewise.language.edits import chain
from likewise.language.english import quote
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern, escape
from likewise.language.places import At, Beside
from likewise.language.reshaping import Join
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.units import Within, fields

_WHITESPACE = Noun("kind", "whitespace", every=True)


def delete(scene: Scene, target: Noun) -> Readings[Effect]:
    locator, target = scene.locator, as_lines(scene, target)
    if target.names_lines:
        squeezed = collapse(scene, target) if target.run == (2, 0) else []
        return squeezed or [(cost, Effect("drop", lines.lines)) for cost, lines in locator.spans(target)]
    trailing = [test.relation for test in target.tests] == ["at end"]
    if target[:2] == ("kind", "zero") and trailing and re.search(r"\d\.\d*0\b", locator.table.text):
        return []  # Those of decimals are meant, and the language declares that action.
    if target[:2] == ("literal", "\n") and target.plain:
        return [(0.0, Effect("steps", steps=(Join(""),))), (0.5, Effect("steps", steps=(Join(" "),)))]
    if target.sort == "group" and not as_one(target):
        first, *others = target.members
        if (
            first.sort == "text"
            and len(first.tests) == 1
            and all(other[:2] in [noun[:2] for noun in first.tests[0].nouns] for other in others)
        ):
            return delete(scene, first._replace(tests=(first.tests[0]._replace(inclusive=True),)))
        leading = [test.relation for test in first.tests] == ["at start"] and not first.plural
        if leading and all(other.sort == "literal" and other.plain and not other.plural for other in others):
            target = target._replace(members=(first, *(other.tested(*first.tests) for other in others)))
        return _one_by_one(target, lambda member: delete(scene, member))
    if (
        target.sort == "literal"
        and [test.relation for test in target.tests] == ["except"]
        and not target.tests[0].nouns[0].place
    ):
        return []
    if target.sort == "text" and len(target.tests) == 1 and target.tests[0].relation == "except":
        kept = target.tests[0].nouns[0]
        return extract(scene, kept.inside(target.container) if target.container else kept, in_place=True)
    if target.sort == "pair" and [test.relation for test in target.tests] == ["surrounding"]:
        return unwrap(scene, target.tests[0].nouns[0] if not target.container else target.container, target)
    readings = (
        [(cost - 0.2, effect) for cost, effect in collapse(scene, target)] if target.run == (2, 0) else []
    )
    for cost, selection in locator.spans(target._replace(padded=True)):
        if selection.levels:
            selection = selection._replace(headed=selection.headed and not selection.levels[-1].is_field)
            focus = target.container or LINE
            readings += [
                (cost + extra, editing(selection, edit, focus))
                for extra, edit in deleted(
                    selection, locator.remarks.space_before_goes, locator.remarks.space_after_goes
                )
            ]
    return readings


def _one_by_one(group: Noun, act: Callable[[Noun], Readings[Effect]]) -> Readings[Effect]:
    """Acts on each member of a group, starting with those that need others to find them."""
    members = (member.inside(group.container) if group.container else member for member in group.members)
    ordered = sorted((member.tested(*group.tests) for member in members), key=lambda member: not member.tests)
    choices = (sorted(act(member), key=lambda reading: reading[0]) for member in ordered)
    return [
        (cost, effects[0]._replace(edit=chain(*(effect.edit for effect in effects if effect.edit))))
        for cost, effects in combinations(choices, 12)
        if all(effect.verb == "edit" and effect.lines == effects[0].lines for effect in effects)
    ]


def extract_with(
    scene: Scene,
    target: Noun,
    joiner: Noun | None = None,
    own_line: bool = False,
    one_line: bool = False,
    including: Noun | None = None,
    without: Noun | None = None,
) -> Readings[Effect]:
    """An extraction, with what its result must hold, and with what must not be left in it."""
    readings = extract(scene, target, joiner, own_line)
    if one_line:
        mark = text_of(joiner) if joiner else scene.locator.remarks.joiner or " "
        return [
            (
                cost,
                Effect(
                    "steps", effect.lines, steps=(Keep(effect.needs), Each(effect.edit), Join(mark or ""))
                ),
            )
            for cost, effect in extract(scene, target, Noun("literal", mark or ""))
            if effect.edit and effect.needs and not (including or without)
        ]
    if including:
        holds = [
            present(part)
            for _, part in scene.locator.spans(including._replace(container=None))[:1]
            if part.levels
        ]
        readings = [reading for reading in readings[:8] if holds and _yields(scene, reading[1], holds[0])]
    if without:
        removals = [reading for reading in delete(scene, without._replace(every=True)) if reading[1].edit]
        readings = [
            (cost, effect._replace(edit=chain(effect.edit, removal.edit), plain=None))
            for cost, (effect, removal) in combinations((best(readings, 6), best(removals, 2)), 8)
            if effect.edit and removal.edit
        ]
    return readings


def _yields(scene: Scene, effect: Effect, condition: Condition) -> bool:
    results = effect.edit.run_all(scene.locator.table.lines) if effect.edit else ()
    return any(condition.select([result for result in results if result]))


def find(scene: Scene, target: Noun, joiner: Noun | None = None, own_line: bool = False) -> Readings[Effect]:
    """ "Find" and "take" may only name what the next phrase works on."""
    if "out of" in scene.said and "take" in scene.concepts:
        return delete(scene, target)
    taken = extract(scene, target, joiner, own_line)
    if scene.last:
        return taken
    remarks = scene.locator.remarks
    stays = "find" in scene.concepts or remarks.rest_stays or "move" in scene.later - {"insert"}
    stays = (stays or bool(scene.later & {"print", "extract"})) and not remarks.rest_goes
    pointing: Readings[Effect] = [
        (0.0 if stays else 1.0, Effect("nothing", focus=target._replace(found=True)))
    ] * (not joiner)
    return [*pointing, *((cost + stays, effect) for cost, effect in taken)]


def cut(scene: Scene, target: Noun, point: Test) -> Readings[Effect]:
    bound = point.nouns[0]
    if not target.names_lines or bound.names_lines:
        return []
    if bound.run and not bound.place:
        point = point._replace(relation="after", nouns=(bound._replace(run=None, place=At((bound.run[0],))),))
    return delete(scene, Noun("text", tests=(point,), container=target))


def replace(scene: Scene, target: Noun, new: Noun) -> Readings[Effect]:
    blank_line = new.sort == "line" and [test.quality for test in new.tests] == ["blank"]
    text = "" if blank_line and target.names_lines else text_of(new)
    if target.sort == "pair" and new.sort == "pair" and new.plain:
        return _change_pair(scene, target, new)
    if (
        text
        and (DATE_FORMAT.fullmatch(text) or (target.name in ("date", "time") and format_shown(text)))
        and not (target.sort == "literal" and target.name in scene.locator.table.text)
    ):
        return []
    if text is None:
        named = new.sort != "literal" and (new.container or new.place or new.tests or new.definite)
        keeps_part = named and not new.names_lines and (target.names_lines or new.container == LINE)
        return reduce(scene, target, new) if keeps_part else []
    if target.sort == "group" and new.sort == "group" and len(target.members) == len(new.members):
        pairs = dict(zip(target.members, new.members, strict=True))
        return _one_by_one(target, lambda member: replace(scene, member, pairs.get(member, new)))
    if new.delimiter and target.names_lines and target.plain:
        mark = scene.locator.table.delimiters[0][1].strip(" ") or " "
        target = Noun("literal", mark, delimiter=mark)
    if target.sort == "literal" and target.delimiter and target.plain:
        table = scene.locator.table
        old = table.padded(target.delimiter)
        dialect = table.dialect(
            table.delimiters[0][1] if table.delimiters[0][1].strip() == old.strip() else old
        )
        if dialect and text in (",", ";", "\t", "|"):
            return [(0.0, Effect("edit", edit=Delimit(dialect, text)))]
        units = fields(old)
        return [(0.0, Effect("edit", edit=Within(units, (), text)))]
    if target.name == "\n" and target.sort == "literal":
        return [(0.0, Effect("steps", steps=(Join(text),)))]
    if (
        target.sort == "group"
        and not target.names_lines
        and not all(member.plain for member in target.members)
    ):
        return _one_by_one(target, lambda member: replace(scene, member, new))
    readings = []
    for cost, selection in scene.locator.spans(target):
        keeps_dot = target.name == "extension" and text.startswith(".") == selection.levels[
            -1
        ].source.endswith(r"\.)[^\W_]+")
        edit = rewritten(selection, (text,) * bool(text), f"replace {{}} with {quote(text)}")
        readings.append((cost + keeps_dot, editing(selection, edit, new._replace(every=True))))
        if target.sort == "literal" and target.name == " " and target.plain and not target.run:
            runs = Rewrite(Pattern(" +"), (text,), label=f"replace each run of spaces with {quote(text)}")
            readings.append(
                (
                    cost + (-0.1 if new.sort == "literal" and text == " " else 0.8),
                    editing(selection, runs, LINE),
                )
            )
    return readings


def _change_pair(scene: Scene, old: Noun, new: Noun) -> Readings[Effect]:
    pair = pairs_of(old, scene.locator.table.text)[0][1]
    opening, closing = new.pairs[0][0], new.pairs[0][1]
    marks = [old._replace(sort="literal", name=mark, every=True) for mark in dict.fromkeys(pair)]
    if len(marks) == 1 and opening != closing:
        return []
    news = dict(zip(marks, (opening, closing), strict=False))
    group = Noun("group", "and", members=tuple(marks))
    return _one_by_one(group, lambda mark: replace(scene, mark, Noun("literal", news[mark])))


def write(scene: Scene, target: Noun, new: Noun) -> Readings[Effect]:
    return replace(scene, target, new) if scene.conditional else []


def mask(scene: Scene, target: Noun, new: Noun | None = None) -> Readings[Effect]:
    """Replaces each character of the spans."""
    mark = text_of(new) if new else "*"
    if not mark or len(mark) > 1:
        return []
    hide = Rewrite(Pattern("."), (mark,), label=f"replace each character with {quote(mark)}")
    return _applied(scene, target, hide)


def collapse(scene: Scene, target: Noun, new: Noun | None = None) -> Readings[Effect]:
    if target.names_lines:
        blank = [test.quality for test in target.tests if test.relation != "except"] == ["blank"]
        return [(0.0, Effect("drop", all_of(BLANK, Beside(BLANK, 1))))] * blank
    target = _WHITESPACE if target.sort == "text" else target
    own = text_of(target._replace(run=None, tests=(), container=None))
    text = own if new is None or (new.sort == "one" and new.plain) else text_of(new)
    count = target.run or (None if target.name == "whitespace" else (2, 0))
    return replace(scene, target._replace(run=count, every=True), Noun("literal", text)) if text else []


def trim(scene: Scene, target: Noun, edge: Test | None = None, both_ends: bool = False) -> Readings[Effect]:
    """Trims white space from the target, or, if the target is a character, that character from the line."""
    test = edge or Test("surrounding", (LINE,))
    if target.sort in ("literal", "pair") or (
        target.sort == "kind" and target.name in ("whitespace", "zero")
    ):
        positioned = any(other.positional for other in target.tests)
        return delete(scene, target if positioned else target.tested(test))
    if not target.names_lines and target.sort not in ("field", "text"):
        return []
    sides = {"at start": r"^\s+", "at end": r"\s+$"}.get(test.relation, r"^\s+|\s+$")
    where = "either end" if test.relation == "surrounding" else f"the {test.relation[3:]}"
    return _applied(scene, target, Rewrite(Pattern(sides), (), label=f"delete the white space at {where}"))


def absolute(scene: Scene, target: Noun) -> Readings[Effect]:
    sign = Rewrite(Pattern(r"(?<![\w)-])[-−](?=\p{Sc}?\.?\d)"), (), label="drop the minus of each number")
    numbers = target.sort == "kind" and target.name in ("number", "integer", "decimal", "money")
    return _applied(scene, target.container or LINE if numbers and not target.place else target, sign)


def unwrap(scene: Scene, target: Noun, marks: Noun | None = None) -> Readings[Effect]:
    pairs = marks.pairs if marks else ('""', "''")
    source = "|".join(f"^{escape(pair[0])}(.*){escape(pair[1])}$" for pair in pairs)
    pieces = tuple(Capture(group) for group in range(1, len(pairs) + 1))
    edit = Rewrite(Pattern(source), pieces, label=f"delete the {' or '.join(pairs)} around it")
    readings = _applied(scene, target, edit)
    if marks and not target.names_lines:
        inner = scene.locator.anchors(target)[:1]
        opening, closing = map(escape, pairs_of(marks, scene.locator.table.text)[0][1])
        for cost, level in inner:
            pattern = Pattern(f"{opening}({level.source}){closing}")
            around = Rewrite(pattern, (Capture(1),), label=f"delete the {pairs[0]} around {level.label}")
            readings.append(
                (cost + (0.3 if level.is_field else -0.1), Effect("edit", None, around, focus=target))
            )
    return readings


def _applied(scene: Scene, target: Noun, edit: Edit) -> Readings[Effect]:
    return [
        (cost, editing(selection, edited(selection, edit), target))
        for cost, selection in scene.locator.spans(target)
    ]
