"""A forecast in words: a title, and the text of the hover. Users' text stays text in it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from likewise.editing.forecast import Forecast
from likewise.editing.wording import changed_part, one_line
from likewise.language.english import counted

TITLE = "Transform by example: "
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$@]|:(?=//)|(?<=www)\.|^[#+=-]|(?<=^\d)[.)]")
_LONGEST_LINE = 160
_LONGEST_SENTENCE = 2_000
_MOST_EXAMPLES = 3
_MOST_LINES = 4


class Block(NamedTuple):
    """A paragraph or, with a `language`, lines to show as they are."""

    text: str
    language: str | None = None


def title(forecast: Forecast) -> str:
    selection = len(forecast.baseline.scope) < forecast.state.line_count
    return title_for(forecast, "selection" if selection else "file")


def title_for(forecast: Forecast, scope: str) -> str:
    return f"{TITLE}change {changed_lines(forecast)} in the {scope}"


def alternative_title(reading: Forecast, likeliest: Forecast) -> str:
    """Rules begin alike and menus cut them short, so a line that tells them apart comes first."""
    rule = one_line(reading.transform.program.english().removesuffix("."), 200)
    lead = ""
    if change := reading.first_difference(likeliest):
        result = one_line(changed_part(change.before, change.after), 50)
        lead = f"line {change.line + 1} " + ("stays: " if change.after == change.before else f"→ {result}: ")
    return f"{TITLE}or {lead}{rule[0].lower()}{rule[1:]} ({changed_lines(reading)})"


def changed_lines(forecast: Forecast) -> str:
    return "about " * forecast.tally.estimated + counted(forecast.tally.changed, "line")


def counts(forecast: Forecast) -> str:
    tally, doubts = forecast.tally, forecast.doubts_at_a_glance
    text = f"{changed_lines(forecast)} will change, {tally.unchanged:,} will stay"
    text += f", {'' if doubts.exact else 'about '}{doubts.expected:,.0f} in doubt."
    return text[0].upper() + text[1:]


def summary(forecast: Forecast) -> list[Block]:
    transform, lesson = forecast.transform, forecast.study.lesson
    blocks = [Block(TITLE + transform.explain()), *map(Block, transform.notes)]
    if transform.regex is not None:
        blocks.append(Block(f"find     {transform.regex}\nreplace  {transform.replacement}", "text"))
    if examples := forecast.study.examples:
        blocks.append(Block(f"Learned from {counted(len(examples), 'example')}:"))
        blocks.append(_diff(examples[:_MOST_EXAMPLES]))
    blocks.append(Block(counts(forecast)))
    if samples := forecast.tally.samples:
        blocks.append(
            _diff([([before], [] if after is None else after.split("\n")) for _, before, after in samples])
        )
    if doubts := forecast.doubts_at_a_glance.found[:_MOST_LINES]:
        places, texts = forecast.baseline.places, forecast.baseline.lines
        listed = (f"{places[index] + 1}: {one_line(texts[index], _LONGEST_LINE)}" for index in doubts)
        blocks.append(Block("Check these lines:"))
        blocks.append(Block("\n".join(listed), "text"))
    if lesson.comment:
        lines = "comment and its example lines are" if lesson.comment.examples else "comment is"
        blocks.append(Block(f"The {lines} removed when the transform is applied."))
    return blocks


def markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(
        _fenced(text, language) if language else _MARKUP.sub(r"\\\g<0>", one_line(text, _LONGEST_SENTENCE))
        for text, language in blocks
    )


def plain_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _diff(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Block:
    lines = (line for before, after in pairs for line in (*_signed("-", before), *_signed("+", after)))
    return Block("\n".join(lines), "diff")


def _signed(sign: str, lines: Sequence[str]) -> Iterator[str]:
    yield from (f"{sign} {one_line(line, _LONGEST_LINE)}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"{sign} …"
