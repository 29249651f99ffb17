"""Prints a program in the notation. Parsing the text gives an equal program."""

import json
import re
from collections.abc import Sequence
from dataclasses import MISSING
from decimal import Decimal
from typing import Any

from likewise.language.cells import Value, in_column
from likewise.language.conditions import Combination, Matches, Not
from likewise.language.edits import Chain
from likewise.language.node import Condition, Edit, Node, Step
from likewise.language.notation.vocabulary import (
    CLAUSES,
    NAMED_TESTS,
    OPTIONS,
    name_of,
    named_edits,
    named_patterns,
    parameters,
    step_names,
)
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite, joined
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import Copy, Element, Hole, Part, Template, holes, usual_scope
from likewise.language.units import Within

_BARE_CHOICE = re.compile(r"[\w.+#*<>=!&:;,@%-]+")
_SPECIAL = re.compile(rf"\$|[\n\t]|(?<![^ ])(?:=>|;;(?= |$)|@(?=(?:{'|'.join(CLAUSES)})(?![\w(])))|[^ -~]")
_SHORT_ESCAPES = {"$": "$$", "\n": r"$\n", "\t": r"$\t", "=>": "$=>"}


def printed(program: Program, separator: str = "\n") -> str:
    """A step a line. With ` ;; ` as the separator, the same on one line."""
    return separator.join(_step(step, "") for step in program.steps) or "@nothing()"


def _step(step: Step, closers: str) -> str:
    """`closers` are the brackets that would end the text which this is a part of."""
    match step:
        case Each(edit, when, otherwise):
            edit, field = _in_field(edit)
            text = (_rule(edit, closers) or f"@each {_pipeline(edit)}") + field
            text += _tests(when, closers) if when else ""
            return text + (f" @else {_pipeline(otherwise)}" if otherwise else "")
        case Keep(condition):
            if isinstance(condition, Not) and not isinstance(_members(condition.condition, "and")[0], Not):
                return "@drop" + _tests(condition.condition, closers).removeprefix(" @if")
            return "@keep" + _tests(condition, closers).removeprefix(" @if")
    return "@" + _call(step)


def _in_field(edit: Edit) -> tuple[Edit, str]:
    """An edit of some fields' values is written as the edit, with a clause."""
    match edit:
        case Within(steps=(Each(Value(inner, delimiter), At(places)),)) if places and all(
            0 < abs(p) < 9999 for p in places
        ):
            if edit == in_column(delimiter, At(places), Value(inner, delimiter)):
                return inner, f" @field {','.join(map(str, places))}" + f" {_string(delimiter)}" * (
                    delimiter != ","
                )
    return edit, ""


def _rule(edit: Edit, closers: str) -> str | None:
    listed: list[str] = []
    if isinstance(edit, Substitute):
        pattern, replacement = _elements(edit.pattern.elements, closers, True), edit.replacement
        listed = [hole.name for hole in holes(edit.pattern.elements) if hole.kind == "args"]
        plain = not holes(edit.pattern.elements) and not closers
        clauses = _options(edit.pattern) or " @anywhere" * plain
    elif (
        isinstance(edit, Rewrite)
        and (regex := _regex(edit.pattern.source))
        and edit.pieces == joined(edit.pieces)
    ):
        pattern = regex
        replacement = tuple(Copy(str(p.group), p.edit) if isinstance(p, Capture) else p for p in edit.pieces)
        clauses = f" @which ({_condition(edit.which)})" if edit.which else ""
    else:
        return None
    return f"{pattern} => {_elements(replacement, closers, False, listed)}".removesuffix(" ") + clauses


def _options(template: Template) -> str:
    chosen: list[str] = [template.anchor, template.casing, template.bounds]
    chosen += [template.scope] if template.scope != usual_scope(template.elements) else []
    return "".join(f" @{option}" for option in chosen if option in OPTIONS)


def _tests(condition: Condition, closers: str) -> str:
    text = ""
    for test in _members(condition, "and"):
        text += " @unless " if isinstance(test, Not) else " @if "
        options = _members(test.condition if isinstance(test, Not) else test, "or")
        text += " @or ".join(_test(option, closers) for option in options)
    return text


def _members(condition: Condition, conjunction: str) -> Sequence[Condition]:
    if (
        isinstance(condition, Combination)
        and condition.conjunction == conjunction
        and condition.conditions[1:]
    ):
        return condition.conditions
    return [condition]


def _test(condition: Condition, closers: str) -> str:
    if isinstance(condition, Fits):
        text = _elements(condition.pattern.elements, closers, True)
        text = _quoted("@") + text[1:] if re.match(r"@[a-z]+\(", text) else text
        return text + _options(condition.pattern)
    if name := next((name for name, named in NAMED_TESTS.items() if named == condition), None):
        return f"@{name}()"
    if isinstance(condition, Matches) and (regex := _regex(condition.pattern.source)):
        return regex
    return "@" + _call(condition)


def _condition(condition: Condition) -> str:
    return _tests(condition, ")").removeprefix(" @if").removeprefix(" ")


def _regex(source: str) -> str | None:
    """None for one that can't stand between slashes as it is."""
    escapes = re.findall(r"\\.?", source, re.S)
    if not source.isprintable() or r"\/" in escapes or "\\" in escapes:
        return None
    return "$/" + source.replace("/", r"\/") + "/"


