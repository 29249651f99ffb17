"""The set-up in docs/install.md, in real Neovim."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.editors.tools import LIKEWISE, ROOT, from_conda_forge

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n"
SWAPPED = "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\nDiallo, Amara\n"
TEACH = 'keys("ccOkafor, Mira<Esc>") keys("O# transform: surname first<Esc>")'


@pytest.fixture
def check(tmp_path):
    """`steps` is Lua, with the words of neovim.lua. The file has no filetype."""
    neovim = from_conda_forge("nvim")
    (setup,) = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.DOTALL)
    (tmp_path / "init.lua").write_text(setup)
    environment = os.environ | {
        "PATH": f"{LIKEWISE.parent}{os.pathsep}{os.environ['PATH']}",
        **{f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
    }

    def check(before, steps, after):
        (tmp_path / "names").write_bytes(before.encode())
        (tmp_path / "steps.lua").write_text(steps)
        command = [neovim, "--headless", "-u", "init.lua", "names"]
        command += ["-S", Path(__file__).with_name("neovim.lua"), "-c", "cquit"]
        run = subprocess.run(
            command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, timeout=300
        )
        assert run.returncode == 0, run.stderr
        assert (tmp_path / "names").read_bytes().decode() == after

    return check


def test_edit_hover_and_action(check):
    check(NAMES, TEACH + 'hover("Lindqvist, Tomas") act("gra", "3 lines in the file")', SWAPPED)


def test_one_undo_takes_the_transform_back(check):
    check(
        NAMES,
        TEACH + 'act("gra", "in the file") keys("u")',
        "# transform: surname first\nOkafor, Mira\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n",
    )


def test_a_visual_selection_limits_the_transform(check):
    check(
        NAMES,
        TEACH + 'act("jVjgra", "in the selection")',
        "Okafor, Mira\nLindqvist, Tomas\nWen Zhao\nAmara Diallo\n",
    )


def test_hints_preview_and_the_lens_applies(check):
    check(NAMES, TEACH + 'hint("Zhao, Wen") lens("3 lines")', SWAPPED)


def test_a_step_is_skipped_and_the_workspace_follows(check, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/names").write_text("d = fetch(w)\n")
    check(
        "a = fetch(x)\nb = fetch(y)\n",
        'keys("O# transform: fetch($a) => load($a)<Esc>") act("gra", "step through", "Skip", "Accept")'
        'keys("ggO# transform: last transform<Esc>")'
        'act("gra", "in the workspace", "Apply all") keys(":wall<CR>")',
        "a = load(x)\nb = load(y)\n",
    )
    assert (tmp_path / "deep/names").read_text() == "d = load(w)\n"


def test_line_ends_and_emoji_survive(check):
    check(
        "🍎 apple=1\r\n🍐 pear=22\r\n🍇 grape=333\r\n",
        'keys("f=s: <Esc>") act("gra", "in the file")',
        "🍎 apple: 1\r\n🍐 pear: 22\r\n🍇 grape: 333\r\n",
    )
