"""Cuts Python down to its declarations, as a stub file would have them."""

import ast
from collections.abc import Iterator, Sequence

_ELLIPSIS = ast.Constant(...)


def declarations(source: str) -> Iterator[tuple[str, str]]:
    """The name and the code of each."""
    try:
        module = ast.parse(source)
    except SyntaxError:  # It was built on a newer Python.
        return
    for name, stub in _stubs(module.body):
        yield name, ast.unparse(stub).replace(":\n\n", ":\n")


def _stubs(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for each in statements:
        match each:
            case ast.ClassDef(name=name):
                each.body = [stub for _, stub in _stubs(each.body)] or [ast.Expr(_ELLIPSIS)]
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                each.body = (list(_attributes(each)) if name == "__init__" else []) or [ast.Expr(_ELLIPSIS)]
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if each.value and not isinstance(each.value, ast.Constant):
                    each.value = _ELLIPSIS
            case _:
                continue
        if not name.startswith("_") or name.endswith("__"):
            yield name, each


def _attributes(constructor: ast.FunctionDef | ast.AsyncFunctionDef) -> Iterator[ast.stmt]:
    """A value is shown only where it is simply a parameter or a constant."""
    own, *parameters = [each.arg for each in ast.walk(constructor.args) if isinstance(each, ast.arg)] or [""]
    plain = {
        target: each.value
        for each in constructor.body
        if isinstance(each, ast.Assign | ast.AnnAssign) and each.value
        if isinstance(each.value, ast.Constant) or ast.unparse(each.value) in parameters
        for target in (each.targets if isinstance(each, ast.Assign) else [each.target])
    }
    assigned: dict[str, ast.stmt] = {}
    for each in ast.walk(constructor):
        match each:
            case ast.Attribute(value=ast.Name(id=owner), attr=name, ctx=ast.Store()) if owner == own and name[0] != "_":
                value = _ELLIPSIS if name in assigned else plain.get(each, _ELLIPSIS)
                assigned[name] = ast.Assign([each], value, lineno=0)
    yield from assigned.values()
