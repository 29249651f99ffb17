import json
import random
from pathlib import Path

import pytest
import regex

import likewise
from likewise.language.conditions import Not, all_of, any_of
from likewise.language.conversions.case import Case
from likewise.language.lines import lines_of
from likewise.language.notation.parsing import parsed
from likewise.language.notation.printing import printed
from likewise.language.notation.recognising import is_typed_rule
from likewise.language.program import Program
from likewise.language.rewrite import joined
from likewise.language.steps import Each, Keep
from likewise.language.templates.kinds import KINDS
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import Copy, Hole, Part, Template
from likewise.transform.codec import decode
from tests.transform.programs import random_program

ROOT = Path(__file__).parents[2]
TEXTS = [
    *"ab1 ,()[]{}$\"'\\/|.\t\n@é\u200b",
    " => ",
    "=>",
    " ;; ",
    " @if ",
    "@drop ",
    "...",
    "$[",
    "${",
    "@at(1)",
]


def random_text(chooser):
    return "".join(chooser.choices(TEXTS, k=chooser.randint(1, 3)))


def random_word(chooser):
    return random_text(chooser).replace("\n", "n")


def random_hole(chooser, name):
    roll = chooser.random()
    if roll < 0.1:
        return Hole(name, choices=tuple(random_word(chooser) for _ in range(chooser.randint(1, 2))))
    if roll < 0.15:
        return Hole(name, regex=chooser.choice([r"\d{2}", "a/b", "[}|]"]))
    return Hole(name, chooser.choice(["", "", "", "args", *KINDS]) if roll < 0.6 else "")


def random_side(chooser, makers):
    elements = []
    for make in makers:
        elements += [random_text(chooser)] * (chooser.random() < 0.8) + [make()]
    return joined([*elements, *[random_text(chooser)] * (not elements or chooser.random() < 0.6)])


def random_rule(chooser, nested=False):
    def copy(name):
        inner = random_rule(chooser, True) if not nested and chooser.random() < 0.2 else Case("upper")
        return lambda: Copy(name, inner if chooser.random() < 0.3 else None)

    names = chooser.sample("abc", chooser.randint(0, 3))
    olds = [lambda name=name: random_hole(chooser, name) for name in names]
    news = [copy(name) for name in chooser.sample(names, len(names))]
    if chooser.random() < 0.4:
        separator = chooser.choice([None, random_word(chooser)])
        olds.append(lambda: Part(random_side(chooser, [lambda: random_hole(chooser, "item")]), separator))
        news.append(lambda: Part(random_side(chooser, [copy("item")]), separator))
    options = [["free", "free", "start", "line"], ["code", "anywhere", "uncommented"], ["words", "inside"]]
    template = Template(random_side(chooser, olds), *map(chooser.choice, options))
    return Substitute(template, random_side(chooser, news) if chooser.random() < 0.9 else ())


def random_test(chooser, depth=0):
    roll = chooser.random() + 0.3 * depth
    if roll < 0.25:
        return Not(random_test(chooser, depth + 1))
    if roll < 0.5:
        return chooser.choice([all_of, any_of])(*(random_test(chooser, depth + 1) for _ in range(2)))
    return Fits(random_rule(chooser, True).pattern)


def random_templates(chooser):
    steps = [
        Keep(random_test(chooser))
        if chooser.random() < 0.2
        else Each(random_rule(chooser), random_test(chooser) if chooser.random() < 0.3 else None)
        for _ in range(chooser.randint(1, 2))
    ]
    return Program(tuple(steps))


@pytest.mark.parametrize("make", [random_program, random_templates])
def test_printing_then_parsing_gives_an_equal_program(make):
    chooser = random.Random(10)
    for _ in range(1500):
        program = make(chooser)
        for text in (printed(program), printed(program, " ;; ")):
            assert is_typed_rule(text), text
            assert parsed(text) == program, text


def test_every_saved_construct_can_be_printed_and_typed():
    for line in lines_of("".join(path.read_text() for path in ROOT.glob("tests/transform/format_*.jsonl"))):
        data = json.loads(line)
        program = decode(data["file"]["program"], Program)
        assert likewise.learn([], likewise.Transform.of(program).rule).program == program


def test_a_mangled_rule_runs_or_is_refused_with_a_message():
    chooser = random.Random(11)
    rules = regex.findall(r"```rule\n(.*)", (ROOT / "docs/notation.md").read_text())
    ran = 0
    for _ in range(2500):
        rule = chooser.choice([*rules, printed(random_templates(chooser))])
        for _ in range(chooser.randint(0, 3)):
            at = chooser.randrange(len(rule) + 1)
            rule = rule[:at] + chooser.choice(["", *TEXTS]) + rule[at + chooser.randint(0, 2) :]
        try:
            if is_typed_rule(rule):
                transform = likewise.learn([], rule)
                assert isinstance(transform.apply("f(a, 'b') = 1\n  x=y, [z\n"), str)
                assert parsed(transform.rule).for_file(None) == transform.program
                ran += 1
        except likewise.RuleError as error:
            assert "does not run" not in str(error), rule
            assert "\n" not in str(error)
    assert ran > 500


def random_expression(chooser, depth=0):
    if depth > 2 or chooser.random() < 0.4:
        return chooser.choice(["x", "a.b", "12", '"a, (b"', "'it)'", "n + 1"])
    opening, closing = chooser.choice([("g(", ")"), ("[", "]"), ("same(", ")"), ("{", "}")])
    items = [random_expression(chooser, depth + 1) for _ in range(chooser.randint(0, 3))]
    return opening + ", ".join(items) + closing


RULES = [
    "same($a, $b) => assert $a == $b",
    "same($a, $b, $c...) => same($b, $a, $c...)",
    "same($[$a...,]) => [$[wrap($a)..., ]]",
    "same($_, $b...) => other($b...)",
]


@pytest.mark.parametrize("rule", RULES)
def test_balanced_input_stays_balanced(rule):
    chooser, transform = random.Random(12), likewise.learn([], rule, path="a.py")
    lines = [f"same({random_expression(chooser)}, {random_expression(chooser)}.z)" for _ in range(300)]
    results = lines_of(transform.apply("\n".join(lines)))
    assert all(map(str.__ne__, lines, results))
    for result in results:
        marks = regex.sub(r""""[^"]*"|'[^']*'|[^()\[\]{}"']""", "", result)
        assert regex.fullmatch(r"(\((?1)*\)|\[(?1)*\]|\{(?1)*\})*", marks), result


@pytest.mark.parametrize("rule", [*RULES, "$x = $y => $y -> $x"])
def test_what_surrounds_a_line_does_not_change_what_happens_to_it(rule):
    chooser, transform = random.Random(13), likewise.learn([], rule, path="a.py")
    for _ in range(200):
        line = f"v = same({random_expression(chooser)}, {random_expression(chooser)}.z)"
        result = transform.apply(line)
        assert result != line
        indent, tail = (
            chooser.choice(["", "  ", "\t"]),
            chooser.choice([" ", "\t", "  # same(p, q", " # it's"]),
        )
        assert transform.apply(indent + line + tail) == indent + result + tail
        spaced = transform.apply(line.replace("same(", "same( ").replace(" = ", "  =  "))
        assert spaced.replace(" ", "") == result.replace(" ", "")
