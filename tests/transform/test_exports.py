"""Each export runs in the real tool: Python without site packages, Perl, GNU sed, Vim and Node."""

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

ALL = ("perl", "python", "sed", "vim", "vscode")
NOT_SED = ("perl", "python", "vim", "vscode")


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
    check([Each(UPPER, Not(At((1,))))], "name\nzoë\n", "name\nZOË\n", ("perl", "python", "sed", "vim"))


def test_two_branches(check):
    check([Each(UPPER, has("^a"), LOWER)], "aB\nCd\n", "AB\ncd\n", ("perl", "python", "sed", "vim"))


def test_chains_and_splits(check):
    check([Chain((rewrite("a", "b"), rewrite("b+", "c"))), rewrite(",", "\n")], "ab,d\n", "c\nd\n")


@pytest.mark.parametrize(
    ("place", "after"), [(1, "#, 22, 3"), (2, "1, #, 3"), (-1, "1, 22, #"), (-3, "#, 22, 3")]
)
def test_one_occurrence(check, place, after):
    check(
        [rewrite(r"\d+", "#", place=place)],
        "1, 22, 3\nnone\n",
        f"{after}\nnone\n",
        ALL if place > 0 else NOT_SED,
    )


def test_lazy_repeats_and_lookarounds(check):
    check(
        [rewrite(r"^(?=.*?, (.+))(?=(.*?)(?=\s*,)).+$", 1, " ", 2)], "a , b, c\nd\n", "b, c a\nd\n", NOT_SED
    )
    check([rewrite(r"(?<![\w.-])id(?![.-]?\w)", "key")], "id id. id.x a.id\n", "key key. id.x a.id\n")


def test_a_group_after_the_whole_match_in_another_case(check):
    check([rewrite(r"(?<!x)(a+?)(?=b).", (0, UPPER), 1)], "aab\n", "AABaa\n", NOT_SED)


def test_passing_over_nothing(check):
    check(
        [rewrite("^(?:[^;]*;|.*)(*SKIP)(*F)|,", ".")],
        "a,;b,\n\n,\n",
        "a,;b.\n\n,\n",
        ("perl", "python"),
    )


def test_python_takes_whole_tables_along(check):
    check([Date("{MMMM^} {YYYY}")], "17MAR2020\n", "MARCH 2020\n", ("python",))


def test_quoted_fields(check):
    field = csv_field(",")
    check([rewrite(f"^({field}),({field})", 2, ",", 1)], '"a,b",c,d\n"e,f"\n', 'c,"a,b",d\n"e,f"\n', NOT_SED)


def test_passing_over_quotes(check):
    check([rewrite('"[^"]*"(*SKIP)(*F)|a', "b")], 'a "a" a\n', 'b "a" b\n', ("perl", "python", "vim"))


def test_python_takes_conversions_and_list_steps_along(check):
    name, day, number = (1, Case("title")), (2, Date("{D} {MMMM}")), (3, Number(add=Decimal(1)))
    steps = [rewrite(r"^(\p{L}+) (\S+) (\d+)$", name, " ", day, " ", number), Sort()]
    check(
        steps, "zoë 2024-03-09 9\r\nabe 2024-12-01 007", "Abe 1 December 008\r\nZoë 9 March 10", ("python",)
    )


def test_characters_that_a_tool_reads_differently(check):
    check([UPPER], "straße\n", "STRASSE\n", ("perl", "python", "vscode"))
    check([SWAP], "caf\udce9 b\n", "b, caf\udce9\n", ("python",))
    check([rewrite(r"\w+", "x")], "e\u0301a b\n", "x x\n", ("perl", "python", "sed", "vscode"))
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
    check([Within(fields(","), (Swap(1, -1),))], 'a,b,"c,d"\ne\n', '"c,d",b,a\ne\n', NOT_SED)
    check([Within(fields(","), (Keep(Not(At((-1,)))),))], 'a,b,"c,d"\n', "a,b\n", NOT_SED)
    check([Collect(fields(","), which=At((-1,)))], 'a,b,"c,d"\ne\n', '"c,d"\ne\n', NOT_SED)


def test_an_unknown_dialect():
    with pytest.raises(ExportError, match="perl, python, sed, vim, vscode"):
        Transform.of(program(SWAP)).export("awk")


