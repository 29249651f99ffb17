import pytest

from tests.lsp.editor import Editor


@pytest.fixture(scope="session")
def shared_editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("workspace")) as editor:
        yield editor


@pytest.fixture
def editor(shared_editor):
    """One server for most tests, since each start loads the models."""
    answers = dict(shared_editor.answers)
    shared_editor.received.clear()
    yield shared_editor
    shared_editor.answers = answers
    while shared_editor.files:
        shared_editor.files.popitem()[1].close()
