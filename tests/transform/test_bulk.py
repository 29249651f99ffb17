import random
from decimal import Decimal

import pytest
import regex

from likewise import InputError, LimitError, Transform
from likewise.language.conditions import Not, all_of, any_of
from likewise.language.conversions.numbers import Number
from likewise.language.headers import Column, Headed
from likewise.language.lines import BOM
from likewise.language.ordering import Sort
from likewise.language.places import At, Range
from likewise.language.reshaping import Join
from likewise.language.skipping import skipping_failures
from likewise.language.steps import Each, Keep
from likewise.language.units import Within, fields
from likewise.transform.bulk import BLOCK_SIZE, stream
from tests.transform.programs import (
    SWAP,
    UPPER,
    has,
    program,
    random_lines,
    random_pattern,
    random_program,
    random_term,
    rewrite,
)


def check(step, before, after):
    assert Transform.of(program(step)).apply(before) == after
    assert "".join(stream(program(step), before)) == after, "blocks of one character"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("\n\n", "\n\n"),
        ("a b", "b, a"),
        ("a b\r\nc d\r\n", "b, a\r\nd, c\r\n"),
        ("a b\rc d\r", "b, a\rd, c\r"),
        ("a b\r\nc d\ne f\rg h", "b, a\r\nd, c\nf, e\rh, g"),
        ("\ufeffa b\n", "\ufeffb, a\n"),
        ("\ufeff", "\ufeff"),
        ("caf\udce9 b\n", "b, caf\udce9\n"),
        ("a b\fc d\na b\u2028c d\n", "a b\fc d\na b\u2028c d\n"),
        ("e\u0301 👩‍🔬\n", "👩‍🔬, e\u0301\n"),
    ],
)
def test_keeps_every_byte_outside_the_edit(before, after):
    check(SWAP, before, after)


def test_split_lines_end_as_their_line_did():
    check(rewrite(",", "\n"), "a,b\r\nc,d\ne,f", "a\r\nb\r\nc\nd\ne\nf")
    check(rewrite(",", "\n"), "a\r\nb,c", "a\r\nb\r\nc")


def test_moved_lines_take_their_ends_along():
    check(Sort(), "\ufeffc\r\nb\na\r\n", "\ufeffa\r\nb\nc\r\n")
    check(Sort(), "b\r\na", "a\r\nb")
    check(Join(","), "a\r\nb\r\n", "a,b\r\n")


def test_deleting_keeps_the_bom_and_a_missing_final_line_end():
    check(Keep(Not(has("^#"))), "\ufeff#\r\na\r\n#", "\ufeffa")
    check(Keep(Not(has("^#"))), "a\n\n#\n", "a\n\n")
    check(Keep(has("x")), "a\nb", "")


def test_a_match_that_a_conversion_does_not_fit_stays():
    check(rewrite(r"=(\w+)", ": ", (1, Number(add=Decimal(1)))), "a=1 b=x c=1\n", "a: 2 b=x c: 2\n")
    check(rewrite(r"([^;]*)\b", (1, Number(add=Decimal(1)))), "x;;1;2\n\n", "x;;2;3\n\n")


def test_a_word_keeps_its_vowel_signs():
    check(rewrite(r"\w+", "<", 0, ">"), "हिन्दी m²\n", "<हिन्दी> <m>²\n")


def test_rules_for_the_first_lines_hold_across_blocks():
    check(Keep(Range(2, 3)), "a\nb\nc\nd\ne\n", "b\nc\n")
    check(Keep(any_of(At((1,)), has("d"))), "a\nb\nc\nd\ne\n", "a\nd\n")
    check(Each(UPPER, all_of(Range(2), Not(has("d")))), "\ufeffa\nb\nc\nd\ne", "\ufeffa\nB\nC\nd\nE")


