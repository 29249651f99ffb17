import pytest

import likewise
from likewise.language.ordering import Reverse
from likewise.language.units import LONGEST_LIST, WORDS, Within


def test_a_line_too_long_to_take_apart_is_refused():
    reverse = Within(WORDS, (Reverse(),))
    assert reverse.run("a b") == "b a"
    with pytest.raises(likewise.LimitError, match="4,000,000"):
        reverse.run("a " * LONGEST_LIST)
