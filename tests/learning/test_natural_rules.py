"""The search alone, without the book, finds the rules that a person would write."""

import pytest

import likewise
from likewise.ranking.choice import Method
from tests.learning.pictures import learned

ASSERTS = """
    self.assertEqual(total, 6) →     assert total == 6
    self.assertEqual(add(2, mul(3, 4)), 14) →     assert add(2, mul(3, 4)) == 14
    self.assertEqual(name, "Li, Bo") →     assert name == "Li, Bo"
    self.assertEqual(len(cart), 0)  # empty →     assert len(cart) == 0  # empty
    self.assertEqual(⏎        cart.items(),⏎        [1, 2],⏎    ) →     assert cart.items() == [1, 2]
    # self.assertEqual(old, 1)
    cart.add(total, 6)
"""
CASES = {
    "digits are copied": (
        "",
        "2992491000 → (299) 249-1000\n4155550134 → (415) 555-0134\n2025550199 → (202) 555-0199",
    ),
    "the same hole twice": (
        "",
        "x = x + 1 → x += 1\ny = x + 1\ntotal = total + 1 → total += 1\nn = n + 1 → n += 1",
    ),
    "no test without evidence": (
        "put braces around shell variables",
        'if [ -f "$SRC" ]; then → if [ -f "${SRC}" ]; then\n  cp $SRC $OUT →   cp ${SRC} ${OUT}\nfi\n'
        'echo "done: $OUT" → echo "done: ${OUT}"',
    ),
    "trailing space stays outside": (
        "surname first",
        "Wen Zhao → Zhao, Wen\nMira Okafor  → Okafor, Mira \nTomas Lind → Lind, Tomas",
    ),
    "a line above": (
        "",
        "    def load(self): →     @traced⏎    def load(self):\n        return 1\n"
        "def save(path, data): → @traced⏎def save(path, data):\n    return load()",
    ),
    "a line below": (
        "",
        "  free(buf); →   free(buf);⏎  buf = NULL;\n  n = 0;\n"
        "    free(a->b); →     free(a->b);⏎    a->b = NULL;",
    ),
    "a list of any length": (
        "one import per line",
        "import os, sys → import os⏎import sys\nimport re, json, math → import re⏎import json⏎import math\n"
        "x = 1",
    ),
    "an item goes with its comma": (
        "drop the cache argument",
        "load(a, cache=True) → load(a)\nload(b, cache=False, n=2) → load(b, n=2)\nload(c, n=3)",
    ),
    "a rename keeps its case": (
        "rename basket to cart",
        "basket = Basket() → cart = Cart()\nMAX_BASKET = 3 → MAX_CART = 3\nemptyBasket() → emptyCart()",
    ),
}


@pytest.mark.parametrize("book", [False, True])
def test_nested_quoted_commented_and_long_calls(book):
    transform = learned("", ASSERTS, path="test_cart.py", method=Method(book=book))
    assert transform.rule == "self.assertEqual($a, $b) => assert $a == $b"
    assert "assertEqual" in transform.regex


@pytest.mark.parametrize("name", CASES)
def test_kind(name):
    learned(*CASES[name], method=Method(book=False))


def test_trailing_spaces_that_the_example_lacks_change_nothing():
    text = "Mira Okafor  \nTomas Lindqvist \nZoë Müller  \n"
    transform = likewise.learn([("Mira Okafor", "Okafor, Mira")], "surname first", text)
    assert transform.apply(text) == "Okafor, Mira  \nLindqvist, Tomas \nMüller, Zoë  \n"
