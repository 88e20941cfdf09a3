"""One pass of a graded program over a batch of steps. Its loops are most of the time of a grade."""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from marshal import dumps, loads
from typing import Any, NamedTuple

from questioner.python_host.records import Observed, Record, halted
from questioner.python_host.steps import COMMON_RESULTS, MOST_SNAPSHOT_BYTES, Step, Stepper, Take
from questioner.python_host.wire import WITHOUT_REFERENCES

Opening = tuple[bool, int, float]
"""Of a case: whether it is fresh, the lines that each of its steps may spend, and the effort of one line."""


class Batch(NamedTuple):
    """It crosses as a plain tuple."""

    steps: Sequence[tuple[Any, ...]]
    """The distinct ones. The other fields are by position."""
    choices: Sequence[int]
    arguments: Sequence[bytes]
    openings: Sequence[Any]
    """An Opening where a case starts, and otherwise None."""


class Pass:
    """It ends after a halt, or at the start of a case once it has spent what it may."""

    def __init__(self, stepper: Stepper, request: Mapping[str, Any], batch: Batch) -> None:
        self._stepper, self._meter, self._console = stepper, stepper.program.meter, stepper.program.console
        self._batch = batch
        self._steps = [Step(*each) for each in batch.steps]
        self._fatal: Mapping[str, str] = request["fatal"]
        """The positions at which an earlier process died, and why. Those steps are not taken."""
        self._is_careful = bool(self._fatal or request["wants_costs"])
        self._effort_left: float = request["most_effort"]
        self._deadline: float = time.process_time() + request["most_seconds"]
        self.records: list[Record] = []
        self.lines: list[int] = []
        self.depths: set[int] = set()
        self.costs: list[tuple[int, int, float]] = []
        self.is_halted = False

    def run(self) -> None:
        batch = self._batch
        if len(self._steps) == 1 and all(batch.openings) and not self._is_careful:
            self._take_steps(range(1))  # That loads the program.
            if function := self._stepper.plain_function(self._steps[0]):
                self._take_calls(function, self._steps[0])
                return
        if not self.is_halted:
            self._take_steps(range(len(self.records), len(batch.choices)))

    def _take_steps(self, positions: range) -> None:
        stepper, meter, records, spent = self._stepper, self._meter, self.records, self.lines
        _, choices, arguments, openings = self._batch
        takers, has_receivers = list(map(self._taker_for, self._steps)), stepper.has_receivers
        for at in positions:
            if opening := openings[at]:
                if at and (self._effort_left < 0.0 or meter.clock > self._deadline):
                    break
                fresh, lines, effort_of_a_line = opening
                if fresh or has_receivers:
                    stepper.begin(fresh=fresh)
            meter.position[0] = at
            records.append(record := takers[choices[at]](arguments[at], lines))
            spent.append(ticks := meter.granted - meter.left)
            if type(record) is Observed and record.is_halted:
                self.is_halted = True
                break
            self.depths.add(meter.recursion)
            self._effort_left -= ticks * effort_of_a_line

    def _take_calls(self, function: Callable[..., Any], step: Step) -> None:
        """A short cut for the commonest batch, whose other cases each pass built-in data to one function."""
        meter, console, records, spent, depths = self._meter, self._console, self.records, self.lines, self.depths
        position, effort_left, deadline = meter.position, self._effort_left, self._deadline
        for position[0], encoded, opening in zip(count(1), self._batch.arguments[1:], self._batch.openings[1:]):
            if effort_left < 0.0 or meter.clock > deadline:
                break
            if console.is_used:
                console.open(())
            arguments = loads(encoded)
            meter.start(opening[1])
            try:
                result = function(*arguments)
            except BaseException as error:
                record = self._stepper.threw(step, arguments, arguments, error)
            else:
                snapshot = b""
                if type(result) in COMMON_RESULTS and not (console.is_used or meter.halt):
                    try:  # noqa: SIM105 - `suppress` would take as long as the call
                        snapshot = dumps((result, arguments), WITHOUT_REFERENCES)
                    except (ValueError, MemoryError, RecursionError):
                        pass
                is_all = 0 < len(snapshot) < MOST_SNAPSHOT_BYTES
                record = snapshot if is_all else self._stepper.returned(step, arguments, arguments, result)
            records.append(record)
            spent.append(ticks := meter.granted - meter.left)
            if type(record) is Observed and record.is_halted:
                self.is_halted = True
                break
            depths.add(meter.recursion)
            effort_left -= ticks * opening[2]

    def _taker_for(self, step: Step) -> Take:
        meter, take = self._meter, self._stepper.taker_for(step)

        def take_carefully(arguments: bytes, lines: int) -> Record:
            began = time.process_time()
            meter.start(0)
            reason = self._fatal.get(str(meter.position[0]))
            record = Observed(halted(reason)) if reason else take(arguments, lines)
            self.costs.append((meter.recursion, self._console.printed, (time.process_time() - began) * 1000))
            return record

        return take_carefully if self._is_careful else take
