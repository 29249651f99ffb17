"""Correcting a rule until it is right: redoing, teaching, and stepping through its changes."""

import pytest

from tests.lsp.editor import CAPABILITIES, SERVE, Editor, lines

NAMES = "Mira Okafor\nAna Maria Silva\nLucas Silva\nJon Paul Reyes\n"
CALLS = "a = fetch(x)\nb = fetch(y)\n# old: fetch(z)\nc = fetch(w)\n# was: fetch(v)\nd = fetch(u)\n"


@pytest.fixture
def corrected(editor):
    """A middle name first went with the given name, and is now to go with the surname."""
    file = editor.open(NAMES + "Eva Lee Park\n")
    file.retype("Mira Okafor", "Okafor, Mira")
    file.retype("Eva Lee Park", "Park, Eva Lee")
    file.command("apply", range=lines(0, 4))
    assert file.text.splitlines()[3] == "Reyes, Jon Paul"
    file.paste("Park, Eva Lee", "Lee Park, Eva")
    return file


def test_the_same_key_after_a_correction_is_a_redo_that_marks_what_it_changes(corrected):
    preview = corrected.command("preview", range=lines(4))
    assert (preview["redo"], preview["changed"]) == (True, 2)
    assert corrected.hints() == {1: "→ Maria Silva, Ana", 3: "→ Paul Reyes, Jon"}
    corrected.command("apply", range=lines(4))
    assert corrected.text == "Okafor, Mira\nMaria Silva, Ana\nSilva, Lucas\nPaul Reyes, Jon\nLee Park, Eva\n"
    assert [line for line, code in corrected.marks().items() if code == "redone"] == [1, 3]
    corrected.choose("Accept all 2 changes", 1)
    assert not [action for action in corrected.actions(3) if action["kind"] == "quickfix"]


def test_the_redo_is_the_first_action_and_the_hover_shows_it(corrected):
    assert corrected.actions(4)[0]["title"].startswith("Redo the others to match this correction")
    assert "+ Paul Reyes, Jon" in corrected.hover(4)


def test_a_correction_that_concerns_no_other_line_transforms_nothing_twice(editor):
    file = editor.open("Mira Okafor\nAna Maria Silva\nLucas Silva\n")
    file.retype("Mira Okafor", "Okafor, Mira")
    file.command("apply")
    file.paste(file.text.splitlines()[1], "Silva, Ana M.")
    text = file.text
    assert file.command("apply", range=lines(1))["error"] == "This correction changes no other line."
    assert file.text == text


def test_another_chore_on_lines_that_were_passed_over_is_no_redo(editor):
    file = editor.open("a = fetch(x)\nb = fetch(y)\nprint a\nprint b\n")
    file.retype("fetch", "load")
    file.command("apply")
    file.retype("print a", "print(a)")
    assert not file.command("preview", range=lines(2))["redo"]


@pytest.mark.parametrize(
    ("first", "edit", "result"),
    [
        ("uppercase the first word", ("id=2", "id: 2"), "INFO api id: 1\nDEBUG db id: 7\nWARN db id: 2\n"),
        ("delete lines containing debug", ("api id=1", "api id: 1"), "info api id: 1\nwarn db id: 2\n"),
        ("delete lines containing debug", ("db id=2", "db"), "info api\nwarn db\n"),
    ],
)
def test_an_edit_of_another_part_of_a_result_starts_the_next_chore(editor, first, edit, result):
    file = editor.open("info api id=1\ndebug db id=7\nwarn db id=2\n")
    file.command("apply", instruction=first)
    file.retype(*edit)
    assert not file.command("preview")["redo"]
    file.command("apply")
    assert file.text == result


def test_a_site_that_was_missed_in_a_changed_line_is_a_correction(editor):
    file = editor.open("fetch(a) + fetch(b)\nfetch(c) + fetch(d)\n")
    file.command("apply", instruction="fetch => load @start")
    file.retype("fetch(b)", "load(b)")
    assert file.command("preview")["redo"]


