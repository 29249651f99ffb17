"""What a program says, beside what the instruction and the example say."""

import math
import re
from collections.abc import Sequence

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.instruction.understanding import Understanding
from likewise.language.conversions.base import Conversion
from likewise.language.facts import AMOUNT, Facts
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.templates.tree import Hole
from likewise.ranking.looks import parts_of
from likewise.synthesis.edges import traits_of
from likewise.synthesis.problem import Problem

_WORD = re.compile(r"[^\W\d_]{3,}")


def peculiar_words(problem: Problem, unseen: list[int]) -> frozenset[str]:
    """Words that the first example keeps and no other line has. A rule should copy them, not name them."""
    before, after = (parts_of(" ".join(lines)) for lines in problem.examples[0])
    return (before & after).difference(*(parts_of(problem.sample[index]) for index in unseen))


def build_of(nodes: Sequence[Node], facts: Facts, peculiar: frozenset[str]) -> list[float]:
    """How elaborate a program is, how alike its conversions are, and whether it quotes the example."""
    conversions = [node.traits() for node in nodes if isinstance(node, Conversion)]
    alike = min(map(similarity, conversions, conversions[1:]), default=1)
    regexes = sum(len(node.source) for node in nodes if isinstance(node, Pattern))
    holes = [node for node in nodes if isinstance(node, Hole)]
    sizes = [len(nodes), regexes / 8, len(facts.written) / 4, len(facts.sought) / 4]
    sizes += [len(holes), sum(hole.typed for hole in holes), len(_WORD.findall(facts.sought))]
    quoted = [
        min(len(peculiar & parts_of(text)), 2) if peculiar else 0 for text in (facts.written, facts.sought)
    ]
    return [*map(math.log1p, sizes), min(len(conversions), 3) / 2, 1 - alike, *quoted]


class Wording:
    """Compares the instruction with what a program is made of, to see whether each accounts for the other."""

    def __init__(self, understanding: Understanding) -> None:
        self._hints = hints = understanding.hints
        self._text = understanding.text.lower()
        self._stems = {word[:5] for word in _WORD.findall(self._text)}
        self._values = set(AMOUNT.findall(self._text)) | set(map(str, hints.numbers))
        asked = [*hints.edits[:3], *(plan.program for plan in understanding.plans[:1])]
        self._traits = {trait for node in asked for trait in traits_of(node) if ":" in trait}

    def fit(self, facts: Facts, traits: Sequence[str]) -> list[float]:
        hints, texts = self._hints, f"{facts.sought} {facts.written}"
        held = [
            [text in texts for text in hints.literals],
            [str(abs(place)) in facts.amounts for place in hints.places if place],
            [str(number) in facts.amounts for number in hints.numbers],
        ]
        sought, written = (_WORD.findall(text.lower()) for text in (facts.sought, facts.written))
        said = [sum(word[:5] in self._text for word in words) for words in (sought, written)]
        stems = {word[:5] for word in _WORD.findall(" ".join([texts, *traits]).lower())}
        return [
            *(min(found.count(False), 3) / 2 for found in held),
            *(min(found.count(True), 3) / 2 for found in held),
            *(min(count, 6) / 3 for count in (*said, len(sought) - said[0], len(written) - said[1])),
            len(stems & self._stems) / max(len(self._stems), 1),
            len(self._traits.intersection(traits)) / max(len(self._traits), 1),
            min(len({trait for trait in traits if ":" in trait} - self._traits), 4) / 4 * bool(self._traits),
            len(self._values & facts.amounts) / max(len(self._values), 1),
        ]
