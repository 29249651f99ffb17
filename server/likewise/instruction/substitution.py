"""Substitutions as sed, Perl and editors write them: `s/(a)(b)/$2$1/g`, and "replace the regex … with …"."""

import re
from collections.abc import Iterator, Mapping, Sequence

from likewise.errors import NotUnderstoodError
from likewise.language import engine
from likewise.language.conversions.case import Case, CaseName
from likewise.language.edits import chain
from likewise.language.pattern_tree import parse
from likewise.language.patterns import Pattern
from likewise.language.places import At
from likewise.language.program import Program, each_line
from likewise.language.rewrite import Capture, Piece, Rewrite

_COMMAND = re.compile(
    r"(?<!\S)(?P<tool>sed +(?:-[Eer] +)*|:?%|:)?(?P<quote>['\"`]?)s(?P<mark>[/|#!@])"
    r"(?P<old>(?:\\.|(?!(?P=mark))[^\\])+)(?P=mark)(?P<new>(?:\\.|(?!(?P=mark))[^\\])*)(?P=mark)"
    r"(?P<flags>[gIi]*(?:[1-9][0-9]{0,3}[Ii]?)?)(?P=quote)(?=$|[,;.]? )"
)
_SENTENCE = re.compile(
    r"(?i:\b(?:replace|change|substitute) (?:every |each |all |the )*(?P<first>first )?"
    r"(?:match(?:es)? of (?:the )?)?(?:regexp?|regular expression)(?: pattern)?) "
    r"(?P<a>['\"`])(?P<old>.+?)(?P=a) (?:with|by|to) "
    r"(?P<b>['\"`])(?P<new>.*?)(?P=b)(?=$|[,;.]$|[,;.]? )"
)
_IN_REPLACEMENT = re.compile(
    r"(?:\\|\$\{?|\\g<)(?P<group>(?<=\\)\d|(?<!\\)\d\d?)(?:(?<=\{\d)\}|(?<=\{\d\d)\}|(?<=<\d)>)?"
    r"|(?P<whole>\$&|&)|\\(?P<case>[ULEul])|\\(?P<escaped>[^\w\s]|[tn])|\$(?P<dollar>\$)|.",
    re.DOTALL,
)
_AND = re.compile(r"^&$|(?<= )&&?(?= )|&(?=#?\w+;)")
"""Outside sed, these ampersands are plainly text."""
_CLASS_OR_TOKEN = re.compile(r"\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.")
_POSIX = {
    "alpha": r"\p{L}", "digit": "0-9", "alnum": r"\p{L}0-9", "upper": r"\p{Lu}", "lower": r"\p{Ll}",
    "space": r"\s", "blank": r" \t", "punct": r"!-/:-@\[-`{-~", "xdigit": "0-9A-Fa-f",
}  # fmt: skip
_BASIC = {"\\" + mark: mark for mark in "(){}|+?"} | {mark: "\\" + mark for mark in "(){}|+?"}
_WORD_EDGES = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
_CASES: dict[str, CaseName] = {"U": "upper", "L": "lower", "u": "first upper", "l": "first lower"}
_PLAIN = re.compile(r"[\w -]*")


def with_substitutions(
    text: str, lines: Sequence[str], saved: Mapping[str, Program]
) -> tuple[str, Mapping[str, Program]]:
    """Each substitution gives way to a name that stands for its program, as a saved transform's does."""
    programs = dict(saved)

    def named(rewrite: Rewrite) -> str:
        name = f"substitution_{len(programs) + 1}" if "substitution" in programs else "substitution"
        programs[name] = each_line(rewrite)
        return name

    def command(found: re.Match[str]) -> str:
        if not _opens_clause(found):
            return found[0]
        old, new, flags = found.group("old", "new", "flags")
        if found[0] == text and flags in ("", "g") and _PLAIN.fullmatch(old + new):
            # In words, these give the search its hints where there is an example too.
            return f'replace {"every" if flags else "the first"} "{old}" with "{new}"'
        return named(_command(found, lines))

    def sentence(found: re.Match[str]) -> str:
        new = _AND.sub(lambda marks: r"\&" * len(marks[0]), found["new"])
        if not (_opens_clause(found) and re.search(r"[$\\][\d{&gUL]|&", new)):
            return found[0]
        return named(_rewrite(found["old"], new, 1 if found["first"] else None))

    return _SENTENCE.sub(sentence, _COMMAND.sub(command, text)), programs


