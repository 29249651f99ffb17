"""Trains the paper's MaxEnt models of links."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from likewise.errors import Error
from likewise.ranking.links import cues_of, scorer
from likewise.ranking.models import Sparse, sigmoid
from likewise.synthesis.costs import shortest
from likewise.transform.evaluation import Task, pose
from training.fitting import SparseFit
from training.labels import Labelled, labelled_links
from training.lessons import fold_of

_EPOCHS = 4
_ROWS = 45


class LinkLesson(NamedTuple):
    fold: int
    cues: tuple[str, ...]
    links: list[Labelled]


def link_lesson(task: Task, model: Sparse | None) -> LinkLesson:
    """The search that finds the links is steered by an earlier model, or else by the baseline."""
    if not task.block:
        with suppress(Error):
            problem, understanding = pose(task.rows[:_ROWS], task.instruction, task.context)
            links = labelled_links(
                problem, task.instruction, scorer(model, understanding) if model else shortest
            )
            return LinkLesson(fold_of(task), cues_of(understanding), links)
    return LinkLesson(fold_of(task), (), [])


def fit_links(lessons: Sequence[LinkLesson], seed: int, *, conditioned: bool) -> Sparse:
    lessons = [lesson for lesson in lessons if lesson.links]
    features = Counter(
        name for lesson in lessons for name in {n for link in lesson.links for n in link.features}
    )
    cues = Counter(cue for lesson in lessons for cue in lesson.cues if conditioned)
    fit = SparseFit(features, cues, rates=(0.25, 0.035), decays=(0.01, 0.3))
    batches = [
        (
            fit.batch(
                [link.features for link in lesson.links], [link.size for link in lesson.links], lesson.cues
            ),
            np.array([link.positive for link in lesson.links]),
        )
        for lesson in lessons
    ]
    chooser = random.Random(seed)
    for _ in range(_EPOCHS):
        chooser.shuffle(batches)
        for batch, positive in batches:
            fit.step(batch, (sigmoid(fit.scores(batch)) - positive) * 8 / np.sqrt(len(positive) + 64))
    return fit.model()
