"""Decides whether two programs threw the same exception."""

import builtins
from collections.abc import Iterable

from questioner.model.observations import Thrown
from questioner.model.plan import Hooks

_ARGUMENT_CHECKS = ("java.lang.AssertionError", "java.lang.IllegalArgumentException")
"""These stand for each other where either side is Kotlin."""


def same_type(expected: Thrown, actual: Thrown, hooks: Hooks, involves_kotlin: bool) -> bool:
    if _known_type(expected, hooks) in (actual.type, *actual.supertypes):
        return True
    if not expected.deliberate and _is_out_of_bounds(expected) and _is_out_of_bounds(actual):
        return True  # Which subclass it is tells only whether the program chose an array or a list.
    return involves_kotlin and _is_argument_check(expected) and _is_argument_check(actual)


def same_message(expected: Thrown, actual: Thrown, quoted: Iterable[str]) -> bool:
    """Only as far as the description quotes it."""
    wanted, found = expected.message or "", actual.message or ""
    return all(each == found if each == wanted else each in found for each in quoted if each in wanted)


def is_kotlin_null_check(thrown: Thrown) -> bool:
    return (thrown.message or "").startswith("Parameter specified as non-null is null")


def _known_type(thrown: Thrown, hooks: Hooks) -> str:
    """Students cannot know of a class that only the solution has. Only Python reports supertypes."""
    known = (*hooks.getters, *hooks.described_exceptions)
    names = (thrown.type, *thrown.supertypes)
    return next((name for name in names if name in known or hasattr(builtins, name)), thrown.type)


def _is_out_of_bounds(thrown: Thrown) -> bool:
    return thrown.type.startswith("java.lang.") and thrown.type.endswith("IndexOutOfBoundsException")


def _is_argument_check(thrown: Thrown) -> bool:
    return thrown.type in _ARGUMENT_CHECKS or is_kotlin_null_check(thrown)
