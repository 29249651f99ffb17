"""Rules in the notation: shown, typed and edited, and with matches that span lines."""

import pytest

from tests.lsp.editor import Editor, doubting, lines

DOUBT_SWAPS = doubting("'unsure' in line")
SWAP = "check($a, $b) => check($b, $a)"
CHECKS = 'check(x, y)\n"""\ncheck(p, q)\n"""\ncheck(\n    unsure,\n    [1, 2],\n)\ncheck(u, v)\n'
SWAPPED = 'check(y, x)\n"""\ncheck(p, q)\n"""\ncheck(\n    [1, 2],\n    unsure,\n)\ncheck(v, u)\n'
NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("workspace"), script=DOUBT_SWAPS) as editor:
        yield editor


@pytest.fixture
def checks(editor):
    file = editor.open(CHECKS, "checks.py")
    file.type_line(0, f"# transform: {SWAP}")
    return file


def test_the_hover_starts_with_the_rule_and_shows_whole_matches(checks):
    hover = checks.hover(0)
    assert hover.startswith(f"```text\n{SWAP}\n```\n\nTransform by example: 4 lines will change")
    assert "- check(\n-     unsure,\n-     [1, 2],\n- )\n+ check(\n+     [1, 2]," in hover
    assert "replace check" not in hover


def test_a_typed_rule_is_previewed_and_applied_in_the_files_syntax(checks):
    assert list(checks.hints()) == [1, 6, 7, 9]
    checks.choose("file", 0)
    assert checks.text == SWAPPED


def test_a_doubt_is_about_the_whole_match_before_and_after_applying(checks):
    assert checks.marks() == {5: "doubt"}
    assert "Check line 6: check(⏎unsure,⏎[1, 2],⏎)  →  check(⏎[1, 2],⏎unsure,⏎)" in checks.hover(0)
    checks.choose("file", 0)
    assert checks.marks() == {4: "doubt"}
    checks.choose("Put back", 4)
    assert checks.text == CHECKS.replace("x, y", "y, x").replace("u, v", "v, u")


def test_a_match_is_left_alone_or_skipped_as_a_whole(editor, checks):
    checks.choose("Leave this line alone", 5)
    assert list(checks.hints()) == [1, 9]
    other = editor.open(CHECKS, "other.py")
    editor.will_answer("Skip", "Accept", "Skip")
    other.command("step", instruction=SWAP)
    assert other.text == SWAPPED.replace("y, x", "x, y").replace("v, u", "u, v")


def test_the_last_and_saved_rules_follow_each_files_syntax_and_swap_nothing_back(editor, checks):
    checks.command("save", name="swap")
    checks.choose("file", 0)
    assert "changes no other line" in checks.command("apply", last=True)["error"]
    for number, source in enumerate(({"last": True}, {"saved": "swap"}, {"instruction": "swap"})):
        script = editor.open("# check(a, b)\n// check(a, b)\n", f"script{number}.js")
        assert script.command("result", **source)["text"] == "# check(b, a)\n// check(a, b)\n"
    editor.command("deleteSaved", name="swap")


def test_a_mistake_is_marked_where_it_is_and_no_example_hides_it(editor):
    file = editor.open(NAMES)
    file.retype("Mira Okafor", "Okafor, Mira")
    comment = "# transform: $a $b => $b, $c"
    file.type_line(0, comment)
    (mark,) = file.diagnostics()
    assert (mark["code"], mark["severity"]) == ("mistake", 1)
    assert mark["range"]["start"]["character"] >= comment.index("=>")
    assert mark["message"] == file.command("preview", instruction="$a $b => $b, $c")["error"]
    assert mark["message"] in file.lenses()[0]["command"]["title"]


def test_editing_the_rule_puts_it_in_a_comment_and_overrules_the_example(editor):
    file = editor.open(NAMES, "names.sql")
    file.retype("Mira Okafor", "Okafor, Mira")
    rule, result = file.command("preview")["ruleInALine"], file.command("result")["text"]
    file.choose("edit the rule", 0)
    assert file.text.startswith(f"-- transform: {rule}\nOkafor, Mira\n")
    assert file.command("result")["text"] == result
    file.paste(rule, "$a $b => $b; $a")
    file.choose("file", 0)
    assert file.text == "Okafor; Mira\nLindqvist; Tomas\nZhao; Wen\n"


def test_a_line_that_is_edited_under_a_typed_rule_is_an_exception(editor):
    file = editor.open(NAMES)
    file.type_line(0, "# transform: $a $b => $b, $a")
    file.retype("Wen Zhao", "Zhao Wen")
    file.choose("file", 0)
    assert file.text == "Okafor, Mira\nLindqvist, Tomas\nZhao Wen\n"


def test_the_rule_of_a_redo_can_be_edited(editor):
    file = editor.open(NAMES)
    file.command("apply", instruction="$a $b => $b, $a")
    file.retype("Zhao,", "Zhao;")
    assert file.command("editRule", range=lines(2)) == {"line": 2}
    file.paste(file.text.splitlines()[2], "# transform: $a $b => $b; $a")
    file.run(file.lenses()[0])
    assert file.text == "Okafor; Mira\nLindqvist; Tomas\nZhao; Wen\n"


def test_the_bulb_on_a_selection_opens_a_comment_for_it(editor):
    file = editor.open(NAMES)
    file.run(file.actions(1, 2, triggerKind=2)[0])
    file.retype("transform: ", "transform: @each /upcase")
    file.run(file.lenses()[0])
    assert file.text == "Mira Okafor\nTOMAS LINDQVIST\nWEN ZHAO\n"
