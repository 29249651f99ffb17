"""Asides that ask for no action: "ignoring case", "fields are separated by X", "leave the rest alone"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from likewise.instruction.grammar.chart import match
from likewise.instruction.preparation import Token


class Illustration(NamedTuple):
    """The `text` in "like 3:05 PM". It shows the result, or, where `of_input`, perhaps what is sought."""

    said: str
    text: str
    of_input: bool


@dataclass(slots=True)
class Remarks:
    delimiter: str = ""
    joiner: str = ""
    any_case: bool = False
    whole_word: bool = False
    header_stays: bool = False
    header_included: bool = False
    rest_stays: bool = False
    rest_goes: bool = False
    space_before_goes: bool = False
    space_after_goes: bool = False
    illustrations: list[Illustration] = field(default_factory=list)


_REST = "rest text|line? of? line|text?"
_FLAGS = (
    ("any_case", "any_case"),
    ("whole_word", "as? whole_word only?"),
    ("header_stays", "keep|except header alone"),
    ("header_stays", "header stays alone?"),
    ("header_stays", "do not touch header"),
    ("header_included", "header inclusive"),
    ("header_stays", "keep header in top"),
    ("header_stays", "ordinal line be header"),
    ("header_stays", "there header"),
    ("header_included", "inclusive|with header"),
    ("rest_stays", f"keep {_REST} alone"),
    ("rest_stays", f"{_REST} stays|be alone"),
    ("rest_stays", f"{_REST} stays"),
    ("rest_stays", f"do not touch {_REST}"),
    ("rest_stays", "else ,? keep it|line alone"),
    ("rest_stays", "else ,? do nothing"),
    ("rest_stays", "keep rest of? line|text?"),
    ("rest_goes", "delete rest of? line|text?"),
    ("rest_goes", "nothing rest|else"),
    ("", "everywhere"),
    ("", "but keep its? text be? inside? it?"),
    ("", "closing_noise"),
)
_ONLY_AT_END = (
    "keep rest of? line|text?",
    "as? whole_word only?",
    "delete rest of? line|text?",
    "closing_noise",
    "but keep its? text be? inside? it?",
)
_DELIMITERS = (
    "where|if|with? field be separated by|with literal|mark",
    "line|file|it|field be literal|mark separated",
    "line|file|it be separated by|with literal|mark",
    "with|where? field? separator be literal|mark",
    "with literal|mark as field? separator",
    "with field? separator literal|mark",
)


def without_remarks(tokens: Sequence[Token]) -> tuple[list[Token], Remarks]:
    remarks = Remarks()
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        if match(tokens, index, "literal|mark separated") and not match(tokens, index + 2, "by|with"):
            remarks.delimiter = remarks.delimiter or tokens[index].value
        if end := _remark(tokens, index, remarks) or _illustration(tokens, index, remarks):
            while kept and not kept[-1].concepts.isdisjoint((",", "and", "but")) and _closes(tokens, end):
                kept.pop()
            index = end
        elif match(tokens, index, "one kind|field all line"):
            kept += [
                replace(tokens[index + 1], plural=True),
                Token("per line", frozenset({"own line"}), ("per", "lin")),
            ]
            index += 4
        else:
            kept.append(tokens[index])
            index += 1
    return kept, remarks


def _remark(tokens: Sequence[Token], index: int, remarks: Remarks) -> int:
    if tokens[index].concepts.isdisjoint(_OPENERS):
        return 0
    for flag, pattern in _FLAGS:
        end = match(tokens, index, pattern)
        if end and pattern.startswith("but keep") and any(token.kind == "url" for token in tokens):
            # A link's text is not inside its address, so no plan on addresses accounts for it.
            tokens[end - 1].concepts, tokens[end - 1].terms = frozenset({"unknown"}), ()
            return 0
        if (
            end
            and not _holds_back(tokens, index)
            and (
                pattern not in _ONLY_AT_END
                or (index and (_closes(tokens, end) or _qualifies(tokens, index, end)))
            )
        ):
            if flag:
                setattr(remarks, flag, True)
            return end
    if _takes_space(tokens, index, remarks):
        return index + 4 + (tokens[index + 2].concepts.isdisjoint(("before", "after")))
    aside = (index == 0 or match(tokens, index - 1, ",|.")) and match(tokens, index, "literal|mark separated")
    for end in (
        aside if _closes(tokens, aside) else 0,
        *(match(tokens, index, form) for form in _DELIMITERS),
    ):
        if end:
            marks = (token for token in tokens[index:end] if token.concepts & {"literal", "mark"})
            remarks.delimiter = next(marks).value
            remarks.joiner = remarks.delimiter if end == aside and index else ""
            return end
    return 0


def _holds_back(tokens: Sequence[Token], index: int) -> bool:
    """ "If needed" is no idle remark after an insertion."""
    adds = any(token.concepts & {"insert", "append", "prepend", "wrap", "quote"} for token in tokens[:index])
    return adds and tokens[index].text.lower().endswith(("needed", "necessary"))


def _takes_space(tokens: Sequence[Token], index: int, remarks: Remarks) -> bool:
    """ "And the space after it", said of something that is deleted."""
    end = match(tokens, index, "and|with|inclusive mark|kind that? before|after it")
    if not end or (tokens[index + 1].value != " " and tokens[index + 1].kind != "whitespace"):
        return False
    verbs = [token.concepts for token in tokens[:index] if "verb" in token.concepts and not token.article]
    if not verbs or "delete" not in verbs[-1] | verbs[0]:
        return False
    remarks.space_before_goes = "before" in tokens[end - 2].concepts
    remarks.space_after_goes = not remarks.space_before_goes
    return True


def _illustration(tokens: Sequence[Token], index: int, remarks: Remarks) -> int:
    if (
        index
        and (end := match(tokens, index, ",? literal ,? literal? ,? and_so_on"))
        and match(tokens, index - 1, "literal")
    ):
        first, second = tokens[index - 1].value, tokens[index + bool(match(tokens, index, ","))].value
        return end if "1" in first and first.replace("1", "2", 1) == second else 0
    start = match(tokens, index, "for_example ,?") if index else 0
    end = start
    while start and end < len(tokens) and match(tokens, end, "literal|numeral|guess"):
        end += 1
    if end == start or not any(match(tokens, place, "literal|numeral") for place in range(start, end)):
        return 0
    shown = " ".join(token.value if "quoted" in token.concepts else token.text for token in tokens[start:end])
    kind = tokens[index - 1].kind or (tokens[index - 2].kind if match(tokens, index - 1, ",") else "")
    of_input = kind not in (
        "",
        "word",
        "number",
        "character",
        "letter",
        "digit",
        "identifier",
        "tag",
        "string",
    )
    remarks.illustrations.append(Illustration(f"{tokens[index].text} {shown}", shown, of_input))
    return end


def _qualifies(tokens: Sequence[Token], index: int, end: int) -> bool:
    """Whether "as a word" is said of the quotation before it."""
    return (
        "whole word" in tokens[index].concepts
        and "literal" in tokens[index - 1].concepts
        and not match(tokens, end, "literal")
    )


def _closes(tokens: Sequence[Token], index: int) -> bool:
    return index == len(tokens) or bool(match(tokens, index, ",|."))


def _opening_concepts(pattern: str) -> set[str]:
    element, _, rest = pattern.partition(" ")
    concepts = set(element.rstrip("?").replace("_", " ").split("|"))
    return concepts | _opening_concepts(rest) if element.endswith("?") else concepts


_OPENERS = frozenset({"literal", "mark", "and", "with", "inclusive"}).union(
    *map(_opening_concepts, (*(pattern for _, pattern in _FLAGS), *_DELIMITERS))
)
