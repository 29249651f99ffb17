"""The hover, hints, the lens and marks, and their absence during ordinary typing."""

import json
import re
from urllib.parse import unquote

from tests.lsp.editor import Editor, lines

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"
EXAMPLE = ("Mira Okafor", "Okafor, Mira")
CALLS = "a = fetch(x)\nprint(a)\nb = fetch(y, 2)\nc = fetch(z)\nreturn c\nd = fetch(w)\n"


def commented(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    file.type_line(0, "# transform: surname first")
    return file


def test_the_hover_shows_the_example_the_rule_and_the_result(editor):
    file = commented(editor)
    hover = file.hover(0)
    assert hover == file.hover(1)
    assert file.hover(2) is None
    preview = file.command("preview")
    for part in (
        "- Mira Okafor\n+ Okafor, Mira",
        preview["regex"],
        preview["replacement"],
        "- Wen Zhao\n+ Zhao, Wen",
        "2 lines will change, 0 will stay",
        "comment is removed",
    ):
        assert part in hover


def test_the_hover_says_when_the_example_overrules_the_instruction(editor):
    file = editor.open(NAMES)
    file.retype("Mira Okafor", "MIRA OKAFOR")
    file.type_line(0, "# transform: lowercase every line")
    (note,) = file.command("preview")["notes"]
    assert note in file.hover(0)
    assert "+ WEN ZHAO" in file.hover(0)


def test_markup_in_the_text_stays_text_in_the_hover(editor):
    file = editor.open("ash\nelm\n")
    file.paste("ash", "ash ``` *[x](y)* <b>")
    prose = re.sub(r"(?ms)^(`{3,})\w+$.*?^\1$", "", file.hover(0))
    assert "+ elm ``` *[x](y)* <b>" in file.hover(0)
    assert not re.search(r"(?<!\\)[`*\[<]", prose)


def test_a_client_without_markdown_gets_plain_text(tmp_path):
    with Editor(
        tmp_path, capabilities={"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}
    ) as editor:
        assert "```" not in commented(editor).hover(0)


def test_hints_follow_the_typing(editor):
    file = commented(editor)
    assert file.hints() == {2: "→ Lindqvist, Tomas", 3: "→ Zhao, Wen"}
    file.retype("Okafor, Mira", "Okafor; Mira")
    assert file.hints(3, 3) == {3: "→ Zhao; Wen"}


def test_a_hint_shows_only_the_changed_part(editor):
    text = "# transform:\n# fetch(a) => load(a)\nthe_longer_result = fetch(one, two, three)\n"
    assert editor.open(text).hints() == {2: "→ …load…"}


def test_the_lens_applies_the_transform(editor):
    file = commented(editor)
    (lens,) = file.lenses()
    assert lens["command"]["title"] == "Transform by example: change 2 lines in the file"
    file.run(lens)
    assert (file.text, file.lenses()) == ("Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n", [])


def test_a_lens_from_before_the_last_keys_follows_the_comment(editor):
    file = editor.open(NAMES)
    file.type_line(0, "# transform: uppercase every line")
    (lens,) = file.lenses()
    file.retype("upper", "lower")
    file.run(lens)
    assert file.text == NAMES.lower()
    file.retype("mira", "Mira")
    assert "changed meanwhile" in file.run(lens)["error"]


def test_the_bulb_lights_on_a_fresh_example_and_on_a_selection(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    assert file.actions(1, triggerKind=2) == []
    assert len(file.actions(1, 2, triggerKind=2)) == 1
    (action,) = file.actions(0, triggerKind=2)
    editor.will_answer("Apply")
    file.run(action)
    assert "Zhao, Wen" in editor.questions()[0]
    assert file.text == "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n"


def test_the_hover_has_links_only_for_a_client_that_runs_them(editor, tmp_path):
    assert "command:" not in commented(editor).hover(0)
    with Editor(tmp_path, settings={"clientCommands": ["likewise.showDiff"]}) as linked:
        file = commented(linked)
        name, arguments = re.search(r"\[Apply\]\(command:(\S+?)\?(\S+?)\)", file.hover(0)).groups()
        file.run({"command": {"command": name, "arguments": json.loads(unquote(arguments))}})
        assert file.text == "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n"


def test_a_preview_can_be_asked_for_and_ended(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    assert file.hints() == {}
    file.choose("preview in the buffer", 0)
    assert list(file.hints()) == [1, 2]
    assert editor.sent("workspace/inlayHint/refresh")
    file.choose("end the preview", 2)
    assert file.hints() == {}


def test_a_date_that_could_be_read_either_way_is_marked(editor):
    file = editor.open("# transform:\n# 01/01/2020 => 1 January 2020\n05/06/2022\n")
    assert file.marks() == {2: "doubt"}


def test_ordinary_typing_shows_nothing(editor):
    file = editor.open("a {\n  /* transform: rotate(45deg); */\n  colour: red;\n\n  top: 0;\n}\n")
    file.retype("top", "bottom")
    file.type_line(5, "  left: 2px;")
    assert (file.hints(), file.lenses(), file.actions(4, triggerKind=2)) == ({}, [], [])
    # Another test may have left a last transform that fits this line.
    assert not [action for action in file.actions(5) if not action["command"]["arguments"][0].get("last")]
    assert [file.hover(line) for line in range(7)] == [None] * 7
    assert file.uri not in [published["uri"] for published in editor.sent("textDocument/publishDiagnostics")]


def test_an_edit_made_twice_is_offered_at_the_other_places(editor):
    file = editor.open(CALLS)
    file.retype("fetch", "download")
    file.retype("fetch", "download")
    assert file.marks() == {3: "repeat", 5: "repeat"}
    assert file.actions(3, triggerKind=2)[0]["title"] == "Repeat the edit on this line"
    file.choose("Repeat the edit on 2 lines", 3)
    assert (file.text, file.marks()) == (CALLS.replace("fetch", "download"), {})
    assert not editor.sent("window/showMessage")


def test_a_repeat_goes_through_a_long_file_and_becomes_the_last_transform(editor):
    text = "".join(f"a{number} = fetch(x)\n" for number in range(1_500))
    file = editor.open(text)
    file.paste("a0 = fetch", "a0 = download")
    file.paste("a1 = fetch", "a1 = download")
    assert file.choose("all such lines in the file", 2)["changed"] == 1_498
    assert file.text == text.replace("fetch", "download")
    other = editor.open(CALLS)
    other.command("apply", last=True, range=lines(0))
    assert other.text == CALLS.replace("fetch", "download")


def test_an_offer_to_delete_says_so(editor):
    file = editor.open("".join(f"DEBUG step {number}\nINFO done\n" for number in range(4)))
    file.retype("DEBUG step 0\n", "")
    file.retype("DEBUG step 1\n", "")
    assert {mark["severity"] for mark in file.diagnostics()} == {4}
    file.choose("Delete 2 lines like it", 2)
    assert file.text == "INFO done\n" * 4


def test_a_setting_turns_the_suggestions_off(tmp_path):
    with Editor(tmp_path) as editor:
        editor.notify(
            "workspace/didChangeConfiguration", settings={"likewise": {"suggestRepeatedEdits": False}}
        )
        file = editor.open(CALLS)
        file.retype("fetch", "download")
        file.retype("fetch", "download")
        assert file.actions(3) == []
