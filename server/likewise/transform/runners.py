"""The fastest way to run each step on a chunk: many lines that all end in a line feed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from likewise.language import engine
from likewise.language.conditions import negate
from likewise.language.edits import Chain
from likewise.language.lowering import folded, lookahead
from likewise.language.node import Edit, Item, Step
from likewise.language.pattern_tree import (
    KEEP,
    SKIP,
    Characters,
    Group,
    Repeat,
    Terms,
    UnknownSyntaxError,
    is_zero_width,
    parse,
)
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Substitute

Runner = Callable[[str], str]

_MOST_REMEMBERED = 1 << 16
_LONGEST_REMEMBERED = 100


def runner_for(program: Program) -> Runner:
    return partial(_run_in_turn, [_runner(step) for step in program.steps])


def _run_in_turn(runners: Sequence[Runner], chunk: str) -> str:
    for run in runners:
        chunk = run(chunk)
    return chunk


def _runner(step: Step) -> Runner:
    match step:
        case Each(Substitute() as edit) if edit.spans_lines or not edit.is_one_regex:
            return partial(_run_on_lines, lambda lines: [x for x in step.fates(lines) if x is not None])
        case Each() if rewrite := folded(step, for_chunks=True):
            if rewrite.template() is not None:
                return _replacing_literal(rewrite) or rewrite.run_chunk
            return partial(_run_with_edits, _remembering(rewrite))
        case Each(Chain(edits), None) if all(map(_keeps_one_line, edits)):
            return runner_for(Program(tuple(map(Each, edits))))
        case Each():
            return partial(_run_on_lines, step.results)
        case Keep() if unwanted := _unwanted_lines(step):
            # The engine takes no match that reaches the end, so the last line needs one after it.
            return lambda chunk: engine.substitute(unwanted, (), chunk + "\n")[:-1]
    return partial(_run_on_lines, partial(_run_on_items, step))


def _replacing_literal(rewrite: Rewrite) -> Runner | None:
    """`str.replace` beats any regex. It serves where a chunk has nothing that the pattern passes over."""
    try:
        *skips, last = parse(rewrite.pattern.source).branches
    except UnknownSyntaxError:
        return None
    old, new = _literals(last), "".join(piece for piece in rewrite.pieces if isinstance(piece, str))
    signs = [_literals(branch)[:1] for branch in skips]
    if not old or len(old) < len(last) or rewrite.captures() or any(skip[-1:] != (SKIP,) for skip in skips):
        return None
    return lambda chunk: (
        rewrite.run_chunk(chunk) if any(sign in chunk for sign in signs) else chunk.replace(old, new)
    )


def _literals(terms: Terms) -> str:
    return "".join(term.literal or "" for term in terms if isinstance(term, Characters)).replace("\n", "")


def _run_with_edits(rewrite: Rewrite, chunk: str) -> str:
    """The engine writes all of the result but the edited captures, which it sets between separators."""
    separator = engine.unused_character(chunk + "".join(p for p in rewrite.pieces if isinstance(p, str)))
    template: list[str | int] = []
    for piece in rewrite.pieces:
        if isinstance(piece, str):
            template.append(piece)
        else:
            template += (separator, piece.group, separator) if piece.edit else (piece.group,)
    parts: list[str | None] = [
        *engine.substitute(rewrite.pattern.source, tuple(template), chunk).split(separator)
    ]
    edits = [capture.edit for capture in rewrite.captures() if capture.edit]
    for index, edit in enumerate(edits):
        column = slice(2 * index + 1, None, 2 * len(edits))
        parts[column] = edit.run_all(parts[column])  # type: ignore[arg-type]
    try:
        return "".join(parts)  # type: ignore[arg-type]
    except TypeError:  # An edit did not fit, so its whole match has to stay.
        return rewrite.run_chunk(chunk)


@dataclass(frozen=True, slots=True)
class _Remembering(Edit):
    """Runs an edit once for each distinct text of a whole run, as far as bounded memory allows."""

    edit: Edit
    keeps_unfit: bool
    results: dict[str, str | None] = field(default_factory=dict, compare=False)

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        try:
            return list(map(self.results.__getitem__, texts))
        except KeyError:
            new = list(set(texts).difference(self.results))
        for text, result in zip(new, self.edit.run_all(new), strict=True):
            self.results[text] = text if result is None and self.keeps_unfit else result
        results = list(map(self.results.__getitem__, texts))
        if len(self.results) > _MOST_REMEMBERED or max(map(len, new)) > _LONGEST_REMEMBERED:
            self.results.clear()
        return results

    def english(self) -> str:
        return self.edit.english()


def _remembering(rewrite: Rewrite) -> Rewrite:
    """Where the edit of the whole match is all the replacement, a text that it does not fit just stays."""
    capture, source = rewrite.captures()[0], rewrite.pattern.source
    group = _group_of_whole_match(source)
    whole_match = len(rewrite.pieces) == 1 and capture.group in (0, group and group.number)
    if whole_match and group and capture.edit and not capture.edit.run(""):
        match group.branches:
            case ((Repeat(Characters(), 0, None, ""),),) if source.count("*)") == 1:
                # An empty match follows each other one, and would change nothing.
                source = source.replace("*)", "+)")
    pieces = [
        replace(piece, edit=_Remembering(piece.edit, whole_match))
        if isinstance(piece, Capture) and piece.edit
        else piece
        for piece in rewrite.pieces
    ]
    return Rewrite(Pattern(source), tuple(pieces))


def _group_of_whole_match(source: str) -> Group | None:
    with suppress(UnknownSyntaxError):
        first, *others = parse(source).branches
        taking = [term for term in first if not is_zero_width(term)]
        if not others and KEEP not in first and len(taking) == 1 and isinstance(taking[0], Group):
            return taking[0]
    return None


def _keeps_one_line(edit: Edit) -> bool:
    return isinstance(edit, Rewrite) and all(
        "\n" not in piece if isinstance(piece, str) else piece.edit is None for piece in edit.pieces
    )


def _unwanted_lines(step: Keep) -> str | None:
    try:
        guard = lookahead(negate(step.condition))
    except UnknownSyntaxError:
        return None
    return guard and rf"^{guard}.*\n"


def _run_on_lines(run: Callable[[Sequence[str]], Sequence[str]], chunk: str) -> str:
    return engine.chunk_of(run(chunk.split("\n")[:-1]))


def _run_on_items(step: Step, lines: Sequence[str]) -> list[str]:
    return [item.text for item in step.run(list(map(Item, lines, range(len(lines)))))]
