"""Decides whether two values mean the same. Languages differ only in which types may stand for which."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from questioner.model.shapes import OBJECT, TypeShape
from questioner.model.values import FLOATING, Value


class _Tolerance(NamedTuple):
    relative: float
    absolute: float
    ulp: float
    """As a multiple of a double's."""


_TOLERANCES = {"double": _Tolerance(1e-6, 1e-9, 1), "float": _Tolerance(1e-5, 1e-6, 2**29)}
_ULPS_OF_INPUT = 16
"""Large inputs that cancel leave rounding error in proportion to the inputs, not to the result."""

_COLLECTIONS = ("list", "set")
_OBJECTS = ("record", "object")
_INSTANCES = ("receiver", "instance")
_EXACT_NUMBERS = ("int", "Fraction", "decimal.Decimal")
_SEQUENCES = ("list", "tuple", "deque", "range", "ndarray")
_ANY_COLLECTION = {
    "Iterable": (*_SEQUENCES, "iterator", "set", "dict_keys", "dict_values", "dict_items"),
    "Sequence": _SEQUENCES,
    "Iterator": ("iterator",),
    "Tuple": ("tuple",),
}
"""What each of these Python hints allows. Any other hint allows the type that it names."""


def are_close(wanted: float, found: float, magnitude: float, kind: str = "double") -> bool:
    """`magnitude` is that of the largest number among the inputs."""
    tolerance = _TOLERANCES[kind]
    rounding = _ULPS_OF_INPUT * tolerance.ulp * math.ulp(magnitude if math.isfinite(magnitude) else 0)
    try:
        return math.isclose(wanted, found, rel_tol=tolerance.relative, abs_tol=tolerance.absolute + rounding)
    except OverflowError:
        return False


class Equivalence(ABC):
    def __init__(self, magnitude: float, twins: Mapping[int, int] | None = None) -> None:
        self._magnitude = magnitude
        self._twins = twins or {}

    def same(self, expected: Value, actual: Value, hint: TypeShape = OBJECT, *, in_any_order: bool = False) -> bool:
        """`hint` is the declared type, as far as it is known."""
        if expected == actual:
            return True
        match expected.kind:
            case "array" | "list" | "set":
                return self._same_collection(expected, actual, hint, in_any_order or expected.kind == "set")
            case "map":
                return actual.kind == "map" and self._in_any_order(expected.items, actual.items)
            case "receiver" | "instance":
                return self._may_stand_for(expected, actual) and self._in_order(expected.items, actual.items)
        return self._same_other(expected, actual, hint)

    @abstractmethod
    def _same_collection(self, expected: Value, actual: Value, hint: TypeShape, in_any_order: bool) -> bool: ...

    @abstractmethod
    def _same_other(self, expected: Value, actual: Value, hint: TypeShape) -> bool: ...

    def _alike(self, expected: Value, actual: Value) -> bool:
        return expected[:2] == actual[:2] and self._in_order(expected.items, actual.items)

    def _may_stand_for(self, expected: Value, actual: Value) -> bool:
        """Whether a copy or a twin does as well as a known instance is for later calls to judge."""
        if expected.kind == actual.kind == "receiver":
            wanted, found = (self._twins.get(each.integer, each.integer) for each in (expected, actual))
            return wanted == found
        return actual.kind in _INSTANCES

    def _in_order(self, expected: Sequence[Value], actual: Sequence[Value], hints: Sequence[TypeShape] = ()) -> bool:
        hints = hints or [OBJECT]
        pairs = enumerate(zip(expected, actual, strict=False))
        return len(expected) == len(actual) and all(self.same(*pair, hints[at % len(hints)]) for at, pair in pairs)

    def _in_any_order(self, expected: Sequence[Value], actual: Sequence[Value], hint: TypeShape = OBJECT) -> bool:
        if len(expected) != len(actual):
            return False
        unmatched: dict[int, list[Value]] = {}
        for item in sorted(actual, key=_rough_size):  # So that the first candidate mostly matches.
            unmatched.setdefault(_loose_hash(item), []).append(item)
        for item in sorted(expected, key=_rough_size):
            candidates = unmatched.get(_loose_hash(item), [])
            match = next((at for at, each in enumerate(candidates) if self.same(item, each, hint)), None)
            if match is None:
                return False
            del candidates[match]
        return True


