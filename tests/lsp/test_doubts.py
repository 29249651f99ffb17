"""Doubtful lines, before and after applying. One example cannot say where a middle name goes.

The server runs with a fixed judgement of which lines are doubtful, so that retraining cannot move the marks.
"""

import pytest

from tests.lsp.editor import Editor, doubting, lines

DOUBT_MIDDLE_NAMES = doubting("line.count(' ') == 2")
NAMES = "Mira Okafor\nAna Maria Silva\nWen Zhao\nJon Paul Reyes\n"


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("workspace"), script=DOUBT_MIDDLE_NAMES) as editor:
        yield editor


@pytest.fixture
def file(editor):
    file = editor.open(NAMES)
    file.retype("Mira Okafor", "Okafor, Mira")
    return file


@pytest.fixture
def previewed(file):
    file.type_line(0, "# transform:")
    return file


def test_doubtful_lines_are_marked_and_listed_in_the_hover(previewed):
    assert previewed.marks() == {2: "doubt", 4: "doubt"}
    assert "2 in doubt" in previewed.hover(0)
    assert previewed.hover(0).index("Check line 3: Ana Maria Silva  →") < previewed.hover(0).index("find  ")


def test_the_count_of_doubts_is_that_of_the_marks_among_many_lines_that_stay(editor):
    noise = ["".join(".;:-+*/=!?"[int(digit)] for digit in f"{number:04}") + "\n" for number in range(1_500)]
    file = editor.open("".join([*noise, *(f"a fetch {number}\n" for number in range(30))]))
    file.type_line(0, "# transform: fetch => load @anywhere")
    preview = file.command("preview")
    assert preview["doubtful"] == len(file.marks()) == 30
    assert preview["doubts"][0] == {"line": 1_501, "before": "a fetch 0", "after": "a load 0"}


def test_a_doubt_is_a_problem_on_the_text_that_changes(editor):
    file = editor.open("# transform:\n# id=1 => id: 1\nthe old size=2\n")
    (mark,) = file.diagnostics()
    assert (mark["severity"], mark["range"]["start"]["character"], mark["range"]["end"]["character"]) == (
        2,
        8,
        14,
    )


def test_the_next_doubt_is_shown_and_they_go_round(editor, file):
    assert [file.command("nextDoubt", range=lines(line))["line"] for line in (0, 1, 3)] == [1, 3, 1]
    assert editor.sent("window/showDocument")[1]["selection"]["start"]["line"] == 3


@pytest.mark.parametrize("choice", [0, 1])
def test_choosing_a_result_teaches_the_rest(previewed, choice):
    fix = previewed.actions(2)[choice]
    chosen = fix["title"].removeprefix("Change to “").removesuffix("”")
    previewed.run(fix)
    previewed.choose("file", 0)
    alike = chosen.replace("Ana", "Jon").replace("Maria", "Paul").replace("Silva", "Reyes")
    assert previewed.text == f"Okafor, Mira\n{chosen}\nZhao, Wen\n{alike}\n"


def test_editing_a_line_teaches_the_rest(previewed):
    previewed.retype("Ana Maria Silva", "Maria Silva, Ana")
    assert previewed.hints()[4] == "→ Paul Reyes, Jon"


def test_a_line_can_be_left_alone(previewed):
    previewed.choose("Leave this line alone", 2)
    assert 2 not in previewed.hints()
    previewed.choose("file", 0)
    assert previewed.text.startswith("Okafor, Mira\nAna Maria Silva\nZhao, Wen\n")


def test_leaving_a_line_alone_makes_an_exception_to_an_instruction(editor):
    file = editor.open(NAMES)
    file.type_line(0, "# transform: make every line uppercase")
    file.choose("Leave this line alone", 2)
    file.choose("file", 0)
    assert file.text == "MIRA OKAFOR\nAna Maria Silva\nWEN ZHAO\nJON PAUL REYES\n"


def test_other_readings_are_further_actions(file):
    likeliest = file.command("result")["text"]
    action = file.action("alternative", 0)
    sample = file.command("preview")["alternatives"][0]["sample"]
    assert action["title"].startswith(f"Transform by example: or line {sample['line'] + 1} ")
    file.run(action)
    assert file.text.startswith("Okafor, Mira\n")
    assert file.text.splitlines()[sample["line"]] == sample["after"] != likeliest.splitlines()[sample["line"]]


def test_doubts_stay_marked_and_a_correction_redoes_the_others(editor, file):
    file.choose("file", 0)
    assert file.marks() == {1: "doubt", 3: "doubt"}
    assert "2 lines in doubt" in editor.sent("window/showMessage")[0]["message"]
    file.type_line(3, "Typed Since")
    file.retype(file.text.splitlines()[1], "Silva, Ana M.")
    assert file.marks() == {1: "redo", 4: "doubt"}
    file.paste("Silva, Ana M.", "Maria Silva, Ana")
    file.choose("Redo the others", 1)
    assert file.text == "Okafor, Mira\nMaria Silva, Ana\nZhao, Wen\nTyped Since\nPaul Reyes, Jon\n"


def test_an_applied_line_can_be_accepted_or_put_back(editor, file):
    file.choose("file", 0)
    file.choose("Accept the change", 1)
    file.choose("Put back “Jon Paul Reyes”", 3)
    assert file.marks() == {3: "redo"}
    assert file.text.endswith("Zhao, Wen\nJon Paul Reyes\n")


def test_all_doubts_can_be_accepted_at_once(file):
    file.command("apply")
    text = file.text
    file.choose("Accept all 2 lines in doubt", 1)
    assert not [action for line in (1, 3) for action in file.actions(line) if action["kind"] == "quickfix"]
    assert file.text == text
