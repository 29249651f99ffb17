"""Every way that Likewise refuses. Each message is one line, written for the user."""


class Error(Exception):
    """The base of every refusal."""


class NothingFitsError(Error):
    """No program reproduces the examples."""


class NotUnderstoodError(Error):
    """There is no example, and part of the instruction means nothing to Likewise."""


class RuleError(NotUnderstoodError):
    """A rule in the notation has a mistake, at `offset` in its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


class LimitError(Error):
    """The input is past a stated limit."""


class InputError(Error):
    """The input cannot be read or written as text."""


class ExportError(Error):
    """The target cannot express the rule."""


class StoreError(Error):
    """A saved transform is missing, damaged or from a newer release."""


class ModelError(Error):
    """The user's language model is not set up, or gave no reply."""
