"""Learns a transform from a lesson, and settles which edits in the buffer it accounts for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from likewise.editing.baseline import Baseline
from likewise.editing.buffer import Run, State
from likewise.editing.kinds import is_like
from likewise.editing.lesson import Lesson
from likewise.editing.revisions import Revision
from likewise.errors import Error
from likewise.language.conditions import Combination
from likewise.language.edits import Branch, Chain
from likewise.language.engine import chunk_of
from likewise.language.program import Program
from likewise.language.steps import Each
from likewise.synthesis.problem import Example
from likewise.transform.learning import learn
from likewise.transform.records import on_records
from likewise.transform.transform import Transform

_MOST_EDITS_AS_EXAMPLES = 8
_MOST_EDITS_TRIED = 3
Learner = Callable[[Iterable[Example], str | None, Sequence[str]], Transform]


@dataclass(frozen=True)
class Study:
    """`shown` are the user's edits that are among the `examples`, or that the transform overrules."""

    lesson: Lesson
    transform: Transform
    examples: tuple[Example, ...]
    shown: tuple[Revision, ...]

    @property
    def left_out(self) -> list[Revision]:
        """The edits that the user may have meant as examples, and that are none."""
        lesson = self.lesson
        unused = (edit for edit in (*lesson.left_out, *lesson.others) if edit not in self.shown)
        return [
            edit
            for edit in dict.fromkeys(unused)
            if edit in lesson.meant and not lesson.given and not _makes(self.transform.program, edit)
        ]


def study(state: State, lesson: Lesson, learner: Learner) -> Study:
    if lesson.given:
        lines = state.document.lines[lesson.scope.start : lesson.scope.stop]
        return Study(lesson, fitted(lesson.given, lines, state), (), lesson.overruled)

    def learn_from(edits: Iterable[Revision]) -> Study:
        shown = tuple(sorted(edits, key=lambda edit: edit.start))
        stated = {example.before for example in lesson.stated}
        examples = (*(edit.example for edit in shown if edit.before not in stated), *lesson.stated)
        context = Baseline.of(state.document.lines, lesson.scope, lesson.held, shown).lines
        return Study(lesson, learner(examples, lesson.instruction, context), examples, shown)

    return _reconciled(learn_from([lesson.main] if lesson.main else []), learn_from)


def fitted(transform: Transform, lines: Sequence[str], state: State) -> Transform:
    """A ready-made transform, told what this file and its text decide."""
    text = chunk_of(lines)
    settled = _mapped(transform.for_file(state.path), lambda program: program.settled(text))
    return _on_whole_records(settled, state)


def _on_whole_records(transform: Transform, state: State) -> Transform:
    """A rule is learned from a sample or a selection, which may not show that this is a table."""
    delimiter, spans = state.records
    return _mapped(transform, lambda program: on_records(program, delimiter)) if spans else transform


def _mapped(transform: Transform, change: Callable[[Program], Program]) -> Transform:
    readings = tuple(replace(each, program=change(each.program)) for each in transform.belief.readings)
    return replace(transform, belief=replace(transform.belief, readings=readings))


def learn_lines(
    examples: Iterable[Example],
    instruction: str | None,
    context: Sequence[str],
    saved: Mapping[str, Program],
    state: State,
    recipes: Mapping[str, Program] | None = None,
) -> Transform:
    pairs = [(chunk_of(before), chunk_of(after)) for before, after in dict.fromkeys(examples)]
    transform = learn(pairs, instruction, chunk_of(context), path=state.path, saved=saved, recipes=recipes)
    return _on_whole_records(transform, state)


def _reconciled(best: Study, learn_from: Callable[[Iterable[Revision]], Study]) -> Study:
    """Adds the other edits of the same kind that one rule can make. Only a meant one may complicate it."""
    lesson, shown, tries = best.lesson, list(best.shown), _MOST_EDITS_TRIED
    for edit in sorted(lesson.others, key=lambda edit: edit not in lesson.meant):
        if len(shown) >= _MOST_EDITS_AS_EXAMPLES:
            break
        if _makes(best.transform.program, edit):
            shown.append(edit)
            continue
        slight = edit.is_touch_up and not (lesson.main and lesson.main.is_touch_up)
        if not tries or slight or not is_like(edit.example, best.examples, best.transform.program):
            continue
        tries -= 1
        try:
            wider = learn_from([*shown, edit])
        except Error:
            continue
        if edit in lesson.meant or cases(wider.transform.program) <= cases(best.transform.program):
            best, shown = wider, list(wider.shown)
    if len(shown) > len(best.shown):
        try:
            return learn_from(shown)
        except Error:
            return best
    return best


def cases(program: Program) -> int:
    """How many separate things a program does."""
    count = len(program.steps)
    for node in program.walk():
        match node:
            case Branch(otherwise=otherwise) | Each(otherwise=otherwise):
                count += otherwise is not None
            case Chain(edits=parts) | Combination(conjunction="or", conditions=parts):
                count += len(parts) - 1
    return count


def baseline_for(state: State, study: Study, program: Program) -> Baseline:
    """Reverts the examples, and every other edit that the program reproduces, the user's or our own."""
    lesson, live = study.lesson, state.document.lines

    def reverting(edits: Iterable[Revision]) -> Baseline:
        return Baseline.of(live, lesson.scope, lesson.held, [*study.shown, *edits])

    traced = _traced(state, study)
    edits = [*(edit for edit in lesson.revisions if edit not in study.shown), *traced]
    if program.linewise or not edits:
        return reverting(_made_singly(program, edits))
    # A line that a join takes in has no result of its own either, so a deletion proves nothing here.
    edits = [edit for edit in edits if edit.after]
    # A result may depend on the line's place, which unrelated splits and joins would shift.
    made = set(reverting(edits).reproduced_by(program))
    edits = [edit for edit in edits if edit in made or len(edit.before) == len(edit.after)]
    made = set(reverting(edits).reproduced_by(program))
    made.update(edit for edit, run in traced.items() if run and run.transform.program == program)
    return reverting(made.difference(study.shown))


def _makes(program: Program, edit: Revision) -> bool:
    return tuple(program.output(edit.before)) == edit.after


def _made_singly(program: Program, edits: Sequence[Revision]) -> list[Revision]:
    lines: list[str] = []
    starts = {}
    for edit in edits:
        starts[len(lines)] = edit
        lines += edit.before
    return Baseline(range(0), lines, [], starts).reproduced_by(program)


def _traced(state: State, study: Study) -> dict[Revision, Run | None]:
    """Earlier transforms' edits, unless the user is going over their results again on purpose.

    They are when the example is made on such a result, or when an instruction is given for lines that
    were all in the same run.
    """
    if not state.traces:
        return {}
    lesson = study.lesson
    beneath = (state.traces[edit.start] for edit in study.shown if edit.after)
    again = {trace.run for trace in beneath if trace and trace.before != trace.after}
    traces = [(line, trace) for line in lesson.scope if (trace := state.traces[line])]
    if not study.shown and not lesson.given:
        runs = {trace.run for _, trace in traces}
        if len(runs) == 1 and sum(len(trace.after) for _, trace in traces) + len(lesson.held) >= len(
            lesson.scope
        ):
            again = runs
    taken = {
        number for edit in lesson.revisions if not edit.addition for number in range(edit.start, edit.stop)
    }
    return {
        Revision(line, trace.before, trace.after, state.moment): trace.run
        for line, trace in traces
        if trace.before != trace.after
        and (trace.run is None or trace.run not in again)
        and line not in taken
        and state.is_intact(line, trace)
    }
