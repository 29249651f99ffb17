"""Runs a program over a text of any size, and gives back every byte that it does not edit.

Each output line ends as the line that it came from did. A BOM stays at the start, and a text
without a final line end gets none.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from likewise.errors import InputError
from likewise.language import engine
from likewise.language.conditions import negate
from likewise.language.edits import Chain
from likewise.language.lines import BOM, LINE_END
from likewise.language.lowering import folded, lookahead
from likewise.language.node import Item, Step
from likewise.language.pattern_tree import UnknownSyntaxError
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep

BLOCK_SIZE = 1 << 16
"""Small enough to stay in the processor's cache, and large enough to hide the cost of a call."""


def apply(program: Program, text: str) -> str:
    if "\0" in text:
        raise nul_refusal("The text")
    blocks = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return "".join(stream(program, blocks))


def stream(program: Program, blocks: Iterable[str]) -> Iterator[str]:
    """The result, in pieces. Blocks may be cut anywhere. A line-wise program holds only a few at a time."""
    held, line_end, unended = "", "\n", False
    for number, chunk in enumerate(chunks_for(program, blocks)):
        if number == 0 and chunk.startswith(BOM):
            yield BOM
            chunk = chunk[1:]
        if not chunk:
            continue
        last = max(chunk.rfind("\n"), chunk.rfind("\r"))
        unended = last < len(chunk) - 1
        if last >= 0:
            line_end = "\r\n" if chunk.endswith("\r\n", 0, last + 1) else chunk[last]
        if result := _run_chunk(program, chunk + line_end if unended else chunk):
            yield held
            held = result
    yield held.removesuffix("\n").removesuffix("\r") if unended else held


def chunks_for(program: Program, blocks: Iterable[str]) -> Iterable[str]:
    """The text in runs of whole lines that the program can take one by one."""
    return whole_lines(blocks) if program.linewise else ["".join(blocks)]


def whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut only at line ends."""
    pending: list[str] = []
    for block in blocks:
        # A CR at the very end may be the first half of a CRLF.
        cut = (block.rfind("\n") + 1) or (block.rfind("\r", 0, -1) + 1)
        if cut:
            yield "".join([*pending, block[:cut]])
            pending.clear()
        pending.append(block[cut:])
    if rest := "".join(pending):
        yield rest


def nul_refusal(name: str) -> InputError:
    return InputError(f"{name} holds NUL bytes, so it is UTF-16 or binary. Save it as UTF-8 first.")


def _run_chunk(program: Program, chunk: str) -> str:
    if "\r" not in chunk:
        return _run_plain_chunk(program, chunk)
    if "\n" not in chunk:
        return _run_plain_chunk(program, chunk.replace("\r", "\n")).replace("\n", "\r")
    plain = chunk.replace("\r", "")
    if plain.replace("\n", "\r\n") == chunk:
        return _run_plain_chunk(program, plain).replace("\n", "\r\n")
    parts = LINE_END.split(chunk)
    return "".join([text + parts[2 * origin + 1] for text, origin in program.run(parts[:-1:2])])


def _run_plain_chunk(program: Program, chunk: str) -> str:
    for step in program.steps:
        chunk = _runner(step)(chunk)
    return chunk


@lru_cache(maxsize=256)
def _runner(step: Step) -> Callable[[str], str]:
    """The fastest way to run the step on lines that all end in a line feed."""
    if isinstance(step, Each):
        if rewrite := folded(step, for_chunks=True):
            return rewrite.run_chunk
        match step:
            case Each(Rewrite(which=which) as rewrite, None) if which and which.local:
                return rewrite.run_chunk
            case Each(Chain(edits), None) if all(map(_keeps_one_line, edits)):
                return partial(_run_plain_chunk, Program(tuple(map(Each, edits))))
        return partial(_run_on_lines, step.results)
    if isinstance(step, Keep) and (unwanted := _unwanted_lines(step)):
        # The engine takes no match that reaches the end, so the last line needs one after it.
        return lambda chunk: engine.substitute(unwanted, (), chunk + "\n")[:-1]
    return partial(_run_on_lines, partial(_run_on_items, step))


def _keeps_one_line(edit: object) -> bool:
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
