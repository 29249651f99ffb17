"""Trains the model that tells a harmless aside from a clause that matters."""

from contextlib import suppress
from functools import partial

from likewise.errors import Error, NotUnderstoodError
from likewise.instruction.understanding import sole_plan
from likewise.language.lines import lines_of
from likewise.ranking.asides import asides_in
from likewise.transform.evaluation import Task
from likewise.transform.learning import understanding_for
from training.fitting import Case


def aside_cases(task: Task) -> list[Case]:
    """For an instruction that is refused as it stands: whether each shorter one does the task."""
    lines = lines_of(task.context or task.rows[0][0])
    read = partial(understanding_for, examples=(), lines=lines, saved={})
    with suppress(Error):
        try:
            sole_plan(read(task.instruction))
        except NotUnderstoodError:
            asides = asides_in(task.instruction, read, lines)
            return [(aside.features, task.solved_by(aside.program.settled(task.context))) for aside in asides]
    return []