def _elements(
    elements: Sequence[Element],
    closers: str,
    in_pattern: bool,
    listed: Sequence[str] = (),
    trims: bool = True,
) -> str:
    """With `trims`, the parser would drop spaces at the edges."""
    unmatched, text = _unmatched(elements, closers), ""
    for index in reversed(range(len(elements))):
        element = elements[index]
        if isinstance(element, str):
            edges = (trims and index == 0, trims and index == len(elements) - 1)
            text = _literal(element, unmatched.get(index, ()), in_pattern, "]" in closers, edges) + text
        elif isinstance(element, Part):
            inner = _elements(element.elements, closers + "]", in_pattern, listed, False)
            if element.separator is not None:
                inner = re.sub(r"\.+$", lambda dots: _quoted(dots[0]), inner)
                inner = re.sub(r"(?<!\$)((?:\$\$)*)\$(\w+)\.\.\.$", r"\1${\2:args}", inner)
                inner += "..." + _elements([element.separator], closers + "]", in_pattern, (), False)
            text = f"$[{inner}]{text}"
        else:
            text = _hole(element, text, element.name in listed, "]" in closers) + text
    return text


def _hole(hole: Hole | Copy, following: str, listed: bool, in_part: bool) -> str:
    detail = ""
    if isinstance(hole, Copy):
        detail = _pipeline(hole.edit) if hole.edit else ""
    elif hole.choices:
        shown = [c if _BARE_CHOICE.fullmatch(c) and hole.choices[1:] else _string(c) for c in hole.choices]
        detail = "|".join(shown)
    else:
        detail = (_regex(hole.regex) or "")[1:] if hole.regex else f"{hole.kind} {hole.width or ''}".strip()
    if not in_part and (detail == "args" or (listed and not detail)):
        return f"${hole.name}..."
    if detail or re.match(r"\w|\.\.\.", following):
        return f"${{{hole.name}{':' * bool(detail)}{detail}}}"
    return f"${hole.name}"


def _unmatched(elements: Sequence[Element], closers: str) -> dict[int, list[int]]:
    """The offsets, in each literal, of brackets that would confuse the end of the enclosing text."""
    found: dict[int, list[int]] = {}
    for closer in set(closers[-1:]):
        opened: list[tuple[int, int]] = []
        stray: list[tuple[int, int]] = []
        for index, element in enumerate(elements):
            for offset, mark in enumerate(element if isinstance(element, str) else ""):
                if mark == {")": "(", "]": "["}[closer]:
                    opened.append((index, offset))
                elif mark == closer and opened:
                    opened.pop()
                elif mark == closer:
                    stray.append((index, offset))
        for index, offset in (*opened, *stray):
            found.setdefault(index, []).append(offset)
    return found


def _literal(
    text: str, strays: Sequence[int], in_pattern: bool, in_part: bool, edges: tuple[bool, bool]
) -> str:
    spans = {(offset, offset + 1) for offset in strays}
    for found in _SPECIAL.finditer(text):
        harmless = (found[0] == "=>" and not in_pattern) or (found[0] > "~" and found[0].isprintable())
        spans.update([] if harmless else [found.span()])
    sources = [r"^ +" * edges[0], r" +$" * edges[1], r"\.{3,}" * in_part]
    if edges[0] and in_pattern and (word := re.match(r"@([a-z]+)", text)) and word[1] in step_names():
        sources.append("^@")
    if any(sources):
        spans.update(
            found.span() for found in re.finditer("|".join(filter(None, sources)).replace("$", r"\Z"), text)
        )
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + (_SHORT_ESCAPES.get(text[start:end]) or _quoted(text[start:end])) + text[end:]
    return text


def _quoted(text: str) -> str:
    return f"${{{_string(text)}}}"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _pipeline(edit: Edit) -> str:
    if isinstance(edit, Chain) and edit.edits[1:] and not any(isinstance(link, Chain) for link in edit.edits):
        return "".join(map(_pipeline, edit.edits))
    if rule := _rule(edit, ")"):
        return f"/({rule})"
    name = next((name for name, named in named_edits().items() if named == edit), None)
    return "/" + (name or _call(edit).removesuffix("()"))


def _call(node: Node) -> str:
    """Arguments go by place until one is left out or would be a riddle, and then by name."""
    arguments, by_place = list[str](), True
    for name, (field, _) in parameters(type(node)).items():
        value = getattr(node, name)
        required = field.default is MISSING
        by_place &= required or (value != field.default and isinstance(value, str) and not arguments)
        if required or value != field.default:
            text = _value(value)
            named = by_place or (
                isinstance(value, Node) and name_of(type(value)) == name == text.partition("(")[0]
            )
            arguments.append(text if named else f"{name}={text}")
    return f"{name_of(type(node))}({', '.join(arguments)})"


def _value(value: Any) -> str:
    match value:
        case Edit():
            return _pipeline(value)
        case Condition():
            return f"({_condition(value)})"
        case Step():
            return f"({_step(value, ')')})"
        case Pattern():
            name = next((name for name, named in named_patterns().items() if named == value), None)
            return name or _regex(value.source) or _call(value)
        case Node():
            return _call(value)
        case (lone,) if isinstance(lone, int | Node):
            return _value(lone)
        case tuple():
            return f"[{', '.join(map(_value, value))}]"
        case Decimal():
            return f"{value:f}"
    return _string(value) if isinstance(value, str) else json.dumps(value)
