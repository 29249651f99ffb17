"""Saved transforms and exports."""

import subprocess
import sys
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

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

    assert complete(1) == []
    edit = complete(0)[0]["textEdit"]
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
