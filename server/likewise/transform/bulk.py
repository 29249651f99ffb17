"""Runs a program over a text of any size, and gives back every byte that it does not edit.

Each output line ends as the line that it came from did. A BOM stays at the start, and a text
without a final line end gets none.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain

from likewise.errors import InputError
from likewise.language.lines import BOM, LINE_END, lines_of
from likewise.language.program import Program
from likewise.transform.horizon import horizon_of
from likewise.transform.records import on_plain_lines, on_records, whole_records
from likewise.transform.runners import Runner, runner_for

BLOCK_SIZE = 1 << 16
"""Small enough to stay in the processor's cache, and large enough to hide the cost of a call."""


def apply(program: Program, text: str) -> str:
    blocks = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return "".join(stream(program, blocks))


def stream(
    program: Program, blocks: Iterable[str], call: Callable[[Runner, str], str] = operator.call
) -> Iterator[str]:
    """The result, in pieces. Blocks may be cut anywhere. A line-wise program holds only a few at a time.

    Each chunk is run through `call`, which may have the work done elsewhere.
    """
    runner = cache(runner_for)
    held, line_end, unended = "", "\n", False
    for number, (rule, chunk) in enumerate(chunks_for(program, blocks)):
        if number == 0 and chunk.startswith(BOM):
            yield BOM
            chunk = chunk[1:]
        if not chunk:
            continue
        last = max(chunk.rfind("\n"), chunk.rfind("\r"))
        unended = last < len(chunk) - 1
        if last >= 0:
            line_end = "\r\n" if chunk.endswith("\r\n", 0, last + 1) else chunk[last]
        if result := call(partial(_run_chunk, rule, runner(rule)), chunk + line_end if unended else chunk):
            yield held
            held = result
    yield held.removesuffix("\n").removesuffix("\r") if unended else held


def chunks_for(program: Program, blocks: Iterable[str]) -> Iterator[tuple[Program, str]]:
    """The text in runs of whole lines that can be taken one by one, each with the program for it."""
    pieces = whole_records(program, _whole_lines(blocks))
    horizon = horizon_of(program)
    if horizon is None or horizon.lines:
        head, count = list[tuple[str, str]](), 0
        for piece in pieces:
            if horizon and count >= horizon.lines:
                horizon = horizon_of(program, lines_of("".join(chunk for chunk, _ in head)))
                if horizon:
                    pieces = chain([piece], pieces)
                    break
            head.append(piece)
            count += len(LINE_END.findall(piece[0])) if horizon else 0
        delimiter = max((delimiter for _, delimiter in head), default="")
        yield on_records(program, delimiter) if delimiter else program, "".join(chunk for chunk, _ in head)
    later = horizon.program if horizon else program
    for chunk, delimiter in pieces:
        yield on_records(later, delimiter) if delimiter else on_plain_lines(later, chunk), chunk


def _whole_lines(blocks: Iterable[str]) -> Iterator[str]:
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


def checked_text(text: object, name: str) -> str:
    """`name` is what the user knows it as, such as "The context"."""
    if not isinstance(text, str):
        raise InputError(f"{name} must be a str, not {type(text).__name__}.")
    if "\0" in text:
        raise nul_refusal(name)
    return text


def nul_refusal(name: str) -> InputError:
    return InputError(f"{name} holds NUL bytes, so it is UTF-16 or binary. Save it as UTF-8 first.")


def _run_chunk(program: Program, run: Runner, chunk: str) -> str:
    if "\r" not in chunk:
        return run(chunk)
    if "\n" not in chunk:
        return run(chunk.replace("\r", "\n")).replace("\n", "\r")
    plain = chunk.replace("\r", "")
    if plain.replace("\n", "\r\n") == chunk:
        return run(plain).replace("\n", "\r\n")
    parts = LINE_END.split(chunk)
    return "".join([text + parts[2 * origin + 1] for text, origin in program.run(parts[:-1:2])])
