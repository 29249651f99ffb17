"""The actions that add text: insert, prepend, append, wrap, indent and repeat."""

from collections.abc import Iterator

from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.decorating import surrounded, wrap
from likewise.instruction.actions.effects import Effect, Scene, both, editing
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test, combinations
from likewise.instruction.spans.shapes import delimiters_of
from likewise.language.cells import Derive
from likewise.language.conditions import Not
from likewise.language.english import quote
from likewise.language.node import Condition
from likewise.language.patterns import Pattern, enclosed
from likewise.language.places import At
from likewise.language.reshaping import Insert
from likewise.language.rewrite import Capture, Rewrite

Found = Iterator[tuple[float, Effect]]
_SIDES = {"before": "start", "at start": "start", "after": "end", "at end": "end", "surrounding": "both"}
_OPENERS = "$#@>-*•£€¥/\t "


def insert(
    scene: Scene, text: Noun, target: Noun, position: Test | None = None, own_line: bool = False
) -> Readings[Effect]:
    """Without a position, the verb, the condition and the text itself suggest an end of the target."""
    if text.sort == "pair" and text.plain and position is None:
        return wrap(scene, target, text)
    if text.sort == "field":
        return _new_field(scene, text, target, position)
    if position is None and [test.relation for test in text.tests] in (["at start"], ["at end"]):
        text, position = text._replace(tests=()), text.tests[0]
    line = _line_text(text)
    constant = text_of(text) if line is None else line
    if constant is None or (position and position.negated):
        return []
    if (
        text.whole_word
        and constant.replace(".", "").isdecimal()
        and not scene.concepts & {"prepend", "append"}
        and target != LINE
        and not (position and target.names_lines)
    ):
        return []
    own_line = own_line or line is not None
    if position is None:
        sides = (
            [(0.0, "end"), (0.8, "start")]
            if own_line and "prepend" not in scene.concepts
            else _likely_sides(scene, constant)
        )
    elif position.relation == "between":
        return list(_between(scene, constant, position, own_line))
    elif position.relation in _SIDES:
        sides, own_line = [(0.0, _SIDES[position.relation])], own_line or position.quality == "own line"
        anchor = position.nouns[0]
        if target.names_lines and target.plain:
            target = anchor
        elif anchor.names_lines and anchor.plain and anchor.sort != "file":
            pass
        elif target.names_lines and not anchor.names_lines:
            target = anchor.inside(target)
        else:
            return []
    else:
        return []
    spoken_word = (
        text.whole_word
        and constant[:1].isalpha()
        and (target.whole_word or target.sort == "literal" or target.name == "word")
    )
    beside_word = target.sort == "literal" and target.whole_word and target.name.isalpha()
    spoken_word = spoken_word or (beside_word and constant.isalpha() and len(constant) > 3)
    spoken_word = spoken_word or bool(position and position.quality == "as" and target.name == "word")
    return [
        (cost + extra, effect)
        for cost, side in sides
        for extra, effect in _at_side(scene, constant, target, side, own_line, position, spoken_word)
    ]


def _new_field(scene: Scene, field: Noun, target: Noun, position: Test | None) -> Readings[Effect]:
    """ "A second column containing X"."""
    test = field.tests[0]
    text = text_of(test.nouns[0]) if test.relation in ("contains", "is") and not test.negated else None
    if text is None or not target.names_lines or (field.place and position):
        return []
    delimiter = delimiters_of(field, scene.locator.table, scene.locator.remarks)[0][1]
    if field.place:
        position = Test("after" if field.place == At((-1,)) else "before", (field._replace(tests=()),))
    position = position or Test("at start" if "prepend" in scene.concepts else "at end", (LINE,))
    dialect, side = scene.locator.table.dialect(delimiter), _SIDES.get(position.relation)
    if dialect and side in ("start", "end") and scene.locator.table.layout:
        anchors = scene.locator.spans(position.nouns[0])[:1]
        for cost, anchor in anchors if target.plain else ():
            level = anchor.levels[0] if len(anchor.levels) == 1 else None
            at = (
                level.picks
                if level and level.dialect
                else None
                if anchor.levels
                else At((1 if side == "start" else -1,))
            )
            if at and anchor.lines is None:
                return [
                    (
                        cost,
                        Effect(
                            "edit", edit=Derive(dialect, text, "before" if side == "start" else "after", at)
                        ),
                    )
                ]
    leads = _SIDES.get(position.relation) == "start"
    return insert(scene, Noun("literal", text + delimiter if leads else delimiter + text), target, position)


def _likely_sides(scene: Scene, text: str) -> Readings[str]:
    if scene.concepts & {"prepend", "preceded"}:
        return [(0.0, "start")]
    if scene.edge:
        return [(0.0, scene.edge), (1.0, "end" if scene.edge == "start" else "start")]
    if scene.concepts & {"append", "followed"}:
        return [(0.0, "end"), (2.0, "start")]
    opens = text[-1:] in _OPENERS and (len(text) < 3 or text.endswith((" ", "/")))
    return [(0.6 * (not opens), "start"), (0.6 * opens, "end")]


