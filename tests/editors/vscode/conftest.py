import shutil
from pathlib import Path

import pytest

from tests.editors.vscode.launch import vscode


@pytest.fixture(scope="package")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("vscode")


@pytest.fixture(scope="package")
def window(home):
    """VS Code takes in the extensions that it finds at its first start."""
    shutil.copytree(Path(__file__).with_name("provider"), home / "extensions/standin.provider-0.0.1")
    with vscode(home) as workbench:
        yield workbench


@pytest.fixture
def code(window, tmp_path):
    """VS Code with no file open. The test's last screen is left in its `tmp_path`."""
    yield window
    window.page.screenshot(path=tmp_path / "screen.png")
    window.close_all()
