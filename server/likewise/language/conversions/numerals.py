"""Reading and writing numbers."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")


def first_number(text: str) -> Decimal | None:
    found = _NUMBER.search(text)
    return Decimal(found[0]) if found else None
