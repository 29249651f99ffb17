"""A program from stdin to stdout that needs only Python's standard library.

Plain substitutions are written out as calls of `re`. Any other rule takes along the code that runs it.
"""

import textwrap
from dataclasses import replace

from likewise.language.conditions import Combination, Matches, Not, negate
from likewise.language.edits import Branch, Chain
from likewise.language.lowering import without_which
from likewise.language.node import Condition, Edit, Step
from likewise.language.pattern_tree import SKIP, parse, walk
from likewise.language.program import Program
from likewise.language.rewrite import Rewrite
from likewise.language.steps import Each, Keep
from likewise.transform.exports import common
from likewise.transform.exports.bundling import bundle
from likewise.transform.exports.common import InexpressibleError, lacks
from likewise.transform.exports.python_syntax import literal, pattern_for

_UNICODE_CLASSES = r'''
def compile_pattern(source):
    """Spells out the Unicode categories, which `re` does not know."""
    return re.compile(re.sub(r"\\p\{(\w+)\}|\\.", lambda m: category(m[1]) if m[1] else m[0], source))


@functools.cache
def category(name):
    members = bytes(unicodedata.category(chr(code)).startswith(name) for code in range(0x110000))
    return "".join(f"\\U{run.start():08x}-\\U{run.end() - 1:08x}" for run in re.finditer(b"\x01+", members))
'''
_RUN_EDIT = """
def run(lines):
    for number, line in enumerate(lines):
        result = edit(line)
        if result is not None:
            yield from ((part, number) for part in result.split("\\n"))
"""
_MAIN = r'''
def main():
    """Keeps a BOM, each line's own end, a missing final line end and bytes that are not UTF-8."""
    text = sys.stdin.buffer.read().decode(errors="surrogateescape")
    if "\0" in text:
        sys.exit("The input holds NUL bytes, so it is UTF-16 or binary.")
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    *parts, unended = re.split(r"(\r\n|\r|\n)", text[len(bom) :])
    if unended:
        parts += [unended, parts[-1] if parts else "\n"]
    lines, ends = parts[::2], parts[1::2]
    result = "".join(line + ends[origin] for line, origin in run(lines))
    if unended:
        result = result.removesuffix("\n").removesuffix("\r")
    sys.stdout.buffer.write((bom + result).encode(errors="surrogateescape"))


if __name__ == "__main__":
    main()
'''


def script(program: Program) -> str:
    imports = {"import re", "import sys"}
    try:
        body = _Writer().program(program)
    except InexpressibleError:
        more, body = bundle(program)
        imports |= more
    if "compile_pattern(" in body:
        imports |= {"import functools", "import unicodedata"}
        body = _UNICODE_CLASSES.strip() + "\n\n\n" + body
    about = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in program.english())
    # Python reads an encoding declaration in the first two lines, so the rule's text comes after them.
    header = ["#!/usr/bin/env python3", "# Reads stdin and writes stdout. Needs Python 3.11 or later."]
    header += [f"# {line}" for line in textwrap.wrap(about, 100)]
    ordered = sorted(imports, key=lambda line: (line.startswith("from"), line))
    return "\n".join([*header, *ordered, "", "", body.strip(), "", _MAIN])


class _Writer:
    """Writes a function from a line to its result."""

    def __init__(self) -> None:
        self._patterns: dict[str, str] = {}

    def program(self, program: Program) -> str:
        if any(map(common.splits_lines, program.steps[:-1])):
            raise lacks(program)
        statements = [statement for step in program.steps for statement in self._step(step)]
        constants = [f"{name} = {_compilation(source)}" for source, name in self._patterns.items()]
        function = ["def edit(line):", *_indented([*statements, "return line"])]
        return "\n".join([*constants, "", "", *function, "", _RUN_EDIT])

    def _step(self, step: Step) -> list[str]:
        match step:
            case Keep(condition):
                return [f"if {self._test(negate(condition))}:", "    return None"]
            case Each(edit, when, otherwise):
                return self._edit(Branch(when, edit, otherwise) if when else edit)
        raise lacks(step)

    def _edit(self, edit: Edit) -> list[str]:
        match edit:
            case Branch(condition, then, otherwise):
                chosen = [f"if {self._test(condition)}:", *_indented(self._edit(then))]
                return chosen + (["else:", *_indented(self._edit(otherwise))] if otherwise else [])
            case Chain(edits) if common.always_fits(edit) and not any(map(common.splits_lines, edits[:-1])):
                return [statement for inner in edits for statement in self._edit(inner)] or ["pass"]
        rewrite = common.rewrite_of(edit)
        once = rewrite.which is not None and common.place_of(rewrite) == 1
        every = without_which(replace(rewrite, which=None) if once else rewrite)
        if every is None:
            raise lacks(edit)
        name, count = self._name(every.pattern.source), ", count=1" if once else ""
        return [f"line = {name}.sub({_replacement(every)}, line{count})"]

    def _test(self, condition: Condition) -> str:
        match condition:
            case Matches(pattern):
                return f"{self._name(pattern.source)}.search(line)"
            case Not(inner):
                return f"not {self._test(inner)}"
            case Combination(conjunction, conditions) if conditions:
                return "(" + f" {conjunction} ".join(map(self._test, conditions)) + ")"
        raise lacks(condition)

    def _name(self, source: str) -> str:
        if SKIP in walk(parse(source)):
            raise InexpressibleError("the pattern skips text")
        return self._patterns.setdefault(pattern_for(source), f"PATTERN_{len(self._patterns) + 1}")


def _compilation(source: str) -> str:
    function = "compile_pattern" if r"\p{" in source else "re.compile"
    return f"{function}({literal(source)})"


def _replacement(rewrite: Rewrite) -> str:
    template = rewrite.template()
    if template is not None:
        parts = (
            rf"\g<{piece}>" if isinstance(piece, int) else piece.replace("\\", "\\\\") for piece in template
        )
        return literal("".join(parts))
    values = [
        literal(piece)
        if isinstance(piece, str)
        else f'(m[{piece.group}] or "")' + (f".{common.case_of(piece.edit)}()" if piece.edit else "")
        for piece in rewrite.pieces
    ]
    return f"lambda m: {' + '.join(values)}"


def _indented(statements: list[str]) -> list[str]:
    return [f"    {statement}" for statement in statements]
