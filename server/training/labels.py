"""Labels for the link models. As in the paper, the links that survive intersection are positive.

A task's first row builds the DAG, and all its other rows intersect it. The same goes for the slots of a
template: a choice is positive if, with it in place, the rule is still as good on all rows as the best one.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.synthesis import dag, positions
from likewise.synthesis.alignment import line_pairs
from likewise.synthesis.costs import Features, Scorer
from likewise.synthesis.edges import Origin, origins
from likewise.synthesis.natural import search as natural
from likewise.synthesis.natural.alignments import natural_arcs
from likewise.synthesis.natural.frames import Frame
from likewise.synthesis.natural.search import Results, Search
from likewise.synthesis.problem import Problem
from likewise.synthesis.search import task_for
from likewise.synthesis.task import Task
from likewise.synthesis.viterbi import survivors

_EFFORT = 1.0
_LINKS_PER_SPAN = 60
_ROWS = 8
_NEARLY_RIGHT = 0.35
"""Where no rule is right, the best one counts if it leaves at most this share of the work."""
_CHOICES_PER_SLOT = 8


class Labelled(NamedTuple):
    features: Features
    size: float
    positive: bool


def labelled_links(problem: Problem, instruction: str, score: Scorer) -> list[Labelled]:
    """`problem` has all of a task's rows as its examples."""
    task = task_for(problem, line_pairs(problem.examples), instruction, score)
    if len(task.pairs) < 2:
        return []
    task = replace(task, pairs=task.pairs[:_ROWS], spared=task.spared[: _ROWS * 2], effort=_EFFORT)
    return list(_whole_line(task))


def template_links(search: Search, fates: Mapping[str, Sequence[str | None]]) -> Iterator[Labelled]:
    """`search` is on one example, and `fates` has what may become of each line of its scene."""
    scene = search.problem.scene

    @cache
    def blame(results: Results) -> int:
        allowed = (fates.get(line, [line]) for line in scene)
        wanted = [made if made in each else each[0] for each, made in zip(allowed, results, strict=True)]
        return Indel.distance(*("\n".join(filter(None, side)).split("\n") for side in (results, wanted)))

    def faults(trial: natural.Trial | None) -> float:
        return blame(trial.results) if trial and not trial.wrong and trial.results is not None else math.inf

    trials = replace(search, blame=blame).trials()
    allowed = min([_NEARLY_RIGHT * blame(scene), *map(faults, trials)])

    def is_right(trial: natural.Trial | None) -> bool:
        return faults(trial) <= allowed

    best: dict[Frame, natural.Trial] = {}
    for trial in sorted(filter(is_right, trials), key=lambda trial: trial.cost):
        best.setdefault(trial.frame, trial)
    begun = {trial.frame for trial in trials if trial.results is not None and trial.frame.partial}
    for frame in dict.fromkeys(trial.frame for trial in trials if best or trial.frame.partial):
        yield Labelled(frame.features, frame.size, frame in (best or begun))
    for frame, trial in list(best.items())[:1]:
        if frame.alignment:
            alive = {
                arc
                for other in best
                if other.window == frame.window and other.alignment
                for link in other.alignment.links
                for arc in link
            }
            yield from _origins(
                [
                    arc
                    for arc in natural_arcs(frame.passage, frame.window)
                    if not arc.edit or arc not in alive
                ],
                alive,
            )
        for place, slot in enumerate(frame.slots):
            for index, (_, choice) in enumerate(slot if len(slot) > 1 else ()):
                if index < _CHOICES_PER_SLOT or (index + len(frame.passage.text)) % 3 == 0:
                    filling = (*trial.filling[:place], index, *trial.filling[place + 1 :])
                    step = frame.step(filling)
                    yield Labelled(
                        choice.features,
                        choice.size,
                        is_right(search.trial(frame, filling, step) if step else None),
                    )


def _whole_line(full: Task) -> Iterator[Labelled]:
    if len(full.after) > dag.LONGEST_OUTPUT:
        return
    befores, afters = zip(*full.pairs[1:], strict=True)
    task = replace(full, pairs=full.pairs[:1], spared=(), others=(*befores, *full.spared[:12]))
    links = dag.links(task, dag.likely_origins(task))
    alive = [
        link for link, kept in zip(links, survivors(links, len(task.after), afters), strict=True) if kept
    ]
    spares = any(not any(link.values[len(afters) :]) for link in alive if link.substring)
    yield Labelled(dag.whole_line_features(task), 0, bool(alive) and (spares or not full.spared))
    if not alive:
        return
    yield from _origins(
        origins(task, (0, len(task.line.text)), (0, len(task.after))), {k.origin for k in alive}
    )
    chooser = random.Random(task.after)
    for arc, right in list({link.origin: link for link in alive if link.substring}.items())[:4]:
        assert arc.span is not None
        starts, takes = positions.starts(task.line, arc.span[0]), dag.takes(task, arc.span, arc.reads)
        pairs = [(start, take) for start in starts for take in takes]
        for start, take in chooser.sample(pairs, min(len(pairs), _LINKS_PER_SPAN)):
            if substring := dag.substring(task, arc.span, start, take):
                link = dag.link_of(task, arc, substring)
                yield Labelled(
                    link.features, link.size, link.values[: len(afters)] == right.values[: len(afters)]
                )


def _origins(arcs: list[Origin], alive: set[Origin]) -> Iterator[Labelled]:
    return (Labelled(arc.features, arc.size, arc in alive) for arc in arcs)
