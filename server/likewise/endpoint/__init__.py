"""The user's OpenAI-compatible endpoint: the only code that opens a connection."""

from likewise.endpoint.settings import Endpoint, configured

__all__ = ["Endpoint", "configured"]
