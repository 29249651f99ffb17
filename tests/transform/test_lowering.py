import random

import pytest
import regex

from likewise import Transform, learn
from likewise.language.conditions import Not, any_of
from likewise.language.ordering import Sort
from likewise.language.places import At
from likewise.language.steps import Each, Keep
from tests.transform.programs import (
    SWAP,
    UPPER,
    has,
    program,
    random_columns,
    random_lines,
    random_step,
    rewrite,
)
from training.generator import generate

CONVERSIONS = {None: str, "upcase": str.upper, "downcase": str.lower}


def check(step, pattern, replacement):
    transform = Transform.of(program(step))
    assert (transform.regex, transform.replacement) == (pattern, replacement)


def replaced(transform, line):
    """Reads the regex and the replacement as the manual says."""

    def expand(match):
        def piece(token):
            if token[1] or token[2]:
                return CONVERSIONS[token[3]](match[int(token[1] or token[2])] or "")
            return {"$$": "$", "\\\\": "\\", "\\n": "\n"}[token[0]]

        return regex.sub(r"\$(\d+)|\$\{(\d+)(?::/(\w+))?\}|\$\$|\\.", piece, transform.replacement)

    return regex.sub(transform.regex, expand, line)


def test_shows_a_plain_rewrite_as_it_is():
    check(SWAP, r"^(\S+) (\S+)$", "$2, $1")


def test_shows_a_bare_conversion_over_the_whole_line():
    check(UPPER, "^.+$", "${0:/upcase}")


def test_the_users_text_stays_text():
    check(rewrite("(a)", 1, "0 $1 \\1\n"), "(a)", r"${1}0 $$1 \\1\n")


def test_folds_a_guard_into_the_pattern():
    check(Each(SWAP, Not(has("^#"))), r"^(?!#)(\S+) (\S+)$", "$2, $1")
    check(Each(rewrite("a", "b"), has("x")), "^(?!.*x).*(*SKIP)(*F)|a", "b")
    check(Each(rewrite("$", ";"), any_of(has("x"), has("^y"))), "^(?:(?=.*x)|(?=y)).*$", "$0;")


def test_folds_the_occurrence_into_the_pattern():
    check(rewrite(",", ";", place=1), "^(.*?),", "$1;")
    check(rewrite(r"\d+", "<", 0, ">", place=3), r"^((?>.*?\d+){2}.*?)(\d+)", "$1<$2>")
    check(rewrite(",", " and", place=-1), ",(?!.*?,)", " and")


@pytest.mark.parametrize(
    "steps",
    [[Keep(has("a"))], [Sort()], [SWAP, UPPER], [Each(SWAP, At((1,)))], [Each(SWAP, has("a"), UPPER)]],
)
def test_says_when_no_regex_does_it(steps):
    transform = Transform.of(program(*steps))
    assert (transform.regex, transform.replacement) == (None, None)
    assert transform.explain().endswith("No single regex does this.")


def test_the_regex_for_fields_and_words_does_what_the_list_step_does():
    generator = random.Random(1)
    for _ in range(300):
        rule, lines = program(random_columns(generator)), random_lines(generator, 30)
        if (transform := Transform.of(rule)).regex is not None:
            assert [replaced(transform, line) for line in lines] == rule.output(lines), transform.regex


@pytest.mark.parametrize("seed", range(3))
def test_the_regex_of_a_learned_rule_equals_apply(seed):
    shown = 0
    for task in generate(12, seed):
        lines = [before for before, _ in task["rows"]]
        before, after = next(row for row in task["rows"] if row[0] != row[1])
        text = "".join(line + "\r\n" for line in lines)
        transform = learn([(before, after or "")], context=text)
        if transform.regex is not None and not regex.search(r":/(?!(up|down)case\})", transform.replacement):
            expected = "".join(replaced(transform, line) + "\n" for line in lines)
            assert transform.apply(text) == expected.replace("\n", "\r\n"), transform.regex
            shown += 1
    assert shown


@pytest.mark.parametrize("seed", range(8))
def test_the_regex_shown_equals_apply(seed):
    generator, shown = random.Random(seed), 0
    for _ in range(80):
        transform = Transform.of(program(random_step(generator)))
        if transform.regex is not None:
            lines = random_lines(generator, 30, generator.choice([(), ("\udcff", "\f", "²", "\u093f")]))
            end, bom = generator.choice(["\n", "\r\n"]), generator.choice(["", "\ufeff"])
            expected = "".join(replaced(transform, line) + "\n" for line in lines).replace("\n", end)
            assert transform.apply(bom + "".join(line + end for line in lines)) == bom + expected, (
                transform.regex
            )
            shown += 1
    assert shown > 30
