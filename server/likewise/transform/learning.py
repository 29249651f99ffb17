"""From examples and an instruction to a transform."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from likewise.errors import InputError, LimitError, NothingFitsError, NotUnderstoodError, RuleError
from likewise.instruction.understanding import Understanding, sole_plan
from likewise.language.english import quote
from likewise.language.lexer import syntax_of
from likewise.language.lines import lines_of
from likewise.language.notation.recognising import is_typed_rule
from likewise.language.program import Program
from likewise.ranking.choice import BEST, Method, believe, problem_for
from likewise.ranking.doubts import Belief, Reading
from likewise.ranking.orders import ordered
from likewise.ranking.roles import unheeded
from likewise.synthesis.guarding import sparing
from likewise.synthesis.problem import Example
from likewise.synthesis.sample import choose_sample, spread
from likewise.transform.bulk import checked_text
from likewise.transform.plainer import plainer
from likewise.transform.transform import Transform
from likewise.transform.typed import shown, typed_program

MOST_EXAMPLES = 100
LONGEST_EXAMPLE_LINE = 10_000
LONGEST_EXAMPLES = 200_000


def learn(
    examples: Iterable[tuple[str, str]] = (),
    instruction: str | None = None,
    context: str = "",
    *,
    path: str | None = None,
    model: Callable[[str], str] | None = None,
    saved: Mapping[str, Program] | None = None,
    recipes: Mapping[str, Program] | None = None,
    method: Method = BEST,
) -> Transform:
    """The likeliest transform that turns each example's first text into its second.

    `context` is the unedited text that the transform is for, and `path` the name of its file, which says
    what a comment and a string are. `saved` names the programs that the instruction may call on, and
    `recipes` those that compete for an example as the book's do.
    `model`, a function from a prompt to a reply, is asked for a second opinion.
    `method` switches parts of the ranking off, to measure what they add.
    """
    checked = checked_examples(pairs := list(examples or ()))
    text = checked_text(instruction or "", "The instruction").strip()
    context = checked_text(context or "", "The context")
    lines = spread(context)
    if not checked and not text:
        raise NothingFitsError("There is nothing to learn from: give an example or an instruction.")
    notes: tuple[str, ...] = ()
    if is_typed_rule(text):
        try:
            return Transform.of(_obeying(typed_program(text).for_file(path).settled(context), checked))
        except (RuleError, NothingFitsError) as error:
            if all(before == after for before, after in checked):
                raise
            notes = (f"{error} The example wins." if isinstance(error, NothingFitsError) else str(error),)
    if model is not None:
        from likewise.transform.asking.opinion import second_opinion
        from likewise.transform.asking.question import Question

        offline = partial(learn, pairs, text, context, path=path, saved=saved, recipes=recipes, method=method)
        return second_opinion(model, Question(checked, text, context, path), offline)
    heeded = text if method.links == "nlpbe" or not checked else ""
    understanding = understanding_for(heeded, checked, lines, saved or {})
    if heeded and all(before == after for before, after in checked):
        spared = [line for example in checked for line in example.before]
        return _ordered(understanding, spared, lines, context, path, saved or {})
    problem = problem_for(checked, understanding, lines, context, syntax_of(path))
    with _collector_paused():
        belief = plainer(believe(problem, understanding, lines, method, recipes or {}), context)
    chosen = belief.readings[0].program
    left = tuple(unheeded(problem.mentions, chosen, lines))
    notes = notes or _notes(checked, understanding, chosen)
    return Transform(
        belief, (*notes, *(f"The rule may not follow {quote(text)}." for text in left)), unheeded=left
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The search makes many small objects and few cycles. Scanning them would take an eighth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _ordered(
    understanding: Understanding,
    spared: Sequence[str],
    lines: Sequence[str],
    context: str,
    path: str | None,
    saved: Mapping[str, Program],
) -> Transform:
    """From the instruction alone. `old => new` is a rule too, unless it reads as English."""
    if " => " in understanding.text:
        try:
            readings, aside = [Reading(sole_plan(understanding))], ""
        except NotUnderstoodError:
            readings, aside = [Reading(typed_program(understanding.text))], ""
    else:
        read = partial(understanding_for, examples=(), lines=lines, saved=saved)
        readings, aside = ordered(understanding, read, lines, syntax_of(path))
    fitted = (
        replace(each, program=sparing(each.program.for_file(path).settled(context), spared))
        for each in readings
    )
    return Transform(Belief(tuple(fitted)), (f"Took {quote(aside)} to change nothing.",) if aside else ())


def _obeying(program: Program, examples: Sequence[Example]) -> Program:
    """The typed program, kept off the lines that are to stay. It has to make the other examples."""
    program = sparing(program, [line for before, after in examples if before == after for line in before])
    for before, after in examples:
        if program.movable and (made := tuple(program.output(before))) != after:
            raise NothingFitsError(f"The rule would give {shown(made)}, not {shown(after)}.")
    return program


def warm_up() -> None:
    """Loads the models, so that the first `learn` is as quick as the rest."""
    learn([("May 4, 2020 ab", "AB 2020-05-04")], "put the date last").doubtful("May 5, 2020 cd")


def understanding_for(
    instruction: str, examples: Sequence[Example], lines: Sequence[str], saved: Mapping[str, Program]
) -> Understanding:
    if not instruction:
        return Understanding()
    from likewise.instruction.reading import further_steps, understand  # The grammar takes a while to load.

    taught = [line for example in examples for line in example.before]
    sample = choose_sample(lines or taught, examples, ())
    understanding = understand(instruction, sample, saved, lines)
    if all(before == after for before, after in examples):
        return understanding
    return replace(understanding, further=further_steps(instruction, sample, lines))


def checked_examples(pairs: Sequence[tuple[str, str]]) -> tuple[Example, ...]:
    if len(pairs) > MOST_EXAMPLES:
        raise LimitError(f"There are {len(pairs):,} examples, and the limit is {MOST_EXAMPLES}.")
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError("Each example must be a pair of texts: [(before, after), ...].")
    if (
        size := sum(len(checked_text(text, "An example")) for pair in pairs for text in pair)
    ) > LONGEST_EXAMPLES:
        raise LimitError(f"The examples have {size:,} characters, and the limit is {LONGEST_EXAMPLES:,}.")
    examples: dict[tuple[str, ...], tuple[str, ...]] = {}
    for before_text, after_text in pairs:
        before, after = tuple(lines_of(before_text)) or ("",), tuple(lines_of(after_text))
        if not before_text and not after_text:
            after = before
        if (longest := max(map(len, before + after))) > LONGEST_EXAMPLE_LINE:
            raise LimitError(
                f"An example has a line of {longest:,} characters, and the limit is {LONGEST_EXAMPLE_LINE:,}."
            )
        if examples.setdefault(before, after) != after:
            raise NothingFitsError(
                f"The examples contradict each other: {shown(before)} becomes both "
                f"{shown(examples[before])} and {shown(after)}."
            )
    return tuple(Example(*example) for example in examples.items())


def _notes(examples: tuple[Example, ...], understanding: Understanding, chosen: Program) -> tuple[str, ...]:
    """Says so if the instruction is understood in full, and no reading of it gives the examples."""
    plans = [plan.program for plan in understanding.plans if not plan.unexplained]
    failures = []
    for program in plans:
        failed = [e for e in examples if program.linewise and tuple(program.output(e.before)) != e.after]
        if not failed:
            return ()
        failures.append(failed[0])
    if not plans:
        return ()
    before, after = failures[0]
    made = tuple(plans[0].output(before))
    return (f"The instruction alone would give {shown(made)}, not {shown(after)}. The example wins.",)
