"""`--ask`, with the real command and a stand-in server."""

import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.asking.standin import KEY, saying, sending, silent
from tests.asking.test_opinion import EXAMPLE, PLURAL, RULE, TEXT
from tests.cli.running import COMMAND, check, check_refusal, run

ASK = ["-e", *EXAMPLE, "-m", "pluralise the table names", "--ask"]
WATCHED = """
import os, sys
REACHING = ("socket.connect", "socket.get", "socket.send")
sys.addaudithook(lambda event, _: event.startswith(REACHING) and os._exit(99))
from likewise.cli.main import main
main()
"""


@pytest.fixture
def schema(workspace):
    (path := workspace / "schema.txt").write_text(TEXT)
    return path


def test_says_where_it_asks_and_shows_the_very_prompt(server, schema):
    server.respond = saying(f"```\n{RULE}\n```")
    shown = run("explain", *ASK, "--prompt", schema).stdout.decode()
    assert not server.requests
    messages = check("apply", *ASK, schema, stdout=PLURAL.encode()).splitlines()
    assert messages[0].startswith(f"likewise: asking standin at {server.url}: ")
    assert messages[1].startswith("likewise: your model's rule: table ")
    assert server.prompts == [shown.removesuffix("\n")]


def test_in_place_takes_the_rule_for_a_guess(server, schema):
    server.respond = saying(RULE)
    done = run("apply", *ASK, "--in-place", schema)
    assert (done.returncode, schema.read_text()) == (1, TEXT) and b"is a guess" in done.stderr
    check("apply", *ASK, "--in-place", "--yes", schema, stdout=b"")
    assert schema.read_text() == PLURAL


def test_a_saved_rule_needs_no_model_and_holds_no_key(server, schema, workspace):
    server.respond = saying(RULE)
    assert run("save", "plural", *ASK, schema).returncode == 0
    check("apply", "--saved", "plural", schema, stdout=PLURAL.encode())
    (saved,) = (workspace / ".likewise").iterdir()
    assert len(server.requests) == 1 and KEY not in saved.read_text() and server.url not in saved.read_text()


def test_a_failure_changes_nothing(server, schema):
    server.respond = sending({"error": {"message": KEY}}, 401)
    done = run("apply", *ASK, "--in-place", "--yes", schema)
    assert (done.returncode, schema.read_text()) == (1, TEXT)
    _, failure = done.stderr.decode().splitlines()
    assert failure == f"likewise: The model standin at {server.url} did not accept the key (HTTP 401)."


def test_an_interrupt_cancels(server, schema):
    server.respond = silent
    command = [*COMMAND, "apply", *ASK, "-iy", schema]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job would ignore it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        assert server.asked.wait(120)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, schema.read_text()) == (130, TEXT) and server.hung_up.wait(30)


def test_a_large_input_is_asked_about_once(server, workspace):
    (workspace / "dates.txt").write_text(
        "on 03/04/2024\n" * 50_003 + "on 25/04/2024\n" + "on 05/04/2024\n" * 40_000
    )
    server.respond = saying('${d:date} => ${d:/date("{YYYY}-{MM}-{DD}")}')
    done = run("apply", "-m", "make them sortable", "--ask", "dates.txt")
    assert done.stdout.startswith(b"on 2024-04-03\n") and len(server.requests) == 1


def test_refuses_with_no_model_or_nothing_to_ask(schema):
    check_refusal("apply", *ASK, schema, says="No model is set up")
    check_refusal("apply", "--saved", "plural", "--ask", schema, says="nothing to ask")
    check_refusal("explain", "-m", "$a => $a", "--prompt", schema, says="nothing to ask")


def test_no_connection_is_opened_unasked_even_with_a_model_set_up(server, schema):
    def status(*arguments):
        return subprocess.run(
            [sys.executable, "-c", WATCHED, *arguments, schema], capture_output=True
        ).returncode

    assert status("apply", *ASK[:-1]) == 0
    assert status("apply", "-m", "frobnicate the table names") == 1
    assert status("apply", *ASK) == 99
