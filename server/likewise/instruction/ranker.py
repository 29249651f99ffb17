"""The action ranker (section 3.2): which actions a phrase may ask for."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from likewise.instruction.actions.catalogue import DELETE, EXTRACT, Entry, catalogue, phrase_terms, terms_of
from likewise.instruction.actions.effects import Frame
from likewise.instruction.grammar.vocabulary import stem
from likewise.instruction.preparation import Token

STOP_WORDS = frozenset(
    map(
        stem,
        [
            "a",
            "it",
            "its",
            "them",
            "their",
            "they",
            "this",
            "that",
            "these",
            "those",
            "to",
            "into",
            "as",
            "in",
            "on",
            "at",
            "of",
            "for",
            "from",
            "by",
            "with",
            "using",
            "and",
            "or",
            "is",
            "are",
            "be",
            "so",
            "each",
            "every",
            "all",
            "any",
            "only",
            "just",
            "convert",
            "change",
            "make",
            "turn",
            "write",
            "put",
            "use",
            "replace",
            "set",
            "format",
            "show",
            "give",
            "rewrite",
            "transform",
            "switch",
            "take",
            "compute",
            "calculate",
            "express",
            "display",
            "apply",
            "do",
            "get",
        ],
    )
)
LIGHT_WORDS = frozenset(
    map(
        stem,
        [
            "line",
            "row",
            "text",
            "string",
            "list",
            "item",
            "entry",
            "value",
            "number",
            "date",
            "time",
            "field",
            "column",
        ],
    )
)
"""Nouns that say what an action works on, not which action it is."""

_GENERAL = frozenset({"add", DELETE, EXTRACT})
_PLAIN_VERBS = frozenset({"delete", "print", "extract", "replace", "wrap", "find", "insert"})
_NAME_WEIGHT = 2.5
_LIGHT_WEIGHT = 0.25
_DIRECTION_WEIGHT = 0.6
_MOST_MISSING = 0.55
_MOST_DECLARED = 5
_LEAST_SHARE = 0.35


def candidates(tokens: Sequence[Token]) -> list[Entry]:
    """The actions worth decoding: those on spans whose verb is there, and the best-covered of the rest."""
    concepts = frozenset().union(*(token.concepts for token in tokens))
    if not tokens[0].concepts & _PLAIN_VERBS:
        concepts |= {""}
    frames = [entry for entry in _frames() if not concepts.isdisjoint(_verbs(entry))]
    scored = by_coverage(tokens, declared_only=True)[:_MOST_DECLARED]
    return [*frames, *(entry for score, entry in scored if score >= _LEAST_SHARE * scored[0][0])]


def by_coverage(tokens: Sequence[Token], declared_only: bool = False) -> list[tuple[float, Entry]]:
    """Scores each action by its best sample: what the phrase shares with it, less what it lacks."""
    terms = frozenset(terms_of(tokens))
    scored = []
    for entry in dict.fromkeys(entry for term in sorted(terms) for entry in _index().get(term, ())):
        if not (declared_only and isinstance(entry.action, Frame)):
            share, sample = nearest_sample(entry, terms)
            if share <= _MOST_MISSING:
                shared = sum(weights().get(term, 0) for term in terms & entry.vocabulary)
                scored.append(((shared + weight(sample & terms)) * (1 - share) ** 2, entry))
    return sorted(scored, key=lambda pair: -pair[0])


def nearest_sample(entry: Entry, terms: Collection[str]) -> tuple[float, frozenset[str]]:
    """The sample that the terms cover best, and the share of its weight that they lack."""
    return _nearest_sample(entry, entry.vocabulary.intersection(terms))


@lru_cache(maxsize=8192)
def _nearest_sample(entry: Entry, terms: frozenset[str]) -> tuple[float, frozenset[str]]:
    best, best_rank = (1.0, frozenset[str]()), (1.0, 0.0)
    for sample, weighted, total in _weighted_samples(entry):
        present = sum([value for term, value in weighted if term in terms])
        share = round(1 - present / total, 6)
        if (rank := (share - 0.02 * present, -present)) < best_rank:
            best, best_rank = (share, sample), rank
    return best


def by_tfidf(tokens: Sequence[Token]) -> list[tuple[float, Entry]]:
    """The paper's NDPCom: cosine with one document of each action's name, description, family and samples."""
    documents, idf = _documents()
    query = _unit({term: count * idf.get(term, 0) for term, count in _bag(terms_of(tokens)).items()})
    scored = [
        (sum(value * document.get(term, 0) for term, value in query.items()), entry)
        for entry, document in documents
    ]
    return sorted(scored, key=lambda pair: -pair[0])


def weight(terms: Collection[str]) -> float:
    return sum(weights().get(term, 0) for term in sorted(terms))


@cache
def weights() -> dict[str, float]:
    """Inverse document frequency, with an action as a document."""
    frequency = Counter(term for entry in catalogue() for term in entry.vocabulary)
    found = {}
    for term, count in frequency.items():
        word = term.removeprefix("to:")
        if word not in STOP_WORDS:
            idf = math.log(len(catalogue()) / count)
            found[term] = _DIRECTION_WEIGHT if word != term else _LIGHT_WEIGHT if word in LIGHT_WORDS else idf
    return found


@cache
def _weighted_samples(entry: Entry) -> list[tuple[frozenset[str], list[tuple[str, float]], float]]:
    found = []
    for sample in entry.samples:
        weighted = [
            (term, max(weights()[term], _NAME_WEIGHT * (term in entry.name)))
            for term in sorted(sample)
            if term in weights()
        ]
        required = any(parameter.required for parameter in entry.action.parameters)
        if weighted and (
            required or isinstance(entry.action, Frame) or not _GENERAL.issuperset(dict(weighted))
        ):
            found.append((sample, weighted, sum(value for _, value in weighted)))
    return found


@cache
def _index() -> dict[str, list[Entry]]:
    """The actions that each term may ask for. A light word counts only where a sample has nothing else."""
    index: dict[str, list[Entry]] = defaultdict(list)
    for entry in catalogue():
        for _, weighted, total in _weighted_samples(entry):
            for term, value in weighted:
                if value > 0.2 * total and entry not in index[term]:
                    index[term].append(entry)
    return dict(index)


@cache
def _frames() -> list[Entry]:
    return [entry for entry in catalogue() if isinstance(entry.action, Frame)]


def _verbs(entry: Entry) -> Collection[str]:
    return entry.action.verbs if isinstance(entry.action, Frame) else ()


@cache
def _documents() -> tuple[list[tuple[Entry, dict[str, float]]], dict[str, float]]:
    bags = []
    for entry in catalogue():
        action = entry.action
        texts = (action.name, action.description, action.family, *action.samples)
        bags.append(_bag([term for text in texts for term in phrase_terms(text)]))
    frequency = Counter(term for bag in bags for term in bag)
    idf = {term: math.log(len(bags) / count) for term, count in frequency.items()}
    vectors = (_unit({term: count * idf[term] for term, count in bag.items()}) for bag in bags)
    return list(zip(catalogue(), vectors, strict=True)), idf


def _bag(terms: Sequence[str]) -> Counter[str]:
    return Counter(term for term in terms if not term.startswith("to:"))


def _unit(vector: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*vector.values()) or 1.0
    return {term: value / length for term, value in vector.items()}
