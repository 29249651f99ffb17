"""Readings that cover every word of a phrase and are still no more than a guess."""

from likewise.instruction.actions.effects import Frame
from likewise.instruction.discourse import Phrase
from likewise.instruction.grammar.chart import Chart
from likewise.instruction.grammar.meanings import Noun
from likewise.instruction.parameters import MODIFIERS, Call

_UNITS = frozenset(
    {"kg", "g", "lb", "lbs", "oz", "km", "m", "cm", "mm", "mi", "miles", "ft", "feet", "inches", "ml", "ms"}
    | {"kb", "mb", "gb", "bytes", "c", "f", "celsius", "fahrenheit", "usd", "eur", "gbp", "cents", "dollars"}
)
"""To convert to one of these is arithmetic, and no change of words."""
_WITHOUT_VERB = ("spare", "replace", "split into pieces")


def is_vague(call: Call, said: frozenset[str], opens: bool) -> bool:
    """Whether it takes an example to trust a reading, as with "hostname" or "date before name".

    A phrase `opens` if no step or condition comes before it.
    """
    action, target = call.entry.action, call.arguments.get("target")
    if not isinstance(action, Frame):
        return False
    if (
        action.family == "extract"
        and target
        and _is_constant(target)
        and action.name not in ("find", "count")
    ):
        return True
    if _takes_name_for_text(call, said):
        return True
    if action.name == "replace" and opens and call.arguments.keys() == {"new"}:
        return not call.arguments["new"].delimiter and _is_constant(call.arguments["new"])
    if call.verb:
        return False
    if action.name == "extract" and target:
        placed = target.sort != "text" and any(test.positional for test in target.tests)
        pointed = bool(target.place or target.tests or target.definite or said & {"only", "all"})
        pointed = pointed or target.sort == "group" or "without" in call.arguments
        return not pointed or (placed and "only" not in said)
    if action.name == "replace":
        return "to" not in said
    return action.name == "insert" and said.isdisjoint(("quoted", "mark"))


def may_follow(chart: Chart, phrase: Phrase, call: Call, previous: Call | None, followed: bool) -> bool:
    """Whether a phrase is a step of its own, rather than an aside or the tail of the one before.

    It borrows a verb only if it mirrors that one. Among other phrases, a bare noun asks for nothing.
    """
    action = call.entry.action
    if call.own:
        if action.name == "extract" and previous and _spares(chart, phrase, call):
            return False
        added = previous is not None and previous.entry.action.family == "insert"
        return isinstance(action, Frame) or not (added and chart[phrase.start].article)
    punctuation = "".join(
        token.text for token in chart.tokens[: phrase.start] if token.concepts <= {",", "."}
    )
    if punctuation.count("(") > punctuation.count(")"):
        return False
    if previous and call.entry is previous.entry:
        said, earlier = (len(other.arguments.keys() - MODIFIERS) for other in (call, previous))
        return phrase.tag == "EL" or said >= min(2, earlier)
    return action.name in _WITHOUT_VERB or not (previous or (followed and action.name == "extract"))


def _spares(chart: Chart, phrase: Phrase, call: Call) -> bool:
    """In "..., but keep the extension", to keep is to leave alone."""
    target: Noun = call.arguments["target"]
    only = any("only" in token.concepts for token in chart.tokens[phrase.start : phrase.end])
    aside = chart.has(phrase.start - 1, "but") or (chart.has(phrase.start - 1, ",") and target.plain)
    return "keep" in call.verb and aside and not only and not target.names_lines


def _takes_name_for_text(call: Call, said: frozenset[str]) -> bool:
    """In "convert the prices to EUR" and "add Roman numerals", the unquoted word is no text to write."""
    text, target = call.arguments.get("new") or call.arguments.get("text"), call.arguments.get("target")
    if text is None or not (text.whole_word and text.name.isalpha()) or "quoted" in said:
        return False
    if "new" in call.arguments:
        if text.name.lower() in _UNITS and any(token.terms == ("convert",) for token in call.own):
            return True
        sets = any(token.terms in (("set",), ("becom",)) for token in call.own)
        return not (sets or said & {"with", "by", "instead"} or (target and _is_constant(target)))
    return target is not None and "position" not in call.arguments and said.isdisjoint(("to", "with"))


def _is_constant(noun: Noun) -> bool:
    return any(member.sort in ("literal", "pair") for member in noun.members or (noun,))
