"""The code that students start from, where the author gives none: what is asked for, without its bodies."""

import ast
from copy import deepcopy
from typing import Any

from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of, target_of
from questioner.engine.languages.python.names import names_used

_SHOWN_DECORATORS = ("staticmethod", "classmethod", "property", "setter")
_HINT_MODULES = ("typing", "collections.abc", "datetime", "decimal", "fractions")


def starter_for(asked: Asked) -> str | None:
    if asked.is_script:
        return None
    plain = _PlainHints(asked)
    declared = [each for each in asked.file.declarations if each in (*asked.functions, *asked.classes)]
    stubs = [plain.visit(_function(each) if isinstance(each, Function) else _class(each, asked)) for each in declared]
    used = {name for each in stubs for name in names_used(each, with_hints=True)}
    imports = [
        f"from {each.module} import {', '.join(names)}"
        for each in asked.file.statements
        if isinstance(each, ast.ImportFrom) and each.module in _HINT_MODULES
        if (names := [alias.name for alias in each.names if alias.name in used or alias.name == "*"])
    ]
    return "\n\n\n".join(filter(None, ["\n".join(imports), *map(ast.unparse, stubs)])) + "\n"


def _function(function: Function) -> Function:
    stub = deepcopy(function)
    stub.body = [ast.Pass()]
    stub.decorator_list = [each for each in stub.decorator_list if name_of(each) in _SHOWN_DECORATORS]
    return stub


def _class(shape: ast.ClassDef, asked: Asked) -> ast.ClassDef:
    known = {*asked.names, *(each.name for each in asked.given)}
    methods = asked.methods_of(shape)
    setters = [asked.setter_of(shape, each) for each in methods]
    stub = deepcopy(shape)
    stub.bases = [
        each for each in stub.bases if name_of(each) in known or name_of(each).endswith(("Error", "Exception"))
    ]
    stub.body = [
        _function(each) for each in shape.body if isinstance(each, Function) and each in (*methods, *setters)
    ] or [ast.Pass()]
    stub.decorator_list, stub.keywords = [], []
    return stub


class _PlainHints(ast.NodeTransformer):
    """Spells out the author's aliases, and leaves out the limits, which the rules under the description state."""

    def __init__(self, asked: Asked) -> None:
        assignments = (each for each in asked.file.statements if isinstance(each, ast.Assign | ast.AnnAssign))
        self._aliases = {
            name_of(target_of(each)): each.value
            for each in assignments
            if isinstance(each.value, ast.Subscript | ast.BinOp | ast.Constant)
        }

    def visit_Name(self, node: ast.Name) -> Any:
        if (meaning := self._aliases.pop(node.id, None)) is None:
            return node
        spelled = self.visit(deepcopy(meaning))
        self._aliases[node.id] = meaning
        return spelled

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        if name_of(node) == "Annotated" and isinstance(node.slice, ast.Tuple):
            return self.visit(node.slice.elts[0])
        return self.generic_visit(node)
