"""Where in a line an edit happens: what sort of span, which of them, and inside what."""

import re
from collections.abc import Callable
from dataclasses import replace

from likewise.language import engine
from likewise.language.patterns import balanced, escape, none_of, repeated, whole_word
from likewise.language.places import At
from likewise.language.tokens import TOKENS
from likewise.language.units import fields
from training.generator.changes import Change
from training.generator.drawing import Draw, Misfit, Reading, combine
from training.generator.sources import Line
from training.generator.spans import LINE, TYPES, Target, occurrence
from training.generator.wording import MARKS, PAIRS


def target(draw: Draw) -> Reading[Target]:
    choices: dict[Callable[[Draw], Reading[Target]], int]
    if draw.source.delimiter:
        choices = {column: 10, token: 2, literal: 3, side: 1}
    else:
        choices = {token: 9, word: 4, literal: 6, side: 4, enclosed: 5, characters: 2, neighbour: 1, line: 2}
    if draw.conversion and not draw.conversion.suits("word") and not draw.conversion.suits("line"):
        return draw.pick((column, column, token) if draw.source.delimiter else (token, token, token, line))(
            draw
        )
    return draw.random.choices(list(choices), list(choices.values()))[0](draw)


def token(draw: Draw) -> Reading[Target]:
    kind, source, noun = token_type(draw)
    rivals = [Target(kind, TOKENS["decimal"].source)] if kind == "number" else []
    return _scoped(draw, Reading(Target(kind, source), noun, rivals, ()), 0.15)


def token_type(draw: Draw) -> tuple[str, str, str]:
    """A kind of slot, its pattern and a noun for it. Lines in which the pattern finds anything else go."""
    kind = draw.pick(slot.kind for slot in draw.model.slots if slot.kind in TYPES)
    name, nouns = TYPES[kind]
    source = TOKENS[name].source
    draw.narrow(
        lambda line: engine.spans(source, line.text) == [s.span for s in line.slots if s.kind == kind]
    )
    return kind, source, draw.say(nouns)


def word(draw: Draw) -> Reading[Target]:
    if draw.model.text.strip().count(" ") < 2:
        raise Misfit
    if draw.chance(0.75):
        rivals = [Target("word", TOKENS["name"].source)]
        return occurrence(draw, Reading(Target("word", TOKENS["word"].source), "word", rivals))
    size, letter = draw.random.randint(4, 6), draw.pick("abcelmst")
    source, noun = draw.pick(
        (
            (r"\b\p{Lu}\p{Ll}+\b", "capitalised word|capitalized word"),
            (r"\b\p{Lu}{2,}\b", "all-caps word|uppercase word"),
            (
                rf"\b\p{{L}}{{{size + 1},}}\b",
                f"word longer than {size} letters|word of {size + 1} or more letters",
            ),
            (rf"\b\p{{L}}{{{size}}}\b", f"{size}-letter word"),
            (rf"\b{letter}\p{{L}}*\b", f'word starting with "{letter}"|word beginning with "{letter}"'),
            (rf"\b\p{{L}}*{letter}\b", f'word ending in "{letter}"'),
        )
    )
    draw.narrow(lambda line: re.fullmatch(r"[^\W\d_]+(?:[,.:?!]? [^\W\d_]+)*[.?!]?", line.text) is not None)
    rivals = [Target("word", f"(?i:{source})")] * (f'"{letter}"' in noun)
    rivals += [Target("word", r"\b\p{Lu}\p{L}*\b")] * noun.startswith("capitali")
    return occurrence(draw, Reading(Target("word", source), draw.say(noun), rivals))


def literal(draw: Draw) -> Reading[Target]:
    if draw.chance(0.6):
        mark = draw.pick(character for character in draw.model.text.strip() if character in MARKS)
        draw.narrow(lambda line: not line.text.startswith(mark) or not mark.isspace())
        guesses = [Target("mark", source) for source in (TOKENS["punctuation"].source, "^.", ".$")]
        return _scoped(draw, Reading(Target("mark", escape(mark)), draw.mark(mark), (), guesses), 0.35)
    text = common_word(draw)
    draw.narrow(lambda line: f"{text}'s" not in line.text.replace("’", "'"))
    rivals = [Target("literal", source) for source in (escape(text), f"(?i:{whole_word(text)})")]
    guesses = [Target("literal", TOKENS["name"].source, At((place,))) for place in (1, 2, 3, -1)]
    some = _scoped(draw, Reading(Target("literal", whole_word(text)), draw.quote(text), rivals, ()), 0.2)
    return replace(some, guesses=some.guesses and [*some.guesses, *guesses])


