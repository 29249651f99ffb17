"""The notation's reference, for a model. Its lists come from the language, and its results from running."""

from dataclasses import MISSING
from functools import cache
from typing import Any, Literal, get_args, get_origin

from likewise.language.conversions.date_formats import FIELDS
from likewise.language.conversions.dates import Date
from likewise.language.conversions.numerals import Notation, Rounding
from likewise.language.node import Node
from likewise.language.notation.vocabulary import (
    NAMED_TESTS,
    OPTIONS,
    classes,
    name_of,
    named_edits,
    parameters,
)
from likewise.language.registry import conversion_classes
from likewise.language.templates.kinds import KINDS
from likewise.transform.typed import typed_program

_TEXT = r"""# The notation
A rule is one or more steps, one a line, run in order on the whole file. The usual step is
PATTERN => REPLACEMENT, then any clauses. It replaces every match; all else stays. Text stands for itself, backslashes and quotes too, except for:
$name, or ${name} before a letter: a hole ($_ is one that is not copied). $$: a dollar sign, always doubled. $\n: a line break. $\t: a tab. $=>: a literal =>. ${" "}: a JSON string, needed for spaces at the edge of either side. The replacement may be empty.
$[PART]: an optional part, written in the replacement if its holes took text. $[ITEM...SEPARATOR]: a list. $name...: any number of arguments, or none.
A match does not begin or end inside a word or an operator. Indentation and trailing comments are outside it, and added lines take the indentation. A space matches any run of spaces, which may be missing beside , = brackets and operators. $\n matches a line break with its indentation. Inside brackets a match may span lines. To keep aligned spacing, copy it with ${s:spaces}.
A hole with no type is for code: it takes the least text whose brackets and quotes balance, with no comma if the pattern has one there. At the pattern's edge it takes one operand, such as a.b(c)[0], or the rest of the statement after a space, = or :. A pattern with such a hole is not sought in strings or comments. In prose and data, give holes types.
In the pattern: ${x:TYPE}, ${x:digits 3}, ${x:get|post} for texts without quotes, ${x:/regex/}. The types:
<types>
text, any and most reach the line's edge when at the pattern's edge.

Clauses:
<clauses>
@field 2, @field -1, @field 2,4 ";": runs the step on the values of those fields of a table, parted by commas unless said.
@if TEST, @unless TEST: only in lines that hold, or lack, a match. A TEST is a pattern with its own clauses, a $/regex/ or a test call; @or joins several. Put these after the step's other clauses.

Other steps:
$/regex/ => REPLACEMENT: PCRE, on each line with its indentation; write / as \/, even in a class; (?i:...) ignores case; no named groups or POSIX classes. Groups are $0, $1, ${1}, ${1:/upcase}. Its only clauses are @field, @if and @unless. Use it where a pattern might match otherwise than you mean.
@drop TEST, @keep TEST: deletes the lines that pass, or the others. @if and @unless may follow.
@each /CONVERSION: converts each line. @if and @unless may follow.
@whole(/($/regex/ => REPLACEMENT)): a regex on the file as one text, where a written \n, and nothing else, matches a line break.
<steps>
Test calls, with places counted from 1, or from -1 at the end: <tests>
As an argument, a test or a step goes in parentheses, a conversion starts with /, and a $/regex/ needs neither. @beside(test, 1) picks the line after one that passes, and -1 the line before.

In the replacement, ${x:/CONVERSION} or ${x:/first/second} converts a hole. A match that a conversion does not fit stays.
<named>
(PATTERN => REPLACEMENT): a rule run inside the hole
<conversions>
date reads any date or time. Its format has these fields in braces, shown for <moment>: <dates>

# Rules at work
<demonstrations>"""  # noqa: E501

