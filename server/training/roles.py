"""Trains the model that tells whether a word of an instruction names lines that are to stay."""

from contextlib import suppress

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from likewise.errors import Error
from likewise.language.conditions import IN_CODE
from likewise.ranking.roles import role_features
from likewise.synthesis.line import shape_of
from likewise.transform.evaluation import Task, pose
from training.fitting import Case

_ALIKE = 0.55


def role_cases(task: Task) -> list[Case]:
    """Only lines that look like the example say anything: others stay whatever the instruction says."""
    cases: list[Case] = []
    shape = shape_of(task.rows[0][0])
    alike = [
        row
        for row in task.rows
        if similarity(shape_of(row[0]), shape) > _ALIKE and IN_CODE.select([row[0][:-1]])[0]
    ]
    with suppress(Error):
        problem, understanding = pose(task.rows[:1], task.instruction, task.context)
        for word, mention in zip(understanding.said, problem.mentions, strict=True):
            if stays := [before == after for before, after in alike if mention.is_in(before)]:
                cases += [(role_features(word, mention), all(stays))] * (not mention.shown)
    return cases
