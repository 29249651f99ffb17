"""Data preparation (section 2 of the EUDAMU paper): tokens, their types, quotations and stems."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal

from likewise.instruction.grammar.vocabulary import (
    ARTICLES,
    BREAK,
    Sense,
    longest_sense,
    run_together,
    senses,
    spelled,
    stem,
)
from likewise.language.conversions.moments import read_moment

DATE_FORMAT = re.compile(r"(?=.*(?:dd|mm|yy|hh|mon))(?:mon(?:th)?|[dmyhs\W_T])+", re.IGNORECASE)
_DATE_PART = r"(?:YYYY|YY|M{1,4}|DD?|Month|Mon|yyyy|HH:(?:MM|mm)(?::(?:SS|ss))?)"
_CHUNK = re.compile(
    r"""(?P<opening>\(?)(?:"(?P<a>.*?)"(?!["\w])|'(?P<b>.*?)'(?!['\w])|`(?P<c>.+?)`"""
    r"""|[“„”](?P<d>.*?)[”“"]|‘(?P<e>.*?)’(?!\w))(?P<closing>[,.;:!?)]*)"""
    rf"|{_DATE_PART}(?:(?:,? |[/.-]){_DATE_PART})+[,.;:!?)]*(?!\S)"
    r"|(?i:a to z|z to a|iso[ -]8601)\b[,.;:!?)]*|\S+"
)
_WORDS = re.compile(r"(?:[^\W_]+[-/])*[^\W\d_]+(?:['’][a-z]{1,2})?|ipv4", re.IGNORECASE)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,9})?")
_ORDINAL = re.compile(r"([1-9][0-9]{0,5})-?(?:st|nd|rd|th)")
_RANGE = re.compile(r"([1-9][0-9]{0,5})(?:-|–|\.\.)([1-9][0-9]{0,5})")
_CONTRACTIONS = {"n't": "not", "'s": "is", "'re": "are", "'d": "would", "'ve": "have", "'m": "am"}
_UNMARKED = {"dont": "don't", "doesnt": "doesn't", "isnt": "isn't", "arent": "aren't", "whats": "what's"}
_SYMBOLS = {"->": "to", "=>": "to", "→": "to", "-->": "to", "&": "and", ">": ">", "<": "<", ">=": ">="}
_SYMBOLS |= {"<=": "<=", "w/": "with", "w/o": "without", "==": "equals", "=": "equals"}
_ESCAPED = re.compile(r"""(?:[^\\]|\\[tn"']|(?<!^)\\\\(?=[tn])|\\\\(?=[tn]$))*""")
_DRIVE = re.compile(r"(?<!\w)[A-Za-z]:\\\w\w|[\w%]\\[tn]\w*\.[a-z]{1,4}$")
_REGEX_WORD = re.compile(r"(?i)\b(?:regexp?|expression|pattern) $")
_NAMED_ZONE = re.compile(r"\d:\d\d(?: ?[AaPp][Mm])? (?!GMT)(?:[A-Z]{1,3}T|MSK)\b")
_PERIODS = frozenset({"year", "month", "week", "day", "hour", "minute"})
_BEFORE_NEW_TEXT = (
    "to",
    "with",
    "by",
    "as",
    "insert",
    "prepend",
    "append",
    "use",
    "starts",
    "ends",
    "contains",
    "apposed",
    "and",
    "or",
)
_BETWEEN_PHRASES = frozenset({".", ",", ";", "!", "and", "then", "otherwise", "else", "please"})
_BEFORE_SAVED = _BETWEEN_PHRASES | {"run", "apply", "use", "do", "first", "finally"}
_AFTER_SAVED = _BETWEEN_PHRASES | {"on", "in", "for", "to", "if", "unless", "when", "it", "them"}


@dataclass(slots=True)
class Token:
    """A word, a fixed phrase or a quotation, with all that it may mean.

    `concepts` holds its entries in the lexicon and its types: "quoted", "literal" (text to take as it
    stands), "guess" (a word that might be such text), "cardinal", "ordinal", "mark", "pair", "kind",
    "quality", "verb", "unknown", "," and ".". `terms` are its stems.
    """

    text: str
    concepts: frozenset[str]
    terms: tuple[str, ...] = ()
    value: str = ""
    number: Decimal = Decimal(0)
    kind: str = ""
    quality: str = ""
    pairs: tuple[str, ...] = ()
    plural: bool = False
    article: str = ""


def prepare(
    instruction: str, buffer: str = "", known: Collection[str] = (), saved: Collection[str] = ()
) -> list[Token]:
    """Leaves out the words that mean nothing.

    `known` holds the stems that actions use beyond the lexicon; given them, slips in spelling are mended.
    `saved` are the names of saved transforms.
    """
    pieces = _with_saved_names(list(_pieces(instruction, buffer)), saved)
    words = [
        spelled(piece, buffer, known) if isinstance(piece, str) else BREAK * bool(piece.concepts & {",", "."})
        for piece in pieces
    ]
    tokens: list[Token] = []
    article, index = "", 0
    while index < len(pieces):
        piece = pieces[index]
        length, entry = longest_sense(words, index) if isinstance(piece, str) else (1, None)
        if not isinstance(piece, str):
            token = piece
        elif (
            words[index] in ("a", "an")
            and _PERIODS.intersection(words[index + 1 : index + 2])
            and words[index - 1] != "to"
        ):
            token = Token(piece, frozenset({"cardinal"}), ("1",), "1", Decimal(1))
        elif entry is None and words[index] in ARTICLES and not (piece == "A" and index):
            article, index = words[index], index + 1
            continue
        else:
            text = " ".join(map(str, pieces[index : index + length]))
            token = _word(text, words[index : index + length], entry, known)
            if words[index] in ("utc", "gmt") and _NAMED_ZONE.search(buffer):
                token.concepts, token.terms = frozenset({"unknown"}), ()  # Only offsets can be converted.
            _mark_literal(token, tokens, article, buffer)
        index += length
        if "noise" not in token.concepts:
            token.article, article = article, ""
            tokens.append(token)
    return tokens


def format_shown(text: str) -> str | None:
    """The format of a date or a time that is given as an example, if it has only one."""
    if not any(map(str.isdecimal, text)) or text.isdecimal():
        return None
    formats = {
        moment.format if (moment := read_moment(text, None, order)) else None for order in (True, False)
    }
    return formats.pop() if len(formats) == 1 else None


def surface_words(instruction: str) -> list[str]:
    """Words and punctuation as they were typed. A quotation or a piece of code is the empty string."""
    return [
        piece if isinstance(piece, str) else "" if "literal" in piece.concepts else piece.text
        for piece in _pieces(instruction, "")
    ]


def typed_words(instruction: str) -> list[str]:
    """The same, with the text of each quotation and piece of code."""
    return [
        piece if isinstance(piece, str) else piece.value or piece.text for piece in _pieces(instruction, "")
    ]


def _with_saved_names(pieces: list[str | Token], saved: Collection[str]) -> list[str | Token]:
    """Makes one token of a saved name that stands where a verb would."""

    def spelling(piece: str | Token) -> str:
        return (piece if isinstance(piece, str) else piece.value or piece.text).lower()

    for name in sorted(saved, key=len, reverse=True):
        words = [spelling(piece) for piece in _pieces(name, "")]
        for index in reversed(range(len(pieces))):
            length = 1 if spelling(pieces[index]) == name.lower() else len(words)
            before = spelling(pieces[index - 1]) if index else "."
            after = spelling(pieces[index + length]) if index + length < len(pieces) else "."
            named = length == 1 and spelling(pieces[index]) == name.lower()
            named = named or [spelling(piece) for piece in pieces[index : index + length]] == words != []
            if named and before in _BEFORE_SAVED and after in _AFTER_SAVED:
                pieces[index : index + length] = [Token(name, frozenset({"saved"}), value=name)]
    return pieces


def _pieces(instruction: str, buffer: str) -> Iterator[str | Token]:
    """Words as strings; everything else as finished tokens."""
    depth = 0
    for found in _CHUNK.finditer(instruction):
        if found["opening"] is not None:
            opening, closing = found["opening"], found["closing"]
            text = next(text for text in found.group("a", "b", "c", "d", "e") if text is not None)
            value = text if _REGEX_WORD.search(instruction, 0, found.start()) else _unescaped(text, buffer)
            middle: list[str | Token] = [Token(f'"{text}"', frozenset({"quoted", "literal"}), value=value)]
        else:
            opening, text, closing = _without_punctuation(found[0], depth)
            middle = list(_unquoted(text, buffer))
            if closing[:1] == ":" and found.start() and f"{text}:" in buffer and not text.islower():
                label, closing = f"{text}:", closing[1:]
                middle = [Token(label, frozenset({"literal"}), value=label)]
        depth += len(opening) - (")" in closing)
        if opening:
            yield Token("(", frozenset({","}))
        yield from middle
        if closing:
            yield Token(closing, frozenset({"." if closing.strip(",:)") else ","}))


def _without_punctuation(chunk: str, depth: int) -> tuple[str, str, str]:
    opening = (
        "("
        if re.match(r"\([\w#$@]", chunk) and (")" not in chunk or re.match(r"\([a-z-]{4,}\)", chunk))
        else ""
    )
    body = chunk[len(opening) :]
    text = body.rstrip(",.;:!?)" if depth + len(opening) > 0 else ",.;:!?")
    if depth > 0 and not text and len(body) > 1 and body.endswith(")"):
        text = body[:-1]
    elif not any(map(str.isalnum, text)):
        text = body[:-1] if len(body) > 1 and body[-1] in ",." and body[-2] != body[-1] else body
    return opening, text, body[len(text) :]


def _unquoted(text: str, buffer: str) -> Iterator[str | Token]:
    lowered = text.lower().replace("’", "'")
    lowered = _UNMARKED.get(lowered, lowered)
    if _NUMBER.fullmatch(text):
        yield Token(text, frozenset({"cardinal", "numeral"}), (text,), text, Decimal(text))
    elif _NUMBER.fullmatch(text.removesuffix("%")) and text not in buffer:
        yield from (*_unquoted(text[:-1], buffer), "percent")
    elif found := re.fullmatch(
        r"[$€£]?([0-9]{1,3}(?:,[0-9]{3}){1,3}|(?<=[$€£])[0-9]{1,9}(?:\.[0-9]{1,4})?)", text
    ):
        yield Token(
            text, frozenset({"cardinal", "literal"}), (text,), text, Decimal(found[1].replace(",", ""))
        )
    elif found := _ORDINAL.fullmatch(lowered):
        yield Token(text, frozenset({"ordinal"}), number=Decimal(found[1]))
    elif (found := _RANGE.fullmatch(text)) and text not in buffer:
        for part in (found[1], "through", found[2]):
            yield from _unquoted(part, buffer)
    elif re.fullmatch(r"(?:\d+(?:st|nd|rd|th)?,)+\d+(?:st|nd|rd|th)?", text) and not re.search(
        r",\d{3}", text
    ):
        for part in text.replace(",", " and ").split():
            yield from _unquoted(part, buffer)
    elif (lowered,) in senses()[0] and not lowered.endswith("case"):
        yield text
    elif found := re.fullmatch(r"(upper|lower|title|camel|pascal|snake|kebab)(cas(?:e|ed|ing))", lowered):
        yield from found.groups()
    elif lowered in ("a-z", "z-a", "a to z", "z to a"):
        yield from (lowered[0], "to", lowered[-1])
    elif lowered in ("iso 8601", "iso-8601", "iso8601"):
        yield "ISO"
    elif text == ",":
        yield Token(text, frozenset({"literal", ","}), value=text)
    elif _WORDS.fullmatch(text) and not re.search(r"[a-z][A-Z]", text.removesuffix("s")):
        yield from _split_word(text, lowered, buffer)
    else:
        concepts = frozenset({"literal", _SYMBOLS.get(text, "literal")})
        parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()) or [text]
        yield Token(
            text,
            concepts,
            tuple(map(stem, parts)),
            text if re.search(r"\w\\[tn][a-z]", text) else _unescaped(text, buffer),
        )


