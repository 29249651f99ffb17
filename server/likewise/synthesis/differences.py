"""Where two texts differ."""

from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

from likewise.synthesis.line import WORD_OR_MARK


class Window(NamedTuple):
    """`before[start:end]` becomes `after[out_start:out_end]`, and the text to its left stays."""

    start: int
    end: int
    out_start: int
    out_end: int

    def widened(self, left: int, right: int) -> "Window":
        return Window(self.start - left, self.end + right, self.out_start - left, self.out_end + right)


def hunks(before: str, after: str) -> list[Window]:
    """The differences, in whole words and marks."""
    old, new = WORD_OR_MARK.findall(before), WORD_OR_MARK.findall(after)
    old_at, new_at = [0, *accumulate(map(len, old))], [0, *accumulate(map(len, new))]
    found: list[Window] = []
    for tag, i, j, k, m in Indel.opcodes(old, new).as_list():
        if tag == "equal":
            continue
        if found and found[-1].end == old_at[i]:
            found[-1] = found[-1]._replace(end=old_at[j], out_end=new_at[m])
        else:
            found.append(Window(old_at[i], old_at[j], new_at[k], new_at[m]))
    return found
