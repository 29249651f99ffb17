"""Ex commands for Vim, to `:source` or to type."""

import re
from collections.abc import Iterator
from dataclasses import replace

from likewise.language.conditions import Combination, Matches, Not, negate
from likewise.language.conversions.base import Conversion
from likewise.language.edits import Branch, Chain
from likewise.language.lowering import lookahead, unbranched, without_which
from likewise.language.node import Condition, Edit, Step
from likewise.language.pattern_tree import (
    END,
    SKIP,
    START,
    Characters,
    Group,
    Mark,
    Reference,
    Repeat,
    Term,
    is_self_contained,
    shortest,
    walk,
)
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.transform.exports import common
from likewise.transform.exports.character_sets import (
    mask_of,
    member_mask,
    named_mask,
    ranges_of,
    spell,
    text_mask,
)
from likewise.transform.exports.common import InexpressibleError, lacks, look, tree_of

_CASED = "[:upper:][:lower:]"
_CLASSES = {
    r"\w": ("likewise_word", _CASED),
    r"[^\W\d_]": ("likewise_alphabetic", _CASED),
    r"\p{L}": ("likewise_letter", _CASED),
    r"\p{Lu}": ("likewise_capital", "[:upper:]"),
    r"\p{Ll}": ("likewise_small", "[:lower:]"),
    r"\p{M}": ("likewise_mark", ""),
    r"\d": ("likewise_digit", ""),
}
"""Vim's backtracking engine knows only Latin-1, so a variable lists each one's members in the buffer.

The other engine picks them out. It knows the letters that have a case; the rest come from the context.
"""
_ASCII, _LATIN_1 = 2**128 - 1, 2**256 - 1
_SETTINGS = "let likewise_options = [&gdefault, &magic] | set nogdefault magic"
_RESTORING = "let [&gdefault, &magic] = likewise_options"
_VARIABLE = re.compile("\0(\\w+)\0")
_SUFFIXES = {"?=": "@=", "?!": "@!", "?<=": "@<=", "?<!": "@<!", "?>": "@>"}
_MOST_GROUPS = 9
_LONGEST_PATTERN = 2_000
_MOST_ROUNDS = 30
_WIDEST_RANGE = 256
_OPTIONS = r"\%#=1\v\C"
"""The backtracking engine, since the other one gets lookarounds wrong. Very magic, and case matters."""
_BEYOND_ASCII = (
    r"let likewise_used = join(uniq(sort(split(substitute(join(getline(1, '$'), ''), "
    r"'[\x01-\x7f]\+', '', 'g'), '\zs'))), '')"
)


def script(program: Program, context: str) -> str:
    common.refuse_misread(context, common.STRAY_BYTES, "so it would read the file in another encoding")
    if any(characters.literal is None for characters in common.classes_in(program)):
        common.refuse_misread(context, r"[\p{Mn}\p{Me}]", "which it cannot match apart from its letter")
    common.refuse_special_casing(program, context)
    commands = [command for step in program.steps for command in _commands(step)]
    used = set(_VARIABLE.findall("".join(commands)))
    definitions = _definitions(used, context) if used else []
    commands = [f"execute {_quoted(command)}" if "\0" in command else command for command in commands]
    lines = [_VARIABLE.sub(r"' . \1 . '", line) for line in (*definitions, _SETTINGS, *commands, _RESTORING)]
    return "".join(f":{line}\n" for line in lines)


def _definitions(variables: set[str], context: str) -> list[str]:
    """The script stops, before any change, at a buffer with a letter that it was not told of."""
    common.refuse_misread(context, r"[\p{Nl}\p{So}](?<=\p{Cased})", "which it takes for a letter")
    seen = known = text_mask(context) | _LATIN_1
    for run in ranges_of(named_mask(r"\w")):
        if member_mask(run) & seen & ~_LATIN_1:
            known |= member_mask(run)
    lines = [
        _BEYOND_ASCII,
        rf"if likewise_used =~ '\%#=2\C[^{_CASED}{_listed(known & ~_ASCII)}]\&\k'"
        " | throw 'Export the rule again, giving Likewise this file.' | endif",
    ]
    for name, (variable, own) in _CLASSES.items():
        if variable in variables:
            mask = named_mask(name) & (seen if name in (r"\p{Lu}", r"\p{Ll}") else known)
            # No class may be empty, and no line holds a CR.
            ascii_part, rest = (_listed(part or 1 << ord("\r")) for part in (mask & _ASCII, mask & ~_ASCII))
            members = rf"substitute(likewise_used, '\%#=2\C[^{own}{rest}]', '', 'g')"
            lines.append(f"let {variable} = '{ascii_part}' . {members}")
    return lines


