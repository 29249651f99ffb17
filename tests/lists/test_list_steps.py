"""What each list step does to lines, and to the members of one line."""

import pytest

from likewise.language.carrying import (
    COLUMN_GAPS,
    FIRST_NUMBER,
    INDENT,
    Align,
    Enumerate,
    fill_field,
    gap_before,
)
from likewise.language.conditions import BLANK, COMMENT, Not
from likewise.language.framing import Indented, Requote
from likewise.language.ordering import Move, Reverse, Select, Sort, Swap
from likewise.language.patterns import Pattern, literal
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.repeats import Dedupe, Merge, Tally
from likewise.language.reshaping import Insert, Join, Spread, Transpose
from likewise.language.rewrite import Rewrite
from likewise.language.scopes import BELOW_HEADER, Only, Sections, every
from likewise.language.steps import Each, Keep
from likewise.language.units import WORDS, Member, Within, fields, items_between, matches
from likewise.transform.codec import decode, encode

FIRST, SECOND = Member(fields(","), 1), Member(fields(","), 2)


def check(step, before, after):
    """Lines are written with " / " between them."""
    program = Program((step,))
    assert " / ".join(program.output(before.split(" / "))) == after
    assert program.output([]) == []
    assert decode(encode(program), Program) == program
    assert program.english().endswith(".")


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        (Sort(), "oak / Yew / ash", "Yew / ash / oak"),
        (Sort("caseless"), "oak / Yew / Érable / ash", "ash / Érable / oak / Yew"),
        (Sort("natural"), "v10 / v9 / v009b / u", "u / v9 / v009b / v10"),
        (Sort("number"), "n/a / 1,200 / -3 / 9.5", "-3 / 9.5 / 1,200 / n/a"),
        (Sort("number", descending=True), "n/a / 2 a / 7 / 2 b", "7 / 2 a / 2 b / n/a"),
        (Sort("length"), "birch / elm / oak", "elm / oak / birch"),
        (Sort("date"), "01/02/2021 / 25/01/2021 / tbd", "25/01/2021 / 01/02/2021 / tbd"),
        (Sort("date"), "01/02/2021 / 01/25/2021", "01/02/2021 / 01/25/2021"),
        (Sort("date"), "tea 4pm / run 9:15 am", "run 9:15 am / tea 4pm"),
        (
            Sort("date"),
            "2021-03-01T09:00Z / 2021-03-01T10:00+02:00",
            "2021-03-01T10:00+02:00 / 2021-03-01T09:00Z",
        ),
        (Sort("text", SECOND), '1,"z, a" / 2,m / 3', '2,m / 1,"z, a" / 3'),
        (Reverse(), "a / b / c", "c / b / a"),
        (Move(At((1,)), -1), "a / b / c", "b / c / a"),
        (Move(COMMENT, 1), "a / # b / c / # d", "# b / # d / a / c"),
        (Move(At((1,)), 5), "a / b", "a / b"),
        (Swap(1, -1), "a / b / c", "c / b / a"),
        (Select((3, 1)), "a / b / c", "c / a"),
        (Select((3, 1)), "a / b", "a / b"),
        (Only(BELOW_HEADER, (Sort(),)), "tree / oak / ash", "tree / ash / oak"),
        (Only(Not(BLANK), (Sort(),), by_stretch=True), "d / c /  / b / a", "c / d /  / a / b"),
        (Only(Not(BLANK), (Dedupe(),)), "a /  / a /  / b", "a /  /  / b"),
        (Sections(every(2), (Reverse(),)), "a / b / c / d / e", "b / a / d / c / e"),
    ],
)
def test_reorders(step, before, after):
    check(step, before, after)


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        (Dedupe(), "a / b / a / a", "a / b"),
        (Dedupe(adjacent=True), "a / b / a / a", "a / b / a"),
        (Dedupe(keep="last"), "a / b / a", "b / a"),
        (Dedupe(keep="repeated"), "a / b / a", "a"),
        (Dedupe(keep="lone"), "a / b / a", "b"),
        (Dedupe(caseless=True), "Straße / STRASSE", "Straße"),
        (Dedupe(SECOND), "1,x / 2,x / 3 / 4", "1,x / 3 / 4"),
        (Tally(commonest_first=True), "a / b / b", "2 b / 1 a"),
        (Tally(" x", "", ahead=False, adjacent=True, counts_lone=False), "a / a / b / a", "a x2 / b / a"),
        (Merge(FIRST, SECOND, ";"), "k,1 / j,2 / k,3", "k,1;3 / j,2"),
    ],
)
def test_brings_repeats_together(step, before, after):
    check(step, before, after)


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        (Join(", ", None, "[", "]"), "a / b", "[a, b]"),
        (Join(", ", last=" or "), "a / b / c", "a, b or c"),
        (Join("=", every(2)), "a / 1 / b", "a=1 / b"),
        (Join(" ", trims=True, marker="\\"), "  a \\ /   b", "  a b"),
        (Spread(matches("digits")), "1 a 22 / none / 3", "1 / 22 / 3"),
        (Spread(items_between(";"), Pattern("^\\w+: "), True), "k: a; b / note", "k: a / k: b / note"),
        (Insert("--", COMMENT, after=False), "a / # b", "a / -- / # b"),
        (Insert("x\ny", At((-1,))), "a / b", "a / b / x / y"),
        (Transpose(","), "a,b / 1", "a,1 / b,"),
        (Each(Indented(Rewrite(literal("; "), ("\n",)))), "  a; b / \tc", "  a /   b / \tc"),
    ],
)
def test_reshapes(step, before, after):
    check(step, before, after)


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        (Enumerate(when=Not(BLANK)), "a /  / b", "1. a /  / 2. b"),
        (Enumerate("#", " ", start=9, width=2), "a / b", "#09 a / #10 b"),
        (Enumerate("", ") ", start=26, numerals="a"), "x / y", "z) x / aa) y"),
        (Enumerate(start=3, numerals="I"), "x / y", "III. x / IV. y"),
        (Enumerate("", "", FIRST_NUMBER, 10, 10), "7 a 1 / b / 7 c", "10 a 1 / b / 20 c"),
        (fill_field("\t", 1), "\tz / 100\ta / \tb / 7\tc / \td", "\tz / 100\ta / 100\tb / 7\tc / 7\td"),
        (fill_field(",", 2), '"a,b",x / c, /  / d,,e', '"a,b",x / c,x /  / d,x,e'),
        (Align(gap_before("=")), "a = b = c / note / 幅広  = 2", "a    = b = c / note / 幅広 = 2"),
        (Align(COLUMN_GAPS, 2, every=True), "a bb c / ddd e", "a    bb  c / ddd  e"),
        (Align(INDENT, 0, right=True), "7 /  / 100", "  7 /  / 100"),
    ],
)
def test_carries_state(step, before, after):
    check(step, before, after)


