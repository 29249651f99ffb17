import likewise
from likewise.recipes.opening import draft_of, fillings
from likewise.synthesis.problem import Example
from likewise.transform.saved import Store
from tests.cli.running import run
from tests.learning.pictures import learned

CHECKS = """
self.assertEqual(a, 1) → assert a == 1
self.assertTrue(ok) → assert ok
self.assertIsNone(found) → assert found is None
self.assertIn(x, xs) → assert x in xs
"""
OWN = "ticket ${n:digits} => [#$n] ;; incident ${n:digits} => [!$n]"


def test_an_example_and_its_comment_bring_in_a_recipes_other_steps():
    assert "assert" in learned("convert to pytest asserts", CHECKS).recipe.lower()


def test_an_instruction_alone_finds_a_recipe_that_fits_the_buffer():
    text = "const city = user && user.address;\n"
    transform = likewise.learn([], "use optional chaining", text)
    assert transform.apply(text) == "const city = user?.address;\n"
    assert transform.recipe and not transform.sure


def test_what_fills_an_open_part_stays_text():
    draft = draft_of("«f»($a) => «g»[$a]")
    (program,) = fillings(draft, Example(("a.b(1)",), (r"$a => \1.*[1]",)))
    assert program.output(["a.b(2)", "aXb(3)"]) == [r"$a => \1.*[2]", "aXb(3)"]


def test_the_users_saved_transforms_compete_and_a_workspaces_do_not(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    text = b"see ticket 12\nafter incident 7\nand ticket 3\n"
    results = {}
    for scope in ("workspace", "user"):
        Store(tmp_path).save("short references", likewise.learn([], OWN), scope)
        example = ("-e", "see ticket 12", "see [#12]", "-m", "make the references short")
        results[scope] = run("apply", *example, stdin=text, cwd=tmp_path).stdout
    assert results["user"] == b"see [#12]\nafter [!7]\nand [#3]\n"
    assert b"[!7]" not in results["workspace"]


def test_the_book_can_be_browsed():
    everything, some = (run("list", "--recipes", *words).stdout.splitlines() for words in ([], ["chaining"]))
    assert 0 < len(some) < 50 < 2500 < len(everything)
    assert any(b"?." in line for line in some)
