"""Imports a program a statement at a time, to learn which statements would keep it from being imported."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from types import TracebackType
from typing import Any

from questioner.python_host.programs.loading import Program, seed_randomness

GUARD = "$guard"
"""Each top-level statement stands in `with $guard(number):`."""

_LINES = 4_000_000
_MOST_PRINTED = 1 << 17
"""Both are for the statements together, and less than a real import is allowed."""


class _Guard:
    def __init__(self, program: Program, asked: list[str]) -> None:
        self._meter, self._console, self._asked = program.meter, program.console, asked
        self._lines_left = _LINES
        self._open: list[tuple[int, dict[str, Any], dict[str, Any]]] = []
        """Several, while one module imports another. Each has its module's names, and the asked ones among them."""
        self.faults: dict[int, str] = {}

    def __call__(self, number: int) -> "_Guard":
        names = sys._getframe(1).f_globals
        self._open.append((number, names, {name: names[name] for name in self._asked if callable(names.get(name))}))
        return self

    def __enter__(self) -> None:
        self._meter.position[0] = self._open[-1][0]
        self._meter.start(self._lines_left)

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> bool:
        number, names, asked = self._open.pop()
        if self._meter.halt or isinstance(error, RecursionError | MemoryError):
            self.faults[number] = "runs away"
            self._lines_left //= 4
            self._console.open(())
        elif error:
            self.faults[number] = _what_it_did(error)
        elif lost := [name for name in asked if not callable(names.get(name))]:
            self.faults[number] = f"replaces {lost[0]}"
        else:
            self._lines_left -= self._meter.ticks
        names.update(asked if number in self.faults else {})
        self._meter.start(self._lines_left)
        return True


def _what_it_did(error: BaseException) -> str:
    if isinstance(error, EOFError | SystemExit):
        return "reads input" if isinstance(error, EOFError) else "exits"
    return f"raises {type(error).__name__}"


def faults_on_import(program: Program, request: Mapping[str, Any]) -> dict[int, str]:
    """By the number of the statement, what it did wrong."""
    program.predefine(GUARD, guard := _Guard(program, request["asked"]))
    program.console.most_printed = _MOST_PRINTED
    sys.setrecursionlimit(request["depth"])
    seed_randomness(0)
    with suppress(BaseException):
        program.load()
    return guard.faults
