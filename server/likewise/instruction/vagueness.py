"""Readings that cover every word of a phrase and are still no more than a guess."""

from collections.abc import Sequence

from likewise.instruction.actions.effects import Frame
from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.parameters import MODIFIERS, Call
from likewise.instruction.preparation import Token

_WITHOUT_VERB = ("spare", "replace", "split into pieces")


def is_vague(call: Call, tokens: Sequence[Token]) -> bool:
    """Whether it takes an example to trust a reading, as with "hostname" or "date before name"."""
    action, target = call.entry.action, call.arguments.get("target")
    concepts = frozenset().union(*(token.concepts for token in tokens))
    if not isinstance(action, Frame):
        return False
    if action.family == "extract" and target and _is_constant(target) and action.name != "find":
        return True
    if call.verb:
        return False
    if action.name == "extract" and target:
        placed = target.sort != "text" and any(test.positional for test in target.tests)
        pointed = bool(target.place or target.tests or target.definite or concepts & {"only", "all"})
        return not pointed or (placed and "only" not in concepts)
    if action.name == "replace":
        return "to" not in concepts
    return action.name == "insert" and concepts.isdisjoint(("quoted", "mark"))


def may_lack_verb(call: Call, previous: Call | None, alternative: bool, followed: bool) -> bool:
    """A phrase borrows a verb only if it mirrors the one before. Among others, a bare noun asks for nothing."""
    if previous and call.entry is previous.entry:
        said, earlier = (len(other.arguments.keys() - MODIFIERS) for other in (call, previous))
        return alternative or said >= min(2, earlier)
    name = call.entry.action.name
    return name in _WITHOUT_VERB or not (previous or (followed and name == "extract"))


def _is_constant(noun: Noun) -> bool:
    return any(member.sort in ("literal", "pair") for member in noun.members or (noun,))
