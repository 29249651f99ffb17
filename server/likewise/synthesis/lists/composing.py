"""List steps together with edits of single lines, which the line-wise search supplies."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from rapidfuzz.distance import Indel, Levenshtein

from likewise.language.carrying import Enumerate
from likewise.language.english import quote
from likewise.language.framing import Indented
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern, literal, whole_word
from likewise.language.places import At, Range
from likewise.language.reshaping import Join
from likewise.language.rewrite import Rewrite
from likewise.language.scopes import BELOW_HEADER, every
from likewise.language.steps import Each, Whole
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.guards import Guard
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.counting import numberings
from likewise.synthesis.lists.filling import difference
from likewise.synthesis.lists.growing import at_ends
from likewise.synthesis.lists.joining import joins
from likewise.synthesis.lists.picking import Picked, by_neighbours, by_place
from likewise.synthesis.lists.readings import Lists, Reading, output
from likewise.synthesis.lists.scenes import Scene, block_scene
from likewise.synthesis.problem import Example, Hints

_EDITS_TRIED = 6
_LONGEST_MATCHED = 40
_COUNTER = "⟨n⟩"
"""Stands for a count until the lines are numbered."""


class Solver(Protocol):
    """Readings that turn each first text into its second, line by line, cheapest first."""

    def __call__(self, pairs: Sequence[tuple[str, str]], others: Sequence[str] = ()) -> list[Reading]: ...


def placed_edits(scene: Scene, hints: Hints, solve: Solver) -> list[Reading]:
    """An edit of the lines at some places, or of some occurrences counted through all the lines."""
    pairs = [(before, after) for _, before, after in scene.changes()]
    if not pairs:
        return []
    solved = solve(pairs, scene.lines) or solve(pairs[:1], scene.lines)
    readings: list[Reading] = []
    guards: dict[tuple[bool | None, ...], list[Guard]] = {}
    for edit, reading in _edits(solved):
        results = Each(edit).results(scene.lines)
        wanted = tuple(
            None if at not in scene.known or old == new == scene.known[at] else scene.known[at] != old
            for at, (old, new) in enumerate(zip(scene.lines, results, strict=True))
        )
        if wanted not in guards:
            cases = [Picked(scene.lines, wanted)]
            guards[wanted] = by_place(cases, hints) + (by_neighbours(cases, hints) if scene.complete else [])
        for guard in guards[wanted]:
            step = Each(edit, guard.condition)
            cost = reading.cost + guard.cost + 0.8 * (False not in wanted and scene.complete)
            readings.append(Reading((step,), cost, "placed", reading.features + guard.features))
    for edit, reading in [*_edits(solved), *_word_replacements(*pairs[0])] if scene.complete else ():
        if isinstance(edit, Rewrite):
            for which, cost in _occurrences(hints):
                whole = Whole(replace(edit, which=which, label=""))
                readings.append(Reading((whole,), reading.cost + cost, "through", reading.features))
    return scene.fitting(readings)


def edits_below_header(
    examples: Sequence[Example], sample: Sequence[str], solve: Solver
) -> Iterator[Reading]:
    """Edits of a table's values that would also change its header, kept from doing so."""
    pairs = [(before, after) for before, after in line_pairs(examples) if after is not None]
    for edit, reading in _edits(solve(pairs, sample)):
        if edit.run(sample[0]) not in (None, sample[0]):
            features = (*reading.features, "@below header")
            yield Reading((Each(edit, BELOW_HEADER),), reading.cost + 0.5, "placed", features)


def _word_replacements(before: str, after: str) -> Iterator[tuple[Edit, Reading]]:
    """The first change, widened to whole words, as a plain replacement."""
    old, new = (re.findall(r"\w+|.", text) for text in (before, after))
    for change in [change for change in Levenshtein.opcodes(old, new) if change.tag != "equal"][:1]:
        start, end, out_start, out_end = change.src_start, change.src_end, change.dest_start, change.dest_end
        for left, right in ((0, 0),) if start < end else ((1, 0), (0, 1), (2, 0), (0, 2)):
            gone = "".join(old[max(start - left, 0) : end + right])
            come = "".join(new[max(out_start - left, 0) : out_end + right])
            if gone.strip():
                edit = Rewrite(Pattern(whole_word(gone), quote(gone)), (come,) if come else ())
                yield edit, Reading((), 1.5, "through")


