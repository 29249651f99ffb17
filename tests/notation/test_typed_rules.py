import pytest
import regex

import likewise

ASSERT = "self.assertEqual($a, $b) => assert $a == $b"


def check(rule, before, after=None, path=None):
    assert likewise.learn([], rule, path=path).apply(before) == (before if after is None else after)


def test_calls_that_span_lines():
    before = 'self.assertEqual(\n    f(a,\n      b),\n    "x, y",\n)\nself.assertEqual(a,\n    b)  # c\n'
    check(ASSERT, before, 'assert f(a,\n      b) == "x, y"\nassert a == b  # c\n')


def test_a_call_stays_if_its_line_break_or_comment_would_end_up_outside_brackets():
    check(ASSERT, 'self.assertEqual(\n    "a"\n    "b",\n    c,\n)\nself.assertEqual(a,  # why\n    b)\n')


def test_another_number_of_arguments_is_no_match():
    check(ASSERT, "self.assertEqual(a, b, 'why')\nself.assertEqual(a)\nmyself.assertEqual(a, b)\n")


def test_the_file_type_says_what_a_comment_and_a_string_are():
    check(ASSERT, '"""\nself.assertEqual(a, b)\n"""\n#self.assertEqual(a, b)\n', path="t.py")
    check(ASSERT, "self.assertEqual(a // 2, b)\n", "assert a // 2 == b\n", path="t.py")
    check("f($a) => g($a)", "/*\nf(x)\n*/ f(y) // f(z)\n", "/*\nf(x)\n*/ g(y) // f(z)\n", path="a.c")
    check("f($a) => g($a)", '# "f(x)"\n', '# "g(x)"\n', path="notes.md")


def test_a_match_inside_a_match():
    check("Optional[$t] => $t | None", "Optional[list[Optional[int]]]\n", "list[int | None] | None\n")


def test_operators_are_not_cut():
    check("$k = $v; => $k := $v;", "a == b;\na += b;\nint a = b;\n", "a == b;\na += b;\nint a := b;\n")


def test_angle_brackets_balance_where_the_pattern_has_them():
    check("Array<$t> => $t[]", "x: Array<Map<a, b>> = []\n", "x: Map<a, b>[] = []\n")


def test_an_apostrophe_opens_no_string():
    check("$first $last => $last, $first", "Al O'Neil\nD'Arcy O'Hara  \n", "O'Neil, Al\nO'Hara, D'Arcy  \n")


def test_lines_added_above_are_indented_unless_blank():
    check("def $f => $\\n@slow$\\ndef $f @start", "  def a():\n", "\n  @slow\n  def a():\n")


def test_deleting_a_statement_takes_all_its_lines():
    check("log($a...); => @line", "a;\n  log(1,\n    2);\nb; log(3);\n", "a;\nb; log(3);\n")


def test_line_ends_are_kept():
    check(ASSERT, "self.assertEqual(\r\n a,\r\n b)\r\nx", "assert a == b\r\nx")


def test_a_call_that_spans_two_blocks_of_a_large_text():
    unit = "self.assertEqual(\n a,\n b)\n"
    check(ASSERT, unit * 9000, "assert a == b\n" * 9000)


def test_a_plain_pair_is_a_rule_unless_it_reads_as_english():
    check("np. => numpy.", "np.zeros(nnp.x)\n", "numpy.zeros(nnp.x)\n")


def test_the_regex_does_what_the_rule_does():
    transform = likewise.learn([], ASSERT, path="t.py")
    text = "self.assertEqual(f(1, 2),\n  'a,b')  # self.assertEqual(x, y)\n"
    replacement = regex.sub(r"\$(\d)", r"\\\1", transform.replacement)
    assert regex.sub(transform.regex, replacement, text) == transform.apply(text) != text


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("f($a) => g($b)", r"column 12: the pattern has no \$b .*g\(▸\$b\)"),
        ("f($a) => $as", r"write \$\{a\} before a letter"),
        ("f(${a:wrod}) => $a", r"column 7: wrod is no type of hole \(did you mean word\?\)"),
        ("f($a) => ${a:/upcas}", r"did you mean upcase"),
        ("f($[$a) => $a", "expected ] to close the part"),
        ("$a => $a\n@srot()", r"line 2, column 2: srot is no step \(did you mean sort\?\)"),
        ("$/(a/ => $1", "the regex is malformed"),
        ("$/(a)/ => $2", "column 11: the regex has no such group"),
        ("@sort(size)", "column 7: expected one of text,"),
    ],
)
def test_a_mistake_is_pointed_at(rule, message):
    with pytest.raises(likewise.RuleError, match=message):
        likewise.learn([], rule)


def test_examples_are_law():
    transform = likewise.learn([("f(x)", "h(x)")], "f($a) => g($a)")
    assert transform.apply("f(y)") == "h(y)"
    assert transform.notes == ('The rule would give "g(x)", not "h(x)". The example wins.',)


def test_a_typed_rule_is_sure_and_spares_a_line_left_alone():
    transform = likewise.learn([("f(x)", "f(x)"), ("f(z)", "g(z)")], "f($a) => g($a)")
    assert transform.sure
    assert transform.apply("f(x)\nf(y)\n") == "f(x)\ng(y)\n"


def test_a_pattern_that_may_be_empty_does_not_run_past_the_last_line():
    transform = likewise.learn([], "$a..., $b... => $a... @line @if x", path="a.py")
    assert transform.apply("x, y\nz, w\n").endswith("z, w\n")


def test_a_rule_that_doubles_each_nested_match_is_refused_at_once():
    with pytest.raises(likewise.LimitError):
        likewise.learn([], "f($a) => g($a, $a)").apply("f(" * 28 + "x" + ")" * 28)
