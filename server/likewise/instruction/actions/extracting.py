"""The actions that keep only some spans, or only some lines."""

from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.effects import Effect, Scene, editing
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, combinations
from likewise.instruction.grammar.predicates import about
from likewise.instruction.grammar.table import SPACES
from likewise.instruction.spans.selections import (
    TRIM,
    Selection,
    collected,
    edited,
    extracted,
    present,
)
from likewise.language import engine
from likewise.language.comparing import Extreme
from likewise.language.parts import Collect, Count
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.records import MARKDOWN
from likewise.language.reshaping import Join
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each
from likewise.language.tokens import TOKENS
from likewise.language.units import fields

_OF_RECORDS = ("compare", "whose", "quality")
_TALLY = Rewrite(Pattern("^.*$"), ("1",), label="write a tally mark")


def extract(
    scene: Scene, target: Noun, joiner: Noun | None = None, own_line: bool = False, in_place: bool = False
) -> Readings[Effect]:
    """`in_place` keeps the spans within their container, and the rest of the line with it."""
    locator, target = scene.locator, as_lines(scene, target)
    if target.names_lines:
        return [(cost, Effect("keep", lines.lines)) for cost, lines in locator.spans(target) if not joiner]
    stated = "\n" if own_line else text_of(joiner) if joiner else locator.remarks.joiner or None
    if joiner and stated is None:
        return []
    if isinstance(target.place, At) and list(target.place.places) != sorted(
        target.place.places, key=lambda place: (place < 0, place)
    ):
        members = tuple(target._replace(place=At((place,))) for place in target.place.places)
        target = Noun("group", "and", members=members)
    if target.sort == "group" and any(_stands_apart(member, target) for member in target.members):
        return _several(scene, target, stated)
    if any(member.every for member in target.members):
        target = target._replace(every=True)
    outer = [(0.0, Selection())]
    if in_place and target.container and not target.container.names_lines:
        outer, target = locator.spans(target.container)[:2], target._replace(container=None)
    readings: Readings[Effect] = []
    listed = bool(target.tests) and _is_list_of(scene, target)
    for cost, selection in locator.spans(target, first=-0.2 if scene.concepts.isdisjoint({"print"}) else 0.2):
        if not selection.levels:
            continue
        for extra, mark in _joiners(selection, stated):
            edit = collected(selection, mark)
            for more, container in outer:
                if container.levels:
                    readings.append((cost + extra + more, editing(container, edited(container, edit), LINE)))
                    continue
                stretch = target.plural and target.place is not None
                several = (stretch or not all(level.single for level in selection.levels)) and mark not in (
                    "",
                    "\n",
                )
                focus = Noun("field", every=True, plural=True, delimiter=mark) if several else LINE
                if several and target.sort == "kind" and target.name in ("number", "integer", "decimal"):
                    focus = focus._replace(sort="kind", name=target.name)
                plain, needs = extracted(selection, mark), present(selection)
                effect = Effect(
                    "extract",
                    selection.lines,
                    edit,
                    (),
                    focus,
                    plain,
                    needs,
                    listed or mark == "\n" or ("print" in scene.concepts and selection.lines is not None),
                )
                readings.append((cost + extra, effect))
    return readings


def _stands_apart(member: Noun, group: Noun) -> bool:
    """Whether it has its own place in the result: "the date and the price", but not "dots and digits"."""
    single = member.sort == "kind" and not (member.every or KINDS[member.name].single_character)
    return (
        not member.plain or bool(member.sort == "field" and member.name) or (single and group.name == "and")
    )


