"""Tells a rule in the notation from an instruction in English."""

import re

from likewise.language.notation.vocabulary import ARROW, CLAUSE, step_names

_KEYWORD = re.compile(r"@([a-z]+)(\(| |$)")
_HOLE = re.compile(r"\$(?:[A-Za-z_\[{/]|\\[nt]|=>)")


def is_typed_rule(instruction: str) -> bool:
    """It begins with a step's name, or has an arrow and a hole or a clause."""
    text = instruction.strip()
    keyword = _KEYWORD.match(text)
    if keyword and (
        keyword[1] in step_names() or (keyword[2] == "(" and text.endswith(")") and "=>" not in text)
    ):
        return True
    return bool(ARROW.search(text) and (_HOLE.search(text.replace("$$", "")) or CLAUSE.search(text)))
