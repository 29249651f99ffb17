"""The choices that are about a whole rule: its clauses, and a test of the line."""

import re
from collections.abc import Iterator, Sequence

from likewise.language.conditions import Not
from likewise.language.node import Condition
from likewise.language.templates.substitution import Fits
from likewise.language.templates.tree import Hole, Template
from likewise.synthesis.differences import Window
from likewise.synthesis.line import content_of
from likewise.synthesis.natural.passage import Passage
from likewise.synthesis.natural.sketches import Choice
from likewise.synthesis.task import BREAK

_SCOPES = {
    "code": {"code": 0.0, "anywhere": 0.4, "uncommented": 1.2},
    "string": {"anywhere": 0.0, "uncommented": 0.5, "code": 1.0},
    "comment": {"anywhere": 0.0, "code": 2.0},
}
"""Their sizes, by where the example's change is."""


def settings(passage: Passage, window: Window, action: str) -> Iterator[list[Choice]]:
    start, end = window[:2]
    place, text = passage.place_of(start, end), passage.text[start:end]

    def choices(option: str, sizes: dict[str, float], fact: object) -> list[Choice]:
        return [
            Choice((), (f"@t {option} {value}", f"t {option} {value} {action} {fact}"), size, (option, value))
            for value, size in sizes.items()
        ]

    yield choices("scope", _SCOPES[place], f"{place} {passage.syntax != 'unknown':d}")
    inner = passage.cuts_word(start) or passage.cuts_word(end)
    sizes = (1.0, 0.0, 0.5) if inner else (0.0, 1.5, 1.5)
    yield choices(
        "bounds", dict(zip(("words", "parts", "inside"), sizes, strict=True)), f"{inner:d} {content_of(text)}"
    )
    if len({passage.text[a:b] for a, b in passage.words}) < len(passage.words):
        yield choices("names", {"same": 0.0, "apart": 0.8}, "")
    others = "\n".join(passage.task.lines[1:])
    words = re.findall(r"[^\W\d]+", text)
    if any(others.lower().count(word.lower()) > others.count(word) for word in words):
        yield choices("casing", {"exact": 0.0, "nocase": 1.0}, content_of(text))
    if any(passage.text.count(mark) > 1 and other in others for mark, other in ("'\"", "\"'")):
        yield choices("quotes", {"these": 0.0, "either": 1.2}, "")


def tests(passage: Passage, constants: Sequence[str], action: str) -> list[Choice]:
    """Only on evidence: some line already has what the rule writes, or the instruction names a word."""
    found: list[tuple[Condition | None, str, float]] = [(None, "none", 0)]
    others = passage.task.lines[1:]
    lines = [line.strip() for text in constants for line in text.split(BREAK)]
    words = [word for text in lines for word in re.findall(r"[^\W\d]\w+", text)[:1]]
    for kind, texts in (("done", lines), ("done word", words)):
        for text in sorted(dict.fromkeys(texts), key=len, reverse=True)[:2]:
            if text and text not in passage.text and any(text in line for line in others):
                found.append((Not(_holding(text)), f"{kind} {content_of(text)}", 0.6))
    said = [passage.text[start:end] for start, end in passage.words if end - start > 2]
    for word in [word for word in dict.fromkeys(said) if passage.line.mentions(word)][:3]:
        if len(fellows := passage.fellows(word)) > 1:
            found.append((Fits(Template((Hole("_", choices=tuple(fellows)),))), "listed", 1.2))
        found.append((_holding(word), f"said {passage.grade(passage.share(word))}", 1.5))
    return [
        Choice((), (f"@t test {kind}", f"t test {kind} {action}"), size, node=test)
        for test, kind, size in found
    ]


def _holding(text: str) -> Fits:
    return Fits(Template((text,)))
