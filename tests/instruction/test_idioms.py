"""Everyday wordings, and readings that once went wrong. `¶` ends a line."""

import pytest

import likewise
from likewise.errors import NotUnderstoodError
from likewise.instruction.grammar.rewording import in_plain_words
from likewise.instruction.reading import understand
from likewise.instruction.understanding import sole_plan

TABLE = "id,name,joined,amount¶1,bo,2024-03-01,5¶2,al,2023-01-09,40"


def program_for(instruction, before):
    return sole_plan(understand(instruction, before.split("¶"), {}))


def check(instruction, before, after):
    assert "¶".join(program_for(instruction, before).output(before.split("¶"))) == after


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("throw the first word away", "a b c", "b c"),
        ("I don't need the digits", "a1b2", "ab"),
        ("make sure every line ends with a period", "a.¶b", "a.¶b."),
        ("add a leading slash if missing", "/a¶b", "/a¶/b"),
        ("the first word goes last", "a b c", "b c a"),
        ("s/a/o/g", "banana", "bonono"),
        ("s/a/o/", "banana", "bonana"),
        ("tail -1", "a¶b", "b"),
        ("longest line first", "a¶ccc¶bb", "ccc¶bb¶a"),
        ("remove duplicates, keep the last one", "a¶b¶a", "b¶a"),
        ("keep lines that appear only once", "a¶b¶a", "b"),
        ("swap every two lines", "a¶b¶c¶d", "b¶a¶d¶c"),
        ("count the lines", "a¶¶c", "3"),
        ("one sentence per line", "It fell. We ran.", "It fell.¶We ran."),
        ("drop the seconds", "at 10:16:49", "at 10:16"),
        ("start each line with NB: and a space", "a", "NB: a"),
        ("wrap each line in log(...)", "x", "log(x)"),
        ('remove everything after ":" but keep the ":"', "a:b", "a:"),
        ("write the dates as 2021/03/25", "on 2024-03-01", "on 2024/03/01"),
    ],
)
def test_reads_idioms(instruction, before, after):
    check(instruction, before, after)


def test_leaves_quotations_and_saved_names_as_they_are():
    assert in_plain_words('append "a, take it out"') == 'append "a, take it out"'
    assert in_plain_words("Bold names, then sort", ["bold names"]) == "Bold names, then sort"


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("keep the longest word", "a ccc bb", "ccc"),
        ("delete the shortest line", "bb¶a¶ccc", "bb¶ccc"),
        ("keep the largest number", "4 1.25 12¶7 3", "12¶7"),
        ("keep the largest number", "4¶12¶7", "12"),
        ("max of the numbers", "12 1.25", "12"),
        ("keep the middle word", "a b c", "b"),
        ("take the absolute value of the numbers", "-4 a-1 -0.5", "4 a-1 0.5"),
        ("delete the odd numbers", "3¶8", "8"),
        ("drop multiples of 5", "35¶8", "8"),
        ("delete lines dated before 2024-03-01", "2024-02-29 a¶2024-03-01 b¶c", "2024-03-01 b¶c"),
        ("sort by word count", "a b c¶dddddd¶e f", "dddddd¶e f¶a b c"),
    ],
)
def test_compares(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "after"),
    [
        ("sort by amount, largest first", "id,name,joined,amount¶2,al,2023-01-09,40¶1,bo,2024-03-01,5"),
        ("double the amount", "id,name,joined,amount¶1,bo,2024-03-01,10¶2,al,2023-01-09,80"),
        ("drop the id and joined columns", "name,amount¶bo,5¶al,40"),
        ("keep rows with amount over 10", "id,name,joined,amount¶2,al,2023-01-09,40"),
        ("keep the row with the lowest amount", "id,name,joined,amount¶1,bo,2024-03-01,5"),
        ("delete rows where joined is before 2024", "id,name,joined,amount¶1,bo,2024-03-01,5"),
        ("convert to TSV", TABLE.replace(",", "\t")),
        ("rename the amount column to total", TABLE.replace("amount", "total")),
    ],
)
def test_works_on_tables(instruction, after):
    check(instruction, TABLE, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("quote every field", '1,"a, b"', '"1","a, b"'),
        ("everything after the @ sign", "bo7@x.test", "x.test"),
        ('replace "the" with "our"', "the other", "our other"),
        ("change commas to semicolons, except inside parentheses", "a,f(b,c)", "a;f(b,c)"),
        ("change commas to semicolons and wrap the result in {}", "a,b", "{a;b}"),
        ("keep the first 2 letters of each word", "red blue", "re bl"),
        ("move the first letter to the end", "abc", "bca"),
        ("if there is a number, delete its last word", "7 red hens", "7 red"),
        ('delete 2 words after "go"', "go a b c d", "go c d"),
        ('uppercase any word that comes after "to"', "to a b", "to A b"),
        ("delete the first word if it starts with a digit", "1a b¶c d", "b¶c d"),
        ("strip the decimals", "pi 3.14", "pi 3"),
        ("zero pad the first number to 3", "7 8", "007 8"),
        ("remove everything except letters, digits and spaces", "a-b, 7!", "ab 7"),
        ("add columns 2 and 3 and put the result at the end", "a,4,9", "a,4,9,13"),
        ("remove one leading space", "  a¶b", " a¶b"),
        ("swap the key and the value", "a = b c", "b c = a"),
    ],
)
def test_takes_the_reading_that_was_meant(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before"),
    [
        ("only images", "two images¶no text"),
        ("just the headings", "# headings¶text"),
        ("convert kg to lbs", "4 kg"),
        ("convert to backslashes", "a/b"),
        ("remove the last word but keep the extension", "a b.txt"),
    ],
)
def test_refuses_a_shaky_reading(instruction, before):
    with pytest.raises(NotUnderstoodError):
        program_for(instruction, before)


