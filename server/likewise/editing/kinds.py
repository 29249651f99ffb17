"""Whether two edits are of one kind, and whether an edit is what an instruction asks for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from likewise.editing.baseline import result_lines
from likewise.editing.differences import resemblance, words
from likewise.editing.revisions import Revision
from likewise.language.node import Step
from likewise.language.program import Program
from likewise.language.steps import Each
from likewise.synthesis.problem import Example

_TOKEN = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+|\s+|.")
_CHARACTERS_COMPARED = 4_000
_LINES_SEARCHED = 5_000
_CHANGES_COMPARED = 20
_ALIKE = 0.6


class Difference(NamedTuple):
    """The tokens that an edit takes out and puts in, whatever their order and case."""

    removed: tuple[str, ...]
    added: tuple[str, ...]

    @classmethod
    def of(cls, example: Example) -> "Difference":
        before, after = (Counter(map(str.casefold, _tokens(lines))) for lines in example)
        return cls(tuple(sorted((before - after).elements())), tuple(sorted((after - before).elements())))


class _Kind(NamedTuple):
    """What an edit does: the tokens that go and come, but for spaces, and what else is noticeable."""

    removed: frozenset[str]
    added: frozenset[str]
    ways: frozenset[str]

    @classmethod
    def of(cls, example: Example) -> "_Kind":
        if not example.after:
            return cls(frozenset(), frozenset(), frozenset({"deletes"}))
        removed, added = (frozenset(filter(str.strip, tokens)) for tokens in Difference.of(example))
        changed = removed | added
        before, after = (
            [token for token in _tokens(lines) if token.strip() and token.casefold() not in changed]
            for lines in example
        )
        moved = len(example.before) > 1 and sorted(example.before) == sorted(example.after)
        ways = {
            "moves lines": moved,
            "splits": len(example.after) > len(example.before),
            "joins": len(example.after) < len(example.before),
            "reorders": not moved and list(map(str.casefold, before)) != list(map(str.casefold, after)),
            "recases": sorted(before) != sorted(after),
            "spaces": not changed and before == after and example.before != example.after,
        }
        return cls(removed, added, frozenset(way for way, holds in ways.items() if holds))

    @property
    def punctuates(self) -> bool:
        return any(not token.isalnum() for token in self.added)

    def overlaps(self, other: "_Kind") -> bool:
        return any(ours & theirs for ours, theirs in zip(self, other, strict=True))

    def is_like(self, other: "_Kind") -> bool:
        """Commas and brackets come with all sorts of edits, so most of what is added has to be shared."""
        mostly = 2 * len(self.added & other.added) > min(len(self.added), len(other.added))
        return mostly or bool(self.ways & other.ways or self.removed & other.removed)


def is_like(edit: Example, examples: Iterable[Example], program: Program) -> bool:
    """Whether an edit is the kind that the examples show, or that their rule would make of its line."""
    kind, made = _Kind.of(edit), Example(edit.before, tuple(program.output(edit.before)))
    if made.after != made.before and (made == edit or kind.is_like(_Kind.of(made))):
        return True
    for example in examples:
        if is_the_same(edit, example):
            return True
        other = _Kind.of(example)
        akin = kind == other or kind.removed & other.removed
        if kind.is_like(other) and (akin or resemblance(edit.before[0], example.before[0]) >= _ALIKE):
            return True
    return False


def is_the_same(edit: Example, example: Example) -> bool:
    """Whether two edits do just the same, if perhaps to other numbers."""
    ours, theirs = (
        [{"0" if token.isdigit() else token for token in part} for part in _Kind.of(one)]
        for one in (edit, example)
    )
    return ours == theirs


def explains(plan: Program, edit: Revision, lines: Sequence[str]) -> bool:
    """Whether an edit may be a way to do what an instruction says. `plan` is what that does alone."""
    kind, made = _Kind.of(edit.example), tuple(plan.output(edit.before))
    if made == edit.after:
        return True
    if reorders(plan):
        return "moves lines" in kind.ways
    if made != edit.before:
        planned = _Kind.of(Example(edit.before, made))
        return kind.overlaps(planned) or (kind.punctuates and planned.punctuates)
    near = _around(edit, lines)
    changes = [
        Example((line,), tuple(result_lines([result])))
        for line, result in zip(near, plan.results(near), strict=True)
        if result != line
    ]
    if not changes:  # The plan does nothing here, so the words must mean something else.
        return not edit.is_touch_up
    if not edit.after:
        return not plan.movable and any(not change.after for change in changes)
    if "joins" in kind.ways and not plan.linewise:
        return True
    return any(kind.overlaps(_Kind.of(change)) for change in changes[:_CHANGES_COMPARED])


def is_mending(edit: Revision) -> bool:
    """Whether an edit only fixes a typo or a number."""
    return edit.is_touch_up or (
        edit.only_rewords and not _lost_words(edit) and not _Kind.of(edit.example).ways
    )


def _lost_words(edit: Revision) -> set[str]:
    return {word for word in words(*edit.before) - words(*edit.after) if not word.isdigit()}


def is_incidental(edit: Revision, lines: Sequence[str]) -> bool:
    """Whether an edit only mends its own line: a typo, a number, or a word that stands nowhere else."""
    if edit.is_touch_up or not edit.only_rewords:
        return edit.is_touch_up
    text = "\n".join(_around(edit, lines)).casefold()
    return not _Kind.of(edit.example).ways and not any(word in text for word in _lost_words(edit))


def reorders(program: Program) -> bool:
    """Whether lines move. A step inside `Each` moves only the parts of a line, such as its fields."""
    if program.linewise:
        return False
    nodes = program.walk()
    inner = {id(part) for node in nodes if isinstance(node, Each) for part in node.walk()}
    return any(isinstance(node, Step) and node.reorders and id(node) not in inner for node in nodes)


def _around(edit: Revision, lines: Sequence[str]) -> Sequence[str]:
    start = max(edit.start - _LINES_SEARCHED // 2, 0)
    return lines[start : start + _LINES_SEARCHED]


def _tokens(lines: Sequence[str]) -> list[str]:
    return _TOKEN.findall("\n".join(lines)[:_CHARACTERS_COMPARED])
