import re
from collections import Counter

import numpy as np
import pytest

from likewise.recipes.index import Index, shipped_index
from likewise.recipes.proposing import shortlist
from likewise.recipes.reading import BOOK, all_recipes, recipes_in
from training.indexing import filled, index_of

RECIPES = list(all_recipes())


@pytest.mark.parametrize("file", sorted(BOOK.iterdir()), ids=lambda file: file.name)
def test_each_recipe_makes_its_rows_and_is_found_by_the_first(file):
    index = shipped_index()
    for recipe in recipes_in(file):
        before, after = (
            [line for lines in side for line in lines] for side in zip(*recipe.rows, strict=True)
        )
        assert filled(recipe).output(before) == after
        assert len(recipe.wordings) > 1, recipe.name
        first = next(row for row in recipe.rows if row.before != row.after)
        assert recipe.name in [
            index.entry(number).name for number, *_ in shortlist(first, recipe.wordings[0])
        ]


def test_no_two_recipes_share_a_name_or_a_rule():
    def renamed(rule):
        names = {}
        return re.sub(r"(?<=[$«{])[a-z]\w*", lambda name: str(names.setdefault(name[0], len(names))), rule)

    for keys in ([each.name.lower() for each in RECIPES], [renamed(each.rule) for each in RECIPES]):
        assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_the_shipped_index_is_the_books():
    built, shipped = index_of(RECIPES), shipped_index()
    assert built.recipes == shipped.recipes, "Run `python -m training.indexing`."
    for name in Index._fields[1:]:
        assert all(map(np.array_equal, getattr(built, name), getattr(shipped, name)))
