"""The paper's system: a whole line is rewritten as a concatenation of constants and substrings.

Each position is evaluated once, on the examples and the sample together, and only the cheapest
expression for each vector of values is kept. Viterbi then runs over the links that remain.
"""

from collections.abc import Sequence
from itertools import islice
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.language import engine
from likewise.language.english import quote, series
from likewise.language.node import Edit
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Capture, Piece, Rewrite, joined
from likewise.synthesis import positions
from likewise.synthesis.costs import Features, Option, burden, cost_of
from likewise.synthesis.edges import Origin, origins, traits_of
from likewise.synthesis.line import Span, content_of, shape_of
from likewise.synthesis.positions import Start
from likewise.synthesis.shapes import shapes
from likewise.synthesis.task import Rule, Task
from likewise.synthesis.viterbi import k_best, slacks

LONGEST_OUTPUT = 600
_SLACK = 7.0
_TWIN_SORTS = 6


class Substring(NamedTuple):
    """`source` is matched from the line's start, and captures the substring in its one group."""

    source: str
    label: str
    features: Features
    size: float
    values: tuple[str | None, ...]


class Link(NamedTuple):
    out_start: int
    out_end: int
    cost: float
    values: tuple[str | None, ...]
    origin: Origin
    substring: Substring | None
    features: Features
    size: float


def whole_line_rules(task: Task) -> list[Rule]:
    if len(task.after) > LONGEST_OUTPUT:
        return []
    others = [after for _, after in task.pairs[1:]]
    found = links(task, likely_origins(task))
    paths = k_best(found, len(task.after), others, task.beam(20))
    for twins in _twins(found):
        paths += [path for path in k_best(twins, len(task.after), others, 2) if path not in paths]
    return [_lower(task, cost, path) for cost, path in paths]


def _twins(found: Sequence[Link]) -> list[list[Link]]:
    """Links narrowed to one sort of conversion that is used twice on a span, as for the ends of a range."""
    sorts: dict[tuple[object, ...], list[Link]] = {}
    for link in sorted(found, key=lambda link: link.cost):
        if link.origin.edit:
            sort = [trait for trait in traits_of(link.origin.edit) if not trait.endswith("offset")]
            sorts.setdefault((link.origin.span, *sort), []).append(link)
    constants = [link for link in found if link.substring is None]
    repeated = [alike for alike in sorts.values() if len({link.out_start for link in alike}) > 1]
    return [[*alike, *constants] for alike in repeated[:_TWIN_SORTS]]


def whole_line_features(task: Task) -> Features:
    """What tells whether the edit is of this kind at all, and not a local one."""
    before, after = task.pairs[0]
    head = len(commonprefix([before.lstrip(), after.lstrip()]))
    tail = len(commonprefix([before[::-1], after[::-1]]))
    indented = task.line.indent > 0
    alike = int(6 * Indel.normalized_similarity(before, after))
    return (
        f"@whole line {after in before:d}",
        f"whole alike {alike} keeps {head > 0:d}{tail > 0:d}",
        f"whole {content_of(before)} to {content_of(after)}",
        f"whole length {min(len(before) // 10, 5)} indented {indented:d} part {after in before:d}",
        f"whole usual {int(6 * _likeness(before, task.lines[1:]))}",
    )


def _likeness(line: str, others: Sequence[str]) -> float:
    shape = shape_of(line)
    return min((Indel.normalized_similarity(shape, shape_of(other)) for other in others), default=1)


def likely_origins(task: Task) -> list[Origin]:
    """The constants, and the other super-links that lie on cheap paths."""
    arcs = origins(task, (0, len(task.line.text)), (0, len(task.after)))
    breadth = 1 if len(task.pairs) == 1 else 3
    kept = [arc for arc in arcs if arc.span is None]
    spans: set[Span] = set()
    copied = 0
    for slack, arc in sorted(zip(slacks(arcs, len(task.after)), arcs, strict=True), key=lambda pair: pair[0]):
        if arc.span is None or slack > _SLACK * breadth * task.effort:
            continue
        has_room = (arc.span in spans or len(spans) < task.beam(4 * breadth)) and copied < task.beam(
            24 * breadth
        )
        if slack < 1e-9 or has_room:
            spans.add(arc.span)
            kept.append(arc)
            copied += 1
    return kept


