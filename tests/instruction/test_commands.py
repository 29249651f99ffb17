"""Instructions with no example, as pictures of the text before and after. `¶` ends a line."""

import pytest

from likewise.errors import LimitError, NotUnderstoodError
from likewise.instruction.reading import MOST_CHARACTERS, MOST_WORDS, understand
from likewise.instruction.understanding import sole_plan
from likewise.language.conversions.case import Case
from likewise.language.program import each_line

SAVED = {"shout loudly": each_line(Case("upper"))}


def check(instruction, before, after, seen=None):
    lines = before.split("¶")
    program = sole_plan(understand(instruction, lines if seen is None else seen, SAVED))
    assert "¶".join(program.output(lines)) == after


def check_refused(instruction, named, before="pear 4, fig 7¶lime 2, plum 9"):
    with pytest.raises(NotUnderstoodError, match="Edit one line as an example") as refusal:
        sole_plan(understand(instruction, before.split("¶"), SAVED))
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("give me the second to last word", "a b c d¶x y", "c¶x"),
        ("keep characters 2 through 4", "abcdef", "bcd"),
        ("output the fields 3 and 1", "a,b,c¶d,e,f", "c,a¶f,d"),
        ("grab the domain of the e-mail address", "to kim@mail.test now", "mail.test"),
        ("keep what stands between the first colon and the next dot", "a:b.c.d", "b"),
        ("show the value of port", "host=a port=81 up", "81"),
        ("list each hashtag without the #, joined by a slash", "#red and #blue", "red/blue"),
        ("collect the numbers, one per line", "a 1 b 2¶none¶c 3", "1¶2¶3"),
        ("throw away everything but the time", "at 10:45 sharp", "10:45"),
        ("print the last word of the lines that have a digit", "a 1 b¶c d", "b"),
    ],
)
def test_extracts(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("erase the words that end in a digit", "a1 b c2 d e3", "b d"),
        ("lose the last two characters", "abcd", "ab"),
        ('remove "~" and everything after it', "a~b~c", "a"),
        ("delete the text in square brackets", "a [b] c", "a c"),
        ("delete the text inside the square brackets", "a [b] c", "a [] c"),
        ('remove every "·" except the first', "a·b·c·d", "a·bcd"),
        ("get rid of the third column", 'a,"b,c",d,e', 'a,"b,c",e'),
        ("strip all characters other than letters and spaces", "a-b, c!", "ab c"),
        ("take the dashes out of the date", "x-y 2031-04-05", "x-y 20310405"),
        ('erase "x" but only at the start of the line', "xax¶axa", "ax¶axa"),
        ("squeeze repeated dashes", "a---b-c", "a-b-c"),
    ],
)
def test_deletes(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ('stick "!" behind the third word', "a b c d¶a b", "a b c! d¶a b"),
        ("put two spaces before the last number", "a1b2", "a1b  2"),
        ('add ";" to each line that does not end with one', "a¶b;", "a;¶b;"),
        ("enclose each number in curly braces", "a 1.5 b 2", "a {1.5} b {2}"),
        ('put "<" before and ">" after the first word', "a b", "<a> b"),
        ("wrap the line in quotes followed by a comma", "a", '"a",'),
        ('insert a line "==" above each line that starts with "#"', "a¶# b", "a¶==¶# b"),
        ('put "/" between the letters and the digits', "ab12", "ab/12"),
        ('add a column containing "0"', "a,b¶c,d", "a,b,0¶c,d,0"),
    ],
)
def test_inserts(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ('turn the second "." into "$1"', "a.b.c.d", "a.b$1c.d"),
        ('change "(" to "\\" and ")" to "{}"', "(a)", "\\a{}"),
        ("rename foo to bar", "foo food", "bar food"),
        ('substitute "new" for "old"', "old new", "new new"),
        ('replace "a" with "b", ignoring case', "aA", "bb"),
        ('replace "," with ";" outside parentheses', "a,(b,c),d", "a;(b,c);d"),
        ('replace "a" with "x" unless it is followed by "b"', "ab ac", "ab xc"),
        ('change "a" to "x" and "b" to "y" in the last line', "ab¶ab", "ab¶xy"),
        ('replace the first "a" in the file with "x"', "b¶a a¶a", "b¶x a¶a"),
        ("chnage the tabs to semicolns", "a\tb", "a;b"),
    ],
)
def test_replaces(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ('drop the lines that contain "a" but not "b"', "a¶ab¶c", "ab¶c"),
        ('keep lines that contain neither "a" nor "b"', "a¶b¶c", "c"),
        ("keep the rows whose second field is at least 10", "a,9¶b,10", "b,10"),
        ("erase lines with more than two words", "a b¶a b c", "a b"),
        ("erase every third line", "1¶2¶3¶4", "1¶2¶4"),
        ('show the lines from "b" to "d"', "a¶b¶c¶d¶e", "b¶c¶d"),
        ('erase the line after each line that ends with ":"', "a:¶b¶c", "a:¶c"),
    ],
)
def test_picks_lines(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("make the last word upper case", "a b", "a B"),
        ("add 2 to the second number", "1 1 1", "1 3 1"),
        ("round the numbers to the nearest integer", "1.6 2.2", "2 2"),
        ("write the dates as DD.MM.YYYY", "on 2031-04-25", "on 25.04.2031"),
        ("add a week to the date", "2031-04-25", "2031-05-02"),
        ("append the product of fields 1 and 3", "2,9,4", "2,9,4,8"),
        ("append its length in parentheses", "ab cd", "ab cd (5)"),
        ("sort by the second field, then by the first field", "b,1¶c,0¶a,1", "c,0¶a,1¶b,1"),
        ("fill down the first column", "a,1¶,2", "a,1¶a,2"),
        ("count the commas", "a,b,c¶d", "2¶0"),
        ("exchange the first and the last word", "a b c", "c b a"),
        ("bring the last field to the front", "a;b;c¶d;e;f", "c;a;b¶f;d;e"),
        ("order the lines by their last word, descending", "x a¶y c¶z b", "y c¶z b¶x a"),
        ("reverse the lines", "ab¶cd", "cd¶ab"),
        ("reverse each line", "ab¶cd", "ba¶dc"),
        ("join the lines into a comma-separated list", "a¶b", "a,b"),
    ],
)
def test_runs_what_the_language_declares(instruction, before, after):
    check(instruction, before, after)


