"""Reading, moving and writing dates, and settling the order of day and month."""

from decimal import Decimal

import pytest

from likewise.language import engine
from likewise.language.conversions.date_formats import parse_format
from likewise.language.conversions.dates import Date
from likewise.language.conversions.moments import DATE, TIME
from likewise.language.conversions.numerals import Rounding

ISO = Date("{YYYY}-{MM}-{DD}")


def check(edit, table):
    assert {text: edit.run(text) for text in table} == table


@pytest.mark.parametrize(
    "text",
    [
        "2019/9/23", "9/23/19", "23.09.2019", "23-Sep-2019", "23SEP2019", "Sept. 23, 2019", "20190923",
        "09232019", "Monday, 23rd of September 2019", "2019-09-23T04:05:06.789+02:00", "2019-266",
        "Mon Sep 23 04:05:06 2019", "23/Sep/2019:04:05:06 -0700", "23 de septiembre de 2019",
    ],
)  # fmt: skip
def test_reads_mixed_formats(text):
    check(ISO, {text: "2019-09-23"})


def test_what_is_no_date_does_not_fit():
    check(ISO, dict.fromkeys(["2023-02-30", "13/13/2020", "May 2020", "10:30", "soon", "", "1" * 9999]))
    check(Date(months=12), {"9999-01-01": None})


def test_writes_every_kind_of_field():
    check(
        Date("{ddd^} {Do} {MMMM} Q{Q} {GGGG}-W{WW} {DDDD}"), {"2021-01-03": "SUN 3rd January Q1 2020-W53 003"}
    )
    check(Date("{h}:{mm}{:ss} {A}"), {"00:05": "12:05 AM", "12:00:09": "12:00:09 PM", "24:30": None})
    check(Date("{D}. {MMMM} 100%", locale="de"), {"2021-03-05": "5. März 100%"})
    check(Date("{X}"), {"1970-01-02T01:00:00+01:00": "86400"})


def test_a_shift_keeps_the_format():
    check(Date(months=1), {"Jan 31, 2024": "Feb 29, 2024", "12/5/2023": "1/5/2024", "09:00": None})
    check(Date(seconds=5400), {"11:45 pm": "1:15 am", "2023-12-31 23:00": "2024-01-01 00:30"})
    check(Date(utc=True), {"2024-01-01T00:30:00+02:00": "2023-12-31T22:30:00Z"})


def test_rounding():
    check(Date(rounding=Rounding(Decimal(900))), {"10:07": "10:00", "23:53": "00:00"})
    check(Date(rounding=Rounding(Decimal(7 * 86_400), "down")), {"2024-02-04": "2024-01-29"})


def test_the_context_settles_the_order():
    day_first = ISO.settled("02/03/2020\n28/03/2020\n")
    check(day_first, {"02/03/2020": "2020-03-02"})
    check(ISO.settled("02/03/2020\n03/28/2020\n"), {"02/03/2020": "2020-02-03"})
    assert not day_first.doubts("02/03/2020")
    assert day_first.doubts("03/28/2020")


def test_evidence_in_the_middle_of_a_long_text_counts():
    half = "02/03/2020\n" * 20_000
    assert ISO.settled(half + "28/03/2020\n" + half).day_first


@pytest.mark.parametrize("padding", range(11))
def test_a_long_text_of_iso_dates_shows_no_order(padding):
    assert ISO.settled("2020-01-02\n" * 20_000 + " " * padding).day_first is None


@pytest.mark.parametrize("context", ["02/03/2020\nv1.13.20\n", "28/03/2020\n03/28/2020\n"])
def test_an_open_order_is_doubted_where_it_matters(context):
    assert ISO.settled(context).doubts("02/03/2020")
    assert not ISO.settled(context).doubts("03/03/2020")
    assert not ISO.settled(context).doubts("28/03/2020")
    assert not Date("{YYYY}").settled(context).doubts("02/03/2020")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("DD/MM/YYYY", "04/07/2021"),
        ("Month D, YYYY", "July 4, 2021"),
        ("ISO 8601", "2021-07-04"),
        ("%a %-d %b %H:%M", "Sun 4 Jul 15:09"),
        ("yyyy-mm-dd hh:mm:ss", "2021-07-04 15:09:00"),
        ("h:mm am/pm", "3:09 PM"),
        ("day/month/year", "04/07/2021"),
    ],
)
def test_formats_as_people_write_them(written, expected):
    check(Date(parse_format(written)), {"2021-07-04 15:09": expected})


def test_english_tells_fields_from_letters():
    assert Date("{GGGG}W{WW} {H}:{mm}{:ss}").english() == "write it as GGGG'W'WW H:mm[:ss]"


def test_a_format_needs_a_field():
    with pytest.raises(ValueError, match="not a date format"):
        parse_format("nicely")


def test_tokens():
    text = "v1.2.10 on 3 May 2020 at 9pm, 10.0.0.1, June 1st, 2021 23:15:00 or 1/2/03"
    assert engine.find_all(DATE, text) == ["3 May 2020", "June 1st, 2021", "1/2/03"]
    assert engine.find_all(TIME, text) == ["9pm", "23:15:00"]


@pytest.mark.parametrize("text", ["5. Mär 2024", "5. März 2024", "5. Mär. 2024"])
def test_reads_a_month_name_that_stands_alone(text):
    assert Date("{YYYY}-{MM}-{DD}").run(text) == "2024-03-05"
