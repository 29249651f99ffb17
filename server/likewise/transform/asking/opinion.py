"""Asks the model, at most twice, and sets its rule beside our own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from likewise.errors import Error, LimitError, ModelError, NothingFitsError, NotUnderstoodError
from likewise.language.program import Program
from likewise.ranking.doubts import Belief, Reading
from likewise.synthesis.sample import spread
from likewise.transform.asking.prompt import first_prompt, second_prompt
from likewise.transform.asking.question import Model, Question
from likewise.transform.asking.replies import checked_program, rule_in
from likewise.transform.transform import Transform

_TRUST = 0.5
"""Nothing is known of the model, so its rule weighs as much as all of ours together."""
_ATTEMPTS = 2


def second_opinion(model: Model, question: Question, offline: Callable[[], Transform]) -> Transform:
    consultation = Consultation(question, offline)
    while (prompt := consultation.next_prompt()) is not None:
        consultation.take(_reply(model, prompt))
    return consultation.outcome()


class Consultation:
    """One exchange with a model, for a caller that carries the prompts and the replies itself."""

    def __init__(self, question: Question, offline: Callable[[], Transform]) -> None:
        self.question = question
        self.problem = ""
        """What was wrong with the last reply."""
        self._replies: list[str] = []
        self._program: Program | None = None
        self._ours: Transform | None = None
        try:
            self._ours = offline()
        except (NothingFitsError, NotUnderstoodError) as refusal:
            self._refusal = refusal

    def next_prompt(self) -> str | None:
        if self._program is not None or len(self._replies) >= _ATTEMPTS:
            return None
        rivals = [reading.program for reading in self._ours.belief.readings] if self._ours else []
        first = first_prompt(self.question, rivals)
        return second_prompt(first, self._replies[-1], self.problem) if self._replies else first

    def take(self, reply: str) -> bool:
        """Whether the reply passes."""
        try:
            reply = rule_in(reply)
            self._program = checked_program(reply, self.question, self._ours)
        except Error as error:
            self.problem = str(error)
        self._replies.append(reply)
        return self._program is not None

    def outcome(self) -> Transform:
        """The model's rule if it has passed, or else our own rule or refusal."""
        ours, program = self._ours, self._program
        if program is not None:
            alone = Belief((Reading(program, _TRUST),))
            return Transform(_joined(program, ours.belief, self.question) if ours else alone, asked=True)
        if ours is None:
            message = f"{self._refusal} Your model gave no usable rule either. {self.problem}"
            raise type(self._refusal)(message) from self._refusal
        note = f"Your model gave no usable rule, so this one is Likewise's own. {self.problem}"
        return replace(ours, notes=(*ours.notes, note))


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
    made = program.output(lines := spread(question.context))
    for reading in belief.readings:
        share = (1 - _TRUST) * reading.probability
        with suppress(LimitError):
            if reading.program == program or (made and reading.program.output(lines) == made):
                probability += share
            else:
                others.append(replace(reading, probability=share))
    return replace(belief, readings=(Reading(program, probability), *others))
