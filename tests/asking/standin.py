"""A stand-in for an OpenAI-compatible server, on 127.0.0.1."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-standin-0123456789"


def sending(body, status=200, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def respond(handler):
        handler.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(data)

    return respond


def saying(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return sending({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


def silent(handler):
    """Waits until the client hangs up."""
    handler.rfile.read(1)
    handler.server.hung_up.set()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        self.server.asked.set()
        with suppress(ConnectionError):
            self.server.respond(self)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {
            "LIKEWISE_MODEL_URL": self.url,
            "LIKEWISE_MODEL_NAME": "standin",
            "LIKEWISE_MODEL_KEY": KEY,
        }
        self.requests, self.respond = [], saying("")
        self.asked, self.hung_up = threading.Event(), threading.Event()

    @property
    def prompts(self):
        return [body["messages"][0]["content"] for _, _, body in self.requests]


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
