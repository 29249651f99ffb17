"""Edits that keep a text's frame right: the quotes of a CSV field, and the indentation of new lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from likewise.language.english import quote
from likewise.language.node import Edit


@dataclass(frozen=True, slots=True)
class Requote(Edit):
    """Takes off a field's CSV quotes, and quotes it if it holds `delimiter` or a quote, or `always`."""

    delimiter: str | None = None
    always: bool = False

    def run(self, text: str) -> str:
        inside = text.strip(" ")[1:-1]
        if text.strip(" ") == f'"{inside}"' and '"' not in inside.replace('""', ""):
            text = inside.replace('""', '"')
        if self.always or (self.delimiter and (self.delimiter in text or '"' in text)):
            return '"' + text.replace('"', '""') + '"'
        return text

    def english(self) -> str:
        if self.always:
            return "quote it"
        return (
            f"quote it only if it holds {quote(self.delimiter)} or a quote"
            if self.delimiter
            else "unquote it"
        )

    def traits(self) -> tuple[str, ...]:
        return ("Requote:always" if self.always else "Requote:needed" if self.delimiter else "Requote:never",)


@dataclass(frozen=True, slots=True)
class Indented(Edit):
    """Edits what follows the indentation, and indents each line of the result alike."""

    edit: Edit

    def run(self, text: str) -> str | None:
        return self.run_all([text])[0]

    def run_all(self, texts: Sequence[str]) -> Sequence[str | None]:
        bodies = [text.lstrip(" \t") for text in texts]
        return [
            None
            if result is None or result == body
            else "\n".join(line and text.removesuffix(body) + line for line in result.split("\n"))
            for text, body, result in zip(texts, bodies, self.edit.run_all(bodies), strict=True)
        ]

    def doubts(self, text: str) -> bool:
        return self.edit.doubts(text.lstrip(" \t"))

    def english(self) -> str:
        return f"{self.edit.english()}, indenting the new lines like the old one"
