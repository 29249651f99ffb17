"""Distils the tagger, parser and lemmatizer in `likewise/data/pipeline` from spaCy's en_core_web_sm.

    python -m spacy download en_core_web_sm
    cd server && python -m training.distil

The teacher (Explosion, MIT licence) is needed only here. It often takes the verb of an order for a noun,
so it reads each order with "you should" in front, and the student learns the labels without those words.
"""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from zlib import crc32

import click
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from likewise.instruction.pipeline import DIRECTORY, PLACEHOLDER, UNSAVED, normalised
from training.grammar import expand
from training.sentences import RULES, VERBS

SEED = 0
EPOCHS = 12
TEMPLATES = 2800
WIDTH = 64
BATCH = 32
_CORPUS = Path(__file__).parent / "corpus"
_QUOTATION = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`|“[^”]*”)(?!\w)""")
_WORD = re.compile(r"\w+(?=n't)|n't|'(?:s|d|re|m|ve|ll)\b|\w+(?:[-/.]\w+)*|[-=]>|\S")
_HINT = ("you", "should")
_BEFORE_AN_ORDER = {",", ":", "please", "just", "only", "then", "otherwise"}
_DETERMINERS = {"the", "each", "every", "all", "these", "it", "them", "everything"}
_STAND_INS = (PLACEHOLDER, PLACEHOLDER, "QUOTE", "TEXT", "STRING", "QUOTED", "something")


@click.command()
@click.option("--teacher", default="en_core_web_sm", help="The teacher's package name or folder.")
def main(teacher: str) -> None:
    """Train the pipeline, save it and print its agreement with the teacher on held-out instructions."""
    fix_random_seed(SEED)
    random = Random(SEED)
    model = spacy.load(teacher, exclude=["ner", "senter"])
    instructions = _instructions()
    held_out = [text for text in instructions if crc32(text.encode()) % 10 == 0]
    written = _labelled(model, sorted(set(instructions) - set(held_out)))
    templates = _labelled(model, [expand("{sentence}", RULES, random) for _ in range(TEMPLATES)])
    student = _student()
    _train(student, written * 2 + templates, random)
    _save(student)
    click.echo(f"Trained on {len(written)} instructions and {TEMPLATES} template sentences.")
    click.echo(f"Agreement with the teacher on {len(held_out)} held-out instructions:")
    for name, share in _agreement(student, _labelled(model, held_out)).items():
        click.echo(f"  {name:<18}{share:.1%}")


def _instructions() -> list[str]:
    lines = (line for path in _CORPUS.glob("*.jsonl") for line in path.read_bytes().splitlines())
    return sorted({json.loads(line)["instruction"].strip() for line in lines} - {""})


def _labelled(teacher: Language, texts: Sequence[str]) -> list[Doc]:
    sentences = [list(_hinted(_WORD.findall(_QUOTATION.sub(PLACEHOLDER, text)))) for text in texts]
    documents = teacher.pipe(Doc(teacher.vocab, words=[word for word, _ in pairs]) for pairs in sentences)
    return [
        _restricted(document, [token for token, (_, real) in zip(document, pairs, strict=True) if real])
        for document, pairs in zip(documents, sentences, strict=True)
    ]


def _hinted(words: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """The words, with the hint before the first order of each sentence, and whether each is the user's."""
    previous, hinted = ",", False
    for word, following in zip(words, [*words[1:], ""], strict=True):
        lowered = word.lower()
        unlisted = previous == "," and following in _DETERMINERS and len(word) > 6
        if not hinted and previous in _BEFORE_AN_ORDER and (lowered in VERBS or unlisted):
            yield from ((hint, False) for hint in _HINT)
            word, hinted = lowered, True
        yield word, True
        previous, hinted = (",", False) if word in (".", ";") else (lowered, hinted)


def _restricted(document: Doc, tokens: Sequence[Token]) -> Doc:
    """The tree over some of its tokens: each hangs from its nearest ancestor among them."""
    places = {token.i: place for place, token in enumerate(tokens)}
    heads = [
        next((places[above.i] for above in token.ancestors if above.i in places), place)
        for place, token in enumerate(tokens)
    ]
    return Doc(
        document.vocab,
        words=[normalised(token.text) for token in tokens],
        tags=[token.tag_ for token in tokens],
        lemmas=[token.text if token.is_upper else token.lemma_.lower() for token in tokens],
        heads=heads,
        deps=["ROOT" if heads[place] == place else token.dep_ for place, token in enumerate(tokens)],
    )


def _student() -> Language:
    student = spacy.blank("xx")
    encoder = {"@architectures": "spacy.HashEmbedCNN.v2", "width": WIDTH, "depth": 3, "embed_size": 1000}
    sizes = {"window_size": 1, "maxout_pieces": 2, "subword_features": True, "pretrained_vectors": None}
    shared = {"tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH, "upstream": "*"}}
    classifier = {"@architectures": "spacy.Tagger.v2", **shared}
    student.add_pipe("tok2vec", config={"model": encoder | sizes})
    student.add_pipe("tagger", config={"model": classifier})
    student.add_pipe("parser", config={"model": {"hidden_width": 48, **shared}, "min_action_freq": 10})
    student.add_pipe("trainable_lemmatizer", config={"model": classifier, "min_tree_freq": 2, "top_k": 3})
    return student


def _train(student: Language, references: Sequence[Doc], random: Random) -> None:
    def examples() -> list[Example]:
        return [_example(student, reference, random) for reference in references]

    optimizer = Adam(use_averages=False)
    student.initialize(examples, sgd=optimizer)
    for epoch in range(EPOCHS):
        optimizer.learn_rate = 0.004 * (1 - epoch / EPOCHS)
        losses: dict[str, float] = {}
        shuffled = random.sample(examples(), len(references))
        for start in range(0, len(shuffled), BATCH):
            student.update(shuffled[start : start + BATCH], drop=0.1, sgd=optimizer, losses=losses)
        click.echo(f"Epoch {epoch + 1} of {EPOCHS}: parser loss {losses['parser']:.0f}", err=True)


def _example(student: Language, reference: Doc, random: Random) -> Example:
    """The reference with other placeholders and a few slips of the finger."""
    words, lemmas = [token.text for token in reference], [token.lemma_ for token in reference]
    for index, word in enumerate(words):
        if word == PLACEHOLDER:
            words[index] = lemmas[index] = random.choice(_STAND_INS)
        elif len(word) > 4 and word == lemmas[index] and random.random() < 0.04:
            place = random.randrange(1, len(word) - 1)
            words[index] = lemmas[index] = word[:place] + word[place + 1 :]
    gold = Doc(
        student.vocab,
        words=words,
        lemmas=lemmas,
        tags=[token.tag_ for token in reference],
        heads=[token.head.i for token in reference],
        deps=[token.dep_ for token in reference],
    )
    return Example(Doc(student.vocab, words=words), gold)


def _save(student: Language) -> None:
    student.meta.update(
        name="likewise_instructions",
        description="Tags, dependencies and lemmas of editing instructions, distilled from en_core_web_sm.",
        license="MIT",
        sources=[{"name": "en_core_web_sm", "author": "Explosion", "license": "MIT"}],
    )
    shutil.rmtree(DIRECTORY, ignore_errors=True)
    student.to_disk(DIRECTORY, exclude=UNSAVED)


def _agreement(student: Language, references: Sequence[Doc]) -> dict[str, float]:
    pairs = [
        pair
        for reference in references
        for pair in zip(student(Doc(student.vocab, [t.text for t in reference])), reference, strict=True)
    ]
    verdicts = {
        "lemmas": [ours.lemma_ == theirs.lemma_ for ours, theirs in pairs],
        "tags": [ours.tag_ == theirs.tag_ for ours, theirs in pairs],
        "heads": [ours.head.i == theirs.head.i for ours, theirs in pairs],
        "heads and labels": [
            (ours.head.i, ours.dep_) == (theirs.head.i, theirs.dep_) for ours, theirs in pairs
        ],
        "roots": [ours.dep_ == "ROOT" for ours, theirs in pairs if theirs.dep_ == "ROOT"],
    }
    return {name: sum(agreed) / len(agreed) for name, agreed in verdicts.items()}


if __name__ == "__main__":
    main()
