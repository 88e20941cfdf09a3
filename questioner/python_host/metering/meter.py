"""Counts what a call spends, and stops it when that is too much. Instrumented code finds it under the name METER."""

import math
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

METER = "$meter"
"""No program can spell these names."""
COVERED, ACTIVE, PROBES = "$covered", "$active", "$probes"

_SLICE = 2000
"""The lines between two looks at a program's variables."""
_BITS_A_LINE, _CHARACTERS_A_LINE, _ITEMS_A_LINE = 1024, 2048, 16
_LARGE = 1 << _BITS_A_LINE
_MOST_ITEMS = 16 << 20
_SEQUENCES = (list, str, tuple, bytes)
_PERIOD_SECONDS = 0.1
_SECONDS_A_LINE = 2e-6
"""Far more than a line takes, so that the clock never stops a call whose lines are still being counted."""


class Halt(BaseException):
    """Catching it gains nothing, since every loop, function and handler starts by asking the meter."""


class Meter:
    __slots__ = (
        "_allowed",
        "_began",
        "_watched",
        "clock",
        "cpu_seconds",
        "granted",
        "halt",
        "left",
        "note_caught",
        "position",
        "recursion",
    )

    def __init__(self, position: memoryview) -> None:
        self.position = position
        self.cpu_seconds = 1.5
        self._watched, self._began = -1, 0.0
        self.clock = 0.0
        """The process's CPU time, as of a moment ago. Reading the real one is slow."""
        self.note_caught: Callable[[BaseException], None] | None = None
        """Told of each exception that the program handles."""
        self.start(0)

    def start(self, lines: int) -> None:
        self._allowed = lines
        self.left = self.granted = lines if lines < _SLICE else _SLICE
        self.halt: str | None = None
        self.recursion = 0

    @property
    def ticks(self) -> int:
        return self.granted - self.left

    def stop(self, reason: str) -> NoReturn:
        self.halt = self.halt or reason
        self.granted, self.left = self.ticks - 1, -1
        raise Halt

    def renew(self) -> None:
        """Called when a slice is used up. Lines that work on huge numbers or strings count for more."""
        ticks = self.ticks + _SLICE * _weight(sys._getframe(1))
        self.granted, self.left = ticks, 0
        if self.halt or ticks > self._allowed:
            self.stop("LINES")
        self.left = min(_SLICE, self._allowed - ticks)
        self.granted += self.left

    def charge(self, lines: int) -> None:
        self.left -= min(lines, self._allowed + 1)
        if self.left < 0:
            self.renew()

    def tick(self) -> bool:
        """For the places where only an expression can stand."""
        self.left -= 1
        if self.left < 0:
            self.renew()
        return True

    def caught(self) -> None:
        """A handler may not hide that its program ran away."""
        error = sys.exception()
        if self.halt or isinstance(error, RecursionError | MemoryError):
            self.stop("DEPTH" if isinstance(error, RecursionError) else "MEMORY")
        if self.note_caught and error:
            self.note_caught(error)

    # These can do any amount of work in one step, so they are paid for first.

    def times(self, left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            if not (-_LARGE < left < _LARGE and -_LARGE < right < _LARGE):
                self._pay_for_bits(left.bit_length() + right.bit_length())
        elif isinstance(left, _SEQUENCES) and type(right) is int:
            self._pay_for_items(len(left) * right)
        elif isinstance(right, _SEQUENCES) and type(left) is int:
            self._pay_for_items(len(right) * left)
        return left * right

    def factor(self, target: Any, right: Any) -> Any:
        """For `*=`, which must stay in place."""
        if type(target) is int or isinstance(target, _SEQUENCES):
            self.times(target, right)
        return right

    def power(self, base: Any, exponent: Any, modulus: Any = None) -> Any:
        if type(base) is int and type(exponent) is int and modulus is None and abs(base) > 1:
            self._pay_for_bits(base.bit_length() * exponent)
        return pow(base, exponent, modulus)

    def shifted(self, number: Any, distance: Any) -> Any:
        if type(distance) is int:
            self._pay_for_bits(distance)
        return number << distance

    def walked(self, numbers: Any) -> Any:
        """For a range that is handed to a library call."""
        if type(numbers) is range:
            self._pay_for_items((numbers.stop - numbers.start) // numbers.step)
        return numbers

    def counted(self, number: Any) -> Any:
        """For the argument of a factorial or its kin."""
        if type(number) is int:
            self._pay_for_bits(number * number.bit_length())
        return number

    def _pay_for_bits(self, bits: int) -> None:
        if bits > _BITS_A_LINE:
            words = min(bits, 1 << 60) // 64
            self.charge(words * math.isqrt(words) // 4)

    def _pay_for_items(self, count: int) -> None:
        if count > _MOST_ITEMS:
            self.stop("MEMORY")
        if count > _ITEMS_A_LINE:
            self.charge(count // _ITEMS_A_LINE)

    # The backstop. SIGPROF ends the process, which works even inside C code.

    def start_watching(self) -> None:
        """Before confinement, which keeps a process from handling signals."""
        signal.signal(signal.SIGVTALRM, self._look_at_the_clock)

    def rewind(self) -> None:
        self._watched = -1
        signal.setitimer(signal.ITIMER_VIRTUAL, _PERIOD_SECONDS, _PERIOD_SECONDS)
        signal.setitimer(signal.ITIMER_PROF, self.cpu_seconds)

    def _look_at_the_clock(self, number: int, frame: FrameType | None) -> None:
        now = self.clock = time.process_time()
        if self.position[0] != self._watched:
            self._watched, self._began = self.position[0], now
        left = self.cpu_seconds + self.ticks * _SECONDS_A_LINE - (now - self._began)
        signal.setitimer(signal.ITIMER_PROF, min(max(left, 0.001), self.cpu_seconds))


def _weight(frame: FrameType) -> int:
    values = frame.f_locals.values()
    sizes = [each.bit_length() // _BITS_A_LINE for each in values if type(each) is int]
    sizes += [len(each) // _CHARACTERS_A_LINE for each in values if type(each) is str]
    return max(sizes, default=0) // 8
