"""From one example to a list program that is right on other text. Lines have " / " between them."""

import random
from functools import partial

import pytest

from likewise.instruction.understanding import Understanding
from likewise.language.carrying import Align, Enumerate, fill_field, gap_before
from likewise.language.conditions import Not
from likewise.language.ordering import Move, Reverse, Select, Sort, Swap
from likewise.language.places import At, Range
from likewise.language.program import Program, each_line
from likewise.language.repeats import Dedupe, Tally
from likewise.language.reshaping import Insert, Join
from likewise.language.scopes import BELOW_HEADER, Only, Sections, every
from likewise.language.steps import Keep
from likewise.language.units import Member, Within, fields
from likewise.ranking.links import shipped_scorer
from likewise.synthesis.alignment import line_pairs, with_breaks
from likewise.synthesis.blocks import block_candidates
from likewise.synthesis.costs import shortest
from likewise.synthesis.inline import inline_rules
from likewise.synthesis.problem import Example, Hints, Problem
from likewise.synthesis.search import line_candidates, task_for


def across_lines(examples, context=()):
    problem = Problem(tuple(examples), tuple(context), "".join(f"{line}\n" for line in context), Hints())
    solve = partial(line_candidates, instruction="", score=shipped_scorer("ppbe", Understanding()))
    return [candidate.program for candidate in block_candidates(problem, solve)]


def inside_a_line(examples, context=()):
    problem = Problem(tuple(examples), tuple(context), "".join(f"{line}\n" for line in context), Hints())
    rules = inline_rules(task_for(problem, line_pairs(examples), "", shortest))
    return [with_breaks(each_line(rule.edit)) for rule in rules]


def example(picture):
    return Example(*(tuple(side.split(" / ")) for side in picture.split("  =>  ")))


def check(search, shown, unseen, *, among=1, placed=False):
    """One of the `among` cheapest programs for the shown example is right on the unseen one."""
    before, after = example(unseen)
    programs = search([example(shown)], before if placed else ())
    old, new = example(shown)
    programs = [program for program in programs if placed or tuple(program.output(old)) == new]
    assert after in [tuple(program.output(before)) for program in programs[:among]]


@pytest.mark.parametrize(
    ("shown", "unseen"),
    [
        ("oak / ash / yew / Elm  =>  ash / Elm / oak / yew", "b / C / a  =>  a / b / C"),
        ("a,5 / b,40 / c,7 / d,1  =>  b,40 / c,7 / a,5 / d,1", "x,9 / y,10  =>  y,10 / x,9"),
        ("tree / oak / ash / yew / elm  =>  tree / ash / elm / oak / yew", "z / b / a  =>  z / a / b"),
        ("b / d / a / c  =>  c / a / d / b", "1 / 3 / 2  =>  2 / 3 / 1"),
        ("b / a / b / c / a  =>  b / a / c", "y / y / x  =>  y / x"),
        ("c / a / c / d / b  =>  a / b / c / d", "z / y / z  =>  y / z"),
        ("a /  /  / b /  / c  =>  a /  / b /  / c", "x / x /  /  /  / y  =>  x / x /  / y"),
        ("a / b / c / d / e / f  =>  a / c / e", "1 / 2 / 3  =>  1 / 3"),
        ("oak / elm / ash  =>  {'oak', 'elm', 'ash'}", "a /  / b  =>  {'a', 'b'}"),
        ("a / b /  / c  =>  a + b + c", "x / y  =>  x + y"),
        ("k / 1 / j / 2  =>  k: 1 / j: 2", "m / 3  =>  m: 3"),
        ("a /   b / c / d /   e  =>  a b / c / d e", "x /  y /  z  =>  x y z"),
        ("a \\ / b / c  =>  a b / c", "x / y \\ /   z  =>  x / y z"),
        ("a / b / c  =>  a /  / b /  / c", "x / y  =>  x /  / y"),
        ("oak / elm  =>  <ol> / <li>oak</li> / <li>elm</li> / </ol>", "ash  =>  <ol> / <li>ash</li> / </ol>"),
        ("a #x b #y / c / #z  =>  #x / #y / #z", "no / see #it  =>  #it"),
        ("k: a; b / j: c  =>  k: a / k: b / j: c", "m: x; y  =>  m: x / m: y"),
        ("oak / elm / oak  =>  2x oak / 1x elm", "a / a / a  =>  3x a"),
        ("oak / elm  =>  [01] oak / [02] elm", "a / b / c  =>  [01] a / [02] b / [03] c"),
        ("4) oak / 9) elm 3  =>  1) oak / 2) elm 3", "7) a / b / 7) c  =>  1) a / b / 2) c"),
        ("x,1 / y, / z,  =>  x,1 / y,1 / z,1", "a,2 / ,3 / c,  =>  a,2 / ,3 / c,3"),
        ("[db] / host / port  =>  [db] / db.host / db.port", "[a] / x / [b] / y  =>  [a] / a.x / [b] / b.y"),
        ("a := 1 / long := 2  =>  a    := 1 / long := 2", "abc := 1 / d := 2  =>  abc := 1 / d   := 2"),
        ("a,b / 1,2 / 3,4  =>  a,1,3 / b,2,4", "x,y,z / 1,2,3  =>  x,1 / y,2 / z,3"),
    ],
)
def test_the_cheapest_reading_of_a_block_is_right(shown, unseen):
    check(across_lines, shown, unseen)


