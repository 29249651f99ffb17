"""What a program says, beside what the instruction and the example say."""

import re
from collections.abc import Sequence

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.instruction.understanding import Understanding
from likewise.language.conditions import Matches, Not
from likewise.language.conversions.base import Conversion
from likewise.language.facts import AMOUNT, Facts
from likewise.language.lexer import bracket_excess
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.templates.substitution import Fits
from likewise.language.templates.tree import Hole, Template
from likewise.ranking.looks import parts_of
from likewise.ranking.models import Numbers
from likewise.synthesis.edges import traits_of
from likewise.synthesis.problem import Problem

_PLUMBING = frozenset({"Rewrite", "Pattern", "Capture", "Matches", "Not", "Within", "At", "Chain"})
_WORD = re.compile(r"[^\W\d_]{3,}")


def peculiar_words(problem: Problem, unseen: list[int]) -> frozenset[str]:
    """Words that the first example keeps and no other line has. A rule should copy them, not name them."""
    before, after = (parts_of(" ".join(lines)) for lines in problem.examples[0])
    return (before & after).difference(*(parts_of(problem.sample[index]) for index in unseen))


def build_of(nodes: Sequence[Node], facts: Facts, peculiar: frozenset[str]) -> Numbers:
    """How elaborate a program is, how alike its conversions are, and whether it quotes the example."""
    kinds = [type(node) for node in nodes]
    conversions = [node.traits() for node in nodes if Conversion in type(node).__mro__]
    holes = [node for node in nodes if type(node) is Hole]
    patterns = [
        "".join(e for e in node.elements if type(e) is str) for node in nodes if type(node) is Template
    ]
    return {
        "nodes": len(nodes),
        "length of regexes": sum(len(node.source) for node in nodes if type(node) is Pattern),
        "length of text written": len(facts.written),
        "length of text sought": len(facts.sought),
        "words sought": len(_WORD.findall(facts.sought)),
        "numbers sought": len(AMOUNT.findall(facts.sought)),
        "holes": len(holes),
        "typed holes": sum(hole.typed for hole in holes),
        "choices": sum(len(hole.choices) for hole in holes),
        "tests": kinds.count(Fits) + kinds.count(Matches),
        "negations": kinds.count(Not),
        "unbalanced brackets": sum(bool(excess) for text in patterns for excess in bracket_excess(text)),
        "unbalanced quotes": sum(text.count(mark) % 2 for text in patterns for mark in "'\""),
        "conversions": len(conversions),
        "conversions are alike": min(map(similarity, conversions, conversions[1:]), default=1),
        "writes the example's own words": len(peculiar & parts_of(facts.written)) if peculiar else 0,
        "seeks the example's own words": len(peculiar & parts_of(facts.sought)) if peculiar else 0,
    }


class Wording:
    """Compares the instruction with what a program is made of, to see whether each accounts for the other."""

    def __init__(self, understanding: Understanding) -> None:
        self._hints = hints = understanding.hints
        self._text = understanding.text.lower()
        self._stems = {word[:5] for word in _WORD.findall(self._text)}
        self._values = set(AMOUNT.findall(self._text)) | set(map(str, hints.numbers))
        asked = [*hints.edits[:3], *(plan.program for plan in understanding.plans[:1])]
        self._traits = {trait for node in asked for trait in traits_of(node) if ":" in trait}

        whole = [plan.program for plan in understanding.plans[:1] if not plan.unexplained]
        self._actions = {trait.partition(":")[0] for node in whole for trait in traits_of(node)} - _PLUMBING

    def fit(self, facts: Facts, traits: Sequence[str]) -> Numbers:
        hints, texts = self._hints, f"{facts.sought} {facts.written}"
        literals = sum(text in texts for text in hints.literals)
        places = sum(str(abs(place)) in facts.amounts for place in hints.places)
        numbers = sum(str(number) in facts.amounts for number in hints.numbers)
        sought, written = (_WORD.findall(text.lower()) for text in (facts.sought, facts.written))
        said = [sum(word[:5] in self._text for word in words) for words in (sought, written)]
        stems = {word[:5] for word in _WORD.findall(" ".join([texts, *traits]).lower())}
        return {
            "literals used": literals,
            "literals unused": len(hints.literals) - literals,
            "places used": places,
            "places unused": len(hints.places) - places,
            "numbers used": numbers,
            "numbers unused": len(hints.numbers) - numbers,
            "words sought and said": said[0],
            "words written and said": said[1],
            "words sought and not said": len(sought) - said[0],
            "words written and not said": len(written) - said[1],
            "share of the instruction used": len(stems & self._stems) / max(len(self._stems), 1),
            "share of the asked traits": len(self._traits.intersection(traits)) / max(len(self._traits), 1),
            "unasked traits": len({trait for trait in traits if ":" in trait} - self._traits)
            * bool(self._traits),
            "planned actions missing": len(self._actions - {trait.partition(":")[0] for trait in traits}),
            "share of the values used": len(self._values & facts.amounts) / max(len(self._values), 1),
        }
