"""Of programs that do the same, which to show and run."""

import math
from collections.abc import Sequence

from likewise.language.conditions import Matches
from likewise.language.conversions.base import Conversion
from likewise.language.lexer import bracket_excess
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import Hole, Template, leaves, usual_scope
from likewise.language.units import Within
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
    """Likely, short, and a plain regex if it can be."""
    probability, candidate = member
    nodes = candidate.program.walk()
    length = sum(map(_length, nodes))
    edits = [node for node in nodes if isinstance(node, Rewrite | Within | Substitute)]
    is_regex = candidate.program.movable and len(edits) < 2 and not any(isinstance(e, Within) for e in edits)
    extras = (not is_regex) + sum(isinstance(node, Conversion) for node in nodes)
    return _TRUST * math.log(probability + 1e-12) - length / _CHARACTERS_PER_NAT - _NATS_PER_EXTRA * extras


def _length(node: Node) -> float:
    """What a node costs its reader, in characters."""
    match node:
        case Pattern(source):
            return 10 + len(source) + 10 * source.count("(?")
        case Fits() | Matches():
            return 12
        case Hole():
            return 2 + 4 * node.typed + 2 * len(node.regex)
        case Template(elements):
            text = "".join(leaf for leaf in leaves(elements) if isinstance(leaf, str))
            unbalanced = any(bracket_excess(text))
            return len(text) / 2 + 12 * unbalanced + 6 * (node.scope != usual_scope(elements))
    return 0
