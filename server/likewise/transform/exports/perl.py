"""A script for `perl -p`. Perl's patterns can say all that ours can, so a step is mostly one statement."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from likewise.language.conditions import Combination, Matches, Not, negate
from likewise.language.conversions.base import Conversion
from likewise.language.edits import Branch, Chain
from likewise.language.lowering import unbranched
from likewise.language.node import Condition, Edit, Step
from likewise.language.pattern_tree import KEEP
from likewise.language.patterns import Pattern
from likewise.language.places import At, Range
from likewise.language.program import Program
from likewise.language.rewrite import Piece, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.structure import Reach
from likewise.language.templates.substitution import Fits, Substitute, regex_of
from likewise.transform.exports import common
from likewise.transform.exports.common import InexpressibleError, lacks

_BY_LINE = r"""# For perl -p. The first and last lines keep UTF-8, a BOM and the line's end.
use utf8; use feature 'unicode_strings'; utf8::decode($_) or die "$ARGV is not UTF-8"; my ($bom, $end) = ($. == 1 && s/^\x{feff}//, s/\r?\n\z// && $&);
%s
$_ = "\x{feff}" x $bom . $_ . $end; utf8::encode($_); close ARGV if eof;
"""  # noqa: E501
_BY_FILE = r"""# For perl -p. It reads each file whole. The first and last lines keep UTF-8, a BOM and CRLF.
BEGIN { undef $/ } use utf8; use feature 'unicode_strings'; utf8::decode($_) or die "$ARGV is not UTF-8"; my ($bom, $crlf, $open) = (scalar s/^\x{feff}//, scalar s/\r\n/\n/g, scalar s/[^\n]\K\z/\n/);
%s
s/\n\z// if $open; s/\n/\r\n/g if $crlf; $_ = "\x{feff}" x $bom . $_; utf8::encode($_);
"""  # noqa: E501
_IN_PATTERN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.", re.DOTALL)


class _Members(NamedTuple):
    """How a test speaks of a text's place and, if that is known, how many there are."""

    place: str
    total: str = ""

    def is_at(self, place: int) -> str:
        if place >= 0:
            return f"{self.place} == {place}"
        return f"{self.place} == {self.total} - {-place - 1}" if self.total else "eof"


_LINES, _MATCHES = _Members("$."), _Members("$i", "$n")


def script(program: Program, context: str) -> str:
    common.refuse_misread(context, common.STRAY_BYTES, "at which the script would stop")
    if re.search(r"\r(?!\n)", context):
        raise InexpressibleError("the text has a lone CR, at which it does not end a line")
    statements = _Writer(context).program(program)
    return (_BY_FILE if _spans_lines(program) else _BY_LINE) % "\n".join(statements)


def _spans_lines(program: Program) -> bool:
    return any(isinstance(step, Each) and step.edit.spans_lines for step in program.steps)


class _Writer:
    """Each statement works on `$_`."""

    def __init__(self, context: str) -> None:
        self._context = context
        self._numbers = count(1)
        self._subroutines: list[str] = []

    def program(self, program: Program) -> list[str]:
        if _spans_lines(program):
            if "\r\n" in self._context and re.search(r"(?<!\r)\n", self._context):
                raise InexpressibleError("the text mixes two kinds of line end")
            statements = [self._on_file(step) for step in program.steps]
        else:
            common.refuse_shifted_lines(program)
            statements = []
            for step in reversed(program.steps):
                statements = self._on_line(step, statements)
            if common.splits_lines(program):
                statements.append(r"s/\n/\r\n/g if $end =~ /\r/;")
        return [*self._subroutines, *statements]

    def _on_line(self, step: Step, following: Sequence[str] = ()) -> list[str]:
        if isinstance(step, Keep):
            rest = f" else {{ {' '.join(following)} }}" if following else ""
            return [f'if ({self._test(negate(step.condition))}) {{ $_ = $end = "" }}{rest}']
        if not isinstance(step, Each):
            raise lacks(step)
        step = unbranched(step)
        edit = Branch(step.when, step.edit, step.otherwise) if step.when else step.edit
        return [*self._edit(edit), *following]

    def _on_file(self, step: Step) -> str:
        match step:
            case Each(Substitute() as edit, None) if edit.spans_lines and edit.deletes_lines:
                source = regex_of(edit.pattern, "across").replace(KEEP.source, "")
                return f"s/{self._pattern(f'(?:{source})')}.*\\n//g;"
            case Each(Substitute() as edit, None) if edit.spans_lines:
                return self._template(edit, "across")
            case Keep(condition) if step.local:
                return f'$_ = join "", map {{ "$_\\n" }} grep {{ {self._test(condition)} }} /^(.*)\\n/mg;'
            case Each() if step.local:
                statements = " ".join(self._on_line(step))
                return f'$_ = join "", map {{ {statements} "$_\\n" }} my @lines = /^(.*)\\n/mg;'
        raise lacks(step)

    def _edit(self, edit: Edit) -> list[str]:
        match edit:
            case Branch(condition, then, otherwise):
                test, statements = self._test(condition), self._edit(then)
                rest = f" else {{ {' '.join(self._edit(otherwise))} }}" if otherwise else ""
                return [f"if ({test}) {{ {' '.join(statements)} }}{rest}"]
            case Chain(edits) if common.always_fits(edit) and not any(map(common.splits_lines, edits[:-1])):
                return [statement for inner in edits for statement in self._edit(inner)]
            case Conversion():
                return [f"$_ = {self._value(edit, '$_')};"]
            case Substitute():
                return [self._template(edit, "line")]
        return [self._rewrite(common.rewrite_of(edit))]

    def _template(self, edit: Substitute, reach: Reach) -> str:
        rewrite = edit.as_rewrite(reach)
        if rewrite is None:
            raise common.no_regex()
        nested = edit.nested_groups(reach) & {capture.group for capture in rewrite.captures()}
        if not nested:
            return self._rewrite(rewrite)
        name, pattern = f"rule{next(self._numbers)}", self._pattern(rewrite.pattern.source)
        value = self._expression(rewrite.pieces, nested, name)
        inside = "my ($text, $match) = @_; return $text if defined $match && $text eq $match;"
        self._subroutines.append(f"sub {name} {{ {inside} $text =~ s/{pattern}/{_code(value)}/ger }}")
        return f"$_ = {name}($_);"

    def _rewrite(self, rewrite: Rewrite) -> str:
        pattern, which = self._pattern(rewrite.pattern.source), rewrite.which
        if which is None or which == At((1,)):
            flag = "" if which else "g"
            if all(isinstance(capture.edit, Conversion | None) for capture in rewrite.captures()):
                return f"s/{pattern}/{''.join(map(self._interpolated, rewrite.pieces))}/{flag};"
            return f"s/{pattern}/{_code(self._expression(rewrite.pieces))}/{flag}e;"
        choice = f"{self._test(which, _MATCHES)} ? {self._expression(rewrite.pieces)} : $m[0]"
        return f"{{ my ($i, $n); $n++ while /{pattern}/g; s/{pattern}/{_code(f'$i++; {choice}')}/ge }}"

    def _interpolated(self, piece: Piece) -> str:
        if isinstance(piece, str):
            return _string(piece)
        group = f"${{{piece.group or '&'}}}"
        return rf"\{self._case(piece.edit).upper()}{group}\E" if piece.edit else group

    def _expression(self, pieces: tuple[Piece, ...], nested: Collection[int] = (), rule: str = "") -> str:
        """Of the groups in `@m`. Those that are `nested` go through the subroutine `rule` first."""
        values = []
        for piece in pieces:
            if isinstance(piece, str):
                values.append(f'"{_string(piece)}"')
                continue
            value = f"{rule}($m[{piece.group}], $m[0])" if piece.group in nested else f"$m[{piece.group}]"
            values.append(self._value(piece.edit, value) if piece.edit else value)
        return " . ".join(values) or '""'

    def _value(self, edit: Edit, text: str) -> str:
        if isinstance(edit, Conversion):
            return f"{self._case(edit)}c({text})"
        if not (common.always_fits(edit) or isinstance(edit, Substitute)):
            raise lacks(edit)
        name = f"edit{next(self._numbers)}"
        self._subroutines.append(f"sub {name} {{ local $_ = shift; {' '.join(self._edit(edit))} $_ }}")
        return f"{name}({text})"

    def _case(self, edit: Edit) -> str:
        if (case := common.case_of(edit)) == "lower":
            common.refuse_misread(self._context, "Σ", "whose case it changes differently")
        return case[0]

    def _test(self, condition: Condition, members: _Members = _LINES) -> str:
        match condition:
            case Matches(pattern) if members is _LINES:
                return f"/{self._pattern(pattern.source)}/"
            case Matches(pattern):  # Within `s///e`, a slash would end the command.
                name = f"test{next(self._numbers)}"
                self._subroutines.append(f"sub {name} {{ $_[0] =~ /{self._pattern(pattern.source)}/ }}")
                return f"{name}($m[0])"
            case Fits(template):
                return self._test(Matches(Pattern(regex_of(template, "line"))), members)
            case Not(inner):
                return f"!{self._test(inner, members)}"
            case Combination(conjunction, conditions) if conditions:
                tests = (self._test(inner, members) for inner in conditions)
                return f"({(' && ' if conjunction == 'and' else ' || ').join(tests)})"
            case At(places) if places and (members.total or all(place >= -1 for place in places)):
                return f"({' || '.join(members.is_at(place) for place in places)})"
            case Range(first, last, step) if first > 0 and step > 0 and (last > 0 or last == -1):
                tests_of_range = [f"{members.place} >= {first}", *[f"{members.place} <= {last}"] * (last > 0)]
                tests_of_range += [f"({members.place} - {first}) % {step} == 0"] * (step > 1)
                return f"({' && '.join(tests_of_range)})"
        raise InexpressibleError(f"it cannot pick what {condition.english()}")

    def _pattern(self, source: str) -> str:
        """Safe from interpolation, and from being read as "the last pattern"."""
        if "(?i" in source:
            common.refuse_special_letters(self._context)
        return _IN_PATTERN.sub(_in_pattern, source) or "(?:)"


def _code(statements: str) -> str:
    """For `s///e`. It keeps the groups first, as any other match would replace them."""
    return f"my @m = ($&, @{{^CAPTURE}}); {statements}"


def _in_pattern(found: re.Match[str]) -> str:
    token = found[0]
    if token == "$" and found.string[found.end() : found.end() + 1] not in ("", ")", "|"):
        return "(?:$)"
    special = "$@/" if token[0] == "[" else "@/"
    return "".join(
        _spelled(part[-1])
        if part[-1] == "/" or not part.isprintable()
        else "\\" + part
        if part in special
        else part
        for part in re.findall(r"(?s)\\.|.", token)
    )


def _string(text: str) -> str:
    """For a quoted string or a replacement. After a group, a bracket or an arrow would be a subscript."""
    return "".join(
        _spelled(letter)
        if letter == "/" or not letter.isprintable()
        else "\\" + letter
        if letter in '\\"$@' or (place == 0 and letter in "[{-")
        else letter
        for place, letter in enumerate(text)
    )


def _spelled(letter: str) -> str:
    return {"\n": r"\n", "\t": r"\t", "/": r"\/"}.get(letter) or rf"\x{{{ord(letter):x}}}"
