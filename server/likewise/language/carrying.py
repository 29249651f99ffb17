"""The steps that edit each member of a list in the light of the others: number, fill down and align."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from likewise.language.conditions import BLANK, Not
from likewise.language.english import ordinal, quote, several
from likewise.language.keys import key_english
from likewise.language.node import Action, Condition, Edit, Item, Parameter, Step
from likewise.language.patterns import Pattern, csv_field, escape, repeated
from likewise.language.units import Member, fields, split_each

START = Pattern("^", "the start")
END = Pattern("$", "the end")
FIRST_NUMBER = Pattern(r"\d+", "the first number")
Numerals = Literal["1", "a", "A", "i", "I"]
_ROMAN = dict(
    zip(
        ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
_HIGHEST_ROMAN = 3999
MOST_WIDTH = 100
"""Padding that a program asks for stops here."""


@dataclass(frozen=True, slots=True)
class Enumerate(Step):
    """Puts a counter in place of the first match of `at`, in the members that have one and `when` picks."""

    before: str = ""
    after: str = ". "
    at: Pattern = START
    start: int = 1
    step: int = 1
    width: int = 0
    fill: Literal["0", " "] = "0"
    numerals: Numerals = "1"
    when: Condition | None = None

    def run(self, items: Sequence[Item]) -> list[Item]:
        texts = [item.text for item in items]
        picked = self.when.select(texts) if self.when else [True] * len(texts)
        result, count = [], self.start
        for item, wanted, parts in zip(items, picked, split_each(self.at, texts), strict=True):
            if wanted and parts[1:]:
                parts[1] = self.label(count)
                count += self.step
            result.append(Item("".join(parts), item.origin))
        return result

    def label(self, count: int) -> str:
        numeral, width = written(count, self.numerals), min(self.width, MOST_WIDTH)
        return self.before + (numeral.zfill(width) if self.fill == "0" else numeral.rjust(width)) + self.after

    def english(self, unit: str = "line") -> str:
        members = f"each {unit} that {self.when.english()}" if self.when else f"the {several(unit)}"
        labels = ", ".join(quote(self.label(self.start + turn * self.step)) for turn in range(2))
        place = "" if self.at == START else f", at {self.at.english()}"
        return f"number {members} {labels} and so on{place}"

    def traits(self) -> tuple[str, ...]:
        return ("Enumerate", f"Enumerate:{self.numerals}", *("Enumerate:again",) * (r"\d" in self.at.source))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(
            after: str = ". ", start: int = 1, step: int = 1, width: int = 0, skips_blanks: bool = False
        ) -> Enumerate:
            before, sample, rest = after.partition(str(start).zfill(width))
            frame = (before, rest) if sample else ("", after)
            return cls(*frame, START, start, step, width, when=Not(BLANK) if skips_blanks else None)

        numbering = (
            "number the lines",
            "add line numbers followed by {after}",
            "prefix each row with a counter starting at {start}",
            "enumerate the items as {after}",
            "make it a numbered list",
            "put a sequence number padded to {width} digits in front of each line",
            "number the non-empty lines from {start} in steps of {step}",
            "give every entry an incrementing index",
            "number each line, with {after} between the number and the text",
            "prepend the line number and {after}",
            "add a running number",
            "put {after} after each line number",
            "number the lines, counting up from {start}",
        )
        renumbering = (
            "renumber the list",
            "renumber the items consecutively from {start}",
            "fix the numbering",
            "make the existing numbers sequential again",
            "resequence the steps in increments of {step}",
        )
        counting = (
            Parameter("start", "integer", False, ("from", "at", "starting", "beginning")),
            Parameter("step", "integer", False, ("by", "steps of", "increments of", "step")),
        )
        parameters = (
            Parameter("after", "text", False, ("followed by", "as", "like", "and", "with")),
            *counting,
            Parameter("width", "integer", False, ("digits", "digit", "width", "padded")),
            Parameter("skips_blanks", "flag", False, ("non-empty", "non-blank", "nonblank", "nonempty")),
        )
        return (
            Action("number", "count", "Number the members of a list.", numbering, build, parameters),
            Action(
                "renumber",
                "count",
                "Replace the numbers of a list with consecutive ones.",
                renumbering,
                lambda start=None, step=1: cls("", "", FIRST_NUMBER, step if start is None else start, step),
                counting,
            ),
        )


def written(count: int, numerals: Numerals) -> str:
    """Letters run on from z to aa. A count that the numerals cannot write is written in digits."""
    if numerals == "1" or count < 1 or (numerals in "iI" and count > _HIGHEST_ROMAN):
        return str(count)
    text = ""
    if numerals in "iI":
        for letters, value in _ROMAN.items():
            times, count = divmod(count, value)
            text += letters * times
    while count:
        count, letter = divmod(count - 1, 26)
        text = chr(ord("A") + letter) + text
    return text if numerals.isupper() else text.lower()


@dataclass(frozen=True, slots=True)
class FillDown(Step):
    """Puts the latest value above in place of the first match of `gap`.

    A member gives a value where `value` fits it and is not empty. Where both apply, `gap_first` says
    whether the member takes a value or gives one.
    """

    value: Edit | None
    gap: Pattern
    before: str = ""
    after: str = ""
    gap_first: bool = True

    def run(self, items: Sequence[Item]) -> list[Item]:
        texts = [item.text for item in items]
        values = self.value.run_all(texts) if self.value else texts
        result, latest = [], None
        for item, value, parts in zip(items, values, split_each(self.gap, texts), strict=True):
            if value and not (self.gap_first and parts[1:]):
                latest = value
            elif latest and parts[1:]:
                parts[1] = self.before + latest + self.after
            result.append(Item("".join(parts), item.origin))
        return result

    def english(self, unit: str = "line") -> str:
        value = f"{key_english(self.value)} of the nearest {unit}" if self.value else f"the nearest {unit}"
        return f"fill down: put {value} above at {self.gap.english()}"

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(key: Edit | None = None) -> FillDown:
            return cls(key, Pattern(r"^\s*$", "each blank one"))

        samples = (
            "fill down",
            "fill the blanks with the previous value",
            "fill empty cells in {key} with the value above",
            "copy the last value down into the gaps",
            "carry {key} forward where it is missing",
            "forward fill {key}",
            "repeat the entry above on empty lines",
        )
        parameters = (Parameter("key", "key", False, ("in", "of")),)
        return (Action("fill down", "fill", "Fill gaps with the value above.", samples, build, parameters),)


def fill_field(delimiter: str, place: int, mark: str = "") -> FillDown:
    """Fills the cells of a column that are blank or hold only `mark`. The place counts from 1."""
    earlier = repeated(csv_field(delimiter) + escape(delimiter), place - 1)
    padding = "" if delimiter == " " else " *"
    source = rf"^(?!$){earlier}\K{padding}{escape(mark)}(?={escape(delimiter)}|$)"
    return FillDown(Member(fields(delimiter), place), Pattern(source, f"an empty {ordinal(place)} field"))


@dataclass(frozen=True, slots=True)
class Align(Step):
    """Turns the first match of `gap`, or all, into at least `least` spaces, so that columns line up.

    With `right`, the cells that follow the gaps end in one column. `mark` is written after the spaces,
    for a gap that takes one in. Width is as a terminal shows it.
    """

    gap: Pattern
    least: int = 1
    every: bool = False
    right: bool = False
    mark: str = ""

    def run(self, items: Sequence[Item]) -> list[Item]:
        rows = [
            parts[::2] if self.every or not parts[1:] else [parts[0], "".join(parts[2:])]
            for parts in split_each(self.gap, [item.text for item in items])
        ]
        rows = [[first, *(self.mark + cell for cell in rest)] for first, *rest in rows]
        texts = [[row[0]] for row in rows]
        ends = [_width(row[0]) for row in rows]
        places = list(range(len(rows)))
        column = 1
        while places := [place for place in places if len(rows[place]) > column]:
            widths = {place: _width(rows[place][column]) for place in places}
            reach = {place: ends[place] + widths[place] * self.right for place in places}
            edge = max(reach.values()) + min(self.least, MOST_WIDTH)
            for place in places:
                texts[place] += [" " * (edge - reach[place]), rows[place][column]]
                ends[place] += edge - reach[place] + widths[place]
            column += 1
        return [Item("".join(text), item.origin) for text, item in zip(texts, items, strict=True)]

    def english(self, unit: str = "line") -> str:
        return f"{'right-' * self.right}align the {several(unit)} on {self.gap.english()}"

    def traits(self) -> tuple[str, ...]:
        return ("Align", "Align:right" if self.right else "Align:left")

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(mark: str = "", right: bool = False) -> Align:
            if mark.strip():
                return cls(gap_before(mark.strip()))
            return cls(INDENT, 0, right=True) if right else cls(COLUMN_GAPS, every=True)

        samples = (
            "align the columns",
            "align on {mark}",
            "line up the {mark} signs",
            "pad with spaces so that each {mark} is in the same column",
            "right-align the lines",
            "tabulate the text into neat columns",
        )
        parameters = (
            Parameter("mark", "text", False, ("on", "at", "by", "up")),
            Parameter("right", "flag", False, ("right", "right-align", "right-justify")),
        )
        return (Action("align", "layout", "Line text up in columns.", samples, build, parameters),)


INDENT = Pattern(r"^ *(?=\S)", "their ends")
COLUMN_GAPS = Pattern(r"(?<=\S)[ \t]+(?=\S)", "their columns")


def gap_before(mark: str) -> Pattern:
    return Pattern(rf"(?<=\S) *(?={escape(mark)})", quote(mark))


def _width(text: str) -> int:
    if text.isascii():
        return len(text.expandtabs())
    from wcwidth import wcswidth

    width: int = wcswidth(text.expandtabs())
    return len(text) if width < 0 else width
