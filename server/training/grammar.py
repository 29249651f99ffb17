"""Sentences from templates, in which `{name}` stands for any of a rule's `|`-separated choices."""

import re
from collections.abc import Mapping
from random import Random

_SLOT = re.compile(r"\{([A-Za-z_]+)\}")


def expand(template: str, rules: Mapping[str, str], random: Random, **values: object) -> str:
    """`values` go in as they are. Braces that name neither a value nor a rule are text."""

    def fill(slot: re.Match[str]) -> str:
        if slot[1] in values:
            return str(values[slot[1]])
        return expand(rules[slot[1]], rules, random, **values) if slot[1] in rules else slot[0]

    return _SLOT.sub(fill, random.choice(template.split("|")))
