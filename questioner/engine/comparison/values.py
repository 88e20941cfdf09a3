"""Decides whether two pictured values mean the same to a teacher of Python."""

import math
from collections.abc import Mapping, Sequence

from questioner.model.plan import Comparison
from questioner.model.shapes import OBJECT, TypeShape
from questioner.model.values import Value

_NUMBERS = ("int", "double")
_EXACT_NUMBERS = ("int", "Fraction", "decimal.Decimal")
_COLLECTIONS = ("list", "set")
_OBJECTS = ("record", "object")
_SEQUENCES = ("list", "tuple", "deque", "range", "ndarray")
_ANY_COLLECTION = {
    "Iterable": (*_SEQUENCES, "iterator", "set", "dict_keys", "dict_values", "dict_items"),
    "Sequence": _SEQUENCES,
    "Iterator": ("iterator",),
    "Tuple": ("tuple",),
}
"""What each of these hints allows. Any other hint allows the type that it names."""


class Equivalence:
    def __init__(self, comparison: Comparison, magnitude: float, twins: Mapping[int, int] | None = None) -> None:
        """`magnitude` is that of the largest number among the inputs."""
        self._tolerance = comparison.doubles
        self._twins = twins or {}
        self._rounding = comparison.ulps_of_input * math.ulp(magnitude if math.isfinite(magnitude) else 0)

    def same(self, expected: Value, actual: Value, hint: TypeShape = OBJECT, *, in_any_order: bool = False) -> bool:
        """Where the solution strays from its own hint, an answer that keeps to the hint is right too."""
        if expected == actual:
            return True
        match expected.kind:
            case "int" | "double" | "boolean" | "library":
                return self._same_number(expected, actual, hint)
            case "list" | "set":
                return self._same_collection(expected, actual, hint, in_any_order)
            case "map":
                return actual.kind == "map" and self._in_any_order(expected.items, actual.items, OBJECT)
            case "record" | "object":
                return self._same_object(expected, actual)
            case "receiver" | "instance":
                return self._may_stand_for(expected, actual) and self._in_order(expected.items, actual.items)
        return expected[:2] == actual[:2] and self._in_order(expected.items, actual.items)

    def _may_stand_for(self, expected: Value, actual: Value) -> bool:
        """Whether a copy or a twin does as well as a known instance is for later calls to judge."""
        if expected.kind == actual.kind == "receiver":
            wanted, found = (self._twins.get(each.integer, each.integer) for each in (expected, actual))
            return wanted == found
        return actual.kind in ("receiver", "instance")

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
        return self.are_close(wanted, found)

    def are_close(self, wanted: float, found: float) -> bool:
        try:
            absolute = self._tolerance.absolute + self._rounding
            return math.isclose(wanted, found, rel_tol=self._tolerance.relative, abs_tol=absolute)
        except OverflowError:
            return False

    def _same_collection(self, expected: Value, actual: Value, hint: TypeShape, in_any_order: bool) -> bool:
        allowed = _ANY_COLLECTION.get(hint.name, (hint.name,))
        are_sets = expected.kind == actual.kind == "set"
        if actual.kind not in _COLLECTIONS or not (actual.atom == expected.atom or actual.atom in allowed or are_sets):
            return False
        element = hint.arguments[0] if len(hint.arguments) == 1 else OBJECT
        if in_any_order or expected.kind == "set" or hint.name == "set":
            return self._in_any_order(expected.items, actual.items, element)
        return self._in_order(expected.items, actual.items, hint.arguments if hint.name == "Tuple" else [element])

    def _same_object(self, expected: Value, actual: Value) -> bool:
        """A class that stands in for a dataclass may have further attributes."""
        if actual.kind not in _OBJECTS or actual.atom != expected.atom:
            return False
        if any(each.kind != "field" for each in expected.items):
            return self._in_order(expected.items, actual.items)
        found = {each.atom: each for each in actual.items}
        return all(each.atom in found and self.same(each, found[each.atom]) for each in expected.items)

    def _in_order(self, expected: Sequence[Value], actual: Sequence[Value], hints: Sequence[TypeShape] = ()) -> bool:
        hints = hints or [OBJECT]
        pairs = enumerate(zip(expected, actual, strict=False))
        return len(expected) == len(actual) and all(self.same(*pair, hints[at % len(hints)]) for at, pair in pairs)

    def _in_any_order(self, expected: Sequence[Value], actual: Sequence[Value], hint: TypeShape) -> bool:
        if len(expected) != len(actual):
            return False
        unmatched: dict[int, list[Value]] = {}
        for item in actual:
            unmatched.setdefault(_loose_hash(item), []).append(item)
        for item in expected:
            candidates = unmatched.get(_loose_hash(item), [])
            match = next((at for at, each in enumerate(candidates) if self.same(item, each, hint)), None)
            if match is None:
                return False
            del candidates[match]
        return True


def _number(value: Value) -> float | None:
    """Exact, unless it is a float."""
    if value.kind in _NUMBERS:
        return value.integer if value.kind == "int" else value.real
    if value.kind == "library" and value.atom in _EXACT_NUMBERS:
        from fractions import Fraction

        digits = value.items[0].text
        return int(digits, 16) if value.atom == "int" else Fraction(digits)  # type: ignore[return-value]
    return None


def _loose_hash(value: Value) -> int:
    """Equal for any two values that could be the same, so that matching need not try every pair."""
    if value.kind == "string":
        return hash(value.atom)
    return 0 if value.kind in ("library", *_OBJECTS) else sum(map(_loose_hash, value.items))
