"""Copies the code that a program's constructs run, and no more, into one source text.

So the Python export needs no second version of any conversion or list step.
"""

import ast
import copy
import importlib
import inspect
import sys
from collections.abc import Iterator
from dataclasses import MISSING, fields
from decimal import Decimal
from functools import cache

from likewise.language import engine, units
from likewise.language.conversions import calendars
from likewise.language.node import Node
from likewise.language.patterns import Pattern
from likewise.language.program import Program
from likewise.transform.exports.common import InexpressibleError
from likewise.transform.exports.python_syntax import SKIPPED, literal, pattern_for

_Name = tuple[str, str]
"""A module, and a name in it. An empty name stands for the module itself."""

_PACKAGE = "likewise"
_SUBSTITUTE = f"""
compiled = functools.cache(lambda source: compile_pattern(source))


def substitute(source, template, chunk):
    def replacement(match):
        if match.lastgroup == "{SKIPPED}":
            return match[0]
        return "".join(match[piece] or "" if isinstance(piece, int) else piece for piece in template)

    return "".join(compiled(source).sub(replacement, line) + "\\n" for line in chunk.split("\\n")[:-1])
"""
_PATTERN_CALLS = {f"engine.{name}" for name in ("substitute", "split", "find_all", "spans", "matching")}
_MAKE_PORTABLE_PATTERNS = {(units.__name__, units.fields.__name__)}
_RESERVED = ("substitute", "compiled", "compile_pattern", "category", "main", "run", "re", "sys", "functools")


def bundle(program: Program) -> tuple[set[str], str]:
    """The imports, and code that defines `run(lines)`."""
    bundler = _Bundler()
    expression = bundler.expression(program)
    definitions = bundler.definitions()
    if bundler.runs_patterns:
        definitions.insert(0, _SUBSTITUTE.strip())
    return bundler.imports, "\n\n\n".join([*definitions, f"run = {expression}.run"])


class _Bundler:
    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.runs_patterns = False
        self._names: dict[_Name, str] = {}
        self.attributes = {"run"}

    def expression(self, value: object, indent: str = "") -> str:
        """Source that builds the value, leaving out what only explains it."""
        inner = indent + "    "
        if isinstance(value, Pattern):
            source = pattern_for(value.source)
            if r"\n" in source:
                raise InexpressibleError("its pattern reaches over a line end")
            return f"{self.name_for((Pattern.__module__, 'Pattern'))}({literal(source)})"
        if isinstance(value, Node):
            opening, closing = f"{self.name_for((type(value).__module__, type(value).__name__))}(", ")"
            members = [
                f"{field.name}={self.expression(getattr(value, field.name), inner)}"
                for field in fields(value)
                if field.default is MISSING or (field.compare and getattr(value, field.name) != field.default)
            ]
        elif isinstance(value, tuple):
            opening, closing = "(", ",)" if len(value) == 1 else ")"
            members = [self.expression(member, inner) for member in value]
        elif isinstance(value, str):
            return literal(value)
        else:
            return (
                f"{self.name_for(('decimal', 'Decimal'))}('{value}')"
                if isinstance(value, Decimal)
                else repr(value)
            )
        if len(text := ", ".join(members)) < 80 and "\n" not in text:
            return opening + text + closing
        return opening + "".join(f"\n{inner}{member}," for member in members) + f"\n{indent})"

    def definitions(self) -> list[str]:
        """Every definition that is reached, each after those that it needs as it is defined."""
        size = None
        while size != (size := (len(self._names), len(self.attributes))):
            names = [name for name in self._names if _is_ours(name[0])]
            copies = {(name[0], tree.lineno): tree for name in names for tree in self._copied(name)}
        ordered = sorted(copies, key=lambda place: (_import_depth(place[0]), place))
        return [ast.unparse(copies[place]) for place in ordered]

    def name_for(self, name: _Name) -> str:
        module, attribute = name
        if name == (engine.__name__, "substitute"):
            self.runs_patterns = True
            return attribute
        if not _is_ours(module) and module.partition(".")[0] not in sys.stdlib_module_names:
            raise InexpressibleError(f"it needs the package {module.partition('.')[0]}")
        if name not in self._names:
            wanted = chosen = attribute or module
            while chosen in self._names.values() or (attribute and chosen in _RESERVED):
                chosen += "_"
            self._names[name] = chosen
            if not _is_ours(module):
                statement = f"from {module} import {attribute}" if attribute else f"import {module}"
                self.imports.add(statement + f" as {chosen}" * (chosen != wanted))
        return self._names[name]

    def _copied(self, name: _Name) -> Iterator[ast.stmt]:
        """The statement that defines the name, and any that add to it."""
        module, attribute = name
        if name == (calendars.__name__, calendars.names.__name__):
            table = {locale: calendars.names(locale) for locale in calendars.LOCALES}
            yield ast.parse(f"def {self._names[name]}(locale): return {table}[locale]").body[0]
            return
        statements = _scope_of(module)[attribute]
        assert isinstance(statements, list)
        for tree in copy.deepcopy(statements):
            if isinstance(tree, ast.ClassDef):
                tree.body = [member for member in tree.body if self._is_needed(member)] or [ast.Pass()]
            if isinstance(tree, ast.ClassDef | ast.FunctionDef):
                tree.name = self._names[name]
            yield _Renamer(self, name).visit(tree)

    def _is_needed(self, member: ast.stmt) -> bool:
        if isinstance(member, ast.FunctionDef):
            return member.name in self.attributes or member.name.startswith("__")
        return True


