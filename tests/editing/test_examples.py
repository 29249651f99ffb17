"""Which of the user's edits is the example, and which comment is the instruction."""

import pytest

from likewise.editing.buffer import Request
from likewise.editing.history import LONG_PAUSE, MOST_HUNKS, MOST_VERSIONS
from likewise.editing.lesson import find_lesson
from tests.editing.typist import Typist

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAda Byron\n"
SWAPPED = ("Mira Okafor", "Okafor, Mira")


def check(typist, line, example, instruction=None, understood=False):
    lesson = find_lesson(typist.buffer.snapshot(), Request(range(line, line + 1)), lambda _: understood)
    found = lesson and lesson.main and tuple("\n".join(side) for side in lesson.main.example)
    assert (found, lesson and lesson.instruction) == (example, instruction)


def test_an_edited_line_is_the_example():
    typist = Typist(NAMES)
    typist.retype(*SWAPPED)
    check(typist, 0, SWAPPED)
    check(typist, 2, None)


def test_a_pause_in_the_middle_of_an_edit_does_not_split_it():
    typist = Typist(NAMES)
    typist.retype("Mira ", "")
    typist.time += 2 * LONG_PAUSE
    typist.retype("Okafor", "Okafor, Mira")
    check(typist, 0, SWAPPED)


def test_an_earlier_fix_to_the_line_is_no_part_of_the_example():
    typist = Typist(NAMES.replace("Okafor", "Okafro"))
    typist.retype("Okafro", "Okafor")
    typist.time += 2 * LONG_PAUSE
    typist.retype(*SWAPPED)
    check(typist, 0, SWAPPED)


def test_a_half_deleted_name_is_not_taken_for_the_original():
    typist = Typist("call(total)\ncall(count)\nprint(size)\n")
    typist.retype("call", "ca")
    typist.time += 2 * LONG_PAUSE
    typist.retype("ca", "run")
    check(typist, 0, ("call(total)", "run(total)"))


@pytest.mark.parametrize("arrive", [Typist.paste, Typist.retype])
def test_lines_that_were_pasted_or_typed_can_be_edited_into_examples(arrive):
    typist = Typist("")
    arrive(typist, "", NAMES)
    check(typist, 1, None)
    typist.retype(*SWAPPED)
    check(typist, 0, SWAPPED)


def test_typing_a_new_line_with_pauses_is_no_example():
    typist = Typist(NAMES)
    typist.type_line(1, "Noor Ha")
    typist.time += 2 * LONG_PAUSE
    typist.retype("Noor Ha", "Noor Haddad")
    check(typist, 1, None)


def test_undoing_the_edit_ends_the_example():
    typist = Typist(NAMES)
    typist.retype(*SWAPPED)
    typist.time += 2 * LONG_PAUSE
    typist.paste(*reversed(SWAPPED))
    check(typist, 0, None)


def test_a_change_of_the_whole_text_is_read_by_content():
    typist = Typist(NAMES)
    typist.paste(NAMES, "# transform: surname first\n" + NAMES.replace(*SWAPPED))
    check(typist, 1, SWAPPED, "surname first")


@pytest.mark.parametrize(
    ("old", "new", "line", "example"),
    [
        ("Wen Zhao\n", "", 2, ("Wen Zhao", "")),
        ("Ada Byron\n", "", 2, ("Ada Byron", "")),
        ("Wen Zhao", "Wen\nZhao", 3, ("Wen Zhao", "Wen\nZhao")),
        ("Wen Zhao\nAda", "Wen Zhao; Ada", 2, ("Wen Zhao\nAda Byron", "Wen Zhao; Ada Byron")),
        ("Wen Zhao", "Wen Zhao\nDear Wen", 3, ("Wen Zhao", "Wen Zhao\nDear Wen")),
    ],
)
@pytest.mark.parametrize("edit", [Typist.paste, Typist.retype])
def test_deleted_split_and_joined_lines_are_examples(edit, old, new, line, example):
    typist = Typist(NAMES)
    edit(typist, old, new)
    check(typist, line, example)


def test_a_split_made_by_cutting_and_retyping_is_one_example():
    typist = Typist(NAMES)
    typist.retype("Wen Zhao", "Wen")
    typist.type_line(3, "Zhao")
    check(typist, 3, ("Wen Zhao", "Wen\nZhao"))


