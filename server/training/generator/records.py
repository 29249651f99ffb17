"""Programs over the named slots of a record, such as a log line's date, level and message."""

from collections.abc import Iterable

from likewise.language import engine
from likewise.language.english import series
from likewise.language.patterns import Pattern, escape
from likewise.language.program import Program, each_line
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.language.tokens import TOKENS
from training.generator.changes import Change, change
from training.generator.drawing import Draft, Draw, Misfit, Reading, combine
from training.generator.sources import SLOT, Line
from training.generator.spans import TYPES

_LAYOUTS = {
    1: ("@",),
    2: ("@ @", "@, @", "@: @", "@ (@)", "@ - @", "@=@", "@\t@", "@,@", '"@": "@",', "[@] @"),
    3: ("@ @ @", "@,@,@", "@: @ (@)", "@ | @ | @", "@\t@\t@", "@ - @, @"),
}


def edit_slots(draw: Draw) -> Draft:
    places = _places(draw, draw.pick((1, 1, 1, 1, 2)))
    pattern, slots = _pattern(draw, places), draw.model.slots
    kinds, changes = zip(
        *(change(draw, slots[place].kind, _name(draw, place)) for place in places), strict=True
    )

    def build(*chosen: Change) -> Program:
        changed = {place: one.pieces(place + 1) for place, one in zip(places, chosen, strict=True)}
        return _rewritten(pattern, _in_place(draw.model, changed))

    words = draw.say(" and |, then |, and also  ~ , | and |; ").join(one.words for one in changes)
    return Draft("multi-step" if places[1:] else kinds[0], combine(build, words, *changes))


def pick_slots(draw: Draw) -> Draft:
    places = _places(draw, draw.pick((1, 1, 2, 2, 3)))
    pattern, names = _pattern(draw, places), [_name(draw, place) for place in places]
    draw.omit_header()
    texts = draw.pick(_LAYOUTS[len(places)]).split("@")
    pieces = [
        piece for text, place in zip(texts, places, strict=False) for piece in (text, Capture(place + 1))
    ]
    if places[1:]:
        phrasings = "{extract} {list}|write {steps}|rewrite each line as {steps} ~ {list}|{steps}|just {list}"
    else:
        phrasings = "{extract} {list}|reduce each line to {list} ~ {list}|{list} only|just {list}"
    words = draw.say(phrasings, list=series(names), steps=", then ".join(names))
    kind = "extract" if places == sorted(places) else "reorder"
    return Draft(kind, Reading(_rewritten(pattern, [*pieces, texts[-1]]), words, (), ()))


def swap_slots(draw: Draw) -> Draft:
    one, other = places = sorted(_places(draw, 2))
    draw.omit_header()
    pieces = _in_place(draw.model, {one: (Capture(other + 1),), other: (Capture(one + 1),)})
    phrasings = "swap {one} and {other}|exchange {one} with {other}|switch {one} and {other} around"
    phrasings += " ~ swap {one} and {other}|flip {one} and {other}|{one} <-> {other}"
    words = draw.say(phrasings, one=_name(draw, one), other=_name(draw, other))
    return Draft("reorder", Reading(_rewritten(_pattern(draw, places), pieces), words, (), ()))


def _places(draw: Draw, count: int) -> list[int]:
    named = [place for place, slot in enumerate(draw.model.slots) if slot.name and slot.kind != "note"]
    named = [
        place for place in named if not draw.conversion or draw.conversion.suits(draw.model.slots[place].kind)
    ]
    if len(named) < count:
        raise Misfit
    return draw.random.sample(named, count)


def _name(draw: Draw, place: int) -> str:
    return draw.say("the {name}", name=draw.model.slots[place].name)


def _pattern(draw: Draw, places: Iterable[int]) -> Pattern:
    """The model line's template, with a group for each slot.

    Lines go in which two slots hold the same text, and so do other templates' lines with a slot like these.
    """
    model = draw.model
    texts = SLOT.split(model.template)[::3]
    shapes = [
        " *" if slot.kind == "indent" else TOKENS[TYPES[slot.kind][0]].source if slot.kind in TYPES else ".*?"
        for slot in model.slots
    ]
    source = "".join(f"{escape(text)}({shape})" for text, shape in zip(texts, shapes, strict=False))
    source = f"^{source}{escape(texts[-1])}$"
    wanted = {label for place in places for label in model.slots[place][:2]}

    def is_clear(line: Line) -> bool:
        groups = engine.split(source, range(1, len(shapes) + 1), line.text + "\n")[1:-1]
        if line.template == model.template:
            return groups == [slot.text for slot in line.slots] and len(set(groups)) == len(groups)
        return not groups and wanted.isdisjoint(label for slot in line.slots for label in slot[:2])

    draw.narrow(is_clear)
    return Pattern(source)


def _in_place(model: Line, changed: dict[int, tuple[Piece, ...]]) -> list[Piece]:
    first, *texts = SLOT.split(model.template)[::3]
    slots = (changed.get(place, (Capture(place + 1),)) for place in range(len(texts)))
    return [first, *(piece for slot, text in zip(slots, texts, strict=True) for piece in (*slot, text))]


def _rewritten(pattern: Pattern, pieces: Iterable[Piece]) -> Program:
    return each_line(Rewrite(pattern, tuple(piece for piece in pieces if piece != "")))
