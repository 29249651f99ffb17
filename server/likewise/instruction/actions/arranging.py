"""The actions that swap, move, split and join."""

from collections.abc import Iterator

from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.effects import Effect, Scene, editing
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test, combinations
from likewise.instruction.spans.selections import TRIM, Level, edited
from likewise.instruction.spans.shapes import delimiters_of
from likewise.language.cells import joining, merging
from likewise.language.conditions import Matches
from likewise.language.edits import Branch, chain
from likewise.language.english import quote
from likewise.language.headers import Column
from likewise.language.node import Condition, Step
from likewise.language.ordering import Move, Select, Swap
from likewise.language.patterns import Pattern, enclosed, escape
from likewise.language.places import At
from likewise.language.reshaping import Join, Spread, Transpose
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.scopes import Only
from likewise.language.units import Within

Found = Iterator[tuple[float, Effect]]


def on_members(scene: Scene, members: Noun, step: Step, joiner: str | None = None) -> Readings[Effect]:
    """Runs a list step on the lines, or in each line on its fields, words or matches."""
    readings = []
    for cost, selection in scene.locator.spans(members._replace(every=True, plural=False)):
        if not selection.levels:
            readings.append((cost, Effect("steps", selection.lines, steps=(step,))))
            continue
        *outer, level = selection.levels
        if level.units and not level.which and not level.single:
            container = selection._replace(levels=tuple(outer))
            edit = edited(container, Within(level.units, (step,), joiner))
            readings.append((cost, editing(container, edit, members)))
    return readings


def swap(
    scene: Scene, target: Noun, other: Noun | None = None, pivot: Noun | None = None
) -> Readings[Effect]:
    if pivot:
        return [] if other or not target.plain else list(_swap_sides(scene, pivot))
    if other is None and target.sort == "group" and len(target.members) == 2:
        target, other = target.members
    if other and target[:2] == ("kind", "key"):
        return list(_swap_sides(scene, Noun("regex", "[=:]"))) if other[:2] == ("kind", "setting") else []
    if other is None:
        places = _places(scene, target)
        if target.plain and target.sort != "line" and (target.run == (2, 2) or target.plural):
            places = (1, 2)
    else:
        target = other._replace(place=target.place) if target.sort == "one" else target
        other = target._replace(place=other.place) if other.sort == "one" else other
        alike = target.sort == other.sort and (target.sort == "field" or target.name == other.name)
        places = (*_places(scene, target), *_places(scene, other)) if alike else ()
        if len(places) != 2:
            return list(_swap_spans(scene, target, other))
        target = target._replace(
            container=target.container or other.container, delimiter=target.delimiter or other.delimiter
        )
    return on_members(scene, _all_of(target), Swap(*places)) if len(places) == 2 else []


def _places(scene: Scene, noun: Noun) -> tuple[int, ...]:
    if noun.sort == "field" and noun.name:
        headers = scene.locator.table.headers
        return (scene.locator.place_of(noun.name),) if noun.name in headers else ()
    if noun.place and not isinstance(noun.place, At):
        picked = noun.place.select([""] * 40)
        places = [index + 1 if picked[0] else index - 40 for index, wanted in enumerate(picked) if wanted]
        return tuple(places) if picked[0] != picked[-1] and len(places) == 2 else ()
    return noun.place.places if isinstance(noun.place, At) else ()


def _all_of(noun: Noun) -> Noun:
    return noun._replace(place=None, run=None, name="" if noun.sort == "field" else noun.name)


def _swap_sides(scene: Scene, pivot: Noun) -> Found:
    for cost, mark in scene.locator.anchors(pivot)[:2]:
        source = rf"^(\s*)(.*?)(\s*{enclosed(mark.source)}\s*)(.*)$"
        pieces = (Capture(1), Capture(4), Capture(3), Capture(2))
        yield (
            cost,
            Effect(
                "edit", edit=Rewrite(Pattern(source), pieces, label=f"swap the two sides of {mark.label}")
            ),
        )


