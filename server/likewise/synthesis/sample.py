"""A small, varied choice of a text's lines, on which candidates are compared."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from likewise.errors import LimitError
from likewise.language.lines import lines_of
from likewise.language.program import Program
from likewise.synthesis.differences import hunks
from likewise.synthesis.line import WORD_OR_MARK, shape_of, shapes_of
from likewise.synthesis.problem import Example

SAMPLE_LINES = 28
_SETTINGS = 16
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_TELLING_LINES = 12
_COMPARED_IN_FULL = 400
_LINES_PER_SHAPE = 4
_LONGEST_LINE = 400
_STRAY_BYTE = re.compile("[\ud800-\udfff]")
_STRETCHES = 16
_STRETCH_CHARACTERS = 4096


def spread(context: str) -> list[str]:
    """All the lines of a short text; of a long one, stretches spread evenly through it.

    Stray bytes become U+FFFD, or every candidate would have to run on the slower engine.
    """
    if len(context) <= _STRETCHES * _STRETCH_CHARACTERS:
        return _clean_lines(context)
    lines = []
    for index in range(_STRETCHES):
        start = index * (len(context) - _STRETCH_CHARACTERS) // (_STRETCHES - 1)
        stretch = _clean_lines(context[start : start + _STRETCH_CHARACTERS])
        lines += stretch[bool(index) : None if index == _STRETCHES - 1 else -1]
    return lines


def _clean_lines(text: str) -> list[str]:
    return lines_of(_STRAY_BYTE.sub("\ufffd", text))


def choose_sample(
    lines: Sequence[str], examples: Sequence[Example], literals: Sequence[str]
) -> tuple[str, ...]:
    """Lines of different shapes, mostly ones that share the edited words or the instruction's."""
    distinct = [line for line in dict.fromkeys(lines) if len(line) <= _LONGEST_LINE]
    if len(distinct) <= SAMPLE_LINES:
        return tuple(distinct)
    clues = [clue for clue in dict.fromkeys([*_edited_words(examples), *literals]) if clue.strip()][:12]
    groups: dict[tuple[bool, ...], dict[str, str]] = {}
    for line in distinct:
        group = groups.setdefault(tuple(clue in line for clue in clues), {})
        if len(group) < SAMPLE_LINES:
            group.setdefault(shape_of(line) if len(group) > 3 else line, line)
    rarity = [
        1 / max(1, sum(len(group) for key, group in groups.items() if key[i])) for i in range(len(clues))
    ]
    queue = []
    for key, group in groups.items():
        share = 0.3 + sum(weight for weight, held in zip(rarity, key, strict=True) if held) / (
            sum(rarity) or 1
        )
        queue += [((rank + 1) / share**2, line) for rank, line in enumerate(group.values())]
    chosen = {line for example in examples for line in example.before[:3]} & set(distinct)
    chosen.update(_settings_of(examples, distinct))
    for _, line in sorted(queue):
        if len(chosen) < SAMPLE_LINES + _SETTINGS // 2:
            chosen.add(line)
    return tuple(line for line in distinct if line in chosen)


def _settings_of(examples: Sequence[Example], lines: Sequence[str]) -> list[str]:
    """A line for each sort of place in which the first text that was edited stands, in any case."""
    changed = next(
        ((e.before[0], e.after[0]) for e in examples if e.after and e.before[0] != e.after[0]), None
    )
    if changed is None:
        return []
    (before, after), hunk = changed, hunks(*changed)[0]
    gone, come = (
        _PART.findall(text) for text in (before[hunk.start : hunk.end], after[hunk.out_start : hunk.out_end])
    )
    parts = [part for part in gone if part not in come] or gone or _PART.findall(before[: hunk.start])[-1:]
    if not parts:
        return []
    sought = max(parts, key=len).lower()
    found: dict[tuple[object, ...], str] = {}
    for line in lines:
        if (at := line.lower().find(sought)) >= 0:
            sides = shape_of(line[at - 1 : at]), shape_of(line[at : at + len(sought) + 1])
            aside = line[:at].count('"') % 2, line[:at].count("'") % 2, line.lstrip()[:1] in "#/*"
            found.setdefault((*sides, *aside), line)
    return list(found.values())[:_SETTINGS]


def _edited_words(examples: Sequence[Example]) -> list[str]:
    """The words and marks that the first edited line lost, and those next to its changes."""
    for example in examples:
        for before, after in zip(example.before, [*example.after, ""], strict=False):
            if before != after:
                words = []
                for hunk in hunks(before, after)[:3]:
                    words += re.findall(r"\w+", before[: hunk.start])[-1:]
                    words += WORD_OR_MARK.findall(before[max(0, hunk.start - 1) : hunk.end + 1])[:6]
                    words += re.findall(r"\w+", before[hunk.end :])[:1]
                return words
    return []


def _varied(lines: Sequence[str]) -> list[str]:
    """The first few hundred lines, and of the rest a few of each shape."""
    short = [line for line in dict.fromkeys(lines) if len(line) <= _LONGEST_LINE]
    varied, later = short[:_COMPARED_IN_FULL], short[_COMPARED_IN_FULL:]
    seen: Counter[str] = Counter()
    for line, shape in zip(later, shapes_of(later) if later else (), strict=True):
        seen[shape] += 1
        varied += [line] * (seen[shape] <= _LINES_PER_SHAPE)
    return varied


def differ(first: Program, second: Program, lines: Sequence[str]) -> bool:
    short = _varied(lines) if first.linewise and second.linewise else lines
    try:
        return list(first.results(short)) != list(second.results(short))
    except LimitError:
        return True


def telling_lines(
    programs: Sequence[Program], lines: Sequence[str], sample: Sequence[str]
) -> tuple[str, ...]:
    """Lines outside the sample that split the programs in a way that no line inside it does."""
    rest = list(dict.fromkeys([*sample, *_varied(lines)]))
    if len(rest) == len(sample):
        return ()
    columns = []
    for program in programs:
        with suppress(LimitError):
            if program.linewise:
                columns.append(program.results(rest))
            elif program.movable:
                by_line = dict(zip(reversed(lines), reversed(program.results(lines)), strict=True))
                columns.append([by_line.get(line, line) for line in rest])
    splits: dict[tuple[int, ...], int] = {}
    for number, results in enumerate(zip(rest, *columns, strict=True)):
        splits.setdefault(tuple(map(results.index, results)), number)
    return tuple(rest[n] for split, n in splits.items() if n >= len(sample) and any(split))[:_TELLING_LINES]
