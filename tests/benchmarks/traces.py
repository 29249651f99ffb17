"""Replays seeded editing sessions, and scores the repeated-edit suggestions that they draw.

Most sessions have one chore, done line by line with unrelated edits in between. The rest have only unrelated
edits, some of them alike by chance. A suggestion is right if the chore does just that to that line.
"""

import random
import re
import statistics
import time

from tests.editing.typist import Typist

SESSIONS = 150
NOUNS = [
    "order",
    "user",
    "cart",
    "price",
    "stock",
    "invoice",
    "token",
    "session",
    "report",
    "image",
    "queue",
    "route",
    "ticket",
    "batch",
]
VERBS = ["load", "save", "fetch", "parse", "check", "merge", "render", "close", "send", "count"]
PEOPLE = ["Mira", "Tomas", "Wen", "Ada", "Noor", "Ines", "Kofi", "Lena", "Ravi", "Omar", "Yuki", "Pia"]
SURNAMES = [
    "Okafor",
    "Lindqvist",
    "Zhao",
    "Byron",
    "Haddad",
    "Duarte",
    "Mensah",
    "Vogel",
    "Iyer",
    "Aziz",
    "Sato",
    "Rossi",
]

SLOTS = {
    "noun": lambda generator: generator.choice(NOUNS),
    "verb": lambda generator: generator.choice(VERBS),
    "given": lambda generator: generator.choice(PEOPLE),
    "surname": lambda generator: generator.choice(SURNAMES),
    "number": lambda generator: str(generator.randint(2, 950)),
    "two": lambda generator: str(generator.randint(13, 28)),
    "month": lambda generator: f"{generator.randint(1, 12):02}",
}
CODE = [
    "def {verb}_{noun}({noun}, {noun}):",
    "    {noun} = {verb}({noun}, {number})",
    "    if {noun}.size > {number}:",
    "    for {noun} in {noun}_list:",
    "    return {noun}",
    "    # {verb} the {noun} before the {noun}",
    "    {noun}.{verb}()",
    "",
]
PROSE = [
    "The {noun} is kept until we {verb} it.",
    "## About the {noun}",
    "Ask {given} before you {verb} any {noun}.",
    "- {verb} each {noun} twice",
    "",
]
CONFIG = ["[{noun}]", "{noun}_limit = {number}", "{verb}_{noun} = true", "; set by {given}", ""]
LOG = ["12:{two}:{two} INFO {verb} {noun} {number}", "12:{two}:{two} WARN slow {noun}"]

# The other lines, the chore's lines, and the chore as a pattern and a replacement.
CHORES = [
    (CODE, '    print "{verb} {noun}"', r'print (".*")', r"print(\1)"),
    (CODE, "    {noun} = old_cache.{verb}({noun})", "old_cache", "store"),
    (CODE, "    self.assertEqual({noun}, {number})", r"self.assertEqual\((\w+), (\d+)\)", r"assert \1 == \2"),
    (CODE, "    {noun} = options['{noun}']", r"\[('\w+')\]", r".get(\1)"),
    (CODE, "    var {noun} = {verb}();", "var", "const"),
    (CODE, "    debug({noun}, {number})", r"    debug.*\n", ""),
    (CODE, "    connect({noun}, {number})", r"(connect.*)\)", r"\1, retry=True)"),
    (PROSE, "{given} {surname}", r"^([A-Z]\w+) ([A-Z]\w+)$", r"\2, \1"),
    (PROSE, "See http://{noun}.example.org/{verb} for more.", "http:", "https:"),
    (PROSE, "Due {two}/{month}/20{two}", r"(\d+)/(\d+)/(\d+)", r"\3-\2-\1"),
    (PROSE, "* {given} will {verb} the {noun}", r"^\*", "- [ ]"),
    (CONFIG, "export {noun}_{verb}={number}", r"export (\w+)=", r"\1: "),
    (CONFIG, "{noun}_host = {verb}.internal", r"= (\w+\.internal)", r'= "\1"'),
    (LOG, "12:{two}:{two} DEBUG {noun} {number}", r".* DEBUG .*\n", ""),
    (LOG, "12:{two}:{two} INFO login user={given}", r"user=\w+", "user=hidden"),
]


def measure():
    score = replay(SESSIONS, seed=1)
    return [
        ("Repeated edits: suggestions", f"{score['made']:,} in {SESSIONS} sessions"),
        ("Repeated edits: precision", f"{score['precision']:.3f}"),
        ("Repeated edits: recall", f"{score['recall']:.3f}"),
        ("Repeated edits: CPU time to suggest, median", f"{score['seconds'] * 1000:.0f} ms"),
    ]


def replay(sessions, seed):
    """Each suggestion counts once. Recall is over the chore's lines, but for the two that teach it."""
    generator, right, made, due, seconds = random.Random(seed), 0, 0, 0, []
    for _ in range(sessions):
        wanted, taught, offered = _session(generator, seconds)
        made += len(offered)
        right += len(offered & wanted)
        due += len(wanted) - taught
    return {
        "made": made,
        "precision": right / made,
        "recall": right / due,
        "seconds": statistics.median(seconds),
    }


def _session(generator, seconds):
    others, template, pattern, replacement = generator.choice(CHORES)
    chore = list(dict.fromkeys(_fill(generator, template) for _ in range(generator.randint(5, 10))))
    rows = [*chore, *(_fill(generator, generator.choice(others)) for _ in range(40))]
    generator.shuffle(rows)
    typist = Typist("\n" + "".join(rows))
    results = {row: re.sub(pattern, replacement, row) for row in chore} if generator.random() < 0.75 else {}
    steps = [*[row for row in rows if row in results][:3], *[None] * generator.randint(3, 6)]
    generator.shuffle(steps)
    offered = set()
    for row in steps:
        typist.time += generator.uniform(1, 20)
        if row:
            typist.retype("\n" + row, "\n" + results[row])
        else:
            _unrelated_edit(generator, typist, others, [*chore, *results.values()])
        started = time.process_time()
        marks = typist.advisor().suggestions
        if marks:
            seconds.append(time.process_time() - started)
        for _, old, new in (mark.fixes[0].splices[0] for mark in marks):
            offered.add((old[0] + "\n", "".join(line + "\n" for line in new)))
    return set(results.items()), 2 * bool(results), offered


def _unrelated_edit(generator, typist, templates, spared):
    rows = [row for row in typist.text.splitlines(keepends=True) if row.strip() and row not in spared]
    row = generator.choice(rows)
    word = generator.choice(re.findall(r"\w+", row))
    indent = row[: len(row) - len(row.lstrip())]
    edited = generator.choice(
        [
            row.replace(word, generator.choice(NOUNS), 1),
            row.replace(word, word + "s", 1),
            row.replace(word, f"{word} {generator.choice(VERBS)}", 1),
            re.sub(r"\d+|true", str(generator.randint(0, 99)), row, count=1),
            f"{row[:-1]}  # {generator.choice(VERBS)} later\n",
            f"{indent}# {row.lstrip()}",
            "    " + row,
            row + _fill(generator, generator.choice(templates)),
            "",
        ]
    )
    typist.retype("\n" + row, "\n" + edited)


def _fill(generator, template):
    return re.sub(r"\{(\w+)\}", lambda slot: SLOTS[slot[1]](generator), template) + "\n"


if __name__ == "__main__":
    for label, figure in measure():
        print(f"{label}: {figure}")
