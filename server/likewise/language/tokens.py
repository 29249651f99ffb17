"""Token types: the kinds of text that people name, each with the words that name it."""

from dataclasses import dataclass

from likewise.language.conversions.moments import DATE, TIME
from likewise.language.patterns import NESTING, Pattern, balanced, quoted_content


@dataclass(frozen=True, slots=True)
class Token:
    """`source` has no capture groups and matches whole tokens when scanning from the left."""

    name: str
    source: str
    noun: str
    words: tuple[str, ...]

    @property
    def pattern(self) -> Pattern:
        article = "an" if self.noun[0] in "aeioI" or self.noun.startswith("un") else "a"
        return Pattern(self.source, f"{article} {self.noun}")


STRING = f"\"{quoted_content(chr(34))}\"|'{quoted_content(chr(39))}'"


def _code(stops: str, depth: int = NESTING) -> str:
    nested = rf"|[(\[{{]{_code('', depth - 1)}*+[)\]}}]" if depth else ""
    return rf"""(?:[^{stops}()\[\]{{}}"']|{STRING}{nested})"""


ARGUMENT = _code(",")
"""One character, string or bracketed span of a call's argument."""
ARGUMENTS = _code("")
"""The same, across commas."""

_AMOUNT = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_SIGN = r"(?:(?<![\w)])-)?"
_NOT_AN_OFFSET = r"(?<![\d ]\+)(?!(?<=:\d\d:\d\d-)\d\d:\d\d(?!:))"

TOKENS = {
    token.name: token
    for token in (
        Token("word", r"\S+", "word", ("word", "token", "term")),
        Token("name", r"\w+(?:['’-]\w+)*", "word", ("word", "name")),
        Token("alphanumeric", r"\w+", "run of letters and digits", ("word", "alphanumeric")),
        Token("letters", r"\p{L}[\p{L}\p{M}]*", "run of letters", ("letters", "word", "alphabetic")),
        Token("capitals", r"\p{Lu}+", "run of capitals", ("capitals", "caps", "code", "abbreviation")),
        Token("lowercase", r"\p{Ll}+", "run of small letters", ("lowercase",)),
        Token("capitalised", r"\p{Lu}[\p{Ll}\p{M}]+", "capitalised word", ("capitalised", "capitalized")),
        Token("identifier", r"\b[^\W\d]\w*", "identifier", ("identifier", "variable", "symbol")),
        Token("digits", r"\d+", "run of digits", ("digits", "number", "integer", "numeral")),
        Token("decimal", r"\d+(?:\.\d+)?", "unsigned number", ("number", "decimal")),
        Token("number", rf"{_SIGN}\d+(?:\.\d+)?", "number", ("number", "value", "figure", "amount")),
        Token("amount", _SIGN + _AMOUNT, "number", ("amount", "number", "total")),
        Token("percentage", rf"{_SIGN}\d+(?:\.\d+)? ?%", "percentage", ("percentage", "percent")),
        Token(
            "money",
            rf"\p{{Sc}} ?{_AMOUNT}|{_AMOUNT} ?(?:[€£¥]|(?:USD|EUR|GBP)\b)",
            "sum of money",
            ("money", "price", "amount", "cost", "dollar", "currency"),
        ),
        Token("hex", r"\b0[xX][\da-fA-F]+\b", "hexadecimal number", ("hex", "hexadecimal")),
        Token("version", r"\d+(?:\.\d+)+", "version number", ("version",)),
        Token("date", DATE, "date", ("date", "birthday")),
        Token("time", _NOT_AN_OFFSET + TIME, "time", ("time", "clock")),
        Token(
            "email",
            r"(?<![\w.+%-])[\w.+%-]+@[\w-]+(?:\.[\w-]+)+",
            "e-mail address",
            ("email", "e-mail", "mail"),
        ),
        Token(
            "url",
            r"""\b(?:[a-z][a-z\d+]{1,9}://|www\.)[^\s<>"']*[^\s<>"'.,;:!?)\]]""",
            "URL",
            ("url", "link", "uri"),
        ),
        Token(
            "host",
            r"(?<![\w.-])(?:[\w-]+\.)+\p{L}{2,}\b",
            "host name",
            ("host", "hostname", "domain"),
        ),
        Token(
            "phone",
            r"(?<![\w+])(?:(?:\+?\d{1,2}[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
            r"|\+\d(?:[ .-]?\(?\d\)?){6,13}\d|\d{3}-\d{4}|\d{10})(?![\w-])",
            "phone number",
            ("phone", "telephone", "mobile"),
        ),
        Token("ip", r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)", "IP address", ("ip", "ipv4")),
        Token(
            "file",
            r"(?<![\w.@-])[\w-]+(?:\.[\w-]+)*\.[^\W\d]\w{0,4}(?![\w@/\\]|\.\w)",
            "file name",
            ("filename", "file"),
        ),
        Token("hashtag", r"(?<![\w&#])#[^\W\d]\w*", "hashtag", ("hashtag",)),
        Token("mention", r"(?<![\w.])@\w+", "mention", ("mention", "handle")),
        Token("tag", r"</?[^\W\d][^<>]*>", "markup tag", ("tag", "html", "xml", "markup")),
        Token("string", f"(?:{STRING})", "quoted string", ("string", "quoted", "literal")),
        Token("parentheses", rf"\({balanced('(')}\)", "span in parentheses", ("parentheses", "parens")),
        Token("spaces", r"\s+", "run of white space", ("whitespace", "spaces", "gap")),
        Token("punctuation", r"[^\w\s]", "punctuation mark", ("punctuation", "symbol")),
        Token("character", r".", "character", ("character", "char")),
        Token("letter", r"\p{L}", "letter", ("letter",)),
        Token("digit", r"\d", "digit", ("digit",)),
    )
}
