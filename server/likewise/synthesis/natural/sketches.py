"""The ways to say a stretch of an example as literal text and holes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from likewise.language import engine
from likewise.language.node import Condition, Edit
from likewise.language.rewrite import joined
from likewise.language.templates.kinds import KINDS
from likewise.language.templates.tree import Element, Elements, Hole, Part
from likewise.synthesis.costs import Features
from likewise.synthesis.line import Span, character_kind, content_of
from likewise.synthesis.natural.passage import Passage

_SEPARATORS = ",;:=|\t"
_TYPES = {
    "digits": 1.0, "number": 0.8, "amount": 1.4, "word": 0.8, "upper": 1.4, "lower": 1.7, "capital": 1.6,
    "identifier": 1.3, "letters": 1.5, "name": 1.1, "chunk": 1.3, "date": 0.6, "time": 0.7, "email": 0.6,
    "url": 0.7, "host": 1.6, "ip": 0.7, "phone": 0.9, "money": 1.0, "percentage": 1.0, "version": 1.3,
    "hex": 1.0, "file": 1.4,
}  # fmt: skip
"""The types that a text is tried against, with their sizes."""
_LONGEST_TYPED = 200
_USUAL_PART = 0.4
"""A part of a word that few like lines lack is the rule's own text, even if the result has it too."""
_MARK_CLASSES = (("quotes", "'\""), ("bullets", "-*+"), ("joiners", " -./_"), ("separators", ",;"))


class Choice(NamedTuple):
    """One way to fill a slot. A hole is named after its span, until the rule is put together.

    `setting` is an option of the rule with its value, and `closing` what balances a left side. `node` is a
    conversion or a test.
    """

    elements: Elements
    features: Features
    size: float
    setting: tuple[str, str] | None = None
    closing: Elements = ()
    node: Edit | Condition | None = None


def hole(span: Span, kind: str = "", width: int = 0) -> Hole:
    return Hole(f"{span[0]}:{span[1]}", kind, width)


def spaced(text: str) -> str:
    """With one space for each run of them, as a pattern has it. A rule keeps the run where it copies it."""
    return re.sub(r"(?<!\n)(?<! ) {2,}", " ", text)


def span_of(name: str) -> Span:
    start, end = name.split(":")
    return int(start), int(end)


def sketch(passage: Passage, span: Span, kept: Sequence[Span] = (), grain: str = "coarse") -> Elements:
    """`kept` spans stay literal. The rest becomes holes: few, one for each field, or one for each word."""
    elements: list[Element] = []
    at = span[0]
    for start, end in (*sorted(kept), (span[1], span[1])):
        if grain == "fine":
            holes = [
                hole(word, word_kind(passage.text[word[0] : word[1]])) for word in passage.words_in(at, start)
            ]
        else:
            holes = [hole(core) for core in passage.cores(at, start, _SEPARATORS * (grain == "fields"))]
        for each in holes:
            first, last = span_of(each.name)
            is_all = grain == "args" and _is_arguments(passage, first, last)
            elements += [passage.text[at:first], hole((first, last), "args") if is_all else each]
            at = last
        elements.append(passage.text[at:end])
        at = max(at, end)
    return tuple(spaced(e) if isinstance(e, str) else e for e in joined(elements))


def _is_arguments(passage: Passage, start: int, end: int) -> bool:
    before, after = passage.text[:start].rstrip()[-1:], passage.text[end:].lstrip()[:1]
    return bool(before) and before in "([{," and after in ")]},"


def _is_any_argument(passage: Passage, start: int, end: int) -> bool:
    """That a call's argument is a number or a word says nothing of the others, without further evidence."""
    openers = [region.start for region in passage.enclosing(start, end)[:1]]
    in_call = any(re.fullmatch(r"\w\(", passage.text[at - 1 : at + 1]) for at in openers)
    return (
        in_call
        and _is_arguments(passage, start, end)
        and not (passage.task.spared or passage.line.hints.tokens)
    )


def word_kind(text: str) -> str:
    return "digits" if text.isdigit() else "word"


