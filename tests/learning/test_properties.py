import random

import pytest

import likewise
from likewise.language.lines import lines_of
from training.generator import generate, programs

ALPHABET = [
    "a",
    "Bc",
    "é",
    "12",
    "0",
    " ",
    "  ",
    "\t",
    "😀",
    "\udc80",
    "e\u0301",
    "\u2028",
    *",.-()[]\"'$\\&|",
]


def text_of(lines):
    return "".join(line + "\n" for line in lines)


def noise(chooser):
    return "".join(chooser.choices(ALPHABET, k=chooser.randint(0, 8)))


@pytest.mark.parametrize("task", generate(60, seed=101), ids=lambda task: task["id"])
def test_every_reading_reproduces_the_example(task):
    before, after = task["rows"][0]
    wanted = "" if after is None else after + "\n"
    transform = likewise.learn([(before + "\n", wanted)], task["instruction"])
    for reading in (transform, *transform.alternatives):
        assert reading.apply(before + "\n") == wanted


@pytest.mark.parametrize("seed", range(120))
def test_any_examples_are_reproduced_or_refused(seed):
    chooser = random.Random(seed)
    befores = [noise(chooser) for _ in range(chooser.randint(1, 3))]
    examples = [(line + "\n", noise(chooser) + line[chooser.randint(0, 4) :] + "\n") for line in befores]
    try:
        transform = likewise.learn(examples, context=text_of(noise(chooser) for _ in range(4)))
    except likewise.NothingFitsError:
        assert len(examples) > 1
    else:
        assert [transform.apply(before) for before, _ in examples] == [after for _, after in examples]
        assert transform.explain()


def found_again(program, befores):
    """Each round adds the first text that comes out wrong as an example, as a user would."""
    texts = [before + "\n" for before in befores]
    truth = {text: text_of(program.output(lines_of(text))) for text in texts}
    wrong, examples = [text for text in texts if truth[text] != text], []
    while wrong and len(examples) < min(5, len(truth) - 1):
        examples.append((wrong[0], truth[wrong[0]]))
        try:
            transform = likewise.learn(examples, context="".join(texts) if program.linewise else "")
        except likewise.NothingFitsError:
            return False
        wrong = [text for text in texts if transform.apply(text) != truth[text]]
    return not wrong


def test_random_programs_are_found_again_from_their_own_examples():
    found = [found_again(program, befores) for program, befores in programs(100, seed=202)]
    assert sum(found) >= 90
