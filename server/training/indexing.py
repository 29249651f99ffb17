"""Builds the index of the recipe book that ships: `python -m training.indexing`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from likewise.language.conditions import Not
from likewise.language.node import Step
from likewise.language.pattern_tree import Characters, parse
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute
from likewise.recipes import terms
from likewise.recipes.index import FOLDER, Index
from likewise.recipes.opening import draft_of, fillings, without_marks
from likewise.recipes.postings import Postings, by_rarity
from likewise.recipes.reading import Recipe, all_recipes


def index_of(recipes: Sequence[Recipe]) -> Index:
    steps = [(number, *entry) for number, recipe in enumerate(recipes) for entry in _entries(recipe)]
    owners, needs, looks = zip(*steps, strict=True)
    wordings = [
        (number, terms.said(text))
        for number, each in enumerate(recipes)
        for text in (each.name, *each.wordings)
    ]
    askers, said = zip(*wordings, strict=True)
    return Index(
        [[each.name, each.rule, _words(each)] for each in recipes],
        Postings.of([{"": -len(each)} | dict.fromkeys(each, 1) for each in needs], owners),
        Postings.of(by_rarity(looks), owners),
        Postings.of(by_rarity(said), askers),
    )


def filled(recipe: Recipe) -> Program:
    """The recipe as its rows use it. Raises ValueError if it does not make them."""
    first = next(row for row in recipe.rows if row.before != row.after)
    before, after = ([line for lines in side for line in lines] for side in zip(*recipe.rows, strict=True))
    for program in fillings(draft_of(recipe.rule), first):
        program = program.in_syntax("unknown").settled("\n".join([*before, ""]))
        if program.output(before) == after:
            return program
    raise ValueError(f'The recipe "{recipe.name}" does not make its rows.')


def _words(recipe: Recipe) -> str:
    return " ".join(dict.fromkeys(terms.meaning(" ".join([recipe.name, *recipe.wordings]))))


def _entries(recipe: Recipe) -> Iterator[tuple[set[str], set[str]]]:
    """For each step and each row that it works on: what an edit needs, and what the row's looks like."""
    drafted, steps = draft_of(recipe.rule).program.steps, filled(recipe).steps
    made = [row.before for row in recipe.rows]
    for draft, step in zip(drafted if len(drafted) == len(steps) else steps, steps, strict=True):
        given, made = made, [tuple(Program((step,)).output(lines)) for lines in made]
        rows = [row for row, old, new in zip(recipe.rows, given, made, strict=True) if old != new]
        edits = [("\n".join(before), "\n".join(after)) for before, after in rows]
        for before, after in edits[:2]:
            held = terms.held("<", before) | terms.held(">", after)
            yield (_needs(draft) & held) | {"kept" if after else "gone"}, terms.looks(before, after)
        if not edits:
            yield _needs(draft) | {"kept"}, set()


def _needs(step: Step) -> set[str]:
    sides: tuple[Sequence[object], Sequence[object]] = ((), ())
    match step:
        case Each(Substitute(pattern, replacement)):
            sides = (pattern.elements, replacement)
        case Each(Rewrite(pattern, pieces)):
            sides = (_literals(pattern.source), pieces)
        case Keep(Not(Fits(pattern))):
            sides = (pattern.elements, ())
    return {
        term
        for side, elements in zip("<>", sides, strict=True)
        for text in elements
        if isinstance(text, str)
        for term in terms.needed(side, without_marks(text))
    }


def _literals(source: str) -> list[str]:
    """The runs of characters that every match holds."""
    branches = parse(source).branches
    row = branches[0] if len(branches) == 1 else ()
    return ["".join((isinstance(term, Characters) and term.literal) or " " for term in row)]


def main() -> None:
    index, folder = index_of(list(all_recipes())), Path(str(FOLDER))
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in index.recipes)
    (folder / "rules.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    arrays = {
        f"{name} {part}": array
        for name in Index._fields[1:]
        for part, array in getattr(index, name)._asdict().items()
    }
    np.savez(folder / "postings.npz", **arrays)


if __name__ == "__main__":
    main()