def as_lines(scene: Scene, noun: Noun) -> Noun:
    """The lines, where each is one of the things that a noun picks among: "the odd numbers" in a list."""
    container, table = noun.container or LINE, scene.locator.table
    if not (container.names_lines and container.plain) or any(test.positional for test in noun.tests):
        return noun
    if isinstance(noun.place, Extreme) and noun.sort == "kind" and _is_list_of(scene, noun):
        return LINE._replace(place=noun.place, tests=noun.tests)
    if noun.place or noun.run or not noun.tests or any(test.relation == "except" for test in noun.tests):
        return noun
    parts = [part for test in noun.tests for part in (test.parts if test.relation == "and" else (test,))]
    amounts = [part for part in parts if part.relation == "compare"]
    if noun.sort == "kind":
        listed = not KINDS[noun.name].single_character and noun.plural and _is_list_of(scene, noun)
    elif noun.sort == "field":
        undivided = table.delimiters[0][1] == SPACES and not (noun.name or scene.locator.remarks.delimiter)
        single = not any(" " in line.strip() for line in table.lines)
        listed = undivided and (single or parts[0].relation == "whose")
    else:
        listed = noun.sort in ("thing", "one") and all(part.relation in _OF_RECORDS for part in parts)
    if listed and amounts and table.most_per_line(TOKENS["number"].source) > 1:
        if any(part.quality != "money" for part in amounts):
            return noun
        return LINE.tested(*(about(Noun("kind", "money"), test) for test in noun.tests))
    return LINE._replace(plural=True, every=True, tests=noun.tests) if listed else noun


def _is_list_of(scene: Scene, noun: Noun) -> bool:
    """Whether each line is one of what the noun names, so that keeping some is dropping the others."""
    lines = scene.locator.table.lines
    if noun.sort != "kind" or not lines:
        return False
    return all(engine.matching(rf"^\s*-?(?:{KINDS[noun.name].shapes[0].source})\s*$", lines))


def _joiners(selection: Selection, stated: str | None) -> Readings[str]:
    usual = next((level for level in selection.levels if not level.single), selection.levels[-1]).joiner
    usual = usual if selection.levels[-1].single or selection.spells else selection.levels[-1].joiner
    if stated is not None or all(level.single for level in selection.levels):
        return [(0.0, usual if stated is None else stated)]
    others = ((0.9, " "), (1.2, "\n"), (1.4, ""), (1.6, ", "), (1.8, ","))
    return [(0.0, usual), *(other for other in others if other[1] != usual)]


def _several(scene: Scene, group: Noun, joiner: str | None) -> Readings[Effect]:
    """ "The first word and the last number"."""
    readings: Readings[Effect] = []
    for cost, selections in combinations((scene.locator.spans(member, -0.2) for member in group.members), 6):
        if all(selection.levels for selection in selections):
            frame: list[str] = []
            are_fields = all(selection.levels[-1].is_field for selection in selections)
            mark = joiner if joiner is not None else selections[0].levels[-1].joiner if are_fields else " "
            parts = [Capture(0, collected(selection)) for selection in selections]
            if joiner is None and all(
                one.levels[-1].dialect == MARKDOWN and one.levels[-1].picks for one in selections
            ):
                columns = (one.levels[-1] for one in selections)
                parts = [
                    Capture(0, Collect(fields(MARKDOWN), which=level.picks, joiner="|")) for level in columns
                ]
                mark, frame = "|", ["|"]
            label = f"keep only {' and '.join(selection.label for selection in selections)}"
            pieces = [*frame, *[piece for part in parts for piece in (mark, part)][1:], *frame]
            edit = Rewrite(Pattern("^.*$"), tuple(pieces), label=label)
            effect = Effect("extract", selections[0].lines, edit, needs=present(selections[0]))
            readings.append(
                (cost, effect._replace(misses_go="print" in scene.concepts and effect.lines is not None))
            )
    return readings


def count(scene: Scene, target: Noun) -> Readings[Effect]:
    readings: Readings[Effect] = []
    for cost, selection in scene.locator.spans(target._replace(every=True, plural=False)):
        if selection.levels:
            counting = Count(collected(selection, "", _TALLY), selection.label)
            readings.append((cost, Effect("edit", selection.lines, counting)))
    return readings


def count_lines(scene: Scene, target: Noun) -> Readings[Effect]:
    steps = (Each(_TALLY), Join(""), Each(Count(TRIM, "the lines")))
    return [(0.0, Effect("steps", steps=steps))] if target == LINE else []


def reduce(scene: Scene, target: Noun, kept: Noun) -> Readings[Effect]:
    return extract(
        scene,
        kept if kept.container and kept.container != LINE else kept._replace(container=target),
        in_place=True,
    )


def spare(scene: Scene, target: Noun, alone: bool = False) -> Readings[Effect]:
    """ "Leave the comments alone"."""
    if not target.names_lines or not (alone or "stays" in scene.concepts):
        return []
    return [
        (cost, Effect("spare", lines.lines)) for cost, lines in scene.locator.spans(target) if lines.lines
    ]
