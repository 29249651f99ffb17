"""Random editing, replayed against a reference buffer in each position encoding."""

import random
import re
from contextlib import suppress

import pytest

from likewise import Error, Transform, learn
from likewise.editing.buffer import Request
from likewise.editing.comments import comment_starts
from likewise.editing.document import Position
from likewise.editing.lesson import find_lesson
from likewise.editing.outcome import outcome_of
from likewise.editing.patches import patch_of_splices
from likewise.editing.proposals import forecast_for, proposal_of
from likewise.language.carrying import Enumerate
from likewise.language.conditions import Matches, Not
from likewise.language.ordering import Sort
from likewise.language.patterns import Pattern
from likewise.language.program import Program, each_line
from likewise.language.reshaping import Join
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Keep
from tests.editing.typist import Typist

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
TEXTS = [*"ab ,é😀\u0301\f\v\x85\u2028\udc80\n\n\n", "\r\n", "word", "x\ny\n"]
PROGRAMS = [
    each_line(Rewrite(Pattern("a"), ("😀é",))),
    each_line(Rewrite(Pattern("$"), (";",))),
    each_line(Rewrite(Pattern(","), ("\n",))),
    Program((Keep(Not(Matches(Pattern("a")))),)),
]


def random_text(generator, most, texts=TEXTS):
    return "".join(generator.choices(texts, k=generator.randint(0, most)))


def random_change(generator, text, texts=TEXTS):
    """Its columns may lie past the end of a line, or inside a character."""
    line = generator.randint(0, text.count("\n") + 1)
    start = (line, generator.randint(0, 8))
    end = max(start, (line + generator.choice([0, 0, 0, 1, 2]), generator.randint(0, 12)))
    places = [{"line": line, "character": column} for line, column in (start, end)]
    return {
        "range": dict(zip(("start", "end"), places, strict=True)),
        "text": random_text(generator, 3, texts),
    }


def apply(typist, request):
    outcome = outcome_of(typist.advisor().forecast(request))
    if outcome.patch.changes:
        typist.buffer.expect([outcome.state], outcome.patch.first_line)
    make(typist, outcome.patch.changes)
    assert typist.text == outcome.patch.document.text


def make(typist, changes):
    ranges = [({"start": place(start), "end": place(end)}, text) for text, start, end in reversed(changes)]
    typist.change([{"range": span, "text": text} for span, text in ranges])


def place(position: Position):
    return {"line": position.line, "character": position.column}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_buffer_and_its_history_follow_any_edits(encoding):
    generator, texts = random.Random(encoding), [*TEXTS, "\n# transform: x\n", "# a => b\n"]
    for _ in range(120):
        original = generator.choice(["", "\ufeff"]) + random_text(generator, 30)
        typist = Typist(original, encoding)
        for _ in range(6):
            typist.time += generator.choice([0, 60])
            typist.change(
                [random_change(generator, typist.text, texts) for _ in range(generator.randint(1, 2))]
            )
            state = typist.buffer.snapshot()
            lines = state.document.lines
            assert (state.document.text, state.document.size) == (typist.text, len(typist.text))
            assert state.comment_starts == comment_starts(lines)
            rewound = lines[:]
            for hunk in reversed(state.hunks):
                assert tuple(lines[hunk.start : hunk.stop]) == hunk.live
                rewound[hunk.start : hunk.stop] = hunk.versions[0].lines
            assert rewound == re.split("\r?\n", original.removeprefix("\ufeff"))
            lesson = find_lesson(state, Request(range(len(lines)), deliberate=True), bool)
            for edit in lesson.revisions if lesson else ():
                assert tuple(lines[edit.start : edit.stop]) == edit.after


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_edits_lead_to_what_the_library_makes_of_the_text(encoding):
    generator = random.Random(encoding)
    for _ in range(300):
        text = generator.choice(["", "\ufeff"]) + random_text(generator, 40)
        transform = Transform.of(generator.choice(PROGRAMS))
        typist = Typist(text, encoding)
        apply(typist, Request(transform=transform))
        assert typist.text == transform.apply(text)


