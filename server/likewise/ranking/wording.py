"""What a program says, beside what the instruction and the example say."""

import math
import re
from collections.abc import Sequence

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.instruction.understanding import Understanding
from likewise.language.conversions.base import Conversion
from likewise.language.english import ordinal, quote
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.rewrite import Rewrite
from likewise.ranking.looks import parts_of
from likewise.synthesis.edges import AMOUNT, traits_of
from likewise.synthesis.problem import Candidate, Problem

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)+)"')
_WORD = re.compile(r"[^\W\d_]{3,}")
_ESCAPE = re.compile(r"\\p\{\w+\}|\\.|\{\d+\}")


def peculiar_words(problem: Problem, unseen: list[int]) -> frozenset[str]:
    """Words that the first example keeps and no other line has. A rule should copy them, not name them."""
    before, after = (parts_of(" ".join(lines)) for lines in problem.examples[0])
    return (before & after).difference(*(parts_of(problem.sample[index]) for index in unseen))


def build_of(nodes: Sequence[Node], peculiar: frozenset[str]) -> list[float]:
    """How elaborate a program is, how alike its conversions are, and whether it quotes the example."""
    sources = [node.source for node in nodes if isinstance(node, Pattern)]
    orders = [node.english() for node in nodes if isinstance(node, Conversion)]
    alike = min(map(similarity, orders, orders[1:]), default=1)
    written = " ".join(p for n in nodes if isinstance(n, Rewrite) for p in n.pieces if isinstance(p, str))
    sizes = [len(nodes), sum(map(len, sources)) / 8, len(written) / 4]
    sought = " ".join(sources)
    quoted = [
        min(len(peculiar & parts_of(text)), 2) if peculiar else 0
        for text in (written, _ESCAPE.sub(" ", sought))
    ]
    return [*map(math.log1p, sizes), min(len(orders), 3) / 2, 1 - alike, *quoted]


class Wording:
    """Compares the instruction with a program's own English, to see whether each accounts for the other."""

    def __init__(self, understanding: Understanding) -> None:
        hints = understanding.hints
        self._text = understanding.text.lower()
        self._stems = {word[:5] for word in _WORD.findall(self._text)}
        self._values = set(AMOUNT.findall(self._text)) | set(map(str, hints.numbers))
        asked = [*hints.edits[:3], *(plan.program for plan in understanding.plans[:1])]
        self._traits = {trait for node in asked for trait in traits_of(node) if ":" in trait}
        self._wanted = [
            [quote(text).strip('"') for text in hints.literals],
            [ordinal(place) for place in hints.places if place],
            [str(number) for number in hints.numbers],
        ]

    def fit(self, candidate: Candidate, traits: Sequence[str]) -> list[float]:
        english = candidate.program.english()
        quoted = [word for text in _QUOTED.findall(english) for word in _WORD.findall(text.lower())]
        unsaid = sum(word not in self._text for word in quoted)
        stems = {word[:5] for word in _WORD.findall(english.lower())}
        missing = [sum(text not in english for text in texts) for texts in self._wanted]
        return [
            *(min(count, 3) / 2 for count in missing),
            *(min(len(texts) - count, 3) / 2 for texts, count in zip(self._wanted, missing, strict=True)),
            min(unsaid, 6) / 3,
            min(len(quoted) - unsaid, 6) / 3,
            len(stems & self._stems) / max(len(self._stems), 1),
            math.log(len(english)) - 4,
            len(self._traits.intersection(traits)) / max(len(self._traits), 1),
            min(len({trait for trait in traits if ":" in trait} - self._traits), 4) / 4 * bool(self._traits),
            len(self._values & set(AMOUNT.findall(english))) / max(len(self._values), 1),
        ]
