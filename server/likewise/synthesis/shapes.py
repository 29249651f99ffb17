"""The ways to generalise a span of an example into a pattern for its fellows."""

import re
from collections.abc import Iterator

from likewise.language import engine
from likewise.language.english import counted, quote, series
from likewise.language.patterns import (
    BRACKETS,
    Pattern,
    balanced,
    csv_field,
    enclosed,
    escape,
    none_of,
    one_of,
    quoted_content,
    repeated,
)
from likewise.language.tokens import ARGUMENT, ARGUMENTS, STRING, TOKENS
from likewise.synthesis.costs import Option
from likewise.synthesis.line import WORD_OR_MARK, Line, character_kind, content_of
from likewise.synthesis.positions import DELIMITERS

_OPERAND = rf"(?:[\w$@]|\.(?=\w)|->|::|{STRING}|\({balanced('(', 2)}\)|\[{balanced('[', 1)}\])+"
_HEAD = re.compile(r"\W*\w+\W+(?=\w)|\W+(?=\w)")
_TAIL = re.compile(r"(?<=\w)\W+\w*$|(?<=\d)[^\W\d]+$")
_SHAPE_PART = re.compile(r"(\d+)|([^\W\d_]+)|(\s+)|(.)", re.S)
_LONGEST_SHAPE = 60
_READS_SIZE = -3.0
"""A conversion's own pattern is long, yet safer and quicker than trying it on whatever else matches."""
Shape = tuple[str, str, str, float]
"""A regex, its kind, its English and its size."""


def shapes(line: Line, start: int, end: int, role: str, reads: Pattern | None = None) -> list[Option]:
    """`role` says what becomes of the span, for features."""
    text = line.text[start:end]
    content = content_of(text)
    before, after = character_kind(line.text[start - 1 : start]), character_kind(line.text[end : end + 1])
    said = f"said {line.mentions(text):d}"
    found = [*_literals(line, text), *_classes(line, start, end), *_stretches(line, start, end)]
    if reads:
        found.append((enclosed(reads.source), "reads", reads.english(), _READS_SIZE))
    for rank, target in enumerate(line.hints.targets[:4]):
        if (start, end) in line.spans(target.source):
            found.append((enclosed(target.source), f"target {min(rank, 1)}", target.english(), 1.6))
    return [
        Option(
            source,
            label,
            (
                f"@{role} {kind}",
                f"{role} {kind} {content}",
                f"{role} {kind} {said}",
                f"shape {kind} before {after}",
                f"shape {kind} after {before}",
                *((f"{role} named",) if kind in line.hints.tokens else ()),
            ),
            size,
        )
        for source, kind, label, size in found
    ]


def _literals(line: Line, text: str) -> Iterator[Shape]:
    source, label = escape(text), quote(text)
    yield source, "literal", label, 0.5 + 0.3 * min(len(WORD_OR_MARK.findall(text)), 10)
    if text.isspace():
        yield r"\s+", "spaces", "white space", 1
        yield r"\s*", "any spaces", "any white space", 1.2
        if len(text) > 1:
            yield r"\s{2,}", "wide gap", "two or more spaces", 1.5
    elif not any(map(str.isalnum, text)):
        core = text.strip()
        yield rf"\s*{escape(core)}\s*", "spaced", f"{quote(core)} with any spaces around it", 1.6
        if core != text:
            yield re.sub(" +", r"\\s*", source), "loose", f"{label}, spaced in any way", 1.5
        if len(set(text)) == 1:
            yield f"{escape(text[0])}+", "repeated", f"a run of {quote(text[0])}", 1.6
        yield r"\W+", "separators", "punctuation or spaces", 2
        yield r"[\s._/-]+", "joiners", "spaces, dots, dashes or slashes", 2.2
        if len(text) == 1:
            yield r"[^\w\s]", "punctuation", "a punctuation mark", 2
        if text in ("'", '"'):
            yield "[\"']", "either quote", "a quote mark", 1.6
    elif text.swapcase() != text and len(text) <= _LONGEST_SHAPE:
        yield f"(?i:{source})", "any case", f"{label} in any case", 2.2
    if len(fellows := line.fellows(text)) > 1:
        choices = "|".join(map(escape, sorted(fellows, key=len, reverse=True)))
        yield f"(?:{choices})", "listed", series([quote(other) for other in fellows], "or"), 1


