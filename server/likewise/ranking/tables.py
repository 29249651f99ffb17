"""In a table, a column is a position: a rule that only happens to find it gives way to one that counts."""

from collections.abc import Sequence

from likewise.language.layouts import Layout, layout_of
from likewise.language.program import Program
from likewise.language.records import MARKDOWN, field_for, is_filler, is_row
from likewise.language.units import cells_of
from likewise.ranking.features import PLAN
from likewise.ranking.reranker import Standing, promoted
from likewise.synthesis.problem import Candidate, Example, Problem


def record_safe(ranked: list[Standing], problem: Problem, lines: Sequence[str]) -> list[Standing]:
    """Puts first the rule on columns that does to plain rows what the leader does, if there is one.

    The leader's own members stay beside it if they also do the same on rows that the sample may lack.
    """
    by_column = [(rank, member) for rank, (_, members) in enumerate(ranked) for member in members]
    by_column = [(rank, member) for rank, member in by_column if member[1].family.startswith("table ")]
    leader = ranked[0].program
    layout = layout_of(lines) if by_column else None
    if layout is None or not layout.certain:
        return ranked
    plain = [line for line in problem.sample if _is_plain(line, layout, lines)]
    made = dict(zip(problem.sample, leader.results(problem.sample), strict=True))
    wanted = [made[line] for line in plain]
    padded = [line for line in problem.sample if line.endswith(" ")]

    def faults(entry: tuple[int, tuple[float, Candidate]]) -> tuple[int, float]:
        """Trailing spaces stay at the end of the line."""
        twin = entry[1][1]
        return sum(not (made or " ").endswith(" ") for made in twin.program.results(padded)), twin.cost

    for rank, (_, twin) in sorted(by_column, key=faults):
        if list(twin.program.results(plain)) == wanted and not any(s.reorders for s in leader.steps):
            members = _as_safe(ranked[rank].members, twin, problem.examples, layout.delimiter)
            first, *others = promoted(ranked, rank)
            return [first._replace(members=members), *others]
    return ranked


def _is_plain(line: str, layout: Layout, lines: Sequence[str]) -> bool:
    """Whether a rule needs to know nothing of tables to get the line right."""
    delimiter = layout.delimiter
    if line in lines[: layout.start + layout.has_header] or is_filler(line, delimiter):
        return False
    return '"' not in line and line == line.rstrip(" ") and is_row(line, delimiter)


def _as_safe(
    members: Sequence[tuple[float, Candidate]], twin: Candidate, examples: Sequence[Example], delimiter: str
) -> list[tuple[float, Candidate]]:
    """An instruction may well mean every date, wherever it stands, so a plan need only respect quotes."""
    quoted, alike = _probes(next(e for e in examples if e.before != e.after), delimiter)

    def agrees(program: Program, rows: Sequence[str]) -> bool:
        return program.results(rows) == twin.program.results(rows)

    is_asked_for = any(member.family == PLAN and agrees(member.program, quoted) for _, member in members)
    probes = quoted if is_asked_for else quoted + alike
    return [(share, member) for share, member in members if agrees(member.program, probes)]


def _probes(example: Example, delimiter: str) -> tuple[list[str], list[str]]:
    """The example's row with a quoted delimiter in each other cell, and with a copy of the edited one."""
    row = example.before[0]
    old, new = cells_of(row, delimiter), cells_of("".join(example.after[:1]), delimiter)
    edited = [cell for cell in old if cell not in new] if len(old) == len(new) else []

    def with_cell(index: int, cell: str) -> str:
        cells = [*old[:index], cell, *old[index + 1 :]]
        return f"|{'|'.join(cells)}|" if delimiter == MARKDOWN else delimiter.join(cells)

    others = [index for index, cell in enumerate(old) if cell not in edited]
    quoted = [with_cell(index, field_for(f"x{delimiter}y", delimiter)) for index in others]
    return quoted * (len(delimiter) == 1), [with_cell(index, cell) for index in others for cell in edited[:1]]
