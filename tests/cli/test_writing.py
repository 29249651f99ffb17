"""Writing in place, folders and diffs."""

import errno
import os
import pty
import random
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from likewise.cli.inputs import Input
from likewise.cli.replacing import Draft, replace_all
from likewise.errors import InputError
from likewise.transform.files import staged
from tests.cli.running import COMMAND, check, check_refusal, files, run

NAMES = b"Mira Okafor\nWen Zhao\nAda Reyes\n"
GUESS = ["apply", "-e", "Mira Okafor", "Accounts", "--in-place", "names"]


def test_in_place_keeps_the_mode_and_links_and_spares_unchanged_files(workspace):
    files(workspace, real=b"a b\r\n", same=b"alone\n")
    (workspace / "real").chmod(0o751)
    (workspace / "link").symlink_to("real")
    untouched = (workspace / "same").stat().st_ino
    check("apply", "-s", "swap", "--in-place", "real", "link", "same", stdout=b"")
    assert (workspace / "link").is_symlink()
    assert ((workspace / "real").read_bytes(), (workspace / "real").stat().st_mode & 0o777) == (
        b"b, a\r\n",
        0o751,
    )
    assert (workspace / "same").stat().st_ino == untouched


def test_in_place_writes_nothing_if_any_file_is_refused(workspace):
    files(workspace, good=b"a b\n", wide="a b\n".encode("utf-16"))
    check_refusal("apply", "-s", "swap", "--in-place", "good", "wide", says="wide holds NUL")
    assert (workspace / "good").read_bytes() == b"a b\n"


def test_a_failed_write_leaves_every_file_as_it_was(workspace):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    files(workspace, small=b"a b\n", large=b"a b\n" * 100_000)
    arguments = ["apply", "-s", "swap", "--in-place", "small", "large"]
    check_refusal(*arguments, says="Cannot write large", preexec_fn=limit_file_size)
    assert [(workspace / name).read_bytes()[:4] for name in ("small", "large")] == [b"a b\n"] * 2
    assert sorted(os.listdir(workspace)) == [".likewise", "large", "small"]


def test_a_guess_is_written_only_with_yes(workspace):
    files(workspace, names=NAMES)
    done = run(*GUESS)
    assert (done.returncode, (workspace / "names").read_bytes()) == (1, NAMES)
    assert b"--diff" in done.stderr and b"--yes" in done.stderr
    check(*GUESS, "--yes", stdout=b"")
    assert (workspace / "names").read_bytes().startswith(b"Accounts\n")


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"\n", 1), (None, 128 + signal.SIGHUP)])
def test_a_terminal_is_asked_about_a_guess(workspace, answer, status):
    files(workspace, names=NAMES)
    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, *GUESS], stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"[y/N]" not in shown:
            shown += os.read(ours, 1000)
        if answer:
            os.write(ours, answer)
        else:
            process.send_signal(signal.SIGHUP)
    os.close(ours)
    assert b"rule: " in shown and b"Wen Zhao" in shown
    assert (process.returncode, (workspace / "names").read_bytes() != NAMES) == (status, status == 0)
    assert sorted(os.listdir(workspace)) == [".likewise", "names"]


def test_a_failed_rename_names_the_files_that_changed(workspace, capsys):
    files(workspace, one=b"old", two=b"old", three=b"old", draft=b"new")
    drafts = [Draft(Input(name, Path(name)), Path("draft"), Path(name)) for name in ("one", "two", "three")]
    with pytest.raises(InputError, match="Cannot replace two"):
        replace_all(drafts)
    assert capsys.readouterr().err == "likewise: Changed one\n"


def test_an_owner_that_cannot_be_kept_is_no_refusal(workspace, monkeypatch):
    def chown(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    files(workspace, one=b"old")
    monkeypatch.setattr(os, "chown", chown)
    with staged(workspace / "one", [b"new"]) as draft:
        assert draft.read_bytes() == b"new"


def test_a_folder(workspace):
    spared = {
        "d/.hidden": b"a b\n",
        "d/out/x": b"a b\n",
        "d/image": b"a b\n" * 9000 + b"\0",
        "beyond": b"a b\n",
    }
    files(workspace, **spared, **{"d/.gitignore": b"out/\n", "d/x": b"a b\n", "d/e/y": b"c d\n"})
    (workspace / "d/link").symlink_to("../beyond")
    assert "in 2 of 2 files" in check("apply", "-s", "swap", "-i", "d", "d/x", stdout=b"")
    assert [(workspace / name).read_bytes() for name in ("d/x", "d/e/y")] == [b"b, a\n", b"d, c\n"]
    assert {name: (workspace / name).read_bytes() for name in spared} == spared


def test_an_example_keeps_to_the_type_of_its_file(workspace):
    files(workspace, **{"d/a.py": b"  old(1)\n", "d/b.py": b"old(2)\n", "d/c.md": b"See old(1).\n"})
    rule = ["apply", "-e", "old(1)", "new(1)", "-m", 'replace "old" with "new"', "d"]
    assert "Keeping to *.py" in check(*rule, stdout=b"  new(1)\nnew(2)\n")
    check(*rule, "--glob", "*.md", stdout=b"See new(1).\n")
    files(workspace, **{"d/a.py": b"older(1)\n"})
    made_up = ["apply", "-e", "older(x)", "newer(x)", "-m", 'replace "older" with "newer"', "d"]
    assert "Keeping to *.py" in check(*made_up, stdout=b"newer(1)\nold(2)\n")


def test_diff_shows_the_changed_lines(workspace):
    files(workspace, one=b"1\n2\n3\n4\n# a\n5", two=b"z\n", three=b"b\nc\na\n")
    expected = b"--- ./one\n+++ ./one\n@@ -2,5 +2,4 @@\n 2\n 3\n 4\n-# a\n 5\n\\ No newline at end of file\n"
    check("apply", "-s", "quiet", "--diff", "one", "two", stdout=expected)
    check(
        "apply",
        "-s",
        "order",
        "--diff",
        "three",
        stdout=b"--- ./three\n+++ ./three\n@@ -1,3 +1,3 @@\n+a\n b\n c\n-a\n",
    )
    coloured = run("apply", "-s", "swap", "--diff", "--color=always", stdin=b"a b\n").stdout
    assert b"\x1b[32m+b, a\x1b[0m\n" in coloured


@pytest.mark.parametrize("rule", ["swap", "order", "quiet"])
@pytest.mark.parametrize("tool", ["git apply", "patch -p0", "patch -p1"])
def test_a_diff_patches_the_right_files(workspace, monkeypatch, rule, tool):
    generator = random.Random(rule)
    subprocess.run(["git", "init", "-q"], check=True)
    names = ["x", "d/x", "d/my file", 'd/é "q"\t\\', "d/long", "d/empty"]
    for name, length, end in zip(names, (9, 40, 40, 5, 40_000, 0), (b"\n", b"\r\n") * 3, strict=True):
        lines = generator.choices([b"a b", b"# c", b"alone", b"", b"\xe2\x82\xac"], [1, 1, 5, 1, 1], k=length)
        files(workspace / "sub", **{name: b"\xef\xbb\xbf" * (length == 40) + end.join(lines)})
    monkeypatch.chdir("sub")
    expected = [run("apply", "-s", rule, name).stdout for name in names[1:]]
    spared = Path("x").read_bytes()
    diff = run("apply", "-s", rule, "--diff", str(workspace / "sub/d")).stdout
    subprocess.run(tool.split(), input=diff, check=True)
    assert [Path(name).read_bytes() for name in names] == [spared, *expected]
