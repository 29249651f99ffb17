"""`likewise eval`: accuracy on suites of tasks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import get_args

import click

from likewise.cli.sources import expanded_on_windows
from likewise.ranking.choice import Method
from likewise.ranking.links import LinkModel
from likewise.transform.evaluation import (
    Task,
    Verdict,
    corrected,
    correction_figures,
    figures,
    judge,
    reachable,
    read_tasks,
)
from likewise.transform.learning import warm_up

_PAPER_EXAMPLES = (1, 2, 3)
_NAME_WIDTH = 24


@click.command("eval")
@click.argument("suites", nargs=-1, required=True, callback=expanded_on_windows)
@click.option(
    "-k", "--examples", "k", type=click.IntRange(min=0), default=1, help="Examples a task (default 1)."
)
@click.option("--model", type=click.Choice(get_args(LinkModel)), default="nlpbe", help="The link model.")
@click.option("--no-rerank", is_flag=True, help="Take the cheapest path, as the paper does.")
@click.option("--no-context", is_flag=True, help="Hide the other rows from the learner.")
@click.option("--no-book", is_flag=True, help="Leave the recipes out.")
@click.option("--no-instruction", is_flag=True, help="Hide the instruction from the learner.")
@click.option("--corrections", is_flag=True, help="Correct the first wrong row, up to twice.")
@click.option("--paper", is_flag=True, help="Print the paper's table: each model at 1, 2 and 3 examples.")
@click.option("--ceiling", is_flag=True, help="Print, by tag, how often any candidate is right.")
@click.option("--failures", is_flag=True, help="Also list the tasks that came out wrong.")
def evaluate(
    suites: Sequence[str],
    k: int,
    model: LinkModel,
    no_rerank: bool,
    no_context: bool,
    no_book: bool,
    no_instruction: bool,
    corrections: bool,
    paper: bool,
    ceiling: bool,
    failures: bool,
) -> None:
    """Measure accuracy on suites of tasks, in JSON Lines."""
    loaded = {path.stem: read_tasks(path) for path in map(Path, suites)}
    if no_instruction:
        loaded = {name: [replace(task, instruction="") for task in tasks] for name, tasks in loaded.items()}
    method = Method(model, not no_rerank, not no_book)
    warm_up()
    if corrections:
        _row("suite", ["n", *correction_figures([])])
        for name, tasks in loaded.items():
            _row(
                name, [len(tasks), *correction_figures([corrected(task, method) for task in tasks]).values()]
            )
        return
    if paper:
        _paper([task for tasks in loaded.values() for task in tasks])
        return
    if ceiling:
        for name, tasks in loaded.items():
            _ceiling(name, [task for task in tasks if len(task.rows) > k], k)
        return
    _row("suite", ["n", *figures([])])
    together: list[Verdict] = []
    for name, tasks in loaded.items():
        usable = [task for task in tasks if len(task.rows) > k]
        verdicts = [judge(task, k, method, k, with_context=not no_context) for task in usable]
        _row(name, [len(verdicts), *figures(verdicts).values()])
        together += verdicts
        for task, verdict in zip(usable, verdicts, strict=True):
            if failures and not verdict.right:
                click.echo(f"  {'silent' if verdict.silent else 'wrong '} {task.id}")
    if len(loaded) > 1:
        _row("together", [len(together), *figures(together).values()])


def _paper(tasks: Sequence[Task]) -> None:
    """Every cell verifies on the same rows of the same tasks."""
    most = max(_PAPER_EXAMPLES)
    usable = [task for task in tasks if len(task.rows) > most]
    _row(f"{len(usable)} tasks", [f"{figure} {k}" for k in _PAPER_EXAMPLES for figure in ("tasks", "rows")])
    methods = {model: Method(model, reranked=False) for model in get_args(LinkModel)} | {
        "nlpbe, reranked": Method()
    }
    for name, method in methods.items():
        cells = [figures([judge(task, k, method, most) for task in usable]) for k in _PAPER_EXAMPLES]
        _row(name, [cell[figure] for cell in cells for figure in ("tasks", "rows")])


def _ceiling(name: str, tasks: Sequence[Task], k: int) -> None:
    by_tag: dict[str, list[bool]] = {}
    for task in tasks:
        by_tag.setdefault("".join(task.tags[:1]), []).append(reachable(task, k))
    _row(name, ["n", "ceiling"])
    for tag, found in [
        *sorted(by_tag.items()),
        ("all", list(chain(*by_tag.values()))),
    ]:
        _row(f"  {tag}", [len(found), 100 * sum(found) / max(len(found), 1)])


def _row(name: str, cells: Sequence[object]) -> None:
    texts = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    click.echo(name.ljust(_NAME_WIDTH) + "".join(text.rjust(10) for text in texts))
