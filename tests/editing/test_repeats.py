import pytest

from tests.benchmarks.traces import replay
from tests.editing.typist import Typist


def check(text, *edits, offered):
    typist = Typist(text)
    for old, new in edits:
        typist.retype(old, new)
    splices = [mark.fixes[0].splices[0] for mark in typist.advisor().suggestions]
    assert ["\n".join(splice.new) for splice in splices] == offered


CALLS = "a = fetch(x)\nlimit = 10\nb = fetch(y)\nc = fetch(z)\nsize = 20\ndepth = 5\n"


def test_an_edit_made_twice_is_offered_even_with_another_in_between():
    check(CALLS, ("fetch", "download"), ("10", "15"), ("fetch", "download"), offered=["c = download(z)"])


@pytest.mark.parametrize(
    "edits",
    [
        [("fetch", "download")],
        [("10", "15"), ("20", "35")],
        [("a =", "    a ="), ("b =", "    b =")],
        [("a =", "# a ="), ("c =", "# c =")],
        [("limit = 10\n", ""), ("size = 20\n", "")],
    ],
)
def test_edits_that_say_nothing_about_other_lines_draw_no_offer(edits):
    check(CALLS, *edits, offered=[])


def test_deleting_a_passage_is_one_edit():
    text = "".join(f"    assert total(cart) == {number}\n" for number in range(6))
    check(text, *((f"    assert total(cart) == {number}\n", "") for number in (0, 1)), offered=[])


def test_suggestions_are_precise_in_replayed_sessions():
    score = replay(sessions=20, seed=1)
    assert score["precision"] >= 0.95
    assert score["recall"] >= 0.6
