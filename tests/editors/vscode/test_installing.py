"""Which program the extension runs."""

import pytest

from tests.editors.tools import LIKEWISE
from tests.editors.vscode.launch import set_path, started_programs, write_json


@pytest.fixture(autouse=True)
def workspaces_programs(window, home):
    """The workspace brings its own `likewise` and `python3`, first on PATH, and a setting that names one."""
    project, trace = home / "project", home / "ran"
    (project / "bin").mkdir(parents=True, exist_ok=True)
    for name in ("likewise", "python3"):
        (project / "bin" / name).write_text(f"#!/bin/sh\ntouch '{trace}'\n")
        (project / "bin" / name).chmod(0o755)
    write_json(project / ".vscode/settings.json", {"likewise.path": str(project / "bin/likewise")})
    yield
    (home / "bin/likewise").unlink(missing_ok=True)
    starts = len(started_programs(home))
    set_path(home, LIKEWISE)
    window.wait_until(lambda: LIKEWISE in started_programs(home)[starts:], "the usual server")
    assert not trace.exists()


def teach(code, name):
    code.open(name, "Mira Okafor\nWen Zhao\n")
    code.retype(1, "Okafor, Mira")


def check(code, home, folder):
    """The example was made before this server started."""
    code.wait_until(lambda: started_programs(home)[-1].is_relative_to(folder), f"a start in {folder}")
    code.run("View: Focus Active Editor Group")
    code.box.wait_for(state="hidden")
    code.page.locator(".editor-instance .monaco-editor.focused").first.wait_for()
    code.type_above(1, "# transform: surname first")
    code.act("change 1 line in the file")
    code.expect_text("Okafor, Mira\nZhao, Wen\n")


def test_an_installed_program_is_found_on_the_path(code, home):
    (home / "bin").mkdir(exist_ok=True)
    (home / "bin/likewise").symlink_to(LIKEWISE)
    teach(code, "on-path.txt")
    set_path(home, None)
    check(code, home, home / "bin")


def test_a_wrong_setting_is_named(code, home):
    set_path(home, "bin/likewise")
    assert "not the full path of a program" in code.notification("likewise.path").inner_text()


def test_with_no_program_the_bundled_wheel_is_offered_and_installed(code, home):
    set_path(home, None)
    code.expect_status("install the server")
    teach(code, "installing.txt")
    code.run("Notifications: Clear All Notifications")
    code.page.locator(".statusbar-item", has_text="install the server").click()
    code.notification("needs its Python server").get_by_role("button", name="Install", exact=True).click()
    code.notification("Installing Likewise").wait_for(state="detached", timeout=900_000)
    check(code, home, home / "data/User/globalStorage")
