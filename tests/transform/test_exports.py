"""Each export runs in the real tool: Python without site packages, GNU sed, Vim and Node."""

import random
from decimal import Decimal

import pytest

from likewise import ExportError, Transform, learn
from likewise.language.conditions import Not, all_of, any_of
from likewise.language.conversions.case import Case
from likewise.language.conversions.dates import Date
from likewise.language.conversions.numbers import Number
from likewise.language.edits import Chain
from likewise.language.ordering import Sort, Swap
from likewise.language.parts import Collect
from likewise.language.patterns import csv_field
from likewise.language.places import At
from likewise.language.steps import Each, Keep
from likewise.language.units import WORDS, Within, fields
from tests.transform.programs import LOWER, SWAP, UPPER, has, program, random_lines, random_program, rewrite
from tests.transform.tools import run_export

ALL = ("python", "sed", "vim", "vscode")


@pytest.fixture
def check(tmp_path):
    """The dialects that are named give the result, and the others refuse."""

    def check(steps, before, after, dialects=ALL):
        transform = Transform.of(program(*steps))
        assert transform.apply(before) == after
        for dialect in ALL:
            if dialect in dialects:
                assert run_export(dialect, transform.export(dialect, before), before, tmp_path) == after, (
                    dialect
                )
            else:
                with pytest.raises(ExportError, match="cannot be exported"):
                    transform.export(dialect, before)

    return check


def test_a_swap(check):
    check([SWAP], "Zoë Åkesson\nalone\n李 明\n", "Åkesson, Zoë\nalone\n明, 李\n")


def test_line_ends_and_a_bom(check):
    check([rewrite(r"(\w+)$", "<", 1, ">")], "\ufeffa b\r\nc\r\nd", "\ufeffa <b>\r\n<c>\r\n<d>")
    check([Keep(Not(has("^#"))), SWAP], "# x\r\na b\r\n", "b, a\r\n")


def test_the_users_text_stays_text(check):
    text = "$1 \\1 & ~ / | ' \" {0} \\n `"
    check([rewrite(r"\$\[a/b\]\|\\", text)], "x $[a/b]|\\ y\n", f"x {text} y\n")


def test_guards(check):
    guard = all_of(Not(has("^#")), any_of(has("x"), has(r"\d$")))
    check([Each(rewrite("a", "b"), guard)], "aax\n#ax\na1\na\n", "bbx\n#ax\nb1\na\n")


def test_a_header_is_left_alone(check):
    check([Each(UPPER, Not(At((1,))))], "name\nzoë\n", "name\nZOË\n", ("python", "sed", "vim"))


def test_two_branches(check):
    check([Each(UPPER, has("^a"), LOWER)], "aB\nCd\n", "AB\ncd\n", ("python", "sed", "vim"))


def test_chains_and_splits(check):
    check([Chain((rewrite("a", "b"), rewrite("b+", "c"))), rewrite(",", "\n")], "ab,d\n", "c\nd\n")


@pytest.mark.parametrize(
    ("place", "after"), [(1, "#, 22, 3"), (2, "1, #, 3"), (-1, "1, 22, #"), (-3, "#, 22, 3")]
)
def test_one_occurrence(check, place, after):
    check([rewrite(r"\d+", "#", place=place)], "1, 22, 3\nnone\n", f"{after}\nnone\n")


def test_lazy_repeats_and_lookarounds(check):
    check([rewrite(r"^(?=.*?, (.+))(?=(.*?)(?=\s*,)).+$", 1, " ", 2)], "a , b, c\nd\n", "b, c a\nd\n")
    check([rewrite(r"(?<![\w.-])id(?![.-]?\w)", "key")], "id id. id.x a.id\n", "key key. id.x a.id\n")


def test_a_group_after_the_whole_match_in_another_case(check):
    check([rewrite(r"(?<!x)(a+?)(?=b).", (0, UPPER), 1)], "aab\n", "AABaa\n")


def test_passing_over_nothing(check):
    check([rewrite("^(?:[^;]*;|.*)(*SKIP)(*F)|,", ".")], "a,;b,\n\n,\n", "a,;b.\n\n,\n", ("python", "sed"))


