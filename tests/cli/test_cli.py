"""Runs the real command. Most cases use a saved rule, so that they do not depend on the ranking."""

import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from likewise import Transform
from likewise.language.conditions import Not
from likewise.language.conversions.dates import Date
from likewise.language.ordering import Sort
from likewise.language.steps import Keep
from likewise.transform.saved import Store
from tests.transform.programs import SWAP, has, program, rewrite

COMMAND = [sys.executable, "-m", "likewise"]
EXAMPLE = ["-e", "Mira Okafor", "Okafor, Mira"]
RULES = {
    "swap": SWAP,
    "order": Sort(),
    "quiet": Keep(Not(has("^#"))),
    "dates": rewrite(r"\d+/\d+/\d+", (0, Date("{YYYY}-{MM}-{DD}"))),
}


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    for name, step in RULES.items():
        Store(tmp_path).save(name, Transform.of(program(step)), "workspace")
    return tmp_path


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
        (workspace / name).write_bytes(content)


def test_applies_an_example_to_stdin():
    check("apply", *EXAMPLE, stdin=b"Tomas Lindqvist\nWen Zhao\n", stdout=b"Lindqvist, Tomas\nZhao, Wen\n")


def test_keeps_bytes_outside_the_edit():
    check(
        "apply",
        "-s",
        "swap",
        stdin=b"\xef\xbb\xbfa b\r\n\xe9 c\n\nd e",
        stdout=b"\xef\xbb\xbfb, a\r\nc, \xe9\n\ne, d",
    )


def test_each_file_is_its_own_text(workspace):
    files(workspace, one=b"b\na", two=b"d\nc\n")
    check("apply", "-s", "order", "one", "-", "two", stdin=b"f\ne\n", stdout=b"a\nb\ne\nf\nc\nd\n")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["apply"], "Give an example"),
        (["apply", "--wrong"], "--wrong"),
        (["apply", "-e", "a", "b", "-e", "a", "c"], "contradict"),
        (["apply", "-s", "swap", "missing"], "Cannot read missing"),
        (["apply", "-s", "swap", "."], "Is a directory"),
        (["apply", "-s", "swap", "--in-place"], "needs files"),
        (["apply", "-s", "nameless"], "No transform is saved"),
        (["explain", "-s", "order", "--as", "sed"], "cannot be exported for sed"),
        (["save", "../up", "-s", "swap"], "A name has"),
    ],
)
def test_refusals_are_one_line(arguments, says):
    check_refusal(*arguments, says=says)


def test_a_late_nul_is_refused_before_anything_is_written():
    check_refusal("apply", "-s", "swap", stdin=b"a b\n" * 500_000 + b"\0", says="UTF-16 or binary")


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


def test_a_closed_pipe_ends_quietly(workspace):
    files(workspace, big=b"a b\n" * 500_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "apply", "-s", "swap", "big"], **pipes) as process:
        assert process.stdout.readline() == b"b, a\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_diff_shows_the_changed_lines(workspace):
    files(workspace, one=b"x\n# a\n# b\ny\n# c\n", two=b"z\n", three=b"b\nc\na\n")
    check(
        "apply",
        "-s",
        "quiet",
        "--diff",
        "one",
        "two",
        stdout=b"--- one\n+++ one\n@@ -2,2 +1,0 @@\n-# a\n-# b\n@@ -5 +2,0 @@\n-# c\n",
    )
    check(
        "apply",
        "-s",
        "order",
        "--diff",
        "three",
        stdout=b"--- three\n+++ three\n@@ -0,0 +1 @@\n+a\n@@ -3 +3,0 @@\n-a\n",
    )
    assert (
        b"\x1b[32m+b, a\x1b[0m\n"
        in run("apply", "-s", "swap", "--diff", "--color=always", stdin=b"a b\n").stdout
    )


def test_says_when_nothing_changes():
    assert "No line changed" in check("apply", "-s", "swap", stdin=b"alone\n", stdout=b"alone\n")


def test_doubts_after_an_edit_in_place_have_their_old_numbers(workspace):
    files(workspace, big=b"4/4/2024\n" * 200_000 + b"3/4/2024 late\n")
    assert "check line 200001 of big" in check("apply", "-s", "dates", "--in-place", "big", stdout=b"")


def test_doubtful_lines_go_to_stderr():
    stderr = check("apply", "-s", "dates", stdin=b"none\n03/04/2024\n", stdout=b"none\n2024-03-04\n")
    assert "check line 2 of standard input: 03/04/2024" in stderr


def test_a_doubtful_line_in_a_large_file_has_its_true_number():
    stderr = run("apply", "-s", "dates", stdin=b"no date\r\n" * 300_000 + b"03/04/2024\r\n").stderr.decode()
    assert "check line 300001 of" in stderr and "in a sample of" in stderr


def test_one_date_deep_in_a_large_input_settles_the_order():
    before = b"03/04/2024\n" * 123_457 + b"25/04/2024\n" + b"03/04/2024\n" * 100_000
    after = b"2024-04-03\n" * 123_457 + b"2024-04-25\n" + b"2024-04-03\n" * 100_000
    assert check("apply", "-s", "dates", stdin=before, stdout=after) == ""


def test_explain(workspace):
    files(workspace, names=b"a b\n")
    assert run("explain", "-s", "swap", "names").stdout.decode().splitlines()[1:] == [
        r"regex:       ^(\S+) (\S+)$",
        "replacement: $2, $1",
        "",
        "The first changes:",
        "  - a b",
        "  + b, a",
    ]
    data = json.loads(run("explain", "-s", "swap", "--json").stdout)
    assert (data["replacement"], data["program"]["steps"][0]["edit"]["type"]) == ("$2, $1", "Rewrite")
    check("explain", "-s", "swap", "--as", "sed", stdout=Transform.of(program(SWAP)).export("sed").encode())


def test_save_list_apply_and_delete(workspace):
    (workspace / ".likewise/broken.json").write_text("{")
    assert run("save", "Surname first", "--user", *EXAMPLE).returncode == 0
    listing = run("list")
    assert listing.stdout.decode().splitlines()[-1].startswith("Surname first\tuser\t")
    assert b"broken.json is damaged" in listing.stderr
    check("apply", "--saved", "surname-first", stdin=b"Wen Zhao\n", stdout=b"Zhao, Wen\n")
    assert run("delete", "surname first").returncode == 0
    check_refusal("delete", "surname first", says="No transform is saved")


def test_a_large_file_comes_out_in_order(workspace):
    numbers = range(900_000)
    files(workspace, big=b"\xef\xbb\xbf" + b"".join(b"%d \xe9\r\n" % number for number in numbers))
    expected = b"\xef\xbb\xbf" + b"".join(b"\xe9, %d\r\n" % number for number in numbers)
    assert run("apply", "--saved", "swap", "big").stdout == expected


@pytest.mark.parametrize(("skipped", "stdout"), [(0, b"b, a\nd, c\n"), (4, b"d, c\n")])
def test_a_file_on_standard_input_is_read_from_where_it_stands(workspace, skipped, stdout):
    files(workspace, names=b"a b\nc d\n")
    with (workspace / "names").open("rb", buffering=0) as file:
        file.seek(skipped)
        assert subprocess.check_output([*COMMAND, "apply", "--saved", "swap"], stdin=file) == stdout
