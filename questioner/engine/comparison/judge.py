"""Finds the first way in which a step differs from the reference's.

A runtime runs the author's checks itself, and may settle a step by exact equality. It brings every other step here.
"""

from typing import NamedTuple

from questioner.engine.comparison import exceptions, random_answers
from questioner.engine.comparison.output import OutputRules
from questioner.engine.comparison.values import Equivalence, JvmEquivalence, PythonEquivalence
from questioner.engine.comparison.wording import Rewording, differ_only_in_form
from questioner.model.languages import Platform
from questioner.model.observations import Aspect, Observation
from questioner.model.plan import Hooks, OperationHooks
from questioner.model.shapes import VOID
from questioner.model.values import NULL, Value

_EQUIVALENCES: dict[Platform, type[Equivalence]] = {"jvm": JvmEquivalence, "python": PythonEquivalence}


class Difference(NamedTuple):
    aspect: Aspect
    argument: int = -1
    complaint: str | None = None


class Judge(NamedTuple):
    hooks: Hooks
    platform: Platform
    texts: tuple[str, ...] = ()
    """The literals of the program that is judged."""

    def compare(
        self, index: int, magnitude: float, expected: Observation, actual: Observation, *, involves_kotlin: bool = False
    ) -> Difference | None:
        """`index` is that of the operation, and `magnitude` that of the largest number among the inputs."""
        operation = self.hooks.operations[index]
        if actual.status == "HALTED":
            return Difference("HALT")
        if actual.status != expected.status or actual.status not in ("RETURNED", "THREW"):
            return Difference("EXCEPTION")
        if wanted := expected.thrown:
            if not (actual.thrown and exceptions.same_type(wanted, actual.thrown, self.hooks, involves_kotlin)):
                return Difference("EXCEPTION")
            if not exceptions.same_message(wanted, actual.thrown, self.hooks.quoted_messages):
                return Difference("MESSAGE")
        is_checked = operation.check is not None and not expected.thrown
        if expected.draws and (complaint := random_answers.complaint_about(actual.draws or [actual], expected.draws)):
            return Difference("ODDS", complaint=complaint)
        equivalence = _EQUIVALENCES[self.platform](magnitude, expected.twins)
        is_settled = is_checked or (operation.forgives_slips and _is_a_slip(expected.returned, actual.returned))
        if not (is_settled or _same_result(operation, equivalence, expected, actual)):
            return Difference("RESULT")
        return _in_arguments(operation, equivalence, expected, actual) or self._in_effects(
            operation, expected, actual, compares_output=operation.compares_output and not is_checked
        )

    def _in_effects(
        self, operation: OperationHooks, expected: Observation, actual: Observation, *, compares_output: bool
    ) -> Difference | None:
        rewording = Rewording(self.hooks.wording, self.texts) if self.hooks.wording else None
        rules = OutputRules(self.hooks.output, operation.is_unordered, self.hooks.quoted_messages, rewording)
        if compares_output and not rules.same_output(expected, actual):
            return Difference("STDOUT")
        if compares_output and not rules.same_text(expected.stderr, actual.stderr):
            return Difference("STDERR")
        if not rules.same_files(expected.written, actual.written):
            return Difference("FILES")
        # Where the solution just ends, the question has said nothing of a status.
        return Difference("EXIT") if expected.exit_status not in (0, actual.exit_status) else None


def _is_a_slip(expected: Value | None, actual: Value | None) -> bool:
    wanted, found = expected or NULL, actual or NULL
    return wanted.kind == found.kind == "string" and differ_only_in_form(wanted.text, found.text)


def _same_result(
    operation: OperationHooks, equivalence: Equivalence, expected: Observation, actual: Observation
) -> bool:
    """Of a call that threw, the result is what the exception holds."""
    if not expected.returned or (operation.result_type == VOID and not expected.thrown):
        return True
    found = actual.returned or NULL
    return equivalence.same(expected.returned, found, operation.result_type, in_any_order=operation.is_unordered)


def _in_arguments(
    operation: OperationHooks, equivalence: Equivalence, expected: Observation, actual: Observation
) -> Difference | None:
    for position, pair in enumerate(zip(expected.arguments_after, actual.arguments_after, strict=True)):
        # A receiver has whichever number it got first, and only later calls can show that it has changed.
        matters = pair[0].kind != "receiver" and position not in operation.ignored_arguments
        if matters and not equivalence.same(*pair):
            return Difference("ARGUMENTS", position)
    return None
