"""The texts that noun phrases spell out."""

from likewise.instruction.grammar.meanings import Noun

_LONGEST_TEXT = 1000


def text_of(noun: Noun) -> str | None:
    """The constant that a noun phrase spells: a quotation, "four spaces", "a comma and a space"."""
    if noun.sort == "group":
        parts = [text_of(member) for member in noun.members]
        return None if None in parts or noun.name == "or" else "".join(map(str, parts))
    name = {"zero": "0", "whitespace": " "}.get(noun.name) if noun.sort == "kind" else None
    name = noun.name if noun.sort == "literal" else name
    if name is None or noun.place or noun.container:
        return None
    least, most = noun.run or (1, 1)
    text = name * least if least == most and len(name) * least <= _LONGEST_TEXT else None
    for test in noun.tests:
        other = text_of(test.nouns[0]) if test.relation in ("followed", "preceded") else None
        if text is None or other is None or test.negated:
            return None
        text = text + other if test.relation == "followed" else other + text
    return text
