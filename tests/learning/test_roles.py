"""Whatever part of an instruction is found in the buffer counts."""

import pytest

import likewise
from likewise.ranking.choice import Method
from tests.learning.pictures import learned

CASES = {
    "drop the GET and HEAD requests": """
10:01 GET /a → ∅
10:02 POST /b
10:03 HEAD /c → ∅
10:04 GET /d → ∅
10:05 PUT /e
""",
    "N is north, S is south, W is west": """
gate 1 faces N → gate 1 faces north
gate 2 faces S → gate 2 faces south
gate 3 faces W → gate 3 faces west
gate 4 faces N → gate 4 faces north
""",
    "wrap the values in ms(), but leave retries alone": """
connect = 30 → connect = ms(30)
read = 45 → read = ms(45)
retries = 3
write = 60 → write = ms(60)
""",
    "quote the names and delete the blank lines": """
Ana → "Ana"
 → ∅
Bo → "Bo"
Cy → "Cy"
""",
}


@pytest.mark.parametrize("instruction", CASES)
def test_role(instruction):
    learned(instruction, CASES[instruction], method=Method(book=False))


def test_an_aside_that_says_again_what_stays_is_no_reason_to_refuse():
    transform = likewise.learn([], "delete the digits, the letters stay where they are", "a1b\n22c\n")
    assert transform.apply("a1b\n22c\n") == "ab\nc\n"
    assert "the letters stay" in transform.notes[0]


def test_a_clause_that_would_change_the_result_is_not_dropped():
    with pytest.raises(likewise.NotUnderstoodError):
        likewise.learn([], "delete the digits, except those that look like a postcode", "a1b\nN1 9GU\n")
