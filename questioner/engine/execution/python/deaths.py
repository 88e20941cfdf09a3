"""Keeps track of the steps that have killed a program's process."""

import signal

from questioner.engine.execution.python.zygote import Ending
from questioner.model.observations import HaltReason

_BY_SIGNAL: dict[int, HaltReason] = {signal.SIGSEGV: "DEPTH", signal.SIGABRT: "MEMORY", signal.SIGBUS: "MEMORY"}


def reason_for(ending: Ending) -> HaltReason:
    return _BY_SIGNAL.get(ending.signal, "TIME")


class Deaths(dict[str, HaltReason]):
    """By position. A new process is told to halt at each of these, and not to take the step."""

    def note(self, ending: Ending, *, most: int) -> None:
        """A process that never dies twice in one place is halted at its first step, before any of its code runs."""
        if "0" in self:
            raise RuntimeError("A process died before it had run any of a program's code.")
        is_erratic = str(ending.position) in self or len(self) >= most
        self["0" if is_erratic else str(ending.position)] = reason_for(ending)
