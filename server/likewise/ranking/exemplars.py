"""How a line, and a result for it, compare with an example."""

import math
import re
from functools import partial
from os.path import commonprefix

from rapidfuzz.distance.Indel import normalized_similarity as similarity
from rapidfuzz.fuzz import partial_ratio

from likewise.ranking.looks import Change, Look, Site, change, look, parts_of
from likewise.ranking.models import Numbers
from likewise.synthesis.line import boundaries, content_of, shape_of
from likewise.synthesis.problem import Hints

LONGEST_JUDGED = 400
_WORD = re.compile(r"\w+")
_PLAIN_WORD = re.compile(r"[^\W\d_]{3,}")


def share(wanted: frozenset[str], found: frozenset[str] | str) -> float:
    """The part of the wanted texts that is found, from -1 to 1; 0 if none is wanted."""
    return 2 * sum(text in found for text in wanted) / len(wanted) - 1 if wanted else 0


def _ratio(first: float, second: float) -> float:
    return math.log((first + 1) / (second + 1))


def _repeats(line: Look) -> int:
    return min(len(_WORD.findall(line.text)) - len(line.words), 2)


def _alike_at_start(first: str, second: str) -> int:
    return len(commonprefix([first[:12], second[:12]]))


class Exemplar:
    """A changed or deleted example line. In the numbers' names, `old` is its text and `new` its result."""

    def __init__(self, before: str, after: str | None, hints: Hints, instruction: str) -> None:
        self.before, self.after = look(before[:LONGEST_JUDGED]), look((after or "")[:LONGEST_JUDGED])
        old, new = self.before, self.after
        self.change = change(old, new.text + "\0" * (old.text == new.text))
        first = self.change.sites[0]
        self.spot = first.left[-5:] + first.removed[:20] + first.right[:5]
        self.done = first.left[-3:] + first.added[:20] + first.right[:3]
        self.removed = frozenset(site.removed for site in self.change.sites if site.removed.strip())
        self.added = frozenset(site.added for site in self.change.sites if site.added.strip())
        stems = {word[:4] for word in _PLAIN_WORD.findall(instruction.lower())}
        stems |= {stem.removesuffix("s") for stem in stems}
        self.said = frozenset(part for part in old.parts if part[:4] in stems)
        self.lost, self.gained = old.words - new.words, new.words - old.words
        self.lost_marks = frozenset(m for m in old.marks if old.marks.count(m) > new.marks.count(m))
        self.gained_marks = frozenset(m for m in new.marks if old.marks.count(m) < new.marks.count(m))
        self.dropped, self.novel = old.parts - new.parts, new.parts - old.parts
        self.removed_marks, self.added_marks = _removed_marks(old, new), _removed_marks(new, old)
        self.recurring = _recurring(self.change, new)
        self.spot_left = partial_ratio(self.spot, new.text)
        self.literals = frozenset(text for text in hints.literals if text in before)
        self.other_literals = frozenset(hints.literals) - self.literals
        self.facts = {
            "example is deleted": after is None,
            "example keeps its text": similarity(old.text, new.text),
            "example keeps its shape": similarity(old.shape, new.shape),
            "example is cut down": new.text in old.text,
            "example only gains": not self.change.removed.strip("\0"),
            "example only loses": not self.change.added.strip("\0"),
            "example's sites": len(self.change.sites),
            "example's lost words": len(self.lost),
            "example's gained words": len(self.gained),
            "example's removed parts stand elsewhere too": self.recurring,
            "example's words": len(old.words),
            "example is a comment": old.comment,
            "example changes at its start": self.change.edges[0],
            "example changes at its end": self.change.edges[1],
            "example changes in quotes": first.quoted,
            "example's removed length": len(first.removed),
            "example looks like code": any(mark in old.text for mark in "(={;"),
            "instruction is given": bool(instruction),
            "instruction names what the example keeps": bool(self.said & new.parts),
        }

    def of_line(self, line: Look) -> Numbers:
        old, new = self.before, self.after
        left, right = (frozenset([word]) - {""} for word in self.change.sites[0].words)
        return {
            "line's text is like old": similarity(line.text, old.text),
            "line's shape is like old": similarity(line.shape, old.shape),
            "line's marks are like old": similarity(line.marks, old.marks),
            "line's text is nearer new": similarity(line.text, new.text) - similarity(line.text, old.text),
            "line's shape is nearer new": similarity(line.shape, new.shape)
            - similarity(line.shape, old.shape),
            "line's marks are nearer new": similarity(line.marks, new.marks)
            - similarity(line.marks, old.marks),
            "line repeats words as old": _repeats(line) - _repeats(old),
            "line is blank": not line.text.strip(),
            "line is a comment": line.comment,
            "line has old's first word": line.first == old.first,
            "line starts as old": line.kinds[0] == old.kinds[0],
            "line ends as old": line.kinds[1] == old.kinds[1],
            "line ends as new": line.kinds[1] == new.kinds[1],
            "line has digits, unlike old": ("0" in line.shape) - ("0" in old.shape),
            "line's length": _ratio(len(line.text), len(old.text)),
            "line has the lost words": share(self.lost, line.words),
            "line has the lost words inside others": share(self.lost, line.text),
            "line has the lost parts": share(self.dropped, line.parts),
            "line has the lost marks": share(self.lost_marks, line.marks),
            "line has the gained words": share(self.gained, line.words),
            "line has the gained parts": share(self.novel, line.parts),
            "line has the gained marks": share(self.gained_marks, line.marks),
            "line has the kept words": share(old.words & new.words, line.words),
            "line has the left neighbour": share(left, line.words),
            "line has the right neighbour": share(right, line.words),
            "line has the removed text": share(self.removed, line.text),
            "line has the removed text in code": share(self.removed, line.code),
            "line has the added text": share(self.added, line.text),
            "line has the named words": share(self.said, line.parts),
            "line has a spot like old's": partial_ratio(self.spot, line.text),
            "line has a spot like new's": partial_ratio(self.done, line.text),
            "line shares old's start": _alike_at_start(line.text.lstrip(), old.text.lstrip()),
            "line shares new's start": _alike_at_start(line.text.lstrip(), new.text.lstrip()),
            "line shares old's end": _alike_at_start(line.text[::-1], old.text[::-1]),
            "line shares new's end": _alike_at_start(line.text[::-1], new.text[::-1]),
            "line is indented as old": line.text[:1].isspace() == old.text[:1].isspace(),
            "line's content is as old's": content_of(line.text) == content_of(old.text),
            "line has the example's literals": share(self.literals, line.text),
            "line has other literals": share(self.other_literals, line.text),
        }

    def of_result(self, line: Look, result: Look) -> Numbers:
        old, new, shown = self.before, self.after, self.change
        made = change(line, result.text)
        indents = [each.text[:1].isspace() for each in (result, line, new, old)]
        doubled = 2 * new.text[-1:]
        return {
            "result is blank": not result.text.strip(),
            "result's text is like new": similarity(result.text, new.text),
            "result's shape is like new": similarity(result.shape, new.shape),
            "result's marks are like new": similarity(result.marks, new.marks),
            "result's shape keeps the line's distance": similarity(result.shape, new.shape)
            - similarity(line.shape, old.shape),
            "result's marks keep the line's distance": similarity(result.marks, new.marks)
            - similarity(line.marks, old.marks),
            "result's content is as new's": content_of(result.text) == content_of(new.text),
            "result's length": _ratio(len(result.text), len(new.text)),
            "result grows as new did": len(result.text) - len(line.text) - len(new.text) + len(old.text),
            "result keeps its text": similarity(line.text, result.text),
            "removed text is alike": similarity(made.removed, shown.removed),
            "removed shape is alike": similarity(shape_of(made.removed), shape_of(shown.removed)),
            "added text is alike": similarity(made.added, shown.added),
            "added shape is alike": similarity(shape_of(made.added), shape_of(shown.added)),
            "removed texts are the same": set(made.removed.split("\0")) == set(shown.removed.split("\0")),
            "added texts are the same": set(made.added.split("\0")) == set(shown.added.split("\0")),
            "sites": _ratio(len(made.sites), len(shown.sites)),
            **_site_numbers(made, shown),
            "result has a spot left": partial_ratio(self.spot, result.text) - self.spot_left,
            "result has a spot like new's": partial_ratio(self.done, result.text),
            "result has the removed text left": share(self.removed, result.code)
            - share(self.removed, new.code),
            "result doubles the added text": any(
                2 * t in result.text and 2 * t not in line.text for t in self.added
            ),
            "result's added texts": _ratio(
                *(sum(map(each.text.count, self.added)) for each in (result, new))
            ),
            "result changes at its start": made.edges[0] - shown.edges[0],
            "result changes at its end": made.edges[1] - shown.edges[1],
            "result splits its first word": made.splits[0] - shown.splits[0],
            "result splits its last word": made.splits[1] - shown.splits[1],
            "result loses its balance": result.balance not in (line.balance, new.balance),
            "result's unheard-of pairs": len(result.pairs - line.pairs - new.pairs),
            "result's pairs that new lacks": len(result.pairs - new.pairs),
            "result lacks new's pairs": len(new.pairs - result.pairs),
            "result lacks new's fresh pairs": len(new.pairs - old.pairs - result.pairs),
            "result has old's lost pairs": len(result.pairs & (old.pairs - new.pairs)),
            "result's new parts": _ratio(len(result.parts - line.parts), len(self.novel)),
            "result gains words as new did": _ratio(len(result.words), len(new.words))
            - _ratio(len(line.words), len(old.words)),
            "result's words": _ratio(len(result.words), len(new.words)),
            "result has the lost words": share(self.lost, result.words),
            "result has the lost marks": share(self.lost_marks - frozenset(new.marks), result.marks),
            "result quotes the example": len((old.parts & new.parts & result.parts) - line.parts),
            "result loses other parts": min(len((line.parts - result.parts) - self.dropped), 3)
            - min(len(self.dropped), 3),
            "removed parts stand elsewhere too": _recurring(made, result) - self.recurring,
            "removed marks are alike": similarity(_removed_marks(line, result), self.removed_marks),
            "added marks are alike": similarity(_removed_marks(result, line), self.added_marks),
            "result doubles its last mark": result.text.endswith(doubled) and not line.text.endswith(doubled),
            "result starts as new": result.kinds[0] == new.kinds[0],
            "result ends as new": result.kinds[1] == new.kinds[1],
            "result's indentation differs": indents[0] - indents[1] - indents[2] + indents[3],
            "result has a new double space": "  " in result.text.strip()
            and not any("  " in e.text.strip() for e in (line, new)),
        }


