"""Matches noun phrases to the text: the spans that they point at, with every reading worth trying."""

from collections.abc import Iterator

from likewise.instruction.grammar.kinds import KINDS
from likewise.instruction.grammar.meanings import Noun, Readings, Test, best, combinations
from likewise.instruction.grammar.remarks import Remarks
from likewise.instruction.grammar.table import Table
from likewise.instruction.spans import bounds, conditions, neighbours
from likewise.instruction.spans.picking import picked
from likewise.instruction.spans.selections import Level, Selection
from likewise.instruction.spans.shapes import character_class, head_levels, narrowed
from likewise.language.conditions import all_of, any_of, negate
from likewise.language.english import series, several
from likewise.language.headers import Column
from likewise.language.node import Condition
from likewise.language.places import At

MOST_READINGS = 12
_FIRST, _LAST = At((1,)), At((-1,))


class Locator:
    """`names_column` says that a noun phrase has named a column by its heading."""

    def __init__(self, table: Table, remarks: Remarks) -> None:
        self.table = table
        self.remarks = remarks
        self.names_column = False
        self.numbered: set[str] = set()
        self._known: dict[tuple[Noun, float], Readings[Selection]] = {}

    def spans(self, noun: Noun, first: float = 0.8) -> Readings[Selection]:
        """`first` is the cost of reading a singular noun as its first occurrence rather than as all."""
        if noun.names_lines:
            return [(cost, Selection((), lines)) for cost, lines in conditions.of_lines(self, noun)]
        if (noun, first) not in self._known:
            self._known[noun, first] = best(self._spans(noun, first), MOST_READINGS)
        return self._known[noun, first]

    def place_of(self, name: str) -> int:
        """Its place before any step has run, for a step that cannot look it up. `numbered` notes it."""
        self.numbered.add(name)
        return self.table.headers.index(name) + 1

    def anchors(self, noun: Noun) -> Readings[Level]:
        """The readings that one pattern can say, with no preference for any occurrence."""
        readings = self.spans(noun._replace(every=True, plural=False))
        return [
            (cost, selection.levels[0])
            for cost, selection in readings
            if len(selection.levels) == 1 and selection.levels[0].which is None and selection.lines is None
        ]

    def _spans(self, noun: Noun, first: float) -> Iterator[tuple[float, Selection]]:
        if noun.sort == "one":
            if noun.container is None or noun.container.names_lines or noun.container.place:
                return
            noun = noun.container._replace(place=noun.place, tests=noun.container.tests + noun.tests)
        members = noun.members
        noun = _without_doubled_field(as_one(noun) or noun)
        if noun.sort == "field" and noun.name and noun.place:
            return
        if noun.sort == "field" and noun.name and noun.tests and not any(t.positional for t in noun.tests):
            noun = Noun("text", tests=noun.tests, container=noun._replace(tests=()))
        if noun.sort == "thing" and any(
            test.relation in ("before", "after", "inside", "between") for test in noun.tests
        ):
            noun = noun._replace(sort="text", name="")
        if noun.sort == "text" and noun.name:
            return
        containers = self.spans(noun.container)[:4] if noun.container else [(0.0, Selection())]
        noun = noun.priced(noun.tests)
        headed = noun.sort == "field" and bool(noun.name)
        if headed:
            noun, self.names_column = noun._replace(place=Column(noun.name)), True
        elif noun.sort == "field" and any(member.name for member in members):
            headed = self.names_column = True
        through_text = noun.place is not None and noun.container is not None and noun.container.sort == "file"
        if noun.sort == "group" and noun.container is None:
            shared = {member.container for member in noun.members}
            if len(shared) == 1 and (container := shared.pop()):
                members = tuple(member._replace(container=None) for member in noun.members)
                yield from self._spans(noun._replace(members=members, container=container), first)
                return
        for cost, levels in best(self._levels(noun, first), MOST_READINGS):
            if noun.place and not levels:
                continue
            for extra, outer in containers:
                below_header = bool(noun.place and levels and levels[0].dialect and self.table.has_header)
                selection = Selection(
                    (*outer.levels, *levels), outer.lines, outer.headed or headed or below_header
                )
                counted = through_text and noun.sort != "field"
                yield cost + extra + 0.5 * counted, selection
                anywhere = noun.place and not noun.container and len(levels) == 1 and noun.sort != "field"
                if (counted or anywhere) and levels[-1].units and not (selection.lines or outer.levels):
                    level = Level(levels[-1].units.source, levels[-1].label, which=levels[-1].picks)
                    yield cost + extra + 1.2 * (not counted), Selection((level,), whole=True)

    def _levels(self, noun: Noun, first: float) -> Iterator[tuple[float, tuple[Level, ...]]]:
        if noun.sort == "text":
            yield from bounds.text_levels(self, noun, first)
            return
        place = noun.place
        tests: list[Test] = []
        for test in noun.tests:
            other = test.nouns[0] if test.relation == "except" else None
            if other and other.place and not other.tests and place is None:
                place = negate(other.place)
            else:
                tests += test.parts if test.relation == "and" and not test.negated else (test,)
        positions = [test for test in tests if test.positional]
        contents = [test for test in tests if not test.positional]
        for cost, head in best(self._heads(noun, contents), 6):
            readings: Readings[tuple[Level, ...]] = [
                (cost, (head._replace(dialect="") if positions else head,))
            ]
            for test in positions:
                readings = [
                    (cost + extra, (*levels[:-1], *placed))
                    for cost, levels in readings
                    for extra, placed in neighbours.positioned(self, levels[-1], test, noun)
                ]
            for cost, levels in best(readings, 6):
                for extra, level in _occurrences(levels[-1], noun, place, first):
                    yield cost + extra, (*levels[:-1], level)

    def _heads(self, noun: Noun, tests: list[Test]) -> Iterator[tuple[float, Level]]:
        if noun.sort == "group":
            for cost, members in combinations(map(self.anchors, noun.members), 4):
                if all(member.bare for member in members):
                    source = "|".join(member.whole_source for member in members)
                    label = series([member.label.removeprefix("each ") for member in members], "or")
                    spaced, joiner = all(member.spaced for member in members), members[0].joiner
                    yield cost, Level(source, label, spaced=spaced, joiner=joiner)
            return
        if noun.sort == "kind" and KINDS[noun.name].single_character:
            yield from self._characters(noun, tests)
            return
        spelled = noun.name == "word" and not all(map(_holds_punctuation, tests))
        for cost, head in head_levels(noun, self.table, self.remarks):
            cost += 0.5 * (spelled and head.source == r"\S+")
            if not tests:
                yield cost, head
            elif len(tests) == 1 and (folded := conditions.folded(self, head, noun, tests[0])):
                yield from ((cost + extra, level) for extra, level in folded)
            else:
                for extra, parts in combinations((conditions.of_text(self, test) for test in tests), 2):
                    which = all_of(*parts)
                    label = f"{head.label} that {which.english()}"
                    yield cost + extra, head._replace(which=which, picks=which, label=label)

    def _characters(self, noun: Noun, tests: list[Test]) -> Iterator[tuple[float, Level]]:
        if not tests:
            heads = head_levels(noun, self.table, self.remarks)
        else:
            source = character_class(noun._replace(place=None, container=None, tests=()))
            for test in tests:
                source = source and narrowed(source, test)
            heads = [(0.0, Level(source, f"character that matches {source}", joiner=""))] if source else []
        for cost, head in heads:
            yield cost, head
            if noun.plural and not noun.run and not noun.place and head.source != ".":
                run = f"(?:{head.source})+" if head.source.startswith("(") else head.source + "+"
                yield cost + 0.5, Level(run, f"run of {several(head.label)}", kind="run")


