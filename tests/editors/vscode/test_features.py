"""Each feature, as a user meets it in VS Code."""

import re
import subprocess
import sys

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n"
EDITED = "Okafor, Mira\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n"
SWAPPED = "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\nDiallo, Amara\n"
COMMENT = "# transform: surname first"
WITH_ODD_LINE = NAMES + "Anna Maria de Rossi\n"
DATES = "15 March 2024\n9 July 2023\n03/04/2024\n"
TO_ISO = "# transform: convert the dates to ISO format"


def teach(code, name, text=NAMES):
    code.open(name, text)
    code.retype(1, "Okafor, Mira")


def teach_and_apply(code, name):
    teach(code, name)
    code.run("Likewise: Transform by example")
    code.pick("change 3 lines in the file")
    code.expect_text(SWAPPED)


def check_export(code):
    code.wait_until(lambda: "import" in code.text(), "the export")
    run = subprocess.run([sys.executable, "-c", code.copy_all()], input=NAMES, capture_output=True, text=True)
    assert run.stdout == SWAPPED


def test_edit_hover_action_and_undo(code):
    teach(code, "names.txt")
    code.type_above(1, COMMENT)
    hover = code.hover()
    assert re.search(r"find +\S.*\nreplace +\$\d, \$\d", hover)
    assert "3 lines will change" in hover
    code.act_and_apply("change 3 lines in the file")
    code.expect_text(SWAPPED)
    code.press("Control+z")
    code.expect_text(f"{COMMENT}\n{EDITED}")


def test_an_action_transforms_the_selection(code):
    teach(code, "no-extension")
    code.select(1, 2)
    code.act_and_apply("change 1 line in the selection")
    code.expect_text("Okafor, Mira\nLindqvist, Tomas\nWen Zhao\nAmara Diallo\n")


def test_the_key_asks_for_an_instruction_and_previews_it(code):
    code.open("fruit.unknown", "pear\napple\nfig\n")
    code.press("Control+k", "t")
    code.box.get_by_placeholder("Say what you meant").wait_for()
    code.type("make every line uppercase")
    code.expect_hints("→ PEAR", "→ APPLE", "→ FIG")
    code.row("change 3 lines in the file")
    assert code.text() == "pear\napple\nfig\n"
    code.press("Enter")
    code.expect_text("PEAR\nAPPLE\nFIG\n")


def test_backing_out_of_the_context_menus_command_changes_nothing(code):
    teach(code, "menu.txt")
    code.press("Shift+F10")
    item = code.page.get_by_role("menuitem", name="Transform by example")
    item.hover()
    code.press("Enter")
    code.row("Lindqvist, Tomas")
    code.expect_hints("→ Lindqvist, Tomas", "→ Zhao, Wen", "→ Diallo, Amara")
    code.press("Escape")
    code.expect_hints()
    assert code.text() == EDITED


def test_the_whole_file_command_looks_past_the_selection(code):
    teach(code, "whole.txt")
    code.select(1, 2)
    code.run("Likewise: Transform the whole file by example")
    code.pick("change 3 lines in the file")
    code.expect_text(SWAPPED)


def test_hints_follow_the_typing_and_the_lens_applies(code):
    teach(code, "hints.txt")
    code.type_above(1, COMMENT)
    code.expect_hints("→ Lindqvist, Tomas", "→ Zhao, Wen", "→ Diallo, Amara")
    code.press("ArrowDown", "End")
    code.type(";")
    code.expect_hints("→ Lindqvist, Tomas;", "→ Zhao, Wen;", "→ Diallo, Amara;")
    code.click_lens("change 3 lines")
    code.expect_text(SWAPPED.replace("\n", ";\n"))


def test_a_diff_shows_the_result_and_applies_it(code):
    teach(code, "diff.txt")
    code.run("Likewise: Preview the result as a diff")
    code.expect_text(SWAPPED, editor=".monaco-diff-editor .editor.modified")
    code.page.get_by_role("button", name="Apply this result").click()
    code.expect_status("Changed 3 lines")
    code.page.locator(".monaco-diff-editor:visible").wait_for(state="hidden")
    code.expect_text(SWAPPED)


def test_a_diff_of_an_older_text_is_not_applied(code):
    teach(code, "stale.txt")
    code.run("Likewise: Preview the result as a diff")
    code.expect_text(SWAPPED, editor=".monaco-diff-editor .editor.modified")
    code.run("View: Open Previous Editor")
    code.expect_text(EDITED)
    code.retype(4, "A. Diallo")
    code.run("View: Open Next Editor")
    code.page.get_by_role("button", name="Apply this result").click()
    code.notification("changed meanwhile")
    code.expect_text(EDITED.replace("Amara", "A."))


