"""Finds what an author's check asks of a student's objects. It runs in another process, so those are read for it."""

import ast
from collections.abc import Iterator

from questioner.model.plan import Binding


def members_read_by(check: str, control: ast.Module, binding: Binding) -> list[str]:
    """Those that students write and that take no arguments, as `face` or `sides()`."""
    functions = {each.name: each for each in control.body if isinstance(each, ast.FunctionDef)}
    reached = [check]
    for name in reached:
        called = (each.id for each in ast.walk(functions[name]) if isinstance(each, ast.Name) and each.id in functions)
        reached += [each for each in dict.fromkeys(called) if each not in reached]
    asked = {each.name + "()" * bool(each.descriptor) for each in binding.operations if each}
    uses = (use for name in reached for node in ast.walk(functions[name]) for use in _uses(node))
    return [each for each in dict.fromkeys(uses) if each in asked]


def _uses(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Call(func=ast.Attribute(attr=name), args=[], keywords=[]):
            yield f"{name}()"
        case ast.Call(func=ast.Name(id="len" | "str" as name)):
            yield f"__{name}__()"
        case ast.Attribute(attr=name):
            yield name
