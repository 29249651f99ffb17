import pytest
import regex

import likewise
from likewise.ranking.choice import Method

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\n"
SWAP = [("Mira Okafor", "Okafor, Mira")]


def check(examples, before, after, instruction=None):
    transform = likewise.learn(examples, instruction, context=before)
    assert transform.apply(before) == after, transform.explain()
    return transform


@pytest.mark.parametrize("links", ["pbe", "ppbe", "nlpbe"])
def test_each_of_the_papers_models_learns_from_two_examples(links):
    examples = [("a-1 x", "x:1"), ("bcd-234 yz", "yz:234")]
    transform = likewise.learn(examples, "word, colon, number", method=Method(links, reranked=False))
    assert transform.apply("ef-56 uvw") == "uvw:56"


def test_a_plain_rule_is_short_and_has_a_regex():
    transform = check(SWAP, NAMES, "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\n", "surname first")
    assert len(transform.rule) < 50
    assert regex.sub(transform.regex, r"\2, \1", "Wen Zhao") == "Zhao, Wen"
    assert transform.replacement == "$2, $1"


def test_needs_no_instruction_and_no_context():
    assert likewise.learn(SWAP).apply("Wen Zhao") == "Zhao, Wen"


def test_the_instruction_decides_between_readings():
    text, example = "7 boxes\n3 crates of 12\n", [("7 boxes", "7")]
    check(example, text, "7\n3\n", "keep the first number")
    check(example, text, "7\n12\n", "keep the last number")


def test_a_leave_alone_example_makes_a_guard():
    examples = [("a = 1", "a = 1;"), ("# b = 2", "# b = 2")]
    check(examples, "a = 1\n# b = 2\nc = 3\n# d = 4\n", "a = 1;\n# b = 2\nc = 3;\n# d = 4\n")


def test_deletes_lines_like_the_example():
    check([("DEBUG x\n", ""), ("INFO y", "INFO y")], "DEBUG x\nINFO y\nDEBUG z\nWARN w\n", "INFO y\nWARN w\n")


def test_two_deleted_neighbours_are_read_by_content_and_not_by_place():
    levels = ["INFO", "INFO", "WARN", "WARN", "INFO", "WARN", "INFO"] * 40
    lines = [f"job{number};{level};{number * 7}\n" for number, level in enumerate(levels)]
    examples = [(line, "" if "WARN" in line else line) for line in lines[:4]]
    check(examples, "".join(lines), "".join(line for line in lines if "WARN" not in line))


def test_splits_lines():
    check([("a;b", "a\nb")], "a;b\r\nc;d;e\r\n", "a\r\nb\r\nc\r\nd\r\ne\r\n", "one per line")


def test_examples_that_need_different_programs_make_a_branch():
    examples = [("+ ann", "ANN"), ("+ bo", "BO"), ("- cy", "(cy)"), ("- dee", "(dee)")]
    check(examples, "+ eve\n- fay\n", "EVE\n(fay)\n")


def test_a_block_of_independent_edits_is_several_examples():
    check([("ab=12\ncd=34\n", "12=ab\n34=cd\n")], "zed=30\n", "30=zed\n")


def test_a_rare_line_far_into_a_long_text_settles_the_rule():
    lines = [f"put(key{number}, {number})" for number in range(900)]
    lines[700] = "put(join(a, b), 5)"
    transform = likewise.learn([("put(key0, 0)", "put(0, key0)")], "swap the arguments", "\n".join(lines))
    assert transform.apply(lines[700]) == "put(5, join(a, b))"


def test_the_example_wins_over_the_instruction_and_a_note_says_so():
    transform = check([("Ab", "AB")], "Ab\nCd\n", "AB\nCD\n", "make it lower case")
    assert transform.notes == ('The instruction alone would give "ab", not "AB". The example wins.',)


def test_an_instruction_that_agrees_leaves_no_note():
    assert check([("Ab", "AB")], "Ab\nCd\n", "AB\nCD\n", "make it upper case").notes == ()


def test_alternatives_really_differ_and_the_disputed_line_is_doubtful():
    text = "Mira Okafor\nTomas Lindqvist\nAna Lucia de Souza\n"
    transform = likewise.learn(SWAP, context=text)
    results = [each.apply(text) for each in (transform, *transform.alternatives)]
    assert len(set(results)) == len(results) > 1
    assert all(result.startswith("Okafor, Mira\n") for result in results)
    assert sum(each.probability for each in (transform, *transform.alternatives)) <= 1
    assert transform.doubtful(text) == [2]


def test_dates_are_doubtful_until_the_text_settles_their_order():
    example, text = [("05/05/2020", "2020-05-05")], "05/05/2020\n03/04/2021\n"
    assert likewise.learn(example, "ISO dates", text).doubtful(text) == [1]
    check(example, text + "25/12/2021\n", "2020-05-05\n2021-04-03\n2021-12-25\n", "ISO dates")


def test_the_users_text_stays_text():
    check([("a.b", r"$1\1&{a.b}")], "c.d\n", "$1\\1&{c.d}\n")


def test_a_repetitive_example_is_a_small_rule():
    assert likewise.learn([("a " * 400, "a," * 400)]).apply("a a ") == "a,a,"


def test_a_huge_line_in_the_context_is_no_obstacle():
    text = "x-y\n" + "a-" * 500_000 + "\n"
    assert likewise.learn([("x-y", "x_y")], "dashes to underscores", text).apply(text) == text.replace(
        "-", "_"
    )


def test_contradictory_examples_are_named():
    with pytest.raises(likewise.NothingFitsError, match='"a" becomes both "b" and "c"'):
        likewise.learn([("a", "b"), ("a\n", "c\n")])


def test_refuses_with_nothing_to_learn_from():
    with pytest.raises(likewise.NothingFitsError):
        likewise.learn([], " ")


def test_refuses_an_instruction_that_it_does_not_understand():
    with pytest.raises(likewise.NotUnderstoodError):
        likewise.learn([], "translate into French")


@pytest.mark.parametrize(
    "examples", [[("a" * 10_001, "b")], [(str(n), f"<{n}>") for n in range(101)], [("a\n" * 150_000, "")]]
)
def test_refuses_past_a_limit(examples):
    with pytest.raises(likewise.LimitError):
        likewise.learn(examples)
