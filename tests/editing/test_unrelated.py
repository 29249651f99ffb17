"""An edit is an example only if it is of the example's kind, or one that the instruction explains."""

import pytest

from likewise.editing import study
from likewise.editing.buffer import Request
from likewise.editing.history import LONG_PAUSE
from likewise.editing.outcome import outcome_of
from tests.editing.typist import Typist

FRUIT = "pear 3\nfig 7\n\nlime 2\napple 9\n"
CALLS = "a = fetch(x)\nprint(a)\nb = fetch(y)\nlog(b)\nc = fetch(z)\n"


def result(typist, lines=range(1)):
    return outcome_of(typist.advisor().forecast(Request(lines))).patch.document.text


@pytest.mark.parametrize(
    "instruction",
    ["sort", "uppercase every line", "delete blank lines", "rename lime to melon", "number the lines"],
)
@pytest.mark.parametrize("stray", [("pear 3\n", ""), ("3", "8"), ("pear", "quince")])
def test_an_instruction_that_stands_alone_beats_a_stray_edit(instruction, stray):
    typist = Typist(FRUIT)
    typist.retype(*stray)
    alone = Typist(typist.text)
    for one in (typist, alone):
        one.type_line(0, f"# transform: {instruction}")
    assert result(typist) == result(alone)


@pytest.mark.parametrize(
    ("instruction", "edit", "last"),
    [
        ("number the lines", "1) ash", "3) oak"),
        ("put quotes around each line", "'ash'", "'oak'"),
    ],
)
def test_an_edit_that_the_instruction_explains_settles_the_details(instruction, edit, last):
    typist = Typist("ash\nelm\noak\n")
    typist.retype("ash", edit)
    typist.type_line(0, f"# transform: {instruction}")
    assert result(typist).splitlines()[-1] == last


@pytest.mark.parametrize(
    "steps",
    [
        [("print(a)", "print(a)\nsave()"), ("save()", "save(a, 1)")],
        [("print(a)", "print(a)\ntotal = 1"), ("total = 1", "count = 1")],
        [("log(b)", "log(b, a)")],
        [("log(b)\n", "")],
    ],
)
def test_other_work_under_a_preview_leaves_the_rule_alone(steps):
    typist = Typist(CALLS)
    typist.retype("fetch(x)", "fetch(x, retry=True)")
    typist.type_line(0, "# transform: add retry to fetch calls")
    examples = typist.advisor().preview.study.examples
    for old, new in steps:
        typist.time += 2 * LONG_PAUSE
        typist.retype(old, new)
    assert typist.advisor().preview.study.examples == examples


@pytest.mark.parametrize("slip", ["Zaho", "Chow"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_typo_fixed_in_the_selection_does_not_exempt_its_line(slip, order):
    typist = Typist(f"Mira Okafor\nWen {slip}\nAda Byron\n")
    for old, new in [("Mira Okafor", "Okafor, Mira"), (slip, "Zhao")][::order]:
        typist.retype(old, new)
    assert result(typist, range(3)) == "Okafor, Mira\nZhao, Wen\nByron, Ada\n"


def test_many_scattered_edits_cost_a_few_lessons(monkeypatch):
    typist, learn, lessons = Typist("".join(f"v{n} = call({n}, name)\n" for n in range(150))), study.learn, []
    for number in range(0, 135, 3):
        edits = [f"call({number}, name, x{number})", f"run{number}({number}, name)", f"[{number}, name]"]
        typist.paste(f"call({number}, name)", edits[number // 3 % 3])
    monkeypatch.setattr(
        study, "learn", lambda *given, **named: lessons.append(given) or learn(*given, **named)
    )
    typist.advisor().forecast(Request(range(150)))
    assert len(lessons) <= 5
