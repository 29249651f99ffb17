"""The actions that wrap, indent, repeat, copy and comment."""

import re
from collections.abc import Iterator

from likewise.instruction.actions.constants import text_of
from likewise.instruction.actions.effects import Effect, Scene, both, editing
from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import LINE, Noun, Readings, Test
from likewise.instruction.spans.selections import ITSELF, Level, Selection, collected, edited, rewritten
from likewise.language.conditions import BLANK, Matches, negate
from likewise.language.english import quote
from likewise.language.node import Edit
from likewise.language.patterns import Pattern, escape, repeated
from likewise.language.places import Range
from likewise.language.rewrite import Capture, Rewrite

Found = Iterator[tuple[float, Effect]]


_COMMENT_LEADERS = ("//", "--", "#")


def wrap(scene: Scene, target: Noun, marks: Noun | None = None) -> Readings[Effect]:
    if marks is None:
        return []
    if text_of(marks) == " " and target.sort == "literal" and target.plain and not target.name.isalnum():
        padded = Pattern(f" *{escape(target.name)} *")
        label = f"put one space on either side of {quote(target.name)}"
        return [(0.0, Effect("edit", edit=Rewrite(padded, (f" {target.name} ",), label=label)))]
    valued = target.sort == "field" or target[:2] == ("kind", "setting")
    if valued and marks.plain and marks.pairs[:1] in (('""',), ("''",)):
        return _quoted_values(scene, target, marks)
    if marks.sort == "pair":
        tail = text_of(marks._replace(sort="literal", name=""))
        pairs = enumerate(marks.pairs if tail is not None else ())
        choices = [(rank * 0.8, (pair[0], f"{pair[1]}{tail}")) for rank, pair in pairs]
    elif marks.sort == "group" and len(marks.members) == 2 and text_of(marks) is not None:
        choices = [(0.0, (str(text_of(marks.members[0])), str(text_of(marks.members[1]))))]
    elif text := text_of(marks):
        choices = [(0.0, _two_sides(text, marks))]
    else:
        return []
    return [
        (cost + extra + more, effect)
        for cost, selection in scene.locator.spans(target)
        for extra, (before, after) in choices
        for more, effect in surrounded(selection, before, after, target)
    ]


def _quoted_values(scene: Scene, target: Noun, marks: Noun) -> Readings[Effect]:
    """A value that has its quotes already gets no more."""
    readings = []
    for rank, (mark, _) in enumerate(map(list, marks.pairs)):
        bare = Pattern(f"^(?!{mark}.*{mark}$).*$")
        edit = Rewrite(bare, (mark, ITSELF, mark), label=f"put {quote(mark)} around it if it has none")
        readings += [
            (cost + 0.8 * rank, editing(selection, edited(selection, edit), target))
            for cost, selection in scene.locator.spans(target)
        ]
    return readings


def _two_sides(text: str, marks: Noun) -> tuple[str, str]:
    """An opening mark and the one that closes it."""
    half = len(text) // 2
    mirrored = text[::-1].translate(str.maketrans("([{<“‘«)]}>”’»", ")]}>”’»([{<“‘«"))
    if text.startswith("<") and text.endswith(">") and text[1:2].isalpha():
        opening, found, closing = text.partition("</")
        return (opening, found + closing) if found else (text, f"</{text[1:-1].split()[0]}>")
    if call := re.fullmatch(r"(.*\w\([\"']?)(?:\.\.\.|…)?([\"']?\).*)", text):
        return call[1], call[2]
    if mirrored == text and text[:half] != text[half:] and len(text) % 2 == 0:
        return text[:half], text[half:]
    if text.endswith("(") and len(text) > 1 and text[-2].isalnum():
        return text, ")"
    return text, mirrored if not any(map(str.isalnum, text)) else text


def indent(scene: Scene, target: Noun, text: Noun | None = None) -> Readings[Effect]:
    unit = _indent_unit(scene, text)
    if not unit or not target.names_lines:
        return []
    return [
        (
            cost + extra,
            editing(lines, Rewrite(Pattern(source), (unit,), label=f"indent it by {quote(unit)}"), LINE),
        )
        for cost, lines in scene.locator.spans(target)
        for extra, source in ((0.0, "^(?=.)"), (0.6, "^"))
    ]


def dedent(scene: Scene, target: Noun, text: Noun | None = None) -> Readings[Effect]:
    unit = _indent_unit(scene, text)
    if not unit or not target.names_lines or unit.strip():
        return []
    source = "^" + repeated(unit[0], 2).removesuffix("{2}") + f"{{1,{len(unit)}}}"
    edit = Rewrite(Pattern(source), (), label=f"take {quote(unit)} off the indentation")
    return [(cost, editing(lines, edit, LINE)) for cost, lines in scene.locator.spans(target)]


def _indent_unit(scene: Scene, text: Noun | None) -> str | None:
    if text is None:
        indents = (line[: -len(line.lstrip())] for line in scene.locator.table.lines)
        return min(filter(None, indents), key=len, default="    ")
    return " " * min(int(text.name), 100) if text.name.isdecimal() and text.whole_word else text_of(text)


