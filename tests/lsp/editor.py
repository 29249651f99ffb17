"""A small editor that talks to the real server over stdio, with a buffer of its own to compare against."""

import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
from codecs import BOM_UTF8
from pathlib import Path

from pygls.uris import to_fs_path
from rapidfuzz.distance import Postfix, Prefix

PATIENCE = 30
CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
    },
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True},
        "inlayHint": {"refreshSupport": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
}
SERVE = "from likewise.lsp.server import serve; serve()"


def doubting(test):
    """A server that doubts each `line` that passes this test, so that retraining cannot move the marks."""
    judge = f"lambda self, lines: [number for number, line in enumerate(lines) if {test}]"
    return f"from likewise.ranking.doubts import Belief\nBelief.doubtful = {judge}\n{SERVE}"


class ResponseError(Exception):
    pass


class Editor:
    """Handles the server's messages whenever it waits, so a test runs on one thread."""

    def __init__(
        self, folder, encoding="utf-16", settings=None, capabilities=CAPABILITIES, script=SERVE, name="test"
    ):
        self.folder, self.encoding = folder, encoding
        self.process = subprocess.Popen(
            [sys.executable, "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"XDG_CONFIG_HOME": str(folder / "config")},
        )
        self.files, self.received, self.responses = {}, [], {}
        self.answers = {
            "workspace/applyEdit": self.apply_edit,
            "window/showDocument": lambda _: {"success": True},
        }
        self._inbox, self._numbers = queue.Queue(), itertools.count(1)
        threading.Thread(target=self._read, daemon=True).start()
        self.initialized = self.request(
            "initialize",
            processId=None,
            clientInfo={"name": name},
            rootUri=folder.as_uri(),
            capabilities=capabilities | {"general": {"positionEncodings": [encoding]}},
            initializationOptions=settings,
        )
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.wait_for_response(self.start("shutdown", None))
            self._send({"method": "exit"})
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def open(self, text, name=None):
        file = File(self, (self.folder / (name or f"file{next(self._numbers)}.txt")).as_uri(), text)
        self.files[file.uri] = file
        document = {"uri": file.uri, "languageId": "plaintext", "version": file.version, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)
        return file

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def start(self, method, params):
        number = next(self._numbers)
        self._send({"id": number, "method": method, "params": params})
        return number

    def request(self, method, **params):
        return self.wait_for_response(self.start(method, params))

    def command(self, name, /, **argument):
        return self.request(
            "workspace/executeCommand", command=f"likewise.server.{name}", arguments=[argument]
        )

    def wait_for_response(self, number):
        self.wait_until(lambda: number in self.responses)
        response = self.responses.pop(number)
        if "error" in response:
            raise ResponseError(response["error"])
        return response.get("result")

    def wait_until(self, condition):
        while not condition():
            message = self._inbox.get(timeout=PATIENCE)
            if "method" not in message:
                self.responses[message["id"]] = message
                continue
            self.received.append(message)
            if "id" in message:
                answer = self.answers.get(message["method"], lambda _: None)
                self._send({"id": message["id"], "result": answer(message.get("params"))})

    def sent(self, method):
        """The parameters of each message of this kind from the server."""
        return [message.get("params") for message in self.received if message["method"] == method]

    def will_answer(self, *titles):
        """None dismisses a question."""
        answers = iter(titles)
        self.answers["window/showMessageRequest"] = lambda _: (title := next(answers)) and {"title": title}

    def questions(self):
        return [params["message"] for params in self.sent("window/showMessageRequest")]

    def apply_edit(self, params):
        """Edits that need confirming stay unticked. A file that is not open is changed on disk."""
        edit = params["edit"]
        notes = edit.get("changeAnnotations", {})
        unticked = [name for name, note in notes.items() if note.get("needsConfirmation")]
        documents = edit.get("documentChanges") or [
            {"textDocument": {"uri": uri, "version": None}, "edits": edits}
            for uri, edits in edit["changes"].items()
        ]
        for document in documents:
            uri, version = document["textDocument"]["uri"], document["textDocument"].get("version")
            changes = [
                {"range": one["range"], "text": one["newText"]}
                for one in reversed(document["edits"])
                if one.get("annotationId") not in unticked
            ]
            if uri not in self.files:
                path = Path(to_fs_path(uri))
                content = path.read_bytes()
                text = Text(content.decode("utf-8-sig"), self.encoding)
                text.change(changes)
                path.write_bytes(text.text.encode("utf-8-sig" if content.startswith(BOM_UTF8) else "utf-8"))
            elif version in (None, self.files[uri].version):
                self.files[uri].change(changes)
            else:
                return {"applied": False}
        return {"applied": True}

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))


