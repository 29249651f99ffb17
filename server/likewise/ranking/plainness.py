"""Of programs that do the same, which to show and run."""

import math
from collections.abc import Sequence

from likewise.language.conversions.base import Conversion
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.language.units import Within
from likewise.synthesis.local import TIGHTENED
from likewise.synthesis.problem import Candidate
from likewise.synthesis.sample import differ

_TRUST = 0.4
_CHARACTERS_PER_NAT = 20
_NATS_PER_EXTRA = 2.0


def plainest(members: Sequence[tuple[float, Candidate]], lines: Sequence[str]) -> Candidate:
    """`members` agree on a sample and come likeliest first. The choice does as that one on all `lines`."""
    likeliest = members[0][1]
    for _, candidate in sorted(members, key=_appeal, reverse=True):
        if candidate is likeliest or not differ(candidate.program, likeliest.program, lines):
            return candidate
    return likeliest


def _appeal(member: tuple[float, Candidate]) -> float:
    """Likely, short, strict, and a plain regex if it can be."""
    probability, candidate = member
    nodes = candidate.program.walk()
    length = sum(
        len(node.source) + 10 * node.source.count("(?") for node in nodes if isinstance(node, Pattern)
    )
    edits = [type(node) for node in nodes if isinstance(node, Rewrite | Within)]
    is_regex = candidate.program.linewise and edits in ([Rewrite], [])
    extras = (not is_regex) + sum(isinstance(node, Conversion) for node in nodes)
    if candidate.family == TIGHTENED:
        length = length // 2 - _CHARACTERS_PER_NAT
    return _TRUST * math.log(probability + 1e-12) - length / _CHARACTERS_PER_NAT - _NATS_PER_EXTRA * extras
