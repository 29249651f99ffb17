"""A forecast in words: a title, and the text of the hover. Users' text stays text in it."""

import json
import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types

from likewise.editing.differences import indent_of
from likewise.editing.forecast import Forecast, LineChange
from likewise.editing.wording import changed_part, one_line
from likewise.language.english import counted
from likewise.language.notation.printing import printed
from likewise.transform.transform import Transform

TITLE = "Transform by example: "
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$@]|:(?=//)|(?<=www)\.|^[#+=-]|(?<=^\d)[.)]")
_LONGEST_LINE = 160
_LONGEST_SENTENCE = 2_000
_MOST_EXAMPLES = 3
_MOST_LINES = 4
_LONGEST_SAMPLE = 60


class Block(NamedTuple):
    """A paragraph or, with a `language`, lines to show as they are. `links` follow a paragraph."""

    text: str
    language: str | None = None
    links: Sequence[types.Command] = ()


def rule_in_a_line(transform: Transform) -> str:
    return printed(transform.program, " ;; ")


def english_of(transform: Transform) -> str | None:
    """Only where it is quicker to read than the rule."""
    english = transform.program.english()
    return english if len(english) < len(transform.rule) else None


def title(forecast: Forecast, lead: str | None = None) -> str:
    selection = forecast.study.lesson.selected
    return title_for(forecast, "selection" if selection else "file", lead)


def title_for(forecast: Forecast, scope: str, lead: str | None = None) -> str:
    changes = forecast.tally.first
    verb = "delete" if changes and all(change.after is None for change in changes) else "change"
    return f"{lead or _lead(forecast)}: {verb} {changed_lines(forecast)} in the {scope}"


def _lead(forecast: Forecast) -> str:
    return "Redo the others to match this correction" if forecast.redoes else TITLE.removesuffix(": ")


def alternative_title(reading: Forecast, likeliest: Forecast) -> str:
    """Rules begin alike and menus cut them short, so a line that tells them apart comes first."""
    rule = one_line(rule_in_a_line(reading.transform), 200)
    lead = ""
    if change := reading.first_difference(likeliest):
        result = one_line(changed_part(change.before, change.after), 50)
        lead = f"line {change.line + 1} " + ("stays: " if change.after == change.before else f"→ {result}: ")
    return f"{TITLE}or {lead}{rule} ({changed_lines(reading)})"


def changed_lines(forecast: Forecast) -> str:
    return "about " * forecast.tally.estimated + counted(forecast.tally.changed, "line")


def counts(forecast: Forecast) -> str:
    tally, doubts = forecast.tally, forecast.doubts_at_a_glance
    text = f"{changed_lines(forecast)} will change, {tally.unchanged:,} will stay"
    text += f", {'' if doubts.exact else 'about '}{doubts.expected:,.0f} in doubt."
    guess = "your model's" if forecast.transform.asked else "a guess"
    return text if forecast.transform.sure else f"{text} The rule is {guess}."


def question(forecast: Forecast) -> str:
    """Whether to apply, in a few lines."""
    doubts = forecast.doubtful_samples
    others = (sample for sample in forecast.samples if sample not in doubts)
    samples = [*(f"Line {line + 1}: {_change(old, new)}" for line, old, new in others), *map(_doubt, doubts)]
    return "\n".join([f"{_lead(forecast)}: {counts(forecast)}", forecast.transform.rule, *samples])


def notes_of(forecast: Forecast) -> list[str]:
    lines = ", ".join(str(edit.start + 1) for edit in forecast.study.left_out[:_MOST_LINES])
    note = f"Left out as another kind of edit: line {lines}. A code action there makes it an example."
    return [*forecast.transform.notes, *([note] if lines else [])]


def summary(forecast: Forecast, links: Sequence[types.Command] = ()) -> list[Block]:
    """Editors cut a hover off after about ten lines, so what the user must see comes first."""
    transform, lesson = forecast.transform, forecast.study.lesson
    blocks = [Block(transform.rule, "text"), Block(f"{_lead(forecast)}: {counts(forecast)}", links=links)]
    if doubts := forecast.doubtful_samples:
        blocks.append(Block("\n".join(map(_doubt, doubts)), "text"))
    blocks += map(Block, notes_of(forecast))
    if transform.recipe:
        blocks.append(Block(f"Recipe: {transform.recipe}"))
    regex = [Block(f"find     {transform.regex}\nreplace  {transform.replacement}", "text")] * bool(
        transform.regex
    )
    is_long = len(transform.regex or "") > _LONGEST_LINE
    blocks += [] if is_long else regex
    if english := english_of(transform):
        blocks.append(Block(english))
    if samples := forecast.samples:
        changes = [
            (before.split("\n"), [] if after is None else after.split("\n")) for _, before, after in samples
        ]
        blocks.append(_diff(changes))
    blocks += regex if is_long else []
    if others := [
        other for other in forecast.study.transform.alternatives if other.program != transform.program
    ]:
        blocks.append(Block("Other readings:"))
        blocks += (Block(other.rule, "text") for other in others[:_MOST_EXAMPLES])
    if examples := forecast.study.examples:
        blocks.append(Block(f"Learned from {counted(len(examples), 'example')}:"))
        blocks.append(_diff(examples[:_MOST_EXAMPLES]))
    if lesson.comment:
        lines = "comment and its example lines are" if lesson.comment.examples else "comment is"
        blocks.append(Block(f"The {lines} removed when the transform is applied."))
    return blocks


def _doubt(change: LineChange) -> str:
    line, before, after = change
    stays = f"{_short(before)}  (stays)"
    return f"Check line {line + 1}: {stays if after == before else _change(before, after)}"


def _change(before: str, after: str | None) -> str:
    return f"{_short(before)}  →  {'(deleted)' if after is None else _short(after)}"


def _short(text: str) -> str:
    return one_line("\n".join(map(str.strip, text.split("\n"))), _LONGEST_SAMPLE)


def markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(
        _fenced(text, language) if language else _paragraph(text, links) for text, language, links in blocks
    )


def _paragraph(text: str, links: Sequence[types.Command]) -> str:
    prose = _MARKUP.sub(r"\\\g<0>", one_line(text, _LONGEST_SENTENCE))
    anchors = (
        f"[{link.title}](command:{link.command}?{quote(json.dumps(link.arguments), safe='')})"
        for link in links
    )
    return f"{prose}  \n{' · '.join(anchors)}" if links else prose


def plain_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _diff(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Block:
    lines: list[str] = []
    for before, after in pairs:
        margin = len(commonprefix([indent_of(line) for line in (*before, *after)]))
        for sign, side in (("-", before), ("+", after)):
            lines += _signed(sign, [line[margin:] for line in side])
    return Block("\n".join(lines), "diff")


def _signed(sign: str, lines: Sequence[str]) -> Iterator[str]:
    yield from (f"{sign} {one_line(line, _LONGEST_LINE)}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"{sign} …"
