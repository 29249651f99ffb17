"""Programs that edit, extract or delete a target, or choose among lines."""

import re
from dataclasses import replace
from itertools import compress

from likewise.language.conditions import Matches, Not, negate
from likewise.language.conversions.case import MatchCase
from likewise.language.edits import chain
from likewise.language.node import Edit
from likewise.language.patterns import Pattern, escape, whole_word
from likewise.language.program import Program, each_line
from likewise.language.steps import Each, Keep
from training.generator import targets
from training.generator.changes import Change, affix, change
from training.generator.conversions import conversion
from training.generator.drawing import Draft, Draw, Misfit, Reading, combine
from training.generator.guards import guard, it_does, lines_that
from training.generator.sources import header
from training.generator.spans import Target

_UNTIDY = re.compile(r"^\s|\s$|  |^$|[,;:] ?[,;:.]| [,.]|^[,;:.]")


def edit(draw: Draw) -> Draft:
    kind, reading = _edit(draw)
    if not draw.source.delimiter or kind == "delete-part" or draw.chance(0.5):
        return Draft(kind, combine(each_line, reading.words, reading))
    below = Not(Matches(Pattern(f"^{escape(header(draw.source).text)}$"), "is the header"))
    words = draw.say(
        "{it}, except in the header|{it} but leave the header alone ~ {it}, skip header", it=reading.words
    )
    return Draft("csv", combine(each_line, words, reading, Reading(below, "")))


def guarded_edit(draw: Draw) -> Draft:
    (_, reading), condition = _edit(draw), guard(draw)
    phrasings = (
        "in {those}, {order}|{order}, but only in {those}|if a line {does}, {order}"
        "|{order} if the line {does} ~ {order} on {those}|{those}: {order}"
    )
    said = {
        "order": reading.words,
        "those": lines_that(draw, condition.words),
        "does": it_does(condition.words),
    }
    if draw.chance(0.3):
        condition = combine(negate, "", condition)
        phrasings = "{order}, except in {those}|{order} unless the line {does}|{order}; skip {those}"
        phrasings += " ~ {order}, not on {those}|{order} except {those}"
    program = combine(each_line, draw.say(phrasings, **said), reading, condition)
    spared = [line.text for line in draw.lines if program.meant.results([line.text])[0] == line.text]
    if each_line(reading.meant).output(spared) == spared:
        raise Misfit
    return Draft("conditional", program, selective=True)


def branch(draw: Draw) -> Draft:
    """The example shows one arm only, so the words spell out both."""
    draw.terse = False
    (_, then), condition = _edit(draw), guard(draw)
    whole = Target("line", "^.+")
    added = affix(draw, "the line")
    draw.narrow(lambda line: line.text == line.text.strip() != "")
    texts = [line.text for line in draw.lines]
    picked = list(compress(draw.lines, condition.meant.select(texts)))
    rest = [line for line in draw.lines if line not in picked]
    if min(len(picked), len(rest)) < 4:
        raise Misfit
    draw.lines, draw.others = picked[:4] + rest[:4], []
    phrasings = "if a line {does}, {then}; otherwise {other}|{then} if the line {does}, else {other}"
    words = draw.say(phrasings, does=it_does(condition.words), then=then.words, other=added.words)
    otherwise = whole.changed(added.meant)
    return Draft(
        "conditional",
        combine(lambda one, when: Program((Each(one, when, otherwise),)), words, then, condition),
    )


def rename(draw: Draw) -> Draft:
    old, new = targets.common_word(draw).lower(), draw.pick(("crate", "entry", "parcel", "record"))
    spellings = {found for line in draw.lines for found in re.findall(f"(?i){old}", line.text)}
    if old == new or len(old) < 4 or len(spellings) < 2:
        raise Misfit
    renames = [
        each_line(Target("literal", f"(?i:{source})").changed(Change(edit=MatchCase(new))))
        for source in (old, whole_word(old))
    ]
    phrasings = (
        "rename {old} to {new} everywhere, keeping the case|replace {old} with {new} and preserve case"
    )
    words = draw.say(phrasings + " ~ {old} -> {new}, keep case", old=draw.quote(old), new=draw.quote(new))
    return Draft("replace", Reading(renames[0], words, renames[1:]))


def extract(draw: Draw) -> Draft:
    found = targets.target(draw)
    if found.meant.kind in ("mark", "literal") or found.meant.is_line:
        raise Misfit
    draw.omit_header()
    joiner = draw.pick((" ", " ", ", ", ",", ";"))
    words = draw.say(
        "{extract} {it}|{extract} {it}|replace each line with {it} ~ {it} only|just {it}|{it}", it=found.words
    )
    several = any("\0" in (found.meant.extracted("\0").run(line.text) or "") for line in draw.lines)
    if several:
        words += draw.say(", separated by {mark}|, joined with {mark}", mark=draw.quote(joiner))
    joined = Reading(joiner, "", (), ("\0",))
    reading = combine(Target.extracted, words, found, joined)
    if several or draw.chance(0.75):
        return Draft("extract", combine(each_line, words, reading))
    if draw.chance(0.6):
        then = conversion(draw, found.meant.kind, "it")[1]
    else:
        added = affix(draw, "it")
        then = combine(Target("line", "^.+").changed, added.words, added)
    words = draw.say(
        "{first}, then {second}|{first} and {second} ~ {first}, {second}", first=words, second=then.words
    )
    return Draft("multi-step", combine(lambda *edits: each_line(chain(*edits)), words, reading, then))


def filtered(draw: Draw) -> Draft:
    condition = guard(draw)
    if draw.chance(0.4):
        phrasings = "keep only {those}|print only {those}|show just {those}|delete everything except {those}"
        phrasings += " ~ only {those}|keep {those}"
        kept = condition
    else:
        phrasings = "{remove} {those}|{remove} {those}|filter out {those}|delete a line if it {does}"
        phrasings += " ~ drop {those}|no {those}"
        kept = combine(negate, "", condition)
    words = draw.say(phrasings, those=lines_that(draw, condition.words), does=it_does(condition.words))
    return Draft("filter", combine(lambda one: Program((Keep(one),)), words, kept), selective=True)


def _edit(draw: Draw) -> tuple[str, Reading[Edit]]:
    found = targets.target(draw)
    if not draw.conversion and draw.chance(0.3):
        return "delete-part", _deletion(draw, found)
    kind, changed = change(draw, found.meant.kind, found.words)
    return kind, combine(Target.changed, changed.words, found, changed)


def _deletion(draw: Draw, found: Reading[Target]) -> Reading[Edit]:
    def deleted(one: Target) -> Edit:
        """A word or a token takes a space with it, and the text beside a mark takes the mark."""
        if one.kind == "text" and one.body.startswith("^"):
            one = replace(one, body=f"{one.body}{one.after} *", after="")
        elif one.body == ".+":
            stem, _, mark = one.before.removesuffix(" *+").rpartition("*")
            one = replace(one, before=f"{stem}*", body=f"{mark}.+")
        elif one.kind not in ("mark", "characters", "text") and not (one.before or one.after):
            one = replace(one, body=f"^(?:{one.body}) | ?(?:{one.body})")
        return one.changed(Change(keeps=False))

    if found.meant.is_line or (draw.source.delimiter and found.meant.kind != "mark"):
        raise Misfit
    reading = combine(
        deleted, draw.say("{remove} {it} ~ drop {it}|remove {it}|without {it}", it=found.words), found
    )
    draw.narrow(
        lambda line: (
            len(_UNTIDY.findall(reading.meant.run(line.text) or "")) <= len(_UNTIDY.findall(line.text))
        )
    )
    return reading
