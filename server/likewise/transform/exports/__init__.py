"""A program said in another tool's language. What cannot be said exactly is refused."""

from collections.abc import Callable

from likewise.errors import ExportError
from likewise.language.pattern_tree import UnknownSyntaxError
from likewise.language.program import Program
from likewise.transform.exports import python, sed, vim, vscode
from likewise.transform.exports.common import InexpressibleError

_TARGETS: dict[str, tuple[str, Callable[[Program, str], str]]] = {
    "python": ("Python", lambda program, _: python.script(program)),
    "sed": ("sed", sed.script),
    "vim": ("Vim", vim.script),
    "vscode": ("VS Code", vscode.script),
}


def export(program: Program, dialect: str, context: str) -> str:
    if dialect not in _TARGETS:
        raise ExportError(f'There is no export for "{dialect}". Choose from {", ".join(_TARGETS)}.')
    name, script = _TARGETS[dialect]
    try:
        return script(program, context)
    except InexpressibleError as error:
        raise ExportError(f"This rule cannot be exported for {name}: {error}.") from error
    except UnknownSyntaxError as error:
        raise ExportError(f"This rule's pattern cannot be translated for {name}: {error}.") from error
