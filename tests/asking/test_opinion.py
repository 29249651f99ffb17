"""`learn(..., model=)`: what is taken from a reply, and what is not."""

import pytest

import likewise
from likewise.ranking.doubts import Belief, Reading
from likewise.transform.asking.opinion import second_opinion
from likewise.transform.asking.question import Question
from likewise.transform.learning import checked_examples
from likewise.transform.typed import typed_program

TEXT = "table city\ntable box\nview city\ntable user\n"
EXAMPLE = ("table city", "table cities")
RULE = 'table ${n:word} => table ${n:/lookup([["city", "cities"], ["box", "boxes"], ["user", "users"]])}'
PLURAL = "table cities\ntable boxes\nview city\ntable users\n"
NAMES, SWAP = "Mira Okafor\nWen Zhao\nBo Li\n", ("Mira Okafor", "Okafor, Mira")


class Scripted:
    """Gives its replies in turn, and then the last one again."""

    def __init__(self, *replies):
        self.replies, self.prompts = replies, []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        return self.replies[min(len(self.prompts), len(self.replies)) - 1]


@pytest.mark.parametrize(
    "reply",
    [
        RULE,
        f"`{RULE}`\n",
        f"```\n{RULE}\n```",
        f"Here it is:\r\n\r\n```text\r\n{RULE}\r\n```\r\nIt pluralises.",
        f"```\na => b\n```\nNo, rather:\n~~~\n{RULE}\n~~~",
        f"<think>\n```\nperhaps\n</think>\n{RULE}",
    ],
)
def test_takes_a_rule_bare_or_fenced(reply):
    model = Scripted(reply)
    transform = likewise.learn([EXAMPLE], "pluralise the table names", TEXT, model=model)
    assert (transform.apply(TEXT), len(model.prompts)) == (PLURAL, 1)
    assert (transform.asked, transform.sure) == (True, False)
    assert likewise.learn([], transform.rule).apply(TEXT) == PLURAL


def test_a_rule_may_hold_backticks():
    text = "```sh\nls\n```\n  ```sh\n"
    for reply in ("```sh => ```bash", "````\n```sh => ```bash\n````"):
        transform = likewise.learn([("```sh", "```bash")], "", text, model=Scripted(reply))
        assert (transform.asked, transform.apply(text)) == (True, text.replace("sh", "bash"))


def test_is_unsure_even_where_both_agree():
    transform = likewise.learn([SWAP], "surname first", NAMES, model=Scripted("$a $b => $b, $a"))
    assert (transform.asked, transform.sure, transform.for_file("a.txt").sure) == (True, False, False)
    assert all(other.apply(NAMES) != transform.apply(NAMES) for other in transform.alternatives)


def test_our_own_rule_stays_as_an_alternative():
    ours = likewise.learn([SWAP], "surname first", NAMES)
    model = Scripted("$a $b => $b, $a @unless Bo")
    transform = likewise.learn([SWAP], "surname first", NAMES, model=model)
    assert transform.apply(NAMES) == "Okafor, Mira\nZhao, Wen\nBo Li\n"
    assert transform.alternatives[0].rule == ours.rule


def test_answers_where_likewise_would_refuse():
    with pytest.raises(likewise.NotUnderstoodError):
        likewise.learn([], "frobnicate the table names", TEXT)
    assert likewise.learn([], "frobnicate the table names", TEXT, model=Scripted(RULE)).apply(TEXT) == PLURAL
    with pytest.raises(
        likewise.NotUnderstoodError, match=r"no usable rule either\. The rule changes nothing"
    ):
        likewise.learn([], "frobnicate the table names", TEXT, model=Scripted("absent => present"))


def test_sends_the_mistake_back_once():
    model = Scripted("table ${n:wrod} => table ${n}s", RULE)
    assert likewise.learn([EXAMPLE], "", TEXT, model=model).apply(TEXT) == PLURAL
    first, second = model.prompts
    assert second.startswith(first) and "wrod is no type of hole (did you mean word?)" in second