def indented_edits(examples: Sequence[Example], sample: Sequence[str], solve: Solver) -> Iterator[Reading]:
    """A line becomes several, and each of those starts with the line's own indentation."""
    pairs = []
    for before, after in line_pairs(examples):
        body = before.lstrip(" \t")
        indent = before.removesuffix(body)
        if after is None or not all(line.startswith(indent) for line in after.split("\n") if line):
            return
        pairs.append((body, "\n".join(line.removeprefix(indent) for line in after.split("\n"))))
    if not any("\n" in after for _, after in pairs):
        return
    for reading in solve(pairs, [line.lstrip(" \t") for line in sample])[: 2 * _EDITS_TRIED]:
        match reading.steps:
            case (Each(edit, when, None),):
                yield reading._replace(steps=(Each(Indented(edit), when),), family="indented")


def _edits(readings: Sequence[Reading]) -> list[tuple[Edit, Reading]]:
    found: dict[Edit, Reading] = {}
    for reading in readings:
        match reading.steps:
            case (Each(edit, None),):
                found.setdefault(edit, reading)
    return list(found.items())[:_EDITS_TRIED]


def _occurrences(hints: Hints) -> Iterator[tuple[Condition, float]]:
    yield from ((At((1,)), 0.9), (At((-1,)), 1.1), (Range(2), 1.3))
    for number in dict.fromkeys((*hints.places[:2], *hints.numbers[:2])):
        yield At((number,)), 0.5
        if number > 1:
            yield from ((Range(number, -1, number), 0.6), (Range(1, number), 0.9))


def edits_but_for_an_end(lists: Lists, solve: Solver) -> list[Reading]:
    """The first line or the last is edited otherwise than the rest, as a header is."""
    pairs = list(zip(lists.before, lists.after, strict=True))
    marks = [re.sub(r"\w+", "0", re.sub(r"[^\W\d]+", "a", "\n".join(difference(*pair)))) for pair in pairs]
    kinds = [
        (mark, any(map(str.isdigit, difference(*pair)[1]))) for mark, pair in zip(marks, pairs, strict=True)
    ]
    for place, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if len(pairs) > 2 and len(set(kinds[rest])) == 1 and kinds[place] != kinds[1]:
            usual, odd = _edits(solve(pairs[rest], lists.before)), _edits(solve([pairs[place]]))
            return lists.fitting(
                Reading((Each(end, At((place or 1,)), edit),), one.cost + other.cost, "placed", one.features)
                for edit, one in usual
                for end, other in odd[:3]
            )
    return []


def counted_edits(scene: Scene, solve: Solver) -> list[Reading]:
    """An edit that writes each line's number somewhere in it."""
    changes = scene.changes()
    for start in (1, 0) if len(changes) > 1 else ():
        pairs = []
        for count, (_, before, after) in enumerate(changes, start):
            number = re.compile(rf"(?<!\d){count}(?!\d)")
            if len(number.findall(after)) > len(number.findall(before)):
                pairs.append((before, number.sub(_COUNTER, after, 1)))
        if len(pairs) == len(changes):
            count_up = Reading((Enumerate("", "", literal(_COUNTER), start),), 0, "number")
            return scene.fitting(
                reading.then(count_up) for reading in solve(pairs, scene.lines)[:_EDITS_TRIED]
            )
    return []


