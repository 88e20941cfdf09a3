"""The warm process that every program's own is forked from. It is sent numbers and sockets, and never any code."""

import gc
import importlib
import mmap
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from questioner.python_host import wire
from questioner.python_host.process.confinement import Confinement
from questioner.python_host.process.serving import serve, warm_up
from questioner.python_host.programs import library

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_WARM_UPS = 16
"""Python rewrites code that has run a few times. Each process would otherwise do that again, in copies of the pages."""


class _Child(NamedTuple):
    pid: int
    position: mmap.mmap
    """Shared with it, so that this outlives it."""


class Zygote:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._children: dict[int, _Child] = {}
        self._confinement = Confinement()
        for name in sorted(library.PRELOADED):
            importlib.import_module(name)
        sys.dont_write_bytecode = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or it would pass for an exception of the program's own.
        with suppress(AttributeError, OSError):  # So that forking and ending never push the worker off its core.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        for _ in range(_WARM_UPS):
            warm_up(wire.Line(control.fileno()))
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.freeze()  # Otherwise a child's first collection would copy every page.

    def serve(self) -> NoReturn:
        while True:
            message, descriptors, *_ = socket.recv_fds(self._control, wire.COMMAND.size, 1)
            if not message:
                for number in list(self._children):
                    self._end(number)
                os._exit(0)
            command, number = wire.COMMAND.unpack(message)
            match command:
                case wire.Command.FORK:
                    self._fork(number, descriptors[0])
                case wire.Command.FORK_FOR_TESTS:
                    self._fork_for_tests(descriptors[0])
                case wire.Command.END:
                    self._end(number)
                case wire.Command.END_AND_REPORT:
                    self._control.sendall(wire.REPORT.pack(*self._end(number)))
                case wire.Command.STATE:
                    self._control.sendall(wire.REPORT.pack(*_state_of(self._children[number].pid)))

    def _fork(self, number: int, line: int) -> None:
        position = mmap.mmap(-1, 8)
        if pid := os.fork():
            os.close(line)
            self._children[number] = _Child(pid, position)
            return
        try:
            self._control.close()
            for sibling in self._children.values():
                sibling.position.close()
            serve(wire.Line(line), memoryview(position).cast("q"), self._confinement)
        finally:
            os._exit(1)

    def _fork_for_tests(self, control: int) -> None:
        """This one must stay as it is, or a verdict could depend on whether any tests were graded before."""
        if os.fork():
            os.close(control)
            return
        try:
            from questioner.python_host.suites.running import start_pytest

            self._control.close()
            for child in self._children.values():
                child.position.close()
            self._control, self._children = socket.socket(fileno=control), {}
            start_pytest(self.serve)
        finally:
            os._exit(1)

    def _end(self, number: int) -> tuple[int, int]:
        """The signal that ended it, and the position that it had reached."""
        child = self._children.pop(number)
        os.kill(child.pid, signal.SIGKILL)
        _, status = os.waitpid(child.pid, 0)
        with child.position:
            return -os.waitstatus_to_exitcode(status), int.from_bytes(child.position[:], sys.byteorder, signed=True)


def _state_of(pid: int) -> tuple[bool, int]:
    with suppress(OSError):
        state, *fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        user_ticks, system_ticks = map(int, fields[10:12])
        return state == "S", (user_ticks + system_ticks) * 1000 // os.sysconf("SC_CLK_TCK")
    return False, 0
