"""Every table operation against `csv`, on random tables and on tables as people save them."""

import csv
import io
import json
import random
from decimal import Decimal
from itertools import accumulate

import pytest

import likewise
from likewise.transform.bulk import stream

HEADER = ["name", "kind", "amount", "qty", "note"]
TEXTS = ["ada", "Zoë Li", "a,b", "c;d", "e\tf", 'say "hi"', "one\ntwo", 'x,"\n",y', "\n\nz", "p|q"]


def written(rows, delimiter, ending="\n", quoting=csv.QUOTE_MINIMAL):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(rows)
    return file.getvalue()


def read(text, delimiter):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def random_rows(generator, texts):
    return [
        [
            generator.choice(texts) + str(number),
            generator.choice(["red", "blue", texts[-1]]),
            str(Decimal(generator.randint(-9999, 99999)).scaleb(-2)),
            str(generator.randint(1, 30)),
            generator.choice([*texts, ""]),
        ]
        for number in range(generator.randint(4, 14))
    ]


def sums(rows):
    kinds = dict.fromkeys(row[1] for row in rows)
    return [[kind, str(sum(int(row[3]) for row in rows if row[1] == kind))] for kind in kinds]


def each(change):
    return lambda rows: [change(row) for row in (HEADER, *rows)]


def below(change, *added):
    return lambda rows: [[*HEADER, *added], *change(rows)]


