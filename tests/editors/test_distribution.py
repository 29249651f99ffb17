"""Likewise as users install it: in a new environment, away from the checkout."""

import os
import subprocess
import sys
import venv

import pytest

from tests.editors.tools import ROOT, missing


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Both tests use it, so that the dependencies are installed once."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, with_pip=True, symlinks=True)
    return folder


def test_a_built_wheel_runs_the_main_job(environment, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    check(environment, wheel)


def test_an_install_from_git_runs_the_main_job(environment):
    if not (ROOT / ".git").exists():
        missing("This copy of the source is not a git checkout.")
    check(environment, f"git+{ROOT.as_uri()}")


def check(environment, source):
    pip, likewise = environment / "bin/pip", environment / "bin/likewise"
    run(pip, "uninstall", "--yes", "likewise", cwd=environment)
    run(pip, "install", "--no-compile", source, cwd=environment)
    rule = ["-e", "Mira Okafor", "Okafor, Mira", "-m", "surname first"]
    names = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"
    swapped = "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n"
    assert run(likewise, "apply", *rule, cwd=environment, text=names) == swapped
    assert run(likewise, "apply", "-m", "sort the lines", cwd=environment, text="b\nc\na\n") == "a\nb\nc\n"


def run(*command, cwd, text=""):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=variables, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