def _swap_spans(scene: Scene, one: Noun, other: Noun) -> Found:
    for cost, (first, second) in combinations(map(scene.locator.anchors, (one, other)), 3):
        label = f"swap {first.label} and {second.label}".replace("each ", "the ")
        if one.sort == other.sort == "literal":
            to_other, to_one = (Rewrite(Pattern("^.+$"), (noun.name,)) for noun in (other, one))
            either = Branch(Matches(Pattern(f"^{first.source}$")), to_other, to_one)
            pattern = Pattern("|".join(sorted((first.source, second.source), key=len, reverse=True)))
            yield cost, Effect("edit", edit=Rewrite(pattern, (Capture(0, either),), label=label))
        elif not (first.closing or second.closing or (first.before and second.before)):
            if second.before:
                first, second = second, first
            left, right = f"({first.source}){first.after}", f"({second.source}){second.after}"
            source = f"({first.before}){left}(.*?){right}" + ("" if first.before else f"|{right}(.*?){left}")
            groups = (1, 4, 3, 2) if first.before else (1, 4, 3, 2, 7, 6, 5)
            yield (
                cost,
                Effect("edit", edit=Rewrite(Pattern(source), tuple(map(Capture, groups)), label=label)),
            )


def move(scene: Scene, target: Noun, position: Test, joiner: Noun | None = None) -> Readings[Effect]:
    mark = text_of(joiner) if joiner else None
    destination = {"at start": 1, "at end": -1}.get(position.relation)
    places = _places(scene, target)
    if position.relation in ("before", "after", "place"):
        anchor = position.nouns[0]
        alike = anchor.sort in ("one", target.sort) and (anchor.sort != "kind" or anchor.name == target.name)
        if not alike or len(beside := _places(scene, anchor)) != 1:
            return []
        destination = _destination(places, beside[0], position.relation)
    elif position.nouns[0].sort not in ("line", "file"):
        return []
    elif not position.nouns[0].plain:
        target = target.inside(position.nouns[0])
    if destination is None or position.negated or (joiner and mark is None):
        return []
    if target.names_lines:
        return [
            (cost, Effect("steps", steps=(Move(lines.lines, destination),)))
            for cost, lines in scene.locator.spans(target)
            if lines.lines
        ]
    scene.locator.names_column |= target.sort == "field" and bool(target.name)
    which = (
        Column(target.name)
        if target.sort == "field" and target.name
        else At(places)
        if places
        else target.place
    )
    listed = target.sort == "field" or target.name == "word"
    if which and listed and not target.tests and mark is None:
        return on_members(scene, _all_of(target), Move(which, destination))
    return list(_move_span(scene, target, destination, mark)) if abs(destination) == 1 else []


def _destination(places: tuple[int, ...], anchor: int, relation: str) -> int:
    """The place at which a member ends up, once it has left its own."""
    if relation == "place":
        return anchor
    if anchor < 0:
        return anchor - (relation == "before")
    return anchor + (relation == "after") - sum(0 < place < anchor for place in places)


def _move_span(scene: Scene, target: Noun, destination: int, mark: str | None) -> Found:
    for cost, selection in scene.locator.spans(target, first=-0.5):
        if len(selection.levels) != 1 or (level := selection.levels[0]).which or not level.single:
            continue
        span = f"({level.source}){level.after}"
        lead = (level.before or ".*?").removeprefix("^")
        source = rf"^(\s*){span}\s*()(.*)$" if span.startswith("(^") else rf"^(\s*)({lead}){span}(.*)$"
        remainder = Rewrite(Pattern(rf"^({lead})(?: {span}|{span} ?)"), (Capture(1),))
        rest = Capture(0, chain(remainder, TRIM))
        if target.sort == "kind" and KINDS[target.name].single_character and mark is None:
            rest, mark = Capture(0, Rewrite(Pattern(f"^({lead}){span}"), (Capture(1),))), ""
        moved = Capture(2 if span.startswith("(^") else 3)
        for extra, gap in [(0.0, mark)] if mark is not None else [(0.0, " "), (1.0, ""), (1.2, ", ")]:
            pieces = (Capture(1), moved, gap, rest) if destination == 1 else (Capture(1), rest, gap, moved)
            label = f"move {level.label} to the {'start' if destination == 1 else 'end'}"
            yield cost + extra, editing(selection, Rewrite(Pattern(source), pieces, label=label), target)