def arranged_edits(lists: Lists, solve: Solver) -> list[Reading]:
    """Lines are dropped or reordered, and those that remain are edited or numbered."""
    sources = likeliest_sources(lists.before, lists.after)
    if sources is None or sources == list(range(len(lists.before))):
        return []
    halfway = lists.towards(lists.before[source] for source in sources)
    firsts = arrangements(halfway)
    edits = numberings(block_scene(Example(halfway.after, lists.after)), lists.hints)[:2]
    edits = edits or solve(list(zip(halfway.after, lists.after, strict=True)), lists.before)[:_EDITS_TRIED]
    readings = [first.then(edit) for first in firsts[:5] for edit in edits]
    tried: set[tuple[str, ...]] = set()
    for edit in edits:
        rest = lists.once(edit)
        if rest.before not in tried and len(tried) < 2:
            tried.add(rest.before)
            readings += (
                edit.then(last) for last in arrangements(rest)[:4] if last.family in ("sort", "dedupe")
            )
    return lists.fitting(readings)


def likeliest_sources(before: Sequence[str], after: Sequence[str]) -> list[int] | None:
    """For each line after, a different line before that is most like it."""
    if not after or not len(after) <= len(before) <= _LONGEST_MATCHED:
        return None
    likenesses = sorted(
        (-_likeness(old, new), abs(source - place), source, place)
        for source, old in enumerate(before)
        for place, new in enumerate(after)
    )
    sources: dict[int, int] = {}
    for _, _, source, place in likenesses:
        if place not in sources and source not in sources.values():
            sources[place] = source
    return [sources[place] for place in range(len(after))]


def _likeness(old: str, new: str) -> float:
    old, new = old[:200].casefold(), new[:200].casefold()
    return Indel.normalized_similarity(old, new) + bool(old and new and (old in new or new in old))


def joined_then_edited(lists: Lists, solve: Solver) -> list[Reading]:
    """Every few lines are a record, which is rewritten as one line."""
    size, odd = divmod(len(lists.before), len(lists.after))
    mark = next(mark for mark in "\t␟\0" if not any(mark in line for line in lists.before) or mark == "\0")
    if odd or size < 2:
        return []
    records = Reading((Join(mark, every(size)),), 0.5, "join")
    pairs = list(zip(output(records.steps, lists.before), lists.after, strict=True))
    firsts = [records, *([Reading((Join(mark),), 0.6, "join")] if len(pairs) == 1 else ())]
    edits = solve(pairs)[: 2 * _EDITS_TRIED]
    return lists.fitting(first.then(edit)._replace(family="record") for first in firsts for edit in edits)


def edited_then_joined(lists: Lists, solve: Solver) -> list[Reading]:
    """The one line after has a piece for each line before."""
    (line,) = lists.after
    sources = list(filter(str.strip, lists.before))
    for mark, count in Counter(
        re.findall(r" ?[,;|+&\t] ?| (?:OR|AND|or|and) ", line) or re.findall(" ", line)
    ).items():
        if count == line.count(mark) == len(sources) - 1:
            framed = re.fullmatch(r"([^(\[{]*[(\[{])(.*)([)\]}];?)", line)
            pieces = (framed[2] if framed and framed[2].count(mark) == count else line).split(mark)
            edits = solve(list(zip(sources, pieces, strict=True)))[:_EDITS_TRIED]
            return lists.fitting(edit.then(join) for edit in edits for join in joins(lists.once(edit))[:2])
    return []


def framed_edits(lists: Lists, solve: Solver) -> list[Reading]:
    """Every line is edited, and new lines go above and below them all."""
    count, extra = len(lists.before), len(lists.after) - len(lists.before)
    if not 1 < count <= _LONGEST_MATCHED or extra > 8:
        return []
    likeness = [sum(map(_likeness, lists.before, lists.after[top:])) for top in range(extra + 1)]
    top = likeness.index(max(likeness))
    ends = at_ends(list(lists.after[:top]), list(lists.after[top + count :]))
    if ends is None or max(likeness) < 0.4 * count:
        return []
    inner = lists.towards(lists.after[top : top + count])
    scene = block_scene(inner.examples[0])
    spares_some = len(scene.changes()) < count
    edits = numberings(scene, lists.hints) or edits_but_for_an_end(inner, solve)
    edits = edits or (placed_edits(scene, lists.hints, solve) if spares_some else [])
    edits = edits or solve(list(zip(inner.before, inner.after, strict=True)))
    return lists.fitting(edit.then(ends) for edit in edits[:_EDITS_TRIED])
