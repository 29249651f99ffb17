"""What a string, a comment and a pair of brackets are in each type of file.

Each is a regex, so that a template that is built from them runs in one call to the engine, and a search that
reads an example with them sees what the rule will see.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePath
from typing import Literal, NamedTuple

from likewise.language.patterns import class_body

SyntaxName = Literal[
    "unknown", "text", "data", "markup", "c", "javascript", "rust", "css", "php", "python", "script",
    "settings", "sql", "lua", "lisp", "tex",
]  # fmt: skip
OPENERS, CLOSERS = "([{", ")]}"


def _quoted(mark: str) -> str:
    return rf"{mark}(?:[^{mark}\\\n]++|\\.)*+{mark}"


def _long(opening: str, closing: str) -> str:
    return rf"{opening}(?s:.*?){closing}"


_DOUBLE, _BACKTICKS = _quoted('"'), "`[^`\\n]*+`"
_SINGLE = r"(?<!\w\w\w)(?<![^\WbfruBFRUNLE])" + _quoted("'") + r"(?!\w)"
"""An apostrophe opens no string, though a quote after a prefix such as `f` does."""
_CHARACTER = r"'(?:[^'\\\n]|\\[^'\n]*+'?(?='))'"
_TRIPLE = (_long('"""', '"""'), _long("'''", "'''"))
_HASH, _SLASHES, _STARS = r"(?<!\S)#(?![{\[]).*+", r"(?<![:\\])//.*+", _long(r"/\*", r"\*/")


@dataclass(frozen=True)
class Syntax:
    """Long strings and comments may span lines. With `quotes_content`, quoted text is ordinary content."""

    strings: tuple[str, ...] = (_DOUBLE, _SINGLE)
    comments: tuple[str, ...] = ()
    long_strings: tuple[str, ...] = ()
    long_comments: tuple[str, ...] = ()
    comment_marks: str = ""
    quotes_content: bool = False

    @property
    def spans_lines(self) -> bool:
        return bool(self.long_strings or self.long_comments)

    def string(self, across: bool) -> str:
        return _either((*self.long_strings, *self.strings), across)

    def comment(self, across: bool) -> str:
        return _either((*self.long_comments, *self.comments), across)

    @property
    def marks(self) -> str:
        """The characters that may begin a string or a comment, for a regex's class."""
        return class_body("\"'" + "`" * ("`" in self.string(True)) + self.comment_marks)

    def regions(self, text: str) -> list["Region"]:
        """The strings, comments and pairs of brackets. A pair comes after those inside it."""
        found, open_at = [], list[int]()
        for token in self._scanner.finditer(text):
            if token.lastgroup:
                found.append(Region(*token.span(), token.lastgroup))
            elif token[0] in OPENERS:
                open_at.append(token.start())
            elif open_at:
                found.append(Region(open_at.pop(), token.end(), "brackets"))
        return found

    @cached_property
    def _scanner(self) -> re.Pattern[str]:
        comment = self.comment(True) or "(?!)"
        return re.compile(rf"(?m)(?P<string>{self.string(True)})|(?P<comment>{comment})|[()\[\]{{}}]")


class Region(NamedTuple):
    start: int
    end: int
    kind: str


def _either(sources: tuple[str, ...], across: bool) -> str:
    source = "|".join(sources)
    return source if across else source.replace("(?s:.*?)", ".*?").replace(r"\n]", "]")


_GUESSED_COMMENTS = (r"(?<!\S)#(?:[ !].*+|$)", r"(?<!\S)//(?![^(\n]*\)).*+", r"/\*[ *].*?(?:\*/|$)")
SYNTAXES: dict[SyntaxName, Syntax] = {
    "unknown": Syntax((_DOUBLE, _SINGLE, _BACKTICKS), _GUESSED_COMMENTS, comment_marks="#/"),
    "text": Syntax(quotes_content=True),
    "data": Syntax((_DOUBLE,), quotes_content=True),
    "markup": Syntax(long_comments=(_long("<!--", "-->"),), comment_marks="<", quotes_content=True),
    "c": Syntax((_DOUBLE, _SINGLE), (_SLASHES,), _TRIPLE[:1], (_STARS,), "/"),
    "javascript": Syntax((_DOUBLE, _SINGLE), (_SLASHES,), (_long("`", "`"),), (_STARS,), "/"),
    "rust": Syntax((_DOUBLE, _CHARACTER), (_SLASHES,), (_long('r#"', '"#'),), (_STARS,), "/r"),
    "css": Syntax((_DOUBLE, _SINGLE), (r"(?<!\S)//.*+",), (), (_STARS,), "/"),
    "php": Syntax((_DOUBLE, _SINGLE), (_SLASHES, _HASH), (), (_STARS,), "/#"),
    "python": Syntax((_DOUBLE, _SINGLE), ("#.*+",), _TRIPLE, (), "#"),
    "script": Syntax((_DOUBLE, _SINGLE), (_HASH,), comment_marks="#"),
    "settings": Syntax(comments=(_HASH, "^;.*+"), comment_marks="#;", quotes_content=True),
    "sql": Syntax((_DOUBLE, "'[^'\\n]*+'", _BACKTICKS), ("--.*+",), (), (_STARS,), "-/"),
    "lua": Syntax(comments=("--.*+",), comment_marks="-"),
    "lisp": Syntax((_DOUBLE,), (";.*+",), comment_marks=";"),
    "tex": Syntax((_DOUBLE,), (r"(?<!\\)%.*+",), comment_marks="%", quotes_content=True),
}
_FILE_TYPES: dict[SyntaxName, str] = {
    "text": "txt text md markdown mdx rst adoc org log srt vtt bib",
    "data": "csv tsv psv json jsonl ndjson",
    "markup": "html htm xhtml xml svg xaml csproj plist twig jinja j2 erb hbs",
    "c": "c h cc cpp cxx hh hpp m mm java kt kts scala groovy gradle cs swift dart proto jsonc zig",
    "javascript": "js mjs cjs jsx ts mts cts tsx go vue svelte",
    "rust": "rs",
    "css": "css scss less",
    "php": "php tf hcl",
    "python": "py pyi pyx ex exs jl",
    "script": "sh bash zsh bats fish rb rake gemspec pl pm r ps1 cmake mk makefile gemfile rakefile",
    "settings": "yaml yml toml ini cfg conf env properties dockerfile gitignore",
    "sql": "sql",
    "lua": "lua hs elm",
    "lisp": "lisp el clj cljs scm rkt",
    "tex": "tex sty cls",
}


@cache
def syntax_of(path: str | None) -> SyntaxName:
    """By the file's ending, or by its name if it has none."""
    ending = PurePath(path or "").name.lower().rpartition(".")[2]
    return next((name for name, endings in _FILE_TYPES.items() if ending in endings.split()), "unknown")


def bracket_excess(text: str) -> tuple[int, ...]:
    """For each kind of bracket, how many more open than close."""
    return tuple(
        text.count(opener) - text.count(closer) for opener, closer in zip(OPENERS, CLOSERS, strict=True)
    )
