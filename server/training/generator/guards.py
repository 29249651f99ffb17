"""Which lines an edit is for. A guard's words are a predicate in the plural, such as `start with "#"`."""

from dataclasses import replace
from decimal import Decimal

from likewise.language.conditions import BLANK, COMMENT, Compare, Matches, Operator, all_of, any_of, negate
from likewise.language.conversions.numerals import first_number
from likewise.language.node import Condition, Edit
from likewise.language.parts import Collect, Holds
from likewise.language.patterns import Pattern, escape, whole_word
from training.generator.drawing import Draw, Misfit, Reading, combine
from training.generator.targets import cell, column_name, common_word, token_type
from training.generator.wording import MARKS

_COMPARISONS: dict[Operator, str] = {
    ">": "greater than {n}|over {n}|above {n}|more than {n} ~ > {n}|over {n}",
    "<": "less than {n}|under {n}|below {n}|smaller than {n} ~ < {n}|under {n}",
    ">=": "of at least {n}|of {n} or more ~ >= {n}",
    "<=": "of at most {n}|of {n} or less ~ <= {n}",
}
_SINGULAR = {"are": "is", "have": "has", "don't": "doesn't", "do": "does"}


def guard(draw: Draw) -> Reading[Condition]:
    first = _simple(draw)
    if draw.chance(0.12) and (second := _simple(draw)).meant != first.meant:
        build, conjunction = draw.pick(((all_of, "and"), (any_of, "or")))
        return combine(build, f"{first.words} {conjunction} {second.words}", first, second)
    if draw.chance(0.2):
        verb, _, rest = first.words.partition(" ")
        words = f"are not {rest}" if verb == "are" else draw.say("don't {it}|do not {it}", it=first.words)
        return combine(negate, words, first)
    return first


def lines_that(draw: Draw, predicate: str) -> str:
    """A noun phrase for the lines of which the predicate holds."""
    verb, _, rest = predicate.partition(" ")
    phrasings = "{lines} that {it}|the {lines} which {it}|all {lines} that {it}"
    if " and " in rest or " or " in rest or verb in ("don't", "do"):
        return draw.say(phrasings, it=predicate)
    stem = verb.removesuffix("e").replace("begin", "beginn")
    if predicate in ("are blank", "are empty", "are indented"):
        short = f"{rest} lines"
    else:
        short = "lines " + {"have": f"with {rest}", "are": f"that are {rest}"}.get(verb, f"{stem}ing {rest}")
    return draw.say(phrasings + "|{short}|{short} ~ {short}", it=predicate, short=short)


def it_does(predicate: str) -> str:
    """The predicate in the singular."""
    words = predicate.split(" ")
    for index, word in enumerate(words):
        is_verb = word in _SINGULAR or word in ("contain", "include", "mention", "start", "begin", "end")
        if is_verb and (index == 0 or words[index - 1] in ("and", "or")):
            words[index] = _SINGULAR.get(word, word + "s")
    return " ".join(words).replace("is comments", "is a comment").replace("not comments", "not a comment")


def _simple(draw: Draw) -> Reading[Condition]:
    choices = (_cell, _cell, _cell, _contains) if draw.source.delimiter else _OF_ANY_LINE
    return draw.pick(choices)(draw)


def _matches(source: str) -> Condition:
    return Matches(Pattern(source))


def _contains(draw: Draw) -> Reading[Condition]:
    text = (
        common_word(draw)
        if draw.chance(0.8)
        else draw.pick(c for c in draw.model.text if c in MARKS and c != " ")
    )
    words = draw.say("contain {text}|contain {text}|have {text}|include {text}", text=draw.quote(text))
    return Reading(
        _matches(escape(text)), words, [_matches(whole_word(text)), _matches(f"(?i:{escape(text)})")]
    )