def repeat(scene: Scene, target: Noun, joiner: Noun | None = None, times: int = 2) -> Readings[Effect]:
    numeric = target.sort == "kind" and KINDS[target.name].tokens[:1] in (
        ("number",),
        ("digits",),
        ("money",),
    )
    if "double" in scene.concepts and (numeric or target.sort in ("field", "text") or target.names_lines):
        return []
    if "repeated" in scene.concepts and target.plural and not target.definite and target.plain:
        return []
    readings = []
    for cost, selection in scene.locator.spans(target):
        usual = selection.levels[-1].joiner if selection.levels else "\n"
        mark = (
            text_of(joiner) if joiner else "" if target.sort == "literal" and not target.whole_word else usual
        )
        if mark is not None:
            pieces = tuple(piece for piece in (ITSELF, *(mark, ITSELF) * (times - 1)) if piece)
            readings.append((cost, editing(selection, rewritten(selection, pieces, "repeat {}"), target)))
    return readings


def copy(
    scene: Scene, target: Noun, position: Test | None = None, joiner: Noun | None = None
) -> Readings[Effect]:
    side = {"at start": "start", "at end": "end"}.get(position.relation) if position else None
    if position is None and scene.concepts & {"append", "prepend"}:
        side = "end" if "append" in scene.concepts else "start"
    if (
        side is None
        or target.sort not in ("kind", "field")
        or not (target.definite or target.place)
        or (position and position.nouns[0] != LINE and not position.nouns[0].plain)
    ):
        return []
    readings = []
    for cost, selection in scene.locator.spans(target, first=-0.5):
        level = selection.levels[-1]
        mark = text_of(joiner) if joiner else level.joiner if level.is_field else " "
        part = Capture(0, collected(selection))
        pieces = (ITSELF, mark or "", part) if side == "end" else (part, mark or "", ITSELF)
        edit = Rewrite(Pattern("^.*$"), pieces, label=f"copy {selection.label} to the {side}")
        readings.append((cost, Effect("edit", selection.lines, edit)))
    return readings


def comment_out(scene: Scene, target: Noun, text: Noun | None = None) -> Readings[Effect]:
    leader = text_of(text) if text else _leader(scene)
    if not leader or not target.names_lines:
        return []
    spaced, indented = f"{leader.rstrip()} ", r"^\s*(?=\S)"
    forms = ((0.0, indented, spaced), (0.4, "^", spaced), (0.6, indented, leader), (0.7, "^", leader))
    return [
        (cost + extra, editing(lines, Rewrite(Pattern(source), (ITSELF, mark), label="comment it out"), LINE))
        for cost, lines in scene.locator.spans(target)
        for extra, source, mark in forms
    ]


def uncomment(scene: Scene, target: Noun) -> Readings[Effect]:
    edit = Rewrite(Pattern(rf"^(\s*){_leader(scene)} ?"), (Capture(1),), label="uncomment it")
    return [
        (cost, editing(lines, edit, LINE)) for cost, lines in scene.locator.spans(target) if not lines.levels
    ]


def _leader(scene: Scene) -> str:
    lines = [line.strip() for line in scene.locator.table.lines]
    used = (leader for leader in _COMMENT_LEADERS if any(line.startswith(leader) for line in lines))
    return next(used, "//" if any(line.endswith((";", "{")) for line in lines) else "#")


def surrounded(selection: Selection, before: str, after: str, focus: Noun) -> Found:
    pieces = tuple(piece for piece in (before, ITSELF, after) if piece)
    sides = [f"{quote(text)} {side}" for text, side in ((before, "before"), (after, "after")) if text]
    label = f"put {' and '.join(sides)} {{}}"
    if selection.levels:
        yield 0, editing(selection, rewritten(selection, pieces, label), focus)
        *outer, level = selection.levels
        if isinstance(level.which, Range) and level.which.step > 1 and not before:
            inner = selection._replace(levels=(*outer, level._replace(after=level.after + "(?!$)")))
            yield -0.1 if level.source == "." else 0.6, editing(inner, rewritten(inner, pieces, label), focus)
        return
    edit: Edit
    if before and after:
        edit = rewritten(selection, pieces, label)
    else:
        end = "start" if before else "end"
        edit = Rewrite(
            Pattern("^" if before else "$"),
            (before or after,),
            label=f"put {quote(before or after)} at the {end}",
        )
    yield 0, editing(selection, edit, focus)
    if bool(before) != bool(after) and (mark := (before or after).strip()):
        source, verb = (f"^{escape(mark)}", "starts") if before else (f"{escape(mark)}$", "ends")
        lacking = negate(Matches(Pattern(source), f"{verb} with {quote(mark)}"))
        yield 0.6, editing(selection._replace(lines=both(selection.lines, lacking)), edit, focus)
    yield 0.8, editing(selection._replace(lines=both(selection.lines, negate(BLANK))), edit, focus)
    content = Selection((Level(r"\S(?:.*\S)?", "the line's text"),), selection.lines)
    yield 0.9, editing(content, rewritten(content, pieces, label), focus)