def _split_word(text: str, lowered: str, buffer: str) -> Iterator[str | Token]:
    parts = re.split("[-/]", text)
    if len(parts) > 1:
        is_format = re.fullmatch(r"(?:[dmy]{1,4}[-/]?|mon[-/]?)+", lowered)
        if is_format or text in buffer:
            yield Token(text, frozenset({"literal"}), tuple(stem(part.lower()) for part in parts), text)
        else:
            for part in parts:
                yield from _unquoted(part, buffer)
        return
    for ending, word in _CONTRACTIONS.items():
        if lowered.endswith(ending):
            base = lowered.removesuffix(ending)
            possessive = ending == "'s" and base not in ("it", "that", "what", "there", "let")
            yield from (base, Token("'s", frozenset({"possessive"})) if possessive else word)
            return
    yield from (run_together(lowered) if text not in buffer else None) or (text,)


def _unescaped(text: str, buffer: str) -> str:
    """A text with any other backslash, such as a path, is taken as it stands. So is one with a drive."""
    if "\\" not in text or text in buffer or not _ESCAPED.fullmatch(text) or _DRIVE.search(text):
        return text
    return re.sub(r"\\(.)", lambda found: {"t": "\t", "n": "\n"}.get(found[1], found[1]), text)


def _word(text: str, words: list[str], entry: Sense | None, known: Collection[str]) -> Token:
    terms = tuple(stem(word) for word in words if word not in ARTICLES)
    plural = words[-1].endswith("s") and not words[-1].endswith(("ss", "is"))
    if entry is None:
        concepts = frozenset({"declared" if terms and terms[0] in known else "unknown"})
        return Token(text, concepts, terms, text, plural=plural)
    value = entry.value or text
    number = Decimal(entry.number)
    return Token(
        text, frozenset(entry.concepts), terms, value, number, entry.kind, entry.quality, entry.pairs, plural
    )


def _mark_literal(token: Token, earlier: list[Token], article: str, buffer: str) -> None:
    """An unquoted word stands for itself where it is capitalised, in the text, or replaces one that is."""
    if " " in token.text or "mark" in token.concepts or not (earlier or "unknown" in token.concepts):
        return
    foreign = not token.concepts.isdisjoint(("unknown", "declared"))
    previous = earlier[-1].concepts if earlier else frozenset({"."})
    capitalised = not token.text.islower() and "." not in previous
    present = token.text in buffer and re.search(rf"\b{re.escape(token.text)}\b", buffer) is not None
    replaces = (
        len(earlier) > 1
        and not previous.isdisjoint(("to", "with", "by"))
        and "literal" in earlier[-2].concepts
    )
    capitalised = capitalised and (present or not buffer or not previous.isdisjoint(_BEFORE_NEW_TEXT))
    introduced = "apposed" in previous and present and not token.concepts & {"in", "of", "and", "to", "with"}
    if foreign and (capitalised or introduced or (not article and (present or replaces))):
        token.concepts |= {"literal"}
    elif foreign or present or replaces or capitalised:
        token.concepts |= {"guess"}