def _recurring(made: Change, result: Look) -> float:
    """As `x` does when `x = x + 1` becomes `x += 1`."""
    return share(parts_of(made.removed), result.parts)


def _site_numbers(made: Change, shown: Change) -> Numbers:
    """How well the worst changed place matches its likest in the example."""
    rows = []
    for site in made.sites:
        model = shown.sites[0] if len(shown.sites) == 1 else max(shown.sites, key=partial(_affinity, site))
        rows.append(
            {
                "site has the left mark": site.neighbours[0] == model.neighbours[0],
                "site has the right mark": site.neighbours[1] == model.neighbours[1],
                "site has the left word": site.words[0] == model.words[0],
                "site has the right word": site.words[1] == model.words[1],
                "site's left is alike": similarity(site.left, model.left),
                "site's right is alike": similarity(site.right, model.right),
                "site removes alike": similarity(site.removed, model.removed),
                "site adds alike": similarity(site.added, model.added),
                "site is quoted alike": site.quoted == model.quoted,
                "site is commented alike": site.commented == model.commented,
                "site is as deep": site.depth == model.depth,
                "site is not buried in a word": not _is_buried(model.removed, site.removed),
                "site is no longer word": model.removed == site.removed
                or model.removed.lower() not in site.removed.lower(),
            }
        )
    made_depths, shown_depths = (
        {s.depth - each.sites[0].depth for s in each.sites} for each in (made, shown)
    )
    worst = rows[0] if len(rows) == 1 else {name: min(row[name] for row in rows) for name in rows[0]}
    return {**worst, "sites nest alike": made_depths == shown_depths}


def _affinity(site: Site, model: Site) -> float:
    return similarity(site.removed, model.removed) + similarity(site.added, model.added)


def _removed_marks(old: Look, new: Look) -> str:
    """The punctuation and spaces that one text has more of than the other."""
    return "".join(mark * (old.marks.count(mark) - new.marks.count(mark)) for mark in sorted(set(old.marks)))


def _is_buried(word: str, text: str) -> bool:
    """As "count" is in "discount", though not in "max_count"."""
    start = text.find(word) if word.isalpha() and word != text else -1
    return start >= 0 and not {start, start + len(word)} <= boundaries(text)