def links(task: Task, arcs: Sequence[Origin]) -> list[Link]:
    """Each super-link's functions. `values` start at the second example."""
    found = []
    known: dict[tuple[Span, Pattern | None], list[Substring]] = {}
    for arc in arcs:
        if arc.span is None:
            values = (task.after[arc.out_start : arc.out_end],) * (len(task.lines) - 1)
            found.append(Link(arc.out_start, arc.out_end, arc.cost, values, arc, None, (), 0))
            continue
        if (arc.span, arc.reads) not in known:
            known[arc.span, arc.reads] = _substrings(task, arc.span, arc.reads)
        found += _links_of(task, arc, known[arc.span, arc.reads])
    return found


def _links_of(task: Task, arc: Origin, substrings: list[Substring]) -> list[Link]:
    best: dict[tuple[str | None, ...], Link] = {}
    for substring in substrings[: task.beam(4 if len(task.pairs) == 1 else 8)] if arc.edit else substrings:
        link = link_of(task, arc, substring)
        if link.values not in best or link.cost < best[link.values].cost:
            best[link.values] = link
    return list(best.values())


def link_of(task: Task, arc: Origin, substring: Substring) -> Link:
    values = substring.values[1:]
    if arc.edit:
        values = _converted(arc.edit, values)
    features = substring.features + evidence(task.after[arc.out_start : arc.out_end], values)
    cost = arc.cost + cost_of(task.score(features, substring.size)) + burden(substring.source, substring.size)
    return Link(arc.out_start, arc.out_end, cost, values, arc, substring, features, substring.size)


def _converted(edit: Edit, values: Sequence[str | None]) -> tuple[str | None, ...]:
    results = iter(edit.run_all([value for value in values if value]))
    return tuple([value and next(results) for value in values])


def evidence(made: str, values: Sequence[str | None]) -> Features:
    """How often the link gives a value on the other lines, and one like the example's."""
    if not values:
        return ()
    found = [value for value in values if value]
    shape, content = shape_of(made), content_of(made)
    covered = 4 * len(found) // len(values)
    alike = 4 * sum(shape_of(value) == shape for value in found) // max(len(found), 1)
    akin = 4 * sum(content_of(value) == content for value in found) // max(len(found), 1)
    return (
        f"values cover {covered} alike {alike}",
        f"values akin {akin} {content}",
        f"values empty {'' in values:d}",
    )


def _substrings(task: Task, span: Span, reads: Pattern | None) -> list[Substring]:
    """The likeliest substring for each vector of values, those that can serve the other examples first."""
    ends = sorted(takes(task, span, reads), key=lambda take: -_merit(task, take[0]))
    found: dict[tuple[str | None, ...], tuple[float, Substring]] = {}
    wanted = task.beam(6 if len(task.pairs) == 1 else 16)
    for rank, start in enumerate(_distinct_starts(task, span[0])):
        fitting = ((take, made) for take in ends if (made := substring(task, span, start, take)))
        repeats = []
        for take, made in islice(fitting, wanted if rank else 2 * wanted):
            score, key = _merit(task, made), made.values
            if key not in found or score > found[key][0]:
                found[key] = score, made
            elif rank == 0:
                repeats.append(take)
        ends = [take for take in ends if take not in repeats[2:]]
    text = task.line.text[span[0] : span[1]]

    def merit(entry: tuple[float, Substring]) -> tuple[int, float]:
        return _usable(task, entry[1]), entry[0] + task.score(evidence(text, entry[1].values[1:]), 0)

    return [made for _, made in sorted(found.values(), key=merit, reverse=True)[: task.beam(12)]]


