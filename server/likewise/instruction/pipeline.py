"""Lemmas, tags and dependencies of an instruction's words, from the spaCy pipeline in the wheel.

`training.distil` makes the pipeline. spaCy is imported on first use.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language

DIRECTORY = Path(__file__).parent.parent / "data" / "pipeline"
UNSAVED = ("tokenizer",)
"""Words arrive split."""
PLACEHOLDER = "X"
"""Stands for a quotation. Any word in capitals is read much the same way."""

_lock = Lock()


class Parsed(NamedTuple):
    """`tag` is a Penn Treebank tag and `head` an index. A sentence's root is its own head, at depth 0."""

    lemma: str
    tag: str
    head: int
    dep: str
    depth: int


def parse(words: Sequence[str]) -> list[Parsed]:
    """One entry for each word. Lemmas are in lower case."""
    if not words:
        return []
    from spacy.tokens import Doc

    with _lock, (pipeline := _pipeline()).memory_zone():
        document = pipeline(Doc(pipeline.vocab, words=[normalised(word) for word in words]))
        return [
            Parsed(token.lemma_.lower(), token.tag_, token.head.i, token.dep_, len(list(token.ancestors)))
            for token in document
        ]


def load() -> None:
    """Pays for the import and the loading now, so that the first `parse` does not."""
    with _lock:
        _pipeline()


def normalised(word: str) -> str:
    """The word as the pipeline sees it. spaCy raises on an empty word and on a lone surrogate."""
    text = word.encode(errors="replace").decode() or "?"
    return text if text.isupper() else text.lower()


@cache
def _pipeline() -> "Language":
    import spacy

    return spacy.load(DIRECTORY, exclude=UNSAVED)