def common_word(draw: Draw) -> str:
    """A word of the model line that several lines have."""
    words: list[str] = re.findall(r"\b[^\W\d_]{2,}\b", draw.model.text)
    return draw.pick(word for word in words if sum(word in line.text for line in draw.lines) > 3)


def column(draw: Draw) -> Reading[Target]:
    index = draw.pick(index for index, slot in enumerate(draw.model.slots) if slot.kind != "note")
    guesses = [cell(draw, other) for other in range(len(draw.model.slots))]
    return Reading(cell(draw, index), column_name(draw, index), (), guesses)


def cell(draw: Draw, index: int) -> Target:
    return Target(draw.model.slots[index].kind, fields(draw.source.delimiter).source, At((index + 1,)))


def column_name(draw: Draw, index: int) -> str:
    slots = draw.model.slots
    return draw.say(
        "the {nth} column|the {nth} field|column {number}|field {number}|the {name} column|the {name} field"
        "|the {nth} {mark}-separated value ~ {nth} column|col {number}|{name}|{name} column|field {number}",
        nth=draw.ordinal(index - len(slots) if index > len(slots) - 3 and draw.chance(0.6) else index + 1),
        number=index + 1,
        name=slots[index].name,
        mark=MARKS[draw.source.delimiter].partition("|")[0],
    )


def side(draw: Draw) -> Reading[Target]:
    """The text on one side of a mark, or between two."""
    text = draw.model.text.strip()
    mark = draw.pick(character for character in text[1:-1] if character in MARKS)
    place = draw.pick((1, 1, -1, -1, *range(2, min(text.count(mark), 5))))
    sign, other = escape(mark), none_of(mark)
    draw.narrow(lambda line: line.text == line.text.strip() and '"' not in line.text)
    skipped = ".*" if place < 0 else repeated(f"{other}*{sign}", place - 1) + f"{other}*"
    nth, following = draw.ordinal(place), draw.ordinal(place + 1) if place > 0 else ""
    options = [
        (Target("text", f"^{skipped}", after=sign), "before the {nth} {mark}|up to the {nth} {mark}"),
        (
            Target("text", ".+", before=f"^{skipped}{sign} *+"),
            "after the {nth} {mark}|following the {nth} {mark}",
        ),
    ]
    if following:
        between = Target("text", f"{other}+", before=f"^{skipped}{sign} *+", after=sign)
        options.append((between, "between the {nth} and {following} {mark}"))
    found, phrasings = draw.pick(options)
    draw.narrow(lambda line: line.text.count(mark) >= abs(place) or mark not in line.text)
    draw.narrow(lambda line: (part := found.extracted().run(line.text)) is None or part == part.strip() != "")
    where = draw.say(phrasings, nth=nth, following=following, mark=draw.mark(mark))
    words = draw.say("everything {where}|the text {where}|the part {where}|what comes {where}", where=where)
    return Reading(found, words, [replace(found, before=found.before.removesuffix(" *+"))])


def enclosed(draw: Draw) -> Reading[Target]:
    inside, pair, name = _inside(draw)
    if draw.chance(0.3):
        whole = Target("span", inside.before + inside.body + inside.after)
        noun = "markup tag|HTML tag|tag" if draw.source.domain in ("markup", "html") and pair == "<>" else ""
        words = draw.say(noun or ("quoted string" if pair[0] == pair[1] else "part in {name}"), name=name)
        return occurrence(draw, Reading(whole, words, (), ()))
    which = occurrence(draw, Reading(inside, f"pair of {name}", (), ()))
    where = which.words if which.meant.which else draw.say("the {name}|{name}", name=name)
    phrasings = "the text inside {where}|what is in {where}|the contents of {where}|the text between {where}"
    return replace(which, words=draw.say(phrasings, where=where))


