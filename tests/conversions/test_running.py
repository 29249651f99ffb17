"""What each conversion makes of a text."""

from decimal import Decimal

import pytest

from likewise.language.conversions.case import Case, MatchCase
from likewise.language.conversions.durations import Duration
from likewise.language.conversions.integers import Base, Ordinal, Scientific
from likewise.language.conversions.numbers import Number
from likewise.language.conversions.numerals import Notation, Rounding, first_number
from likewise.language.conversions.text import Lookup, Recode
from likewise.language.conversions.totals import Total
from likewise.language.conversions.widths import Pad, Truncate


def check(edit, table):
    assert {text: edit.run(text) for text in table} == table


def test_title_case_minds_apostrophes_digits_and_accents():
    check(
        Case("title"),
        {"DON'T PANIC": "Don't Panic", "élise o'hara-lee": "Élise O'Hara-Lee", "3rd row": "3rd Row"},
    )
    check(Case("capitals"), {"the NASA budget": "The NASA Budget"})
    check(Case("headline"), {"a tale of NASA: the end to dream of": "A Tale of NASA: The End to Dream Of"})


def test_sentences():
    check(Case("sentence"), {"SO I WENT. IT RAINED!": "So I went. It rained!"})
    check(Case("sentence starts"), {"ask Ines, e.g. today. she knows": "Ask Ines, e.g. today. She knows"})
    check(Case("first upper"), {'"quiet" McRae': '"Quiet" McRae', "4 legs": "4 legs"})


def test_identifiers_split_at_acronyms_and_digits():
    check(
        Case("snake"),
        {
            "parseHTTPResponse": "parse_http_response",
            "utf8Decoder": "utf8_decoder",
            "userIDs": "user_ids",
            "_privateName": "_private_name",
            "Owner's Café": "owners_café",
            "grandÉcart": "grand_écart",
        },
    )
    check(Case("camel"), {"MAX_LINE_2": "maxLine2", "__init_all__": "__initAll__", "x-ray": "xRay"})
    check(Case("pascal"), {"sha256_sum": "Sha256Sum"})
    check(Case("title words"), {"rawHTMLText": "Raw HTML Text"})


def test_identifier_styles_keep_other_punctuation_unless_merging():
    check(Case("snake"), {"lineCount(rawText, 2) - topRow": "line_count(raw_text, 2) - top_row"})
    check(Case("constant", merge=True), {"cache.max-age": "CACHE_MAX_AGE", "...": "..."})


def test_a_rename_keeps_the_case():
    check(MatchCase("vendor"), {"seller": "vendor", "Seller": "Vendor", "SELLER": "VENDOR"})
    check(MatchCase("lineItem"), {"old_row": "line_item", "OldRow": "LineItem", "ROW": "LINE_ITEM"})


@pytest.mark.parametrize(
    ("style", "before", "after"),
    [
        ("strip accents", "Łódź, Straße, 한글, й", "Lodz, Strasse, 한글, й"),
        ("slug", "What's new in Zürich?", "whats-new-in-zurich"),
        ("url encode", "a b/é\udcff", "a%20b%2F%C3%A9%FF"),
        ("url decode", "a%20b%FF", "a b\udcff"),
        ("url decode", "a%0Ab", "a%0Ab"),
        ("html escape", "<a & 'b'>", "&lt;a &amp; &#39;b&#39;&gt;"),
        ("html unescape", "&lt;?a&copy=1&#10;", "<?a&copy=1&#10;"),
        ("backslash escape", 'say "c:\\"', 'say \\"c:\\\\\\"'),
        ("backslash unescape", 'say \\"c:\\\\\\"', 'say "c:\\"'),
        ("straight quotes", "“it’s”", '"it\'s"'),
        ("reverse", "ne\u0301e", "ee\u0301n"),
        ("initials", "world wide web", "WWW"),
        ("length", "four", "4"),
    ],
)
def test_recodes(style, before, after):
    check(Recode(style), {before: after})


def test_widths_and_tables():
    check(Pad(5, "left", "."), {"ab": "...ab", "abcdef": "abcdef"})
    check(Pad(5, "both"), {"ab": " ab  "})
    check(Truncate(3, "…"), {"abc": "abc", "abcd": "abc…"})
    check(Lookup((("on", "off"), ("off", "on"))), {"on": "off", "off": "on", "auto": None})


def test_arithmetic_is_decimal_and_keeps_the_notation():
    check(
        Number(add=Decimal(1)),
        {
            "007": "008",
            "0.10": "1.10",
            "$1,999.50": "$2,000.50",
            "2,5 kg": "3,5 kg",
            "-1": "0",
            "1 or 2": None,
        },
    )
    check(Number(multiply=Decimal(3)), {"0.1": "0.3", "1" * 40: "3" * 40})
    check(Number(divide=Decimal(3)), {"1": "0.3333333333"})


def test_what_cannot_be_computed_does_not_fit():
    check(Number(divide=Decimal(0)), {"1": None, "0": None})
    check(Number(rounding=Rounding(Decimal(0))), {"1": None})
    check(Number(add=Decimal(1)), {"9" * 100_000: None, "1.2.3": None, "": None})


def test_rounding():
    check(Number(notation=Notation(2, 2)), {"2.675": "2.68", "-0.001": "0.00", "4": "4.00"})
    check(Number(rounding=Rounding(Decimal(25), "up")), {"26": "50", "-26": "-25", "75": "75"})
    check(Number(rounding=Rounding(Decimal(10), "down", Decimal(9))), {"43": "49", "40": "49"})


def test_separators():
    check(Number(notation=Notation(grouping=",")), {"-1234567.5": "-1,234,567.5", "999": "999"})
    check(Number(notation=Notation(point=",")), {"1,234.5": "1.234,5"})
    check(Number(notation=Notation(grouping=""), point=","), {"1.234": "1234", "1,234": "1,234"})
    check(Number(notation=Notation(width=4)), {"-7": "-0007", "12345": "12345"})


def test_other_notations():
    check(Base(10, 16, upper=True, width=2), {"10": "0A", "x": None, "9" * 9000: None})
    check(Base(16, 10), {"0xff": "255", "FF": "255"})
    check(Ordinal(), {"1": "1st", "112": "112th", "23": "23rd", "x": None})
    check(Scientific(1), {"1250": "1.3e+03", "0": "0.0e+00"})
    check(Scientific(None), {"2.5E-3": "0.0025"})


def test_totals():
    check(Total("sum"), {"1.50 + 2 and -1": "2.50", "none": None})
    check(Total("quotient"), {"1/0": None})


def test_durations():
    check(Duration("seconds", "{m}:{ss}"), {"3671": "61:11", "x": None})
    check(Duration("units", "{m}"), {"1h 30m": "90", "2 days": "2880"})
    check(Duration("interval", "{hours}"), {"22:00-01:30": "3.5"})


def test_first_number():
    assert [first_number(text) for text in ("a-3", "at -$1,200.5", "p .5", "none")] == [3, -1200.5, 0.5, None]