def test_a_change_of_mind_redoes_the_first_example_too(editor):
    file = editor.open("Mira Okafor\nLucas Silva\nWen Zhao\n")
    file.retype("Mira Okafor", "Okafor, Mira")
    file.command("apply")
    file.retype("Silva,", "Silva;")
    assert file.command("preview")["redo"]
    file.command("apply")
    assert file.text == "Okafor; Mira\nSilva; Lucas\nZhao; Wen\n"


def test_a_correction_that_no_rule_fits_leaves_the_second_pass_on_offer(tmp_path):
    refusing = (
        "from likewise.editing import study\nfrom likewise.errors import NothingFitsError\n"
        "def learn(pairs, *given, learn=study.learn, **named):\n"
        "    if ('Lucas Silva\\n', 'Silva; Lucas\\n') in pairs: raise NothingFitsError('None.')\n"
        "    return learn(pairs, *given, **named)\n"
        f"study.learn = learn\n{SERVE}"
    )
    with Editor(tmp_path, script=refusing) as editor:
        file = editor.open("Lucas Silva\nWen Zhao\n")
        file.command("apply", instruction="$a $b => $b, $a")
        file.retype("Silva,", "Silva;")
        preview = file.command("preview")
        assert (preview["redo"], preview["changed"]) == (True, 0)
        assert "No rule fits" in preview["notes"][0]
        file.choose("again", 0)
        assert file.text == "Silva; Lucas\nZhao; Wen\n"


def test_the_user_can_say_that_an_edit_is_an_example(editor):
    file = editor.open("x = 1\nprint a\ny = 2\nprint b\n")
    file.retype("x = 1", "x := 1")
    file.type_line(0, "# transform:")
    file.retype("print a", "log a")
    assert 4 not in file.hints()
    assert "line 3" in file.command("preview")["notes"][-1]
    file.choose("use the edit of line 3 as an example", 2)
    file.choose("file", 0)
    assert file.text == "x := 1\nlog a\ny := 2\nlog b\n"


def stepped(editor, text, *answers):
    file = editor.open(text)
    file.retype("fetch", "load")
    editor.will_answer(*answers)
    return file, file.command("step")


def test_stepping_applies_what_was_accepted_as_one_edit(editor):
    file, _ = stepped(editor, "a = fetch(x)\nb = fetch(y)\nc = fetch(z)\n", "Accept", None)
    assert editor.questions()[0] == "Line 2, 1 of 2. Change it to “b = load(y)”?\nIt is now “b = fetch(y)”"
    assert file.text == "a = load(x)\nb = load(y)\nc = fetch(z)\n"
    assert len(editor.sent("workspace/applyEdit")) == 1


def test_a_skip_teaches_the_rule(editor):
    text = "a = fetch(x)\nb = fetch(y)\nc = old.fetch(z)\nd = fetch(w)\ne = old.fetch(v)\n"
    file, _ = stepped(editor, text, "Accept", "Skip", "Accept the rest")
    assert file.text == text.replace("= fetch", "= load")


def test_a_skip_is_an_exception_to_an_instruction(editor):
    file = editor.open("ash\nelm\noak\n")
    editor.will_answer("Accept", "Skip", "Accept")
    file.command("step", instruction="number the lines")
    assert file.text == "1. ash\nelm\n2. oak\n"


def test_backing_out_of_the_first_step_changes_nothing(editor):
    file, reply = stepped(editor, CALLS, None)
    assert (reply["cancelled"], file.text) == (True, CALLS.replace("fetch", "load", 1))


def test_an_unsure_rule_is_previewed_before_it_is_applied(tmp_path):
    unsure = "from likewise import Transform; Transform.sure = False\n"
    with Editor(
        tmp_path, capabilities=CAPABILITIES | {"window": {"showMessage": {}}}, script=unsure + SERVE
    ) as editor:
        file = editor.open("Mira Okafor\nWen Zhao\n")
        file.retype("Mira Okafor", "Okafor, Mira")
        hints = []
        editor.answers["window/showMessageRequest"] = lambda _: hints.append(file.hints())
        assert file.choose("file", 0)["cancelled"]
        assert (hints, file.hints()) == ([{1: "→ Zhao, Wen"}], {})
        editor.will_answer("Apply")
        file.choose("file", 0)
        assert file.text == "Okafor, Mira\nZhao, Wen\n"
