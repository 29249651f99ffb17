"""How long `learn` takes, beside a whole run of `perl -pe` with a ready-made pattern on the same rows."""

import statistics
import subprocess
import time
from pathlib import Path

import likewise
from likewise.transform.evaluation import read_tasks
from likewise.transform.learning import warm_up

CORPUS = Path(__file__).parents[2] / "server" / "training" / "corpus"
NAMES = [
    f"{given} {family}"
    for given in ("Mira", "Tomas", "Wen", "Zoë")
    for family in ("Okafor", "Li", "Berg", "Ruiz", "Ito")
]


def milliseconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)


def attempt(*arguments):
    try:
        likewise.learn(*arguments)
    except likewise.NothingFitsError:
        return


def perl(text):
    subprocess.run(
        ["perl", "-pe", r"s/(\S+) (\S+)/$2, $1/"], input=text.encode(), capture_output=True, check=True
    )


def measure():
    warm_up()
    text = "".join(name + "\n" for name in NAMES)
    peer = statistics.median(milliseconds(perl, text) for _ in range(30))

    def row(label, times):
        times = sorted(times)
        median, high = statistics.median(times), times[int(0.95 * len(times))]
        tail = f", p95 {high:.0f} ms" if len(times) > 20 else ""
        return label, f"{median:.1f} ms ({median / peer:.1f} × a perl run){tail}"

    rows = []
    for name in ("columns", "edits", "everyday/routine"):
        tasks = read_tasks(CORPUS / f"{name}.jsonl")[::2]
        times = [milliseconds(attempt, task.rows[:1], task.instruction, task.context) for task in tasks]
        rows.append(row(f"`learn` on the corpus's {name}", times))
    swaps = [(name, ", ".join(name.split()[::-1])) for name in NAMES]
    cases = {f"{count} of the same examples": (swaps[:count], "", text) for count in (1, 2, 5, 10, 20)}
    cases["a million lines of context"] = (swaps[:1], "surname first", text * 50_000)
    cases["a 1 MB line in the context"] = (swaps[:1], "surname first", text + "ab " * 350_000)
    cases['400 × "a " to 400 × "a,"'] = ([("a " * 400, "a," * 400)], "", "")
    cases['4,000 × "a " to 4,000 × "a,"'] = ([("a " * 4000, "a," * 4000)], "", "")
    rows += [
        row(f"`learn`, {label}", [milliseconds(attempt, *case) for _ in range(3)])
        for label, case in cases.items()
    ]
    return rows
