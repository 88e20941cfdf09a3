"""The parameters and results of an author's functions, and the fields of their classes, with evaluated hints."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of, target_of
from questioner.model.nodes import BACK_LINKS, STRAY_LINKS
from questioner.python_host.hints import Hint

_LINKS = ("next", "left", "right", "child", *BACK_LINKS, *STRAY_LINKS)
_RESULTS = {
    **dict.fromkeys(("__str__", "__repr__"), "str"),
    **dict.fromkeys(("__len__", "__hash__"), "int"),
    **dict.fromkeys(("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__", "__bool__"), "bool"),
    "__iter__": "Iterator",
}
_WITH_ITS_OWN_KIND = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")


class Parameter(NamedTuple):
    name: str
    text: str
    """Of its hint."""
    hint: Hint
    has_default: bool = False
    is_keyword: bool = False
    is_variadic: bool = False


class Signatures:
    """Its methods raise Unbuildable."""

    def __init__(self, file: PythonFile, evaluate: Callable[[str], Hint]) -> None:
        self._file = file
        self._evaluate = evaluate

    def parameters(self, function: Function, owner: ast.ClassDef | None) -> list[Parameter]:
        arguments = function.args
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults]
        is_bound = owner is not None and "staticmethod" not in map(name_of, function.decorator_list)
        pairs = list(zip(positional, defaults, strict=True))[is_bound:]
        found = [self._parameter(*pair, function, owner) for pair in pairs]
        if arguments.vararg:
            element = self._parameter(arguments.vararg, None, function, owner)
            hint = {"name": "list", "arguments": [element.hint]}
            return [*found, element._replace(text=f"list[{element.text}]", hint=hint, is_variadic=True)]
        by_keyword = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return [*found, *(self._parameter(*pair, function, owner)._replace(is_keyword=True) for pair in by_keyword)]

    def result(self, function: Function, owner: ast.ClassDef | None) -> Hint:
        if function.name == "__iter__":  # What kind of iterator it is, is up to the class.
            return {"name": "Iterable", "arguments": [{"name": "Any"}]}
        if function.returns:
            return self._hint(ast.unparse(function.returns), function.returns, owner)
        if function.name in _RESULTS or not any(map(_gives_a_value, _in_its_own_body(function))):
            return {"name": _RESULTS.get(function.name, "None")}
        raise self._missing(f"The result of `{function.name}`", function, f"def {function.name}(...) -> int:")

    def listed_fields(self, lineage: Sequence[ast.ClassDef]) -> list[Parameter]:
        """Those that a dataclass or its kin declares in its body."""
        return [
            Parameter(
                name_of(each.target), text, self._hint(text, each, lineage[0]), has_default=each.value is not None
            )
            for shape in reversed(lineage)
            for each in shape.body
            if isinstance(each, ast.AnnAssign) and "ClassVar" not in (text := ast.unparse(each.annotation))
            if not (each.value and "init=False" in ast.unparse(each.value))
        ]

    def stored_fields(self, constructor: Function, owner: ast.ClassDef) -> Iterator[Parameter]:
        """Those that `__init__` sets, as far as their types can be told."""
        parameters = {each.name: each for each in self.parameters(constructor, owner)}
        for node in ast.walk(constructor):
            if not isinstance(node, ast.Assign | ast.AnnAssign):
                continue
            target = target_of(node)
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = list(zip(target.elts, node.value.elts, strict=False))
            for field, value in ((field, value) for field, value in pairs if isinstance(field, ast.Attribute)):
                names = (each.id for each in ast.walk(value or field) if isinstance(each, ast.Name))
                used = [parameters[name] for name in names if name in parameters]
                text = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else None
                if text := text or next((each.text for each in used), None) or _guessed(field.attr, value, owner):
                    yield Parameter(field.attr, text, self._hint(text, node, owner))

    def _parameter(
        self, node: ast.arg, default: ast.expr | None, function: Function, owner: ast.ClassDef | None
    ) -> Parameter:
        text = node.annotation and ast.unparse(node.annotation)
        if owner and function.name in _WITH_ITS_OWN_KIND:
            text = text or owner.name
        if owner and function.name == "__init__" and _is_a_node(owner):
            text = text or _guessed(node.arg, default, owner) or "int"
        if not (text := text or _guessed("", default, None)):
            example = f"def {function.name}({node.arg}: list[int])"
            raise self._missing(f"The parameter `{node.arg}` of `{function.name}`", node, example)
        hint = self._hint(text, node, owner)
        if isinstance(default, ast.Constant) and default.value is None and hint["name"] != "Union":
            hint = {"name": "Union", "arguments": [hint, {"name": "None"}]}
        return Parameter(node.arg, text, hint, has_default=default is not None)

    def _hint(self, text: str, place: ast.AST, owner: ast.ClassDef | None) -> Hint:
        hint = self._evaluate(re.sub(r"\b(?:typing\.)?Self\b", owner.name, text) if owner else text)
        if "fault" in hint:
            message = f"The hint `{text}` cannot be evaluated. {hint['fault']}"
            raise self._file.problem("hint", message, line=getattr(place, "lineno", None))
        return hint

    def _missing(self, what: str, place: ast.arg | Function, example: str) -> Unbuildable:
        message = f"{what} has no type hint, and the tests are made from the hints. Add one, as in:\n    {example}"
        return self._file.problem("hint", message, line=place.lineno)


def _is_a_node(shape: ast.ClassDef) -> bool:
    stored = (node.attr for node in ast.walk(shape) if isinstance(node, ast.Attribute))
    return "Node" in shape.name and any(name in (*_LINKS, "children", "neighbors") for name in stored)


def _guessed(name: str, value: ast.expr | None, owner: ast.ClassDef | None) -> str | None:
    """From a default value or, in a node class, from a link's usual name."""
    if owner and _is_a_node(owner) and name in (*_LINKS, "children", "neighbors"):
        return f"{owner.name} | None" if name in _LINKS else f"list[{owner.name}]"
    is_typed = isinstance(value, ast.Constant) and type(value.value) in (int, float, str, bool)
    return type(getattr(value, "value", None)).__name__ if is_typed else None


def _in_its_own_body(function: Function) -> Iterator[ast.AST]:
    pending: list[ast.AST] = list(function.body)
    while pending:
        if not isinstance(node := pending.pop(), Function | ast.Lambda):
            yield node
            pending += ast.iter_child_nodes(node)


def _gives_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and getattr(node.value, "value", True) is not None
    return isinstance(node, ast.Yield | ast.YieldFrom)
