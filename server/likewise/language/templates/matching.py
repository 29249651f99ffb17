"""A template as a regex. docs/notation.md says in words what is decided here."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache

from likewise.language.conversions.lettercase import identifier_words
from likewise.language.engine import ACROSS_LINES
from likewise.language.patterns import csv_field, enclosed, escape, none_of, repeated, uncaptured
from likewise.language.templates.kinds import KINDS
from likewise.language.templates.layout import TOP, Token, tokens_of
from likewise.language.templates.structure import Reach, structure_of
from likewise.language.templates.tree import UNNAMED, Hole, Part, Template, holes, names

_OPERATORS = frozenset(["==", "!=", "<=", ">=", "===", "!==", "+", "*", "%", "&&", "||", "<", ">", "?"])
_SNUG = _OPERATORS | frozenset([",", ";", "=", "=>", "+=", "-=", "*=", "/=", "(", ")", "[", "]", "{", "}"])
"""Marks beside which a written space may be missing."""
_NEIGHBOURS = {"=": (r"-+*/%&|^<>!=:", "=>~"), "==": ("=!", "="), "!=": ("", "="), "<=": ("<", ">")}
_NEIGHBOURS |= {mark: (mark, mark + "=") for mark in "+*&|:!"} | {"-": ("-", "-=>"), "#": ("#", "#")}
_COMPARING = {"<": ("<", "<=-"), ">": ("-=>", ">=")}
"""What, before or after a mark, would make it part of a longer operator."""
_BALANCED = ("", "term", "arg", "args")
_OPEN_ENDED = ("text", "any", "most", "field")
_PART_START = r"(?:(?<!\p{L})|(?<=\p{Ll})(?=\p{Lu}))"
_PART_END = r"(?=[sS]?(?!\p{L})|(?<=\p{Ll})s?\p{Lu})"
_ANGLES = r"<(?:[^<>\n]|<(?:[^<>\n]|<[^<>\n]*+>)*+>)*+>"


@dataclass
class Matcher:
    """`groups` numbers the holes by name, and the kept gaps by their token's index.

    `lists` gives, for each name inside a list, the matcher of one item; the name's own group is the whole
    list. Another match may lie in a hole of `nesting`. The hole `ahead`, if any, is left unconsumed.
    """

    source: str = ""
    groups: dict[str | int, int] = field(default_factory=dict)
    lists: dict[str, "Matcher"] = field(default_factory=dict)
    nesting: set[str] = field(default_factory=set)
    ahead: str = ""


def matcher_of(
    template: Template,
    reach: Reach,
    gaps: Collection[int] = (),
    bare: Collection[str] = (),
    last_copied: str = "",
) -> Matcher:
    """`gaps` are to be captured. `bare` holes are copied to outside brackets, so they break no line there."""
    return _Writer(template, reach, gaps, bare).whole(last_copied)


@lru_cache(maxsize=1024)
def crosses_lines(template: Template) -> bool:
    """Whether a match, or a string or comment that decides on one, may span lines."""
    tokens = tokens_of(template.elements)
    if any(
        "\n" in token.gap or (token.is_hole and token.level != TOP and _kind(token) in _BALANCED)
        for token in tokens
    ):
        return True
    return template.scope != "anywhere" and structure_of(template.syntax, "line", True).syntax.spans_lines


def _kind(token: Token) -> str | None:
    """A list is like a hole with no type. Choices and regexes are types of their own."""
    if isinstance(token.value, Hole):
        return token.value.kind or ("other" if token.value.typed else "")
    return "" if token.is_hole else None


class _Writer:
    def __init__(
        self, template: Template, reach: Reach, gaps: Collection[int], bare: Collection[str], stops: str = ""
    ) -> None:
        self.template, self.gaps, self.bare, self.stops = template, gaps, bare, stops
        self.tokens = tokens = tokens_of(template.elements)
        self.last = len(tokens) - 2
        self.structure = structure_of(template.syntax, reach, template.scope != "anywhere")
        self.space = " " if any(token.text == "\t" for token in tokens) else r"[ \t]"
        self.matcher, self.count, self.quote = Matcher(), 0, ""
        self.from_start, self.to_end = (
            template.anchor in ("start", "line"),
            template.anchor in ("end", "line"),
        )

    def whole(self, last_copied: str) -> Matcher:
        first, last = self.tokens[0], self.tokens[self.last]
        if not self.from_start and self._starts_line():
            self.from_start = True
            self.to_end |= _kind(first) != "field" or _kind(last) in _OPEN_ENDED[:3]
        self.to_end |= _kind(last) in _OPEN_ENDED[:3]
        runs_on = _kind(last) not in (None, *_BALANCED) and not self.to_end and self.last > 0
        if runs_on and last.key == f"${last_copied}" and not self.from_start and not self.tokens[-1].outer:
            self.matcher.ahead = last_copied
        source = self._opening() + self._body()
        if self.structure.across and not any(type(e) is str and e.strip() for e in self.template.elements):
            source = rf"(?=[\s\S]){source}"
        if self.template.casing == "nocase":
            source = f"(?i:{source})"
        structure = self.structure
        skipped = [structure.comment] if self.template.scope != "anywhere" and structure.comment else []
        if self.template.scope == "code" and not structure.syntax.quotes_content:
            skipped.append(structure.string)
        if not self.from_start or (structure.across and structure.syntax.spans_lines):
            source += "".join(f"|{region}(*SKIP)(*F)" for region in skipped)
        self.matcher.source = ACROSS_LINES * structure.across + structure.with_definitions(source)
        return self.matcher

    def _starts_line(self) -> bool:
        """Whether a hole that opens the pattern takes all from the line's start, and not just an operand."""
        first, second = self.tokens[0], self.tokens[min(1, self.last)]
        if _kind(first) != "" or isinstance(first.value, Part) or not self.last:
            return _kind(first) in ("", *_OPEN_ENDED)
        if names(self.template.elements).count(first.key[1:]) > 1 and first.key[1:] != UNNAMED:
            return False
        if second.gap and second.text in ("(", "[", "<") and not self.tokens[2].gap:
            return True
        member = second.text == "." and self.tokens[2].is_word and not self.tokens[2].gap
        attached = not second.gap and (member or second.opens or second.text in ("->", "::"))
        return self.tokens[self.last].is_hole and not attached and second.text not in _OPERATORS

    def _opening(self) -> str:
        first = self.tokens[0]
        if _kind(first) in ("indent", "spaces", "field"):
            return "^" * (self.from_start and _kind(first) != "indent") + "(?!$)" * (_kind(first) == "field")
        if self.from_start:
            in_comment = self.structure.comment and self.structure.heeds_comments and first.is_hole
            return (
                "^"
                if first.gap
                else rf"^{self.space}*+\K" + f"(?!{self.structure.comment})" * bool(in_comment)
            )
        return r"(?<=\S)" if first.gap else self._edge(0, before=True)

    def _body(self) -> str:
        source = ""
        for index, token in enumerate(self.tokens):
            gap = self._gap(index)
            if index in self.gaps and gap and gap != escape(token.gap):
                gap = self._captured(index, gap)
            source += _edges(token.outer) + self._skipping(index, gap) + _edges(token.inner)
            if index == self.last and self.matcher.ahead:
                return f"{source}(?={self._token(index)}{self._closing()})"
            source += self._token(index)
        return source + self._closing()

    def _is_skippable(self, index: int) -> bool:
        return 0 <= index <= self.last and _kind(self.tokens[index]) == "args"

    def _follows_comma(self, index: int) -> bool:
        return index > 0 and self.tokens[index - 1].text == ","

    def _skipping(self, index: int, gap: str) -> str:
        """Arguments that may be missing take one comma with them: the one before, if they are the last."""
        tokens = self.tokens

        def takes_next(at: int) -> bool:
            return self._is_skippable(at) and tokens[at + 1].text == ","

        def takes_previous(at: int) -> bool:
            return self._is_skippable(at) and not takes_next(at) and self._follows_comma(at)

        opening = "(?:" * takes_previous(index + 1)
        if self._is_skippable(index) and not takes_previous(index):
            gap += "(?:"
        if takes_next(index - 2):
            gap += ")??"
        return ")?" * (self._is_skippable(index - 1) and not takes_next(index - 1)) + opening + gap

    def _gap(self, index: int) -> str:
        left, right = self.tokens[index - 1], self.tokens[index]
        if "\n" in right.gap:
            return r"[ \t]*+\n[ \t]*+" * right.gap.count("\n") if self.structure.across else "(?!)"
        if right.quote or not (right.gap or 0 < index <= self.last):
            return escape(right.gap)
        if not 0 < index <= self.last:
            snug = right.gap == " " and index > 0 and left.text in (",", ";", ")", "]")
            return f"{self.space}*+" if snug else f"{self.space}{_least(right.gap)}+"
        breaks = right.level != TOP and self.structure.across
        space = r"\s" if breaks else self.space
        if left.opens and right.closes:
            return f"{space}++" if right.gap else ""
        exact = {_kind(left), _kind(right)} & {*_OPEN_ENDED[1::2], "char", "spaces", "indent"}
        texts, kinds = {left.text, right.text}, {_kind(left), _kind(right)}
        in_table = "|" in texts and sum(token.text == "|" for token in self.tokens) > 1
        if right.gap == " " and left.text == ":" and index > 1 and not exact:
            return rf"(?:{space}++|(?![/:])(?!(?<=\d:)\d))"
        if right.gap:
            leads = index == 1 and left.text in _OPERATORS
            snug = in_table or (bool(texts & _SNUG) and not leads and not exact)
            return f"{space}*+" if snug and right.gap == " " else f"{space}{_least(right.gap)}+"
        if exact:
            return ""
        if right.closes and right.level != TOP:
            return r"(?:,(?=[ \t]*\n))?\s*+" if breaks else f"{space}*+"
        beside = in_table or (
            texts & {",", ";", "="} and (right.level != TOP or not kinds & {"digits", "field"})
        )
        opened = left.opens or (left.is_word and right.text == "(") or (left.closes and right.text == "{")
        return f"{space}*+" if beside or opened else ""

    def _token(self, index: int) -> str:
        token = self.tokens[index]
        if index > self.last:
            return ""
        if isinstance(token.value, Part):
            return self._list(index, token.value)
        if isinstance(token.value, Hole):
            return self._named(index, token.value)
        if self.template.casing == "keepcase" and token.is_word:
            return f"(?i:{'[_-]?'.join(map(escape, identifier_words(token.text) or [token.text]))})"
        before, after = self._neighbours(index)
        return before + escape(token.text) + after

    def _neighbours(self, index: int) -> tuple[str, str]:
        token, left, right = self.tokens[index], self.tokens[index - 1], self.tokens[index + 1]
        table = _COMPARING if token.gap and right.gap and token.text in _COMPARING else _NEIGHBOURS
        if token.text not in table or token.quote or self.template.bounds == "inside":
            return "", ""
        before, after = table[token.text]
        sides = ((left, token.gap), (right, right.gap))
        loose = [gap or not (side.text or _kind(side) in ("any", "field")) for side, gap in sides]
        return (
            f"(?<![{none_of(before)[2:]})" if before and loose[0] else "",
            f"(?![{none_of(after)[2:]})" if loose[1] else "",
        )

    def _captured(self, key: str | int, source: str) -> str:
        self.count += 1
        self.matcher.groups[key] = self.count
        return f"({source})"

    def _named(self, index: int, hole: Hole) -> str:
        if hole.name in self.matcher.groups:
            return f"(?:\\{self.matcher.groups[hole.name]})" + r"(?![\w(\[]|\.\w)" * (index == self.last)
        source = self._hole(index, hole)
        return enclosed(source) if hole.name == UNNAMED else self._captured(hole.name, source)

    def _hole(self, index: int, hole: Hole) -> str:
        structure, token = self.structure, self.tokens[index]
        if hole.choices:
            return "|".join(map(escape, sorted(hole.choices, key=len, reverse=True)))
        if hole.regex:
            return uncaptured(hole.regex)
        if hole.kind in ("string", "comment"):
            return structure.string if hole.kind == "string" else structure.comment or "(?!)"
        if hole.kind == "field":
            marks = [t.text for t in self.tokens if t.text in (",", ";", "\t", "|")] or [
                self.stops[:1] or ","
            ]
            unpadded = rf"{none_of(marks[0] + chr(34))}*?(?= +$)|" * (index == self.last)
            return self._in_line(unpadded + csv_field(marks[0]))
        if hole.kind not in _BALANCED:
            source = repeated(KINDS[hole.kind].unit, hole.width) if hole.width else KINDS[hole.kind].source
            if (quote := token.quote or self.quote) and hole.kind in ("chunk", *_OPEN_ENDED):
                inside = self._in_line(rf"(?:[^{quote}\\]|\\.)")
                return source.replace(".", inside).replace(r"\S", rf"[^\s{quote}]")
            return source
        if token.quote and hole.kind != "term":
            return self._in_line(rf"(?:{none_of(token.quote + self.stops + chr(92))}|\\.)+?")
        if not (self.from_start or self.to_end or token.quote):
            self.matcher.nesting.add(hole.name)
        following = self.tokens[index + 1]
        cuts_words = not following.gap and (following.is_word or following.is_hole)
        if hole.kind == "term" or (not hole.kind and self._is_operand(index)):
            return "[-!]?" * (index > 0) + structure.term(cuts_words=cuts_words)
        return self._balanced(index, hole, cuts_words)

    def _in_line(self, source: str) -> str:
        return source.replace("[^", r"[^\n") if self.structure.across else source

    def _is_operand(self, index: int) -> bool:
        if index == 0 and not self.from_start:
            return True
        if index < self.last or self.to_end or self.tokens[index].level != TOP:
            return False
        left, tight = self.tokens[index - 1], not self.tokens[index].gap
        assigns = left.text in ("=", ",", ":", "\t") and index > 1
        return (left.text in _OPERATORS and index > 1) or (tight and not assigns)

    def _balanced(self, index: int, hole: Hole, cuts_words: bool) -> str:
        token, left, right = self.tokens[index], self.tokens[index - 1], self.tokens[index + 1]
        siblings = {other.text for other in self.tokens if other.level == token.level and not other.quote}
        listed = hole.kind == "arg" or (hole.kind != "args" and "," in siblings)
        is_record = self.from_start and self.tokens[0].is_hole
        stops = self.stops + "," * listed + "\t" * ("\t" in siblings)
        stops += ";" * (token.level == TOP and not is_record and left.text != ">")
        multiline = self.structure.across and token.level != TOP and hole.name not in self.bare
        in_angles = left.text == "<" and not token.gap and ">" in siblings

        def run(stops: str) -> str:
            unit = self.structure.unit(stops + "<>" * in_angles, multiline=multiline, cuts_words=cuts_words)
            return rf"(?=\S){f'(?:{unit}|{_ANGLES})' if in_angles else unit}+?(?<=\S)"

        if index == self.last and not self.to_end:
            closer = rf"{self.structure.unit()}*+[)\]}}]"
            return rf"(?={closer}){run(stops + ',')}(?={self.space}*+[,;)\]}}])|{run(stops)}{self._rest()}"
        return f"(?:{run(stops)})?" if left.text == "=" and not right.text else run(stops)

    def _list(self, index: int, part: Part) -> str:
        separator = part.separator or ""
        mark, token = separator.strip(" "), self.tokens[index]
        space = r"\s" if token.level != TOP and self.structure.across else self.space
        between = f"{space}*+{escape(mark)}{space}*+" if mark else f"{space}++" * bool(separator)
        between = escape(mark) if mark == "\t" else between
        stops = (mark if len(mark) == 1 else " " * (separator == " ")) + token.quote
        item = replace(self.template, elements=part.elements, anchor="line")
        writer = _Writer(item, self.structure.reach, (), names(part.elements), stops + ";" * (index > 0))
        writer.quote = token.quote
        source = writer._body().removesuffix(writer._closing())
        writer.matcher.source = ACROSS_LINES * self.structure.across + self.structure.with_definitions(
            rf"(?:\G(?<=\S){between}|(?<![\s\S])){source}(?={between}|$)" if separator else source
        )
        plain = re.sub(r"\(\?:\\\d\)", ".+?", uncaptured(source))
        whole = self._captured(f"list {index}", f"{plain}(?:{between}{plain})*")
        for hole in holes(part.elements):
            self.matcher.groups[hole.name] = self.count
            self.matcher.lists[hole.name] = writer.matcher
        return whole + self._rest(r"|[)\]}]") * (index == self.last and not self.to_end)

    def _rest(self, others: str = "") -> str:
        """The end of a statement."""
        return rf"(?={self.space}*+(?:;|{self._comment()}${others}))"

    def _comment(self) -> str:
        is_taken = not self.structure.heeds_comments and _kind(self.tokens[self.last]) in ("", *_OPEN_ENDED)
        return "" if is_taken or not self.structure.comment else f"{self.structure.comment}|"

    def _closing(self) -> str:
        if self.to_end:
            return rf"(?={self.space}*+(?:{self._comment()}$))" if self._comment() else f"(?={self.space}*+$)"
        return r"(?=\S)" if self.tokens[-1].gap else self._edge(self.last, before=False)

    def _edge(self, index: int, *, before: bool) -> str:
        """Keeps a match from beginning or ending inside a token."""
        token, bounds = self.tokens[index], self.template.bounds
        kind = _kind(token)
        if kind in ("", "term") and isinstance(token.value, Hole):
            return r"(?<![\w$@.)\]])(?<!\w-)(?<!->)(?<!::)" * before
        is_sigil = token.text in ("@", "#") and _kind(self.tokens[1]) not in ("host", "version")
        if bounds == "words" and before and is_sigil and not self.tokens[1].gap:
            return r"(?<!\w)"
        if bounds == "words" and isinstance(token.value, Hole) and token.value.regex:
            return r"(?!(?<=\w)\w)"
        texts = token.value.choices if isinstance(token.value, Hole) else (token.text,)
        run = KINDS[kind].run if kind in KINDS else ""
        if texts and all(re.match(r"\w", text[:1] if before else text[-1:]) for text in texts):
            if bounds == "parts":
                return _PART_START if before else _PART_END
            run = r"\w" * (bounds == "words")
        elif bounds == "words" and run in (r"\d", r"\p{L}"):
            return (
                (r"(?<!\w)" + r"(?<!\d\.)" * (run == r"\d"))
                if before
                else r"(?!\w)" + r"(?!\.\d)" * (run == r"\d")
            )
        elif bounds == "inside" and isinstance(token.value, Hole) and token.value.width:
            run = ""
        return run and (f"(?<!{run})" if before else f"(?!{run})")


def _edges(edges: str) -> str:
    return edges.replace("(", "(?:").replace(")", ")?")


def _least(gap: str) -> str:
    return "+" if len(gap) == 1 else "{2,}"
