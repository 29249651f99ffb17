"""Edit one line, say what you meant, and the rest of the text follows."""

from likewise.errors import (
    Error,
    ExportError,
    InputError,
    LimitError,
    NothingFitsError,
    NotUnderstoodError,
    StoreError,
)
from likewise.transform.learning import learn
from likewise.transform.transform import Transform

__all__ = [
    "Error",
    "ExportError",
    "InputError",
    "LimitError",
    "NotUnderstoodError",
    "NothingFitsError",
    "StoreError",
    "Transform",
    "learn",
]
