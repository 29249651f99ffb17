"""Retrains every ranking model from the corpus, and writes the weights that ship: `python -m training HISTORY`."""

import argparse
import gc
import json
import multiprocessing
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar, cast

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from likewise.ranking.models import WEIGHTS, Network, Sparse
from likewise.ranking.reranker import Reranker
from likewise.transform.evaluation import Task
from training.fitting import mean_network, mean_sparse
from training.lessons import FOLDS, all_tasks, fold_of
from training.links import LinkLesson, fit_links, link_lesson
from training.programs import Played, Round, fit_lines, fit_programs, fit_risks, play, rounds_of

SEED = 1
_ENSEMBLE = 3
T = TypeVar("T")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path, help="the folder of what training.mining printed")
    gc.set_threshold(100_000, 50, 100)  # Millions of labelled links would be scanned over and over.
    tasks = all_tasks(SEED, parser.parse_args().history)
    draft = fit_links(link_lessons(tasks[::8], None), SEED, conditioned=False)
    links = train_links(link_lessons(tasks[::2], draft))
    train_programs(collect_rounds(tasks, links))


def link_lessons(tasks: Sequence[Task], draft: Sparse | None) -> list[LinkLesson]:
    return _forked(lambda number: link_lesson(tasks[number], draft), len(tasks))


def train_links(lessons: Sequence[LinkLesson]) -> list[Sparse]:
    """Ships the two models, and returns one for each fold that has not seen it."""
    parts = [lessons, lessons, *([x for x in lessons if x.fold != fold] for fold in range(FOLDS))]
    plain, conditioned, *by_fold = _forked(lambda n: fit_links(parts[n], SEED, conditioned=n > 0), len(parts))
    _ship_sparse("ppbe", plain)
    _ship_sparse("nlpbe", conditioned)
    return by_fold


def collect_rounds(tasks: Sequence[Task], links: Sequence[Sparse]) -> list[Round]:
    """Each task is searched with links that never saw it, or the reranker would overtrust their costs."""
    played = _forked(lambda n: rounds_of(tasks[n], links[fold_of(tasks[n])], SEED), len(tasks))
    return [each for rounds in played for each in rounds]


def train_programs(rounds: Sequence[Round]) -> None:
    *by_fold, lines = _forked(lambda n: fit_lines([x for x in rounds if x.fold != n], SEED), FOLDS + 1)
    dense = [each.contest.dense(by_fold[each.fold]) for each in rounds]

    def fitted(number: int) -> tuple[Network, Sparse]:
        """The first few each leave out a fold."""
        seen = [index for index, each in enumerate(rounds) if each.fold != number]
        return fit_programs([rounds[i] for i in seen], [dense[i] for i in seen], SEED + number)

    models = _forked(fitted, FOLDS + _ENSEMBLE)
    rerankers = [Reranker(by_fold[fold], *models[fold]) for fold in range(FOLDS)]
    played = [play(x, rerankers[x.fold].probabilities(x.contest, x.cues), by_fold[x.fold]) for x in rounds]
    risks = fit_risks(played, SEED)
    _report(rounds, played, risks)
    numbers, names = zip(*models[FOLDS:], strict=True)
    _ship_sparse("programs-names", mean_sparse(names))
    for name, network in {"lines": lines, "programs": mean_network(numbers), "risks": risks}.items():
        _ship(name, {part: values.tolist() for part, values in asdict(network).items()})


def _report(rounds: Sequence[Round], played: Sequence[Played], risks: Network) -> None:
    for source in sorted({each.headline for each in rounds} - {""}):
        own = [each for each in played if each.headline == source]
        ceiling = np.mean([each.right.any() for each in rounds if each.headline == source])
        silent = [not x.right and not (len(x.rows) and (x.wrong * (risks(x.rows) > 0)).any()) for x in own]
        print(f"Held out, {len(own)} {source} tasks at one example: ceiling {ceiling:.1%}, ", end="")
        print(f"tasks {np.mean([each.right for each in own]):.1%}, silent {np.mean(silent):.1%}")
    headline = [each for each in played if each.headline]
    for low in np.arange(0, 1, 0.2):
        band = [each for each in headline if low <= each.probability < low + 0.2] or headline
        stated, found = np.mean([(each.probability, each.right) for each in band], axis=0)
        print(f"  stated probability {stated:.2f}: right in {found:.2f} of {len(band)}")


_job: list[Callable[[int], object]] = []


def _forked(job: Callable[[int], T], count: int) -> list[T]:
    """The job's results for each number. The workers inherit what it refers to, so none of that is copied."""
    _job[:] = [job]
    with multiprocessing.get_context("fork").Pool() as pool:
        return cast(list[T], pool.map(_run_job, range(count), chunksize=1 + count // 200))


def _run_job(number: int) -> object:
    return _job[0](number)


def _ship_sparse(name: str, model: Sparse) -> None:
    _ship(name, model.base)
    if model.paired:
        _ship(f"{name}-paired", model.paired)


def _ship(name: str, weights: object) -> None:
    Path(str(WEIGHTS), f"{name}.json").write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
