"""Matches words against a wording with slots, such as `add? running total of? {column}`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from likewise.instruction.preparation import Token

Words = tuple[str, ...]
Slots = Mapping[str, Callable[[Words], Any]]
"""For each slot, what some words mean in it, or None."""
_OPENING, _CLOSING = "⟮", "⟯"
_QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`)"""
_OPERATOR = r"(?:[-+*/×÷]|\b(?:x|plus|minus|less|times|over|(?:divided|multiplied) by|as a percent\w*)\b)"
_BESIDE_BRACKET = re.compile(rf"[\w)] ?{_OPERATOR} ?\(|\) ?{_OPERATOR} ?[\w(]", re.IGNORECASE)
_GROUP = re.compile(rf"{_QUOTED}|\(([^()]+{_OPERATOR}[^()]+)\)", re.IGNORECASE)
_WORD = re.compile(r"\d+(?:\.\d+)?(?![\w.])|\w+(?:[-.']\w+)*|\S")


def with_formula_brackets(instruction: str) -> str:
    """Marks the brackets of a formula, which would otherwise be read as those of an aside and dropped."""

    def marked(found: re.Match[str]) -> str:
        return found[0] if found[1] is None else f" {_OPENING} {found[1]} {_CLOSING} "

    if _BESIDE_BRACKET.search(re.sub(_QUOTED, "", instruction)):
        while (changed := _GROUP.sub(marked, instruction)) != instruction:
            instruction = changed
    return instruction


def words_of(tokens: Sequence[Token], kept_article: str = "") -> Words:
    """Without articles, but for one that names a column. A quotation is one word, led by a quote."""
    words: list[str] = []
    for token in tokens:
        if token.article == kept_article != "" and "field" not in token.concepts:
            words.append(token.article)
        words += [f'"{token.value}'] if "quoted" in token.concepts else _WORD.findall(token.text)
    return tuple({_OPENING: "(", _CLOSING: ")"}.get(word, word) for word in words)


def fillings(wording: str, words: Words, slots: Slots) -> Iterator[dict[str, Any]]:
    """The ways in which the wording takes all the words.

    An element is a slot, or choices parted by `|`, in which `_` joins words and slots. With `?` it may be
    left out. `{column}` and `{column2}` are slots of one kind.
    """
    return _fillings(tuple(wording.split()), words, slots)


def _fillings(elements: tuple[str, ...], words: Words, slots: Slots) -> Iterator[dict[str, Any]]:
    if not elements:
        yield from () if words else ({},)
        return
    first, rest = elements[0], elements[1:]
    if first.endswith("?") or "|" in first or "_" in first:
        for choice in first.removesuffix("?").split("|"):
            yield from _fillings((*choice.split("_"), *rest), words, slots)
        yield from _fillings(rest, words, slots) if first.endswith("?") else ()
    elif first.startswith("{"):
        name = first.strip("{}")
        for end in range(len(words), 0, -1):
            for filling in _fillings(rest, words[end:], slots):
                if (meaning := slots[name.rstrip("0123456789")](words[:end])) is None:
                    break
                yield {name: meaning, **filling}
    elif words and words[0].lower() == first:
        yield from _fillings(rest, words[1:], slots)