def test_a_quick_fix_settles_a_doubtful_line(code):
    code.open("doubt.txt", DATES)
    code.type_above(1, TO_ISO)
    code.expect_marks(4)
    code.go_to(4)
    code.act("Leave this line alone")
    code.expect_marks()
    code.click_lens("change 2 lines")
    code.expect_text("2024-03-15\n2023-07-09\n03/04/2024\n")


def test_a_doubtful_line_stays_marked_after_applying(code):
    code.open("marked.txt", DATES)
    code.type_above(1, TO_ISO)
    code.click_lens("change 3 lines")
    code.notification("Check the 1 line in doubt")
    code.expect_marks(3)
    code.go_to(1)
    code.press("F8")
    code.page.locator(".marker-widget", has_text="Check this line").wait_for()
    code.press("Escape")
    code.act("Put back")
    code.expect_text("2024-03-15\n2023-07-09\n03/04/2024\n")


def test_another_reading_can_be_chosen(code):
    """The example does not say where a longer name is split."""
    teach(code, "readings.txt", WITH_ODD_LINE)
    code.act_and_apply("in the file")
    code.wait_until(lambda: code.text().startswith(SWAPPED), "the likeliest result")
    likeliest = code.text()
    teach(code, "other-readings.txt", WITH_ODD_LINE)
    untouched = code.text()
    code.act("Transform by example: or ")
    code.wait_until(lambda: code.text() != untouched, "the other result")
    assert code.text() != likeliest
    assert code.text().startswith("Okafor, Mira\n")


def test_the_box_previews_another_reading_before_applying_it(code):
    teach(code, "box-readings.txt", WITH_ODD_LINE)
    code.press("Control+k", "t")
    other = code.row("Other readings")
    line, result = re.search(r"Line (\d) (?:→|stays:) (.*)", other.inner_text()).groups()
    offered = other.inner_text()
    other.click()
    code.wait_until(lambda: other.inner_text() != offered, "the likeliest reading to take its place")
    assert code.text() == WITH_ODD_LINE.replace("Mira Okafor", "Okafor, Mira")
    code.pick("in the file")
    code.expect_status("Changed")
    code.wait_until(lambda: code.lines()[int(line) - 1] == result, "the other result")


def test_an_edit_made_twice_is_offered_at_the_other_places(code):
    code.open("calls.txt", "a = fetch(x)\nb = fetch(y)\nprint(a)\nc = fetch(z)\nd = fetch(w)\n")
    for line in (1, 2):
        code.go_to(line)
        code.press(*["ArrowRight"] * 4, "Control+Shift+ArrowRight")
        code.type("load")
    code.expect_marks(4, 5)
    code.go_to(4)
    code.act("Repeat the edit on 2 lines")
    code.expect_text("a = load(x)\nb = load(y)\nprint(a)\nc = load(z)\nd = load(w)\n")


def test_an_export_opens_beside_the_file_and_runs(code):
    teach(code, "export.txt")
    code.run("Likewise: Export the rule")
    code.pick("Python")
    check_export(code)


def test_an_action_exports_too(code):
    teach(code, "action.txt")
    code.act("export for Python")
    check_export(code)


def test_the_last_transform_is_reused_in_another_file(code):
    teach_and_apply(code, "first.txt")
    code.open("second.txt", "Kofi Mensah\nNoor Haddad\n")
    code.press("Control+k", "t")
    code.pick("Reuse the last transform: change 2 lines in the file")
    code.expect_text("Mensah, Kofi\nHaddad, Noor\n")


def test_a_transform_is_saved_applied_completed_and_deleted(code):
    teach_and_apply(code, "to-save.txt")
    code.run("Likewise: Save the transform")
    code.answer("A name", "flip people")
    code.pick("For this workspace")
    code.expect_status("Saved")
    assert len(list(code.project.glob(".likewise/*.json"))) == 1

    code.open("from-palette.txt", "Kofi Mensah\nNoor Haddad\n")
    code.run("Likewise: Apply a saved transform")
    code.pick("flip people")
    code.pick("change 2 lines in the file")
    code.expect_text("Mensah, Kofi\nHaddad, Noor\n")

    code.open("from-comment.txt", "Kofi Mensah\n")
    code.type_above(1, "# transform: fl")
    code.press("Control+Space")
    code.page.locator(".suggest-widget .monaco-list-row", has_text="flip people").click()
    code.expect_hints("→ Mensah, Kofi")

    code.run("Likewise: Delete a saved transform")
    code.pick("flip people")
    code.expect_status("Deleted")
    assert not list(code.project.glob(".likewise/*.json"))
