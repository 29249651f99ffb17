"""`s/…/…/` and "replace the regex". `¶` ends a line."""

import pytest

from likewise import learn
from likewise.errors import NotUnderstoodError
from tests.instruction.test_idioms import check, program_for


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        (r"s/(a)(b)/$2\1&/", "ab ab", "baab ab"),
        (r"s/\(a\)\(b\)/\2\1/g", "ab ab", "ba ba"),
        (r"s/(\w+) (\w+)/${2}1 \u$1 \U$1\E!/", "ab cd", "cd1 Ab AB!"),
        (r"s/print(\(.*\))/log(\1)/", "print(x)", "log(x)"),
        (r"s/print\((.*)\)/log(\1)/", "print(x)", "log(x)"),
        ("s/foo()/bar()/", "foo()", "bar()"),
        ("s/f(x)/g/", "f(x)", "g"),
        ("s/a|b/x/g", "a b", "x x"),
        ("sed s/a|b/x/", "a|b", "x"),
        ("sed -E 's/[[:space:]]+$//'", "a  ", "a"),
        (r":%s/\<a\+\>/x/g", "aa ab", "x ab"),
        ("s|/usr|/opt|, then sort", "/usr/b¶/usr/a", "/opt/a¶/opt/b"),
        ("s/a/b/; s/A/c/", "aA", "bc"),
        ("s/A/[&]/gi", "aA", "[a][A]"),
        (r"s/a/\&\/$$/2", "aaa", "a&/$a"),
        (r"s/(.)\1/$1/g", "aabb", "ab"),
        (r"s/, /\n/g", "a, b", "a¶b"),
        (r'replace the regex "(a)(b)" with "$2\1&"', "ab ab", "baab baab"),
        ('replace the first regex "[ab]" with "<&>"', "ab", "<a>b"),
        ('replace the regex "(a)(b)" with "$2 & $1" in lines that contain x', "ab x¶ab", "b & a x¶ab"),
        ('replace the regex "an+d" with "&"', "and", "&"),
        ('replace the regex "<" with "&lt;"', "<", "&lt;"),
        (r'replace the regex "\d+" with "$5"', "1", "$5"),
        ('append "s/a/b/"', "a ", "a s/a/b/"),
    ],
)
def test_substitutes(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "says"),
    [
        ("s/a|b/x/", "sed -E"),
        ("s/[a/b/", "cannot be used"),
        (r"s/(a)/\2/", "no group 2"),
        (r"s/a\nb/c/", "within each line"),
    ],
)
def test_refuses(instruction, says):
    with pytest.raises(NotUnderstoodError, match=says):
        program_for(instruction, "a|b")


@pytest.mark.parametrize(
    ("instruction", "after"),
    [("sort", "a\nb\n"), ("run sort", "B\nA\n"), ('"sort", then reverse the lines', "A\nB\n")],
)
def test_a_saved_name_does_not_replace_a_built_in_instruction(instruction, after):
    saved = {"sort": learn([], "uppercase").program}
    assert learn([], instruction, "b\na\n", saved=saved).apply("b\na\n") == after
