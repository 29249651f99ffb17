"""Runs the real command."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "likewise"]
EXAMPLE = ["-e", "Mira Okafor", "Okafor, Mira"]


def run(*arguments, stdin=b"", **options):
    return subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, **options)


def check(*arguments, stdin=b"", stdout):
    done = run(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (0, stdout), done.stderr
    return done.stderr.decode()


def check_refusal(*arguments, stdin=b"", says, **options):
    done = run(*arguments, stdin=stdin, **options)
    assert (done.returncode != 0, done.stdout) == (True, b"")
    (message,) = done.stderr.decode().splitlines()
    assert message.startswith("likewise: ") and says in message


def files(workspace, **contents):
    for name, content in contents.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(content)
