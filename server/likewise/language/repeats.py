"""The steps that bring equal members of a list together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from likewise.language.english import quote, several
from likewise.language.keys import KEY, key_english, keys_of
from likewise.language.node import Action, Edit, Item, Parameter, Step
from likewise.language.ordering import IGNORING_CASE

_ADJACENT = Parameter(
    "adjacent", "flag", False, ("adjacent", "consecutive", "successive", "neighbouring", "in a row")
)


@dataclass(frozen=True, slots=True)
class Dedupe(Step):
    """Of each set of equal members, keeps the first, the last, the first of two or more, or a lone one."""

    key: Edit | None = None
    adjacent: bool = False
    keep: Literal["first", "last", "repeated", "lone"] = "first"
    caseless: bool = False

    def run(self, items: Sequence[Item]) -> list[Item]:
        groups = _equals(items, self.key, self.adjacent, self.caseless)
        if self.keep in ("repeated", "lone"):
            groups = [group for group in groups if (len(group) > 1) == (self.keep == "repeated")]
        return [items[place] for place in sorted(group[-(self.keep == "last")] for group in groups)]

    def english(self, unit: str = "line") -> str:
        members = f"{'adjacent ' * self.adjacent}{several(unit)}"
        order = {
            "first": f"remove repeated {members}",
            "last": f"keep only the last of repeated {members}",
            "repeated": f"keep only repeated {members}, once each",
            "lone": f"keep only the {members} that are not repeated",
        }[self.keep]
        key = f", comparing {key_english(self.key)}" if self.key else ""
        return order + key + ", ignoring case" * self.caseless

    def traits(self) -> tuple[str, ...]:
        choices = {self.keep: True, "adjacent": self.adjacent, "key": self.key, "caseless": self.caseless}
        return ("Dedupe", *(f"Dedupe:{name}" for name, chosen in choices.items() if chosen))

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        def build(
            key: Edit | None = None, adjacent: bool = False, last: bool = False, caseless: bool = False
        ) -> Dedupe:
            return cls(key, adjacent, "last" if last else "first", caseless)

        samples = (
            "remove duplicate lines",
            "delete the duplicates, keeping the first occurrence",
            "dedupe by {key}",
            "deduplicate the list",
            "keep only unique entries",
            "drop repeated rows with the same {key}",
            "collapse consecutive identical lines",
            "show each distinct value once",
            "uniq",
            "collapse consecutive duplicate lines into one",
            "squeeze repeated lines into a single one",
            "uniquify",
            "dedup",
            "drop dupes",
            "remove dups",
            "no duplicates",
            "no repeats",
            "make the lines unique",
            "drop the repeated ones, keeping the first",
            "get rid of repeats and doubles",
            "remove later duplicates, preserving the original order",
            "keep the first copy of each repeated line",
            "delete lines that were seen before",
        )
        parameters = (
            KEY,
            _ADJACENT,
            Parameter("last", "flag", False, ("last", "latest")),
            Parameter("caseless", "flag", False, IGNORING_CASE),
        )
        return (
            Action("dedupe", "repeats", "Remove duplicates from a list.", samples, build, parameters),
            Action(
                "duplicates",
                "repeats",
                "Keep one of each member that is repeated.",
                ("isolate the duplicates",),
                lambda: cls(keep="repeated"),
            ),
            Action(
                "singletons",
                "repeats",
                "Keep the members that are not repeated.",
                ("isolate the singletons",),
                lambda: cls(keep="lone"),
            ),
        )


@dataclass(frozen=True, slots=True)
class Tally(Step):
    """Each distinct member once, with its count between `before` and `after`, ahead of it or behind it."""

    before: str = ""
    after: str = " "
    ahead: bool = True
    adjacent: bool = False
    counts_lone: bool = True
    commonest_first: bool = False

    def run(self, items: Sequence[Item]) -> list[Item]:
        groups = _equals(items, None, self.adjacent)
        if self.commonest_first:
            groups.sort(key=len, reverse=True)
        result = []
        for group in groups:
            text, origin = items[group[0]]
            count = f"{self.before}{len(group)}{self.after}" if self.counts_lone or group[1:] else ""
            result.append(Item(count + text if self.ahead else text + count, origin))
        return result

    def english(self, unit: str = "line") -> str:
        members = f"each run of equal {several(unit)}" if self.adjacent else f"each distinct {unit}"
        count = f"{quote(f'{self.before}2{self.after}')} {'before' if self.ahead else 'after'} it"
        ending = " if it repeats" * (not self.counts_lone) + ", commonest first" * self.commonest_first
        return f"write {members} once, with a count such as {count}{ending}"

    def traits(self) -> tuple[str, ...]:
        return ("Tally", *("Tally:adjacent",) * self.adjacent, *("Tally:commonest",) * self.commonest_first)

    @classmethod
    def actions(cls) -> tuple[Action, ...]:
        samples = (
            "count the duplicates",
            "count how many times each line occurs",
            "tally the entries",
            "give the frequency of each distinct value",
            "show each unique item with its number of occurrences, most frequent first",
            "make a histogram of the repeats",
        )
        commonest = ("most frequent first", "most common first", "commonest first", "by frequency")
        parameters = (_ADJACENT, Parameter("commonest_first", "flag", False, commonest))
        return (Action("tally", "repeats", "Count the repeats of each member.", samples, cls, parameters),)


@dataclass(frozen=True, slots=True)
class Merge(Step):
    """Of members with the same key, the first stays and gains the `value` of each of the others."""

    key: Edit
    value: Edit
    separator: str

    def run(self, items: Sequence[Item]) -> list[Item]:
        values = self.value.run_all([item.text for item in items])
        result = []
        for first, *others in _equals(items, self.key):
            gained = [items[place].text if (value := values[place]) is None else value for place in others]
            result.append(Item(self.separator.join([items[first].text, *gained]), items[first].origin))
        return result

    def english(self, unit: str = "line") -> str:
        return (
            f"merge the {several(unit)} that share {key_english(self.key)},"
            f" adding {key_english(self.value)} of each after {quote(self.separator)}"
        )


def _equals(
    items: Sequence[Item], key: Edit | None, adjacent: bool = False, caseless: bool = False
) -> list[list[int]]:
    """The places of each set of equal members, by first appearance. One with no key equals no other."""
    keys = [
        place if text is None else text.casefold() if caseless else text
        for place, text in enumerate(keys_of(key, [item.text for item in items]))
    ]
    if adjacent:
        return [list(run) for _, run in groupby(range(len(keys)), keys.__getitem__)]
    groups: dict[int | str, list[int]] = {}
    for place, value in enumerate(keys):
        groups.setdefault(value, []).append(place)
    return list(groups.values())
