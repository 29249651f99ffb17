"""The edit and the condition that are made of a template."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os.path import commonprefix

from likewise.errors import LimitError
from likewise.language import engine
from likewise.language.conversions.case import MatchCase
from likewise.language.lexer import SYNTAXES
from likewise.language.node import Condition, Edit
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Capture, Rewrite, joined
from likewise.language.templates.filling import INDENT, Gap, Slot, filled, pieces_of
from likewise.language.templates.layout import TOP, kept_gaps, tokens_of
from likewise.language.templates.matching import crosses_lines, matcher_of
from likewise.language.templates.structure import Reach
from likewise.language.templates.tree import Copy, Elements, Template, holes, sketch

_DEEPEST = 30
_MOST_GROWTH = 50
_UNUSED_INDENT = re.compile(f"{INDENT}(?=\n|$)|^[ \t]+(?=\n{INDENT})")


@dataclass(frozen=True, slots=True)
class Fits(Condition):
    """The text holds a match of the template."""

    pattern: Template

    def select(self, texts: Sequence[str]) -> list[bool]:
        return engine.matching(regex_of(self.pattern, "line"), texts)

    def english(self) -> str:
        return f"contains {self.pattern.english()}"


@lru_cache(maxsize=1024)
def regex_of(template: Template, reach: Reach) -> str:
    return matcher_of(template, reach).source


@dataclass(frozen=True, slots=True)
class Substitute(Edit):
    """Replaces each match of a template. A match that a conversion does not fit stays.

    `on_lines` says that the texts are a file's lines, so that a match may span them.
    """

    pattern: Template
    replacement: Elements
    on_lines: bool = False

    @property
    def spans_lines(self) -> bool:
        return self.on_lines and (self.deletes_lines or crosses_lines(self.pattern))

    @property
    def deletes_lines(self) -> bool:
        return self.pattern.anchor == "line" and not self.replacement

    @property
    def is_one_regex(self) -> bool:
        return _machine(self, "line").direct is not None

    def run(self, text: str) -> str:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str]:
        if any("\n" in text for text in texts):
            return [_machine(self, "across").run(text) for text in texts]
        machine = _machine(self, "line")
        if machine.direct:
            return machine.direct.run_all(texts)
        results = list(texts)
        for first, _, text in machine.changes(engine.chunk_of(texts)):
            results[first] = text
        return results

    def run_lines(self, lines: Sequence[str], picked: Sequence[bool] | None) -> list[str | None]:
        results: list[str | None] = list(lines)
        for first, stop, text in _machine(self, "across").changes(engine.chunk_of(lines), picked):
            new = [] if self.deletes_lines else text.split("\n")
            results[first:stop] = shared_out(lines[first:stop], new)
        return results

    def as_rewrite(self, reach: Reach) -> Rewrite | None:
        """One regex, if there is one. It does not look for further matches inside a match."""
        return None if self.deletes_lines and self.on_lines else _machine(self, reach).rewrite

    def nested_groups(self, reach: Reach) -> set[int]:
        """The groups of that regex in which further matches are rewritten."""
        return _machine(self, reach).nested_groups

    def doubts(self, text: str) -> bool:
        rewrite = self.as_rewrite("line")
        return rewrite is not None and rewrite.doubts(text)

    def english(self) -> str:
        if not self.replacement:
            return f"delete {self.pattern.english()}"
        return f"replace {self.pattern.english()} with {sketch(self.replacement)}"


def shared_out(old: Sequence[str], new: Sequence[str]) -> list[str | None]:
    """What becomes of each old line. Those that did not change at either end keep themselves."""
    if len(old) == len(new):
        return list(new)
    head = min(len(commonprefix([list(old), list(new)])), len(old) - 1)
    tail = min(len(commonprefix([list(old[head:])[::-1], list(new[head:])[::-1]])), len(old) - head - 1)
    middle = new[head : len(new) - tail]
    gone = [None] * (len(old) - head - tail - 1)
    return [*old[:head], "\n".join(middle) if middle else None, *gone, *old[len(old) - tail :]]


class _Machine:
    """A substitution, compiled."""

    def __init__(self, edit: Substitute, reach: Reach) -> None:
        self._pattern = pattern = edit.pattern
        old, new = tokens_of(pattern.elements), tokens_of(edit.replacement)
        listed = [hole.name for hole in holes(pattern.elements) if hole.kind == "args"]
        gaps = {
            target: source
            for target, source in kept_gaps(old, new).items()
            if "\n" not in old[source].gap and not _may_be_missing(pattern, source, listed)
        }
        bare = [token.key[1:] for token in new if token.is_hole and token.level == TOP]
        last = edit.replacement[-1] if edit.replacement else None
        last_copied = last.name if isinstance(last, Copy) and not last.edit else ""
        self._matcher = matcher = matcher_of(pattern, reach, set(gaps.values()), bare, last_copied)
        gaps = {target: source for target, source in gaps.items() if source in matcher.groups}
        pieces = pieces_of(edit.replacement, gaps, listed)
        self._pieces = pieces[:-1] if matcher.ahead else pieces
        self._indents = not any(hole.kind == "indent" for hole in holes(pattern.elements))
        word = "".join(element for element in edit.replacement if isinstance(element, str))
        self._recase = MatchCase(word) if pattern.casing == "keepcase" else None
        self._literal = max((token.text for token in old if not token.outer), key=len, default="")

    @cached_property
    def rewrite(self) -> Rewrite | None:
        source, groups = Pattern(self._matcher.source), self._matcher.groups
        if self._recase:
            return Rewrite(source, (Capture(0, self._recase),))
        made: list[str | Capture] = []
        for piece in self._pieces:
            if isinstance(piece, Gap):
                made.append(Capture(groups[piece.place]))
            elif isinstance(piece, Slot) and not (piece.listed and "," in self._pieces):
                made.append(Capture(groups[piece.name], piece.edit))
            elif isinstance(piece, str) and INDENT not in piece:
                made.append(piece)
            else:
                return None
        return Rewrite(source, joined(made))

    @property
    def nested_groups(self) -> set[int]:
        return {number for name, number in self._matcher.groups.items() if name in self._matcher.nesting}

    @cached_property
    def direct(self) -> Rewrite | None:
        """The regex, where it alone does everything."""
        nests = any(isinstance(piece, Slot) and piece.name in self._matcher.nesting for piece in self._pieces)
        return None if nests else self.rewrite

    def run(self, text: str, depth: int = 0) -> str:
        lines = text.split("\n")
        for first, stop, new in reversed(list(self.changes(text + "\n", None, depth))):
            lines[first:stop] = [new]
        return "\n".join(lines)

    def changes(
        self, chunk: str, picked: Sequence[bool] | None = None, depth: int = 0
    ) -> Iterator[tuple[int, int, str]]:
        """Each run of lines that matches touch, and its new text. A match goes by its first line's pick."""
        groups = self._matcher.groups
        parts = engine.split(self._matcher.source, [0, *groups.values()], chunk)
        stride = len(groups) + 2
        first = line = 0
        texts: list[str] = []
        for start in range(0, len(parts), stride):
            between = parts[start]
            if (breaks := between.count("\n")) or not start:
                if texts:
                    yield first, line + 1, self._finished(texts, between.partition("\n")[0])
                first = line = line + breaks
                texts, between = [], between.rpartition("\n")[2]
            if start + 1 < len(parts):
                match = parts[start + 1]
                values = dict(zip(groups, parts[start + 2 : start + stride], strict=True))
                is_picked = picked is None or any(picked[line : line + 1])  # It may follow the last.
                made = self._made(match, values, depth) if is_picked else None
                texts += (between, match, match if made is None else made)
                line += match.count("\n")

    def _made(self, match: str, values: dict[str | int, str], depth: int) -> str | None:
        if self._recase:
            return self._recase.run(match)

        done: dict[str, str] = {}

        def inside(text: str) -> str:
            if self._literal not in text or len(text) >= len(match) or depth >= _DEEPEST:
                return text
            if text not in done:
                done[text] = self.run(text, depth + 1)
                if len(done[text]) > _MOST_GROWTH * (len(text) + 100):
                    raise LimitError("The rule copies matches inside each other too many times.")
            return done[text]

        return filled(self._pieces, values, self._matcher, inside)

    def _finished(self, texts: list[str], rest: str) -> str:
        """`texts` are triples: what is before a match, the match and its result."""
        old, made = "".join(texts[:2]), texts[-1]
        if INDENT in made and made.startswith(texts[-2] + "\n") and self._is_trailing(rest):
            texts[-1], rest = texts[-2] + rest + made[len(texts[-2]) :], ""
        del texts[1::3]
        text = "".join(texts) + rest
        if INDENT not in text:
            return text
        indent = old[: len(old) - len(old.lstrip(" \t"))] * self._indents
        return _UNUSED_INDENT.sub("", text).replace(INDENT, indent)

    def _is_trailing(self, rest: str) -> bool:
        """Whether nothing but the end of a statement and a comment follows, which stay above added lines."""
        comments = (r.start for r in SYNTAXES[self._pattern.syntax].regions(rest) if r.kind == "comment")
        return rest[: next(comments, None)].strip() in ("", ";", ",")


def _may_be_missing(pattern: Template, index: int, listed: Sequence[str]) -> bool:
    """Whether the gap goes with an optional part, or with a comma beside arguments that may be none."""
    tokens = tokens_of(pattern.elements)
    edges = "".join(token.outer + token.inner for token in tokens[:index]) + tokens[index].outer
    near = tokens[max(index - 2, 0) : index + 2]
    by_comma = "," in (tokens[index - 1].text, tokens[index].text) and any(
        t.key[1:] in listed for t in near if t.is_hole
    )
    return by_comma or edges.count("(") > edges.count(")")


_machine = lru_cache(maxsize=1024)(_Machine)