def test_edits_of_a_calls_first_and_last_lines_are_one_example():
    typist = Typist("x = 1\nwrap(\n    a,\n    b)\n")
    typist.retype("wrap(", "items = [")
    typist.retype("b)", "b]")
    check(typist, 1, ("wrap(\n    a,\n    b)", "items = [\n    a,\n    b]"))


def test_a_line_added_between_the_comment_and_an_edit_is_part_of_it():
    typist = Typist("run(job)\nrun(task)\n")
    typist.retype("run", "start")
    typist.type_line(0, "log(job)")
    typist.type_line(0, "# transform: log first")
    check(typist, 0, ("run(job)", "log(job)\nstart(job)"), "log first")


def test_a_line_added_above_another_is_an_example_where_the_user_points():
    typist = Typist("x = 1\ndef test_a():\n    pass\n")
    typist.type_line(1, "@slow")
    lesson = find_lesson(typist.buffer.snapshot(), Request(range(1, 2), deliberate=True), bool)
    assert lesson.main.example == (("def test_a():",), ("@slow", "def test_a():"))


def test_a_moved_line_is_an_example_of_its_block():
    typist = Typist("pear\nplum\napple\nquince\n")
    typist.paste("apple\n", "")
    typist.paste("", "apple\n")
    check(typist, 0, ("pear\nplum\napple", "apple\npear\nplum"))
    typist.type_line(4, "fig")
    check(typist, 0, ("pear\nplum\napple", "apple\npear\nplum"))


def test_a_line_opened_for_the_comment_is_no_example():
    typist = Typist(NAMES)
    typist.type_line(1, "")
    check(typist, 1, None)
    typist.retype("\n\n", "\n# transform: sort\n")
    check(typist, 1, None, "sort", understood=True)


def test_a_comment_typed_in_front_of_the_example_is_no_part_of_it():
    typist = Typist(NAMES)
    typist.retype(*SWAPPED)
    typist.retype("Okafor", "# transform: surname first\nOkafor")
    check(typist, 0, SWAPPED, "surname first")


@pytest.mark.parametrize("comment", ["# transform: drop these", "# drop these"])
def test_a_comment_in_the_place_of_a_deleted_line_leaves_the_deletion(comment):
    typist = Typist(NAMES)
    typist.paste("Mira Okafor\n", "")
    typist.type_line(0, comment)
    check(typist, 0, ("Mira Okafor", ""), "drop these")


def test_a_new_plain_comment_above_the_example_is_the_instruction():
    typist = Typist(NAMES)
    typist.retype(*SWAPPED)
    typist.type_line(0, "// surname first")
    check(typist, 0, SWAPPED, "surname first")
    check(typist, 1, SWAPPED, "surname first")


def test_an_old_plain_comment_is_not():
    typist = Typist("# guests\n" + NAMES)
    typist.retype(*SWAPPED)
    check(typist, 1, SWAPPED)


def test_an_old_comment_that_means_nothing_is_ordinary_text():
    check(Typist("# transform: the data\nx = 1\n"), 0, None)


def test_an_edit_under_commented_out_css_does_not_make_it_an_instruction():
    typist = Typist("/* transform: rotate(45deg); */\ntop: 0;\n")
    typist.retype("top", "left")
    check(typist, 1, ("top: 0;", "left: 0;"))


def test_commenting_out_a_line_of_css_is_an_edit_like_any_other():
    typist = Typist("a {\n  transform: none;\n}\n")
    typist.retype("transform: none;", "/* transform: none; */")
    check(typist, 1, ("  transform: none;", "  /* transform: none; */"))


def test_an_edit_elsewhere_is_used_only_by_an_instruction_that_needs_one():
    typist = Typist(NAMES)
    typist.retype("Ada Byron", "Byron, Ada")
    typist.type_line(0, "# transform: something")
    check(typist, 0, ("Ada Byron", "Byron, Ada"), "something")
    check(typist, 0, None, "something", understood=True)


def test_history_stays_bounded():
    typist = Typist("".join(f"line {number}.\n" for number in range(2 * MOST_HUNKS)))
    for number in range(2 * MOST_HUNKS):
        typist.paste(f"line {number}.", f"row {number}.")
    for number in range(3 * MOST_VERSIONS):
        typist.time += 2 * LONG_PAUSE
        typist.paste("row 0.", f"row 0. {number}")
    hunks = typist.buffer.live.hunks
    assert len(hunks) <= MOST_HUNKS
    assert len(hunks[0].versions) == MOST_VERSIONS
