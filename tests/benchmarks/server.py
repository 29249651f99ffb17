"""Times the real server over stdio. Waits are by the clock; a keystroke costs the server's CPU time."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from pygls.workspace import TextDocument

from tests.benchmarks.traces import PEOPLE, SURNAMES
from tests.lsp.editor import Editor, lines

KEYSTROKES = 500
HOVERS = 9


def measure():
    with tempfile.TemporaryDirectory() as folder:
        bare = _timed(lambda: subprocess.run([sys.executable, "-c", "import pygls.lsp.server"], check=True))
        started = time.perf_counter()
        with Editor(Path(folder)) as editor:
            start_up = time.perf_counter() - started
            editor.answers["workspace/applyEdit"] = lambda _: {"applied": False}
            editor.command("listSaved")  # Waits for the models.
            return [
                ("Server: start to the initialize reply", f"{_ms(start_up)} (importing pygls: {_ms(bare)})"),
                *_typing(editor),
                *(row for count in (500, 50_000) for row in _hover(editor, count)),
                *(_template(editor, count) for count in (500, 50_000)),
                *_whole_file(editor),
            ]


def _typing(editor):
    text = _rows(300_000)
    file = editor.open(text)
    server = psutil.Process(editor.process.pid)

    def cost(step):
        file.hover(0)
        before = sum(server.cpu_times()[:2])
        for number in range(KEYSTROKES):
            step(number)
        file.hover(0)
        return (sum(server.cpu_times()[:2]) - before) / KEYSTROKES

    keystroke = cost(lambda number: _replace(file, 120_000, 0, 0, "\n" if number % 40 == 39 else "x"))
    cursor_move = cost(lambda number: file.actions(120_000 + number % 20, triggerKind=2))
    for number in range(KEYSTROKES):
        _replace(file, 200_000 + 3 * number, 0, 0, "x")
    bulb = cost(lambda _: file.actions(200_000 + 3 * (KEYSTROKES - 1), triggerKind=2))
    file.close()
    stock = TextDocument(file.uri, text)
    size = f"{len(text) / 1e6:.0f} MB"
    return [
        (
            f"Server: a keystroke, {size}",
            f"{_ms(keystroke)} (pygls splitting the lines: {_ms(_timed(lambda: stock.lines))})",
        ),
        (f"Server: code actions on a cursor move, {size}", _ms(cursor_move)),
        (f"Server: the light bulb on the newest of {KEYSTROKES} edits, {size}", _ms(bulb)),
    ]


def _hover(editor, count):
    for label, comment in (
        ("an example", ""),
        ("an example and an instruction", "# transform: surname first\n"),
    ):
        waits = []
        for number in range(HOVERS):
            file = editor.open(_rows(count))
            given, surname = _name(number)
            _replace(file, number, 0, len(given) + 1 + len(surname), f"{surname} {given}")
            _replace(file, number, 0, 0, comment)
            file.actions(0, triggerKind=2, only=["source"])  # Waits until the file is open.
            started = time.perf_counter()
            line = number + bool(comment)
            _replace(file, line, len(surname), len(surname), ",")
            assert file.hover(line)
            waits.append(time.perf_counter() - started)
            file.close()
        yield f"Server: keystroke to hover, {count:,} lines, {label}", _ms(statistics.median(waits))


def _template(editor, count):
    calls = (
        f"check(total({number}), [1, 2])\nx = {number}\ncheck(\n    a, {number})\n"
        for number in range(count // 4)
    )
    comment = "# transform: check($a, $b) => same($b, $a)"
    file, waits = editor.open(f"{comment}\n{''.join(calls)}", f"checks{count}.py"), []
    for _ in range(HOVERS):
        _replace(file, 0, comment.index("same"), comment.index("same"), "x")
        waits.append(_timed(lambda: file.hover(0) and file.hints(0, 60)))
    file.close()
    return f"Server: keystroke to hover and hints, {count:,} lines, a rule that spans lines", _ms(
        statistics.median(waits)
    )


def _whole_file(editor):
    file = editor.open(_rows(100_000))
    _replace(file, 0, 0, len("Mira Okafor"), "Okafor, Mira")
    file.command("preview")
    waits = [_timed(lambda: file.hints(50_000, 50_060)) for _ in range(HOVERS)]
    yield "Server: inlay hints for a screen, 100,000 lines", _ms(statistics.median(waits))
    applying = _timed(lambda: file.command("apply", range=lines(0), quiet=True))
    assert editor.sent("workspace/applyEdit")
    yield "Server: command to edit, 100,000 lines changed", _ms(applying)


def _replace(file, line, start, end, text):
    """Leaves the slow reference buffer out."""
    file.version += 1
    place = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
    file.editor.notify(
        "textDocument/didChange",
        textDocument={"uri": file.uri, "version": file.version},
        contentChanges=[{"range": place, "text": text}],
    )


def _name(number):
    return PEOPLE[number % len(PEOPLE)], SURNAMES[number % len(SURNAMES)]


def _rows(count):
    return "".join(
        f"{' '.join(_name(number))};{number * 7919 % 100_003};row {number};active\n"
        for number in range(count)
    )


def _timed(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def _ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


if __name__ == "__main__":
    for label, figure in measure():
        print(f"{label}: {figure}")
