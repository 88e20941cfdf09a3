"""Tells from an excerpt of a step that it is wrong. That is far quicker than judging it, and a wrong answer has many.

A *pattern* equals every excerpt of a step that may be right. It is how the call ended, or else a list of values.
"""

import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from questioner.engine.comparison.output import after_the_last_turn
from questioner.engine.comparison.values import are_close
from questioner.engine.comparison.wording import Rewording
from questioner.model.observations import Observation
from questioner.model.plan import Hooks, OperationHooks
from questioner.model.shapes import VOID
from questioner.model.values import Value

Pattern = str | list[Any]

_UNORDERED_HINTS = ("set", "frozenset", "Iterable")
_DIGIT = re.compile(r"\d")
_ATOMS = ("int", "boolean", "string", "null")


@dataclass(eq=False, slots=True)
class _Anything:
    def __eq__(self, other: object) -> bool:
        return True


@dataclass(eq=False, slots=True)
class _Near:
    number: float
    magnitude: float

    def __eq__(self, other: Any) -> bool:
        return type(other) in (int, float, bool) and are_close(self.number, other, self.magnitude)


@dataclass(eq=False, slots=True)
class _InAnyOrder:
    length: int
    atoms: set[Any] | None
    """None unless every item must be matched exactly."""

    def __eq__(self, other: Any) -> bool:
        if type(other) is not list or len(other) != self.length:
            return False
        try:
            return self.atoms is None or self.atoms == set(other)
        except TypeError:  # An item is a collection, and so no atom.
            return False


@dataclass(eq=False, slots=True)
class _LastOutput:
    """However prompts and spaces are forgiven, two outputs that are the same end in the same characters."""

    characters: str
    is_all: bool
    ignores_case: bool

    def __eq__(self, other: Any) -> bool:
        found = _squeezed(str(other), ignores_case=self.ignores_case)
        if self.is_all:
            return found == self.characters
        return found.endswith(self.characters) or self.characters.endswith(found)


def _squeezed(text: str, *, ignores_case: bool) -> str:
    """A broken character is replaced, as it is before it is judged."""
    return "".join((text.casefold() if ignores_case else text).split()).encode(errors="replace").decode()


_ANYTHING = _Anything()


def output_pattern(seen: Observation, operation: OperationHooks, hooks: Hooks) -> Pattern:
    if hooks.wording and (Rewording(hooks.wording, ()).has_leeway or _DIGIT.search(seen.stdout)):
        return [_ANYTHING]
    ignores_case = hooks.output == "LENIENT"
    may_end_in_a_menu = ignores_case and bool(seen.turns)
    if operation.check or operation.is_unordered or may_end_in_a_menu or not operation.compares_output:
        return [_ANYTHING]
    return [_LastOutput(_squeezed(after_the_last_turn(seen), ignores_case=ignores_case), not seen.turns, ignores_case)]


def result_pattern(seen: Observation, operation: OperationHooks, magnitude: float) -> Pattern:
    hint = operation.result_type
    if seen.status != "RETURNED":
        return seen.status
    if not seen.returned or operation.check or hint == VOID:
        return [_ANYTHING]
    is_unordered = operation.is_unordered or any(map(hint.mentions, _UNORDERED_HINTS))
    return [_Leeway(magnitude, is_unordered, hint.mentions("double")).pattern_for(seen.returned)]


def arguments_pattern(seen: Observation, operation: OperationHooks, magnitude: float) -> Pattern:
    if seen.status != "RETURNED":
        return seen.status
    leeway, ignored = _Leeway(magnitude), operation.ignored_arguments
    arguments = enumerate(seen.arguments_after)
    return [leeway.pattern_for(each) if each.items and at not in ignored else _ANYTHING for at, each in arguments]


def is_unclear(pattern: Pattern, excerpt: Any) -> bool:
    """Of an excerpt that has no values, and that differs from its pattern: whether only the details can tell."""
    return bool(excerpt != "THREW" and (excerpt != "RETURNED" or type(pattern) is list))


class _Leeway(NamedTuple):
    """What is allowed anywhere in a value. That is more than its judge will allow, and never less."""

    magnitude: float
    any_order: bool = False
    inexact_integers: bool = False

    def pattern_for(self, value: Value) -> Any:
        if self._is_exact(value):
            return value.atom
        match value.kind:
            case "int" | "double" if math.isfinite(value.real):
                return _Near(value.real, self.magnitude)
            case "list" if not self.any_order:
                return list(map(self.pattern_for, value.items))
            case "list" | "set":
                are_exact = all(map(self._is_exact, value.items))
                return _InAnyOrder(len(value.items), {each.atom for each in value.items} if are_exact else None)
            case "map" if all(entry.items[0].kind == "string" for entry in value.items):  # JSON has no other keys.
                return {key.atom: self.pattern_for(held) for _, _, (key, held) in value.items}
        return _ANYTHING

    def _is_exact(self, value: Value) -> bool:
        return value.kind in _ATOMS and not (value.kind == "int" and self.inexact_integers)
