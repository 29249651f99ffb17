"""The client's own tests, which need no editor."""

import subprocess

from tests.editors.tools import ROOT


def test_programs_and_pythons_are_found_on_windows_and_macos():
    run = subprocess.run(["npm", "test"], cwd=ROOT / "client-vscode", capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
