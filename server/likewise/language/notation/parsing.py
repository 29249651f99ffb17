"""Reads the notation. docs/notation.md is its reference."""

import re
from collections.abc import Iterable
from dataclasses import MISSING, replace
from decimal import Decimal
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from likewise.language import engine
from likewise.language.cells import Value, in_column
from likewise.language.conditions import Matches, Not, all_of, any_of
from likewise.language.edits import Chain
from likewise.language.node import Condition, Edit, Node, Step
from likewise.language.notation.checks import Fault, pattern_faults, replacement_faults
from likewise.language.notation.scanner import Scanner
from likewise.language.notation.vocabulary import (
    ARROW,
    CLAUSE,
    NAMED_TESTS,
    NEXT_STEP,
    OPTIONS,
    classes,
    named_edits,
    named_patterns,
    parameters,
    step_names,
)
from likewise.language.pattern_tree import parse
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.kinds import KINDS
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import Copy, Element, Elements, Hole, Part, Template, usual_scope

_NAME = r"[A-Za-z_]\w*|\d+"
_ESCAPES = {"$$": "$", r"$\n": "\n", r"$\t": "\t", "$=>": "=>"}
_ESCAPE = "|".join(map(re.escape, _ESCAPES))
_OPTION = rf" +@({'|'.join(OPTIONS)})(?![\w(])"
_KEYWORD = r"@([a-z]+)(?=[( ]|$)"
_Kind = TypeVar("_Kind", bound=Node)


