"""The side of the program under test. It says what it has, and then serves the tests until they are over."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from questioner.python_host import wire
from questioner.python_host.operations import run_script
from questioner.python_host.programs.loading import Program, seed_randomness
from questioner.python_host.suites.call_notes import CallNotes
from questioner.python_host.suites.remote import Peer
from questioner.python_host.suites.terminal import RemoteKeyboard


class _Offering(Peer):
    def __init__(self, program: Program, line: wire.Line, request: Mapping[str, Any]) -> None:
        super().__init__(line, request["attributes"], request["messages"])
        self._program, self._lines = program, request["lines"]
        self._notes = CallNotes(program, request["operations"]) if request["operations"] else None
        self._depth = 0

    def answer(self, operation: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """A call from within one of the tests' own callbacks shares the budget of the call that led to it."""
        if not self._depth:
            self._program.meter.position[0] += 1
            self._program.meter.start(self._lines)
            self._program.console.printed = 0
        step = self._notes.before(operation, arguments, named) if self._notes and not self._depth else None
        self._depth += 1
        try:
            result = super().answer(operation, arguments, named)
        finally:
            self._depth -= 1
        if self._notes and step:
            self._notes.after(step, result)
        return result

    def input(self, prompt: object = "", /) -> str:
        line = str(self.ask("input", (str(prompt),), {}))
        if self._notes:
            self._notes.typed(line)
        return line

    def send(self, message: dict[str, Any]) -> None:
        """With what has been printed since the last one."""
        console = self._program.console
        printed = ["".join(each.parts) for each in (console.stdout, console.stderr)]
        console.stdout.parts, console.stderr.parts = [], []
        extras = {"printed": printed} if any(printed) else {}
        steps = {"steps": self._notes.take()} if self._notes and not self._depth else {}
        super().send({**message, **extras, **steps})


def _script(program: Program) -> Callable[[], None]:
    def main() -> None:
        with suppress(SystemExit):
            run_script(program)

    return main


def offer(program: Program, line: wire.Line, request: Mapping[str, Any]) -> None:
    peer = _Offering(program, line, request)
    program.meter.start(request["lines"])
    seed_randomness(0)
    if request["has_files"]:
        program.disk.mount({})
    offered: dict[str, Any] = {"main": _script(program)} if request["is_script"] else {}
    with suppress(BaseException):
        if not request["is_script"]:
            program.load()
        for name in request["names"]:
            with suppress(NameError):
                offered.setdefault(name, program.lookup(name))
    sys.stdin = RemoteKeyboard(peer)
    program.predefine("input", peer.input)
    program.console.open(())
    peer.send({"offered": peer.packed(offered)})
    peer.serve_until_answered()
