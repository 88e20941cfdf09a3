"""The names that a piece of Python binds, and those that it takes from outside."""

import ast
import re
from collections.abc import Iterable, Iterator

from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of

Declaration = Function | ast.ClassDef
_HINTS = ("annotation", "returns")
_MARKERS = ("ClassVar", "InitVar", "KW_ONLY")
"""The only hints that change what a program does. A dataclass looks them up by name."""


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
        case ast.Global():
            names.update(node.names)
        case ast.Attribute(attr=name):
            names.add(f"{root_of(node)}.{name}")
        case ast.ImportFrom():
            names.update(each.name for each in node.names)
        case ast.AnnAssign(annotation=hint) if name_of(hint) in _MARKERS:
            names |= names_used(hint.value if isinstance(hint, ast.Subscript) else hint)
        case ast.Constant(value=str() as text) if with_hints and len(text) < 100:
            names.update(re.findall(r"\w+", text))
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            names -= _locals_of(node) - {name for each in node.args.defaults for name in names_used(each)}
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            targets = {name for each in node.generators for name in names_used(each.target)}
            names -= targets - names_used(node.generators[0].iter)
    return names


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Without what is inside a function, a class or a comprehension."""
    pending = list(nodes)
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, Declaration | ast.Lambda | ast.comprehension):
            pending += ast.iter_child_nodes(node)


def names_bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """A `*` stands for whatever an import may bring."""
    for node in in_scope(nodes):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                yield node.id
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.ImportFrom(module="__future__"):
                yield "*"
            case ast.MatchAs(name=str() as name) | ast.MatchStar(name=str() as name):
                yield name


def _locals_of(function: Function | ast.Lambda) -> set[str]:
    body = function.body if isinstance(function.body, list) else []
    parameters = (each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg))
    shared = (name for node in in_scope(body) if isinstance(node, ast.Global) for name in node.names)
    return {*parameters, *names_bound(body)} - set(shared)


def root_of(node: ast.expr) -> str:
    """The `a` in `a.b[c].d`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
