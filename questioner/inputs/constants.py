"""The constants that a program mentions: the values around which it most likely changes its mind."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from jvm_bridge.syntax import Node
from jvm_bridge.values import whole_range
from mutators.nodes import is_message

T = TypeVar("T")

_LITERALS = ("int", "long", "float", "double", "char", "string")
_MOST_OF_A_KIND = 64
_LONGEST_TEXT = 64
_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.xor,
    "<<": lambda a, b: a << (b & 63),
}
_NAMED_REALS = {"NaN": math.nan, "POSITIVE_INFINITY": math.inf, "NEGATIVE_INFINITY": -math.inf}
_ASKS_ABOUT = {"isNaN": [math.nan], "isInfinite": [math.inf, -math.inf], "isFinite": [math.nan, math.inf]}
_LIMITS = {"Byte": "byte", "Short": "short", "Integer": "int", "Int": "int", "Long": "long"}


@dataclass(frozen=True)
class Constants:
    KINDS: ClassVar = ("select", "unary", "binary", *(f"{kind}_literal" for kind in _LITERALS))
    """Of the nodes that can give one."""

    whole: tuple[int, ...] = ()
    real: tuple[float, ...] = ()
    characters: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    """Those that the program looks for come before those that it only prints or returns."""
    sought: int = 0
    """How many of `texts` it looks for."""

    @classmethod
    def of(cls, code: Iterable[Node]) -> "Constants":
        bearers = (node for node in code if node.kind in cls.KINDS and (node.kind != "binary" or node.name in _FOLDS))
        nodes = [node for node in bearers if not any(map(_is_inert, (node, *node.ancestors())))]
        literals = [node for node in nodes if node.kind == "string_literal" and 0 < len(node.name) <= _LONGEST_TEXT]
        sought = _distinct(node.name for node in literals if not _is_output(node))
        return cls(
            whole=_distinct(number for node in nodes if (number := _whole(node)) is not None),
            real=_distinct(number for node in nodes for number in _reals(node)),
            characters=_distinct(node.name for node in nodes if node.kind == "char_literal" and len(node.name) == 1),
            texts=_distinct([*sought, *(node.name for node in literals)]),
            sought=len(sought),
        )

    @property
    def has_non_finite(self) -> bool:
        return not all(map(math.isfinite, self.real))


def _distinct(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))[:_MOST_OF_A_KIND]


def _is_inert(node: Node) -> bool:
    return node.kind == "annotation" or is_message(node)


def _is_output(literal: Node) -> bool:
    node = literal
    while node.parent is not None and (node.is_in("parenthesized", "conditional") or node.parent.name == "+"):
        node = node.parent
    parent = node.parent
    is_printed = parent is not None and parent.kind == "call" and parent["callee"].name.startswith(("print", "format"))
    return is_printed or node.is_in("return", "yield") or (node.role == "body" and node.is_in("case"))


def _whole(node: Node) -> int | None:
    node = node.unwrapped()
    if node.kind in ("int_literal", "long_literal"):
        return int(node.name)
    if node.kind == "unary" and node.name == "-" and (number := _whole(node["expression"])) is not None:
        return -number
    if node.kind == "select" and node.name in ("MIN_VALUE", "MAX_VALUE") and node["expression"].name in _LIMITS:
        return whole_range(_LIMITS[node["expression"].name])[0 if node.name == "MIN_VALUE" else -1]
    if node.kind == "binary" and node.name in _FOLDS and (right := _whole(node["right"])) is not None:
        return (
            None
            if (left := _whole(node["left"])) is None
            else _FOLDS[node.name](left, right)
            if abs(left) < 2**64
            else None
        )
    return None


def _reals(node: Node) -> list[float]:
    if node.kind in ("float_literal", "double_literal"):
        return [-float(node.name) if node.parent and node.parent.kind == "unary" else float(node.name)]
    if node.kind == "select":
        return [_NAMED_REALS[node.name]] if node.name in _NAMED_REALS else _ASKS_ABOUT.get(node.name, [])
    return []
