"""The book's recipes and saved transforms, as an editor meets them."""

import pytest

from tests.lsp.editor import SERVE, Editor, doubting

ASSERTS = "self.assertEqual(total, 6)\nself.assertEqual(name, 'Bo')\n"
# The first rule on offer as a recipe wins, so that the test does not hang on the ranking.
RECIPES_WIN = f"""
from likewise.editing import study
from likewise.transform.transform import Transform
def learn(*given, recipes, learn=study.learn, **named):
    return Transform.of(next(iter(recipes.values()))) if recipes and given[0] else learn(*given, **named)
study.learn = learn
{SERVE}"""


def complete(file, typed):
    file.type_line(0, comment := f"# transform: {typed}")
    position = {"line": 0, "character": len(comment)}
    return file.editor.request("textDocument/completion", textDocument=file.identifier, position=position)


def test_a_recipe_that_fits_is_completed_named_and_applied(editor):
    file = editor.open(ASSERTS, "test_a.py")
    offer = complete(file, "unittest to pyte")
    item = next(item for item in offer["items"] if item.get("filterText") == "unittest to pyte")
    assert offer["isIncomplete"]
    file.change([{"range": item["textEdit"]["range"], "text": item["textEdit"]["newText"]}])
    assert file.text.startswith(f"# transform: {item['label']}\n")
    assert file.command("preview")["recipe"] == item["label"]
    assert f"Recipe: {item['label']}" in file.hover(0).replace("\\", "")
    file.choose("file", 0)
    assert file.text == "assert total == 6\nassert name == 'Bo'\n"


def test_a_recipe_with_no_work_to_do_is_not_offered(editor):
    assert not [
        item
        for item in complete(editor.open("ash\nelm\n"), "unittest to pyte")["items"]
        if "filterText" in item
    ]


@pytest.mark.parametrize(("store", "competes"), [("user", True), ("workspace", False)])
def test_only_the_users_own_transforms_compete_for_an_example(tmp_path, store, competes):
    with Editor(tmp_path, script=RECIPES_WIN) as editor:
        file = editor.open("fetch(a)\nget(b)\n")
        file.command("save", name="mine", store=store, instruction="${_:fetch|get}($a) => load($a)")
        file.retype("fetch", "load")
        assert (file.command("preview")["rule"] == "${_:fetch|get}($a) => load($a)") == competes


def test_a_saved_transform_has_its_usual_edit_to_judge_lines_by(tmp_path):
    with Editor(tmp_path, script=doubting("self.evidence and 'TOTAL' in line")) as editor:
        file = editor.open("Mira Okafor\nWen Zhao\nTOTAL 2\n")
        file.command("save", name="flip", instruction="$a $b => $b, $a")
        for source in ({"saved": "flip"}, {"instruction": "flip"}):
            assert [doubt["line"] for doubt in file.command("preview", **source)["doubts"]] == [2]


def test_the_most_telling_doubt_comes_first_in_the_hover(tmp_path):
    script = "from likewise.ranking.doubts import Belief\nBelief.doubtful = lambda self, lines: [2, 0]\n"
    with Editor(tmp_path, script=script + SERVE) as editor:
        file = editor.open("ash\nelm\noak\n")
        file.type_line(0, "# transform: uppercase every line")
        assert "Check line 4: oak  →  OAK\nCheck line 2: ash" in file.hover(0)
        assert list(file.marks()) == [1, 3]
