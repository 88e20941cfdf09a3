"""Runs tests in one process against a program in another, passing on what they say to each other."""

import json
from collections.abc import Iterator
from typing import Any

from questioner.engine.execution.python.conversations import Conversation, Conversations, Unrepeatable
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.zygote import Process, Unresponsive
from questioner.engine.execution.runtime import Program, SuitePurpose
from questioner.model.interface import Interface
from questioner.model.observations import HaltReason, RanTest, SuiteOutcome
from questioner.model.plan import MODULE, SCRIPT, Binding, Limits
from questioner.python_host import wire

_MOST_MESSAGES = 100_000


class PythonSuite:
    def __init__(self, tests: PythonProgram, limits: Limits, interface: Interface, given: Program) -> None:
        self._tests, self._interface = tests, interface
        self._conversations = Conversations()
        self._last: PythonProgram | None = None
        self._budgets = {"lines": limits.graded.lines, "cpu_seconds": limits.cpu_millis / 1000}
        operations, classes = interface.operations, [each for each in interface.hinted_classes if not each.is_file]
        functions = [each.shape.name for each in operations if each.member.owner == MODULE]
        asked = {each.name for each in interface.classes if interface.has_state(each.name)}
        open_ones = [each for shape in classes if shape.name not in asked for each in (*shape.fields, *shape.methods)]
        promised = [*(each.shape.name for each in operations), *(each.name for each in open_ones), "name", "value"]
        is_authors = tests.host.for_authors
        self._offer = {
            "names": [*functions, *(shape.name for shape in classes), *(_names_in(given) if is_authors else ())],
            "attributes": None if is_authors else promised,
            "messages": interface.quoted_messages,
            "has_files": interface.has_files,
            "is_script": operations[0].member.name == SCRIPT,
        }

    def run(self, program: Program, binding: Binding | None = None, purpose: SuitePurpose = "FIRST") -> SuiteOutcome:
        """The tests get a new process, so that they cannot tell one run from the next, or remember the solution's."""
        assert isinstance(program, PythonProgram)
        is_a_second_try = program is self._last  # Its purpose is to find out whether the tests repeat themselves.
        self._last = None if self._tests.host.for_authors else program
        try:
            return self._run(program, purpose, Conversations() if is_a_second_try else self._conversations)
        except Unrepeatable:
            program.close()
            return self._run(program, purpose, Conversations())

    def _run(self, program: PythonProgram, purpose: SuitePurpose, earlier: Conversations) -> SuiteOutcome:
        noted = list(self._operations()) if purpose == "RECORD" else []
        settings = {"stops_at_failure": purpose == "FIRST", "is_authors": self._tests.host.for_authors}
        if self._tests.host.for_authors:
            program.close()  # Whatever the plan has done to it, the tests must find it as they would alone.
        try:
            solution = program.ask("GRADED", {"do": "offer", **self._offer, "operations": noted, **self._budgets})
            offered = json.loads(solution.receive())["offered"]
            request = wire.as_json({"do": "test", "offered": offered, **settings, **self._budgets})
            tests = Conversation(earlier, lambda opening: self._tests.ask("GRADED", json.loads(opening)))
            outcome = _relay(request, tests, solution)
        except (Unresponsive, ValueError, LookupError, TypeError, RecursionError):
            outcome = _halted("TIME")
        finally:
            self._tests.close()
        self._release(program, outcome)
        return outcome

    def _release(self, program: PythonProgram, outcome: SuiteOutcome) -> None:
        """The author's programs share a process, since forking is slow. One that was halted may be in any state."""
        process = program.host.process
        if (
            self._tests.host.for_authors
            or any(each.halt for each in outcome.tests)
            or not (process and process.is_open)
        ):
            program.close()
            return
        try:
            process.send(wire.as_json({}))
        except Unresponsive:
            program.close()

    def _operations(self) -> Iterator[dict[str, Any]]:
        for each in self._interface.operations:
            yield {
                "name": "main" if each.member.name == SCRIPT else each.member.name,
                "owner": each.member.owner,
                "parameters": len(each.parameters),
                "is_field": each.shape.is_field,
                "needs_receiver": each.needs_receiver,
                "makes": self._interface.made_by(each) is not None,
            }


def _names_in(given: Program) -> Iterator[str]:
    for shape in given.facts.classes:
        yield from (each.name for each in (*shape.fields, *shape.methods)) if shape.name == MODULE else [shape.name]


def _relay(request: bytes, tests: Conversation, solution: Process) -> SuiteOutcome:
    is_alive, reply = True, request
    for _ in range(_MOST_MESSAGES):
        message = tests.answer_to(reply)
        if message.startswith(b'{"tests"'):
            outcome = SuiteOutcome.model_validate_json(message)
            if any(each.status == "FAILED" and not (each.halt or each.thrown) for each in outcome.tests):
                raise Unresponsive
            return outcome
        reply = wire.as_json({"halt": "TIME"})
        try:
            if is_alive:
                solution.send(message)
                reply = solution.receive()
        except Unresponsive:
            is_alive = False
    return _halted("LINES")


def _halted(reason: HaltReason) -> SuiteOutcome:
    return SuiteOutcome(tests=(RanTest(name="code", status="FAILED", halt=reason),))
