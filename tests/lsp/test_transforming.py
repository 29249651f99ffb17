"""From an edit or a comment to transformed text."""

import pytest

from tests.lsp.editor import Editor, lines

NAMES = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAda Byron\n"
SWAPPED = "Okafor, Mira\nLindqvist, Tomas\nZhao, Wen\nByron, Ada\n"
EXAMPLE = ("Mira Okafor", "Okafor, Mira")


def check(editor, text, *edits, comment=None, cursor=0, selection=None, result):
    file = editor.open(text)
    for old, new in edits:
        file.retype(old, new)
    if comment:
        file.type_line(0, comment)
    file.choose("selection" if selection else "file", *(selection or [cursor]))
    assert file.text == result
    return file


def test_one_edited_line_transforms_the_file(editor):
    check(editor, NAMES, EXAMPLE, result=SWAPPED)


def test_the_comment_is_removed_by_the_same_edit(editor):
    check(editor, NAMES, EXAMPLE, comment="# transform: surname first", result=SWAPPED)
    assert len(editor.sent("workspace/applyEdit")) == 1


def test_a_plain_comment_stays(editor):
    check(editor, NAMES, EXAMPLE, comment="# surname first", result="# surname first\n" + SWAPPED)


def test_a_selection_limits_the_transform(editor):
    result = "Okafor, Mira\nLindqvist, Tomas\nWen Zhao\nAda Byron\n"
    check(editor, NAMES, EXAMPLE, comment="// transform: surname first", selection=(0, 2), result=result)


@pytest.mark.parametrize("end", [{"line": 2, "character": 8}, {"line": 3, "character": 0}])
def test_one_selected_line_is_a_selection(editor, end):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    selection = {"start": {"line": 2, "character": 0}, "end": end}
    assert file.actions(2, 2)[0]["title"].endswith("change 1 line in the selection")
    file.command("apply", range=selection)
    assert file.text == "Okafor, Mira\nTomas Lindqvist\nZhao, Wen\nAda Byron\n"


