"""Folds a step's guard and its choice of occurrence into its pattern, so that one regex says it all."""

from dataclasses import replace

from likewise.language import engine
from likewise.language.columns import delimiter_of, picking, rearranging, skipping_to
from likewise.language.conditions import Combination, Matches, Not, all_of, negate
from likewise.language.conversions.base import Conversion
from likewise.language.edits import Branch, Chain
from likewise.language.node import Condition, Edit
from likewise.language.parts import Collect
from likewise.language.pattern_tree import (
    KEEP,
    SKIP,
    Characters,
    Repeat,
    UnknownSyntaxError,
    is_anchored,
    is_self_contained,
    parse,
    shortest,
)
from likewise.language.patterns import Pattern, enclosed, repeated, uncaptured
from likewise.language.places import At
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Piece, Rewrite
from likewise.language.steps import Each
from likewise.language.templates.structure import Reach
from likewise.language.templates.substitution import Fits, Substitute, regex_of
from likewise.language.units import Within


def lower(program: Program) -> tuple[str, str] | None:
    """The regex and replacement that do the same, replacing every match in each line, if there are any."""
    match program.steps:
        case (Each() as step,) if rewrite := folded(
            step, reach="across" if step.edit.spans_lines else "line"
        ):
            replacement = replacement_of(rewrite.pieces)
            return None if replacement is None else (rewrite.pattern.source, replacement)
    return None


def as_regexes(program: Program) -> Program:
    """The program with a portable regex in place of each template that has one.

    Those match within a line, see brackets to a fixed depth, and look for no match inside a match.
    """

    def lowered(node: object) -> object:
        if isinstance(node, Fits):
            return Matches(Pattern(regex_of(node.pattern, "portable")), node.english())
        if isinstance(node, Substitute) and (rewrite := node.as_rewrite("portable")):
            return replace(rewrite, label=node.english())
        return node

    return program.mapped(lowered)


def folded(step: Each, *, for_chunks: bool = False, reach: Reach = "line") -> Rewrite | None:
    """The step as one rewrite of every match. With `for_chunks`, its pattern may take in line ends."""
    step = unbranched(step)
    if step.when and step.otherwise:
        return None
    edit, guard = step.edit, step.when
    rewrite = edit.as_rewrite(reach) if isinstance(edit, Substitute) else as_rewrite(edit)
    try:
        every = rewrite and without_which(rewrite)
        return _guarded(every, guard, for_chunks) if every and guard else every
    except UnknownSyntaxError:
        return None


def unbranched(step: Each) -> Each:
    """The same step, with conditions that only hold an edit back moved into its guard."""
    match step:
        case Each(Branch(condition, then, None), guard, None):
            return unbranched(Each(then, all_of(guard, condition) if guard else condition))
    return step


def as_rewrite(edit: Edit) -> Rewrite | None:
    match edit:
        case Rewrite():
            return edit
        case Within(units, (Each(inner, which, None),), None):
            return Rewrite(units, (Capture(0, inner),), which)
        case Within():
            return rearranging(edit)
        case Collect():
            return picking(edit)
    if conversions_of(edit):
        return Rewrite(Pattern("^.*$" if edit.run("") else "^.+$"), (Capture(0, edit),))
    return None


def conversions_of(edit: Edit) -> tuple[Conversion, ...]:
    """The conversions that the edit runs in turn, or none if it does anything else."""
    edits = edit.edits if isinstance(edit, Chain) else (edit,)
    conversions = tuple(inner for inner in edits if isinstance(inner, Conversion))
    return conversions if len(conversions) == len(edits) else ()


