"""Case and text conversions, the kinds of slot that each suits, and its words."""

from collections.abc import Iterator

from likewise.language.conversions.case import Case
from likewise.language.conversions.text import Recode
from likewise.language.conversions.widths import Pad, Truncate
from training.generator.drawing import Speaker
from training.generator.options import Option, named

_NAMES = "snake camel pascal kebab constant"
_MIXED = "person given surname city title Word"
_SMALL = "word phrase status login adjective verb extension"
_ANY = "literal text line"


def cases(speaker: Speaker) -> Iterator[Option]:
    upper = "uppercase @|make @ upper case|put @ in capitals|write @ in all caps ~ @ in caps|upcase @"
    lower = "lowercase @|make @ lower case|put @ in small letters ~ @ lowercase|downcase @|lower @"
    yield from [Option(f"{_MIXED} {_SMALL} {_ANY} snake hash host email", Case("upper"), upper)] * 5
    yield from [
        Option(f"{_MIXED} {_ANY} shouted constant level method country code", Case("lower"), lower)
    ] * 5
    yield Option(
        "phrase shouted", Case("title"), "title-case @|capitalize each word of @|" + named("title case")
    )
    yield Option("phrase", Case("capitals"), "start every word of @ with a capital ~ initial caps on @")
    yield Option(
        "phrase", Case("headline"), "title-case @ but keep small words lower ~ headline case @", False
    )
    yield Option(_SMALL, Case("first upper"), "capitalize @|capitalise @|start @ with a capital letter")
    yield Option("pascal title", Case("first lower"), "lowercase the first letter of @ ~ uncapitalize @")
    yield Option(
        "shouted level", Case("sentence"), "capitalize only the first letter of @|" + named("sentence case")
    )
    yield Option("sentences", Case("sentence starts"), "capitalize each sentence in @")
    yield Option("person title", Case("swap"), "swap the case of @|invert the case of @ ~ toggle case of @")
    yield Option(f"{_NAMES} phrase", Case("camel"), named("camelCase|camel case"))
    yield Option(f"{_NAMES} phrase", Case("pascal"), named("PascalCase|upper camel case"))
    yield Option(f"{_NAMES} phrase", Case("snake"), named("snake_case|snake case"))
    yield Option(_NAMES, Case("kebab"), named("kebab-case|dash case"))
    yield Option(_NAMES, Case("constant"), named("CONSTANT_CASE|screaming snake case|upper snake case"))
    yield Option(_NAMES, Case("words"), "split @ into lowercase words ~ @ as plain words")
    yield Option(_NAMES, Case("title words"), "split @ into capitalized words ~ @ as a title")
    yield Option(_NAMES, Case("sentence words"), "make @ a readable label ~ humanize @")


def recodings(speaker: Speaker) -> Iterator[Option]:
    width = speaker.random.randint(8, 14)
    yield Option(
        _MIXED, Recode("strip accents"), "{remove} the accents from @ ~ no diacritics in @|unaccent @"
    )
    yield Option("title phrase", Recode("slug"), "slugify @|turn @ into a URL slug ~ @ as slug")
    yield Option("phrase markup", Recode("url encode"), "URL-encode @|percent-encode @ ~ urlencode @")
    yield Option("encoded", Recode("url decode"), "URL-decode @|decode the percent escapes in @ ~ decode @")
    yield Option("markup", Recode("html escape"), "HTML-escape @|escape @ for HTML ~ @ to entities")
    yield Option("entities", Recode("html unescape"), "decode the HTML entities in @ ~ unescape @")
    yield Option("markup", Recode("backslash escape"), "escape the quotes in @ with backslashes")
    yield Option("escaped", Recode("backslash unescape"), "undo the backslash escapes in @ ~ unescape @")
    yield Option("curly", Recode("straight quotes"), "straighten the quotes in @ ~ no smart quotes in @")
    yield Option("word hash", Recode("reverse"), "spell @ backwards|reverse the characters of @")
    yield Option("word", Recode("length"), "replace @ with its length ~ @ to character count", False)
    yield Option(
        "phrase", Recode("word count"), "replace @ with its number of words ~ @ to word count", False
    )
    yield Option(
        "person", Recode("initials"), "reduce @ to initials|abbreviate @ to its initials ~ @ initials"
    )
    yield Option(
        "login status",
        Pad(width),
        f"pad @ on the right to {width} characters ~ left-align @ in {width}",
        False,
    )
    yield Option(
        "login large",
        Pad(width, "left"),
        f"left-pad @ with spaces to width {width} ~ right-align @ in {width}",
        False,
    )
    yield Option(
        "phrase title line", Truncate(width), f"truncate @ to {width} characters ~ @ max {width} chars", False
    )
