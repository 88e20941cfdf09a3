"""Tells from a glimpse that a step is wrong. That is far quicker than judging it, and a wrong answer has many."""

import math
from contextlib import suppress
from typing import Any

from questioner.engine.execution.python.equivalence import Equivalence
from questioner.model.observations import Observation
from questioner.model.plan import OperationHooks
from questioner.model.shapes import VOID, TypeShape
from questioner.model.values import Value

_LENIENT_HINTS = ("double", "set", "frozenset", "Iterable")


class _Inexact(Exception):
    """Something that Python calls unequal to this value may still count as the same."""


class Wanted:
    """The parts of one of the reference's steps that leave no room for judgement."""

    def __init__(self, seen: Observation, operation: OperationHooks, equivalence: Equivalence) -> None:
        self._status = seen.status
        self._equivalence = equivalence
        self._number: float | None = None
        self._exact: list[tuple[int, Any]] = []
        """By place in a glimpse."""
        if seen.returned and not (seen.thrown or operation.check or operation.result_type == VOID):
            self._note_result(seen.returned, operation)
        for position, argument in enumerate(seen.arguments_after):
            if argument.items and position not in operation.ignored_arguments:
                self._note_exact(position + 1, argument)

    def _note_result(self, result: Value, operation: OperationHooks) -> None:
        if result.kind == "double" or (result.kind == "int" and operation.result_type.name == "double"):
            self._number = result.real if math.isfinite(result.real) else None
        elif not (operation.is_unordered or _is_lenient(operation.result_type)):
            self._note_exact(0, result)

    def _note_exact(self, place: int, value: Value) -> None:
        with suppress(_Inexact):
            self._exact.append((place, _as_json(value)))

    def is_missed_by(self, glimpse: Any) -> bool:
        """False also where only the details can tell."""
        if type(glimpse) is not list:
            return glimpse in ("RETURNED", "THREW") and glimpse != self._status
        if self._status != "RETURNED":
            return True
        if self._number is not None:
            found = glimpse[0]
            if type(found) not in (int, float) or not self._equivalence.are_close(self._number, found):
                return True
        for place, wanted in self._exact:  # noqa: SIM110 - `any` takes three times as long
            if place < len(glimpse) and glimpse[place] != wanted:
                return True
        return False


def _is_lenient(hint: TypeShape) -> bool:
    return hint.name in _LENIENT_HINTS or any(map(_is_lenient, hint.arguments))


def _as_json(value: Value) -> Any:
    if value.kind in ("int", "boolean", "string", "null"):
        return value.atom
    if value.kind == "list":
        return list(map(_as_json, value.items))
    raise _Inexact