def keepings(passage: Passage, span: Span) -> Iterator[tuple[str, list[Span], float]]:
    """Which words might be the rule's own, with a name and a size for each guess."""
    words, parts, text = passage.words_in(*span), passage.atoms_in(*span), passage.text
    yield "none", [], 0
    if len(words) > 1:
        yield "first", words[:1], 1.2
        yield "last", words[-1:], 1.6
    if len(words) > 2:
        yield "first two", words[:2], 1.8
    if len(parts) > 1 and parts[0] != words[0]:
        yield "first part", parts[:1], 2.2
    if len(parts) > 1 and parts[-1] != words[-1]:
        yield "last part", parts[-1:], 2.4
    for name, least, size in (("usual", 0.75, 0.8), ("common", 0.35, 1.2)):
        yield name, [(a, b) for a, b in words if passage.share(text[a:b]) >= least], size
    yield "usual parts", [(a, b) for a, b in parts if b - a > 1 and passage.share(text[a:b]) >= 0.6], 1.8
    yield "said", [(a, b) for a, b in words if b - a > 2 and passage.line.mentions(text[a:b])], 1.2


def described(passage: Passage, span: Span, elements: Elements, role: str, kind: str) -> Features:
    """What is known for or against taking some words as the rule's own and the others as holes."""
    literal = [word for e in elements if isinstance(e, str) for word in re.findall(r"[^\W_]+", e)]
    open_spans = [span_of(e.name) for e in elements if isinstance(e, Hole)]
    varied = [passage.text[a:b] for start, end in open_spans for a, b in passage.words_in(start, end)]
    rarest = passage.grade(min(map(passage.share, literal))) if literal else "-"
    commonest = passage.grade(max(map(passage.share, varied))) if varied else "-"
    said = "".join(f"{any(map(passage.line.mentions, words)):d}" for words in (literal, varied))
    numeric = any(map(str.isdigit, literal))
    side = role.partition(" ")[0]
    return (
        f"@t {role} {kind}",
        f"t {role} {kind} is {content_of(passage.text[span[0] : span[1]])}",
        f"t {role} {kind} shares {rarest}{commonest}",
        f"t {side} shares {rarest}{commonest} said {said}",
        f"t {side} words {min(len(literal), 4)} holes {min(len(open_spans), 4)} digits {numeric:d}",
        f"t {side} {kind} between {character_kind(passage.text[span[0] - 1 : span[0]])}"
        f"{character_kind(passage.text[span[1] : span[1] + 1])}",
    )


def core_choices(passage: Passage, span: Span, role: str) -> list[Choice]:
    """For a stretch with content, which is `kept`, `converted` or `dropped`."""
    found: dict[Elements, Choice] = {}
    for elements, kind, size in _readings(passage, span, role):
        if elements not in found and (
            role != "converted" or (isinstance(elements[0], Hole) and len(elements) == 1)
        ):
            found[elements] = Choice(elements, described(passage, span, elements, role, kind), size)
    return list(found.values())


