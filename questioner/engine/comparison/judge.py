"""Finds the first way in which a step differs from the reference's."""

import builtins
from collections.abc import Callable, Sequence
from typing import NamedTuple

from questioner.engine.comparison import random_answers
from questioner.engine.comparison.output import Printed
from questioner.engine.comparison.values import Equivalence
from questioner.model.observations import Aspect, Observation, Thrown
from questioner.model.plan import Comparison, Hooks, OperationHooks
from questioner.model.shapes import VOID
from questioner.model.values import NULL, Value, string

Checker = Callable[[str, Sequence[Sequence[Value]]], list[bool]]
"""Calls one of the author's checks on each list of values."""


class Difference(NamedTuple):
    aspect: Aspect
    actual: Observation
    argument: int = -1


class Judge(NamedTuple):
    hooks: Hooks
    comparison: Comparison
    check: Checker

    def compare(self, index: int, magnitude: float, expected: Observation, actual: Observation) -> Difference | None:
        """`index` is that of the operation."""
        operation = self.hooks.operations[index]
        if actual.status == "HALTED":
            return Difference("HALT", actual)
        if actual.status != expected.status or actual.status not in ("RETURNED", "THREW"):
            return Difference("EXCEPTION", actual)
        if expected.thrown and not (actual.thrown and self._is_instance(actual.thrown, expected.thrown)):
            return Difference("EXCEPTION", actual)
        if expected.thrown and actual.thrown and not self._same_message(expected.thrown, actual.thrown):
            return Difference("MESSAGE", actual)
        equivalence = Equivalence(self.comparison, magnitude, expected.twins)
        if operation.check and not expected.thrown:
            return self._checked(operation, expected, actual) or _about_arguments(
                operation, equivalence, expected, actual
            )
        if expected.returned and (expected.thrown or operation.result_type != VOID):
            found = actual.returned or NULL
            if not equivalence.same(
                expected.returned, found, operation.result_type, in_any_order=operation.is_unordered
            ):
                return Difference("RESULT", actual)
        return _about_arguments(operation, equivalence, expected, actual) or self._about_effects(
            operation, expected, actual
        )

    def _is_instance(self, actual: Thrown, expected: Thrown) -> bool:
        """Students cannot know of an exception class that only the solution has."""
        names = (expected.type, *expected.supertypes)
        known = (*self.hooks.getters, *self.hooks.described_exceptions)
        wanted = next((name for name in names if name in known or hasattr(builtins, name)), expected.type)
        return wanted in (actual.type, *actual.supertypes)

    def _same_message(self, expected: Thrown, actual: Thrown) -> bool:
        """Only as far as the description quotes it."""
        wanted, found = expected.message or "", actual.message or ""
        return all(
            each == found if each == wanted else each in found for each in self.hooks.quoted_messages if each in wanted
        )

    def _checked(self, operation: OperationHooks, expected: Observation, actual: Observation) -> Difference | None:
        assert operation.check
        draws = list({each.answer: each for each in actual.draws or [actual]}.values())
        calls = [[*expected.arguments, _answer(operation, each)] for each in draws]
        for draw, is_accepted in zip(draws, self.check(operation.check.name, calls), strict=True):
            if not is_accepted:
                return Difference("AUTHOR", draw)
        if expected.draws and (complaint := random_answers.complaint_about(actual.draws or [actual], expected.draws)):
            return Difference("ODDS", actual.model_copy(update={"complaint": complaint}))
        return None

    def _about_effects(
        self, operation: OperationHooks, expected: Observation, actual: Observation
    ) -> Difference | None:
        printed = Printed(self.hooks.output, operation.is_unordered, self.hooks.quoted_messages)
        if operation.compares_output and not printed.same_output(expected, actual):
            return Difference("STDOUT", actual)
        if operation.compares_output and not printed.same(expected.stderr, actual.stderr):
            return Difference("STDERR", actual)
        # Where the solution just ends, the question has said nothing of a status.
        return Difference("EXIT", actual) if expected.exit_status not in (0, actual.exit_status) else None


def _answer(operation: OperationHooks, seen: Observation) -> Value:
    if operation.result_type != VOID:
        return seen.returned or NULL
    return seen.arguments_after[operation.ignored_arguments[0]] if operation.ignored_arguments else string(seen.stdout)


def _about_arguments(
    operation: OperationHooks, equivalence: Equivalence, expected: Observation, actual: Observation
) -> Difference | None:
    for position, pair in enumerate(zip(expected.arguments_after, actual.arguments_after, strict=True)):
        # A receiver has whichever number it got first, and only later calls can show that it has changed.
        matters = pair[0].kind != "receiver" and position not in operation.ignored_arguments
        if matters and not equivalence.same(*pair):
            return Difference("ARGUMENTS", actual, position)
    return None