def _opens_clause(found: re.Match[str]) -> bool:
    """Elsewhere it is text to find or insert."""
    return (
        re.search(r"(?i)(?:^|[,;.]|\b(?:then|and|run|apply|do|please)) *$", found.string[: found.start()])
        is not None
    )


def _command(found: re.Match[str], lines: Sequence[str]) -> Rewrite:
    """Without a tool's name or a `$1`, the pattern may be in sed's basic syntax or in the extended one."""
    tool, old, new, flags = (found[part] or "" for part in ("tool", "old", "new", "flags"))
    digits = flags.strip("gIi")
    if digits and "g" in flags:
        raise NotUnderstoodError(f"In {found[0]}, give g or a number, not both.")
    place = None if "g" in flags else int(digits or 1)
    perlish = re.search(r"(?<!\\)\$\{?\d", new) is not None
    if perlish or new == "&":
        new = _AND.sub(lambda marks: r"\&" * len(marks[0]), new)
    tokens = _CLASS_OR_TOKEN.findall(old)
    extended = "".join(_WORD_EDGES.get(token, token) for token in tokens)
    own = "\\" + found["mark"]
    basic = "".join(token if token == own else (_BASIC | _WORD_EDGES).get(token, token) for token in tokens)
    if re.search("-[Er]", tool) or extended == basic:
        sources = [extended]
    elif tool or "()" in "".join(token if len(token) == 1 else " " for token in tokens):
        sources = [basic]
    else:
        sources = [basic, extended] if r"(\(" in old and not perlish else [extended, basic]
    readings, problem = [], None
    for source in sources:
        try:
            readings.append(_rewrite("(?i)" * ("i" in flags.lower()) + source, new, place))
        except NotUnderstoodError as error:
            problem = problem or error
    if problem and not readings:
        raise problem
    fitting = [one for one in readings if any(engine.matching(one.pattern.source, lines))]
    results = {tuple(one.run_all(lines)) for one in fitting}
    if len(results) > 1 and not perlish and r"(\(" not in old and r"\((" not in old:
        raise NotUnderstoodError(
            f"{found[0]} does one thing in sed's basic syntax and another in the extended. "
            'Put "sed" or "sed -E" before it.'
        )
    return (fitting or readings)[0]


def _rewrite(source: str, replacement: str, place: int | None) -> Rewrite:
    source = re.sub(r"\[:(\w+):\]", lambda found: _POSIX.get(found[1], found[0]), source)
    try:
        groups = engine.group_count(source)
        parse(source)
    except ValueError as error:
        raise NotUnderstoodError(f"The regex /{source}/ cannot be used: {error}.") from error
    if r"\n" in _CLASS_OR_TOKEN.findall(source):
        raise NotUnderstoodError(f"The regex /{source}/ cannot be used: it is matched within each line.")
    pieces: list[Piece] = []
    for piece in _pieces(replacement, groups):
        if isinstance(piece, Capture) and piece.group > groups:
            raise NotUnderstoodError(f"The regex /{source}/ has no group {piece.group}.")
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return Rewrite(Pattern(source), tuple(pieces), At((place,)) if place else None)


def _pieces(replacement: str, groups: int) -> Iterator[Piece]:
    """`\\U` and `\\L` hold until `\\E`; `\\u` and `\\l` are for the next piece.

    With no groups, `$5` is a price.
    """
    lasting: list[Case] = []
    once: list[Case] = []
    for found in _IN_REPLACEMENT.finditer(replacement):
        if case := found["case"]:
            if case.islower():
                once = [Case(_CASES[case])]
            else:
                lasting = [Case(_CASES[case])] if case in _CASES else []
            continue
        edit = chain(*lasting, *once) if lasting or once else None
        once = []
        if found["whole"] or (found["group"] and (groups or found[0][0] != "$" or found[0] == "$0")):
            yield Capture(int(found["group"] or 0), edit)
        else:
            text = found["escaped"] or found["dollar"] or found[0]
            text = {r"\t": "\t", r"\n": "\n"}.get(found[0], text)
            yield (edit and edit.run(text)) or text
