"""What a pattern may ask of the text around the span that it edits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from likewise.language.english import ordinal, quote
from likewise.language.patterns import BRACKETS, csv_field, enclosed, escape, none_of, repeated
from likewise.language.tokens import ARGUMENT, ARGUMENTS, STRING
from likewise.synthesis import positions
from likewise.synthesis.costs import Option
from likewise.synthesis.line import Line, character_kind, content_of
from likewise.synthesis.positions import DELIMITERS

ITSELF = "\0"
"""Stands for the rest of the pattern, in "first", "nth" and "last"."""
_SKIP = "(*SKIP)(*F)|"
_PHRASES = ("words", "text")
"""A pattern for a whole line of these is best anchored."""
_CALLEE = re.compile(r"(?:[\w$]+[.:>-]{1,2})?([\w$]+!? ?)$")
_TWO_WORDS = re.compile(r"\b\w+\W{1,3}\w+\W{0,3}$")


class Side(NamedTuple):
    """`text` is what the option matches: "" for an assertion, and None if it varies and must be captured."""

    option: Option
    text: str | None = ""


def _named(mark: positions.Landmark) -> str:
    return mark.noun if mark.noun.startswith(('"', "a ")) else f"any {mark.noun}"


class Surroundings:
    """The options for one span. `inserted` is the constant text that the edit adds at each of its ends."""

    def __init__(self, line: Line, start: int, end: int, inserted: tuple[str, str], action: str) -> None:
        self._line, self._start, self._end, self._inserted = line, start, end, inserted
        text = line.text
        self._content = content_of(text[start:end])
        self._action = action
        self._before = "indent" if start <= line.indent else character_kind(text[start - 1])
        self._after = character_kind(text[end : end + 1])
        self._spans_line = start <= line.indent and end == len(text) and content_of(text.strip()) in _PHRASES
        self._edges = f"{start <= line.indent:d}{end == len(text):d}"

    def _side(
        self, role: str, source: str, kind: str, label: str, size: float, text: str | None = ""
    ) -> Side:
        neighbour = self._before if role == "left" else self._after
        if self._spans_line and role != "scope" and kind not in ("line", "indent"):
            size += 1
        features = (
            f"@{role} {kind}",
            f"{role} {kind} by {neighbour}",
            f"{role} {kind} of {self._content}",
            f"{role} {kind} to {self._action} {self._edges}",
        )
        return Side(Option(source, label, features, size), text)

    def lefts(self) -> Iterator[Side]:
        line, start, text = self._line, self._start, self._line.text

        def side(source: str, kind: str, label: str, size: float, matched: str | None = "") -> Side:
            return self._side("left", source, kind, label, size, matched)

        yield side("", "free", "", 0.6 + 2 * (start == self._end))
        yield side("^.*?", "first", "the first time in the line", 1.6, None)
        for place in (2, 3, 4):
            said = " said" * (place in line.hints.places)
            source = f"^{repeated(f'(?>.*?{ITSELF})', place - 1)}.*?"
            yield side(
                source, f"nth{said}", f"the {ordinal(place)} time in the line", 3 - len(said) / 4, None
            )
        previous = text[start - 1 : start]
        if not re.match(r"\w", previous):
            starts_word = re.match(r"\w", text[start : self._end])
            yield side(r"\b" if starts_word else r"(?<!\w)", "boundary", "at the start of a word", 0.5)
            if previous not in (".", "-"):
                yield side(r"(?<![\w.-])", "unattached", "not as part of a longer name", 1.5)
        elif text[start : start + 1].isupper():
            yield side(r"(?<=[\p{Ll}\d])", "hump", "inside a camel-case name", 2)
        if not previous.strip():
            yield side(r"(?<!\S)", "spaced", "after white space", 1.2)
        else:
            yield side(r"(?<=\S)", "attached", "not after white space", 1.8)
        if start == 0:
            yield side("^", "line", "at the start of the line", 0.5)
        if start == line.indent:
            yield side(r"^\s*+", "indent", "after the indentation", 0.4, None)
        elif start > line.indent:
            yield side(r"^\s*\S.*?", "later", "not at the start of the line", 2.5, None)
            head = text[line.indent : start]
            if len(head) < 30:
                yield side(
                    rf"^\s*{escape(head)}", "head", f"after {quote(head)} at the line's start", 2, None
                )
        if previous.isdigit() or previous.isalpha():
            source, noun = (r"\d", "digit") if previous.isdigit() else (r"\p{L}", "letter")
            yield side(f"(?<={source})", noun, f"after a {noun}", 1.5)
            yield side(r"(?<=\w)", "word character", "after a word", 1.5)
        for mark in positions.landmarks(line, start, 1):
            kind = f"{'mark' if len(mark.text) == 1 else mark.kind} said {mark.said:d}"
            label = f"after {_named(mark)}"
            yield side(mark.source, kind, label, 0.4 + mark.size, mark.text or None)
        if words := _TWO_WORDS.search(text, max(0, start - 40), start):
            yield side(rf"\b{escape(words[0])}", "two words", f"after {quote(words[0])}", 3, words[0])
        if 0 < len(added := self._inserted[0].strip() or self._inserted[0]) < 40:
            label = f"unless {quote(added)} is there"
            yield side(f"(?<!{escape(self._inserted[0])})", "undone", label, 1.8)
        for literal in line.hints.literals[:3]:
            if 0 < len(literal) < 40 and not text.endswith(literal, 0, start):
                yield side(f"(?<!{escape(literal)})", "not literal", f"not after {quote(literal)}", 4)
        for delimiter in DELIMITERS:
            if previous == delimiter or (start == 0 and delimiter in text):
                yield side(f"(?<!{none_of(delimiter)})", "field", "at the start of a field", 1.6)
        yield from self._in_brackets()
        for option, *_ in positions.starts(line, start) if start > line.indent else ():
            if option.size < 3.5:
                features = (*option.features, f"left counted to {self._action}", "@left counted")
                yield Side(Option("^" + option.source, option.label, features, option.size + 0.8), None)

    def _in_brackets(self) -> Iterator[Side]:
        """From the name before the enclosing bracket: `fetch(a, b‸`."""
        text, start = self._line.text, self._start
        for inner, close in self._line.enclosing(start, start)[:2]:
            opening = text[inner - 1]
            if opening not in BRACKETS:
                continue
            body = ARGUMENTS if opening != "<" else "[^<>]"
            heads = [("", "any", quote(opening))]
            if callee := _CALLEE.search(text, max(0, inner - 41), inner - 1):
                for name, kind in {callee[1]: "callee", callee[0]: "path"}.items():
                    heads.append(
                        (rf"\b{escape(name)}", f"{kind} {self._line.mentions(name):d}", quote(name + opening))
                    )
            tag = re.match(r"\w+", text[inner:start]) if opening == "<" else None
            commas = len(re.findall(",", re.sub(rf"{STRING}|\([^()]*\)", "", text[inner:start])))
            ways = [(f"{body}*?", "inside")] if start > inner else [("", "opening")]
            if start == close:
                ways = [(f"{body}*+", "closing")]
            elif opening != "<" and text[start] == ",":
                ways.append((repeated(f"{ARGUMENT}*+,", commas) + f"{ARGUMENT}*+", "after argument"))
            elif commas and text[inner:start].rstrip().endswith(","):
                ways.append((repeated(f"{ARGUMENT}*+,", commas) + r"\s*", "argument"))
            for head, head_kind, noun in heads:
                for way, way_kind in ways:
                    source, kind = head + escape(opening) + way, f"call {head_kind} {way_kind}"
                    yield self._side("left", source, kind, f"inside {noun}", 2.2, None)
                    if tag and not head:
                        names = self._line.fellows(tag[0]) or [tag[0]]
                        source = rf"<{enclosed('|'.join(map(escape, names)))}\b{way}"
                        kind, label = (
                            f"tag {self._line.mentions(tag[0]):d} {way_kind}",
                            f"in a {'/'.join(names)} tag",
                        )
                        yield self._side("left", source, kind, label, 2.2, None)

    def rights(self) -> Iterator[Side]:
        """A literal is given bare, as it may be consumed or looked at; the others are assertions."""
        line, end, text = self._line, self._end, self._line.text

        def side(source: str, kind: str, label: str, size: float, matched: str = "") -> Side:
            return self._side("right", source, kind, label, size, matched)

        yield side("", "free", "", 0.6 + (self._start == end))
        yield side(f"(?!.*?{ITSELF})", "last", "the last time in the line", 2)
        yield side(f"(?=.*?{ITSELF})", "not last", "except the last time in the line", 3)
        following, rest = text[end : end + 1], text[end:]
        if not re.match(r"\w", following):
            ends_word = re.match(r"\w", text[self._start : end][-1:])
            yield side(r"\b" if ends_word else r"(?!\w)", "boundary", "at the end of a word", 0.5)
            if not re.match(r"[.-]\w", rest):
                yield side(r"(?![.-]?\w)", "unattached", "not as part of a longer name", 1.5)
        if not following.strip():
            yield side(r"(?!\S)", "spaced", "before white space", 1.2)
        else:
            yield side(r"(?=\S)", "attached", "not before white space", 1.5)
        if not rest:
            yield side("$", "line", "at the end of the line", 0.4)
        if not re.search(r"\w", rest):
            yield side(r"(?=\s*$)", "trailing", "at the end of the line", 1)
            yield side(r"(?=[;,]?\s*(?:(?:#|//).*)?$)", "statement", "at the end of the statement", 2)
            yield side(r"(?=\W*$)", "closers", "before the line's closing marks", 2)
        elif len(rest) < 30:
            yield side(f"(?={escape(rest)}$)", "tail", f"before {quote(rest)} at the line's end", 3)
        for mark in positions.landmarks(line, end, 0):
            kind = f"{'mark' if len(mark.text) == 1 else mark.kind} said {mark.said:d}"
            label = f"before {_named(mark)}"
            yield side(
                mark.source if mark.text else f"(?={mark.source})", kind, label, 0.4 + mark.size, mark.text
            )
            if mark.text and len(mark.text) == 1:
                yield side(f"(?={mark.source}|$)", "mark or end", f"{label} or the line's end", 1.6)
                yield side(
                    f"(?={mark.source}{none_of(mark.text)}*$)",
                    "last mark",
                    f"before the last {mark.noun}",
                    2.2,
                )
        for delimiter in DELIMITERS + " /":
            if delimiter in text and (count := rest.count(delimiter)) < 3:
                cell = f"{none_of(delimiter)}*"
                source = f"(?={repeated(cell + escape(delimiter), count)}{cell}$)"
                yield side(source, f"remaining {count}", f"with {count} more {quote(delimiter)} to come", 3)
        if 0 < len(added := self._inserted[1]) < 40:
            yield side(f"(?!{escape(added)})", "undone", f"unless {quote(added)} is there", 1.8)
        for opening, closing in BRACKETS.items():
            if closing == following and opening != "<":
                yield side(rf"(?=\s*{escape(closing)})", "closing", f"before {quote(closing)}", 1.6)
        for literal in [*line.hints.literals[:3], "("]:
            if literal and not rest.startswith(literal):
                kind = "not call" if literal == "(" else "not literal"
                yield side(f"(?!{escape(literal)})", kind, f"not before {quote(literal)}", 3.5)

    def scopes(self, others: str) -> Iterator[Side]:
        """Alternatives that skip the text which is out of bounds. `others` is the text that they are for."""
        line, start, end, text = self._line, self._start, self._end, self._line.text

        def side(skipped: str, kind: str, label: str, size: float) -> Side:
            return self._side("scope", f"(?:{skipped}){_SKIP}" if skipped else "", kind, label, size)

        yield side("", "free", "", 0)
        openings = {text[inner - 1]: (inner, close) for inner, close in reversed(line.enclosing(start, end))}
        quoted = any(mark in openings for mark in "\"'`")
        if not quoted and ('"' in others or "'" in others):
            yield side(rf"(?<!\w)(?:{STRING})", "outside quotes", "outside quotes", 2)
        if not quoted and ("#" in others or "//" in others):
            yield side(rf"(?<!\w)(?:{STRING})|(?:#|//).*", "in code", "outside strings and comments", 2.4)
        if "`" in others and "`" not in openings:
            yield side("`[^`]*`", "outside backticks", "outside backticks", 2.6)
        for opening, closing in {**BRACKETS, '"': '"', "'": "'", "`": "`"}.items():
            pair = f"{opening}…{closing}"
            if opening in openings:
                skipped = f"(?:^|{escape(closing)}){none_of(opening)}*{escape(opening)}?"
                yield side(
                    skipped, f"inside {'quotes' if opening == closing else 'brackets'}", f"inside {pair}", 2
                )
            elif opening != closing and opening in others:
                skipped = f"{escape(opening)}{none_of(closing)}*{escape(closing)}"
                yield side(skipped, "outside brackets", f"outside {pair}", 3)
        for mark in ":=?,;|\t@# ":
            first = text.find(mark, line.indent)
            name = "space" if mark == " " else "mark"
            if 0 <= first < start:
                skipped = rf"^\s*+{none_of(mark)}*{escape(mark)}?"
                yield side(skipped, f"after {name}", f"after the first {quote(mark)}", 2.6)
            elif first >= end:
                yield side(
                    rf"(?<=\S){escape(mark)}.*", f"before {name}", f"before the first {quote(mark)}", 2.6
                )
            if mark in DELIMITERS and 0 <= first < start and mark not in text[start:end]:
                field = csv_field(mark) + escape(mark)
                count = sum(stop <= start for _, stop in line.spans(field))
                skipped = f"^(?:{repeated(field, count)}|.*)|{escape(mark)}.*"
                yield side(skipped, "in field", f"in field {count + 1}", 2.6)
