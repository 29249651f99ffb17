"""Says a learned edit as one plain regex where that does the same, since a regex is quick and exports."""

import re
from collections.abc import Iterator
from dataclasses import replace

from likewise.language.conversions.base import Conversion
from likewise.language.conversions.dates import Date
from likewise.language.edits import Chain
from likewise.language.engine import chunk_of
from likewise.language.layouts import layout_of, top_of
from likewise.language.lines import lines_of
from likewise.language.node import Edit
from likewise.language.patterns import Pattern, escape
from likewise.language.program import Program, each_line
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each
from likewise.language.tabling import Frames
from likewise.ranking.doubts import Belief
from likewise.synthesis.sample import spread
from likewise.transform import bulk
from likewise.transform.tidying import tidied

_NUMERIC_DATE = re.compile(r"(?<!\d)(?:\d{4}([/.-])\d\d\1\d\d|\d\d([/.-])\d\d\2\d{4})(?!\d)")
_MOST_COMPARED = 1 << 20
_LONGEST_COMPARED = 1_000


def plainer(belief: Belief, context: str) -> Belief:
    chosen, *others = _plainest(belief, context).readings
    shown = [before for before, _ in belief.evidence.pairs] if belief.evidence else []
    if lines := [line[:_LONGEST_COMPARED] for line in _compared(context)]:
        chosen = replace(chosen, program=tidied(chosen.program, [*lines, *shown]))
    return _framed(replace(belief, readings=(chosen, *others)), context)


def _framed(belief: Belief, context: str) -> Belief:
    """Rules on a table's columns are ranked line by line, and then fitted to its records."""
    layout = layout_of(top_of(context))
    if layout is None or not layout.certain:
        return belief
    frames, readings = Frames(layout, _compared(context)), []
    for reading in belief.readings:
        program = reading.program
        framed = Program(tuple(map(frames.around if program.linewise else frames.on_records, program.steps)))
        pairs = belief.evidence.pairs if belief.evidence and program.linewise and framed != program else ()
        obeys = all(framed.results([before]) == [after] for before, after in pairs)
        readings.append(replace(reading, program=framed) if obeys else reading)
    return replace(belief, readings=tuple(readings))


def _compared(context: str) -> list[str]:
    return lines_of(context) if len(context) <= _MOST_COMPARED else spread(context)


def _plainest(belief: Belief, context: str) -> Belief:
    """Changes the chosen reading only for one with the same results on the examples and the context."""
    chosen, *others = belief.readings
    match chosen.program.steps:
        case (Each(edit, guard, None),) if belief.evidence:
            shown = [before for before, _ in belief.evidence.pairs]
            for plain in (*_lone_links(edit), *_reordered_digits(edit, chunk_of(shown))):
                lines = _compared(context)
                text = chunk_of([*shown, *(line[:_LONGEST_COMPARED] for line in lines)])
                local_guard = guard if guard and guard.local else None
                results = {bulk.apply(each_line(one, local_guard), text) for one in (plain, edit)}
                if len(results) == 1:
                    program = Program((Each(plain, guard),))
                    return replace(belief, readings=(replace(chosen, program=program), *others))
    return belief


def _lone_links(edit: Edit) -> list[Edit]:
    """One link of a chain may do the work of all."""
    return [link for link in edit.edits if isinstance(link, Rewrite)] if isinstance(edit, Chain) else []


def _reordered_digits(edit: Edit, shown: str) -> Iterator[Edit]:
    """For a date conversion that only moves the parts of a date like the one shown."""
    conversions = [node for node in edit.walk() if isinstance(node, Conversion)]
    match conversions, _NUMERIC_DATE.search(shown):
        case [Date(months=0, seconds=0, rounding=None) as date], re.Match() as found:
            separator = found[1] or found[2]
            parts = ["2031", "03", "04"] if found[1] else ["03", "04", "2031"]
            probe = separator.join(parts)
            written = re.findall(r"\w+|\W+", date.run(probe) or "")
            if {piece for piece in written if piece.isalnum()} != set(parts) or date.doubts(probe):
                return
            pieces = tuple(Capture(parts.index(piece) + 1) if piece in parts else piece for piece in written)
            source = escape(separator).join(rf"(\d{{{len(part)}}})" for part in parts)
            label = f"rewrite each date like {found[0]} as {date.run(found[0])}"
            for bounded in (rf"\b{source}\b", rf"(?<!\d){source}(?!\d)"):
                yield Rewrite(Pattern(bounded), pieces, label=label)
