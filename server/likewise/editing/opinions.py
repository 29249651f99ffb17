"""A reply of the user's model is kept with the buffer and checked anew, so that previews never ask."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from likewise.editing.buffer import State
from likewise.editing.lesson import Lesson
from likewise.editing.study import Learner, Study, fitted
from likewise.errors import NothingFitsError, NotUnderstoodError
from likewise.language.engine import chunk_of
from likewise.language.notation.recognising import is_typed_rule
from likewise.synthesis.problem import Example
from likewise.transform.asking.opinion import Consultation
from likewise.transform.asking.question import Question
from likewise.transform.learning import checked_examples
from likewise.transform.transform import Transform


def is_askable(lesson: Lesson | None) -> bool:
    """Whether there is something to learn, and no rule is given."""
    if lesson is None or lesson.given or is_typed_rule(lesson.instruction or ""):
        return False
    return bool(lesson.main or lesson.stated or lesson.instruction)


def consultation_on(studying: Callable[[Learner], Study], learner: Learner, state: State) -> Consultation:
    """About the examples that a study settles on, or those at which it gives up."""
    tried: dict[tuple[Example, ...], Callable[[], Consultation]] = {}

    def watched(examples: Iterable[Example], instruction: str | None, lines: Sequence[str]) -> Transform:
        examples = tuple(examples)
        tried[examples] = partial(_consultation, learner, state, examples, instruction, lines)
        return learner(examples, instruction, lines)

    settled = None
    with suppress(NothingFitsError, NotUnderstoodError):
        settled = studying(watched).examples
    return tried[next(reversed(tried)) if settled is None else settled]()


def heeding(learner: Learner, state: State) -> Learner:
    """The learner, with the model's rule first for as long as it fits the examples."""

    def learn(examples: Iterable[Example], instruction: str | None, lines: Sequence[str]) -> Transform:
        examples, opinion = tuple(examples), state.opinion
        if opinion is None or not opinion.bears_on(examples, instruction):
            return learner(examples, instruction, lines)
        consultation = _consultation(learner, state, examples, instruction, lines)
        passes = consultation.take(opinion.reply)
        return fitted(consultation.outcome(), lines, state) if passes else consultation.outcome()

    return learn


def _consultation(
    learner: Learner, state: State, examples: Sequence[Example], instruction: str | None, lines: Sequence[str]
) -> Consultation:
    checked = checked_examples([(chunk_of(before), chunk_of(after)) for before, after in examples])
    question = Question(checked, instruction or "", chunk_of(lines), state.path)
    return Consultation(question, partial(learner, examples, instruction, lines))
