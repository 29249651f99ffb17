import likewise
from tests.learning.pictures import learned


def test_a_correction_widens_the_rule():
    picture = "ask(1) → ask(1, tries=3)\nask(2) → ask(2, tries=3)\n"
    picture += "tell(x) → tell(x, tries=3)\nfit(y) → fit(y, tries=3)"
    assert "\n" not in learned("", picture, (0, 2)).rule


def test_another_case_becomes_a_step_of_its_own():
    picture = """
if (lamp.isOn(a)) → if (glows(lamp, a))
if (door.isOn(b)) → if (glows(door, b))
x = dim(c) → x = dark[c]
y = dim(d + 1) → y = dark[d + 1]
z = dim(e.f) → z = dark[e.f]
reset(e)
"""
    assert len(learned("", picture, (0, 2)).program.steps) == 2


def test_a_line_that_no_rule_covers_is_an_exception_and_bends_nothing():
    picture = "ox 1 → 1: ox\nelk 2 → 2: elk\nyak 3 → three yaks, roughly\nemu 4 → 4: emu\ngnu 5 → 5: gnu"
    learned("", picture, (0, 2))


def test_many_unrelated_examples_are_never_refused():
    words = ["ash", "birch", "cedar", "elm", "fir", "larch", "oak", "pine"]
    pairs = list(zip(words, ["9 q", "Z!", "(k)", "mm-2", "x y z", "#4", "W_w", "..."], strict=True))
    transform = likewise.learn(pairs, context="\n".join(words))
    assert [transform.apply(before) for before, _ in pairs] == [after for _, after in pairs]
