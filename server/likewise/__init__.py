"""Edit one line, say what you meant, and the rest of the text follows."""

import importlib
from typing import TYPE_CHECKING

from likewise.errors import (
    Error,
    ExportError,
    InputError,
    LimitError,
    ModelError,
    NothingFitsError,
    NotUnderstoodError,
    RuleError,
    StoreError,
)

if TYPE_CHECKING:
    from likewise.transform.learning import learn
    from likewise.transform.transform import Transform

__all__ = [
    "Error",
    "ExportError",
    "InputError",
    "LimitError",
    "ModelError",
    "NotUnderstoodError",
    "NothingFitsError",
    "RuleError",
    "StoreError",
    "Transform",
    "learn",
]
_HOMES = {"learn": "likewise.transform.learning", "Transform": "likewise.transform.transform"}


def __getattr__(name: str) -> object:
    """The engine loads on first use, after the command line has set numpy up."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
