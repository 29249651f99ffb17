"""A reply is data: it becomes a program only if it parses, is within limits and obeys the examples."""

import re
from collections.abc import Sequence
from itertools import islice

from likewise.errors import NothingFitsError, RuleError
from likewise.language.conversions.base import Conversion
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.language.templates.tree import Hole
from likewise.synthesis.problem import Example
from likewise.transform import bulk
from likewise.transform.asking.question import Question
from likewise.transform.transform import Transform
from likewise.transform.typed import shown, typed_program

LONGEST_REPLY = 100_000
_FENCE = re.compile(r" *(`{3,}|~{3,})[\w-]* *")
_CODE_SPAN = re.compile("`([^`]+)`")


def rule_in(reply: str) -> str:
    """The last fenced block, or else all of the reply but its thinking."""
    if len(reply) > LONGEST_REPLY:
        raise RuleError(f"The reply has {len(reply):,} characters, and the limit is {LONGEST_REPLY:,}.")
    rule, fence, block = reply.rpartition("</think>")[2], "", list[str]()
    for line in re.split(r"\r?\n", rule):
        if fence and line.strip() == fence:
            rule, fence = "\n".join(block), ""
        elif fence:
            block.append(line)
        elif opening := _FENCE.fullmatch(line):
            fence, block = opening[1], []
    if fence:
        raise RuleError("The reply is cut off: its code fence does not close.")
    if not (rule := rule.strip(" \t\r\n")):
        raise RuleError("The reply is empty.")
    return span[1] if (span := _CODE_SPAN.fullmatch(rule)) else rule


def checked_program(rule: str, question: Question, ours: Transform | None) -> Program:
    """Raises an Error that says what is wrong, and quotes nothing of the text but the examples."""
    program = typed_program(rule).for_file(question.path).settled(question.context)
    results = program.results(question.lines)
    for example in question.examples:
        _check_example(program, example, question, results)
    if not question.examples:
        if question.context and bulk.apply(program, question.context) == question.context:
            raise NothingFitsError("The rule changes nothing.")
    elif ours and _only_repeats(program, question, ours):
        raise NothingFitsError("The rule changes nothing but the examples.")
    elif ours and _only_pastes(results, question, ours):
        raise NothingFitsError("The rule gives different lines the very result of an example.")
    return program


def _check_example(
    program: Program, example: Example, question: Question, results: Sequence[str | None]
) -> None:
    """An example is tried where it stands in the text. A sort or a count may also take it alone."""
    made = [
        tuple(line for at in place if (result := results[at]) is not None for line in result.split("\n"))
        for place in question.places(example)
    ]
    if not made or not program.movable:
        made.append(tuple(program.output(example.before)))
    if example.after not in made:
        raise NothingFitsError(f"The rule would give {shown(made[0], 150)}, not {shown(example.after, 150)}.")


def _only_repeats(program: Program, question: Question, ours: Transform) -> bool:
    """Whether it stops at the examples, where our rule goes on. That is a weak model's way to pass.

    To change every copy of an example may be the whole task, unless we are sure of more.
    """
    if not question.lines:
        general = (isinstance(node, Hole | Pattern | Conversion) for node in program.walk())
        return program.linewise and not any(general)
    copies = None if ours.sure else 1
    places = (place for example in question.examples for place in islice(question.places(example), copies))
    taught = {number for place in places for number in place}
    rest = [(line, number) for number, line in enumerate(question.lines) if number not in taught]

    def goes_on(candidate: Program) -> bool:
        return rest != [item for item in candidate.run(question.lines) if item.origin not in taught]

    return not goes_on(program) and goes_on(ours.program)


def _only_pastes(results: Sequence[str | None], question: Question, ours: Transform) -> bool:
    """Whether each line that it changes becomes an example's result, where ours makes something of each."""
    pasted = {"\n".join(after) for _, after in question.examples if after}
    changed = [number for number, line in enumerate(question.lines) if results[number] != line]
    if not all(results[number] in pasted for number in changed):
        return False
    own = ours.program.results(question.lines)
    return sum(own[number] not in (*pasted, question.lines[number]) for number in changed) * 2 > len(changed)