def test_a_column_named_by_its_heading_streams():
    step = Headed(Each(Within(fields(","), (Each(UPPER, Column("name")),)), Range(2)), ",")
    check(step, "\ufeffname;id\r\nada;x\r\nwen;y", "\ufeffname;id\r\nADA;x\r\nWEN;y")
    check(step, "id,town\n1,oslo\n", "id,town\n1,oslo\n")
    check(step, "", "")
    blocks = iter(["id,name\n", *["x,ada\n"] * 10])
    assert next(filter(None, stream(program(step), blocks))).startswith("id,name\nx,ADA\n")
    assert len(list(blocks)) >= 8


def test_a_megabyte_line():
    transform = Transform.of(program(Each(rewrite(r"\w+", (0, UPPER), place=-1), Not(has("^#")))))
    assert transform.apply("ab " * 350_000 + "\n# ab\n") == "ab " * 349_999 + "AB \n# ab\n"


@pytest.mark.parametrize("source", ["(.+?)x", r"\b([^,]*),", r"([\w ]+)=", r"o([^,]*)\d", r"(\S+) (.*?)\."])
def test_an_unanchored_pattern_fails_quickly_on_a_megabyte_line(source):
    line = "word " * 200_000
    assert Transform.of(program(rewrite(source, "#"))).apply(line) == line


@pytest.mark.parametrize("seed", range(4))
def test_skipping_failures_keeps_the_matches(seed):
    generator = random.Random(seed)
    for _ in range(150):
        terms = [generator.choice([random_term(generator), random_term(generator), ".*?"]) for _ in range(4)]
        source = generator.choice([random_pattern(generator)[0], "".join(terms)])
        lines = random_lines(generator, 30, generator.choice([(), ("\udcff",)]))
        expected = [regex.sub(source, r"<\g<0>>", line) for line in lines]
        assert rewrite(skipping_failures(source), "<", 0, ">").run_all(lines) == expected, source


def test_a_guard_and_a_greedy_run_on_a_megabyte_line():
    line = "word " * 200_000
    assert Transform.of(program(Each(rewrite("o", "0"), has(r"\bkey\b")))).apply(line) == line
    assert Transform.of(program(rewrite(r"(.*)\bkey", 1))).apply("a key " + line) == "a  " + line


def test_a_line_too_long_to_judge_is_doubtful():
    assert Transform.of(program(SWAP)).doubtful("a b\n" + "ab " * 350_000) == [1]


def test_bytes_are_refused():
    with pytest.raises(InputError, match="must be a str, not bytes"):
        Transform.of(program(SWAP)).apply(b"a b")


def test_a_pattern_that_would_take_hours_on_a_long_line_is_stopped():
    with pytest.raises(LimitError, match="takes too long"):
        Transform.of(program(rewrite(r"\w+(?![^(]*\))", "x"))).apply("word " * 200_000)


def test_nul_is_refused_with_the_cause():
    with pytest.raises(InputError, match="UTF-16"):
        Transform.of(program(SWAP)).apply("a\0 \0b\0")


@pytest.mark.parametrize(("guard", "start"), [(None, "b, a\nb, a\n"), (Not(At((1,))), "a b\nb, a\n")])
def test_writes_before_it_has_read_everything(guard, start):
    blocks = iter(["a b\n" * (BLOCK_SIZE // 4)] * 10)
    assert next(filter(None, stream(program(Each(SWAP, guard)), blocks))).startswith(start)
    assert len(list(blocks)) >= 8


@pytest.mark.parametrize("seed", range(8))
def test_bulk_equals_line_by_line(seed):
    generator = random.Random(seed)
    for _ in range(60):
        rule = random_program(generator)
        lines = random_lines(generator, 30, generator.choice([(), ("\udcff", "\f", "\u2028", "²")]))
        choices = generator.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
        ends, bom = generator.choices(choices, k=len(lines)), generator.choice(["", BOM])
        if rule.linewise:
            results = [(result, at) for at, line in enumerate(lines) for result in rule.output([line])]
        else:
            results = rule.run(lines)
        text, size = bom + "".join(map(str.__add__, lines, ends)), generator.choice([7, 50, 1000])
        blocks = [text[start : start + size] for start in range(0, len(text), size)]
        expected = bom + "".join(result + ends[at] for result, at in results)
        assert "".join(stream(rule, blocks)) == expected, rule
