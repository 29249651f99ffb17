from likewise import Transform
from likewise.language.conversions.dates import Date
from likewise.language.edits import Chain
from likewise.ranking.doubts import Belief, Reading
from likewise.ranking.evidence import Evidence
from likewise.synthesis.problem import Hints
from likewise.transform.plainer import plainer
from tests.transform.programs import program, rewrite


def check(date, example, context, replacement):
    evidence = Evidence(((example, date.run(example)),), (), Hints(), "")
    belief = Belief((Reading(program(rewrite(r"\S+", (0, date)))),), evidence)
    transform = Transform(plainer(belief, context))
    assert transform.replacement == replacement
    assert transform.apply(context) == Transform(belief).apply(context)


def test_reordered_digits_become_a_regex():
    check(Date("{DD}/{MM}/{YYYY}"), "2024-03-09", "on 2023-12-25\n", "$3/$2/$1")
    check(Date("{YYYY}-{MM}-{DD}", "{MM}/{DD}/{YYYY}"), "03/15/2021", "01/02/2020\n", "$3-$1-$2")


def test_mixed_formats_keep_the_conversion():
    check(Date("{DD}/{MM}/{YYYY}"), "2024-03-09", "2023-12-25\n2023-1-5\n", "${0:/date(DD/MM/YYYY)}")


def test_dropped_zeros_keep_the_conversion():
    check(Date("{D}/{M}/{YYYY}"), "2024-11-19", "2023-12-25\n", "${0:/date(D/M/YYYY)}")


def test_a_guessed_order_keeps_the_conversion_and_its_doubts():
    check(Date("{YYYY}-{MM}-{DD}"), "05/05/2021", "01/02/2020\n", "${0:/date(YYYY-MM-DD)}")


def test_a_needless_link_of_a_chain_goes():
    chain = Chain((rewrite("^(.);", 1, "|"), rewrite(";", "|")))
    belief = Belief((Reading(program(chain)),), Evidence((("a;b;c", "a|b|c"),), (), Hints(), ""))
    assert Transform(plainer(belief, "d;e\n")).regex == ";"
