"""Steps that change how many lines there are by inserting, splitting or regrouping."""

from collections.abc import Iterator

from likewise.language.english import quote
from likewise.language.patterns import Pattern, escape, none_of
from likewise.language.places import At
from likewise.language.repeats import Merge
from likewise.language.reshaping import Insert, Spread, Transpose
from likewise.language.units import WORDS, Member, fields, items_between
from likewise.synthesis.lists.arranging import arrangements
from likewise.synthesis.lists.extracting import Units, named_units, units_like
from likewise.synthesis.lists.keying import delimiters
from likewise.synthesis.lists.picking import Picked, any_pickers, by_place
from likewise.synthesis.lists.readings import Lists, Reading, embeddings, output

_SENTENCES = Pattern(r"\S.*?(?:[.!?]+[\"')]*(?=\s+[^\s\p{Ll}]|\s*$)|$)", "sentence")
_SEPARATORS = ",;|\t/"


def insertions(lists: Lists) -> list[Reading]:
    """The same new lines beside some of the old ones, or different ones at the two ends."""
    readings: list[Reading] = []
    for mask in embeddings(lists.before, lists.after):
        gaps: list[list[str]] = [[]]
        for line, old in zip(lists.after, mask, strict=True):
            gaps.append([]) if old else gaps[-1].append(line)
        added = ["\n".join(gap) if gap else None for gap in gaps]
        readings += _inserted_alike(lists, added)
        if ends := at_ends(gaps[0], gaps[-1]):
            readings.append(ends)
            readings += (inner.then(ends) for inner in _inserted_alike(lists, [None, *added[1:-1], None]))
    return lists.fitting(readings)


def at_ends(head: list[str], foot: list[str]) -> Reading | None:
    ends = ((head, 1), (foot, -1))
    steps = tuple(Insert("\n".join(lines), At((place,)), place < 0) for lines, place in ends if lines)
    return Reading(steps, 0.2, "insert", ("@insert at ends",)) if steps else None


def _inserted_alike(lists: Lists, added: list[str | None]) -> Iterator[Reading]:
    texts = {text for text in added if text is not None}
    for text in texts if len(texts) == 1 else ():
        for after, beside, beyond in ((True, added[1:], added[0]), (False, added[:-1], added[-1])):
            case = Picked(lists.before, [gap is not None for gap in beside])
            if beyond is None and all(case.wanted):
                yield Reading((Insert(text, None, after),), 0.1, "insert")
            elif beyond is None:
                for guard in (any_pickers if lists.of_lines else by_place)([case], lists.hints)[:10]:
                    step = Insert(text, guard.condition, after)
                    yield Reading((step,), guard.cost + 0.1 * (not after), "insert", guard.features)


def spreads(lists: Lists) -> list[Reading]:
    """Each line after is a piece of a line before, and the pieces may then be arranged."""
    text = "\n".join(lists.before)
    if not lists.after or not all(line and line in text for line in lists.after):
        return []
    choices = [(units, False) for units in (*named_units(lists.hints), *units_like(lists.after, text))]
    choices += [(Units(items_between(mark), 0.2, "items"), True) for mark in _SEPARATORS if mark in text]
    choices += [(Units(items_between(", "), 0.15, "items"), True)] * (", " in text)
    choices += [(Units(WORDS, 0.4, "words"), True), (Units(_SENTENCES, 0.5, "sentences"), True)]
    readings: list[Reading] = []
    arranged: dict[tuple[str, ...], list[Reading]] = {}
    for units, splits in choices:
        spread = Spread(units.pattern, keeps_others=splits)
        pieces = output((spread,), lists.before)
        if pieces != lists.before and set(pieces) == set(lists.after):
            first = Reading((spread,), units.cost, "spread", (f"@list of {units.kind}",))
            if pieces not in arranged:
                rest = lists.once(first)
                arranged[pieces] = rest.fitting(arrangements(rest), 1)
            readings += map(first.then, arranged[pieces])
    return lists.fitting(readings)


def keyed_spreads(lists: Lists) -> list[Reading]:
    """The start of a line is repeated in front of each of its items."""
    if len(lists.after) <= len(lists.before) or not any(lists.before):
        return []
    readings = []
    line = max(lists.before, key=len)
    for mark in (mark for mark in ":=\t,;| " if mark in line):
        for count in range(1, min(line.count(mark), 4) + 1):
            source = f"^(?:{none_of(mark)}*{escape(mark)} *){{{count}}}"
            head = Pattern(source, f"what is up to {quote(mark)}" + f" number {count}" * (count > 1))
            for units in (*(items_between(inner) for inner in _SEPARATORS if inner in line), WORDS):
                readings.append(
                    Reading((Spread(units, head, True),), 0.2 + 0.3 * (mark == " "), "spread keyed")
                )
    return lists.fitting(readings)


def regroupings(lists: Lists) -> list[Reading]:
    """Rows turn into columns, or those with the same first field into one."""
    readings = []
    for mark in (*delimiters(lists.before)[:2], " "):
        if len(lists.after) == lists.before[0].count(mark) + 1 > 1 and len(lists.before) > 1:
            readings.append(Reading((Transpose(mark),), 0, "transpose"))
        if len(lists.after) < len(lists.before) and mark in lists.before[0]:
            rest = Member(Pattern(rf"^{none_of(mark)}*{escape(mark)} *\K.*", "rest"), 1)
            for separator in dict.fromkeys((mark, ",", ", ", ";", "; ", " ", "|")):
                readings.append(Reading((Merge(Member(fields(mark), 1), rest, separator),), 0.2, "merge"))
    return lists.fitting(readings)
