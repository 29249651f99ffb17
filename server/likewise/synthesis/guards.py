"""Conditions that tell the lines to edit, keep or drop from the others."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import filterfalse, islice
from typing import NamedTuple

from likewise.language import engine
from likewise.language.conditions import BLANK, COMMENT, IN_CODE, Compare, Matches, all_of, any_of, negate
from likewise.language.english import counted, ordinal, quote
from likewise.language.node import Condition
from likewise.language.patterns import Pattern, escape, none_of, repeated, whole_word
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.tokens import TOKENS
from likewise.synthesis.costs import Features
from likewise.synthesis.line import Line, character_kind
from likewise.synthesis.positions import DELIMITERS
from likewise.synthesis.problem import Hints
from likewise.synthesis.shapes import outline

_TYPED = ("digit", "letter", "date", "time", "email", "url", "ip", "money", "phone")
_NUMBER = TOKENS["number"].source
_NUMBERS = {
    place: Rewrite(Pattern(rf"^.*?(?<![\w.])({_NUMBER}){ahead}.*$", "the line"), (Capture(1),))
    for place, ahead in (("first", ""), ("last", r"(?!.*\d)"))
}
_WORDS_TRIED = 8
_WORD = re.compile(r"[^\W\d]\w+")
_TWO_PARTS = re.compile(r"^\W+\w+|^\w+\W+\w+")


class Guard(NamedTuple):
    condition: Condition
    cost: float
    features: Features
    others: tuple[bool, ...] = ()
    """Its verdicts on the other lines that the search was given."""


def separating(
    wanted: Sequence[str],
    unwanted: Sequence[str],
    line: Line,
    others: Sequence[str] = (),
    added: Sequence[str] = (),
    role: str = "guard",
) -> list[Guard]:
    """Conditions that hold for all the wanted lines and none of the unwanted, cheapest first.

    `line` supplies the instruction. `added` are texts that the edit inserts: a line that has them is done.
    What a line merely looks like counts only if an example has to be told from another, or is deleted.
    """
    tests = [
        *_from_instruction(line.hints),
        *_thresholds(line.hints),
        *_said_elsewhere(line, others),
        *_generic(added),
    ]
    for text in dict.fromkeys([*wanted[:3], *unwanted[:3]]):
        tests += _said_of(text, line)
        if unwanted or role == "drop":
            tests += _looks_of(text, line, with_words=role != "branch")
    if unwanted or role == "drop":
        tests += _TYPES
    known = len(wanted) + len(unwanted)
    texts = [*wanted, *unwanted, *others]
    admitting: list[tuple[Guard, list[bool]]] = []
    rejecting: list[tuple[Guard, list[bool]]] = []
    for condition, (kind, cost) in {c: (kind, cost) for c, kind, cost in reversed(tests)}.items():
        verdicts = condition.select(texts)
        for negated, picked in enumerate((verdicts, [not verdict for verdict in verdicts])):
            admits = all(picked[: len(wanted)])
            if admits or (unwanted and not any(picked[len(wanted) : known])):
                features = (f"@{role} {'not ' * negated}{kind}",)
                guard = Guard(
                    negate(condition) if negated else condition,
                    cost + 0.3 * negated,
                    features,
                    tuple(picked[known:]),
                )
                settled = (
                    [not verdict for verdict in picked[len(wanted) : known]]
                    if admits
                    else picked[: len(wanted)]
                )
                (admitting if admits else rejecting).append((guard, settled))
    found = [guard for guard, rejected in admitting if all(rejected)]
    if not found:
        found = [*_covers(admitting, "and"), *_covers(rejecting, "or")]
    return sorted(found, key=lambda guard: guard.cost)


def _covers(partial: list[tuple[Guard, list[bool]]], conjunction: str) -> Iterator[Guard]:
    """Greedy combinations of guards, each of which settles some of the lines."""
    partial = sorted((entry for entry in partial if any(entry[1])), key=lambda e: e[0].cost - sum(e[1]))
    for first, settled in partial[:4]:
        chosen = [first]
        for guard, more in partial:
            if len(chosen) < 4 and any(new and not old for new, old in zip(more, settled, strict=True)):
                chosen.append(guard)
                settled = [new or old for new, old in zip(more, settled, strict=True)]
        if all(settled):
            combine = all_of if conjunction == "and" else any_of
            features = tuple(name for guard in chosen for name in guard.features)
            others = tuple(
                map(all if conjunction == "and" else any, zip(*(g.others for g in chosen), strict=True))
            )
            yield Guard(
                combine(*(g.condition for g in chosen)), sum(g.cost for g in chosen), features, others
            )


Test = tuple[Condition, str, float]
"""A condition, its kind and its cost."""


def _matches(source: str, label: str) -> Matches:
    return Matches(Pattern(source), label)


_TYPES: list[Test] = [
    (_matches(r"^\s", "is indented"), "indented", 2),
    (_matches(r"\p{Ll}", "has a small letter"), "lowercase", 2.6),
    *((Matches(TOKENS[name].pattern), name if name in _TYPED[:2] else "typed", 2) for name in _TYPED),
]


def _about(text: str, kind: str, cost: float) -> Iterator[Test]:
    yield _matches(escape(text), f"contains {quote(text)}"), f"contains {kind}", cost
    yield _matches(rf"^\s*{escape(text)}", f"starts with {quote(text)}"), f"starts {kind}", cost + 0.2
    yield _matches(rf"{escape(text)}\s*$", f"ends with {quote(text)}"), f"ends {kind}", cost + 0.3


def _from_instruction(hints: Hints) -> Iterator[Test]:
    local = [condition for condition in hints.conditions if condition.local][:6]
    for rank, condition in enumerate(local):
        yield condition, f"asked {min(rank, 2)}", 0.3 * rank
        yield (
            all_of(condition, IN_CODE),
            f"asked {min(rank, 2)} in code",
            1 + 0.3 * rank,
        )
    literals = [text for text in hints.literals if text.strip()][:4]
    for text in literals:
        yield from _about(text, "literal", 1.2)
        if whole_word(text) != escape(text):
            yield _matches(whole_word(text), f"has the word {quote(text)}"), "word literal", 1.3
    if len(literals) > 1:
        choices = "|".join(map(escape, literals))
        names = " or ".join(map(quote, literals))
        yield _matches(choices, f"contains {names}"), "contains any literal", 1.8
        yield _matches(rf"^\s*(?:{choices})", f"starts with {names}"), "starts any literal", 2
    for name in hints.tokens[:3]:
        yield Matches(TOKENS[name].pattern), "named token", 1.5


def _thresholds(hints: Hints) -> Iterator[Test]:
    for number in hints.numbers[:2]:
        for place, value in _NUMBERS.items():
            for operator in (">", ">="):
                condition = Compare(value, operator, Decimal(number), f"a {place} number")
                yield condition, f"compare {operator}", 1.8 + 0.2 * (place == "last")
        yield _matches(f"^.{{{min(number, 9999) + 1}}}", f"is longer than {number} characters"), "longer", 2.4


def _said_elsewhere(line: Line, others: Sequence[str]) -> Iterator[Test]:
    """Words of the other lines that the instruction names, as in "except the warnings"."""
    words = dict.fromkeys(re.findall(r"[^\W\d]{3,}", "\n".join(others)))
    said = [word for word in words if line.mentions(word) and word not in line.text]
    for word in sorted(said, key=len, reverse=True)[:3]:
        yield _matches(whole_word(word), f"has the word {quote(word)}"), "word elsewhere", 2.2


def _generic(added: Sequence[str]) -> Iterator[Test]:
    yield BLANK, "blank", 0.5
    yield COMMENT, "comment", 0.9
    yield IN_CODE, "in code", 1.1
    for text in dict.fromkeys(text.strip() for text in added if text.strip()):
        for condition, kind, cost in _about(text, "added", 0.8):
            yield condition, kind, cost
            yield any_of(condition, BLANK, COMMENT), f"{kind}, blank or comment", cost + 0.4


def _said_of(text: str, line: Line) -> Iterator[Test]:
    """Of the words in a line that the instruction names."""
    if (first := re.match(r"\s*(\w+|[^\w\s]+)", text)) and len(fellows := line.fellows(first[1])) > 1:
        source = rf"^\s*(?:{'|'.join(map(escape, fellows))})\b"
        yield _matches(source, f"starts with {' or '.join(map(quote, fellows))}"), "starts listed", 1.2
    yield from (test for head, test in _heads(text, line) if line.mentions(head))
    for word in list(filter(line.mentions, dict.fromkeys(_WORD.findall(text))))[:_WORDS_TRIED]:
        yield from _about_word(word, text, said=True)
        yield _matches(f"(?i:{escape(word)})", f"contains {quote(word)} in any case"), "word any case", 2


def _heads(text: str, line: Line) -> Iterator[tuple[str, Test]]:
    stripped = text.strip()
    if first := re.match(r"\w+|[^\w\s]+", stripped):
        heads = [first[0], stripped.split()[0][:30], *_TWO_PARTS.findall(stripped[:60])]
        for rank, head in enumerate(dict.fromkeys(heads)):
            kind = f"starts {'word' if head[0].isalnum() else 'mark'} {line.mentions(head):d} {rank}"
            source = rf"^\s*{escape(head)}" + r"\b" * head[-1].isalnum()
            yield head, (_matches(source, f"starts with {quote(head)}"), kind, 1.5 + len(head) / 30)


def _about_word(word: str, text: str, *, said: bool) -> Iterator[Test]:
    kind = f"word {said:d} {'capitals' if word.isupper() else 'plain'}"
    yield (
        _matches(whole_word(word), f"has the word {quote(word)}"),
        kind,
        3 - 1.5 * said - 0.5 * word.isupper(),
    )
    if not (said or word.isupper()):
        return
    if word in (chunks := text.split()[:4])[1:]:
        place = chunks.index(word)
        source = r"^\s*" + repeated(r"\S+\s+", place) + escape(word) + r"\b"
        yield _matches(source, f"has {quote(word)} as its {ordinal(place + 1)} word"), "word in place", 1.8
    for mark in DELIMITERS:
        if word in (cells := text.split(mark)) and len(cells) > 1:
            place, cell = cells.index(word), f"{none_of(mark)}*{escape(mark)}"
            source = f"^{repeated(cell, place)}{escape(word)}(?!{none_of(mark)})"
            yield (
                _matches(source, f"has {quote(word)} as its {ordinal(place + 1)} field"),
                "field in place",
                1.5,
            )


def _looks_of(text: str, line: Line, *, with_words: bool) -> Iterator[Test]:
    stripped = text.strip()
    if not stripped:
        return
    yield from (test for head, test in _heads(text, line) if with_words or not any(map(str.isalnum, head)))
    for edge, anchor, verb in ((stripped[0], r"^\s*{}", "starts"), (stripped[-1], r"{}\s*$", "ends")):
        source, noun = escape(edge), quote(edge)
        if edge.isalnum():
            yield (
                _matches(anchor.format(r"\w"), f"{verb} with a letter or digit"),
                f"{verb} alphanumeric",
                1.8,
            )
            classes = ((r"\d", "a digit"), (r"\p{Lu}", "a capital"), (r"\p{Ll}", "a small letter"))
            source, noun = classes[0 if edge.isdigit() else 1 if edge.isupper() else 2]
        yield _matches(anchor.format(source), f"{verb} with {noun}"), f"{verb} {character_kind(edge)}", 2
    for word in list(filterfalse(line.mentions, dict.fromkeys(_WORD.findall(text))))[
        : _WORDS_TRIED * with_words
    ]:
        yield from _about_word(word, text, said=False)
    for mark in islice(dict.fromkeys(re.findall(r"[^\w\s]|\t", text)), 6):
        yield _matches(escape(mark), f"contains {quote(mark)}"), "contains mark", 2.4
        if mark in DELIMITERS:
            count = text.count(mark)
            source = f"^{repeated(f'{none_of(mark)}*{escape(mark)}', count)}{none_of(mark)}*$"
            yield _matches(source, f"has {counted(count + 1, 'field')}"), "fields", 2.6
    if len(stripped) < 30:
        source = r"^\s*" + outline(stripped, r"\p{L}+") + r"\s*$"
        yield _matches(source, f"is shaped like {quote(stripped)}"), "outline", 2.4
    if (count := len(engine.find_all(r"\S+", text))) < 6:
        source = r"^\s*\S++" + repeated(r"\s+\S++", count - 1) + r"\s*$"
        yield _matches(source, f"has {counted(count, 'word')}"), "word count", 3
