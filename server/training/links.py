"""Trains the paper's MaxEnt models of links."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from likewise.errors import Error
from likewise.language.lines import lines_of
from likewise.ranking.choice import with_sample
from likewise.ranking.links import cues_of, scorer
from likewise.ranking.models import Sparse, sigmoid
from likewise.synthesis.costs import shortest
from likewise.synthesis.search import template_search
from likewise.transform.evaluation import Task, pose
from likewise.transform.learning import checked_examples
from training.fitting import SparseFit
from training.history import Commit
from training.labels import Labelled, labelled_links, template_links
from training.lessons import fold_of, is_written, variants

_EPOCHS = 4
_ROWS = 45
_EFFORT = 0.8


class LinkLesson(NamedTuple):
    fold: int
    cues: tuple[str, ...]
    links: list[Labelled]
    written: bool


def link_lesson(task: Task, model: Sparse | None) -> LinkLesson:
    """The search that finds the links is steered by an earlier model, or else by the baseline."""
    cues, links = tuple[str, ...](), list[Labelled]()
    fates: dict[str, list[str | None]] = {}
    for before, after in task.rows:
        fates.setdefault(before[:-1], []).append(after[:-1] if after else None)
    if not task.block:
        with suppress(Error):
            problem, understanding = pose(*next(variants(task, random.Random(0))))
            cues, score = cues_of(understanding), scorer(model, understanding) if model else shortest
            edited = [line for line, made in fates.items() if line not in made and len(line) < 400][:12]
            lines = lines_of(task.context)
            wider = with_sample(problem, tuple(dict.fromkeys([*problem.sample, *edited])), lines)
            links += template_links(template_search(wider, task.instruction, score, _EFFORT), fates)
            if not isinstance(task, Commit):
                told = replace(problem, examples=checked_examples(task.rows[:_ROWS]))
                links += labelled_links(told, task.instruction, score)
    return LinkLesson(fold_of(task), cues, links, is_written(task))


def fit_links(lessons: Sequence[LinkLesson], seed: int, *, conditioned: bool) -> Sparse:
    lessons = [lesson for lesson in lessons if lesson.links]
    features = Counter(
        name for lesson in lessons for name in {n for link in lesson.links for n in link.features}
    )
    cues = Counter(cue for lesson in lessons for cue in lesson.cues if conditioned and lesson.written)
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
