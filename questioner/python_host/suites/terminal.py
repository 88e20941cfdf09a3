"""Lets tests type to a program in another process and see what it prints, in the ways that pytest offers."""

import builtins
import io
import sys
from collections.abc import Sequence
from types import ModuleType

from questioner.python_host.suites.remote import Peer

_PRINT = builtins.print


class RemoteKeyboard(io.TextIOBase):
    """The program's standard input, which is whatever the tests have made theirs."""

    def __init__(self, peer: Peer) -> None:
        self._peer = peer

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return str(self._peer.ask("readline", (size,), {}))

    def read(self, size: int | None = -1) -> str:
        return str(self._peer.ask("read", (size,), {}))


def typed(operation: str, arguments: Sequence[object], solution: ModuleType) -> str:
    """Tests may replace `input` everywhere, or only in the solution's module."""
    reader = vars(solution).get("input", builtins.input) if operation == "input" else getattr(sys.stdin, operation)
    return str(reader(*arguments))


def show(output: str, errors: str, solution: ModuleType) -> None:
    """Where tests have replaced `print`, it is called once for each line."""
    printer = vars(solution).get("print", builtins.print)
    if printer is _PRINT:
        sys.stdout.write(output)
    else:
        for line in output.splitlines():
            printer(line)
    sys.stderr.write(errors)
