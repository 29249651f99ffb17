"""The kinds of text that nouns and adjectives name, each with its readings, likeliest first."""

from typing import NamedTuple

from likewise.language.tokens import TOKENS


class Shape(NamedTuple):
    """One reading of a noun. `before` and `after` stand next to it; `member` is the class it is a run of."""

    source: str
    cost: float = 0.0
    before: str = ""
    after: str = ""
    member: str = ""


class Kind(NamedTuple):
    """`spaced` kinds stand between spaces, one of which goes when they are deleted."""

    words: str
    shapes: tuple[Shape, ...]
    tokens: tuple[str, ...] = ()
    spaced: bool = False
    single_character: bool = False

    @property
    def noun(self) -> str:
        return self.words.partition(",")[0]


def _token(name: str, words: str) -> Kind:
    return Kind(words, (Shape(TOKENS[name].source),), (name,), spaced=True)


def _characters(words: str, *sources: str, tokens: tuple[str, ...] = ()) -> Kind:
    shapes = tuple(Shape(source, 0.8 * rank) for rank, source in enumerate(sources))
    return Kind(words, shapes, tokens, single_character=True)


def _part(words: str, *shapes: Shape) -> Kind:
    return Kind(words, shapes)


UNPUNCTUATED = r"\S*[^\s,.;:!?]"
"""A word, less the punctuation that follows it."""
_ANY_NUMBER = r"(?:(?<![\w)])[-−])?(?:\d+(?:\.\d+)?|(?<![\w.)\]])\.\d+)(?:[eE][-+]?\d{1,3}\b)?"
_HOST = TOKENS["host"].source
_SCHEME = r"\b[a-z][a-z\d+]*://"

