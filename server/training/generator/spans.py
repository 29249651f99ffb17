"""The spans that an edit is for, and the words that pick some of them."""

import re
from dataclasses import dataclass, replace

from likewise.language import engine
from likewise.language.conditions import Not
from likewise.language.edits import chain
from likewise.language.node import Condition, Edit
from likewise.language.parts import Collect
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.rewrite import Capture, Piece, Rewrite
from training.generator.changes import Change
from training.generator.drawing import Draw, Reading, combine

LINE = r"\S.*"
_NUMBER = ("number", "number|number|number|value|figure")
TYPES = {
    **dict.fromkeys(("number", "integer", "decimal", "large", "padded"), _NUMBER),
    **dict.fromkeys(("time", "clock", "instant"), ("time", "time")),
    "grouped": ("amount", "number|total"),
    "money": ("money", "price|price|dollar amount|cost"),
    "percentage": ("percentage", "percentage|percent value"),
    "date": ("date", "date"),
    "email": ("email", "email|e-mail address|email address"),
    "url": ("url", "URL|link|url|web address"),
    "phone": ("phone", "phone number|telephone number"),
    "ip": ("ip", "IP address|IP|ip"),
    "file": ("file", "file name|filename"),
    "version": ("version", "version|version number"),
    "hex": ("hex", "hex number|hex value"),
    "hashtag": ("hashtag", "hashtag"),
    "mention": ("mention", "mention|handle|@mention"),
}
"""For a kind of slot, its token type and its nouns."""


@dataclass(frozen=True)
class Target:
    """The matches of `body` that `which` picks, between `before` and `after`, and within `scope`.

    `kind` says what the spans hold, and so which changes suit them.
    """

    kind: str
    body: str
    which: Condition | None = None
    before: str = ""
    after: str = ""
    scope: "Target | None" = None

    def changed(self, change: Change) -> Edit:
        pattern, group = self._pattern()
        pieces: tuple[Piece, ...] = change.pieces(group)
        edit = Rewrite(pattern, (Capture(1), *pieces, Capture(3)) if group else pieces, self.which)
        return self.scope.changed(Change(edit=edit)) if self.scope else edit

    def extracted(self, joiner: str = " ") -> Edit:
        edit = Collect(*self._pattern(), self.which, joiner=joiner)
        return chain(self.scope.extracted(), edit) if self.scope else edit

    @property
    def is_line(self) -> bool:
        return self.body == LINE

    def _pattern(self) -> tuple[Pattern, int]:
        if self.before or self.after:
            return Pattern(f"({self.before})({self.body})({self.after})"), 2
        return Pattern(self.body), 0


def occurrence(draw: Draw, spans: Reading[Target]) -> Reading[Target]:
    """Some of the spans, whose words are a singular noun."""
    found = spans.meant
    texts = [(found.scope.extracted().run(line.text) if found.scope else line.text) for line in draw.lines]
    source = f"(?:{found.before})(?:{found.body})(?:{found.after})"
    most = max(len(engine.find_all(source, text or "")) for text in texts)
    place = draw.pick(range(2, min(most, 8) + 1)) if most > 1 else 1
    options: list[tuple[Condition | None, str]] = [
        (None, "{each} {noun}|all {nouns}|the {nouns}|all the {nouns}")
    ]
    if most > 1:
        options *= 3
        options += [
            (At((place,)), "the {nth} {noun}") for place in (1, 1, 1, -1, -1, -1, place, place, place)
        ]
    if most > 2:
        options += [
            (At((-2,)), "the {nth} {noun}"),
            draw.pick(
                (
                    (Range(1, 2), "the first two {nouns}|the first 2 {nouns}"),
                    (Range(-2), "the last two {nouns}|the last 2 {nouns}"),
                    (At((1, -1)), "the first and last {noun}"),
                    (Range(2, -1, 2), "every second {noun}|every 2nd {noun}"),
                )
            ),
            draw.pick(
                (
                    (
                        Range(2),
                        "every {noun} except the first|all {nouns} but the first|each {noun} after the first",
                    ),
                    (Not(At((-1,))), "every {noun} except the last|all {nouns} but the last one"),
                )
            ),
        ]
    which, phrasings = draw.pick(options)
    if most == 1 and found.kind in TYPES:
        phrasings = "the {noun}|the {noun}|the {nouns}|{each} {noun}"
    nth = draw.ordinal(which.places[0]) if isinstance(which, At) else ""
    words = draw.say(phrasings, noun=spans.words, nouns=_plural(found, spans.words), nth=nth)
    plain: list[Condition | None] = [None, At((1,)), At((-1,))]
    guesses = [*plain, At((2,)), At((-2,))] if which in plain else None
    return combine(lambda one, some: replace(one, which=some), words, spans, Reading(which, "", (), guesses))


def _plural(found: Target, noun: str) -> str:
    if found.kind == "literal" or noun[0] in "\"'`":
        return f"occurrences of {noun}"
    head, rest = re.split(r"(?= (?:of|in|longer|\w+ing) |$)", noun, maxsplit=1)
    return head + ("es" if head.endswith(("s", "sh")) else "s") + rest
