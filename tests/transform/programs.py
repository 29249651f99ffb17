"""Short ways to build programs, and seeded random programs and texts."""

from likewise.language.conditions import Combination, Matches, Not
from likewise.language.conversions.case import Case
from likewise.language.edits import Branch, Chain
from likewise.language.ordering import Move, Select, Swap
from likewise.language.parts import Collect
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.units import WORDS, Within, fields

UPPER, LOWER = Case("upper"), Case("lower")


def rewrite(source, *pieces, place=None):
    """Pieces are texts, group numbers, or pairs of a group number and an edit."""
    built = [
        piece if isinstance(piece, str) else Capture(*(piece if isinstance(piece, tuple) else (piece,)))
        for piece in pieces
    ]
    return Rewrite(Pattern(source), tuple(built), None if place is None else At((place,)))


def has(source):
    return Matches(Pattern(source))


def program(*steps):
    """An edit among the steps applies to each line."""
    return Program(tuple(step if hasattr(step, "local") else Each(step) for step in steps))


SWAP = rewrite(r"^(\S+) (\S+)$", 2, ", ", 1)

_ATOMS = [
    "a", "b", "ab", ",", " ", ", ", r"\.", "-", "/", "é", "'", r"\$", r"\\", "&", r"\d", r"\w", r"\S", r"\s",
    ".", r"\p{L}", r"\p{Lu}", r"\p{Ll}", "[^,]", r"[\w.-]", r"[^\W\d]", r"[^\s,]", r"\W", r"\D", "[ab]",
    r"[\]^]",
]  # fmt: skip
_LOOKS = [r"\b", r"(?<!\d)", r"(?<=,)", r"(?<![\w.])", r"(?!\d)", "(?=,)", r"(?![\w-])", "(?= a)"]
_QUANTIFIERS = ["", "", "", "+", "+", "+", "*", "?", "{2}", "+?", "*?", "++", "{1,2}"]
_CONSTANTS = ["<", ">", "x", "1", "$1", "\\1", "&", "/", "~", " ", "'\"", "|", "é", "\t", "${0}", "\\"]
_WORDS = [*'abB1,,  .-éÉ\'""/$\\&_]語😀', "ab", "Ab", "23", ", ", ',"a,b",']


def random_pattern(generator):
    """A pattern, and how many groups it has."""
    source, groups = "", 0
    for _ in range(generator.randint(1, 4)):
        term = random_term(generator)
        if generator.random() < 0.45:
            term, groups = f"({term})", groups + 1
        source += term
    start = generator.choice(["", "", "", "^", "^", "^(?:.*?)", generator.choice(_LOOKS)])
    end = generator.choice(["", "", "", "$", ".*$", generator.choice(_LOOKS)])
    shape = generator.choice(["{}"] * 12 + ["(?i){}", "'[^']*'(*SKIP)(*F)|{}", "{}|b,"])
    if r"\p{L" in source and "(?i)" in shape:
        shape = "{}"
    return shape.format(start + source + end), groups


def random_term(generator):
    atom, quantifier = generator.choice(_ATOMS), generator.choice(_QUANTIFIERS)
    if generator.random() < 0.12:
        other = generator.choice(_ATOMS) + generator.choice(["", "+"])
        shape = generator.choice(["(?:{}|{})", "(?:{}{})", "(?>{}|{})"])
        return shape.format(atom, other) + generator.choice(["", "?", "{2}"])
    return atom + quantifier


def random_rewrite(generator, nested=False):
    source, groups = random_pattern(generator)
    pieces = []
    for _ in range(generator.randint(0, 3)):
        group, roll = generator.randint(0, groups), generator.random()
        if roll < 0.45:
            pieces.append(generator.choice(_CONSTANTS) if roll > 0.01 or nested else "\n")
        elif roll < 0.87:
            pieces.append(group)
        else:
            inner = random_rewrite(generator, True) if roll > 0.98 else generator.choice([UPPER, LOWER])
            pieces.append((group, inner))
    return rewrite(source, *pieces, place=generator.choice([None] * 7 + [1, 1, 2, -1, -1, -2, 3]))


def random_condition(generator):
    roll = generator.random()
    if roll < 0.2:
        return Not(random_condition(generator))
    if roll < 0.35:
        parts = (random_condition(generator), random_condition(generator))
        return Combination(generator.choice(["and", "or"]), parts)
    return has(generator.choice([random_pattern(generator)[0], "a", "^a", ",$", r"\d", r"^\s*$"]))


def random_columns(generator):
    first, second = generator.choices([1, 1, 2, 2, 3, 4, -1, -1], k=2)
    steps = [
        Swap(first, second),
        Move(At((first,)), second),
        Select((first, second)),
        Keep(Not(At((first,)))),
    ]
    chosen = generator.sample([*steps, Each(UPPER, At((first,)))], generator.choice([0, 1, 1, 1, 1]))
    if generator.random() < 0.1:
        return Collect(fields(","), which=At((-1,)))
    units = generator.choice([fields(","), fields(","), WORDS])
    return Within(units, tuple(chosen), generator.choice([None, None, ",", ";"]))


def random_step(generator):
    roll = generator.random()
    guard = random_condition(generator) if generator.random() < 0.4 else None
    if roll < 0.05:
        guard = generator.choice(
            [At((2,)), At((1, -1)), Not(At((1,))), Range(2), Range(2, 5), Range(1, -1, 2)]
        )
    if 0.05 < roll < 0.17:
        return Each(random_columns(generator), guard)
    if roll > 0.92:
        return Keep(random_condition(generator))
    if roll > 0.86:
        return Each(Chain((random_rewrite(generator), random_rewrite(generator))), guard)
    if roll > 0.82:
        return Each(Branch(random_condition(generator), random_rewrite(generator)), guard)
    if roll > 0.79:
        return Each(UPPER, guard)
    otherwise = random_rewrite(generator) if guard and roll > 0.7 else None
    return Each(random_rewrite(generator), guard, otherwise)


def random_program(generator):
    return Program(tuple(random_step(generator) for _ in range(generator.choice([1, 1, 1, 1, 2]))))


def random_lines(generator, count, extras=()):
    words = [*_WORDS, *extras]
    return ["".join(generator.choices(words, k=generator.randint(0, 9))) for _ in range(count)]
