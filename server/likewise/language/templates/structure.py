"""Regexes for balanced text, made of the lexer's strings, comments and brackets."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from likewise.language.lexer import SYNTAXES, Syntax, SyntaxName
from likewise.language.patterns import NESTING, class_body

Reach = Literal["across", "line", "portable"]
"""A portable regex stays in its line too, and has no recursion: its brackets nest to a fixed depth."""
_BRACKETS = r"()\[\]{}"


@dataclass(frozen=True)
class Structure:
    """Without `heeds_comments`, their marks are ordinary characters."""

    syntax: Syntax
    reach: Reach
    heeds_comments: bool

    @property
    def across(self) -> bool:
        return self.reach == "across"

    @cached_property
    def string(self) -> str:
        return f"(?:{self.syntax.string(False)})" if self.reach == "portable" else "(?&string)"

    @cached_property
    def comment(self) -> str:
        """Empty if the file has none."""
        source = self.syntax.comment(self.across)
        return source and (f"(?:{source})" if self.reach == "portable" else "(?&comment)")

    @cached_property
    def brackets(self) -> str:
        return self._brackets(NESTING) if self.reach == "portable" else "(?&brackets)"

    def unit(self, stops: str = "", *, multiline: bool = False, cuts_words: bool = False) -> str:
        """The smallest step of a hole: a word, a string, a pair of brackets or another character."""
        barred = class_body(stops) + r"\n" * (self.across and not multiline)
        options = [rf"[^{_BRACKETS}{self.syntax.marks}{barred}]", self.string, self.brackets]
        if not cuts_words and not any(stop.isalnum() or stop == "_" for stop in stops):
            options.insert(0, r"\w++")
        outside = f"(?!{self.comment})" * bool(self.comment and self.heeds_comments)
        if outside and multiline:
            options.append(rf"{self.comment}\n")
        options.append(f"{outside}[^{_BRACKETS}{barred}]")
        return f"(?>{'|'.join(options)})"

    def term(self, *, cuts_words: bool = False) -> str:
        """A name or a value, with the members, calls and subscripts that follow it."""
        word = r"[\w$@]" + ("" if cuts_words else "++")
        link = r"(?:\??\.|->|::|(?<=\w)-)(?=[\w$@])"
        return rf"(?:{word}|{link}|{self.string}|(?!(?<=[\w)])\{{){self.brackets})+"

    def with_definitions(self, source: str) -> str:
        bodies = {
            "brackets": self._brackets(0),
            "string": self.syntax.string(self.across),
            "comment": self.syntax.comment(self.across),
        }
        definitions = ""
        for name, body in bodies.items():
            if f"(?&{name})" in source + definitions:
                definitions += f"(?P<{name}>{body})"
        return f"{source}(?(DEFINE){definitions})" if definitions else source

    def _brackets(self, depth: int) -> str:
        if self.reach == "portable":
            inner = [self._brackets(depth - 1)] if depth > 1 else []
        else:
            inner = ["(?&brackets)"]
        comments = [self.comment] if self.comment and self.heeds_comments else []
        marks = self.syntax.marks
        options = [f"[^{_BRACKETS}{marks}]++", self.string, *comments, *inner, f"[{marks}]"]
        return rf"[(\[{{](?:{'|'.join(options)})*+[)\]}}]"


@cache
def structure_of(syntax: SyntaxName, reach: Reach, heeds_comments: bool) -> Structure:
    return Structure(SYNTAXES[syntax], reach, heeds_comments)
