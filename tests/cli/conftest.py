"""A workspace with saved rules, so that most cases do not depend on the ranking."""

import pytest

from likewise import Transform
from likewise.language.conditions import Not
from likewise.language.conversions.dates import Date
from likewise.language.ordering import Sort
from likewise.language.steps import Keep
from likewise.transform.saved import Store
from tests.transform.programs import SWAP, has, program, rewrite

RULES = {
    "swap": SWAP,
    "order": Sort(),
    "quiet": Keep(Not(has("^#"))),
    "dates": rewrite(r"\d+/\d+/\d+", (0, Date("{YYYY}-{MM}-{DD}"))),
}


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    for name, step in RULES.items():
        Store(tmp_path).save(name, Transform.of(program(step)), "workspace")
    return tmp_path
