"""What a line is: it ends at LF, CRLF or CR, and a BOM at the start of a text is no part of it."""

import re

BOM = "\ufeff"
LINE_END = re.compile(r"(\r\n|\r|\n)")


def lines_of(text: str) -> list[str]:
    """The lines without their ends. The last needs none."""
    text = text.removeprefix(BOM)
    lines = LINE_END.split(text)[::2] if "\r" in text else text.split("\n")
    return lines if lines[-1] else lines[:-1]