@pytest.mark.parametrize("program", PROGRAMS)
def test_no_line_is_transformed_twice(program):
    generator, transform = random.Random(3), Transform.of(program)
    for _ in range(60):
        rows = [f"<{number}>{generator.choice(['a', 'b', 'a,b', 'b,b'])}\n" for number in range(10)]
        typist = Typist("".join(rows))
        if generator.random() < 0.5:
            apply(typist, Request(range(generator.randrange(4), 5), selection_only=True, transform=transform))
            untouched = rows[5:]
        else:
            untouched = rows
        for row in generator.sample(untouched, 3):
            typist.time += generator.choice([0, 60, 3600])
            generator.choice([typist.paste, typist.retype])(row, transform.apply(row))
        apply(typist, Request(transform=transform))
        assert typist.text == transform.apply("".join(rows))


RULES = [
    "f($a, $b) => f($b, $a)",
    "f($a, $b) => $a == $b",
    "f($a, $b) => @x$\\nf($a, $b)",
    "f($_, $_) => @line",
]
STATEMENTS = [
    "f(a, b)",
    "x",
    "",
    "f(\n  c,\n  d,\n)",
    "f(e,\n  f(g, h))",
    "# f(i, j)",
    "g(\n  f(k, l),\n)",
    "f(m, [\n  n,\n])",
]


@pytest.mark.parametrize("rule", RULES)
def test_the_places_of_a_rule_that_spans_lines_can_be_changed_one_without_another(rule):
    generator, transform = random.Random(rule), learn([], rule, path="a.py")
    for _ in range(60):
        text = "".join(f"{statement}\n" for statement in generator.choices(STATEMENTS, k=6))
        typist = Typist(text, path="a.py")
        forecast = forecast_for(typist.buffer.snapshot(), transform)
        assert patch_of_splices(forecast.state.document, forecast.sites).document.text == transform.apply(
            text
        )
        for site in forecast.sites:
            assert tuple(transform.program.output(site.old)) == site.new
        picker = Typist(text)
        changes = proposal.changes if (proposal := proposal_of(forecast)) else []
        assert len(changes) == len(forecast.sites)
        make(picker, changes)
        assert picker.text == transform.apply(text)
        for _ in range(2):
            apply(typist, Request(transform=transform))
            assert typist.text == transform.apply(text)


def test_any_editing_after_a_transform_leads_to_a_result_or_a_refusal():
    generator, texts = random.Random(11), ["a", ", ", "(", ")", "\n", "f(m, n)", "\n# transform: sort\n", ""]
    for _ in range(12):
        typist = Typist("\n".join(generator.choices(STATEMENTS, k=5)), path="a.py")
        apply(typist, Request(instruction=generator.choice(RULES)))
        for _ in range(4):
            typist.change([random_change(generator, typist.text, texts)])
            line = generator.randrange(typist.text.count("\n") + 1)
            request = Request(
                range(line, line + generator.choice([1, 3])), generator.random() < 0.3, deliberate=True
            )
            advisor = typist.advisor()
            assert all(mark.line <= typist.text.count("\n") for mark in advisor.doubts + advisor.suggestions)
            with suppress(Error):
                assert len(advisor.forecast(request).samples) <= len(advisor.forecast(request).sites)
                apply(typist, request)


NUMBER, SORT, JOIN = (Transform.of(Program((step,))) for step in (Enumerate(), Sort(), Join("+")))


@pytest.mark.parametrize("transform", [NUMBER, SORT, JOIN])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_steps_over_the_whole_list_give_what_the_library_does(transform, end):
    generator = random.Random(5)
    for _ in range(100):
        text = random_text(generator, 20, ["a", "b", "😀", end]) + generator.choice(["z", end])
        typist = Typist(text)
        apply(typist, Request(transform=transform))
        assert typist.text == transform.apply(text)


def test_lines_numbered_by_hand_or_as_a_selection_are_not_numbered_twice():
    typist = Typist("ash\nbox\nelm\nfir\noak\nyew\n")
    apply(typist, Request(range(4, 6), selection_only=True, transform=NUMBER))
    typist.retype("box\n", "")
    typist.retype("fir", "3. fir")
    apply(typist, Request(transform=NUMBER))
    assert typist.text == "1. ash\n2. elm\n3. fir\n4. oak\n5. yew\n"


def test_a_join_does_not_bring_back_a_deleted_line():
    typist = Typist("ash\nbox\nelm\n")
    typist.paste("box\n", "")
    apply(typist, Request(transform=JOIN))
    assert typist.text == "ash+elm\n"


def test_another_comment_keeps_its_place_when_lines_move():
    typist = Typist("yew\noak\nash\n")
    typist.type_line(1, "# transform: later")
    typist.type_line(0, "# transform: now")
    apply(typist, Request(range(1), transform=SORT))
    assert typist.text == "ash\n# transform: later\noak\nyew\n"
