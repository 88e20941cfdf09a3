"""Annotations as the author wrote them. They are recognised by simple name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mutators.syntax import Node

HOOKS = frozenset((
    "FixedParameters", "RandomParameters", "FilterParameters", "SimpleType", "EdgeType", "RandomType", "Verify",
    "Both", "Compare", "InstanceValidator", "CheckFeatures", "Ignore", "Check", "Precondition",
))  # fmt: skip
"""A member with one of these is no part of the solution."""

VARIANTS = ("AlsoCorrect", "Incorrect", "Starter")
ABOUT_A_FILE = ("Correct", *VARIANTS, "Wrap", "Tags", "Cite", "Whitelist", "Blacklist", "TemplateImports")
"""These stand on a class. Where Kotlin needs none, they stand on the file or on one of its functions."""

_READERS: dict[str, Callable[[str], Any]] = {
    "string_literal": str,
    "int_literal": int,
    "long_literal": int,
    "double_literal": float,
    "float_literal": float,
    "boolean_literal": lambda text: text == "true",
}
_LIMITS = {"Integer.MAX_VALUE": 2**31 - 1, "Integer.MIN_VALUE": -(2**31), "Long.MAX_VALUE": 2**63 - 1}


class NotALiteral(Exception):
    def __init__(self, node: Node) -> None:
        super().__init__(f"Write `{node.text}` as a plain literal: it is read before the code is run.")
        self.tree = node.tree
        self.line = node.line


class Annotation(NamedTuple):
    name: str
    node: Node

    @property
    def arguments(self) -> dict[str, Any]:
        """Raises NotALiteral."""
        named, bare = {}, []
        for argument in self.node.all("arguments"):
            if argument.kind == "assignment":
                named[argument["variable"].name] = _literal(argument["expression"])
            elif argument.kind == "named_argument":
                named[argument.name] = _literal(argument["expression"])
            else:
                bare.append(_literal(argument))
        if bare:
            named["value"] = bare[0] if len(bare) == 1 else bare
        return named

    def get(self, *names: str, default: Any = None) -> Any:
        """The first of these arguments that is given."""
        arguments = self.arguments
        return next((arguments[name] for name in names if name in arguments), default)

    @property
    def values(self) -> tuple[str, ...]:
        value = self.get("value", default=[])
        return tuple(map(str, value if isinstance(value, list) else [value]))

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, str(self.get("paths", "value", default="")).split(","))))


def annotations_of(node: Node | None) -> dict[str, Annotation]:
    annotations = [*node.annotations, *node.all("annotations")] if node else []
    return {name: Annotation(name, each) for each in annotations if (name := each["annotation_type"].name)}


def _literal(node: Node) -> Any:
    node = node.unwrapped()
    if node.kind == "new_array":
        return [_literal(item) for item in node.all("initializers")]
    if node.kind == "binary" and node.name == "+":
        left, right = _literal(node["left"]), _literal(node["right"])
        if isinstance(left, str) and isinstance(right, str):
            return left + right
    if node.kind == "unary" and node.name == "-" and isinstance(number := _literal(node["expression"]), int | float):
        return -number
    if node.kind == "select" and node.text in _LIMITS:
        return _LIMITS[node.text]
    if node.kind == "binary" and node.name in "*-" and all(each.kind == "int_literal" for each in node.children):
        left, right = (int(each.name) for each in node.children)
        return left * right if node.name == "*" else left - right
    if node.kind not in _READERS or node.get("expression"):
        raise NotALiteral(node)
    return _READERS[node.kind](node.name)