@pytest.mark.parametrize(
    ("edit", "before", "after"),
    [
        (Within(WORDS, (Sort(),)), "  c  a b", "  a  b c"),
        (Within(WORDS, (Dedupe(),)), "a b a /  / c", "a b /  / c"),
        (Within(fields(","), (Swap(1, 3),)), '"a,b",,c / x,y', 'c,,"a,b" / x,y'),
        (Within(fields(","), (Keep(Not(BLANK)),)), ",a,,b,", "a,b"),
        (Within(items_between(","), (Reverse(),)), 'a b, "c, d", e', 'e, "c, d", a b'),
        (Within(items_between("->"), (Reverse(),)), "a-b -> c", "c -> a-b"),
        (Within(matches("digits"), (Sort("number"),), "+"), "x 10 y 9 / none", "9+10 / none"),
        (Within(fields(","), (Each(Requote(";")),), ";"), '"a,b",c;d,"e""f"', 'a,b;"c;d";"e""f"'),
    ],
)
def test_the_same_steps_serve_fields_and_words(edit, before, after):
    check(Each(edit), before, after)


@pytest.mark.parametrize(
    ("step", "origins"),
    [
        (Sort(), [1, 2, 0]),
        (Only(BELOW_HEADER, (Reverse(),)), [0, 2, 1]),
        (Join("", every(2)), [0, 2]),
        (Insert("", At((2,))), [0, 1, 1, 2]),
    ],
)
def test_lines_remember_where_they_came_from(step, origins):
    assert [item.origin for item in Program((step,)).run(["c", "a", "b"])] == origins


@pytest.mark.parametrize(
    ("kind", "name", "parameters", "after"),
    [
        (Sort, "sort", {"number": True, "descending": True}, ["10 b", "9 a"]),
        (Join, "join", {"separator": "; "}, ["9 a; 10 b"]),
        (Enumerate, "number", {"after": "(1) "}, ["(1) 9 a", "(2) 10 b"]),
        (Enumerate, "renumber", {}, ["1 a", "2 b"]),
        (Move, "rotate", {}, ["10 b", "9 a"]),
        (Spread, "split", {}, ["9", "a", "10", "b"]),
        (Insert, "insert line", {"text": "x", "place": 1, "before": True}, ["x", "9 a", "10 b"]),
        (Align, "align", {}, ["9  a", "10 b"]),
    ],
)
def test_actions_build_steps(kind, name, parameters, after):
    (action,) = (action for action in kind.actions() if action.name == name)
    assert Program((action.build(**parameters),)).output(["9 a", "10 b"]) == after


def test_english_names_the_members():
    assert Within(matches("digits"), (Reverse(),)).english() == "reverse the order of the runs of digits"
    assert Sort("number", SECOND).english() == 'sort the lines by the second ","-separated field numerically'
