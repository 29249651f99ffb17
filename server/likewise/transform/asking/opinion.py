"""Asks the model, at most twice, and sets its rule beside our own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from likewise.errors import Error, LimitError, ModelError, NothingFitsError, NotUnderstoodError
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading
from likewise.transform.asking.prompt import first_prompt, second_prompt
from likewise.transform.asking.question import Model, Question
from likewise.transform.asking.replies import checked_program, rule_in
from likewise.transform.transform import Transform

_TRUST = 0.5
"""Nothing is known of the model, so its rule weighs as much as all of ours together."""


def second_opinion(model: Model, question: Question, offline: Callable[[], Transform]) -> Transform:
    """The model's rule if it passes the checks, or else what `offline` gives or raises."""
    try:
        ours = offline()
    except (NothingFitsError, NotUnderstoodError) as refusal:
        answer = _answer(model, question, None)
        if isinstance(answer, str):
            raise type(refusal)(f"{refusal} Your model gave no usable rule either. {answer}") from refusal
        return Transform(Belief((Reading(answer, _TRUST),)), asked=True)
    answer = _answer(model, question, ours)
    if isinstance(answer, str):
        note = f"Your model gave no usable rule, so this one is Likewise's own. {answer}"
        return replace(ours, notes=(*ours.notes, note))
    return Transform(_joined(answer, ours.belief, question), asked=True)


def _answer(model: Model, question: Question, ours: Transform | None) -> Program | str:
    """A program, or what was wrong with the last reply."""
    rivals = [reading.program for reading in ours.belief.readings] if ours else []
    prompt = first = first_prompt(question, rivals)
    for _ in range(2):
        rule = reply = _reply(model, prompt)
        try:
            rule = rule_in(reply)
            return checked_program(rule, question, ours)
        except Error as error:
            problem = str(error)
            prompt = second_prompt(first, rule, problem)
    return problem


def _reply(model: Model, prompt: str) -> str:
    """A client's own message may hold a key, so it stays in the cause."""
    try:
        reply = model(prompt)
    except Error:
        raise
    except Exception as error:
        raise ModelError(f"The model could not be asked ({type(error).__name__}).") from error
    if not isinstance(reply, str):
        raise ModelError(f"The model's reply is a {type(reply).__name__}, and must be a str.")
    return reply


def _joined(program: Program, belief: Belief, question: Question) -> Belief:
    """Readings of ours that do the same add to its probability, and the others are its alternatives."""
    probability, others = _TRUST, []
    made = program.output(question.lines)
    for reading in belief.readings:
        share = (1 - _TRUST) * reading.probability
        with suppress(LimitError):
            if reading.program == program or (made and reading.program.output(question.lines) == made):
                probability += share
            else:
                others.append(replace(reading, probability=share))
    return replace(belief, readings=(Reading(program, probability), *others))