CLAUSES = {
    "start": "at the line's start, after indentation",
    "end": "at its end",
    "line": "the whole line; an empty replacement deletes it",
    "code": "not in strings or comments",
    "uncommented": "not in comments",
    "anywhere": "in both too, the default if all holes have types",
    "parts": "also as part of a longer name",
    "inside": "also inside words and operators",
    "nocase": "in any case",
    "keepcase": "renames a plain name in the case of each match",
}
_STEPS = ("sort", "reverse", "dedupe", "join", "enumerate", "insert", "align", "select")
_TESTS = ("at", "range", "between", "beside", "compare")
_SAID_OTHERWISE = ("case", "recode", "matchcase")
_MOST_CHOICES = 9
_MOMENT = "2026-03-09T14:05:07+01:00"
DEMONSTRATIONS = (
    ("self.assertEqual($a, $b) => assert $a == $b", '  self.assertEqual(f(1, 2),"a, b")  # ok'),
    ("load($a..., cache=$_, $b...) => load($a..., $b...)", "load(path, cache=pick(1, 2))"),
    ("check($test$[, $why]) => assert $test$[, $why]", "check(ok)"),
    ("import { $[$n...,] } from $_; => $[import $n;...$\\n]", "import { A, B } from 'x';"),
    ("array($xs...) => [$xs...] @unless function", "$a = array(1, array(2));"),
    ("$$${v:word} => $${$v}", "cd $HOME"),
    ("if ($c) {$\\n$s;$\\n} => if ($c) $s;", "if (a) {\n  b();\n}"),
    ("${given:most} ${last:name} => $last, $given @line @unless , @or # @start", "Mary Ann O'Neil"),
    ('"--${f:word}" => "--${f:/(_ => - @inside)}"', 'add("--dry_run")'),
    ("$/,? (?:Ltd|Inc)\\.?$/ =>", "Acme, Inc."),
    ('${d:date} => ${d:/date("{D} {MMM} {YYYY}", day_first=true)}', "due 03/04/2026"),
    ("${n:number} => ${n:/number(multiply=100, notation(min_decimals=1, max_decimals=1))}%", "0.256"),
    ('${n:amount} => ${n:/number(add=1, rounding(5, up), notation(grouping=","))}', "1232"),
    ("$/\\d+ x [\\d.]+/ => $0 = ${0:/total(product)}", "3 x 2.50"),
    ('#${n:digits} => #${n:/pad(4, side=left, fill="0")}', "see #17"),
    ('${s:N|S} => ${s:/lookup([["N", "north"], ["S", "south"]])} @end', "Gate N"),
    ("${a:field},${b:field},${rest:any} => $b,$a,$rest @line", '7,"Li, Bo",x,y'),
    ('@each /upcase @field 2 ";" @unless @at(1)', "id;city\n7;lima"),
    ('@each /within(fields(","), (@drop @at(2)))', "7,Bo,Lima"),
    ('[$xs...] => [${xs:/within(items(","), (@sort()))}]', "[b, a]"),
    ("@drop $/^$/ @if @beside($/^import/, 1)", "import a\n\nb"),
)


@cache
def reference() -> str:
    known = classes()
    converting: list[type[Node]] = [k for k in conversion_classes() if name_of(k) not in _SAID_OTHERWISE]
    converting += [Notation, Rounding]
    parts = {
        "types": "; ".join(_type(name, kind.noun) for name, kind in KINDS.items()),
        "clauses": "; ".join(f"@{name}: {CLAUSES[name]}" for name in OPTIONS),
        "steps": "\n".join(f"@{_signature(known[name])}" for name in _STEPS),
        "tests": ", ".join(f"@{_signature(known[name])}" for name in _TESTS)
        + "".join(f", @{name}()" for name in NAMED_TESTS),
        "named": ", ".join(named_edits()),
        "conversions": "\n".join(map(_signature, converting)),
        "dates": ", ".join(f"{name} {Date(f'{{{name}}}').run(_MOMENT)}" for name in FIELDS),
        "moment": _MOMENT,
        "demonstrations": "\n".join(_demonstration(rule, text) for rule, text in DEMONSTRATIONS),
    }
    text = _TEXT
    for name, part in parts.items():
        text = text.replace(f"<{name}>", part)
    return text


def _type(name: str, noun: str) -> str:
    """A regex says more than a noun, if it is short."""
    source = KINDS[name].source
    if 0 < len(source) <= 20:
        return f"{name} {source}"
    return name if name in noun and len(noun.split()) < 3 else f"{name} ({noun})"


def _signature(kind: type[Node]) -> str:
    """Optional arguments end in ?, and one with few choices lists them."""
    arguments = (
        name + "?" * (field.default is not MISSING) + _choices(hint)
        for name, (field, hint) in parameters(kind).items()
    )
    return f"{name_of(kind)}({', '.join(arguments)})"


def _choices(hint: Any) -> str:
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    words = [str(choice) if str(choice).isalnum() else f'"{choice}"' for choice in choices]
    return f"={'|'.join(words)}" if 0 < len(words) <= _MOST_CHOICES else ""


def _demonstration(rule: str, text: str) -> str:
    result = "⏎".join(typed_program(rule).for_file(None).output(text.split("\n")))
    shown = text.replace("\n", "⏎")
    return f"{rule}\n  turns «{shown}» into «{result}»"
