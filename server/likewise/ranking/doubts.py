"""Which lines the user should check."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import ne

import numpy as np

from likewise.language.comparing import Dated
from likewise.language.conversions.base import Conversion
from likewise.language.ordering import Sort
from likewise.language.program import Program
from likewise.ranking.evidence import LIKENESS, Evidence
from likewise.ranking.models import Array, Network, shipped_network
from likewise.synthesis.line import shapes_of

_BATCH = 32768
_JUDGED_SINGLY = 300


@dataclass(frozen=True, slots=True)
class Reading:
    """A program, and the probability that what it does to the context is what the user meant."""

    program: Program
    probability: float = 1.0


@dataclass(frozen=True, slots=True)
class Belief:
    """Readings that differ on the context, the chosen one first, and the examples that they obey."""

    readings: tuple[Reading, ...]
    evidence: Evidence | None = None

    def doubtful(self, lines: Sequence[str]) -> list[int]:
        """Lines where a conversion has to guess, or where the risk model expects a wrong result."""
        program = self.readings[0].program
        shown = {before for before, _ in self.evidence.pairs} if self.evidence else set()
        if all(reading.program.linewise for reading in self.readings):
            distinct = [line for line in dict.fromkeys(lines) if line not in shown]
            batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
            flagged = {
                line
                for batch in batches
                for line, risky in zip(batch, self._risky(batch), strict=True)
                if risky
            }
            risky = [line in flagged for line in lines]
        else:
            risky = self._risky(lines)
        if any(isinstance(node, Conversion | Dated | Sort) for node in program.walk()):
            guessed = {line for line in set(lines) if program.doubts(line)}
            risky = [flag or line in guessed for line, flag in zip(lines, risky, strict=True)]
        return [number for number, line in enumerate(lines) if risky[number] and line not in shown]

    def _risky(self, lines: Sequence[str]) -> list[bool]:
        if not lines or (self.evidence is None and self.readings[0].probability == 1):
            return [False] * len(lines)
        chosen, *rivals = (reading.program.results(lines) for reading in self.readings)
        differs = np.array([list(map(ne, chosen, results)) for results in rivals]).reshape(-1, len(lines))
        probabilities = np.array([reading.probability for reading in self.readings])
        changed = np.array(list(map(ne, chosen, lines)))
        rows = risk_rows(
            probabilities, differs, self._looks(lines, chosen, differs), changed, self._changes_all
        )
        verdicts: list[bool] = (shipped_network("risks")(rows) > 0).tolist()
        return verdicts

    def _looks(self, lines: Sequence[str], results: Sequence[str | None], differs: Array) -> Array:
        """Among many lines, those of one shape and fate are judged as one."""
        if self.evidence is None:
            return np.zeros((len(lines), 1 + LIKENESS.stop))
        kinds: Iterable[Hashable] = range(len(lines))
        if len(lines) > _JUDGED_SINGLY:
            shapes = shapes_of([*lines, *(result or "" for result in results)])
            kinds = zip(
                shapes,
                shapes[len(lines) :],
                map(ne, lines, results),
                differs.sum(axis=0).tolist(),
                strict=False,
            )
        first: dict[Hashable, int] = {}
        numbers = [first.setdefault(kind, number) for number, kind in enumerate(kinds)]
        judges = np.searchsorted(list(first.values()), numbers)
        cases = [(index, results[number]) for index, number in enumerate(first.values())]
        rows = self.evidence.rows([lines[number] for number in first.values()], cases)
        return looks_of(np.array(rows, float), shipped_network("lines"))[judges]

    @property
    def _changes_all(self) -> bool:
        sample = self.evidence.sample if self.evidence else ()
        return bool(sample) and all(map(ne, self.readings[0].program.results(sample), sample))


def looks_of(rows: Array, line_model: Network) -> Array:
    """How right each result looks, and how like the example its line is."""
    return np.column_stack([np.clip(line_model(rows), -8, 8) / 4, rows[:, LIKENESS]])


def risk_rows(probabilities: Array, differs: Array, looks: Array, changed: Array, changes_all: bool) -> Array:
    """For each line: how far the readings disagree on it, and how right its result looks.

    `differs` has a row for each reading but the first, which tells where the two disagree. The last number
    says whether the rule changes every line, as in a column of values.
    """
    against = probabilities[1:] @ differs
    rivalry = (probabilities[1:, None] * differs).max(axis=0, initial=0)
    unaccounted = max(0, 1 - probabilities.sum())
    overall = np.array([probabilities[0], unaccounted, np.log(unaccounted + 0.003) / 3, changes_all])
    columns = [against, np.log(against + 0.003) / 3, rivalry / (rivalry + probabilities[0] + 1e-9), changed]
    return np.column_stack([*columns, looks, np.tile(overall, (len(looks), 1))])