def _line_text(noun: Noun) -> str | None:
    """The text of "a blank line" or of 'the line "x"'."""
    if noun.sort != "line" or noun.place or noun.name or len(noun.tests) != 1:
        return None
    test = noun.tests[0]
    if test.quality == "blank":
        return "\n" * (min((noun.run or (1,))[0], 100) - 1)
    return text_of(test.nouns[0]) if test.relation in ("is", "contains") else None


def _at_side(
    scene: Scene,
    text: str,
    target: Noun,
    side: str,
    own_line: bool,
    position: Test | None,
    spaced: bool = False,
) -> Found:
    beside = position is not None and position.relation in ("before", "after")
    if target.sort == "file" and position and side != "both":
        yield 0.2 * (not own_line), _new_line(text, At((1 if side == "start" else -1,)), side)
    if own_line and side != "both":
        if position and not beside and target == LINE:
            yield 0, _new_line(text, At((1 if side == "start" else -1,)), side)
        elif target.sort != "file":
            holder = target if target.names_lines else LINE.tested(Test("contains", (target,)))
            yield from (
                (cost, _new_line(text, lines.lines, side)) for cost, lines in scene.locator.spans(holder)
            )
        return
    if target.run and target.run[0] == target.run[1] and target.sort == "kind" and not target.place:
        counted = target._replace(run=None, place=At((target.run[0] * (1 if side == "end" else -1),)))
        yield from (
            (cost - 0.1, effect) for cost, effect in _at_side(scene, text, counted, side, False, None)
        )
    runs = target.plural and target.sort == "kind" and KINDS[target.name].single_character
    for cost, selection in scene.locator.spans(target):
        if runs and selection.levels[-1].kind == "run":
            cost -= 0.6
        if not selection.levels and beside and text != "\n":
            yield (
                cost + (-0.1 if isinstance(target.place, At) else 0.7),
                _new_line(text, selection.lines, side),
            )
        for extra, padded in _paddings(text, side, spaced):
            before, after = padded * (side != "end"), padded * (side != "start")
            for more, effect in surrounded(selection, before, after, target):
                yield cost + extra + more + 0.5 * (target.sort == "file"), effect


def _paddings(text: str, side: str, spaced: bool) -> Readings[str]:
    inner = text[-1:] if side == "start" else text[:1]
    if side == "both" or not inner.strip():
        return [(0.0, text)]
    return [(0.5 * spaced, text), (1.2 * (not spaced), f"{text} " if side == "start" else f" {text}")]


def _new_line(text: str, lines: Condition | None, side: str) -> Effect:
    return Effect("steps", steps=(Insert("" if text == "\n" else text, lines, side == "end"),))


def _between(scene: Scene, text: str, position: Test, own_line: bool) -> Found:
    left, right = position.nouns
    if left.names_lines and right.names_lines:
        for cost, lines in scene.locator.spans(left):
            yield (
                cost,
                _new_line(
                    text,
                    lines.lines
                    if left.place and isinstance(left.place, At) and len(left.place.places) == 1
                    else both(lines.lines, Not(At((-1,)))),
                    "end",
                ),
            )
        return
    if left.sort == "one":
        left = right._replace(place=left.place)
    if isinstance(left.place, At) and left.sort == right.sort and left.name == right.name:
        first = left._replace(place=At((min(left.place.places),)))
        yield from _at_side(scene, text, first, "end", False, None)
        return
    scope = right.container if right.container and right.container.names_lines else LINE
    sides = (scene.locator.anchors(noun._replace(container=None))[:3] for noun in (left, right))
    for cost, (one, other) in combinations(sides, 4):
        if not (one.bare and other.bare) or own_line:
            continue
        first_span, second_span = enclosed(one.whole_source), enclosed(other.whole_source)
        label = f"put {quote(text)} between {one.label} and {other.label}"
        tight = not one.joiner or first_span != second_span
        among_words = left.sort == "literal" and all(word[1:].isalpha() for word in (text, left.name))
        forms = (
            (
                0.0 if tight else 0.1,
                rf"((?>{first_span}))\s{'*' if tight else '+'}(?={second_span})",
                (Capture(1), text),
            ),
            (0.4, rf"((?>{first_span}))(?=\s*{second_span})", (Capture(1), text)),
            (-0.1 if not one.joiner else 0.8, f"((?>{first_span}))(?={second_span})", (Capture(1), text)),
            (
                -0.2 if among_words else 0.9,
                rf"((?>{first_span})\s+)(?={second_span})",
                (Capture(1), text, " "),
            ),
        )
        for extra, lines in scene.locator.spans(scope)[:2]:
            for more, source, pieces in forms:
                yield cost + extra + more, editing(lines, Rewrite(Pattern(source), pieces, label=label), LINE)