def without_which(rewrite: Rewrite) -> Rewrite | None:
    """A rewrite whose pattern matches only the occurrence that this one picks."""
    if rewrite.which is None:
        return rewrite
    tree = parse(rewrite.pattern.source)
    if not isinstance(rewrite.which, At) or len(rewrite.which.places) != 1 or not is_self_contained(tree):
        return None
    place = rewrite.which.places[0]
    delimiter = delimiter_of(rewrite.pattern)
    if delimiter and place > 0:
        skipped, field = skipping_to(delimiter, place)
        return Rewrite(Pattern(f"^({skipped})({field})"), (Capture(1), *_shifted(rewrite.pieces, 2)))
    if place == 0 or (place != 1 and not shortest(tree)):
        return None
    source = _embeddable(rewrite.pattern.source)
    if abs(place) == 1 and shortest(tree) and (is_anchored(tree) or is_anchored(tree, "end")):
        return replace(rewrite, which=None)
    if place == -1 and _cannot_overlap(source):
        return Rewrite(Pattern(f"{source}(?!.*?{source})"), rewrite.pieces)
    earlier = f"(?>.*?{uncaptured(source)})"
    uses_match = any(capture.group == 0 for capture in rewrite.captures())
    target = f"({source})" if uses_match else source
    kept = 1
    if place == 1 and not shortest(tree):
        pattern = f"^(?>(.*?){target})"
    elif place >= -1:
        skipped = earlier * (place - 1) if place in (1, 2) else earlier + _times(place - 1)
        pattern = f"^({skipped}.*?){target}"
    else:
        pattern, kept = f"^({earlier}*)(?>(.*?){target})(?={repeated(earlier, -place - 1)})", 2
    pieces = _shifted(rewrite.pieces, kept + uses_match)
    return Rewrite(Pattern(pattern), (*map(Capture, range(1, kept + 1)), *pieces))


def lookahead(condition: Condition) -> str | None:
    """A pattern that takes no text and matches at the start of just the lines that the condition picks."""
    match condition:
        case Matches(pattern) if is_self_contained(parse(pattern.source)):
            source = _embeddable(uncaptured(pattern.source))
            return f"(?={source[1:]})" if source.startswith("^") else f"(?=.*{source})"
        case Fits(template):
            return lookahead(Matches(Pattern(regex_of(template, "line").replace(KEEP.source, ""))))
        case Not(Not(inner)):
            return lookahead(inner)
        case Not(inner) if (found := lookahead(inner)) is not None:
            return "(?!" + found[3:] if isinstance(inner, Matches) else f"(?!{found})"
        case Combination(conjunction, conditions):
            parts = [part for inner in conditions if (part := lookahead(inner)) is not None]
            if parts and len(parts) == len(conditions):
                return "".join(parts) if conjunction == "and" else f"(?:{'|'.join(parts)})"
    return None


def replacement_of(pieces: tuple[Piece, ...]) -> str | None:
    text = ""
    for piece in reversed(pieces):
        if isinstance(piece, str):
            text = piece.replace("\\", "\\\\").replace("$", "$$").replace("\n", r"\n") + text
        elif piece.edit is None:
            text = (f"${{{piece.group}}}" if text[:1].isdigit() else f"${piece.group}") + text
        elif conversions := conversions_of(piece.edit):
            tags = "".join(f"/{conversion.tag()}" for conversion in conversions)
            text = f"${{{piece.group}:{tags}}}{text}"
        else:
            return None
    return text


def _guarded(rewrite: Rewrite, guard: Condition, for_chunks: bool) -> Rewrite | None:
    wanted, unwanted = lookahead(guard), lookahead(negate(guard))
    if wanted is None or unwanted is None:
        return None
    tree, source = parse(rewrite.pattern.source), _embeddable(rewrite.pattern.source)
    if source.startswith("^"):
        pattern = f"^{wanted}{source[1:]}"
    elif source == "$" and rewrite.template() is not None and not rewrite.captures():
        return Rewrite(Pattern(f"^{wanted}.*$"), (Capture(0), *rewrite.pieces))
    elif for_chunks:
        pattern = rf"^{unwanted}.*\n{SKIP.source}|{source}"
    elif shortest(tree):
        pattern = f"^{unwanted}.*{SKIP.source}|{source}"
    else:
        pattern = f"(?<=^{wanted}.*){source}"
    return Rewrite(Pattern(pattern), rewrite.pieces)


def _shifted(pieces: tuple[Piece, ...], by: int) -> list[Piece]:
    return [piece if isinstance(piece, str) else replace(piece, group=piece.group + by) for piece in pieces]


def _embeddable(source: str) -> str:
    return f"(?i:{source[4:]})" if source.startswith("(?i)") else enclosed(source)


def _times(count: int) -> str:
    return f"{{{count}}}" if count > 0 else "*"


def _cannot_overlap(source: str) -> bool:
    """Whether a search from inside one match never runs on into the next."""
    match parse(source).branches:
        case ((Characters() | Repeat(Characters(), 1, None, "" | "+"),),):
            return True
        case (terms,) if engine.group_count(source) == 0:
            letters = [term.literal if isinstance(term, Characters) else None for term in terms]
            return None not in letters and letters[0] not in letters[1:]
    return False
