import pytest

from likewise.language import engine
from likewise.synthesis import positions
from likewise.synthesis.line import Line
from likewise.synthesis.problem import Hints


def check(text, label, other):
    """`‸` marks the position in the example, and where the same expression lands in another line."""
    line = Line(text.replace("‸", ""), Hints(), "")
    source = next(s.option.source for s in positions.starts(line, text.index("‸")) if s.option.label == label)
    assert engine.substitute(f"^{source}", (0, "‸"), other.replace("‸", "") + "\n") == other + "\n"


@pytest.mark.parametrize(
    ("text", "label", "other"),
    [
        ("a,b,‸c", 'after the second ","', "one,two,‸three,four"),
        ("a,b,‸c", 'after the last ","', "one,two,three,‸four"),
        ("a,‸b,c", 'after the second-to-last ","', "one,two,‸three,four"),
        ("x 1 ‸22", "at the second run of digits", "345 and ‸6 and 7"),
        ("x 1 ‸22", "at the second run of digits", "only 345"),
        ("x 1 ‸22", "at the last run of digits", "345 and 6 and ‸78 more"),
        ("ab ‸Cd", "at the first capitalised word", "über ‸Éire"),
        ("id=‸7", 'after the first "id="', "uid=1 id=‸2"),
        ("abc‸de", "after 3 characters", "123‸4567"),
        ("abc‸de", "2 characters from the end", "12345‸67"),
        ("a,‸b", "in field 2", '"x,y",‸z'),
    ],
)
def test_position(text, label, other):
    check(text, label, other)
