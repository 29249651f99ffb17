"""What is sent."""

import pytest

import likewise
from likewise.language.notation.vocabulary import CLAUSES, name_of, named_edits
from likewise.language.registry import conversion_classes
from likewise.language.templates.kinds import KINDS
from likewise.transform.asking import reference
from likewise.transform.asking.prompt import first_prompt, second_prompt
from likewise.transform.asking.question import Question
from likewise.transform.learning import checked_examples
from likewise.transform.typed import typed_program


def prompt_for(examples, instruction, lines, rivals=(), path=None):
    question = Question(checked_examples(examples), instruction, "\n".join(lines), path)
    return first_prompt(question, [typed_program(rule) for rule in rivals])


def excerpt(prompt):
    return [line[1:] for line in prompt.partition("The file before")[2].split("\n") if line.startswith("|")]


def test_the_reference_names_all_of_the_language():
    text = reference.reference()
    conversions = {name_of(kind) + "(" for kind in conversion_classes()} - {"case(", "recode(", "matchcase("}
    names = [*KINDS, *named_edits(), *conversions, *(f"@{name}" for name in set(CLAUSES) - {"else", "which"})]
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize(("rule", "text"), reference.DEMONSTRATIONS)
def test_each_demonstration_does_something(rule, text):
    assert likewise.learn([], rule).apply(text) != text


def test_a_short_text_is_sent_whole_and_its_path_is_not():
    lines = ["a = 1", "", "\tb = 2"]
    prompt = prompt_for([("a = 1", "a: 1")], "to yaml", lines, path="/home/secret/plans.py")
    assert excerpt(prompt) == lines and "to yaml" in prompt and "|a: 1" in prompt
    assert "secret" not in prompt and "plans" not in prompt


def test_a_long_text_gives_its_disputed_and_its_odd_lines():
    lines = [f"row {number},x" for number in range(5000)]
    lines[3210], lines[4321] = "row 3210,q", "-- {odd} --"
    shown = excerpt(prompt_for([("row 1,x", "row 1")], "", lines, ["$/,x/ =>", r"$/,\w/ =>"]))
    assert len(shown) == 60 and {"row 0,x", "row 3210,q", "-- {odd} --"} <= set(shown)


def test_with_no_example_the_instruction_picks_lines():
    lines = [f"{'(' * (number % 90)} line" for number in range(900)] + ["( import x"]
    assert "( import x" in excerpt(prompt_for([], "only the relative import lines", lines))


@pytest.mark.parametrize("unit", ["x", "é漢🙂", "\udcff"])
@pytest.mark.parametrize("width", [1, 40, 600])
def test_both_prompts_are_under_16_kb(unit, width):
    lines = [f"{number} {unit * width}{'.' * (number % 7)}" for number in range(300)]
    first = prompt_for([(line, line[:-1]) for line in lines[:50]], unit * 9000, lines, path="a.js")
    assert 0 < len(excerpt(first)) <= 60
    assert len(second_prompt(first, unit * 50_000, unit * 50_000).encode()) < 16_000
