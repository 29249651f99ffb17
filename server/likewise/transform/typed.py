"""From a rule's text to a program that is safe to run."""

from likewise.errors import LimitError, RuleError
from likewise.language.english import quote
from likewise.language.program import Program

LONGEST_RULE = 100_000


def typed_program(rule: str) -> Program:
    """A rule in the notation, held to the limits of a saved one."""
    from likewise.language.notation.parsing import parsed
    from likewise.transform.codec import MalformedError
    from likewise.transform.validation import validate

    if len(rule) > LONGEST_RULE:
        raise LimitError(f"The rule has {len(rule):,} characters, and the limit is {LONGEST_RULE:,}.")
    program = parsed(rule)
    try:
        validate(program)
    except MalformedError as error:
        raise RuleError(f"The rule cannot be used: {error}.") from error
    return program


def shown(lines: tuple[str, ...], width: int = 60) -> str:
    """Lines, for a message that says what a rule gave."""
    text = "\n".join(lines)
    return quote(text if len(text) <= width else text[: width - 1] + "…")
