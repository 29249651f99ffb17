"""The lines that must stand around a sample, for a rule that spans lines to treat it as it does in place."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from likewise.language.lexer import SYNTAXES, SyntaxName

_SHORT_TEXT = 60
_LONGEST_WHOLE = 8
_LONGEST_LINE = 400


def scene_for(sample: Sequence[str], lines: Sequence[str], syntax: SyntaxName, reach: int) -> tuple[str, ...]:
    """Each sample line, `reach` lines on either side, and the far ends of their brackets and comments."""
    if len(lines) <= _SHORT_TEXT:
        return tuple(line[:_LONGEST_LINE] for line in lines)
    first = {line: number for number, line in reversed(list(enumerate(lines)))}
    seeds = [first[line] for line in sample if line in first]
    wanted = [
        near for seed in seeds for near in range(max(seed - reach, 0), min(seed + reach + 1, len(lines)))
    ]
    needs, chosen = _needs(tuple(lines), syntax), set[int]()
    while wanted:
        if (number := wanted.pop()) not in chosen:
            chosen.add(number)
            wanted += needs.get(number, ())
    return tuple(lines[number][:_LONGEST_LINE] for number in sorted(chosen))


@lru_cache(maxsize=1)
def _needs(lines: tuple[str, ...], syntax: SyntaxName) -> dict[int, list[int]]:
    """Of a long pair of brackets only the ends are needed."""
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    text = "\n".join(lines)
    needs: dict[int, list[int]] = {}
    for start, end, kind in SYNTAXES[syntax].regions(text):
        if text.find("\n", start, end) >= 0:
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
            whole = kind == "brackets" and last - first < _LONGEST_WHOLE and text[start] != "{"
            for number in (first, last) if kind == "brackets" else range(first, last + 1):
                needs.setdefault(number, []).extend(range(first, last + 1) if whole else (first, last))
    return needs
