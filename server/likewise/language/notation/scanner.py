"""A place in a rule's text, and mistakes that point at it."""

import json
import re

from likewise.errors import RuleError

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_REGEX = re.compile(r"/((?:[^/\\\n]|\\.)*)/")
_SHOWN = 24
_DEEPEST = 30


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at, self._depth = text, 0, 0

    def sees(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def takes(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def expect(self, pattern: str | re.Pattern[str], wanted: str) -> re.Match[str]:
        if found := self.takes(pattern):
            return found
        raise self.mistake(f"expected {wanted}")

    def string(self) -> str:
        start = self.at
        try:
            return str(json.loads(self.expect(_STRING, "a text in double quotes")[0], strict=False))
        except json.JSONDecodeError as error:
            raise self.mistake("this text has an unknown escape; write a backslash as \\\\", start) from error

    def regex(self) -> str:
        source = self.expect(_REGEX, "a regex between slashes")[1]
        return re.sub(r"\\.", lambda found: found[0].replace(r"\/", "/"), source)

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self.mistake(f"it nests more than {_DEEPEST} deep")

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def mistake(self, problem: str, at: int | None = None) -> RuleError:
        at = self.at if at is None else at
        before, after = self.text[:at].rpartition("\n")[2], self.text[at:].partition("\n")[0]
        line = self.text.count("\n", 0, at) + 1
        place = f"line {line}, " * ("\n" in self.text) + f"column {len(before) + 1}"
        shown = (
            "…" * (len(before) > _SHOWN)
            + f"{before[-_SHOWN:]}▸{after[:_SHOWN]}"
            + "…" * (len(after) > _SHOWN)
        )
        return RuleError(f"The rule has a mistake at {place}: {problem}: {shown}", at)
