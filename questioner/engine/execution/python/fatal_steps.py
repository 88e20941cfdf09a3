"""Keeps track of the steps that have killed a program's process."""

import signal

from questioner.engine.execution.python.zygote import Ending
from questioner.model.observations import HaltReason

_BY_SIGNAL: dict[int, HaltReason] = {signal.SIGSEGV: "DEPTH", signal.SIGABRT: "MEMORY", signal.SIGBUS: "MEMORY"}


class FatalSteps(dict[str, HaltReason]):
    """By position. A new process is told to halt at each of these, and not to take the step."""

    _count = 0

    def note(self, ending: Ending, *, most: int) -> None:
        """After `most` of them, it is halted at its first step, before any of its code runs."""
        self._count += 1
        if self._count > most + 1:
            raise RuntimeError("A process keeps dying, though it runs none of the program's code.")
        is_erratic = str(ending.position) in self or self._count > most
        self["0" if is_erratic else str(ending.position)] = _BY_SIGNAL.get(ending.signal, "TIME")
