"""What differs between two texts, judged by content, since editors merge and widen their changes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import Indel, Postfix, Prefix

from likewise.editing.document import Splice

_MOST_LINES_COMPARED = 5_000
_CHARACTERS_COMPARED = 400
_WORD = re.compile(r"[^\W_]+")
_RUN = re.compile(r"[^\W\d_]+|\d+")


def pieces(splice: Splice) -> Iterator[Splice]:
    """The smallest splices that do the same, last first. Lines replaced one for one come singly."""
    start, old, new = trimmed(splice)
    if min(len(old), len(new)) == 0 or max(len(old), len(new)) > _MOST_LINES_COMPARED:
        blocks = [(0, len(old), 0, len(new))] if old or new else []
    else:
        blocks = list(_unequal_blocks(old, new))
    for old_start, old_stop, new_start, new_stop in reversed(blocks):
        count = old_stop - old_start
        if count == new_stop - new_start and count <= _MOST_LINES_COMPARED:
            for index in reversed(range(count)):
                yield Splice(start + old_start + index, (old[old_start + index],), (new[new_start + index],))
        else:
            yield Splice(start + old_start, old[old_start:old_stop], new[new_start:new_stop])


def trimmed(splice: Splice) -> Splice:
    start, old, new = splice
    head, tail = common_ends(old, new)
    return Splice(start + head, old[head : len(old) - tail], new[head : len(new) - tail])


def common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items two sequences share at the start, and how many more at the end."""
    if not isinstance(old, str):
        old_numbers, new_numbers = _numbered(old, new)
        head = Prefix.similarity(old_numbers, new_numbers)
        return head, Postfix.similarity(old_numbers[head:], new_numbers[head:])
    head = Prefix.similarity(old, new)
    return head, Postfix.similarity(old[head:], new[head:])


def _numbered(old: Sequence[str], new: Sequence[str]) -> tuple[list[int], list[int]]:
    """rapidfuzz compares the members of a list by hash; numbers cannot collide."""
    numbers = {line: number for number, line in enumerate((*old, *new))}
    return [numbers[line] for line in old], [numbers[line] for line in new]


def _unequal_blocks(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    for equal, run in groupby(Indel.opcodes(*_numbered(old, new)), lambda opcode: opcode.tag == "equal"):
        if not equal:
            opcodes = list(run)
            yield opcodes[0].src_start, opcodes[-1].src_end, opcodes[0].dest_start, opcodes[-1].dest_end


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def shape(line: str) -> str:
    """The line with each word and number reduced to its kind: `Aa, 0`."""
    return _shape(line[:_CHARACTERS_COMPARED])


@lru_cache(maxsize=8192)
def _shape(text: str) -> str:
    return _RUN.sub(lambda run: _kind(run[0]), text)


def _kind(run: str) -> str:
    if run[0].isdigit():
        return "0"
    if run.isupper():
        return "A"
    return "Aa" if run[0].isupper() else "a"


def resemblance(line: str, other: str) -> float:
    """From 0 to 1, by shape."""
    return Indel.normalized_similarity(shape(line), shape(other))


def words(*lines: str) -> set[str]:
    return {word for line in lines for word in _WORD.findall(line[:_CHARACTERS_COMPARED].casefold())}