def parsed(text: str) -> Program:
    """Raises RuleError, which points at the mistake."""
    parser = _Parser(text.strip(" \t\r\n").replace("\r\n", "\n"))
    if parser.takes(r"@nothing(?:\(\))?$"):
        return Program(())
    steps = [parser.step("")]
    while parser.takes(NEXT_STEP):
        steps.append(parser.step(""))
    parser.expect(r"\Z", "the end of the step")
    return Program(tuple(steps))


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._places: dict[int, int] = {}

    def step(self, closer: str) -> Step:
        keyword = self.sees(_KEYWORD)
        name = keyword[1] if keyword and keyword[1] in step_names() else ""
        if self.takes("@drop +"):
            return Keep(Not(self._tests(closer, first=True)))
        if self.takes("@keep(?= )"):
            return Keep(self._tests(closer, first=not self.sees(" +@unless ")))
        if self.takes("@each +"):
            edit = self._pipeline()
        elif name or (keyword and not ARROW.search(self.text, self.at)):
            self.takes("@")
            return self._call(Step)  # type: ignore[type-abstract]
        else:
            edit = self._rule(closer)
        if self.takes(" +@field +"):
            places = self.expect(r"-?[1-9]\d{0,3}(?:,-?[1-9]\d{0,3})*", "a field's number, such as 2 or -1")[
                0
            ]
            delimiter = self.string() if self.takes(' +(?=")') else ","
            edit = in_column(delimiter, At(tuple(map(int, places.split(",")))), Value(edit, delimiter))
        when = self._tests(closer, first=False) if self.sees(" +@(?:if|unless) ") else None
        return Each(edit, when, self._pipeline() if self.takes(" +@else +") else None)

    def _rule(self, closer: str) -> Edit:
        start = self.at
        source = self._regex() if self.takes(r"\$(?=/)") else None
        elements = self._elements(closer, in_pattern=True) if source is None else ()
        self.expect(ARROW, "` => ` and a replacement")
        self.at -= bool(self.text[self.at - 1] == " " and CLAUSE.match(self.text, self.at - 1))
        self.at -= bool(self.text[self.at - 1] == " " and NEXT_STEP.match(self.text, self.at - 1))
        replacement = self._elements(closer, in_pattern=False)
        if source is not None:
            which = self._value(Condition) if self.takes(" +@which +") else None
            return Rewrite(Pattern(source), tuple(self._piece(e, source) for e in replacement), which)
        template = self._template(elements, start)
        self._check(replacement_faults(template, replacement), start)
        return Substitute(template, replacement)

    def _piece(self, element: Element, source: str) -> str | Capture:
        if isinstance(element, str):
            return element
        if (
            isinstance(element, Copy)
            and element.name.isdigit()
            and int(element.name[:9]) <= engine.group_count(source)
        ):
            return Capture(int(element.name), element.edit)
        raise self.mistake(
            "the regex has no such group; they are $1, $2 and so on", self._places[id(element)]
        )

    def _regex(self) -> str:
        start, source = self.at, self.regex()
        try:
            engine.group_count(source)
            parse(source)
        except ValueError as error:
            raise self.mistake(f"the regex is malformed ({error})", start) from error
        return source

    def _template(self, elements: Elements, start: int) -> Template:
        template = Template(elements, scope=usual_scope(elements))
        while option := self.takes(_OPTION):
            template = replace(template, **{OPTIONS[option[1]]: option[1]})  # type: ignore[arg-type]
        self._check(pattern_faults(template), start)
        return template

    def _check(self, faults: Iterable[Fault], start: int) -> None:
        for problem, element in faults:
            raise self.mistake(problem, self._places.get(id(element), start))

    def _tests(self, closer: str, *, first: bool) -> Condition:
        """With `first`, a test stands here without its `@if`."""
        tests = [self._any(closer)] if first else []
        while clause := self.takes(" +@(if|unless) "):
            tests.append(self._any(closer) if clause[1] == "if" else Not(self._any(closer)))
        return all_of(*tests)

    def _any(self, closer: str) -> Condition:
        options = [self._test(closer)]
        while self.takes(" +@or "):
            options.append(self._test(closer))
        return any_of(*options)

    def _test(self, closer: str) -> Condition:
        self.takes(" +")
        start = self.at
        if self.takes(r"\$(?=/)"):
            return Matches(Pattern(self._regex()))
        if named := self.takes(rf"@({'|'.join(NAMED_TESTS)})\(\)"):
            return NAMED_TESTS[named[1]]
        if self.takes(r"@(?=[a-z]+\()"):
            return self._call(Condition)  # type: ignore[type-abstract]
        return Fits(self._template(self._elements(closer, in_pattern=True), start))

    def _elements(self, closer: str, *, in_pattern: bool) -> Elements:
        """Up to the arrow, a clause, the step's end, or an unmatched `closer`."""
        elements: list[Element] = []
        depth = 0
        while not self._ends(closer, depth, in_pattern):
            start, element = self.at, self._element(closer, in_pattern)
            if self.at == start + 1:
                depth += (element == {")": "(", "]": "["}.get(closer)) - (element == closer)
            self._places[id(element)] = start
            if isinstance(element, str) and elements and isinstance(elements[-1], str):
                elements[-1] += element
            elif element != "":
                elements.append(element)
        return tuple(elements)

    def _ends(self, closer: str, depth: int, in_pattern: bool) -> bool:
        here = self.text[self.at : self.at + 1]
        if here == " ":
            return bool(self.sees(CLAUSE) or self.sees(NEXT_STEP) or (in_pattern and self.sees(ARROW)))
        if closer == "]" and self.text.startswith("...", self.at):
            return True
        return here in ("", "\n") or (here == closer and not depth)

    def _element(self, closer: str, in_pattern: bool) -> Element:
        if escape := self.takes(_ESCAPE):
            return _ESCAPES[escape[0]]
        if self.takes(r"\$\["):
            return self._part(in_pattern)
        if self.takes(r"\$\{"):
            element = self.string() if self.sees('"') else self._braced(in_pattern)
            self.expect(r"\}", "}")
            return element
        if hole := self.takes(r"\$([A-Za-z_][A-Za-z\d_]*" + (")" if in_pattern else r"|\d+)")):
            many = closer != "]" and self.takes(r"\.\.\.")
            return Hole(hole[1], "args" if many else "") if in_pattern else Copy(hole[1])
        self.at += 1
        return self.text[self.at - 1]

    def _part(self, in_pattern: bool) -> Part:
        with self:
            elements, separator = self._elements("]", in_pattern=in_pattern), None
            if self.takes(r"\.\.\."):
                start, between = self.at, self._elements("]", in_pattern=in_pattern)
                if not all(isinstance(element, str) for element in between):
                    raise self.mistake("a list's separator is plain text", start)
                separator = "".join(map(str, between))
            self.expect(r"\]", "] to close the part")
        return Part(elements, separator)

    def _braced(self, in_pattern: bool) -> Hole | Copy:
        name = self.expect(_NAME, "a hole's name, or a text in double quotes")[0]
        if not self.takes(": *"):
            return Hole(name) if in_pattern else Copy(name)
        if not in_pattern:
            return Copy(name, self._pipeline())
        if self.sees("/"):
            return Hole(name, regex=self._regex())
        start = self.at
        if kind := self.takes(r"(\w+)(?: (\d{1,4}))?(?=\})"):
            self._known(kind[1], KINDS, "type of hole", start)
            if kind[2] and not KINDS[kind[1]].unit:
                raise self.mistake(f"{kind[1]} takes no width", start)
            return Hole(name, kind[1], int(kind[2] or 0))
        choices = [self._choice()]
        while self.takes(r"\|"):
            choices.append(self._choice())
        return Hole(name, choices=tuple(choices))

    def _choice(self) -> str:
        return (
            self.string() if self.sees('"') else self.expect(r"[^|}\n]+", "a type, or texts parted by |")[0]
        )

    def _known(self, name: str, names: Iterable[str], what: str, start: int) -> None:
        if name not in (known := list(names)):
            close = "".join(f" (did you mean {other}?)" for other in get_close_matches(name, known, 1))
            raise self.mistake(f"{name} is no {what}{close}", start)

    def _pipeline(self) -> Edit:
        edits: list[Edit] = []
        with self:
            self.expect("/", "a conversion, such as /upcase")
            while not edits or self.takes("/"):
                if self.takes(r"\("):
                    edits.append(self._rule(")"))
                    self.expect(r"\)", ") to close the rule")
                elif (name := self.sees(r"\w+\b(?!\()")) and name[0] in named_edits():
                    self.at = name.end()
                    edits.append(named_edits()[name[0]])
                else:
                    edits.append(self._call(Edit))  # type: ignore[type-abstract]
        return edits[0] if len(edits) == 1 else Chain(tuple(edits))

    def _call(self, base: type[_Kind]) -> _Kind:
        start, name = self.at, self.expect(r"\w+", "a name")[0]
        kinds = {known: kind for known, kind in classes().items() if issubclass(kind, base)}
        if name not in kinds:
            others = named_edits() if base is Edit else ("drop",) if base is Step else ()
            what = "conversion" if base is Edit else base.__name__.lower()
            self._known(name, (known for known in [*kinds, *others] if known != name), what, start)
        wanted, given = parameters(kinds[name]), dict[str, Any]()
        with self:
            if self.takes(r"\( *") and not self.takes(r"\)"):
                while not given or self.takes(", *"):
                    key = self._key(name, list(wanted), given)
                    given[key] = self._value(wanted[key][1])
                self.expect(r" *\)", ", or )")
        for key, (field, _) in wanted.items():
            if key not in given and field.default is MISSING:
                raise self.mistake(f"{name} needs its {key}", start)
        return kinds[name](**given)

    def _key(self, owner: str, wanted: list[str], given: Iterable[str]) -> str:
        """Which field the next argument is for."""
        start = self.at
        if named := self.takes(r"(\w+) *= *"):
            self._known(named[1], wanted, f"option of {owner}", start)
            return named[1]
        if (call := self.sees(r"(\w+)\(")) and call[1] in wanted and call[1] in classes():
            return call[1]
        for key in wanted:
            if key not in given:
                return key
        raise self.mistake(f"{owner} takes no more arguments")

    def _value(self, hint: Any) -> Any:
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        if NoneType in options and self.takes(r"null\b"):
            return None
        start = self.at
        for option in options:
            if get_origin(option) is tuple:
                return self._list(get_args(option))
            if (
                isinstance(option, type)
                and issubclass(option, Node)
                and not (str in options and self.sees('"'))
            ):
                return self._node(option)
        word = self.string() if self.sees('"') else None
        text = word if word is not None else self.expect(r"[\w.+-]+", "a value")[0]
        for option in options:
            choices = (
                (True, False) if option is bool else get_args(option) if get_origin(option) is Literal else ()
            )
            for choice in choices:
                if text == (str(choice).lower() if option is bool else str(choice)):
                    return choice
            if option is str:
                return text
            if option in (int, Decimal) and re.fullmatch(
                r"[-+]?\d{1,60}" + r"(?:\.\d{1,60})?" * (option is Decimal), text
            ):
                return option(text)
        raise self.mistake(f"expected {' or '.join(map(_noun, options))}", start)

    def _list(self, hints: tuple[Any, ...]) -> tuple[Any, ...]:
        if hints[-1] is ... and not self.sees(r"\["):
            return (self._value(hints[0]),)
        values: list[Any] = []
        with self:
            self.expect(r"\[ *", "[")
            while not self.sees(r" *\]") and (not values or self.takes(", *")):
                values.append(self._value(hints[0 if hints[-1] is ... else min(len(values), len(hints) - 1)]))
        if hints[-1] is not ... and len(values) != len(hints):
            raise self.mistake(f"expected {len(hints)} values")
        self.expect(r" *\]", ", or ]")
        return tuple(values)

    def _node(self, kind: type[Node]) -> Node:
        if issubclass(kind, Edit):
            return self._pipeline()
        if kind is Condition and self.takes(r"\$(?=/)"):
            return Matches(Pattern(self._regex()))
        if issubclass(kind, Condition | Step):
            with self:
                self.expect(r"\(", "(")
                node = self.step(")") if issubclass(kind, Step) else self._bare_tests()
                self.expect(r"\)", ")")
            return node
        if kind is Pattern and self.takes(r"\$(?=/)"):
            return Pattern(self._regex())
        named = self.sees(r'\w+(?:\("[^"]+"\))?') if kind is Pattern else None
        if named and named[0] in named_patterns():
            self.at = named.end()
            return named_patterns()[named[0]]
        return self._call(kind)

    def _bare_tests(self) -> Condition:
        if not self.takes("@unless "):
            return self._tests(")", first=True)
        tests: list[Condition] = [Not(self._any(")"))]
        while clause := self.takes(" +@(if|unless) "):
            tests.append(self._any(")") if clause[1] == "if" else Not(self._any(")")))
        return all_of(*tests)


def _noun(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return f"one of {', '.join(map(str, get_args(hint)))}"
    return {bool: "true or false", int: "a whole number", NoneType: "null"}.get(hint, "a number")
