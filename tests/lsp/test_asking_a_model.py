"""The action "Ask my model", by both routes."""

from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from tests.asking.standin import KEY, saying, sending, serving, silent
from tests.asking.test_opinion import PLURAL, RULE, TEXT
from tests.lsp.editor import SERVE, Editor, lines

COMMENT = "# transform: pluralise the table names"
EDITED = TEXT.replace("table city", "table cities")


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asking")
    (folder / "config/likewise").mkdir(parents=True)
    with serving() as server:
        (folder / "config/likewise/model.toml").write_text(f'url="{server.url}"\nname="standin"\nkey="{KEY}"')
        with Editor(folder) as editor:
            yield editor, server


@pytest.fixture
def server(pair):
    editor, server = pair
    editor.received.clear()
    server.requests.clear()
    server.asked.clear()
    server.hung_up.clear()
    server.respond = saying(RULE)
    return server


@pytest.fixture
def file(pair, server):
    return taught(pair[0])


def taught(editor):
    file = editor.open(TEXT)
    file.retype("table city", "table cities")
    file.type_line(0, COMMENT)
    return file


def ask(file, *answers, **argument):
    file.editor.will_answer(*answers)
    return file.command("askModel", apply=False, **argument)


def start_asking(file, server):
    file.editor.will_answer("Send")
    argument = {"uri": file.uri, "apply": False}
    number = file.editor.start(
        "workspace/executeCommand", {"command": "likewise.server.askModel", "arguments": [argument]}
    )
    file.editor.wait_until(file.editor.questions)
    assert server.asked.wait(30)
    return number


def test_the_action_says_where_it_sends_then_previews_and_applies(file, server):
    file.editor.will_answer("Send", "Apply")
    assert file.choose("Ask my model", 1)["changed"] == 2
    sending_question, applying_question = file.editor.questions()
    assert (
        f"standin at {server.url}?" in sending_question and "The rule is your model's." in applying_question
    )
    (prompt,) = server.prompts
    assert file.text == PLURAL and "|table city\nbecomes:\n|table cities" in prompt and COMMENT not in prompt
    assert KEY not in str(file.editor.received)


def test_nothing_but_the_action_asks(file, server):
    def look_and_type():
        assert file.hover(0) and file.lenses() and file.actions(1) and file.command("preview")
        file.hints()
        file.type_line(5, "table cat")

    look_and_type()
    assert not server.requests
    ask(file, "Send")
    look_and_type()
    assert len(server.requests) == 1
    assert file.hints().keys() == {2, 4} and "your model's" in file.hover(0).replace("\\", "")


def test_the_prompt_can_be_read_first(file, server):
    assert (
        ask(file, "Read the prompt")["cancelled"] and ask(file, "Cancel")["cancelled"] and not server.requests
    )
    (shown,) = file.editor.sent("window/showDocument")
    ask(file, "Send")
    assert [Path(to_fs_path(shown["uri"])).read_text()] == server.prompts


def test_is_first_where_nothing_fits_and_absent_for_a_typed_rule(pair, server):
    file = pair[0].open(TEXT)
    assert not file.command("preview").get("askable")
    assert file.command("preview", instruction="frobnicate the table names")["askable"]
    file.type_line(0, "# transform: frobnicate the table names")
    assert file.actions(0)[0]["title"] == "Ask my model"
    ask(file, "Send")
    assert file.command("result")["text"] == PLURAL and file.actions(0)[-1]["title"] == "Ask my model"
    file.paste("frobnicate the table names", "table $n => view $n")
    assert "Ask my model" not in [action["title"] for action in file.actions(0)]
    assert "nothing to ask" in ask(file)["error"]


@pytest.mark.parametrize(("sure", "place"), [(False, 0), (True, -1)])
def test_is_first_if_the_rule_is_a_guess(pair, sure, place):
    script = f"from likewise import Transform\nTransform.sure = {sure}\n{SERVE}"
    with Editor(pair[0].folder, script=script) as editor:
        file = editor.open("a b\nc d\ne f\n")
        file.retype("a b", "b, a")
        assert file.actions(0)[place]["title"] == "Ask my model"


def test_other_words_or_a_contrary_example_set_the_rule_aside(file, server):
    ask(file, "Send")
    assert not file.command("preview", instruction="replace city with cities")["asked"]
    assert file.command("preview")["asked"]
    file.retype("table box", "table boxies")
    preview = file.command("preview")
    assert not preview["asked"] and len(server.requests) == 1


def test_the_rule_can_be_saved(file, server):
    ask(file, "Send")
    file.command("save", name="plural")
    other = file.editor.open(TEXT)
    assert other.command("result", saved="plural")["text"] == PLURAL and len(server.requests) == 1


@pytest.mark.parametrize(
    ("respond", "says", "requests"),
    [(sending({}, 429), "HTTP 429", 1), (saying("$a $b => $b"), "no usable rule", 2)],
)
def test_a_failure_is_one_message_and_changes_nothing(file, server, respond, says, requests):
    server.respond, before = respond, file.command("result")
    assert says in ask(file, "Send")["error"] and len(server.requests) == requests
    assert len(file.editor.sent("window/showMessage")) == 1 and file.command("result") == before


def test_other_work_goes_on_meanwhile_and_cancel_hangs_up(file, server):
    server.respond = silent
    start_asking(file, server)
    editor = file.editor
    assert "Transform by example" in file.hover(0)

    def progress():
        return [
            each for each in editor.sent("$/progress") if "Asking standin" in each["value"].get("message", "")
        ]

    editor.wait_until(progress)
    editor.notify("window/workDoneProgress/cancel", token=progress()[0]["token"])
    assert server.hung_up.wait(30) and file.text == f"{COMMENT}\n{EDITED}"


def test_a_reply_outlives_typing_meanwhile(file, server):
    def late(handler):
        server.hung_up.wait(30)
        saying(RULE)(handler)

    server.respond = late
    number = start_asking(file, server)
    file.type_line(4, "view more")
    server.hung_up.set()
    assert file.editor.wait_for_response(number) == {} and file.hints().keys() == {2, 5}


def test_with_no_model_it_is_not_offered(editor):
    file = taught(editor)
    assert "Ask my model" not in [action["title"] for action in file.actions(1)]
    assert "No model is set up" in ask(file)["error"]


def test_the_editors_own_model(tmp_path):
    with Editor(tmp_path, settings={"clientModels": True}) as editor:
        file = taught(editor)
        assert file.action("Ask my model", 1) and not editor.sent("likewise/chooseModel")
        assert "No model is set up" in ask(file)["error"]
        editor.answers["likewise/chooseModel"] = lambda _: {"id": "7", "name": "Theirs"}
        assert ask(file, "Send, and don't ask again")["error"] == "The model Theirs sent an empty reply."
        editor.answers["likewise/promptModel"] = lambda params: params["id"] == "7" and RULE
        assert ask(file, range=lines(1)) == {} and file.command("result")["text"] == PLURAL
        assert len(editor.questions()) == 1
