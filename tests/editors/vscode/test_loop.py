"""Correcting, stepping and going through a project, where the client has a part in it."""

from tests.editors.tools import LIKEWISE
from tests.editors.vscode.launch import set_path, started_programs
from tests.editors.vscode.test_features import COMMENT, SWAPPED, TO_ISO, teach


def test_enter_straight_after_typing_waits_and_applies_to_every_selection(code):
    code.open("selections.txt", "ash\nelm\nash\n")
    code.go_to(1)
    code.press("Control+d", "Control+d", "Control+k", "t")
    code.box.get_by_placeholder("Say what you meant").fill("make every line uppercase")
    code.press("Enter")
    code.expect_text("ASH\nelm\nASH\n")


def test_the_bulb_opens_the_box_and_the_key_redoes_after_a_correction(code):
    """The empty line makes room for the bulb. VS Code loses one in the gutter on a change of file."""
    code.open("redo.txt", "\nMira Okafor\nLucas Silva\nWen Zhao\n")
    code.retype(2, "Okafor, Mira")
    code.page.locator(".lightBulbWidget:visible").click()
    code.click_action("Transform by example…")
    code.pick("change 2 lines in the file")
    code.expect_text("\nOkafor, Mira\nSilva, Lucas\nZhao, Wen\n")
    code.retype(3, "Silva; Lucas")
    code.press("Control+k", "t")
    code.row("Transform the results a second time")
    code.pick("Redo the others")
    code.expect_text("\nOkafor; Mira\nSilva; Lucas\nZhao; Wen\n")
    code.expect_marks(2, 4)


def test_the_rule_is_edited_in_the_box_which_points_at_a_mistake(code):
    teach(code, "rule.txt")
    code.press("Control+k", "t")
    code.pick("Edit the rule")
    field = code.box.locator("input")
    code.wait_until(lambda: " => " in field.input_value(), "the rule")
    field.fill("$a $b => $b / $c")
    code.row("▸$c")
    code.press("Backspace", "a")
    code.expect_hints("→ Okafor / Mira", "→ Lindqvist / Tomas", "→ Zhao / Wen", "→ Diallo / Amara")
    code.row("change 4 lines")
    code.press("Enter")
    code.expect_text(SWAPPED.replace(",", " /"))


def test_a_link_in_the_hover_steps_through_the_changes(code):
    code.open("steps.txt", "ash\nelm\noak\n")
    code.type_above(1, "# transform: make every line uppercase")
    code.expect_hints("→ ASH", "→ ELM", "→ OAK")
    code.hover()
    code.page.locator(".monaco-hover:visible a", has_text="Step through").click()
    for number, answer in enumerate(("Accept", "Skip", "Accept the rest"), 1):
        code.box.get_by_placeholder(f"{number} of 3").wait_for()
        code.pick(answer)
    code.expect_text("ASH\nelm\nOAK\n")


def test_the_workspace_is_previewed_applied_and_undone_as_one(code):
    other = code.project / "deep/other.calls"
    other.parent.mkdir()
    other.write_text("c = fetch(z)\n")
    code.open("main.calls", "a = fetch(x)\n")
    code.type_above(1, "# transform: fetch($a) => load($a)")
    code.run("Likewise: Transform by example in the workspace")
    preview = code.page.locator(".bulk-edit-panel")
    preview.get_by_role("button", name="Apply").click()
    code.expect_status("2 places in 2 files")
    code.show("deep/other.calls", "c = load(z)\n")
    code.press("Control+z")
    code.expect_text("c = fetch(z)\n")
    code.show("main.calls", "# transform: fetch($a) => load($a)\na = fetch(x)\n")


def test_a_folder_in_the_explorer_takes_the_last_transform_with_the_doubtful_unticked(code):
    dates = "15 March 2024\n03/04/2024\n"
    for folder in ("inside", "outside"):
        (code.project / folder).mkdir()
        (code.project / folder / f"{folder}.dates").write_text(dates)
    code.open("first.dates", "9 July 2023\n")
    code.type_above(1, TO_ISO)
    code.click_lens("change 1 line")
    code.run("File: Focus on Files Explorer")
    code.press("Home")
    code.page.get_by_role("treeitem", name="inside", exact=True).click(button="right")
    code.page.get_by_role("menuitem", name="Transform by example in the workspace").hover()
    code.press("Enter")
    code.page.locator(".bulk-edit-panel").get_by_role("button", name="Apply").click()
    code.expect_status("2 places in 1 file")
    code.show("inside/inside.dates", "2024-03-15\n03/04/2024\n")
    code.show("outside/outside.dates", dates)


def test_an_example_outlives_a_restart_and_a_setting_needs_none(code, home):
    teach(code, "restart.txt")
    code.type_above(1, COMMENT)
    starts = len(started_programs(home))
    code.run("Likewise: Restart the server")
    code.wait_until(lambda: len(started_programs(home)) > starts, "the restart")
    code.expect_hints("→ Lindqvist, Tomas", "→ Zhao, Wen", "→ Diallo, Amara")
    try:
        set_path(home, LIKEWISE, {"likewise.previewHints": False})
        code.expect_hints()
    finally:
        set_path(home, LIKEWISE)
    code.click_lens("change 3 lines")
    code.expect_text(SWAPPED)
