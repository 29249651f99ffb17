"""Each word of an instruction with its clause and its surroundings, from which its role is learned."""

from collections.abc import Sequence
from itertools import accumulate

from likewise.instruction.pipeline import Parsed
from likewise.instruction.understanding import Word

_STOPS = frozenset(";:().")
_TURNS = frozenset({"but", "except", "unless", "then", "while", "otherwise", "-", "–", "—"})
_OPENERS = frozenset({"not", "no", "leave", "keep", "skip", "only", "ignore", "do", "never"})
_ITEM_ENDS = frozenset({",", "and", "or", ""})


def words_of(texts: Sequence[str], surface: Sequence[str], parsed: Sequence[Parsed]) -> tuple[Word, ...]:
    """`surface` is empty where a text is quoted or looks like code."""
    lemmas = [entry.lemma for entry in parsed]
    clauses = list(accumulate(_begins_clause(lemmas, index) for index in range(len(lemmas))))
    return tuple(
        Word(text, clauses[index], not surface[index], _features(parsed, clauses, index))
        for index, text in enumerate(texts)
    )


def _begins_clause(lemmas: Sequence[str], index: int) -> int:
    """A comma between the items of a list begins none."""
    word, *following = (*lemmas[index : index + 3], "", "")[:3]
    if word in (",", "and"):
        return int(following[0] in _OPENERS or (word == "," and _ITEM_ENDS.isdisjoint(following)))
    return int(index > 0 and (word in _STOPS or word in _TURNS))


def _features(parsed: Sequence[Parsed], clauses: Sequence[int], index: int) -> tuple[str, ...]:
    own = [at for at, clause in enumerate(clauses) if clause == clauses[index]]
    before, after = (
        [parsed[at].lemma for at in side] for side in (own[: index - own[0]], own[index - own[0] + 1 :])
    )
    entry = parsed[index]
    head = parsed[entry.head]
    return (
        f"clause {min(clauses[index], 2)}",
        f"as {entry.dep} {entry.tag}",
        f"under {head.lemma}",
        f"far under {parsed[head.head].lemma}",
        f"just after {''.join(before[-1:])}",
        f"just before {''.join(after[:1])}",
        *(f"after {lemma}" for lemma in dict.fromkeys(before)),
        *(f"later, after {lemma}" for lemma in dict.fromkeys(before[:3]) if clauses[index]),
        *(f"before {lemma}" for lemma in dict.fromkeys(after)),
    )