def _classes(line: Line, start: int, end: int) -> Iterator[Shape]:
    text = line.text[start:end]
    for token, token_start in line.ending(end):
        if token_start == start or (
            token_start < start and token.source[-1] in "+*" and len(token.source) < 20
        ):
            yield enclosed(token.source), token.name, token.pattern.label, 1 + 0.2 * (token_start < start)
    length = len(text)
    if length <= 12:
        said = " said" * (length in line.hints.numbers)
        yield repeated(".", length), f"sized{said}", counted(length, "character"), 2.5
        if length > 1:
            yield f".{{1,{length}}}", f"at most{said}", f"up to {counted(length, 'character')}", 2.7
        if text.isdigit():
            yield repeated(r"\d", length), f"sized digits{said}", counted(length, "digit"), 1.8
        elif text.isalpha() and length <= 3:
            yield repeated(r"\p{L}", length), f"sized letters{said}", counted(length, "letter"), 1.8
    if not any(map(str.isalnum, text)):
        return
    marks = sorted({character for character in text if not character.isalnum() and character != "_"})
    numeric = not any(map(str.isalpha, text))
    if 0 < len(marks) <= 3 or not marks:
        for extra, kind in ((marks, "same marks"), (".", "dotted"), ("-", "dashed"), (".-", "dotted dashed")):
            if extra and set(marks) <= set(extra):
                name, base = ("digits", r"\d") if numeric else ("word characters", r"\w")
                label = f"{name} and {series([quote(mark) for mark in extra], 'or')}"
                yield f"[{base}{one_of(extra)[1:]}+", f"{kind} {numeric:d}", label, 1.8
    if not marks and not text.isdigit():
        yield r"[^\W_]+", "word part", "a run of letters and digits", 1.5
    if text.islower() and len(marks) <= 1 and not any(map(str.isspace, text)):
        yield r"[\p{Ll}\d_-]+", "lowercase name", "a lower-case name", 2
    if text.isupper() and not marks:
        yield r"[\p{Lu}\d_]+", "constant name", "an upper-case name", 1.6
    if text[0].isupper() and not marks:
        yield r"\p{Lu}\w*", "type name", "a capitalised name", 1.6
    if text.replace(" ", "").isalpha():
        yield r"\p{L}+(?:[ '’-]\p{L}+)*", "words", "words", 1.8
    if length <= _LONGEST_SHAPE and (marks or not (text.isalpha() or text.isdigit())):
        yield outline(text, r"\p{L}+"), "outline", f"text shaped like {quote(text)}", 2
        if any(map(str.isdigit, text)) and not numeric:
            yield outline(text, ""), "same letters", f"{quote(text)} with any digits", 2
    if head := _HEAD.match(text):
        for source, kind, label in _rests(line, start + head.end(), end):
            worded = f"{any(map(str.isalnum, head[0])):d}{line.mentions(head[0]):d}"
            yield escape(head[0]) + source, f"head {worded} {kind}", f"{quote(head[0])} and {label}", 2.4
    if tail := _TAIL.search(text):
        for source, kind, label in _rests(line, start, start + tail.start()):
            worded = f"{any(map(str.isalnum, tail[0])):d}{line.mentions(tail[0]):d}"
            yield source + escape(tail[0]), f"tail {worded} {kind}", f"{label} and {quote(tail[0])}", 2.4


def outline(text: str, letters: str) -> str:
    return "".join(
        r"\d+" if digits else (letters or escape(word)) if word else r"\s+" if spaces else escape(mark)
        for digits, word, spaces, mark in _SHAPE_PART.findall(text)
    )


def _rests(line: Line, start: int, end: int) -> Iterator[tuple[str, str, str]]:
    """A few patterns for what is left of a span when one end of it is kept as a literal."""
    text = line.text[start:end]
    if re.fullmatch(r"\d+(?:\.\d+)?", text):
        yield TOKENS["decimal"].source, "number", "a number"
    elif re.fullmatch(r"[\w-]+", text):
        yield r"[\w-]+", "name", "a name"
    if not any(map(str.isspace, text)):
        yield r"\S+", "word", "a word"
    for inner_start, inner_end in line.enclosures:
        if start - 1 <= inner_start <= start and end - 1 <= inner_end <= end:
            inside = _inside(line.text[inner_start - 1])
            yield inside + escape(line.text[inner_end:end]), "inside", "what is inside"
    yield (".*", "rest", "the rest") if end == len(line.text) else (".*?", "any", "any text")


def _inside(opening: str) -> str:
    return balanced(opening) if opening in BRACKETS else quoted_content(opening)


def _stretches(line: Line, start: int, end: int) -> Iterator[Shape]:
    """Patterns that are defined by where they stop."""
    text = line.text[start:end]
    before, after = line.text[start - 1 : start], line.text[end : end + 1]
    yield ".+", "greedy", "any text", 1.4
    yield ".+?", "lazy", "the shortest text", 1.5
    yield ".*?", "lazy or none", "any text", 1.6
    if not after:
        yield ".*", "rest", "the rest of the line", 1.5
    if not text[-1].isspace() and not text[0].isspace():
        yield r"\S(?:.*\S)?", "trimmed", "any text", 2
    for kind, stops in (("until next", after), ("until previous", before), ("until either", before + after)):
        if stops and not any(stop.isalnum() or stop in text for stop in stops) and stops != " ":
            label = f"text without {series([quote(stop) for stop in dict.fromkeys(stops)], 'or')}"
            yield f"{none_of(stops)}*", kind, label, 1.2 + 0.2 * len(stops)
            if " " not in text and kind == "until next":
                yield rf"[^\s{none_of(stops)[2:]}+", "word until next", f"a word without {quote(stops)}", 1.8
    if (start, end) in line.enclosures:
        yield _inside(before), "inside", "what is inside", 1.7
    for delimiter in DELIMITERS:
        if delimiter in (before, after) and {before, after} <= {delimiter, ""}:
            yield csv_field(delimiter), "field", "a field", 1.8
    if any(map(str.isalnum, text)) and any(mark in line.text for mark in "([{=;"):
        for source, kind, label in (
            (f"{ARGUMENT}+", "argument", "an argument"),
            (f"{ARGUMENTS}*", "arguments", "the arguments"),
            (_OPERAND, "operand", "an operand"),
        ):
            if engine.find_all(source, line.text[start:])[:1] == [text]:
                yield source, kind, label, 2