class Text:
    """A text to type in, with the protocol's positions worked out the slow and obvious way."""

    def __init__(self, text, encoding):
        self.text, self.encoding = text, encoding

    def position(self, offset):
        *earlier, line = re.split(r"\r\n|\n", self.text[:offset])
        return {"line": len(earlier), "character": self.width(line)}

    def offset(self, position):
        parts = re.split(r"(\r\n|\n)", self.text)
        if 2 * position["line"] >= len(parts):
            return len(self.text)
        line = parts[2 * position["line"]]
        widths = itertools.accumulate(map(self.width, line))
        return len("".join(parts[: 2 * position["line"]])) + sum(
            width <= position["character"] for width in widths
        )

    def width(self, text):
        unit = {"utf-8": 1, "utf-16": 2, "utf-32": 4}[self.encoding]
        return len(text.encode(self.encoding + "-le" * (unit > 1), "surrogatepass")) // unit

    def apply(self, change):
        start, end = (self.offset(change["range"][side]) for side in ("start", "end"))
        self.text = self.text[:start] + change["text"] + self.text[end:]

    def change(self, changes):
        for change in changes:
            self.apply(change)

    def retype(self, old, new):
        """Edits the first place where `old` stands."""
        assert old in self.text
        for change in self.changes_to(self.text.replace(old, new, 1)):
            self.change([change])

    def type_line(self, line, text):
        """Opens a line above another and types in it."""
        start = self.offset({"line": line, "character": 0})
        self.change([self.replacement(start, start, "\r\n" if "\r\n" in self.text else "\n")])
        for change in self.keystrokes(start, start, text):
            self.change([change])

    def paste(self, old, new):
        start = self.text.index(old)
        self.change([self.replacement(start, start + len(old), new)])

    def changes_to(self, text):
        """As a person would get there: the old characters go at once, and the new come key by key."""
        head = Prefix.similarity(self.text, text)
        tail = Postfix.similarity(self.text[head:], text[head:])
        return self.keystrokes(head, len(self.text) - tail, text[head : len(text) - tail])

    def keystrokes(self, start, end, typed):
        if start < end:
            yield self.replacement(start, end, "")
        for key in re.findall(r"\r\n|.", typed, re.DOTALL):
            yield self.replacement(start, start, key)
            start += len(key)

    def replacement(self, start, end, text):
        return {"range": {"start": self.position(start), "end": self.position(end)}, "text": text}


class File(Text):
    def __init__(self, editor, uri, text):
        super().__init__(text, editor.encoding)
        self.editor, self.uri, self.version = editor, uri, 1
        self.identifier = {"uri": uri}

    def change(self, changes):
        super().change(changes)
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.editor.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def close(self):
        self.editor.notify("textDocument/didClose", textDocument=self.identifier)

    def actions(self, line, last=None, **context):
        params = {"textDocument": self.identifier, "range": lines(line, last)}
        return self.editor.request(
            "textDocument/codeAction", **params, context={"diagnostics": [], **context}
        )

    def action(self, wanted, line, last=None):
        """The first action with this in its kind or title."""
        actions = self.actions(line, last)
        found = [action for action in actions if action["kind"].endswith(wanted) or wanted in action["title"]]
        assert found, [action["title"] for action in actions]
        return found[0]

    def run(self, action):
        command = action["command"]
        return self.editor.request(
            "workspace/executeCommand", command=command["command"], arguments=command["arguments"]
        )

    def choose(self, wanted, line, last=None):
        return self.run(self.action(wanted, line, last))

    def command(self, name, /, **argument):
        return self.editor.command(name, uri=self.uri, **argument)

    def hover(self, line):
        position = {"line": line, "character": 0}
        hover = self.editor.request("textDocument/hover", textDocument=self.identifier, position=position)
        return hover and hover["contents"]["value"]

    def hints(self, first=0, last=100):
        hints = self.editor.request(
            "textDocument/inlayHint", textDocument=self.identifier, range=lines(first, last)
        )
        return {hint["position"]["line"]: hint["label"] for hint in hints}

    def lenses(self):
        return self.editor.request("textDocument/codeLens", textDocument=self.identifier)

    def marks(self):
        return {mark["range"]["start"]["line"]: mark["code"] for mark in self.diagnostics()}

    def diagnostics(self):
        """Waits for those of this version."""

        def current():
            published = self.editor.sent("textDocument/publishDiagnostics")
            return [
                params
                for params in published
                if (params["uri"], params["version"]) == (self.uri, self.version)
            ]

        self.editor.wait_until(current)
        return current()[-1]["diagnostics"]


def lines(first, last=None):
    """A cursor on a line, or a selection of whole lines."""
    end = first if last is None else last + 1
    return {"start": {"line": first, "character": 0}, "end": {"line": end, "character": 0}}
