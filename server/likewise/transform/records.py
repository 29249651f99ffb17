"""Keeps a table's records whole in a bulk run, even if each was one line in the rule's sample."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from likewise.language import engine
from likewise.language.cells import DataRow
from likewise.language.layouts import DELIMITERS, TOP, Layout, layout_of, top_of
from likewise.language.lines import LINE_END, lines_of
from likewise.language.node import Step
from likewise.language.patterns import class_body, escape
from likewise.language.program import Program
from likewise.language.records import opening_line, record_ends
from likewise.language.steps import Each
from likewise.language.tables import Records, Table
from likewise.language.tabling import is_on_records


def whole_records(program: Program, chunks: Iterator[str]) -> Iterator[tuple[str, str]]:
    """The same lines, cut only between records. A chunk comes with the delimiter if it has a long record."""
    marks = [mark for mark in DELIMITERS if any(_minds_records(step, mark) for step in program.steps)]
    top: list[str] = []
    for chunk in chunks:
        if marks and '"' in chunk:
            chunk = _with_lines(chunk, chunks, TOP - len(top))
            top += top_of(chunk)
            layout = _known(program, top) or layout_of(top)
            if layout and layout.certain and layout.delimiter in marks:
                yield from _cut_between_records(chain([chunk], chunks), layout.delimiter)
                return
            marks = []
        elif marks and len(top) < TOP:
            top += top_of(chunk)
        yield chunk, ""


def _known(program: Program, top: list[str]) -> Layout | None:
    """A rule that was framed for a table takes the text for one."""
    for step in program.steps:
        if isinstance(step, Table | Records):
            layout = step.fitted(top)[1] if isinstance(step, Table) else layout_of(top, step.delimiter)
            return layout and layout._replace(certain=True)
    return None


def _with_lines(chunk: str, chunks: Iterator[str], count: int) -> str:
    """The chunk, and as many more as it takes to have that many lines."""
    parts, count = [chunk], count - (len(LINE_END.findall(chunk)) if count > 0 else 0)
    while count > 0 and (more := next(chunks, "")):
        parts.append(more)
        count -= len(LINE_END.findall(more))
    return "".join(parts)


def _minds_records(step: Step, delimiter: str) -> bool:
    return isinstance(step, Table | Records) or is_on_records(step, delimiter)


def _cut_between_records(chunks: Iterator[str], delimiter: str) -> Iterator[tuple[str, str]]:
    for chunk in chunks:
        if '"' not in chunk or not _holds(f"^{opening_line(delimiter)}$", chunk):
            yield chunk, ""
            continue
        while _ends_in_a_record(chunk, delimiter) and (more := next(chunks, "")):
            chunk += more
        yield chunk, delimiter


def _ends_in_a_record(chunk: str, delimiter: str) -> bool:
    lines = lines_of(chunk)
    return len(lines) in record_ends(lines, delimiter).values()


def _holds(source: str, chunk: str) -> bool:
    plain = chunk.replace("\r\n", "\n").replace("\r", "\n") if "\r" in chunk else chunk
    plain += "" if plain.endswith("\n") else "\n"
    return len(engine.substitute(source, (0, "."), plain)) > len(plain)


def on_records(program: Program, delimiter: str) -> Program:
    return Program(tuple(Records(delimiter, s) if is_on_records(s, delimiter) else s for s in program.steps))


def on_plain_lines(program: Program, chunk: str) -> Program:
    """The program without a frame or a guard that makes no difference to the chunk, since bare is quick."""
    match program.steps:
        case (Records(delimiter, step) | Table(delimiter, step, _, False), *rest) if _is_plain(
            chunk, delimiter
        ):
            return Program((step, *rest))
        case (Each(_, DataRow(delimiter, above)) as step, *rest) if _is_plain(chunk, delimiter):
            if not any(line.rstrip() in chunk for line in above if line.strip()):
                return Program((replace(step, when=None, otherwise=None), *rest))
    return program


def _is_plain(chunk: str, delimiter: str) -> bool:
    """Whether each line is a row of data, and all of one."""
    if len(delimiter) > 1:
        return False
    odd = (
        f"^(?:(?!.*{escape(delimiter)})|[ {class_body(delimiter)}]*$|# |// |{opening_line(delimiter)}$|.* $)"
    )
    return not _holds(odd, chunk)