def _edge(draw: Draw) -> Reading[Condition]:
    words = draw.model.text.split()
    if draw.chance(0.6):
        text = words[0] if words[0].isalpha() else words[0][0]
        shape, loose, phrasings = "^@", r"^\s*@", "start with {text}|begin with {text}"
    else:
        text = words[-1] if words[-1].isalpha() else words[-1][-1]
        shape, loose, phrasings = "@$", r"@\W?$", "end with {text}|end in {text}"
    source, name = (r"\d", "a digit") if text.isdigit() else (escape(text), draw.quote(text))
    rivals = [_matches(loose.replace("@", f"(?i:{source})"))] * (shape == "^@" or text.isalnum())
    return Reading(_matches(shape.replace("@", source)), draw.say(phrasings, text=name), rivals)


def _has_token(draw: Draw) -> Reading[Condition]:
    _, source, noun = token_type(draw)
    article = "an" if noun[0] in "aeiI@" else "a"
    return Reading(_matches(source), draw.say("have {it}|contain {it}", it=f"{article} {noun}"))


def _size(draw: Draw) -> Reading[Condition]:
    if draw.chance(0.5):
        size = len(draw.model.text) // 5 * 5
        source, phrasings = draw.pick(
            (
                (f"^.{{{size + 1}}}", "are longer than {n} characters|have more than {n} characters"),
                (f"^(?!.{{{size}}})", "are shorter than {n} characters|have fewer than {n} chars"),
            )
        )
    else:
        size = len(draw.model.text.split())
        draw.narrow(lambda line: all(word.rstrip(",.:!?").isalnum() for word in line.text.split()))
        source, phrasings = draw.pick(
            (
                (rf"^(?:\s*\S++){{{size}}}", "have at least {n} words|have {n} or more words"),
                (rf"^(?:\s*\S++){{{size}}}$", "have exactly {n} words"),
                (rf"^(?!(?:\s*\S++){{{size}}})", "have fewer than {n} words|have less than {n} words"),
            )
        )
    return Reading(_matches(source), draw.say(phrasings, n=draw.count(size)))


def _layout(draw: Draw) -> Reading[Condition]:
    condition, phrasings = draw.pick(
        ((BLANK, "are blank|are empty"), (COMMENT, "are comments"), (_matches(r"^\s+\S"), "are indented"))
    )
    if condition == COMMENT and draw.source.domain in ("markdown", "social"):
        raise Misfit
    draw.admit(lambda line: condition.select([line.text])[0])
    return Reading(condition, draw.say(phrasings))


def _amount(draw: Draw) -> Reading[Condition]:
    kind, source, noun = token_type(draw)
    if kind not in ("integer", "decimal", "number", "large", "money", "percentage"):
        raise Misfit
    draw.narrow(lambda line: sum(slot.kind == kind for slot in line.slots) == 1)
    text = next(slot.text for slot in draw.model.slots if slot.kind == kind)
    return _compared(draw, Collect(Pattern(source)), text, f"{'an' if noun[0] == 'a' else 'a'} {noun}")


def _cell(draw: Draw) -> Reading[Condition]:
    index, slot = draw.pick(enumerate(draw.model.slots))
    value, name = cell(draw, index).extracted(), column_name(draw, index)
    if slot.kind in ("integer", "decimal", "number", "large", "money", "percentage", "seconds"):
        compared = _compared(draw, value, slot.text, "a value")
        return replace(compared, words=f"{compared.words} in {name}")
    text = "" if slot.kind == "note" else slot.text
    words = f"have {draw.quote(text) if text else 'nothing'} in {name}"
    return Reading(Holds(value, _matches(f"^{escape(text)}$")), words)


def _compared(draw: Draw, value: Edit, text: str, noun: str) -> Reading[Condition]:
    limit = int(Decimal(f"{first_number(text) or 0:.0e}"))
    operator = draw.pick(_COMPARISONS)
    return Reading(
        Compare(value, operator, Decimal(limit)), f"have {noun} {draw.say(_COMPARISONS[operator], n=limit)}"
    )


_OF_ANY_LINE = (
    _contains,
    _contains,
    _contains,
    _edge,
    _edge,
    _has_token,
    _has_token,
    _size,
    _layout,
    _layout,
    _amount,
    _amount,
)