def test_a_selected_word_is_only_the_cursor(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    file.command("apply", range={"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 6}})
    assert file.text == SWAPPED


@pytest.mark.parametrize("example", [0, 2])
def test_every_selection_is_transformed_and_nothing_between(editor, example):
    file, names, swapped = editor.open(NAMES), NAMES.splitlines(), SWAPPED.splitlines()
    file.retype(names[example], swapped[example])
    file.command("apply", ranges=[lines(3, 3), lines(1, 1)])
    assert file.text.splitlines() == [(swapped if n in (1, 3, example) else names)[n] for n in range(4)]


def test_the_example_may_be_above_the_selection(editor):
    result = "Okafor, Mira\nTomas Lindqvist\nZhao, Wen\nByron, Ada\n"
    check(editor, NAMES, EXAMPLE, selection=(2, 3), result=result)


def test_an_example_in_the_comment(editor):
    check(editor, "# transform:\n# Noor Haddad => Haddad, Noor\n" + NAMES, result=SWAPPED)


def test_an_old_comment_with_an_arrow_is_no_example_and_stays(editor):
    file = editor.open("// const twice = (n) => 2 * n\nfetch(a)\n", "arrow.js")
    file.type_line(0, "// transform: fetch($a) => load($a)")
    file.choose("file", 0)
    assert file.text == "// const twice = (n) => 2 * n\nload(a)\n"


def test_a_title_says_when_lines_are_deleted(editor):
    file = editor.open("a\n\nb\n\nc\n")
    assert "delete 2 lines in the file" in file.command("preview", instruction="delete blank lines")["title"]


def test_an_instruction_alone(editor):
    check(editor, NAMES, comment="# transform: uppercase every line", result=NAMES.upper())


def test_lines_edited_earlier_are_not_transformed_twice(editor):
    check(
        editor,
        "a = 1\nb = 2\nc = 3\nd = 4\n",
        ("4", "4;"),
        ("1", "1;"),
        result="a = 1;\nb = 2;\nc = 3;\nd = 4;\n",
    )


@pytest.mark.parametrize("slip", ["Zaho", "Chow", "Li Zhao"])
def test_a_mistake_fixed_earlier_is_no_example(editor, slip):
    check(editor, NAMES.replace("Zhao", slip), (slip, "Zhao"), EXAMPLE, selection=(0, 3), result=SWAPPED)


def test_the_file_after_a_selection_is_not_transformed_twice(editor):
    text = "a = 1\nb = 2\nc = 3\nd = 4\n"
    file = check(editor, text, ("1", "1;"), selection=(0, 1), result="a = 1;\nb = 2;\nc = 3\nd = 4\n")
    file.retype("3", "3;")
    file.choose("file", 2)
    assert file.text == text.replace("\n", ";\n")


def test_a_second_pass_over_the_results_is_a_choice_of_its_own(editor):
    file = check(editor, "ash\nelm\noak\n", ("ash", "> ash"), result="> ash\n> elm\n> oak\n")
    file.retype("> ash", "> > ash")
    file.choose("a second time", 0)
    assert file.text == "> > ash\n> > elm\n> > oak\n"


def test_deleting_a_line(editor):
    text = "DEBUG start\nINFO ready\nDEBUG tick\nINFO done\n"
    comment = "# transform: delete lines containing DEBUG"
    check(editor, text, ("DEBUG start\n", ""), comment=comment, result="INFO ready\nINFO done\n")


def test_splitting_a_line(editor):
    check(editor, "a,b\nc,d\ne,f\n", ("a,b", "a\nb"), result="a\nb\nc\nd\ne\nf\n")


def test_joining_lines_in_pairs_is_one_reading_of_a_join(editor):
    file = editor.open("host\nalpha\nport\n80\nuser\nroot\n")
    file.retype("host\nalpha", "host=alpha")
    readings = range(1 + len(file.command("preview")["alternatives"]))
    results = [file.command("result", alternative=number)["text"] for number in readings]
    assert "host=alpha\nport=80\nuser=root\n" in results


def test_moving_a_line(editor):
    file = editor.open("pear\nplum\napple\nquince\nfig\n")
    file.paste("apple\n", "")
    file.paste("", "apple\n")
    file.type_line(0, "# transform: sort the lines")
    file.choose("file", 0)
    assert file.text == "apple\nfig\npear\nplum\nquince\n"


def test_numbering_goes_on_from_the_examples_in_a_selection(editor):
    edits = [("ash", "1. ash"), ("elm", "2. elm")]
    result = "Trees\n1. ash\n2. elm\n3. oak\n4. yew\n"
    check(editor, "Trees\nash\nelm\noak\nyew\n", *edits, selection=(1, 4), result=result)


def test_line_ends_and_the_bom_stay(editor):
    text = "\ufeffMira Okafor\r\nTomas Lindqvist\nWen Zhao\r\nAda Byron"
    check(editor, text, EXAMPLE, result="\ufeffOkafor, Mira\r\nLindqvist, Tomas\nZhao, Wen\r\nByron, Ada")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_other_position_encodings(tmp_path, encoding):
    with Editor(tmp_path, encoding) as editor:
        assert editor.initialized["capabilities"]["positionEncoding"] == encoding
        text = "😀é size=1\nß\f\u2028😀 size=2\n"
        check(editor, text, ("=1", ": 1"), result=text.replace("=", ": "))


def test_actions_come_best_first_with_their_counts(editor):
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    assert [(action["kind"], action["title"]) for action in file.actions(0, 1)[:2]] == [
        ("refactor.rewrite.likewise.selection", "Transform by example: change 1 line in the selection"),
        ("refactor.rewrite.likewise.file", "Transform by example: change 3 lines in the file"),
    ]
    assert len(file.actions(0, only=["refactor.rewrite.likewise.file"])) == 1


def test_applying_ends_the_example_and_undoing_brings_it_back(editor):
    file = check(editor, NAMES, EXAMPLE, result=SWAPPED)
    assert (file.actions(0, 3), file.hover(0)) == ([], None)
    file.paste(SWAPPED, NAMES.replace(*EXAMPLE))
    file.choose("selection", 0, 1)
    assert file.text == "Okafor, Mira\nLindqvist, Tomas\nWen Zhao\nAda Byron\n"


def test_a_large_result_goes_out_as_one_edit(editor):
    text = "".join(f"size={number}\nend\n" for number in range(5_000))
    file = editor.open(text)
    file.paste("size=0", "size: 0")
    action = file.action("file", 0)
    assert "about" in action["title"]
    assert file.run(action)["changed"] == 4_999
    assert file.text == text.replace("=", ": ")
    (sent,) = editor.sent("workspace/applyEdit")
    assert len(sent["edit"]["documentChanges"][0]["edits"]) == 1


def test_the_palette_previews_and_then_applies(editor):
    file = editor.open(NAMES)
    target = {"range": lines(1, 2), "instruction": "uppercase every line"}
    preview = file.command("preview", **target)
    assert preview["samples"][0] == {"line": 1, "before": "Tomas Lindqvist", "after": "TOMAS LINDQVIST"}
    assert file.hints() == {1: "→ TOMAS LINDQVIST", 2: "→ WEN ZHAO"}
    expected = "Mira Okafor\nTOMAS LINDQVIST\nWEN ZHAO\nAda Byron\n"
    assert (file.command("result", **target)["text"], file.text) == (expected, NAMES)
    file.command("apply", **target, version=preview["version"])
    assert (file.text, file.hints()) == (expected, {})


@pytest.mark.parametrize(
    ("answer", "result"), [({"title": "Apply"}, SWAPPED), (None, NAMES.replace(*EXAMPLE))]
)
def test_the_server_can_ask_before_applying(editor, answer, result):
    editor.answers["window/showMessageRequest"] = lambda _: answer
    file = editor.open(NAMES)
    file.retype(*EXAMPLE)
    file.command("apply", confirm=True)
    assert "Zhao, Wen" in editor.sent("window/showMessageRequest")[0]["message"]
    assert file.text == result


def test_the_last_transform_serves_another_file(editor):
    check(editor, NAMES, EXAMPLE, result=SWAPPED)
    other = editor.open("Noor Haddad\n")
    other.command("apply", last=True)
    assert other.text == "Haddad, Noor\n"
    check(editor, "Ines Duarte\n", comment="# transform: last transform", result="Duarte, Ines\n")


def test_the_usual_key_and_action_offer_the_last_transform_in_a_second_file(editor):
    check(editor, NAMES, EXAMPLE, result=SWAPPED)
    other = editor.open("Noor Haddad\nInes Duarte\n")
    preview = other.command("preview", range=lines(0))
    assert (preview["title"], preview["last"]) == (
        "Reuse the last transform: change 2 lines in the file",
        True,
    )
    other.command("endPreview")
    other.choose("Reuse the last transform", 1)
    assert other.text == "Haddad, Noor\nDuarte, Ines\n"


def test_edits_from_before_the_server_started_are_recalled(editor):
    file = editor.open(NAMES.replace(*EXAMPLE))
    change = {"range": {"start": lines(0)["start"], "end": {"line": 0, "character": 11}}, "text": EXAMPLE[1]}
    edits = [{"age": 40, "changes": [change]}]
    assert file.command("recall", text="Another text\n", edits=edits) == {"recalled": False}
    assert file.command("recall", text=NAMES, edits=edits) == {"recalled": True}
    file.choose("file", 0)
    assert file.text == SWAPPED


def test_eglot_echoes_an_edit_only_after_the_command(tmp_path):
    with Editor(tmp_path, name="Eglot") as eglot:
        file = eglot.open("Mira Okafor\nWen Zhao\n")
        file.retype("Mira Okafor", "Okafor, Mira")
        eglot.answers["workspace/applyEdit"] = lambda _: {"applied": True}
        assert file.command("apply")["changed"] == 1
        eglot.apply_edit(*eglot.sent("workspace/applyEdit"))
        assert (file.text, file.actions(0)) == ("Okafor, Mira\nZhao, Wen\n", [])
