import pytest

from likewise.endpoint.settings import VARIABLES
from tests.asking.standin import serving


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """With no model set up, whatever the machine has."""
    (folder := tmp_path / "workspace").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for variable in VARIABLES.values():
        monkeypatch.delenv(variable, raising=False)
    return folder


@pytest.fixture
def server(workspace, monkeypatch):
    """A stand-in, set up as the user's model."""
    with serving() as standin:
        for name, value in standin.environment.items():
            monkeypatch.setenv(name, value)
        yield standin