@pytest.mark.parametrize(
    ("shown", "unseen"),
    [
        ("ab / cd / ef  =>  ab; / cd; / ef", "x / y  =>  x; / y"),
        ("a / BEGIN / b / END / c  =>  b", "BEGIN / x / y / END  =>  x / y"),
        ("oak / elm / ash  =>  OAK|ELM|ASH", "fir / yew  =>  FIR|YEW"),
        ("Oak / 12 / Elm / 7  =>  12 (Oak) / 7 (Elm)", "Fir / 30  =>  30 (Fir)"),
        ("oak / elm / yew / ash  =>  1. ash / 2. elm / 3. oak / 4. yew", "b / a  =>  1. a / 2. b"),
        ("oak / elm  =>  t1 = oak; / t2 = elm;", "a / b / c  =>  t1 = a; / t2 = b; / t3 = c;"),
        ("  a; b  =>    a /   b", "\tx; y  =>  \tx / \ty"),
    ],
)
def test_list_steps_compose_with_places_and_edits(shown, unseen):
    check(across_lines, shown, unseen, among=24)


@pytest.mark.parametrize(
    ("shown", "context"),
    [
        ("oak  =>  1. oak", "oak /  / elm  =>  1. oak /  / 2. elm"),
        ("ash  =>  3) ash", "oak / elm / ash / fir  =>  1) oak / 2) elm / 3) ash / 4) fir"),
        ("oak  =>  1 oak", "Trees / oak / elm  =>  Trees / 1 oak / 2 elm"),
        (
            "\tpear  =>  100\tpear",
            "100\tfig / \tpear / 7\tnut / \tyam  =>  100\tfig / 100\tpear / 7\tnut / 7\tyam",
        ),
        ("a = 1  =>  a   = 1", "a = 1 / bbb = 2 / cc = 3  =>  a   = 1 / bbb = 2 / cc  = 3"),
    ],
)
def test_state_continues_from_a_line_in_its_context(shown, context):
    check(across_lines, shown, context, placed=True)


