"""Measures instructions alone, as in Table 2 of the EUDAMU paper: `python -m training.commands`.

The commands are the held-out third of the corpus. `commands_gold.json` gives their actions, model-labelled.
"""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from likewise.errors import NotUnderstoodError
from likewise.instruction.actions.catalogue import Entry
from likewise.instruction.discourse import segmentations
from likewise.instruction.preparation import Token
from likewise.instruction.ranker import by_coverage, by_tfidf
from likewise.instruction.reading import reader_for
from likewise.instruction.understanding import sole_plan
from likewise.language.lines import lines_of
from likewise.transform.evaluation import Task, pose, read_tasks

CORPUS = Path(__file__).parent / "corpus"
GOLD = Path(__file__).with_name("commands_gold.json")
_FORMS = {
    "extract": ("find", "reduce"),
    "delete": ("cut", "unwrap", "delete around"),
    "replace": ("use instead", "write", "mask"),
    "insert": ("insert line", "copy span"),
    "wrap": ("put around",),
    "trim": ("trim ends",),
    "move": ("move span",),
    "swap places": ("swap spans",),
    "split": ("split into pieces",),
    "join": ("join pieces",),
}
"""Entries of the catalogue that are other ways to say one action."""
_ACTION_OF = {form: action for action, forms in _FORMS.items() for form in forms}

Ranker = Callable[[Sequence[Token]], list[tuple[float, Entry]]]


class Answer(NamedTuple):
    """The actions found for a command, and whether their program gets every row right."""

    gold: Sequence[str]
    actions: Sequence[str]
    works: bool = False


def main() -> None:
    gold: dict[str, list[str]] = json.loads(GOLD.read_text(encoding="utf-8"))
    tasks = [task for path in sorted(CORPUS.glob("*.jsonl")) for task in read_tasks(path)]
    tasks = [task for task in tasks if is_held_out(task) and task.id in gold]
    answers = [decoded(task, gold[task.id]) for task in tasks]
    rows = {
        "TF-IDF (NDPCom), top action": measures([ranked(task, gold[task.id], by_tfidf) for task in tasks]),
        "sample coverage, top action": measures([ranked(task, gold[task.id], by_coverage) for task in tasks]),
        "decoded, ignoring parameters": measures(answers),
        "decoded, with parameters": measures(answers, with_parameters=True),
    }
    print(f"{len(tasks)} held-out commands".ljust(30), "precision   recall scenarios")
    for name, figures in rows.items():
        print(name.ljust(30), " ".join(f"{100 * figure:9.1f}" for figure in figures))
    right, refused = sum(answer.works for answer in answers), sum(not answer.actions for answer in answers)
    counts = {"right": right, "refused": refused, "wrong": len(answers) - right - refused}
    print(", ".join(f"{name} {100 * count / len(answers):.1f}%" for name, count in counts.items()))


def is_held_out(task: Task) -> bool:
    return "command" in task.tags and zlib.crc32(task.id.encode()) % 3 == 0


def ranked(task: Task, gold: Sequence[str], ranker: Ranker) -> Answer:
    """The ranker's first choice for each phrase that the discourse tagger finds."""
    chart = reader_for(task.instruction, lines_of(task.context), {}).chart
    phrases = [phrase for phrase in next(segmentations(chart, ())) if phrase.tag != "IF"]
    choices = (ranker(chart.tokens[phrase.start : phrase.end])[:1] for phrase in phrases)
    return Answer(gold, [entry.action.name for choice in choices for _, entry in choice])


def decoded(task: Task, gold: Sequence[str]) -> Answer:
    _, understanding = pose((), task.instruction, task.context)
    try:
        program = sole_plan(understanding)
    except NotUnderstoodError:
        return Answer(gold, ())
    actions = next(plan.actions for plan in understanding.plans if plan.program is program)
    return Answer(gold, actions, task.solved_by(program))


def measures(answers: Sequence[Answer], *, with_parameters: bool = False) -> tuple[float, float, float]:
    """Precision and recall of actions, and the share of scenarios with exactly the gold actions.

    With parameters, a command's actions count only if its program gets every row right.
    """
    right = found = wanted = solved = 0
    for gold, names, works in answers:
        actions = [_ACTION_OF.get(name, name) for name in names if name != "spare"]
        found, wanted = found + len(actions), wanted + len(gold)
        if works or not with_parameters:
            right += (Counter(actions) & Counter(gold)).total()
            solved += actions == list(gold)
    return right / max(found, 1), right / wanted, solved / len(answers)


if __name__ == "__main__":
    main()
