"""Saved transforms and exports."""

import subprocess
import sys
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from tests.lsp.editor import lines

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"
SWAPPED = "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n"


@pytest.fixture
def file(editor):
    file = editor.open(NAMES)
    file.retype("Mira Okafor", "Okafor, Mira")
    yield file
    for entry in editor.command("listSaved")["saved"]:
        editor.command("deleteSaved", name=entry["name"])


def test_save_list_apply_and_delete(editor, file):
    file.command("save", name="index names")
    assert [(entry["name"], entry["store"]) for entry in file.command("listSaved")["saved"]] == [
        ("index names", "workspace")
    ]
    other = editor.open("Ada Byron\n")
    other.command("apply", saved="index names")
    assert other.text == "Byron, Ada\n"
    file.command("deleteSaved", name="index names")
    assert "index names" in other.command("apply", saved="index names")["error"]


def test_the_transform_can_be_saved_after_it_is_applied(editor, file):
    file.choose("file", 0)
    file.command("save", name="index names", store="user")
    assert file.command("listSaved")["saved"][0]["store"] == "user"


@pytest.mark.parametrize("day", ["15", "27"])
def test_a_small_edit_after_applying_does_not_take_the_transforms_place(editor, day):
    file = editor.open("# 2024-03-14\n" + NAMES + "# 14 guests\n")
    file.retype("Mira Okafor", "Okafor, Mira")
    applied = file.command("preview", range=lines(1, 3))["rule"]
    file.command("apply", range=lines(1, 3))
    file.retype("14", day)
    assert file.command("rule", range=lines(0))["rule"] == applied
    assert applied in file.command("save", range=lines(0), name="flip")["message"]
    editor.command("deleteSaved", name="flip")


@pytest.mark.parametrize(("answer", "result"), [("Replace", "ADA BYRON\n"), (None, "Byron, Ada\n")])
def test_saving_over_a_name_asks_first(editor, file, answer, result):
    file.command("save", name="tidy")
    editor.will_answer(answer)
    editor.open(NAMES).command("save", name="Tidy", instruction="uppercase every line")
    assert editor.open("Ada Byron\n").command("result", saved="tidy")["text"] == result


def test_a_name_in_both_stores_is_used_and_deleted_in_the_one_that_is_named(editor, file):
    file.command("save", name="tidy", store="workspace")
    other = editor.open(NAMES)
    other.command("save", name="tidy", store="user", instruction="uppercase every line")
    assert other.command("result", saved="tidy", store="user")["text"] == NAMES.upper()
    file.command("deleteSaved", name="tidy", store="user")
    assert [entry["store"] for entry in file.command("listSaved")["saved"]] == ["workspace"]


def test_an_action_saves_under_the_instruction(file):
    file.type_line(0, "# transform: surname first")
    file.choose("save", 0)
    assert file.command("listSaved")["saved"][0]["name"] == "surname first"


def test_a_saved_name_is_completed_in_the_comment_and_works_there(editor, file):
    file.command("save", name="index names")
    other = editor.open(NAMES)
    other.type_line(0, "# transform: ind")

    def complete(line):
        position = {"line": line, "character": 16}
        return editor.request("textDocument/completion", textDocument=other.identifier, position=position)

    assert complete(1) is None
    edit = complete(0)["items"][0]["textEdit"]
    other.change([{"range": edit["range"], "text": edit["newText"]}])
    assert other.text.startswith("# transform: index names\n")
    other.choose("file", 0)
    assert other.text == SWAPPED


def test_an_action_opens_an_export_that_does_the_same(editor, file):
    file.choose("export for Python", 0)
    script = Path(to_fs_path(editor.sent("window/showDocument")[0]["uri"]))
    assert subprocess.check_output([sys.executable, script], input=NAMES, text=True) == SWAPPED


def test_says_so_when_the_target_cannot_express_the_rule(editor):
    reply = editor.open(NAMES).command("export", instruction="sort the lines", dialect="vscode")
    assert list(reply) == ["error"]
