"""Notices the same kind of edit made twice, and finds the other lines that it fits.

Nobody asked for this, so it prefers silence to a wrong offer: a line is marked only if the learned rule
changes it in the same way as the examples, and it is as like them as they are like each other.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from likewise.editing.baseline import Baseline, result_lines
from likewise.editing.buffer import State
from likewise.editing.differences import resemblance, shape, words
from likewise.editing.document import Splice
from likewise.editing.lesson import RECENT_SECONDS
from likewise.editing.marks import MOST_MARKS, Fix, Mark
from likewise.editing.revisions import Revision, joined_revisions
from likewise.editing.study import cases, learn_lines
from likewise.editing.wording import shown
from likewise.errors import Error
from likewise.language.engine import chunk_of
from likewise.language.english import counted
from likewise.synthesis.problem import Example

_REACH = 1_000
_EDITS_REMEMBERED = 6
_MOST_EXAMPLES = 4
_LONGEST_LINE = 400
_LEEWAY = 0.1
_ALIKE = 0.7
_TOKEN = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+|\s+|.")


class _Difference(NamedTuple):
    """The tokens that an edit takes out and puts in, whatever their order and case."""

    removed: tuple[str, ...]
    added: tuple[str, ...]

    @classmethod
    def of(cls, example: Example) -> "_Difference":
        before, after = (
            Counter(token.casefold() for token in _TOKEN.findall("\n".join(lines))) for lines in example
        )
        return cls(tuple(sorted((before - after).elements())), tuple(sorted((after - before).elements())))


def repeats(state: State) -> list[Mark]:
    live = state.document.lines
    revisions = [edit for edit in joined_revisions(state.revisions, live, ()) if not edit.addition]
    series = _series(revisions, state.moment.time)
    if len(series) < 2:
        return []
    scope = range(max(series[0].start - _REACH, 0), min(series[0].stop + _REACH, state.line_count))
    baseline = Baseline.of(live, scope, (), series)
    examples = [edit.example for edit in series]
    try:
        transform = learn_lines(examples, None, baseline.lines, {})
        if not transform.program.linewise or cases(transform.program) > 1:
            return []
        results = transform.program.results(baseline.lines)
    except Error:
        return []
    touched = {number for hunk in state.hunks if not hunk.pasted for number in range(hunk.start, hunk.stop)}
    touched.update(number for edit in revisions for number in range(edit.start, edit.stop))
    offers = [
        Splice(baseline.places[index], (line,), tuple(result_lines([result])))
        for index, (line, result) in enumerate(zip(baseline.lines, results, strict=True))
        if result != line and index not in baseline.reverted
    ]
    offers = [offer for offer in offers if offer.start not in touched and _fits(offer, examples)]
    if _is_blind(examples[0]) and not _is_sweep(series, offers):
        return []
    doubtful = set(transform.doubtful(chunk_of([offer.old[0] for offer in offers])))
    offers = [offer for number, offer in enumerate(offers) if number not in doubtful]
    return [_mark(offer, tuple(offers)) for offer in offers[:MOST_MARKS]]


def _series(revisions: Sequence[Revision], now: float) -> list[Revision]:
    """The newest recent edits of one kind. One edit of something else may have come since.

    Indenting does not count: a line's own text never says whether it is wanted there.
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
        if alike:
            return [newest, *alike][:_MOST_EXAMPLES]
    return []


def _same_kind(one: Example, other: Example) -> bool:
    if not one.after or not other.after:
        return one.after == other.after
    first, second = _Difference.of(one), _Difference.of(other)
    if first == second:
        return True
    if first.added == second.added and _shapes(first.removed) == _shapes(second.removed):
        return True
    reshaped = _shapes(one.before) != _shapes(one.after)
    return reshaped and all(_shapes(ours) == _shapes(theirs) for ours, theirs in zip(one, other, strict=True))


def _shapes(texts: Sequence[str]) -> list[str]:
    return sorted(map(shape, texts))


def _fits(offer: Splice, examples: Sequence[Example]) -> bool:
    line = offer.old[0]
    if len(line) > _LONGEST_LINE or not _same_kind(Example(offer.old, offer.new), examples[0]):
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


def _is_blind(example: Example) -> bool:
    """Whether an edit could be made to any line: it deletes the line, or adds to one end of it."""
    (before,), after = example
    text = "\n".join(after).strip()
    return not after or text.startswith(before.strip()) or text.endswith(before.strip())


def _is_sweep(series: Sequence[Revision], offers: Sequence[Splice]) -> bool:
    """Whether the user is going through like lines one by one, not picking some for what they mean."""
    first, last = min(edit.start for edit in series), max(edit.start for edit in series)
    return not any(first <= offer.start < last for offer in offers)


def _mark(offer: Splice, offers: tuple[Splice, ...]) -> Mark:
    fixes = [Fix("Repeat the edit on this line", (offer,))]
    if len(offers) > 1:
        fixes.append(Fix(f"Repeat the edit on {counted(len(offers), 'line')}", offers))
    message = (
        f"Your edit fits here too: {shown(offer.new)}" if offer.new else "You deleted lines like this one."
    )
    return Mark(offer.start, "repeat", message, tuple(fixes))
