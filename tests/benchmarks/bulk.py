"""Times the CLI and the library beside perl and sed, in CPU seconds, and checks that the outputs agree."""

import filecmp
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import likewise

LINES = int(os.environ.get("BENCHMARK_LINES", 2_000_000))
SMALL_LINES = 500
LIKEWISE = (sys.executable, "-m", "likewise")
NAMES = ["mira", "tomas", "wen", "ada", "noor", "ines", "kofi", "lena", "ravi", "omar"]
ACCENTED = ["zoë", "tomáš", "søren", "inês", "józef", "明", "çelik", "renée"]


class Chore(NamedTuple):
    """The examples are the first lines of the input that perl changes, and any that it leaves."""

    name: str
    perl: str
    sed: str | None
    names: tuple[str, ...] = tuple(NAMES)
    end: str = "\n"


_SWAP = (r"s/^([^;]*);([^;]*);/$2;$1;/", r"s/^([^;]*);([^;]*);/\2;\1;/")
CHORES = [
    Chore("swap two fields", *_SWAP),
    Chore("reformat a date", r"s/(\d{4})-(\d\d)-(\d\d)/$3.$2.$1/", r"s/([0-9]{4})-(..)-(..)/\3.\2.\1/"),
    Chore("replace all", r"s/;/ | /g", r"s/;/ | /g"),
    Chore("with a guard", r"s/;/ | /g if /WARN/", r"/WARN/s/;/ | /g"),
    Chore("delete lines", r'$_ = "" if /WARN/', "/WARN/d"),
    Chore("upper-case a field", r"s/^([^;]*)/\U$1/", r"s/^([^;]*)/\U\1/"),
    Chore("add to a number", r"s/(\d+)$/$1+100/e", None),
    Chore("swap, non-ASCII text", *_SWAP, names=tuple(ACCENTED)),
    Chore("swap, CRLF", *_SWAP, end="\r\n"),
]  # fmt: skip


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return [*_small(folder), *(row for chore in CHORES for row in _large(chore, folder)), *_modes(folder)]


def _small(folder):
    path = _write_input(CHORES[0], SMALL_LINES, folder)
    examples = _arguments(_examples(CHORES[0], path))
    _run([*LIKEWISE, "save", "swap", *examples, path], folder)
    commands = {
        "Python's own start": [sys.executable, "-c", ""],
        "perl": ["perl", "-pe", CHORES[0].perl, path],
        "apply, examples": [*LIKEWISE, "apply", *examples, path],
        "apply, instruction": [*LIKEWISE, "apply", "-m", "make it upper case", path],
        "apply, saved": [*LIKEWISE, "apply", "--saved", "swap", path],
        "apply --diff": [*LIKEWISE, "apply", "--diff", *examples, path],
        "explain": [*LIKEWISE, "explain", *examples, path],
        **{
            f"explain --as {dialect}": [*LIKEWISE, "explain", "--as", dialect, *examples, path]
            for dialect in ("python", "sed", "vim", "vscode")
        },
    }
    for name, command in commands.items():
        yield f"{SMALL_LINES} lines: {name}", f"{min(_run(command, folder).seconds for _ in range(3)):.2f} s"
    text = path.read_text()
    transform = likewise.learn(_examples(CHORES[0], path), context=text)
    for call in (transform.apply, transform.doubtful):
        seconds = min(_timed(call, text) for _ in range(5))
        yield f"{SMALL_LINES} lines: Transform.{call.__name__}", f"{seconds * 1000:.2f} ms"


def _large(chore, folder):
    path = _write_input(chore, LINES, folder)
    examples = _examples(chore, path)
    perl = _run(["perl", "-pe", chore.perl, path], folder, "expected").seconds
    ours = _run([*LIKEWISE, "apply", *_arguments(examples), path], folder)
    verdict = "" if filecmp.cmp(folder / "expected", folder / "output", shallow=False) else ", OUTPUT DIFFERS"
    sed = f", sed {_run(['sed', '-E', chore.sed, path], folder).seconds:.2f} s" if chore.sed else ""
    # In a process of its own: a child's peak memory is never less than its parent's.
    code = f"from {__name__} import time_library; time_library({examples!r}, {str(path)!r})"
    library = float(subprocess.check_output([sys.executable, "-c", code]))
    yield (
        f"{LINES:,} lines: {chore.name}",
        f"CLI {ours.seconds:.2f} s ({perl / ours.seconds:.1f}× perl, {ours.megabytes:.0f} MB{verdict}), "
        f"Transform.apply {library:.2f} s, perl {perl:.2f} s{sed}",
    )


def time_library(examples, path):
    text = Path(path).read_bytes().decode()
    print(_timed(likewise.learn(examples, context=text).apply, text))


def _modes(folder):
    path = _write_input(CHORES[0], LINES, folder)
    swap = [*LIKEWISE, "apply", *_arguments(_examples(CHORES[0], path))]
    pairs = {
        "from a pipe": (_piped(swap, path), "perl", _piped(["perl", "-pe", CHORES[0].perl], path)),
        "sort": ([*LIKEWISE, "apply", "-m", "sort the lines", path], "sort", ["sort", path]),
        "--diff": ([*swap, "--diff", path], "perl", ["perl", "-pe", CHORES[0].perl, path]),
        "--in-place": ([*swap, "--in-place", path], "perl -i", ["perl", "-i", "-pe", CHORES[0].perl, path]),
    }
    for name, (command, peer, peer_command) in pairs.items():
        ours, theirs = _run(command, folder), _run(peer_command, folder)
        yield (
            f"{LINES:,} lines: {name}",
            f"CLI {ours.seconds:.2f} s ({ours.megabytes:.0f} MB), {peer} {theirs.seconds:.2f} s",
        )


def _piped(command, path):
    return ["sh", "-c", 'cat "$0" | "$@"', path, *command]


def _write_input(chore, count, folder):
    generator, path = random.Random(1), folder / "input"
    stock = [
        f"{generator.choice(chore.names)};host{generator.randrange(90)};"
        f"{generator.randrange(2015, 2025)}-{generator.randint(1, 12):02}-{generator.randint(1, 28):02};"
        f"{generator.choice(['INFO', 'INFO', 'WARN'])};{generator.choice(['job done', 'disk nearly full'])};"
        f"{generator.randrange(1, 5000)}{chore.end}"
        for _ in range(min(count, 50_000))
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, count, len(stock)):
            file.writelines(stock[: count - start])
    return path


def _examples(chore, path):
    with path.open(encoding="utf-8") as file:
        lines = [next(file) for _ in range(40)]
    perl = ["perl", "-pe", chore.perl]
    pairs = [(line, subprocess.check_output(perl, input=line, encoding="utf-8")) for line in lines]
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    return changed[:2] + [pair for pair in pairs if pair not in changed][-2:]


def _arguments(examples):
    return [argument for example in examples for argument in ("-e", *example)]


def _run(command, folder, output="output"):
    # An installed package has its bytecode compiled.
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment = {**os.environ, **compiled, "LC_ALL": "C.UTF-8"}
    with (folder / output).open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr, cwd=folder, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        stderr.seek(0)
        assert process.returncode == 0, stderr.read().decode()
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)
    )


def _timed(call, argument):
    started = time.process_time()
    call(argument)
    return time.process_time() - started