def takes(task: Task, span: Span, reads: Pattern | None) -> list[tuple[Option, str]]:
    """Ways to consume the span from its start, each with the lookahead that must follow."""
    bounded = [
        option for option in shapes(task.line, *span, "take", reads) if option.source not in (".+", ".+?")
    ]
    return [(option, "") for option in bounded] + positions.ends(task.line, *span)


def substring(task: Task, span: Span, start: Start, end: tuple[Option, str]) -> Substring | None:
    """The two positions as one regex, run on all the lines. None if it misses the span."""
    (take, ahead), mark = end, task.mark
    fused = start.token == take.source and not ahead
    source = (
        f"{start.skip}({take.source}){start.ahead}"
        if fused
        else f"{start.option.source}({take.source}){ahead}"
    )
    result = engine.attempt(f"^{source}.*", (mark, 1), task.chunk) or ""
    if not result.startswith(f"{mark}{task.line.text[span[0] : span[1]]}\n"):
        return None
    values = tuple([text[1:] if text[:1] == mark else None for text in result.split("\n")[:-1]])
    label = start.option.label.removeprefix("at ") if fused else _label(start.option, take)
    features = (*start.option.features, *take.features, f"take token {fused:d}")
    return Substring(source, label, features, start.option.size + take.size, values)


def _merit(task: Task, piece: Option | Substring) -> float:
    return task.score(piece.features, piece.size) - 2 * burden(piece.source, piece.size)


def _usable(task: Task, substring: Substring) -> int:
    """Two points for each other example whose output holds the value, and one for having a value at all."""
    values = zip(task.pairs[1:], substring.values[1:], strict=False)
    return sum(0 if value is None else 1 + (value in after) for (_, after), value in values)


def _distinct_starts(task: Task, offset: int) -> list[Start]:
    starts = sorted(positions.starts(task.line, offset), key=lambda start: -_merit(task, start.option))
    expected = f"{task.mark}{task.line.text[offset:]}\n"
    many = len(task.pairs) > 1
    found: dict[str, Start] = {}
    for start in starts[: task.beam(40 if many else 16)]:
        result = engine.attempt(f"^{start.option.source}", (task.mark,), task.chunk) or ""
        if result.startswith(expected):
            found.setdefault(result, start)

    def misses(result: str) -> int:
        return sum(text[:1] != task.mark for text in result.split("\n", len(task.pairs))[:-1])

    return [found[result] for result in sorted(found, key=misses)[: task.beam(10 if many else 5)]]


def _label(start: Option, take: Option) -> str:
    if not start.source and take.source in (".+", ".*"):
        return "the whole line"
    if take.label.startswith(("up to", "through")):
        return f"the text from {start.label.removeprefix('at ')} {take.label}"
    return f"{take.label} {start.label}"


def _lower(task: Task, cost: float, path: Sequence[Link]) -> Rule:
    """One substring is matched in place; several each get a lookahead, as their order may vary."""
    groups: dict[tuple[object, ...], tuple[int, Substring]] = {}
    pieces: list[Piece] = []
    for link in path:
        if link.substring is None:
            pieces.append(task.after[link.out_start : link.out_end])
        else:
            key = (link.origin.span, link.substring.values)
            group, substring = groups.setdefault(key, (len(groups) + 1, link.substring))
            pieces.append(Capture(group, link.origin.edit, substring.label))
    sources = [substring.source for _, substring in groups.values()]
    if len(sources) == 1:
        source = f"^{sources[0]}" + ("$" if sources[0].endswith(("(.+)", "(.*)")) else ".*$")
    else:
        source = "^" + "".join(f"(?={source})" for source in sources) + ".+$"
    edit = Rewrite(
        Pattern(source, "the line"), joined(pieces), label=f"replace it with {_listed(joined(pieces))}"
    )
    features = tuple(name for link in path for name in link.features + link.origin.features)
    return Rule(edit, cost, f"line {min(len(sources), 3)}", features)


def _listed(pieces: Sequence[Piece]) -> str:
    return series(
        [quote(piece) if isinstance(piece, str) else piece.english() for piece in pieces] or ["nothing"]
    )