@pytest.mark.parametrize(
    ("reply", "says"),
    [
        ("", "is empty"),
        ("```\n```", "is empty"),
        ("```\n$a $b => $b,", "cut off"),
        ("x" * 200_000, "200,000 characters"),
        ("I cannot help with that.", "has a mistake"),
        ("__import__('pathlib').Path('ran').touch()", "has a mistake"),
        ("$a $b => $b $a", 'would give "Okafor Mira"'),
        ("Mira Okafor => Okafor, Mira", "nothing but the examples"),
        ("@each /upcase @if @range(2)", 'would give "Mira Okafor"'),
        ("$a $b => Okafor, Mira", "the very result of an example"),
        ("@sort()", 'would give "Mira Okafor"'),
        ("@drop $/./", "would give nothing"),
        ("$a $b => $b, ${a:/pad(99999999)}", "cannot be used"),
        ("$a $b => $b, $a ;; Bo => \0", "cannot be used"),
        ("$a $b => $b, $a ;; Bo => \ud800", "cannot be used"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_reply_leaves_our_own_rule(reply, says, workspace):
    ours, model = likewise.learn([SWAP], "surname first", NAMES), Scripted(reply)
    transform = likewise.learn([SWAP], "surname first", NAMES, model=model)
    assert (transform.rule, transform.sure, transform.asked) == (ours.rule, ours.sure, False)
    assert "Likewise's own" in transform.notes[-1] and says in transform.notes[-1]
    assert len(model.prompts) == 2 and not list(workspace.iterdir())


def test_a_copy_of_the_example_does_not_win_without_a_context():
    transform = likewise.learn([SWAP], "surname first", model=Scripted("Mira Okafor => Okafor, Mira"))
    assert transform.apply("Wen Zhao") == "Zhao, Wen"
    assert likewise.learn([SWAP], "surname first", model=Scripted("$a $b => $b, $a")).asked


@pytest.mark.parametrize(("probability", "taken"), [(0.4, True), (0.9, False)])
def test_to_change_just_the_copies_of_the_example_is_enough_unless_we_are_sure(probability, taken):
    question = Question(checked_examples([("use a\n", "")]), "", "use a\nuse b\nuse a\n", None)
    ours = likewise.Transform(Belief((Reading(typed_program("@drop use"), probability),)))
    assert second_opinion(Scripted("@drop use a"), question, lambda: ours).asked == taken


def test_one_result_for_every_line_may_be_meant():
    text, model = "key=1\nkey=22\nkey=x\n", Scripted("key=${_:text} => key=hidden")
    transform = likewise.learn([("key=1", "key=hidden")], "", text, model=model)
    assert (transform.asked, transform.apply(text)) == (True, "key=hidden\n" * 3)


def test_a_rule_may_change_one_line_of_a_long_text():
    text = "fine\n" * 150_007 + "fatal\n" + "fine\n" * 100_000
    assert likewise.learn([], "frobnicate the worst", text, model=Scripted("@drop fatal")).asked


def test_a_line_to_leave_alone_is_an_example_too():
    model = Scripted("$a $b => $b, $a")
    assert not likewise.learn([SWAP, ("Bo Li", "Bo Li")], "", NAMES, model=model).asked


def test_an_example_is_tried_where_it_stands():
    text, model = "name\nana\nbo\n", Scripted("@each /upcase @unless @at(1)")
    assert likewise.learn([("ana", "ANA")], "", text, model=model).apply(text) == "name\nANA\nBO\n"
    text, model = '"""\nf(1)\n"""\nf(2)\n', Scripted("f($x) => g($x)")
    assert not likewise.learn([("f(1)", "g(1)")], "", text, path="a.py", model=model).asked


def test_a_typed_rule_or_a_contradiction_asks_nothing():
    model = Scripted(RULE)
    assert likewise.learn([], "$a $b => $b", NAMES, model=model).sure
    with pytest.raises(likewise.NothingFitsError, match="contradict"):
        likewise.learn([("a", "b"), ("a", "c")], model=model)
    assert not model.prompts


def test_a_failing_function_is_one_line_without_its_words():
    def failing(_):
        raise ConnectionError("bad key sk-123")

    with pytest.raises(likewise.ModelError) as raised:
        likewise.learn([SWAP], model=failing)
    assert str(raised.value) == "The model could not be asked (ConnectionError)."
    with pytest.raises(likewise.ModelError, match="must be a str"):
        likewise.learn([SWAP], model=lambda _: None)
