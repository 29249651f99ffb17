"""Starts code-server with the packaged extension, and Chromium in front of it."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.editors.tools import EDITORS, LIKEWISE, ROOT, chromium, from_conda_forge
from tests.editors.vscode.workbench import PATIENCE_SECONDS, Workbench

SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "editor.cursorBlinking": "solid",
    "files.autoSave": "off",
    "git.enabled": False,
    "window.dialogStyle": "custom",
    "workbench.colorTheme": "Dark Modern",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}


@contextmanager
def vscode(home, settings=None, size=(1100, 1300)):
    """Everything is kept under `home`. The open folder is `home/project`.

    The window is tall, since a list draws only the rows that are in sight.
    """
    browser_path = chromium()
    from_conda_forge("code-server")
    project = home / "project"
    project.mkdir(exist_ok=True)
    write_json(home / "data/User/settings.json", SETTINGS | (settings or {}))
    set_path(home, LIKEWISE)
    with code_server(home) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=browser_path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )
        page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"{address}?folder={project}")
        workbench = Workbench(page, project)
        workbench.wait_until(lambda: started_programs(home), "the server to start")
        yield workbench


def set_path(home, program, others=None):
    path = {"likewise.path": str(program)} if program else {}
    write_json(home / "data/Machine/settings.json", path | (others or {}))


def started_programs(home):
    logs = "".join(log.read_text() for log in home.glob("data/logs/**/Likewise.log"))
    return [Path(program) for program in re.findall(r"Started (.+)", logs)]


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


@contextmanager
def code_server(home):
    # conda-forge's launcher takes whichever node is on PATH, and splits its arguments at spaces.
    command = [EDITORS / "bin/node", EDITORS / "share/code-server/out/node/entry.js"]
    command += ["--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command += ["--config", home / "code-server.yaml"]
    subprocess.run(["npm", "run", "--silent", "package"], cwd=ROOT, check=True)
    install = ["--install-extension", ROOT / "client-vscode/likewise.vsix"]
    subprocess.run([*command, *install], env=environment(home), check=True)
    options = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"]
    options += ["--disable-workspace-trust", "--disable-proxy"]
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, *options], env=environment(home), stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (listening := re.search(r"listening on (http://\S+)\n", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield listening[1]
    finally:
        process.terminate()
        process.wait()


def environment(home):
    """No `likewise` is on PATH until a test puts one in `project/bin` or `bin`."""
    inherited = [folder for folder in os.get_exec_path() if not Path(folder, "likewise").exists()]
    return os.environ | {
        "PATH": os.pathsep.join(map(str, [home / "project/bin", home / "bin", *inherited])),
        # Otherwise extensions get a login shell's PATH.
        "VSCODE_CLI": "1",
        "EXTENSIONS_GALLERY": "{}",
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_DATA_HOME": str(home / "share"),
    }
