from typing import NamedTuple

from likewise.synthesis.viterbi import k_best, slacks, survivors


class Arc(NamedTuple):
    out_start: int
    out_end: int
    cost: float
    values: tuple


WHOLE = Arc(0, 2, 1.0, ("no",))
HEAD = Arc(0, 1, 1.0, ("x",))
TAIL = Arc(1, 2, 2.0, ("yz",))
SHORT_TAIL = Arc(1, 2, 0.5, ("y",))
ARCS = [WHOLE, HEAD, TAIL, SHORT_TAIL]


def test_paths_come_cheapest_first():
    assert k_best(ARCS, 2, [], 2) == [(1.0, (WHOLE,)), (1.5, (HEAD, SHORT_TAIL))]


def test_another_output_leaves_only_the_paths_that_spell_it():
    assert k_best(ARCS, 2, ["xyz"], 5) == [(3.0, (HEAD, TAIL))]


def test_an_arc_that_leads_nowhere_does_not_survive():
    assert survivors(ARCS, 2, ["xyz"]) == [False, True, True, False]


def test_slack_is_the_extra_cost_of_going_through_an_arc():
    assert slacks(ARCS, 2) == [0.0, 0.5, 2.0, 0.5]
