"""The transport and its settings, against a stand-in server."""

import asyncio
import logging
import socket
import time

import pytest

import likewise
from likewise.endpoint import Endpoint, configured
from likewise.endpoint.settings import settings_path
from tests.asking.standin import KEY, saying, sending, serving, silent


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)


def trickling(handler):
    sending(b"", **{"Content-Length": 10**6})(handler)
    while True:
        handler.wfile.write(b" ")
        time.sleep(0.02)


def test_sends_the_prompt_and_the_key_and_logs_no_key(server, caplog):
    server.respond = saying("a => b")
    with caplog.at_level(logging.DEBUG):
        assert configured()("hé") == "a => b"
    ((path, headers, body),) = server.requests
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert body == {"model": "standin", "messages": [{"role": "user", "content": "hé"}], "stream": False}
    assert caplog.text and KEY not in f"{caplog.text} {configured()} {configured()!r}"


@pytest.mark.parametrize(
    ("respond", "says"),
    [
        (
            sending({"error": {"message": f"Bad key {KEY[:12]}***"}}, 401),
            "did not accept the key (HTTP 401).",
        ),
        (
            sending({"error": {"message": "Slow down."}}, 429),
            "rate limit or its quota (HTTP 429: Slow down).",
        ),
        (sending({"error": "no such model"}, 404), "check the url and the name (HTTP 404: no such model)."),
        (sending({"error": {"message": f"oops\n{KEY}"}}, 500), "failed (HTTP 500: oops [key])."),
        (sending(b"", 307, Location="/elsewhere"), "redirects are not followed (HTTP 307)."),
        (sending(b"<html>"), "sent no chat completion."),
        (sending(b"[" * 100_000), "sent no chat completion."),
        (sending(b'{"choices": [', **{"Content-Length": 99}), "broke off its reply."),
        (lambda _: None, "broke off its reply."),
        (sending({"choices": []}), "sent an empty reply."),
        (saying(None), "sent an empty reply."),
        (saying(" \n"), "sent an empty reply."),
        (saying("a => b", "length"), "cut off at its limit on length."),
        (saying("", "content_filter"), "withheld by a content filter."),
        (saying("x" * 3_000_000), "sent a reply of over 1 MB."),
    ],
)
def test_a_failure_is_one_line_and_one_request(server, respond, says):
    server.respond = respond
    with pytest.raises(likewise.ModelError) as raised:
        likewise.learn([("a b", "b a")], model=configured())
    message = str(raised.value)
    assert message.startswith(f"The model standin at {server.url} ") and message.endswith(says)
    assert len(server.requests) == 1


@pytest.mark.parametrize("respond", [silent, trickling])
def test_the_timeout_is_for_the_whole_reply(server, monkeypatch, respond):
    server.respond = respond
    monkeypatch.setenv("LIKEWISE_MODEL_TIMEOUT", "0.3")
    with pytest.raises(likewise.ModelError, match=r"did not answer within 0\.3 seconds"):
        configured()("hello")


def test_a_refused_connection():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(likewise.ModelError, match="could not be reached"):
            Endpoint(f"http://127.0.0.1:{closed.getsockname()[1]}/v1", "m")("hello")


def test_cancelling_closes_the_connection(server):
    async def cancel():
        task = asyncio.create_task(configured().reply("hello"))
        await asyncio.to_thread(server.asked.wait, 30)
        task.cancel()
        await asyncio.wait([task])

    server.respond = silent
    asyncio.run(cancel())
    assert server.hung_up.wait(30)


def test_works_inside_a_running_loop(server):
    async def notebook():
        return configured()("hello")

    server.respond = saying("hi")
    assert asyncio.run(notebook()) == "hi"


def test_a_local_model_is_asked_past_any_proxy(server, monkeypatch):
    server.respond = saying("hi")
    with serving() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        assert (configured()("hello"), proxy.requests) == ("hi", [])


def test_a_key_goes_only_to_the_url_that_it_was_set_for(server, monkeypatch):
    write_settings(f'url = "{server.url}/other"\nname = "filed"\nkey = "filed-key"\ntimeout = 5')
    monkeypatch.delenv("LIKEWISE_MODEL_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "another-key")
    server.respond = saying("hi")
    configured()("hello")
    assert "Authorization" not in server.requests[0][1]
    monkeypatch.delenv("LIKEWISE_MODEL_URL")
    assert configured() == Endpoint(f"{server.url}/other", "standin", "filed-key", 5)


def test_a_workspace_sets_up_nothing(workspace):
    (workspace / ".likewise").mkdir()
    for name in (".likewise/model.toml", "model.toml"):
        (workspace / name).write_text('url = "http://127.0.0.1/v1"\nname = "m"')
    (workspace / ".env").write_text("LIKEWISE_MODEL_URL=http://127.0.0.1/v1\nLIKEWISE_MODEL_NAME=m")
    with pytest.raises(likewise.ModelError, match="No model is set up"):
        configured()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("key = SECRET", "not valid TOML (at line 1, column 7)"),
        ('SECRET = "x"', "may hold only url, name, key, timeout"),
        ('url = "SECRET"\nname = "m"', "url must be like"),
        ('url = "http://me:SECRET@127.0.0.1/v1"\nname = "m"', "no password or query"),
        ('url = "http://127.0.0.1/v1?key=SECRET"\nname = "m"', "no password or query"),
        ('url = "http://127.0.0.1:SECRET/v1"\nname = "m"', "url must be like"),
        ('url = "http://127.0.0.1/v1"', "needs a name"),
        ('url = "http://127.0.0.1/v1"\nname = "m"\nkey = "SECRET\\n"', "key must be"),
        ('url = "http://127.0.0.1/v1"\nname = "m"\ntimeout = "SECRET"', "number of seconds"),
    ],
)
def test_bad_settings_are_named_and_not_quoted(text, says):
    write_settings(text)
    with pytest.raises(likewise.ModelError) as raised:
        configured()
    assert says in str(raised.value) and "SECRET" not in str(raised.value)