def _readings(passage: Passage, span: Span, role: str) -> Iterator[tuple[Elements, str, float]]:
    start, end = span
    text = passage.text[start:end]
    is_cut = not {start, end} <= passage.line.boundaries
    unit = "digits" if text.isdigit() else "letters" if text.isalpha() else "char"
    if is_cut:
        yield (hole(span, unit, len(text)),), f"cut width {unit}", 0.3 + (role == "dropped")
        yield (hole(span, unit if unit != "char" else "word"),), f"cut run {unit}", 1
        yield (hole(span),), "cut hole", 1.4
        yield (hole(span, "any"),), "cut any", 2
        return
    rarity = 1 - min((passage.share(passage.text[a:b]) for a, b in passage.words_in(*span)), default=1)
    yield (text,), "literal", 1.5 * rarity * bool(passage.kin) if role == "dropped" else 1.5 + 2 * rarity
    if role == "kept" and any(map(passage.cuts_word, span)) and rarity <= _USUAL_PART:
        return
    base = 0.8 if role == "dropped" else 0
    yield (hole(span),), "hole", base
    if len(fellows := passage.fellows(text)) > 1:
        yield (Hole(hole(span).name, choices=tuple(fellows)),), "listed", 0.5
    if role == "kept" and _is_any_argument(passage, start, end):
        yield (hole(span, "args"),), "args", 1
        return
    for kind in types_of(text):
        yield (hole(span, kind),), f"type {kind}", base + _TYPES[kind]
    if text.isalnum() and unit != "char" and len(text) < (9 if unit == "digits" else 4):
        yield (hole(span, unit, len(text)),), f"width {unit}", base + 1.6
    beside = passage.text[start - 1 : start] + passage.text[end : end + 1]
    if beside and set(beside) <= set(",;\t|"):
        yield (hole(span, "field"),), "field", base + 0.7
    if _is_arguments(passage, start, end):
        yield (hole(span, "args"),), "args", base + 1
        yield (hole(span, "arg"),), "arg", base + 1.4
    if not re.search(r"\s", text) or text[-1] in ")]":
        yield (hole(span, "term"),), "term", base + 1.5
    for kind, size in (("text", 1.5), ("most", 1.8), ("any", 1.8)):
        yield (hole(span, kind),), kind, base + size
    if passage.is_pair(start, end):
        yield (text[0], hole((start + 1, end - 1)), text[-1]), "peeled", base + 0.9
        if text[0] in "\"'":
            yield (hole(span, "string"),), "string", base + 1.1
            yield from (
                ((text[0], hole((start + 1, end - 1), k), text[-1]), f"peeled {k}", base + 1.8)
                for k in types_of(text[1:-1])[:1]
            )
    elif (bare := re.fullmatch(r"(\W+)(\w.*)", text)) and passage.cores(start + bare.end(1), end) == [
        (start + bare.end(1), end)
    ]:
        yield (bare[1], hole((start + bare.end(1), end))), "sigil", base + 1.2
    for name, kept, size in keepings(passage, span):
        for grain, extra in (("coarse", 0), ("fields", 0.9), ("fine", 1.5)):
            if (kept or name == "none") and (grain != "fine" or name in ("none", "usual")):
                yield sketch(passage, span, kept, grain), f"{name} {grain}", size + extra + base / 2
    if role == "dropped":
        yield (Part((text,)),), "optional", 2.8


@lru_cache(maxsize=512)
def types_of(text: str) -> list[str]:
    """Of several classes of word that fit, the widest and the narrowest."""
    if len(text) > _LONGEST_TYPED or "\n" in text:
        return []
    return [kind for kind in _TYPES if engine.is_all(KINDS[kind].source, text)]


def mark_choices(passage: Passage, span: Span) -> list[Choice]:
    """For the punctuation and spacing between the stretches with content."""
    text = spaced(passage.text[span[0] : span[1]])
    core, name = text.strip(" "), hole(span).name
    lead, trail = text[: len(text) - len(text.lstrip(" "))], text[len(text.rstrip(" ")) :] * bool(core)
    readings: list[tuple[Elements, str, float]] = [((text,), "literal", 0)]
    if "  " in passage.text[span[0] : span[1]] and "\n" not in text:
        readings.append(((text.replace(" ", "  "),), "wide", 0.4))
    if core and not trail and passage.text[span[1] :][:1].isalnum():
        readings.append(((text, Part((" ",))), "spaced", 1.8))
    is_plain = not re.search(r"[\n()\[\]{}]", text)
    if core and "\n" not in text:
        readings.append(((Part((text,)),), "optional", 2.2))
        if len(set(core)) == 1 and is_plain:
            run = Hole(name, regex=re.escape(core[0]).replace("\\ ", " ") + "+")
            readings.append((joined(list[Element]([lead, run, trail])), "run", 2.2 - (len(core) > 1)))
        if core != text:
            readings.append(
                (joined([Part((lead,)) if lead else "", core, Part((trail,)) if trail else ""]), "snug", 2)
            )
    for kind, marks in () if passage.enclosing(*span) and core == "," else _MARK_CLASSES:
        if len(core or text) == 1 and (core or text) in marks:
            found = [mark for mark in marks if mark == (core or text) or mark in passage.task.chunk]
            if len(found) == 1:
                continue
            either = Hole(name, choices=tuple(found))
            readings.append((joined(list[Element]([lead * bool(core), either, trail])), kind, 2.2))
    if is_plain and len(text) < 4:
        readings.append(((Hole(name, regex=r"\W*"),), "any marks", 3))
    shape = re.sub(" +", " ", text)[:3]
    return [
        Choice(
            elements,
            (
                f"@t marks {kind}",
                f"t marks {kind} {shape}",
                f"t marks {kind} {passage.grade(passage.share(text))}",
            ),
            size,
            ("anchor", "end") if kind == "optional" and span[1] == passage.end else None,
        )
        for elements, kind, size in readings
    ]
