"""The paper's measures, on answers small enough to count by eye."""

from training.commands import Answer, measures

ANSWERS = [
    Answer(["extract", "lower"], ["find", "lower"], works=True),
    Answer(["delete"], ["delete"], works=False),
    Answer(["sort"], ["reverse order"]),
    Answer(["wrap"], []),
]


def test_counts_actions_and_scenarios():
    assert measures(ANSWERS) == (3 / 4, 3 / 5, 2 / 4)


def test_with_parameters_only_a_working_program_counts():
    assert measures(ANSWERS, with_parameters=True) == (2 / 4, 2 / 5, 1 / 4)
