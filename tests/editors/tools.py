"""Where the real editors are, and what happens to their tests when one is missing."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EDITORS = ROOT / ".tools" / "editors"
LIKEWISE = Path(sysconfig.get_path("scripts")) / "likewise"


def from_conda_forge(name):
    if not (EDITORS / "bin" / name).exists():
        missing(f"{name} is not in .tools/editors: install micromamba or conda, then run scripts/test.")
    return EDITORS / "bin" / name


def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or missing("Chromium is not on PATH: install it, then run scripts/test.")


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
