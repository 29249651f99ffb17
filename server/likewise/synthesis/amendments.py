"""What an instruction adds to a rule that the example taught: more words, pairs, tests and steps."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from likewise.errors import LimitError
from likewise.language import engine
from likewise.language.conditions import Not
from likewise.language.conversions.case import Case
from likewise.language.conversions.text import Lookup
from likewise.language.node import Edit, Step
from likewise.language.program import Program
from likewise.language.rewrite import joined
from likewise.language.steps import Each, Keep
from likewise.language.templates.matching import matcher_of
from likewise.language.templates.substitution import Fits, Substitute
from likewise.language.templates.tree import Copy, Element, Elements, Hole, Template
from likewise.synthesis.guarding import restricted
from likewise.synthesis.mentions import Mention
from likewise.synthesis.problem import Candidate, Problem

_NAME = "word"
_TOKEN = re.compile(r"(\w+|[^\w\s])")
_LINKS = frozenset(
    [
        "to",
        "is",
        "are",
        "as",
        "=",
        "->",
        "=>",
        "→",
        "becomes",
        "become",
        "means",
        "for",
        "into",
        "with",
        "by",
        "gets",
        ":",
    ]
)
_CASES = (Case("upper"), Case("lower"), Case("title"))
Amendment = tuple[Program, float, str]
"""A program, its extra cost and its kind."""


def amended(problem: Problem, leaders: Sequence[Candidate], further: Sequence[Step]) -> Iterator[Candidate]:
    """`further` are the steps that the instruction's clauses ask for."""
    found = [mention for mention in problem.mentions if mention.spellings]
    steps = unshown_steps(further, problem)
    for leader in leaders:
        program = leader.program
        with suppress(LimitError):
            for made, cost, kind in (
                *_widened(program, problem),
                *_tested(program, found),
                *((Program((*program.steps, step)), 1.5, "further step") for step in steps[:3]),
                *(
                    (Program((step, *program.steps)), 1.5, "further drop")
                    for step in steps
                    if type(step) is Keep
                ),
            ):
                features = (*leader.features, "amended", f"@amended {kind}")
                yield leader._replace(program=made, cost=leader.cost + cost, features=features)


def unshown_steps(steps: Sequence[Step], problem: Problem) -> list[Step]:
    """Those that have nothing to do in the examples' results."""
    results = [after for _, after in problem.examples]
    return [
        s
        for s in steps
        if s.movable and all(tuple(Program((s,)).output(lines)) == lines for lines in results)
    ]


def _tested(program: Program, mentions: Sequence[Mention]) -> Iterator[Amendment]:
    """A clause's words are exceptions or, beside one that the example has, the only cases."""
    spared = [mention for mention in mentions if not mention.shown and mention.spares > 0.25]
    groups = [list(group) for _, group in groupby(spared, lambda mention: mention.clause)]
    for group in dict.fromkeys(map(tuple, [spared, *groups, *([mention] for mention in spared[:3])])):
        if group:
            least = min(mention.spares for mention in group)
            yield restricted(program, Not(_holding(group))), 2 - 2 * least, f"except {int(4 * least)}"
    for _, clause in groupby(mentions, lambda mention: mention.clause):
        wanted = [mention for mention in clause if mention.spares < 0.6]
        others = [mention for mention in wanted if not mention.shown]
        for shown in [mention for mention in wanted if mention.shown and others][:3]:
            yield restricted(program, _holding([shown, *others])), 1.5, "only"


def _holding(mentions: Sequence[Mention]) -> Fits:
    texts = tuple(dict.fromkeys(text for mention in mentions for text in mention.spellings))
    return Fits(Template((Hole("_", choices=texts),) if texts[1:] else texts, bounds="parts"))