def _listed(mask: int) -> str:
    return common.range_text(ranges_of(mask), _in_class)


def _commands(step: Step) -> Iterator[str]:
    if isinstance(step, Keep):
        yield f"silent {_lines(negate(step.condition))}delete _"
        return
    if not isinstance(step, Each):
        raise lacks(step)
    step = unbranched(step)
    if step.when and step.otherwise:
        step = Each(Branch(step.when, step.edit, step.otherwise))
    if isinstance(step.edit, Chain) and not step.when and common.always_fits(step.edit):
        for edit in step.edit.edits:
            yield from _commands(Each(edit))
        if any(map(common.splits_lines, step.edit.edits[:-1])):
            raise lacks(step.edit)
        return
    lines = _lines(step.when) if step.when else "%"
    if not isinstance(step.edit, Chain | Branch):
        rewrite, tree, flag = _prepared(common.rewrite_of(step.edit))
        if _is_plain(rewrite, tree):
            yield f"{lines}s/{_pattern(tree)}/{_replacement(rewrite)}/{flag}e"
            return
    if isinstance(step.edit, Chain) and any(map(common.splits_lines, step.edit.edits[:-1])):
        raise lacks(step.edit)
    yield rf"{lines}s/.*/\={_expression(step.edit, 'submatch(0)')}/e"


def _lines(condition: Condition) -> str:
    """A prefix that runs a command on the lines that the condition picks."""
    command, positive = ("v", condition.condition) if isinstance(condition, Not) else ("g", condition)
    if isinstance(positive, Matches) and is_self_contained(tree := tree_of(positive.pattern.source)):
        return f"{command}/{_pattern(tree)}/"
    return f"{command}/{_OPTIONS}^{_test(positive)}/"


def _test(condition: Condition) -> str:
    """A pattern that takes no text, for the start of a line."""
    match condition:
        case Not(inner):
            return f"%({_test(inner)})@!"
        case Combination(conjunction, conditions):
            return f"%({('|' * (conjunction == 'or')).join(map(_test, conditions))})"
        case At(places) if all(place > 0 or place == -1 for place in places):
            return f"%({'|'.join(f'%{place}l' if place > 0 else '%(.*%$)@=' for place in places)})"
        case Range(first, last, 1) if first > 0 and (last > 0 or last == -1):
            return f"%>{first - 1}l" + (f"%<{last + 1}l" if last > 0 else "")
    if source := lookahead(condition):
        return _body(tree_of(source))
    raise InexpressibleError(f"it cannot pick each line that {condition.english()}")


def _prepared(rewrite: Rewrite) -> tuple[Rewrite, Group, str]:
    """The rewrite with a choice of matches that a flag can say, its pattern and that flag."""
    place = common.place_of(rewrite)
    if place not in (1, None):
        folded = without_which(rewrite)
        if folded is None:
            raise lacks(rewrite)
        rewrite, place = folded, common.place_of(folded)
    tree = tree_of(rewrite.pattern.source)
    if place is None and not shortest(tree):
        raise InexpressibleError("it goes on differently after an empty match")
    common.refuse_repeated_captures(tree, rewrite)
    return rewrite, tree, "" if place else "g"


def _is_plain(rewrite: Rewrite, tree: Group) -> bool:
    edits = [capture.edit for capture in rewrite.captures() if capture.edit]
    return SKIP not in walk(tree) and all(isinstance(edit, Conversion) for edit in edits)


def _replacement(rewrite: Rewrite) -> str:
    escapes = str.maketrans({"\n": r"\r", "\t": r"\t"} | {special: "\\" + special for special in "\\/&~"})
    text = ""
    for piece in rewrite.pieces:
        if isinstance(piece, str):
            text += piece.translate(escapes)
        elif piece.edit:
            text += rf"\{common.case_of(piece.edit)[0].upper()}\{piece.group}\E"
        else:
            text += rf"\{piece.group}"
    return text