def _inside(draw: Draw) -> tuple[Target, str, str]:
    opening, closing = pair = draw.pick(
        (pair[0], pair[1]) for pair in PAIRS if re.search(".+".join(map(re.escape, pair)), draw.model.text)
    )
    body = f"{none_of(opening)}*" if opening == closing else balanced(opening)
    stray = re.compile(r"\\|\w'\w|[(\[{][^)\]}]*[(\[{]")

    def is_paired(line: Line) -> bool:
        rest = engine.substitute(escape(opening) + body + escape(closing), (), line.text + "\n")
        return opening not in rest and closing not in rest and not stray.search(line.text)

    draw.narrow(is_paired)
    name = draw.say(PAIRS["".join(pair)])
    return Target("text", body, before=escape(opening), after=escape(closing)), "".join(pair), name


def characters(draw: Draw) -> Reading[Target]:
    size = draw.random.randint(2, 6)
    draw.narrow(lambda line: line.text == line.text.strip() and len(line.text) > size)
    found, phrasings = draw.pick(
        (
            (Target("characters", "^."), "the first character|the first char"),
            (Target("characters", ".$"), "the last character|the final char"),
            (Target("characters", f"^.{{{size}}}"), "the first {count} characters ~ first {count} chars"),
            (Target("characters", f".{{{size}}}$"), "the last {count} characters ~ last {count} chars"),
            (Target("characters", ".", At((size,))), "the {nth} character|character {size} ~ {nth} char"),
            (
                Target("characters", f".{{{size - 1}}}", before="^."),
                "characters 2 to {size}|characters 2-{size}",
            ),
        )
    )
    return Reading(found, draw.say(phrasings, count=draw.count(size), nth=draw.ordinal(size), size=size))


def neighbour(draw: Draw) -> Reading[Target]:
    text = common_word(draw)
    draw.narrow(lambda line: line.text.lower().count(text.lower()) < 2)
    context, phrasings = draw.pick(
        (
            (
                Target("word", r"\S+", before=f"{whole_word(text)} "),
                "the word after {text}|the word following {text}",
            ),
            (
                Target("word", r"\S+", after=f" {whole_word(text)}"),
                "the word before {text}|the word preceding {text}",
            ),
        )
    )
    rivals = [replace(context, body=TOKENS["name"].source)]
    return Reading(context, draw.say(phrasings, text=draw.quote(text)), rivals)


def line(draw: Draw) -> Reading[Target]:
    kind = next((slot.kind for slot in draw.model.slots if slot.text == draw.model.text), "line")
    draw.narrow(lambda line: kind == "line" or line.template == draw.model.template)
    words = draw.say("{each} line|the line|the whole line|all lines ~ lines|each line|whole line")
    return Reading(Target(kind, LINE), words, [Target(kind, "^.*")], ())


def _scoped(draw: Draw, spans: Reading[Target], probability: float) -> Reading[Target]:
    if not draw.chance(probability):
        return occurrence(draw, spans)
    if draw.source.delimiter:
        outer = column(draw)
        scope, where = outer.meant, f"in {outer.words}"
    elif not re.search(r"""[("'\[]""", draw.model.text):
        outer = side(draw)
        scope, where = outer.meant, f"in {outer.words}"
    else:
        scope, pair, name = _inside(draw)
        where = draw.say("inside the {name}|within {name}|in the {name}|between the {name}", name=name)
        if draw.chance(0.5):
            skipped = f"(?:{scope.before}{scope.body}{scope.after})*"
            scope = Target("text", f"{none_of(pair[0])}*", before=skipped)
            where = draw.say("outside the {name}|not in {name}|outside of {name}", name=name)
    unscoped = spans.meant.changed(Change(after="!"))
    inner = combine(lambda one: replace(one, scope=scope), spans.words, spans)
    some = occurrence(draw, inner)
    if inner.meant.changed(Change(after="!")).run(draw.model.text) == unscoped.run(draw.model.text):
        raise Misfit
    if some.meant.which:
        draw.narrow(lambda line: len((scope.extracted("\0").run(line.text) or "").split("\0")) == 1)
    return Reading(some.meant, f"{some.words} {where}", some.rivals)
