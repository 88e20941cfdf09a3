"""Runs a student's tests in one process against a solution in another, passing on what they say to each other."""

import json

from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.zygote import Process, Unresponsive
from questioner.engine.execution.runtime import Program
from questioner.model.interface import Interface
from questioner.model.observations import FailedTest, SuiteOutcome
from questioner.model.plan import MODULE, Limits
from questioner.python_host import wire

_MOST_MESSAGES = 100_000
_UNKNOWN_TEST = "code"


class PythonSuite:
    def __init__(self, tests: PythonProgram, limits: Limits, interface: Interface) -> None:
        self._tests = tests
        self._budgets = {"lines": limits.graded.lines, "cpu_seconds": limits.cpu_millis / 1000}
        operations, classes = interface.operations, [each for each in interface.hinted_classes if not each.is_file]
        functions = [each.shape.name for each in operations if each.member.owner == MODULE]
        asked = {each.name for each in interface.classes if interface.has_state(each.name)}
        given = [each for shape in classes if shape.name not in asked for each in (*shape.fields, *shape.methods)]
        self._offer = {
            "names": [*functions, *(shape.name for shape in classes)],
            "attributes": [*(each.shape.name for each in operations), *(each.name for each in given), "name", "value"],
            "messages": interface.quoted_messages,
        }

    def run(self, implementation: Program) -> SuiteOutcome:
        """Both start afresh, so that tests cannot tell one run from the next."""
        assert isinstance(implementation, PythonProgram)
        try:
            solution = implementation.ask("GRADED", {"do": "offer", **self._offer, **self._budgets})
            offered = json.loads(solution.receive())["offered"]
            tests = self._tests.ask("GRADED", {"do": "test", "offered": offered, **self._budgets})
            return _relay(tests, solution)
        except (Unresponsive, ValueError, LookupError, TypeError, RecursionError):
            return SuiteOutcome(tests=1, failure=FailedTest(test=_UNKNOWN_TEST, halt="TIME"))
        finally:
            self._tests.close()
            implementation.close()


def _relay(tests: Process, solution: Process) -> SuiteOutcome:
    for _ in range(_MOST_MESSAGES):
        message = tests.receive()
        if "tests" in json.loads(message):
            outcome = SuiteOutcome.model_validate_json(message)
            if outcome.failure and not (outcome.failure.halt or outcome.failure.thrown):
                raise Unresponsive
            return outcome
        try:
            solution.send(message)
            tests.send(solution.receive())
        except Unresponsive:
            tests.send(wire.as_json({"halt": "TIME"}))
    return SuiteOutcome(tests=1, failure=FailedTest(test=_UNKNOWN_TEST, halt="LINES"))
