"""The types that a hole may have."""

from typing import NamedTuple

from likewise.language.patterns import enclosed
from likewise.language.tokens import TOKENS


class Kind(NamedTuple):
    """`source` is empty where it depends on the file or the hole's neighbours.

    A hole at a pattern's edge does not stand next to a character of the class `run`. `unit` is what a
    width counts.
    """

    noun: str
    source: str = ""
    run: str = ""
    unit: str = ""


_NAMED_TOKENS = "date time email url host ip phone money percentage version hex file"
KINDS = {
    "word": Kind("a word", r"\w+", r"\w", r"\w"),
    "name": Kind("a name, with any dots, dashes and apostrophes", r"\w+(?:[-.'’]\w+)*", r"\w"),
    "letters": Kind("a run of letters", TOKENS["letters"].source, r"\p{L}", r"\p{L}"),
    "upper": Kind("an upper-case word", r"\p{Lu}[\p{Lu}\d_]*", r"\w", r"\p{Lu}"),
    "lower": Kind("a word that starts with a small letter", r"\p{Ll}\w*", r"\w", r"\p{Ll}"),
    "capital": Kind("a word that starts with a capital", r"\p{Lu}\w*", r"\w"),
    "identifier": Kind("a word that does not start with a digit", r"[^\W\d]\w*", r"\w"),
    "digits": Kind("a run of digits", r"\d+", r"\d", r"\d"),
    "number": Kind("a number", TOKENS["number"].source, r"\d"),
    "amount": Kind("a number, with any thousands commas", TOKENS["amount"].source, r"\d"),
    "chunk": Kind("a run without spaces", r"\S+", r"\S", r"\S"),
    "char": Kind("text", ".", "", "."),
    "spaces": Kind("a run of spaces", r"[ \t]+"),
    "indent": Kind("the indentation", r"^[ \t]*"),
    "text": Kind("the shortest text", ".+?"),
    "any": Kind("the shortest text, or none", ".*?"),
    "most": Kind("the longest text", r".*\S"),
    "string": Kind("a quoted string"),
    "comment": Kind("a comment"),
    "field": Kind("a field"),
    "term": Kind("an operand"),
    "arg": Kind("one argument"),
    "args": Kind("any number of arguments"),
} | {name: Kind(TOKENS[name].pattern.label, enclosed(TOKENS[name].source)) for name in _NAMED_TOKENS.split()}
