"""Retrains every ranking model, and writes the weights that ship: `python -m training HISTORY`."""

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

from likewise.ranking.models import WEIGHTS, Forest, Sparse, Table, shipped_sparse
from likewise.ranking.reranker import Reranker
from likewise.transform.evaluation import Task
from training import indexing
from training.asides import aside_cases
from training.fitting import fit_logistic
from training.lessons import FOLDS, all_tasks, fold_of, written_tasks
from training.links import LinkLesson, fit_links, link_lesson
from training.programs import Played, fit_lines, fit_programs, fit_risks, play
from training.roles import role_cases
from training.rounds import Round, corrections_of, rounds_of

SEED = 1
_LINE_TREES, _PROGRAM_TREES = 120, 360
_CORRECTED = 5
"""One task in so many is also played on with corrections."""
T = TypeVar("T")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path, help="the folder of what training.mining printed")
    gc.set_threshold(100_000, 50, 100)  # Millions of labelled links would be scanned over and over.
    tasks = all_tasks(SEED, parser.parse_args().history)
    indexing.main()
    train_wordings(written_tasks())
    draft = fit_links(link_lessons(tasks[::16], None), SEED, conditioned=False)
    links = train_links(link_lessons(tasks[::3], draft))
    rounds = collect_rounds(tasks, links)
    train_programs(rounds + collect_corrections(tasks[::_CORRECTED], links, fold_rerankers(rounds, 0.3)[0]))


def train_wordings(tasks: Sequence[Task]) -> None:
    """The models of a word's role and of an aside."""
    by_line = [task for task in tasks if not task.block]
    roles = _forked(lambda number: role_cases(by_line[number]), len(by_line))
    asides = _forked(lambda number: aside_cases(tasks[number]), len(tasks))
    for name, cases in {"roles": roles, "asides": asides}.items():
        _ship_sparse(name, fit_logistic([case for each in cases for case in each], SEED))
    shipped_sparse.cache_clear()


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


def collect_corrections(
    tasks: Sequence[Task], links: Sequence[Sparse], rerankers: Sequence[Reranker]
) -> list[Round]:
    def corrected(number: int) -> list[Round]:
        fold = fold_of(tasks[number])
        return corrections_of(tasks[number], links[fold], rerankers[fold], SEED)

    return [each for rounds in _forked(corrected, len(tasks)) for each in rounds]


def fold_rerankers(rounds: Sequence[Round], size: float) -> tuple[list[Reranker], list[Table]]:
    """One for each fold, which it has not seen; and each round as its fold's line model judges it."""
    seen = [[number for number, each in enumerate(rounds) if each.fold != fold] for fold in range(FOLDS)]
    lines = _forked(
        lambda fold: fit_lines([rounds[n] for n in seen[fold]], int(size * _LINE_TREES), SEED), FOLDS
    )
    tables = [each.contest.table(lines[each.fold]) for each in rounds]

    def fitted(fold: int) -> Reranker:
        own = [rounds[n] for n in seen[fold]], [tables[n] for n in seen[fold]]
        return Reranker(lines[fold], fit_programs(*own, int(size * _PROGRAM_TREES), SEED))

    return _forked(fitted, FOLDS), tables


def train_programs(rounds: Sequence[Round]) -> None:
    rerankers, tables = fold_rerankers(rounds, 0.7)
    played = [play(each, rerankers[each.fold]) for each in rounds]
    jobs = {
        "programs": lambda: fit_programs(rounds, tables, _PROGRAM_TREES, SEED),
        "lines": lambda: fit_lines(rounds, _LINE_TREES, SEED),
        "risks": lambda: fit_risks(played, SEED),
    }
    forests = dict(zip(jobs, _forked(lambda n: list(jobs.values())[n](), len(jobs)), strict=True))
    for name, forest in forests.items():
        np.savez(Path(str(WEIGHTS), f"{name}.npz"), **asdict(forest))
    _report(rounds, played, forests["risks"])


def _report(rounds: Sequence[Round], played: Sequence[Played], risks: Forest) -> None:
    for source in sorted({each.headline for each in rounds} - {""}):
        own = [each for each in played if each.headline == source]
        figures: dict[str, list[object]] = {
            "ceiling": [each.right.any() for each in rounds if each.headline == source],
            "tasks": [each.right for each in own],
            "damaged": [bool(len(each.wrong) and (each.wrong & each.changed).any()) for each in own],
            "silent": [not each.right and not each.wrong[each.doubted(risks)].any() for each in own],
        }
        shown = ", ".join(
            f"{name} {sum(map(bool, flags)) / len(flags):.1%}" for name, flags in figures.items()
        )
        print(f"Held out, {len(own)} tasks, {source}: {shown}")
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
