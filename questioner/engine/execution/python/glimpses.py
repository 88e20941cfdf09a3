"""Tells from a glimpse that a step is wrong. That is far quicker than judging it, and a wrong answer has many.

A *pattern* equals every glimpse of a step that may be right. It is how the call ended, or else a list of values.
"""

import math
from dataclasses import dataclass
from typing import Any

from questioner.engine.execution.python.equivalence import Equivalence
from questioner.model.observations import Observation
from questioner.model.plan import OperationHooks
from questioner.model.shapes import VOID, TypeShape
from questioner.model.values import Value

Pattern = str | list[Any]

_LENIENT_HINTS = ("double", "set", "frozenset", "Iterable")


class _Inexact(Exception):
    """Something that Python calls unequal to this value may still count as the same."""


@dataclass(eq=False, slots=True)
class _Anything:
    def __eq__(self, other: object) -> bool:
        return True


@dataclass(eq=False, slots=True)
class _Near:
    number: float
    equivalence: Equivalence

    def __eq__(self, other: Any) -> bool:
        return type(other) in (int, float) and self.equivalence.are_close(self.number, other)


_ANYTHING = _Anything()


def result_pattern(seen: Observation, operation: OperationHooks, equivalence: Equivalence) -> Pattern:
    result, hint = seen.returned, operation.result_type
    if seen.status != "RETURNED":
        return seen.status
    if not result or operation.check or hint == VOID:
        return [_ANYTHING]
    if result.kind == "double" or (result.kind == "int" and hint.name == "double"):
        return [_Near(result.real, equivalence) if math.isfinite(result.real) else _ANYTHING]
    return [_ANYTHING if operation.is_unordered or _is_lenient(hint) else _exactly(result)]


def arguments_pattern(seen: Observation, operation: OperationHooks) -> Pattern:
    if seen.status != "RETURNED":
        return seen.status
    arguments = enumerate(seen.arguments_after)
    return [
        _exactly(each) if each.items and at not in operation.ignored_arguments else _ANYTHING for at, each in arguments
    ]


def is_unclear(pattern: Pattern, glimpse: Any) -> bool:
    """Of a glimpse that has no values, and that differs from its pattern: whether only the details can tell."""
    return bool(glimpse != "THREW" and (glimpse != "RETURNED" or type(pattern) is list))


def _is_lenient(hint: TypeShape) -> bool:
    return hint.name in _LENIENT_HINTS or any(map(_is_lenient, hint.arguments))


def _exactly(value: Value) -> Any:
    try:
        return _as_json(value)
    except _Inexact:
        return _ANYTHING


def _as_json(value: Value) -> Any:
    if value.kind in ("int", "boolean", "string", "null"):
        return value.atom
    if value.kind == "list":
        return list(map(_as_json, value.items))
    raise _Inexact
