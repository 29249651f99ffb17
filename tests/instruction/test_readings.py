"""What an instruction offers to a search that has an example: its readings, hints and features."""

import random

import pytest

from likewise.instruction.actions.catalogue import catalogue
from likewise.instruction.discourse import segmentations
from likewise.instruction.grammar import lexicon
from likewise.instruction.preparation import prepare
from likewise.instruction.ranker import by_coverage, by_tfidf
from likewise.instruction.reading import reader_for, understand
from likewise.language.registry import node_classes


def check(instruction, example, before, after):
    """The cheapest plan that reproduces the example does the rest as shown."""
    plans = understand(instruction, [example[0], before], {}).plans
    program = next(plan.program for plan in plans if plan.program.output([example[0]]) == [example[1]])
    assert program.output([before]) == ([] if after is None else [after])


@pytest.mark.parametrize(
    ("instruction", "example", "before", "after"),
    [
        ('replace the "-" with "+"', ("a-b-c", "a+b-c"), "d-e-f", "d+e-f"),
        ('replace the "-" with "+"', ("a-b-c", "a+b+c"), "d-e-f", "d+e+f"),
        ("remove the first number", ("a 1 b", "a b"), "c 22 d", "c d"),
        ("remove the first number", ("a 1.5", "a .5"), "c 2.7", "c .7"),
        ('append "ok"', ("a", "a ok"), "b", "b ok"),
        ('delete everything before ":"', ("a:b", "b"), "c:d:e", "d:e"),
        ('delete everything before ":"', ("a:b:c", ":c"), "d:e:f:g", ":g"),
        ("print the numbers", ("1 a 2", "1, 2"), "3 b 4", "3, 4"),
        ('prepend "* "', ("  a", "  * a"), " b", " * b"),
        ('replace "cat" with "dog"', ("Cat", "dog"), "CAT", "dog"),
        ("keep the second field", ("a,b c", "c"), "d,e f", "f"),
        ("carefully uppercase the first word", ("a b", "A b"), "c d", "C d"),
    ],
)
def test_an_example_settles_what_the_words_leave_open(instruction, example, before, after):
    check(instruction, example, before, after)


def test_a_plan_lists_the_words_that_it_skips():
    plans = understand("uppercase the first wibbly word", ["a b"], {}).plans
    assert any("wibbly" in part for part in plans[0].unexplained)


def test_hints_hold_the_parts_of_a_casual_instruction():
    hints = understand('tidy the 2nd url, use "://" and a comma 3 times, not on comments', ["a"], {}).hints
    assert hints.literals[:2] == ("://", ",")
    assert (hints.tokens, hints.numbers, hints.places) == (("url",), (3,), (2,))
    assert [False, True] in [condition.select(["# a", "b"]) for condition in hints.conditions]


def test_features_place_lemmas_in_the_parse_tree_and_leave_quotations_out():
    understanding = understand('Remove the commas after "Rosebud"', [], {})
    assert understanding.words == ("remove", "the", "comma", "after")
    assert {"remove<ROOT", "remove@0", "comma<remove"} <= set(understanding.features)


@pytest.mark.parametrize(
    ("instruction", "tags"),
    [
        ("trim the line and sort the words", "AN AN"),
        ('if it is blank, delete it, otherwise append ";"', "IF DO EL"),
        ('append ";" unless the line is blank', "IF DO"),
        ('delete the lines that contain "a" and end with "b"', "AN"),
    ],
)
def test_tags_the_phrases(instruction, tags):
    phrases = next(segmentations(reader_for(instruction, [], {}).chart, ()))
    assert " ".join(phrase.tag for phrase in phrases) == tags


@pytest.mark.parametrize("ranker", [by_tfidf, by_coverage])
def test_ranks_the_action_that_a_phrase_asks_for_first(ranker):
    assert ranker(prepare("turn it into snake case"))[0][1].action.name == "snake"


def test_the_catalogue_holds_every_action_that_the_language_declares():
    declared = {action.name for kind in node_classes().values() for action in kind.actions()}
    assert declared <= {entry.action.name for entry in catalogue()}


def test_any_string_gives_plans_that_run():
    chooser = random.Random(4)
    groups = [*lexicon.VERBS.values(), *lexicon.GRAMMAR.values(), *lexicon.MARKS.values()]
    phrases = [group.split(", ")[0] for group in groups]
    samples = [sample for entry in catalogue() for sample in entry.action.samples]
    oddities = [
        '""',
        '"("',
        '"\\"',
        '"\\n"',
        '"\0"',
        '"\ud800"',
        "0",
        "-1",
        "99999",
        "0th",
        "²",
        "İ",
        "'s",
        ",",
        ".",
    ]
    oddities += ['regex "(a"', 'regex "a*"', "first word", "last 3", "column 2", "(", '"', "`"]
    lines = ["name,age", 'Kim "K" (x),3', "", "# 2031-04-25"]
    planned = 0
    for _ in range(300):
        words = chooser.choice(samples).split()
        words = [chooser.choice(oddities) if word.startswith("{") else word for word in words]
        for _ in range(chooser.randrange(4)):
            words.insert(
                chooser.randrange(len(words) + 1), chooser.choice(chooser.choice((phrases, oddities)))
            )
        for plan in understand(" ".join(words), lines, {}).plans[:3]:
            assert plan.program.english()
            assert all(isinstance(line, str) for line in plan.program.output(lines))
            planned += 1
    assert planned > 300
