"""Nothing stale is applied, and no error costs more than its request."""

import pytest

from likewise.editing.buffer import MOST_CHARACTERS
from tests.lsp.editor import Editor, ResponseError, lines

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"
EXAMPLE = ("Mira Okafor", "Okafor, Mira")
EDITED = NAMES.replace(*EXAMPLE)


@pytest.fixture
def file(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    return file


def start_applying(file):
    argument = {"uri": file.uri, "range": lines(0)}
    return file.editor.start(
        "workspace/executeCommand", {"command": "likewise.server.apply", "arguments": [argument]}
    )


def test_an_action_from_an_earlier_version_is_refused(editor, file):
    action = file.action("file", 0)
    file.type_line(0, "")
    assert "changed meanwhile" in file.run(action)["error"]
    assert not editor.sent("workspace/applyEdit")


def test_typing_during_the_work_leaves_the_text_alone(editor, file):
    request = start_applying(file)
    file.paste("Wen", "\nWen")
    assert "error" in editor.wait_for_response(request)
    assert file.text == EDITED.replace("Wen", "\nWen")


def test_an_editor_that_only_says_it_applied_the_edit_is_not_believed(editor, file):
    editor.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    assert "did not make the edit" in file.command("apply")["error"]
    assert file.action("file", 0)


@pytest.fixture
def large_file(editor):
    file = editor.open(NAMES + "".join(f"Wen Zhao{number}\n" for number in range(150_000)))
    file.paste(*EXAMPLE)
    return file


def test_closing_during_the_work_sends_no_edit(editor, large_file):
    request = start_applying(large_file)
    large_file.close()
    assert "error" in editor.wait_for_response(request)
    assert not editor.sent("workspace/applyEdit")


def test_a_cancelled_command_sends_no_edit(editor, large_file):
    request = start_applying(large_file)
    editor.notify("$/cancelRequest", id=request)
    with pytest.raises(ResponseError, match="-32800"):
        editor.wait_for_response(request)
    editor.command("listSaved")
    assert not editor.sent("workspace/applyEdit")


def test_slow_work_reports_progress_and_stops_at_its_button(editor, large_file):
    # Work that is queued ahead keeps the command waiting, however fast the machine.
    for count in range(150_000, 149_990, -1):
        argument = {"uri": large_file.uri, "range": lines(0, count)}
        editor.start(
            "workspace/executeCommand", {"command": "likewise.server.result", "arguments": [argument]}
        )
    request = start_applying(large_file)
    cancelled = set()

    def cancel_all():
        for token in {progress["token"] for progress in editor.sent("$/progress")} - cancelled:
            cancelled.add(token)
            editor.notify("window/workDoneProgress/cancel", token=token)
        return request in editor.responses

    editor.wait_until(cancel_all)
    assert "Cancelled" in editor.wait_for_response(request)["error"]
    editor.command("listSaved")
    kinds = [progress["value"]["kind"] for progress in editor.sent("$/progress")]
    assert kinds.count("begin") == kinds.count("end")
    assert not editor.sent("workspace/applyEdit")


def test_says_what_to_do_when_there_is_nothing_to_learn_from(editor):
    error = editor.open(NAMES).command("apply")["error"]
    assert "Edit one line" in error
    assert [shown["message"] for shown in editor.sent("window/showMessage")] == [error]


def test_contradictory_examples_are_refused_with_a_reason(editor):
    text = "# transform:\n# a => b\n# a => c\na\n"
    file = editor.open(text)
    assert file.choose("why", 0)["error"] in file.lenses()[0]["command"]["title"]
    assert file.text == text


def test_a_rule_that_changes_nothing_says_so_and_leaves_the_comment(editor):
    text = "# transform: delete blank lines\n" + NAMES
    file = editor.open(text)
    assert "changes no other line" in file.choose("file", 0)["error"]
    assert file.text == text


def test_an_instruction_that_is_not_understood_is_named(editor):
    file = editor.open(NAMES)
    file.type_line(0, "# transform: frobnicate the wombats")
    assert "frobnicate" in file.hover(0)
    assert file.hints() == {}


@pytest.mark.parametrize(
    "argument",
    [
        {"range": {"start": 1}},
        {"range": 7},
        {"ranges": [7]},
        {"scope": "selection"},
        {"alternative": 99},
        {"instruction": 1},
        {"saved": "?"},
    ],
)
def test_a_bad_argument_gets_a_message(file, argument):
    assert file.command("apply", **argument)["error"]
    assert file.text == EDITED


def test_the_server_outlives_a_broken_request(editor, file):
    with pytest.raises(ResponseError):
        editor.request("workspace/executeCommand", command="likewise.server.apply", arguments=[3])
    assert "Reopen" in editor.command("apply", uri="file:///not/open")["error"]
    assert file.actions(400) == []
    assert file.action("file", 0)


@pytest.mark.parametrize("params", [{}, {"textDocument": 3, "position": None}, None, []])
def test_a_request_with_bad_params_gets_an_error(editor, params):
    with pytest.raises(ResponseError, match="-3260"):
        editor.wait_for_response(editor.start("textDocument/hover", params))


def test_a_plain_client_gets_commands_and_edits_without_versions(tmp_path):
    with Editor(tmp_path, capabilities={"workspace": {"applyEdit": True}}) as editor:
        file = editor.open(NAMES)
        file.retype(*EXAMPLE)
        command = file.actions(0)[0]
        assert command["command"] == "likewise.server.apply"
        file.run({"command": command})
        assert list(editor.sent("workspace/applyEdit")[0]["edit"]) == ["changes"]
        assert file.text == "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n"


def test_a_client_that_takes_no_edits_is_sent_none(tmp_path):
    with Editor(tmp_path, capabilities={}) as editor:
        assert "takes no edits" in editor.open(NAMES).command("apply", instruction="uppercase")["error"]
        assert not editor.sent("workspace/applyEdit")


def test_a_lone_carriage_return_is_declined_by_name(editor):
    file = editor.open("a\rb\n")
    assert "carriage return" in file.command("apply", instruction="uppercase")["error"]


def test_a_buffer_past_the_limit_is_declined(editor):
    file = editor.open("x" * (MOST_CHARACTERS + 1))
    assert f"{MOST_CHARACTERS:,}" in file.command("apply", instruction="uppercase")["error"]


def test_a_huge_line_is_carried_along(editor):
    huge = "é😀" * 300_000 + "\n"
    file = editor.open("size=1\nsize=2\n" + huge)
    file.paste("size=1", "size: 1")
    file.choose("file", 0)
    assert file.text == "size: 1\nsize: 2\n" + huge


def test_a_bad_setting_gets_a_message_and_a_server_that_works(tmp_path):
    with Editor(tmp_path, settings={"previewHints": "yes"}) as editor:
        assert editor.open(NAMES).actions(0) == []
        assert "previewHints" in editor.sent("window/showMessage")[0]["message"]
