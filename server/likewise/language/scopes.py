"""The steps that run other steps on a part of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, groupby

from likewise.language.english import counted, several
from likewise.language.node import Condition, Item, Step
from likewise.language.places import Range

BELOW_HEADER = Range(2)


@dataclass(frozen=True, slots=True)
class Only(Step):
    """Runs steps on the picked members, as one list or on each stretch of them. The others stay in place."""

    which: Condition
    steps: tuple[Step, ...]
    by_stretch: bool = False

    def run(self, items: Sequence[Item]) -> list[Item]:
        picked = self.which.select([item.text for item in items])
        if not self.by_stretch:
            return self._run_as_one(items, picked)
        result: list[Item] = []
        for wanted, places in groupby(range(len(items)), picked.__getitem__):
            stretch = [items[place] for place in places]
            result += run_steps(self.steps, stretch) if wanted else stretch
        return result

    def _run_as_one(self, items: Sequence[Item], picked: Sequence[bool]) -> list[Item]:
        """Results go where they came from or, once reordered, into the picked places from the top."""
        places = list(compress(range(len(items)), picked))
        results = run_steps(self.steps, [Item(items[place].text, place) for place in places])
        slots = [[] if wanted else [item] for item, wanted in zip(items, picked, strict=True)]
        in_turn = reorders(self.steps)
        for turn, (text, place) in enumerate(results):
            slot = places[min(turn, len(places) - 1)] if in_turn else place
            slots[slot].append(Item(text, items[place].origin))
        return [item for slot in slots for item in slot]

    def doubts(self, text: str) -> bool:
        is_picked = not self.which.local or self.which.select([text])[0]
        return self.which.doubts(text) or (is_picked and any(step.doubts(text) for step in self.steps))

    def english(self, unit: str = "line") -> str:
        if self.which == BELOW_HEADER:
            return f"leaving the first {unit} in place, {steps_english(self.steps, unit)}"
        scope = f"in each stretch of {several(unit)}" if self.by_stretch else f"among the {several(unit)}"
        return f"{scope} of which each {self.which.english()}, {steps_english(self.steps, unit)}"

    def traits(self) -> tuple[str, ...]:
        return (
            "Only:header" if self.which == BELOW_HEADER else "Only:stretch" if self.by_stretch else "Only",
        )


@dataclass(frozen=True, slots=True)
class Sections(Step):
    """Runs steps on each section. One begins at each member that `starts` picks."""

    starts: Condition
    steps: tuple[Step, ...]

    def run(self, items: Sequence[Item]) -> list[Item]:
        return [item for section in sections(items, self.starts) for item in run_steps(self.steps, section)]

    def english(self, unit: str = "line") -> str:
        return f"in {sections_english(self.starts, unit)}, {steps_english(self.steps, unit)}"


def every(count: int) -> Condition:
    """The starts of sections of `count` members."""
    return Range(1, -1, count)


def sections(items: Sequence[Item], starts: Condition | None) -> list[Sequence[Item]]:
    if not items:
        return []
    picked = starts.select([item.text for item in items]) if starts else []
    bounds = [0, *compress(range(1, len(items)), picked[1:])]
    return [items[start:end] for start, end in zip(bounds, [*bounds[1:], len(items)], strict=True)]


def sections_english(starts: Condition, unit: str) -> str:
    if isinstance(starts, Range) and starts == every(starts.step):
        return f"every {counted(starts.step, unit)}"
    return f"each section from a {unit} that {starts.english()}"


def run_steps(steps: Sequence[Step], items: Sequence[Item]) -> list[Item]:
    for step in steps:
        items = step.run(items)
    return list(items)


def reorders(steps: Sequence[Step]) -> bool:
    return any(isinstance(node, Step) and node.reorders for step in steps for node in step.walk())


def steps_english(steps: Sequence[Step], unit: str) -> str:
    return ", then ".join(step.english(unit) for step in steps)
