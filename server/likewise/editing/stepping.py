"""Goes through the places that a rule would change, one at a time. A skip teaches the rule."""

from dataclasses import replace

from likewise.editing.document import Splice
from likewise.editing.forecast import Forecast
from likewise.editing.kinds import reorders
from likewise.editing.study import Learner
from likewise.errors import Error, NothingFitsError
from likewise.synthesis.problem import Example

_ACCEPTED_AS_EXAMPLES = 4


class Walk:
    """Nothing is edited until the end, and an accepted place keeps the result that the user saw."""

    def __init__(self, forecast: Forecast, learner: Learner) -> None:
        if reorders(forecast.transform.program):
            raise NothingFitsError("This rule moves lines, so it cannot be applied place by place.")
        self.forecast = forecast
        self.accepted: list[Splice] = []
        self.skipped = 0
        self._learner = learner

    @property
    def pending(self) -> list[Splice]:
        accepted = set(self.accepted)
        return [site for site in self.forecast.sites if site not in accepted]

    def accept(self, site: Splice) -> None:
        self.accepted.append(site)

    def skip(self, site: Splice) -> None:
        self.skipped += 1
        self.forecast = (self._taught(site) or self.forecast).sparing([site])

    def _taught(self, skipped: Splice) -> Forecast | None:
        """None if the skip can only be an exception: the rule was not learned, or no narrower one fits."""
        forecast, study = self.forecast, self.forecast.study
        if forecast.redoes or study.lesson.given or not study.examples:
            return None
        seen = [Example(site.old, site.new) for site in self.accepted[-_ACCEPTED_AS_EXAMPLES:]]
        examples = (*study.examples, Example(skipped.old, skipped.old))
        try:
            transform = self._learner([*examples, *seen], study.lesson.instruction, forecast.baseline.lines)
        except Error:
            return None
        taught = replace(
            forecast, study=replace(study, transform=transform, examples=examples), transform=transform
        )
        baseline = forecast.baseline
        keeps_edits = set(baseline.reproduced_by(transform.program)) == set(baseline.reverted.values())
        return taught if keeps_edits and set(self.accepted) <= set(taught.sites) else None