@pytest.mark.parametrize("dialect", ALL)
def test_a_learned_rule(dialect, tmp_path):
    text = "Tomas Lindqvist\nWen Zhao\n"
    script = learn([("Mira Okafor", "Okafor, Mira")], context=text).export(dialect)
    assert run_export(dialect, script, text, tmp_path) == "Lindqvist, Tomas\nZhao, Wen\n"


@pytest.mark.parametrize(
    ("dialect", "count"), [("perl", 150), ("python", 12), ("sed", 80), ("vim", 40), ("vscode", 20)]
)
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
    assert refused < count * (0.6 if dialect == "sed" else 0.5)


def test_perl_says_a_plain_rule_in_one_line():
    script = Transform.of(program(rewrite(r"(\d+)-(\d+)", 2, "/", 1))).export("perl")
    assert script.splitlines()[2:-1] == [r"s/(\d+)-(\d+)/${2}\/${1}/g;"]


def test_perl_runs_nothing_of_the_users_text(check):
    text = '@{[ die ]} ${\\ die} [0] {a} ->[0] " \\E'
    check(
        [rewrite(r"(@a\$[$@/])", 1, text, (1, rewrite("a", text)))],
        "@a$/\n",
        f"@a$/{text}@{text}$/\n",
        ("perl", "python", "vim"),
    )
    check([rewrite("(a)", 1, "[0]", 1, "{a}", 1, "->[0]")], "a\n", "a[0]a{a}a->[0]\n")


def test_perl_stops_at_bytes_that_are_not_utf8(tmp_path):
    with pytest.raises(AssertionError):
        run_export("perl", Transform.of(program(SWAP)).export("perl"), "caf\udce9 b\n", tmp_path)


def test_a_refusal_names_a_tool_that_can():
    with pytest.raises(ExportError, match="for perl instead"):
        Transform.of(program(rewrite(r"a(?=b)b", "c"))).export("sed")
    with pytest.raises(ExportError, match="for python instead"):
        Transform.of(program(Sort())).export("perl")


def test_vim_stops_at_a_letter_that_it_was_not_told_of(tmp_path):
    transform = Transform.of(program(rewrite(r"\w+", "x")))
    script = transform.export("vim")
    assert len(script) < 1000
    assert run_export("vim", script, "Łódź, да\n", tmp_path) == "x, x\n"
    assert run_export("vim", transform.export("vim", "語"), "李, a\n", tmp_path) == "x, x\n"
    with pytest.raises(AssertionError):
        run_export("vim", script, "李, a\n", tmp_path)
    assert (tmp_path / "text").read_text() == "李, a\n"


SWAP_CALL = "f($a, $b) => g($b, $a)"


@pytest.mark.parametrize(
    ("rule", "path", "before", "after", "dialects"),
    [
        ("${a:digits 3}${b:digits 2} => $b-$a", None, "12345 1234\n", "45-123 1234\n", NOT_SED),
        ("var => let @start", None, "  var a; var b\n", "  let a; var b\n", ALL),
        ("$key=$value => $value: $key", None, "  a=b c\n", "  b c: a\n", ("perl", "python", "vscode")),
        ("@drop print($_) @line", "a.py", "a\n  print(f(1))\n", "a\n", ("perl", "python", "vscode")),
        (
            SWAP_CALL,
            "a.py",
            'f(h(1, 2), ",")  # f(a, b)\n',
            'g(",", h(1, 2))  # f(a, b)\n',
            ("perl", "python"),
        ),
        (SWAP_CALL, "a.py", "\ufefff(1,\r\n  2)\r\nx", "\ufeffg(2,\r\n  1)\r\nx", ("perl",)),
        (SWAP_CALL, None, "f(f(1, 2), 3)\n", "g(3, g(2, 1))\n", ("perl",)),
        (SWAP_CALL, None, "f([[[[[1]]]]], 2)\n", "g(2, [[[[[1]]]]])\n", ("perl",)),
        ("f($a) => g($a) ;; @drop x ;; @each /upcase", None, "f(\n1)\nx\n", "G(\n1)\n", ("perl",)),
        ("f($[$a...,]) => $[$a...;]", None, "f(1, 2)\n", "1;2\n", ()),
    ],
)
def test_templates(check, rule, path, before, after, dialects):
    check(learn([], rule, path=path).program.steps, before, after, dialects)


def test_an_export_says_what_it_does_not_see():
    transform = learn([], SWAP_CALL)
    assert "does not see a match" in transform.export("python", "f(1, 2)\n")
    with pytest.raises(ExportError, match="no text to check"):
        transform.export("python")