def _expression(edit: Edit, text: str) -> str:
    """An expression for the edit of `text`, which is another. It holds no slash, which would end `:s`."""
    if not common.always_fits(edit) and text != "submatch(0)":
        raise lacks(edit)
    match edit:
        case Conversion():
            return f"to{common.case_of(edit)}({text})"
        case Chain(edits) if common.always_fits(edit):
            for inner in edits:
                text = _expression(inner, text)
            return text
        case Branch(condition, then, otherwise) if test := lookahead(condition):
            choices = f"{_expression(then, 't')} : {_expression(otherwise, 't') if otherwise else 't'}"
            return f"{{t -> t =~ {_quoted(_pattern(tree_of('^' + test)))} ? {choices}}}({text})"
    rewrite, tree, flag = _prepared(common.rewrite_of(edit))
    parts = [
        _string(piece)
        if isinstance(piece, str)
        else _expression(piece.edit, f"m[{piece.group}]")
        if piece.edit
        else f"m[{piece.group}]"
        for piece in rewrite.pieces
    ]
    result = " . ".join(parts) or "''"
    skips, rest = common.split_skips(tree)
    if skips:
        if not flag or _group_count(Group("?:", skips)) or not shortest(Group("?:", skips)):
            raise lacks(edit)
        last = _group_count(tree) + 1
        tree = Group("?:", ((look("?!", Group("?:", skips)), rest), (Group("", skips, last),)))
        result = f"m[{last}] != '' ? m[0] : {result}"
    return f"substitute({text}, {_quoted(_pattern(tree))}, {{m -> {result}}}, '{flag}')"


def _string(text: str) -> str:
    return '"' + re.sub(r'[\\"/|\x00-\x1f]', lambda found: rf"\x{ord(found[0]):02x}", text) + '"'


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _group_count(tree: Group) -> int:
    return sum(isinstance(term, Group) and term.number > 0 for term in walk(tree))


def _pattern(tree: Group) -> str:
    if _group_count(tree) > _MOST_GROUPS:
        raise InexpressibleError("its patterns have at most nine groups")
    if len(body := _body(tree)) > _LONGEST_PATTERN:
        raise InexpressibleError("it would have to spell out each level of the brackets in this pattern")
    return _OPTIONS + body


def _body(group: Group) -> str:
    return "|".join("".join(map(_term, branch)) for branch in group.branches)


def _term(term: Term) -> str:
    match term:
        case Characters():
            return _characters(term)
        case Mark(source):
            return source if term in (START, END) else _term(common.boundary(term))
        case Reference(group):
            return rf"\{group}"
        case Repeat(mode="+"):
            return _term(look("?>", replace(term, mode="")))
        case Group("?<=" | "?<!" as kind, ((Characters(),),)):
            # Without a limit in bytes, it looks back from every place in the line.
            return f"{_body(term)}@4{kind[1:]}"
        case Repeat(Characters() as inner, least, most, "?"):
            return f"{_term(inner)}{{-{least},{most or ''}}}"
        case Repeat(Characters() as inner):
            return _term(inner) + common.quantifier(term)
        case Repeat():
            return _repeated_group(term)
    return f"({_body(term)})" if term.number else f"%({_body(term)}){_SUFFIXES.get(term.kind, '')}"


def _repeated_group(repeat: Repeat) -> str:
    """Vim loses count of a group's rounds when it backtracks, so they are written out."""
    once, least, most = f"%({_term(repeat.term)})", repeat.least, repeat.most
    counted = "{" in common.quantifier(repeat)
    if repeat.mode or (counted and (_group_count(look("?:", repeat)) or (most or least) > _MOST_ROUNDS)):
        raise InexpressibleError("it cannot count the rounds of this pattern's group")
    if not counted:
        return once + common.quantifier(repeat)
    return once * least + (
        f"{once}*" if most is None else f"%({once}" * (most - least) + ")?" * (most - least)
    )


def _characters(characters: Characters) -> str:
    if (literal := characters.literal) is not None:
        if literal == "/" or not literal.isprintable():
            return f"[{_in_class(literal)}]"
        return "\\" + literal if literal in r"\^$.*+?=()[]{}|&@%<>~" else literal
    negated, names, ranges = spell(mask_of(characters), _CLASSES)
    if any(ord(last) - ord(first) > _WIDEST_RANGE for first, last in ranges):
        raise InexpressibleError("it has no name for a class of characters that the rule uses")
    body = "".join(f"\0{_CLASSES[name][0]}\0" for name in names) + common.range_text(ranges, _in_class)
    return f"[{'^' * negated}{body}]" if body else "." if negated else "%(.@!.)"


def _in_class(character: str) -> str:
    if character.isascii() and character.isprintable() and character not in "/[":
        return "\\" + character if character in r"\]^-" else character
    return rf"\u{ord(character):04x}" if ord(character) <= 0xFFFF else rf"\U{ord(character):08x}"