OPERATIONS = {
    "delete the kind column": each(lambda row: row[:1] + row[2:]),
    "delete the last column": each(lambda row: row[:-1]),
    "swap columns 1 and 5": each(lambda row: [row[4], *row[1:4], row[0]]),
    "move the note column to the front": each(lambda row: [row[4], *row[:4]]),
    "keep only the note and qty columns": each(lambda row: [row[4], row[3]]),
    "uppercase the first column": below(lambda rows: [[r[0].upper(), *r[1:]] for r in rows]),
    'append ",;" to the name column': below(lambda rows: [[r[0] + ",;", *r[1:]] for r in rows]),
    "multiply the qty column by 3": below(lambda rows: [[*r[:3], str(3 * int(r[3])), r[4]] for r in rows]),
    "sort by the amount column": below(lambda rows: sorted(rows, key=lambda r: Decimal(r[2]))),
    "sort by column 4, descending": below(lambda rows: sorted(rows, key=lambda r: -int(r[3]))),
    "keep the rows whose qty is over 9": below(lambda rows: [r for r in rows if int(r[3]) > 9]),
    "add total = amount * qty": below(
        lambda rows: [[*r, str(Decimal(r[2]) * int(r[3]))] for r in rows], "total"
    ),
    "add a running total of qty": below(
        lambda rows: [[*r, str(n)] for r, n in zip(rows, accumulate(int(r[3]) for r in rows), strict=True)],
        "running total",
    ),
    "sum qty by kind": lambda rows: [["kind", "qty"], *sums(rows)],
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("instruction", OPERATIONS)
def test_does_what_csv_does_whatever_the_sample_held(instruction, seed):
    generator = random.Random(f"{instruction}{seed}")
    delimiter = ",;\t"[seed]
    tame = written([HEADER, *random_rows(generator, TEXTS[:2])], delimiter)
    from_tame = likewise.learn([], instruction, tame)
    for _ in range(4):
        rows = random_rows(generator, TEXTS)
        quoting = generator.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        text = written([HEADER, *rows], delimiter, generator.choice(["\n", "\r\n"]), quoting)
        for transform in (from_tame, likewise.learn([], instruction, text)):
            assert read(transform.apply(text), delimiter) == OPERATIONS[instruction](rows), text


@pytest.mark.parametrize("seed", range(6))
def test_other_forms_hold_what_csv_reads(seed):
    generator = random.Random(seed)
    rows, delimiter = random_rows(generator, TEXTS), ";\t"[seed % 2]
    text = written([HEADER, *rows], delimiter)
    assert read(likewise.learn([], "convert to CSV", text).apply(text), ",") == [HEADER, *rows]
    objects = likewise.learn([], "convert to JSON Lines", text).apply(text).splitlines()
    assert list(map(json.loads, objects)) == [dict(zip(HEADER, row, strict=True)) for row in rows]


@pytest.mark.parametrize("instruction", [name for name in OPERATIONS if "sum" not in name])
def test_a_long_table_in_any_blocks(instruction):
    generator = random.Random(instruction)
    tame = [row for _ in range(30) for row in random_rows(generator, TEXTS[:2])]
    rows = tame + [row for _ in range(20) for row in random_rows(generator, TEXTS)] + tame
    transform, text = (
        likewise.learn([], instruction, written([HEADER, *tame], ",")),
        written([HEADER, *rows], ","),
    )
    size = generator.choice([13, 200, 3000])
    result = "".join(stream(transform.program, (text[at : at + size] for at in range(0, len(text), size))))
    assert read(result, ",") == OPERATIONS[instruction](rows)


def test_named_columns_stream_through_several_steps():
    text = "Staff\nid,name,city\n" + "1,ada,oslo\n" * 200
    program = likewise.learn([], "delete the id column, then uppercase the city column", text).program
    blocks = iter([text, *["2,wen,lima\n" * 200] * 10])
    pieces = filter(None, stream(program, blocks))
    assert next(pieces) == "Staff\nname,city\n" + "ada,OSLO\n" * 200
    assert next(pieces) == "wen,LIMA\n" * 200
    assert len(list(blocks)) >= 7


def test_untouched_fields_keep_their_bytes():
    text = 'id,name,note\r\n"1", ada ,"a\nb"\r\n 2,"wen",5" pipe\r\n'
    after = 'id,name,note\r\n"1", Ada ,"a\nb"\r\n 2,"Wen",5" pipe\r\n'
    assert likewise.learn([], "capitalize the name column", text).apply(text) == after


def test_a_stray_quote_takes_in_no_rows():
    text = 'id,name,n\n1,"ada,2\n2,wen,3\n3,"bo",4\n'
    assert likewise.learn([], "delete the id column", text).apply(text) == 'name,n\n"ada,2\nwen,3\n"bo",4\n'


def test_an_example_counts_columns_though_its_sample_had_no_quotes():
    context = "".join(f"{n},{name} Li,Oslo,{n}.50\n" for n, name in enumerate(["Bo", "Wen", "Ada", "Cy"]))
    transform = likewise.learn([("7,Bo Li,Oslo,1.50", "7,Oslo,1.50")], "delete the second column", context)
    assert transform.apply(context + '8,"Reyes, Ada",Lima,5.25\n9,"a\nb",Cork,1\n').endswith(
        "8,Lima,5.25\n9,Cork,1\n"
    )


CLEAN = [
    ["name", "city", "joined", "amount"],
    ["mira okafor", "Lagos", "2024-03-14", "12.50"],
    ["tomas lind", "Malmo", "2023-11-02", "1300.75"],
    ["wen zhao", "Xian", "2024-01-25", "7.25"],
    ["ada reyes", "Lima", "2022-07-09", "88.10"],
]
SAVED = {
    "semicolons": (";", lambda text: text),
    "tabs": ("\t", lambda text: text),
    "bars": ("|", lambda text: text),
    "decimal commas": (";", lambda text: text.replace(".", ",")),
    "a title": (",", lambda text: "Sales, first quarter\n\n" + text),
    "blank rows": (",", lambda text: text.replace("\nwen", "\n\nwen") + "\n"),
    "CRLF and a BOM": (",", lambda text: "\ufeff" + text.replace("\n", "\r\n")),
    "accents": (",", lambda text: text.replace("Malmo", "Malmö").replace("lind", "lindé")),
    "trailing spaces": (",", lambda text: text.replace("\n", "  \n")),
}
RULES = [
    ("drop the city", lambda row: row[:1] + row[2:]),
    ("", lambda row: [row[3], *row[:3]]),
    ("capitalize the names", lambda row: [row[0].title(), *row[1:]]),
    ("sort by the amount column", None),
    ("multiply the amount column by 2", None),
    ("keep the rows whose amount is at least 50", None),
]


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize(("instruction", "change"), RULES)
def test_a_table_as_people_save_it(instruction, change, form):
    def result(delimiter, saved):
        def line(row):
            return delimiter.join(row).replace(
                ".", "," if form == "decimal commas" and delimiter == ";" else "."
            )

        text = saved(written(CLEAN, delimiter))
        examples = [(line(CLEAN[1]), line(change(CLEAN[1])))] if change else []
        return likewise.learn(examples, instruction, text).apply(text)

    delimiter, saved = SAVED[form]
    clean = written(read(result(",", str), ","), delimiter)
    assert [row for row in result(delimiter, saved).splitlines() if row] == [
        row.replace("Lind", "Lindé") if form == "accents" else row for row in saved(clean).splitlines() if row
    ]