def test_takes_no_first_line_for_a_header_if_its_words_come_again():
    check("take guest out of the lines", "admin,guest¶guest,root", "admin,¶,root")


def test_explains_one_span_without_a_joiner():
    english = program_for("keep the first file name", "a.txt b.txt").english()
    assert english == "In each line, keep only the first file name."


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        (
            "format the timestamp as HH:mm in UTC",
            "2024-03-05T14:30:00+02:00¶2024-03-05 01:30 +0200",
            "12:30¶23:30",
        ),
        (
            "convert the timestamps to UTC",
            "Tue, 5 Mar 2024 00:30 +0200¶10:00-12:00",
            "Mon, 4 Mar 2024 22:30Z¶10:00-12:00",
        ),
        ("convert the unix timestamp to a date in UTC", "1700000000", "2023-11-14 22:13:20"),
        ("uppercase the first letter of each sentence", "hi you. bye.", "Hi you. Bye."),
        ("delete the first letter of each sentence", "Hi you. Bye.", "i you. ye."),
        ("collapse inner spaces", "    a   b", "    a b"),
        ("keep at most 1 blank line", "a¶¶¶b", "a¶¶b"),
        ("delete the right word", "a b", "a"),
        ("append a semicolon if needed", "a;¶b", "a;¶b;"),
        ("swap the first and last name", "Mira Okafor¶7,Wen Zhao,Lima", "Okafor Mira¶7,Wen Zhao,Lima"),
        ("add 2 hours to the time", "10:30:00+02:00 10:30:00-05:00", "12:30:00+02:00 12:30:00-05:00"),
        ("grep -v ^#", "#a¶b", "b"),
    ],
)
def test_every_word_counts(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before"),
    [
        ("format the timestamp as HH:mm in UTC", "2024-03-05 14:30:00 CET"),
        ("quote each line if needed", '"a"¶b'),
        ("delete the <b> elements", "<b>x</b> y"),
        ("dedupe and sort, keep the original order", "b¶a¶b"),
        ("keep no more than 2 decimals", "1.2345"),
    ],
)
def test_drops_no_word_to_make_a_reading(instruction, before):
    with pytest.raises(NotUnderstoodError):
        program_for(instruction, before)


@pytest.mark.parametrize(
    ("said", "text"),
    [
        (r'"C:\new"', r"C:\new"),
        (r"docs\new", r"docs\new"),
        (r'"docs\\new"', r"docs\new"),
        (r'"\\nas\temp"', r"\\nas\temp"),
        (r'"a\tb"', "a\tb"),
    ],
)
def test_backslashes(said, text):
    check(f"replace foo with {said}", "foo", text)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("make a slug", "राहुल शर्मा", "राहुल-शर्मा"),
        ("keep only letters", "राहुल, cafe\u0301.", "राहुलcafe\u0301"),
        ("remove non-alphanumeric characters", "शर्मा!", "शर्मा"),
        ("keep only alphabetic lines", "राहुल¶1", "राहुल"),
        ("delete the last character", "cafe\u0301", "caf"),
        ("reverse the characters", "राहुल", "लहुरा"),
        ("take the initials", "राहुल शर्मा¶e\u0301mile zola", "राश¶E\u0301Z"),
        ("truncate to 2 characters", "de\u0301ja", "de\u0301"),
        ("pad to 5 characters with *", "de\u0301ja", "de\u0301ja*"),
    ],
)
def test_marks_belong_to_their_letter(instruction, before, after):
    check(instruction, before, after)


def test_from_a_base_is_not_to_it():
    assert likewise.learn([], "convert from hex", "ff\n10\n").apply("ff\n10\n") == "255\n16\n"


def test_deleting_links_keeps_their_text():
    text = "see [a](http://x.org) b\n"
    assert likewise.learn([], "delete links but keep the text", text).apply(text) == "see a b\n"