def test_python_takes_whole_tables_along(check):
    check([Date("{MMMM^} {YYYY}")], "17MAR2020\n", "MARCH 2020\n", ("python",))


def test_quoted_fields(check):
    field = csv_field(",")
    check([rewrite(f"^({field}),({field})", 2, ",", 1)], '"a,b",c,d\n"e,f"\n', 'c,"a,b",d\n"e,f"\n')


def test_passing_over_quotes(check):
    check([rewrite('"[^"]*"(*SKIP)(*F)|a', "b")], 'a "a" a\n', 'b "a" b\n', ("python", "sed", "vim"))


def test_python_takes_conversions_and_list_steps_along(check):
    name, day, number = (1, Case("title")), (2, Date("{D} {MMMM}")), (3, Number(add=Decimal(1)))
    steps = [rewrite(r"^(\p{L}+) (\S+) (\d+)$", name, " ", day, " ", number), Sort()]
    check(
        steps, "zoë 2024-03-09 9\r\nabe 2024-12-01 007", "Abe 1 December 008\r\nZoë 9 March 10", ("python",)
    )


def test_characters_that_a_tool_reads_differently(check):
    check([UPPER], "straße\n", "STRASSE\n", ("python", "vscode"))
    check([SWAP], "caf\udce9 b\n", "b, caf\udce9\n", ("python",))
    check([rewrite(r"\w+", "x")], "e\u0301a b\n", "x x\n", ("python", "sed", "vscode"))
    check([rewrite(r"\d+\s", "n")], "٣4\xa0m\n", "nm\n")


def test_a_plain_rule_is_one_plain_command():
    transform = Transform.of(program(Each(rewrite(r"(\d+)-(\d+)", 2, "/", 1), Not(has("^#")))))
    assert "\n/^#/! s/([0-9]+)-([0-9]+)/\\2\\/\\1/g\n" in transform.export("sed")


def test_an_opening_lazy_repeat_takes_sed_three_commands(check):
    step = rewrite(r"(.+?) (\S+)$", 2, ", ", 1)
    check([step], "Ana de Sá\n a b \nalone\n", "Sá, Ana de\n a b \nalone\n")
    assert len(Transform.of(program(step)).export("sed").split("\n\n")[1].splitlines()) == 3


def test_words_and_last_fields(check):
    check([Within(WORDS, (Swap(1, 2),))], " a  b c\nd\n", " b  a c\nd\n")
    check([Within(WORDS, (Swap(1, -1),))], " a  b c\nd\n", " c  b a\nd\n")
    check([Within(fields(","), (Swap(1, -1),))], 'a,b,"c,d"\ne\n', '"c,d",b,a\ne\n')
    check([Within(fields(","), (Keep(Not(At((-1,)))),))], 'a,b,"c,d"\n', "a,b\n")
    check([Collect(fields(","), which=At((-1,)))], 'a,b,"c,d"\ne\n', '"c,d"\ne\n')


def test_an_unknown_dialect():
    with pytest.raises(ExportError, match="python, sed, vim, vscode"):
        Transform.of(program(SWAP)).export("awk")


@pytest.mark.parametrize("dialect", ALL)
def test_a_learned_rule(dialect, tmp_path):
    text = "Tomas Lindqvist\nWen Zhao\n"
    script = learn([("Mira Okafor", "Okafor, Mira")], context=text).export(dialect)
    assert run_export(dialect, script, text, tmp_path) == "Lindqvist, Tomas\nZhao, Wen\n"


@pytest.mark.parametrize(("dialect", "count"), [("python", 12), ("sed", 80), ("vim", 40), ("vscode", 20)])
def test_random_programs(dialect, count, tmp_path):
    generator, refused = random.Random(dialect), 0
    for _ in range(count):
        transform = Transform.of(random_program(generator))
        text = "".join(line + "\n" for line in random_lines(generator, 60))
        try:
            script = transform.export(dialect, text)
        except ExportError:
            refused += 1
        else:
            assert run_export(dialect, script, text, tmp_path) == transform.apply(text), transform.program
    assert refused < count / 2
