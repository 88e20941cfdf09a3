"""This worker's zygote, and the processes that it forks for programs."""

import signal
import socket
import subprocess
import sys
from collections import deque
from contextlib import suppress
from itertools import count
from typing import NamedTuple, NoReturn

from questioner.python_host import wire

_MOST_OPEN = 48
_SPARES = 2
"""One is ready for the next job, while the other starts up."""
_LOOK_SECONDS = 0.5
_LOOKS_ASLEEP = 3
_MOST_CPU_MILLIS = 120_000
"""Of one request. It matters only if a program has found a way to stop its own timer."""
_RECEIVED_BYTES = 1 << 18
_OWN_SIGNALS = (signal.SIGPROF, signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE, signal.SIGILL)
"""Those that a process brings on itself. It cannot send any."""


class Unresponsive(Exception):
    """A process has died, waits for nothing, or has sent something other than an answer."""


class Killed(Exception):
    """Something else has ended a process, as the kernel does when memory is short. That says nothing of its program."""


class Ending(NamedTuple):
    signal: int
    position: int


class Needs(NamedTuple):
    """What a process is told before it confines itself."""

    for_authors: bool = False
    numpy: bool = False


class Zygote:
    def __init__(self, control: socket.socket, least_spares: int = 1) -> None:
        self._least_spares = least_spares
        self._control = control
        self._for_tests: Zygote | None = None
        self._numbers = count()
        self._open: dict[Process, None] = {}
        """The one that was used longest ago comes first."""
        self._spares: deque[Process] = deque()
        self._make_spares()

    @property
    def for_tests(self) -> "Zygote":
        """Its processes have pytest."""
        if self._for_tests is None:
            ours, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(self._control, [wire.COMMAND.pack(wire.Command.FORK_FOR_TESTS, 0)], [theirs.fileno()])
            self._for_tests = Zygote(ours, _SPARES)  # A job takes one after another.
        return self._for_tests

    def new_process(self, needs: Needs) -> "Process":
        process = self._spares.popleft() if self._spares and needs == Needs() else self._fork(needs)
        if len(self._spares) < self._least_spares:
            self._make_spares()
        if len(self._open) >= _MOST_OPEN:
            next(iter(self._open)).close()
        self._open[process] = None
        return process

    def note_use(self, process: "Process") -> None:
        self._open[process] = self._open.pop(process)

    def end_of_job(self) -> None:
        for process in [each for each in self._open if not each.needs.for_authors]:
            process.close()
        self._make_spares()
        if self._for_tests:
            self._for_tests.end_of_job()

    def _make_spares(self) -> None:
        while len(self._spares) < _SPARES:
            self._spares.append(self._fork(Needs()))

    def end(self, process: "Process", command: wire.Command) -> None:
        del self._open[process]
        self._control.sendall(wire.COMMAND.pack(command, process.number))

    def state_of(self, process: "Process") -> tuple[int, int]:
        """Whether it is asleep, and the milliseconds of CPU time that it has used."""
        self._control.sendall(wire.COMMAND.pack(wire.Command.STATE, process.number))
        return self.report()

    def report(self) -> tuple[int, int]:
        return wire.REPORT.unpack(self._control.recv(wire.REPORT.size, socket.MSG_WAITALL))

    def _fork(self, needs: Needs) -> "Process":
        ours, theirs = socket.socketpair()
        process = Process(self, next(self._numbers), ours, needs)
        with theirs:
            socket.send_fds(self._control, [wire.COMMAND.pack(wire.Command.FORK, process.number)], [theirs.fileno()])
        process.send(wire.as_json(needs))
        return process


class Process:
    """Nothing that it sends is trusted. Its methods raise Unresponsive."""

    def __init__(self, zygote: Zygote, number: int, line: socket.socket, needs: Needs) -> None:
        self._zygote = zygote
        self._line = line
        self._received = bytearray()
        self.number = number
        self.needs = needs
        self.is_open = True
        self._ending: Ending | None = None
        line.settimeout(_LOOK_SECONDS)

    def send(self, *messages: bytes) -> None:
        pending, watch = memoryview(wire.framed(*messages)), _Watch(self._zygote, self)
        while pending:
            try:
                pending = pending[self._line.send(pending) :]
            except TimeoutError:
                watch.look()
            except OSError:
                self._hang_up()

    def receive(self) -> bytes:
        (length,) = wire.LENGTH.unpack(self._read(wire.LENGTH.size))
        if length > wire.MOST_BYTES:
            raise Unresponsive
        return self._read(length)

    def _read(self, length: int) -> bytes:
        watch = _Watch(self._zygote, self)
        while len(self._received) < length:
            try:
                part = self._line.recv(_RECEIVED_BYTES)
            except TimeoutError:
                watch.look()
                continue
            except OSError:
                self._hang_up()
            if not part:
                self._hang_up()
            self._received += part
        message = bytes(self._received[:length])
        del self._received[:length]
        return message

    def _hang_up(self) -> NoReturn:
        """Raises Killed, or else Unresponsive."""
        if (ending := self.ending()).signal > 0 and ending.signal not in _OWN_SIGNALS:
            raise Killed(f"A program's process was ended from outside, by signal {ending.signal}.")
        raise Unresponsive

    def close(self) -> None:
        if self.is_open:
            self._end(wire.Command.END)

    def ending(self) -> Ending:
        """Ends it, if it has not ended."""
        if self._ending is None:
            self._end(wire.Command.END_AND_REPORT)
            self._ending = Ending(*self._zygote.report())
        return self._ending

    def _end(self, command: wire.Command) -> None:
        self.is_open = False
        self._zygote.end(self, command)
        with suppress(OSError):
            self._line.close()


class _Watch:
    """Goes by a process's own state, so that a busy machine is never taken for a hang."""

    def __init__(self, zygote: Zygote, process: Process) -> None:
        self._zygote, self._process = zygote, process
        self._first: int | None = None
        self._last = self._asleep = 0

    def look(self) -> None:
        is_asleep, cpu_millis = self._zygote.state_of(self._process)
        self._first = cpu_millis if self._first is None else self._first
        self._asleep = self._asleep + 1 if is_asleep and cpu_millis == self._last else 0
        self._last = cpu_millis
        if self._asleep >= _LOOKS_ASLEEP or cpu_millis - self._first > _MOST_CPU_MILLIS:
            raise Unresponsive


_current: Zygote | None = None
_process: subprocess.Popen[bytes]


def start() -> None:
    """Call it before this process has read any question, and while it may still start a program."""
    global _current, _process
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-P", "-m", "questioner.python_host", str(theirs.fileno())]
        _process = subprocess.Popen(command, pass_fds=[theirs.fileno()])
    _current = Zygote(ours)


def current() -> Zygote:
    assert _current, "Only a worker for Python runs Python."
    return _current
