"""Retrains every ranking model from the corpus, and writes the weights that ship: `python -m training`."""

import gc
import json
import multiprocessing
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from likewise.ranking.models import WEIGHTS, Network, Sparse
from likewise.ranking.reranker import Reranker
from likewise.transform.evaluation import Task
from training.fitting import mean_network, mean_sparse
from training.lessons import FOLDS, all_tasks, fold_of, is_written
from training.links import LinkLesson, fit_links, link_lesson
from training.programs import Played, Round, fit_lines, fit_programs, fit_risks, play, rounds_of

SEED = 1
_ENSEMBLE = 4
T = TypeVar("T")


def main() -> None:
    gc.set_threshold(100_000, 50, 100)  # Millions of labelled links would be scanned over and over.
    tasks = all_tasks(SEED)
    draft = fit_links(_map(link_lesson, [(task, None) for task in tasks[::4]]), SEED, conditioned=False)
    links = train_links(_map(link_lesson, [(task, draft) for task in tasks]))
    train_programs(collect_rounds(tasks, links), sum(map(is_written, tasks)))


def train_links(lessons: Sequence[LinkLesson]) -> list[Sparse]:
    """Ships the two models, and returns one for each fold that has not seen it."""
    _ship_sparse("ppbe", fit_links(lessons, SEED, conditioned=False))
    _ship_sparse("nlpbe", fit_links(lessons, SEED, conditioned=True))
    return [
        fit_links([x for x in lessons if x.fold != fold], SEED, conditioned=True) for fold in range(FOLDS)
    ]


def collect_rounds(tasks: Sequence[Task], links: Sequence[Sparse]) -> list[Round]:
    """Each task is searched with links that never saw it, or the reranker would overtrust their costs."""
    return [
        each for rounds in _map(rounds_of, [(t, links[fold_of(t)], SEED) for t in tasks]) for each in rounds
    ]


def train_programs(rounds: Sequence[Round], written: int) -> None:
    line_models = [fit_lines([each for each in rounds if each.fold != fold], SEED) for fold in range(FOLDS)]
    dense = [each.contest.dense(line_models[each.fold]) for each in rounds]
    played: list[Played] = []
    for fold, lines in enumerate(line_models):
        seen = [index for index, each in enumerate(rounds) if each.fold != fold]
        reranker = Reranker(lines, *fit_programs([rounds[i] for i in seen], [dense[i] for i in seen], SEED))
        held_out = [each for each in rounds if each.fold == fold]
        played += [play(each, reranker.probabilities(each.contest, each.cues), lines) for each in held_out]
    risks = fit_risks(played, SEED)
    _report(played, risks, sum(any(each.right) for each in rounds if each.headline), written)
    numbers, names = zip(*(fit_programs(rounds, dense, SEED + n) for n in range(_ENSEMBLE)), strict=True)
    _ship_sparse("programs-names", mean_sparse(names))
    lines = mean_network([fit_lines(rounds, SEED + n) for n in range(2)])
    for name, network in {"lines": lines, "programs": mean_network(numbers), "risks": risks}.items():
        _ship(name, {part: values.tolist() for part, values in asdict(network).items()})


def _report(played: Sequence[Played], risks: Network, reachable: int, written: int) -> None:
    headline = [each for each in played if each.headline]
    silent = sum(
        not x.right and not (len(x.rows) and (x.wrong * (risks(x.rows) > 0)).any()) for x in headline
    )
    right = sum(each.right for each in headline)
    print(f"Held out, {written} written tasks at one example: ", end="")
    print(f"ceiling {reachable / written:.1%}, tasks {right / written:.1%}, silent {silent / written:.1%}")
    for low in np.arange(0, 1, 0.2):
        band = [each for each in headline if low <= each.probability < low + 0.2] or headline
        stated, found = np.mean([(each.probability, each.right) for each in band], axis=0)
        print(f"  stated probability {stated:.2f}: right in {found:.2f} of {len(band)}")


def _map(function: Callable[..., T], arguments: Iterable[tuple[object, ...]]) -> list[T]:
    with multiprocessing.Pool() as pool:
        return pool.starmap(function, arguments, chunksize=40)


def _ship_sparse(name: str, model: Sparse) -> None:
    _ship(name, model.base)
    if model.paired:
        _ship(f"{name}-paired", model.paired)


def _ship(name: str, weights: object) -> None:
    Path(str(WEIGHTS), f"{name}.json").write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
