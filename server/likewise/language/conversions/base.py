"""What a conversion declares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from likewise.language.node import Edit
from likewise.language.patterns import Pattern

_FEW = 48


class Edge(NamedTuple):
    """`edit` turns `before[start:end]` into `after[out_start:out_end]`.

    `cost` says how far-fetched the reading is: 0 for a plain one, about 3 for a likely coincidence.
    `reads`, if given, is the pattern of the spans that the edit is meant for, without capture groups.
    """

    start: int
    end: int
    out_start: int
    out_end: int
    edit: Edit
    cost: float = 0.0
    reads: Pattern | None = None


@dataclass(frozen=True, slots=True)
class Conversion(Edit):
    """An edit of a captured span that a regex cannot do."""

    @classmethod
    def recognise(cls, before: str, after: str, context: str) -> Iterator[Edge]:
        """The ways in which conversions of this class explain part of an example."""
        return iter(())

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        """A search runs one conversion on the same few texts many times over, so those are remembered."""
        if len(texts) > _FEW:
            return Edit.run_all(self, texts)
        known = _results_of(self)
        if len(known) > _FEW**2:
            known = {}
        return [known[text] if text in known else known.setdefault(text, self.run(text)) for text in texts]

    def tag(self) -> str:
        """How a replacement shows it: `upcase` in `${1:/upcase}`."""
        return type(self).__name__.lower()


@lru_cache(maxsize=128)
def _results_of(_: Conversion) -> dict[str, str | None]:
    return {}
