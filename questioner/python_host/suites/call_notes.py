"""Notes the calls that tests make of the solution, as the steps of a plan."""

from collections.abc import Mapping, Sequence
from typing import Any

from questioner.python_host.programs.loading import Program
from questioner.python_host.values.snapshots import NO_HOOKS, SnapshotTaker

Step = list[Any]
"""The fields of a Step, up to `makes`."""


class CallNotes:
    def __init__(self, program: Program, operations: Sequence[Mapping[str, Any]]) -> None:
        self._program = program
        self._operations = operations
        self._numbers: dict[int, int] = {}
        self._receivers: list[Any] = []
        """Kept, so that no other object gets the id of one."""
        self._steps: list[Step] = []

    def before(self, operation: str, arguments: Sequence[Any], named: Mapping[str, Any]) -> Step | None:
        """A call that is no operation is noted with the number -1, since it may have changed its object."""
        target, *passed = arguments
        receiver, name = target, operation
        if operation == "__getattr__":
            name, passed = passed[0], []
        elif operation == "__call__":
            receiver = getattr(target, "__self__", None)
            name = "<init>" if isinstance(target, type) else getattr(target, "__name__", "")
        owners = [each.__name__ for each in (target if name == "<init>" else type(receiver)).__mro__]
        number = self._numbers.get(id(receiver))
        fitting = (
            index
            for index, each in enumerate(self._operations)
            if (each["name"], each["parameters"], each["is_field"]) == (name, len(passed), operation == "__getattr__")
            if each["needs_receiver"] == (number is not None) and not named
            if each["owner"] in owners or (number is None and name != "<init>")
        )
        index = next(fitting, -1)
        if index < 0 and (operation == "__getattr__" or number is None):
            return None
        values = [self._value(each) for each in passed] if index >= 0 else []
        self._steps.append(step := [index, number, values, None, None, None])
        return step

    def _value(self, thing: Any) -> Any:
        if id(thing) in self._numbers:
            return "receiver", self._numbers[id(thing)], ()
        return SnapshotTaker(NO_HOOKS, self._program.meter, {}).of(thing)

    def typed(self, line: str) -> None:
        for step in self._steps[-1:]:
            step[3] = "stdin", None, [*(step[3][2] if step[3] else ()), ("string", line, ())]

    def after(self, step: Step, result: Any) -> None:
        if step[0] >= 0 and self._operations[step[0]]["makes"] and id(result) not in self._numbers:
            step[5] = self._numbers[id(result)] = len(self._receivers)
            self._receivers.append(result)

    def take(self) -> list[Step]:
        taken, self._steps = self._steps, []
        return taken
