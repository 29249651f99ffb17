"""Reading dates and times."""

DATE = r"(?<!\d)(?:\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{4})(?!\d)"
TIME = r"(?<![\d:])\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?"
