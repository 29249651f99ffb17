"""Random tables with line breaks in their fields, judged by the `csv` module."""

import csv
import io
import random

import pytest

from likewise.editing.buffer import Request
from likewise.editing.outcome import outcome_of
from tests.editing.typist import Typist

NOTES = ["plain", "late", "a, b", "two\nlines", 'say "so",\n1,2,3\nend', "late\n"]
CHORES = {
    "delete the note column": lambda row: [[row[0], row[2]]],
    "swap columns 2 and 3": lambda row: [[row[0], row[2], row[1]]],
    "uppercase the note column": lambda row: [[row[0], row[1].upper(), row[2]]],
    "delete rows where size is 1": lambda row: [row] * (row[2] != "1"),
}


@pytest.mark.parametrize("instruction", CHORES)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_record_is_changed_or_spared_as_a_whole(instruction, end):
    generator = random.Random(instruction)
    for _ in range(15):
        rows = [[str(number), generator.choice(NOTES), generator.choice("123")] for number in range(10, 18)]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([["id", "note", "size"], *rows])
        typist = Typist(text.getvalue().replace("\n", end), path="table.csv")
        forecast = typist.advisor().forecast(Request(instruction=instruction))
        spared = [site for site in forecast.sites if generator.random() < 0.4 and site.start]
        ids = {site.old[0].split(",")[0] for site in spared}
        result = outcome_of(forecast.sparing(spared)).patch.document.text.replace(end, "\n")
        expected = [new for row in rows for new in ([row] if row[0] in ids else CHORES[instruction](row))]
        assert list(csv.reader(io.StringIO(result)))[1:] == expected
