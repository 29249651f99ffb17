"""Asking a model through `vscode.lm`, with a stand-in provider."""

import json

import pytest

from tests.asking.test_opinion import PLURAL, RULE, TEXT


@pytest.fixture
def model(home):
    """Sets the reply, and gives a function that reads what the provider has seen."""
    log = home / "model.log"
    log.write_text("")

    def replying(reply):
        (home / "model.reply").write_text(reply)
        return lambda: [json.loads(line) for line in log.read_text().splitlines()]

    return replying


def send(code):
    code.box.get_by_placeholder("to Stand-in (standin, through VS Code)?").wait_for()
    code.pick("Send")


def test_the_picker_offers_the_model_where_nothing_fits(code, model):
    seen = model(f"```\n{RULE}\n```")
    code.open("schema.txt", TEXT)
    code.press("Control+k", "t")
    code.box.get_by_placeholder("Say what you meant").wait_for()
    code.type("frobnicate the table names")
    code.row("frobnicate")
    assert "Ask my model" in code.row("").inner_text() and not seen()
    code.pick("Ask my model")
    send(code)
    code.row("your model's rule")
    assert code.text() == TEXT
    code.press("Enter")
    code.expect_text(PLURAL)
    (prompt,) = seen()
    assert "frobnicate the table names" in prompt and "|table box" in prompt


def test_the_code_action_asks_previews_and_applies(code, model):
    model(RULE)
    code.open("tables.txt", TEXT)
    code.retype(1, "table cities")
    code.type_above(1, "# transform: pluralise the table names")
    code.act("Ask my model")
    send(code)
    code.pick("Apply")
    code.expect_text(PLURAL)


def test_a_failure_is_one_line_and_cancel_ends_the_wait(code, model):
    model("fail")
    code.open("failing.txt", TEXT)
    code.retype(1, "table cities")
    code.run("Likewise: Ask my model")
    send(code)
    code.notification("The editor's model gave no reply: The quota is used up.")
    model("wait")
    code.run("Likewise: Ask my model")
    send(code)
    progress = code.page.locator(".statusbar-item", has_text="Asking Stand-in")
    progress.click()
    notifications = code.page.locator(".notifications-center")
    notifications.get_by_role("button", name="Cancel").click()
    notifications.get_by_text("Asking Stand-in").wait_for(state="detached")
    code.press("Escape")
    progress.wait_for(state="detached")
    assert code.text() == TEXT.replace("table city", "table cities")
