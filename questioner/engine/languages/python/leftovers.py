"""Tells which of a file's top-level statements an answer needs. The rest, such as trial calls, are left out."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of

Declaration = Function | ast.ClassDef
_HINTS = ("annotation", "returns")
_MARKERS = ("ClassVar", "InitVar", "KW_ONLY")
"""The only hints that change what a program does. A dataclass looks them up by name."""


def needed(statements: Sequence[ast.stmt], wanted: Collection[str], *, with_hints: bool = False) -> set[ast.stmt]:
    """Those that give the wanted names their values, and all that those need in turn."""
    imports = (each for statement in statements if isinstance(statement, ast.Import) for each in statement.names)
    modules = {each.asname or each.name for each in imports}
    functions = {each.name: each for each in statements if isinstance(each, Function) and each.name not in wanted}
    declared = {each.name for each in statements if isinstance(each, Declaration)}
    setters: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        for name in () if is_main_guard(statement) else set(_names_set(statement, functions, declared)):
            setters.setdefault(name, []).append(statement)
    kept: set[ast.stmt] = set()
    names = {*wanted, "*"}
    while names:
        parts = (each.rpartition(".") for each in names)
        own = [name for owner, _, name in parts if not owner or owner in modules]
        found = {statement for name in own for statement in setters.pop(name, ())} - kept
        kept |= found
        names = {name for each in found for name in names_used(each, with_hints=with_hints)} if setters else set()
    return kept


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and any(name_of(each) == "__name__" for each in _expressions(statement.test))


def has_stray_return(statement: ast.stmt) -> bool:
    """One that has slipped out of its function. Python refuses the whole file for it."""
    return any(isinstance(each, ast.Return) for each in _in_scope([statement]))


def names_used(node: ast.AST, *, with_hints: bool = False) -> set[str]:
    """From outside it. `a.b` is among them too, since `a` may be another of the answer's modules."""
    names: set[str] = set()
    for field, held in ast.iter_fields(node):
        if with_hints or field not in _HINTS:
            for child in held if isinstance(held, list) else [held]:
                if isinstance(child, ast.AST):
                    names |= names_used(child, with_hints=with_hints)
    match node:
        case ast.Name(id=name):
            names.add(name)
        case ast.Attribute(attr=name, value=ast.Name(id=owner)):
            names.add(f"{owner}.{name}")
        case ast.ImportFrom():
            names.update(each.name for each in node.names)
        case ast.AnnAssign(annotation=hint) if name_of(hint) in _MARKERS:
            names |= names_used(hint.value if isinstance(hint, ast.Subscript) else hint)
        case ast.Constant(value=str() as text) if with_hints and len(text) < 100:
            names.update(re.findall(r"\w+", text))
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            names -= _locals_of(node) - {name for each in node.args.defaults for name in names_used(each)}
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            names -= {name for each in node.generators for name in names_used(each.target)} - names_used(
                node.generators[0].iter
            )
    return names


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    return (each for each in ast.walk(node) if isinstance(each, ast.expr))


def _in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Without what is inside a function, a class or a comprehension."""
    pending = list(nodes)
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, Declaration | ast.Lambda | ast.comprehension):
            pending += ast.iter_child_nodes(node)


def _bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in _in_scope(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, Declaration):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]


def _locals_of(function: Function | ast.Lambda) -> set[str]:
    body = function.body if isinstance(function.body, list) else []
    parameters = (each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg))
    return {*parameters, *_bound(body)} - set(_globals_of(body))


def _globals_of(body: Iterable[ast.AST]) -> Iterator[str]:
    return (name for node in _in_scope(body) if isinstance(node, ast.Global) for name in node.names)


def _names_set(statement: ast.stmt, functions: dict[str, Function], declared: Collection[str]) -> Iterator[str]:
    """Those that it binds or changes, itself or by calling a function that prepares something."""
    yield from _bound([statement])
    yield from _changed([statement], declared)
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        yield "*"
    match statement:
        case ast.Expr(ast.Call(func=ast.Name(id=name))) if name in functions and name != "main" and "test" not in name:
            function = functions[name]
            yield from {*_globals_of(function.body), *_changed(function.body, declared)} - _locals_of(function)


def _changed(nodes: Iterable[ast.AST], declared: Collection[str]) -> Iterator[str]:
    for node in _in_scope(nodes):
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            yield _root_of(node)
        elif (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and isinstance(node.value.func, ast.Attribute)
        ):
            root = _root_of(node.value.func)
            yield from () if root in declared or root == "sys" else (root,)


def _root_of(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
