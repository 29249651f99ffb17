"""The commands, their inputs and their messages."""

import json
import subprocess

import pytest

from likewise import Transform
from likewise.cli.explain import explain
from tests.cli.running import COMMAND, EXAMPLE, check, check_refusal, files, run
from tests.transform.programs import SWAP, program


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
        (["apply", "-s", "swap", "."], "holds no text file"),
        (["apply", "-s", "swap", "--glob", "*.py"], "no folder was given"),
        (["apply", "-s", "swap", "--encoding", "hex"], "no known text encoding"),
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


def test_a_closed_pipe_ends_quietly(workspace):
    files(workspace, big=b"a b\n" * 500_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "apply", "-s", "swap", "big"], **pipes) as process:
        assert process.stdout.readline() == b"b, a\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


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
    assert "doubtful" not in check("apply", "-s", "dates", stdin=before, stdout=after)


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


def test_says_which_rule_ran_and_how_much_changed(workspace):
    files(workspace, one=b"a b\nalone\n", two=b"alone\n", three=b"# a\nb\n# c")
    rule, summary = check("apply", "-s", "swap", "one", "two", stdout=b"b, a\nalone\nalone\n").splitlines()
    assert rule.startswith("likewise: rule: ")
    assert summary == "likewise: 1 of 3 lines changed, in 1 of 2 files."
    assert "2 of 3 lines changed." in check("apply", "-s", "quiet", "three", stdout=b"b")


@pytest.mark.parametrize("rows", [100_000, 800_000])
def test_reports_the_lines_that_the_sample_did_not_vouch_for(workspace, rows):
    lines = [b"Mira Okafor\n"] * rows
    lines[70_001], lines[70_500], lines[80_001], lines[90_001] = b"Cher\n", b"\n", b'"Bo" Li\n', b"Sting\n"
    files(workspace, big=b"".join(lines))
    stderr = run("apply", "-m", "swap the first two words", "big").stderr.decode()
    assert f"{rows - 3:,} of {rows:,} lines changed" in stderr
    assert "skipped 2 lines, first line 70002 of big: Cher" in stderr
    assert 'nothing like 1 line, first line 80002 of big: "Bo" Li' in stderr


def test_refuses_to_judge_bytes_that_are_not_utf8():
    check_refusal("apply", "-m", "remove punctuation", stdin=b"M\xfcller, Ren\xe9\n", says="not UTF-8")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_reads_and_writes_another_encoding(workspace, encoding):
    before, after = "Müller, René\r\ncafé!".encode(encoding), "Müller René\r\ncafé".encode(encoding)
    files(workspace, names=before)
    check("apply", "-m", "remove punctuation", "--encoding", encoding, stdin=before, stdout=after)
    check("apply", "-m", "remove punctuation", "--encoding", encoding, "-i", "names", stdout=b"")
    assert (workspace / "names").read_bytes() == after


def test_refuses_a_result_that_the_encoding_cannot_hold():
    check_refusal("apply", "-m", 'append "→"', "--encoding", "cp1252", stdin=b"a\n", says="cannot write")


def test_on_windows_only_files_are_expanded(workspace, monkeypatch):
    files(workspace, **{"a.txt": b"", "b.txt": b"", "[a].txt": b""})
    monkeypatch.setattr("likewise.cli.output.WINDOWS", True)
    given = explain.make_context("explain", ["-e", "*.txt", "~", "?.txt", "[a].txt", "*.none"]).params
    assert given["examples"] == (("*.txt", "~"),)
    assert given["files"] == ("a.txt", "b.txt", "[a].txt", "*.none")


@pytest.mark.parametrize("name", ["tidy copy", "Tidy (1)", "tidy.old"])
def test_deletes_a_copied_file_that_list_calls_damaged(workspace, name):
    copy = workspace / f".likewise/{name}.json"
    copy.write_bytes((workspace / ".likewise/swap.json").read_bytes())
    assert b"is damaged" in run("list").stderr
    assert (run("delete", name).returncode, copy.exists()) == (0, False)


def test_says_when_a_name_is_a_built_in_instruction():
    assert b"run sort" in run("save", "sort", "-s", "swap").stderr
    check("apply", "-m", "sort", stdin=b"c d\na b\n", stdout=b"a b\nc d\n")


def test_a_typed_rule_knows_each_file_and_is_sure(workspace):
    files(
        workspace,
        **{"d/a.py": b"f(1,\n  2)  # f(3, 4)\n", "d/b.js": b"f(a, b) // f(c, d)\nthis.#p = f(e, g)\n"},
    )
    stderr = check("apply", "-m", "f($a, $b) => g($b, $a)", "-i", "d", stdout=b"")
    assert stderr.startswith("likewise: rule: f($a, $b) => g($b, $a)\n")
    assert (workspace / "d/a.py").read_bytes() == b"g(2,\n  1)  # f(3, 4)\n"
    assert (workspace / "d/b.js").read_bytes() == b"g(b, a) // f(c, d)\nthis.#p = g(g, e)\n"


def test_a_mistake_in_a_typed_rule_is_pointed_at():
    check_refusal("apply", "-m", "f($a) => g($b)", says="g(▸$b)")


def test_the_rule_comes_first():
    rule = "f($a) => g($a)"
    assert run("explain", "-m", rule).stdout.decode().splitlines()[0] == rule
    assert next(iter(json.loads(run("explain", "-m", rule, "--json").stdout).items())) == ("rule", rule)
    assert run("save", "call", "-m", rule).stdout.decode().splitlines()[0] == rule
    assert f"call\tworkspace\t{rule}" in run("list").stdout.decode().splitlines()
