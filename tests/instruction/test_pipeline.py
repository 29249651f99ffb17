import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from likewise.instruction.pipeline import DIRECTORY, PLACEHOLDER, parse


def check(sentence, outline):
    """The outline shows the lemmas, each with its depth in the tree."""
    assert " ".join(f"{word.lemma}:{word.depth}" for word in parse(sentence.split())) == outline


def test_an_order_hangs_from_its_verb():
    check("Quote every field", "quote:0 every:2 field:1")
    check("remove the trailing spaces", "remove:0 the:2 trail:2 space:1")


def test_a_placeholder_is_an_object():
    check(f"delete lines containing {PLACEHOLDER}", "delete:0 line:1 contain:2 x:3")


def test_the_verb_is_found_after_a_condition():
    words = ["if", "it", "has", "a", "date", ",", "keep", "the", "year"]
    verb, _, year = parse(words)[-3:]
    assert (verb.tag, verb.dep, verb.head) == ("VB", "ROOT", 6)
    assert (year.dep, year.head) == ("dobj", 6)


@pytest.mark.parametrize("words", [[], [""], ["drop", "a\ud800b", " ", "\x00", "🙂"], ["sort", "it"] * 500])
def test_any_words_get_a_tree(words):
    parsed = parse(words)
    assert len(parsed) == len(words)
    for index, word in enumerate(parsed):
        assert word.depth == (0 if word.head == index else parsed[word.head].depth + 1)


def test_threads_get_the_same_answers():
    sentences = [["swap", "the", f"thing{number}s", "and", "names"][: 2 + number % 4] for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parse, sentences)) == [parse(sentence) for sentence in sentences]


def test_spacy_is_not_imported_until_there_are_words():
    script = "import sys, likewise.instruction.pipeline as p; p.parse([]); print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_the_pipeline_is_small_and_names_no_folder():
    assert sum(path.stat().st_size for path in DIRECTORY.rglob("*") if path.is_file()) < 2_000_000
    for name in ("config.cfg", "meta.json"):
        assert not re.search(r'"(?:/|[A-Z]:\\)\w', (DIRECTORY / name).read_text(encoding="utf-8"))