class _Renamer(ast.NodeTransformer):
    """Gives each global its name in the bundle, and drops the type hints."""

    def __init__(self, bundler: _Bundler, name: _Name) -> None:
        self._bundler, self._name, self._module = bundler, name, name[0]
        self._locals: set[str] = set()

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda) -> ast.AST:
        outer = self._locals
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        for inner in ast.walk(node):
            if isinstance(inner, ast.Import | ast.ImportFrom):
                for source in dict(_imported(inner)).values():
                    if _is_ours(source[0]):
                        raise InexpressibleError("it needs Likewise itself")
                    self._bundler.name_for(source)
            elif isinstance(inner, ast.arg):
                inner.annotation, self._locals = None, self._locals | {inner.arg}
            elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                self._locals = self._locals | {inner.id}
        self.generic_visit(node)
        self._locals = outer
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return self.visit_FunctionDef(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        is_field = node.col_offset and not self._locals and "ClassVar" not in ast.unparse(node.annotation)
        if is_field or node.value is None:
            node.annotation, node.value = ast.Name("object"), node.value and self.visit(node.value)
            return node
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Every pattern is translated where it is made, and only such patterns may run."""
        function, first = ast.unparse(node.func), node.args[0] if node.args else None
        if function == Pattern.__name__ and isinstance(first, ast.Constant):
            first.value = pattern_for(str(first.value))
        elif (function == Pattern.__name__ and self._name not in _MAKE_PORTABLE_PATTERNS) or (
            function in _PATTERN_CALLS and not _is_source(first)
        ):
            raise InexpressibleError("it makes a pattern as it runs")
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        source = self._source_of(node.value)
        if source and _is_ours(source[0]) and not source[1]:
            return ast.Name(self._bundler.name_for(_defined_at((source[0], node.attr))))
        self._bundler.attributes.add(node.attr)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if source := self._source_of(node):
            node.id = self._bundler.name_for(source)
        return node

    def _source_of(self, node: ast.expr) -> _Name | None:
        if isinstance(node, ast.Name) and node.id not in self._locals and node.id in _scope_of(self._module):
            return _defined_at((self._module, node.id))
        return None


def _is_source(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "source"


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == _PACKAGE


def _defined_at(name: _Name) -> _Name:
    module, attribute = name
    found = _scope_of(module).get(attribute) if _is_ours(module) and attribute else None
    return _defined_at(found) if isinstance(found, tuple) else name


@cache
def _scope_of(module: str) -> dict[str, list[ast.stmt] | _Name]:
    """For each global of a module, the statements that make it or where it is imported from."""
    made: dict[str, list[ast.stmt]] = {}
    imported: dict[str, _Name] = {}
    for statement in ast.parse(inspect.getsource(importlib.import_module(module))).body:
        match statement:
            case ast.Import() | ast.ImportFrom():
                imported.update(_imported(statement))
            case ast.FunctionDef(name) | ast.ClassDef(name):
                made[name] = [statement]
            case ast.Assign([target]) | ast.AnnAssign(target) | ast.AugAssign(target):
                for inner in ast.walk(target):
                    if isinstance(inner, ast.Name):
                        made.setdefault(inner.id, []).append(statement)
            case ast.Expr(ast.Constant()):
                pass
            case _:
                raise InexpressibleError("it needs Likewise itself")
    return {**imported, **made}


def _imported(statement: ast.Import | ast.ImportFrom) -> list[tuple[str, _Name]]:
    if isinstance(statement, ast.Import):
        return [(alias.asname or alias.name, (alias.name, "")) for alias in statement.names]
    found, module = [], statement.module or ""
    for alias in statement.names:
        is_module = _is_ours(module) and f"{module}.{alias.name}" in sys.modules
        source = (f"{module}.{alias.name}", "") if is_module else (module, alias.name)
        found.append((alias.asname or alias.name, source))
    return found


@cache
def _import_depth(module: str) -> int:
    imported = {found[0] for found in _scope_of(module).values() if isinstance(found, tuple)}
    return 1 + max(map(_import_depth, filter(_is_ours, imported)), default=0)