@pytest.mark.parametrize(
    ("shown", "unseen"),
    [
        ("use: oak, ash, yew, elm  =>  use: ash, elm, oak, yew", "see: b, a  =>  see: a, b"),
        ("x = [30, 4, 100, 7]  =>  x = [4, 7, 30, 100]", "y = [10, 9]  =>  y = [9, 10]"),
        ("9,500, 20, 1,000, 3  =>  3, 20, 1,000, 9,500", "2,000, 5  =>  5, 2,000"),
        ("b a b c a  =>  b a c", "x x  =>  x"),
        ("7,oak,x,2  =>  7,x,oak,2", '1,"a,b",c,3  =>  1,c,"a,b",3'),
        (
            "copy(a, 1, n)  =>  copy(1, a, n)",
            "copy(f(x, y), ')', 2) + g(1, 2)  =>  copy(')', f(x, y), 2) + g(1, 2)",
        ),
        ("a;b;c  =>  a | b | c", "x;y  =>  x | y"),
        ("oak elm ash  =>  <oak><elm><ash>", "a b  =>  <a><b>"),
        ('1,"a, b",c  =>  1\ta, b\tc', '"x ""y""",z  =>  x "y"\tz'),
        ("from 10.0.0.1 to 10.0.0.9 ok  =>  10.0.0.1 / 10.0.0.9", "via 1.2.3.4 x 5  =>  1.2.3.4"),
        ("a1b2c3d4  =>  a1:b2:c3:d4", "ffee00  =>  ff:ee:00"),
    ],
)
def test_the_cheapest_reading_of_a_list_in_a_line_is_right(shown, unseen):
    check(inside_a_line, shown, unseen)


def test_an_ordinary_edit_has_no_list_reading():
    edit = [example("colour = red  =>  color = red")]
    assert across_lines(edit, ["colour = red", "x"]) == []
    assert inside_a_line(edit) == []


def random_step(chance, of_lines):
    key = chance.choice([None, Member(fields(","), 1), Member(fields(","), 2)]) if of_lines else None
    sort = Sort(chance.choice(["text", "natural"]), key, chance.random() < 0.5)
    one, other = chance.sample([1, 2, 3, -1], 2)
    steps = [
        *(sort, Reverse(), Swap(one, other), Move(At((one,)), other), Dedupe(key, chance.random() < 0.5)),
        *(Keep(Not(At((one,)))), Keep(Range(chance.randint(1, 2), -1, 2)), Select((3, 1, 2))),
    ]
    if of_lines:
        steps += [Only(BELOW_HEADER, (sort,)), Sections(every(2), (Reverse(),)), Tally("(", ") ")]
        steps += [Join(chance.choice(["; ", " + "]), chance.choice([None, every(2), every(3)]))]
        steps += [Insert("--", chance.choice([None, At((one,)), Range(3, -1, 3)]), chance.random() < 0.5)]
        steps += [Enumerate("", ": ", start=chance.randint(0, 5)), fill_field(",", 3), Align(gap_before(","))]
    return chance.choice(steps)


def random_members(chance, of_lines):
    words = ["ash", "elm", "fir", "oak", "yew", "lime", "pine", "b9", "b10", "larch", "alder"]
    count = chance.randint(6, 10)
    if not of_lines:
        return chance.sample(words, count - 1) + chance.choices(words, k=1)
    lines = [
        f"{chance.choice(words)},{chance.randint(1, 30)},{chance.choice(['', 'p', 'q'])}"
        for _ in range(count)
    ]
    return lines + chance.choices(lines, k=1)


@pytest.mark.parametrize("seed", range(80))
def test_a_random_list_program_is_found_again(seed):
    """Each text that no candidate gets right becomes an example, as when a user corrects the result."""
    chance, of_lines = random.Random(seed), seed % 3 > 0
    step = random_step(chance, of_lines)
    program = Program((step,)) if of_lines else each_line(Within(fields(";"), (step,)))
    lists = [random_members(chance, of_lines) for _ in range(20)]
    texts = [tuple(members) if of_lines else (";".join(members),) for members in lists]
    cases = [Example(text, tuple(program.output(text))) for text in texts]
    shown = [next(case for case in cases if case.before != case.after)]
    for _ in range(4):
        found = (across_lines if of_lines else inside_a_line)(shown)
        assert found, program.english()
        misses = [[case for case in cases if tuple(each.output(case.before)) != case.after] for each in found]
        if not all(misses):
            return
        shown.append(misses[0][0])
    pytest.fail(program.english())


def test_an_edit_of_a_row_may_spare_the_header():
    table = "tree,kind / oak,broad / fir,needle  =>  tree,kind / OAK,broad / FIR,needle"
    check(across_lines, "oak,broad  =>  OAK,broad", table, among=24, placed=True)
