"""Notices the same kind of edit made twice, and finds the other lines that it fits.

Nobody asked for this, so it prefers silence to a wrong offer: a line is marked only if the learned rule
changes it in the same way as the examples, and it is as like them as they are like each other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import State
from likewise.editing.differences import resemblance, shape, words
from likewise.editing.document import Splice
from likewise.editing.forecast import Forecast
from likewise.editing.history import Hunk
from likewise.editing.kinds import Difference
from likewise.editing.lesson import RECENT_SECONDS, Lesson
from likewise.editing.marks import MOST_MARKS, Fix, Mark, span_of
from likewise.editing.revisions import Revision, joined_revisions
from likewise.editing.study import Study, cases, learn_lines
from likewise.editing.wording import shown
from likewise.errors import Error
from likewise.language.engine import chunk_of
from likewise.language.english import counted
from likewise.synthesis.problem import Example
from likewise.transform.transform import Transform

_REACH = 1_000
_EDITS_REMEMBERED = 6
_MOST_EXAMPLES = 4
_LONGEST_LINE = 400
_LEEWAY = 0.1
_ALIKE = 0.7
_BREAK_AT_BRACKET = re.compile(r"(?<=[(\[])\n|,?\n(?=[)\]])")


@dataclass(frozen=True, eq=False)
class Repeat:
    """A `series` of like edits, newest first, and the rule that makes them. `near` lines get marks."""

    state: State
    series: tuple[Revision, ...]
    revisions: tuple[Revision, ...]
    transform: Transform
    near: range

    @cached_property
    def marks(self) -> list[Mark]:
        offers, deletes = self._offers(self.near), not self.series[0].after
        verb = "Delete" if deletes else "Repeat the edit on"
        fixes = []
        if len(self.near) < self.state.line_count:
            fixes.append(Fix(f"{verb} all such lines in the file", repeats=True))
        elif len(offers) > 1:
            fixes.append(Fix(f"{verb} {counted(len(offers), 'line')}{' like it' * deletes}", repeats=True))
        return [
            Mark(
                offer.start,
                span_of(offer.old, offer.new),
                "repeat",
                "You deleted lines like this one."
                if deletes
                else f"Your edit fits here too: {shown(offer.new)}",
                (Fix(f"{verb} this line", (offer,), repeats=True), *fixes),
            )
            for offer in offers[:MOST_MARKS]
        ]

    def everywhere(self) -> Forecast:
        scope = range(self.state.line_count)
        sites: list[Splice | Revision] = [*self._offers(scope), *self.series]
        spans = (range(site.start, site.stop) for site in sites)
        return self._forecast(scope, frozenset(scope).difference(*spans))

    def _forecast(self, scope: range, held: frozenset[int]) -> Forecast:
        examples = tuple(edit.example for edit in self.series)
        study = Study(
            Lesson(scope, revisions=self.revisions, held=held), self.transform, examples, self.series
        )
        baseline = Baseline.of(self.state.document.lines, scope, held, self.series)
        return Forecast(self.state, study, self.transform, baseline)

    def _offers(self, scope: range) -> list[Splice]:
        examples = [edit.example for edit in self.series]
        edited: list[Hunk | Revision] = [
            *(hunk for hunk in self.state.hunks if not hunk.pasted),
            *self.revisions,
        ]
        touched = {number for edit in edited for number in range(edit.start, edit.stop)}
        offers = [
            site
            for site in self._forecast(scope, frozenset()).sites
            if touched.isdisjoint(range(site.start, site.stop)) and _fits(site, examples)
        ]
        if _is_blind(examples[0]) and not _is_sweep(self.series, offers):
            return []
        owners = [offer for offer in offers for _ in offer.old]
        lines = chunk_of([line for offer in offers for line in offer.old])
        doubtful = {owners[number] for number in self.transform.doubtful(lines)}
        return [offer for offer in offers if offer not in doubtful]


def find_repeat(state: State) -> Repeat | None:
    live = state.document.lines
    revisions = [edit for edit in joined_revisions(state.revisions, live, ()) if not edit.addition]
    series = _series(revisions, state.moment.time)
    if len(series) < 2:
        return None
    near = range(max(series[0].start - _REACH, 0), min(series[0].stop + _REACH, state.line_count))
    context = Baseline.of(live, near, (), series).lines
    try:
        transform = learn_lines([edit.example for edit in series], None, context, {}, state)
    except Error:
        return None
    if not transform.program.movable or cases(transform.program) > 1:
        return None
    return Repeat(state, tuple(series), tuple(revisions), transform, near)


def _series(revisions: Sequence[Revision], now: float) -> list[Revision]:
    """The newest recent edits of one kind. One edit of something else may have come since.

    Indenting does not count: a line's own text never says whether it is wanted there. Neighbouring lines
    that were deleted count once, since they went as a passage.
    """
    recent = sorted(revisions, key=lambda edit: edit.moment, reverse=True)[:_EDITS_REMEMBERED]
    recent = [
        edit
        for edit in recent
        if now - edit.moment.time < RECENT_SECONDS
        and len(edit.before) == 1
        and 0 < len(edit.before[0].strip()) <= _LONGEST_LINE
        and [line.strip() for line in edit.after] != [edit.before[0].strip()]
    ]
    for index, newest in enumerate(recent[:2]):
        alike = [edit for edit in recent[index + 1 :] if _same_kind(newest.example, edit.example)]
        if any(edit.start != newest.start for edit in alike):
            return [newest, *alike][:_MOST_EXAMPLES]
    return []


def _same_kind(one: Example, other: Example) -> bool:
    if not one.after or not other.after:
        return one.after == other.after
    first, second = Difference.of(one), Difference.of(other)
    if first == second:
        return True
    if first.added == second.added and _shapes(first.removed) == _shapes(second.removed):
        return True
    reshaped = _shapes(one.before) != _shapes(one.after)
    return reshaped and all(_shapes(ours) == _shapes(theirs) for ours, theirs in zip(one, other, strict=True))


def _shapes(texts: Sequence[str]) -> list[str]:
    return sorted(map(shape, texts))


def _fits(offer: Splice, examples: Sequence[Example]) -> bool:
    old, new = offer.old, offer.new
    if len(old) > 1:
        old, new = _unwrapped(old), _unwrapped(new)
    line = old[0]
    if len(line) > _LONGEST_LINE or not _same_kind(Example(old, new), examples[0]):
        return False
    befores = [example.before[0] for example in examples]
    removed = set.intersection(*(words(*before) - words(*after) for before, after in examples))
    if removed and examples[0].after:
        return removed <= words(line)
    shared = {word for word in set.intersection(*map(words, befores)) if not word.isdigit()}
    mutual = min(resemblance(befores[0], before) for before in befores[1:])
    if _is_blind(examples[0]) and (mutual < _ALIKE or not (shared or examples[0].after)):
        return False
    return shared <= words(line) and max(resemblance(line, before) for before in befores) >= mutual - _LEEWAY


def _unwrapped(lines: Sequence[str]) -> tuple[str, ...]:
    """A statement as it would stand on one line."""
    return (_BREAK_AT_BRACKET.sub("", "\n".join(map(str.strip, lines))).replace("\n", " "),) if lines else ()


def _is_blind(example: Example) -> bool:
    """Whether an edit could be made to any line: it deletes the line, or adds to one end of it."""
    (before,), after = example
    text = "\n".join(after).strip()
    return not after or text.startswith(before.strip()) or text.endswith(before.strip())


def _is_sweep(series: Sequence[Revision], offers: Sequence[Splice]) -> bool:
    """Whether the user is going through like lines one by one, not picking some for what they mean."""
    first, last = min(edit.start for edit in series), max(edit.start for edit in series)
    return not any(first <= offer.start < last for offer in offers)
