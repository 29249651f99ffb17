"""A program said in another tool's language. What cannot be said exactly is refused."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from likewise.errors import ExportError
from likewise.language.pattern_tree import UnknownSyntaxError
from likewise.language.program import Program
from likewise.transform.exports import perl, python, sed, vim, vscode
from likewise.transform.exports.common import InexpressibleError
from likewise.transform.exports.templates import without_templates


class _Target(NamedTuple):
    """`comment` begins a line that is for the reader."""

    name: str
    script: Callable[[Program, str], str]
    comment: str = "# "


_TARGETS = {
    "perl": _Target("Perl", perl.script),
    "python": _Target("Python", lambda program, _: python.script(program)),
    "sed": _Target("sed", sed.script),
    "vim": _Target("Vim", vim.script, '" '),
    "vscode": _Target("VS Code", vscode.script, ""),
}


def export(program: Program, dialect: str, context: str, remark: str = "") -> str:
    if dialect not in _TARGETS:
        raise ExportError(f'There is no export for "{dialect}". Choose from {", ".join(_TARGETS)}.')
    try:
        return _script(program, dialect, context) + (remark and f"{_TARGETS[dialect].comment}{remark}\n")
    except InexpressibleError as error:
        advice = _advice(program, dialect, context)
        raise ExportError(
            f"This rule cannot be exported for {_TARGETS[dialect].name}: {error}.{advice}"
        ) from error


def _script(program: Program, dialect: str, context: str) -> str:
    target = _TARGETS[dialect]
    try:
        plain, limits = (program, "") if dialect == "perl" else without_templates(program, context)
        return target.script(plain, context) + (limits and f"{target.comment}{limits}\n")
    except UnknownSyntaxError as error:
        raise InexpressibleError(f"its pattern cannot be translated ({error})") from error


def _advice(program: Program, refused: str, context: str) -> str:
    for dialect in ("perl", "python"):
        with suppress(InexpressibleError):
            if dialect != refused and _script(program, dialect, context):
                return f" Export it for {dialect} instead."
    return ""
