"""Which conversions an example suggests."""

import random

import pytest

from likewise.language import engine
from likewise.language.registry import conversion_edges


def readings(before, after, context=""):
    """The edits that turn all of `before` into all of `after`, cheapest first."""
    edges = sorted(conversion_edges(before, after, context), key=lambda edge: edge.cost)
    return [edge.edit.settled(context) for edge in edges if edge[:4] == (0, len(before), 0, len(after))]


def part(before, after, output, other):
    """What the cheapest edge to one part of the output makes of another text."""
    edges = [
        edge for edge in conversion_edges(before, after, "") if after[edge.out_start : edge.out_end] == output
    ]
    return min(edges, key=lambda edge: edge.cost).edit.run(other)


@pytest.mark.parametrize(
    ("before", "after", "other", "expected"),
    [
        ("tide table", "Tide Table", "LOW WATER", "Low Water"),
        ("pageSize", "PAGE_SIZE", "maxURLLength", "MAX_URL_LENGTH"),
        ("tIDE", "Tide", "lOW wATER", "Low Water"),
        ("Crème brûlée!", "creme-brulee", "Pão de Ló", "pao-de-lo"),
        ("a<b", "a&lt;b", "c&d", "c&amp;d"),
        ("6.283", "6.28", "7", "7.00"),
        ("83", "0083", "5", "0005"),
        ("68", "70", "123", "120"),
        ("7654321", "7,654,321", "1000.5", "1,000.5"),
        ("9.876,5", "9876.5", "1.000", "1000"),
        ("825", "8.25", "300", "3.00"),
        ("41", "42", "099", "100"),
        ("212", "100", "50", "10"),
        ("0x2a", "42", "0x10", "16"),
        ("754", "12:34", "61", "1:01"),
        ("52000", "5.2e+04", "0.31", "3.1e-01"),
        ("2018-11-26", "26 Nov 2018", "March 4, 2001", "4 Mar 2001"),
        ("2018-11-26", "Monday", "1 Jan 2000", "Saturday"),
        ("2018-11-26", "2018-12-03", "Feb 25, 2001", "Mar 4, 2001"),
        ("26112018", "2018-11-26", "01022003", "2003-02-01"),
        ("4 June 2018", "4 juin 2018", "2001-08-15", "15 août 2001"),
        ("19:42", "7:42 pm", "00:10", "12:10 am"),
        ("19:42", "19:45", "08:05", "08:00"),
    ],
)
def test_the_cheapest_reading_generalises(before, after, other, expected):
    assert readings(before, after)[0].run(other) == expected


def test_offers_every_plausible_reading():
    assert {edit.run("122") for edit in readings("105", "110")} >= {"127", "120", "130"}


def test_the_ends_of_a_range_are_two_edges():
    assert [part("34", "30-39", end, "70") for end in ("30", "39")] == ["70", "79"]
    assert [part("16:40", "16:30-17:00", end, "09:05") for end in ("16:30", "17:00")] == ["09:00", "09:30"]


def test_offers_what_changes_nothing_here():
    assert part("7/12", "07/12", "12", "3") == "03"
    assert "7" in {edit.run("07:15") for edit in readings("19:42", "19")}


def test_initials_and_totals():
    assert part("Noor Haddad", "nhaddad", "n", "Q") == "q"
    assert part("6 x 2.50", "6 x 2.50 = 15.00", "15.00", "3 x 1.10") == "3.30"


def test_the_output_settles_the_order_of_day_and_month():
    edit = readings("02/03/2020", "2 March 2020")[0]
    assert (edit.run("04/05/2021"), edit.doubts("04/05/2021")) == ("4 May 2021", False)


def test_an_example_that_fits_both_orders_leaves_it_to_the_context():
    assert readings("03/03/2020", "3 March 2020")[0].doubts("04/05/2021")
    assert readings("03/03/2020", "3 March 2020", "30/03/2020\n")[0].run("04/05/2021") == "4 May 2021"


PIECES = [
    "0", "7", "12", "007", "105", "110", "-3.50", "1,234.5", "1.234,5", "0x1F", "#00ff7f", "0b12", "1e9",
    "٣", "²", "9" * 70, "2020-02-29", "0001-01-01", "9999-12-31 23:59", "3/4/21", "20200229", "1 May 2020",
    "May", "Sat", "18:25", "6:30PM", "0:00", "1h 5m", "2nd", "userName", "USER_NAME", "user name", "İß", "é",
    "&amp;", "%20", "\udcff", "{D}", "%s",
]  # fmt: skip


def test_every_edge_runs_to_its_output():
    generator = random.Random(3)
    count = 0
    for _ in range(1500):
        before, after = (
            generator.choice(" ,-:\t").join(generator.choices(PIECES, k=generator.randint(1, 3)))
            for _ in "ab"
        )
        for edge in conversion_edges(before, after, before):
            count += 1
            assert edge.edit.run(before[edge.start : edge.end]) == after[edge.out_start : edge.out_end]
            assert edge.edit.english() and edge.edit.traits()
            assert edge.reads is None or engine.group_count(edge.reads.source) == 0
            for piece in generator.choices(PIECES, k=3):
                edge.edit.run(piece)
                edge.edit.doubts(piece)
    assert count > 3000


def test_a_long_line_gives_few_edges_near_its_change():
    numbers = [str(number) for number in range(1000, 1400)]
    before = " ".join(numbers)
    edges = conversion_edges(before, before.replace("1300", "1,300"), "")
    assert len(edges) <= 60
    assert min(edges, key=lambda edge: edge.cost).start == before.index("1300")