def _widened(program: Program, problem: Problem) -> Iterator[Amendment]:
    """A word or a mark of a pattern also stands for those that the instruction names in the same place."""
    for number, step in enumerate(program.steps[:2]):
        match step:
            case Each(Substitute(pattern, written)):
                pass
            case Keep(Not(Fits(pattern))):
                written = ()
            case _:
                continue
        for old in _tokens(pattern.elements)[:6]:
            if others := _fellows(pattern, old, problem):
                for new, replacement, cost, kind in _readings(old, others, written, problem.mentions):
                    wide = replace(pattern, elements=_put(pattern.elements, old, Hole(_NAME, choices=new)))
                    made = (
                        replace(step, edit=Substitute(wide, replacement, on_lines=True))
                        if isinstance(step, Each)
                        else Keep(Not(Fits(wide)))
                    )
                    yield Program((*program.steps[:number], made, *program.steps[number + 1 :])), cost, kind


def _tokens(elements: Elements) -> list[str]:
    """Those that stand once, words first."""
    found = [token for text in elements if isinstance(text, str) for token in _TOKEN.findall(text)]
    lone = (token for token in found if found.count(token) == 1 and token not in "()[]{}\"'")
    return sorted(lone, key=lambda token: not token[0].isalnum())


def _put(elements: Elements, token: str, new: Element) -> Elements:
    parts = (part for e in elements for part in (_TOKEN.split(e) if isinstance(e, str) else [e]))
    return joined(new if part == token else part for part in parts)


def _fellows(pattern: Template, old: str, problem: Problem) -> dict[str, Mention]:
    """What the instruction names, and the buffer has in this token's place."""
    is_word = old[0].isalnum() or old[0] == "_"
    named = {
        text: mention
        for mention in problem.mentions
        for text in (mention.spellings if is_word else [mention.text] * (mention.text not in ",.;:"))
        if text != old and mention.spares < 0.7 and (is_word or not text[:1].isalnum()) and text
    }
    if not named or not (is_word or any(mention.text == old for mention in problem.mentions)):
        return {}
    wide = replace(pattern, elements=_put(pattern.elements, old, Hole(_NAME, choices=tuple(named))))
    matcher = matcher_of(wide, "line")
    taken = engine.find_all(matcher.source, "\n".join(problem.scene), matcher.groups[_NAME])
    return {text: named[text] for text in taken if text in named}


def _readings(
    old: str, others: dict[str, Mention], written: Elements, said: Sequence[Mention]
) -> Iterator[tuple[tuple[str, ...], Elements, float, str]]:
    """The choices, with a replacement for them."""
    choices, is_said = (old, *others), any(old in mention.spellings for mention in said)
    tokens = [token for text in written if isinstance(text, str) for token in _TOKEN.findall(text)]
    edits: list[Edit | None] = [None, *_CASES]
    for edit in edits:
        if (copied := edit.run(old) if edit else old) in tokens:
            yield choices, _put(written, copied or "", Copy(_NAME, edit)), 0.3, f"list copied {is_said:d}"
            return
    yield choices, written, 0.5, f"list {is_said:d}"
    for new in _tokens(written)[:4]:
        for pairs, kind in _pairings(old, new, others, said):
            table = Lookup(((old, new), *pairs.items()))
            yield (old, *pairs), _put(written, new, Copy(_NAME, table)), 0.3, kind


def _pairings(
    old: str, new: str, others: dict[str, Mention], said: Sequence[Mention]
) -> Iterator[tuple[dict[str, str], str]]:
    """Each other word's partner stands where the example's does, or else after a linking word."""
    texts = [mention.text.lower() for mention in said]

    def partners(offset: int | None) -> dict[str, str]:
        found = {}
        for text, mention in others.items():
            at = said.index(mention)
            linked = at + 1 < len(texts) and texts[at + 1] in _LINKS
            if (offset or linked) and 0 <= at + (offset or 2) < len(said):
                found[text] = said[at + (offset or 2)].text
        return found

    if old.lower() in texts and new.lower() in texts:
        if pairs := partners(texts.index(new.lower()) - texts.index(old.lower())):
            spelt = said[texts.index(new.lower())].text
            case = next((edit for edit in _CASES if spelt != new == edit.run(spelt)), None)
            yield {text: (case and case.run(made)) or made for text, made in pairs.items()}, "pairs shown"
    elif new[0].isalnum() and (pairs := partners(None)):
        yield pairs, "pairs linked"
