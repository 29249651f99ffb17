"""A script for GNU `sed -E -f`."""

from itertools import count
from typing import NamedTuple

from likewise.language.conditions import Combination, Matches, Not, negate
from likewise.language.edits import Branch, Chain
from likewise.language.lowering import unbranched, without_which
from likewise.language.node import Condition, Edit, Step
from likewise.language.pattern_tree import START, Group, walk
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.transform.exports import common, posix
from likewise.transform.exports.common import InexpressibleError, lacks, tree_of
from likewise.transform.exports.sed_rewrites import address, substitutions

_OPENING = r"""# For GNU sed -E in a UTF-8 locale.
# The first two commands set aside a BOM and a CR. The last one puts them back.
1{/^\xEF\xBB\xBF/{s///;x;s/^/B/;x}}
/\r$/{s///;x;s/$/C/;x}
"""
_CLOSING = r"""x;/C/{x;s/$/\r/mg;x};/B/{x;s/^/\xEF\xBB\xBF/;x};z;x
"""
_DELETE = "x;s/C//;x;d"


class _Test(NamedTuple):
    """An address, or all of the `parts`. Unless `wanted`, the opposite."""

    address: str = ""
    parts: tuple["_Test", ...] = ()
    wanted: bool = True

    def opposite(self) -> "_Test":
        return self._replace(wanted=not self.wanted)


def script(program: Program, context: str) -> str:
    common.refuse_special_casing(program, context)
    common.refuse_shifted_lines(program)
    writer = _Writer(context)
    commands = [command for step in program.steps for command in writer.step(step)]
    return _OPENING + "\n" + "".join(command + "\n" for command in commands) + "\n" + _CLOSING


class _Writer:
    def __init__(self, context: str) -> None:
        self._context, self._labels = context, count(1)

    def step(self, step: Step) -> list[str]:
        if isinstance(step, Keep):
            return self._choice(self._test(negate(step.condition)), [_DELETE])
        if not isinstance(step, Each):
            raise lacks(step)
        step = unbranched(step)
        return self._edit(Branch(step.when, step.edit, step.otherwise) if step.when else step.edit)

    def _edit(self, edit: Edit) -> list[str]:
        match edit:
            case Branch(condition, then, otherwise):
                rest = self._edit(otherwise) if otherwise else None
                return self._choice(self._test(condition), self._edit(then), rest)
            case Chain(edits) if common.always_fits(edit) and not any(map(common.splits_lines, edits[:-1])):
                return [command for inner in edits for command in self._edit(inner)]
        return self._rewrite(common.rewrite_of(edit))

    def _rewrite(self, rewrite: Rewrite) -> list[str]:
        try:
            return self._substitutions(rewrite)
        except InexpressibleError:
            if rewrite.which is None or (folded := without_which(rewrite)) is None:
                raise
        return self._substitutions(folded)

    def _substitutions(self, rewrite: Rewrite) -> list[str]:
        tree = tree_of(rewrite.pattern.source)
        common.refuse_repeated_captures(tree, rewrite)
        parts = posix.framed(tree)
        commands = substitutions(rewrite, parts, self._context, self._label())
        return self._choice(_Test(parts=tuple(map(self._opening, parts.opening))), commands)

    def _label(self) -> str:
        return f"l{next(self._labels)}_"

    def _test(self, condition: Condition) -> _Test:
        match condition:
            case Matches(pattern):
                return self._holds(tree_of(pattern.source))
            case Not(inner):
                return self._test(inner).opposite()
            case Combination("and", conditions):
                return _Test(parts=tuple(map(self._test, conditions)))
            case Combination("or", conditions):
                return _Test(parts=tuple(self._test(inner).opposite() for inner in conditions), wanted=False)
            case At(places) if all(place > 0 or place == -1 for place in places):
                others = (_Test(str(place) if place > 0 else "$", wanted=False) for place in places)
                return _Test(parts=tuple(others), wanted=False)
            case Range(first, -1, step) if first > 0 and step > 0:
                return _Test(f"{first}~{step}")
            case Range(first, last, step) if 0 < first <= last and step > 0:
                return _Test(parts=(_Test(f"{first}~{step}"), _Test(f"{last + 1}~1", wanted=False)))
        raise InexpressibleError(f"it cannot pick each line that {condition.english()}")

    def _holds(self, tree: Group) -> _Test:
        parts = posix.framed(tree)
        return _Test(parts=(*map(self._opening, parts.opening), _Test(address(parts, self._context))))

    def _opening(self, lookahead: Group) -> _Test:
        body = lookahead.branches[0] if len(lookahead.branches) == 1 else (Group("?:", lookahead.branches),)
        if any(isinstance(term, Group) and term.number for term in walk(lookahead)):
            raise InexpressibleError("its patterns have no lookarounds")
        test = self._holds(Group("?:", ((START, *body),)))
        return test if lookahead.kind == "?=" else test.opposite()

    def _choice(self, test: _Test, then: list[str], otherwise: list[str] | None = None) -> list[str]:
        if len(test.parts) == 1:
            return self._choice(test.parts[0] if test.wanted else test.parts[0].opposite(), then, otherwise)
        if otherwise is not None or not (test.address or test.wanted):
            label = self._label()
            if not (test.address or test.wanted):
                test, then, otherwise = test.opposite(), otherwise or [], then
            return [*self._choice(test, [*then, f"b{label}"]), *(otherwise or []), f":{label}"]
        if not test.address:
            for part in reversed(test.parts):
                then = self._choice(part, then)
            return then
        prefix = test.address + "!" * (not test.wanted)
        if len(then) == 1 and then[0].startswith(("s/", "b")):
            return [f"{prefix} {then[0]}"]
        return [prefix + "{", *(f"  {command}" for command in then), "}"]
