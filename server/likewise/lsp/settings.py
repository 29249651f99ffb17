"""What a client may configure."""

from dataclasses import dataclass, replace

from likewise.errors import InputError

_FIELDS = {"suggestRepeatedEdits": "suggest_repeated_edits", "previewHints": "preview_hints"}


@dataclass(frozen=True)
class Settings:
    suggest_repeated_edits: bool = True
    preview_hints: bool = True

    def updated(self, values: object) -> "Settings":
        """Other keys are the client's own business."""
        if not isinstance(values, dict):
            return self
        given = {key: values[key] for key in _FIELDS if values.get(key) is not None}
        for key, value in given.items():
            if not isinstance(value, bool):
                raise InputError(f"The setting {key} has to be true or false.")
        return replace(self, **{_FIELDS[key]: value for key, value in given.items()})
