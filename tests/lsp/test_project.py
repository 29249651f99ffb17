"""One rule for every file of a type. The server takes any line that says `unsure` for doubtful."""

import shutil

import pytest

from tests.lsp.editor import CAPABILITIES, SERVE, Editor, doubting, lines

DOUBTS = doubting("'unsure' in line")
SLOW_DISK = """
import time
from likewise.lsp import project
read = project._read
project._read = lambda *given: time.sleep(1) or read(*given)
"""
ANNOTATED = {"applyEdit": True, "workspaceEdit": {"documentChanges": True, "changeAnnotationSupport": {}}}
FILES = {
    ".gitignore": "build/\n",
    "app/b.py": "b = fetch(y)\nunsure = fetch(z)\nc = fetch(w)",
    "app/windows.py": "\ufeffé😀 = fetch(y)\r\n",
    "app/notes.md": "b = fetch(y)\n",
    "build/c.py": "b = fetch(y)\n",
    "lib/d.py": "d = fetch(y)\n",
}
OTHERS = ("app/b.py", "app/windows.py", "lib/d.py")


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    capabilities = CAPABILITIES | {"workspace": ANNOTATED}
    with Editor(tmp_path_factory.mktemp("workspace"), capabilities=capabilities, script=DOUBTS) as editor:
        yield editor


@pytest.fixture
def file(editor):
    return project(editor)


def project(editor):
    shutil.rmtree(editor.folder)
    for name, text in FILES.items():
        (editor.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (editor.folder / name).write_bytes(text.encode())
    file = editor.open("a = fetch(x)\ne = fetch(v)\n", "main.py")
    file.retype("fetch", "load")
    return file


def check(editor, *changed):
    for name, text in FILES.items():
        result = text.replace("= fetch", "= load").replace("unsure = load", "unsure = fetch")
        assert (editor.folder / name).read_bytes().decode() == (result if name in changed else text)


def test_files_of_the_type_change_in_one_edit_with_the_doubtful_unticked(editor, file):
    file.type_line(0, "# transform: rename fetch to load")
    reply = file.choose("in the workspace", 0)
    assert (reply["changed"], reply["doubtful"], reply["files"]) == (6, 1, 4)
    assert file.text == "a = load(x)\ne = load(v)\n"
    assert len(editor.sent("workspace/applyEdit")) == 1
    check(editor, *OTHERS)


def test_an_unsaved_buffer_counts_and_not_its_file(editor, file):
    other = editor.open("typed = 1\n" + FILES["lib/d.py"], "lib/d.py")
    file.command("applyInWorkspace")
    assert other.text == "typed = 1\nd = load(y)\n"
    check(editor, "app/b.py", "app/windows.py")


def test_a_folder_takes_the_last_transform_and_the_preview_opens_with_nothing_in_doubt(editor, file):
    file.command("apply")
    editor.command("applyInWorkspace", folder=(editor.folder / "lib").as_uri())
    check(editor, "lib/d.py")
    edit = editor.sent("workspace/applyEdit")[-1]["edit"]
    notes = [edit["changeAnnotations"][one["annotationId"]] for one in edit["documentChanges"][0]["edits"]]
    assert any(note.get("needsConfirmation") for note in notes)


def test_the_file_that_was_transformed_first_is_not_transformed_twice(editor, file):
    file.paste("load(x)", "fetch(x) or 0")
    file.command("apply")
    text = file.text
    file.command("applyInWorkspace")
    assert (file.text, (editor.folder / "lib/d.py").read_text()) == (text, "d = fetch(y) or 0\n")


def test_a_correction_is_redone_in_the_files_that_the_editor_opened_for_the_edit(editor, file):
    def open_and_apply(params):
        if len(editor.files) == 2:
            editor.open("Wen Zhao\nJon Paul Reyes\n", "more.names")
        return editor.apply_edit(params)

    (editor.folder / "more.names").write_text("Wen Zhao\nJon Paul Reyes\n")
    names = editor.open("Mira Okafor\nAna Maria Silva\n", "first.names")
    editor.answers["workspace/applyEdit"] = open_and_apply
    names.command("applyInWorkspace", instruction="$/^(.+) (.+)$/ => $2, $1")
    more = editor.files[(editor.folder / "more.names").as_uri()]
    assert more.text == "Zhao, Wen\nReyes, Jon Paul\n"
    names.paste("Silva, Ana Maria", "Maria Silva, Ana")
    assert names.command("applyInWorkspace")["changed"] == 1
    assert more.text == "Zhao, Wen\nPaul Reyes, Jon\n"
    assert more.marks() == {1: "redone"}


def test_an_example_that_fits_only_other_files_beats_the_last_transform(editor, file):
    file.command("apply")
    only = editor.open("q = fetch(x)\n", "only.py")
    only.retype("fetch", "obtain")
    assert not only.command("preview", range=lines(0))["last"]
    only.command("applyInWorkspace", range=lines(0))
    assert (editor.folder / "lib/d.py").read_text() == "d = obtain(y)\n"


def test_a_typo_fixed_in_a_second_file_does_not_hide_the_last_transform(editor, file):
    file.command("apply")
    second = editor.open("# Raeds it.\nd = fetch(y)\n", "second.py")
    second.retype("Raeds", "Reads")
    assert second.command("preview", range=lines(1))["last"]


def test_a_file_in_another_encoding_is_named_and_left(editor, file):
    content = "é = fetch(y)\n".encode("cp1252")
    (editor.folder / "old.py").write_bytes(content)
    file.command("applyInWorkspace")
    assert "old.py (it is not UTF-8)" in editor.sent("window/showMessage")[0]["message"]
    assert (editor.folder / "old.py").read_bytes() == content


def test_the_search_reports_progress_and_stops_at_its_button(tmp_path):
    with Editor(tmp_path, script=SLOW_DISK + SERVE) as editor:
        argument = {"uri": project(editor).uri}
        command = {"command": "likewise.server.applyInWorkspace", "arguments": [argument]}
        request = editor.start("workspace/executeCommand", command)
        editor.wait_until(lambda: any("so far" in str(report) for report in editor.sent("$/progress")))
        editor.notify("window/workDoneProgress/cancel", token=editor.sent("$/progress")[-1]["token"])
        assert editor.wait_for_response(request)["cancelled"]
        assert not editor.questions()


def test_an_editor_with_no_preview_is_asked(tmp_path):
    with Editor(tmp_path, script=DOUBTS) as editor:
        editor.will_answer("Apply all but the doubtful")
        project(editor).choose("in the workspace", 0)
        assert editor.questions() == ["Change 6 places in 4 files? 1 in doubt."]
        check(editor, *OTHERS)
