"""Draws tasks, and keeps the rows that the example and the instruction settle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from likewise.language.program import Program
from training.generator import lists, recipes, records
from training.generator.date_options import dates
from training.generator.drawing import Draft, Draw, Misfit, Speaker, T
from training.generator.number_options import numbers
from training.generator.options import Option
from training.generator.sources import Line, draw_source, fill, header
from training.generator.text_options import cases, recodings
from training.generator.values import DATE_STYLES, VALUES
from training.generator.wording import VOICES, voiced

Row = tuple[str, str | None]


class Plan(NamedTuple):
    """A recipe, how often it is drawn, its family of conversions, and whether few of many lines change."""

    recipe: Callable[[Draw], Draft]
    weight: int
    family: Callable[[Speaker], Iterable[Option]] | None = None
    long: bool = False


_FAMILIES = {cases: 7, recodings: 2, numbers: 6, dates: 5}
_PLANS = (
    Plan(recipes.edit, 22),
    Plan(recipes.edit, 4, long=True),
    *(Plan(recipes.edit, weight, family) for family, weight in _FAMILIES.items()),
    Plan(recipes.rename, 2),
    Plan(recipes.extract, 11),
    Plan(recipes.guarded_edit, 4),
    Plan(recipes.guarded_edit, 2, cases),
    Plan(recipes.guarded_edit, 1, numbers),
    Plan(recipes.guarded_edit, 3, long=True),
    Plan(recipes.branch, 1),
    Plan(recipes.filtered, 6),
    Plan(recipes.filtered, 1, long=True),
    Plan(records.edit_slots, 4),
    *(Plan(records.edit_slots, weight, family) for family, weight in _FAMILIES.items()),
    Plan(records.pick_slots, 5),
    Plan(records.swap_slots, 2),
    Plan(lists.within_line, 9),
    Plan(lists.across_lines, 7),
)
_WORDLESS = ("vague", "empty")
_MOST_ROWS = 9
_ATTEMPTS = 25
"""For one plan and voice. Some pairs never fit: a filter needs words."""


class Task(NamedTuple):
    program: Program
    tags: list[str]
    instruction: str
    rows: list[Row]


def generate(count: int, seed: int) -> list[dict[str, Any]]:
    """Tasks in the corpus's format. A longer list with the same seed begins with the shorter one."""
    return [
        {
            "id": f"generated/{seed}-{number}",
            "tags": task.tags,
            "instruction": task.instruction,
            "rows": [list(row) for row in task.rows],
        }
        for number, task in enumerate(islice(_tasks(Random(seed)), count))
    ]


def programs(count: int, seed: int) -> list[tuple[Program, list[str]]]:
    """The programs behind `generate`'s tasks, with their befores: lines if `linewise`, else whole texts."""
    return [
        (task.program, [before for before, _ in task.rows]) for task in islice(_tasks(Random(seed)), count)
    ]


def _tasks(random: Random) -> Iterator[Task]:
    while True:
        (plan,) = random.choices(_PLANS, [plan.weight for plan in _PLANS])
        (voice,) = random.choices(list(VOICES), list(VOICES.values()))
        speaker = Speaker(random, terse=voice == "terse" or (voice == "misspelt" and random.random() < 0.5))
        conversion = speaker.pick(plan.family(speaker)) if plan.family else None
        for _ in range(_ATTEMPTS):
            with suppress(Misfit):
                yield _task(plan, voice, _draw(speaker, conversion, 80 if plan.long else 24))
                break


def _task(plan: Plan, voice: str, draw: Draw) -> Task:
    draft = plan.recipe(draw)
    reading = draft.program
    rivals = list(reading.rivals)
    if voice in _WORDLESS:
        if reading.guesses is None:
            raise Misfit
        rivals += reading.guesses
    if draft.block:
        rows = _enough(settled(reading.meant, rivals, _blocks(draw))[:4], 3)
    else:
        rows = _line_rows(draw, draft, rivals, long=plan.long)
    tags = [draft.kind, draw.source.domain, "generated", voice]
    tags += ["block"] * draft.block + ["long"] * plan.long
    instruction = voiced(reading.words, voice, "\n".join(before for before, _ in rows), draw.random)
    return Task(reading.meant, list(dict.fromkeys(tags)), instruction, rows)


def _draw(speaker: Speaker, conversion: Option | None, size: int) -> Draw:
    random = speaker.random
    source = draw_source(random, conversion.suits if conversion else None)
    style = random.choice([style for style in DATE_STYLES if "," not in style or source.delimiter != ","])
    rules = VALUES | {"date": style}
    lines = [fill(random.choice(source.templates), rules, random) for _ in range(size)]
    others = [fill(template, rules, random) for template in source.others * (1 + size // 40)]
    others += [header(source)] if source.delimiter else [Line("")] * (random.random() < 0.3)
    return Draw(random, speaker.terse, source, lines, others, not style.startswith("{MM}"), conversion)


def _blocks(draw: Draw) -> list[str]:
    texts = [line.text for line in draw.lines]
    if len(texts) < 12:
        raise Misfit
    return ["\n".join(draw.random.sample(texts, draw.random.randint(4, 7))) for _ in range(8)]


def _line_rows(draw: Draw, draft: Draft, rivals: Sequence[Program], *, long: bool) -> list[Row]:
    program, random = draft.program.meant, draw.random
    texts = [line.text for line in draw.lines]
    others = [line.text for line in draw.others]
    if draft.kind in ("case", "number", "date"):
        others += filter(None, program.results(texts[-2:]))
    texts += [text for text, result in zip(others, program.results(others), strict=True) if result == text]
    example, *rest = settled(program, rivals, list(dict.fromkeys(texts)))
    changed = [row for row in rest if row[0] != row[1]]
    unchanged = [row for row in rest if row[0] == row[1]]
    if long:
        _enough(unchanged, 20)
        changing, staying = random.randint(2, 6), random.randint(20, 60)
    else:
        staying = min(
            len(unchanged), random.randint(2, 3) if draft.selective else random.choice((0, 1, 2, 3))
        )
        changing = random.randint(5, _MOST_ROWS - 1) - staying
    _enough(unchanged, 2 * draft.selective)
    _enough(list(dict.fromkeys(after for _, after in changed)), 1 if draft.kind == "filter" else 2)
    rest = changed[:changing] + random.sample(unchanged, min(staying, len(unchanged)))
    random.shuffle(rest)
    rest.sort(key=lambda row: row[0] != header(draw.source).text)
    return _enough([example, *rest], 5)


def settled(program: Program, rivals: Sequence[Program], befores: Sequence[str]) -> list[Row]:
    """An example that refutes many rivals, and then the rows on which the surviving rivals agree."""
    rows = list(zip(befores, _afters(program, befores), strict=True))
    verdicts = [_afters(rival, befores) for rival in rivals]
    changed = _enough([index for index, (before, after) in enumerate(rows) if after not in (before, "")], 2)
    first = min(changed[:4], key=lambda index: sum(afters[index] == rows[index][1] for afters in verdicts))
    surviving = [afters for afters in verdicts if afters[first] == rows[first][1]]
    return [rows[first]] + [
        row
        for index, row in enumerate(rows)
        if index != first
        and (row[1] != "" or not row[0])
        and all(afters[index] == row[1] for afters in surviving)
    ]


def _afters(program: Program, befores: Sequence[str]) -> Sequence[str | None]:
    if "\n" not in befores[0]:
        return program.results(befores)
    return ["\n".join(program.output(text.split("\n"))) for text in befores]


def _enough(members: list[T], least: int) -> list[T]:
    if len(members) < least:
        raise Misfit
    return members