def as_one(group: Noun) -> Noun | None:
    """ "Column 1 and the city column" as one noun, so that a change to one does not move the other."""
    if group.sort != "group" or group.tests or group.place:
        return None
    first, places = group.members[0], []
    for member in group.members:
        named = member.sort == "field" and member.name
        place = Column(member.name) if named else member.place
        alike = member.sort == first.sort == "field" or member[:2] == first[:2] == ("kind", "word")
        if not (place and alike) or member.tests or member.container != first.container:
            return None
        places.append(place)
    name = "" if first.sort == "field" else first.name
    return first._replace(name=name, place=any_of(*places), container=first.container or group.container)


def _without_doubled_field(noun: Noun) -> Noun:
    """ "The values in the second column" are that column."""
    container = noun.container
    if container is None or noun.sort != "field" or container.sort != "field" or noun.place or noun.name:
        return noun
    if container.plural:
        return container.tested(*noun.tests)
    return noun if noun.delimiter else Noun("text", tests=noun.tests, container=container)


def _holds_punctuation(test: Test) -> bool:
    """Whether a test of a word speaks of more than its letters and digits."""
    nouns = [member for noun in test.nouns for member in noun.members or (noun,)]
    marks = (
        noun.sort == "pair"
        or noun.name == "punctuation"
        or (noun.sort == "literal" and not noun.name.isalnum())
        for noun in nouns
    )
    return any(marks) or any(map(_holds_punctuation, test.parts))


def _occurrences(level: Level, noun: Noun, place: Condition | None, first: float) -> Readings[Level]:
    if place:
        return picked(level, place)
    if level.single:
        return [(0.0, level._replace(label=f"the {level.label}"))]
    each = level._replace(label=level.label if noun.sort == "literal" else f"each {level.label}")
    if noun.every or level.is_field:
        return [(0.0, each)]
    first = max(first, 0.3) if noun.tests else first
    firsts = [(cost + max(first, 0), level) for cost, level in picked(level, _FIRST)]
    lasts = [(cost + 1.8, level) for cost, level in picked(level, _LAST)]
    return [(max(-first, 0), each), *firsts, *lasts]
