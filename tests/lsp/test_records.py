"""Tables. A record whose quoted field holds a line break stays whole."""

import pytest

from tests.lsp.editor import lines

LONG = '2,"two, or\nthree, lines, here\nend",5\n'
TABLE = f"id,note,size\n1,plain,7\n{LONG}3,other,6\n4,more,8\n"
RULE = '@each /within(fields(","), [(@drop @at([2]))])'


def test_a_ready_made_column_rule_keeps_it(editor):
    editor.open("id,note,size\n1,plain,5\n2,other,6\n").command("apply", instruction="delete the last column")
    table = editor.open(TABLE)
    table.command("apply", last=True)
    assert table.text == 'id,note\n1,plain\n2,"two, or\nthree, lines, here\nend"\n3,other\n4,more\n'


def test_a_rule_from_a_sample_that_lacks_it_keeps_it(editor):
    rows = [f"{number},note {number % 97},{number % 13}\n" for number in range(8_000)]
    table = editor.open("".join(["id,note,size\n", *rows[:6_100], LONG, *rows[6_100:]]), "large.csv")
    text = table.command("result", instruction="swap columns 2 and 3")["text"]
    assert '6099,2,note 85\n2,5,"two, or\nthree, lines, here\nend"\n6100,3,note 86\n' in text


@pytest.mark.parametrize("instruction", [RULE, "delete the note column"])
def test_it_is_one_step(editor, instruction):
    table = editor.open(TABLE)
    editor.will_answer("Accept", "Accept", "Skip", "Accept the rest")
    table.command("step", instruction=instruction)
    assert table.text == f"id,size\n1,7\n{LONG}3,6\n4,8\n"


@pytest.mark.parametrize("selections", [[lines(3, 5)], [lines(2, 2), lines(5, 5)]])
def test_a_selection_of_a_part_takes_all_of_it(editor, selections):
    table = editor.open(TABLE)
    table.command("apply", instruction=RULE, ranges=selections)
    assert table.text == "id,note,size\n1,plain,7\n2,5\n3,6\n4,more,8\n"


@pytest.mark.parametrize(
    ("instruction", "rows"),
    [("sort by note", "4,more,8\n3,other,6\n"), ("uppercase the note column", "3,OTHER,6\n4,MORE,8\n")],
)
def test_selected_rows_know_the_names_of_their_columns(editor, instruction, rows):
    table = editor.open(TABLE)
    assert "in the selection" in table.command("preview", instruction=instruction, range=lines(5, 6))["title"]
    table.command("apply", instruction=instruction, range=lines(5, 6))
    assert table.text == f"id,note,size\n1,plain,7\n{LONG}{rows}"
