"""Measures `learn(..., model=)` with a model that is not at hand.

    python -m tests.benchmarks.asking TASKS.jsonl FOLDER [--sample N]

For each task it replays FOLDER/001.reply, or else writes FOLDER/001.prompt. If the reply fails,
the second prompt is 001.again.prompt, and its reply 001.again.reply. A missing reply counts as an empty one.
Tasks have `rows`, or else the `lines` and `edits` of a commit.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

import likewise
from likewise.transform.evaluation import Task


def posed(data):
    """The example, the context, the path, and the pairs of texts on which the rule must be right."""
    if "rows" in data:
        task = Task.from_json(data)
        whole = [(task.context, "".join(after for _, after in task.rows))]
        return task.rows[0], task.context, data.get("path"), task.rows[1:] if task.block else whole
    lines = [line + "\n" for line in data["lines"]]
    edits = [(start, end, [line + "\n" for line in new]) for start, end, new in data["edits"]]
    wanted = list(lines)
    for start, end, new in reversed(edits):
        wanted[start:end] = new
    start, end, new = edits[0]
    above, below = (lines[max(start - 1, 0) : start], lines[end : end + 1]) if start == end else ([], [])
    example = "".join(above + lines[start:end] + below), "".join(above + new + below)
    return example, "".join(lines), data["id"].partition(":")[2], [("".join(lines), "".join(wanted))]


def replaying(stem):
    names = iter([stem, f"{stem}.again"] if Path(f"{stem}.reply").exists() else [stem])

    def model(prompt):
        if (name := next(names, None)) is None:
            return ""
        if (reply := Path(f"{name}.reply")).exists():
            return reply.read_text(encoding="utf-8")
        Path(f"{name}.prompt").write_text(prompt, encoding="utf-8")
        return ""

    return model


def attempt(data, model):
    """Whether the result is right, and whether the rule is the model's."""
    example, context, path, texts = posed(data)
    try:
        transform = likewise.learn([example], data["instruction"], context, path=path, model=model)
        return all(transform.apply(before) == after for before, after in texts), transform.asked
    except likewise.Error:
        return False, False


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="take so many tasks, always the same ones")
    options = parser.parse_args()
    tasks = [json.loads(line) for line in options.tasks.read_text(encoding="utf-8").split("\n") if line]
    tasks = random.Random(0).sample(tasks, options.sample) if options.sample else tasks
    options.folder.mkdir(parents=True, exist_ok=True)
    counts = Counter()
    for number, data in enumerate(tasks, 1):
        stem = options.folder / f"{number:03}"
        right, used = attempt(data, replaying(stem))
        if stem.with_suffix(".reply").exists():
            offline, _ = attempt(data, None)
            counts.update(replies=1, right=right, used=used, offline=offline, worse=offline and not right)
            if not right:
                print(f"{stem.name}: wrong, with {'the reply' if used else 'our own rule'}")
    print(f"{len(tasks)} tasks", *(f"{name}: {int(count)}" for name, count in counts.items()), sep="; ")


if __name__ == "__main__":
    main()
