"""What an instruction asks for when there is no example: a plan, a recipe, or a plan beside an aside."""

from collections.abc import Callable, Sequence

from likewise.errors import NotUnderstoodError
from likewise.instruction.understanding import Understanding, sole_plan
from likewise.language.lexer import SyntaxName
from likewise.ranking.asides import asides_in
from likewise.ranking.doubts import Reading
from likewise.ranking.models import chance, shipped_sparse
from likewise.recipes.finding import fitting

_LEAST_FIT = 0.45
_TRUST = 0.65
"""A recipe that only words point to is a guess, and so is a plan that sets some of them aside."""
_RIVALS = 4
_LEAST_CHANCE = 0.6


def ordered(
    understanding: Understanding,
    read: Callable[[str], Understanding],
    lines: Sequence[str],
    syntax: SyntaxName,
) -> tuple[list[Reading], str]:
    """The readings, and any words that were taken to change nothing. Raises NotUnderstoodError."""
    try:
        return [Reading(sole_plan(understanding))], ""
    except NotUnderstoodError as error:
        refusal = error
    text = understanding.text
    if recipes := [found for found in fitting(text, lines, syntax) if found.fit >= _LEAST_FIT]:
        distinct = {tuple(found.program.output(lines)): found for found in reversed(recipes[:_RIVALS])}
        rivals = sorted(distinct.values(), key=recipes.index)
        scale = _TRUST / sum(found.fit**4 for found in rivals)
        return [Reading(found.program, scale * found.fit**4, found.name) for found in rivals], ""
    model = shipped_sparse("asides", paired=False)
    judged = [(chance(model, aside.features), aside) for aside in asides_in(text, read, lines)]
    probability, aside = max(judged, key=lambda pair: pair[0], default=(0.0, None))
    if aside is None or probability < _LEAST_CHANCE:
        raise refusal
    return [Reading(aside.program, min(probability, _TRUST))], aside.text
