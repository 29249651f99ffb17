"""Which lines the user should check."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import ne

import numpy as np

from likewise.language.comparing import Dated
from likewise.language.conversions.base import Conversion
from likewise.language.ordering import Sort
from likewise.language.program import Program
from likewise.ranking.evidence import Evidence
from likewise.ranking.models import Array, Table, shipped_forest
from likewise.synthesis.line import shapes_of
from likewise.synthesis.problem import Hints

_JUDGED_SINGLY = 300
_MOST_KINDS = 2000
_FEW = 6
_RUNNERS_UP = 1.2
"""Once one line is in doubt, so are those whose risk is within this of the threshold."""
_PLAINLY_ODD = -2.0


@dataclass(frozen=True, slots=True)
class Reading:
    """A program, and the probability that what it does to the context is what the user meant.

    `recipe` names the one that it comes from, if any.
    """

    program: Program
    probability: float = 1.0
    recipe: str = ""


@dataclass(frozen=True, slots=True)
class Belief:
    """Readings that differ on the context, the chosen one first, and the examples that they obey."""

    readings: tuple[Reading, ...]
    evidence: Evidence | None = None

    @classmethod
    def watchful(cls, program: Program, lines: Sequence[str]) -> "Belief":
        """For a rule whose examples are gone. Its commonest kind of edit in these lines stands in."""
        edits = [pair for pair in zip(lines, program.results(lines), strict=True) if ne(*pair)]
        if not edits or not program.movable:
            return cls((Reading(program),))
        shapes = shapes_of([line for line, _ in edits])
        usual = edits[shapes.index(Counter(shapes).most_common(1)[0][0])]
        return cls((Reading(program),), Evidence((usual,), tuple(lines[:_JUDGED_SINGLY]), Hints(), ""))

    def doubtful(self, lines: Sequence[str]) -> list[int]:
        """Lines where a wrong result is expected or a conversion has to guess, the most telling first."""
        program = self.readings[0].program
        shown = {before for before, _ in self.evidence.pairs} if self.evidence else set()
        found = self._risky(lines, shown) if lines else []
        if any(isinstance(node, Conversion | Dated | Sort) for node in program.walk()):
            settled = set() if self.readings[0].probability == 1 else shown
            guessed = {line for line in set(lines) - settled if program.doubts(line)}
            found += [number for number, line in enumerate(lines) if line in guessed]
        return list(dict.fromkeys(found))

    def _risky(self, lines: Sequence[str], shown: set[str]) -> list[int]:
        if self.evidence is None and self.readings[0].probability == 1:
            return []
        chosen, *rivals = (reading.program.results(lines) for reading in self.readings)
        differs = np.array([list(map(ne, chosen, results)) for results in rivals], bool).reshape(
            -1, len(lines)
        )
        probabilities = np.array([reading.probability for reading in self.readings])
        if self.evidence is None:
            return _varied(lines, chosen, differs)
        kinds, judged = _kinds(lines, chosen, differs)
        cases = self.evidence.table([lines[n] for n in judged], list(enumerate(chosen[n] for n in judged)))
        scores = shipped_forest("lines")(cases)
        if probabilities[0] == 1:
            risks = _PLAINLY_ODD - scores
        else:
            risks = shipped_forest("risks")(risk_table(probabilities, differs[:, judged], cases, scores))
        risks = np.append(risks, -np.inf)[kinds]
        risks[[line in shown for line in lines]] = -np.inf
        return reported(risks, differs, sum(map(ne, chosen, lines)))


def _varied(lines: Sequence[str], results: Sequence[str | None], differs: Array) -> list[int]:
    """For a guess with no example to compare with: a few disputed or changed lines of different shapes."""
    disputed: Array = differs.sum(axis=0)
    touched = [n for n, line in enumerate(lines[:_MOST_KINDS]) if disputed[n] or results[n] != line]
    touched.sort(key=lambda number: not disputed[number])
    first: dict[str, int] = {}
    for number, shape in zip(touched, shapes_of([lines[number] for number in touched]), strict=True):
        first.setdefault(shape, number)
    return list(first.values())[:_FEW]


def _kinds(lines: Sequence[str], results: Sequence[str | None], differs: Array) -> tuple[Array, list[int]]:
    """Each line's kind, and each kind's first line. Among many, lines of one shape and fate are one kind."""
    keys: Iterable[Hashable] = range(len(lines))
    if len(lines) > _JUDGED_SINGLY:
        shapes = shapes_of([*lines, *(result or "" for result in results)])
        rivals = (2 ** np.arange(len(differs)) @ differs).tolist()
        keys = zip(shapes, shapes[len(lines) :], map(ne, lines, results), rivals, strict=False)
    first: dict[Hashable, int] = {}
    numbers = [first.setdefault(key, number) for number, key in enumerate(keys)]
    judged = list(first.values())[:_MOST_KINDS]
    return np.searchsorted(judged, numbers), judged


def reported(risks: Array, differs: Array, changed: int) -> list[int]:
    """Riskiest first. Doubt of most edits is doubt of the rule, and a few lines then stand for it."""
    if not (risks > 0).any():
        return []
    order = np.argsort(-risks, kind="stable")
    found: list[int] = order[: max((risks > 0).sum(), min((risks > -_RUNNERS_UP).sum(), _FEW))].tolist()
    if len(found) <= max(_FEW, changed // 2):
        return found
    seen: Counter[bytes] = Counter()
    turns = {}
    for number in found:
        turns[number] = seen[dispute := differs[:, number].tobytes()]
        seen[dispute] += 1
    return sorted(found, key=turns.__getitem__)[:_FEW]


def risk_table(probabilities: Array, differs: Array, cases: Table, scores: Array) -> Table:
    """For each line: how far the readings disagree on it, and how right its result looks.

    `differs` has a row for each reading but the first, which tells where the two disagree.
    """
    against = probabilities[1:] @ differs
    rivalry = (probabilities[1:, None] * differs).max(axis=0, initial=0)
    columns = {
        "result looks right": scores,
        "readings against": against,
        "share of readings against": against / probabilities.sum(),
        "count of readings against": differs.sum(axis=0),
        "strongest rival": rivalry / (rivalry + probabilities[0] + 1e-9),
        "rule's probability": probabilities[0],
        "no reading is right": 1 - probabilities.sum(),
    }
    return cases.beside(Table.of_columns(columns))