KINDS = {
    "word": Kind(
        "word, token, term",
        (
            Shape(r"\S+", 0, member=r"\S"),
            Shape(UNPUNCTUATED, 0.3, member=r"\S"),
            Shape(TOKENS["name"].source, 0.5, member=r"\w"),
            Shape(TOKENS["letters"].source, 1.3, member=r"\p{L}"),
        ),
        ("word", "name", "letters"),
        spaced=True,
    ),
    "number": Kind(
        "number, numeric value, figure, amount, numerical value, num, quantity, numeric",
        (
            Shape(TOKENS["decimal"].source),
            Shape(r"\d+", 0.3, member=r"\d"),
            Shape(TOKENS["number"].source, 0.5),
            Shape(TOKENS["amount"].source, 0.9),
            Shape(r"\b\d+(?:\.\d+)?\b", 1.0),
        ),
        ("number", "digits", "decimal", "amount"),
    ),
    "integer": Kind(
        "whole number, integer, int, numeral",
        (Shape(r"\d+", 0, member=r"\d"), Shape(r"(?<![\w.])\d+(?!\.?\w)", 0.6)),
        ("digits",),
    ),
    "decimal": Kind(
        "decimal number, decimal, float, floating point number",
        (Shape(_ANY_NUMBER), Shape(r"-?\d+\.\d+", 0.5), Shape(TOKENS["amount"].source, 0.7)),
        ("number",),
    ),
    "identifier": Kind(
        "identifier, variable, variable name", (Shape(TOKENS["identifier"].source),), ("identifier",), True
    ),
    "character": _characters("character, char", ".", r"\S", tokens=("character",)),
    "letter": _characters("letter, alphabet, alphabetic character, alpha character", r"\p{L}", "."),
    "digit": _characters("digit, numeric character, numerical character", r"\d", tokens=("digits", "digit")),
    "capital": _characters("capital letter, capital, upper case letter", r"\p{Lu}"),
    "small": _characters("small letter, lower case letter", r"\p{Ll}"),
    "vowel": _characters("vowel", "[aeiouAEIOU]", "[aeiou]"),
    "consonant": _characters("consonant", "[b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z]"),
    "alphanumeric": _characters("letter or digit, alphanumeric, alphanumeric character", r"[\p{L}\d]", r"\w"),
    "punctuation": _characters(
        "punctuation mark, punctuation, special character, symbol, punctuation character",
        r"[^\w\s]",
        r"[^\p{L}\p{M}\d\s]",
        r"\p{P}",
        tokens=("punctuation",),
    ),
    "currency": _characters("currency sign, currency symbol", r"\p{Sc}"),
    "zero": _characters("zero, zeroes", "0"),
    "whitespace": Kind(
        "run of white space, whitespace, white space, whitespace character, gap, whitespace gap, spacing, "
        "blanks, ws",
        (Shape(r"\s+"), Shape(r"\s", 0.8)),
        ("spaces",),
    ),
    "indentation": _part("indentation, indent", Shape(r"^\s+")),
    "email": _token(
        "email", "e-mail address, email, e mail, email address, e mail address, mail address, email id"
    ),
    "url": _token("url", "URL, link, web address, uri, hyperlink, website, web link"),
    "phone": _token("phone", "phone number, phone, telephone number, telephone, mobile number, fax number"),
    "ip": _token("ip", "IP address, ip, ipv4, ipv4 address"),
    "date": _token("date", "date, iso date"),
    "time": _token("time", "time, time of day, clock time"),
    "money": _token(
        "money",
        "sum of money, price, dollar amount, money, money amount, amount of money, cost, currency amount, "
        "monetary amount, monetary value, dollar value, euro amount, dollar figure",
    ),
    "percentage": _token("percentage", "percentage, percent value"),
    "hex": _token("hex", "hexadecimal number, hex number, hex value, hex literal"),
    "version": _token("version", "version number, version"),
    "hashtag": _token("hashtag", "hashtag, hash tag"),
    "mention": _token("mention", "mention, handle, @mention, @mentions, @handle, @handles, twitter handle"),
    "tag": Kind("markup tag, html tag, tag, xml tag, html, markup", (Shape(TOKENS["tag"].source),), ("tag",)),
    "string": _token("string", "quoted string, string literal"),
    "uuid": _part("UUID, guid", Shape(r"\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b")),
    "colour": _part("hex colour, hex color, color code, colour code", Shape(r"#(?:[\da-fA-F]{3}){1,2}\b")),
    "postcode": _part("ZIP code, zip, zipcode", Shape(r"\b\d{5}(?:-\d{4})?\b")),
    "acronym": Kind("acronym", (Shape(r"\b\p{Lu}{2,}\b"),), ("capitals",), spaced=True),
    "timestamp": Kind(
        "timestamp, time stamp, datetime",
        (Shape(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?"),),
        ("date", "time"),
        spaced=True,
    ),
    "filename": Kind(
        "file name, filename, basename, base name, name of the file",
        (Shape(TOKENS["file"].source), Shape(r"[^/\\]+$", 0.3)),
        ("file",),
        spaced=True,
    ),
    "extension": _part(
        "file extension, extension, ext, filename extension",
        Shape(r"\.[^\W_]+", 0, r"(?<=[^\s/\\])", r"(?!\S)"),
        Shape(r"[^\W_]+", 0.5, r"(?<=[^\s/\\]\.)", r"(?!\S)"),
    ),
    "folder": _part(
        "folder, directory, dirname, parent directory, parent folder, "
        "directory path, folder path, directory part, dir",
        Shape(r"^.*[/\\]"),
        Shape(r"^.*", 0.3, after=r"(?=[/\\])"),
    ),
    "host": Kind(
        "host name, host, hostname, domain, domain name",
        (Shape(_HOST, after=r"(?![\w.+-]*@)", before=r"(?<![^/]/)"),),
        ("host",),
    ),
    "user": _part("user name, username, local part", Shape(r"[\w.+%-]+", after="(?=@)")),
    "scheme": _part("protocol, scheme", Shape(_SCHEME), Shape(r"\b[a-z][a-z\d+]*", 0.5, after="(?=://)")),
    "query": _part("query string, query parameters, query params, query", Shape(r"\?[^\s#]+")),
    "fragment": _part("URL fragment, fragment", Shape(r"#\S*", before=r"(?<=\S)")),
    "key": _part("key", Shape(r"[\w.-]+", before=r"^\s*", after=r"(?=\s*[=:])")),
    "setting": _part("assigned value", Shape(r"\S.*", before=r"^\s*[\w.-]+\s*[=:]\s*")),
    "port": _part("port, port number", Shape(r"\d{2,5}\b", before=r"(?<=\w:)")),
    "octet": _part("octet", Shape(r"\d+")),
    "area code": _part("area code", Shape(r"\b\d{3}", after=r"(?=\)?[ .-]?\d{3}[ .-]?\d{4}\b)")),
    "year": _part("year", Shape(r"(?<!\d)[12]\d{3}(?!\d)")),
    "sentence": Kind("prose sentence", (Shape(r"\S.*?(?:[.!?]+(?=\s|$)|$)"),), spaced=True),
    "hour": _part("clock hour", Shape(r"(?<![\d:])\d{1,2}", after=r"(?=:\d\d)")),
    "minute": _part("clock minute", Shape(r"\d\d", before=r"(?<=\d:)(?<!\d:\d\d:)")),
    "seconds": _part("seconds suffix", Shape(r":\d\d(?:\.\d+)?", before=r"(?<=\d:\d\d)")),
    "comment": Kind(
        "comment, inline comment, end of line comment",
        (Shape(r"(?<!\S)(?:#|//).*"),),
        spaced=True,
    ),
    "bullet": _part("bullet, bullet point, list marker", Shape(r"[-*•+] +", before=r"^\s*")),
    "surname": Kind("last name, surname, family name", (Shape(r"\S+", after=r"(?=\s*$)"),), spaced=True),
    "given name": Kind("first name, given name, forename", (Shape(r"\S+", before=r"^\s*"),), spaced=True),
}


class Quality(NamedTuple):
    """An adjective: a pattern for a text that has it, and a class for a character that has it."""

    words: str
    source: str
    character: str = ""


QUALITIES = {
    "blank": Quality("blank, empty, whitespace only", r"^\s*$", r"\s"),
    "in upper case": Quality(
        "upper case, all caps, capital, in caps, all upper case, all capitals, in capitals, "
        "in capital letters, in all caps, in block capitals",
        r"^[^\p{Ll}\p{Lu}]*\p{Lu}\P{Ll}*$",
        r"\p{Lu}",
    ),
    "in lower case": Quality(
        "lower case, all lower case, in small letters", r"^[^\p{Ll}\p{Lu}]*\p{Ll}\P{Lu}*$", r"\p{Ll}"
    ),
    "capitalised": Quality("capitalised, capitalized", r"^\p{Lu}", r"\p{Lu}"),
    "numeric": Quality("numeric, numerical", r"^\s*-?\d+(?:\.\d+)?\s*$", r"\d"),
    "alphabetic": Quality("alphabetic, alpha", r"^[\p{L}\p{M}]+$", r"\p{L}"),
    "alphanumeric": Quality("alphanumeric, alpha numeric", r"^[\p{L}\p{M}\d]+$", r"[\p{L}\d]"),
    "ASCII": Quality("ascii", r"^[\t -~]*$", r"[\t -~]"),
    "negative": Quality("negative", r"(?<!\w)-\d"),
    "positive": Quality("positive", r"^[^\d-]*[0.]*[1-9]"),
    "even": Quality("even", r"^\D*\d*[02468](?!\.?\d)"),
    "odd": Quality("odd", r"^\D*\d*[13579](?!\.?\d)"),
    "indented": Quality("indented", r"^\s+\S"),
    "a comment": Quality("comment, commented, commented out", r"^\s*(?:#|//|/\*|-- |;|<!--)"),
}