def test_branches_and_links_it_to_the_span_that_the_condition_names():
    check(
        "if the line has an e-mail address, keep only it and lowercase it, otherwise delete the line",
        "Kim <Kim@Mail.test>¶nobody",
        "kim@mail.test",
    )
    check("if it ends with a comma, remove it", "a,b,¶c", "a,b¶c")
    check('if it contains "x", remove it', "ax¶b", "b")


def test_judges_a_condition_before_its_steps_change_the_line():
    check('if it starts with "a", delete the first letter and append "!", else append "?"', "ab¶b", "b!¶b?")
    check('if it has "a" append "1", if it has "b" append "2", otherwise append "3"', "ab¶b¶c", "ab1¶b2¶c3")
    check('prefix the lines that start with "a" with "+" and the others with "-"', "a¶b", "+a¶-b")


def test_passes_each_step_what_the_one_before_made():
    check('split at "/", sort the pieces, then join them with "+"', "c/a/b", "a+b+c")
    check("find the price, remove the $ and multiply by 2", "3 at $4", "3 at 8")
    check("extract the URL and uppercase it", "go http://a.test¶stay", "HTTP://A.TEST¶stay")
    check("lowercase the capitalised words and wrap them in brackets", "Ab cd", "[ab] cd")


def test_finds_a_column_by_its_heading_in_whatever_text_it_runs_on():
    check("uppercase the city column", "id,city¶1,oslo", "id,city¶1,OSLO")
    check("uppercase the city column", "city;id¶oslo;x", "city;id¶OSLO;x", seen=["id,city", "1,rome"])
    check("uppercase the city column", "City\tid¶oslo\tx", "City\tid¶OSLO\tx", seen=[])
    check("delete the rows where age is over 5", "age,n¶9,1¶2,8", "age,n¶2,8")


def test_takes_the_delimiter_from_the_text():
    check("keep the second field", "a|b, c|d¶e|f|g", "b, c¶f")
    check("keep the second field", "a  b c¶d e f", "b¶e")


def test_runs_a_saved_transform_as_a_step():
    check("shout loudly, then sort", "b¶a", "A¶B")
    check('apply "shout loudly" to lines that contain "a"', "b¶a", "b¶A")
    check('if it contains "b", shout loudly, otherwise delete the line', "b¶a", "B")


def test_leaves_a_text_alone_when_there_is_nothing_left_to_do():
    check("remove duplicate words", "go to 10.0.0.1", "go to 10.0.0.1")


def test_names_what_it_does_not_understand():
    check_refused("delete the ripest fruit", '"ripest"')
    check_refused("sort the lines, then translate them into French", '"French"')
    check_refused("if the fruit is sour, delete the line", '"sour"')
    check_refused("replace the numbers with emoji", '"emoji"')
    check_refused("hostname", '"hostname"')
    check_refused("", "Did not understand")


def test_refuses_an_illustration_that_the_result_would_not_match():
    check("convert the times to 12-hour, like 1:30 PM", "at 17:05", "at 5:05 PM")
    check_refused("convert the times to 12-hour, like 1.30p", "1.30p", before="at 17:05")


@pytest.mark.parametrize("instruction", ["x" * (MOST_CHARACTERS + 1), "a " * (MOST_WORDS + 1)])
def test_refuses_an_instruction_past_the_limit(instruction):
    with pytest.raises(LimitError, match="too long"):
        understand(instruction, [], {})