class JvmEquivalence(Equivalence):
    """The compiler has checked the types, so any implementation of the declared one will do."""

    def _same_collection(self, expected: Value, actual: Value, hint: TypeShape, in_any_order: bool) -> bool:
        if actual.kind not in (("array",) if expected.kind == "array" else _COLLECTIONS):
            return False
        wanted, found = expected.items, actual.items
        # What an iterator does past its end counts only if both sides have one, and the reference's refuses.
        if _refuses_past_its_end(actual) and not _refuses_past_its_end(expected):
            found = found[:-1]
        elif _refuses_past_its_end(expected) and actual.atom is not None:
            wanted = wanted[:-1]
        return self._in_any_order(wanted, found) if in_any_order else self._in_order(wanted, found)

    def _same_other(self, expected: Value, actual: Value, hint: TypeShape) -> bool:
        if expected.kind == actual.kind and expected.kind in FLOATING:
            return are_close(expected.real, actual.real, self._magnitude, expected.kind)
        if expected[:2] == ("opaque", "function"):
            return actual.kind != "null"
        return self._alike(expected, actual)


class PythonEquivalence(Equivalence):
    """Where the solution strays from its own hint, an answer that keeps to the hint is right too."""

    def _same_collection(self, expected: Value, actual: Value, hint: TypeShape, in_any_order: bool) -> bool:
        allowed = _ANY_COLLECTION.get(hint.name, (hint.name,))
        are_sets = expected.kind == actual.kind == "set"
        if actual.kind not in _COLLECTIONS or not (actual.atom == expected.atom or actual.atom in allowed or are_sets):
            return False
        element = hint.arguments[0] if len(hint.arguments) == 1 else OBJECT
        if in_any_order or hint.name == "set":
            return self._in_any_order(expected.items, actual.items, element)
        return self._in_order(expected.items, actual.items, hint.arguments if hint.name == "Tuple" else [element])

    def _same_other(self, expected: Value, actual: Value, hint: TypeShape) -> bool:
        if expected.kind in ("int", "double", "boolean", "library"):
            return self._same_number(expected, actual, hint)
        return self._same_object(expected, actual) if expected.kind in _OBJECTS else self._alike(expected, actual)

    def _same_number(self, expected: Value, actual: Value, hint: TypeShape) -> bool:
        if "boolean" in (expected.kind, actual.kind):
            is_as_hinted = (actual.kind == "boolean") == (hint.name == "boolean") and hint.is_primitive
            is_comparable = {expected.kind, actual.kind} == {"boolean", "int"}
            return is_comparable and is_as_hinted and expected.integer == actual.integer
        wanted, found = _number(expected), _number(actual)
        if wanted is None or found is None:
            return False
        if wanted == found or (expected.kind != "double" and hint.name != "double"):
            return wanted == found
        return are_close(wanted, found, self._magnitude)

    def _same_object(self, expected: Value, actual: Value) -> bool:
        """A class that stands in for a dataclass may have further attributes."""
        if actual.kind not in _OBJECTS or actual.atom != expected.atom:
            return False
        if any(each.kind != "field" for each in expected.items):
            return self._in_order(expected.items, actual.items)
        found = {each.atom: each for each in actual.items}
        return all(each.atom in found and self.same(each, found[each.atom]) for each in expected.items)


def _refuses_past_its_end(iterator: Value) -> bool:
    return bool(iterator.items) and iterator.items[-1].kind == "words"


def _number(value: Value) -> float | None:
    """Exact, unless it is a float."""
    if value.kind in ("int", "double"):
        return value.integer if value.kind == "int" else value.real
    if value.kind == "library" and value.atom in _EXACT_NUMBERS:
        from fractions import Fraction

        digits = value.items[0].text
        return int(digits, 16) if value.atom == "int" else Fraction(digits)  # type: ignore[return-value]
    return None


def _rough_size(value: Value) -> float:
    return value.real if value.kind in ("int", "long", *FLOATING) else sum(map(_rough_size, value.items))


def _loose_hash(value: Value) -> int:
    """Equal for any two values that could be the same, so that matching need not try every pair."""
    if value.kind == "string":
        return hash(value.atom)
    return 0 if value.kind in ("library", *_OBJECTS) else sum(map(_loose_hash, value.items))