def reorder(scene: Scene, target: Noun, order: Condition) -> Readings[Effect]:
    if not isinstance(order, At) or len(order.places) < 2:
        return []
    return on_members(scene, target, Select(order.places))


def transpose(scene: Scene, target: Noun) -> Readings[Effect]:
    if not (target.plain and (target.names_lines or target.delimiter)):
        return []
    delimiter = delimiters_of(target, scene.locator.table, scene.locator.remarks)[0][1]
    return [(0.0, Effect("steps", steps=(Transpose(delimiter),)))]


def split(
    scene: Scene, target: Noun, mark: Noun | None = None, own_line: bool = False, pieces: str = ""
) -> Readings[Effect]:
    """Makes a list of pieces for the next phrases to work on, or else puts each on a line of its own."""
    text = text_of(mark._replace(every=False)) if mark else None
    if mark and not text:
        return []
    text = text or (" " if pieces == "word" else None)
    table = scene.locator.table
    if "split" not in scene.concepts and (not own_line or (target.names_lines and not text)):
        return []
    if target.sort == "field" and (target.name or target.place):
        return []  # Splitting one column would cut its rows.
    if target.sort == "field" or (target.names_lines and not text):
        text = text or target.delimiter or scene.locator.remarks.delimiter or table.delimiters[0][1]
        target = target.container or LINE if target.sort == "field" else target
    if not target.names_lines:
        spans = scene.locator.anchors(target)[:3] if own_line and not text else []
        return [(cost, Effect("steps", steps=(Spread(level.units),))) for cost, level in spans if level.units]
    assert text
    delimiters = dict.fromkeys((table.padded(text), text))
    if not own_line and scene.later & {"join", "print", "extract", "keep", "take", "swap", "move", "field"}:
        members = Noun("field", every=True, plural=True, delimiter=text)
        return [(0.0, Effect("nothing", focus=members))] if target.plain else []
    readings = []
    for rank, delimiter in enumerate(delimiters):
        pattern = Pattern(r"(?<=\S)\s+(?=\S)") if delimiter == " " else Pattern(escape(delimiter))
        edit = Rewrite(pattern, ("\n",), label=f"start a new line at each {quote(delimiter)}")
        readings += [(cost + rank, editing(lines, edit, LINE)) for cost, lines in scene.locator.spans(target)]
    return readings


def join(scene: Scene, target: Noun, joiner: Noun) -> Readings[Effect]:
    """Joins the members of a list inside each line. The language declares the joining of lines."""
    mark = text_of(joiner)
    if mark is None or target.names_lines:
        return []
    readings = []
    for cost, selection in scene.locator.spans(target._replace(every=True, plural=False)):
        *outer, level = selection.levels or (Level("", ""),)
        if level.units and level.picks and level.which and (level.is_field or target.name == "word"):
            container = selection._replace(levels=tuple(outer))
            edit = edited(container, Within(level.units, (Only(level.picks, (Join(mark),)),)))
            if level.dialect and not outer:
                edit = merging(level.dialect, level.picks, joining(mark))
            readings.append((cost, editing(container._replace(headed=False), edit, LINE)))
        elif (
            level.units
            and not level.which
            and not level.single
            and (level.is_field or target.delimiter or target.name in ("word", "character", ""))
        ):
            container = selection._replace(levels=tuple(outer))
            edit = edited(container, Within(level.units, (), mark))
            readings.append((cost, editing(container, edit, LINE)))
    return readings
