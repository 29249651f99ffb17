import os
import subprocess
from pathlib import Path

import pytest

from likewise.errors import InputError
from likewise.transform.folders import file_type, files_under, text_files_under


def make(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)


def found(folder, *globs):
    return [path.relative_to(folder).as_posix() for path in text_files_under(folder, globs)]


def test_skips_hidden_binary_linked_and_special_files(tmp_path):
    make(tmp_path, {"a": "", "d/b": "", ".env": "", ".cache/c": "", "logo.png": "\0"})
    (tmp_path / "link").symlink_to("a")
    (tmp_path / "loop").symlink_to(".")
    os.mkfifo(tmp_path / "pipe")
    assert found(tmp_path) == ["a", "d/b"]


@pytest.mark.parametrize("start", ["", "src", "src/deep"])
def test_ignores_what_git_ignores(tmp_path, start):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    names = ["a.py", "a.log", "keep.log", "top", "build/x", "my notes", "mine", "gen/a.py", "[x"]
    make(tmp_path, {f"{folder}{name}": "" for folder in ("", "src/", "src/deep/") for name in names})
    ignore_files = {
        ".gitignore": "\ufeff*.log\r\n!keep.log\r\n/top\r\nbuild/\r\nbad\\\r\n!\r\nsrc/*/gen\r\n[z-a]\r\n",
        "src/.gitignore": "!/a.log\nmy notes\n",
        ".git/info/exclude": "mine\n",
    }
    make(tmp_path, ignore_files)
    listed = subprocess.check_output(["git", "ls-files", "-oz", "--exclude-standard"], cwd=tmp_path / start)
    expected = [name for name in listed.decode().split("\0") if name and ".gitignore" not in name]
    assert sorted(found(tmp_path / start)) == sorted(expected)


def test_an_ignored_folder_can_be_asked_for(tmp_path):
    make(tmp_path, {".git/HEAD": "", ".gitignore": "build/", "build/x": ""})
    assert (found(tmp_path), found(tmp_path / "build")) == ([], ["x"])


@pytest.mark.parametrize(
    ("globs", "expected"),
    [
        (["*.py"], ["a.py", "tests/b.py"]),
        (["*.py", "!tests/"], ["a.py"]),
        (["!*.py"], ["c.md"]),
        (["tests/**", "*.md"], ["c.md", "tests/b.py"]),
    ],
)
def test_globs(tmp_path, globs, expected):
    make(tmp_path, {"a.py": "", "tests/b.py": "", "c.md": ""})
    assert found(tmp_path, *globs) == expected


def test_a_malformed_glob_is_refused(tmp_path):
    with pytest.raises(InputError, match="malformed"):
        list(files_under(tmp_path, ["a\\"]))


def test_file_types():
    assert [file_type(Path(name)) for name in ("a/b.test.PY", "a/Makefile")] == ["*.py", "Makefile"]
